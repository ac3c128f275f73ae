//! Moves words about until they make a puzzle.
//!
//! Each word goes on its best line. If no line is free, it pushes out the words in its way, and they
//! are placed again. A word grows heavier each time it is pushed out, so those that are hard to place
//! come to stay and the others move round them. Once all are placed, any that help to spell a word
//! by accident are taken off again.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::bank::Bank;
use super::filler::Filler;
use super::layout::{Layout, WordIndex};
use super::material::Material;
use super::outline::{EMPTY, Line, Outline};
use super::{Direction, DirectionSet};
use crate::random::Random;
use crate::{Control, Result};

/// The placements for each word in a brief search, and some spare ones.
const BRIEF_PLACEMENTS_PER_WORD: usize = 60;
const BRIEF_SPARE_PLACEMENTS: usize = 400;
/// The lines that a long search rates, which takes a few seconds.
const LONG_SEARCH_LINES: usize = 400_000_000;
/// Checking and filling one cell takes about as long as rating this many lines.
const LINES_PER_CHECKED_CELL: usize = 24;
/// On the smallest grid, a placement still takes as long as rating this many lines.
const LINES_PER_PLACEMENT: usize = 2000;

/// How long to search. It is counted in work and not in time, so that every machine gets the same result.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effort {
    Brief,
    Long,
}

/// What kept a search from making a puzzle. A later one is nearer to success.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Obstacle {
    /// No more than this many words were ever on the grid together.
    NoRoomForWords {
        most_placed: usize,
    },
    NoRoomForMessage,
    /// Some word of the list, or a blocked one, could always be read where it should not.
    StrayWord,
}

/// A grid with every cell filled.
pub(super) struct Filled {
    pub letters: Vec<char>,
    /// The line of each word that needed placing.
    pub lines: Vec<Line>,
    pub message_cells: Vec<usize>,
}

/// One puzzle's words, to be fitted into an outline.
pub(super) struct Search<'a> {
    pub material: &'a Material,
    pub bank: &'a Bank<'a>,
    pub filler: &'a Filler<'a>,
    pub directions: DirectionSet,
    pub control: &'a Control,
}

/// Why a layout of all the words is no puzzle, and the lines at fault.
struct Fault {
    obstacle: Obstacle,
    stray_readings: Vec<Line>,
}

impl Search<'_> {
    /// A puzzle, or `None` if the effort is spent. `obstacle` is kept up to date, even if `control`
    /// stops the search. The outline must have a line for each word.
    pub fn run(
        &self,
        outline: &Outline,
        effort: Effort,
        obstacle: &mut Obstacle,
        random: &mut Random,
    ) -> Result<Option<Filled>> {
        let word_count = self.bank.to_place.len();
        let mut layout =
            Layout::new(outline, self.directions, self.bank.words_to_place().collect());
        let placement_work = layout.lines_per_placement().max(LINES_PER_PLACEMENT);
        let check_work = LINES_PER_CHECKED_CELL * outline.letters.len();
        let mut work_left = placement_work
            .saturating_mul(BRIEF_PLACEMENTS_PER_WORD * word_count + BRIEF_SPARE_PLACEMENTS);
        work_left = work_left.min(LONG_SEARCH_LINES) + check_work;
        if effort == Effort::Long {
            work_left += LONG_SEARCH_LINES;
        }

        // The last is placed first, so the longest words are at the end.
        let mut unplaced: Vec<WordIndex> = (0..word_count).rev().collect();
        while work_left > 0 {
            self.control.check()?;
            if let Some(word) = unplaced.pop() {
                layout.place(word, &mut unplaced, random);
                let most_placed = word_count - unplaced.len();
                *obstacle = (*obstacle).max(Obstacle::NoRoomForWords { most_placed });
                work_left = work_left.saturating_sub(placement_work);
                continue;
            }
            let fault = match self.finish(outline, &layout, random) {
                Ok(filled) => return Ok(Some(filled)),
                Err(fault) => fault,
            };
            *obstacle = (*obstacle).max(fault.obstacle);
            work_left = work_left.saturating_sub(check_work);
            unplaced = take_off_words(&mut layout, &fault.stray_readings, random);
        }
        Ok(None)
    }

    /// Adds the message and the filler to a layout of all the words.
    fn finish(
        &self,
        outline: &Outline,
        layout: &Layout,
        random: &mut Random,
    ) -> Result<Filled, Fault> {
        let message = &self.material.message;
        let mut letters = layout.letters.clone();
        let spare_cells = (0..letters.len()).filter(|&cell| letters[cell] == EMPTY);
        let message_cells: Vec<usize> = spare_cells.take(message.len()).collect();
        if message_cells.len() < message.len() {
            return Err(Fault { obstacle: Obstacle::NoRoomForMessage, stray_readings: Vec::new() });
        }
        for (&cell, &letter) in message_cells.iter().zip(message) {
            letters[cell] = letter;
        }

        // A blocked word that the user wrote into the template or the message is no accident.
        let is_as_written = |reading: &Line| {
            let is_fixed = |cell: usize| outline.letters[cell] != EMPTY;
            let is_in_message = |cell: usize| message_cells.binary_search(&cell).is_ok();
            reading.cells().all(is_fixed)
                || (reading.direction == Direction::East && reading.cells().all(is_in_message))
        };
        let mut stray_readings = self.material.blocked.all_readings(&letters, outline.size);
        stray_readings.retain(|reading| !is_as_written(reading));
        stray_readings.extend(self.bank.finder.all_readings(&letters, outline.size));
        stray_readings.retain(|&reading| !layout.is_inside_a_word(reading));

        let finders = [&self.bank.finder, &self.material.blocked];
        if !stray_readings.is_empty()
            || !self.filler.fill(&mut letters, outline.size, finders, random)
        {
            return Err(Fault { obstacle: Obstacle::StrayWord, stray_readings });
        }
        Ok(Filled {
            letters,
            lines: layout.lines.iter().flatten().copied().collect(),
            message_cells,
        })
    }
}

/// Takes a word off each stray reading, or else any one word. Returns those that were taken off.
fn take_off_words(
    layout: &mut Layout,
    stray_readings: &[Line],
    random: &mut Random,
) -> Vec<WordIndex> {
    let mut taken = Vec::new();
    for reading in stray_readings {
        let on_reading: Vec<WordIndex> =
            reading.cells().flat_map(|cell| layout.words_on(cell)).copied().collect();
        if let Some(&word) = on_reading.choose(random) {
            layout.remove(word);
            taken.push(word);
        }
    }
    if taken.is_empty() {
        // The message alone may spell a word. Only another word, laid across it, can break that up.
        layout.wanted_cell =
            stray_readings.choose(random).map(|reading| reading.cell(reading.length / 2));
        let word = random.random_range(0..layout.lines.len() as u32) as usize;
        layout.remove(word);
        taken.push(word);
    }
    taken
}
