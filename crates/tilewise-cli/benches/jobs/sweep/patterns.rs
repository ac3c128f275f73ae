//! Regular grids for `count` and `swap`, on which walks abound and swaps tie.

use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};

/// A multiple of every pattern's period, so that a pattern goes on across a joined edge.
const COUNT_SIDE: usize = 600;
const SWAP_SIDE: usize = 3000;
const STRINGS: usize = 100;
/// The walks of a longer string would not add up in the plain method's 64 bits.
const STRING_LETTERS: usize = 15;

pub struct Pattern {
    pub name: &'static str,
    /// The letter in a row and a column, from 0 for `a`.
    letter: fn(usize, usize) -> usize,
}

pub const PATTERNS: &[Pattern] = &[
    // With no odd tile there would be no swap.
    Pattern {
        name: "one letter, but for one tile",
        letter: |row, column| usize::from(row == 7 && column == 7),
    },
    Pattern { name: "checks", letter: |row, column| (row + column) % 2 },
    Pattern { name: "checks of 2x2", letter: |row, column| (row / 2 + column / 2) % 2 },
    Pattern { name: "checks of 4 letters", letter: |row, column| row % 2 * 2 + column % 2 },
    Pattern { name: "stripes across", letter: |row, _| row % 2 },
    Pattern { name: "stripes down", letter: |_, column| column % 2 },
    Pattern { name: "wide stripes down", letter: |_, column| column / 5 % 3 },
    Pattern { name: "diagonal stripes", letter: |row, column| (row + column) % 3 },
    Pattern { name: "bricks", letter: |row, column| (column / 3 + row) % 4 },
    Pattern { name: "dots", letter: |row, column| usize::from(row % 4 == 0 && column % 4 == 0) },
];

impl Pattern {
    pub fn write_swap_file(&self) {
        self.write_grid(SWAP_SIDE);
    }

    /// Each string is spelled by a random walk, so the grid has it.
    pub fn write_count_files(&self) {
        self.write_grid(COUNT_SIDE);
        let random = &mut Random::seed_from_u64(1);
        let mut strings = String::new();
        for _ in 0..STRINGS {
            let mut position = [0; 2].map(|_| random.random_range(0..COUNT_SIDE));
            for _ in 0..random.random_range(STRING_LETTERS / 2..=STRING_LETTERS) {
                strings.push(self.letter_at(position[0], position[1]));
                let before = position;
                while position == before {
                    position = before
                        .map(|at| (at + COUNT_SIDE - 1 + random.random_range(0..3)) % COUNT_SIDE);
                }
            }
            strings.push('\n');
        }
        std::fs::write("strings", strings).unwrap();
    }

    fn letter_at(&self, row: usize, column: usize) -> char {
        char::from(b'a' + (self.letter)(row, column) as u8)
    }

    fn write_grid(&self, side: usize) {
        let mut grid = String::new();
        for row in 0..side {
            grid.extend((0..side).map(|column| self.letter_at(row, column)));
            grid.push('\n');
        }
        std::fs::write("grid", grid).unwrap();
    }
}
