//! What one cell of a level holds, and the signs that stand for it.

use std::fmt::{self, Write};

use super::Layer;
use crate::Result;
use crate::error::refuse;

/// The most colours in a level. They are numbered from 1, and named from `a`.
pub(super) const MAX_COLORS: usize = 12;

/// The colour of a colour bomb, and of a cell that has no tile.
pub(super) const NO_COLOR: u8 = 0;

/// A tile that clears more than itself. It serializes as `row`, `column`, `bomb` or `color-bomb`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Special {
    /// Clears its row. It is written `a-`.
    Row = 1,
    /// Clears its column: `a|`.
    Column,
    /// Clears the 3×3 cells around it: `a+`.
    Bomb,
    /// Has no colour, and clears all the tiles of one: `*`.
    ColorBomb,
}

impl Special {
    pub(super) const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Bomb, Self::ColorBomb];

    /// Its index in [`ALL`](Self::ALL).
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self as usize - 1
    }

    pub(super) fn sign(self) -> char {
        match self {
            Self::Row => '-',
            Self::Column => '|',
            Self::Bomb => '+',
            Self::ColorBomb => '*',
        }
    }
}

/// A cell of a level that is not a hole. It prints and serializes as a level's layout has it, without
/// its jelly or its lock. An empty one is `?`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Square {
    /// The tile's colour, from 1 for `a`. It is 0 for a colour bomb, and where there is no tile.
    pub color: u8,
    /// What more the tile clears.
    pub special: Option<Special>,
    /// The layers of the blocker that stands here in place of a tile.
    pub blocker: u8,
    /// The layers of jelly.
    pub jelly: u8,
    /// The layers of the lock on the tile.
    pub lock: u8,
    /// Whether a wall stands here.
    pub wall: bool,
    /// Whether a spreader stands here.
    pub spreader: bool,
    /// Whether an ingredient lies here in place of a tile.
    pub ingredient: bool,
}

impl Square {
    pub(super) fn has_tile(self) -> bool {
        self.color != NO_COLOR || self.special.is_some()
    }

    /// Whether something stands here in place of a piece.
    pub(super) fn is_blocked(self) -> bool {
        self.blocker > 0 || self.wall || self.spreader
    }

    /// Whether what is here stays here when pieces fall.
    pub(super) fn is_fixed(self) -> bool {
        self.is_blocked() || self.lock > 0
    }

    /// Whether it has a piece that can swap and fall.
    pub(super) fn can_move(self) -> bool {
        (self.has_tile() || self.ingredient) && self.lock == 0
    }

    /// Whether it has neither a piece nor anything in place of one. Under a gravity that stops
    /// tiles, a covered cell may stay so.
    pub fn is_empty(self) -> bool {
        !self.has_tile() && !self.ingredient && !self.is_blocked()
    }

    /// Its tile or its ingredient, with nothing else.
    pub(super) fn piece(self) -> Self {
        Self::default().with_piece(self)
    }

    /// This square with the tile or the ingredient of `other`.
    pub(super) fn with_piece(self, other: Self) -> Self {
        Self { color: other.color, special: other.special, ingredient: other.ingredient, ..self }
    }

    pub(super) fn layers(self, layer: Layer) -> u8 {
        match layer {
            Layer::Jelly => self.jelly,
            Layer::Blocker => self.blocker,
            Layer::Lock => self.lock,
            Layer::Spreader => self.spreader.into(),
        }
    }
}

impl serde::Serialize for Square {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.has_tile() {
            return f.write_char(match self.blocker {
                layers @ 1..=9 => char::from(b'0' + layers),
                _ if self.wall => 'x',
                _ if self.spreader => '~',
                _ if self.ingredient => 'o',
                _ => '?',
            });
        }
        if self.color != NO_COLOR {
            f.write_char(color_name(self.color))?;
        }
        if let Some(special) = self.special {
            f.write_char(special.sign())?;
        }
        Ok(())
    }
}

/// The letter of a colour, or `?` for a number that is no colour.
pub(super) fn color_name(color: u8) -> char {
    if (1..=MAX_COLORS).contains(&color.into()) { char::from(b'a' + color - 1) } else { '?' }
}

/// The colour that a letter of either case stands for, in a level of this many `colors`.
pub(super) fn color_named(letter: char, colors: usize) -> Result<u8> {
    let last = colors as u8;
    match (1..=last).find(|&color| color_name(color) == letter.to_ascii_lowercase()) {
        Some(color) => Ok(color),
        None => refuse!("\"{letter}\" is no colour; this level has a to {}", color_name(last)),
    }
}
