//! The cells that a word search fills, and the lines through them.

use super::{Direction, Shape};
use crate::error::refuse;
use crate::text::{Alphabet, quote};
use crate::{Cell, Grid, Result, Size, limits};

/// Stands for the letter of a cell that has none yet. No text folds to a control character.
pub(super) const EMPTY: char = '\0';
/// Stands for the letter of a hole.
pub(super) const HOLE: char = '\u{1}';

/// A grid before any word is placed.
#[derive(Debug, Clone)]
pub(super) struct Outline {
    pub size: Size,
    /// For each cell, row by row: [`EMPTY`], [`HOLE`], or a letter that the template fixes.
    pub letters: Vec<char>,
}

/// Some cells in a straight row, each by its place in reading order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Line {
    pub start: usize,
    pub direction: Direction,
    /// What a step adds to a cell's place.
    stride: isize,
    pub length: usize,
}

impl Line {
    /// The line of `length` cells from `start`, unless it leaves the grid.
    #[inline]
    pub fn new(size: Size, start: Cell, direction: Direction, length: usize) -> Option<Self> {
        let (down, right) = direction.step();
        let steps = length as isize - 1;
        let row = start.row.checked_add_signed(down * steps)?;
        let column = start.column.checked_add_signed(right * steps)?;
        size.index(Cell { row, column })?;
        let stride = down * size.columns() as isize + right;
        Some(Self { start: size.index(start)?, direction, stride, length })
    }

    /// The longest line from `start`, of at most `most` cells.
    pub fn to_edge(size: Size, start: usize, direction: Direction, most: usize) -> Self {
        let cell = size.cell(start);
        let room = |place: usize, length: usize, step: isize| match step {
            -1 => place + 1,
            1 => length - place,
            _ => usize::MAX,
        };
        let (down, right) = direction.step();
        let rows = room(cell.row, size.rows(), down);
        let columns = room(cell.column, size.columns(), right);
        let stride = down * size.columns() as isize + right;
        Self { start, direction, stride, length: most.min(rows).min(columns) }
    }

    #[inline]
    pub fn cell(self, position: usize) -> usize {
        self.start.wrapping_add_signed(self.stride * position as isize)
    }

    #[inline]
    pub fn cells(self) -> impl Iterator<Item = usize> + Clone {
        (0..self.length).map(move |position| self.cell(position))
    }

    pub fn end(self) -> usize {
        self.cell(self.length - 1)
    }

    /// The `length` cells from the one at `position`.
    pub fn part(self, position: usize, length: usize) -> Self {
        Self { start: self.cell(position), length, ..self }
    }

    pub fn reversed(self) -> Self {
        let direction = self.direction.opposite();
        Self { start: self.end(), direction, stride: -self.stride, length: self.length }
    }
}

impl Outline {
    pub fn of_shape(shape: Shape, size: Size) -> Result<Self> {
        check_size(size)?;
        let letter_at = |index| if shape.covers(size.cell(index), size) { EMPTY } else { HOLE };
        Ok(Self { size, letters: (0..size.cells()).map(letter_at).collect() })
    }

    /// `alphabet` learns the template's letters.
    pub fn of_template(template: &Grid, alphabet: &mut Alphabet) -> Result<Self> {
        check_size(template.size)?;
        let mut letters = Vec::new();
        for cell in template.cells() {
            letters.push(match template.tile(cell) {
                None => HOLE,
                Some(tile) if tile.is_blank() => EMPTY,
                Some(tile) => {
                    let mut folded = String::new();
                    let is_short = alphabet.learn_up_to(1, tile.text, &mut folded)?;
                    match folded.chars().next() {
                        Some(letter) if is_short && tile.multiplier.is_none() => letter,
                        _ => refuse!(
                            "the template has {} at {cell}; a cell is ? to fill, . for a hole, or one letter",
                            quote(&tile.to_string())
                        ),
                    }
                }
            });
        }
        if !letters.contains(&EMPTY) {
            refuse!("the template has no cell to fill; write ? for each, and . for a hole");
        }
        Ok(Self { size: template.size, letters })
    }

    /// The number of cells that are not holes.
    pub fn tile_count(&self) -> usize {
        self.letters.iter().filter(|&&letter| letter != HOLE).count()
    }

    /// Every line of `length` cells in `direction`, holes or not.
    pub fn lines(&self, direction: Direction, length: usize) -> impl Iterator<Item = Line> {
        let starts = (0..self.size.cells()).map(|index| self.size.cell(index));
        starts.filter_map(move |start| Line::new(self.size, start, direction, length))
    }

    /// Whether the holes and the fixed letters let `word` lie on `line`.
    pub fn allows(&self, word: &[char], line: Line) -> bool {
        line.cells().zip(word).all(|(cell, &letter)| [EMPTY, letter].contains(&self.letters[cell]))
    }
}

fn check_size(size: Size) -> Result<()> {
    if size.cells() > limits::PICTURE_CELLS {
        refuse!("a {size} grid is past the limit of a million cells for a word search");
    }
    Ok(())
}
