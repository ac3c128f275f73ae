//! Lets a bot play many games of a level, to find how hard it is.

mod calibration;
mod report;
mod tally;

use std::ops::Range;

pub use report::{Difference, Notable, Report};
use tally::{GameResult, Tally};

use super::bot::Player;
use super::game::Position;
use super::goal::GoalKind;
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

/// A shuffle may take as long as this many waves.
const SHUFFLE_COST: usize = 1000;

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
    player: Player,
    first_game: u64,
    games: u64,
    seed: u64,
}

impl Playtest {
    /// 1,000 games by the greedy bot, from seed 0.
    pub fn new(level: Level) -> Self {
        Self { level, player: Bot::default().into(), first_game: 0, games: 1000, seed: 0 }
    }

    /// Who plays.
    #[must_use]
    pub fn bot(mut self, bot: Bot) -> Self {
        self.player.bot = bot;
        self
    }

    /// The share of the moves, from 0 to 1, that the bot makes. The others are made at random.
    #[must_use]
    pub fn skill(mut self, skill: f64) -> Self {
        self.player.skill = skill;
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
        if !(0.0..=1.0).contains(&self.player.skill) {
            refuse!("a skill is a number from 0 to 1, such as 0.7");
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
        let mut report = Tally::new(self.level.spec()).into_report();
        for batch in batches {
            report = report.merge(&batch?)?;
        }
        if report.games == 0 { Err(Error::stopped()) } else { Ok(report) }
    }

    /// The game of this number, move by move.
    pub fn replay(&self, number: u64) -> Result<Replay> {
        Replay::record(&self.level, self.player, self.seed, number)
    }

    /// Plays the games of these numbers. If `control` stops them, the report is incomplete.
    fn run_batch(&self, numbers: Range<u64>, kernel: Kernel, control: &Control) -> Result<Report> {
        let mut tally = Tally::new(self.level.spec());
        let outcome = control.check().and_then(|()| {
            with_engine!(self.level, engine => {
                self.play_games(engine, kernel, numbers, &mut tally, control)
            })
        });
        let report = tally.into_report();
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
        tally: &mut Tally,
        control: &Control,
    ) -> Result<()> {
        let mut pacer = Pacer::new(control);
        let wave_cost = N * N * if self.player.bot == Bot::Random { 1 } else { LOOKAHEAD_COST };
        kernel.run_scalar(
            #[inline(always)]
            || {
                for number in numbers {
                    self.play_game(engine, number, wave_cost, &mut pacer, tally)?;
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

    /// Plays one game, and adds it to `tally`. Each wave is charged to the pacer at `wave_cost`.
    #[inline(always)]
    fn play_game<const N: usize>(
        &self,
        engine: &PlaneEngine<N>,
        number: u64,
        wave_cost: usize,
        pacer: &mut Pacer,
        tally: &mut Tally,
    ) -> Result<()> {
        let move_limit = engine.spec.move_limit;
        let last_move = LIMIT_FACTOR * move_limit;
        let mut position = Position::deal(engine, self.seed, number)?;
        let mut game = GameResult { number, ..GameResult::default() };
        let mut leftovers = None;
        loop {
            game.moves += 1;
            let swap = position.choose_swap(engine, self.player);
            pacer.spend(wave_cost * position.play(engine, swap)? as usize)?;
            game.goals_met = engine.is_won(&position.board);
            let mut is_over = game.goals_met || game.moves == last_move;
            // A game that is over needs no shuffle.
            if !is_over && !position.legal_swaps.any() {
                pacer.spend(SHUFFLE_COST * N)?;
                is_over = !position.shuffle(engine)?;
                if game.moves < move_limit {
                    game.shuffles += u64::from(!is_over);
                    game.is_stuck = is_over;
                }
            }
            if (game.moves == move_limit || game.is_stuck) && !game.goals_met {
                game.progress_at_limit = engine.spec.goals.progress(&position.board.counts);
                leftovers = Some(engine.leftovers(&position.board));
            }
            if is_over {
                game.score = position.board.counts.get(GoalKind::Score);
                tally.add_game(game, leftovers);
                return Ok(());
            }
        }
    }
}
