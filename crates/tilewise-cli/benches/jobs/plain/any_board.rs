//! Scores any board by depth-first search over a trie: any size, moves, tiles, rules and alphabet.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

/// The rules of a game, as far as the search needs them.
pub struct PlainRules {
    /// By a word's length. A longer word scores as the last, and one with `None` does not count.
    pub points: &'static [Option<u64>],
    pub letter_value: fn(char) -> u64,
    pub reuse: bool,
}

/// For each way in which a path may go on, the neighbours of each cell. A path that must be
/// straight has eight such ways, and any other has one.
pub type NeighbourLists = Vec<Vec<Vec<usize>>>;

/// A node of the trie. Its children are adjacent, in the order of their letters.
#[derive(Clone, Default)]
struct Node {
    letter: u16,
    /// A bit for each child's letter, modulo 64.
    child_letters: u64,
    children: Range<u32>,
    /// The points for the length of the word that ends here.
    points: Option<u32>,
}

#[derive(Default)]
struct Tile {
    /// A blank has none.
    letters: Vec<u16>,
    /// The bits of [`Node::child_letters`] with which a path can enter. A hole has none.
    entry_letters: u64,
    letter_factor: u64,
    word_factor: u64,
}

/// The sum of a path's letter values with their factors, and the product of its word factors.
#[derive(Clone, Copy)]
struct PathValue {
    sum: u64,
    factor: u64,
}

pub struct AnyBoardSearch {
    rules: PlainRules,
    letter_numbers: HashMap<char, u16>,
    letter_values: Vec<u64>,
    trie: Vec<Node>,
    /// By node, the last board on which its word was found, and its best points there.
    best: Vec<(u32, u64)>,
    board_number: u32,
    tiles: Vec<Tile>,
    /// Each tile's `entry_letters`, or 0 while it is on the path.
    open: Vec<u64>,
    score: u64,
    /// The tiles entered so far, on all boards. A blank counts for each letter that it is read as.
    pub steps: u64,
}

impl AnyBoardSearch {
    pub fn new(word_list: &str, rules: PlainRules) -> Self {
        let letters: BTreeSet<char> = word_list.lines().flat_map(str::chars).collect();
        let letter_numbers: HashMap<char, u16> = letters.iter().copied().zip(0..).collect();
        let spell = |word: &str| word.chars().map(|letter| letter_numbers[&letter]).collect();
        let mut words: Vec<Vec<u16>> = word_list.lines().map(spell).collect();
        words.sort_unstable();
        words.dedup();
        let mut search = Self {
            letter_values: letters.into_iter().map(rules.letter_value).collect(),
            rules,
            letter_numbers,
            trie: vec![Node::default()],
            best: Vec::new(),
            board_number: 0,
            tiles: Vec::new(),
            open: Vec::new(),
            score: 0,
            steps: 0,
        };
        search.build_subtrie(0, &words, 0);
        search.best = vec![(0, 0); search.trie.len()];
        search
    }

    /// Fills in `node` and all below it, from the sorted `words` that share its `depth` letters.
    fn build_subtrie(&mut self, node: usize, mut words: &[Vec<u16>], depth: usize) {
        if words[0].len() == depth {
            let points = self.rules.points[depth.min(self.rules.points.len() - 1)];
            self.trie[node].points = points.map(|points| points as u32);
            words = &words[1..];
        }
        let branches = || words.chunk_by(|a, b| a[depth] == b[depth]);
        let first_child = self.trie.len();
        for branch in branches() {
            let letter = branch[0][depth];
            self.trie[node].child_letters |= letter_bit(letter);
            self.trie.push(Node { letter, ..Node::default() });
        }
        self.trie[node].children = first_child as u32..self.trie.len() as u32;
        for (child, branch) in (first_child..).zip(branches()) {
            self.build_subtrie(child, branch, depth + 1);
        }
    }

    /// The score of a board that is written as Tilewise prints it.
    pub fn score(&mut self, board: &str, neighbour_lists: &NeighbourLists) -> u64 {
        self.read_tiles(board);
        self.board_number += 1;
        self.score = 0;
        for neighbours in neighbour_lists {
            for cell in 0..self.open.len() {
                if self.trie[0].child_letters & self.open[cell] != 0 {
                    self.enter(0, cell, PathValue { sum: 0, factor: 1 }, neighbours);
                }
            }
        }
        self.score
    }

    fn read_tiles(&mut self, board: &str) {
        self.open.clear();
        let mut characters = board.chars().filter(|&character| character != '/').peekable();
        while let Some(first) = characters.next() {
            // The tiles of the last board are used again, so that reading allocates nothing.
            if self.tiles.len() == self.open.len() {
                self.tiles.push(Tile::default());
            }
            let tile = &mut self.tiles[self.open.len()];
            let number = |letter| self.letter_numbers[&letter];
            tile.letters.clear();
            match first {
                '.' | '?' => {}
                '[' => {
                    tile.letters.extend(characters.by_ref().take_while(|&c| c != ']').map(number))
                }
                letter => tile.letters.push(number(letter)),
            }
            let without_letters = if first == '?' { u64::MAX } else { 0 };
            tile.entry_letters = tile.letters.first().copied().map_or(without_letters, letter_bit);
            tile.letter_factor = 1;
            tile.word_factor = 1;
            if characters.next_if_eq(&':').is_some() {
                let factor = if characters.next() == Some('D') { 2 } else { 3 };
                match characters.next() {
                    Some('L') => tile.letter_factor = factor,
                    _ => tile.word_factor = factor,
                }
            }
            self.open.push(tile.entry_letters);
        }
    }

    fn child(&self, node: usize, letter: u16) -> Option<usize> {
        let Node { child_letters, children, .. } = &self.trie[node];
        let first_child = children.start as usize;
        if child_letters & letter_bit(letter) == 0 {
            return None;
        }
        if self.letter_values.len() <= 64 {
            let earlier_siblings = (child_letters & (letter_bit(letter) - 1)).count_ones();
            return Some(first_child + earlier_siblings as usize);
        }
        let siblings = &self.trie[first_child..children.end as usize];
        Some(first_child + siblings.binary_search_by_key(&letter, |child| child.letter).ok()?)
    }

    /// Extends the path at `parent` to `cell`, in each way that its tile can be read.
    fn enter(&mut self, parent: usize, cell: usize, path: PathValue, neighbours: &[Vec<usize>]) {
        if self.tiles[cell].letters.is_empty() {
            for child in self.trie[parent].children.clone().map(|child| child as usize) {
                self.steps += 1;
                let value = self.letter_values[usize::from(self.trie[child].letter)];
                self.visit(child, cell, value, path, neighbours);
            }
            return;
        }
        self.steps += 1;
        let mut node = parent;
        let mut value = 0;
        for &letter in &self.tiles[cell].letters {
            let Some(child) = self.child(node, letter) else { return };
            node = child;
            value += self.letter_values[usize::from(letter)];
        }
        self.visit(node, cell, value, path, neighbours);
    }

    /// The path has reached `node`, by letters on `cell` that have this value.
    fn visit(
        &mut self,
        node: usize,
        cell: usize,
        value: u64,
        path: PathValue,
        neighbours: &[Vec<usize>],
    ) {
        let Tile { entry_letters, letter_factor, word_factor, .. } = self.tiles[cell];
        let path =
            PathValue { sum: path.sum + value * letter_factor, factor: path.factor * word_factor };
        let Node { child_letters, points, .. } = self.trie[node];
        if let Some(for_length) = points {
            let points = u64::from(for_length) + path.sum * path.factor;
            let (found_on, best) = self.best[node];
            let before = if found_on == self.board_number { best } else { 0 };
            if points > before {
                self.score += points - before;
                self.best[node] = (self.board_number, points);
            }
        }
        if !self.rules.reuse {
            self.open[cell] = 0;
        }
        for &next in &neighbours[cell] {
            if child_letters & self.open[next] != 0 {
                self.enter(node, next, path, neighbours);
            }
        }
        self.open[cell] = entry_letters;
    }
}

fn letter_bit(letter: u16) -> u64 {
    1 << (letter % 64)
}
