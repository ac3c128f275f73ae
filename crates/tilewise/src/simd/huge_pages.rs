//! Memory for tables that are read at random, on huge pages where the system offers them.
//!
//! On small pages such a table misses the TLB at most reads, which is slow in a virtual machine.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

#[cfg(target_os = "linux")]
const HUGE_PAGE_BYTES: usize = 2 << 20;
/// A smaller buffer is not worth a whole huge page.
#[cfg(target_os = "linux")]
const MIN_MAPPED_BYTES: usize = 500_000;
/// Whether this is the build of .ci/memcheck. A memory checker sees an overrun only past the end of
/// a heap block, so in that build each buffer is a heap block of exactly its length.
const IS_MEMORY_CHECKED: bool = option_env!("TILEWISE_MEMCHECK").is_some();

/// A slice that starts as zeros, and lies on huge pages if it is large and the system has them.
#[derive(Debug)]
pub(crate) enum HugePageBuffer<T> {
    Heap(Vec<T>),
    #[cfg(target_os = "linux")]
    Mapped {
        mapping: memmap2::MmapMut,
        used_bytes: std::ops::Range<usize>,
    },
}

impl<T: Pod> HugePageBuffer<T> {
    pub fn new(len: usize) -> Self {
        #[cfg(target_os = "linux")]
        if let Some(buffer) = Self::mapped(len * size_of::<T>()) {
            return buffer;
        }
        Self::Heap(bytemuck::zeroed_vec(len))
    }

    #[cfg(target_os = "linux")]
    fn mapped(bytes: usize) -> Option<Self> {
        if bytes < MIN_MAPPED_BYTES || IS_MEMORY_CHECKED {
            return None;
        }
        // One page more than is needed lets the buffer start on the boundary of a huge page.
        let mapped_bytes = bytes.next_multiple_of(HUGE_PAGE_BYTES) + HUGE_PAGE_BYTES;
        let mapping = memmap2::MmapMut::map_anon(mapped_bytes).ok()?;
        mapping.advise(memmap2::Advice::HugePage).ok()?;
        let start = mapping.as_ptr().addr().wrapping_neg() % HUGE_PAGE_BYTES;
        Some(Self::Mapped { mapping, used_bytes: start..start + bytes })
    }

    /// A copy with the same items, and zeros after them up to `len`.
    pub fn grown(&self, len: usize) -> Self {
        let mut buffer = Self::new(len);
        buffer[..self.len()].copy_from_slice(self);
        buffer
    }

    pub fn truncate(&mut self, len: usize) {
        match self {
            Self::Heap(items) => {
                items.truncate(len);
                if IS_MEMORY_CHECKED {
                    items.shrink_to_fit();
                }
            }
            #[cfg(target_os = "linux")]
            Self::Mapped { used_bytes, .. } => {
                used_bytes.end = used_bytes.end.min(used_bytes.start + len * size_of::<T>());
            }
        }
    }
}

impl<T: Pod> Deref for HugePageBuffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Heap(items) => items,
            #[cfg(target_os = "linux")]
            Self::Mapped { mapping, used_bytes } => {
                bytemuck::cast_slice(&mapping[used_bytes.clone()])
            }
        }
    }
}

impl<T: Pod> DerefMut for HugePageBuffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Heap(items) => items,
            #[cfg(target_os = "linux")]
            Self::Mapped { mapping, used_bytes } => {
                bytemuck::cast_slice_mut(&mut mapping[used_bytes.clone()])
            }
        }
    }
}
