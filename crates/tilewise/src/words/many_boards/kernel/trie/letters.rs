//! Spells the letters of a word list in at most 32 letter ids.
//!
//! A list of up to 32 letters has an id for each, and ids to spare go to tiles such as `qu`. In a
//! larger alphabet the rarer letters are *escaped*: each is a lead id and then some digits in
//! base 32, much as UTF-8 spells a character in several bytes.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

/// The ids that a node can have children for: its letter mask has a bit for each.
pub(crate) const TRIE_IDS: usize = 32;
/// The most leads that may displace common letters. Past that, escaped letters get another digit.
const FEW_LEADS: usize = 4;

/// An edge of the trie, or one of two marks for cells. It is always below [`COUNT`](Self::COUNT),
/// which `unsafe` code relies on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, bytemuck::NoUninit, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct LetterId(u8);

impl LetterId {
    pub const COUNT: usize = 64;
    /// The id of a cell that no word can use: a hole, or a tile with a letter that is in no word.
    pub const HOLE: Self = Self(Self::COUNT as u8 - 1);
    /// The id of a tile that stands for any letter.
    pub const BLANK: Self = Self(Self::COUNT as u8 - 2);

    /// A number that is no id wraps round to one.
    #[inline(always)]
    pub const fn new(index: usize) -> Self {
        Self((index % Self::COUNT) as u8)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The letter mask of this id alone. That of a hole or a blank is empty.
    #[inline(always)]
    pub fn mask(self) -> u32 {
        (1u64 << self.0) as u32
    }
}

/// A letter's place in the order of frequency. The commonest is 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct LetterRank(pub u32);

/// How the ids are shared out between single letters and escaped ones.
#[derive(Debug, Clone, Copy)]
struct Escapes {
    /// This many of the commonest letters have their rank as their id.
    singles: usize,
    /// This many ids, after those, start an escaped letter.
    leads: usize,
    /// The ids that follow a lead.
    digits: u32,
}

impl Escapes {
    /// `counts` says how often each letter occurs, the commonest first.
    fn new(counts: &[u64]) -> Self {
        if counts.len() <= TRIE_IDS {
            return Self { singles: counts.len(), leads: 0, digits: 0 };
        }
        let mut few_leads = (1..).flat_map(|digits| {
            (1..=FEW_LEADS).map(move |leads| Self { singles: TRIE_IDS - leads, leads, digits })
        });
        let mut all_leads = (1..).map(|digits| Self { singles: 0, leads: TRIE_IDS, digits });
        let fits = |escapes: &Self| escapes.capacity() >= counts.len();
        // Where most of the text would be escaped anyway, as in Korean, more leads make a letter
        // mask say more about which letters can follow.
        let common: u64 = counts[..TRIE_IDS].iter().sum();
        let rare: u64 = counts[TRIE_IDS..].iter().sum();
        let chosen = if common > rare { few_leads.find(fits) } else { all_leads.find(fits) };
        chosen.expect("enough digits spell any number of letters")
    }

    fn capacity(self) -> usize {
        self.singles + self.leads * TRIE_IDS.pow(self.digits)
    }
}

/// The ids of a word list's letters.
#[derive(Debug)]
pub(crate) struct LetterNumbering {
    by_rank: Vec<char>,
    ascii_ranks: [Option<LetterRank>; 128],
    other_ranks: FxHashMap<char, LetterRank>,
    escapes: Escapes,
    /// The tiles of several letters that have an id. Their ids follow those of the letters.
    numbered_tiles: Vec<Vec<char>>,
    /// For each id, its share of all the letters in the words.
    frequencies: [f64; TRIE_IDS],
}

impl LetterNumbering {
    pub(super) fn new(letter_counts: &BTreeMap<char, u64>, numbered_tiles: &[Vec<char>]) -> Self {
        let mut by_rank: Vec<char> = letter_counts.keys().copied().collect();
        by_rank.sort_by_cached_key(|letter| Reverse(letter_counts[letter]));
        let counts: Vec<u64> = by_rank.iter().map(|letter| letter_counts[letter]).collect();

        let mut ascii_ranks = [None; 128];
        let mut other_ranks = FxHashMap::default();
        for (rank, &letter) in (0..).map(LetterRank).zip(&by_rank) {
            if letter.is_ascii() {
                ascii_ranks[letter as usize] = Some(rank);
            } else {
                other_ranks.insert(letter, rank);
            }
        }
        let numbered_tiles = numbered_tiles
            .iter()
            .filter(|tile| tile.iter().all(|letter| letter_counts.contains_key(letter)))
            .take(TRIE_IDS.saturating_sub(by_rank.len()));
        let mut numbering = Self {
            numbered_tiles: numbered_tiles.cloned().collect(),
            by_rank,
            ascii_ranks,
            other_ranks,
            escapes: Escapes::new(&counts),
            frequencies: [0.0; TRIE_IDS],
        };
        let total: u64 = counts.iter().sum();
        for (rank, count) in (0..).map(LetterRank).zip(counts) {
            let first_id = numbering.first_id(rank);
            numbering.frequencies[first_id.index()] += count as f64 / total as f64;
        }
        numbering
    }

    /// The list's letters, the commonest first.
    pub fn by_rank(&self) -> &[char] {
        &self.by_rank
    }

    /// It is `None` for a letter that is in no word.
    #[inline]
    pub fn rank(&self, letter: char) -> Option<LetterRank> {
        match self.ascii_ranks.get(letter as usize) {
            Some(&rank) => rank,
            None => self.other_ranks.get(&letter).copied(),
        }
    }

    /// The id of a single letter, or the lead of an escaped one.
    #[inline]
    pub(super) fn first_id(&self, rank: LetterRank) -> LetterId {
        let Escapes { singles, leads, .. } = self.escapes;
        match (rank.0 as usize).checked_sub(singles) {
            None => LetterId::new(rank.0 as usize),
            Some(escaped) => LetterId::new(singles + escaped % leads),
        }
    }

    /// The ids that follow a letter's [first](Self::first_id), the lowest digit first.
    #[inline]
    pub(super) fn digits(&self, rank: LetterRank) -> impl Iterator<Item = LetterId> + use<> {
        let Escapes { singles, leads, digits } = self.escapes;
        let number = (rank.0 as usize).checked_sub(singles).map(|escaped| escaped / leads);
        let places = 0..if number.is_some() { digits } else { 0 };
        let number = number.unwrap_or(0);
        places.map(move |place| LetterId::new(number / TRIE_IDS.pow(place) % TRIE_IDS))
    }

    /// The letter that starts with `lead`, and whose [`digits`](Self::digits) make `number`.
    pub(super) fn escaped_rank(&self, lead: LetterId, number: usize) -> LetterRank {
        LetterRank((lead.index() + number * self.escapes.leads) as u32)
    }

    /// The number of [`digits`](Self::digits) of an escaped letter.
    pub(super) fn digit_count(&self) -> u32 {
        self.escapes.digits
    }

    /// The letter mask of the ids that are whole letters.
    #[inline(always)]
    pub fn singles_mask(&self) -> u32 {
        mask_of(0..self.escapes.singles)
    }

    /// The letter mask of the ids that start escaped letters.
    #[inline(always)]
    pub fn leads_mask(&self) -> u32 {
        mask_of(self.escapes.singles..self.escapes.singles + self.escapes.leads)
    }

    pub(super) fn frequencies(&self) -> &[f64; TRIE_IDS] {
        &self.frequencies
    }

    /// The tiles of several letters that have an id, each with that id.
    pub(super) fn numbered_tiles(&self) -> impl Iterator<Item = (LetterId, &[char])> {
        let ids = (self.by_rank.len()..).map(LetterId::new);
        ids.zip(self.numbered_tiles.iter().map(Vec::as_slice))
    }

    /// The ids of these letters in turn. It is `None` if one of them is in no word.
    pub fn ids_of_letters(&self, letters: impl IntoIterator<Item = char>) -> Option<Vec<LetterId>> {
        let mut ids = Vec::new();
        for letter in letters {
            let rank = self.rank(letter)?;
            ids.push(self.first_id(rank));
            ids.extend(self.digits(rank));
        }
        Some(ids)
    }

    /// The fewest ids that spell a tile. It is `None` if one of its letters is in no word.
    pub fn ids_of_tile(&self, letters: &[char]) -> Option<Vec<LetterId>> {
        match self.numbered_tiles().find(|&(_, tile)| tile == letters) {
            Some((id, _)) => Some(vec![id]),
            None => self.ids_of_letters(letters.iter().copied()),
        }
    }

    /// The letters of a tile that is spelled by this one id. A hole has none.
    pub fn letters_of(&self, id: LetterId) -> &[char] {
        if id.index() < self.escapes.singles {
            return std::slice::from_ref(&self.by_rank[id.index()]);
        }
        self.numbered_tiles().find(|&(other, _)| other == id).map_or(&[], |(_, tile)| tile)
    }
}

#[inline(always)]
fn mask_of(ids: Range<usize>) -> u32 {
    ((1u64 << ids.end) - (1u64 << ids.start)) as u32
}
