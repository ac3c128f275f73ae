//! A share of a proof's tasks, for one process or machine.

use std::fmt;
use std::str::FromStr;

use crate::error::refuse;
use crate::{Error, Result};

/// A share of a proof's tasks. It is written `I/N`, with I from 0, and has every Nth task.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    pub(super) index: u64,
    /// The number of shards.
    pub(super) count: u64,
}

impl Shard {
    /// All the tasks.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// The share of this `index`, counted from 0, among so many.
    pub fn new(index: u64, of: u64) -> Result<Self> {
        if index >= of {
            refuse!("there is no shard {index}/{of}; write I/N with I from 0 to N - 1");
        }
        Ok(Self { index, count: of })
    }

    pub(super) fn has_task(self, task: u64) -> bool {
        task % self.count == self.index
    }

    /// Its tasks, in a proof that has `task_count`.
    pub(super) fn tasks(self, task_count: u64) -> impl Iterator<Item = u64> {
        (self.index..task_count).step_by(self.count.try_into().unwrap_or(usize::MAX))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some((index, count)) = text.split_once('/')
            && let Ok(index) = index.parse()
            && let Ok(count) = count.parse()
        {
            return Self::new(index, count);
        }
        refuse!("\"{text}\" is not a shard; write I/N with I from 0 to N - 1, as in 0/8")
    }
}
