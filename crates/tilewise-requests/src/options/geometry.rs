//! How paths move on a grid.

use serde::{Deserialize, Serialize};
use tilewise::{Geometry, Moves, Wrap};

use super::AsText;

/// Which cells are neighbours.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct GeometryOptions {
    /// How a path steps.
    #[serde(with = "AsText")]
    pub moves: Moves,
    /// Which edges are joined.
    #[serde(with = "AsText")]
    pub wrap: Wrap,
}

impl GeometryOptions {
    /// The engine's form of these options.
    pub fn geometry(self) -> Geometry {
        Geometry::new(self.moves, self.wrap)
    }
}
