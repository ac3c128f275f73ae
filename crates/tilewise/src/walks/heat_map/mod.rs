//! Counts the walks through each cell.
//!
//! The walks that are on a cell at one position are the ways to get there, times the ways to go on
//! from there. A sweep forwards gives the first number for every cell, and a sweep backwards the
//! second.
//!
//! A walk that returns to a cell must count once, so it is counted on its last visit. For that,
//! the sweep backwards drops the walks on the cell as soon as it has counted them. Dropping them
//! would spoil the counts of other cells on those walks, so one sweep serves only a *group* of
//! cells of which no walk meets two. `groups.rs` chooses them.

mod groups;

use super::check_memory;
use super::layer::{Layer, LayerBuilder, Tally};
use super::sweep::{Hop, Sweep};
use crate::grid::{CellId, Directions};
use crate::{Control, Result, Wrap, parallel};

/// For each cell, the walks that spell `query` and pass through it.
pub(super) fn count(builder: &LayerBuilder, query: &[char], control: &Control) -> Result<Tally> {
    let direction_sets = builder.board.adjacency.direction_sets();
    let mut heat = Tally::new(builder.board.len());
    control.begin((builder.board.len() * direction_sets.len()) as u64);
    for &directions in direction_sets {
        Arrivals::new(builder, query, directions, control)?.add_heat(&mut heat)?;
    }
    Ok(heat)
}

/// What a sweep backwards does with the walks that it has counted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Counted {
    Kept,
    Dropped,
}

/// What the sweep forwards found, for the walks that keep to one direction set.
struct Arrivals<'a> {
    builder: &'a LayerBuilder<'a>,
    directions: Directions,
    control: &'a Control,
    letters: usize,
    has_long_tiles: bool,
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

        let mut last_cells = Vec::new();
        if let Some(whole_walks) = &layers[letters] {
            let cells: Vec<CellId> = whole_walks.ends().map(|(cell, _)| cell).collect();
            for hop in &hops_to[letters] {
                let is_of_hop = |&cell: &CellId| hop.tiles.ids().any(|id| id == board.id_at(cell));
                let cells = cells.iter().copied().filter(is_of_hop).collect();
                last_cells.push((hop.letters, builder.one_walk_on_each(cells)));
            }
        }
        let has_long_tiles = board.has_long_tiles();
        Ok(Self {
            builder,
            directions,
            control,
            letters,
            has_long_tiles,
            layers,
            hops_to,
            last_cells,
        })
    }

    fn add_heat(&self, heat: &mut Tally) -> Result<()> {
        let board = self.builder.board;
        let visits = self.visits()?;
        let groups = if self.can_return() {
            groups::of_revisited_cells(&board.adjacency, self.directions, self.letters, &visits)
        } else {
            Vec::new()
        };
        let grouped_cells: usize = groups.iter().map(Vec::len).sum();

        // No walk is on any other cell twice, so one sweep that drops nothing serves them all.
        let most_visits = if groups.is_empty() { u8::MAX } else { 1 };
        let is_other = |cell: &CellId| (1..=most_visits).contains(&visits[cell.index()]);
        let others: Vec<CellId> = CellId::all(board.len()).filter(is_other).collect();
        if !others.is_empty() {
            let others_heat = self.heat_of(&others, Counted::Kept)?;
            heat.add_at(others.iter().map(|cell| cell.index()), &others_heat);
        }
        self.control.advance((board.len() - grouped_cells) as u64);

        let group_heats = parallel::map(&groups, |group| {
            let group_heat = self.heat_of(group, Counted::Dropped);
            self.control.advance(group.len() as u64);
            group_heat
        });
        for (group, group_heat) in groups.iter().zip(group_heats) {
            heat.add_at(group.iter().map(|cell| cell.index()), &group_heat?);
        }
        Ok(())
    }

    /// For each cell, at how many positions whole walks are on it, up to 255.
    fn visits(&self) -> Result<Vec<u8>> {
        let mut visits = vec![0u8; self.builder.board.len()];
        self.sweep_backwards(|tile_start, onwards| {
            if let Some(arrivals) = self.plain_arrivals(tile_start, onwards) {
                return onwards.count_plain_meetings(arrivals, &mut visits);
            }
            for (cell, _) in onwards.ends() {
                let arrivals = self.arrivals_for(cell, tile_start);
                if arrivals.is_some_and(|arrivals| arrivals.place_of(cell).is_some()) {
                    visits[cell.index()] = visits[cell.index()].saturating_add(1);
                }
            }
        })?;
        Ok(visits)
    }

    /// A walk that cannot turn returns to a cell only by going right round the board.
    fn can_return(&self) -> bool {
        let adjacency = &self.builder.board.adjacency;
        let shorter_side = adjacency.size.rows().min(adjacency.size.columns());
        let can_go_round = adjacency.geometry.wrap() != Wrap::None && self.letters > shorter_side;
        self.directions == Directions::ALL || can_go_round
    }

    /// The walks through each of `cells`, which are in reading order.
    fn heat_of(&self, cells: &[CellId], counted: Counted) -> Result<Tally> {
        let mut heat = Tally::new(cells.len());
        self.sweep_backwards(|tile_start, onwards| {
            if let Some(arrivals) = self.plain_arrivals(tile_start, onwards) {
                onwards.add_plain_pairs(arrivals, cells, &mut heat);
                if counted == Counted::Dropped {
                    onwards.counts.clear(cells.iter().map(|cell| cell.index()));
                }
                return;
            }
            let places = onwards.places_of(cells);
            for &(index, place) in &places {
                if let Some(arrivals) = self.arrivals_for(cells[index], tile_start) {
                    onwards.add_pairs_on(cells[index], place, arrivals, &mut heat, index);
                }
            }
            if counted == Counted::Dropped {
                onwards.counts.clear(places.into_iter().map(|(_, place)| place));
            }
        })?;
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

    /// The layer with the ways to get to `cell`, so that its tile starts at a position.
    #[inline]
    fn arrivals_for(&self, cell: CellId, tile_start: usize) -> Option<&Layer> {
        self.layers[tile_start + self.builder.board.spelling(cell).len()].as_ref()
    }

    /// The layer that is `arrivals_for` every cell, if there is one and it and `onwards` are plain.
    fn plain_arrivals(&self, tile_start: usize, onwards: &Layer) -> Option<&Layer> {
        let arrivals = self.layers[tile_start + 1].as_ref()?;
        (!self.has_long_tiles && arrivals.is_plain() && onwards.is_plain()).then_some(arrivals)
    }
}
