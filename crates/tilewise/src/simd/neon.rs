//! Eight lanes in two registers, on 64-bit Arm.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::intrinsics::intrinsics;
use super::{BitShuffle, Lanes, MAX_LANES, SET_BIT_POSITIONS};

/// Proof that the CPU has NEON.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Neon(());

type RegisterPair = [uint32x4_t; 2];

impl Neon {
    pub fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }

    intrinsics! {
        /// Turns each lane's index of a `u32` into the indexes of its four bytes, as NEON looks up
        /// only bytes.
        fn byte_indexes(index: uint32x4_t) -> uint8x16_t {
            cast(vmlaq_n_u32(vdupq_n_u32(0x0302_0100), index, 0x0404_0404))
        }
        fn lookup_bytes(table: &[u32], index: uint8x16_t) -> uint32x4_t {
            let low = vqtbl4q_u8(load_64_bytes(table), index);
            if table.len() == 16 {
                return cast(low);
            }
            // An index into the low half wraps past the high one, and so keeps its byte of `low`.
            let high_index = vsubq_u8(index, vdupq_n_u8(64));
            cast(vqtbx4q_u8(low, load_64_bytes(&table[16..]), high_index))
        }
        /// A mask of the lanes that are all ones. The others must be 0.
        fn to_mask(is_selected: RegisterPair) -> usize {
            let weights: RegisterPair = cast([1u32, 2, 4, 8, 16, 32, 64, 128]);
            let low = vandq_u32(is_selected[0], weights[0]);
            let high = vandq_u32(is_selected[1], weights[1]);
            vaddvq_u32(vorrq_u32(low, high)) as usize
        }
        /// All ones in the lanes where `a` has any of `bits`, and 0 in the others.
        fn has_any(a: RegisterPair, bits: RegisterPair) -> RegisterPair {
            [vtstq_u32(a[0], bits[0]), vtstq_u32(a[1], bits[1])]
        }
        /// For each byte: the input byte to fetch, and the bit to test in it.
        fn make_probe(sources: u32) -> [uint8x16_t; 2] {
            let sources: uint8x16_t = cast(vdupq_n_u32(sources));
            let lane_starts: uint8x16_t = cast([0u32, 0x0404_0404, 0x0808_0808, 0x0C0C_0C0C]);
            // A source of 32 or more fetches a byte past the register, for which the lookup gives 0.
            let is_missing = vcgeq_u8(sources, vdupq_n_u8(32));
            let bytes = vorrq_u8(vsraq_n_u8::<3>(lane_starts, sources), is_missing);
            let bits = vshlq_u8(vdupq_n_u8(1), cast(vandq_u8(sources, vdupq_n_u8(7))));
            [bytes, bits]
        }
        fn apply_probes(input: uint32x4_t, shuffle: &BitShuffle, rounds: usize) -> uint32x4_t {
            let mut output = vdupq_n_u8(0);
            for round in 0..rounds {
                let [bytes, bits] = shuffle.probe(round);
                let is_set = vtstq_u8(vqtbl1q_u8(cast(input), bytes), bits);
                output = vbslq_u8(vdupq_n_u8(1 << round), is_set, output);
            }
            // Subtracting a multiple of the upper byte of each pair moves it down, over the unused
            // bits of the lower byte. The same then joins the two pairs of each lane.
            let gap = 8 - rounds as u32;
            let pairs: uint16x8_t = cast(output);
            let pairs = vmlsq_n_u16(pairs, vshrq_n_u16::<8>(pairs), 256 - (256 >> gap));
            vmlsq_n_u32(cast(pairs), vshrq_n_u32::<16>(cast(pairs)), 65536 - (65536 >> (2 * gap)))
        }
        /// The low halves and the high halves of the values.
        fn unzip(values: [u64; 8]) -> (RegisterPair, RegisterPair) {
            let [a, b, c, d]: [uint32x4_t; 4] = cast(values);
            ([vuzp1q_u32(a, b), vuzp1q_u32(c, d)], [vuzp2q_u32(a, b), vuzp2q_u32(c, d)])
        }
    }

    /// The permutation of bytes that moves the lanes of all ones to the front, and how many they are.
    #[inline(always)]
    fn select(self, is_selected: RegisterPair) -> ([uint8x16_t; 2], usize) {
        let (positions, count) = SET_BIT_POSITIONS.of(self.to_mask(is_selected) as u8);
        (self.load(positions).map(|index| self.byte_indexes(index)), count)
    }
}

#[inline(always)]
fn load_64_bytes(table: &[u32]) -> uint8x16x4_t {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&table[..16]))
}

impl Lanes for Neon {
    type Vector = RegisterPair;
    type Selection = [uint8x16_t; 2];
    const LANES: usize = 8;

    /// Rust enables NEON for all code on this target.
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    intrinsics! {
        fn splat(value: u32) -> RegisterPair { [vdupq_n_u32(value); 2] }
        fn and(a: RegisterPair, b: RegisterPair) -> RegisterPair {
            [vandq_u32(a[0], b[0]), vandq_u32(a[1], b[1])]
        }
        fn or(a: RegisterPair, b: RegisterPair) -> RegisterPair {
            [vorrq_u32(a[0], b[0]), vorrq_u32(a[1], b[1])]
        }
        fn and_not(a: RegisterPair, b: RegisterPair) -> RegisterPair {
            [vbicq_u32(a[0], b[0]), vbicq_u32(a[1], b[1])]
        }
        fn add(a: RegisterPair, b: RegisterPair) -> RegisterPair {
            [vaddq_u32(a[0], b[0]), vaddq_u32(a[1], b[1])]
        }
        fn shift_left(a: RegisterPair, bits: u32) -> RegisterPair {
            a.map(|half| vshlq_u32(half, vdupq_n_s32(bits as i32)))
        }
        fn shift_right(a: RegisterPair, bits: u32) -> RegisterPair {
            a.map(|half| vshlq_u32(half, vdupq_n_s32(-(bits as i32))))
        }
        fn shift_each_left(a: RegisterPair, bits: RegisterPair) -> RegisterPair {
            [vshlq_u32(a[0], cast(bits[0])), vshlq_u32(a[1], cast(bits[1]))]
        }
        fn where_zero(test: RegisterPair, a: RegisterPair) -> RegisterPair {
            [vandq_u32(a[0], vceqzq_u32(test[0])), vandq_u32(a[1], vceqzq_u32(test[1]))]
        }
        fn bit_position(a: RegisterPair) -> RegisterPair {
            a.map(|half| vsubq_u32(vdupq_n_u32(31), vclzq_u32(half)))
        }
        fn compress(a: RegisterPair, selection: [uint8x16_t; 2]) -> RegisterPair {
            selection.map(|permutation| cast(vqtbl2q_u8(cast(a), permutation)))
        }
    }

    #[inline(always)]
    fn lookup(self, table: &[u32], index: RegisterPair) -> RegisterPair {
        let index = self.and(index, self.splat(table.len() as u32 - 1));
        index.map(|half| self.lookup_bytes(table, self.byte_indexes(half)))
    }

    #[inline(always)]
    fn prepare_shuffle(self, shuffle: &mut BitShuffle, sources: &[u8], _input_bits: usize) {
        shuffle.prepare_probes(sources, |_, sources| self.make_probe(sources));
    }

    #[inline(always)]
    fn shuffle_bits(
        self,
        a: RegisterPair,
        shuffle: &BitShuffle,
        output_bits: usize,
        _input_bits: usize,
    ) -> RegisterPair {
        let rounds = BitShuffle::rounds(output_bits);
        [self.apply_probes(a[0], shuffle, rounds), self.apply_probes(a[1], shuffle, rounds)]
    }

    #[inline(always)]
    fn split_halves(self, values: &[u64; MAX_LANES]) -> (RegisterPair, RegisterPair) {
        self.unzip(std::array::from_fn(|lane| values[lane]))
    }

    #[inline(always)]
    fn select_nonzero(self, a: RegisterPair) -> ([uint8x16_t; 2], usize) {
        self.select(self.has_any(a, a))
    }

    #[inline(always)]
    fn select_top_bit(self, a: RegisterPair) -> ([uint8x16_t; 2], usize) {
        self.select(self.has_any(a, self.splat(1 << 31)))
    }
}
