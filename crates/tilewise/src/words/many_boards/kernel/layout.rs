//! Gives each node of the table its slot. Nodes that boards reach often come first, and so share
//! cache lines.

use std::hint::select_unpredictable;

use super::table::{BASES, BLOCK, LETTERS, Letters, Points, base};
use crate::grid::members;
use crate::limits;
use crate::simd::Pages;

/// Nodes that are rarer than this are not worth putting in order.
const COLD: u8 = 50;
/// In a node's children, a bit that no letter has.
const WORD: u64 = 1 << 63;

/// A prefix of some words.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Prefix {
    children: u64,
    /// The number of the prefix that is one letter shorter. Once this one is placed, its own base.
    link: u32,
    points: u16,
    letter: u8,
    /// How unlikely a board is to spell it, in quarters of a halving.
    rarity: u8,
}

/// The prefixes of a word list, in its order. The first is the empty one.
pub(super) struct Outline<'a> {
    letters: &'a Letters,
    prefixes: Pages<Prefix>,
    /// The greatest divisor of all the points, and the most of them.
    unit: u16,
    most: u16,
}

impl<'a> Outline<'a> {
    /// `length` is at least the number of letters in all the `words`.
    pub fn new<'w>(
        words: impl Iterator<Item = (&'w str, u64)>,
        letters: &'a Letters,
        length: u64,
    ) -> Option<Self> {
        let mut rarities = [COLD; BLOCK];
        for (letter, (_, share)) in letters.faces.iter().enumerate() {
            let share = (share + 1.0 / letters.faces.len() as f64) / 2.0;
            rarities[letter] = (-4.0 * (3.0 * share).log2()).clamp(1.0, 40.0) as u8;
        }
        let mut pages = Pages::<Prefix>::new(length.min(BASES as u64) as usize + 1);
        let (prefixes, mut used) = (&mut pages[..], 1);
        let (mut unit, mut most, mut is_known) = (0, 0, vec![false; 1 << 16]);
        // By length in bytes, the prefixes of the last word.
        let (mut trail, mut last) = (vec![0; 4 * limits::WORD_LETTERS + 1], "");
        'words: for (word, points) in words {
            let shared = word.bytes().zip(last.bytes()).take_while(|(a, b)| a == b).count();
            let mut end = word.floor_char_boundary(shared);
            let mut parent = trail[end] as usize;
            for next in word[end..].chars() {
                let letter = usize::from(letters.number(next)) % BLOCK;
                if letter >= LETTERS {
                    last = &word[..end];
                    continue 'words;
                }
                prefixes[parent].children |= 1 << letter;
                let rarity = (prefixes[parent].rarity + rarities[letter]).min(COLD);
                *prefixes.get_mut(used)? = Prefix {
                    link: parent as u32,
                    letter: letter as u8,
                    rarity,
                    ..Prefix::default()
                };
                (parent, used, end) = (used, used + 1, end + next.len_utf8());
                trail[end] = parent as u32;
            }
            let points = u16::try_from(points).ok()?;
            (prefixes[parent].children, prefixes[parent].points, last) = (WORD, points, word);
            if !std::mem::replace(&mut is_known[usize::from(points)], true) {
                (unit, most) = (num_integer::gcd(unit, points), most.max(points));
            }
        }
        pages.truncate(used);
        Some(Self { letters, prefixes: pages, unit: unit.max(1), most })
    }

    /// The prefixes but the first, the least rare first. Each comes after its parent.
    fn order(&self) -> Vec<u32> {
        let mut starts = [0; COLD as usize + 2];
        self.prefixes[1..].iter().for_each(|prefix| starts[usize::from(prefix.rarity) + 1] += 1);
        (1..starts.len()).for_each(|rarity| starts[rarity] += starts[rarity - 1]);
        let mut order = vec![0; self.prefixes.len() - 1];
        for (number, prefix) in (0..).zip(&*self.prefixes).skip(1) {
            let start = &mut starts[usize::from(prefix.rarity)];
            order[*start] = number;
            *start += 1;
        }
        order
    }

    /// Each prefix that goes on with the letters of a long face, and that face's own letter.
    fn leaps(&self) -> Vec<(usize, usize)> {
        let (prefixes, mut leaps) = (&self.prefixes[..], Vec::new());
        for (letter, (face, _)) in self.letters.faces.iter().enumerate().filter(|f| f.1.0.len() > 1)
        {
            let numbers: Vec<u8> = face.iter().rev().map(|&c| self.letters.number(c)).collect();
            let back = |at: usize, &number: &u8| {
                (at != 0 && prefixes[at].letter == number).then_some(prefixes[at].link as usize)
            };
            // One test for the last two letters, which is seldom met and so well predicted.
            let ends_alike = |&at: &usize| {
                let Prefix { letter, link, .. } = prefixes[at];
                (letter ^ numbers[0]) | (prefixes[link as usize].letter ^ numbers[1]) == 0
            };
            let ends = (1..prefixes.len()).filter(ends_alike);
            leaps.extend(ends.filter_map(|at| Some((numbers.iter().try_fold(at, back)?, letter))));
        }
        leaps
    }

    pub fn lay_out(mut self) -> Option<(Pages<u64>, Points)> {
        let in_nodes = self.letters.faces.len() <= 32 && self.most / self.unit <= 255;
        let (order, leaps) = (self.order(), self.leaps());
        let prefixes = &mut self.prefixes[..];
        let (mut packer, mut by_base) = (Packer::new(prefixes.len()), Vec::new());
        leaps.iter().for_each(|&(from, letter)| prefixes[from].children |= 1 << letter);
        let mut slots = Pages::<u64>::new(packer.capacity());
        prefixes[0].link = BLOCK as u32;
        for number in order {
            let Prefix { children, link, points, letter, .. } = prefixes[number as usize];
            let own = packer.place(children & !WORD, children & WORD != 0)?;
            if slots.len() < packer.capacity() {
                slots = slots.grown(packer.capacity());
            }
            let mut node = children | (own as u64) << LETTERS;
            if in_nodes {
                node |= u64::from(points / self.unit) << 32;
            } else if children & WORD != 0 {
                by_base.resize(packer.capacity(), 0);
                by_base[own] = points;
            }
            slots[prefixes[link as usize].link as usize + usize::from(letter)] = node;
            prefixes[number as usize].link = own as u32;
        }
        // A long face's slot holds a copy of the node that its letters lead to.
        for (from, letter) in leaps {
            let from = prefixes[from].link as usize;
            let follow = |node: u64, &next: &char| {
                slots[base((node >> 32) as u32) as usize + usize::from(self.letters.number(next))]
            };
            let (face, _) = &self.letters.faces[letter];
            slots[from + letter] = face.iter().fold((from as u64) << LETTERS, follow);
        }
        slots.truncate(packer.last_base + BLOCK);
        let unit = self.unit;
        Some((slots, if in_nodes { Points::InNodes { unit } } else { Points::ByBase(by_base) }))
    }
}

/// Finds each node a base at which its children's slots are free.
struct Packer {
    taken_slots: Vec<u64>,
    word_bases: Vec<u64>,
    /// Where the last search for a like set of children ended, in words of 64 bases.
    cursors: [[usize; 2 * BLOCK]; 2],
    last_base: usize,
}

impl Packer {
    fn new(nodes: usize) -> Self {
        let word_bases = vec![0; nodes / 60 + 8];
        let mut taken_slots = word_bases.clone();
        taken_slots[..2].fill(u64::MAX);
        Self { taken_slots, word_bases, cursors: [[0; 2 * BLOCK]; 2], last_base: BLOCK }
    }

    fn capacity(&self) -> usize {
        self.taken_slots.len() * 64
    }

    #[inline]
    fn place(&mut self, letters: u64, is_word: bool) -> Option<usize> {
        // Most nodes have at most two children, and for those nothing here takes a branch.
        let rest = letters & letters.wrapping_sub(1);
        let more = rest & rest.wrapping_sub(1);
        let [first, second] =
            [letters, if rest == 0 { letters } else { rest }].map(u64::trailing_zeros);
        let all_if = |test: bool| 0u64.wrapping_sub(test.into());
        let like = select_unpredictable(rest == 0, first as usize, 65 + usize::from(more != 0));
        let cursor = &mut self.cursors[usize::from(is_word)][like];
        // Gaps further back cost more to find than they save: about 1% of the slots.
        *cursor = (*cursor).max((self.last_base / 64).saturating_sub(2));
        loop {
            if *cursor + 2 >= self.taken_slots.len() {
                self.taken_slots.resize(*cursor * 5 / 4 + 8, 0);
                self.word_bases.resize(self.taken_slots.len(), 0);
            }
            let taken = u128::from(self.taken_slots[*cursor + 1]) << 64
                | u128::from(self.taken_slots[*cursor]);
            let barred = self.word_bases[*cursor] & all_if(is_word)
                | (taken >> first | taken >> second) as u64 & all_if(letters != 0);
            let barred = members(more).fold(barred, |all, letter| all | (taken >> letter) as u64);
            if barred != u64::MAX {
                let offset = barred.trailing_ones();
                let taken = taken | u128::from(letters) << offset;
                self.taken_slots[*cursor] = taken as u64;
                self.taken_slots[*cursor + 1] = (taken >> 64) as u64;
                self.word_bases[*cursor] |= u64::from(is_word) << offset;
                let base = *cursor * 64 + offset as usize;
                self.last_base = self.last_base.max(base);
                return (base < BASES).then_some(base);
            }
            *cursor += 1;
        }
    }
}
