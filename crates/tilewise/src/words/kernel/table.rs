//! The kernel's trie: a double array, in which a child's slot is its parent's base plus its letter.
//!
//! A node is 8 bytes: a bit for each of 40 child letters, 23 bits of base, and a bit that says a word
//! ends here. No two words share a base, so the base also names the word. Nodes that boards reach
//! often come first, and so share cache lines.

use rustc_hash::FxHashMap;

use crate::grid::members;
use crate::simd::Pages;
use crate::words::Trie;

pub(super) const LETTERS: usize = 40;
const BASES: usize = 1 << 23;
/// Slots that follow any base, so that a base plus any letter is a slot.
const BLOCK: usize = 64;
/// The first block is empty, for idle lanes to load. The second holds the root's children.
pub(super) const ROOT: u32 = (BLOCK as u32) << 8;

/// Nodes that are rarer than this are not worth putting in order.
const COLD: usize = 50;

/// The base in the high half of a node.
#[inline(always)]
pub(super) fn base(high: u32) -> u32 {
    high >> 8 & (BASES as u32 - 1)
}

#[derive(Debug)]
pub(crate) struct Table {
    slots: Pages<u64>,
    points: Points,
    /// What each letter of the table spells, the commonest first.
    faces: Vec<Vec<char>>,
    /// Every letter of the word list, whether it is in the table or not.
    ranks: Ranks,
}

/// Where a word's points are kept.
#[derive(Debug)]
pub(super) enum Points {
    /// With up to 32 letters, the bits of the other 8 pick the points from this small table.
    ByLowByte(Box<[u16; 256]>),
    ByBase(Vec<u16>),
}

/// Each letter's place in order of frequency.
#[derive(Debug)]
struct Ranks {
    ascii: [u8; 128],
    others: FxHashMap<char, u8>,
}

impl Ranks {
    const ABSENT: u8 = u8::MAX;
    const RARE: u8 = u8::MAX - 1;

    #[inline]
    fn of(&self, letter: char) -> u8 {
        match self.ascii.get(letter as usize) {
            Some(&rank) => rank,
            None => self.others.get(&letter).copied().unwrap_or(Self::ABSENT),
        }
    }
}

impl Table {
    /// The letter of a cell that no word can use.
    pub const HOLE: u8 = BLOCK as u8 - 1;

    /// Lays out `trie`, unless it is too large. Each of `long_faces`, such as `qu`, becomes a letter
    /// that leads where its own letters do. Only the commonest letters fit.
    pub fn new(trie: &Trie, long_faces: &[Vec<char>], points: impl Fn(u32) -> u64) -> Option<Self> {
        if trie.nodes.len() > BASES {
            return None;
        }
        let counts = letter_counts(trie);
        let mut ranks = Ranks { ascii: [Ranks::ABSENT; 128], others: FxHashMap::default() };
        let is_spelled =
            |face: &&Vec<char>| face.iter().all(|c| counts.iter().any(|(l, _)| l == c));
        let long_faces: Vec<_> = long_faces.iter().filter(is_spelled).take(LETTERS / 4).collect();
        // Long faces come before the rarest letters, as a vector holds only 32.
        let mut faces: Vec<_> = counts.iter().map(|&(letter, _)| vec![letter]).collect();
        let first_long = faces.len().min(26);
        faces.splice(first_long..first_long, long_faces.iter().copied().cloned());
        for (rank, face) in faces.iter().enumerate().filter(|(_, face)| face.len() == 1) {
            let rank = if rank < LETTERS { rank as u8 } else { Ranks::RARE };
            match ranks.ascii.get_mut(face[0] as usize) {
                Some(entry) => *entry = rank,
                None => drop(ranks.others.insert(face[0], rank)),
            }
        }
        faces.truncate(LETTERS);
        let mut table =
            Self { slots: Pages::new(0), points: Points::ByBase(Vec::new()), faces, ranks };
        table.lay_out(trie, &counts, points)?;
        Some(table)
    }

    fn lay_out(
        &mut self,
        trie: &Trie,
        counts: &[(char, usize)],
        points: impl Fn(u32) -> u64,
    ) -> Option<()> {
        let Self { faces, ranks, .. } = &*self;
        // How much rarer each letter makes a path, in steps of a quarter of a halving.
        let rarity = |face: &Vec<char>| {
            let count = counts.iter().find(|(letter, _)| face[..] == [*letter]).map_or(0, |c| c.1);
            let share = (count as f64 / trie.nodes.len() as f64 + 1.0 / counts.len() as f64) / 2.0;
            (-4.0 * (3.0 * share).log2()).clamp(1.0, 40.0) as usize
        };
        let rarities: Vec<usize> = faces.iter().map(rarity).collect();
        let long_faces: Vec<_> = faces.iter().enumerate().filter(|(_, f)| f.len() > 1).collect();
        let long_starts =
            long_faces.iter().fold(0u64, |set, (_, f)| set | 1 << (ranks.of(f[0]) & 63));

        let mut packer = Packer::new(trie.nodes.len());
        let mut slots = vec![0u64; packer.capacity()];
        let mut word_points = vec![0u16; packer.capacity()];
        // The nodes that have a slot and await a base, by rarity; the root has a slot of no use.
        let mut waiting = vec![Vec::new(); COLD + 1];
        waiting[0].push((Trie::ROOT, 2 * BLOCK as u32 - 1));
        let (mut copies, mut children) = (Vec::new(), [0; LETTERS]);
        for rarity in 0..waiting.len() {
            // The rarest are taken from the end, depth first: that reads the trie in its own order.
            match rarity {
                COLD => waiting[rarity].sort_unstable(),
                _ => waiting[rarity].reverse(),
            }
            while let Some((node, slot)) = waiting[rarity].pop() {
                let mut letters = 0u64;
                for child in trie.children(node) {
                    let letter = usize::from(ranks.of(trie.node(child).letter));
                    if letter < LETTERS {
                        letters |= 1 << letter;
                        children[letter] = child;
                    }
                }
                let own = letters;
                for &(letter, face) in long_faces.iter().take_while(|_| own & long_starts != 0) {
                    let in_table = face.iter().all(|&c| usize::from(ranks.of(c)) < LETTERS);
                    letters |= u64::from(in_table && trie.follow(node, face).is_some()) << letter;
                }
                let word = trie.node(node).word();
                let base = if node == Trie::ROOT {
                    BLOCK
                } else {
                    packer.place(letters, word.is_some())?
                };
                if slots.len() < packer.capacity() {
                    slots.resize(packer.capacity(), 0);
                    word_points.resize(packer.capacity(), 0);
                }
                if let Some(id) = word {
                    word_points[base] = points(id).try_into().ok()?;
                }
                slots[slot as usize] =
                    letters | (base as u64) << LETTERS | u64::from(word.is_some()) << 63;
                for letter in members(own) {
                    let rarity = (rarity + rarities[letter]).min(COLD);
                    waiting[rarity].push((children[letter], (base + letter) as u32));
                }
                copies.extend(members(letters ^ own).map(|letter| (base, letter)));
            }
            waiting[rarity] = Vec::new();
        }
        slots[2 * BLOCK - 1] = 0;
        for (parent, letter) in copies {
            let follow = |node: u64, &c: &char| {
                slots[base((node >> 32) as u32) as usize + usize::from(ranks.of(c))]
            };
            slots[parent + letter] = faces[letter].iter().fold((parent as u64) << LETTERS, follow);
        }
        slots.truncate(packer.last_base + BLOCK);
        word_points.truncate(slots.len());
        self.slots = Pages::of(slots.into_iter());
        self.points = match self.move_points_into_nodes(&word_points) {
            Some(points) => Points::ByLowByte(points),
            None => Points::ByBase(word_points),
        };
        Some(())
    }

    fn move_points_into_nodes(&mut self, by_base: &[u16]) -> Option<Box<[u16; 256]>> {
        (self.faces.len() <= 32).then_some(())?;
        let (mut kinds, mut points) = (vec![0u8; 1 << 16], vec![0]);
        for &value in by_base {
            if (kinds[usize::from(value)] == 0) & (value != 0) {
                kinds[usize::from(value)] = points.len().try_into().ok()?;
                points.push(value);
            }
        }
        for node in self.slots.iter_mut() {
            let value = by_base[base((*node >> 32) as u32) as usize];
            *node |= u64::from(kinds[usize::from(value)]) << 32;
        }
        points.resize(256, 0);
        points.try_into().ok()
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
        if face.is_empty() || face.iter().any(|&letter| self.ranks.of(letter) == Ranks::ABSENT) {
            return Some(Self::HOLE);
        }
        let fits = face.iter().all(|&letter| self.ranks.of(letter) != Ranks::RARE);
        self.faces.iter().position(|known| fits && known == face).map(|letter| letter as u8)
    }

    /// What a letter of the table spells; nothing for a hole.
    pub fn face(&self, letter: u8) -> &[char] {
        self.faces.get(usize::from(letter)).map_or(&[], |face| face)
    }
}

/// The letters with the number of nodes that have them, the commonest first.
fn letter_counts(trie: &Trie) -> Vec<(char, usize)> {
    let (mut ascii, mut others) = ([0; 128], FxHashMap::default());
    for node in &trie.nodes[1..] {
        match ascii.get_mut(node.letter as usize) {
            Some(count) => *count += 1,
            None => *others.entry(node.letter).or_default() += 1,
        }
    }
    let mut counts: Vec<_> = ('\0'..).zip(ascii).filter(|&(_, n)| n > 0).chain(others).collect();
    counts.sort_unstable_by_key(|&(letter, count)| (std::cmp::Reverse(count), letter));
    counts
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
        let like = match letters.count_ones() {
            1 => BLOCK + letters.trailing_zeros() as usize,
            children => children as usize,
        };
        let cursor = &mut self.cursors[usize::from(is_word)][like];
        loop {
            if *cursor + 2 >= self.taken_slots.len() {
                self.taken_slots.resize(*cursor * 5 / 4 + 8, 0);
                self.word_bases.resize(self.taken_slots.len(), 0);
            }
            let taken = u128::from(self.taken_slots[*cursor + 1]) << 64
                | u128::from(self.taken_slots[*cursor]);
            let barred = if is_word { self.word_bases[*cursor] } else { 0 };
            let barred =
                members(letters).fold(barred, |all, letter| all | (taken >> letter) as u64);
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
