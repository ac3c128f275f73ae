//! The JSON of the public types. A later release may add keys.

use serde::Serialize;
use serde_json::{Value, json};
use tilewise::contest::{Outcome, Problem, Stress};
use tilewise::match3::{self, Bot, Game, Level, Playtest};
use tilewise::search::{Claim, Finding, Optimizer, Plan, Proof, Prover, Ranked, Shard};
use tilewise::words::{Dictionary, Rules, Solver};
use tilewise::{Cell, Control, Grid};

/// Whether `actual` has every key of `released`, at any depth, with the same value.
fn includes(actual: &Value, released: &Value) -> bool {
    match (actual, released) {
        (Value::Object(actual), Value::Object(released)) => released
            .iter()
            .all(|(key, released)| actual.get(key).is_some_and(|value| includes(value, released))),
        (Value::Array(actual), Value::Array(released)) => {
            actual.len() == released.len()
                && actual.iter().zip(released).all(|(a, b)| includes(a, b))
        }
        _ => actual == released,
    }
}

#[track_caller]
fn assert_json(value: impl Serialize, released: &str) {
    let actual = json!(value);
    assert!(includes(&actual, &serde_json::from_str(released).unwrap()), "got {actual}");
}

/// For results whose values a better search may change.
#[track_caller]
fn assert_keys(value: impl Serialize, keys: &[&str]) {
    let actual = json!(value);
    for key in keys {
        assert!(actual.get(key).is_some(), "{key} is missing from {actual}");
    }
}

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

fn solver() -> Solver {
    Solver::new(Dictionary::from_words(["ate", "teas"]).unwrap(), Rules::default())
}

#[test]
fn cells() {
    let cell = Cell { row: 1, column: 2 };
    assert_json(cell, "[1, 2]");
    assert_eq!(serde_json::from_str::<Cell>("[1, 2]").unwrap(), cell);
}

#[test]
fn solutions() {
    let solution = solver().solve(&grid("at/es"), &Control::new()).unwrap();
    assert_json(
        solution.longest(),
        r#"{"word": "teas", "points": 1, "path": [[0,1], [1,0], [0,0], [1,1]]}"#,
    );
    assert_json(
        &solution,
        r#"{"score": 2, "count": 2, "longest": "teas", "complete": true,
            "words": [{"word": "teas"}, {"word": "ate"}]}"#,
    );
}

#[test]
fn swaps_and_cascades() {
    let control = Control::new();
    assert_json(
        match3::best_swaps(&grid("CCP/CCP/PPC"), 1, &control).unwrap(),
        r#"[{"length": 3, "swap": [[1,2], [2,2]], "run": [[1,0], [1,2]]}]"#,
    );
    assert_json(
        match3::moves(&grid("aaba/bbab/cdcd"), &control).unwrap()[0],
        r#"{"swap": [[0,2], [1,2]], "cleared": 8}"#,
    );
    assert_json(
        match3::settle(&grid("xyz/aaa/x.b"), &control).unwrap(),
        r#"{"board": [[null,null,null], ["x","y","z"], ["x",".","b"]], "cleared": 3}"#,
    );
}

#[test]
fn games() {
    let mut game = Game::new(&Level::example("pond").unwrap(), 7, 2).unwrap();
    let turn = game.play(game.legal_swaps()[0]).unwrap();
    assert_json(
        turn,
        r#"{"swap": [[2,1],[2,2]], "cleared": 53, "waves": 9, "points": 2860, "shuffled": false}"#,
    );
    assert_json(game.goals(), r#"[{"name": "jelly", "done": 17, "needed": 44}]"#);
    assert_eq!(
        game.to_string(),
        "b b f b f d c f\n\
         f c e b d b f c\n\
         d e c * d d e c\n\
         c e e c f e a d\n\
         c d d f e a a b\n\
         d a d f d e f d\n\
         c b e d c e e a\n\
         b d b a e c e c"
    );
}

#[test]
fn playtest_reports() {
    let released = r#"{"complete": true, "games": 8, "wins": 1, "win_rate": 0.125,
        "interval": [0.022417491199971915,0.4708881850560839], "move_limit": 3,
        "wins_by_limit": [0,0,1,3,7,8], "best_5_percent_moves": 3, "moves_played": 37,
        "shuffles": 0, "losses_by_progress": [0,0,0,0,1,0,2,2,0,2],
        "quickest_win": {"game": 8, "moves": 3, "progress": 1.0},
        "nearest_loss": {"game": 10, "moves": 3, "progress": 0.96}}"#;
    let level = Level::parse("size = '5x5'\ncolors = 4\nmoves = 3\ngoal.tiles = 25").unwrap();
    let playtest = Playtest::new(level).bot(Bot::Random).games(8).first_game(5).seed(1);
    let report = playtest.run(&Control::new()).unwrap();
    assert_json(&report, released);
    assert_json(serde_json::from_str::<match3::Report>(released).unwrap(), released);
}

#[test]
fn rankings() {
    let released = r#"{"board": "at/es", "score": 2, "count": 2}"#;
    let ranked: Ranked = serde_json::from_str(released).unwrap();
    assert_eq!(ranked.board, grid("at/es"));
    assert_json(ranked, released);

    let plan = Plan::new(solver()).size("2x2".parse().unwrap());
    let ranking = Optimizer::new(plan).runs(1).top(1).run(&Control::new()).unwrap();
    assert_json(ranking, r#"{"complete": true, "boards": [{"score": 2, "count": 2}]}"#);
}

#[test]
fn proofs() {
    let control = Control::new();
    let prover = Prover::new(&Claim::new(solver(), "2x2".parse().unwrap()), 2).unwrap();
    let mut proof = Proof::new(&prover, Shard::WHOLE);
    prover.run(&mut proof, &control).unwrap();
    assert_keys(&proof, &["tasks", "tasks_done"]);
    assert_json(
        &proof,
        r#"{"complete": true, "size": "2x2", "at_least": 2, "alphabet": "aest", "shard": "0/1",
            "boards": [{"board": "ae/st", "score": 2, "count": 2}, {"board": "ae/ts"}, {"board": "as/te"}]}"#,
    );
    assert_keys(prover.task(0, &control).unwrap(), &["proof", "task", "boards"]);
    let estimate = prover.estimate(2, 1, &control).unwrap();
    assert_keys(estimate, &["complete", "tasks", "sampled", "cpu_seconds", "interval"]);

    let released =
        r#"{"proof": 9, "task": 3, "boards": [{"board": "ae/ts", "score": 5, "count": 5}]}"#;
    assert_json(serde_json::from_str::<Finding>(released).unwrap(), released);
}

#[test]
fn stress_reports() {
    let prints_zero = |_: &str| Ok(Some(Outcome::Printed("0\n".into())));
    let report = Stress::new(Problem::Candy).run(prints_zero, &Control::new()).unwrap();
    assert_json(
        &report,
        r#"{"cases": 1, "complete": true, "counterexample": {"actual": "0\n", "verdict": "wrong answer"}}"#,
    );
    assert_keys(report.counterexample, &["input", "expected", "explanation"]);
}
