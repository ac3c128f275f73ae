//! One binding to a statement: the repository's Rust has few `let`s that pack several together.

use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

const MOST_PACKED_LETS: usize = 30;
/// Folders of built or downloaded code. Hidden folders are passed over too.
const FOREIGN_FOLDERS: [&str; 2] = ["target", "node_modules"];

#[test]
fn few_lets_are_packed() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let files = rust_files(&root);
    assert!(files.iter().any(|file| file.ends_with("tests/packed_lets.rs")));

    let mut places = Vec::new();
    for file in files {
        for line in packed_lets_in_file(&std::fs::read_to_string(&file).unwrap()) {
            places.push(format!("{}:{line}", file.strip_prefix(&root).unwrap().display()));
        }
    }
    assert!(
        places.len() <= MOST_PACKED_LETS,
        "{} lets are packed, and at most {MOST_PACKED_LETS} may be. Give each binding a statement \
         of its own:\n{}",
        places.len(),
        places.join("\n")
    );
}

#[test]
fn only_packed_lets_are_counted() {
    let text = "\
        /// ```
        /// # let (a, b) = (1, 2);
        /// ```
        fn example() {
            let (a, mut b) = (1, ')');
            let (a, b): (u8, u8) =
                (one(1, 2), two());
            run!({ let [a, b] = [1, 2]; });
            let (a, b) = pair(1, 2);
            let (a, b) = (1..3).split();
            let pair = (1, 2);
            let (Some(a), Some(b)) = (x, y) else { return };
            // let (a, b) = (1, 2);
        }";
    assert_eq!(packed_lets_in_file(text), [2, 5, 6, 8]);
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in folder.read_dir().unwrap() {
        let entry = entry.unwrap();
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_foreign = name.starts_with('.') || FOREIGN_FOLDERS.contains(&name.as_str());
        if entry.file_type().unwrap().is_dir() && !is_foreign {
            files.extend(rust_files(&entry.path()));
        } else if name.ends_with(".rs") {
            files.push(entry.path());
        }
    }
    files.sort();
    files
}

/// The lines at which packed `let`s start, in a file's code and in the examples of its comments.
fn packed_lets_in_file(text: &str) -> Vec<usize> {
    let mut lines = packed_lets(text.parse().unwrap());
    lines.extend(packed_lets(doc_examples(text).parse().unwrap()));
    lines.sort_unstable();
    lines
}

/// The Rust examples in a file's documentation. Other lines are blank, so line numbers hold.
fn doc_examples(text: &str) -> String {
    let mut examples = String::new();
    let mut open_block_language = None;
    for line in text.lines().map(str::trim_start) {
        if let Some(doc) = line.strip_prefix("///").or(line.strip_prefix("//!")) {
            match (doc.trim().strip_prefix("```"), open_block_language) {
                (Some(language), None) => open_block_language = Some(language),
                (Some(_), Some(_)) => open_block_language = None,
                (None, Some("" | "rust" | "no_run")) => examples.push_str(doc),
                (None, _) => {}
            }
        }
        examples.push('\n');
    }
    examples
}

fn packed_lets(code: TokenStream) -> Vec<usize> {
    let tokens: Vec<TokenTree> = code.into_iter().collect();
    let mut lines = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(group) => lines.extend(packed_lets(group.stream())),
            TokenTree::Ident(word) if word == "let" && is_packed(&tokens[index + 1..]) => {
                lines.push(word.span().start().line);
            }
            _ => {}
        }
    }
    lines
}

/// Whether the tokens after a `let` bind a list of patterns to a list that is written out.
fn is_packed(tokens: &[TokenTree]) -> bool {
    let Some(equals) = tokens.iter().position(|token| is_mark(token, '=')) else { return false };
    let [value, end, ..] = &tokens[equals + 1..] else { return false };
    is_list(&tokens[0]) && is_list(value) && is_mark(end, ';')
}

/// Whether a token is a tuple or an array, with a comma in it.
fn is_list(token: &TokenTree) -> bool {
    let TokenTree::Group(group) = token else { return false };
    let has_comma = group.stream().into_iter().any(|token| is_mark(&token, ','));
    group.delimiter() != Delimiter::Brace && has_comma
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}
