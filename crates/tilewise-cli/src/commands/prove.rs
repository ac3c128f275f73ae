//! `tilewise prove`.

use std::io::Write;
use std::path::PathBuf;

use tilewise::render::printable;
use tilewise::search::{Estimate, Proof, Shard};
use tilewise::{ErrorKind, Result, Size};
use tilewise_requests::{self as requests, Context, GeometryOptions, MergeReport, defaults};

use crate::drawing;
use crate::options::WordFlags;
use crate::output::{self, Out, joined, plural};
use crate::status::Status;

/// The most missing tasks that are named in text.
const NAMED_TASKS: usize = 20;

/// Find every board that reaches a score, and so prove which is the best
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewise prove --size 3x3
  tilewise prove --size 4x4 --at-least 4000 --estimate
  tilewise prove --size 3x4 --at-least 1800 --shard 0/2 --state proof
  tilewise prove --merge proof other-proof")]
pub struct Prove {
    /// The boards' size, up to 4x4
    #[arg(long, value_name = "ROWSxCOLS", required_unless_present = "merge")]
    size: Option<Size>,
    /// The score to reach [default: that of the saved state, or the best that a search finds]
    #[arg(long, value_name = "SCORE")]
    at_least: Option<u64>,
    /// Use only these letters [default: those of the word list]
    #[arg(long, value_name = "LETTERS")]
    alphabet: Option<String>,
    /// Record finished tasks in this folder, and resume from it
    #[arg(long, value_name = "DIR")]
    state: Option<PathBuf>,
    /// Do only share I of N, with I from 0
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Join the states in these folders, and name any task that none covers
    #[arg(long, value_name = "DIR", num_args = 1.., conflicts_with_all = ["state", "shard", "estimate"])]
    merge: Vec<PathBuf>,
    /// Time a random sample of the tasks, and predict the time of the whole proof
    #[arg(long, conflicts_with_all = ["state", "shard"])]
    estimate: bool,
    /// The tasks in that sample
    #[arg(long, value_name = "N", default_value_t = defaults::SAMPLED_TASKS, requires = "estimate")]
    sample: u64,
    #[command(flatten)]
    words: WordFlags,
}

impl Prove {
    pub fn run(self, context: &Context, out: &mut Out) -> Result<Status> {
        let request = requests::Prove {
            size: self.size,
            at_least: self.at_least,
            alphabet: self.alphabet,
            state: self.state,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            word_options: self.words.options(GeometryOptions::default()),
        };
        if !self.merge.is_empty() {
            return show_merge(&request.merge(&self.merge, context)?, out);
        }
        if self.estimate {
            return show_estimate(&request.estimate(self.sample, context)?, out);
        }
        let proof = match request.run(context) {
            // The search for a threshold was stopped. Scripts still find the keys of a proof.
            Err(error) if error.kind() == ErrorKind::Stopped && out.wants_json => {
                out.json(&serde_json::json!({ "complete": false, "boards": [] }))?;
                return Ok(Status::of(false));
            }
            outcome => outcome?,
        };
        if out.wants_json {
            out.json(&proof)?;
        } else {
            print(&proof, request.shard, out)?;
        }
        Ok(Status::of(proof.is_complete()))
    }
}

fn show_merge(merged: &MergeReport, out: &mut Out) -> Result<Status> {
    if out.wants_json {
        out.json(merged)?;
    } else {
        print(&merged.proof, Shard::WHOLE, out)?;
    }
    let missing = &merged.missing;
    if missing.is_empty() {
        return Ok(Status::Done);
    }
    let named = joined(missing.iter().take(NAMED_TASKS), ", ");
    let more = if missing.len() > NAMED_TASKS { ", … (--json lists them all)" } else { "" };
    output::note(format!("no state covers {}: {named}{more}", plural(missing.len(), "task")));
    Ok(Status::Stopped)
}

fn print(proof: &Proof, shard: Shard, out: &mut Out) -> Result<()> {
    let boards = proof.boards();
    if !boards.is_empty() {
        drawing::list_boards(&boards, out)?;
        writeln!(out)?;
    }
    if proof.alphabet() != "abcdefghijklmnopqrstuvwxyz" {
        writeln!(out, "Only boards of these letters count: {}", printable(proof.alphabet()))?;
    }
    let found = format!(
        "{} of {} with {} or more, mirror images aside",
        plural(boards.len(), "board"),
        proof.size(),
        plural(proof.at_least(), "point")
    );
    let tasks = plural(proof.tasks(), "task");
    let verdict = if !proof.is_complete() {
        format!("Partial result, from {} of {tasks}: {found}.", proof.tasks_done())
    } else if shard != Shard::WHOLE {
        format!("This shard's {tasks} are done: {found}.")
    } else {
        format!("Proved: exactly {found}.")
    };
    Ok(writeln!(out, "{}", out.bold(verdict))?)
}

fn show_estimate(estimate: &Estimate, out: &mut Out) -> Result<Status> {
    if out.wants_json {
        out.json(estimate)?;
        return Ok(Status::of(estimate.complete));
    }
    let (unit_seconds, unit) = match estimate.cpu_seconds {
        ..120.0 => (1.0, "seconds"),
        ..7200.0 => (60.0, "minutes"),
        _ => (3600.0, "hours"),
    };
    let total = out.bold(format!("About {:.1} CPU {unit}", estimate.cpu_seconds / unit_seconds));
    let [low, high] = estimate.interval.map(|seconds| seconds / unit_seconds);
    let sample = format!("{} of {}", estimate.sampled, plural(estimate.tasks, "task"));
    let label = if estimate.complete { "" } else { " (partial)" };
    writeln!(out, "{total} (95% interval {low:.1} to {high:.1}), from {sample}{label}")?;
    Ok(Status::of(estimate.complete))
}
