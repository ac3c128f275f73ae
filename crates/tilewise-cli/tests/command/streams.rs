//! Pipes, files and the terminal.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::harness::status::NO_ANSWER;
use crate::harness::{Folder, Run};

const ESCAPE: char = '\u{1b}';
/// A terminal takes this one character as it does an escape and a `[`.
const CONTROL_SEQUENCE_INTRODUCER: char = '\u{9b}';

#[test]
fn score_answers_each_line_as_it_comes_and_ends_quietly_at_a_closed_pipe() {
    let folder = Folder::empty();
    let mut child = folder.process("score --word cat").stdin(Stdio::piped()).spawn().unwrap();
    let mut boards = child.stdin.take().unwrap();
    let mut scores = BufReader::new(child.stdout.take().unwrap()).lines();
    writeln!(boards, "cats").unwrap();
    assert_eq!(scores.next().unwrap().unwrap(), "1");

    drop(scores);
    while writeln!(boards, "cats").is_ok() {}
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!(run.succeeds().stderr, "");
}

#[test]
fn users_text_stays_text() {
    let folder = Folder::empty()
        .with_file("grid", "<&> \u{1b}c\n\u{9b} x")
        .with_file("list", "<&>\u{1b}c\u{9b}");
    for line in [
        "solve grid --dict list --svg board.svg",
        "solve grid --dict list --json",
        "solve grid --dict list --summary",
        "count grid --queries list --heatmap",
        "swap grid",
        "solve \u{1b}c.txt",
        "solve --moves \u{1b}c",
    ] {
        let run = folder.run(line);
        let shown = run.stdout + &run.stderr;
        assert!(shown.contains("1b"), "{line:?} does not spell out the escape: {shown:?}");
        assert!(!shown.contains([ESCAPE, CONTROL_SEQUENCE_INTRODUCER]), "{line:?}: {shown:?}");
    }
    assert!(folder.read("board.svg").contains(">&lt;&amp;&gt;</text>"));
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let folder = Folder::empty();
    let swap = || folder.command("swap CCP/CCP/PPC").env_remove("NO_COLOR");
    let has_colour = |command| Run::of(command).succeeds().stdout.contains(ESCAPE);
    assert!(!has_colour(swap()));
    assert!(has_colour(swap().env("CLICOLOR_FORCE", "1")));
    assert!(!has_colour(swap().env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1")));
}

#[test]
fn a_file_is_whole_or_absent() {
    let folder = Folder::empty().with_file("old.svg", "old");
    folder.run("solve cats --svg old.svg --show dog").exits_with(NO_ANSWER).says("dog");
    folder.run("solve cats --svg nowhere/new.svg").refuses("cannot write nowhere/new.svg");
    assert_eq!(folder.read("old.svg"), "old");
    folder.run("count aa/ab ab --svg old.svg").prints("3\n");
    assert!(folder.read("old.svg").ends_with("</svg>\n"));
    assert_eq!(folder.file_names(), ["old.svg"]);
}
