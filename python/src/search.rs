//! Generating, optimising and proving.

use std::path::PathBuf;
use std::sync::Mutex;

use pyo3::prelude::*;
use tilewise::search::{self, Claim, Dice, Finding, Generator, Ranked};

use crate::grids::read;
use crate::words::Solver;
use crate::work::{Failure, Limits, Result, from_json, to_json};

#[pyclass(frozen, module = "tilewise._core")]
pub struct Plan(search::Plan);

#[pymethods]
impl Plan {
    /// `dice` is a preset's name, or else a file's text.
    #[new]
    fn new(
        solver: &Solver,
        size: Option<String>,
        template: Option<String>,
        dice: Option<(Option<String>, String)>,
        alphabet: Option<&str>,
        require: Vec<String>,
    ) -> Result<Self> {
        let mut plan = search::Plan::new(solver.solver.clone());
        plan = solver.blocked.iter().cloned().fold(plan, search::Plan::block);
        plan = require.into_iter().fold(plan, search::Plan::require);
        plan = alphabet.into_iter().fold(plan, search::Plan::alphabet);
        if let Some(size) = &size {
            plan = plan.size(size.parse()?);
        }
        if let Some(template) = template {
            plan = plan.template(read((template, size))?);
        }
        if let Some((preset, text)) = dice {
            plan =
                plan.dice(preset.map_or_else(|| Dice::parse(&text), |name| Dice::preset(&name))?);
        }
        Ok(Self(plan))
    }

    /// The boards and, if there are too few, the wish that was hardest to meet.
    fn generate(
        &self,
        py: Python,
        count: usize,
        ranges: [(u64, u64); 2],
        all_tiles_used: bool,
        seed: u64,
        limits: &Limits,
    ) -> Result<(Vec<String>, Option<String>)> {
        let [words, score] = ranges.map(|(least, most)| least..=most);
        let generator = Generator::new(self.0.clone()).count(count).words(words).score(score);
        limits.run(py, |control| {
            let batch = generator.all_tiles_used(all_tiles_used).seed(seed).run(control)?;
            Ok((
                batch.boards().map(|board| board.to_string()).collect(),
                batch.hardest().map(Into::into),
            ))
        })
    }
}

#[pyclass(frozen, module = "tilewise._core")]
pub struct Optimizer(search::Optimizer);

#[pymethods]
impl Optimizer {
    #[new]
    fn new(plan: &Plan, maximize: &str, top: usize, seed: u64) -> Result<Self> {
        Ok(Self(
            search::Optimizer::new(plan.0.clone()).maximize(maximize.parse()?).top(top).seed(seed),
        ))
    }

    fn run(
        &self,
        py: Python,
        first: u64,
        runs: Option<u64>,
        target: Option<u64>,
        limits: &Limits,
    ) -> Result<String> {
        let optimizer =
            runs.into_iter().fold(self.0.clone().first_run(first), search::Optimizer::runs);
        let optimizer = target.into_iter().fold(optimizer, search::Optimizer::target);
        limits.run(py, |control| to_json(&optimizer.run(control)?))
    }

    fn merge(&self, boards: &str) -> Result<String> {
        to_json(&self.0.merge(from_json::<Vec<Ranked>>(boards)?)?)
    }
}

#[pyclass(frozen, module = "tilewise._core")]
pub struct Prover {
    prover: search::Prover,
    #[pyo3(get)]
    at_least: u64,
}

#[pymethods]
impl Prover {
    /// Without `at_least`, the threshold is that of the state, or else the best that a search finds.
    #[new]
    fn new(
        py: Python,
        solver: &Solver,
        size: &str,
        alphabet: Option<&str>,
        at_least: Option<u64>,
        state: Option<PathBuf>,
        limits: &Limits,
    ) -> Result<Self> {
        let claim = alphabet
            .into_iter()
            .fold(Claim::new(solver.solver.clone(), size.parse()?), Claim::alphabet);
        limits.run(py, |control| {
            let saved = state.map(search::Proof::saved_at_least).transpose()?.flatten();
            let at_least = at_least.or(saved).map_or_else(|| claim.best_known(control), Ok)?;
            Ok(Self { prover: search::Prover::new(&claim, at_least)?, at_least })
        })
    }

    fn findings(&self, py: Python, tasks: Vec<u64>, limits: &Limits) -> Result<String> {
        limits.run(py, |control| {
            let findings = tasks.iter().map(|&task| self.prover.task(task, control));
            to_json(&findings.collect::<tilewise::Result<Vec<_>>>()?)
        })
    }
}

/// It holds the lock on its state until it is closed.
#[pyclass(frozen, module = "tilewise._core")]
pub struct Proof(Mutex<Option<search::Proof>>);

impl Proof {
    fn with<T>(&self, work: impl FnOnce(&mut search::Proof) -> Result<T>) -> Result<T> {
        let mut proof = self.0.lock().map_err(Failure::input)?;
        work(proof.as_mut().ok_or_else(|| Failure::input("the proof is closed"))?)
    }
}

#[pymethods]
impl Proof {
    #[new]
    fn new(prover: &Prover, shard: &str, state: Option<PathBuf>) -> Result<Self> {
        Ok(Self(Mutex::new(Some(match state {
            Some(folder) => search::Proof::open(&prover.prover, shard.parse()?, folder)?,
            None => search::Proof::new(&prover.prover, shard.parse()?),
        }))))
    }

    fn pending(&self) -> Result<Vec<u64>> {
        self.with(|proof| Ok(proof.pending()))
    }

    fn run(&self, py: Python, prover: &Prover, limits: &Limits) -> Result<()> {
        limits.run(py, |control| self.with(|proof| Ok(prover.prover.run(proof, control)?)))
    }

    fn add(&self, findings: &str) -> Result<()> {
        let findings: Vec<Finding> = from_json(findings)?;
        self.with(|proof| Ok(findings.into_iter().try_for_each(|finding| proof.add(finding))?))
    }

    /// Returns the answer so far.
    fn close(&self) -> Result<String> {
        let answer =
            self.with(|proof| to_json(proof).and_then(|json| Ok(proof.flush().map(|()| json)?)));
        self.0.lock().map_err(Failure::input)?.take();
        answer
    }
}
