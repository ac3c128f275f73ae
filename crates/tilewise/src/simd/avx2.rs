//! Eight lanes, on x86-64 with AVX2.

use std::arch::x86_64::*;

use bytemuck::cast;
use wide::u8x16;

use super::intrinsics::intrinsics;
use super::{BitShuffle, Block, Lanes, MAX_LANES, SET_BIT_POSITIONS};

/// A mask with a bit for each of the eight lanes.
const ALL_LANES: usize = 0xFF;

/// Proof that the CPU has AVX2, and the bit instructions that came with it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let is_present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        is_present.then_some(Self(()))
    }

    intrinsics! {
        fn lookup_bytes(table: __m128i, places: __m128i) -> __m128i {
            _mm_shuffle_epi8(table, places)
        }
        fn lookup_in_8(table: __m256i, index: __m256i) -> __m256i {
            _mm256_permutevar8x32_epi32(table, index)
        }
        /// `if_set` in the lanes where the top bit of `test` is set, and `if_clear` in the others.
        fn blend(if_clear: __m256i, if_set: __m256i, test: __m256i) -> __m256i {
            _mm256_castps_si256(_mm256_blendv_ps(cast(if_clear), cast(if_set), cast(test)))
        }
        /// A mask of the lanes whose top bit is set.
        fn top_bits(a: __m256i) -> usize {
            _mm256_movemask_ps(_mm256_castsi256_ps(a)) as usize
        }
        /// All ones in the lanes that are 0, and 0 in the others.
        fn is_zero(a: __m256i) -> __m256i {
            _mm256_cmpeq_epi32(a, _mm256_setzero_si256())
        }
        /// For each byte: the input byte to fetch, the bit to test in it, and what a set bit yields.
        fn make_probe(round: usize, sources: u32) -> [__m256i; 3] {
            let sources = _mm256_set1_epi32(sources as i32);
            let byte_in_lane = _mm256_and_si256(_mm256_srli_epi32::<3>(sources), _mm256_set1_epi8(3));
            let lane_starts = _mm_setr_epi32(0, 0x0404_0404, 0x0808_0808, 0x0C0C_0C0C);
            let bytes = _mm256_add_epi8(_mm256_broadcastsi128_si256(lane_starts), byte_in_lane);
            // Adding 96 sets the top bit of a source of 32 or more, for which the shuffle gives 0.
            let index = _mm256_add_epi8(sources, _mm256_set1_epi8(96));
            let powers_of_two = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64);
            let bits = _mm256_shuffle_epi8(powers_of_two, index);
            // `apply_probe` negates a weight where the tested bit is the sign, so it starts negated.
            let weights = _mm256_sign_epi8(_mm256_set1_epi8(1 << round), bits);
            [bytes, bits, weights]
        }
        /// `1 << round` in each byte whose tested bit is set, and 0 in the others.
        fn apply_probe(input: __m256i, probe: [__m256i; 3]) -> __m256i {
            let [bytes, bits, weights] = probe;
            let tested = _mm256_and_si256(_mm256_shuffle_epi8(input, bytes), bits);
            _mm256_sign_epi8(weights, tested)
        }
        /// Joins the low bits of a lane's four bytes into one number. `bits_per_byte` is below 8.
        fn join_bytes(a: __m256i, bits_per_byte: usize) -> __m256i {
            let pairs = _mm256_maddubs_epi16(_mm256_set1_epi16(1 | 1 << (8 + bits_per_byte)), a);
            _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 | 1 << (16 + 2 * bits_per_byte)))
        }
        /// The low halves and the high halves of `a[0], a[1], b[0], b[1], a[2], a[3], b[2], b[3]`.
        fn unzip(a: [u64; 4], b: [u64; 4]) -> (__m256i, __m256i) {
            let low = _mm256_shuffle_ps::<0b10_00_10_00>(cast(a), cast(b));
            let high = _mm256_shuffle_ps::<0b11_01_11_01>(cast(a), cast(b));
            (_mm256_castps_si256(low), _mm256_castps_si256(high))
        }
    }

    #[inline(always)]
    fn lookup_in_16(self, table: &[u32], index: __m256i) -> __m256i {
        let low = self.lookup_in_8(self.load(table), index);
        let high = self.lookup_in_8(self.load(&table[8..]), index);
        // Bit 3 of the index chooses the half.
        self.blend(low, high, self.shift_left(index, 31 - 3))
    }

    /// The permutation that moves the lanes of `mask` to the front, and how many they are.
    #[inline(always)]
    fn select(self, mask: usize) -> (__m256i, usize) {
        let (positions, _) = SET_BIT_POSITIONS.of(mask as u8);
        (self.load(positions), mask.count_ones() as usize)
    }

    #[inline(always)]
    pub(super) fn shuffle_bytes(self, bytes: u8x16, places: u8x16) -> u8x16 {
        cast(self.lookup_bytes(cast(bytes), cast(places)))
    }

    /// A mask of the lanes that are 0.
    #[inline(always)]
    pub(super) fn zero_lanes(self, a: __m256i) -> u8 {
        self.top_bits(self.is_zero(a)) as u8
    }
}

impl Lanes for Avx2 {
    type Vector = __m256i;
    type Selection = __m256i;
    const LANES: usize = 8;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: only `detect` makes an `Avx2`, and only if the CPU has each of these features.
        unsafe { with_features(work) }
    }

    intrinsics! {
        fn splat(value: u32) -> __m256i { _mm256_set1_epi32(value as i32) }
        fn and(a: __m256i, b: __m256i) -> __m256i { _mm256_and_si256(a, b) }
        fn or(a: __m256i, b: __m256i) -> __m256i { _mm256_or_si256(a, b) }
        fn and_not(a: __m256i, b: __m256i) -> __m256i { _mm256_andnot_si256(b, a) }
        fn add(a: __m256i, b: __m256i) -> __m256i { _mm256_add_epi32(a, b) }
        fn shift_left(a: __m256i, bits: u32) -> __m256i {
            _mm256_sll_epi32(a, _mm_cvtsi32_si128(bits as i32))
        }
        fn shift_right(a: __m256i, bits: u32) -> __m256i {
            _mm256_srl_epi32(a, _mm_cvtsi32_si128(bits as i32))
        }
        fn shift_each_left(a: __m256i, bits: __m256i) -> __m256i { _mm256_sllv_epi32(a, bits) }
        fn where_zero(test: __m256i, a: __m256i) -> __m256i {
            _mm256_and_si256(a, _mm256_cmpeq_epi32(test, _mm256_setzero_si256()))
        }
        fn bit_position(a: __m256i) -> __m256i {
            // As a float, a lane's exponent is the position plus 127. Adding 1 makes that a
            // multiple of 32 above the position.
            let exponent = _mm256_srli_epi32::<23>(_mm256_castps_si256(_mm256_cvtepi32_ps(a)));
            _mm256_add_epi32(exponent, _mm256_set1_epi32(1))
        }
        fn equal_bytes(block: &Block, byte: u8) -> u64 {
            let halves: [__m256i; 2] = cast(*block);
            let wanted = _mm256_set1_epi8(byte as i8);
            let low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(halves[0], wanted)) as u32;
            let high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(halves[1], wanted)) as u32;
            u64::from(high) << 32 | u64::from(low)
        }
        fn compress(a: __m256i, selection: __m256i) -> __m256i {
            _mm256_permutevar8x32_epi32(a, selection)
        }
    }

    #[inline(always)]
    fn lookup(self, table: &[u32], index: __m256i) -> __m256i {
        let low = self.lookup_in_16(table, index);
        if table.len() == 16 {
            return low;
        }
        let high = self.lookup_in_16(&table[16..], index);
        // Bit 4 of the index chooses the half.
        self.blend(low, high, self.shift_left(index, 31 - 4))
    }

    #[inline(always)]
    fn prepare_shuffle(self, shuffle: &mut BitShuffle, sources: &[u8], _input_bits: usize) {
        shuffle.prepare_probes(
            sources,
            #[inline(always)]
            |round, sources| self.make_probe(round, sources),
        );
    }

    #[inline(always)]
    fn shuffle_bits(
        self,
        a: __m256i,
        shuffle: &BitShuffle,
        output_bits: usize,
        _input_bits: usize,
    ) -> __m256i {
        let rounds = BitShuffle::rounds(output_bits);
        let mut output = self.splat(0);
        for round in 0..rounds {
            output = self.or(output, self.apply_probe(a, shuffle.probe(round)));
        }
        // After eight rounds the bytes are full, and so have no gaps between them.
        if rounds < 8 { self.join_bytes(output, rounds) } else { output }
    }

    #[inline(always)]
    fn split_halves(self, values: &[u64; MAX_LANES]) -> (__m256i, __m256i) {
        // `unzip` takes two values from each argument in turn, so they go in crosswise.
        self.unzip(
            [values[0], values[1], values[4], values[5]],
            [values[2], values[3], values[6], values[7]],
        )
    }

    #[inline(always)]
    fn select_nonzero(self, a: __m256i) -> (__m256i, usize) {
        self.select(self.top_bits(self.is_zero(a)) ^ ALL_LANES)
    }

    #[inline(always)]
    fn select_top_bit(self, a: __m256i) -> (__m256i, usize) {
        self.select(self.top_bits(a))
    }
}
