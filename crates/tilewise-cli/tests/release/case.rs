//! Runs the cases of a file, and compares each answer with the released one.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Output;

use serde::Deserialize;
use serde_json::Value;
use snapbox::cmd::Command;

use crate::{TILEWISE, folder};

#[derive(Deserialize)]
struct CaseFile {
    case: Vec<Case>,
}

/// One run of the command, in a new folder with copies of `inputs/` and `stored/`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    /// The arguments of runs that come first, and must succeed.
    #[serde(default)]
    before: Vec<String>,
    /// The arguments, split at spaces. `TILEWISE` stands for the command's own path.
    run: String,
    #[serde(default)]
    stdin: String,
    /// The exit status.
    #[serde(default)]
    status: i32,
    /// The whole of standard output.
    stdout: Option<String>,
    /// Standard output as JSON values, which are compared by `includes`.
    json: Option<String>,
    /// The FNV-1a hash of standard output, where that is too long to keep.
    hash: Option<String>,
    /// A part of standard output, where the rest is free to change.
    contains: Option<String>,
    /// The files that the run writes, by name. Those named `.json` are compared by `includes`.
    #[serde(default)]
    writes: BTreeMap<String, String>,
}

pub fn check_file(name: &str) {
    let text = fs::read_to_string(folder().join(format!("cases/{name}.toml"))).unwrap();
    let file: CaseFile = toml::from_str(&text).unwrap();
    let mut failures = Vec::new();
    for case in &file.case {
        if let Err(difference) = case.check() {
            failures.push(format!("$ tilewise {}\n{difference}", case.run));
        }
    }
    assert!(failures.is_empty(), "cases/{name}.toml:\n\n{}", failures.join("\n\n"));
}

impl Case {
    fn check(&self) -> Result<(), String> {
        let scratch = tempfile::tempdir().unwrap();
        let scratch = scratch.path();
        copy_folder(&folder().join("inputs"), scratch);
        copy_folder(&folder().join("stored"), &scratch.join("stored"));
        for arguments in &self.before {
            check_status(&run(arguments, "", scratch), 0)?;
        }

        let output = run(&self.run, &self.stdin, scratch);
        check_status(&output, self.status)?;
        let stdout = String::from_utf8_lossy(&output.stdout);
        if let Some(released) = &self.stdout {
            check_text(&stdout, released)?;
        }
        if let Some(released) = &self.json {
            check_json(&stdout, released)?;
        }
        if let Some(released) = &self.hash {
            check_text(&fnv1a(&output.stdout), released)?;
        }
        if let Some(part) = &self.contains
            && !stdout.contains(part)
        {
            return Err(difference(&stdout, part));
        }

        for (name, released) in &self.writes {
            let written = fs::read_to_string(scratch.join(name));
            let written = written.map_err(|error| format!("{name}: {error}"))?;
            if name.ends_with(".json") {
                check_json(&written, released)?;
            } else {
                check_text(&written, released)?;
            }
        }
        Ok(())
    }
}

fn run(arguments: &str, stdin: &str, scratch: &Path) -> Output {
    let arguments = arguments.split_whitespace();
    Command::new(TILEWISE)
        .args(arguments.map(|argument| if argument == "TILEWISE" { TILEWISE } else { argument }))
        .current_dir(scratch)
        .env_remove("CLICOLOR_FORCE")
        .stdin(stdin.to_owned())
        .output()
        .unwrap()
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap() {
        let entry = entry.unwrap();
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &copy);
        } else {
            fs::copy(entry.path(), copy).unwrap();
        }
    }
}

fn check_status(output: &Output, released: i32) -> Result<(), String> {
    if output.status.code() == Some(released) {
        return Ok(());
    }
    let stderr = String::from_utf8_lossy(&output.stderr);
    Err(format!("{}, where the release gave {released}\n{stderr}", output.status))
}

fn check_text(actual: &str, released: &str) -> Result<(), String> {
    if actual == released { Ok(()) } else { Err(difference(actual, released)) }
}

/// Compares two texts that have a JSON value on each line.
fn check_json(actual: &str, released: &str) -> Result<(), String> {
    let values = |text: &str| -> serde_json::Result<Value> {
        text.lines().map(serde_json::from_str::<Value>).collect()
    };
    match values(actual) {
        Ok(found) if includes(&found, &values(released).unwrap()) => Ok(()),
        _ => Err(difference(actual, released)),
    }
}

/// Whether `actual` has every key of `released`, at any depth, with the same value.
///
/// A value that is free to change is written as its type, such as `"<number>"`.
fn includes(actual: &Value, released: &Value) -> bool {
    match (actual, released) {
        (Value::Object(actual), Value::Object(released)) => released
            .iter()
            .all(|(key, released)| actual.get(key).is_some_and(|value| includes(value, released))),
        (Value::Array(actual), Value::Array(released)) => {
            actual.len() == released.len()
                && actual.iter().zip(released).all(|(a, b)| includes(a, b))
        }
        _ => match released.as_str() {
            Some("<any>") => true,
            Some("<number>") => actual.is_number(),
            Some("<string>") => actual.is_string(),
            Some("<array>") => actual.is_array(),
            _ => actual == released,
        },
    }
}

fn difference(actual: &str, released: &str) -> String {
    format!("--- released\n{released}\n--- now\n{actual}")
}

fn fnv1a(bytes: &[u8]) -> String {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for &byte in bytes {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    format!("{hash:016x}")
}
