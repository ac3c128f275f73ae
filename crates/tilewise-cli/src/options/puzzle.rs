//! The flags that say which puzzle a game is played on.

use std::ffi::OsString;

use clap::Args;
use tilewise::{Error, Result};
use tilewise_requests::OpenPuzzle;

use super::{CommonFlag, GeometryFlags, GridFlags, WordFlags};

#[derive(Args)]
pub struct PuzzleFlags {
    #[command(flatten)]
    common: CommonFlag,
    #[command(flatten)]
    grid: GridFlags,
    #[command(flatten)]
    words: WordFlags,
    #[command(flatten)]
    geometry: GeometryFlags,
}

impl PuzzleFlags {
    /// The request, and the arguments that follow the grid. Where a flag gives the grid, `first` is
    /// one of those.
    pub fn request(
        self,
        mut first: Option<OsString>,
        mut rest: Vec<String>,
    ) -> Result<(OpenPuzzle, Vec<String>)> {
        if let Some(argument) = first.take_if(|_| self.grid.has_grid()) {
            rest.insert(
                0,
                argument.into_string().map_err(|_| Error::input("an argument is not UTF-8"))?,
            );
        }
        let word_options = self.common.added_to(self.words.options(self.geometry.options()));
        Ok((OpenPuzzle { grid: self.grid.options(first)?, word_options }, rest))
    }
}
