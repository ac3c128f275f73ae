//! Ready shapes, at any size.

use std::f64::consts::PI;

use crate::names::parse_by_name;
use crate::{Cell, Size};

/// The outline of a word search. Parse one from its name.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Shape {
    /// The whole grid.
    #[default]
    Rectangle,
    /// An oval, if the grid is not square.
    Circle,
    /// A circle with a hole in the middle.
    Ring,
    /// A square on its corner.
    Diamond,
    /// Its point is at the top.
    Triangle,
    /// It is flat at the top and the bottom.
    Hexagon,
    /// Its point is at the bottom.
    Heart,
    /// It has five points.
    Star,
    /// A fir with three tiers and a trunk.
    Tree,
}

parse_by_name!(Shape, "shape");

impl Shape {
    /// Whether the shape covers the middle of `cell`, when it is stretched over a grid of `size`.
    pub(super) fn covers(self, cell: Cell, size: Size) -> bool {
        // Both run from -1 to 1 across the grid. Each shape is the same on its left and its right.
        let scaled = |place: usize, length: usize| (2 * place + 1) as f64 / length as f64 - 1.0;
        let across = scaled(cell.column.max(size.columns() - 1 - cell.column), size.columns());
        let up = -scaled(cell.row, size.rows());
        let radius = libm::hypot(across, up);
        // Without this margin, a sharp corner would cover no cell.
        let half_cell = 1.0 / size.columns() as f64;
        match self {
            Self::Rectangle => true,
            Self::Circle => radius <= 1.0,
            Self::Ring => (0.36..=1.0).contains(&radius),
            Self::Diamond => across + up.abs() <= 1.0 + half_cell / 2.0,
            Self::Triangle => across <= (1.0 - up) / 2.0 + half_cell / 2.0,
            Self::Hexagon => across <= 1.0 - up.abs() / 2.0 + half_cell / 2.0,
            Self::Heart => {
                let is_in_lobe = libm::hypot(across - 0.48, up - 0.46) <= 0.54;
                is_in_lobe || (up < 0.25 && across <= 0.8 * (up + 1.0) + half_cell / 2.0)
            }
            Self::Star => is_in_star(across, up + 0.1, half_cell),
            Self::Tree => is_in_tree(across - half_cell, 1.0 - up),
        }
    }
}

/// A point is in a five-pointed star if it is inside at least four of the five lines that draw it.
fn is_in_star(across: f64, up: f64, margin: f64) -> bool {
    const DISTANCE_OF_LINES: f64 = 0.36;
    let is_inside = |line: &u8| {
        let angle = f64::from(*line) * 2.0 * PI / 5.0;
        across * libm::sin(angle) + up * libm::cos(angle) <= DISTANCE_OF_LINES + margin / 2.0
    };
    (0..5).filter(is_inside).count() >= 4
}

/// `down` runs from 0 at the top to 2 at the foot.
fn is_in_tree(across: f64, down: f64) -> bool {
    const TIER_HEIGHT: f64 = 0.57;
    const TRUNK_WIDTH: f64 = 0.12;
    let tier = libm::floor(down / TIER_HEIGHT);
    across <= if tier < 3.0 { 0.8 * down - 0.2 * tier } else { TRUNK_WIDTH }
}
