//! Imports run one way, as docs/architecture.md says.

use std::path::Path;

/// A module may use only those of the layers above its own.
const LAYERS: &[&[&str]] = &[
    &["parallel", "printable", "random"],
    &["error"],
    &["limits", "names"],
    &["control", "grid", "simd"],
    &["text"],
    &["letters"],
    &["match3", "walks", "words"],
    &["contest", "render", "search"],
];

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

/// The code under `path`, less its comments and tests.
fn code(path: &Path) -> String {
    if path.file_stem().is_some_and(|name| name == "tests") {
        String::new()
    } else if path.is_dir() {
        path.read_dir().unwrap().map(|entry| code(&entry.unwrap().path())).collect()
    } else {
        let text = std::fs::read_to_string(path).unwrap();
        text.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
    }
}

fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|name| !name.is_empty())
}

#[test]
fn imports_run_one_way() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = code(&source.join("lib.rs"));
    let exports: Vec<Vec<&str>> =
        root.split("pub use").skip(1).map(|e| names(e).collect()).collect();
    for path in source.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let module = path.file_stem().unwrap().to_str().unwrap();
        if ["lib", "testing"].contains(&module) {
            continue;
        }
        let own = layer(module).unwrap_or_else(|| panic!("{module} is in no layer"));
        for import in code(&path).split("crate::").skip(1) {
            let list = import.strip_prefix('{').and_then(|list| list.split('}').next());
            for name in names(list.unwrap_or_else(|| names(import).next().unwrap())) {
                let home = exports.iter().find(|e| e.contains(&name)).map_or(name, |e| e[0]);
                assert!(home == module || layer(home).unwrap() < own, "{module} uses {name}");
            }
        }
    }
}
