//! Counts the walks through each cell.
//!
//! The walks that are on a cell at one position are the ways to get there, times the ways to go on
//! from there. A sweep forwards gives the first number for every cell, and a sweep backwards the
//! second.
//!
//! A walk that returns to a cell must count once, so it is counted on its last visit. For that,
//! the sweep backwards drops the walks on the cell as soon as it has counted them. Dropping them
//! would spoil the counts of the cells nearby, so one sweep serves only a *group* of cells that are
//! too far apart for one walk to meet two. For king's moves and three letters there are 9 groups:
//!
//! ```text
//! 0 1 2 0 1 2 0
//! 3 4 5 3 4 5 3
//! 6 7 8 6 7 8 6
//! 0 1 2 0 1 2 0
//! ```

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::check_memory;
use super::layer::{Layer, LayerBuilder};
use super::sweep::{Hop, Sweep};
use crate::grid::{CellId, Directions};
use crate::{Control, Result, Wrap, parallel};

/// For each cell, the walks that spell `query` and pass through it.
pub(super) fn count(
    builder: &LayerBuilder,
    query: &[char],
    control: &Control,
) -> Result<Vec<BigUint>> {
    let direction_sets = builder.board.adjacency.direction_sets();
    let mut heat = vec![BigUint::ZERO; builder.board.len()];
    control.begin((heat.len() * direction_sets.len()) as u64);
    for &directions in direction_sets {
        Arrivals::new(builder, query, directions, control)?.add_heat(&mut heat)?;
    }
    Ok(heat)
}

/// What the sweep forwards found, for the walks that keep to one direction set.
struct Arrivals<'a> {
    builder: &'a LayerBuilder<'a>,
    directions: Directions,
    control: &'a Control,
    letters: usize,
    /// By position, the ways to get to each cell.
    layers: Vec<Option<Layer>>,
    /// By position, the hops that end there.
    hops_to: Vec<Vec<Hop>>,
    /// Where a sweep backwards begins: the last cells of whole walks, by the letters of their tile.
    last_cells: Vec<(usize, Layer)>,
}

impl<'a> Arrivals<'a> {
    fn new(
        builder: &'a LayerBuilder,
        query: &[char],
        directions: Directions,
        control: &'a Control,
    ) -> Result<Self> {
        let board = builder.board;
        let letters = query.len();
        let mut hops_to = vec![Vec::new(); letters + 1];
        let mut note_hops_from = |position: usize| {
            let hops = Hop::all(board, &query[position..]);
            hops.iter().for_each(|&hop| hops_to[position + hop.letters].push(hop));
            size_of_val(&hops[..])
        };
        let mut bytes = note_hops_from(0);
        let mut layers: Vec<Option<Layer>> = (0..=letters).map(|_| None).collect();
        Sweep::new(builder, directions, control).spell(query, |position, layer| {
            bytes += note_hops_from(position) + layer.bytes();
            layers[position] = Some(layer);
            check_memory(bytes)
        })?;

        let mut by_letters = BTreeMap::<usize, Vec<CellId>>::new();
        for (cell, _) in layers[letters].iter().flat_map(Layer::ends) {
            by_letters.entry(board.spelling(cell).len()).or_default().push(cell);
        }
        let to_layer = |(letters, cells)| (letters, builder.one_walk_on_each(cells));
        let last_cells = by_letters.into_iter().map(to_layer).collect();
        Ok(Self { builder, directions, control, letters, layers, hops_to, last_cells })
    }

    fn add_heat(&self, heat: &mut [BigUint]) -> Result<()> {
        let revisited = self.revisited_cells()?;
        // No walk is on any other cell twice, so one sweep that drops nothing serves them all.
        if revisited.contains(&false) {
            self.sweep_backwards(|tile_start, layer| {
                for (cell, place) in layer.ends().filter(|(cell, _)| !revisited[cell.index()]) {
                    self.add_walks(cell, tile_start, layer, place, &mut heat[cell.index()]);
                }
            })?;
        }
        let groups = self.groups(&revisited);
        let grouped_cells: usize = groups.iter().map(Vec::len).sum();
        self.control.advance((heat.len() - grouped_cells) as u64);

        let group_heats = parallel::map(&groups, |group| self.heat_of_group(group));
        for (group, group_heat) in groups.iter().zip(group_heats) {
            for (cell, walks) in group.iter().zip(group_heat?) {
                heat[cell.index()] += walks;
            }
        }
        Ok(())
    }

    /// For each cell, whether whole walks are on it at several positions, and so may return to it.
    fn revisited_cells(&self) -> Result<Vec<bool>> {
        let cells = self.builder.board.len();
        let mut revisited = vec![false; cells];
        if self.can_return() {
            let mut visited = vec![false; cells];
            self.sweep_backwards(|tile_start, layer| {
                for (cell, _) in layer.ends() {
                    if !revisited[cell.index()] && self.arrivals_on(cell, tile_start).is_some() {
                        revisited[cell.index()] = visited[cell.index()];
                        visited[cell.index()] = true;
                    }
                }
            })?;
        }
        Ok(revisited)
    }

    /// A walk that cannot turn returns to a cell only by going right round the board.
    fn can_return(&self) -> bool {
        let adjacency = &self.builder.board.adjacency;
        let shorter_side = adjacency.size.rows().min(adjacency.size.columns());
        let can_go_round = adjacency.geometry.wrap() != Wrap::None && self.letters > shorter_side;
        self.directions == Directions::ALL || can_go_round
    }

    /// Sorts the revisited cells into groups, each in reading order.
    fn groups(&self, revisited: &[bool]) -> Vec<Vec<CellId>> {
        let adjacency = &self.builder.board.adjacency;
        let geometry = adjacency.geometry;
        let spacing = (self.letters - 1) * geometry.moves().reach() + 1;
        let rows = spaced_labels(adjacency.size.rows(), spacing, geometry.wrap().joins_rows());
        let columns =
            spaced_labels(adjacency.size.columns(), spacing, geometry.wrap().joins_columns());
        let label_count = |labels: &[usize]| labels.iter().max().map_or(0, |label| label + 1);
        let column_labels = label_count(&columns);

        let mut groups = vec![Vec::new(); label_count(&rows) * column_labels];
        for cell in CellId::all(revisited.len()).filter(|cell| revisited[cell.index()]) {
            let at = adjacency.size.cell(cell.index());
            groups[rows[at.row] * column_labels + columns[at.column]].push(cell);
        }
        groups.retain(|group| !group.is_empty());
        groups
    }

    fn heat_of_group(&self, group: &[CellId]) -> Result<Vec<BigUint>> {
        let mut heat = vec![BigUint::ZERO; group.len()];
        self.sweep_backwards(|tile_start, layer| {
            for (index, place) in layer.places_of(group) {
                self.add_walks(group[index], tile_start, layer, place, &mut heat[index]);
                layer.counts.clear(place);
            }
        })?;
        self.control.advance(group.len() as u64);
        Ok(heat)
    }

    /// Spells the query backwards. `visit` may change each layer, which holds the ways to go on from
    /// each cell. It also gets the position at which the tiles of those cells start.
    fn sweep_backwards(&self, mut visit: impl FnMut(usize, &mut Layer)) -> Result<()> {
        self.control.check()?;
        let backwards = self.builder.board.adjacency.reverse(self.directions);
        let mut sweep = Sweep::new(self.builder, backwards, self.control);
        for (letters, layer) in &self.last_cells {
            sweep.add(*letters, self.builder.copy(layer))?;
        }
        while let Some((letters, mut layer)) = sweep.pop() {
            let tile_start = self.letters - letters;
            visit(tile_start, &mut layer);
            sweep.extend(letters, &layer, &self.hops_to[tile_start])?;
            self.builder.recycle(layer);
        }
        Ok(())
    }

    /// The layer and the place of the ways to get to `cell`, so that its tile starts at a position.
    #[inline]
    fn arrivals_on(&self, cell: CellId, tile_start: usize) -> Option<(&Layer, usize)> {
        let layer = self.layers[tile_start + self.builder.board.spelling(cell).len()].as_ref()?;
        Some((layer, layer.place_of(cell)?))
    }

    /// Adds the walks that get to `cell`, and go on in one of the ways at `place` in `onwards`.
    #[inline]
    fn add_walks(
        &self,
        cell: CellId,
        tile_start: usize,
        onwards: &Layer,
        place: usize,
        heat: &mut BigUint,
    ) {
        if let Some((arrivals, arrivals_place)) = self.arrivals_on(cell, tile_start) {
            onwards.counts.add_product(place, &arrivals.counts, arrivals_place, heat);
        }
    }
}

/// A label for each of `length` rows or columns. Two with one label are at least `spacing` apart.
fn spaced_labels(length: usize, spacing: usize, wraps: bool) -> Vec<usize> {
    if !wraps {
        return (0..length).map(|position| position % spacing).collect();
    }
    // The labels must not start again too soon across the join, so no stretch of them is short.
    let stretches = (length / spacing).max(1);
    let stretch_length = |index| length / stretches + usize::from(index < length % stretches);
    (0..stretches).flat_map(|index| 0..stretch_length(index)).collect()
}
