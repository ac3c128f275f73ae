//! The flags that save puzzles to print.

use std::path::PathBuf;

use clap::Args;
use tilewise::render::{Paper, Printout};
use tilewise::{Error, Result};
use tilewise_requests::choices;

use super::one_of;
use crate::output;
use crate::save::save;

/// The most puzzles in a file.
const MOST_PRINTED: usize = 1000;

#[derive(Args)]
#[command(next_help_heading = "Printing")]
pub struct PrintFlags {
    /// Write pages to print from a browser: a page a puzzle, and then the answers
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Draw the puzzles, with their answers, to a file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// The heading of each puzzle in those files
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[arg(long, default_value_t, value_name = "NAME", help = format!("The paper for --html: {}", one_of(&choices::all().paper)))]
    paper: Paper,
}

impl PrintFlags {
    fn has_file(&self) -> bool {
        self.html.is_some() || self.svg.is_some()
    }

    /// Refuses, before they are made, more puzzles than a file holds.
    pub fn check(&self, puzzles: usize) -> Result<()> {
        if self.has_file() && puzzles > MOST_PRINTED {
            let flag = if self.html.is_some() { "--html" } else { "--svg" };
            return Err(Error::input(format!("{flag} is limited to 1,000 puzzles")));
        }
        if self.title.is_some() && !self.has_file() {
            output::note("--title shows only in the files of --html and --svg");
        }
        Ok(())
    }

    /// Saves each file that was asked for, even if the other cannot be saved.
    pub fn save(&self, make: impl FnOnce() -> Result<Printout>) -> Result<()> {
        if !self.has_file() {
            return Ok(());
        }
        let mut printout = make()?;
        if let Some(title) = &self.title {
            printout = printout.title(title);
        }
        let html =
            self.html.as_ref().map_or(Ok(()), |file| save(file, &printout.to_html(self.paper)));
        let svg = self.svg.as_ref().map_or(Ok(()), |file| save(file, &printout.to_svg()));
        html.and(svg)
    }
}
