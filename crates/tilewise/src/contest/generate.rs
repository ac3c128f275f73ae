//! Makes legal inputs: random ones, and families aimed at the usual mistakes.
//!
//! The input of a seed is the same in every release, so no random draw may be added or moved.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rustc_hash::FxHashSet;

use super::case::{Case, Rows};
use super::validate::{
    BOGGLE_BOARDS, BOGGLE_WORDS, CANDIES, CANDY_SIDE, LOWER_CASE, UPPER_CASE, WALKS_QUERIES,
    WALKS_QUERY_LETTERS, WALKS_SIDE, is_one_color,
};
use super::{BOGGLE_SIDE, BOGGLE_WORD_LETTERS, Problem, Scale};
use crate::grid::{Adjacency, CellId, Directions};
use crate::random::Random;
use crate::{Geometry, Moves, Size, Wrap};

/// A word that ties for the longest takes its length from this many of the first words.
const TIE_SAMPLE_WORDS: usize = 40;

pub(super) fn case(problem: Problem, scale: Scale, random: &mut Random) -> Case {
    let mut generator = CaseGenerator { random, is_max: scale == Scale::Max };
    match problem {
        Problem::Boggle => generator.boggle(),
        Problem::Walks => generator.walks(),
        Problem::Candy => generator.candy(),
    }
}

/// The rules of a random walk of a king.
struct RandomWalk {
    adjacency: Adjacency,
    may_revisit: bool,
}

impl RandomWalk {
    fn new(rows: usize, columns: usize, wrap: Wrap, may_revisit: bool) -> Self {
        let size = Size::new(rows, columns).expect("the statement's sizes are legal");
        let adjacency = Adjacency::new(size, Geometry::new(Moves::King, wrap));
        Self { adjacency: adjacency.expect("a king moves on any size"), may_revisit }
    }
}

/// A right walk on a Boggle board, and two that a wrong program would allow.
struct BoggleWalks {
    legal: RandomWalk,
    revisiting: RandomWalk,
    wrapping: RandomWalk,
}

impl BoggleWalks {
    fn new() -> Self {
        Self {
            legal: RandomWalk::new(BOGGLE_SIDE, BOGGLE_SIDE, Wrap::None, false),
            revisiting: RandomWalk::new(BOGGLE_SIDE, BOGGLE_SIDE, Wrap::None, true),
            wrapping: RandomWalk::new(BOGGLE_SIDE, BOGGLE_SIDE, Wrap::Both, false),
        }
    }
}

struct CaseGenerator<'a> {
    random: &'a mut Random,
    /// Whether the scale is [`Scale::Max`].
    is_max: bool,
}

impl CaseGenerator<'_> {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.random_range(0..choices.len())]
    }

    /// The most that is `legal` at the largest scale, and otherwise a number in `small`.
    fn amount(&mut self, small: RangeInclusive<usize>, legal: RangeInclusive<usize>) -> usize {
        if self.is_max { *legal.end() } else { self.random.random_range(small) }
    }

    /// As many of `letters` as one of `sizes`. With few letters, words and runs overlap more.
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

    /// What a walk of up to `length` cells spells, from a random cell.
    fn trace(&mut self, grid: &Rows, walk: &RandomWalk, length: usize) -> Vec<u8> {
        let start = self.random.random_range(0..walk.adjacency.size.cells());
        self.trace_from(CellId::new(start), grid, walk, length)
    }

    /// What a walk of up to `length` cells spells, from `start`.
    fn trace_from(
        &mut self,
        start: CellId,
        grid: &Rows,
        walk: &RandomWalk,
        length: usize,
    ) -> Vec<u8> {
        let mut path = vec![start];
        while path.len() < length {
            let neighbours = walk.adjacency.neighbours(path[path.len() - 1], Directions::ALL);
            let free: Vec<CellId> =
                neighbours.filter(|cell| walk.may_revisit || !path.contains(cell)).collect();
            let Some(&next) = free.choose(self.random) else { break };
            path.push(next);
        }
        let cells = path.into_iter().map(|cell| walk.adjacency.size.cell(cell.index()));
        cells.map(|cell| grid[cell.row][cell.column]).collect()
    }

    fn boggle(&mut self) -> Case {
        // Five letters are the fewest that make 300,000 words.
        let sizes: &[usize] = if self.is_max { &[5, 6, 8] } else { &[2, 3, 6, 12, 26] };
        let mut letters = self.alphabet(UPPER_CASE, sizes);
        // A Q catches a program that reads it as QU.
        if self.random.random_ratio(1, 5) && !letters.contains(&b'Q') {
            letters[0] = b'Q';
        }
        let board_count = self.amount(2..=3, BOGGLE_BOARDS);
        let mut boards: Vec<Rows> =
            (0..board_count).map(|_| self.grid(BOGGLE_SIDE, BOGGLE_SIDE, &letters)).collect();
        // The same board twice catches a program that remembers the words of the last one.
        if self.random.random_ratio(1, 4) {
            boards[1] = boards[0].clone();
        }
        let words = self.boggle_words(&boards, &letters);
        Case { problem: Problem::Boggle, strings: words, grids: boards }
    }

    fn boggle_words(&mut self, boards: &[Rows], letters: &[u8]) -> Rows {
        let walks = BoggleWalks::new();
        let wanted = self.amount(4..=12, BOGGLE_WORDS);
        let mut words = Rows::new();
        let mut seen = FxHashSet::default();
        for (turn, board) in boards.iter().cycle().enumerate() {
            if words.len() == wanted {
                break;
            }
            let length = self.random.random_range(1..=BOGGLE_WORD_LETTERS);
            let earlier = words.choose(self.random).cloned().unwrap_or_default();
            // Every board must hold a word, so the first round traces one on each.
            let family = if turn < boards.len() { 0 } else { self.random.random_range(0..9) };
            let word = match family {
                0 | 1 => self.trace(board, &walks.legal, length),
                // A tie for the longest word.
                2 => {
                    let longest = words.iter().take(TIE_SAMPLE_WORDS).map(Vec::len).max();
                    self.trace(board, &walks.legal, longest.unwrap_or(1))
                }
                // A prefix of another word.
                3 => earlier[..length.min(earlier.len())].to_vec(),
                // A word of one or two letters, which counts but has no points.
                4 => self.trace(board, &walks.legal, 1 + length % 2),
                5 => self.trace(board, &walks.revisiting, length),
                6 => self.trace(board, &walks.wrapping, length),
                7 => self.string(length, letters),
                _ => self.string(BOGGLE_WORD_LETTERS, letters),
            };
            if seen.insert(word.clone()) {
                words.push(word);
            }
        }
        words.shuffle(self.random);
        words
    }

    fn walks(&mut self) -> Case {
        let sizes: &[usize] = if self.is_max { &[1, 1, 2, 3] } else { &[1, 2, 3, 6, 26] };
        let letters = self.alphabet(LOWER_CASE, sizes);
        let rows = self.amount(3..=5, WALKS_SIDE);
        let columns = self.amount(3..=5, WALKS_SIDE);
        let grid = self.grid(rows, columns, &letters);
        let walk = RandomWalk::new(rows, columns, Wrap::Both, true);
        let corners = [0, columns - 1, (rows - 1) * columns, rows * columns - 1].map(CellId::new);
        let mut queries = Rows::new();
        for _ in 0..self.amount(1..=6, WALKS_QUERIES) {
            let length = self.amount(WALKS_QUERY_LETTERS, WALKS_QUERY_LETTERS);
            let corner = self.pick(&corners);
            let family = self.random.random_range(0..6);
            let earlier = queries.choose(self.random);
            let query = match (family, earlier) {
                // A repeated query, which must be answered again.
                (0, Some(earlier)) => earlier.clone(),
                // A walk that is likely to wrap around both edges.
                (1, _) => self.trace_from(corner, &grid, &walk, length.max(2)),
                (2, _) => self.trace(&grid, &walk, *WALKS_QUERY_LETTERS.end()),
                (3, _) => self.string(length, &letters),
                // A query with letters that the grid may lack.
                (4, _) if !self.is_max => self.string(length, LOWER_CASE),
                _ => self.trace(&grid, &walk, length),
            };
            queries.push(query);
        }
        Case { problem: Problem::Walks, strings: queries, grids: vec![grid] }
    }

    fn candy(&mut self) -> Case {
        let side = self.amount(3..=6, CANDY_SIDE);
        let colors = self.alphabet(CANDIES, &[CANDIES.len()]);
        let run_color = colors[0];
        let other_colors = &colors[1..];
        let mut grid = diagonal_stripes(side, other_colors);
        let any_row = self.random.random_range(0..side);
        let row = self.pick(&[0, side - 1, any_row]);
        let gap = self.random.random_range(0..side);
        match self.random.random_range(0..7) {
            // A run that the swap does not touch.
            0 => grid[row].fill(run_color),
            // A run with a gap that is filled from the next row.
            1 => {
                let next_row = if row == 0 { 1 } else { row - 1 };
                grid[row].fill(run_color);
                grid[row][gap] = grid[next_row][gap];
                grid[next_row][gap] = run_color;
            }
            // A run with a gap that can be filled only from its own row.
            2 => {
                grid[row].fill(run_color);
                grid[row][gap] = other_colors[0];
            }
            // One colour, to which a single other candy is added below.
            3 => grid = vec![vec![run_color; side]; side],
            // Random candies of two, three or four colours.
            family => grid = self.grid(side, side, &colors[..family - 2]),
        }
        if is_one_color(&grid) {
            grid[row][gap] = if grid[0][0] == run_color { other_colors[0] } else { run_color };
        }
        if self.random.random() {
            grid = transposed(&grid);
        }
        Case { problem: Problem::Candy, strings: Rows::new(), grids: vec![grid] }
    }
}

/// A square in which no two neighbours are alike, so that only a planted run is long.
fn diagonal_stripes(side: usize, colors: &[u8]) -> Rows {
    let stripe = |row: usize| colors.iter().copied().cycle().skip(row).take(side).collect();
    (0..side).map(stripe).collect()
}

fn transposed(square: &Rows) -> Rows {
    (0..square.len()).map(|column| square.iter().map(|row| row[column]).collect()).collect()
}
