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
    shared: Arc<Shared>,
    /// This handle is for a part of the work, whose progress is not the whole's.
    aside: bool,
    deadline: Option<Instant>,
}

#[derive(Debug, Default)]
struct Shared {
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
        self.deadline = self.deadline.into_iter().chain(Instant::now().checked_add(limit)).min();
        self
    }

    /// Asks the work to stop soon.
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// Whether the work was cancelled or its time is up.
    pub fn is_stopped(&self) -> bool {
        self.shared.cancelled.load(Relaxed) || self.deadline.is_some_and(|at| Instant::now() >= at)
    }

    /// The units of work done, and their total. The total is 0 while it is unknown.
    pub fn progress(&self) -> (u64, u64) {
        (self.shared.done.load(Relaxed), self.shared.total.load(Relaxed))
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.is_stopped() { Err(Error::stopped()) } else { Ok(()) }
    }

    /// A handle that stops with this one, and leaves its progress alone.
    pub(crate) fn aside(&self) -> Self {
        Self { aside: true, ..self.clone() }
    }

    pub(crate) fn begin(&self, total: u64) {
        if !self.aside {
            self.shared.done.store(0, Relaxed);
            self.shared.total.store(total, Relaxed);
        }
    }

    pub(crate) fn advance(&self, units: u64) {
        if !self.aside {
            self.shared.done.fetch_add(units, Relaxed);
        }
    }
}

/// Reads the clock once for each stretch of work, since reading it costs more than a step does.
pub(crate) struct Pacer<'a> {
    control: &'a Control,
    steps: usize,
}

impl<'a> Pacer<'a> {
    const STRETCH: usize = 1 << 15;

    pub fn new(control: &'a Control) -> Self {
        Self { control, steps: 0 }
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps += steps;
        if self.steps < Self::STRETCH {
            return Ok(());
        }
        self.steps = 0;
        self.control.check()
    }
}
