//! The vector operations that every instruction set provides.

use super::{BitShuffle, Block, byte_search};

/// The most lanes that any vector has.
pub(crate) const MAX_LANES: usize = 16;

/// Work that is written once for every kind of vector. A closure cannot be generic, so this is a
/// trait.
#[cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), allow(dead_code))]
pub(crate) trait VectorJob {
    /// Does the work and returns true, or declines it and returns false.
    fn run<L: Lanes>(self, lanes: L) -> bool;
}

/// Operations on vectors whose lanes are `u32`. A value of this type proves that the CPU has them.
pub(crate) trait Lanes: Copy {
    type Vector: bytemuck::Pod;
    /// Some of a vector's lanes, in the form that [`compress`](Self::compress) takes.
    type Selection: Copy;
    const LANES: usize;

    /// Runs `work` with the instructions enabled. The other methods are fast only when they are
    /// inlined into such a closure.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// `value` in every lane.
    fn splat(self, value: u32) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`
    fn and_not(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The sum wraps on overflow.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn shift_left(self, a: Self::Vector, bits: u32) -> Self::Vector;
    fn shift_right(self, a: Self::Vector, bits: u32) -> Self::Vector;
    /// Each lane shifted left by its own number of `bits`, which is below 32.
    fn shift_each_left(self, a: Self::Vector, bits: Self::Vector) -> Self::Vector;
    /// `a` in the lanes where `test` is 0, and 0 in the others.
    fn where_zero(self, test: Self::Vector, a: Self::Vector) -> Self::Vector;
    /// The position of each lane's only set bit, in the low five bits. Any value for a lane of 0.
    fn bit_position(self, a: Self::Vector) -> Self::Vector;
    /// `table[index % table.len()]` in each lane, for a table of 16 or 32 items.
    fn lookup(self, table: &[u32], index: Self::Vector) -> Self::Vector;
    /// The low halves and the high halves of the first [`LANES`](Self::LANES) values.
    fn split_halves(self, values: &[u64; MAX_LANES]) -> (Self::Vector, Self::Vector);

    /// The lanes that are not 0, and how many they are.
    fn select_nonzero(self, a: Self::Vector) -> (Self::Selection, usize);
    /// The lanes whose top bit is set, and how many they are.
    fn select_top_bit(self, a: Self::Vector) -> (Self::Selection, usize);
    /// The selected lanes, moved to the front in order. The rest hold copies of any lanes.
    fn compress(self, a: Self::Vector, selection: Self::Selection) -> Self::Vector;

    /// Prepares `shuffle` so that bit `i` of its output is bit `sources[i]` of its input.
    ///
    /// Each source is below `input_bits`, or is [`NO_SOURCE`](super::NO_SOURCE). Neither count of
    /// bits is above 32, and both should be constants where this is inlined.
    #[inline(always)]
    fn prepare_shuffle(self, shuffle: &mut BitShuffle, sources: &[u8], input_bits: usize) {
        shuffle.prepare_tables(self, sources, input_bits);
    }

    /// Each lane's bits, moved by a `shuffle` that was prepared with the same counts of bits.
    #[inline(always)]
    fn shuffle_bits(
        self,
        a: Self::Vector,
        shuffle: &BitShuffle,
        _output_bits: usize,
        input_bits: usize,
    ) -> Self::Vector {
        shuffle.apply_tables(self, a, input_bits)
    }

    /// A bit for each byte of `block`, set if it equals `byte`.
    #[inline(always)]
    fn equal_bytes(self, block: &Block, byte: u8) -> u64 {
        byte_search::equal_bytes(block, byte)
    }

    /// The sum of all the lanes. It wraps on overflow.
    #[inline(always)]
    fn sum(self, a: Self::Vector) -> u32 {
        let mut sum = 0u32;
        for &lane in bytemuck::cast_slice(&[a]) {
            sum = sum.wrapping_add(lane);
        }
        sum
    }

    /// The first [`LANES`](Self::LANES) values. It panics if there are fewer.
    #[inline(always)]
    fn load(self, values: &[u32]) -> Self::Vector {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&values[..Self::LANES]))
    }

    /// Overwrites the first [`LANES`](Self::LANES) values. It panics if there are fewer.
    #[inline(always)]
    fn store(self, values: &mut [u32], a: Self::Vector) {
        bytemuck::cast_slice_mut(&mut values[..Self::LANES])
            .copy_from_slice(bytemuck::bytes_of(&a));
    }
}
