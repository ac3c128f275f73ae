//! Replay files: one of each format, and faulty ones.

use crate::match3::{Level, Playtest, Replay};

const FORMAT_1: &str = r#"{"format":1,"level":"size='1x4'\nmoves=1\ngoal.tiles=6","start":["a a b a"],
"moves":[{"swap":[[0,2],[0,3]],"refill":"cde","shuffled":["b c b b"]},{"swap":[[0,0],[0,1]],"refill":"acc"}]}"#;

#[test]
fn a_replay_of_format_1_opens() {
    let (turns, games): (Vec<_>, Vec<_>) = Replay::parse(FORMAT_1).unwrap().turns().unzip();
    assert!(turns[0].shuffled);
    assert!(games[1].is_won());
    assert_eq!(games[1].to_string(), "c a c c");
    assert_eq!(games[1].score(), 60);
}

#[test]
fn a_replay_that_breaks_the_rules_is_refused() {
    let faults = [
        ("\"format\":1", "\"format\":3", "format 3"),
        ("a a b a", "a a a b", "its first board: the board has a run"),
        ("a a b a", "a a b a .", "its first board: this is 1x5"),
        ("[0,3]", "[0,9]", "move 1: swapping (0, 2) and (0, 9) is not a legal move"),
        ("cde", "cd", "move 1: its refill"),
        ("cde", "cdz", "move 1: \"z\" is no colour"),
        ("acc", "ade", "move 2: the board has no legal move"),
        ("b c b b", "b 1 b b", "move 1: the board does not fit the level at (0, 1)"),
    ];
    for (from, to, cause) in faults {
        let error = Replay::parse(&FORMAT_1.replace(from, to)).unwrap_err();
        assert!(error.to_string().contains(cause), "{to}: {error}");
    }
}

const FORMAT_2: &str = r#"{"format":2,"level":"layout='a a b a ~/c d e f b/b c d e f/c e e d e'\nmoves=1\ngoal.ingredients=1",
"start":["a a b a ~","c d e f b","b c d e f","c e e d e"],
"moves":[{"swap":[[0,2],[0,3]],"refill":"fa","chosen":[[0,1],[1,4]]}]}"#;

#[test]
fn a_replay_of_format_2_has_where_ingredients_enter_and_spreaders_grow() {
    let (_, game) = Replay::parse(FORMAT_2).unwrap().turns().next().unwrap();
    assert!(game.to_string().starts_with("f o a b ~\nc d e f ~\n"), "{game}");
    for wrong in ["[[0,1],[2,2]]", "[[0,1]]", "[[0,1],[1,4],[1,4]]"] {
        let error = Replay::parse(&FORMAT_2.replace("[[0,1],[1,4]]", wrong)).unwrap_err();
        assert!(error.to_string().contains("move 1: its chosen cells"), "{error}");
    }
}

#[test]
fn a_replay_is_of_format_2_only_if_its_level_needs_that() {
    for (key, format) in [("", 1), ("stars = [1, 2, 3]", 2), ("rules.gravity = 'through'", 2)] {
        let level =
            Level::parse(&format!("size = '5x5'\nmoves = 1\ngoal.tiles = 3\n{key}")).unwrap();
        let text = Playtest::new(level).replay(0).unwrap().to_json();
        assert!(text.starts_with(&format!("{{\"format\":{format},")), "{text}");
    }
}
