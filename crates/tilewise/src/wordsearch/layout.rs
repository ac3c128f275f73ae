//! Words on an outline, and the best line for one more.

use std::ops::Range;

use rand::RngExt;

use super::DirectionSet;
use super::outline::{EMPTY, Line, Outline};
use crate::Cell;
use crate::random::Random;

/// A word's index in a [`Layout`]'s list.
pub(super) type WordIndex = usize;

/// Where the cells times the words are more than this, a word looks only in a part of the grid.
const MOST_SCANNED_CELLS: usize = 1 << 22;
/// The rows and the columns of such a part.
const WINDOW_SIDE: usize = 32;

/// What makes one line better than another, where both push out words of equal weight.
const FIRST_CROSSING_MERIT: i64 = 64;
const CROSSING_MERIT: i64 = 6;
/// For each more word that runs in its direction than in the rarest, up to [`MOST_EXTRA_USES`].
const COMMON_DIRECTION_DEMERIT: i64 = 6;
const MOST_EXTRA_USES: usize = 6;
/// Two words that share letters along one line read as one, so a puzzle is better without.
const SHARED_RUN_DEMERIT: i64 = 48;
/// Words that all cross would make a clump, unless each prefers the emptier parts of the grid. This
/// is for each cell of a word within [`CROWDING_REACH`] of a line's cell, on average.
const CROWDING_DEMERIT: i64 = 4;
const MOST_CROWDING_DEMERIT: i64 = 48;
const CROWDING_REACH: usize = 2;
const WANTED_CELL_MERIT: i64 = 1000;
const RANDOM_MERIT: Range<i64> = 0..12;

pub(super) struct Layout<'a> {
    outline: &'a Outline,
    directions: DirectionSet,
    words: Vec<&'a [char]>,
    /// The outline's letters, with those of the placed words.
    pub letters: Vec<char>,
    /// For each cell, the words that lie on it.
    words_on: Vec<Vec<WordIndex>>,
    /// For each word, where it is placed.
    pub lines: Vec<Option<Line>>,
    /// For each word, where it was last taken from. It does not go straight back.
    last_lines: Vec<Option<Line>>,
    /// For each word, the cost of pushing it out: one more than the times that it has been.
    weights: Vec<u64>,
    words_by_direction: [usize; 8],
    /// For each cell, how many cells of words are near it. It is dropped once a word is pushed out,
    /// since words that are short of room must lie close.
    crowding: Option<Vec<u16>>,
    /// A cell that the next word to be placed should cover.
    pub wanted_cell: Option<usize>,
}

/// How good a line is for a word.
#[derive(Clone, Copy)]
struct Rating {
    /// The weight of the words that are in the way.
    cost: u64,
    merit: i64,
}

impl<'a> Layout<'a> {
    /// A layout in which none of `words` is placed. The outline must have a line for each.
    pub fn new(outline: &'a Outline, directions: DirectionSet, words: Vec<&'a [char]>) -> Self {
        Self {
            outline,
            directions,
            letters: outline.letters.clone(),
            words_on: vec![Vec::new(); outline.letters.len()],
            lines: vec![None; words.len()],
            last_lines: vec![None; words.len()],
            weights: vec![1; words.len()],
            words_by_direction: [0; 8],
            wanted_cell: None,
            crowding: Some(vec![0; outline.letters.len()]),
            words,
        }
    }

    pub fn words_on(&self, cell: usize) -> &[WordIndex] {
        &self.words_on[cell]
    }

    /// Whether one word covers the whole of `line`.
    pub fn is_inside_a_word(&self, line: Line) -> bool {
        self.words_on[line.start].iter().any(|word| self.words_on[line.end()].contains(word))
    }

    /// About how many lines [`place`](Self::place) rates.
    pub fn lines_per_placement(&self) -> usize {
        let cells = if self.looks_in_windows() { WINDOW_SIDE.pow(2) } else { self.letters.len() };
        cells * self.directions.iter().count()
    }

    fn looks_in_windows(&self) -> bool {
        self.letters.len().saturating_mul(self.words.len()) > MOST_SCANNED_CELLS
    }

    /// Puts `word` on its best line, and adds to `pushed_out` the words that were in its way.
    pub fn place(&mut self, word: WordIndex, pushed_out: &mut Vec<WordIndex>, random: &mut Random) {
        let size = self.outline.size;
        let mut line = None;
        if self.looks_in_windows() && self.wanted_cell.is_none() {
            let rows = window(size.rows(), random);
            let columns = window(size.columns(), random);
            line = self.best_line(word, rows, columns, random);
        }
        let line = line.or_else(|| self.best_line(word, 0..size.rows(), 0..size.columns(), random));
        let line = line.expect("the outline has a line for each word");

        for (cell, &letter) in line.cells().zip(self.words[word]) {
            while self.letters[cell] != letter
                && let Some(&other) = self.words_on[cell].last()
            {
                self.remove(other);
                pushed_out.push(other);
                self.crowding = None;
            }
            self.letters[cell] = letter;
            self.words_on[cell].push(word);
        }
        self.lines[word] = Some(line);
        self.words_by_direction[line.direction as usize] += 1;
        self.add_crowding(line);
        self.wanted_cell = None;
    }

    fn add_crowding(&mut self, line: Line) {
        let Some(crowding) = &mut self.crowding else { return };
        let size = self.outline.size;
        let near = |place: usize, length: usize| {
            place.saturating_sub(CROWDING_REACH)..length.min(place + CROWDING_REACH + 1)
        };
        for cell in line.cells().map(|cell| size.cell(cell)) {
            for row in near(cell.row, size.rows()) {
                for count in
                    &mut crowding[row * size.columns()..][near(cell.column, size.columns())]
                {
                    *count = count.saturating_add(1);
                }
            }
        }
    }

    fn crowding_demerit(&self, line: Line) -> i64 {
        let Some(crowding) = &self.crowding else { return 0 };
        let total: i64 = line.cells().map(|cell| i64::from(crowding[cell])).sum();
        (CROWDING_DEMERIT * total / line.length as i64).min(MOST_CROWDING_DEMERIT)
    }

    /// Takes a word off the grid.
    pub fn remove(&mut self, word: WordIndex) {
        let Some(line) = self.lines[word].take() else { return };
        for cell in line.cells() {
            self.words_on[cell].retain(|&other| other != word);
            if self.words_on[cell].is_empty() {
                self.letters[cell] = self.outline.letters[cell];
            }
        }
        self.last_lines[word] = Some(line);
        self.weights[word] += 1;
        self.words_by_direction[line.direction as usize] -= 1;
    }

    /// Of the lines that start in these rows and columns, the cheapest with the most merit.
    fn best_line(
        &self,
        word: WordIndex,
        rows: Range<usize>,
        columns: Range<usize>,
        random: &mut Random,
    ) -> Option<Line> {
        let uses =
            self.directions.iter().map(|direction| self.words_by_direction[direction as usize]);
        let fewest_uses = uses.min().unwrap_or(0);
        let mut best_line = None;
        let mut best = Rating { cost: u64::MAX, merit: 0 };
        let mut ties = 0;
        for direction in self.directions.iter() {
            let extra_uses =
                (self.words_by_direction[direction as usize] - fewest_uses).min(MOST_EXTRA_USES);
            let direction_merit =
                random.random_range(RANDOM_MERIT) - COMMON_DIRECTION_DEMERIT * extra_uses as i64;
            for row in rows.clone() {
                for column in columns.clone() {
                    let start = Cell { row, column };
                    let line =
                        Line::new(self.outline.size, start, direction, self.words[word].len());
                    let Some(mut rating) = line.and_then(|line| self.rate(word, line, best.cost))
                    else {
                        continue;
                    };
                    rating.merit += direction_merit;
                    if rating.cost < best.cost || rating.merit > best.merit {
                        best = rating;
                        ties = 0;
                    }
                    if rating.merit == best.merit {
                        // This leaves each of the lines that tie with the same chance.
                        ties += 1;
                        if random.random_ratio(1, ties) {
                            best_line = line;
                        }
                    }
                }
            }
        }
        best_line
    }

    /// It is `None` if the outline forbids the line, or if it would cost more than `most_cost`.
    #[inline]
    fn rate(&self, word: WordIndex, line: Line, most_cost: u64) -> Option<Rating> {
        let mut cost = 0;
        let mut last_in_the_way = None;
        let mut shared_cells = 0;
        for (cell, &letter) in line.cells().zip(self.words[word]) {
            if self.letters[cell] == letter {
                shared_cells += 1;
            } else if self.letters[cell] != EMPTY {
                if self.outline.letters[cell] != EMPTY {
                    return None;
                }
                for &other in &self.words_on[cell] {
                    // A word that runs along the line is in the way once, however many cells it has.
                    if last_in_the_way.replace(other) != Some(other) {
                        cost += self.weights[other];
                    }
                }
                if cost > most_cost {
                    return None;
                }
            }
        }
        if self.last_lines[word] == Some(line) {
            cost += 2 * self.weights[word];
        }
        if cost > most_cost {
            return None;
        }
        let mut merit = -self.crowding_demerit(line);
        if shared_cells > 0 {
            merit += self.merit_of_shared_cells(word, line);
        }
        if self.wanted_cell.is_some_and(|wanted| line.cells().any(|cell| cell == wanted)) {
            merit += WANTED_CELL_MERIT;
        }
        Some(Rating { cost, merit })
    }

    fn merit_of_shared_cells(&self, word: WordIndex, line: Line) -> i64 {
        let runs_along = |&other: &WordIndex| {
            self.lines[other].is_some_and(|other| other.direction.is_parallel_to(line.direction))
        };
        let mut crossings = 0;
        let mut shares_a_run = false;
        for (cell, &letter) in line.cells().zip(self.words[word]) {
            if self.letters[cell] == letter {
                let is_shared_run = self.words_on[cell].iter().any(runs_along);
                shares_a_run |= is_shared_run;
                crossings += i64::from(!is_shared_run);
            }
        }
        FIRST_CROSSING_MERIT * crossings.min(1) + CROSSING_MERIT * crossings
            - SHARED_RUN_DEMERIT * i64::from(shares_a_run)
    }
}

/// Some successive rows or columns, of `length` in all. Those at an edge are in as many windows as any.
fn window(length: usize, random: &mut Random) -> Range<usize> {
    let end = random.random_range(1..(length + WINDOW_SIDE) as u32) as usize;
    end.saturating_sub(WINDOW_SIDE)..end.min(length)
}
