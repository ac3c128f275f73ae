//! The unsigned integers in which counts are stored.
//!
//! A *lane* is as narrow as the counts allow, since a vector then holds more of them.

use std::ops::{Add, BitOr};

pub(super) trait Lane:
    bytemuck::Pod + Eq + Add<Output = Self> + BitOr<Output = Self> + Into<u64>
{
    /// The lane of twice the width, if there is one.
    type Wider: Lane + From<Self>;
    const ZERO: Self;

    fn truncated(count: u64) -> Self;
}

macro_rules! impl_lane {
    ($($lane:ty => $wider:ty),*) => {$(
        impl Lane for $lane {
            type Wider = $wider;
            const ZERO: Self = 0;

            #[inline(always)]
            fn truncated(count: u64) -> Self {
                count as Self
            }
        }
    )*};
}
impl_lane!(u8 => u16, u16 => u32, u32 => u64, u64 => u64);

/// Evaluates `$body` with `$lane` as the type of a lane of `$bytes`.
macro_rules! with_lane {
    ($bytes:expr, $lane:ident => $body:expr) => {
        match $bytes {
            1 => {
                type $lane = u8;
                $body
            }
            2 => {
                type $lane = u16;
                $body
            }
            4 => {
                type $lane = u32;
                $body
            }
            _ => {
                type $lane = u64;
                $body
            }
        }
    };
}
pub(super) use with_lane;

/// The bytes of the narrowest lane that holds this many bits.
pub(super) fn lane_bytes_for(bits: u32) -> usize {
    bits.div_ceil(8).next_power_of_two() as usize
}

pub(super) fn bit_length(count: u64) -> u32 {
    u64::BITS - count.leading_zeros()
}
