//! An array of numbers of any size, laid out so that vectors can add them.
//!
//! A number that fits 64 bits is one lane. A larger one is several 64-bit lanes, its *limbs*, which
//! are digits in base 2⁴⁸, the lowest first. The 16 spare bits of a limb let numbers be added lane
//! by lane for several steps, before `overflow.rs` has to carry.

use num_bigint::BigUint;

use super::lane::{Lane, bit_length, lane_bytes_for, with_lane};
use crate::simd::Kernel;

pub(super) const LIMB_BITS: u32 = 48;

/// How each number of an array is stored. Narrower formats sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Format {
    pub limbs: usize,
    /// It is 8 if there are several limbs.
    pub lane_bytes: usize,
}

impl Format {
    pub fn of_limbs(limbs: usize) -> Self {
        Self { limbs, lane_bytes: size_of::<u64>() }
    }

    pub fn bytes(self) -> usize {
        self.limbs * self.lane_bytes
    }
}

#[derive(Clone)]
pub(in crate::walks) struct Counts {
    /// The lanes, in units that are aligned for the widest.
    pub(super) memory: Vec<u64>,
    pub(super) format: Format,
    pub(super) len: usize,
    /// No lane has more bits than this.
    pub(super) bits: u32,
}

impl Counts {
    /// Numbers of `limbs` each, from their 64-bit lanes.
    pub(super) fn from_limbs(lanes: Vec<u64>, limbs: usize) -> Self {
        let bits = bit_length(lanes.iter().fold(0, |all, lane| all | lane));
        Self { len: lanes.len() / limbs, memory: lanes, format: Format::of_limbs(limbs), bits }
    }

    /// `L` must be the lane of the format.
    #[inline(always)]
    pub(super) fn lanes<L: Lane>(&self) -> &[L] {
        &bytemuck::cast_slice(&self.memory)[..self.len * self.format.limbs]
    }

    #[inline(always)]
    pub(super) fn lanes_mut<L: Lane>(&mut self) -> &mut [L] {
        &mut bytemuck::cast_slice_mut(&mut self.memory)[..self.len * self.format.limbs]
    }

    #[inline(always)]
    pub(super) fn lane(&self, index: usize) -> u64 {
        with_lane!(self.format.lane_bytes, L => {
            Into::<u64>::into(bytemuck::cast_slice::<u64, L>(&self.memory)[index])
        })
    }

    #[inline]
    pub(super) fn limbs(&self, place: usize) -> impl DoubleEndedIterator<Item = u64> {
        let limbs = self.format.limbs;
        (place * limbs..(place + 1) * limbs).map(|index| self.lane(index))
    }

    #[inline]
    pub(super) fn is_zero(&self, place: usize) -> bool {
        match self.format.limbs {
            1 => self.lane(place) == 0,
            _ => self.limbs(place).all(|limb| limb == 0),
        }
    }

    /// The places of the numbers that are not 0, unless there are more than `most`.
    pub(super) fn few_nonzero_places(&self, most: usize) -> Option<Vec<usize>> {
        const WORDS_PER_CHUNK: usize = 8;
        // Evenly spaced samples could fall in step with stripes. Those of the golden ratio cannot.
        const GOLDEN_RATIO: u32 = 0x9E37_79B9;
        const SAMPLES: usize = 1024;
        let samples = SAMPLES.min(self.len);
        let sample = |index: usize| {
            let fraction = (index as u32).wrapping_mul(GOLDEN_RATIO);
            ((u64::from(fraction) * self.len as u64) >> u32::BITS) as usize
        };
        let most_sampled = (most as u64 * samples as u64 / self.len as u64) as usize;
        if (0..samples)
            .map(sample)
            .filter(|&place| !self.is_zero(place))
            .nth(most_sampled)
            .is_some()
        {
            return None;
        }

        let mut places = Vec::new();
        let mut next_place = 0;
        for (index, chunk) in self.memory.chunks(WORDS_PER_CHUNK).enumerate() {
            if chunk.iter().fold(0, |all, word| all | word) == 0 {
                continue;
            }
            let first_byte = index * WORDS_PER_CHUNK * size_of::<u64>();
            let first = next_place.max(first_byte / self.format.bytes());
            next_place =
                self.len.min((first_byte + size_of_val(chunk)).div_ceil(self.format.bytes()));
            places.extend((first..next_place).filter(|&place| !self.is_zero(place)));
            if places.len() > most {
                return None;
            }
        }
        Some(places)
    }

    /// Overwrites the lowest limbs of a number. They must fit its lanes.
    #[inline]
    pub(super) fn set(&mut self, place: usize, limbs: impl Iterator<Item = u64>) {
        let first = place * self.format.limbs;
        with_lane!(self.format.lane_bytes, L => {
            for (index, limb) in (first..).zip(limbs) {
                self.lanes_mut::<L>()[index] = L::truncated(limb);
            }
        });
    }

    /// Sets the numbers at these places to 0.
    pub fn clear(&mut self, places: impl Iterator<Item = usize>) {
        let limbs = self.format.limbs;
        with_lane!(self.format.lane_bytes, L => {
            let lanes = self.lanes_mut::<L>();
            match limbs {
                1 => places.for_each(|place| lanes[place] = 0),
                _ => places.for_each(|place| lanes[place * limbs..][..limbs].fill(0)),
            }
        });
    }

    pub fn get(&self, place: usize) -> BigUint {
        match self.format.limbs {
            1 => self.lane(place).into(),
            _ => joined(self.limbs(place).map(u128::from)),
        }
    }

    /// The sum of the numbers.
    pub fn total(&self, kernel: Kernel) -> BigUint {
        if self.format.limbs == 1 {
            return with_lane!(self.format.lane_bytes, L => {
                kernel.run(#[inline(always)] || sum_of_lanes(self.lanes::<L>())).into()
            });
        }
        let mut sums = vec![0u128; self.format.limbs];
        for number in self.lanes::<u64>().chunks(self.format.limbs) {
            for (sum, &limb) in sums.iter_mut().zip(number) {
                *sum += u128::from(limb);
            }
        }
        joined(sums.into_iter())
    }

    /// Takes the numbers of `other`, whose format is no wider. One of each two numbers must be 0.
    pub(super) fn overlay(&mut self, other: &Self) {
        self.bits = self.bits.max(other.bits);
        if self.format.limbs > other.format.limbs {
            for place in (0..other.len).filter(|&place| !other.is_zero(place)) {
                self.set(place, other.limbs(place));
            }
            return;
        }
        with_lane!(self.format.lane_bytes, A => with_lane!(other.format.lane_bytes, B => {
            for (lane, &other) in self.lanes_mut::<A>().iter_mut().zip(other.lanes::<B>()) {
                *lane |= A::truncated(Into::<u64>::into(other));
            }
        }));
    }

    /// Gives each number a further limb of 0. The lanes must have 64 bits.
    pub(super) fn add_limb(&mut self) {
        let limbs = self.format.limbs;
        self.memory.reserve_exact((self.len * (limbs + 1)).saturating_sub(self.memory.len()));
        self.memory.resize(self.len * (limbs + 1), 0);
        // Numbers move towards the end, so the last must move first.
        for place in (0..self.len).rev() {
            let new_start = place * (limbs + 1);
            self.memory.copy_within(place * limbs..(place + 1) * limbs, new_start);
            self.memory[new_start + limbs] = 0;
        }
        self.format.limbs += 1;
    }
}

/// The most bytes that a number of this many bits takes.
pub(in crate::walks) fn bytes_for(bits: u32) -> usize {
    if bits <= u64::BITS {
        return lane_bytes_for(bits);
    }
    Format::of_limbs(bits.div_ceil(LIMB_BITS) as usize).bytes()
}

/// The number that has these limbs, each of which may pass `LIMB_BITS`.
fn joined(limbs: impl Iterator<Item = u128>) -> BigUint {
    const LIMB_BYTES: usize = LIMB_BITS as usize / 8;
    let mut bytes = Vec::with_capacity(limbs.size_hint().0 * LIMB_BYTES + size_of::<u128>());
    let mut carry = 0;
    for limb in limbs {
        carry += limb;
        bytes.extend_from_slice(&carry.to_le_bytes()[..LIMB_BYTES]);
        carry >>= LIMB_BITS;
    }
    bytes.extend_from_slice(&carry.to_le_bytes());
    BigUint::from_bytes_le(&bytes)
}

#[inline(always)]
fn sum_of_lanes<L: Lane>(lanes: &[L]) -> u128 {
    // A grid has under 2³² cells, so the high and the low halves can each be summed in a `u64`.
    let mut high = 0;
    let mut low = 0;
    for &lane in lanes {
        let count: u64 = lane.into();
        high += count >> 32;
        low += count & u64::from(u32::MAX);
    }
    (u128::from(high) << 32) + u128::from(low)
}
