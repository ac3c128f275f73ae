//! Chooses a size for some words, and explains why they do not fit the one that was given.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::outline::{HOLE, Outline};
use super::search::{Effort, Filled, Obstacle, Search};
use super::{Direction, Shape};
use crate::random::Random;
use crate::text::{plural, quote};
use crate::{Error, ErrorKind, Result, Size};

/// The cells that a grid of the default size has for each 10 letters of its words.
const CELLS_PER_TEN_LETTERS: usize = 18;
const SMALLEST_DEFAULT_SIDE: usize = 7;
/// The side of the largest word search.
const LARGEST_SIDE: usize = 1000;
/// The sizes that are searched in vain before more room is taken to be no help.
const MOST_FAILED_SIZES: usize = 12;

const NOTHING_PLACED: Obstacle = Obstacle::NoRoomForWords { most_placed: 0 };

impl Search<'_> {
    /// A puzzle on a square that holds the words easily.
    pub fn fit_easily(&self, shape: Shape, random: &mut Random) -> Result<(Size, Filled)> {
        let letters: usize = self.bank.words_to_place().map(<[char]>::len).sum();
        let cells = letters * CELLS_PER_TEN_LETTERS / 10 + self.material.message.len();
        let mut obstacle = NOTHING_PLACED;
        match self.fit_growing(shape, SMALLEST_DEFAULT_SIDE, cells, &mut obstacle, random)? {
            Some(fitted) => Ok(fitted),
            None => Err(Error::impossible(self.describe(obstacle, "a grid of any size"))),
        }
    }

    /// A puzzle on `outline`. The error gives the reason, and a size that would do for `shape`, or for
    /// a square if the outline is a template's.
    pub fn fit_into(
        &self,
        outline: &Outline,
        shape: Option<Shape>,
        random: &mut Random,
    ) -> Result<Filled> {
        let outline_name = match shape {
            None => "the template".to_owned(),
            Some(Shape::Rectangle) => format!("the {} grid", outline.size),
            Some(shape) => format!("the {} {shape}", outline.size),
        };
        let plain_reason = self.why_impossible(outline, &outline_name);
        let mut obstacle = NOTHING_PLACED;
        if plain_reason.is_none()
            && let Some(filled) = self.run(outline, Effort::Brief, &mut obstacle, random)?
        {
            return Ok(filled);
        }

        // The better size is found first, since the long search may use up the time.
        let cells = outline.tile_count() + 1;
        let grown =
            self.fit_growing(shape.unwrap_or_default(), 1, cells, &mut obstacle.clone(), random);
        let error = match plain_reason {
            Some(reason) => Error::impossible(reason),
            None => match self.run(outline, Effort::Long, &mut obstacle, random) {
                Ok(Some(filled)) => return Ok(filled),
                Ok(None) => Error::impossible(self.describe(obstacle, &outline_name)),
                Err(error) if error.kind() == ErrorKind::Stopped => Error::stopped_because(
                    format!("stopped early: {}", self.describe(obstacle, &outline_name)),
                ),
                Err(error) => return Err(error),
            },
        };
        Err(match grown {
            Ok(Some((size, _))) if shape.is_some() => {
                error.or_set("give a size that would do", "size", size)
            }
            Ok(Some((size, _))) => {
                error.or_set("enlarge it, or give in its place a size that would do", "size", size)
            }
            _ => error,
        })
    }

    /// A puzzle on the first square where a brief search finds one, of those with at least
    /// `first_side` rows and `fewest_cells` cells.
    fn fit_growing(
        &self,
        shape: Shape,
        first_side: usize,
        fewest_cells: usize,
        obstacle: &mut Obstacle,
        random: &mut Random,
    ) -> Result<Option<(Size, Filled)>> {
        let longest = self.bank.words_to_place().next().map_or(1, <[char]>::len);
        let mut side = first_side.max(longest).max(fewest_cells.isqrt());
        let mut failures = 0;
        while side <= LARGEST_SIDE && failures < MOST_FAILED_SIZES {
            self.control.check()?;
            let outline = Outline::of_shape(shape, Size::new(side, side)?)?;
            if outline.tile_count() >= fewest_cells && self.why_impossible(&outline, "").is_none() {
                if let Some(filled) = self.run(&outline, Effort::Brief, obstacle, random)? {
                    return Ok(Some((outline.size, filled)));
                }
                failures += 1;
                // A grid that is far too small must not use up the tries.
                if *obstacle < self.near_miss() {
                    side += side / 6;
                }
            }
            side += 1 + side / 32;
        }
        Ok(None)
    }

    /// How far a search comes where the grid is only a little too small.
    fn near_miss(&self) -> Obstacle {
        Obstacle::NoRoomForWords { most_placed: self.bank.to_place.len() * 4 / 5 }
    }

    fn describe(&self, obstacle: Obstacle, outline_name: &str) -> String {
        let words = plural(self.bank.to_place.len(), "word");
        let found = format!("no way was found to fit {words} into {outline_name}");
        match obstacle {
            Obstacle::NoRoomForWords { most_placed } => {
                format!("{found}: at best, {most_placed} fit")
            }
            Obstacle::NoRoomForMessage => {
                format!(
                    "{found} and leave {} for the message",
                    plural(self.material.message.len(), "cell")
                )
            }
            Obstacle::StrayWord => format!("{found} without spelling one twice, or a blocked word"),
        }
    }

    /// The reason why no search could succeed, if there is a plain one.
    fn why_impossible(&self, outline: &Outline, outline_name: &str) -> Option<String> {
        for entry in self.bank.to_place.iter().map(|&index| self.bank.entries[index]) {
            let length = entry.letters.len();
            let mut lines =
                self.directions.iter().flat_map(|direction| outline.lines(direction, length));
            if !lines.any(|line| outline.allows(&entry.letters, line)) {
                let word = quote(&entry.text);
                let letters = plural(length, "letter");
                return Some(format!(
                    "{word} has {letters}, and {outline_name} has no line for it in the directions {}",
                    self.directions
                ));
            }
        }
        let message = self.material.message.len();
        let cells = self.fewest_cells() + message;
        if cells > outline.tile_count() {
            let subject = if message > 0 { "the words and the message" } else { "the words" };
            return Some(format!(
                "{subject} need at least {cells} cells, and {outline_name} has {}",
                outline.tile_count()
            ));
        }
        let pairs = self.distinct_letter_pairs();
        let room = self.neighbouring_pairs(outline);
        (pairs > room).then(|| {
            format!(
                "the words have {pairs} different pairs of letters, and {outline_name} has room for {room}"
            )
        })
    }

    /// A grid needs each letter as often as the word that has it most.
    fn fewest_cells(&self) -> usize {
        let mut most = BTreeMap::new();
        for word in self.bank.words_to_place() {
            let mut sorted = word.to_vec();
            sorted.sort_unstable();
            for repeats in sorted.chunk_by(|a, b| a == b) {
                let count = most.entry(repeats[0]).or_insert(0);
                *count = repeats.len().max(*count);
            }
        }
        most.values().sum()
    }

    /// Each different pair of successive letters, in either order, needs a pair of cells of its own.
    fn distinct_letter_pairs(&self) -> usize {
        let pairs = self.bank.words_to_place().flat_map(<[char]>::array_windows);
        pairs
            .map(|&[first, second]| (first.min(second), first.max(second)))
            .collect::<FxHashSet<_>>()
            .len()
    }

    fn neighbouring_pairs(&self, outline: &Outline) -> usize {
        let is_allowed = |axis: &Direction| {
            self.directions.iter().any(|direction| direction.is_parallel_to(*axis))
        };
        let pairs =
            Direction::AXES.into_iter().filter(is_allowed).flat_map(|axis| outline.lines(axis, 2));
        pairs.filter(|pair| pair.cells().all(|cell| outline.letters[cell] != HOLE)).count()
    }
}
