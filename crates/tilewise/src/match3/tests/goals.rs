//! How goals are read and named. `games.rs` checks their counts in random games.

use std::collections::BTreeSet;

use strum::EnumCount;

use super::random_level::random_level;
use crate::Control;
use crate::match3::goal::GoalKind;
use crate::match3::{Game, Level, Playtest};
use crate::random::Random;
use crate::testing::{for_seeds, pick};
use rand::RngExt;

/// A kind that no random level sets would never have its count checked.
#[test]
fn random_levels_set_every_kind_of_goal() {
    let mut kinds = BTreeSet::new();
    for_seeds(80, |random| {
        let game = random_level(random).and_then(|level| Game::new(&level, 0, 0).ok());
        for goal in game.iter().flat_map(Game::goals) {
            let kind = if goal.name.ends_with(" tiles") { "a colour".into() } else { goal.name };
            kinds.insert(kind);
        }
    });
    assert_eq!(kinds.len(), GoalKind::COUNT);
}

#[test]
fn every_kind_of_goal_has_its_name_and_its_number() {
    let text = "layout = '????/????/????/2??3'
                jelly = 2
                colors = 12
                moves = 1
                [goal]
                blockers = true
                jelly = true
                colors = { l = 6, a = 7, b = 0 }
                score = 8
                tiles = 9";
    let game = Game::new(&Level::parse(text).unwrap(), 0, 0).unwrap();
    let goals = game.goals();
    let found: Vec<_> = goals.iter().map(|goal| (goal.name.as_str(), goal.needed)).collect();
    let expected = [
        ("tiles", 9),
        ("score", 8),
        ("a tiles", 7),
        ("l tiles", 6),
        ("jelly", 32),
        ("blockers", 5),
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_goal_that_cannot_be_met_is_refused() {
    let faults = [
        ("tiles = 0", "line 4: the goal is empty"),
        ("jelly = true", "line 4: the goal is to clear the jelly, and the level has none"),
        ("blockers = true", "line 4: the goal is to clear the blockers, and the level has none"),
        ("colors.red = 3", "line 5: \"red\" is no colour"),
        ("colors.f = 3", "line 5: \"f\" is no colour; this level has a to e"),
        ("colors.b = 3", "line 5: colour b has a weight of 0"),
    ];
    for (goal, cause) in faults {
        let text = format!("size = '8x8'\nweights = [1, 0, 1, 1, 1]\nmoves = 9\n[goal]\n{goal}");
        let error = Level::parse(&text).unwrap_err();
        assert!(error.to_string().contains(cause), "{goal}: {error}");
    }
}

#[test]
fn a_tile_counts_once_when_two_keys_name_its_colour() {
    let text = "layout = 'aab/cda/bcd'
                weights = [0, 1, 1, 1, 1, 1]
                moves = 1
                goal.colors = { a = 3, A = 2 }";
    let mut game = Game::new(&Level::parse(text).unwrap(), 0, 0).unwrap();
    // This clears the level's three tiles of `a`, and with a weight of 0 no more come.
    game.play([(0, 2).into(), (1, 2).into()]).unwrap();
    let goals = game.goals();
    let found: Vec<_> =
        goals.iter().map(|goal| (goal.name.as_str(), goal.done, goal.needed)).collect();
    assert_eq!(found, [("a tiles", 3, 2), ("a tiles", 3, 3)]);
}

#[test]
fn a_level_that_cannot_be_won_is_named_as_such() {
    let faults = [
        ("'?o??/????/????/xxxx'", "goal.ingredients = 1", "the ingredient at (0, 1) can never"),
        (
            "'????/????/xxxx/????'",
            "goal.ingredients = 1\nrules.gravity = 'stop'",
            "no ingredient that enters",
        ),
        (
            "'????/????/???x'",
            "jelly = '..../..../...1'\ngoal.jelly = true",
            "(2, 3) is under a wall",
        ),
        (
            "'????/???x/???1'",
            "jelly = '..../..../...1'\ngoal.jelly = true\nrules.gravity = 'stop'",
            "no tile can ever come",
        ),
        (
            "'????/???x/????'",
            "jelly = '..../..../...2'\ngoal.jelly = true\nrules.gravity = 'stop'\nspecials = false",
            "too few tiles",
        ),
        // The tiles below the jelly cannot come up to it.
        (
            "'???x/????/????/????'",
            "jelly = '..../...2/..../....'\ngoal.jelly = true\nrules.gravity = 'stop'\nspecials = false",
            "too few tiles",
        ),
        (
            "'????/????/xxxx/????'",
            "jelly = '..../..../..../2222'\ngoal.jelly = true\nrules.gravity = 'slide'\nspecials = false",
            "too few tiles",
        ),
        (
            "'????/???x/??x1'",
            "goal.blockers = true\nspecials = false",
            "no run can reach the blocker at (2, 3)",
        ),
        ("'????/????/???a+'", "goal.specials.bomb = 2\nspecials = ['line']", "it needs 2 bombs"),
    ];
    for (layout, keys, cause) in faults {
        let error =
            Level::parse(&format!("layout = {layout}\nmoves = 9\n{keys}")).unwrap_err().to_string();
        assert!(error.contains("cannot be won") && error.contains(cause), "{error}");
    }
    // An ingredient can be swapped round one wall.
    assert!(
        Level::parse("layout = '?o??/????/????/?x??'\nmoves = 9\ngoal.ingredients = 1").is_ok()
    );
    // Version 0.1.0 read this level, so it still opens.
    let old = Level::parse(
        "layout = '????/???./??.1'\nmoves = 9\nspecials = false\ngoal.blockers = true",
    );
    assert!(old.unwrap().why_unwinnable().unwrap().contains("the blocker at (2, 3)"));
}

#[test]
fn no_game_wins_a_level_that_is_named_unwinnable() {
    let mut named = 0;
    for_seeds(400, |random| {
        let row = |random: &mut Random| {
            (0..4)
                .map(|_| pick(random, &["?", "?", "?", "?", "?", "x", ".", "1"]))
                .collect::<String>()
        };
        let layout = [row(random), row(random), row(random), row(random)].join("/");
        let gravity = pick(random, &["through", "stop", "slide"]);
        let goal = pick(random, &["jelly = true", "blockers = true", "ingredients = 1"]);
        let text = format!(
            "layout = '{layout}'\njelly = 1\ncolors = 3\nmoves = 40\nspecials = {}\nrules.gravity = '{gravity}'\ngoal.{goal}",
            random.random::<bool>()
        );
        if let Ok(level) = Level::parse_without_trial(&text)
            && let Some(reason) = level.why_unwinnable()
            && let Ok(report) = Playtest::new(level).games(10).run(&Control::new())
        {
            assert_eq!(report.wins_by_limit.last(), Some(&0), "{reason}\n{text}");
            named += 1;
        }
    });
    assert!(named > 30, "{named}");
}
