//! Tests a long list of words against a few small boards, with no trie.
//!
//! A *trigram* is three successive letters. A 4×4 board spells at most 408 of the 17,576, and a word
//! is on it only if all of the word's trigrams are. So six reads of a table rule out nearly every
//! word, and since an entry has a bit for each board, they do so for 32 boards at once. The few
//! words that pass are then looked for by backtracking over bit sets of cells.
//!
//! It takes boards of up to 16 cells, each a letter from a to z, on which paths may turn and may
//! not reuse a cell. The contest's Boggle uses both steps, because its list is read once and is too
//! long to be worth indexing. `Solver` uses the first step, to choose the words for its trie.

use super::ShortWord;
use crate::grid::{CellId, members};
use crate::letters::{LetterGrid, Spelling};

/// Some cells of a board, with a bit for each.
type CellSet = u16;
/// Some of the filter's boards, with a bit for each.
type BoardSet = u32;

const MOST_CELLS: usize = CellSet::BITS as usize;
/// Letters are numbered as in [`ShortWord`].
const BITS_PER_LETTER: usize = 5;
/// What follows the last letter of a word.
const END: usize = 0;
const TRIGRAMS: usize = 1 << (3 * BITS_PER_LETTER);

#[derive(Debug)]
pub(crate) struct TrigramFilter {
    /// For each trigram, the boards that can spell it. A trigram may be padded with `END`.
    boards_with: Box<[BoardSet; TRIGRAMS]>,
    /// For each board and letter, the cells that hold it.
    cells_with: Vec<[CellSet; 1 << BITS_PER_LETTER]>,
    /// The neighbours of each set of cells, in a table for each of the set's two bytes.
    neighbours_by_byte: [[CellSet; 256]; 2],
}

impl TrigramFilter {
    pub const MOST_BOARDS: usize = BoardSet::BITS as usize;

    /// A filter for up to 32 boards of one size and geometry, if they are of the kind that it takes.
    pub fn new(boards: &[LetterGrid]) -> Option<Self> {
        let adjacency = &boards.first().filter(|board| board.len() <= MOST_CELLS)?.adjacency;
        let &[directions] = adjacency.direction_sets() else { return None };
        let all_neighbours = adjacency.neighbour_sets(directions);
        let neighbours: [CellSet; MOST_CELLS] =
            std::array::from_fn(|cell| all_neighbours[cell] as CellSet);
        let table_for_byte = |first_cell: usize| {
            std::array::from_fn(|byte| {
                cells_in(byte as CellSet).fold(0, |all, cell| all | neighbours[first_cell + cell])
            })
        };
        let mut filter = Self {
            boards_with: bytemuck::zeroed_box(),
            cells_with: vec![Default::default(); boards.len()],
            neighbours_by_byte: [table_for_byte(0), table_for_byte(8)],
        };
        for (number, board) in boards.iter().enumerate() {
            let letters = CellId::all(board.len()).map(|cell| letter_number(board.spelling(cell)));
            let letters: Vec<usize> = letters.collect::<Option<_>>()?;
            filter.add_board(number, &letters, &neighbours);
        }
        Some(filter)
    }

    fn add_board(&mut self, number: usize, letters: &[usize], neighbours: &[CellSet]) {
        let mut add = |a, b, c| self.boards_with[trigram(a, b, c)] |= 1 << number;
        add(END, END, END);
        for (first, &letter) in letters.iter().enumerate() {
            self.cells_with[number][letter] |= 1 << first;
            add(letter, END, END);
            for second in cells_in(neighbours[first]) {
                add(letter, letters[second], END);
                for third in cells_in(neighbours[second] & !(1 << first)) {
                    add(letter, letters[second], letters[third]);
                }
            }
        }
    }

    /// The boards that can spell every trigram of `word`, with a bit for each.
    #[inline]
    pub fn may_hold(&self, word: ShortWord) -> BoardSet {
        let mut boards = BoardSet::MAX;
        for start in 0..ShortWord::MOST_LETTERS - 2 {
            let index = trigram(word.letter(start), word.letter(start + 1), word.letter(start + 2));
            boards &= self.boards_with[index];
        }
        boards
    }

    /// Those of `boards` on which `word` has a path.
    #[inline]
    pub fn holders(&self, word: ShortWord, boards: BoardSet) -> BoardSet {
        let mut holders = 0;
        for board in members(boards.into()) {
            if self.holds(board, word) {
                holders |= 1 << board;
            }
        }
        holders
    }

    #[inline]
    fn holds(&self, board: usize, word: ShortWord) -> bool {
        let cells_with = &self.cells_with[board];
        let length = word.len();
        // For each position, the cells from which the rest of the word can be walked, with reuse.
        let mut viable = [0; ShortWord::MOST_LETTERS];
        let mut beside_next = CellSet::MAX;
        for position in (0..length).rev() {
            viable[position] = beside_next & cells_with[word.letter(position)];
            beside_next = self.neighbours(viable[position]);
        }
        viable[0] != 0 && self.has_path(viable[0], &viable[1..length], 0)
    }

    /// Whether a path can take one of `choices`, and then an unused cell from each set of `rest`.
    fn has_path(&self, choices: CellSet, rest: &[CellSet], used: CellSet) -> bool {
        let [viable, rest @ ..] = rest else { return true };
        cells_in(choices).any(|cell| {
            let next = self.neighbours(1 << cell) & viable & !used;
            next != 0 && self.has_path(next, rest, used | 1 << cell)
        })
    }

    /// The cells that are next to any of `cells`.
    #[inline]
    fn neighbours(&self, cells: CellSet) -> CellSet {
        let [low, high] = cells.to_le_bytes();
        self.neighbours_by_byte[0][usize::from(low)] | self.neighbours_by_byte[1][usize::from(high)]
    }
}

#[inline]
fn trigram(first: usize, second: usize, third: usize) -> usize {
    first << (2 * BITS_PER_LETTER) | second << BITS_PER_LETTER | third
}

/// The number of a tile that is one letter from a to z, from 1 for a.
fn letter_number(spelling: &Spelling) -> Option<usize> {
    let Spelling::Letters(letters) = spelling else { return None };
    let [letter @ 'a'..='z'] = letters[..] else { return None };
    Some(letter as usize - 'a' as usize + 1)
}

fn cells_in(set: CellSet) -> impl Iterator<Item = usize> {
    members(set.into())
}
