//! Legal inputs: random ones, and families aimed at the usual slips.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rustc_hash::FxHashSet;

use super::case::{Case, Rows};
use super::validate::{CANDIES, CAPITALS, SMALL};
use super::{Problem, Scale};
use crate::grid::{Adjacency, CellId, Directions};
use crate::random::Random;
use crate::{Geometry, Moves, Size, Wrap};

pub(super) fn case(problem: Problem, scale: Scale, random: &mut Random) -> Case {
    let mut maker = Maker { random, max: scale == Scale::Max };
    let (strings, grids) = match problem {
        Problem::Boggle => maker.boggle(),
        Problem::Walks => maker.walks(),
        Problem::Candy => (Vec::new(), vec![maker.candy()]),
    };
    Case { problem, strings, grids }
}

struct Maker<'a> {
    random: &'a mut Random,
    max: bool,
}

impl Maker<'_> {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.random_range(0..choices.len())]
    }

    /// `most` at the largest scale, and otherwise a number in `small`.
    fn amount(&mut self, small: std::ops::RangeInclusive<usize>, most: usize) -> usize {
        if self.max { most } else { self.random.random_range(small) }
    }

    /// Some of `letters`; few of them make words and runs collide.
    fn alphabet(&mut self, letters: &[u8], sizes: &[usize]) -> Vec<u8> {
        let mut letters = letters.to_vec();
        letters.shuffle(self.random);
        letters.truncate(self.pick(sizes));
        letters
    }

    fn string(&mut self, length: usize, letters: &[u8]) -> Vec<u8> {
        (0..length).map(|_| self.pick(letters)).collect()
    }

    fn grid(&mut self, rows: usize, columns: usize, letters: &[u8]) -> Rows {
        (0..rows).map(|_| self.string(columns, letters)).collect()
    }

    /// What a random walk of up to `length` cells spells.
    fn trace(
        &mut self,
        grid: &Rows,
        adjacency: &Adjacency,
        start: Option<usize>,
        length: usize,
        reuse: bool,
    ) -> Vec<u8> {
        let mut path = vec![CellId::new(
            start.unwrap_or_else(|| self.random.random_range(0..adjacency.size.cells())),
        )];
        while path.len() < length {
            let around = adjacency.neighbours(path[path.len() - 1], Directions::ALL);
            let free: Vec<CellId> = around.filter(|cell| reuse || !path.contains(cell)).collect();
            let Some(&next) = free.choose(self.random) else { break };
            path.push(next);
        }
        path.into_iter()
            .map(|cell| adjacency.size.cell(cell.index()))
            .map(|c| grid[c.row][c.column])
            .collect()
    }

    fn boggle(&mut self) -> (Rows, Vec<Rows>) {
        // Five letters are the fewest that make 300,000 words.
        let mut letters =
            self.alphabet(CAPITALS, if self.max { &[5, 6, 8] } else { &[2, 3, 6, 12, 26] });
        if self.random.random_ratio(1, 5) && !letters.contains(&b'Q') {
            letters[0] = b'Q';
        }
        let mut boards: Vec<Rows> =
            (0..self.amount(2..=3, 29)).map(|_| self.grid(4, 4, &letters)).collect();
        if self.random.random_ratio(1, 4) {
            // The same words twice, for a solution that does not forget a board.
            boards[1] = boards[0].clone();
        }
        let (flat, torus) = (adjacency(4, 4, Wrap::None), adjacency(4, 4, Wrap::Both));
        let (mut words, mut seen) = (Rows::new(), FxHashSet::default());
        let wanted = self.amount(4..=12, 299_999);
        for turn in 0.. {
            if words.len() == wanted {
                break;
            }
            let (board, length) = (&boards[turn % boards.len()], self.random.random_range(1..=8));
            let earlier = words.choose(self.random).cloned().unwrap_or_default();
            let word = match if turn < boards.len() { 0 } else { self.random.random_range(0..9) } {
                0 | 1 => self.trace(board, &flat, None, length, false),
                // A tie for the longest.
                2 => self.trace(
                    board,
                    &flat,
                    None,
                    words.iter().take(40).map(Vec::len).max().unwrap_or(1),
                    false,
                ),
                3 => earlier[..length.min(earlier.len())].to_vec(),
                4 => self.trace(board, &flat, None, 1 + length % 2, false),
                5 => self.trace(board, &flat, None, length, true),
                6 => self.trace(board, &torus, None, length, false),
                7 => self.string(length, &letters),
                _ => self.string(8, &letters),
            };
            if seen.insert(word.clone()) {
                words.push(word);
            }
        }
        words.shuffle(self.random);
        (words, boards)
    }

    fn walks(&mut self) -> (Rows, Vec<Rows>) {
        let letters =
            self.alphabet(SMALL, if self.max { &[1, 1, 2, 3] } else { &[1, 2, 3, 6, 26] });
        let (rows, columns) = (self.amount(3..=5, 10), self.amount(3..=5, 10));
        let (grid, torus) =
            (self.grid(rows, columns, &letters), adjacency(rows, columns, Wrap::Both));
        let mut queries = Rows::new();
        for _ in 0..self.amount(1..=6, 1000) {
            let length = self.amount(1..=5, 5);
            let corner = self.pick(&[0, columns - 1, (rows - 1) * columns, rows * columns - 1]);
            let query = match (self.random.random_range(0..6), queries.choose(self.random)) {
                (0, Some(earlier)) => earlier.clone(),
                (1, _) => self.trace(&grid, &torus, Some(corner), length.max(2), true),
                (2, _) => self.trace(&grid, &torus, None, 5, true),
                (3, _) => self.string(length, &letters),
                (4, _) if !self.max => self.string(length, SMALL),
                _ => self.trace(&grid, &torus, None, length, true),
            };
            queries.push(query);
        }
        (queries, vec![grid])
    }

    fn candy(&mut self) -> Rows {
        let (side, letters) = (self.amount(3..=6, 50), self.alphabet(CANDIES, &[4]));
        let (color, others) = (letters[0], &letters[1..]);
        // No two neighbours are alike, so only what is planted makes a long run.
        let mut grid: Rows =
            (0..side).map(|r| (0..side).map(|c| others[(r + c) % 3]).collect()).collect();
        let any = self.random.random_range(0..side);
        let (row, gap) = (self.pick(&[0, side - 1, any]), self.random.random_range(0..side));
        let beside = |at: usize| if at == 0 { 1 } else { at - 1 };
        match self.random.random_range(0..7) {
            // A run that the swap does not touch.
            0 => grid[row].fill(color),
            // A gap that is filled from the next row.
            1 => {
                grid[row].fill(color);
                (grid[row][gap], grid[beside(row)][gap]) = (grid[beside(row)][gap], color);
            }
            // A gap that can be filled only from its own row.
            2 => {
                grid[row].fill(color);
                grid[row][gap] = others[0];
            }
            3 => grid = vec![vec![color; side]; side],
            family => grid = self.grid(side, side, &letters[..family - 2]),
        }
        if grid.iter().flatten().all(|&candy| candy == grid[0][0]) {
            grid[row][gap] = if grid[0][0] == color { others[0] } else { color };
        }
        if self.random.random() {
            grid = (0..side).map(|column| grid.iter().map(|row| row[column]).collect()).collect();
        }
        grid
    }
}

fn adjacency(rows: usize, columns: usize, wrap: Wrap) -> Adjacency {
    let adjacency = Size::new(rows, columns)
        .and_then(|size| Adjacency::new(size, Geometry::new(Moves::King, wrap)));
    adjacency.expect("a king moves on any size")
}
