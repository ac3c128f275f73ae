//! Makes the layers of one query in order, on a board whose tiles may have several letters.
//!
//! A *position* is a number of letters spelled. A tile of n letters leads from the layer at one
//! position to the layer n further on, so several layers may be waiting at once:
//!
//! ```text
//!              "t"        "h"        "e"
//! position  0 ─────> 1 ─────> 2 ─────> 3      Layer 2 has the walks that end on an `h`, and
//!           └────── "th" ─────┘               those that end on a `[th]`.
//! ```

use std::collections::BTreeMap;
use std::iter::once;

use super::check_memory;
use super::layer::{Layer, LayerBuilder, Tiles};
use crate::grid::Directions;
use crate::letters::LetterGrid;
use crate::{Control, Result};

/// Tiles that spell the next few letters of a query.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub tiles: Tiles,
    pub letters: usize,
}

impl Hop {
    /// The ways to begin `text`: at most one for each number of letters.
    pub fn all(board: &LetterGrid, text: &[char]) -> Vec<Self> {
        let Some(&first) = text.first() else { return Vec::new() };
        let short = Self { tiles: Tiles::of_letter(board, first), letters: 1 };
        let long = board
            .ids_beginning(text)
            .map(|id| Self { tiles: Tiles::only(id), letters: board.spelling_of(id).len() })
            .filter(|hop| hop.letters > 1);
        once(short).filter(|hop| hop.tiles.ids().next().is_some()).chain(long).collect()
    }
}

/// The layers that have yet to be extended, for walks that keep to one direction set.
pub(super) struct Sweep<'a> {
    builder: &'a LayerBuilder<'a>,
    directions: Directions,
    control: &'a Control,
    waiting: BTreeMap<usize, Layer>,
}

impl<'a> Sweep<'a> {
    pub fn new(builder: &'a LayerBuilder, directions: Directions, control: &'a Control) -> Self {
        Self { builder, directions, control, waiting: BTreeMap::new() }
    }

    /// Adds walks that have come to `position`. They end on cells that it has no walks on yet.
    pub fn add(&mut self, position: usize, mut layer: Layer) -> Result<()> {
        self.control.check()?;
        if layer.is_empty() {
            self.builder.recycle(layer);
            return Ok(());
        }
        if let Some(earlier) = self.waiting.remove(&position) {
            layer = self.builder.merge(earlier, layer)?;
        }
        check_memory(self.waiting.values().map(Layer::bytes).sum())?;
        self.waiting.insert(position, layer);
        Ok(())
    }

    /// The layer at the lowest position. No further walk can come to it.
    pub fn pop(&mut self) -> Option<(usize, Layer)> {
        self.waiting.pop_first()
    }

    /// Adds the walks that go on from `layer` by one of the `hops`.
    pub fn extend(&mut self, position: usize, layer: &Layer, hops: &[Hop]) -> Result<()> {
        for hop in hops {
            let next = self.builder.next(layer, hop.tiles, self.directions)?;
            self.add(position + hop.letters, next)?;
        }
        Ok(())
    }

    /// Spells `query` from its beginning, and hands each layer to `take` with its position.
    pub fn spell(
        mut self,
        query: &[char],
        mut take: impl FnMut(usize, Layer) -> Result<()>,
    ) -> Result<()> {
        self.control.check()?;
        let board = self.builder.board;
        for hop in Hop::all(board, query) {
            let is_whole_walk = hop.letters == query.len();
            if !is_whole_walk || board.adjacency.is_first_set(self.directions) {
                self.add(hop.letters, self.builder.first(hop.tiles))?;
            }
        }
        while let Some((position, layer)) = self.pop() {
            self.extend(position, &layer, &Hop::all(board, &query[position..]))?;
            take(position, layer)?;
        }
        Ok(())
    }
}

/// Calls `visit` with the layer of the whole of `query`, for each direction set that has one.
pub(super) fn for_each_last_layer(
    builder: &LayerBuilder,
    query: &[char],
    control: &Control,
    mut visit: impl FnMut(&Layer),
) -> Result<()> {
    for &directions in builder.board.adjacency.direction_sets() {
        Sweep::new(builder, directions, control).spell(query, |position, layer| {
            if position == query.len() {
                visit(&layer);
            }
            builder.recycle(layer);
            Ok(())
        })?;
    }
    Ok(())
}
