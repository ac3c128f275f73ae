//! `match3`.

use serde_json::json;

use crate::harness::status::{NO_ANSWER, STOPPED};
use crate::harness::{Folder, Run, run};

#[test]
fn settle_gives_the_board_after_its_cascades() {
    let settled = run("match3 settle 110,1014,x/7,.,y/7,A,z/7,a,z --json").succeeds();
    let board = json!([[null, "1014", "x"], [null, ".", "y"], [null, "A", "z"], ["110", "a", "z"]]);
    assert_eq!(settled.json(), json!({ "board": board, "cleared": 3 }));
}

#[test]
fn moves_lists_the_legal_swaps() {
    let only_move = json!({ "swap": [[0, 2], [1, 2]], "cleared": 6 });
    let one = run("match3 moves aab/bba --json").succeeds();
    assert_eq!(one.json(), json!({ "moves": [only_move] }));
    let none = run("match3 moves ab/ba --json").exits_with(NO_ANSWER);
    assert_eq!(none.json(), json!({ "moves": [] }));
}

#[test]
fn a_playtest_follows_from_its_seed_alone() {
    let level = "size = '8x8'\ncolors = 6\nmoves = 30\nspecials = false\ngoal.tiles = 150";
    let folder = Folder::empty().with_file("level.toml", level);
    let playtest = |options: &str| {
        let line = "match3 playtest level.toml --games 300 --bot random --json";
        folder.command(&format!("{line} {options}"))
    };
    let report = |command| Run::of(command).succeeds().json();

    let first = report(playtest("--seed 4 --threads 1"));
    assert_eq!(first["games"], 300);
    assert_eq!(first, report(playtest("--seed 4 --threads 3")));
    assert_eq!(first, report(playtest("--seed 4").env("TILEWISE_KERNEL", "portable")));
    assert_ne!(first["wins_by_limit"], report(playtest("--seed 5"))["wins_by_limit"]);
}

#[test]
fn a_saved_game_is_shown_again() {
    let level = "name = '<b>'\nlayout = '.???/?1??/????'\njelly = 1\ncolors = 4\nmoves = 2\n\
                 goal.tiles = 12";
    let folder = Folder::empty().with_file("level.toml", level);
    let line = "match3 playtest level.toml --games 9 --seed 1 --svg chart.svg --save";
    folder.run(&format!("{line} 8=game.json")).succeeds();
    assert!(folder.read("chart.svg").contains("&lt;b&gt;"));
    folder.run("match3 replay game.json").prints_snapshot("replay");
    folder.run(&format!("{line} 9=game.json")).refuses("there is no game 9");
}

#[test]
fn a_playtest_that_cannot_deliver_says_so() {
    run("match3 playtest none.toml").refuses("none.toml: no such file");
    run("match3 playtest fortress --bot random --target-win-rate 1").exits_with(NO_ANSWER);
    let partial = run("match3 playtest pond --games 99999999999 --time-limit 1 --json");
    assert_eq!(partial.exits_with(STOPPED).json()["complete"], false);
}

#[test]
fn work_that_is_stopped_before_any_result_says_only_that() {
    let folder = Folder::empty().with_file("grid", ("abc".repeat(100) + "\n").repeat(300));
    for line in ["swap grid", "match3 moves grid", "match3 settle grid", "match3 playtest pond"] {
        let stopped = folder.run(&format!("{line} --time-limit 0 --json")).exits_with(STOPPED);
        assert_eq!(stopped.stdout, "{\"complete\":false}\n", "{line}");
    }
}
