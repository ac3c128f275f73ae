//! A few operations on eight numbers at once, for code that is otherwise scalar.

use wide::{u8x16, u16x8, u32x8};

#[cfg(target_arch = "x86_64")]
use super::{Lanes, avx2::Avx2};

/// The place from which [`EightLanes::shuffle_bytes`] fetches a 0.
pub(crate) const NO_BYTE: u8 = 0x80;

/// The best way that a [`Kernel`](super::Kernel) has to work on eight numbers.
#[derive(Debug, Clone, Copy)]
pub(crate) enum EightLanes {
    /// With the instructions that every CPU of the target has.
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl EightLanes {
    /// A bit for each of `masks`, set if it shares a bit with `other`.
    #[inline(always)]
    pub fn overlaps(self, masks: &[u32; 8], other: u32) -> u8 {
        let misses = match self {
            Self::Baseline => {
                let shared = u32x8::from_array(*masks) & u32x8::splat(other);
                shared.simd_eq(u32x8::ZERO).to_bitmask() as u8
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(lanes) => lanes.zero_lanes(lanes.and(lanes.load(masks), lanes.splat(other))),
        };
        !misses
    }

    /// The byte of `bytes` at each of `places`. A place is below 16, or is [`NO_BYTE`] for a 0.
    #[inline(always)]
    pub fn shuffle_bytes(self, bytes: u8x16, places: u8x16) -> u8x16 {
        match self {
            Self::Baseline => bytes.shuffle_zeroing(places),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(lanes) => lanes.shuffle_bytes(bytes, places),
        }
    }
}

/// For each byte, the positions of its set bits in order, and then zeros. A CPU with no instruction
/// to compress a vector permutes it by a row of this table.
#[repr(C, align(32))]
pub(crate) struct SetBitPositions {
    positions: [[u32; 8]; 256],
    narrow_positions: [[u16; 8]; 256],
    /// Not every CPU has an instruction to count bits.
    counts: [u8; 256],
}

pub(crate) static SET_BIT_POSITIONS: SetBitPositions = {
    let mut table = SetBitPositions {
        positions: [[0; 8]; 256],
        narrow_positions: [[0; 8]; 256],
        counts: [0; 256],
    };
    let mut byte = 0;
    while byte < 256 {
        let mut rest = byte;
        while rest != 0 {
            let place = table.counts[byte] as usize;
            table.positions[byte][place] = rest.trailing_zeros();
            table.narrow_positions[byte][place] = rest.trailing_zeros() as u16;
            table.counts[byte] += 1;
            rest &= rest - 1;
        }
        byte += 1;
    }
    table
};

impl SetBitPositions {
    /// The positions of the set bits of `byte`, and how many they are.
    #[inline(always)]
    pub const fn of(&self, byte: u8) -> (&[u32; 8], usize) {
        (&self.positions[byte as usize], self.counts[byte as usize] as usize)
    }

    /// As [`of`](Self::of), in lanes of 16 bits.
    #[inline(always)]
    pub fn narrow(&self, byte: u8) -> (u16x8, usize) {
        (self.narrow_positions[usize::from(byte)].into(), self.of(byte).1)
    }
}
