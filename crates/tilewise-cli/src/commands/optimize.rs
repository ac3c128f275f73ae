//! `tilewise optimize`.

use std::io::Write;

use tilewise::search::{Objective, Ranked, Ranking};
use tilewise::{Geometry, Result};
use tilewise_requests::{self as requests, Context, choices, defaults};

use crate::drawing::{self, Drawing};
use crate::options::{PlanFlags, one_of};
use crate::output::{self, Out, plural};
use crate::progress;
use crate::status::Status;

/// The most characters of a board that stand beside the progress bar.
const BOARD_IN_BAR: usize = 48;

#[derive(clap::Args)]
#[command(about = format!("Search for the best boards [default time limit: {} seconds]", defaults::OPTIMIZE_TIME_LIMIT.as_secs()))]
#[command(after_help = "\
Examples:
  tilewise optimize --size 4x4
  tilewise optimize --dice big --maximize words --require garden --time-limit 60 --json")]
pub struct Optimize {
    #[arg(long, default_value_t, value_name = "WHAT", help = format!("What makes a board good: {}", one_of(&choices::all().maximize)))]
    maximize: Objective,
    /// Stop as soon as a board reaches this
    #[arg(long, value_name = "SCORE")]
    target: Option<u64>,
    /// Stop after this many runs, which gives the same boards on any machine
    #[arg(long, value_name = "N")]
    runs: Option<u64>,
    /// How many boards to list
    #[arg(long, default_value_t = defaults::OPTIMIZED_BOARDS, value_name = "N")]
    top: usize,
    #[command(flatten)]
    plan: PlanFlags,
}

impl Optimize {
    pub fn run(self, context: &Context, out: &mut Out) -> Result<Status> {
        let request = requests::Optimize {
            plan: self.plan.options(),
            maximize: self.maximize,
            target: self.target,
            runs: self.runs,
            top: self.top,
        };
        let geometry = request.plan.word_options.geometry.geometry();
        let answer = request.run(context, show_best_so_far)?;
        if out.wants_json {
            out.json(&answer.ranking)?;
        } else {
            print(&answer.ranking, geometry, answer.q_is_qu, out)?;
            print_agreement(&answer.ranking, answer.was_stopped, out)?;
        }
        if let Some(target) = self.target
            && !answer.ranking.complete
        {
            let flag = if answer.was_stopped { "--time-limit SECONDS" } else { "--runs N" };
            output::note(format!("stopped short of {target}; {flag} gives more time"));
            return Ok(Status::Stopped);
        }
        Ok(Status::of(answer.ranking.complete))
    }
}

fn show_best_so_far(best: &Ranked) {
    let mut board = best.board.to_string();
    if board.chars().count() > BOARD_IN_BAR {
        board = "the best".to_owned();
    }
    let points = plural(best.score, "point");
    let words = plural(best.count, "word");
    progress::set_detail(format!("{board} has {points}, {words}"));
}

fn print(ranking: &Ranking, geometry: Geometry, q_is_qu: bool, out: &mut Out) -> Result<()> {
    let best = &ranking.boards[0].board;
    let heading = out.bold(format!("The best {} board found", best.size()));
    let label = if ranking.complete { "" } else { " (partial)" };
    writeln!(out, "{heading}{label}\n")?;
    if drawing::fits(best) {
        Drawing::new(best, geometry, &[]).q_is_qu(q_is_qu).plain(out)?;
        writeln!(out)?;
    }
    Ok(drawing::list_boards(&ranking.boards, out)?)
}

/// Tells the user whether a longer search is worth the wait.
fn print_agreement(ranking: &Ranking, was_stopped: bool, out: &mut Out) -> Result<()> {
    let runs = plural(ranking.runs, "independent run");
    let cut_short = if was_stopped { ", the last cut short" } else { "" };
    let at_best = plural(ranking.runs_at_best, "run");
    writeln!(out, "\nOf {runs}{cut_short}, {at_best} did as well as the first board.")?;
    if was_stopped && ranking.runs_at_best == 1 {
        writeln!(out, "A longer --time-limit may find a better one.")?;
    }
    Ok(())
}
