//! A wrong bound fails silently, so proofs and bounds are compared with exact scores.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::prove_all;
use crate::random::Random;
use crate::search::boards::SymbolId;
use crate::search::prove::board_class::{BoardClass, MAX_SYMBOLS_PER_CELL, SymbolSet};
use crate::search::prove::claim::MAX_PROOF_LETTERS;
use crate::search::prove::class_search::{ClassScratch, ClassSearcher};
use crate::search::prove::header::StateFormat;
use crate::search::{Claim, Prover};
use crate::simd::Kernel;
use crate::testing::{for_seeds, pick};
use crate::words::{Dictionary, Rules, Solver};
use crate::{Control, Grid, Size, Tile};

/// Up to 300 random words, many of them anagrams or with repeated letters.
pub fn random_solver(random: &mut Random, letters: &[&str]) -> Solver {
    let mut words = Vec::<String>::new();
    for _ in 0..pick(random, &[5, 40, 300]) {
        let length = random.random_range(1..=7);
        words.push((0..length).map(|_| pick(random, letters)).collect());
    }
    words.push(letters.concat());
    let rules = match random.random_range(0..5) {
        0 => Rules::parse("points = { 2 = 4000000000, 3 = 7, 4 = 0, 5 = 60001 }"),
        _ => Rules::preset(pick(random, &["boggle", "boggle", "plain", "word-hunt"])),
    };
    Solver::new(Dictionary::from_words(words).unwrap(), rules.unwrap())
}

/// The first in order of a board's mirror images and rotations.
fn least_image(grid: &Grid) -> String {
    let tiles: Vec<&str> = grid.cells().map(|cell| grid.tile(cell).unwrap().text).collect();
    let mut rows: Vec<Vec<&str>> = tiles.chunks(grid.size.columns()).map(<[_]>::to_vec).collect();
    let mut images = Vec::new();
    // Transposing and flipping by turns goes through all eight.
    for step in 0..8 {
        if step % 2 == 0 {
            let column = |column: usize| rows.iter().map(|row| row[column]).collect();
            rows = (0..rows[0].len()).map(column).collect();
        } else {
            rows.reverse();
        }
        if rows.len() == grid.size.rows() {
            images.push(rows.concat().concat());
        }
    }
    images.into_iter().min().unwrap()
}

/// The score of every board of these tiles, by its least image.
fn score_every_board(solver: &Solver, size: Size, tiles: &[&str]) -> BTreeMap<String, u64> {
    let mut scores = BTreeMap::new();
    for number in 0..tiles.len().pow(size.cells() as u32) {
        let tile = |cell| Some(Tile::new(tiles[number / tiles.len().pow(cell) % tiles.len()]));
        let grid = Grid::of_tiles(size, (0..size.cells() as u32).map(tile));
        let score = || solver.solve(&grid, &Control::new()).unwrap().score();
        scores.entry(least_image(&grid)).or_insert_with(score);
    }
    scores
}

/// A proof, and its right answer as least images and scores.
struct ExhaustiveCase {
    prover: Prover,
    expected: Vec<(String, u64)>,
}

impl ExhaustiveCase {
    /// With so few letters, words repeat them and lie on a board in many ways.
    fn new(random: &mut Random, size: &str, letters: &[&str]) -> Self {
        let size: Size = size.parse().unwrap();
        let solver = random_solver(random, letters);
        let tiles: Vec<&str> =
            letters.iter().map(|&text| if text == "qu" { "q" } else { text }).collect();
        let scores = score_every_board(&solver, size, &tiles);

        // The threshold is at or just above the score of a board near the top, or of the last.
        let mut best_first: Vec<u64> = scores.values().copied().collect();
        best_first.sort_by_key(|&score| Reverse(score));
        let rank = pick(random, &[0, 3, 30, usize::MAX]).min(best_first.len() - 1);
        let at_least = best_first[rank] + pick(random, &[0, 0, 1]);
        let expected = scores.into_iter().filter(|(_, score)| *score >= at_least).collect();
        let claim = Claim::new(solver, size).alphabet(&tiles.concat());
        Self { prover: Prover::new(&claim, at_least).unwrap(), expected }
    }

    fn found(&self) -> Vec<(String, u64)> {
        let boards = prove_all(&self.prover).into_iter();
        let mut found: Vec<_> =
            boards.map(|ranked| (least_image(&ranked.board), ranked.score)).collect();
        found.sort();
        found
    }
}

/// The ways in which a search can go.
#[derive(Debug, Clone, Copy)]
enum Method {
    Adding,
    Merging,
    BothWithSplits,
    BothWithTreesGivenUp,
}

impl Method {
    const ALL: [Self; 4] =
        [Self::Adding, Self::Merging, Self::BothWithSplits, Self::BothWithTreesGivenUp];

    fn set(self, searcher: &mut ClassSearcher, random: &mut Random) {
        searcher.kernel = pick(random, &Kernel::all());
        searcher.merge_above = match self {
            Self::Adding => i16::MAX as u16 - 1,
            Self::Merging => 0,
            _ => searcher.points.target * 2,
        };
        searcher.max_terms = if matches!(self, Self::BothWithSplits) { 300 } else { 1 << 20 };
        searcher.max_tree_nodes =
            if matches!(self, Self::BothWithTreesGivenUp) { 40 } else { 1 << 20 };
    }
}

#[test]
fn a_proof_finds_what_scoring_every_board_does() {
    let cases: [(&str, &[&str]); 7] = [
        ("2x2", &["a", "e", "s", "t", "r", "qu", "u"]),
        ("2x3", &["a", "e", "s", "t"]),
        ("3x2", &["qu", "u", "i", "t"]),
        ("1x4", &["я", "ж", "가", "a", "b"]),
        ("3x3", &["a", "b"]),
        ("3x4", &["a", "b"]),
        ("2x4", &["a", "b", "c"]),
    ];
    for_seeds(28, |random| {
        let (size, letters) = pick(random, &cases);
        check_every_method(random, size, letters);
    });
    for_seeds(2, |random| check_every_method(random, "3x3", &["a", "b", "c"]));
}

fn check_every_method(random: &mut Random, size: &str, letters: &[&str]) {
    let mut case = ExhaustiveCase::new(random, size, letters);
    for method in Method::ALL {
        method.set(&mut case.prover.searcher, random);
        assert_eq!(case.found(), case.expected, "{size} by {method:?}");
    }
}

/// A target that is one too high is a bound that is one too low.
#[test]
fn scoring_every_board_shows_up_a_bound_that_is_one_too_low() {
    let random = &mut crate::random::stream(0, 0);
    let is_caught = |_: &u32| {
        let mut case = ExhaustiveCase::new(random, "2x3", &["a", "e", "s", "t"]);
        Method::Merging.set(&mut case.prover.searcher, random);
        case.prover.searcher.points.target += 1;
        case.found() != case.expected
    };
    assert!((0..10).filter(is_caught).count() >= 2);
}

/// A prover for many letters, whose words have mostly the first few of them.
pub fn prover_of_many_letters(random: &mut Random, size: &str, at_least: u64) -> (Claim, Prover) {
    let all_letters: Vec<String> =
        ('a'..='p').chain('r'..='z').chain('α'..='ο').map(String::from).collect();
    let letter_count = pick(random, &[9, 26, MAX_PROOF_LETTERS]);
    let letters: Vec<&str> = all_letters[..letter_count].iter().map(String::as_str).collect();
    let mostly_common = [letters[..3].repeat(letter_count / 2), letters.clone()].concat();
    let solver = random_solver(random, &mostly_common);
    let claim = Claim::new(solver, size.parse().unwrap()).alphabet(&letters.concat());
    let prover = Prover::new(&claim, at_least).unwrap();
    (claim, prover)
}

/// A class of up to `max_boards` boards. Its cells have from one symbol to as many as they may.
pub fn random_class(prover: &Prover, max_boards: usize, random: &mut Random) -> BoardClass {
    let space = &prover.searcher.space;
    let mut symbols: Vec<SymbolId> = space.symbols.tile_ids().collect();
    symbols.sort_by_key(|&symbol| Reverse(space.symbols[symbol].weight));
    let cells: Vec<_> = space.cells().collect();
    let mut class = BoardClass::default();
    let mut boards = 1;
    for &cell in cells.sample(random, cells.len()) {
        let wanted = pick(random, &[1, 2, 2, 3, 16, MAX_SYMBOLS_PER_CELL]);
        let count = wanted.min(symbols.len()).min(max_boards / boards);
        let commonest = &symbols[..count.max(3)];
        class[cell] = SymbolSet::from_iter(commonest.sample(random, count).copied());
        boards *= count;
    }
    class
}

fn boards_of(class: &BoardClass) -> Vec<Vec<SymbolId>> {
    let mut boards = vec![Vec::new()];
    for symbols in class.0.iter().filter(|symbols| !symbols.is_empty()) {
        let longer = |board: &Vec<SymbolId>| {
            symbols.iter().map(|symbol| [&board[..], &[symbol]].concat()).collect::<Vec<_>>()
        };
        boards = boards.iter().flat_map(longer).collect();
    }
    boards
}

#[test]
fn every_board_of_a_class_that_reaches_the_threshold_survives() {
    for_seeds(40, |random| {
        let size = pick(random, &["2x2", "3x3", "3x4", "4x3", "4x4"]);
        let (claim, prover) = prover_of_many_letters(random, size, 1);
        check_survivors(&claim, &prover, random_class(&prover, 1000, random), random);
    });
}

/// The rarer letters lie in a tier's second column, and here they make as many words as any.
#[test]
fn every_board_of_a_class_with_wide_cells_survives() {
    let letters: Vec<String> = ('а'..='я').take(24).map(String::from).collect();
    let letters: Vec<&str> = letters.iter().map(String::as_str).collect();
    for_seeds(6, |random| {
        let word = |_| (0..random.random_range(2..=3)).map(|_| pick(random, &letters)).collect();
        let words: Vec<String> = (0..400).map(word).collect();
        let solver =
            Solver::new(Dictionary::from_words(words).unwrap(), Rules::preset("plain").unwrap());
        let claim = Claim::new(solver, "2x2".parse().unwrap());
        let prover = Prover::new(&claim, 1).unwrap();
        let symbols: Vec<SymbolId> = prover.searcher.space.symbols.tile_ids().collect();
        let mut class = BoardClass::default();
        for (set, count) in class.0.iter_mut().zip([24, 20, 2, 1]) {
            *set = symbols.sample(random, count).copied().collect();
        }
        check_survivors(&claim, &prover, class, random);
    });
}

/// Takes the score of a random board of `class` as the threshold, and searches by every method.
fn check_survivors(claim: &Claim, prover: &Prover, class: BoardClass, random: &mut Random) {
    let ClassSearcher { space, symmetries, .. } = &prover.searcher;
    let control = Control::new();
    let mut scored = Vec::new();
    for board in boards_of(&class) {
        let score = space.solver.solve(&space.grid(&board), &control).unwrap().score();
        scored.push((score, symmetries.canonical(&board)));
    }
    let at_least = scored.choose(random).unwrap().0;

    let mut searcher = ClassSearcher::new(claim.space().unwrap(), at_least).unwrap();
    for method in Method::ALL {
        method.set(&mut searcher, random);
        let mut survivors = BTreeSet::new();
        let mut on_survivor = |board: &[SymbolId]| {
            survivors.insert(symmetries.canonical(board));
            Ok(())
        };
        searcher.search(&class, &mut ClassScratch::default(), &control, &mut on_survivor).unwrap();
        for (score, board) in scored.iter().filter(|(score, _)| *score >= at_least) {
            assert!(survivors.contains(board), "{} scores {score}, {method:?}", space.grid(board));
        }
    }
}

#[test]
fn each_board_has_an_image_in_exactly_one_task() {
    for_seeds(30, |random| {
        let size = pick(random, &["2x4", "3x3", "3x4", "4x3", "4x4"]);
        let (_, prover) = prover_of_many_letters(random, size, 1);
        let ClassSearcher { space, symmetries, .. } = &prover.searcher;
        let symbols: Vec<SymbolId> = space.symbols.tile_ids().collect();
        let board: Vec<SymbolId> = space.cells().map(|_| pick(random, &symbols)).collect();
        let holds_an_image = |class: &BoardClass| {
            assert!(class.0.iter().all(|symbols| symbols.len() <= MAX_SYMBOLS_PER_CELL));
            symmetries.all().iter().any(|symmetry| {
                symmetry
                    .image(&board)
                    .zip(class.0)
                    .all(|(symbol, allowed)| allowed.contains(symbol))
            })
        };
        // Format 1 has millions of tasks on 4×4.
        let format = if size == "4x4" {
            StateFormat::Two
        } else {
            pick(random, &[StateFormat::One, StateFormat::Two])
        };
        assert_eq!(prover.tasks_of(format).classes.iter().filter(holds_an_image).count(), 1);
    });
}
