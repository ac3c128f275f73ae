//! Random word puzzles, with their answers from trying each word on each path.

use std::collections::{BTreeMap, BTreeSet};

use rand::RngExt;

use super::{Dictionary, Order, Rules, Solution, Solver};
use crate::random::Random;
use crate::testing::{any_geometry, grid_of, paths, pick, spelled_walk};
use crate::{Cell, Grid};

/// Words, each with all the paths that spell it.
pub type PathsByWord<'a> = BTreeMap<&'a str, Vec<Vec<Cell>>>;

const WORDS: usize = 40;
const ALPHABETS: [&str; 5] =
    ["abc", "abcdef", "eaitnsrlq", "αβγδεζ가나다", "abcdefghijklmnopqrstuvwxyzàéîõü"];
/// Holes, blanks and tiles of several letters, which some puzzles have.
const SPECIAL_TILES: [&[&str]; 6] = [&[], &[], &["."], &["qu"], &["?"], &["ab", "abc", "?", "."]];

/// Some grids of one size, and a solver whose words are drawn from them.
pub struct RandomPuzzle {
    pub grids: Vec<Grid>,
    pub words: BTreeSet<String>,
    pub solver: Solver,
}

impl RandomPuzzle {
    /// The geometry, the rule on reuse and the shortest word are random too.
    pub fn new(random: &mut Random, grid_count: usize, longest_side: usize, rules: Rules) -> Self {
        let letters = any_alphabet(random);
        let mut tiles: Vec<&str> = letters.iter().map(String::as_str).collect();
        tiles.extend(pick(random, &SPECIAL_TILES));
        let rows = random.random_range(1..=longest_side);
        let columns = random.random_range(1..=longest_side);
        let geometry = any_geometry(random, rows);
        let grids: Vec<_> =
            (0..grid_count).map(|_| grid_of(random, rows, columns, &tiles)).collect();

        // With few letters, a long word has too many paths to list.
        let most_cells = if letters.len() < 4 { 4 } else { 7 };
        let mut words = BTreeSet::new();
        for number in 0..WORDS {
            let cells = random.random_range(1..=most_cells);
            let mut word = spelled_walk(random, &grids[number % grids.len()], geometry, cells);
            // One more letter makes a word that is nearly on the grid, but often is not.
            if number.is_multiple_of(3) {
                word += &letters[number % letters.len()];
            }
            words.insert(word);
        }
        let rules = rules.reuse(random.random_ratio(1, 5)).min_length(random.random_range(1..=3));
        // The list is reversed, so that the engines have to sort it.
        let dictionary = Dictionary::from_words(words.iter().rev()).unwrap();
        let solver = Solver::new(dictionary, rules).geometry(geometry);
        Self { grids, words, solver }
    }

    /// The words that are on `grid`.
    pub fn expected(&self, grid: &Grid) -> PathsByWord<'_> {
        let Solver { rules, geometry, .. } = &self.solver;
        let playable = self.words.iter().filter(|word| word.chars().count() >= rules.min_length);
        let traced =
            playable.map(|word| (word.as_str(), paths(grid, *geometry, rules.reuse, word)));
        traced.filter(|(_, paths)| !paths.is_empty()).collect()
    }
}

/// Some alphabets are made too large for the kernels, or for a byte.
fn any_alphabet(random: &mut Random) -> Vec<String> {
    let letters = pick(random, &ALPHABETS);
    let more = if random.random_ratio(1, 5) { pick(random, &[8, 30, 400]) } else { 0 };
    letters.chars().chain(('一'..).take(more)).map(String::from).collect()
}

/// Rules that score a word by its length alone.
pub fn by_length() -> Rules {
    Rules::parse("points = { 2 = 1, 4 = 3 }\nextra_per_letter = 7").unwrap()
}

/// What `word` scores under [`by_length`].
pub fn points(word: &str) -> u64 {
    match word.chars().count() as u64 {
        0 | 1 => 0,
        2 | 3 => 1,
        length => 3 + 7 * (length - 4),
    }
}

/// Checks that `solution` has just the expected words, each on one of its paths.
pub fn assert_found(solution: &Solution, expected: &PathsByWord) {
    let words = solution.words(Order::Alpha);
    let texts: Vec<_> = words.iter().map(|word| word.text()).collect();
    assert_eq!(texts, expected.keys().copied().collect::<Vec<_>>());
    for word in words {
        assert!(expected[word.text()].contains(&word.path()), "{word:?} is not a path of its word");
    }
}
