//! The words of one puzzle, and which of them lie inside others.
//!
//! A word such as `cat` can be read in `catalog` wherever that is placed. To give it a place of its
//! own would make two, so it gets none. Only if it would then run in a direction that the puzzle
//! does not allow, as `rat` may in `star`, is it placed as any other word is.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::DirectionSet;
use super::material::Entry;
use super::outline::Line;
use super::readings::WordFinder;
use crate::text::quote;

/// Where a word lies inside a longer one, its *host*.
#[derive(Debug, Clone, Copy)]
pub(super) struct Nesting {
    /// The host's index among the entries.
    pub host: usize,
    /// The position in the host of the first letter that the two share.
    position: usize,
    is_backwards: bool,
}

impl Nesting {
    /// The line of the word, which has `length` letters, given that of its host.
    pub fn line_in(self, host_line: Line, length: usize) -> Line {
        let line = host_line.part(self.position, length);
        if self.is_backwards { line.reversed() } else { line }
    }
}

pub(super) struct Bank<'a> {
    pub entries: Vec<&'a Entry>,
    /// For each entry, where it lies if it has no place of its own.
    pub nestings: Vec<Option<Nesting>>,
    /// The indexes in `entries` of those that need placing, the longest first.
    pub to_place: Vec<usize>,
    pub finder: WordFinder,
    pub notes: Vec<String>,
}

impl<'a> Bank<'a> {
    pub fn new(entries: Vec<&'a Entry>, directions: DirectionSet) -> Self {
        let mut finder = WordFinder::default();
        let mut by_letters = FxHashMap::<&[char], Vec<usize>>::default();
        for (index, entry) in entries.iter().enumerate() {
            finder.add(&entry.letters);
            by_letters.entry(&entry.letters).or_default().push(index);
        }
        let lengths: BTreeSet<usize> = entries.iter().map(|entry| entry.letters.len()).collect();
        let mut longest_first: Vec<usize> = (0..entries.len()).collect();
        longest_first.sort_by_key(|&index| Reverse(entries[index].letters.len()));

        let nestings = vec![None; entries.len()];
        let mut bank = Self { entries, nestings, to_place: Vec::new(), finder, notes: Vec::new() };
        let mut is_to_place = vec![false; longest_first.len()];
        for host in longest_first {
            if bank.nestings[host].is_some() {
                continue;
            }
            bank.to_place.push(host);
            is_to_place[host] = true;
            for (inner, nesting) in bank.words_inside(host, &by_letters, &lengths) {
                let runs_as_allowed = !nesting.is_backwards || directions.is_reversible();
                let nests =
                    runs_as_allowed && !is_to_place[inner] && bank.nestings[inner].is_none();
                if nests {
                    bank.nestings[inner] = Some(nesting);
                }
                bank.note_reading(inner, nesting, nests);
            }
        }
        bank
    }

    /// Each other entry that can be read inside `host`, where it first occurs.
    fn words_inside(
        &self,
        host: usize,
        by_letters: &FxHashMap<&[char], Vec<usize>>,
        lengths: &BTreeSet<usize>,
    ) -> Vec<(usize, Nesting)> {
        let letters = &self.entries[host].letters;
        let reversed: Vec<char> = letters.iter().rev().copied().collect();
        let mut inside = Vec::new();
        for (spelling, is_backwards) in [(letters, false), (&reversed, true)] {
            for &length in lengths.range(..=letters.len()) {
                for (offset, part) in spelling.windows(length).enumerate() {
                    let position =
                        if is_backwards { letters.len() - length - offset } else { offset };
                    let others =
                        by_letters.get(part).into_iter().flatten().filter(|&&inner| inner != host);
                    inside.extend(
                        others.map(|&inner| (inner, Nesting { host, position, is_backwards })),
                    );
                }
            }
        }
        inside.sort_by_key(|&(inner, _)| inner);
        inside.dedup_by_key(|&mut (inner, _)| inner);
        inside
    }

    fn note_reading(&mut self, inner: usize, nesting: Nesting, is_its_place: bool) {
        let word = quote(&self.entries[inner].text);
        let host = quote(&self.entries[nesting.host].text);
        let manner = if nesting.is_backwards { " backwards" } else { "" };
        self.notes.push(match is_its_place {
            true => format!("{word} lies{manner} inside {host}, and gets no place of its own"),
            false => format!("{word} can also be read{manner} inside {host}"),
        });
    }

    /// The letters of each word that needs placing, the longest first.
    pub fn words_to_place(&self) -> impl ExactSizeIterator<Item = &'a [char]> {
        self.to_place.iter().map(|&index| &self.entries[index].letters[..])
    }
}
