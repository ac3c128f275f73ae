//! Finds where words can be read on a grid of letters, in any of the eight directions.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Direction;
use super::outline::Line;
use crate::Size;

/// A node of a [`WordFinder`]'s trie.
type Node = u32;
const ROOT: Node = 0;

/// A trie of some words, each both forwards and backwards, so that a line is read one way only.
#[derive(Debug, Default)]
pub(super) struct WordFinder {
    children: FxHashMap<(Node, char), Node>,
    word_ends: FxHashSet<Node>,
    longest: usize,
}

impl WordFinder {
    pub fn add(&mut self, word: &[char]) {
        self.longest = self.longest.max(word.len());
        self.add_spelling(word.iter().copied());
        self.add_spelling(word.iter().rev().copied());
    }

    fn add_spelling(&mut self, letters: impl Iterator<Item = char>) {
        let mut node = ROOT;
        for letter in letters {
            let new_node = self.children.len() as Node + 1;
            node = *self.children.entry((node, letter)).or_insert(new_node);
        }
        self.word_ends.insert(node);
    }

    /// Each beginning of `line` on which a word can be read.
    fn readings_from(&self, letters: &[char], line: Line) -> impl Iterator<Item = Line> {
        let mut node = ROOT;
        let nodes = line.cells().map_while(move |cell| {
            node = *self.children.get(&(node, letters[cell]))?;
            Some(node)
        });
        let at_word_ends = (1..).zip(nodes).filter(|(_, node)| self.word_ends.contains(node));
        at_word_ends.map(move |(length, _)| line.part(0, length))
    }

    /// Every line of the grid on which a word can be read.
    pub fn all_readings(&self, letters: &[char], size: Size) -> Vec<Line> {
        let mut readings = Vec::new();
        for start in 0..letters.len() {
            if self.children.contains_key(&(ROOT, letters[start])) {
                for axis in Direction::AXES {
                    let line = Line::to_edge(size, start, axis, self.longest);
                    readings.extend(self.readings_from(letters, line));
                }
            }
        }
        readings
    }

    /// Whether some word can be read through `cell`.
    pub fn has_reading_through(&self, letters: &[char], size: Size, cell: usize) -> bool {
        for axis in Direction::AXES {
            let behind = Line::to_edge(size, cell, axis.opposite(), self.longest);
            let ahead = Line::to_edge(size, cell, axis, self.longest);
            for steps_back in 0..behind.length {
                let line = behind.part(0, steps_back + 1).reversed();
                let line = line.part(0, steps_back + ahead.length);
                if self.readings_from(letters, line).any(|reading| reading.length > steps_back) {
                    return true;
                }
            }
        }
        false
    }
}
