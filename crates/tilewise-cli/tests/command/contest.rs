//! `contest`.

use crate::{Folder, finish, pipe, run};

#[test]
fn a_generated_input_is_legal_and_has_an_answer() {
    for problem in ["9202", "walks", "candy"] {
        let input = run(&format!("contest generate {problem} --seed 5")).out;
        let validated = pipe(&input, &format!("contest validate {problem}"));
        assert_eq!((validated.status, &*validated.out, &*validated.err), (0, "", ""));
        assert!(
            pipe(&input, &format!("contest solve {problem}")).out.starts_with(char::is_numeric)
        );
    }
    assert!(run("contest generate candy").err.contains("--seed"));
}

#[test]
fn a_bad_input_gets_no_partial_answer() {
    let solved = pipe("3 3 2\naaa\naba\naaa\naa\n", "contest solve walks");
    solved.fails(2, "standard input: line 5");
    assert_eq!(solved.out, "");
    pipe("2\nCP\nPC\n", "contest validate candy").fails(1, "line 1");
    pipe("2\nCC\nCC\n", "contest solve candy").fails(1, "no legal swap");
}

#[test]
fn a_right_program_passes() {
    let folder = Folder::with(&[]);
    let stress =
        folder.command().args("contest stress walks --cases 10 --timeout 60 --json --".split(' '));
    let report =
        finish(stress.arg(env!("CARGO_BIN_EXE_tilewise")).args(["contest", "solve", "walks"]))
            .json();
    assert_eq!(
        report,
        serde_json::json!({ "cases": 10, "counterexample": null, "complete": true })
    );
    run("contest stress candy -- no-such-program").fails(2, "cannot run");
}

#[cfg(unix)]
fn verdict(folder: &Folder, timeout: &str, script: &str) -> String {
    let stress =
        folder.command().args(["contest", "stress", "candy", "--json", "--timeout", timeout]);
    let failed = finish(stress.args(["--", "sh", "-c", script]));
    assert_eq!(failed.status, 1, "{}", failed.err);
    let found = &failed.json()["counterexample"];
    assert_eq!(found["input"], "3\nCZZ\nZZZ\nZZZ\n");
    found["verdict"].as_str().unwrap().into()
}

#[test]
#[cfg(unix)]
fn unruly_programs_are_judged() {
    let folder = Folder::with(&[]);
    assert_eq!(verdict(&folder, "60", "printf '\\377'"), "wrong answer");
    assert_eq!(verdict(&folder, "60", "yes"), "output limit exceeded");
    assert_eq!(verdict(&folder, "0.2", "yes >&2"), "time limit exceeded");
    assert_eq!(verdict(&folder, "60", "echo oops >&2; exit 7"), "crashed (exit status: 7): oops");
}

#[test]
#[cfg(target_os = "linux")]
fn no_child_is_left_behind() {
    let folder = Folder::with(&[]);
    verdict(
        &folder,
        "60",
        "sleep 600 & echo $! >> pids; setsid sleep 600 & echo $! >> pids; sleep 0.1",
    );
    let pids = folder.read("pids");
    assert!(pids.lines().count() >= 2);
    assert!(pids.lines().all(|pid| !std::path::Path::new("/proc").join(pid).exists()));
}
