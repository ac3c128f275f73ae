//! Eight lanes, on x86-64 with AVX2.

use std::arch::x86_64::*;

use super::{BitOrder, Block, Lanes, MAX_LANES, chosen_lanes, intrinsics};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    intrinsics! {
        fn pick_of_8(table: __m256i, index: __m256i) -> __m256i {
            _mm256_permutevar8x32_epi32(table, index)
        }
        fn select(low: __m256i, high: __m256i, by_top_bit: __m256i) -> __m256i {
            let [low, high, by] = [low, high, by_top_bit].map(bytemuck::cast);
            _mm256_castps_si256(_mm256_blendv_ps(low, high, by))
        }
        fn top_bits(a: __m256i) -> usize {
            _mm256_movemask_ps(_mm256_castsi256_ps(a)) as usize
        }
        fn is_zero(a: __m256i) -> __m256i {
            _mm256_cmpeq_epi32(a, _mm256_setzero_si256())
        }
        fn probe(round: usize, sources: u32) -> [__m256i; 3] {
            let sources = _mm256_set1_epi32(sources as i32);
            let bytes = _mm256_and_si256(_mm256_srli_epi32::<3>(sources), _mm256_set1_epi8(3));
            let starts = _mm_setr_epi32(0, 0x0404_0404, 0x0808_0808, 0x0C0C_0C0C);
            let places = _mm256_add_epi8(_mm256_broadcastsi128_si256(starts), bytes);
            // From 32 up, the sum has its top bit, for which the shuffle gives 0.
            let powers = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64);
            let bits = _mm256_shuffle_epi8(powers, _mm256_add_epi8(sources, _mm256_set1_epi8(96)));
            // `tested` negates the weight where the bit is the top one, which this undoes.
            let weights = _mm256_sign_epi8(_mm256_set1_epi8(1 << round), bits);
            [places, bits, weights]
        }
        fn tested(a: __m256i, probe: [__m256i; 3]) -> __m256i {
            let [places, bits, weights] = probe;
            _mm256_sign_epi8(weights, _mm256_and_si256(_mm256_shuffle_epi8(a, places), bits))
        }
        fn close_up(a: __m256i, bits_in_a_byte: usize) -> __m256i {
            let pairs = _mm256_maddubs_epi16(_mm256_set1_epi16(1 | 256 << bits_in_a_byte), a);
            _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 | 65536 << (2 * bits_in_a_byte)))
        }
        fn unzip(a: [u64; 4], b: [u64; 4]) -> (__m256i, __m256i) {
            let [a, b] = [a, b].map(bytemuck::cast);
            let (low, high) = (_mm256_shuffle_ps::<0x88>(a, b), _mm256_shuffle_ps::<0xDD>(a, b));
            (_mm256_castps_si256(low), _mm256_castps_si256(high))
        }
    }

    #[inline(always)]
    fn pick_of_16(self, table: &[u32], index: __m256i) -> __m256i {
        let low = self.pick_of_8(self.load(table), index);
        let high = self.pick_of_8(self.load(&table[8..]), index);
        self.select(low, high, self.shift_left(index, 28))
    }

    #[inline(always)]
    fn choice(self, bits: usize) -> (__m256i, usize) {
        #[repr(align(32))]
        struct Orders([[u32; 8]; 256]);
        static ORDERS: Orders = Orders(chosen_lanes());
        (self.load(&ORDERS.0[bits & 255]), bits.count_ones() as usize)
    }
}

impl Lanes for Avx2 {
    type Vector = __m256i;
    type Choice = __m256i;
    const LANES: usize = 8;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `detect` found each of these features.
        unsafe { enabled(work) }
    }

    intrinsics! {
        fn splat(value: u32) -> __m256i { _mm256_set1_epi32(value as i32) }
        fn and(a: __m256i, b: __m256i) -> __m256i { _mm256_and_si256(a, b) }
        fn or(a: __m256i, b: __m256i) -> __m256i { _mm256_or_si256(a, b) }
        fn without(a: __m256i, b: __m256i) -> __m256i { _mm256_andnot_si256(b, a) }
        fn add(a: __m256i, b: __m256i) -> __m256i { _mm256_add_epi32(a, b) }
        fn shift_left(a: __m256i, bits: u32) -> __m256i {
            _mm256_sll_epi32(a, _mm_cvtsi32_si128(bits as i32))
        }
        fn shift_right(a: __m256i, bits: u32) -> __m256i {
            _mm256_srl_epi32(a, _mm_cvtsi32_si128(bits as i32))
        }
        fn shift_each(a: __m256i, bits: __m256i) -> __m256i { _mm256_sllv_epi32(a, bits) }
        fn where_zero(test: __m256i, a: __m256i) -> __m256i {
            _mm256_and_si256(a, _mm256_cmpeq_epi32(test, _mm256_setzero_si256()))
        }
        fn bit_position(a: __m256i) -> __m256i {
            // As a float, its exponent is the position plus 127.
            let exponent = _mm256_srli_epi32::<23>(_mm256_castps_si256(_mm256_cvtepi32_ps(a)));
            _mm256_add_epi32(exponent, _mm256_set1_epi32(1))
        }
        fn equal_bytes(block: &Block, byte: u8) -> u64 {
            let ([low, high], byte): ([__m256i; 2], _) = (bytemuck::cast(*block), _mm256_set1_epi8(byte as i8));
            let low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(low, byte)) as u32;
            let high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(high, byte)) as u32;
            u64::from(high) << 32 | u64::from(low)
        }
        fn compress(a: __m256i, choice: __m256i) -> __m256i {
            _mm256_permutevar8x32_epi32(a, choice)
        }
    }

    #[inline(always)]
    fn pick(self, table: &[u32], index: __m256i) -> __m256i {
        match table.len() {
            16 => self.pick_of_16(table, index),
            _ => {
                let (low, high) =
                    (self.pick_of_16(table, index), self.pick_of_16(&table[16..], index));
                self.select(low, high, self.shift_left(index, 27))
            }
        }
    }

    #[inline(always)]
    fn learn_order<const BITS: usize, const WIDTH: usize>(
        self,
        order: &mut BitOrder,
        sources: &[u8; BITS],
    ) {
        order.learn_probes(
            sources,
            #[inline(always)]
            |round, sources| self.probe(round, sources),
        );
    }

    #[inline(always)]
    fn shuffle_bits<const BITS: usize, const WIDTH: usize>(
        self,
        a: __m256i,
        order: &BitOrder,
    ) -> __m256i {
        let (mut found, rounds) = (self.splat(0), BITS.div_ceil(4));
        for round in 0..rounds {
            found = self.or(found, self.tested(a, order.probe(round)));
        }
        if rounds < 8 { self.close_up(found, rounds) } else { found }
    }

    #[inline(always)]
    fn halves(self, values: &[u64; MAX_LANES]) -> (__m256i, __m256i) {
        let value = |lane: usize| values[lane];
        // The shuffle works within each half, so the values go in crosswise.
        self.unzip(
            [value(0), value(1), value(4), value(5)],
            [value(2), value(3), value(6), value(7)],
        )
    }

    #[inline(always)]
    fn nonzero(self, a: __m256i) -> (__m256i, usize) {
        self.choice(self.top_bits(self.is_zero(a)) ^ 255)
    }

    #[inline(always)]
    fn top_bit(self, a: __m256i) -> (__m256i, usize) {
        self.choice(self.top_bits(a))
    }
}
