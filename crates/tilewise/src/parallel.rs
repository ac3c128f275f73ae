//! Work spread over threads where the `threads` feature is on, and done in order where it is off.

use std::sync::Mutex;

#[cfg(feature = "threads")]
use rayon::prelude::*;

/// How many threads share the work.
pub(crate) fn threads() -> usize {
    #[cfg(feature = "threads")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "threads"))]
    1
}

/// The result of `work` for each item, in order.
pub(crate) fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let items: Vec<T> = items.into_iter().collect();
    #[cfg(feature = "threads")]
    if items.len() > 1 && threads() > 1 {
        // Items are large and uneven, so each is a job that any thread may take.
        return items.into_par_iter().with_max_len(1).map(&work).collect();
    }
    items.into_iter().map(work).collect()
}

/// Scratch space that is costly to make, lent to one thread at a time.
#[derive(Debug)]
pub(crate) struct Pool<T>(Mutex<Vec<T>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Pool<T> {
    /// A spare item, if there is one.
    pub fn take(&self) -> Option<T> {
        self.0.lock().ok()?.pop()
    }

    /// Keeps `spare` for a later [`take`](Self::take).
    pub fn give(&self, spare: T) {
        if let Ok(mut spares) = self.0.lock() {
            spares.push(spare);
        }
    }

    /// Lends `work` a spare item, or a new one from `make`, and keeps it afterwards.
    pub fn with<R>(&self, make: impl FnOnce() -> T, work: impl FnOnce(&mut T) -> R) -> R {
        let mut scratch = self.take().unwrap_or_else(make);
        let result = work(&mut scratch);
        self.give(scratch);
        result
    }
}
