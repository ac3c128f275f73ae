use std::io::Write;
use std::sync::Mutex;

use tilewise::Control;
use tilewise::search::{Objective, Optimizer, Ranked, Ranking};

use crate::board::{self, Drawing};
use crate::failure::{Result, Status};
use crate::options::{Common, PlanOptions};
use crate::output::{self, BOLD, Out, plural};
use crate::{interrupt, progress};

/// Search for the best boards [default time limit: 10 seconds]
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewise optimize --size 4x4
  tilewise optimize --dice big --maximize words --require garden --time-limit 60 --json")]
pub struct Optimize {
    /// What makes a board good: score or words
    #[arg(long, default_value = "score", value_name = "WHAT")]
    maximize: Objective,
    /// Stop as soon as a board reaches this
    #[arg(long, value_name = "SCORE")]
    target: Option<u64>,
    /// Stop after this many runs, which gives the same boards on any machine
    #[arg(long, value_name = "N")]
    runs: Option<u64>,
    /// How many boards to list
    #[arg(long, default_value_t = 10, value_name = "N")]
    top: usize,
    #[command(flatten)]
    plan: PlanOptions,
}

impl Optimize {
    pub fn run(self, common: &Common, out: &mut Out) -> Result<Status> {
        let optimizer =
            Optimizer::new(self.plan.get(common)?).maximize(self.maximize).top(self.top);
        let optimizer = self.target.into_iter().fold(optimizer, Optimizer::target);
        let optimizer = self.runs.into_iter().fold(optimizer, Optimizer::runs).seed(common.seed());
        let control = common.control(self.runs.is_none().then_some(10));
        interrupt::stops(&control);
        let ranking = watch(&optimizer, &control)?;
        let (boards, complete) = (&ranking.boards, ranking.complete);
        if common.json {
            out.json(&ranking)?;
        } else {
            let (best, label) = (&boards[0].board, if complete { "" } else { " (partial)" });
            writeln!(
                out,
                "{}{label}\n",
                out.paint(BOLD, &format!("The best {} board found", best.size()))
            )?;
            if board::fits(best) {
                Drawing::new(best, self.plan.geometry(), &[]).plain(out)?;
                writeln!(out)?;
            }
            board::list(boards, out)?;
        }
        if let Some(target) = self.target.filter(|_| !complete) {
            let more = if control.is_stopped() { "--time-limit SECONDS" } else { "--runs N" };
            output::note(format!("stopped short of {target}; {more} gives more time"));
            return Ok(Status::Stopped);
        }
        Ok(Status::of(complete))
    }
}

/// Runs the search, and shows its best board so far.
fn watch(optimizer: &Optimizer, control: &Control) -> Result<Ranking> {
    let best = Mutex::new(String::new());
    let message = || best.lock().map(|best| format!("boards; {best}")).unwrap_or_default();
    let on_best = |found: &Ranked| {
        let board: String = found.board.to_string().chars().take(48).collect();
        if let Ok(mut best) = best.lock() {
            *best = format!(
                "{board} has {}, {}",
                plural(found.score, "point"),
                plural(found.count, "word")
            );
        }
    };
    Ok(progress::watch_with(control, message, || optimizer.run_with(on_best, control))?)
}
