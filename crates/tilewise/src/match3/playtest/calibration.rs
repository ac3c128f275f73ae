//! Finds the skill at which a bot wins a level as often as people do.

use super::Playtest;
use crate::error::refuse;
use crate::match3::Bot;
use crate::{Control, Error, Result};

/// Skills are tried in steps of one in this many.
const SKILL_STEPS: u32 = 1000;

impl Playtest {
    /// The [skill](Self::skill) at which these games are won at about `win_rate`. It takes a dozen
    /// playtests. It is an error if random play wins clearly more often, or the bot clearly less.
    ///
    /// ```
    /// # use tilewise::match3::{Level, Playtest};
    /// let control = tilewise::Control::new();
    /// let skill = Playtest::new(Level::example("pond")?).games(100).calibrate(0.4, &control)?;
    /// let predicted = Playtest::new(Level::example("orchard")?).games(100).skill(skill).run(&control)?;
    /// assert!(0.0 < skill && skill < 1.0 && predicted.win_rate > 0.2);
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn calibrate(&self, win_rate: f64, control: &Control) -> Result<f64> {
        if !(0.0..=1.0).contains(&win_rate) {
            refuse!("a win rate is a share from 0 to 1, such as 0.6");
        }
        if self.player.bot == Bot::Random {
            refuse!("the random bot has no skill to calibrate; choose greedy or search");
        }
        let skill_at = |step: u32| f64::from(step) / f64::from(SKILL_STEPS);
        let report_at = |step: u32| match self.clone().skill(skill_at(step)).run(control)? {
            report if report.complete => Ok(report),
            _ => Err(Error::stopped()),
        };
        let at_random = report_at(0)?;
        let at_best = report_at(SKILL_STEPS)?;
        if win_rate < at_random.interval[0] || win_rate > at_best.interval[1] {
            let [wanted, least, most] =
                [win_rate, at_random.win_rate, at_best.win_rate].map(|rate| 100.0 * rate);
            let bot = self.player.bot;
            return Err(Error::impossible(format!(
                "no skill wins {wanted:.1}% of the games: random play wins {least:.1}%, and the {bot} bot {most:.1}%"
            )));
        }

        // A bisection, which keeps each end with its win rate.
        let mut low = (0, at_random.win_rate);
        let mut high = (SKILL_STEPS, at_best.win_rate);
        while high.0 - low.0 > 1 {
            let step = low.0.midpoint(high.0);
            let middle = (step, report_at(step)?.win_rate);
            if middle.1 < win_rate { low = middle } else { high = middle }
        }
        let (nearer, _) = if win_rate - low.1 < high.1 - win_rate { low } else { high };
        Ok(skill_at(nearer))
    }
}
