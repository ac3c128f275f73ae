//! Whole games on bit planes, against the plain engine and its events.

use std::collections::BTreeMap;

use rand::RngExt;

use super::random_level::random_level;
use crate::match3::plain::PlainBoard;
use crate::match3::{Bot, Event, Game, Layer, Level, Square, Status};
use crate::random::Random;
use crate::testing::{for_seeds, pick};
use crate::{Cell, Size};

#[test]
fn the_planes_play_every_move_as_the_plain_engine_does() {
    let mut seen = BTreeMap::<String, usize>::new();
    for_seeds(600, |random| {
        let Some(level) = random_level(random) else { return };
        let mut game = Game::new(&level, 1, 2).unwrap();
        for (dealt, in_layout) in game.squares().iter().zip(&level.spec().layout) {
            let expected = in_layout.zip(*dealt).map(|(square, dealt)| match square.is_empty() {
                true => Square { color: dealt.color.max(1), ..square },
                false => square,
            });
            assert_eq!(*dealt, expected, "{game}");
        }
        for _ in 0..14 {
            for happening in check_random_move(&mut game, random) {
                *seen.entry(happening).or_default() += 1;
            }
        }
    });
    // Every kind of event, each kind of layer, sliding, and being stuck.
    assert_eq!(seen.len(), 9 + 4 + 2, "{seen:?}");
    assert!(seen.values().all(|&times| times >= 20), "{seen:?}");
}

/// Plays one random move on both engines, and compares them. Returns the names of what happened.
fn check_random_move(game: &mut Game, random: &mut Random) -> Vec<String> {
    let level = game.level().clone();
    let size = level.size();
    let mut board = PlainBoard::new(level.spec(), game.squares(), game.counts());
    assert!(!board.has_run(), "{game}");
    let legal: Vec<_> =
        board.legal_swaps().into_iter().map(|swap| swap.map(|index| size.cell(index))).collect();
    assert_eq!(game.legal_swaps(), legal, "{game}");
    let Some(hint) = game.hint(Bot::Random) else {
        assert!(
            legal.is_empty() && level.spec().has_obstacles() && game.status() != Status::Playing
        );
        return vec!["stuck".into()];
    };
    assert!(legal.contains(&hint), "{game}");

    // The order of the two cells decides where a pair of specials has its centre.
    let mut swap = pick(random, &legal);
    if random.random() {
        swap.reverse();
    }
    let context = format!("{swap:?} on\n{game}\nof\n{}", level.text());
    let mut squares = game.squares();
    let mut on_plain = Game::from_json(&game.to_json()).unwrap();
    let (turn, events) = on_plain.step(swap).unwrap();
    assert_eq!(game.play(swap).unwrap(), turn, "{context}");
    assert_eq!(game.squares(), on_plain.squares(), "{context}");
    assert_eq!(game.to_json(), on_plain.to_json(), "{context}");

    let mut points = 0;
    for event in &events {
        points += apply(event, size, &mut squares);
    }
    assert_eq!(squares, game.squares(), "{context}");
    assert_eq!(points, turn.points, "{context}");
    events.iter().map(name_of).collect()
}

fn name_of(event: &Event) -> String {
    match event {
        Event::LayerLost { layer, .. } => layer.to_string(),
        Event::Fall { moves } if moves[0][0].column != moves[0][1].column => "slide".into(),
        _ => serde_json::json!(event)["type"].to_string(),
    }
}

/// Changes `squares` as a front end would, knowing no rules. Returns the event's points.
fn apply(event: &Event, size: Size, squares: &mut Vec<Option<Square>>) -> u64 {
    let index = |cell: Cell| size.index(cell).unwrap();
    let before = squares.clone();
    let at = |cell: Cell| before[index(cell)].unwrap();
    let mut put =
        |cell: Cell, piece: Square| squares[index(cell)] = Some(at(cell).with_piece(piece));
    match *event {
        Event::Swap { cells: [first, second] } => {
            put(first, at(second));
            put(second, at(first));
        }
        Event::SpecialSetOff { cell, special, .. } => assert_eq!(at(cell).special, Some(special)),
        Event::Clear { ref cells, points, .. } => {
            cells.iter().for_each(|&cell| put(cell, Square::default()));
            return points;
        }
        Event::SpecialMade { cell, special, color } => {
            put(cell, Square { color, special: Some(special), ..Square::default() })
        }
        Event::IngredientLeft { cell } => put(cell, Square::default()),
        Event::Fall { ref moves } => {
            moves.iter().for_each(|&[from, _]| put(from, Square::default()));
            moves.iter().for_each(|&[from, to]| put(to, at(from)));
        }
        Event::Refill { ref cells, ref tiles } => {
            cells.iter().zip(tiles).for_each(|(&cell, &tile)| put(cell, tile))
        }
        Event::Spread { cell } => {
            squares[index(cell)] =
                Some(Square { spreader: true, ..at(cell).with_piece(Square::default()) })
        }
        Event::LayerLost { cell, layer, left } => {
            squares[index(cell)] = Some(match layer {
                Layer::Jelly => Square { jelly: left, ..at(cell) },
                Layer::Blocker => Square { blocker: left, ..at(cell) },
                Layer::Lock => Square { lock: left, ..at(cell) },
                Layer::Spreader => Square { spreader: false, ..at(cell) },
            });
        }
        Event::Shuffle { squares: ref shuffled } => {
            // Only unlocked tiles change.
            for (old, new) in before.iter().flatten().zip(shuffled.iter().flatten()) {
                let may_change = old.has_tile() && new.has_tile() && old.lock == 0;
                assert_eq!(*new, if may_change { old.with_piece(*new) } else { *old });
            }
            squares.clone_from(shuffled);
        }
    }
    0
}

#[test]
fn a_reseeded_copy_keeps_the_board_and_gets_other_tiles() {
    let game = Game::new(&Level::example("citadel").unwrap(), 0, 0).unwrap();
    let after_a_move = |seed: Option<u64>| {
        let mut copy = game.clone();
        seed.inspect(|&seed| copy.reseed(seed));
        assert_eq!(copy.squares(), game.squares());
        for _ in 0..3 {
            copy.play(copy.legal_swaps()[0]).unwrap();
        }
        copy.squares()
    };
    assert_eq!(after_a_move(None), after_a_move(None));
    assert_eq!(after_a_move(Some(0)), after_a_move(Some(0)));
    assert_ne!(after_a_move(Some(0)), after_a_move(None));
}

#[test]
fn a_win_past_the_limit_is_a_loss() {
    let play = |moves: u32| {
        let level =
            Level::parse("size = '8x8'\nmoves = 1\ngoal.tiles = 40\nstars = [1, 1, 999999]")
                .unwrap();
        let mut game = Game::new(&level.with_moves(moves).unwrap(), 0, 0).unwrap();
        for _ in 0..30 {
            game.play(game.legal_swaps()[0]).unwrap();
        }
        (game.is_won(), game.status(), game.stars())
    };
    assert_eq!(play(1), (true, Status::Lost, None));
    assert_eq!(play(20), (true, Status::Won, Some(2)));
}

#[test]
fn playing_on_after_a_win_earns_no_more_stars() {
    let level =
        Level::parse("size = '8x8'\nmoves = 1\ngoal.tiles = 1\nstars = [1, 900, 900]").unwrap();
    let mut game = Game::new(&level, 0, 0).unwrap();
    while game.score() < 900 {
        game.play(game.legal_swaps()[0]).unwrap();
    }
    assert_eq!(game.stars(), Some(1));
}

#[test]
fn colours_come_by_their_weights() {
    let text =
        "size = '1x30'\nweights = [1, 0, 2.0, 1, 1, 1, 1, 1, 1, 1]\nmoves = 1\ngoal.tiles = 1";
    let mut game = Game::new(&Level::parse(text).unwrap(), 0, 0).unwrap();
    let mut colors = Vec::new();
    while colors.len() < 10_000 {
        for event in game.step(game.legal_swaps()[0]).unwrap().1 {
            if let Event::Refill { tiles, .. } = event {
                colors.extend(tiles.iter().map(|tile| tile.color));
            }
        }
    }
    let thousands = |color| (colors.iter().filter(|&&other| other == color).count() + 500) / 1000;
    assert_eq!((0..=11).map(thousands).collect::<Vec<_>>(), [0, 1, 0, 2, 1, 1, 1, 1, 1, 1, 1, 0]);
}

#[test]
fn a_square_that_a_caller_gave_an_unknown_colour_still_prints() {
    assert_eq!(Square { color: 200, ..Square::default() }.to_string(), "?");
}
