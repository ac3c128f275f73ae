//! Faulty level and replay files, and those of earlier releases.

use crate::match3::{Level, Replay};

#[test]
fn a_faulty_level_names_its_line_and_cause() {
    let faults = [
        ("size = '8x8'\ncolours = 5", "line 4: unknown key `colours`, expected one of `format`"),
        ("size = '2x2'", "cannot start"),
        ("size = '8x8'\ncolors = 1", "line 4: with one colour"),
        ("size = '8x8'\nweights = [1, 0, 0]", "line 4: with one colour"),
        ("size = '8x8'\nweights = [1, nan, 1]", "line 4: a weight"),
        ("size = '8x8'\nweights = [1, 1]\ncolors = 3", "line 4: there are 2 weights for 3"),
        ("size = '32x32'\ncolors = 2", "cannot"),
        ("size = '33x3'", "line 3: a 33x3 level is past the limit"),
        ("colors = 5", "needs a size"),
        ("layout = '''\n???\n??\n'''", "line 5: row 2 has 2 cells"),
        ("layout = '''???\n?!?\n'''", "line 4: \"!\" means nothing"),
        ("layout = '??z/???'", "line 3: \"z\" is no colour"),
        ("layout = '.../...'", "no tile"),
        ("layout = 'aaa/???'", "a run at (0, 0)"),
        ("layout = '???/??.'\njelly = '111/111'", "line 4: there is jelly on the hole at (1, 2)"),
        ("size = '3x3'\njelly = '11/11'", "line 4: this is 2x2, but the level is 3x3"),
        ("size = '8x8'\ngoal.jelly = true", "the level has none"),
        ("size = '8x8'\ngoal.colors.red = 3", "line 4: \"red\" is no colour"),
        ("size = '8x8'\nspecials = ['rocket']", "line 4: specials is true, false, or"),
        ("size = '8x8'\nformat = 2", "this file has format 2"),
    ];
    for (text, cause) in faults {
        let error = Level::parse(&format!("moves = 9\r\ngoal.tiles = 5\r\n{text}")).unwrap_err();
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}

const FORMAT_1: &str = r#"{"format":1,"level":"size='1x4'\nmoves=1\ngoal.tiles=6","start":["a a b a"],
"moves":[{"swap":[[0,2],[0,3]],"refill":"cde","shuffled":["b c b b"]},{"swap":[[0,0],[0,1]],"refill":"acc"}]}"#;

#[test]
fn a_replay_of_format_1_opens() {
    let turns: Vec<_> = Replay::parse(FORMAT_1).unwrap().turns().collect();
    assert!(turns[0].0.shuffled && turns[1].1.is_won());
    assert_eq!((turns[1].1.to_string(), turns[1].1.score()), ("c a c c".into(), 60));
}

#[test]
fn a_replay_that_breaks_the_rules_is_refused() {
    let faults = [
        ("\"format\":1", "\"format\":2", "format 2"),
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
