//! The arguments and flags that the commands on levels share.

use std::path::PathBuf;

use tilewise::Result;
use tilewise::match3::Bot;
use tilewise_requests::{self as requests, Context, Named, PlaytestReport, Source, choices};

use crate::options::one_of;
use crate::output::{self, percent};

/// The level that an argument names. A file of the user's own goes before an example of that name.
pub fn level_named(argument: PathBuf) -> Named {
    if argument.is_file() {
        Named::Source(Source::File { file: argument })
    } else {
        Named::Name(argument)
    }
}

#[derive(clap::Args)]
pub struct PlayerFlags {
    #[arg(long, default_value_t, help = format!("Who plays: {}", one_of(&choices::all().bot)))]
    bot: Bot,
    /// The share of the moves that the bot makes, from 0 to 1; the others are random
    #[arg(long, default_value_t = 1.0, value_name = "X")]
    skill: f64,
    /// Use the skill that wins this level so often, such as pond=0.45
    #[arg(long, value_name = "LEVEL=RATE", value_parser = parse_level_and_rate, conflicts_with = "skill")]
    calibrate: Option<(PathBuf, f64)>,
}

fn parse_level_and_rate(text: &str) -> Result<(PathBuf, f64), &'static str> {
    match text.rsplit_once('=').map(|(level, rate)| (level, rate.parse())) {
        Some((level, Ok(rate @ 0.0..=1.0))) if !level.is_empty() => Ok((level.into(), rate)),
        _ => Err("expected a level and a win rate from 0 to 1, such as level.toml=0.45"),
    }
}

impl PlayerFlags {
    pub fn needs_calibration(&self) -> bool {
        self.calibrate.is_some()
    }

    /// A request for so many `games` by this player, of no level yet. Any calibration is done now.
    pub fn request(self, games: u64, context: &Context) -> Result<requests::Playtest> {
        let mut request =
            requests::Playtest { games, bot: self.bot, skill: self.skill, ..Default::default() };
        if let Some((level, rate)) = self.calibrate {
            let name = level.display().to_string();
            let measured =
                requests::Playtest { level: Some(level_named(level)), ..request.clone() };
            request.skill = measured.calibrate(rate, context)?;
            output::note(format!(
                "using --skill {}, which wins {name} about {} of the time",
                request.skill,
                percent(rate)
            ));
        }
        Ok(request)
    }
}

/// Who played, as in "the greedy bot at skill 0.6".
pub fn player_name(report: &PlaytestReport) -> String {
    match report.skill {
        1.0 => format!("the {} bot", report.bot),
        skill => format!("the {} bot at skill {skill}", report.bot),
    }
}
