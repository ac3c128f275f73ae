//! What every request runs in: the general options, and the front end's own services.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tilewise::reading::Note;
use tilewise::{Control, Encoding, Error, Result};

use crate::refuse;

/// What a front end does for a request while it runs.
pub trait Host: Sync {
    /// Takes a note on the input, such as a line that the reader passed over. The user must be
    /// able to see it, since it may explain a wrong result.
    fn note(&self, note: String);

    /// How the user sets an option to a value, or `None` if this front end has no such option.
    fn spell_option(&self, _option: &str, _value: &str) -> Option<String> {
        None
    }

    /// Takes a remark on how the work is going, which need not be shown.
    fn remark(&self, _remark: String) {}

    /// Learns the seed that was picked because the user gave none.
    fn seed_picked(&self, _seed: u64) {}

    /// The text of a file.
    fn read(&self, path: &Path, encoding: Encoding) -> Result<String> {
        encoding.read(std::fs::File::open(path)?)
    }

    /// What messages call a file.
    fn file_name(&self, path: &Path) -> String {
        path.display().to_string()
    }

    /// Learns that the input has been read, and that work under `control` begins.
    fn clock_started(&self, _control: &Control) {}

    /// Calls `work` once. Meanwhile `control` counts the `units` that are done, such as "boards".
    fn watch(&self, _control: &Control, _units: &str, work: &mut dyn FnMut()) {
        work();
    }
}

/// A host that keeps the notes, for a front end that shows them with the answer.
#[derive(Debug, Default)]
pub struct Notes {
    kept: Mutex<Vec<String>>,
    spelling: Option<fn(&str, &str) -> String>,
}

impl Notes {
    /// A host whose notes name options as `spelling` does, given an option and a value.
    pub fn naming_options(spelling: fn(&str, &str) -> String) -> Self {
        Self { spelling: Some(spelling), ..Self::default() }
    }

    /// The notes since the last call, in order.
    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.kept.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Host for Notes {
    fn note(&self, note: String) {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner).push(note);
    }

    fn spell_option(&self, option: &str, value: &str) -> Option<String> {
        self.spelling.map(|spell| spell(option, value))
    }

    // The library's own loader refuses a huge file by its length, without reading it.
    #[cfg(feature = "native")]
    fn read(&self, path: &Path, encoding: Encoding) -> Result<String> {
        encoding.load(path)
    }
}

/// The options that every job takes, and the host that serves it.
#[derive(Clone)]
pub struct Context<'a> {
    /// The front end.
    pub host: &'a dyn Host,
    /// In place of the job's own default. [`Duration::MAX`] is no limit.
    pub time_limit: Option<Duration>,
    /// Fixes every random choice. Without it, a seed is picked.
    pub seed: Option<u64>,
    /// The encoding of files.
    pub encoding: Encoding,
    /// Cancelling this stops the job.
    pub control: Control,
}

impl<'a> Context<'a> {
    /// A context in which every option has its default.
    pub fn new(host: &'a dyn Host) -> Self {
        Self {
            host,
            time_limit: None,
            seed: None,
            encoding: Encoding::default(),
            control: Control::new(),
        }
    }

    /// A control whose time starts now: the user's limit, or else the job's `default`.
    ///
    /// A job calls this once its input is read, so that a slow pipe uses none of its time.
    pub fn start_clock(&self, default: Option<Duration>) -> Control {
        let control = match self.time_limit.or(default) {
            Some(limit) => self.control.clone().time_limit(limit),
            None => self.control.clone(),
        };
        self.host.clock_started(&control);
        control
    }

    /// A context in which several jobs share one seed, and one time limit that starts now.
    pub fn for_several_jobs(&self) -> Self {
        Self {
            seed: Some(self.pick_seed()),
            control: self.start_clock(None),
            time_limit: None,
            ..self.clone()
        }
    }

    /// Gives the host a note, with its remedies in the front end's own terms.
    pub(crate) fn note(&self, note: &Note) {
        self.host.note(note.worded(|option, value| self.host.spell_option(option, value)));
    }

    /// The user's seed, or else a new one that is short enough to type.
    pub fn pick_seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(0) % 1_000_000_000;
            self.host.seed_picked(seed);
            seed
        })
    }

    /// Does `work` under the host's [watch](Host::watch).
    pub fn watch<R>(&self, control: &Control, units: &str, work: impl FnOnce() -> R) -> R {
        let mut work = Some(work);
        let mut result = None;
        self.host.watch(control, units, &mut || result = work.take().map(|work| work()));
        result.expect("a host calls the work once")
    }
}

/// Checks a time limit in seconds. Infinity is no limit.
pub fn time_limit(seconds: f64) -> Result<Duration> {
    if seconds.is_nan() || seconds < 0.0 {
        refuse!("a time limit is a number of seconds, such as 10 or 0.5");
    }
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// Checks a number of threads.
pub fn thread_count(threads: i64) -> Result<usize> {
    match threads {
        1..=1024 => Ok(threads as usize),
        _ => Err(Error::input("the number of threads is from 1 to 1024")),
    }
}
