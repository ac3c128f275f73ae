//! `match3`.

use serde_json::json;

use crate::{Folder, run};

const LEVEL: &[u8] =
    b"size = \"8x8\"\ncolors = 6\nmoves = 30\nspecials = false\n\n[goal]\ntiles = 150\n";

#[test]
fn settle_and_moves() {
    assert_eq!(
        run("match3 settle 110,1014,x/7,.,y/7,A,z/7,a,z --json").json(),
        json!({ "board": [[null, "1014", "x"], [null, ".", "y"], [null, "A", "z"], ["110", "a", "z"]], "cleared": 3 })
    );
    let best = json!({ "swap": [[0, 2], [1, 2]], "cleared": 6 });
    assert_eq!(run("match3 moves aab/bba --json").json(), json!({ "moves": [best] }));
    let none = run("match3 moves ab/ba --json");
    assert_eq!((none.status, none.json()), (1, json!({ "moves": [] })));
}

#[test]
fn a_playtest_follows_from_its_seed_alone() {
    let folder = Folder::with(&[("level.toml", LEVEL)]);
    let line = "match3 playtest level.toml --games 300 --seed 4 --bot random --json";
    let report = folder.run(&format!("{line} --threads 1")).json();
    assert_eq!(report["games"], 300);
    assert_eq!(report, folder.run(&format!("{line} --threads 3")).json());
    let portable = folder.command().env("TILEWISE_KERNEL", "portable").args(line.split(' '));
    assert_eq!(report, crate::finish(portable).json());
    assert_ne!(report, folder.run(&line.replace("seed 4", "seed 5")).json());
}

#[test]
fn a_saved_game_is_shown_again() {
    let level = b"name = '<b>'\nlayout = '.???/?1??/????'\njelly = 1\ncolors = 4\nmoves = 2\ngoal.tiles = 12";
    let folder = Folder::with(&[("level.toml", level)]);
    let line = "match3 playtest level.toml --games 9 --seed 1 --svg chart.svg --save";
    assert_eq!(folder.run(&format!("{line} 8=game.json")).status, 0);
    assert!(folder.read("chart.svg").contains("&lt;b&gt;"));
    folder.run("match3 replay game.json").looks_like("replay");
    folder.run(&format!("{line} 9=game.json")).fails(2, "there is no game 9");
}

#[test]
fn a_playtest_that_cannot_deliver_says_so() {
    run("match3 playtest none.toml").fails(2, "none.toml: no such file");
    assert_eq!(run("match3 playtest fortress --bot random --target-win-rate 1").status, 1);
    let partial = run("match3 playtest pond --games 99999999999 --time-limit 1 --json");
    assert_eq!((partial.status, &partial.json()["complete"]), (3, &json!(false)));
}
