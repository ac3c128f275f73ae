//! What the games of a playtest add up to.

use std::cmp::Reverse;

use super::LIMIT_FACTOR;
use crate::Result;
use crate::error::refuse;

/// Losses are sorted into this many bands of progress.
const PROGRESS_BANDS: usize = 10;

/// How one game ended.
pub(super) struct GameResult {
    pub number: u64,
    /// All its moves, those past the level's limit included.
    pub moves: u32,
    /// Whether it met the goals, within the limit or after it.
    pub goals_met: bool,
    /// Its shuffles within the limit.
    pub shuffles: u64,
    /// Its progress at the limit, if it went on so long.
    pub progress_at_limit: f64,
}

/// One game that stands out, for [`Playtest::replay`](super::Playtest::replay).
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

/// What a [`Playtest`](super::Playtest) found. A win is a game whose goals were met within the
/// level's move limit.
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
    /// The report on no games.
    pub(super) fn new(move_limit: u32) -> Self {
        Self {
            complete: true,
            games: 0,
            wins: 0,
            win_rate: 0.0,
            interval: [0.0; 2],
            move_limit,
            wins_by_limit: vec![0; (LIMIT_FACTOR * move_limit) as usize],
            best_5_percent_moves: None,
            moves_played: 0,
            shuffles: 0,
            losses_by_progress: [0; PROGRESS_BANDS],
            quickest_win: None,
            nearest_loss: None,
        }
    }

    /// Counts a game. Once all are in, call [`accumulate_wins`](Self::accumulate_wins), and then
    /// [`merge`](Self::merge), which works out the rates.
    #[inline]
    pub(super) fn add_game(&mut self, result: GameResult) {
        let GameResult { number: game, moves, goals_met, shuffles, progress_at_limit } = result;
        self.games += 1;
        self.moves_played += u64::from(moves);
        self.shuffles += shuffles;
        if goals_met {
            self.wins_by_limit[moves as usize - 1] += 1;
        }
        if goals_met && moves <= self.move_limit {
            let win = Notable { game, moves, progress: 1.0 };
            self.quickest_win = more_notable(self.quickest_win, Some(win));
        } else {
            let band = (progress_at_limit * PROGRESS_BANDS as f64) as usize;
            self.losses_by_progress[band.min(PROGRESS_BANDS - 1)] += 1;
            let loss = Notable { game, moves: self.move_limit, progress: progress_at_limit };
            self.nearest_loss = more_notable(self.nearest_loss, Some(loss));
        }
    }

    /// Counts each win under every higher limit too. [`add_game`](Self::add_game) counts it only
    /// under the number of moves that it took.
    pub(super) fn accumulate_wins(&mut self) {
        for limit in 1..self.wins_by_limit.len() {
            self.wins_by_limit[limit] += self.wins_by_limit[limit - 1];
        }
    }

    /// The report on the games of both, which are different games of one level.
    ///
    /// ```
    /// # use tilewise::match3::{Level, Playtest};
    /// let control = tilewise::Control::new();
    /// let ten = Playtest::new(Level::example("pond")?).games(10);
    /// let halves = ten.run(&control)?.merge(&ten.clone().first_game(10).run(&control)?)?;
    /// assert_eq!(halves, ten.games(20).run(&control)?);
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn merge(mut self, other: &Self) -> Result<Self> {
        self.check_mergeable(other)?;
        add_each(&mut self.wins_by_limit, &other.wins_by_limit);
        add_each(&mut self.losses_by_progress, &other.losses_by_progress);
        self.complete &= other.complete;
        self.games += other.games;
        self.moves_played = self.moves_played.saturating_add(other.moves_played);
        self.shuffles = self.shuffles.saturating_add(other.shuffles);
        self.quickest_win = more_notable(self.quickest_win, other.quickest_win);
        self.nearest_loss = more_notable(self.nearest_loss, other.nearest_loss);

        self.wins = self.wins_by_limit[self.move_limit as usize - 1];
        self.win_rate = self.wins as f64 / self.games as f64;
        self.interval = wilson_interval(self.win_rate, self.games as f64);
        self.best_5_percent_moves = self.limit_for(0.05);
        Ok(self)
    }

    /// A report's fields are public, so a caller may have put anything in them.
    fn check_mergeable(&self, other: &Self) -> Result<()> {
        let limits = LIMIT_FACTOR as usize * self.move_limit as usize;
        if limits == 0 || self.wins_by_limit.len() != limits || other.wins_by_limit.len() != limits
        {
            refuse!("the reports are of different levels");
        }
        let is_sound =
            |report: &Self| report.wins_by_limit.iter().all(|&wins| wins <= report.games);
        if !is_sound(self) || !is_sound(other) || self.games.checked_add(other.games).is_none() {
            refuse!("a report has more wins than games, or too many games");
        }
        Ok(())
    }

    /// The least move limit that gives this win rate, if one up to twice the level's own does.
    pub fn limit_for(&self, win_rate: f64) -> Option<u32> {
        let is_enough = |&wins: &u64| wins as f64 / self.games as f64 >= win_rate;
        let index = self.wins_by_limit.iter().position(is_enough)?;
        Some(index as u32 + 1)
    }
}

fn add_each(sums: &mut [u64], addends: &[u64]) {
    for (sum, &addend) in sums.iter_mut().zip(addends) {
        *sum = sum.saturating_add(addend);
    }
}

/// The game with fewer moves, else with more progress, else with the lower number.
#[inline]
fn more_notable(one: Option<Notable>, other: Option<Notable>) -> Option<Notable> {
    // The bits of a float that is not negative sort as the float does.
    let rank = |game: &Notable| (game.moves, Reverse(game.progress.to_bits()), game.game);
    one.into_iter().chain(other).min_by_key(rank)
}

/// Wilson's 95% score interval for a rate that was seen in this many games.
fn wilson_interval(rate: f64, games: f64) -> [f64; 2] {
    /// The normal distribution has 95% of its mass within this many standard deviations.
    const Z: f64 = 1.959_964;
    let correction = Z * Z / games;
    let centre = rate + correction / 2.0;
    let margin = (correction * (rate * (1.0 - rate) + correction / 4.0)).sqrt();
    let low = (centre - margin) / (1.0 + correction);
    let high = (centre + margin) / (1.0 + correction);
    // Rounding must not leave the rate outside. `max` turns the NaN of no games into 0.
    let rate = rate.max(0.0);
    [low.clamp(0.0, rate), high.clamp(rate, 1.0)]
}

#[cfg(test)]
mod tests {
    use super::wilson_interval;

    #[test]
    fn the_interval_is_wilsons() {
        let rounded = |rate, games| wilson_interval(rate, games).map(|end| (end * 1e4).round());
        assert_eq!(rounded(0.5, 100.0), [4038.0, 5962.0]);
        assert_eq!(rounded(0.0, 10.0), [0.0, 2775.0]);
    }
}
