//! A level of the search, and the two loops that fill it. They are most of the general form's time.
//!
//! An item is always written, and is kept by adding 0 or 1 to a count: a branch on the board's
//! letters would often be mispredicted.

use std::hint::assert_unchecked;

use bytemuck::Zeroable;
use wide::u16x8;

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

/// A step from a path of one level: the path's id times 8, plus a direction.
#[derive(Debug, Clone, Copy, bytemuck::Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct PathStep(u16);

impl PathStep {
    #[inline(always)]
    pub fn origin(self) -> PathId {
        (usize::from(self.0) / Directions::MOST) as PathId
    }
}

/// Some steps from the paths of one level.
#[derive(Debug, Zeroable)]
pub(super) struct StepList {
    /// There is room for a whole vector after the last step.
    steps: [PathStep; MAX_STEPS + Directions::MOST],
    len: usize,
}

impl StepList {
    #[inline(always)]
    pub fn as_slice(&self) -> &[PathStep] {
        &self.steps[..self.len]
    }

    /// Writes the steps in `directions` after the first `len`, and returns the new length.
    /// `first_step` has the path's step in direction 0 in every lane.
    #[inline(always)]
    fn write(&mut self, len: usize, first_step: u16x8, directions: u8) -> usize {
        let (positions, count) = SET_BIT_POSITIONS.narrow(directions);
        let steps: [PathStep; Directions::MOST] = bytemuck::cast(first_step + positions);
        self.steps[len..len + steps.len()].copy_from_slice(&steps);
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

/// A step over the whole of a long tile, or to a blank as one letter.
#[derive(Debug, Clone, Copy)]
pub(super) struct ResolvedStep<S> {
    pub step: PathStep,
    pub node: PackedNode,
    pub score: S,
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

    /// The edge along which `step` goes.
    #[inline(always)]
    pub fn edge_of(&self, step: PathStep) -> EdgeId {
        let direction = u32::from(step.0) % Directions::MOST as u32;
        EdgeId(self.last_edges[usize::from(step.origin())].next.0 + direction)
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
                let mut first_step = u16x8::ZERO;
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
                    if HAS_SPECIAL_TILES {
                        let special = directions & edge.special_directions;
                        directions ^= special;
                        special_count =
                            self.special_steps.write(special_count, first_step, special);
                    }
                    plain_count = self.plain_steps.write(plain_count, first_step, directions);
                    self.hits[hit_count] = index as PathId;
                    hit_count += usize::from(payload.is_word());
                    first_step += u16x8::splat(Directions::MOST as u16);
                }
                self.hit_count = hit_count;
                self.plain_steps.len = plain_count;
                self.special_steps.len = special_count;
            },
        );
    }
}
