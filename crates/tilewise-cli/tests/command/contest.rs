//! `contest`.

use serde_json::json;

use crate::harness::status::NO_ANSWER;
use crate::harness::{Folder, Run, TILEWISE, run, run_with_input};

#[test]
fn a_generated_input_is_legal_and_has_an_answer() {
    for problem in ["9202", "walks", "candy"] {
        let input = run(&format!("contest generate {problem} --seed 5")).succeeds().stdout;
        let validated = run_with_input(&format!("contest validate {problem}"), &input).prints("");
        assert_eq!(validated.stderr, "");
        let solved = run_with_input(&format!("contest solve {problem}"), &input).succeeds();
        assert!(solved.stdout.starts_with(char::is_numeric));
    }
}

#[test]
fn a_seed_that_the_command_picks_is_named_and_gives_the_same_input_again() {
    let first =
        Folder::empty().run_unseeded("contest generate candy").succeeds().says("using --seed ");
    let seed = first.stderr.split_whitespace().last().unwrap();
    run(&format!("contest generate candy --seed {seed}")).prints(&first.stdout);
}

#[test]
fn a_bad_input_gets_no_partial_answer() {
    let solved = run_with_input("contest solve walks", "3 3 2\naaa\naba\naaa\naa\n");
    assert_eq!(solved.refuses("standard input: line 5").stdout, "");
    run_with_input("contest validate candy", "2\nCP\nPC\n").exits_with(NO_ANSWER).says("line 1");
    run_with_input("contest solve candy", "2\nCC\nCC\n")
        .exits_with(NO_ANSWER)
        .says("no legal swap");
}

#[test]
fn a_right_program_passes() {
    let folder = Folder::empty();
    let stress = folder.command("contest stress walks --cases 10 --timeout 60 --json --");
    let report = Run::of(stress.args([TILEWISE, "contest", "solve", "walks"])).succeeds().json();
    assert_eq!(report, json!({ "cases": 10, "counterexample": null, "complete": true }));
    run("contest stress candy -- no-such-program").refuses("cannot run");
}

#[test]
fn a_pass_says_which_sizes_were_tried() {
    for (size, note) in [
        ("small", "boards of 3 to 6 rows; larger ones were not tried"),
        ("max", "boards of 50 rows; smaller ones were not tried"),
        ("any", "boards of 3 to 50 rows"),
    ] {
        let line = format!("contest stress candy --size {size} --cases 3 --timeout 60 --");
        let folder = Folder::empty();
        let stress = Run::of(folder.command(&line).args([TILEWISE, "contest", "solve", "candy"]));
        stress.prints("No counterexample in 3 cases.\n").says(note).says("contest judge candy");
    }
}

#[test]
#[cfg(unix)]
fn a_mistyped_script_is_no_crash() {
    let folder = Folder::empty().with_file("reads.sh", "cat $1");
    for command in ["stress", "judge"] {
        let run = |script: &str| folder.run(&format!("contest {command} candy -- sh {script}"));
        run("raeds.sh").refuses("cannot run \"raeds.sh\": no such file");
        run("-c ./raeds").refuses("cannot run \"./raeds\"");
        run("reads.sh input.txt").exits_with(NO_ANSWER);
    }
}

#[test]
#[cfg(unix)]
fn a_child_that_the_shell_left_to_the_command_is_not_killed() {
    // This is how bash runs `COMMAND > >(tee log)`. The reader is a child of the command itself.
    let script =
        "mkfifo pipe; cat pipe & exec tilewise contest stress candy --seed 1 -- echo 0 > pipe";
    let run = Folder::empty().run_script(script).exits_with(NO_ANSWER);
    assert!(run.stdout.starts_with("Case 1: wrong answer"), "{}", run.stdout);
}

#[test]
fn an_export_has_each_test_with_its_answer() {
    let folder = Folder::empty();
    let tests =
        folder.run("contest export walks package --json").succeeds().json()["tests"].clone();
    folder.run("contest export 20166 pairs --format oj").succeeds();
    let mut inputs = 0;
    for entry in folder.path().join("pairs").read_dir().unwrap() {
        let file = entry.unwrap().file_name().into_string().unwrap();
        let Some(name) = file.strip_suffix(".in") else { continue };
        let group = if name.contains("sample") { "sample" } else { "secret" };
        let in_package = |ending| folder.read(&format!("package/data/{group}/{name}.{ending}"));
        assert_eq!(in_package("in"), folder.read(&format!("pairs/{file}")));
        assert_eq!(in_package("ans"), folder.read(&format!("pairs/{name}.out")));
        folder.run(&format!("contest solve walks pairs/{file}")).prints(&in_package("ans"));
        inputs += 1;
    }
    assert_eq!(tests, inputs);
    assert!(folder.read("package/problem.yaml").contains("memory: 512"));
    folder.run("contest export candy pairs").refuses("not empty");
}

/// The verdict on a script that fails on every input, and so on the least one.
#[cfg(unix)]
fn verdict(folder: &Folder, timeout: &str, script: &str) -> String {
    let line = format!("contest stress candy --json --timeout {timeout} -- sh -c");
    let report = Run::of(folder.command(&line).arg(script)).exits_with(NO_ANSWER).json();
    let counterexample = &report["counterexample"];
    assert_eq!(counterexample["input"], "3\nCZZ\nZZZ\nZZZ\n");
    counterexample["verdict"].as_str().unwrap().into()
}

#[test]
#[cfg(unix)]
fn each_way_to_fail_has_its_verdict() {
    let folder = Folder::empty();
    assert_eq!(verdict(&folder, "60", "printf '\\377'"), "wrong answer");
    assert_eq!(verdict(&folder, "60", "yes"), "output limit exceeded");
    assert_eq!(verdict(&folder, "0.2", "yes >&2"), "time limit exceeded");
    assert_eq!(verdict(&folder, "60", "echo oops >&2; exit 7"), "crashed (exit status: 7): oops");
}

#[test]
#[cfg(target_os = "linux")]
fn no_child_is_left_behind() {
    let folder = Folder::empty();
    // The script ends only once its second child has left the process group.
    let script = "sleep 600 & echo $! >> pids
                  mkfifo left-$$
                  setsid sh -c \"echo > left-$$; exec sleep 600\" & echo $! >> pids
                  read _ < left-$$";
    assert_eq!(verdict(&folder, "60", script), "wrong answer");
    let pids = folder.read("pids");
    assert!(pids.lines().count() >= 2);
    for pid in pids.lines() {
        assert!(!std::path::Path::new("/proc").join(pid).exists(), "process {pid} is left");
    }
}
