//! The widest vectors in plain code, so that their algorithms are tested on any CPU, and under
//! memory checkers that hide AVX-512.

use super::{Lanes, MAX_LANES};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Plain;

type Vector = [u32; MAX_LANES];

fn each(a: Vector, b: Vector, lane: impl Fn(u32, u32) -> u32) -> Vector {
    std::array::from_fn(|at| lane(a[at], b[at]))
}

fn choice(chosen: [bool; MAX_LANES]) -> ([bool; MAX_LANES], usize) {
    (chosen, chosen.iter().filter(|&&lane| lane).count())
}

impl Lanes for Plain {
    type Vector = Vector;
    type Choice = [bool; MAX_LANES];
    const LANES: usize = MAX_LANES;

    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    fn splat(self, value: u32) -> Vector {
        [value; MAX_LANES]
    }

    fn and(self, a: Vector, b: Vector) -> Vector {
        each(a, b, |a, b| a & b)
    }

    fn or(self, a: Vector, b: Vector) -> Vector {
        each(a, b, |a, b| a | b)
    }

    fn without(self, a: Vector, b: Vector) -> Vector {
        each(a, b, |a, b| a & !b)
    }

    fn add(self, a: Vector, b: Vector) -> Vector {
        each(a, b, u32::wrapping_add)
    }

    fn shift_left(self, a: Vector, bits: u32) -> Vector {
        a.map(|a| a << bits)
    }

    fn shift_right(self, a: Vector, bits: u32) -> Vector {
        a.map(|a| a >> bits)
    }

    fn shift_each(self, a: Vector, bits: Vector) -> Vector {
        each(a, bits, |a, bits| a << bits)
    }

    fn where_zero(self, test: Vector, a: Vector) -> Vector {
        each(test, a, |test, a| if test == 0 { a } else { 0 })
    }

    fn bit_position(self, a: Vector) -> Vector {
        a.map(u32::trailing_zeros)
    }

    fn pick(self, table: &[u32], index: Vector) -> Vector {
        index.map(|index| table[index as usize % table.len()])
    }

    fn halves(self, values: &[u64; MAX_LANES]) -> (Vector, Vector) {
        (values.map(|value| value as u32), values.map(|value| (value >> 32) as u32))
    }

    fn nonzero(self, a: Vector) -> (Self::Choice, usize) {
        choice(a.map(|a| a != 0))
    }

    fn top_bit(self, a: Vector) -> (Self::Choice, usize) {
        choice(a.map(|a| a >> 31 == 1))
    }

    fn compress(self, a: Vector, choice: Self::Choice) -> Vector {
        let mut chosen = (0..MAX_LANES).filter(|&at| choice[at]);
        std::array::from_fn(|at| a[chosen.next().unwrap_or(at)])
    }
}
