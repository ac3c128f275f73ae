//! A picture of a grid.

use serde::{Deserialize, Serialize};
use tilewise::render::Picture;
use tilewise::{Cell, Result};

use crate::{Context, GeometryOptions, GridOptions};

/// Draw a grid, with a path on it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Draw {
    /// The grid.
    #[serde(flatten)]
    pub grid: GridOptions,
    /// The geometry that the path follows.
    #[serde(flatten)]
    pub geometry: GeometryOptions,
    /// The cells to join and number.
    pub path: Vec<Cell>,
    /// Draw a lone Q as `Qu`.
    pub q_is_qu: bool,
}

impl Draw {
    /// The picture, as SVG.
    pub fn run(self, context: &Context) -> Result<String> {
        let grid = self.grid.read_letters(context)?;
        Picture::new(&grid)
            .geometry(self.geometry.geometry())
            .q_is_qu(self.q_is_qu)
            .path(&self.path)
            .to_svg()
    }
}
