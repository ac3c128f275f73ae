//! Which boards a search may lay.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;
use tilewise::search::{Dice, Plan};
use tilewise::{Geometry, GridReader, Size};

use super::{Common, GeometryOptions, Source, WordOptions, grid};
use crate::failure::{Failure, Result};
use crate::output;

#[derive(Args)]
#[command(next_help_heading = "Boards")]
pub struct PlanOptions {
    /// The boards' size [default: the template's, or the square of the dice, or 4x4]
    #[arg(long, value_name = "ROWSxCOLS")]
    size: Option<Size>,
    /// Holes and fixed tiles, with ? for each cell to fill: a file or the grid itself
    #[arg(long, value_name = "GRID")]
    template: Option<OsString>,
    /// Lay the boards with dice: classic, modern, big, super-big, or a file
    #[arg(long, value_name = "NAME")]
    dice: Option<PathBuf>,
    /// Use only these letters [default: those of the word list]
    #[arg(long, value_name = "LETTERS", conflicts_with = "dice")]
    alphabet: Option<String>,
    /// A word that every board has; may be repeated
    #[arg(long, value_name = "WORD")]
    require: Vec<String>,
    #[command(flatten)]
    pub words: WordOptions,
    #[command(flatten)]
    geometry: GeometryOptions,
}

impl PlanOptions {
    pub fn geometry(&self) -> Geometry {
        self.geometry.get()
    }

    pub fn get(&self, common: &Common) -> Result<Plan> {
        let blocked = self.words.blocked(common)?;
        let plan = Plan::new(self.words.solver_without(&blocked, self.geometry(), common)?);
        let plan = blocked.into_iter().fold(plan, Plan::block);
        let mut plan =
            self.require.iter().fold(self.size.into_iter().fold(plan, Plan::size), Plan::require);
        plan = self.alphabet.as_deref().into_iter().fold(plan, Plan::alphabet);
        if let Some(template) = &self.template {
            let reader = self.size.into_iter().fold(GridReader::new(), GridReader::size);
            let template = grid::read_argument(Some(template), reader, common)?;
            if !template.cells().filter_map(|cell| template.tile(cell)).any(|t| t.text() == "?") {
                output::note("the template has no ?, so there is no cell to fill");
            }
            plan = plan.template(template);
        }
        let Some(name) = &self.dice else { return Ok(plan) };
        Ok(plan.dice(match Dice::preset(&name.to_string_lossy()) {
            Ok(dice) => dice,
            Err(unknown) if !name.exists() && name.extension().is_none() => {
                return Err(Failure::input(format!("{unknown}, or give a file")));
            }
            Err(_) => Source::new(Some(name)).parse(common, |text| Dice::parse(&text))?,
        }))
    }
}
