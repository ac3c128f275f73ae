//! Counts paths without listing them all.
//!
//! Paths that took the same last step go on in the same ways, so one of them can stand for the rest.

use super::Frontier;
use crate::grid::Directions;
use crate::letters::Advance;

/// Steps share the slots of a small table. That leaves a few paths unmerged, which changes no count.
const SLOTS: usize = 1 << 12;

#[derive(Default)]
pub(super) struct Merger {
    /// Each path's last step as a number, which is unique on the board.
    keys: Vec<usize>,
    /// The index of a path, by its key. A slot may be left from another frontier.
    path_by_slot: Vec<u32>,
}

impl Merger {
    /// Fills `next` with the paths that go on from `frontier`, merged.
    #[inline]
    pub fn advance(&mut self, advance: Advance, frontier: &Frontier, next: &mut Frontier) {
        let paths = advance.steps.len();
        if next.weights.len() < paths {
            next.weights.resize(paths, 0);
            self.keys.resize(paths.max(self.keys.len()), 0);
            self.path_by_slot.resize(SLOTS, 0);
        }
        let weights = &mut next.weights[..paths];
        let keys = &mut self.keys[..paths];
        let path_by_slot = &mut self.path_by_slot[..SLOTS];
        let earlier_weights = &frontier.weights[..];
        next.ends.advance(
            advance,
            #[inline(always)]
            move |step, cell, path| {
                let key = cell.index() * Directions::MOST + step.direction();
                keys[path] = key;
                weights[path] = 0;
                let slot = &mut path_by_slot[key % SLOTS];
                let named = path.min(*slot as usize);
                let twin = std::hint::select_unpredictable(keys[named] == key, named, path);
                *slot = twin as u32;
                weights[twin] += earlier_weights[step.origin()];
                twin == path
            },
        );
    }
}
