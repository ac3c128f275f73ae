//! Proofs of the best board.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tilewise::search::{Claim, Estimate, Proof, Prover, Shard};
use tilewise::{Control, Result, Size};

use crate::options::{AsOptionalText, AsText};
use crate::{Context, WordOptions, refuse};

/// Find every board that reaches a score.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Prove {
    /// The boards' size. Only a merge does without it.
    #[serde(with = "AsOptionalText")]
    pub size: Option<Size>,
    /// The score to reach. The default is that of the saved state, or the best that a search finds.
    pub at_least: Option<u64>,
    /// Use only these letters. The default is those of the word list.
    pub alphabet: Option<String>,
    /// Record finished tasks in this folder, and resume from it.
    pub state: Option<PathBuf>,
    /// The share of the tasks to do.
    #[serde(with = "AsText")]
    pub shard: Shard,
    /// Which words count, and what they score.
    #[serde(flatten)]
    pub word_options: WordOptions,
}

impl Default for Prove {
    fn default() -> Self {
        Self {
            size: None,
            at_least: None,
            alphabet: None,
            state: None,
            shard: Shard::WHOLE,
            word_options: WordOptions::default(),
        }
    }
}

/// A proof whose threshold is settled, and whose tasks have yet to be done.
#[derive(Debug)]
pub struct PreparedProof {
    /// Does the tasks.
    pub prover: Prover,
    /// The score to reach.
    pub at_least: u64,
    /// What is left of the time limit.
    control: Control,
}

/// The JSON of a merge.
#[derive(Debug, Serialize)]
pub struct MergeReport {
    /// What the states prove together.
    #[serde(flatten)]
    pub proof: Proof,
    /// The tasks that no state covers.
    pub missing: Vec<u64>,
}

impl Prove {
    /// Does the tasks that are left. At the time limit, the proof is not complete.
    pub fn run(&self, context: &Context) -> Result<Proof> {
        let PreparedProof { prover, control, .. } = self.prepare(context)?;
        let mut proof = self.open(&prover, context)?;
        if proof.tasks_done() > 0 {
            let done = format!("{} of {} tasks", proof.tasks_done(), proof.tasks());
            context.host.remark(format!("resuming with {done} done"));
        }
        context.watch(&control, "tasks", || prover.run(&mut proof, &control))?;
        Ok(proof)
    }

    /// Times a random `sample` of the tasks, and predicts the time of them all.
    pub fn estimate(&self, sample: u64, context: &Context) -> Result<Estimate> {
        let PreparedProof { prover, control, .. } = self.prepare(context)?;
        let seed = context.pick_seed();
        context.watch(&control, "tasks", || prover.estimate(sample, seed, &control))
    }

    /// Joins the states in `folders`. They say what they prove, so only those options that the
    /// request gives are checked against them.
    pub fn merge(&self, folders: &[PathBuf], context: &Context) -> Result<MergeReport> {
        let proof = Proof::merge(folders)?;
        let size = proof.size();
        let at_least = proof.at_least();
        if self.size.is_some_and(|given| given != size)
            || self.at_least.is_some_and(|given| given != at_least)
        {
            refuse!("the state was made with the size {size} and the threshold {at_least}");
        }
        if self.word_options.dictionary.is_some() {
            proof.check(&Prover::new(&self.claim(size, context)?, at_least)?)?;
        }
        Ok(MergeReport { missing: proof.missing(), proof })
    }

    /// Settles the threshold and makes the prover, for a front end that shares out the tasks.
    pub fn prepare(&self, context: &Context) -> Result<PreparedProof> {
        let Some(size) = self.size else { refuse!("a proof needs the boards' size") };
        let claim = self.claim(size, context)?;
        let control = context.start_clock(None);
        let at_least = self.threshold(&claim, &control, context)?;
        Ok(PreparedProof { prover: Prover::new(&claim, at_least)?, at_least, control })
    }

    /// The proof so far: what the state holds, or else no task at all.
    pub fn open(&self, prover: &Prover, context: &Context) -> Result<Proof> {
        let Some(folder) = &self.state else { return Ok(Proof::new(prover, self.shard)) };
        let proof = Proof::open(prover, self.shard, folder)?;
        for note in proof.notes() {
            context.host.note(note.clone());
        }
        Ok(proof)
    }

    fn claim(&self, size: Size, context: &Context) -> Result<Claim> {
        let claim = Claim::new(self.word_options.solver(context)?, size);
        Ok(match &self.alphabet {
            Some(letters) => claim.alphabet(letters),
            None => claim,
        })
    }

    fn threshold(&self, claim: &Claim, control: &Control, context: &Context) -> Result<u64> {
        let saved = match &self.state {
            Some(folder) => Proof::saved_at_least(folder)?,
            None => None,
        };
        if let Some(at_least) = self.at_least.or(saved) {
            return Ok(at_least);
        }
        let best = context.watch(control, "boards", || claim.best_known(control))?;
        context.host.remark(format!("a search found a board that scores {best}"));
        Ok(best)
    }
}
