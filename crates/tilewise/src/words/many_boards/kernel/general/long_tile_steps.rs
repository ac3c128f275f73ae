//! Reads the long tiles that a level's paths step to.
//!
//! Each id of a tile needs the node of the id before, which often misses the cache. So the steps
//! all take one id and then all take the next, and their loads overlap.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::level::ResolvedStep;
use crate::simd::prefetch;
use crate::words::many_boards::kernel::trie::{LetterId, PackedNode, PackedTrie};

/// A step that is part of the way through a long tile.
#[derive(Debug, Clone, Copy)]
struct PartialStep<S> {
    so_far: ResolvedStep<S>,
    /// The slot of the node that it reaches next, which is on its way to the cache.
    slot: u32,
    /// The ids of the tile that are left after that node are `next..end` of the board's `rests`.
    next: u32,
    end: u32,
}

/// The steps that have yet to be resolved.
#[derive(Debug)]
pub(super) struct LongTileSteps<S>(Vec<PartialStep<S>>);

impl<S> Default for LongTileSteps<S> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<S: Copy> LongTileSteps<S> {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds a step from the node of `so_far`, which is empty or has a child for the tile's `first`
    /// id. `rest` says where the tile's other ids are.
    #[inline(always)]
    pub fn push(
        &mut self,
        trie: &PackedTrie,
        so_far: ResolvedStep<S>,
        first: LetterId,
        rest: &Range<usize>,
    ) {
        let slot = prefetch_child(trie, so_far.node, first);
        self.0.push(PartialStep { so_far, slot, next: rest.start as u32, end: rest.end as u32 });
    }

    /// Moves to `resolved` each step whose whole tile the trie has, and drops the others.
    #[inline(always)]
    pub fn resolve(
        &mut self,
        trie: &PackedTrie,
        rests: &[LetterId],
        resolved: &mut Vec<ResolvedStep<S>>,
    ) {
        while !self.0.is_empty() {
            let steps = &mut self.0[..];
            let mut kept = 0;
            for index in 0..steps.len() {
                let mut step = steps[index];
                let node = trie.array().nodes()[step.slot as usize];
                step.so_far.node = node;
                let is_tile_read = step.next == step.end;
                // A tile that is read has no next id, so its last stands in and goes unused.
                let id = rests[step.next.min(step.end - 1) as usize];
                let goes_on = !is_tile_read & (node.letter_mask() & id.mask() != 0);
                let parent = select_unpredictable(goes_on, node, PackedNode::EMPTY);
                step.slot = prefetch_child(trie, parent, id);
                step.next += 1;
                // Both lists are always written, as a branch here would often be guessed wrong.
                steps[kept] = step;
                kept += usize::from(goes_on);
                resolved.push(step.so_far);
                resolved.truncate(resolved.len() - usize::from(!is_tile_read));
            }
            self.0.truncate(kept);
        }
    }
}

/// Asks for the child of `node` for `id`, and returns its slot.
#[inline(always)]
fn prefetch_child(trie: &PackedTrie, node: PackedNode, id: LetterId) -> u32 {
    let slot = trie.array().base(node.payload()).slot(id);
    prefetch(trie.array().nodes(), slot);
    slot as u32
}
