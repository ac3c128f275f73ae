//! CPU detection, and the small vector layer that kernels are written on.
//!
//! Code that is generic over [`Lanes`] is written once, and [`Kernel`] runs it with the
//! instructions that the CPU has. docs/kernel.md shows the largest such piece of code.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod bit_shuffle;
mod byte_search;
mod eight_lanes;
#[cfg(test)]
mod emulated;
mod huge_pages;
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")))]
mod intrinsics;
mod kernel;
mod lanes;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod prefetch;
#[cfg(test)]
mod tests;

pub(crate) use bit_shuffle::{BitShuffle, NO_SOURCE};
pub(crate) use byte_search::{Block, BytePositions};
pub(crate) use eight_lanes::{EightLanes, NO_BYTE, SET_BIT_POSITIONS};
pub(crate) use huge_pages::HugePageBuffer;
pub(crate) use kernel::Kernel;
pub use kernel::{kernel, kernels};
pub(crate) use lanes::{Lanes, MAX_LANES, VectorJob};
pub(crate) use prefetch::prefetch;
