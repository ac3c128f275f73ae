//! The flags that say how paths move on a grid.

use std::ffi::OsString;

use clap::Args;
use tilewise::{Error, Moves, Result, Wrap};
use tilewise_requests::{GeometryOptions, choices};

use super::one_of;

#[derive(Args)]
#[command(next_help_heading = "Geometry")]
pub struct GeometryFlags {
    #[arg(long, default_value_t, help = format!("How a path steps: {}", one_of(&choices::all().moves)))]
    moves: Moves,
    /// Join both pairs of edges, or with =rows or =columns just one
    #[arg(long, value_name = "EDGES", num_args = 0..=1, require_equals = true, default_missing_value = "both")]
    wrap: Option<Wrap>,
}

impl GeometryFlags {
    pub fn options(self) -> GeometryOptions {
        GeometryOptions { moves: self.moves, wrap: self.wrap.unwrap_or_default() }
    }
}

/// Refuses `--wrap rows`, in which the word would be taken for the board RO/WS.
pub fn refuse_spaced_wrap(arguments: &[OsString]) -> Result<()> {
    // What follows `--` belongs to the program that `contest stress` runs.
    let own_arguments = arguments.split(|argument| argument == "--").next().unwrap_or_default();
    for [flag, next] in own_arguments.array_windows() {
        if flag == "--wrap"
            && let Some(edges) = next.to_str()
            && edges.parse::<Wrap>().is_ok()
        {
            let cause = format!("write --wrap={edges}, with an equals sign and no space");
            return Err(Error::input(cause));
        }
    }
    Ok(())
}
