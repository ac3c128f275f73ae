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

const SMALL_LEVEL: &str = "size = '6x6'\ncolors = 5\nmoves = 8\njelly = 1\ngoal.jelly = true\n";

fn json_lines(run: &Run) -> Vec<serde_json::Value> {
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_folder_is_played_in_order_and_a_broken_level_stops_no_other() {
    let folder = Folder::empty()
        .with_file("Level10.toml", format!("name = '=1+1, <b>'\n{SMALL_LEVEL}"))
        .with_file("level2.TOML", SMALL_LEVEL)
        .with_file("level3.toml", "size = 3");
    let line = "match3 playtest . --games 50 --seed 1 --moves 12";
    let run = folder
        .run(&format!("{line} --json --csv out.csv --svg out.svg"))
        .refuses("level3.toml: line 1");
    let [second, broken, tenth] = &json_lines(&run)[..] else { panic!("{run:?}") };
    assert!(broken["error"].as_str().unwrap().contains("level3.toml"));
    assert_eq!(
        (&tenth["bot"], &tenth["seed"], &tenth["move_limit"]),
        (&json!("greedy"), &json!(1), &json!(12))
    );
    let alone = folder.run("match3 playtest ./level2.TOML --games 50 --seed 1 --moves 12 --json");
    assert_eq!(*second, alone.succeeds().json());

    let csv = folder.read("out.csv");
    assert!(csv.starts_with('\u{FEFF}'));
    let rows: Vec<_> =
        csv::Reader::from_reader(csv.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!((&rows[2][1], &rows[2][8]), ("'=1+1, <b>", &*tenth["wins"].to_string()));
    assert!(folder.read("out.svg").contains("&lt;b&gt;"));
    assert!(folder.run(line).says("passed over 2 other items").stdout.contains("broken"));
    folder.run(&format!("{line} --save 0=game.json")).refuses("one level");
}

#[test]
fn a_replay_keeps_the_move_limit_that_was_asked_for() {
    let folder = Folder::empty();
    folder.run("match3 playtest pond --moves 3 --games 1 --save 0=game.json").succeeds();
    assert!(
        folder.run("match3 replay game.json").succeeds().stdout.starts_with("Pond: 8x8, 3 moves")
    );
}

#[test]
fn a_calibrated_skill_wins_its_level_as_often_as_people_do() {
    let run = run("match3 playtest pond orchard --calibrate pond=0.4 --games 200 --seed 1 --json");
    let reports = json_lines(&run.succeeds().says("using --skill 0."));
    assert!((reports[0]["win_rate"].as_f64().unwrap() - 0.4).abs() < 0.04);
    assert_eq!(reports[0]["skill"], reports[1]["skill"]);
    Folder::empty()
        .run("match3 playtest pond --calibrate pond=0.1 --bot random")
        .refuses("no skill");
}

#[test]
fn compare_gives_the_second_win_rate_less_the_first() {
    let folder = Folder::empty()
        .with_file("a", SMALL_LEVEL)
        .with_file("b", SMALL_LEVEL.replace("= 8", "= 20"));
    let easier = folder.run("match3 compare a b --games 200 --json").succeeds().json();
    let rate = |level: &str| easier[level]["win_rate"].as_f64().unwrap();
    assert_eq!(easier["difference"], rate("b") - rate("a"));
    assert!(easier["interval"][0].as_f64().unwrap() > 0.0);
    // A level ties with itself only if both sides share the one seed that the command picks.
    let same = folder.run_unseeded("match3 compare b b --games 200").succeeds();
    assert!(same.stdout.contains("No clear difference: +0.0"), "{}", same.stdout);
}

#[test]
fn a_game_by_hand_survives_slips_and_is_saved() {
    let folder = Folder::empty();
    let input = format!("a1 h8\nnonsense\nundo\nhint\nauto\nundo\n{}", "auto\n".repeat(99));
    let play = folder.command("match3 play ivy --seed 1 --save game.json").stdin(input);
    let played = Run::of(play).succeeds().says("not a legal move: ").says("no move to undo").stdout;
    let replayed = folder.run("match3 replay game.json --events").succeeds().stdout;
    assert!(played.contains("Try ") && replayed.contains("a layer of spreader goes at ("));
    assert_eq!(played.lines().last(), replayed.lines().last());
}

#[test]
fn a_level_that_cannot_be_won_is_named_before_any_game() {
    let walled = "layout = '?o??/????/????/xxxx'\nmoves = 9\ngoal.ingredients = 1";
    let run = Folder::empty().with_file("level", walled).run("match3 playtest level");
    assert_eq!(run.refuses("level: the level cannot be won: the ingredient at (0, 1)").stdout, "");
}
