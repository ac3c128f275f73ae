//! One board's frontier on vectors, and how a search starts it.

use bytemuck::{Zeroable, zeroed_box};

use super::blanks::BlankLetters;
use super::{JobBoards, LANE_BITS, MAX_CELLS, NeighbourMasks, SpecialBoard, kind};
use crate::simd::{BitShuffle, Lanes, MAX_LANES, NO_SOURCE};
use crate::words::many_boards::kernel::trie::{LetterId, NodePayload, PackedNode, PackedTrie};

/// The search gives up on a board that passes any of these limits. With a natural word list, a
/// board needs under 200 entries.
pub(super) const ENTRY_LIMIT: usize = 288;
pub(super) const HIT_LIMIT: usize = 1 << 15;
const ITERATION_LIMIT: u64 = 1 << 17;

/// A vector of padding lies under the entries, and one more can be written above them.
pub(super) const STACK_LEN: usize = ENTRY_LIMIT + 2 * MAX_LANES;
/// The last iteration can add a vector of hits, and counting pads them with another.
const HIT_BUFFER_LEN: usize = HIT_LIMIT + 2 * MAX_LANES;

/// A cell mask is cut into *banks*, each of which fits in a lane.
pub(super) const BANKS: usize = MAX_CELLS / LANE_BITS;
/// Where two cell masks share a lane, each has this many bits.
pub(super) const HALF_BITS: u32 = u32::BITS / 2;
const HIGH_HALF: u32 = u32::MAX << HALF_BITS;
pub(super) const LETTER_BITS: u32 = LetterId::COUNT.ilog2();
// A board's letter ids serve as the sources of a shuffle, in which a hole must match no letter.
const _: () = assert!(LetterId::HOLE.index() == NO_SOURCE as usize);

/// The state of the search of one board.
#[derive(Debug)]
#[repr(C, align(64))]
pub(super) struct VectorFrontier {
    /// Each cell's letter id and, if they fit above it, its neighbours.
    pub cell_info: [u32; MAX_CELLS],

    // The paths that have stepped and wait for their new nodes, a lane for each.
    pub pending_slots: [u32; MAX_LANES],
    pub staged_children: [u64; MAX_LANES],
    pub pending_inside_tile: [u32; MAX_LANES],

    /// The stack of entries has an array for each field. It starts after a vector of padding.
    pub payloads: [u32; STACK_LEN],
    pub len: usize,

    /// The board's index in the job. If that is past the last board, the frontier is idle.
    pub board: usize,
    /// If this were next to `len`, the compiler would pair the two in a vector, which is slower.
    pub hit_count: usize,
    pub iterations: u64,
    pub banks: [CellBank; BANKS],

    // Only a special board needs these.
    pub blanks: [u32; BANKS],
    pub inside_tiles: [u32; BANKS],
    pub neighbours: NeighbourMasks,
    pub blank_letters: BlankLetters,

    // Blocks of their own, so that the system supplies only the pages that a board reaches.
    pub hits: Box<[u32; HIT_BUFFER_LEN]>,
    /// The free cells of each hit's path, for a board with multipliers.
    pub hit_free: [Box<[u32; HIT_BUFFER_LEN]>; BANKS],
}

/// One bank of each of a frontier's cell masks.
#[derive(Debug, Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub(super) struct CellBank {
    /// Turns a letter mask into the mask of the cells that hold those letters.
    pub letter_cells: BitShuffle,
    pub pending_neighbours: [u32; MAX_LANES],
    pub pending_free: [u32; MAX_LANES],
    pub untried: [u32; STACK_LEN],
    pub free: [u32; STACK_LEN],
}

impl Default for VectorFrontier {
    fn default() -> Self {
        Self {
            cell_info: [0; _],
            pending_slots: [0; _],
            staged_children: [0; _],
            pending_inside_tile: [0; _],
            payloads: [0; _],
            len: 0,
            board: 0,
            hit_count: 0,
            iterations: 0,
            banks: Zeroable::zeroed(),
            blanks: [0; _],
            inside_tiles: [0; _],
            neighbours: Zeroable::zeroed(),
            blank_letters: Zeroable::zeroed(),
            hits: zeroed_box(),
            hit_free: [zeroed_box(), zeroed_box()],
        }
    }
}

impl VectorFrontier {
    /// Whether it has no entries left, or has passed a limit.
    #[inline(always)]
    pub fn has_ended(&self) -> bool {
        let is_empty_or_full = self.len.wrapping_sub(1) >= ENTRY_LIMIT;
        is_empty_or_full || self.hit_count > HIT_LIMIT || self.iterations > ITERATION_LIMIT
    }

    /// The payload and the lane of untried cells of each entry, from the bottom of the stack.
    #[cfg(test)]
    pub fn entries<L: Lanes>(&self) -> Vec<(NodePayload, u32)> {
        let entry =
            |index: usize| (NodePayload(self.payloads[index]), self.banks[0].untried[index]);
        (L::LANES..L::LANES + self.len).map(entry).collect()
    }

    #[cfg(test)]
    pub fn hits(&self) -> &[NodePayload] {
        bytemuck::cast_slice(&self.hits[..self.hit_count])
    }
}

/// Searches some boards for the words of one trie. The boards are of one [`kind`], and have at most
/// `CELL_BOUND` cells and letter ids below `LETTER_BOUND`.
pub(super) struct VectorSearch<
    'a,
    L,
    const CELL_BOUND: usize,
    const LETTER_BOUND: usize,
    const KIND: u8,
> {
    pub lanes: L,
    /// The nodes of a [`PackedTrie`].
    pub nodes: &'a [PackedNode],
    /// The bits of a payload that hold its base.
    pub base_mask: u32,
    /// The letters that a blank can be read as.
    pub blank_mask: u32,
    /// Those that it can be read as at the start of a word.
    first_letters: u32,
    pub boards: JobBoards<'a>,
    /// The neighbours of each cell of a plain board.
    pub neighbours: NeighbourMasks,
}

impl<'a, L: Lanes, const CELL_BOUND: usize, const LETTER_BOUND: usize, const KIND: u8>
    VectorSearch<'a, L, CELL_BOUND, LETTER_BOUND, KIND>
{
    /// The banks that are in use.
    pub const BANK_COUNT: usize = CELL_BOUND.div_ceil(LANE_BITS);
    pub const IS_PLAIN: bool = KIND == kind::PLAIN;
    pub const HAS_BLANKS: bool = KIND == kind::WITH_BLANKS;
    /// Only multipliers need them, and no board here has both those and blanks.
    pub const KEEPS_HIT_CELLS: bool = KIND == kind::SPECIAL;
    /// Whether the free cells ride in the high halves of `untried` and `pending_neighbours`, which
    /// leaves `free` and `pending_free` unused.
    pub const MASKS_SHARE_A_LANE: bool = CELL_BOUND <= HALF_BITS as usize;
    pub const NEIGHBOURS_FIT_CELL_INFO: bool = CELL_BOUND <= LANE_BITS - LETTER_BITS as usize;
    /// Whether children are copied into the frontier before they are loaded as vectors. A narrow
    /// vector is quicker to fill directly.
    pub const STAGES_CHILDREN: bool = match L::LANES {
        MAX_LANES => true,
        8 => false,
        _ => panic!("the fetch phase is written for 8 or 16 lanes"),
    };
    /// The bits of a lane of `untried` that hold free cells.
    pub const FREE_BITS: u32 = if Self::MASKS_SHARE_A_LANE { HIGH_HALF } else { 0 };
    /// In each bank, the untried cells of a board's first entries: one cell each.
    const FIRST_UNTRIED: [[u32; MAX_CELLS]; BANKS] = {
        let mut untried = [[0; MAX_CELLS]; BANKS];
        let mut cell = 0;
        while cell < CELL_BOUND {
            untried[cell / LANE_BITS][cell] = 1 << (cell % LANE_BITS) | Self::FREE_BITS;
            cell += 1;
        }
        untried
    };

    /// The most cells that a board has in this bank.
    #[inline(always)]
    pub fn cells_in_bank(bank: usize) -> usize {
        CELL_BOUND.saturating_sub(bank * LANE_BITS).min(LANE_BITS)
    }

    #[inline(always)]
    pub fn new(lanes: L, trie: &'a PackedTrie, boards: JobBoards<'a>) -> Self {
        let neighbours = match boards {
            JobBoards::Plain(shape, _) => {
                assert!(shape.size.cells() <= CELL_BOUND);
                shape.neighbour_masks.expect("the vector form takes the shape")
            }
            JobBoards::Special(_) => [[0; MAX_CELLS]; BANKS],
        };
        let blank_mask = trie.letters().singles_mask();
        Self {
            lanes,
            nodes: trie.array().nodes(),
            base_mask: trie.array().base_mask(),
            blank_mask,
            first_letters: trie.array().root().letter_mask() & blank_mask,
            boards,
            neighbours,
        }
    }

    /// Sets the frontier to the start of the board with this index, or makes it idle if there is no
    /// such board.
    #[inline(always)]
    pub fn start(&self, frontier: &mut VectorFrontier, board: usize) {
        frontier.len = 0;
        frontier.hit_count = 0;
        frontier.board = board;
        frontier.iterations = 0;
        match self.boards {
            JobBoards::Plain(shape, letters) if Self::IS_PLAIN => {
                let cell_count = shape.size.cells();
                let rest = letters.get(board * cell_count..).unwrap_or_default();
                frontier.len = cell_count.min(rest.len());
                self.load_plain(frontier, rest);
            }
            JobBoards::Special(boards) if !Self::IS_PLAIN && board < boards.len() => {
                frontier.len = boards[board].tile_count.min(CELL_BOUND);
                self.load_special(frontier, &boards[board]);
            }
            _ => {}
        }

        let lanes = self.lanes;
        lanes.store(&mut frontier.payloads, lanes.splat(0));
        frontier.payloads[L::LANES..][..CELL_BOUND].fill(NodePayload::ROOT.0);
        for (bank, untried) in
            frontier.banks[..Self::BANK_COUNT].iter_mut().zip(&Self::FIRST_UNTRIED)
        {
            lanes.store(&mut bank.untried, lanes.splat(0));
            bank.untried[L::LANES..][..CELL_BOUND].copy_from_slice(&untried[..CELL_BOUND]);
            if !Self::MASKS_SHARE_A_LANE {
                bank.free[L::LANES..][..CELL_BOUND].fill(u32::MAX);
            }
        }
    }

    /// `letters` start with the board's own.
    #[inline(always)]
    fn load_plain(&self, frontier: &mut VectorFrontier, letters: &[u8]) {
        // No step leads to a cell past the board's own, so those may hold the next board's letters.
        let mut padded = [0; CELL_BOUND];
        let letters = letters.first_chunk().unwrap_or_else(|| {
            padded[..letters.len()].copy_from_slice(letters);
            &padded
        });
        self.load_cells(frontier, letters, &self.neighbours);
    }

    #[inline(always)]
    fn load_special(&self, frontier: &mut VectorFrontier, board: &SpecialBoard) {
        let letters = board.letters.first_chunk().expect("no bound is above the most cells");
        self.load_cells(frontier, letters, &board.neighbours);
        if !Self::NEIGHBOURS_FIT_CELL_INFO {
            frontier.neighbours = board.neighbours;
        }
        frontier.inside_tiles = board.inside_tiles;
        if Self::HAS_BLANKS {
            frontier.blanks = board.blanks;
            frontier.blank_letters.start(L::LANES + CELL_BOUND, self.first_letters);
        }
    }

    #[inline(always)]
    fn load_cells(
        &self,
        frontier: &mut VectorFrontier,
        letters: &[u8; CELL_BOUND],
        neighbours: &NeighbourMasks,
    ) {
        for (index, bank) in frontier.banks[..Self::BANK_COUNT].iter_mut().enumerate() {
            let letters = &letters[index * LANE_BITS..][..Self::cells_in_bank(index)];
            self.lanes.prepare_shuffle(&mut bank.letter_cells, letters, LETTER_BOUND);
        }
        let cell_info: [u32; CELL_BOUND] = std::array::from_fn(|cell| {
            let neighbours = if Self::NEIGHBOURS_FIT_CELL_INFO { neighbours[0][cell] } else { 0 };
            neighbours << LETTER_BITS | u32::from(letters[cell])
        });
        frontier.cell_info[..CELL_BOUND].copy_from_slice(&cell_info);
    }
}
