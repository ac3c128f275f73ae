//! Memory for tables that are read at random, on huge pages where the system offers them.
//!
//! On small pages such a table misses the TLB at most reads, which is dear in a virtual machine.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

#[cfg(target_os = "linux")]
const HUGE_PAGE: usize = 2 << 20;

/// A slice that starts as zeros.
#[derive(Debug)]
pub(crate) enum Pages<T> {
    Small(Vec<T>),
    /// A mapping, and the bytes of it that are used.
    #[cfg(target_os = "linux")]
    Huge(memmap2::MmapMut, std::ops::Range<usize>),
}

impl<T: Pod> Pages<T> {
    pub fn new(len: usize) -> Self {
        #[cfg(target_os = "linux")]
        if let bytes @ 500_000.. = len * size_of::<T>()
            && let Ok(map) =
                memmap2::MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE) + HUGE_PAGE)
            && map.advise(memmap2::Advice::HugePage).is_ok()
        {
            let start = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
            return Self::Huge(map, start..start + bytes);
        }
        Self::Small(bytemuck::zeroed_vec(len))
    }

    /// The same items, and zeros after them up to `len`.
    pub fn grown(&self, len: usize) -> Self {
        let mut pages = Self::new(len);
        pages[..self.len()].copy_from_slice(self);
        pages
    }

    pub fn truncate(&mut self, len: usize) {
        match self {
            Self::Small(items) => items.truncate(len),
            #[cfg(target_os = "linux")]
            Self::Huge(_, used) => used.end = used.end.min(used.start + len * size_of::<T>()),
        }
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Small(items) => items,
            #[cfg(target_os = "linux")]
            Self::Huge(map, used) => bytemuck::cast_slice(&map[used.clone()]),
        }
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Small(items) => items,
            #[cfg(target_os = "linux")]
            Self::Huge(map, used) => bytemuck::cast_slice_mut(&mut map[used.clone()]),
        }
    }
}
