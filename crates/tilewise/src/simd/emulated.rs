//! Sixteen lanes in scalar code, for the tests.
//!
//! It runs the algorithms of AVX-512 on any CPU, and is what the real instruction sets are
//! compared with.

use super::{Lanes, MAX_LANES};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Emulated;

type LaneArray = [u32; MAX_LANES];

fn lane_by_lane(a: LaneArray, b: LaneArray, operation: impl Fn(u32, u32) -> u32) -> LaneArray {
    std::array::from_fn(|lane| operation(a[lane], b[lane]))
}

fn with_count(selection: [bool; MAX_LANES]) -> ([bool; MAX_LANES], usize) {
    let count = selection.iter().filter(|&&is_selected| is_selected).count();
    (selection, count)
}

// Inlined into each variant of the kernel, these loops would make the tests slow to compile.
impl Lanes for Emulated {
    type Vector = LaneArray;
    type Selection = [bool; MAX_LANES];
    const LANES: usize = MAX_LANES;

    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(never)]
    fn splat(self, value: u32) -> LaneArray {
        [value; MAX_LANES]
    }

    #[inline(never)]
    fn and(self, a: LaneArray, b: LaneArray) -> LaneArray {
        lane_by_lane(a, b, |a, b| a & b)
    }

    #[inline(never)]
    fn or(self, a: LaneArray, b: LaneArray) -> LaneArray {
        lane_by_lane(a, b, |a, b| a | b)
    }

    #[inline(never)]
    fn and_not(self, a: LaneArray, b: LaneArray) -> LaneArray {
        lane_by_lane(a, b, |a, b| a & !b)
    }

    #[inline(never)]
    fn add(self, a: LaneArray, b: LaneArray) -> LaneArray {
        lane_by_lane(a, b, u32::wrapping_add)
    }

    #[inline(never)]
    fn shift_left(self, a: LaneArray, bits: u32) -> LaneArray {
        a.map(|a| a << bits)
    }

    #[inline(never)]
    fn shift_right(self, a: LaneArray, bits: u32) -> LaneArray {
        a.map(|a| a >> bits)
    }

    #[inline(never)]
    fn shift_each_left(self, a: LaneArray, bits: LaneArray) -> LaneArray {
        lane_by_lane(a, bits, |a, bits| a << bits)
    }

    #[inline(never)]
    fn where_zero(self, test: LaneArray, a: LaneArray) -> LaneArray {
        lane_by_lane(test, a, |test, a| if test == 0 { a } else { 0 })
    }

    #[inline(never)]
    fn bit_position(self, a: LaneArray) -> LaneArray {
        a.map(u32::trailing_zeros)
    }

    #[inline(never)]
    fn lookup(self, table: &[u32], index: LaneArray) -> LaneArray {
        index.map(|index| table[index as usize % table.len()])
    }

    #[inline(never)]
    fn split_halves(self, values: &[u64; MAX_LANES]) -> (LaneArray, LaneArray) {
        let low = values.map(|value| value as u32);
        let high = values.map(|value| (value >> 32) as u32);
        (low, high)
    }

    #[inline(never)]
    fn select_nonzero(self, a: LaneArray) -> (Self::Selection, usize) {
        with_count(a.map(|a| a != 0))
    }

    #[inline(never)]
    fn select_top_bit(self, a: LaneArray) -> (Self::Selection, usize) {
        with_count(a.map(|a| a >> 31 == 1))
    }

    #[inline(never)]
    fn compress(self, a: LaneArray, selection: Self::Selection) -> LaneArray {
        let mut selected = (0..MAX_LANES).filter(|&lane| selection[lane]);
        std::array::from_fn(|lane| a[selected.next().unwrap_or(lane)])
    }
}
