//! Finds a board's words by depth-first search over a trie. It does not read Q as Qu.

use std::cmp::Reverse;
use std::ops::Range;

/// By a word's length. A longer word scores as the last.
const POINTS: [u64; 9] = [0, 0, 0, 1, 1, 2, 3, 5, 11];
/// The code of a cell that a path may not enter. No letter has it.
const BLOCKED: u8 = 31;

pub fn points(length: usize) -> u64 {
    POINTS[length.min(POINTS.len() - 1)]
}

/// From 1 to 26, in either case.
fn letter_code(letter: u8) -> u8 {
    letter & 31
}

/// A node of the trie. Its children are adjacent, in the order of their letters.
#[derive(Clone, Copy, Default)]
struct Node {
    /// A bit for the code of each child's letter.
    child_letters: u32,
    first_child: u32,
    /// The number of the word that ends here, from 1, or else 0.
    word_number: u32,
    /// The words at or below it that are still sought.
    words_sought: u32,
}

#[derive(Default)]
pub struct WordSearch<'a> {
    words: Vec<&'a str>,
    trie: Vec<Node>,
    /// By word number, the last board on which each word was found.
    last_found_on: Vec<u32>,
    board_number: u32,
    prunes_found_words: bool,
    /// The letter codes of the board, with a border. The border and the path are [`BLOCKED`].
    cells: Vec<u8>,
    neighbour_offsets: [isize; 8],
    found: Vec<&'a str>,
    steps: u64,
}

impl<'a> WordSearch<'a> {
    pub fn new(words: impl Iterator<Item = &'a str>) -> Self {
        let mut words: Vec<_> = words.collect();
        words.sort_unstable();
        words.dedup();
        let last_found_on = vec![0; words.len() + 1];
        let trie = vec![Node::default()];
        let mut search = Self { words, trie, last_found_on, ..Self::default() };
        search.build_subtrie(0, 0..search.words.len(), 0);
        search
    }

    /// A search of a word list, less the words that are too short for Boggle.
    pub fn boggle(word_list: &'a str) -> Self {
        Self::new(word_list.lines().filter(|word| word.len() >= 3))
    }

    /// Skips each branch once its words are all found. That spoils the trie for a second board.
    pub fn for_one_board(self) -> Self {
        Self { prunes_found_words: true, ..self }
    }

    /// The nodes visited so far, on all boards.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Fills in `node` and all below it, from the sorted `words` that share its `depth` letters.
    fn build_subtrie(&mut self, node: usize, mut words: Range<usize>, depth: usize) {
        self.trie[node].words_sought = words.len() as u32;
        if self.words[words.start].len() == depth {
            words.start += 1;
            self.trie[node].word_number = words.start as u32;
        }
        let next_letter = |word: &str| letter_code(word.as_bytes()[depth]);
        let mut child_letters = 0u32;
        for word in &self.words[words.clone()] {
            child_letters |= 1 << next_letter(word);
        }
        let first_child = self.trie.len();
        self.trie[node].child_letters = child_letters;
        self.trie[node].first_child = first_child as u32;
        self.trie.resize(first_child + child_letters.count_ones() as usize, Node::default());
        for child in first_child..self.trie.len() {
            let letter = next_letter(self.words[words.start]);
            let count =
                self.words[words.clone()].partition_point(|word| next_letter(word) == letter);
            self.build_subtrie(child, words.start..words.start + count, depth + 1);
            words.start += count;
        }
    }

    /// The words of a board, which is square unless it has a `/` between its rows.
    pub fn words(&mut self, board: &str) -> &[&'a str] {
        self.lay_out(board);
        self.found.clear();
        self.board_number += 1;
        for cell in 0..self.cells.len() {
            if self.trie[0].child_letters >> self.cells[cell] & 1 == 1 {
                self.enter(self.trie[0], cell);
            }
        }
        &self.found
    }

    /// Anything but a letter is passed over.
    fn lay_out(&mut self, board: &str) {
        let letters = board.bytes().filter(u8::is_ascii_alphabetic);
        let cell_count = letters.clone().count();
        let columns = board.find('/').unwrap_or(cell_count.isqrt());
        let stride = columns + 2;
        self.cells.clear();
        self.cells.resize((cell_count / columns + 2) * stride, BLOCKED);
        for (index, letter) in letters.enumerate() {
            self.cells[(index / columns + 1) * stride + index % columns + 1] = letter_code(letter);
        }
        let down = stride as isize;
        self.neighbour_offsets = [-down - 1, -down, 1 - down, -1, 1, down - 1, down, down + 1];
    }

    /// Extends the path to `cell`, for whose letter `parent` has a child.
    fn enter(&mut self, parent: Node, cell: usize) {
        let letter = self.cells[cell];
        let earlier_siblings = (parent.child_letters & ((1 << letter) - 1)).count_ones();
        let node_index = (parent.first_child + earlier_siblings) as usize;
        let node = self.trie[node_index];
        let found_before = self.found.len();
        if node.words_sought == 0 {
            return;
        }
        self.steps += 1;
        let word_number = node.word_number as usize;
        if word_number != 0 && self.last_found_on[word_number] != self.board_number {
            self.last_found_on[word_number] = self.board_number;
            self.found.push(self.words[word_number - 1]);
        }
        self.cells[cell] = BLOCKED;
        for offset in self.neighbour_offsets {
            let neighbour = cell.wrapping_add_signed(offset);
            if node.child_letters >> self.cells[neighbour] & 1 == 1 {
                self.enter(node, neighbour);
            }
        }
        self.cells[cell] = letter;
        if self.prunes_found_words {
            self.trie[node_index].words_sought -= (self.found.len() - found_before) as u32;
        }
    }

    pub fn score(&mut self, board: &str) -> u64 {
        self.words(board).iter().map(|word| points(word.len())).sum()
    }

    /// The line `SCORE LONGEST COUNT`.
    pub fn summary(&mut self, board: &str) -> String {
        let score = self.score(board);
        let longest = self.found.iter().min_by_key(|word| (Reverse(word.len()), **word));
        format!("{score} {} {}\n", longest.unwrap_or(&"-"), self.found.len())
    }
}
