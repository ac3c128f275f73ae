//! What a level says, once it has been read and checked.

use serde::Deserialize;

use super::routes::Routes;
use crate::error::refuse;
use crate::match3::goal::Goals;
use crate::match3::{Special, Square};
use crate::{Cell, Result, Size};

/// The most rows, and the most columns.
const MAX_SIDE: usize = 32;

/// The highest move limit.
pub(super) const MAX_MOVES: u32 = 10_000;

/// A level as plain data. `docs/levels.md` describes each setting.
#[derive(Debug, Clone)]
pub(in crate::match3) struct LevelSpec {
    pub name: Option<String>,
    pub size: Size,
    /// In reading order; `None` is a hole. An empty square is dealt a tile.
    pub layout: Vec<Option<Square>>,
    /// How often each colour comes, from `a` on.
    pub weights: Vec<f64>,
    pub move_limit: u32,
    pub allowed_specials: AllowedSpecials,
    pub rules: RuleSettings,
    pub points: PointSettings,
    pub goals: Goals,
    pub gravity: Gravity,
    pub ingredients: IngredientSupply,
    /// The scores for one, two and three stars.
    pub stars: Option<[u64; 3]>,
    /// Whether the file has a key or a sign that a replay of format 1 cannot hold.
    pub needs_replay_format_2: bool,
    // These follow from the rest.
    pub routes: Routes,
    pub first_spreaders: u64,
}

impl LevelSpec {
    /// Works out the fields that follow from the others.
    pub(super) fn completed(mut self) -> Self {
        self.routes = Routes::new(&self);
        self.first_spreaders =
            self.layout.iter().flatten().filter(|square| square.spreader).count() as u64;
        self
    }

    /// Whether it has locks, walls, spreaders, ingredients, or a gravity that stops tiles.
    pub fn has_obstacles(&self) -> bool {
        self.gravity != Gravity::Through || self.has_obstacle_pieces()
    }

    /// The same, whatever the gravity.
    pub fn has_obstacle_pieces(&self) -> bool {
        let is_obstacle = |square: &Square| {
            square.lock > 0 || square.wall || square.spreader || square.ingredient
        };
        self.ingredients.total > 0 || self.layout.iter().flatten().any(is_obstacle)
    }

    /// Whether the next refill brings an ingredient, if it has a cell for one.
    #[inline(always)]
    pub fn is_ingredient_due(&self, on_board: u64, collected: u64) -> bool {
        on_board < self.ingredients.at_once && collected + on_board < self.ingredients.total
    }

    /// The stars that a win with this score earns.
    #[inline]
    pub fn stars_for(&self, score: u64) -> Option<usize> {
        Some(self.stars?.iter().filter(|&&threshold| score >= threshold).count())
    }

    /// The cell so many rows below `cell` and columns to its right, unless that is off the board.
    pub fn step(&self, cell: usize, down: isize, across: isize) -> Option<usize> {
        let Cell { row, column } = self.size.cell(cell);
        self.size.index(Cell {
            row: row.checked_add_signed(down)?,
            column: column.checked_add_signed(across)?,
        })
    }

    /// The cells that share a side with `cell`.
    pub fn beside(&self, cell: usize) -> impl Iterator<Item = usize> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)]
            .into_iter()
            .filter_map(move |(down, across)| self.step(cell, down, across))
    }

    /// The number of colours.
    #[inline]
    pub fn colors(&self) -> usize {
        self.weights.len()
    }
}

/// The layout in which every cell is dealt a random tile.
pub(super) fn random_layout(size: Size) -> Vec<Option<Square>> {
    vec![Some(Square::default()); size.cells()]
}

/// Refuses a size that is too large for a level.
pub(super) fn check_size(size: Size) -> Result<Size> {
    if size.rows().max(size.columns()) > MAX_SIDE {
        refuse!("a {size} level is past the limit of {MAX_SIDE} rows and {MAX_SIDE} columns");
    }
    Ok(size)
}

/// The specials that runs may make. A layout may hold others.
#[derive(Debug, Clone, Copy)]
pub(in crate::match3) struct AllowedSpecials {
    pub lines: bool,
    pub bombs: bool,
    pub color_bombs: bool,
}

impl AllowedSpecials {
    pub fn all_or_none(allowed: bool) -> Self {
        Self { lines: allowed, bombs: allowed, color_bombs: allowed }
    }

    pub fn allows(self, special: Special) -> bool {
        match special {
            Special::Row | Special::Column => self.lines,
            Special::Bomb => self.bombs,
            Special::ColorBomb => self.color_bombs,
        }
    }

    pub fn any(self) -> bool {
        self.lines || self.bombs || self.color_bombs
    }
}

/// The `[rules]` table. `expecting` is its name in the error for a value that is no table.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "struct Settings")]
pub(in crate::match3) struct RuleSettings {
    pub special_at: SpecialPlacement,
    pub line_clears: LineDirection,
    /// As the file has it. [`LevelSpec::gravity`] has the default in place of `None`.
    pub(super) gravity: Option<Gravity>,
}

/// How pieces fall.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::match3) enum Gravity {
    /// Past whatever is fixed.
    #[default]
    Through,
    /// Past holes only, so that covered cells stay empty.
    Stop,
    /// As `Stop`, and then diagonally into covered cells.
    Slide,
}

/// How many ingredients a game brings.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::match3) struct IngredientSupply {
    /// The most on the board together, unless the layout has more.
    pub at_once: u64,
    /// Those of the whole game, which is as many as the goal needs.
    pub total: u64,
}

/// Where a new special appears.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::match3) enum SpecialPlacement {
    /// At the swapped tile, if that is in the runs which make it.
    #[default]
    Moved,
    /// At the runs' first crossing or in their middle, whichever tile was swapped.
    Middle,
}

/// Which way a line special clears, compared with the run of four that made it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::match3) enum LineDirection {
    #[default]
    Along,
    Across,
}

/// The `[points]` table. `expecting` is its name in the error for a value that is no table.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "struct Points")]
pub(in crate::match3) struct PointSettings {
    /// For each tile cleared.
    pub tile: u16,
    /// For each special made.
    pub special: u16,
    /// For each layer of jelly removed.
    pub jelly: u16,
    /// For each layer removed from a blocker, a lock or a spreader.
    pub blocker: u16,
    pub cascade: CascadeScoring,
}

impl Default for PointSettings {
    fn default() -> Self {
        Self { tile: 10, special: 0, jelly: 0, blocker: 0, cascade: CascadeScoring::Multiply }
    }
}

/// Whether the later waves of a cascade score more.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::match3) enum CascadeScoring {
    Multiply,
    Flat,
}

impl CascadeScoring {
    /// How many times a wave's points count. The first wave of a move is number 1.
    #[inline(always)]
    pub fn multiplier(self, wave_number: u32) -> u64 {
        match self {
            Self::Multiply => wave_number.into(),
            Self::Flat => 1,
        }
    }
}
