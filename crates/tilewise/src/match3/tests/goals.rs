//! How goals are read and named. `games.rs` checks their counts in random games.

use std::collections::BTreeSet;

use strum::EnumCount;

use super::random_level::random_level;
use crate::match3::goal::GoalKind;
use crate::match3::{Game, Level};
use crate::testing::for_seeds;

/// A kind that no random level sets would never have its count checked.
#[test]
fn random_levels_set_every_kind_of_goal() {
    let mut kinds = BTreeSet::new();
    for_seeds(40, |random| {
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
