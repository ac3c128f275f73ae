//! Short words against a few small boards, with no trie.
//!
//! Indexing a list costs far more than solving a board. A table of the letter triples that each board
//! can spell rules out nearly every word, for all the boards at once.

use crate::grid::CellId;
use crate::letters::{LetterGrid, Spelling};

/// One to eight letters from a to z, in either case, packed so that words compare alphabetically.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ShortWord(u64);

impl ShortWord {
    const EACH: u64 = u64::from_ne_bytes([1; 8]);

    /// The letters that `bytes` begin with, if there are any.
    #[inline]
    pub fn leading(bytes: [u8; 8]) -> Option<Self> {
        let bytes = u64::from_be_bytes(bytes);
        let kept = !u64::MAX.checked_shr(Self::others(bytes).leading_zeros()).unwrap_or(0);
        (kept != 0).then_some(Self(bytes & kept & (0x1F * Self::EACH)))
    }

    /// The word, if all of `bytes` are letters.
    #[inline]
    pub fn full(bytes: [u8; 8]) -> Option<Self> {
        let bytes = u64::from_be_bytes(bytes);
        (Self::others(bytes) == 0).then_some(Self(bytes & (0x1F * Self::EACH)))
    }

    /// The top bit of each byte that is not a letter.
    #[inline]
    fn others(bytes: u64) -> u64 {
        // Adding to the low seven bits of a byte carries into the eighth if they are great enough.
        let small = bytes & (0x7F * Self::EACH) | (0x20 * Self::EACH);
        let at_least = |byte: u8| small + (0x80 - u64::from(byte)) * Self::EACH;
        (!at_least(b'a') | at_least(b'z' + 1) | bytes) & (0x80 * Self::EACH)
    }

    /// The first letters of `word`, if it starts with one from a to z.
    #[inline]
    pub fn start_of(word: &str) -> Option<Self> {
        Self::leading(match word.as_bytes().first_chunk() {
            Some(first) => *first,
            None => std::array::from_fn(|at| word.as_bytes().get(at).copied().unwrap_or(0)),
        })
    }

    #[inline]
    pub fn len(self) -> usize {
        8 - self.0.trailing_zeros() as usize / 8
    }

    /// The letter at `at`, from 1 for a; 0 past the end.
    #[inline]
    fn letter(self, at: usize) -> usize {
        (self.0 >> (56 - 8 * at)) as usize & 31
    }

    pub fn capitals(self) -> String {
        (0..self.len()).map(|at| char::from(b'@' + self.letter(at) as u8)).collect()
    }
}

#[derive(Debug)]
pub(crate) struct Sieve {
    /// For each three letters, the boards that can spell them. Letter 0 is the end of a word.
    triples: Box<[u32; 1 << 15]>,
    /// For each board and letter, its cells.
    cells: Vec<[u16; 32]>,
    /// The neighbours of any set of the first 8 cells, and of the last 8.
    around: [[u16; 256]; 2],
}

impl Sieve {
    pub const BOARDS: usize = 32;

    /// A sieve for up to 32 boards of one shape, if they have at most 16 cells of one letter each.
    pub fn new(boards: &[LetterGrid]) -> Option<Self> {
        let adjacency = &boards.first().filter(|board| board.len() <= 16)?.adjacency;
        let &[directions] = adjacency.direction_sets() else { return None };
        let neighbours = adjacency.neighbour_sets(directions);
        let around = [0, 8].map(|first| {
            std::array::from_fn(|set| {
                members(set as u16).fold(0, |all, cell| all | neighbours[first + cell] as u16)
            })
        });
        let mut triples: Box<[u32; 1 << 15]> = bytemuck::zeroed_box();
        let mut cells = vec![[0; 32]; boards.len()];
        for (number, board) in boards.iter().enumerate() {
            let letter = |cell| match board.spelling(cell) {
                Spelling::Letters(letters) => match letters[..] {
                    [letter @ 'a'..='z'] => Some(letter as usize & 31),
                    _ => None,
                },
                _ => None,
            };
            let letters: Vec<usize> =
                CellId::all(board.len()).map(letter).collect::<Option<_>>()?;
            let mut spells =
                |a: usize, b: usize, c: usize| triples[a << 10 | b << 5 | c] |= 1 << number;
            spells(0, 0, 0);
            for (first, &a) in letters.iter().enumerate() {
                cells[number][a] |= 1 << first;
                spells(a, 0, 0);
                for second in members(neighbours[first] as u16) {
                    spells(a, letters[second], 0);
                    for third in members(neighbours[second] as u16 & !(1 << first)) {
                        spells(a, letters[second], letters[third]);
                    }
                }
            }
        }
        Some(Self { triples, cells, around })
    }

    /// The boards that can spell every three successive letters of `word`, a bit for each.
    #[inline]
    pub fn may_hold(&self, word: ShortWord) -> u32 {
        let triple = |at| word.letter(at) << 10 | word.letter(at + 1) << 5 | word.letter(at + 2);
        (0..6).fold(u32::MAX, |boards, at| boards & self.triples[triple(at)])
    }

    /// Those of `boards` on which `word` can be traced.
    #[inline]
    pub fn holders(&self, word: ShortWord, boards: u32) -> u32 {
        let holders = crate::grid::members(boards.into()).filter(|&board| self.holds(board, word));
        holders.fold(0, |all, board| all | 1 << board)
    }

    #[inline]
    fn holds(&self, board: usize, word: ShortWord) -> bool {
        let (cells, length) = (&self.cells[board], word.len());
        // The cells from which the rest of the word can be walked, reuse allowed.
        let (mut viable, mut reach) = ([0; 8], u16::MAX);
        for at in (0..length).rev() {
            viable[at] = reach & cells[word.letter(at)];
            reach = self.around(viable[at]);
        }
        viable[0] != 0 && self.spells(viable[0], &viable[1..length], 0)
    }

    #[inline]
    fn around(&self, cells: u16) -> u16 {
        let [low, high] = cells.to_le_bytes();
        self.around[0][usize::from(low)] | self.around[1][usize::from(high)]
    }

    fn spells(&self, options: u16, rest: &[u16], used: u16) -> bool {
        let [viable, rest @ ..] = rest else { return true };
        members(options).any(|cell| {
            let next = self.around(1 << cell) & viable & !used;
            next != 0 && self.spells(next, rest, used | 1 << cell)
        })
    }
}

fn members(set: u16) -> impl Iterator<Item = usize> {
    crate::grid::members(set.into())
}
