//! A bounded set, for the longest runs and the best swaps.

use std::collections::BTreeSet;

/// Keeps the `capacity` smallest items that are pushed into it, each once.
pub(super) struct SmallestItems<T> {
    items: BTreeSet<T>,
    capacity: usize,
    cutoff: Option<T>,
}

impl<T: Ord + Copy> SmallestItems<T> {
    pub fn new(capacity: usize) -> Self {
        Self { items: BTreeSet::new(), capacity, cutoff: None }
    }

    /// The largest item, once the set is full. A new item must be smaller to get in.
    #[inline]
    pub fn cutoff(&self) -> Option<T> {
        self.cutoff
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        if self.cutoff.is_none_or(|cutoff| item < cutoff) {
            self.items.insert(item);
            if self.items.len() > self.capacity {
                self.items.pop_last();
            }
            if self.items.len() == self.capacity {
                self.cutoff = self.items.last().copied();
            }
        }
    }

    /// The items, the smallest first.
    pub fn into_sorted(self) -> impl Iterator<Item = T> {
        self.items.into_iter()
    }
}
