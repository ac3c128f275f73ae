//! A level of the search, and the loop that fills it. That loop is most of the general form's time.
//!
//! An item is always written, and is kept by adding 0 or 1 to a count: a branch on the board's
//! letters would often be mispredicted. The arrays have fixed lengths, and their indexes are cut to
//! fit, so that they need no bounds checks.

use std::hint::select_unpredictable;

use bytemuck::Zeroable;
use wide::u16x8;

use super::cells::{CellIndex, CellRecord};
use crate::grid::Directions;
use crate::simd::{EightLanes, Kernel, SET_BIT_POSITIONS};
use crate::words::many_boards::kernel::trie::{NodePayload, PackedNode};

/// The most paths in a level, so that a byte can count them.
pub(super) const MAX_PATHS: usize = u8::MAX as usize;
const PATH_ROOM: usize = MAX_PATHS + 1;
const STEP_ROOM: usize = PATH_ROOM * Directions::MOST;

/// A step from a path of a level: the path's index times 8, plus a direction.
#[derive(Debug, Clone, Copy, bytemuck::Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct LevelStep(u16);

impl LevelStep {
    /// The index of the path that takes the step.
    #[inline(always)]
    pub fn origin(self) -> usize {
        usize::from(self.0) / Directions::MOST % PATH_ROOM
    }

    #[inline(always)]
    pub fn direction(self) -> usize {
        usize::from(self.0) % Directions::MOST
    }
}

/// A path on the board. `S` is what it carries of the tiles that it has crossed.
#[derive(Debug, Clone, Copy, Zeroable)]
#[repr(C)]
pub(super) struct Path<S> {
    /// The bits of its cells.
    pub used: u64,
    /// That of its node, which is empty if the path has come back to a cell.
    pub payload: NodePayload,
    pub cell: CellIndex,
    /// Its last step, from a path of the level before.
    pub step: LevelStep,
    pub score: S,
}

/// Some steps from the paths of one level.
#[derive(Debug, Zeroable)]
pub(super) struct StepList {
    /// Eight are written at a time.
    steps: [LevelStep; STEP_ROOM + Directions::MOST],
    len: usize,
}

impl StepList {
    pub fn as_slice(&self) -> &[LevelStep] {
        &self.steps[..self.len]
    }

    /// Writes the steps in `directions` after the first `len`, and returns the new length.
    #[inline(always)]
    fn write(&mut self, len: usize, origin: u16x8, directions: u8) -> usize {
        let (positions, count) = SET_BIT_POSITIONS.narrow(directions);
        let steps: [LevelStep; Directions::MOST] = bytemuck::cast(origin + positions);
        self.steps[len..len + Directions::MOST].copy_from_slice(&steps);
        (len + count) % STEP_ROOM
    }
}

/// Some paths of one length, and the steps from them for which the trie has a child.
#[derive(Debug, Zeroable)]
pub(super) struct Level<S> {
    paths: [Path<S>; PATH_ROOM],
    path_count: u8,
    /// The indexes of the paths that spell words.
    hits: [u8; PATH_ROOM],
    hit_count: u8,
    /// The steps to tiles of one id.
    pub plain_steps: StepList,
    /// The steps to blanks and long tiles. Only a board that has such tiles writes these.
    pub special_steps: StepList,
    /// The letter mask of each path's node. Only such a board writes these too.
    letter_masks: [u32; PATH_ROOM],
}

/// A path that is about to join a level.
pub(super) struct NewPath<'a, S> {
    pub path: Path<S>,
    /// That of its last cell.
    pub record: &'a CellRecord,
    pub letter_mask: u32,
    /// The directions in which it may go on.
    pub onward: u8,
}

impl<S: Copy> Level<S> {
    pub fn clear(&mut self) {
        self.path_count = 0;
        self.hit_count = 0;
        self.plain_steps.len = 0;
        self.special_steps.len = 0;
    }

    pub fn paths(&self) -> &[Path<S>] {
        &self.paths[..self.path_count.into()]
    }

    /// The path that takes `step`.
    #[inline(always)]
    pub fn origin(&self, step: LevelStep) -> &Path<S> {
        &self.paths[step.origin()]
    }

    /// The node of the path that takes a special step, or an empty one if `is_dead`.
    #[inline(always)]
    pub fn origin_node(&self, step: LevelStep, is_dead: bool) -> PackedNode {
        let node = PackedNode::new(self.letter_masks[step.origin()], self.origin(step).payload);
        select_unpredictable(is_dead, PackedNode::EMPTY, node)
    }

    /// The paths that spell words.
    #[inline(always)]
    pub fn hits(&self) -> impl ExactSizeIterator<Item = &Path<S>> {
        self.hits[..self.hit_count.into()].iter().map(|&hit| &self.paths[usize::from(hit)])
    }

    /// Adds the path that `make_path` makes of each of `items`, and lists its steps.
    ///
    /// `HAS_SPECIAL_TILES` says whether the board has a blank or a long tile.
    // Alone in a function, the loop keeps its values in registers.
    #[inline(never)]
    pub fn extend<'a, T, const HAS_SPECIAL_TILES: bool>(
        &mut self,
        kernel: Kernel,
        items: &[T],
        make_path: impl Fn(&T) -> NewPath<'a, S>,
    ) {
        kernel.run_with_eight_lanes(
            #[inline(always)]
            move |lanes| self.extend_on::<T, HAS_SPECIAL_TILES>(lanes, items, make_path),
        );
    }

    #[inline(always)]
    fn extend_on<'a, T, const HAS_SPECIAL_TILES: bool>(
        &mut self,
        lanes: EightLanes,
        items: &[T],
        make_path: impl Fn(&T) -> NewPath<'a, S>,
    ) {
        let mut index = self.path_count;
        self.path_count =
            u8::try_from(usize::from(index) + items.len()).expect("the level has room");
        let mut hit_count = self.hit_count;
        let mut plain_count = self.plain_steps.len % STEP_ROOM;
        let mut special_count = self.special_steps.len % STEP_ROOM;
        let mut origin = u16x8::splat(u16::from(index) * Directions::MOST as u16);
        for item in items {
            let NewPath { path, record, letter_mask, onward } = make_path(item);
            self.paths[usize::from(index)] = path;
            self.hits[usize::from(hit_count)] = index;
            hit_count = hit_count.wrapping_add(path.payload.is_word().into());

            let mut directions = lanes.overlaps(&record.neighbour_letters, letter_mask) & onward;
            if HAS_SPECIAL_TILES {
                let special = directions & record.special_directions;
                directions ^= special;
                special_count = self.special_steps.write(special_count, origin, special);
                self.letter_masks[usize::from(index)] = letter_mask;
            }
            plain_count = self.plain_steps.write(plain_count, origin, directions);
            origin += u16x8::splat(Directions::MOST as u16);
            index = index.wrapping_add(1);
        }
        self.hit_count = hit_count;
        self.plain_steps.len = plain_count;
        self.special_steps.len = special_count;
    }
}
