//! The first stage of building the trie: a list of the words' prefixes, each with its parent.

use super::double_array::Base;
use super::letters::LetterNumbering;
use super::{LetterId, MAX_LETTERS, PackedNode};
use crate::limits;
use crate::simd::HugePageBuffer;

/// Prefixes that are at least this rare are not worth putting in order.
const MAX_RARITY: u8 = 50;
/// The most that one letter adds to the rarity of a prefix.
const MAX_LETTER_RARITY: f64 = 40.0;
/// A rarity grows by this much for each halving of the chance that a board spells the prefix.
const RARITY_PER_HALVING: f64 = 4.0;
/// A rough number of cells that could give a path its next letter.
const CHANCES_PER_STEP: f64 = 3.0;

/// An index into a [`PrefixList`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PrefixId(u32);

impl PrefixId {
    /// The empty prefix.
    pub const ROOT: Self = Self(0);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A prefix of some words, which becomes a node.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct TriePrefix {
    /// A letter mask of its children, with [`PackedNode::IS_WORD`] if it is a word.
    pub children_and_flag: u64,
    /// Its parent until it is laid out, and then its base. Sharing keeps the struct at 16 bytes.
    parent_or_base: u32,
    pub points: u16,
    last_letter: u8,
    /// How unlikely a board is to spell it, on a logarithmic scale.
    rarity: u8,
}

impl TriePrefix {
    /// Valid only before [`set_base`](Self::set_base).
    #[inline(always)]
    pub fn parent(&self) -> PrefixId {
        PrefixId(self.parent_or_base)
    }

    /// Valid only after [`set_base`](Self::set_base).
    #[inline(always)]
    pub fn base(&self) -> Base {
        Base(self.parent_or_base)
    }

    #[inline(always)]
    pub fn set_base(&mut self, base: Base) {
        self.parent_or_base = base.0;
    }

    #[inline(always)]
    pub fn last_letter(&self) -> LetterId {
        LetterId::from_byte(self.last_letter)
    }
}

/// The prefixes of a sorted word list, in its order. The first is the empty one.
pub(super) struct PrefixList {
    pub prefixes: HugePageBuffer<TriePrefix>,
    /// The greatest common divisor of the words' points, or 1 if they are all 0.
    pub point_unit: u16,
    pub max_points: u16,
}

impl PrefixList {
    /// `total_letters` is at least the number of letters in all the `words`. It is `None` if there
    /// are too many prefixes, or if a word has more points than a `u16` holds.
    pub fn new<'a>(
        words: impl Iterator<Item = (&'a str, u64)>,
        letters: &LetterNumbering,
        total_letters: u64,
    ) -> Option<Self> {
        let letter_rarities = letter_rarities(letters);
        let capacity = total_letters.min(Base::LIMIT as u64) as usize + 1;
        let mut buffer = HugePageBuffer::<TriePrefix>::new(capacity);
        let prefixes = &mut buffer[..];
        let mut len = 1;
        let mut point_values = PointValues::new();
        // The list is sorted, so a word's known prefixes are those that it shares with the last.
        let mut last_word = "";
        let mut prefix_by_bytes =
            vec![PrefixId::ROOT; char::MAX_LEN_UTF8 * limits::WORD_LETTERS + 1];
        'words: for (word, points) in words {
            let mut bytes = shared_bytes(word, last_word);
            let mut current = prefix_by_bytes[bytes];
            for next in word[bytes..].chars() {
                let letter = letters.id(next);
                if letter.index() >= MAX_LETTERS {
                    last_word = &word[..bytes];
                    continue 'words;
                }
                let parent = &mut prefixes[current.index()];
                parent.children_and_flag |= 1 << letter.index();
                let rarity = (parent.rarity + letter_rarities[letter.index()]).min(MAX_RARITY);
                *prefixes.get_mut(len)? = TriePrefix {
                    children_and_flag: 0,
                    parent_or_base: current.0,
                    points: 0,
                    last_letter: letter.byte(),
                    rarity,
                };
                current = PrefixId(len as u32);
                len += 1;
                bytes += next.len_utf8();
                prefix_by_bytes[bytes] = current;
            }
            let points = u16::try_from(points).ok()?;
            // A word sorts before all that extend it, so its prefix has no children yet.
            let whole_word = &mut prefixes[current.index()];
            whole_word.children_and_flag = PackedNode::IS_WORD;
            whole_word.points = points;
            point_values.add(points);
            last_word = word;
        }
        buffer.truncate(len);
        let point_unit = point_values.divisor.max(1);
        Some(Self { prefixes: buffer, point_unit, max_points: point_values.max })
    }

    /// All the prefixes but the empty one, the likeliest first. Each comes after its parent.
    pub fn likeliest_first(&self) -> Vec<PrefixId> {
        // This is a counting sort. It is stable, and no prefix is likelier than its parent.
        let prefixes = &self.prefixes[1..];
        let mut starts = [0; MAX_RARITY as usize + 2];
        for prefix in prefixes {
            starts[usize::from(prefix.rarity) + 1] += 1;
        }
        for rarity in 1..starts.len() {
            starts[rarity] += starts[rarity - 1];
        }
        let mut order = vec![PrefixId::ROOT; prefixes.len()];
        for (id, prefix) in (1..).zip(prefixes) {
            let start = &mut starts[usize::from(prefix.rarity)];
            order[*start] = PrefixId(id);
            *start += 1;
        }
        order
    }

    /// The prefixes that can be followed by all the letters of `tile`, which has at least two.
    pub fn followed_by(&self, tile: &[LetterId]) -> Vec<PrefixId> {
        let prefixes = &self.prefixes[..];
        let last = tile[tile.len() - 1].byte();
        let second_last = tile[tile.len() - 2].byte();
        let mut found = Vec::new();
        for (id, prefix) in (1..).zip(&prefixes[1..]) {
            // One branch tests the last two letters, as it is seldom taken and so well predicted.
            let parent = &prefixes[prefix.parent().index()];
            if (prefix.last_letter ^ last) | (parent.last_letter ^ second_last) == 0 {
                found.extend(self.strip_suffix(PrefixId(id), tile));
            }
        }
        found
    }

    /// What is left of a prefix without `suffix`, if it ends with that.
    fn strip_suffix(&self, mut id: PrefixId, suffix: &[LetterId]) -> Option<PrefixId> {
        for &letter in suffix.iter().rev() {
            let prefix = &self.prefixes[id.index()];
            if id == PrefixId::ROOT || prefix.last_letter() != letter {
                return None;
            }
            id = prefix.parent();
        }
        Some(id)
    }
}

/// The length in bytes of the whole letters with which both words start.
#[inline(always)]
fn shared_bytes(word: &str, other: &str) -> usize {
    let equal_bytes = word.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
    word.floor_char_boundary(equal_bytes)
}

/// How much rarer each letter makes a prefix. It affects only speed.
fn letter_rarities(letters: &LetterNumbering) -> [u8; MAX_LETTERS] {
    let mut rarities = [MAX_RARITY; MAX_LETTERS];
    for (id, letter) in letters.iter() {
        // Boards are taken to be halfway between the words' own letters and an even draw.
        let frequency = (letter.frequency + 1.0 / letters.len() as f64) / 2.0;
        let halvings = -(CHANCES_PER_STEP * frequency).log2();
        rarities[id.index()] = (RARITY_PER_HALVING * halvings).clamp(1.0, MAX_LETTER_RARITY) as u8;
    }
    rarities
}

/// The greatest common divisor and the maximum of the points so far.
struct PointValues {
    divisor: u16,
    max: u16,
    /// Most words repeat an earlier value, and this spares them the search for a divisor.
    is_added: Vec<bool>,
}

impl PointValues {
    fn new() -> Self {
        Self { divisor: 0, max: 0, is_added: vec![false; 1 << u16::BITS] }
    }

    #[inline(always)]
    fn add(&mut self, points: u16) {
        if !std::mem::replace(&mut self.is_added[usize::from(points)], true) {
            self.divisor = num_integer::gcd(self.divisor, points);
            self.max = self.max.max(points);
        }
    }
}
