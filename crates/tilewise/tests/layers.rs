//! Dependencies run one way, between the packages and within the library, as
//! docs/architecture.md says.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The library's modules, the lowest layer first. Each may use only those of lower layers.
const MODULE_LAYERS: &[&[&str]] = &[
    &["parallel", "printable", "random"],
    &["error"],
    &["limits", "names"],
    &["control", "grid", "simd"],
    &["text"],
    &["letters"],
    &["match3", "walks", "words", "wordsearch"],
    &["contest", "render", "search"],
];

/// The folders of the packages, likewise: the library, the requests and the front ends.
const PACKAGE_LAYERS: &[&[&str]] = &[
    &["crates/tilewise"],
    &["crates/tilewise-requests"],
    &["crates/tilewise-cli", "python", "web/engine"],
];

fn layer_of(name: &str, layers: &[&[&str]]) -> usize {
    let layer = layers.iter().position(|layer| layer.contains(&name));
    layer.unwrap_or_else(|| panic!("{name} is in no layer"))
}

#[test]
fn packages_depend_only_on_lower_layers() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut folders = vec!["python".to_owned(), "web/engine".to_owned()];
    for entry in root.join("crates").read_dir().unwrap() {
        folders.push(format!("crates/{}", entry.unwrap().file_name().display()));
    }

    let mut packages = HashMap::new();
    for folder in &folders {
        let text = std::fs::read_to_string(root.join(folder).join("Cargo.toml")).unwrap();
        let manifest: toml::Table = toml::from_str(&text).unwrap();
        let name = manifest["package"]["name"].as_str().unwrap().to_owned();
        packages.insert(name, (layer_of(folder, PACKAGE_LAYERS), dependencies(&manifest)));
    }

    for (name, (layer, dependencies)) in &packages {
        let mut uses_a_lower_layer = false;
        for dependency in dependencies {
            if let Some((dependency_layer, _)) = packages.get(dependency) {
                assert!(dependency_layer < layer, "{name} depends on {dependency}");
                uses_a_lower_layer = true;
            }
        }
        assert!(uses_a_lower_layer || *layer == 0, "{name} is not built on the library");
    }
}

/// The names of a manifest's dependencies, of every kind and for every target.
fn dependencies(table: &toml::Table) -> Vec<String> {
    let mut names = Vec::new();
    for (key, value) in table {
        match value.as_table() {
            Some(inner) if key.ends_with("dependencies") => names.extend(inner.keys().cloned()),
            Some(inner) => names.extend(dependencies(inner)),
            None => {}
        }
    }
    names
}

#[test]
fn modules_use_only_lower_layers() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let crate_root = read_code(&source.join("lib.rs"));
    let modules_by_export = modules_by_export(&crate_root);
    let mut uses_checked = 0;
    for module in declared_modules(&crate_root) {
        let layer = layer_of(&module, MODULE_LAYERS);
        for name in root_names_in_module(&source, &module, 1) {
            let used = modules_by_export.get(&name).unwrap_or(&name);
            let is_allowed = *used == module || layer_of(used, MODULE_LAYERS) < layer;
            assert!(is_allowed, "{module} uses {name}");
            uses_checked += 1;
        }
    }
    assert!(uses_checked > 0, "no import was found");
}

fn read_code(file: &Path) -> Vec<TokenTree> {
    without_tests(std::fs::read_to_string(file).unwrap().parse().unwrap())
}

/// The tokens, less each item that is marked `#[cfg(test)]`.
fn without_tests(stream: TokenStream) -> Vec<TokenTree> {
    let mut kept = Vec::new();
    let mut is_in_test_item = false;
    for token in stream {
        let text = token.to_string().replace(' ', "");
        if is_in_test_item {
            is_in_test_item = text != ";" && !text.starts_with('{');
        } else if text == "[cfg(test)]" || text.starts_with("[cfg(all(test,") {
            is_in_test_item = true;
        } else {
            kept.push(token);
        }
    }
    kept
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

/// The name in each `mod NAME;`.
fn declared_modules(code: &[TokenTree]) -> Vec<String> {
    let declarations = code
        .array_windows()
        .filter(|[keyword, _, end]| is_word(keyword, "mod") && is_mark(end, ';'));
    declarations.map(|[_, name, _]| name.to_string()).collect()
}

/// For each name that the crate's root re-exports, the module that it is from.
fn modules_by_export(crate_root: &[TokenTree]) -> HashMap<String, String> {
    let mut modules = HashMap::new();
    for item in crate_root.split(|token| is_mark(token, ';')) {
        if let Some(keyword) = item.iter().position(|token| is_word(token, "use")) {
            let module = item[keyword + 1].to_string();
            for name in first_segments(item.last().unwrap()) {
                modules.insert(name, module.clone());
            }
        }
    }
    modules
}

/// The names of the crate's root that a module and its children use. `folder` holds the module,
/// which is `depth` levels below the root.
fn root_names_in_module(folder: &Path, module: &str, depth: usize) -> Vec<String> {
    let own_folder = folder.join(module);
    let files: [PathBuf; 2] = [own_folder.with_extension("rs"), own_folder.join("mod.rs")];
    let code = read_code(files.iter().find(|file| file.exists()).unwrap());
    let mut names = root_names(&code, depth);
    for child in declared_modules(&code) {
        names.extend(root_names_in_module(&own_folder, &child, depth + 1));
    }
    names
}

/// The names that follow `crate::`, or as many of `super::` as lead to the crate's root.
fn root_names(code: &[TokenTree], depth: usize) -> Vec<String> {
    let mut names = Vec::new();
    for (index, token) in code.iter().enumerate() {
        let rest = &code[index..];
        let after_crate = strip_segment(rest, "crate");
        let after_supers = (0..depth).try_fold(rest, |rest, _| strip_segment(rest, "super"));
        if let Some([next, ..]) = after_crate.or(after_supers) {
            names.extend(first_segments(next));
        }
        if let TokenTree::Group(group) = token {
            let is_inline_module = index >= 2 && is_word(&code[index - 2], "mod");
            let inner_depth = depth + usize::from(is_inline_module);
            names.extend(root_names(&without_tests(group.stream()), inner_depth));
        }
    }
    names
}

/// What follows `SEGMENT::`, if the code starts with that.
fn strip_segment<'a>(code: &'a [TokenTree], segment: &str) -> Option<&'a [TokenTree]> {
    let ([word, first, second], rest) = code.split_first_chunk()?;
    (is_word(word, segment) && is_mark(first, ':') && is_mark(second, ':')).then_some(rest)
}

/// Gives `a` for `a`, and both `a` and `d` for `{a::{b, c}, d}`.
fn first_segments(paths: &TokenTree) -> Vec<String> {
    match paths {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
            let list: Vec<TokenTree> = group.stream().into_iter().collect();
            let paths = list.split(|token| is_mark(token, ','));
            paths.filter_map(<[_]>::first).flat_map(first_segments).collect()
        }
        name => vec![name.to_string()],
    }
}
