//! A wrong bound fails silently, so proofs and bounds are compared with exact scores.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rand::RngExt;

use super::prove_all;
use crate::random::Random;
use crate::search::boards::SymbolId;
use crate::search::prove::board_class::{BoardClass, MAX_SYMBOLS_PER_CELL, SymbolSet};
use crate::search::prove::claim::MAX_PROOF_LETTERS;
use crate::search::prove::class_search::ClassScratch;
use crate::search::{Claim, Prover};
use crate::simd::Kernel;
use crate::testing::{for_seeds, pick};
use crate::words::{Dictionary, Rules, Solver};
use crate::{Control, Grid, Size, Tile};

/// Up to 300 random words, many of them anagrams or with repeated letters.
fn random_solver(random: &mut Random, letters: &[&str]) -> Solver {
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
    for_seeds(40, |random| {
        let (size, letters) = pick(random, &cases);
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
        let expected: Vec<_> = scores.into_iter().filter(|(_, score)| *score >= at_least).collect();

        let claim = Claim::new(solver, size).alphabet(&tiles.concat());
        let mut prover = Prover::new(&claim, at_least).unwrap();
        let kernels = Kernel::all().into_iter().cycle().skip(random.random_range(0..12));
        let only_adding = (u16::MAX, 1 << 20);
        let only_merging = (0, 1 << 20);
        let both_with_splits = (prover.searcher.points.target * 2, 300);
        for (kernel, (merge_above, max_terms)) in
            kernels.zip([only_adding, only_merging, both_with_splits])
        {
            prover.searcher.kernel = kernel;
            prover.searcher.merge_above = merge_above;
            prover.searcher.max_terms = max_terms;
            let boards = prove_all(&prover).into_iter();
            let mut found: Vec<_> =
                boards.map(|ranked| (least_image(&ranked.board), ranked.score)).collect();
            found.sort();
            assert_eq!(found, expected, "{size} at {at_least}, merging above {merge_above}");
        }
    });
}

/// The proof's classes that hold some image of `board`.
fn classes_holding(prover: &Prover, board: &[SymbolId]) -> Vec<BoardClass> {
    let holds_an_image = |class: &BoardClass| {
        prover.symmetries.all().iter().any(|symmetry| {
            symmetry.image(board).zip(class.0).all(|(symbol, allowed)| allowed.contains(symbol))
        })
    };
    let classes = (0..prover.classes.len()).map(|task| prover.classes.get(task).unwrap());
    classes.filter(holds_an_image).collect()
}

fn survives(prover: &Prover, class: &BoardClass, board: &[SymbolId]) -> bool {
    let mut has_survived = false;
    let mut on_survivor = |survivor: &[SymbolId]| {
        has_survived |= survivor == board;
        Ok(())
    };
    let scratch = &mut ClassScratch::default();
    let control = Control::new();
    prover.searcher.search(&prover.space, class, scratch, &control, &mut on_survivor).unwrap();
    has_survived
}

#[test]
fn no_bound_is_below_the_score_of_a_board_in_its_class() {
    let all_letters: Vec<String> = ('a'..='z').chain('α'..='ξ').map(String::from).collect();
    for_seeds(60, |random| {
        let letter_count = pick(random, &[9, 26, MAX_PROOF_LETTERS]);
        let letters: Vec<&str> = all_letters[..letter_count].iter().map(String::as_str).collect();
        // The words and the board share a few letters, so that the board has many words.
        let common: Vec<&str> = (0..5).map(|_| pick(random, &letters)).collect();
        let solver = random_solver(random, &common);
        let size = pick(random, &["3x3", "3x4", "4x3", "2x4", "4x4"]);
        let others = if size == "4x4" { &letters[..3] } else { &letters };
        let alphabet = others.concat() + &common.concat();
        let claim = Claim::new(solver.clone(), size.parse().unwrap()).alphabet(&alphabet);
        let space = claim.space().unwrap();
        let common_symbol = |random: &mut Random| {
            let tile = Tile::new(pick(random, &common));
            space.symbols.find(&solver.letters_of(tile)).unwrap()
        };
        let board: Vec<SymbolId> = space.cells().map(|_| common_symbol(random)).collect();
        let score = solver.solve(&space.grid(&board), &Control::new()).unwrap().score();

        let mut prover = Prover::new(&claim, score).unwrap();
        let classes = classes_holding(&prover, &board);
        assert_eq!(classes.len(), 1);
        assert!(classes[0].0.iter().all(|symbols| symbols.len() <= MAX_SYMBOLS_PER_CELL));
        if let Some(tree) = prover.searcher.build(&space, &classes[0], &mut ClassScratch::default())
        {
            let bound: u16 = tree.roots.iter().map(|root| root.best).sum();
            assert!(bound >= prover.searcher.points.target);
        }

        // The board outlives every deeper bound too, in a class that is small enough to search.
        let mut small_class = BoardClass::default();
        for (cell, &symbol) in space.cells().zip(&board) {
            small_class[cell] = SymbolSet::from_iter([symbol, common_symbol(random)]);
        }
        prover.searcher.merge_above = pick(random, &[0, u16::MAX]);
        assert!(survives(&prover, &small_class, &board));
    });
}
