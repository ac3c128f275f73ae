//! A closed pipe, a full disk and Ctrl-C, on each command that writes.

use std::process::{Child, Command, Output, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::Folder;

const PRINTERS: [&str; 20] = [
    "solve cats --word cat",
    "solve cats --word cat --json",
    "score boards --word cat",
    "count aa/ab ab",
    "swap CCP/CCP/PPC",
    "contest solve candy candy",
    "contest validate candy candy --json",
    "contest generate boggle --size max",
    "contest stress candy -- false",
    "match3 moves aab/cca",
    "match3 settle aaa/abc",
    "match3 playtest pond --games 2",
    "match3 replay game",
    "generate --word cat",
    "optimize --size 2x2 --word cat --runs 1",
    "prove --size 2x2 --word cat",
    "info",
    "completions bash",
    "man",
    "help",
];

/// Each writes the file `out`, of over 512 bytes.
const SAVERS: [&str; 5] = [
    "solve cats --word cat --svg out",
    "count aa/ab ab --svg out",
    "generate --word cat --size 5x5 --count 1000 --json --svg out",
    "match3 playtest pond --games 2 --svg out",
    "match3 playtest pond --games 2 --save 0=out",
];

/// As a full disk does, this fails a write part of the way through.
const FULL_DISK: &str = "trap '' XFSZ; ulimit -f 1";

fn start(folder: &Folder, line: &str, out: impl Into<Stdio>) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilewise"));
    command.args(["--seed", "1"]).args(line.split(' ')).current_dir(folder.0.path());
    command.stdin(Stdio::null()).stdout(out).stderr(Stdio::piped()).spawn().unwrap()
}

fn ending(output: Output) -> (Option<i32>, String) {
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

fn closed_pipe() -> std::io::PipeWriter {
    std::io::pipe().unwrap().1
}

#[test]
fn a_closed_pipe_is_quiet_and_a_full_device_is_an_error() {
    let folder = Folder::with(&[("boards", b"cats"), ("candy", b"3\nCCP\nCCP\nPPC\n")]);
    folder.run("match3 playtest pond --games 1 --save 0=game");
    for line in PRINTERS {
        let (status, errors) =
            ending(start(&folder, line, closed_pipe()).wait_with_output().unwrap());
        assert!(status == Some(0) && !errors.contains("error"), "{line}: {status:?} {errors}");
        let full = std::fs::File::create("/dev/full").unwrap();
        let (status, errors) = ending(start(&folder, line, full).wait_with_output().unwrap());
        assert!(
            status == Some(2) && errors.contains("cannot write to standard"),
            "{line}: {errors}"
        );
    }
}

#[test]
fn a_file_outlives_a_closed_pipe_and_a_full_disk_leaves_the_old_one() {
    for line in SAVERS {
        let folder = Folder::with(&[("out", b"old")]);
        folder.run_after(FULL_DISK, line).fails(2, "cannot write out");
        assert_eq!(
            (folder.read("out"), folder.0.path().read_dir().unwrap().count()),
            ("old".into(), 1)
        );
        start(&folder, line, closed_pipe()).wait().unwrap();
        assert!(folder.read("out").len() > 512, "{line}");
    }
}

#[test]
fn a_proof_resumes_after_a_full_disk() {
    let (folder, line) =
        (Folder::with(&[]), "prove --size 2x3 --alphabet aerst --at-least 90 --json");
    let saved = format!("{line} --state state");
    folder.run_after(FULL_DISK, &saved).fails(2, "shard-0-of-1.log");
    let resumed = folder.run(&saved).json();
    assert!(resumed["complete"] == true && resumed == folder.run(line).json());
}

/// Sends Ctrl-C as soon as the program listens for it, unless it has ended by then.
fn interrupt(child: Child) -> Output {
    let listens_or_ended = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() & 2 != 0 || status.contains("zombie")
    };
    while !listens_or_ended() {
        std::thread::sleep(std::time::Duration::from_micros(200));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    child.wait_with_output().unwrap()
}

#[test]
fn ctrl_c_stops_long_work_in_good_order() {
    let folder = Folder::with(&[]);
    for line in [
        "generate --words 5000.. --time-limit 600",
        "optimize --target 99999 --time-limit 600",
        "prove --size 3x4 --at-least 1500 --state state",
        "match3 playtest pond --games 1000000000",
        "contest stress candy --timeout 600 -- sleep 600",
    ] {
        let (status, errors) = ending(interrupt(start(&folder, line, Stdio::piped())));
        assert!(status == Some(3) && errors.contains("stopped"), "{line}: {status:?} {errors}");
    }
    assert_eq!(folder.run("prove --merge state --json").json()["complete"], false);
}

#[test]
fn ctrl_c_waits_for_a_file_that_is_being_written() {
    let grid = ("ab".repeat(150) + "\n").repeat(300);
    for line in ["solve grid --word aba --svg out", "count grid ab --svg out"] {
        let folder = Folder::with(&[("grid", grid.as_bytes())]);
        interrupt(start(&folder, line, Stdio::null()));
        assert!(folder.read("out").ends_with("</svg>\n"));
        assert_eq!(folder.0.path().read_dir().unwrap().count(), 2);
    }
}
