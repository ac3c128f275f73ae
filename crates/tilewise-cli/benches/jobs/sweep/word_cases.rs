//! Inputs for `score` that mix size, geometry, holes, blanks, long tiles, multipliers, rules and
//! alphabets.

use std::fmt::{self, Write};

use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::inputs;
use crate::plain::{AnyBoardSearch, PlainRules, neighbour_lists};

/// Boards are added until the plain method has taken so many steps, or they have so many cells.
const STEPS: u64 = 20_000_000;
const CELLS: usize = 2_000_000;
const BLANK_SPACING: usize = 4;

const SIZES: &[(usize, usize)] = &[
    (2, 3),
    (4, 4),
    (4, 4),
    (4, 5),
    (5, 5),
    (6, 6),
    (8, 8),
    (2, 40),
    (10, 10),
    (16, 17),
    (50, 50),
];
const MULTIPLIERS: [&str; 4] = [":DL", ":TL", ":DW", ":TW"];

const BOGGLE_POINTS: &[Option<u64>] =
    &[None, None, None, Some(1), Some(1), Some(2), Some(3), Some(5), Some(11)];
const BOGGLE_RULES: &str = "points = { 3 = 1, 5 = 2, 6 = 3, 7 = 5, 8 = 11 }";
const VALUED_POINTS: &[Option<u64>] = &[None, None, Some(0), Some(0), Some(0), Some(500)];
const VALUED_RULES: &str =
    "min_length = 2\npoints = { 2 = 0, 5 = 500 }\nletters = { e = 1 }\nother_letters = 3";

pub struct WordCase {
    seed: u64,
    size: (usize, usize),
    moves: &'static str,
    wrap: bool,
    reuse: bool,
    /// How many letters each English one is split into, at random.
    letter_variants: u32,
    /// The chance that a cell is of each kind, where it may be.
    holes: f64,
    blanks: f64,
    long_tiles: f64,
    multipliers: f64,
}

impl WordCase {
    pub fn new(number: usize) -> Self {
        let seed = number as u64;
        let random = &mut Random::seed_from_u64(seed);
        let mut sometimes = |share: f64| if random.random_ratio(1, 3) { share } else { 0.0 };
        Self {
            seed,
            holes: sometimes(0.15),
            blanks: sometimes(0.6),
            long_tiles: sometimes(0.15),
            multipliers: sometimes(0.25),
            size: *SIZES.choose(random).unwrap(),
            moves: ["king", "king", "king", "rook", "knight", "hex", "line"]
                .choose(random)
                .unwrap(),
            wrap: random.random_ratio(1, 4),
            reuse: random.random_ratio(1, 6),
            letter_variants: *[1, 1, 1, 1, 2, 10, 100].choose(random).unwrap(),
        }
    }

    /// Hex rows can wrap only if they are even in number.
    fn wraps(&self) -> bool {
        self.wrap && (self.moves != "hex" || self.size.0.is_multiple_of(2))
    }

    pub fn arguments(&self) -> String {
        let wrap = if self.wraps() { " --wrap" } else { "" };
        let reuse = if self.reuse { " --reuse" } else { "" };
        format!("score boards --dict list --rules rules.toml --moves {}{wrap}{reuse}", self.moves)
    }

    fn search(&self, word_list: &str) -> AnyBoardSearch {
        let reuse = self.reuse;
        let rules = if self.multipliers > 0.0 {
            let letter_value = |letter| if letter == 'e' { 1 } else { 3 };
            PlainRules { points: VALUED_POINTS, letter_value, reuse }
        } else {
            PlainRules { points: BOGGLE_POINTS, letter_value: |_| 0, reuse }
        };
        AnyBoardSearch::new(word_list, rules)
    }

    pub fn plain_answer(&self, word_list: &str, boards: &str) -> String {
        let mut search = self.search(word_list);
        let neighbours = neighbour_lists(self.size, self.moves, self.wraps());
        let mut output = String::new();
        for board in boards.lines() {
            writeln!(output, "{}", search.score(board, &neighbours)).unwrap();
        }
        output
    }

    pub fn write_files(&self) {
        let random = &mut Random::seed_from_u64(self.seed);
        let word_list: String =
            inputs::make("words").chars().map(|letter| self.variant(letter, random)).collect();
        let words: Vec<Vec<char>> = word_list.lines().map(|word| word.chars().collect()).collect();
        let mut search = self.search(&word_list);
        let neighbours = neighbour_lists(self.size, self.moves, self.wraps());
        let mut boards = String::new();
        for _ in 0..CELLS / (self.size.0 * self.size.1) {
            let board = self.board(&words, random);
            writeln!(boards, "{board}").unwrap();
            search.score(&board, &neighbours);
            if search.steps >= STEPS {
                break;
            }
        }
        let rules = if self.multipliers > 0.0 { VALUED_RULES } else { BOGGLE_RULES };
        std::fs::write("rules.toml", rules).unwrap();
        std::fs::write("list", word_list).unwrap();
        std::fs::write("boards", boards).unwrap();
    }

    /// One of the letters that `letter` is split into: itself, or a Hangul syllable.
    fn variant(&self, letter: char, random: &mut Random) -> char {
        let variant = random.random_range(0..self.letter_variants);
        if variant == 0 || !letter.is_ascii_lowercase() {
            return letter;
        }
        char::from_u32('가' as u32 + 26 * variant + (letter as u32 - 'a' as u32)).unwrap()
    }

    /// A board whose tiles are pieces of `words`, and so as common as they are there.
    fn board(&self, words: &[Vec<char>], random: &mut Random) -> String {
        let (rows, columns) = self.size;
        let mut board = String::new();
        for cell in 0..rows * columns {
            if cell > 0 && cell % columns == 0 {
                board.push('/');
            }
            if random.random_bool(self.holes) {
                board.push('.');
                continue;
            }
            let word = words.choose(random).unwrap();
            let piece = &word[random.random_range(0..word.len())..];
            // Where blanks lie close together, one board can take the plain method hours.
            let may_be_blank =
                cell / columns % BLANK_SPACING == 1 && cell % columns % BLANK_SPACING == 1;
            if may_be_blank && random.random_bool(self.blanks) {
                board.push('?');
            } else if piece.len() > 1 && random.random_bool(self.long_tiles) {
                write!(board, "[{}{}]", piece[0], piece[1]).unwrap();
            } else {
                board.push(piece[0]);
            }
            if random.random_bool(self.multipliers) {
                board += MULTIPLIERS.choose(random).unwrap();
            }
        }
        board
    }
}

impl fmt::Display for WordCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, columns) = self.size;
        write!(f, "{rows}x{columns}, {}, {} letters", self.moves, 26 * self.letter_variants)?;
        let features = [
            ("wrap", self.wraps()),
            ("reuse", self.reuse),
            ("holes", self.holes > 0.0),
            ("blanks", self.blanks > 0.0),
            ("long tiles", self.long_tiles > 0.0),
            ("multipliers", self.multipliers > 0.0),
        ];
        for (feature, _) in features.into_iter().filter(|&(_, is_present)| is_present) {
            write!(f, ", {feature}")?;
        }
        Ok(())
    }
}
