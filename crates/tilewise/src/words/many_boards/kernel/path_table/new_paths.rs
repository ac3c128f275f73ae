//! Finds the paths that pass through a changed cell.
//!
//! Up to its first changed cell, such a path is one that the board had before. So the search starts
//! from those, and then steps as the kernel's frontier does.

use super::super::trie::{DoubleArray, LetterId, NodePayload, PackedNode, TRIE_IDS};
use super::super::{SpelledTile, with_room};
use super::{MAX_CELLS, Path};
use crate::grid::members;

/// A letter mask is turned into cells a byte at a time.
const MASK_BYTES: usize = TRIE_IDS / 8;

/// A path that can go on, to each of the cells `untried`.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Entry {
    cells: u64,
    untried: u64,
    payload: NodePayload,
}

/// Its lists have room to spare, after the items that their counts cover.
pub(super) struct NewPaths<'a> {
    array: &'a DoubleArray,
    tiles: &'a [SpelledTile],
    neighbours: [u64; MAX_CELLS],
    /// By cell, the first id of its tile.
    letters: [LetterId; MAX_CELLS],
    /// The cells whose tiles have more ids than one.
    long_cells: u64,
    /// For each byte of a letter mask and each value of it, the cells that have one of its letters.
    cells_of_letters: [[u64; 256]; MASK_BYTES],
    frontier: Vec<Entry>,
    next_frontier: Vec<Entry>,
    paths: Vec<Path>,
    last_cells: Vec<u8>,
    path_count: usize,
    words: Vec<NodePayload>,
    word_count: usize,
}

impl<'a> NewPaths<'a> {
    pub fn new(
        array: &'a DoubleArray,
        tiles: &'a [SpelledTile],
        neighbours: [u64; MAX_CELLS],
    ) -> Self {
        Self {
            array,
            tiles,
            neighbours,
            letters: [LetterId::HOLE; MAX_CELLS],
            long_cells: 0,
            cells_of_letters: [[0; 256]; MASK_BYTES],
            frontier: Vec::new(),
            next_frontier: Vec::new(),
            paths: Vec::new(),
            last_cells: Vec::new(),
            path_count: 0,
            words: Vec::new(),
            word_count: 0,
        }
    }

    /// Each path that was found, with its last cell.
    pub fn all(&self) -> impl Iterator<Item = (Path, usize)> {
        let paths = self.paths[..self.path_count].iter().copied();
        paths.zip(self.last_cells.iter().map(|&cell| usize::from(cell)))
    }

    /// The word of each path that spells one.
    pub fn words(&self) -> &[NodePayload] {
        &self.words[..self.word_count]
    }

    /// Finds the paths of `board` through the cells `changed`, unless there are more than `most`.
    /// `open_paths` are those of a board that is the same elsewhere, by their last cell.
    #[inline(always)]
    pub fn find(
        &mut self,
        board: &[usize],
        changed: u64,
        open_paths: &[Vec<Path>],
        most: usize,
    ) -> Option<()> {
        self.lay(board);
        self.path_count = 0;
        self.word_count = 0;
        let mut entries = self.start(changed, open_paths);
        while entries > 0 {
            if self.path_count + entries > most {
                return None;
            }
            self.step(board, entries);
            entries = self.push(entries);
        }
        Some(())
    }

    #[inline(always)]
    fn lay(&mut self, board: &[usize]) {
        let mut cells_of_letter = [0; LetterId::COUNT];
        self.long_cells = 0;
        for (cell, &tile) in board.iter().enumerate() {
            let tile = &self.tiles[tile];
            self.letters[cell] = tile.first;
            self.long_cells |= u64::from(!tile.rest.is_empty()) << cell;
            cells_of_letter[tile.first.index()] |= 1 << cell;
        }
        for (table, letters) in self.cells_of_letters.iter_mut().zip(cells_of_letter.chunks(8)) {
            // Each letter doubles the part of the table that is filled.
            for (bit, &cells) in letters.iter().enumerate() {
                let (without, with) = table.split_at_mut(1 << bit);
                for (with, without) in with.iter_mut().zip(without) {
                    *with = *without | cells;
                }
            }
        }
    }

    /// Makes an entry of each old path whose next step can be to a changed cell. Returns how many.
    #[inline(always)]
    fn start(&mut self, changed: u64, open_paths: &[Vec<Path>]) -> usize {
        let empty_path = [Path { cells: 0, node: self.array.root() }];
        let mut count = 0;
        for cell in members(changed) {
            let letter = self.letters[cell].mask();
            // Every move can be reversed, so these are also the cells that lead to it.
            let beside = members(self.neighbours[cell] & !changed);
            for paths in beside.map(|last| &open_paths[last][..]).chain([&empty_path[..]]) {
                let frontier = with_room(&mut self.frontier, count + paths.len());
                for &Path { cells, node } in paths {
                    frontier[count] = Entry { cells, untried: 1 << cell, payload: node.payload() };
                    count +=
                        usize::from((cells & changed == 0) & (node.letter_mask() & letter != 0));
                }
            }
        }
        count
    }

    /// Moves each entry to its lowest untried cell, and writes that path after those found.
    #[inline(always)]
    fn step(&mut self, board: &[usize], entries: usize) {
        let new = self.path_count..self.path_count + entries;
        let paths = &mut with_room(&mut self.paths, new.end)[new.clone()];
        let last_cells = &mut with_room(&mut self.last_cells, new.end)[new];
        let nodes = self.array.nodes();
        let base_mask = self.array.base_mask();
        for ((entry, path), last_cell) in self.frontier.iter().zip(paths).zip(last_cells) {
            let cell = entry.untried.trailing_zeros() as usize % MAX_CELLS;
            let base = (entry.payload.0 & base_mask) as usize;
            let mut node = nodes[base + self.letters[cell].index()];
            if self.long_cells >> cell & 1 != 0 {
                node = follow(self.array, node, &self.tiles[board[cell]].rest);
            }
            *path = Path { cells: entry.cells | 1 << cell, node };
            *last_cell = cell as u8;
        }
    }

    /// Takes in the paths of a step, and makes the next frontier. Returns its number of entries.
    #[inline(always)]
    fn push(&mut self, entries: usize) -> usize {
        let new = self.path_count..self.path_count + entries;
        let stepped = self.paths[new.clone()].iter().zip(&self.last_cells[new]);
        let next = with_room(&mut self.next_frontier, 2 * entries);
        let words = with_room(&mut self.words, self.word_count + entries);
        let mut count = 0;
        let mut word_count = self.word_count;
        for (entry, (&Path { cells, node }, &last_cell)) in self.frontier.iter().zip(stepped) {
            let others = entry.untried & entry.untried.wrapping_sub(1);
            next[count] = Entry { untried: others, ..*entry };
            count += usize::from(others != 0);

            let mut untried = 0;
            for (table, byte) in self.cells_of_letters.iter().zip(node.letter_mask().to_le_bytes())
            {
                untried |= table[usize::from(byte)];
            }
            untried &= self.neighbours[usize::from(last_cell) % MAX_CELLS] & !cells;
            next[count] = Entry { cells, untried, payload: node.payload() };
            count += usize::from(untried != 0);

            words[word_count] = node.payload();
            word_count += usize::from(node.payload().is_word());
        }
        self.path_count += entries;
        self.word_count = word_count;
        std::mem::swap(&mut self.frontier, &mut self.next_frontier);
        count
    }
}

/// The node that `letters` lead to from `node`, or an empty one if no word goes that way.
#[cold]
fn follow(array: &DoubleArray, mut node: PackedNode, letters: &[LetterId]) -> PackedNode {
    for &letter in letters {
        if node.letter_mask() & letter.mask() == 0 {
            return PackedNode::EMPTY;
        }
        node = array.child(node, letter);
    }
    node
}
