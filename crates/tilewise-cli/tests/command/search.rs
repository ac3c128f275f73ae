//! `generate` and `optimize`.

use crate::harness::status::{NO_ANSWER, STOPPED};
use crate::harness::{Folder, run};

#[test]
fn a_generated_board_comes_with_its_solution() {
    let folder = Folder::empty().with_file("dice.txt", "ca\nat\nts\nsc\n");
    let line = "generate --dice dice.txt --require cats --seed 1 --json --svg puzzle.svg";
    let generated = folder.run(line).succeeds().json();
    let board = generated["board"].as_str().unwrap();
    let solved = run(&format!("solve {board} --json")).succeeds().json();
    assert_eq!(generated["score"], solved["score"]);
    assert_eq!(generated["count"], solved["count"]);
    assert!(generated["words"].as_array().unwrap().iter().any(|word| word["word"] == "cats"));
    assert!(folder.read("puzzle.svg").contains(">cats<"));
}

#[test]
fn a_generated_board_keeps_to_its_alphabet() {
    let board = run("generate --alphabet x,y --size 1x9 --seed 1").succeeds().stdout;
    assert_eq!(board.replace(['x', 'y'], "?"), "?????????/\n");
}

#[test]
fn threads_change_no_board() {
    for line in [
        "generate --count 40 --words 200..210 --all-tiles-used",
        "optimize --size 3x3 --target 500",
    ] {
        let on_one_thread = run(&format!("{line} --seed 2 --threads 1")).succeeds();
        run(&format!("{line} --seed 2 --threads 3")).prints(&on_one_thread.stdout);
    }
}

#[test]
fn generate_says_why_it_falls_short() {
    run("generate --require counterrevolutionary").exits_with(NO_ANSWER).says("too long");
    run("generate --words 9..3").refuses("the range 9..3 is empty");
    // No board of four tiles holds both words.
    run("generate --size 2x2 --word cat --word dog --words 2.. --time-limit 4")
        .exits_with(STOPPED)
        .says("the hardest to meet was the number of words");
}

#[test]
fn each_board_of_a_short_batch_is_labelled() {
    // Of the 16 boards, only 6 differ by more than a turn.
    let line = "generate --alphabet ab --size 2x2 --word aba --count 7 --time-limit 2 --json";
    let batch = run(line).exits_with(STOPPED).stdout;
    assert!((1..=6).contains(&batch.lines().count()), "{batch}");
    assert!(batch.lines().all(|board| board.contains("\"complete\":false")), "{batch}");
}

#[test]
fn optimize_gives_its_best_boards_when_it_falls_short() {
    let out_of_time = run("optimize --time-limit 0 --json").json();
    assert_eq!(out_of_time["boards"].as_array().unwrap().len(), 1);
    let below_target = run("optimize --size 2x2 --target 999 --runs 2 --json").exits_with(STOPPED);
    assert_eq!(below_target.json()["boards"].as_array().unwrap().len(), 10);
}
