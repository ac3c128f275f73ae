//! A closed pipe and a full disk, on each command that writes.

use std::fs::File;
use std::io::PipeWriter;
use std::process::Stdio;

use crate::harness::status::{NO_ANSWER, STOPPED};
use crate::harness::{Folder, Run, TILEWISE};

const COMMANDS_THAT_PRINT: [&str; 27] = [
    "solve cats --word cat",
    "solve cats --word cat --json",
    "score boards --word cat",
    "count aa/ab ab",
    "swap CCP/CCP/PPC",
    "contest solve candy candy",
    "contest validate candy candy --json",
    "contest generate boggle --size max",
    "contest explain candy candy",
    "match3 moves aab/cca",
    "match3 settle aaa/abc",
    "match3 playtest pond --games 2",
    "match3 playtest pond meadow --games 2",
    "match3 compare pond meadow --games 2",
    "match3 play pond",
    "match3 replay game",
    "generate --word cat",
    "solve cats --word cat --compact",
    "wordsearch cat",
    "check cats a1 b1 a2 --word cat",
    "hint cats --word cat",
    "optimize --size 2x2 --word cat --runs 1",
    "prove --size 2x2 --word cat",
    "info",
    "completions bash",
    "man",
    "help",
];

/// Each writes the file `out`, of over [`FULL_DISK_BYTES`].
const COMMANDS_THAT_SAVE: [&str; 9] = [
    "solve cats --word cat --svg out",
    "count aa/ab ab --svg out",
    "generate --word cat --html out",
    "wordsearch cat --html out",
    "generate --word cat --size 5x5 --count 1000 --json --svg out",
    "match3 playtest pond --games 2 --svg out",
    "match3 playtest campaign --games 2 --csv out",
    "match3 play citadel --save out",
    "match3 playtest pond --games 2 --save 0=out",
];

/// As a full disk does, this fails a write part of the way through: after [`FULL_DISK_BYTES`].
const FULL_DISK: &str = "trap '' XFSZ; ulimit -f 1";
const FULL_DISK_BYTES: usize = 512;

fn run_printing_to(stdout: impl Into<Stdio>, folder: &Folder, line: &str) -> Run {
    folder.process(line).stdout(stdout).output().unwrap().into()
}

fn closed_pipe() -> PipeWriter {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    writer
}

#[test]
fn a_closed_pipe_is_quiet_and_a_full_device_is_an_error() {
    let folder =
        Folder::empty().with_file("boards", "cats").with_file("candy", "3\nCCP\nCCP\nPPC\n");
    folder.run("match3 playtest pond --games 1 --save 0=game").succeeds();
    for line in COMMANDS_THAT_PRINT {
        println!("{line}");
        let unread = run_printing_to(closed_pipe(), &folder, line).succeeds();
        assert!(!unread.stderr.contains("error"), "{}", unread.stderr);
        let full_device = File::create("/dev/full").unwrap();
        run_printing_to(full_device, &folder, line).refuses("cannot write to standard");
    }
}

#[test]
fn a_closed_pipe_changes_no_exit_status() {
    let folder = Folder::empty().with_file("candy", "2\nCP\nPC\n");
    // The counts of these fill the buffer of standard output several times.
    let folder = folder.with_file("strings", "a\n".repeat(100_000) + &"a".repeat(24));
    for (line, status) in [
        ("contest validate candy candy --json", NO_ANSWER),
        ("solve cats --show dog --json", NO_ANSWER),
        ("solve cats --time-limit 0 --json", STOPPED),
        (
            "count aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa --queries strings --no-reuse --time-limit 1",
            STOPPED,
        ),
        ("optimize --size 2x2 --runs 1 --target 999", STOPPED),
    ] {
        println!("{line}");
        run_printing_to(closed_pipe(), &folder, line).exits_with(status);
    }
}

#[test]
fn a_picture_for_standard_output_is_added_to_its_file() {
    let folder = Folder::empty().with_file("log", "earlier\n").with_file("other", "earlier\n");
    folder.run_script("tilewise count aa/ab ab --svg /dev/stdout >> log").succeeds();
    let log = folder.read("log");
    assert!(
        log.starts_with("earlier\n<")
            && log.contains("</svg>\n")
            && log.lines().any(|line| line == "3")
    );
    folder.run_script("tilewise count aa/ab ab --svg /dev/fd/3 3>> other").prints("3\n");
    assert!(folder.read("other").starts_with("earlier\n<"));
}

#[test]
fn a_verdict_stands_whatever_becomes_of_the_output() {
    let folder = Folder::empty();
    let full_device = || File::create("/dev/full").unwrap();
    for command in ["judge candy", "judge candy --json", "stress candy --cases 3"] {
        let wrong = format!("contest {command} -- echo 0");
        run_printing_to(closed_pipe(), &folder, &wrong).exits_with(NO_ANSWER);
        run_printing_to(full_device(), &folder, &wrong).exits_with(NO_ANSWER).says("cannot write");

        let right = || {
            let mut process = folder.process(&format!("contest {command} --"));
            process.args([TILEWISE, "contest", "solve", "candy"]);
            process
        };
        Run::from(right().stdout(closed_pipe()).output().unwrap()).succeeds();
        Run::from(right().stdout(full_device()).output().unwrap()).refuses("cannot write");
    }
}

#[test]
fn a_full_disk_leaves_no_part_of_an_export() {
    let folder = Folder::empty();
    folder.run_after(FULL_DISK, "contest export candy .").refuses("cannot write");
    assert!(folder.file_names().is_empty());
}

#[test]
fn a_full_disk_leaves_the_old_file() {
    for line in COMMANDS_THAT_SAVE {
        let folder = Folder::empty().with_file("out", "old");
        folder.run_after(FULL_DISK, line).refuses("cannot write out");
        assert_eq!(folder.read("out"), "old", "{line}");
        assert_eq!(folder.file_names(), ["out"], "{line}");
    }
}

#[test]
fn a_file_is_saved_despite_a_closed_pipe() {
    for line in COMMANDS_THAT_SAVE {
        let folder = Folder::empty().with_file("out", "old");
        run_printing_to(closed_pipe(), &folder, line).succeeds();
        assert!(folder.read("out").len() > FULL_DISK_BYTES, "{line}");
    }
}

#[test]
fn a_proof_resumes_after_a_full_disk() {
    let folder = Folder::empty();
    let line = "prove --size 2x3 --alphabet aerst --at-least 90 --json";
    let line_with_state = format!("{line} --state state");
    folder.run_after(FULL_DISK, &line_with_state).refuses("shard-0-of-1.log");
    let resumed = folder.run(&line_with_state).succeeds();
    assert_eq!(resumed.json(), folder.run(line).succeeds().json());
}
