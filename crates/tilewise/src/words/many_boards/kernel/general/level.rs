//! A level of the search, and the two loops that fill it. They are most of the general form's time.
//!
//! An item is always written, and is kept by adding 0 or 1 to a count: a branch on the board's
//! letters would often be mispredicted.

use std::hint::assert_unchecked;
use std::ops::Range;

use bytemuck::Zeroable;
use wide::{u8x16, u32x8};

use super::board_edges::BoardEdges;
use crate::grid::Directions;
use crate::simd::{Kernel, SET_BIT_POSITIONS};
use crate::words::many_boards::kernel::shape::{Edge, EdgeId};
use crate::words::many_boards::kernel::trie::{NodePayload, PackedNode};

/// The most paths in a level. A [`PathId`] then needs no bounds check.
pub(super) const MAX_PATHS: usize = 1 << PathId::BITS;
const MAX_STEPS: usize = MAX_PATHS * Directions::MOST;

/// The place of a path in its level.
pub(super) type PathId = u8;

/// A path of one level going along an edge of the board.
#[derive(Debug, Clone, Copy)]
pub(super) struct PathStep {
    pub origin: PathId,
    pub edge: EdgeId,
}

/// Some steps from the paths of one level, with an array for each field.
#[derive(Debug, Zeroable)]
pub(super) struct StepList {
    // These have room for a whole vector after the last step.
    edges: [u32; MAX_STEPS + 8],
    origins: [PathId; MAX_STEPS + 16],
    pub len: usize,
}

impl StepList {
    #[inline(always)]
    pub fn get(&self, range: Range<usize>) -> impl ExactSizeIterator<Item = PathStep> {
        let edges = &self.edges[..self.len][range.clone()];
        let pairs = self.origins[range].iter().zip(edges);
        pairs.map(|(&origin, &edge)| PathStep { origin, edge: EdgeId(edge) })
    }

    #[inline(always)]
    pub fn step(&self, index: usize) -> PathStep {
        PathStep { origin: self.origins[index], edge: EdgeId(self.edges[index]) }
    }

    /// Writes the steps in `directions` after the first `len`, and returns the new length. The
    /// vectors have the path and the first edge of its cell in every lane.
    #[inline(always)]
    fn write(&mut self, len: usize, origin: u8x16, first_edge: u32x8, directions: u8) -> usize {
        let (positions, count) = SET_BIT_POSITIONS.of(directions);
        let edges = (first_edge + u32x8::from_array(*positions)).to_array();
        self.edges[len..len + edges.len()].copy_from_slice(&edges);
        self.origins[len..len + 16].copy_from_slice(&origin.to_array());
        len + count
    }
}

/// Some paths of one length, with an array for each field, and the steps from them for which the
/// trie has a child. `S` is what a path carries of the tiles that it has crossed.
#[derive(Debug, Zeroable)]
pub(super) struct Level<S> {
    /// The bits of each path's cells.
    used: [u64; MAX_PATHS],
    /// The node of a path that has come back to a cell is empty.
    nodes: [PackedNode; MAX_PATHS],
    /// The edge of each path's last step.
    last_edges: [Edge; MAX_PATHS],
    scores: [S; MAX_PATHS],
    path_count: usize,

    /// The paths that spell words.
    hits: [PathId; MAX_PATHS],
    hit_count: usize,
    /// The steps to tiles of one id.
    pub plain_steps: StepList,
    /// The steps to blanks and long tiles.
    pub special_steps: StepList,
}

/// A path that is about to join a level.
pub(super) struct NewPath<S> {
    /// The edge of its last step.
    pub edge: Edge,
    pub used: u64,
    pub node: PackedNode,
    pub score: S,
}

impl<S: Copy> Level<S> {
    /// The node of each path.
    pub fn nodes(&self) -> &[PackedNode] {
        &self.nodes[..self.path_count]
    }

    /// The paths that spell words.
    pub fn hits(&self) -> &[PathId] {
        &self.hits[..self.hit_count]
    }

    #[inline(always)]
    pub fn used(&self, path: PathId) -> u64 {
        self.used[usize::from(path)]
    }

    #[inline(always)]
    pub fn payload(&self, path: PathId) -> NodePayload {
        self.node(path).payload()
    }

    #[inline(always)]
    pub fn node(&self, path: PathId) -> PackedNode {
        self.nodes[usize::from(path)]
    }

    #[inline(always)]
    pub fn score(&self, path: PathId) -> S {
        self.scores[usize::from(path)]
    }

    /// Keeps the first `kept` paths, and adds the one that `make_path` makes of each of `items`.
    ///
    /// Nothing here waits for a node, so the loads of many overlap.
    #[inline(always)]
    pub fn set_paths<T>(
        &mut self,
        kept: usize,
        items: impl ExactSizeIterator<Item = T>,
        make_path: impl Fn(T) -> NewPath<S>,
    ) {
        self.path_count = kept + items.len();
        assert!(self.path_count <= MAX_PATHS);
        for (index, item) in (kept..MAX_PATHS).zip(items) {
            let NewPath { edge, used, node, score } = make_path(item);
            self.used[index] = used;
            self.nodes[index] = node;
            self.last_edges[index] = edge;
            self.scores[index] = score;
        }
    }

    /// Lists the hits among the paths, and the steps that lead on from them. `HAS_SPECIAL_TILES`
    /// says whether the board has a blank or a long tile.
    ///
    /// # Safety
    ///
    /// The last edge of each path is one of `edges`.
    // Alone in a function, the loop keeps its values in registers.
    #[inline(never)]
    pub unsafe fn list_steps<const HAS_SPECIAL_TILES: bool>(
        &mut self,
        kernel: Kernel,
        edges: BoardEdges,
    ) {
        kernel.run_with_eight_lanes(
            #[inline(always)]
            move |lanes| {
                let mut hit_count = 0;
                let mut plain_count = 0;
                let mut special_count = 0;
                let mut origin = u8x16::ZERO;
                for index in 0..self.path_count.min(MAX_PATHS) {
                    // SAFETY: each path before this one has added at most one hit, and at most
                    // eight steps to each list.
                    unsafe {
                        assert_unchecked(hit_count < MAX_PATHS);
                        assert_unchecked(plain_count < MAX_STEPS && special_count < MAX_STEPS);
                    }
                    let edge = &self.last_edges[index];
                    // SAFETY: the caller promises that the edge is one of these.
                    let neighbour_letters = unsafe { edges.neighbour_letters(edge) };
                    let (letter_mask, payload) = self.nodes[index].halves();
                    let mut directions =
                        lanes.overlaps(neighbour_letters, letter_mask) & edge.onward;
                    let first_edge = u32x8::splat(edge.next.0);
                    if HAS_SPECIAL_TILES {
                        let special = directions & edge.special_directions;
                        directions ^= special;
                        special_count =
                            self.special_steps.write(special_count, origin, first_edge, special);
                    }
                    plain_count =
                        self.plain_steps.write(plain_count, origin, first_edge, directions);
                    self.hits[hit_count] = index as PathId;
                    hit_count += usize::from(payload.is_word());
                    origin += u8x16::splat(1);
                }
                self.hit_count = hit_count;
                self.plain_steps.len = plain_count;
                self.special_steps.len = special_count;
            },
        );
    }
}
