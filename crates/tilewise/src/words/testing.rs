//! Random word puzzles, with their answers from trying each word on each path.

use std::collections::{BTreeMap, BTreeSet};

use rand::RngExt;

use super::{Dictionary, Order, Rules, Solution, Solver};
use crate::random::Random;
use crate::testing::{any_geometry, grid_of, paths, pick, spelled_walk};
use crate::{Cell, Grid};

pub struct Puzzle {
    pub grids: Vec<Grid>,
    pub words: BTreeSet<String>,
    pub solver: Solver,
}

impl Puzzle {
    pub fn new(random: &mut Random, grids: usize, side: usize, rules: Rules) -> Self {
        let letters = pick(
            random,
            &["abc", "abcdef", "eaitnsrlq", "αβγδεζ가나다", "abcdefghijklmnopqrstuvwxyzàéîõü"],
        );
        let many = if random.random_ratio(1, 5) { pick(random, &[8, 30, 400]) } else { 0 };
        let letters: Vec<String> =
            letters.chars().chain(('一'..).take(many)).map(String::from).collect();
        let mut tiles: Vec<&str> = letters.iter().map(String::as_str).collect();
        tiles.extend(pick::<&[&str]>(
            random,
            &[&[], &[], &["."], &["qu"], &["?"], &["ab", "abc", "?", "."]],
        ));
        let (rows, columns) = (random.random_range(1..=side), random.random_range(1..=side));
        let geometry = any_geometry(random, rows);
        let grids: Vec<_> = (0..grids).map(|_| grid_of(random, rows, columns, &tiles)).collect();
        let word = |turn: usize| {
            let cells = random.random_range(1..=if letters.len() < 4 { 4 } else { 7 });
            let word = spelled_walk(random, &grids[turn % grids.len()], geometry, cells);
            if turn.is_multiple_of(3) { word + &letters[turn % letters.len()] } else { word }
        };
        let words: BTreeSet<String> = (0..40).map(word).collect();
        let rules = rules.reuse(random.random_ratio(1, 5)).min_length(random.random_range(1..=3));
        let solver = Solver::new(Dictionary::from_words(words.iter().rev()).unwrap(), rules)
            .geometry(geometry);
        Self { grids, words, solver }
    }

    /// The words of `grid`, each with all its paths.
    pub fn expected(&self, grid: &Grid) -> BTreeMap<&str, Vec<Vec<Cell>>> {
        let Solver { rules, geometry, .. } = &self.solver;
        let long = self.words.iter().filter(|word| word.chars().count() >= rules.min_length);
        let found = long.map(|word| (&**word, paths(grid, *geometry, rules.reuse, word)));
        found.filter(|(_, paths)| !paths.is_empty()).collect()
    }
}

pub fn by_length() -> Rules {
    Rules::parse("points = { 2 = 1, 4 = 3 }\nextra_per_letter = 7").unwrap()
}

pub fn points(word: &str) -> u64 {
    [0, 0, 1, 1]
        .get(word.chars().count())
        .copied()
        .unwrap_or_else(|| 3 + 7 * (word.chars().count() as u64 - 4))
}

pub fn assert_found(solution: &Solution, expected: &BTreeMap<&str, Vec<Vec<Cell>>>) {
    let words = solution.words(Order::Alpha);
    assert_eq!(
        words.iter().map(|w| w.text()).collect::<Vec<_>>(),
        expected.keys().copied().collect::<Vec<_>>()
    );
    for word in words {
        assert!(expected[word.text()].contains(&word.path()), "{word:?} is not a path of its word");
    }
}
