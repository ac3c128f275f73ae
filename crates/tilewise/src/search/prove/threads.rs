//! Shares a list of long jobs among the threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::{Control, ErrorKind, Result, parallel};

/// Does `work` for each number below `count`, starting them in order. Being stopped is no error.
pub(super) fn run_on_all_threads(
    count: usize,
    control: &Control,
    work: impl Fn(usize, &Control) -> Result<()> + Sync,
) -> Result<()> {
    control.begin(count as u64);
    let next = AtomicUsize::new(0);
    let take_jobs = || -> Result<()> {
        loop {
            let number = next.fetch_add(1, Relaxed);
            if number >= count {
                return Ok(());
            }
            work(number, &control.aside())?;
            control.advance(1);
        }
    };
    let outcomes = parallel::map(0..parallel::threads().min(count), |_| {
        // After one thread fails, no thread starts another job.
        take_jobs().inspect_err(|_| next.store(count, Relaxed))
    });
    let mut errors = outcomes.into_iter().filter_map(Result::err);
    match errors.find(|error| error.kind() != ErrorKind::Stopped) {
        Some(error) => Err(error),
        None => Ok(()),
    }
}
