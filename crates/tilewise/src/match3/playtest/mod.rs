//! Lets a bot play many games of a level, to find how hard it is.

mod report;

use std::ops::Range;

use report::GameResult;
pub use report::{Notable, Report};

use super::game::Position;
use super::level::with_engine;
use super::planes::PlaneEngine;
use super::{Bot, Level, Replay};
use crate::control::Pacer;
use crate::error::refuse;
use crate::simd::Kernel;
use crate::{Control, Error, ErrorKind, Result, parallel};

/// A game goes on for up to this many times the level's move limit, to show what a higher limit
/// would give.
pub(super) const LIMIT_FACTOR: u32 = 2;

/// Games differ in length, so each thread takes many small batches and all end at about one time.
const BATCHES_PER_THREAD: u64 = 64;

/// A bot that tries every swap takes about this many times as long for a move as the random one.
const LOOKAHEAD_COST: usize = 64;

/// Games whose waves cost no more than this are so quick that they report progress in bulk.
const QUICK_WAVE_COST: usize = 9;
const QUICK_GAMES_PER_UPDATE: u64 = 64;

/// Plays a level many times. Each game goes on to its win, or to twice the level's move limit.
///
/// ```
/// use tilewise::match3::{Bot, Level, Playtest};
///
/// let playtest = Playtest::new(Level::example("meadow")?).bot(Bot::Random).games(200).seed(7);
/// let report = playtest.run(&tilewise::Control::new())?;
/// assert!(report.interval[0] < report.win_rate && report.limit_for(0.5).is_some());
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Playtest {
    level: Level,
    bot: Bot,
    first_game: u64,
    games: u64,
    seed: u64,
}

impl Playtest {
    /// 1,000 games by the greedy bot, from seed 0.
    pub fn new(level: Level) -> Self {
        Self { level, bot: Bot::default(), first_game: 0, games: 1000, seed: 0 }
    }

    /// Who plays.
    #[must_use]
    pub fn bot(mut self, bot: Bot) -> Self {
        self.bot = bot;
        self
    }

    /// How many games to play.
    #[must_use]
    pub fn games(mut self, games: u64) -> Self {
        self.games = games;
        self
    }

    /// The number of the first game, for sharing out a playtest; see [`Report::merge`].
    #[must_use]
    pub fn first_game(mut self, number: u64) -> Self {
        self.first_game = number;
        self
    }

    /// Each game follows from the seed and its own number alone.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Plays the games. If `control` stops them, the report is of those that had ended.
    pub fn run(&self, control: &Control) -> Result<Report> {
        if self.games == 0 || self.first_game.checked_add(self.games).is_none() {
            refuse!("a playtest needs at least one game, and numbers below 2^64");
        }
        let kernel = Kernel::chosen()?;
        control.begin(self.games);
        let batch_size = self.games.div_ceil(BATCHES_PER_THREAD * parallel::threads() as u64);
        let batches = parallel::map(0..self.games.div_ceil(batch_size), |batch| {
            let games_before = batch * batch_size;
            let start = self.first_game + games_before;
            let games = batch_size.min(self.games - games_before);
            self.run_batch(start..start + games, kernel, control)
        });
        let mut report = Report::new(self.level.moves());
        for batch in batches {
            report = report.merge(&batch?)?;
        }
        if report.games == 0 { Err(Error::stopped()) } else { Ok(report) }
    }

    /// The game of this number, move by move.
    pub fn replay(&self, number: u64) -> Result<Replay> {
        Replay::record(&self.level, self.bot, self.seed, number)
    }

    /// Plays the games of these numbers. If `control` stops them, the report is incomplete.
    fn run_batch(&self, numbers: Range<u64>, kernel: Kernel, control: &Control) -> Result<Report> {
        let mut report = Report::new(self.level.moves());
        let outcome = control.check().and_then(|()| {
            with_engine!(self.level, engine => {
                self.play_games(engine, kernel, numbers, &mut report, control)
            })
        });
        report.accumulate_wins();
        match outcome {
            Ok(()) => Ok(report),
            Err(error) if error.kind() == ErrorKind::Stopped => {
                Ok(Report { complete: false, ..report })
            }
            Err(error) => Err(error),
        }
    }

    fn play_games<const N: usize>(
        &self,
        engine: &PlaneEngine<N>,
        kernel: Kernel,
        numbers: Range<u64>,
        report: &mut Report,
        control: &Control,
    ) -> Result<()> {
        let mut pacer = Pacer::new(control);
        let wave_cost = N * N * if self.bot == Bot::Random { 1 } else { LOOKAHEAD_COST };
        kernel.run_scalar(
            #[inline(always)]
            || {
                for number in numbers {
                    report.add_game(self.play_game(engine, number, wave_cost, &mut pacer)?);
                    if wave_cost > QUICK_WAVE_COST {
                        control.advance(1);
                    } else if number % QUICK_GAMES_PER_UPDATE == 0 {
                        control.advance(QUICK_GAMES_PER_UPDATE);
                    }
                }
                Ok(())
            },
        )
    }

    /// Plays one game. Each wave is charged to the pacer at `wave_cost`.
    #[inline(always)]
    fn play_game<const N: usize>(
        &self,
        engine: &PlaneEngine<N>,
        number: u64,
        wave_cost: usize,
        pacer: &mut Pacer,
    ) -> Result<GameResult> {
        let move_limit = engine.spec.move_limit;
        let last_move = LIMIT_FACTOR * move_limit;
        let mut position = Position::deal(engine, self.seed, number)?;
        let mut moves = 0;
        let mut shuffles = 0;
        let mut progress_at_limit = 0.0;
        while moves < last_move && !engine.is_won(&position.board) {
            moves += 1;
            let swap = position.choose_swap(engine, self.bot);
            let outcome = position.play(
                engine,
                swap,
                #[inline(always)]
                |rng| engine.random_color(rng),
                // A game that is over needs no shuffle.
                |board| moves < last_move && !engine.is_won(board),
            )?;
            pacer.spend(wave_cost * outcome.waves as usize)?;
            if outcome.shuffled && moves < move_limit {
                shuffles += 1;
            }
            if moves == move_limit {
                progress_at_limit = engine.spec.goals.progress(&position.board.counts);
            }
        }
        let goals_met = engine.is_won(&position.board);
        Ok(GameResult { number, moves, goals_met, shuffles, progress_at_limit })
    }
}
