//! Many games of a level, and what they say about how hard it is.

use super::level::with_referee;
use super::planes::Referee;
use super::position::Position;
use super::{Bot, Level, Replay};
use crate::control::Pacer;
use crate::error::refuse;
use crate::simd::Kernel;
use crate::{Control, Error, ErrorKind, Result, parallel};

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
    first: u64,
    games: u64,
    seed: u64,
}

impl Playtest {
    /// 1,000 games by the greedy bot, from seed 0.
    pub fn new(level: Level) -> Self {
        Self { level, bot: Bot::default(), first: 0, games: 1000, seed: 0 }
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
        self.first = number;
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
        let Some(end) = self.first.checked_add(self.games).filter(|_| self.games > 0) else {
            refuse!("a playtest needs at least one game, and numbers below 2^64");
        };
        let kernel = Kernel::chosen()?;
        control.begin(self.games);
        let share = self.games.div_ceil(64 * parallel::threads() as u64);
        let starts = (0..self.games.div_ceil(share)).map(|part| self.first + part * share);
        let parts = parallel::map(starts, |start| {
            let mut report = Report::new(self.level.moves());
            let numbers = start..end.min(start.saturating_add(share));
            let outcome = control.check().and_then(|()| {
                with_referee!(self.level, referee => self.play(referee, kernel, numbers, &mut report, control))
            });
            // So far each win is counted only under the moves that it took.
            for limit in 1..report.wins_by_limit.len() {
                report.wins_by_limit[limit] += report.wins_by_limit[limit - 1];
            }
            match outcome {
                Err(error) if error.kind() != ErrorKind::Stopped => Err(error),
                _ => Ok(Report { complete: outcome.is_ok(), ..report }),
            }
        });
        let whole = Report::new(self.level.moves());
        let whole = parts.into_iter().try_fold(whole, |whole, part| whole.merge(&part?))?;
        if whole.games == 0 { Err(Error::stopped()) } else { Ok(whole) }
    }

    /// The game of this number, move by move.
    pub fn replay(&self, number: u64) -> Result<Replay> {
        Replay::record(&self.level, self.bot, self.seed, number)
    }

    fn play<const N: usize>(
        &self,
        referee: &Referee<N>,
        kernel: Kernel,
        numbers: std::ops::Range<u64>,
        report: &mut Report,
        control: &Control,
    ) -> Result<()> {
        let (mut pacer, limit) = (Pacer::new(control), referee.design.moves);
        let cost = N * N * if self.bot == Bot::Random { 1 } else { 64 };
        kernel.run_scalar(
            #[inline(always)]
            || {
                for number in numbers {
                    let mut game = Position::deal(referee, self.seed, number)?;
                    let (mut moves, mut shuffles, mut at_limit) = (0, 0, 0.0);
                    while moves < 2 * limit && !referee.is_won(&game.board) {
                        shuffles += u64::from(game.revive(referee)? && moves < limit);
                        let swap = game.choose(referee, self.bot);
                        let waves = game.play(
                            referee,
                            swap,
                            #[inline(always)]
                            |dice| referee.draw(dice),
                        )?;
                        pacer.spend(cost * waves as usize)?;
                        moves += 1;
                        if moves == limit {
                            at_limit = referee.design.progress(game.board.counts);
                        }
                    }
                    report.add(number, moves, referee.is_won(&game.board), shuffles, at_limit);
                    if cost > 9 || number % 64 == 0 {
                        control.advance(if cost > 9 { 1 } else { 64 });
                    }
                }
                Ok(())
            },
        )
    }
}

/// One game that stands out, for [`Playtest::replay`].
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Notable {
    /// Its number.
    pub game: u64,
    /// The moves that it had played, within the limit.
    pub moves: u32,
    /// The mean share of its goals that it had met by then.
    pub progress: f64,
}

/// What a [`Playtest`] found. A win is a game whose goals were met within the level's move limit.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// Whether all the games that were asked for were played.
    pub complete: bool,
    /// The games played.
    pub games: u64,
    /// The games won.
    pub wins: u64,
    /// The share of games won.
    pub win_rate: f64,
    /// Wilson's 95% interval for the win rate.
    pub interval: [f64; 2],
    /// The level's move limit.
    pub move_limit: u32,
    /// The games that would be won with a limit of 1, 2, … up to twice the level's own.
    pub wins_by_limit: Vec<u64>,
    /// The moves within which the best 5% of games met the goals, if so many did.
    pub best_5_percent_moves: Option<u32>,
    /// The moves of all games, play past the limit included.
    pub moves_played: u64,
    /// The shuffles of all games, within the limit.
    pub shuffles: u64,
    /// The lost games by their progress at the limit: under 10%, under 20%, and so on.
    pub losses_by_progress: [u64; 10],
    /// The win with the fewest moves.
    pub quickest_win: Option<Notable>,
    /// The loss with the most progress.
    pub nearest_loss: Option<Notable>,
}

impl Report {
    fn new(move_limit: u32) -> Self {
        Self {
            complete: true,
            games: 0,
            wins: 0,
            win_rate: 0.0,
            interval: [0.0; 2],
            move_limit,
            wins_by_limit: vec![0; 2 * move_limit as usize],
            best_5_percent_moves: None,
            moves_played: 0,
            shuffles: 0,
            losses_by_progress: [0; 10],
            quickest_win: None,
            nearest_loss: None,
        }
    }

    #[inline]
    fn add(&mut self, game: u64, moves: u32, won: bool, shuffles: u64, progress: f64) {
        self.games += 1;
        self.moves_played += u64::from(moves);
        self.shuffles += shuffles;
        if won {
            self.wins_by_limit[moves as usize - 1] += 1;
        }
        if won && moves <= self.move_limit {
            self.note(Some(Notable { game, moves, progress: 1.0 }), None);
        } else {
            self.losses_by_progress[((progress * 10.0) as usize).min(9)] += 1;
            self.note(None, Some(Notable { game, moves: self.move_limit, progress }));
        }
    }

    fn note(&mut self, win: Option<Notable>, loss: Option<Notable>) {
        let best = |a: Option<Notable>, b: Option<Notable>| {
            // The bits of a float that is not negative sort as it does.
            a.into_iter().chain(b).min_by_key(|n| (n.moves, !n.progress.to_bits(), n.game))
        };
        self.quickest_win = best(self.quickest_win, win);
        self.nearest_loss = best(self.nearest_loss, loss);
    }

    /// The report on the games of both, which are different games of one level.
    ///
    /// ```
    /// # use tilewise::match3::{Level, Playtest};
    /// let (ten, control) = (Playtest::new(Level::example("pond")?).games(10), tilewise::Control::new());
    /// let halves = ten.run(&control)?.merge(&ten.clone().first_game(10).run(&control)?)?;
    /// assert_eq!(halves, ten.games(20).run(&control)?);
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn merge(mut self, other: &Self) -> Result<Self> {
        let limits = 2 * self.move_limit as usize;
        if limits == 0 || [self.wins_by_limit.len(), other.wins_by_limit.len()] != [limits; 2] {
            refuse!("the reports are of different levels");
        }
        let is_sound =
            |report: &Self| report.wins_by_limit.iter().all(|&wins| wins <= report.games);
        if !is_sound(&self) || !is_sound(other) || self.games.checked_add(other.games).is_none() {
            refuse!("a report has more wins than games, or too many games");
        }
        let add = |sums: &mut [u64], more: &[u64]| {
            sums.iter_mut().zip(more).for_each(|(sum, &more)| *sum = sum.saturating_add(more))
        };
        add(&mut self.wins_by_limit, &other.wins_by_limit);
        add(&mut self.losses_by_progress, &other.losses_by_progress);
        self.complete &= other.complete;
        self.games += other.games;
        self.moves_played = self.moves_played.saturating_add(other.moves_played);
        self.shuffles = self.shuffles.saturating_add(other.shuffles);
        self.note(other.quickest_win, other.nearest_loss);
        self.wins = self.wins_by_limit[limits / 2 - 1];
        self.win_rate = self.wins as f64 / self.games as f64;
        self.interval = wilson(self.win_rate, self.games as f64);
        self.best_5_percent_moves = self.limit_for(0.05);
        Ok(self)
    }

    /// The least move limit that gives this win rate, if one up to twice the level's own does.
    pub fn limit_for(&self, win_rate: f64) -> Option<u32> {
        let gives = |&wins: &u64| wins as f64 / self.games as f64 >= win_rate;
        self.wins_by_limit.iter().position(gives).map(|at| at as u32 + 1)
    }
}

pub(super) fn wilson(rate: f64, games: f64) -> [f64; 2] {
    const Z: f64 = 1.959_964;
    let extra = Z * Z / games;
    let reach = (extra * (rate * (1.0 - rate) + extra / 4.0)).sqrt();
    let end = |reach: f64| (rate + extra / 2.0 + reach) / (1.0 + extra);
    [end(-reach).clamp(0.0, rate.max(0.0)), end(reach).clamp(rate.max(0.0), 1.0)]
}
