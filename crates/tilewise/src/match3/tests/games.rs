//! Whole games on bit planes, against the reference rules.

use rand::RngExt;

use super::random_level::random_level;
use super::reference::ReferenceGame;
use crate::match3::game::IfDead;
use crate::match3::{Bot, Game, Level, Square};
use crate::random::Random;
use crate::testing::{for_seeds, pick};

#[test]
fn every_move_agrees_with_the_reference_rules() {
    let mut games = 0;
    let mut shuffles = 0;
    for_seeds(250, |random| {
        let Some(level) = random_level(random) else { return };
        let mut game = Game::new(&level, 1, 2).unwrap();
        let mut reference = ReferenceGame::new(level.spec(), game.squares());
        for (dealt, in_layout) in game.squares().iter().zip(&level.spec().layout) {
            let is_random =
                in_layout.is_some_and(|square| !square.has_tile() && square.blocker == 0);
            assert!(dealt == in_layout || is_random, "{game}");
        }
        games += 1;
        for _ in 0..12 {
            let shuffled = check_random_move(&mut game, &mut reference, random);
            shuffles += usize::from(shuffled);
        }
    });
    assert!(games > 150 && shuffles > 20, "{games} games, {shuffles} shuffles");
}

/// Plays one random move in both games, and compares them. Returns whether it led to a shuffle.
fn check_random_move(game: &mut Game, reference: &mut ReferenceGame, random: &mut Random) -> bool {
    let size = game.level().size();
    let to_cells = |swap: [usize; 2]| swap.map(|index| size.cell(index));
    let legal = reference.legal_swaps();
    assert!(!reference.has_run() && !legal.is_empty(), "{game}");
    let legal_cells: Vec<_> = legal.iter().copied().map(to_cells).collect();
    assert_eq!(game.legal_swaps(), legal_cells, "{game}");
    assert!(legal_cells.contains(&game.choose_swap(Bot::Random)), "{game}");

    // The order of the two cells decides where a pair of specials has its centre.
    let mut swap = pick(random, &legal);
    if random.random() {
        swap.reverse();
    }
    let context = format!("{swap:?} on\n{game}");
    let mut unshuffled = game.clone();
    let (turn, refill) = unshuffled.play_recording(to_cells(swap), IfDead::Leave).unwrap();
    let mut refill = refill.into_iter();
    let waves = reference.play(swap, || refill.next().unwrap());
    assert_eq!(turn.waves, waves, "{context}");
    assert_eq!(unshuffled.squares(), reference.squares, "{context}");
    for goal in unshuffled.goals() {
        assert_eq!(goal.done, reference.count(&goal.name), "{} after {context}", goal.name);
    }

    let shuffled = game.play(to_cells(swap)).unwrap().shuffled;
    assert_eq!(shuffled, reference.legal_swaps().is_empty(), "{context}");
    if shuffled {
        assert_eq!(without_colors(&game.squares()), without_colors(&reference.squares));
        reference.squares = game.squares();
    }
    assert_eq!(game.squares(), reference.squares, "{context}");
    shuffled
}

/// What a shuffle must leave on each cell: its jelly, its blocker, and whether it has a tile.
fn without_colors(squares: &[Option<Square>]) -> Vec<Option<(u8, u8, bool)>> {
    let kept = |square: Square| (square.jelly, square.blocker, square.has_tile());
    squares.iter().map(|square| square.map(kept)).collect()
}

#[test]
fn colours_come_by_their_weights() {
    let text =
        "size = '1x30'\nweights = [1, 0, 2.0, 1, 1, 1, 1, 1, 1, 1]\nmoves = 1\ngoal.tiles = 1";
    let mut game = Game::new(&Level::parse(text).unwrap(), 0, 0).unwrap();
    let mut colors = Vec::new();
    while colors.len() < 10_000 {
        let (_, refill) = game.play_recording(game.legal_swaps()[0], IfDead::Shuffle).unwrap();
        colors.extend(refill);
    }
    let thousands = |color| (colors.iter().filter(|&&other| other == color).count() + 500) / 1000;
    assert_eq!((0..=11).map(thousands).collect::<Vec<_>>(), [0, 1, 0, 2, 1, 1, 1, 1, 1, 1, 1, 0]);
}

#[test]
fn a_square_that_a_caller_gave_an_unknown_colour_still_prints() {
    assert_eq!(Square { color: 200, ..Square::default() }.to_string(), "?");
}
