//! How hard a match-3 level is.

use serde::{Deserialize, Serialize};
use tilewise::Result;
use tilewise::match3::{self, Bot, Level, Replay, Report};
use tilewise::render::win_rate_chart;

use crate::options::{AsText, blame};
use crate::{Context, Named, defaults, refuse};

/// Let a bot play a level many times.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct Playtest {
    /// An example's name, or a level file.
    pub level: Option<Named>,
    /// How many games to play.
    pub games: u64,
    /// The number of the first game, for sharing out a playtest among machines.
    pub first_game: u64,
    /// Who plays.
    #[serde(with = "AsText")]
    pub bot: Bot,
    /// Name the move limit that gives this win rate.
    pub target_win_rate: Option<f64>,
}

impl Default for Playtest {
    fn default() -> Self {
        Self {
            level: None,
            games: defaults::GAMES,
            first_game: 0,
            bot: Bot::default(),
            target_win_rate: None,
        }
    }
}

impl Playtest {
    /// Plays the games. At the time limit, the answer is of those that had ended.
    pub fn run(self, context: &Context) -> Result<PlaytestAnswer> {
        let Some(source) = &self.level else { refuse!("there is no level to play") };
        if self.target_win_rate.is_some_and(|rate| !(rate > 0.0 && rate <= 1.0)) {
            refuse!("a win rate is a share above 0 and up to 1, such as 0.6");
        }
        let level = source.level(context)?;
        let source_name = source.name(context);
        let title = match (level.name(), source) {
            (Some(name), _) => name.to_owned(),
            (None, Named::Name(path)) => path.display().to_string(),
            (None, Named::Source(_)) => source_name.clone().unwrap_or_else(|| "Playtest".into()),
        };
        let playtest = match3::Playtest::new(level.clone())
            .bot(self.bot)
            .first_game(self.first_game)
            .games(self.games)
            .seed(context.pick_seed());
        let control = context.start_clock(None);
        let results = context.watch(&control, "games", || playtest.run(&control));
        let results = results.map_err(|error| blame(error, source_name))?;
        let target_moves = self.target_win_rate.map(|rate| results.limit_for(rate));
        let report = PlaytestReport { results, target_moves };
        Ok(PlaytestAnswer { level, title, report, playtest })
    }
}

/// A level, and how its games went.
#[derive(Debug)]
pub struct PlaytestAnswer {
    /// The level.
    pub level: Level,
    /// The level's name, or else its file's.
    pub title: String,
    /// The figures.
    pub report: PlaytestReport,
    playtest: match3::Playtest,
}

/// The JSON of a [`PlaytestAnswer`].
#[derive(Debug, Serialize)]
pub struct PlaytestReport {
    /// The figures of all the games.
    #[serde(flatten)]
    pub results: Report,
    /// If the request has a target: the least move limit that gives it, or null if none up to
    /// twice the level's own does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target_moves: Option<Option<u32>>,
}

impl PlaytestAnswer {
    /// A chart of the win rate for each move limit, as SVG.
    pub fn svg(&self) -> String {
        win_rate_chart(&self.report.results, &self.title)
    }

    /// The game of this number, move by move.
    pub fn replay(&self, game: u64) -> Result<Replay> {
        self.playtest.replay(game)
    }
}
