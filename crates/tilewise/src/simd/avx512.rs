//! Sixteen lanes, on x86-64 with AVX-512.

use std::arch::x86_64::*;

use super::avx2::Avx2;
use super::intrinsics::intrinsics;
use super::{Block, Lanes, MAX_LANES};

/// Proof that the CPU has the parts of AVX-512 that are used here, and all that [`Avx2`] proves.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let is_present = Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl");
        is_present.then_some(Self(()))
    }

    intrinsics! {
        fn lookup_in_16(table: __m512i, index: __m512i) -> __m512i {
            _mm512_permutexvar_epi32(index, table)
        }
        fn lookup_in_32(low: __m512i, high: __m512i, index: __m512i) -> __m512i {
            _mm512_permutex2var_epi32(low, index, high)
        }
    }
}

impl Lanes for Avx512 {
    type Vector = __m512i;
    type Selection = __mmask16;
    const LANES: usize = 16;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: only `detect` makes an `Avx512`, and only if the CPU has each of these features.
        unsafe { with_features(work) }
    }

    intrinsics! {
        fn splat(value: u32) -> __m512i { _mm512_set1_epi32(value as i32) }
        fn and(a: __m512i, b: __m512i) -> __m512i { _mm512_and_si512(a, b) }
        fn or(a: __m512i, b: __m512i) -> __m512i { _mm512_or_si512(a, b) }
        fn and_not(a: __m512i, b: __m512i) -> __m512i { _mm512_andnot_si512(b, a) }
        fn add(a: __m512i, b: __m512i) -> __m512i { _mm512_add_epi32(a, b) }
        fn shift_left(a: __m512i, bits: u32) -> __m512i {
            _mm512_sll_epi32(a, _mm_cvtsi32_si128(bits as i32))
        }
        fn shift_right(a: __m512i, bits: u32) -> __m512i {
            _mm512_srl_epi32(a, _mm_cvtsi32_si128(bits as i32))
        }
        fn shift_each_left(a: __m512i, bits: __m512i) -> __m512i { _mm512_sllv_epi32(a, bits) }
        fn where_zero(test: __m512i, a: __m512i) -> __m512i {
            _mm512_maskz_mov_epi32(_mm512_testn_epi32_mask(test, test), a)
        }
        fn bit_position(a: __m512i) -> __m512i {
            // As a float, a lane's exponent is the position plus 127. Adding 1 makes that a
            // multiple of 32 above the position.
            let exponent = _mm512_srli_epi32::<23>(_mm512_castps_si512(_mm512_cvtepi32_ps(a)));
            _mm512_add_epi32(exponent, _mm512_set1_epi32(1))
        }
        fn select_nonzero(a: __m512i) -> (__mmask16, usize) {
            let selection = _mm512_test_epi32_mask(a, a);
            (selection, selection.count_ones() as usize)
        }
        fn select_top_bit(a: __m512i) -> (__mmask16, usize) {
            let selection = _mm512_movepi32_mask(a);
            (selection, selection.count_ones() as usize)
        }
        fn equal_bytes(block: &Block, byte: u8) -> u64 {
            _mm512_cmpeq_epi8_mask(bytemuck::cast(*block), _mm512_set1_epi8(byte as i8))
        }
        fn compress(a: __m512i, selection: __mmask16) -> __m512i {
            // Merging into `a` avoids a false dependency that the zeroing form has on Zen 4 and 5.
            _mm512_mask_compress_epi32(a, selection, a)
        }
    }

    #[inline(always)]
    fn lookup(self, table: &[u32], index: __m512i) -> __m512i {
        match table.len() {
            16 => self.lookup_in_16(self.load(table), index),
            _ => self.lookup_in_32(self.load(table), self.load(&table[16..]), index),
        }
    }

    #[inline(always)]
    fn split_halves(self, values: &[u64; MAX_LANES]) -> (__m512i, __m512i) {
        let [first, second]: [__m512i; 2] = bytemuck::cast(*values);
        let even = bytemuck::cast::<[u32; 16], _>(std::array::from_fn(|lane| 2 * lane as u32));
        let odd = self.or(even, self.splat(1));
        (self.lookup_in_32(first, second, even), self.lookup_in_32(first, second, odd))
    }
}
