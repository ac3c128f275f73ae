//! The kernel's trie: a double array, in which a child's slot is its parent's base plus its letter.
//!
//! A node is 8 bytes: a bit for each of 40 child letters, 23 bits of base, and a bit that says a word
//! ends here. No two words share a base, so the base also names the word.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::layout::Outline;
use crate::simd::Pages;

pub(super) const LETTERS: usize = 40;
pub(super) const BASES: usize = 1 << 23;
/// Slots that follow any base, so that a base plus any letter is a slot.
pub(super) const BLOCK: usize = 64;
/// The first block is empty, for idle lanes to load. The second holds the root's children.
pub(super) const ROOT: u32 = (BLOCK as u32) << 8;

/// The base in the high half of a node.
#[inline(always)]
pub(super) fn base(high: u32) -> u32 {
    high >> 8 & (BASES as u32 - 1)
}

#[derive(Debug)]
pub(crate) struct Table {
    slots: Pages<u64>,
    points: Points,
    letters: Letters,
}

/// Where a word's points are kept.
#[derive(Debug)]
pub(super) enum Points {
    /// With up to 32 letters, the bits of the other 8 hold them, as a number of units.
    InNodes {
        unit: u16,
    },
    ByBase(Vec<u16>),
}

/// The letters of a word list, numbered by how common they are.
#[derive(Debug)]
pub(super) struct Letters {
    /// What each letter of the table spells, and the share of the list's letters that it is.
    pub faces: Vec<(Vec<char>, f64)>,
    ascii: [u8; 128],
    others: FxHashMap<char, u8>,
}

impl Letters {
    /// The numbers of a letter that the list has and the table does not, and of one in neither.
    const RARE: u8 = Table::HOLE - 1;
    const ABSENT: u8 = Table::HOLE;

    fn new(counts: &BTreeMap<char, u64>, long_faces: &[Vec<char>]) -> Self {
        let all: u64 = counts.values().sum();
        let mut faces: Vec<_> =
            counts.iter().map(|(&letter, &n)| (vec![letter], n as f64 / all as f64)).collect();
        faces.sort_by(|a, b| b.1.total_cmp(&a.1));
        let is_spelled = |face: &&Vec<char>| face.iter().all(|c| counts.contains_key(c));
        let long_faces = long_faces.iter().filter(is_spelled).take(LETTERS / 4);
        // Long faces come before the rarest letters, as a vector holds only 32.
        let first_long = faces.len().min(26);
        faces.splice(first_long..first_long, long_faces.map(|face| (face.clone(), 0.0)));
        let (mut ascii, mut others) = ([Self::ABSENT; 128], FxHashMap::default());
        for (number, (face, _)) in faces.iter().enumerate().filter(|(_, f)| f.0.len() == 1) {
            let number = if number < LETTERS { number as u8 } else { Self::RARE };
            match ascii.get_mut(face[0] as usize) {
                Some(entry) => *entry = number,
                None => drop(others.insert(face[0], number)),
            }
        }
        faces.truncate(LETTERS);
        Self { faces, ascii, others }
    }

    /// It is below [`LETTERS`] if the table has the letter, and below [`BLOCK`] in any case.
    #[inline]
    pub fn number(&self, letter: char) -> u8 {
        match self.ascii.get(letter as usize) {
            Some(&number) => number,
            None => self.others.get(&letter).copied().unwrap_or(Self::ABSENT),
        }
    }
}

impl Table {
    /// The letter of a cell that no word can use.
    pub const HOLE: u8 = BLOCK as u8 - 1;

    /// Lays out sorted, distinct words with their points, unless they are too many or score too much.
    /// `counts` says how often each letter is in them, and only the commonest fit. Each of
    /// `long_faces`, such as `qu`, becomes a letter that leads where its own letters do.
    pub fn new<'a>(
        words: impl Iterator<Item = (&'a str, u64)>,
        counts: &BTreeMap<char, u64>,
        long_faces: &[Vec<char>],
    ) -> Option<Self> {
        let letters = Letters::new(counts, long_faces);
        let (slots, points) = Outline::new(words, &letters, counts.values().sum())?.lay_out()?;
        Some(Self { slots, points, letters })
    }

    /// The nodes. For each of them, its base plus `HOLE` is less than their number.
    pub(super) fn slots(&self) -> &[u64] {
        &self.slots
    }

    pub(super) fn points(&self) -> &Points {
        &self.points
    }

    /// The table's letter for a tile that spells `face`, if it has one.
    pub fn letter(&self, face: &[char]) -> Option<u8> {
        let has = |number| face.iter().any(|&letter| self.letters.number(letter) == number);
        if face.is_empty() || has(Letters::ABSENT) {
            return Some(Self::HOLE);
        }
        let letter = self.letters.faces.iter().position(|(known, _)| known == face)?;
        (!has(Letters::RARE)).then_some(letter as u8)
    }

    /// What a letter of the table spells; nothing for a hole.
    pub fn face(&self, letter: u8) -> &[char] {
        self.letters.faces.get(usize::from(letter)).map_or(&[], |(face, _)| face)
    }
}
