//! The eight directions in which a word may run.

use std::fmt;
use std::str::FromStr;

use strum::VariantArray;

use crate::error::refuse;
use crate::names::parse_by_name;
use crate::{Cell, Error, Result};

/// A point of the compass, with north at the top. It prints as its initials, such as `ne`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Direction {
    #[strum(to_string = "n")]
    North,
    #[strum(to_string = "ne")]
    NorthEast,
    #[strum(to_string = "e")]
    East,
    #[strum(to_string = "se")]
    SouthEast,
    #[strum(to_string = "s")]
    South,
    #[strum(to_string = "sw")]
    SouthWest,
    #[strum(to_string = "w")]
    West,
    #[strum(to_string = "nw")]
    NorthWest,
}

impl Direction {
    /// One direction of each opposite pair. A line of cells lies along one of these.
    pub(super) const AXES: [Self; 4] = [Self::NorthEast, Self::East, Self::SouthEast, Self::South];

    /// The rows down, and the columns to the right, of one step.
    pub(super) fn step(self) -> (isize, isize) {
        [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)][self as usize]
    }

    pub(super) fn opposite(self) -> Self {
        Self::VARIANTS[(self as usize + 4) % 8]
    }

    pub(super) fn is_parallel_to(self, other: Self) -> bool {
        self == other || self == other.opposite()
    }

    /// The same direction on a grid that is drawn from right to left.
    pub(crate) fn mirrored(self) -> Self {
        Self::VARIANTS[(8 - self as usize) % 8]
    }

    /// An arrow that points this way.
    pub fn arrow(self) -> char {
        ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'][self as usize]
    }

    /// The direction of a step between two cells that touch.
    pub fn between(from: Cell, to: Cell) -> Option<Self> {
        let down = to.row.wrapping_sub(from.row) as isize;
        let right = to.column.wrapping_sub(from.column) as isize;
        Self::VARIANTS.iter().copied().find(|direction| direction.step() == (down, right))
    }
}

parse_by_name!(Direction, "direction");

impl<'de> serde::Deserialize<'de> for Direction {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl serde::Serialize for Direction {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The directions that a puzzle allows. Parse it from a list such as `e,s,se`, or from `easy` (e, s),
/// `medium` (e, s, se, ne: the default) or `all`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DirectionSet(u8);

const LEVELS: [(&str, &str); 3] =
    [("easy", "e,s"), ("medium", "e,s,se,ne"), ("all", "n,ne,e,se,s,sw,w,nw")];

impl DirectionSet {
    /// The directions, clockwise from north.
    pub fn iter(self) -> impl Iterator<Item = Direction> + Clone {
        Direction::VARIANTS.iter().copied().filter(move |&direction| self.has(direction))
    }

    fn has(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    /// Whether it has the opposite of each of its directions.
    pub(super) fn is_reversible(self) -> bool {
        self.iter().all(|direction| self.has(direction.opposite()))
    }
}

impl Default for DirectionSet {
    fn default() -> Self {
        "medium".parse().expect("it is a level")
    }
}

impl FromStr for DirectionSet {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self> {
        let mut bits = 0;
        for name in list.to_lowercase().split([',', ' ']).filter(|name| !name.is_empty()) {
            if let Some((_, members)) = LEVELS.iter().find(|&&(level, _)| level == name) {
                bits |= members.parse::<Self>()?.0;
            } else if let Ok(direction) = name.parse::<Direction>() {
                bits |= 1 << direction as u8;
            } else {
                refuse!(
                    "unknown direction \"{name}\"; choose from easy, medium, all, n, ne, e, se, s, sw, w, nw"
                );
            }
        }
        if bits == 0 {
            refuse!("name at least one direction, such as e,s");
        }
        Ok(Self(bits))
    }
}

impl fmt::Display for DirectionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<String> = self.iter().map(|direction| direction.to_string()).collect();
        f.write_str(&names.join(","))
    }
}
