//! Checks a path that a player has traced.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::{Contents, Puzzle};
use crate::grid::{CellId, Directions};
use crate::letters::Spelling;
use crate::words::WordId;
use crate::words::scoring::multiplier_at;
use crate::{Cell, Multiplier};

/// The word that a path spells.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traced<'a> {
    /// As the list spells it.
    pub word: &'a str,
    /// What it scores on this path, which need not be its best.
    pub points: u64,
    /// Whether it is a word to find, and no bonus word.
    pub is_common: bool,
    /// The other words that a path over a blank spells. Common words go first, then those with the
    /// most points.
    pub others: Vec<Traced<'a>>,
}

/// Why a path scores nothing. It prints as a few fixed words, such as `not adjacent`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[non_exhaustive]
pub enum Refusal {
    /// This cell is a hole, or is off the grid.
    #[strum(to_string = "no tile")]
    NoTile(Cell),
    /// No move leads to this cell from the one before.
    #[strum(to_string = "not adjacent")]
    NotAdjacent(Cell),
    /// The path turns to reach this cell, under moves that keep to a line.
    #[strum(to_string = "not straight")]
    NotStraight(Cell),
    /// The path has been on this cell before.
    #[strum(to_string = "tile reused")]
    TileReused(Cell),
    /// It has fewer letters than the rules ask for.
    #[strum(to_string = "too short")]
    TooShort,
    /// It spells a word of a [block list](crate::words::Solver::block).
    #[strum(to_string = "blocked")]
    Blocked,
    /// It spells no word of the list.
    #[strum(to_string = "not a word")]
    NotAWord,
}

impl std::error::Error for Refusal {}

impl Refusal {
    /// The first cell at fault, if the fault is in the path and not in what it spells.
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::NoTile(cell)
            | Self::NotAdjacent(cell)
            | Self::NotStraight(cell)
            | Self::TileReused(cell) => Some(cell),
            Self::TooShort | Self::Blocked | Self::NotAWord => None,
        }
    }
}

/// The letters of a path, with `None` for a blank.
type Pattern = [Option<char>];

impl Puzzle {
    /// The word that `path` spells, or the first reason why it spells none.
    pub fn check(&self, path: &[Cell]) -> Result<Traced<'_>, Refusal> {
        let Contents { solver, sorted_words, .. } = &*self.0;
        let cells = self.legal_cells(path)?;
        let pattern = self.pattern_of(&cells);
        if !solver.rules.allows_length(pattern.len()) {
            return Err(Refusal::TooShort);
        }
        let ids = matching(sorted_words, |&id| solver.dictionary.letters(id), &pattern);
        let mut words: Vec<Traced> = ids.map(|&id| self.traced(id, &cells)).collect();
        if words.is_empty() {
            let is_blocked = matching(&solver.blocked, String::as_str, &pattern).next().is_some();
            return Err(if is_blocked { Refusal::Blocked } else { Refusal::NotAWord });
        }
        words.sort_by_key(|word| Reverse((word.is_common, word.points)));
        let best = words.remove(0);
        Ok(Traced { others: words, ..best })
    }

    /// The cells of a path that keeps to the geometry and the rules.
    fn legal_cells(&self, path: &[Cell]) -> Result<Vec<CellId>, Refusal> {
        let Contents { solver, grid, board, .. } = &*self.0;
        let mut cells: Vec<CellId> = Vec::with_capacity(path.len());
        let mut used = FxHashSet::with_capacity_and_hasher(path.len(), Default::default());
        // The sets of directions that every step so far has kept to.
        let mut direction_sets = board.adjacency.direction_sets().to_vec();
        for &cell in path {
            let id = grid.size.index(cell).map(CellId::new);
            let Some(id) = id.filter(|&id| *board.spelling(id) != Spelling::Hole) else {
                return Err(Refusal::NoTile(cell));
            };
            if !solver.rules.reuse && !used.insert(id) {
                return Err(Refusal::TileReused(cell));
            }
            if let Some(&last) = cells.last() {
                let leads_here = |directions| {
                    board.adjacency.neighbours(last, directions).any(|next| next == id)
                };
                if !leads_here(Directions::ALL) {
                    return Err(Refusal::NotAdjacent(cell));
                }
                direction_sets.retain(|&directions| leads_here(directions));
                if direction_sets.is_empty() {
                    return Err(Refusal::NotStraight(cell));
                }
            }
            cells.push(id);
        }
        Ok(cells)
    }

    fn pattern_of(&self, cells: &[CellId]) -> Vec<Option<char>> {
        let mut pattern = Vec::with_capacity(cells.len());
        for &cell in cells {
            match self.0.board.spelling(cell) {
                Spelling::Letters(letters) => pattern.extend(letters.iter().copied().map(Some)),
                Spelling::Blank => pattern.push(None),
                Spelling::Hole => {}
            }
        }
        pattern
    }

    /// A word on one of its paths. No path scores more than the best, so the points cannot overflow.
    fn traced(&self, id: WordId, cells: &[CellId]) -> Traced<'_> {
        let Contents { solver, grid, board, .. } = &*self.0;
        let mut letters = solver.dictionary.letters(id).chars();
        let mut value = 0;
        let mut word_factors = 1u64;
        if solver.rules.values_letters() {
            for &cell in cells {
                let multiplier = multiplier_at(grid, cell);
                let (letter_factor, word_factor) = multiplier.map_or((1, 1), Multiplier::factors);
                let on_tile = letters.by_ref().take(board.spelling(cell).len());
                value += letter_factor * solver.scoring.value(on_tile);
                word_factors = word_factors.saturating_mul(word_factor);
            }
        }
        let length_points = solver.scoring.length_points(solver.dictionary.length(id));
        Traced {
            word: solver.dictionary.entry(id),
            points: value * word_factors + length_points,
            is_common: solver.is_common(id),
            others: Vec::new(),
        }
    }
}

/// Those of `sorted` whose letters fit `pattern`.
fn matching<'a, 'b, T>(
    sorted: &'a [T],
    letters_of: impl Fn(&'a T) -> &'b str + Copy,
    pattern: &Pattern,
) -> impl Iterator<Item = &'a T> {
    let prefix: String = pattern.iter().map_while(|&letter| letter).collect();
    let (Ok(start) | Err(start)) = sorted.binary_search_by(|word| letters_of(word).cmp(&prefix));
    let with_prefix =
        sorted[start..].iter().take_while(move |word| letters_of(word).starts_with(&prefix));
    with_prefix.filter(move |word| fits(letters_of(word), pattern))
}

fn fits(word: &str, pattern: &Pattern) -> bool {
    let mut letters = word.chars();
    let fits_next = |wanted: &Option<char>| {
        letters.next().is_some_and(|letter| wanted.is_none_or(|wanted| wanted == letter))
    };
    pattern.iter().all(fits_next) && letters.next().is_none()
}
