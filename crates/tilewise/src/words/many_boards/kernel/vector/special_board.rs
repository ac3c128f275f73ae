//! A small board with blanks, long tiles or multipliers, laid out for the vector form.
//!
//! A step on vectors reads one letter id. So a long tile becomes a *chain* of cells, one for each
//! of its ids: a path that enters the first can only go on to the last, and no word ends before it.

use super::frontier::BANKS;
use super::{LANE_BITS, MAX_CELLS, NeighbourMasks};
use crate::simd::NO_SOURCE;
use crate::words::many_boards::kernel::best_points::{MultipliedScore, tile_scores};
use crate::words::many_boards::kernel::trie::LetterId;
use crate::words::many_boards::kernel::{KernelBoard, KernelIndex, Shape};

#[derive(Debug, Clone, Copy)]
pub(crate) struct SpecialBoard {
    /// The letter id of each cell. A blank has a hole's, as the shuffle must match it to no letter.
    pub(super) letters: [u8; MAX_CELLS],
    pub(super) neighbours: NeighbourMasks,
    /// The board's own cells, on which paths start.
    pub(super) tile_count: usize,
    /// Those, and then the later cells of the chains.
    pub(super) cell_count: usize,
    pub(super) blanks: [u32; BANKS],
    /// The cells of each chain but its last.
    pub(super) inside_tiles: [u32; BANKS],
    /// The [packed](MultipliedScore::pack) score of each cell, if the board has multipliers.
    pub(super) scores: Option<[u32; MAX_CELLS]>,
}

impl SpecialBoard {
    /// It is `None` if the vector form cannot take the board.
    pub fn new(index: &KernelIndex, shape: &Shape, board: &KernelBoard) -> Option<Self> {
        let tile_count = board.cell_count();
        if tile_count + board.rests.len() > MAX_CELLS {
            return None;
        }
        let mut special = Self {
            letters: [NO_SOURCE; MAX_CELLS],
            neighbours: shape.neighbour_masks?,
            tile_count,
            cell_count: tile_count,
            blanks: [0; BANKS],
            inside_tiles: [0; BANKS],
            scores: None,
        };
        for (cell, &letter) in board.letters.iter().enumerate() {
            let is_blank = letter == LetterId::BLANK;
            special.letters[cell] = if is_blank { NO_SOURCE } else { letter.index() as u8 };
            special.blanks[cell / LANE_BITS] |= u32::from(is_blank) << (cell % LANE_BITS);
        }
        for tile in &board.long_tiles {
            special.add_chain(tile.cell, &board.rests[tile.rest.clone()]);
        }

        // A blank tries only letters of one id. And a hit keeps its cells, but not what a blank
        // stood for, and so not its value.
        let has_escapes = index.trie.letters().leads_mask() != 0;
        if special.has_blank() && (has_escapes || !board.multipliers.is_empty()) {
            return None;
        }
        if !board.multipliers.is_empty() {
            let mut scores = [MultipliedScore::default(); MAX_CELLS];
            tile_scores(board, index.values.as_ref()?, &mut scores[..tile_count]);
            MultipliedScore::pack(&scores[..tile_count], special.scores.insert([0; MAX_CELLS]))?;
        }
        Some(special)
    }

    pub fn has_blank(&self) -> bool {
        self.blanks != [0; BANKS]
    }

    /// Whether its cell masks take two lanes.
    pub fn is_wide(&self) -> bool {
        self.cell_count > LANE_BITS
    }

    /// Puts a new cell for each of `rest` between `first_cell` and its neighbours.
    fn add_chain(&mut self, first_cell: usize, rest: &[LetterId]) {
        let mut last = first_cell;
        for letter in rest {
            let next = self.cell_count;
            self.cell_count += 1;
            self.letters[next] = letter.index() as u8;
            for bank in &mut self.neighbours {
                bank[next] = std::mem::take(&mut bank[last]);
            }
            self.neighbours[next / LANE_BITS][last] = 1 << (next % LANE_BITS);
            self.inside_tiles[last / LANE_BITS] |= 1 << (last % LANE_BITS);
            last = next;
        }
    }
}
