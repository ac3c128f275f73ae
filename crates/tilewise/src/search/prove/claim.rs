//! What a proof is about.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::lexicon::SLOTS;
use crate::error::refuse;
use crate::search::space::Space;
use crate::search::{Optimizer, Plan};
use crate::words::Solver;
use crate::{Control, Geometry, Result, Size};

pub(super) const FORMAT: u32 = 1;
const LETTERS: usize = 40;

/// The boards that a [`Prover`](super::Prover) considers: all those of one size.
///
/// The size is at most 4×4, with king's moves and no wrapping; the rules score by length and allow
/// no reuse; and the alphabet has at most 40 letters.
#[derive(Debug, Clone)]
pub struct Claim(Plan);

impl Claim {
    /// The boards of this size in the letters of the solver's word list.
    pub fn new(solver: Solver, size: Size) -> Self {
        Self(Plan::new(solver).size(size))
    }

    /// Only boards of these letters.
    #[must_use]
    pub fn alphabet(self, letters: &str) -> Self {
        Self(self.0.alphabet(letters))
    }

    /// The best score that a short search finds. One release always finds the same, so shards agree.
    pub fn best_known(&self, control: &Control) -> Result<u64> {
        let runs = self.space()?.size().cells() as u64;
        let best = Optimizer::new(self.0.clone()).runs(runs).top(1).run(control)?;
        control.check().map(|()| best.boards[0].score)
    }

    pub(super) fn space(&self) -> Result<Space> {
        let Self(Plan { solver, size, .. }) = self;
        if let Some(size) = size.filter(|size| size.rows().max(size.columns()) > 4) {
            refuse!("a proof covers boards up to 4x4, not {size}; optimize searches any size");
        } else if solver.rules.values_letters() {
            refuse!("a proof needs rules that score by length, and these give letters values");
        } else if solver.rules.reuse {
            refuse!("a proof needs rules under which a word does not reuse a cell");
        } else if solver.geometry != Geometry::default() {
            refuse!("a proof covers only king's moves with no wrapping");
        }
        let space = Space::new(&self.0)?;
        if space.faces.len() > LETTERS + 1 {
            let letters = space.faces.len() - 1;
            let cause = format!("a proof covers up to {LETTERS} letters, and there are {letters}");
            return Err(crate::Error::input(cause).or_set("pick some", "alphabet", "aeilnprst"));
        }
        Ok(space)
    }
}

/// All that decides a proof's tasks and their findings. It is the first line of saved state.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Header {
    format: u32,
    #[serde(with = "crate::search::as_text")]
    pub size: Size,
    pub at_least: u64,
    pub alphabet: String,
    /// The sum of the hashes of the distinct folded words.
    words: String,
    min_length: usize,
    q_is_qu: bool,
    /// By length, from 0.
    pub points: Vec<u64>,
    pub tasks: u64,
}

impl Header {
    pub fn new(space: &Space, at_least: u64, tasks: u64) -> Self {
        let Solver { dictionary, rules, .. } = &space.solver;
        let mut ids = dictionary.ids().collect();
        dictionary.sort_distinct(&mut ids);
        let hash =
            |id| xxh3_64(dictionary.alphabet().spell(dictionary.letters(id).chars()).as_bytes());
        let points =
            |length| if length < rules.min_length { 0 } else { rules.points_for_length(length) };
        Self {
            format: FORMAT,
            size: space.size(),
            at_least,
            alphabet: (0..space.faces.len() as u16)
                .filter_map(|f| space.tile(f))
                .map(|t| t.text)
                .collect(),
            words: format!("{:016x}", ids.into_iter().map(hash).fold(0, u64::wrapping_add)),
            min_length: rules.min_length,
            q_is_qu: rules.q_is_qu,
            points: (0..=2 * SLOTS).map(points).collect(),
            tasks,
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a header is plain data")
    }

    pub fn digest(&self) -> u32 {
        xxh3_64(self.to_json().as_bytes()) as u32
    }

    /// Refuses state that was made for another proof, and says how it differs.
    pub fn admit(&self, saved: &Self) -> Result<()> {
        let rules = |header: &'_ Self| (header.min_length, header.q_is_qu, header.points.clone());
        let other = if saved.size != self.size {
            format!("the size {}", saved.size)
        } else if saved.words != self.words {
            "another word list".into()
        } else if rules(saved) != rules(self) {
            "other rules".into()
        } else if saved.alphabet != self.alphabet {
            format!("the alphabet {}", saved.alphabet)
        } else if saved.at_least != self.at_least {
            format!("the threshold {}", saved.at_least)
        } else if saved != self {
            "another list of tasks".into()
        } else {
            return Ok(());
        };
        refuse!("this state was made with {other}; give the same options, or another folder")
    }
}
