//! The textbook method for each job, to measure against and to check answers with.

use std::fmt::Write;

/// A trie whose siblings are adjacent.
#[derive(Clone, Copy, Default)]
struct Node {
    letters: u32,
    first: u32,
    /// The number of the word that ends here, from 1.
    word: u32,
    /// The words at or below it that are yet to be found, where finished branches are dropped.
    left: u32,
}

/// Depth-first search over a trie, under Boggle's points. The boards have no `q`.
pub struct Search<'a> {
    words: Vec<&'a str>,
    trie: Vec<Node>,
    /// For each word, the last board on which it was found.
    marks: Vec<u32>,
    boards: u32,
    drops_finished: bool,
    /// The board with a border. The border and the cells of the path hold `TAKEN`.
    cells: Vec<u8>,
    around: [isize; 8],
    found: Vec<&'a str>,
    /// The nodes visited so far.
    pub steps: u64,
}

const TAKEN: u8 = 31;

impl<'a> Search<'a> {
    pub fn new(words: impl Iterator<Item = &'a str>) -> Self {
        let mut words: Vec<_> = words.collect();
        words.sort_unstable();
        words.dedup();
        let (marks, trie) = (vec![0; words.len() + 1], vec![Node::default()]);
        let (boards, drops_finished, cells, around, found, steps) = Default::default();
        let mut search =
            Self { words, trie, marks, boards, drops_finished, cells, around, found, steps };
        search.grow(0, 0..search.words.len(), 0);
        search
    }

    /// A search of a word list, less the words that are too short for Boggle.
    pub fn boggle(list: &'a str) -> Self {
        Self::new(list.lines().filter(|word| word.len() >= 3))
    }

    fn grow(&mut self, node: usize, mut words: std::ops::Range<usize>, depth: usize) {
        self.trie[node].left = words.len() as u32;
        if self.words[words.start].len() == depth {
            words.start += 1;
            self.trie[node].word = words.start as u32;
        }
        let letter = |word: &str| word.as_bytes()[depth] & 31;
        let letters = self.words[words.clone()].iter().fold(0u32, |all, w| all | 1 << letter(w));
        let first = self.trie.len();
        (self.trie[node].letters, self.trie[node].first) = (letters, first as u32);
        self.trie.resize(first + letters.count_ones() as usize, Node::default());
        for child in first..self.trie.len() {
            let next = letter(self.words[words.start]);
            let length = self.words[words.clone()].partition_point(|word| letter(word) == next);
            self.grow(child, words.start..words.start + length, depth + 1);
            words.start += length;
        }
    }

    /// The words of a square board. Anything but a letter is passed over.
    pub fn words(&mut self, board: &str) -> &[&'a str] {
        let letters = board.bytes().filter(u8::is_ascii_alphabetic);
        let side = letters.clone().count().isqrt();
        let (place, pitch) =
            (|at: usize| (at / side + 1) * (side + 2) + at % side + 1, side as isize + 2);
        self.cells.clear();
        self.cells.resize((side + 2).pow(2), TAKEN);
        letters.enumerate().for_each(|(at, letter)| self.cells[place(at)] = letter & 31);
        self.around = [-pitch - 1, -pitch, 1 - pitch, -1, 1, pitch - 1, pitch, pitch + 1];
        self.found.clear();
        self.boards += 1;
        for cell in 0..self.cells.len() {
            if self.trie[0].letters >> self.cells[cell] & 1 == 1 {
                self.enter(self.trie[0], cell);
            }
        }
        &self.found
    }

    fn enter(&mut self, parent: Node, cell: usize) {
        let letter = self.cells[cell];
        let at = (parent.first + (parent.letters & ((1 << letter) - 1)).count_ones()) as usize;
        let (node, before) = (self.trie[at], self.found.len());
        if node.left == 0 {
            return;
        }
        self.steps += 1;
        if node.word != 0 && self.marks[node.word as usize] != self.boards {
            self.marks[node.word as usize] = self.boards;
            self.found.push(self.words[node.word as usize - 1]);
        }
        self.cells[cell] = TAKEN;
        for step in self.around {
            let next = cell.wrapping_add_signed(step);
            if node.letters >> self.cells[next] & 1 == 1 {
                self.enter(node, next);
            }
        }
        self.cells[cell] = letter;
        if self.drops_finished {
            self.trie[at].left -= (self.found.len() - before) as u32;
        }
    }

    pub fn score(&mut self, board: &str) -> u64 {
        self.words(board).iter().map(|word| [0, 0, 0, 1, 1, 2, 3, 5, 11][word.len().min(8)]).sum()
    }

    /// The line `SCORE LONGEST COUNT`.
    fn summary(&mut self, board: &str) -> String {
        let score = self.score(board);
        let longest = self.found.iter().min_by_key(|word| (!word.len(), **word)).unwrap_or(&"-");
        format!("{score} {longest} {}\n", self.found.len())
    }
}

/// What the command prints for `job`, given the texts of its files.
pub fn answer(job: &str, files: &[String]) -> String {
    let mut out = String::new();
    match (job, files) {
        ("score", [list, boards]) => {
            let mut search = Search::boggle(list);
            boards.lines().for_each(|board| writeln!(out, "{}", search.score(board)).unwrap());
        }
        ("solve", [list, grid]) => {
            out = Search { drops_finished: true, ..Search::boggle(list) }.summary(grid);
        }
        ("count", [grid, queries]) => {
            let rows: Vec<_> = grid.lines().map(str::as_bytes).collect();
            queries.lines().for_each(|q| writeln!(out, "{}", walks(&rows, q.as_bytes())).unwrap());
        }
        ("swap", [grid]) => {
            let length = longest_run(&grid.lines().map(str::as_bytes).collect::<Vec<_>>());
            out = format!("{{\"length\":{length},");
        }
        ("contest", [input]) => {
            let (words, boards) = input.split_once("\n\n").unwrap();
            let mut search = Search::new(words.lines().skip(1));
            out.extend(boards.split("\n\n").map(|board| search.summary(board)));
        }
        _ => panic!("there is no plain method for {job}"),
    }
    out
}

/// On a square torus: a pass over the grid for each letter.
fn walks(rows: &[&[u8]], query: &[u8]) -> u64 {
    let side = rows.len();
    let starts = |row: &&[u8]| row.iter().map(|&tile| u64::from(tile == query[0])).collect();
    let mut ends: Vec<Vec<u64>> = rows.iter().map(starts).collect();
    let (mut next, mut columns) = (ends.clone(), vec![0; side + 2]);
    for &letter in &query[1..] {
        for (at, (row, next)) in rows.iter().zip(&mut next).enumerate() {
            let [above, here, below] = [side - 1, 0, 1].map(|by| &ends[(at + by) % side]);
            for (sum, ((a, b), c)) in columns[1..].iter_mut().zip(above.iter().zip(here).zip(below))
            {
                *sum = a + b + c;
            }
            (columns[0], columns[side + 1]) = (columns[side], columns[1]);
            let around = columns.array_windows().zip(here).map(|([a, b, c], own)| a + b + c - own);
            for ((next, walks), &tile) in next.iter_mut().zip(around).zip(*row) {
                *next = walks & u64::from(tile == letter).wrapping_neg();
            }
        }
        std::mem::swap(&mut ends, &mut next);
    }
    ends.iter().flatten().sum()
}

/// Brings each neighbour's tile to each cell, and measures the runs through it. That is the answer
/// wherever some swap betters the longest run, as on a large random board.
fn longest_run(rows: &[&[u8]]) -> usize {
    const WAYS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
    let tile = |row: usize, column: usize, (down, right): (isize, isize), by: isize| {
        rows.get(row.wrapping_add_signed(down * by))?.get(column.wrapping_add_signed(right * by))
    };
    let mut longest = 0;
    for (row, tiles) in rows.iter().enumerate() {
        for (column, own) in tiles.iter().enumerate() {
            let next = WAYS.map(|way| tile(row, column, way, 1));
            let arms = [0, 1, 2, 3].map(|way| {
                let alike = |&by: &isize| tile(row, column, WAYS[way], by) == next[way];
                next[way].map_or(0, |_| 1 + (2..).take_while(alike).count())
            });
            for from in (0..4).filter(|&from| next[from].is_some_and(|tile| tile != own)) {
                let arm =
                    |way: usize| arms[way] * usize::from(way != from && next[way] == next[from]);
                longest = longest.max(1 + (arm(0) + arm(1)).max(arm(2) + arm(3)));
            }
        }
    }
    longest
}
