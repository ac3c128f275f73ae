//! What a level says, once it has been read and checked.

use serde::Deserialize;

use crate::error::refuse;
use crate::match3::Square;
use crate::match3::goal::Goals;
use crate::{Result, Size};

/// The most rows, and the most columns.
const MAX_SIDE: usize = 32;

/// The highest move limit.
pub(super) const MAX_MOVES: u32 = 10_000;

/// A level as plain data. `docs/match3.md` describes each setting.
#[derive(Debug, Clone)]
pub(in crate::match3) struct LevelSpec {
    pub name: Option<String>,
    pub size: Size,
    /// In reading order; `None` is a hole. A square with no tile and no blocker is dealt a tile.
    pub layout: Vec<Option<Square>>,
    /// How often each colour comes, from `a` on.
    pub weights: Vec<f64>,
    pub move_limit: u32,
    pub allowed_specials: AllowedSpecials,
    pub rules: SpecialRules,
    pub points: PointSettings,
    pub goals: Goals,
}

impl LevelSpec {
    /// A full rectangle of random tiles in even colours, with no specials and no goals.
    pub fn rectangle(size: Size, colors: usize) -> Result<Self> {
        Ok(Self {
            name: None,
            size: check_size(size)?,
            layout: random_layout(size),
            weights: vec![1.0; colors],
            move_limit: MAX_MOVES,
            allowed_specials: AllowedSpecials::all_or_none(false),
            rules: SpecialRules::default(),
            points: PointSettings::default(),
            goals: Goals::default(),
        })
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

    pub fn any(self) -> bool {
        self.lines || self.bombs || self.color_bombs
    }
}

/// The `[rules]` table. `expecting` is its name in the error for a value that is no table.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "struct Settings")]
pub(in crate::match3) struct SpecialRules {
    pub special_at: SpecialPlacement,
    pub line_clears: LineDirection,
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
    /// For each layer of a blocker removed.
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
