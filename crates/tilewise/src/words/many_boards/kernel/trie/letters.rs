//! Gives small numbers to the letters of a word list, and to its tiles of several letters.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

/// The most letters that the trie has: a node has a bit for each.
pub(crate) const MAX_LETTERS: usize = 40;
/// The most long tiles that get an id, so that most ids are left for single letters.
const MAX_LONG_TILES: usize = 10;
/// Long tiles come after this many letters and before any rarer ones, because the vector form
/// takes only the first 32 ids.
const LETTERS_BEFORE_LONG_TILES: usize = 26;

/// The number of a letter or a long tile. It is always below [`COUNT`](Self::COUNT), which
/// `unsafe` code relies on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct LetterId(u32);

impl LetterId {
    pub const COUNT: usize = 64;
    /// The id of a cell that no word can use: a hole, or a letter that is in no word.
    pub const HOLE: Self = Self(Self::COUNT as u32 - 1);
    /// The id of every letter that is in some word, but is too rare to be in the trie.
    const TOO_RARE: Self = Self(Self::COUNT as u32 - 2);

    /// The inverse of [`byte`](Self::byte). A byte that is no id wraps round to one.
    #[inline(always)]
    pub fn from_byte(byte: u8) -> Self {
        Self(u32::from(byte) % Self::COUNT as u32)
    }

    /// The form in which boards are stored.
    #[inline(always)]
    pub const fn byte(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A letter, or a tile of several, that has an id.
#[derive(Debug)]
pub(super) struct NumberedLetter {
    pub spelling: Vec<char>,
    /// Its share of all the letters in the words. It is 0 for a long tile.
    pub frequency: f64,
}

/// The ids of a word list's letters. The commonest letter is 0.
#[derive(Debug)]
pub(super) struct LetterNumbering {
    by_id: Vec<NumberedLetter>,
    ascii_ids: [LetterId; 128],
    other_ids: FxHashMap<char, LetterId>,
}

impl LetterNumbering {
    pub fn new(letter_counts: &BTreeMap<char, u64>, long_tiles: &[Vec<char>]) -> Self {
        let total: u64 = letter_counts.values().sum();
        let mut by_id = Vec::new();
        for (&letter, &count) in letter_counts {
            let frequency = count as f64 / total as f64;
            by_id.push(NumberedLetter { spelling: vec![letter], frequency });
        }
        by_id.sort_by(|a, b| b.frequency.total_cmp(&a.frequency));

        let usable_tiles = long_tiles
            .iter()
            .filter(|tile| tile.iter().all(|letter| letter_counts.contains_key(letter)))
            .take(MAX_LONG_TILES)
            .map(|tile| NumberedLetter { spelling: tile.clone(), frequency: 0.0 });
        let first_long = by_id.len().min(LETTERS_BEFORE_LONG_TILES);
        by_id.splice(first_long..first_long, usable_tiles);

        let mut ascii_ids = [LetterId::HOLE; 128];
        let mut other_ids = FxHashMap::default();
        for (index, numbered) in by_id.iter().enumerate() {
            let [letter] = numbered.spelling[..] else {
                continue;
            };
            let id = if index < MAX_LETTERS { LetterId(index as u32) } else { LetterId::TOO_RARE };
            if letter.is_ascii() {
                ascii_ids[letter as usize] = id;
            } else {
                other_ids.insert(letter, id);
            }
        }
        by_id.truncate(MAX_LETTERS);
        Self { by_id, ascii_ids, other_ids }
    }

    /// How many letters and long tiles the trie has.
    pub fn len(&self) -> usize {
        self.by_id.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (LetterId, &NumberedLetter)> {
        self.by_id.iter().enumerate().map(|(index, letter)| (LetterId(index as u32), letter))
    }

    /// The id of a single letter. It is below [`MAX_LETTERS`] if the trie has the letter.
    #[inline]
    pub fn id(&self, letter: char) -> LetterId {
        match self.ascii_ids.get(letter as usize) {
            Some(&id) => id,
            None => self.other_ids.get(&letter).copied().unwrap_or(LetterId::HOLE),
        }
    }

    /// The id of a tile. It is `None` if the tile could be part of a word, but has no id.
    pub fn id_of_tile(&self, spelling: &[char]) -> Option<LetterId> {
        let has_letter = |id| spelling.iter().any(|&letter| self.id(letter) == id);
        if spelling.is_empty() || has_letter(LetterId::HOLE) {
            return Some(LetterId::HOLE);
        }
        if has_letter(LetterId::TOO_RARE) {
            return None;
        }
        let (id, _) = self.iter().find(|(_, letter)| letter.spelling == spelling)?;
        Some(id)
    }

    /// The letters that an id stands for. A hole has none.
    pub fn spelling(&self, id: LetterId) -> &[char] {
        self.by_id.get(id.index()).map_or(&[], |letter| &letter.spelling)
    }
}
