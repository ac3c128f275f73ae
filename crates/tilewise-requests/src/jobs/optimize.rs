//! The search for the best boards.

use serde::{Deserialize, Serialize};
use tilewise::Result;
use tilewise::search::{Objective, Optimizer, Ranked, Ranking};

use crate::options::AsText;
use crate::{Context, PlanOptions, defaults};

/// Search for the best boards.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct Optimize {
    /// Which boards may be made.
    #[serde(flatten)]
    pub plan: PlanOptions,
    /// What makes a board good.
    #[serde(with = "AsText")]
    pub maximize: Objective,
    /// Stop as soon as a board reaches this.
    pub target: Option<u64>,
    /// Stop after this many runs, which gives the same boards on any machine.
    pub runs: Option<u64>,
    /// How many boards to list.
    pub top: usize,
}

impl Default for Optimize {
    fn default() -> Self {
        Self {
            plan: PlanOptions::default(),
            maximize: Objective::default(),
            target: None,
            runs: None,
            top: defaults::OPTIMIZED_BOARDS,
        }
    }
}

/// The best boards that a search found.
#[derive(Debug)]
pub struct OptimizeAnswer {
    /// The boards. This is also the answer's JSON.
    pub ranking: Ranking,
    /// Whether the time limit or the user ended the search, and not its target or its last run.
    pub was_stopped: bool,
    /// Whether a lone Q on these boards reads as Qu.
    pub q_is_qu: bool,
}

impl Optimize {
    /// Searches until the target, the last run or the time limit. `on_best` is told each board
    /// that is the best so far.
    pub fn run(
        self,
        context: &Context,
        on_best: impl Fn(&Ranked) + Sync,
    ) -> Result<OptimizeAnswer> {
        let optimizer = self.optimizer(context)?;
        let default_limit = self.runs.is_none().then_some(defaults::OPTIMIZE_TIME_LIMIT);
        let control = context.start_clock(default_limit);
        let ranking =
            context.watch(&control, "boards", || optimizer.run_with(on_best, &control))?;
        let q_is_qu = optimizer.rules().q_is_qu();
        Ok(OptimizeAnswer { ranking, was_stopped: control.is_stopped(), q_is_qu })
    }

    /// The search, not yet begun, for a front end that shares out its runs among machines.
    pub fn optimizer(&self, context: &Context) -> Result<Optimizer> {
        let mut optimizer = Optimizer::new(self.plan.plan(context)?)
            .maximize(self.maximize)
            .top(self.top)
            .seed(context.pick_seed());
        if let Some(target) = self.target {
            optimizer = optimizer.target(target);
        }
        if let Some(runs) = self.runs {
            optimizer = optimizer.runs(runs);
        }
        Ok(optimizer)
    }
}
