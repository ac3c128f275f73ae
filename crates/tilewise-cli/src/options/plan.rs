//! The flags that say which boards a search may make.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;
use tilewise::Size;
use tilewise_requests::{Named, PlanOptions, choices};

use super::grid::grid_or_file;
use super::{GeometryFlags, WordFlags};

#[derive(Args)]
#[command(next_help_heading = "Boards")]
pub struct PlanFlags {
    /// The boards' size [default: the template's, or the square of the dice, or 4x4]
    #[arg(long, value_name = "ROWSxCOLS")]
    size: Option<Size>,
    /// Holes and fixed tiles, with ? for each cell to fill: a file or the grid itself
    #[arg(long, value_name = "GRID")]
    template: Option<OsString>,
    #[arg(long, value_name = "NAME", help = format!("Make the boards with dice: {}, or a file", choices::all().dice.join(", ")))]
    dice: Option<PathBuf>,
    /// Use only these letters [default: those of the word list]
    #[arg(long, value_name = "LETTERS", conflicts_with = "dice")]
    alphabet: Option<String>,
    /// A word that every board has; may be repeated
    #[arg(long, value_name = "WORD")]
    require: Vec<String>,
    #[command(flatten)]
    pub words: WordFlags,
    #[command(flatten)]
    geometry: GeometryFlags,
}

impl PlanFlags {
    pub fn options(self) -> PlanOptions {
        PlanOptions {
            size: self.size,
            template: self.template.map(grid_or_file),
            dice: self.dice.map(Named::Name),
            alphabet: self.alphabet,
            require: self.require,
            word_options: self.words.options(self.geometry.options()),
        }
    }
}
