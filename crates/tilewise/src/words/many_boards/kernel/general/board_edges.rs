//! Tables with all that a step needs to know of a board's tiles.

use crate::Size;
use crate::grid::Directions;
use crate::words::many_boards::kernel::shape::{Edge, EdgeId};
use crate::words::many_boards::kernel::trie::{LetterId, PackedTrie};
use crate::words::many_boards::kernel::{KernelBoard, Shape};

/// What the edges that lead to a cell take from its tile.
#[derive(Debug, Clone, Copy)]
#[repr(align(8))]
struct CellTile {
    /// The letter mask of the ids that the tile can start with.
    first_letters: u32,
    letter: LetterId,
    /// Whether it is a blank or a long tile.
    is_special: bool,
    special_directions: u8,
}

impl CellTile {
    const MISSING: Self =
        Self { first_letters: 0, letter: LetterId::HOLE, is_special: false, special_directions: 0 };
}

/// The memory of [`BoardEdges`]. All its shapes must have the same geometry and rules.
#[derive(Debug, Default)]
pub(super) struct EdgeTable {
    /// The size of the shape that `edges` are from.
    size: Option<Size>,
    edges: Vec<Edge>,
    /// For each edge, the [`CellTile::first_letters`] of the cell that it leads to.
    first_letters: Vec<u32>,
    /// One more follows those of the cells, for the edges that lead nowhere.
    tiles: Vec<CellTile>,
    /// For each cell that has a long tile, its place in [`KernelBoard::long_tiles`].
    long_tiles: Vec<usize>,
}

/// The edges of a board, with its tiles filled in.
#[derive(Clone, Copy)]
pub(super) struct BoardEdges<'a> {
    edges: &'a [Edge],
    first_letters: &'a [u32],
    pub long_tiles: &'a [usize],
}

impl<'a> BoardEdges<'a> {
    #[inline(always)]
    pub fn get(self, id: EdgeId) -> &'a Edge {
        &self.edges[id.index()]
    }

    /// # Safety
    ///
    /// `id` is less than 8 past the [`next`](Edge::next) of one of these edges.
    #[inline(always)]
    pub unsafe fn get_unchecked(self, id: EdgeId) -> &'a Edge {
        // SAFETY: `EdgeTable::load` checked that eight edges follow each `next`.
        unsafe { self.edges.get_unchecked(id.index()) }
    }

    /// For each direction from the cell that `edge` leads to, the letter mask of the ids that the
    /// neighbour's tile can start with.
    ///
    /// # Safety
    ///
    /// `edge` is one of these.
    #[inline(always)]
    pub unsafe fn neighbour_letters(self, edge: &Edge) -> &'a [u32; Directions::MOST] {
        // SAFETY: `EdgeTable::load` checked that eight edges follow each `next`, and gave each edge
        // a mask.
        unsafe { &*self.first_letters.as_ptr().add(edge.next.index()).cast() }
    }
}

impl EdgeTable {
    #[cfg(test)]
    pub fn has_been_loaded(&self) -> bool {
        self.size.is_some()
    }

    pub fn load(
        &mut self,
        trie: &PackedTrie,
        shape: &Shape,
        board: &KernelBoard,
    ) -> BoardEdges<'_> {
        assert_eq!(board.cell_count(), shape.size.cells());
        if self.size != Some(shape.size) {
            let has_room = |edge: &Edge| edge.next.index() + Directions::MOST <= shape.edges.len();
            assert!(shape.edges.iter().all(has_room));
            self.size = Some(shape.size);
            self.edges.clone_from(&shape.edges);
            self.first_letters.resize(self.edges.len(), 0);
            self.long_tiles.resize(board.cell_count(), 0);
        }

        let any_letter = trie.any_letter();
        self.tiles.clear();
        self.tiles.extend(board.letters.iter().map(|&letter| {
            let is_special = letter == LetterId::BLANK;
            let first_letters = if is_special { any_letter } else { letter.mask() };
            CellTile { first_letters, letter, is_special, special_directions: 0 }
        }));
        self.tiles.push(CellTile::MISSING);
        if board.has_special_tiles() {
            self.mark_special_tiles(board);
        }

        // The edges into the starts lead to no tile, and keep what the shape gave them.
        let edge_count = shape.first_edge_into_starts().index();
        for (edge, first_letters) in
            self.edges[..edge_count].iter_mut().zip(&mut self.first_letters)
        {
            let tile = self.tiles[edge.next.cell()];
            *first_letters = tile.first_letters;
            edge.letter = tile.letter;
            edge.special_directions = tile.special_directions;
        }
        if board.has_special_tiles() {
            for into_start in edge_count..self.edges.len() {
                self.edges[into_start].special_directions =
                    self.special_directions(self.edges[into_start].next);
            }
        }
        BoardEdges {
            edges: &self.edges,
            first_letters: &self.first_letters,
            long_tiles: &self.long_tiles,
        }
    }

    fn mark_special_tiles(&mut self, board: &KernelBoard) {
        for (index, tile) in board.long_tiles.iter().enumerate() {
            self.tiles[tile.cell].is_special = true;
            self.long_tiles[tile.cell] = index;
        }
        for cell in 0..board.cell_count() {
            self.tiles[cell].special_directions = self.special_directions(EdgeId::first_of(cell));
        }
    }

    /// A bit for each of the eight edges from `first`, set if it leads to a special tile.
    #[inline]
    fn special_directions(&self, first: EdgeId) -> u8 {
        let mut directions = 0;
        for edge in self.edges[first.index()..][..Directions::MOST].iter().rev() {
            directions = 2 * directions + u8::from(self.tiles[edge.next.cell()].is_special);
        }
        directions
    }
}
