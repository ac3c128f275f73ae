//! The first stage of building the trie: a list of the words' prefixes, each with its parent.

use super::{Base, LetterId, LetterNumbering, TRIE_IDS};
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
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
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
    /// A letter mask of its children.
    pub children: u32,
    /// Its parent until it is laid out, and then its base. Sharing keeps the struct at 16 bytes.
    parent_or_base: u32,
    pub points: u32,
    /// 1 if it is a word, and 0 if not.
    word_flag: u16,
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
        LetterId::new(self.last_letter.into())
    }

    #[inline(always)]
    pub fn is_word(&self) -> bool {
        self.word_flag != 0
    }
}

/// The prefixes of a sorted word list, in its order. The first is the empty one.
pub(super) struct PrefixList {
    pub prefixes: HugePageBuffer<TriePrefix>,
    /// The greatest common divisor of the words' points, or 1 if they are all 0.
    pub point_unit: u32,
    pub max_points: u32,
}

impl PrefixList {
    /// `total_letters` is at least the number of letters in all the `words`. It is `None` if there
    /// are too many prefixes, or if a word has more points than a `u32` holds.
    pub fn new<'a>(
        words: impl Iterator<Item = (&'a str, u64)>,
        letters: &LetterNumbering,
        total_letters: u64,
    ) -> Option<Self> {
        let most_ids = total_letters * u64::from(1 + letters.digit_count());
        if most_ids >= Base::LIMIT as u64 {
            return None;
        }
        let mut buffer = HugePageBuffer::<TriePrefix>::new(most_ids as usize + 1);
        let partial_room = if letters.digit_count() > 0 { buffer.len() } else { 0 };
        let mut builder = PrefixBuilder {
            prefixes: &mut buffer[..],
            len: 1,
            letter_rarities: letter_rarities(letters),
            last_partial_children: vec![0; partial_room],
            earlier_siblings: vec![0; partial_room],
        };
        let mut point_values = PointValues::new();
        // The list is sorted, so a word's known prefixes are those that it shares with the last.
        let mut last_word = "";
        let mut prefix_by_bytes =
            vec![PrefixId::ROOT; char::MAX_LEN_UTF8 * limits::WORD_LETTERS + 1];
        for (word, points) in words {
            let mut bytes = shared_bytes(word, last_word);
            let mut current = prefix_by_bytes[bytes];
            for letter in word[bytes..].chars() {
                let rank = letters.rank(letter)?;
                let mut id = letters.first_id(rank);
                for digit in letters.digits(rank) {
                    current = builder.find_or_add(current, id);
                    id = digit;
                }
                current = builder.add(current, id);
                bytes += letter.len_utf8();
                prefix_by_bytes[bytes] = current;
            }
            let whole_word = &mut builder.prefixes[current.index()];
            whole_word.word_flag = 1;
            whole_word.points = u32::try_from(points).ok()?;
            point_values.add(whole_word.points);
            last_word = word;
        }
        let len = builder.len;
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
        let last = tile[tile.len() - 1].index() as u8;
        let second_last = tile[tile.len() - 2].index() as u8;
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

/// A [`PrefixList`] that is being filled.
struct PrefixBuilder<'a> {
    prefixes: &'a mut [TriePrefix],
    len: usize,
    letter_rarities: [u8; TRIE_IDS],
    /// By prefix, these link its children that end inside an escaped letter. Such a child must be
    /// found again, as the words that share it need not be next to each other in the list.
    last_partial_children: Vec<u32>,
    earlier_siblings: Vec<u32>,
}

impl PrefixBuilder<'_> {
    /// Adds a child that `parent` does not have yet.
    #[inline(always)]
    fn add(&mut self, parent: PrefixId, letter: LetterId) -> PrefixId {
        let parent_prefix = &mut self.prefixes[parent.index()];
        parent_prefix.children |= letter.mask();
        let rarity = parent_prefix.rarity + self.letter_rarities[letter.index()];
        self.prefixes[self.len] = TriePrefix {
            children: 0,
            parent_or_base: parent.0,
            points: 0,
            word_flag: 0,
            last_letter: letter.index() as u8,
            rarity: rarity.min(MAX_RARITY),
        };
        self.len += 1;
        PrefixId(self.len as u32 - 1)
    }

    /// The child of `parent` for an id that is not the last of its letter.
    fn find_or_add(&mut self, parent: PrefixId, letter: LetterId) -> PrefixId {
        let mut sibling = self.last_partial_children[parent.index()];
        if self.prefixes[parent.index()].children & letter.mask() != 0 {
            while self.prefixes[sibling as usize].last_letter() != letter {
                sibling = self.earlier_siblings[sibling as usize];
            }
            return PrefixId(sibling);
        }
        let child = self.add(parent, letter);
        self.earlier_siblings[child.index()] = sibling;
        self.last_partial_children[parent.index()] = child.0;
        child
    }
}

/// The length in bytes of the whole letters with which both words start.
#[inline(always)]
fn shared_bytes(word: &str, other: &str) -> usize {
    let equal_bytes = word.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
    word.floor_char_boundary(equal_bytes)
}

/// How much rarer each id makes a prefix. It affects only speed.
fn letter_rarities(letters: &LetterNumbering) -> [u8; TRIE_IDS] {
    let even_share = 1.0 / letters.by_rank().len().min(TRIE_IDS) as f64;
    letters.frequencies().map(|frequency| {
        // Boards are taken to be halfway between the words' own letters and an even draw.
        let halvings = -(CHANCES_PER_STEP * (frequency + even_share) / 2.0).log2();
        (RARITY_PER_HALVING * halvings).clamp(1.0, MAX_LETTER_RARITY) as u8
    })
}

/// The greatest common divisor and the maximum of the points so far.
struct PointValues {
    divisor: u32,
    max: u32,
    /// Values that have been added, by their low bits. Most words repeat an earlier value, and this
    /// spares them the search for a divisor.
    added: [u32; 256],
}

impl PointValues {
    fn new() -> Self {
        Self { divisor: 0, max: 0, added: [0; 256] }
    }

    #[inline(always)]
    fn add(&mut self, points: u32) {
        if std::mem::replace(&mut self.added[usize::from(points as u8)], points) != points {
            self.divisor = num_integer::gcd(self.divisor, points);
            self.max = self.max.max(points);
        }
    }
}
