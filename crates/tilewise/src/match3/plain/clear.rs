//! The first step of a wave: tiles clear, layers are lost, specials are made, and it is all counted.

use super::runs::Run;
use super::specials::Blast;
use super::{CellSet, PlainBoard};
use crate::match3::goal::GoalKind;
use crate::match3::square::NO_COLOR;
use crate::match3::{Event, Layer};

impl PlainBoard<'_> {
    /// `swapped` has the cells that the player moved, on the first wave. Waves count from 1.
    pub(super) fn clear(
        &mut self,
        runs: Vec<Run>,
        mut blast: Blast,
        swapped: &[usize],
        wave_number: u32,
    ) {
        let in_runs: CellSet = runs.iter().flat_map(|run| &run.cells).copied().collect();
        self.set_off_specials(&in_runs, &mut blast);
        let new_specials = self.specials_earned(runs, swapped);

        let struck = &in_runs | &blast.cells;
        let is_clearing = |&cell: &usize| self.at(cell).has_tile() && self.at(cell).lock == 0;
        let cleared: Vec<usize> = struck.iter().copied().filter(is_clearing).collect();
        let mut struck_or_beside = blast.cells;
        struck_or_beside.extend(in_runs.iter().flat_map(|&cell| self.spec.beside(cell)));
        let losses = [
            (Layer::Jelly, self.with_layer(Layer::Jelly, &cleared)),
            (Layer::Lock, self.with_layer(Layer::Lock, &struck)),
            (Layer::Blocker, self.with_layer(Layer::Blocker, &struck_or_beside)),
            (Layer::Spreader, self.with_layer(Layer::Spreader, &struck_or_beside)),
        ];

        let settings = self.spec.points;
        let worth = |count: usize, each: u16| count as u64 * u64::from(each);
        let mut points =
            worth(cleared.len(), settings.tile) + worth(new_specials.len(), settings.special);
        for (layer, cells) in &losses {
            points += worth(
                cells.len(),
                if *layer == Layer::Jelly { settings.jelly } else { settings.blocker },
            );
        }
        points *= settings.cascade.multiplier(wave_number);
        self.counts.add(GoalKind::Score, points);

        if !struck.is_empty() {
            self.events.push(Event::Clear {
                wave: wave_number,
                cells: self.cell_list(&cleared),
                points,
            });
        }
        for cell in cleared {
            self.clear_tile(cell);
        }
        for (layer, cells) in losses {
            cells.into_iter().for_each(|cell| self.remove_layer(layer, cell));
        }
        for (cell, special, color) in new_specials {
            self.place_special(cell, special, color);
        }
    }

    /// Those of `cells` that have some of this layer.
    fn with_layer<'b>(
        &self,
        layer: Layer,
        cells: impl IntoIterator<Item = &'b usize>,
    ) -> Vec<usize> {
        cells.into_iter().copied().filter(|&cell| self.at(cell).layers(layer) > 0).collect()
    }

    fn clear_tile(&mut self, cell: usize) {
        let tile = self.take_piece(cell);
        self.counts.add(GoalKind::Tiles, 1);
        if tile.color != NO_COLOR && self.spec.goals.colors().contains(&tile.color) {
            self.counts.add(GoalKind::Color(tile.color), 1);
        }
        if let Some(special) = tile.special {
            self.counts.add(GoalKind::of_special(special), 1);
        }
    }

    fn remove_layer(&mut self, layer: Layer, cell: usize) {
        let square = self.at_mut(cell);
        match layer {
            Layer::Jelly => square.jelly -= 1,
            Layer::Blocker => square.blocker -= 1,
            Layer::Lock => square.lock -= 1,
            Layer::Spreader => square.spreader = false,
        }
        let left = square.layers(layer);
        // Spreaders come back, so they are counted by how many are on the board after the move.
        if layer != Layer::Spreader {
            self.counts.add(GoalKind::of_layer(layer), 1);
        }
        self.events.push(Event::LayerLost { cell: self.cell(cell), layer, left });
    }
}
