//! Counts paths without listing them all.
//!
//! Paths that took the same last step go on in the same ways, so one of them can stand for the rest.

use super::{Frontier, Frontiers};
use crate::grid::Directions;

/// Steps share the slots of a small table. That leaves a few paths unmerged, which changes no count.
pub(super) const SLOTS: usize = 1 << 12;

impl Frontiers<'_> {
    /// Merges the paths at `depth` that took the same last step, and adds up their weights.
    pub(super) fn merge(&mut self, depth: usize) {
        let [earlier, frontier] = &mut self.by_depth[depth - 1..=depth] else { unreachable!() };
        let Frontier { last_cells, steps, weights, .. } = frontier;
        let paths = last_cells.len();
        weights.clear();
        weights.resize(paths, 0);
        self.step_keys.resize(paths.max(self.step_keys.len()), 0);
        let keys = &mut self.step_keys[..paths];
        let path_by_slot = &mut self.path_by_slot[..SLOTS];
        let earlier_weights = &earlier.weights[..];
        let new_weights = &mut weights[..];
        let cells = &mut last_cells[..];
        let kept = steps.keep(|path, step, kept| {
            let cell = cells[path];
            let key = cell.index() * Directions::MOST + step.direction();
            cells[kept] = cell;
            keys[kept] = key;
            // A slot may be left from another frontier, so the path that it names is checked.
            let slot = &mut path_by_slot[key % SLOTS];
            let named = kept.min(*slot as usize);
            let twin = std::hint::select_unpredictable(keys[named] == key, named, kept);
            *slot = twin as u32;
            new_weights[twin] += earlier_weights[step.origin()];
            twin == kept
        });
        last_cells.truncate(kept);
        weights.truncate(kept);
    }
}
