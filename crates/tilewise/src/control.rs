//! Progress and cancellation of long work.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use crate::{Error, Result};

/// A handle that stops long work and tells how far it has come.
///
/// Clones share one state, so one thread can watch or cancel what another does.
///
/// ```
/// let control = tilewise::Control::new().time_limit(std::time::Duration::from_secs(60));
/// control.clone().cancel();
/// assert!(control.is_stopped());
/// ```
#[derive(Debug, Clone, Default)]
pub struct Control {
    shared: Arc<SharedState>,
    /// True for the handle of a subtask, whose progress must not replace that of the whole.
    hides_progress: bool,
    deadline: Option<Instant>,
}

/// What the clones of a [`Control`] have in common.
#[derive(Debug, Default)]
struct SharedState {
    cancelled: AtomicBool,
    done: AtomicU64,
    total: AtomicU64,
}

impl Control {
    /// A handle with no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the work when `limit` has passed, counted from now. An earlier limit still holds.
    #[must_use]
    pub fn time_limit(mut self, limit: Duration) -> Self {
        // A limit that overflows the clock is no limit.
        if let Some(deadline) = Instant::now().checked_add(limit) {
            self.deadline = Some(self.deadline.map_or(deadline, |earlier| earlier.min(deadline)));
        }
        self
    }

    /// Asks the work to stop soon.
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// Whether the work was cancelled or its time is up.
    pub fn is_stopped(&self) -> bool {
        self.shared.cancelled.load(Relaxed)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The units of work done, and their total. The total is 0 while it is unknown.
    pub fn progress(&self) -> (u64, u64) {
        (self.shared.done.load(Relaxed), self.shared.total.load(Relaxed))
    }

    /// An error if the work should stop.
    pub(crate) fn check(&self) -> Result<()> {
        if self.is_stopped() { Err(Error::stopped()) } else { Ok(()) }
    }

    /// A handle for a subtask. It stops with this one, and reports no progress.
    pub(crate) fn aside(&self) -> Self {
        Self { hides_progress: true, ..self.clone() }
    }

    /// Starts the count of progress, towards `total` units, or 0 if that is unknown.
    pub(crate) fn begin(&self, total: u64) {
        if !self.hides_progress {
            self.shared.done.store(0, Relaxed);
            self.shared.total.store(total, Relaxed);
        }
    }

    /// Reports that `units` more are done.
    pub(crate) fn advance(&self, units: u64) {
        if !self.hides_progress {
            self.shared.done.fetch_add(units, Relaxed);
        }
    }
}

/// Checks a [`Control`] from an inner loop, but only once in many steps, since reading the clock
/// costs more than a step does.
pub(crate) struct Pacer<'a> {
    control: &'a Control,
    steps_since_check: usize,
}

impl<'a> Pacer<'a> {
    const STEPS_PER_CHECK: usize = 1 << 15;

    pub fn new(control: &'a Control) -> Self {
        Self { control, steps_since_check: 0 }
    }

    /// Counts `steps` of work. Returns an error if a check is due and the work should stop.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps_since_check += steps;
        if self.steps_since_check < Self::STEPS_PER_CHECK {
            return Ok(());
        }
        self.steps_since_check = 0;
        self.control.check()
    }
}
