//! The identity of a proof, which is the first line of its saved state.

use xxhash_rust::xxh3::xxh3_64;

use super::scaled_points::points_by_length;
use crate::error::refuse;
use crate::search::boards::BoardSpace;
use crate::words::Dictionary;
use crate::{Result, Size};

/// The formats of saved state differ only in their tasks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum StateFormat {
    One = 1,
    Two = 2,
}

impl StateFormat {
    /// The format in which a proof is begun. The tasks of format 2 gain nothing on a small board.
    pub fn of_new_proof(size: Size) -> Self {
        if size.cells() < 9 { Self::One } else { Self::Two }
    }
}

impl serde::Serialize for StateFormat {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(*self as u32)
    }
}

/// All that decides a proof's tasks and their findings.
///
/// Each saved finding holds a hash of this as JSON, so the keys and their order must not change.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub(super) struct ProofHeader {
    pub format: StateFormat,
    #[serde(with = "crate::search::as_text")]
    pub size: Size,
    pub at_least: u64,
    pub alphabet: String,
    /// The hash of the word list, in hex.
    words: String,
    min_length: usize,
    q_is_qu: bool,
    /// By a word's number of letters, from 0.
    pub points: Vec<u64>,
    pub tasks: u64,
}

impl ProofHeader {
    pub fn new(format: StateFormat, space: &BoardSpace, at_least: u64, tasks: u64) -> Self {
        let rules = &space.solver.rules;
        let tiles = space.symbols.tile_ids().filter_map(|symbol| space.symbols.tile(symbol));
        Self {
            format,
            size: space.size(),
            at_least,
            alphabet: tiles.map(|tile| tile.text).collect(),
            words: format!("{:016x}", hash_of_words(&space.solver.dictionary)),
            min_length: rules.min_length,
            q_is_qu: rules.q_is_qu,
            points: points_by_length(rules),
            tasks,
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a header is plain data")
    }

    /// A short hash, by which a finding names its proof.
    pub fn digest(&self) -> u32 {
        xxh3_64(self.to_json().as_bytes()) as u32
    }

    /// Refuses state that was made for another proof, and says how it differs.
    pub fn check_saved(&self, saved: &Self) -> Result<()> {
        if saved == self {
            return Ok(());
        }
        let has_same_rules = saved.min_length == self.min_length
            && saved.q_is_qu == self.q_is_qu
            && saved.points == self.points;
        let other = if saved.size != self.size {
            format!("the size {}", saved.size)
        } else if saved.words != self.words {
            "another word list".into()
        } else if !has_same_rules {
            "other rules".into()
        } else if saved.alphabet != self.alphabet {
            format!("the alphabet {}", saved.alphabet)
        } else if saved.at_least != self.at_least {
            format!("the threshold {}", saved.at_least)
        } else if saved.format != self.format {
            refuse!(
                "this state has format {} and the other has format {}, whose tasks differ; to \
                 finish the proof of format 1, copy one of its logs to a new folder, and run its \
                 other shards there",
                saved.format as u32,
                self.format as u32
            );
        } else {
            "another list of tasks".into()
        };
        refuse!("this state was made with {other}; give the same options, or another folder")
    }
}

/// The sum of the hashes of the distinct folded words, so that their order does not matter.
fn hash_of_words(dictionary: &Dictionary) -> u64 {
    let mut ids = dictionary.ids().collect();
    dictionary.sort_distinct(&mut ids);
    let mut sum = 0u64;
    for id in ids {
        let word = dictionary.alphabet().spell(dictionary.letters(id).chars());
        sum = sum.wrapping_add(xxh3_64(word.as_bytes()));
    }
    sum
}

/// Reads a header a key at a time. A derived reader would not say which key has a bad value.
#[cfg(feature = "files")]
mod reading {
    use serde::de::DeserializeOwned;
    use serde_json::{Map, Value};

    use super::{ProofHeader, StateFormat};
    use crate::error::refuse;
    use crate::text::{check_format, json_error, quote};
    use crate::{Error, Result};

    /// No format has this many.
    const MAX_TASKS: u64 = 1 << 26;

    impl ProofHeader {
        pub fn from_json(json: &str) -> Result<Self> {
            let mut keys = HeaderKeys(serde_json::from_str(json).map_err(json_error)?);
            // Another format may have other keys, so the format is checked first.
            let format = keys.take("format")?;
            check_format(format, StateFormat::Two as u32)?;
            let format = if format == 1 { StateFormat::One } else { StateFormat::Two };
            let size: String = keys.take("size")?;
            let header = Self {
                format,
                size: size.parse().map_err(|cause| bad_value("size", cause))?,
                at_least: keys.take("at_least")?,
                alphabet: keys.take("alphabet")?,
                words: keys.take("words")?,
                min_length: keys.take("min_length")?,
                q_is_qu: keys.take("q_is_qu")?,
                points: keys.take("points")?,
                tasks: keys.take("tasks")?,
            };
            if let Some(unknown) = keys.0.keys().next() {
                return Err(damaged(format!("has the unknown key {}", quote(unknown))));
            }
            if !(1..=MAX_TASKS).contains(&header.tasks) {
                refuse!("no proof has {} tasks", header.tasks);
            }
            Ok(header)
        }
    }

    /// The keys of a header that have not been read yet.
    struct HeaderKeys(Map<String, Value>);

    impl HeaderKeys {
        fn take<T: DeserializeOwned>(&mut self, key: &str) -> Result<T> {
            let Some(value) = self.0.remove(key) else {
                return Err(damaged(format!("lacks the key \"{key}\"")));
            };
            serde_json::from_value(value).map_err(|cause| bad_value(key, cause))
        }
    }

    fn bad_value(key: &str, cause: impl std::fmt::Display) -> Error {
        damaged(format!("has a bad value for \"{key}\": {cause}"))
    }

    fn damaged(fault: String) -> Error {
        Error::input(format!("the header {fault}")).at_line(1)
    }
}
