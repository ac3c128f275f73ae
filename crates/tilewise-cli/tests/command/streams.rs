//! Pipes, files and the terminal.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::{Folder, finish};

fn spawn(arguments: &[&str], out: impl Into<Stdio>) -> std::process::Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilewise"));
    command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(out)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn score_answers_each_line_as_it_comes_and_ends_quietly_at_a_closed_pipe() {
    let mut child = spawn(&["score", "--word", "cat"], Stdio::piped());
    let (mut input, mut line) = (child.stdin.take().unwrap(), String::new());
    writeln!(input, "cats").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
    assert_eq!(line, "1\n");
    while writeln!(input, "cats").is_ok() {}
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), &ended.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn users_text_stays_text() {
    let folder = Folder::with(&[
        ("grid", "<&> \u{1b}c\n\u{9b} x".as_bytes()),
        ("list", "<&>\u{1b}c\u{9b}".as_bytes()),
    ]);
    let lines = [
        "solve grid --dict list --svg board.svg",
        "solve grid --dict list --json",
        "solve grid --dict list --summary",
        "count grid --queries list --heatmap",
        "swap grid",
        "solve \u{1b}c.txt",
        "solve --moves \u{1b}c",
    ];
    for line in lines {
        let run = folder.run(line);
        let shown = run.out + &run.err;
        assert!(shown.contains("1b") && !shown.contains(['\u{1b}', '\u{9b}']), "{line}: {shown}");
    }
    assert!(folder.read("board.svg").contains(">&lt;&amp;&gt;</text>"));
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let folder = Folder::with(&[]);
    let forced = || folder.command().args(["swap", "CCP/CCP/PPC"]).env("CLICOLOR_FORCE", "1");
    assert!(finish(forced().env_remove("NO_COLOR")).out.contains('\u{1b}'));
    assert!(!finish(forced().env("NO_COLOR", "1")).out.contains('\u{1b}'));
}

#[test]
fn a_file_is_whole_or_absent() {
    let folder = Folder::with(&[("old.svg", b"old")]);
    folder.run("solve cats --svg old.svg --show dog").fails(1, "dog");
    folder.run("solve cats --svg nowhere/new.svg").fails(2, "cannot write nowhere/new.svg");
    assert_eq!(folder.read("old.svg"), "old");
    assert_eq!(folder.run("count aa/ab ab --svg old.svg").out, "3\n");
    assert!(folder.read("old.svg").ends_with("</svg>\n"));
    assert_eq!(std::fs::read_dir(folder.0.path()).unwrap().count(), 1);
}
