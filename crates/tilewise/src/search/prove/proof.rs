//! The findings of a proof's tasks, gathered in memory and, if asked, in saved state.

use std::cmp::Reverse;
#[cfg(feature = "files")]
use std::path::Path;

use super::header::{ProofHeader, StateFormat};
#[cfg(feature = "files")]
use super::journal::{self, Journal};
use super::{Prover, Shard};
use crate::error::refuse;
use crate::search::Ranked;
use crate::{Result, Size};

/// The most boards in an answer.
const MAX_ANSWER_BOARDS: usize = 1_000_000;

/// A proof that was begun in an older format adds this to the number of each task that it hands
/// out. So any [`Prover`] knows which class is meant, even in another process.
pub(super) const OLD_FORMAT_TASK: u64 = 1 << 32;

/// Refuses an answer of too many boards.
pub(super) fn check_answer_size(boards: usize) -> Result<()> {
    if boards > MAX_ANSWER_BOARDS {
        refuse!("the answer is past the limit of a million boards; ask for a higher score");
    }
    Ok(())
}

/// What one task found. It can be serialized, to travel from a worker to its [`Proof`].
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Finding {
    /// The digest of its proof's header.
    pub(super) proof: u32,
    pub(super) task: u64,
    pub(super) boards: Vec<Ranked>,
}

/// The tasks that are done, and their boards. See [`Prover`] for an example.
///
/// It serializes as `{"complete", "size", "at_least", "alphabet", "shard", "tasks", "tasks_done",
/// "boards"}`.
#[derive(Debug)]
pub struct Proof {
    header: ProofHeader,
    /// The header's digest, which each finding is checked against.
    digest: u32,
    shard: Shard,
    /// By task, for the tasks of all shards.
    done: Vec<bool>,
    boards: Vec<Ranked>,
    #[cfg(feature = "files")]
    journal: Option<Journal>,
}

impl Proof {
    /// A proof with no task done yet, kept in memory.
    pub fn new(prover: &Prover, shard: Shard) -> Self {
        Self::with_header(prover.tasks.header.clone(), shard)
    }

    fn with_header(header: ProofHeader, shard: Shard) -> Self {
        Self {
            digest: header.digest(),
            done: vec![false; header.tasks as usize],
            header,
            shard,
            boards: Vec::new(),
            #[cfg(feature = "files")]
            journal: None,
        }
    }

    /// Resumes from the state in `folder`, or starts it, and records each finding there. State of
    /// another proof is refused, and so is a shard that another process has open. See
    /// [`merge`](Self::merge) for an example.
    #[cfg(feature = "files")]
    pub fn open(prover: &Prover, shard: Shard, folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        let read_as = |format| {
            let mut proof = Self::with_header(prover.tasks_of(format).header.clone(), shard);
            // A run with another number of shards may have done some of this shard's tasks.
            for path in journal::journals_in(folder)? {
                proof.add_saved(&path)?;
            }
            Ok(proof)
        };
        // All the reading comes first, so that nothing is written to the folder of another proof.
        let outcome: Result<Self> = match journal::first_header_in(folder)? {
            Some(saved) => {
                prover.check_saved(&saved).map_err(|error| error.in_file(folder.display()))?;
                read_as(saved.format)
            }
            // Findings of format 1 may have outlived their header.
            None => read_as(prover.tasks.header.format)
                .or_else(|error| read_as(StateFormat::One).or(Err(error))),
        };
        let mut proof = outcome?;
        proof.journal = Some(Journal::open(folder, shard, &proof.header)?);
        Ok(proof)
    }

    /// Joins the states in these folders, which must be of one proof. It changes none of them.
    ///
    /// ```
    /// # use tilewise::search::{Claim, Proof, Prover, Shard};
    /// # use tilewise::words::{Dictionary, Rules, Solver};
    /// # let solver = Solver::new(Dictionary::from_words(["ate", "teas"])?, Rules::default());
    /// # let control = tilewise::Control::new();
    /// # let folder = tempfile::tempdir()?;
    /// let prover = Prover::new(&Claim::new(solver, "2x2".parse()?), 2)?;
    /// for index in 0..2 {
    ///     prover.run(&mut Proof::open(&prover, Shard::new(index, 2)?, &folder)?, &control)?;
    /// }
    /// assert!(Proof::merge(&[&folder])?.is_complete());
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    #[cfg(feature = "files")]
    pub fn merge(folders: &[impl AsRef<Path>]) -> Result<Self> {
        let mut first_header = None;
        for folder in folders.iter().map(AsRef::as_ref) {
            let Some(header) = journal::first_header_in(folder)? else {
                let error = crate::Error::input("there is no proof state here");
                return Err(error.in_file(folder.display()));
            };
            first_header.get_or_insert(header);
        }
        let Some(header) = first_header else { refuse!("there is no state to merge") };
        let mut proof = Self::with_header(header, Shard::WHOLE);
        for folder in folders {
            for path in journal::journals_in(folder.as_ref())? {
                proof.add_saved(&path)?;
            }
        }
        Ok(proof)
    }

    /// The threshold of the state in `folder`, if it holds any.
    #[cfg(feature = "files")]
    pub fn saved_at_least(folder: impl AsRef<Path>) -> Result<Option<u64>> {
        Ok(journal::first_header_in(folder.as_ref())?.map(|header| header.at_least))
    }

    /// Takes in the findings of a journal.
    #[cfg(feature = "files")]
    fn add_saved(&mut self, path: &Path) -> Result<()> {
        let header = self.header.clone();
        journal::read_findings(path, &header, |finding| self.add(finding))
    }

    /// Takes in a finding, unless its task is done already or belongs to another shard.
    pub fn add(&mut self, finding: Finding) -> Result<()> {
        if finding.proof != self.digest || finding.task >= self.header.tasks {
            refuse!("the finding is of another proof");
        }
        if self.done[finding.task as usize] || !self.shard.has_task(finding.task) {
            return Ok(());
        }
        check_answer_size(self.boards.len() + finding.boards.len())?;
        #[cfg(feature = "files")]
        if let Some(journal) = &mut self.journal {
            journal.append(&finding)?;
        }
        self.done[finding.task as usize] = true;
        self.boards.extend(finding.boards);
        Ok(())
    }

    /// What the user should know about the saved state.
    #[doc(hidden)]
    pub fn notes(&self) -> &[String] {
        #[cfg(feature = "files")]
        if let Some(journal) = &self.journal {
            return &journal.notes;
        }
        &[]
    }

    /// Waits until the recorded findings are on the disk.
    pub fn flush(&mut self) -> Result<()> {
        #[cfg(feature = "files")]
        if let Some(journal) = &mut self.journal {
            journal.sync()?;
        }
        Ok(())
    }

    /// Refuses a prover that is for another proof.
    pub fn check(&self, prover: &Prover) -> Result<()> {
        prover.check_saved(&self.header)
    }

    /// The number of tasks in the shard.
    pub fn tasks(&self) -> u64 {
        self.shard.tasks(self.header.tasks).count() as u64
    }

    /// The number of those that are done.
    pub fn tasks_done(&self) -> u64 {
        self.shard.tasks(self.header.tasks).filter(|&task| self.done[task as usize]).count() as u64
    }

    /// The shard's tasks that are not done, as [`Prover::task`] takes them. They are numbered from 0,
    /// or from 2³² if the proof was begun with the older tasks of state format 1.
    pub fn pending(&self) -> Vec<u64> {
        let is_old = self.header.format != StateFormat::of_new_proof(self.size());
        let first = if is_old { OLD_FORMAT_TASK } else { 0 };
        self.missing().into_iter().map(|task| first + task).collect()
    }

    /// The pending tasks for a report, numbered from 0 in every format as the saved state has them.
    #[doc(hidden)]
    pub fn missing(&self) -> Vec<u64> {
        self.shard.tasks(self.header.tasks).filter(|&task| !self.done[task as usize]).collect()
    }

    /// Whether all the shard's tasks are done.
    pub fn is_complete(&self) -> bool {
        self.tasks_done() == self.tasks()
    }

    /// The size of the boards.
    pub fn size(&self) -> Size {
        self.header.size
    }

    /// The letters that the boards are made of.
    pub fn alphabet(&self) -> &str {
        &self.header.alphabet
    }

    /// The score that the boards reach.
    pub fn at_least(&self) -> u64 {
        self.header.at_least
    }

    /// The boards of the tasks that are done, best first, one for each set of mirror images.
    pub fn boards(&self) -> Vec<Ranked> {
        let mut boards = self.boards.clone();
        boards.sort_by_cached_key(|ranked| (Reverse(ranked.score), ranked.board.to_string()));
        boards
    }
}

impl serde::Serialize for Proof {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let mut fields = serializer.serialize_struct("Proof", 8)?;
        fields.serialize_field("complete", &self.is_complete())?;
        fields.serialize_field("size", &self.size().to_string())?;
        fields.serialize_field("at_least", &self.at_least())?;
        fields.serialize_field("alphabet", self.alphabet())?;
        fields.serialize_field("shard", &self.shard.to_string())?;
        fields.serialize_field("tasks", &self.tasks())?;
        fields.serialize_field("tasks_done", &self.tasks_done())?;
        fields.serialize_field("boards", &self.boards())?;
        fields.end()
    }
}
