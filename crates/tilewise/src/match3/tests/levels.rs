//! Faulty level files. Faulty goals are in `goals.rs`.

use crate::match3::Level;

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
        ("size = '8x8'\nspecials = ['rocket']", "line 4: specials is true, false, or"),
        ("layout = '???/??x'\nlocks = '.../..1'", "line 4: there is a lock at (1, 2)"),
        ("layout = '????/???o'", "the ingredient at (1, 3) is at the foot"),
        ("size = '8x8'\nstars = [3, 2, 1]", "line 4: stars is three scores"),
        ("size = '8x8'\ningredients.at_once = 0", "line 4: ingredients.at_once is at least 1"),
        ("size = '8x8'\nrules.gravity = 'up'", "line 4: unknown variant `up`"),
        ("size = '8x8'\nformat = 2", "this file has format 2"),
    ];
    for (text, cause) in faults {
        let error = Level::parse(&format!("moves = 9\r\ngoal.tiles = 5\r\n{text}")).unwrap_err();
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_goal_that_the_board_has_no_room_or_no_tiles_for_is_named() {
    for (level, reason) in [
        ("size = '4x4'\ngoal.specials.color-bomb = 1", "it needs 1 color-bomb,"),
        ("size = '3x3'\ngoal.specials.line = 2", "it needs 2 lines,"),
        ("layout = 'xxxx/????/????'\nrules.gravity = 'stop'\ngoal.tiles = 17", "walls keep out"),
    ] {
        let error = Level::parse(&format!("moves = 9\n{level}")).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
}
