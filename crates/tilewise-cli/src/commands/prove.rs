use std::io::Write;
use std::path::PathBuf;

use tilewise::render::printable;
use tilewise::search::{Claim, Estimate, Proof, Prover, Shard};
use tilewise::{Control, Geometry, Size};

use crate::board;
use crate::failure::{Failure, Result, Status};
use crate::options::{Common, WordOptions};
use crate::output::{self, BOLD, Out, plural};
use crate::{interrupt, progress};

/// The most missing tasks that are named in text.
const NAMED: usize = 20;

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
    #[arg(long, value_name = "N", default_value_t = 100, requires = "estimate")]
    sample: u64,
    #[command(flatten)]
    words: WordOptions,
}

#[derive(serde::Serialize)]
struct Merged<'a> {
    #[serde(flatten)]
    proof: &'a Proof,
    missing: &'a [u64],
}

impl Prove {
    pub fn run(self, common: &Common, out: &mut Out) -> Result<Status> {
        let Some(size) = self.size.filter(|_| self.merge.is_empty()) else {
            return self.join(common, out);
        };
        let (claim, control) = (self.claim(size, common)?, common.control(None));
        interrupt::stops(&control);
        let at_least = match self.threshold(&claim, &control) {
            Err(_) if control.is_stopped() && common.json && !self.estimate => {
                out.json(&serde_json::json!({ "complete": false, "boards": [] }))?;
                return Ok(Status::of(false));
            }
            at_least => at_least?,
        };
        let prover = Prover::new(&claim, at_least)?;
        if self.estimate {
            let seed = common.seed();
            let estimate = progress::watch(&control, "tasks", || {
                prover.estimate(self.sample, seed, &control)
            })?;
            if common.json {
                out.json(&estimate)?
            } else {
                print_estimate(&estimate, out)?
            }
            return Ok(Status::of(estimate.complete));
        }
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let mut proof = match &self.state {
            Some(folder) => Proof::open(&prover, shard, folder)?,
            None => Proof::new(&prover, shard),
        };
        if let done @ 1.. = proof.tasks_done() {
            output::note(format!("resuming with {done} of {} done", plural(proof.tasks(), "task")));
        }
        progress::watch(&control, "tasks", || prover.run(&mut proof, &control))?;
        if common.json {
            out.json(&proof)?
        } else {
            print(&proof, shard != Shard::WHOLE, out)?
        }
        Ok(Status::of(proof.is_complete()))
    }

    fn claim(&self, size: Size, common: &Common) -> Result<Claim> {
        let claim = Claim::new(self.words.solver(Geometry::default(), common)?, size);
        Ok(self.alphabet.as_deref().into_iter().fold(claim, Claim::alphabet))
    }

    fn threshold(&self, claim: &Claim, control: &Control) -> Result<u64> {
        let saved = self.state.as_ref().map(Proof::saved_at_least).transpose()?.flatten();
        if let Some(at_least) = self.at_least.or(saved) {
            return Ok(at_least);
        }
        let best = progress::watch(control, "boards", || claim.best_known(control))?;
        output::note(format!("a search found a board of {}", plural(best, "point")));
        Ok(best)
    }

    /// The states say what they prove, so only the options that were given are held against them.
    fn join(&self, common: &Common, out: &mut Out) -> Result<Status> {
        let proof = Proof::merge(&self.merge)?;
        let (size, at_least) = (proof.size(), proof.at_least());
        if self.size.is_some_and(|given| given != size)
            || self.at_least.is_some_and(|given| given != at_least)
        {
            return Err(Failure::input(format!(
                "the state was made with the size {size} and the threshold {at_least}"
            )));
        }
        if self.words.names_a_list() {
            proof.check(&Prover::new(&self.claim(size, common)?, at_least)?)?;
        }
        let missing = proof.pending();
        if common.json {
            out.json(&Merged { proof: &proof, missing: &missing })?
        } else {
            print(&proof, false, out)?
        }
        if missing.is_empty() {
            return Ok(Status::Done);
        }
        let named: Vec<_> = missing.iter().take(NAMED).map(u64::to_string).collect();
        let more = if missing.len() > NAMED { ", … (--json lists them all)" } else { "" };
        output::note(format!(
            "no state covers {}: {}{more}",
            plural(missing.len(), "task"),
            named.join(", ")
        ));
        Ok(Status::Stopped)
    }
}

fn print(proof: &Proof, is_shard: bool, out: &mut Out) -> Result<()> {
    let (boards, tasks) = (proof.boards(), plural(proof.tasks(), "task"));
    if !boards.is_empty() {
        board::list(&boards, out)?;
        writeln!(out)?;
    }
    let (count, size) = (plural(boards.len(), "board"), proof.size());
    let found = format!(
        "{count} of {size} with {} or more, mirror images aside",
        plural(proof.at_least(), "point")
    );
    if proof.alphabet() != "abcdefghijklmnopqrstuvwxyz" {
        writeln!(out, "Only boards of these letters count: {}", printable(proof.alphabet()))?;
    }
    let verdict = match proof.tasks_done() {
        done if !proof.is_complete() => format!("Partial result, from {done} of {tasks}: {found}."),
        _ if is_shard => format!("This shard's {tasks} are done: {found}."),
        _ => format!("Proved: exactly {found}."),
    };
    Ok(writeln!(out, "{}", out.paint(BOLD, &verdict))?)
}

fn print_estimate(estimate: &Estimate, out: &mut Out) -> Result<()> {
    let (unit, name) = match estimate.cpu_seconds {
        ..120.0 => (1.0, "seconds"),
        ..7200.0 => (60.0, "minutes"),
        _ => (3600.0, "hours"),
    };
    let [low, high] = estimate.interval.map(|seconds| seconds / unit);
    let total = out.paint(BOLD, &format!("About {:.1} CPU {name}", estimate.cpu_seconds / unit));
    let partial = if estimate.complete { "" } else { " (partial)" };
    let (sampled, tasks) = (estimate.sampled, plural(estimate.tasks, "task"));
    Ok(writeln!(
        out,
        "{total} (95% interval {low:.1} to {high:.1}), from {sampled} of {tasks}{partial}"
    )?)
}
