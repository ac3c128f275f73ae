//! The findings of a proof's tasks, gathered.

use std::cmp::Reverse;
use std::fmt;
#[cfg(feature = "files")]
use std::path::Path;
use std::str::FromStr;

#[cfg(feature = "files")]
use super::journal::{self, Journal};
use super::{Header, Prover, check_boards};
use crate::error::refuse;
use crate::search::Ranked;
use crate::{Error, Result, Size};

/// A share of a proof's tasks. It is written `I/N`, with I from 0, and has every Nth task.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    pub(super) index: u64,
    pub(super) of: u64,
}

impl Shard {
    /// All the tasks.
    pub const WHOLE: Self = Self { index: 0, of: 1 };

    /// The share of this `index`, counted from 0, among so many.
    pub fn new(index: u64, of: u64) -> Result<Self> {
        if index >= of {
            refuse!("there is no shard {index}/{of}; write I/N with I from 0 to N - 1");
        }
        Ok(Self { index, of })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('/').map(|(index, of)| (index.parse(), of.parse())) {
            Some((Ok(index), Ok(of))) => Self::new(index, of),
            _ => refuse!("\"{text}\" is not a shard; write I/N with I from 0 to N - 1, as in 0/8"),
        }
    }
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
    header: Header,
    digest: u32,
    shard: Shard,
    done: Vec<bool>,
    boards: Vec<Ranked>,
    #[cfg(feature = "files")]
    journal: Option<Journal>,
}

impl Proof {
    /// A proof with no task done yet, kept in memory.
    pub fn new(prover: &Prover, shard: Shard) -> Self {
        Self::of(prover.header.clone(), shard)
    }

    fn of(header: Header, shard: Shard) -> Self {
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
        let (mut proof, folder) = (Self::new(prover, shard), folder.as_ref());
        // Nothing is written to the folder of another proof.
        journal::header(folder)?
            .iter()
            .try_for_each(|saved| proof.header.admit(saved))
            .map_err(|e| e.in_file(folder.display()))?;
        let (journal, own) = Journal::open(folder, shard, &proof.header)?;
        proof.read(folder, Some((&journal, &own)))?;
        proof.journal = Some(journal);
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
        let header = |folder: &Path| {
            journal::header(folder)?.ok_or_else(|| {
                Error::input("there is no proof state here").in_file(folder.display())
            })
        };
        let headers =
            folders.iter().map(|folder| header(folder.as_ref())).collect::<Result<Vec<_>>>()?;
        let Some(header) = headers.into_iter().next() else {
            refuse!("there is no state to merge")
        };
        let mut proof = Self::of(header, Shard::WHOLE);
        folders.iter().try_for_each(|folder| proof.read(folder.as_ref(), None))?;
        Ok(proof)
    }

    /// The threshold of the state in `folder`, if it holds any.
    #[cfg(feature = "files")]
    pub fn saved_at_least(folder: impl AsRef<Path>) -> Result<Option<u64>> {
        Ok(journal::header(folder.as_ref())?.map(|header| header.at_least))
    }

    /// A locked file may not be readable through another handle, so its bytes come with it.
    #[cfg(feature = "files")]
    fn read(&mut self, folder: &Path, own: Option<(&Journal, &[u8])>) -> Result<()> {
        let header = self.header.clone();
        journal::files(folder)?.iter().try_for_each(|path| {
            let own = own.filter(|(journal, _)| journal.path == *path).map(|(_, bytes)| bytes);
            journal::read(path, own, &header, |finding| self.add(finding))
        })
    }

    /// Takes in a finding, unless its task is done already or belongs to another shard.
    pub fn add(&mut self, finding: Finding) -> Result<()> {
        if finding.proof != self.digest || finding.task >= self.header.tasks {
            refuse!("the finding is of another proof");
        }
        if self.done[finding.task as usize] || finding.task % self.shard.of != self.shard.index {
            return Ok(());
        }
        check_boards(self.boards.len() + finding.boards.len())?;
        #[cfg(feature = "files")]
        self.journal.iter_mut().try_for_each(|journal| journal.append(&finding))?;
        self.done[finding.task as usize] = true;
        self.boards.extend(finding.boards);
        Ok(())
    }

    /// Waits until the recorded findings are on the disk.
    pub fn flush(&mut self) -> Result<()> {
        #[cfg(feature = "files")]
        self.journal.iter_mut().try_for_each(Journal::sync)?;
        Ok(())
    }

    /// Refuses a prover that is for another proof.
    pub fn check(&self, prover: &Prover) -> Result<()> {
        prover.header.admit(&self.header)
    }

    fn own_tasks(&self) -> impl Iterator<Item = u64> {
        (self.shard.index..self.header.tasks)
            .step_by(self.shard.of.try_into().unwrap_or(usize::MAX))
    }

    /// The number of tasks in the shard.
    pub fn tasks(&self) -> u64 {
        self.own_tasks().count() as u64
    }

    /// The number of those that are done.
    pub fn tasks_done(&self) -> u64 {
        self.own_tasks().filter(|&task| self.done[task as usize]).count() as u64
    }

    /// The shard's tasks that are not done.
    pub fn pending(&self) -> Vec<u64> {
        self.own_tasks().filter(|&task| !self.done[task as usize]).collect()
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
