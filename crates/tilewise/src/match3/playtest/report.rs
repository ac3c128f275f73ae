//! What the games of a playtest add up to.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::LIMIT_FACTOR;
use crate::Result;
use crate::error::refuse;

/// The shares of the wins that should reach one, two and three stars.
const SHARES_WITH_STARS: [f64; 3] = [1.0, 0.5, 0.15];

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
    /// The games that were lost with moves left, as obstacles left no legal swap.
    #[serde(default)]
    pub stuck: u64,
    /// For each cell, in rows, the share of the lost games in which it still had jelly, a blocker, a
    /// lock, a spreader or an ingredient that a goal needed gone. A hole has `None`.
    #[serde(default)]
    pub leftovers: Vec<Vec<Option<f64>>>,
    /// The wins with no star, and with one, two and three, if the level sets stars.
    #[serde(default)]
    pub wins_by_stars: Option<[u64; 4]>,
    /// Each winning score, rounded down to two digits and zeros, with its number of wins. The least
    /// is first.
    #[serde(default)]
    pub wins_by_score: Vec<(u64, u64)>,
}

/// How much more often one level is won than another.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The one win rate less the other.
    pub difference: f64,
    /// Newcombe's 95% interval for that.
    pub interval: [f64; 2],
    /// Whether that interval leaves out 0, so that chance is an unlikely cause.
    pub significant: bool,
}

impl Report {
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
        self.merge_leftovers(other);
        self.merge_scores(other);
        self.stuck = self.stuck.saturating_add(other.stuck);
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

    /// The games that were not won within the limit.
    pub(super) fn losses(&self) -> u64 {
        self.games - self.wins_by_limit[self.move_limit as usize - 1]
    }

    fn merge_leftovers(&mut self, other: &Self) {
        let own_losses = self.losses() as f64;
        let other_losses = other.losses() as f64;
        let other_shares = other.leftovers.iter().flatten();
        for (own, other) in self.leftovers.iter_mut().flatten().zip(other_shares) {
            // Going back to whole games makes the result the same, however the games were shared out.
            let games =
                |share: Option<f64>, losses: f64| share.map(|share| (share * losses).round());
            let both = games(*own, own_losses).zip(games(*other, other_losses));
            *own = both.map(|(own, other)| (own + other) / (own_losses + other_losses).max(1.0));
        }
    }

    fn merge_scores(&mut self, other: &Self) {
        if let (Some(own), Some(other)) = (&mut self.wins_by_stars, &other.wins_by_stars) {
            add_each(own, other);
        }
        let mut by_score = BTreeMap::<u64, u64>::new();
        for &(score, wins) in self.wins_by_score.iter().chain(&other.wins_by_score) {
            let sum = by_score.entry(score).or_default();
            *sum = sum.saturating_add(wins);
        }
        self.wins_by_score = by_score.into_iter().collect();
    }

    /// The mean number of moves that a win had left, if there was one.
    pub fn moves_to_spare(&self) -> Option<f64> {
        // A win counts once for each limit below the level's that it would have met too.
        let lower_limits =
            self.wins_by_limit.iter().take(self.move_limit.saturating_sub(1) as usize);
        let spare_moves: f64 = lower_limits.map(|&wins| wins as f64).sum();
        (self.wins > 0).then(|| spare_moves / self.wins as f64)
    }

    /// The mean stars of a win, if there was one and the level sets them.
    pub fn mean_stars(&self) -> Option<f64> {
        let stars: f64 = (0..)
            .zip(self.wins_by_stars?)
            .map(|(stars, wins)| f64::from(stars) * wins as f64)
            .sum();
        (self.wins > 0).then(|| stars / self.wins as f64)
    }

    /// Scores that would give one star to every win, two to about half, and three to about 15%.
    pub fn suggested_stars(&self) -> Option<[u64; 3]> {
        let score_of_best = |share: f64| {
            let mut wins_so_far = 0.0;
            let reaches_share = |&&(_, wins): &&(u64, u64)| {
                wins_so_far += wins as f64;
                wins_so_far >= share * self.wins as f64
            };
            self.wins_by_score.iter().rev().find(reaches_share).map(|&(score, _)| score)
        };
        let [one, two, three] = SHARES_WITH_STARS.map(score_of_best);
        Some([one?, two?, three?])
    }

    /// This win rate less that of `other`.
    pub fn difference_from(&self, other: &Self) -> Difference {
        let difference = self.win_rate - other.win_rate;
        let [own_low, own_high] = self.interval;
        let [other_low, other_high] = other.interval;
        let low = difference - libm::hypot(self.win_rate - own_low, other_high - other.win_rate);
        let high = difference + libm::hypot(own_high - self.win_rate, other.win_rate - other_low);
        Difference { difference, interval: [low, high], significant: low > 0.0 || high < 0.0 }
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
pub(super) fn more_notable(one: Option<Notable>, other: Option<Notable>) -> Option<Notable> {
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
    use super::{Report, wilson_interval};
    use crate::Control;
    use crate::match3::{Level, Playtest};

    #[test]
    fn the_interval_of_a_difference_is_newcombes() {
        let level = Level::example("meadow").unwrap();
        let any = Playtest::new(level).games(1).run(&Control::new()).unwrap();
        let with_rate = |win_rate, games| Report {
            win_rate,
            interval: wilson_interval(win_rate, games),
            ..any.clone()
        };
        let found = with_rate(0.8, 70.0).difference_from(&with_rate(0.6, 80.0));
        assert_eq!(found.interval.map(|end| (end * 1e4).round()), [524.0, 3339.0]);
        assert!(found.significant);
    }

    #[test]
    fn the_interval_is_wilsons() {
        let rounded = |rate, games| wilson_interval(rate, games).map(|end| (end * 1e4).round());
        assert_eq!(rounded(0.5, 100.0), [4038.0, 5962.0]);
        assert_eq!(rounded(0.0, 10.0), [0.0, 2775.0]);
    }
}
