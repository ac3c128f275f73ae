//! How hard a match-3 level is.

use serde::{Deserialize, Serialize};
use tilewise::Result;
use tilewise::match3::{self, Bot, Difference, Level, Replay, Report};
use tilewise::render::win_rate_chart;

use crate::options::{AsText, blame};
use crate::{Context, Named, PresetKind, defaults, refuse};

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
    /// The share of the moves that the bot makes, from 0 to 1. The others are made at random.
    pub skill: f64,
    /// A move limit in place of the level's own.
    pub moves: Option<u32>,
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
            skill: 1.0,
            moves: None,
            target_win_rate: None,
        }
    }
}

impl Playtest {
    /// Refuses options that no level could be played under.
    pub fn check(&self) -> Result<()> {
        if self.target_win_rate.is_some_and(|rate| !(rate > 0.0 && rate <= 1.0)) {
            refuse!("a win rate is a share above 0 and up to 1, such as 0.6");
        }
        if !(0.0..=1.0).contains(&self.skill) {
            refuse!("a skill is a number from 0 to 1, such as 0.7");
        }
        Ok(())
    }

    /// Plays the games. At the time limit, the answer is of those that had ended.
    pub fn run(self, context: &Context) -> Result<PlaytestAnswer> {
        let (source, level) = self.read_level(context)?;
        let source_name = source.name(context);
        let title = match (level.name(), source) {
            (Some(name), _) => name.to_owned(),
            (None, Named::Name(path)) => path.display().to_string(),
            (None, Named::Source(_)) => source_name.clone().unwrap_or_else(|| "Playtest".into()),
        };
        let seed = context.pick_seed();
        let playtest = self.playtest(&level, seed);
        let control = context.start_clock(None);
        let results = context.watch(&control, "games", || playtest.run(&control));
        let results = results.map_err(|error| blame(error, source_name.clone()))?;
        let report = PlaytestReport {
            level: source_name,
            name: level.name().map(Into::into),
            bot: self.bot.to_string(),
            skill: self.skill,
            seed,
            moves_to_spare: results.moves_to_spare(),
            mean_stars: results.mean_stars(),
            suggested_stars: results.suggested_stars(),
            target_moves: self.target_win_rate.map(|rate| results.limit_for(rate)),
            results,
        };
        Ok(PlaytestAnswer { level, title, report, playtest })
    }

    /// The skill at which the bot wins the level about so often.
    pub fn calibrate(&self, win_rate: f64, context: &Context) -> Result<f64> {
        let (source, level) = self.read_level(context)?;
        let playtest = self.playtest(&level, context.pick_seed());
        let control = context.start_clock(None);
        let skill = context.watch(&control, "games", || playtest.calibrate(win_rate, &control));
        skill.map_err(|error| blame(error, source.name(context)))
    }

    /// Plays this level, and then `other` under the same options and seed.
    pub fn compare_with(self, other: Named, context: &Context) -> Result<Comparison> {
        let context = &context.for_several_jobs();
        // Both are read first, so that a fault in the second shows at once.
        let other = other.inlined(PresetKind::Level, context)?;
        other.level(context)?;
        let second = Self { level: Some(other), ..self.clone() };
        let a = self.run(context)?.report;
        let b = second.run(context)?.report;
        let complete = a.results.complete && b.results.complete;
        Ok(Comparison { difference: b.results.difference_from(&a.results), complete, a, b })
    }

    fn read_level(&self, context: &Context) -> Result<(&Named, Level)> {
        let Some(source) = &self.level else { refuse!("there is no level to play") };
        self.check()?;
        let level = source.playable_level(self.moves, context)?;
        Ok((source, level))
    }

    fn playtest(&self, level: &Level, seed: u64) -> match3::Playtest {
        let playtest = match3::Playtest::new(level.clone()).bot(self.bot).skill(self.skill);
        playtest.first_game(self.first_game).games(self.games).seed(seed)
    }
}

/// The JSON of a comparison of two levels.
#[derive(Debug, Serialize)]
pub struct Comparison {
    /// The second level's win rate less the first's.
    #[serde(flatten)]
    pub difference: Difference,
    /// Whether all the games of both were played.
    pub complete: bool,
    /// The first level's figures.
    pub a: PlaytestReport,
    /// The second's.
    pub b: PlaytestReport,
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
#[derive(Debug, Clone, Serialize)]
pub struct PlaytestReport {
    /// The level's file, or the example's name.
    pub level: Option<String>,
    /// The name that the level gives itself.
    pub name: Option<String>,
    /// Who played.
    pub bot: String,
    /// With what skill.
    pub skill: f64,
    /// The seed of the games.
    pub seed: u64,
    /// The figures of all the games.
    #[serde(flatten)]
    pub results: Report,
    /// The mean number of moves that a win had left.
    pub moves_to_spare: Option<f64>,
    /// The mean stars of a win, if the level sets them.
    pub mean_stars: Option<f64>,
    /// Scores for one, two and three stars, from those of the wins.
    pub suggested_stars: Option<[u64; 3]>,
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
