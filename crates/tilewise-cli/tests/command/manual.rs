//! Every example in the README and the manual works as it is shown.
//!
//! | A fenced block of | Is |
//! |---|---|
//! | `console` | Run by a shell. Each command must print what follows it, and exit with 0 unless `$ echo $?` comes next. |
//! | `toml` | Given to the command, as the kind of file that its page describes |
//! | `pycon` | Run by the Python package's tests, if it is in docs/python.md |
//! | `text`, or no language | A drawing, which may hold no command |
//!
//! Any other block fails, unless `<!-- not run: REASON -->` stands before it.

use std::path::Path;

use crate::harness::{Folder, status};

const NOT_RUN_MARK: &str = "<!-- not run: ";
const PRINT_STATUS: &str = "echo $?";

struct CodeBlock {
    page: String,
    line_number: usize,
    language: String,
    text: String,
    is_marked_not_run: bool,
}

#[test]
fn every_example_works_or_is_marked_as_not_run() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut pages = vec!["README.md".to_owned()];
    pages.extend(pages_under(&root, "docs"));
    let mut failures = Vec::new();
    for page in pages {
        let markdown = std::fs::read_to_string(root.join(&page)).unwrap();
        let blocks = code_blocks(&page, &markdown);
        assert_eq!(2 * blocks.len(), markdown.matches("```").count(), "{page} has a stray fence");
        for block in blocks {
            if let Err(cause) = check(&block) {
                failures.push(format!("{page}:{}: {cause}", block.line_number));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

fn pages_under(root: &Path, folder: &str) -> Vec<String> {
    let mut pages = Vec::new();
    for entry in root.join(folder).read_dir().unwrap() {
        let path = format!("{folder}/{}", entry.unwrap().file_name().display());
        if root.join(&path).is_dir() {
            pages.extend(pages_under(root, &path));
        } else if path.ends_with(".md") {
            pages.push(path);
        }
    }
    pages
}

fn code_blocks(page: &str, markdown: &str) -> Vec<CodeBlock> {
    let mut blocks = Vec::new();
    let mut is_marked_not_run = false;
    let mut lines = (1..).zip(markdown.lines());
    while let Some((line_number, line)) = lines.next() {
        if let Some((indent, language)) = line.split_once("```") {
            let mut text = String::new();
            for (_, line) in lines.by_ref().take_while(|(_, line)| line.trim() != "```") {
                text.push_str(line.strip_prefix(indent).unwrap_or(line));
                text.push('\n');
            }
            let page = page.to_owned();
            let language = language.to_owned();
            blocks.push(CodeBlock { page, line_number, language, text, is_marked_not_run });
        }
        if !line.is_empty() {
            is_marked_not_run = line.trim_start().starts_with(NOT_RUN_MARK);
        }
    }
    blocks
}

fn check(block: &CodeBlock) -> Result<(), String> {
    let is_command = |line: &str| line.starts_with("$ ") || line.starts_with("tilewise ");
    match (block.language.as_str(), block.page.as_str()) {
        _ if block.is_marked_not_run => Ok(()),
        ("console", _) => check_session(&block.text),
        ("toml", "docs/rules.md") => check_file(&block.text, "solve cats --rules example.toml"),
        ("toml", "docs/levels.md") => check_file(&block.text, "match3 playtest example.toml"),
        ("pycon", "docs/python.md") => Ok(()),
        ("text" | "", _) if !block.text.lines().any(is_command) => Ok(()),
        _ => Err(format!("nothing runs this block; put {NOT_RUN_MARK}REASON --> before it")),
    }
}

/// Runs the commands of a `console` block in turn, in one folder.
fn check_session(session: &str) -> Result<(), String> {
    let session = session.strip_prefix("$ ").ok_or("the block does not start with a command")?;
    let folder = Folder::empty();
    let mut steps =
        session.split("\n$ ").map(|step| step.split_once('\n').unwrap_or((step, ""))).peekable();
    while let Some((command, shown)) = steps.next() {
        let shown_status = match steps.next_if(|&(next, _)| next == PRINT_STATUS) {
            Some((_, number)) => number.trim().parse().unwrap(),
            None => status::DONE,
        };
        let run = folder.run_script(command);
        if run.status != Some(shown_status) {
            return Err(format!("{command}\nexits with {:?}: {}", run.status, run.stderr));
        }
        if run.stdout.trim_end() != shown.trim_end() {
            return Err(format!("{command}\nprints:\n{}", run.stdout));
        }
    }
    Ok(())
}

fn check_file(text: &str, line: &str) -> Result<(), String> {
    let run = Folder::empty().with_file("example.toml", text).run(line);
    if run.status == Some(status::DONE) { Ok(()) } else { Err(run.stderr) }
}
