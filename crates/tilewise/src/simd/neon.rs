//! Eight lanes in two registers, on 64-bit Arm.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::{BitOrder, Lanes, MAX_LANES, chosen_lanes, intrinsics};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Neon(());

type Pair = [uint32x4_t; 2];

impl Neon {
    pub fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }

    intrinsics! {
        fn bytes_of_lanes(lanes: uint32x4_t) -> uint8x16_t {
            cast(vmlaq_n_u32(vdupq_n_u32(0x0302_0100), lanes, 0x0404_0404))
        }
        fn pick_bytes(table: &[u32], index: uint8x16_t) -> uint32x4_t {
            let low = vqtbl4q_u8(quad(table), index);
            // An index past a table leaves its byte as it is.
            cast(match table.len() {
                16 => low,
                _ => vqtbx4q_u8(low, quad(&table[16..]), vsubq_u8(index, vdupq_n_u8(64))),
            })
        }
        fn bits(all_or_none: Pair) -> usize {
            let weights: Pair = cast([1u32, 2, 4, 8, 16, 32, 64, 128]);
            let [a, b] = [0, 1].map(|half| vandq_u32(all_or_none[half], weights[half]));
            vaddvq_u32(vorrq_u32(a, b)) as usize
        }
        fn tested(a: Pair, bits: Pair) -> Pair {
            [vtstq_u32(a[0], bits[0]), vtstq_u32(a[1], bits[1])]
        }
        fn probe(sources: u32) -> [uint8x16_t; 2] {
            let sources: uint8x16_t = cast(vdupq_n_u32(sources));
            let starts: uint8x16_t = cast([0u32, 0x0404_0404, 0x0808_0808, 0x0C0C_0C0C]);
            // From 32 up, the place is past the vector, for which the lookup gives 0.
            let is_none = vcgeq_u8(sources, vdupq_n_u8(32));
            let places = vorrq_u8(vsraq_n_u8::<3>(starts, sources), is_none);
            [places, vshlq_u8(vdupq_n_u8(1), cast(vandq_u8(sources, vdupq_n_u8(7))))]
        }
        fn probed(a: uint32x4_t, order: &BitOrder, rounds: usize) -> uint32x4_t {
            let mut found = vdupq_n_u8(0);
            for round in 0..rounds {
                let [places, bits] = order.probe(round);
                let is_set = vtstq_u8(vqtbl1q_u8(cast(a), places), bits);
                found = vbslq_u8(vdupq_n_u8(1 << round), is_set, found);
            }
            // Each byte's bits close up to those of the byte below.
            let (pairs, gap): (uint16x8_t, _) = (cast(found), 8 - rounds as u32);
            let pairs = vmlsq_n_u16(pairs, vshrq_n_u16::<8>(pairs), 256 - (256 >> gap));
            vmlsq_n_u32(cast(pairs), vshrq_n_u32::<16>(cast(pairs)), 65536 - (65536 >> (2 * gap)))
        }
        fn unzip(values: [u64; 8]) -> (Pair, Pair) {
            let [a, b, c, d]: [uint32x4_t; 4] = cast(values);
            ([vuzp1q_u32(a, b), vuzp1q_u32(c, d)], [vuzp2q_u32(a, b), vuzp2q_u32(c, d)])
        }
    }

    #[inline(always)]
    fn choice(self, all_or_none: Pair) -> ([uint8x16_t; 2], usize) {
        static ORDERS: [[u32; 8]; 256] = chosen_lanes();
        let bits = self.bits(all_or_none) & 255;
        let order = self.load(&ORDERS[bits]).map(|lanes| self.bytes_of_lanes(lanes));
        (order, bits.count_ones() as usize)
    }
}

#[inline(always)]
fn quad(table: &[u32]) -> uint8x16x4_t {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&table[..16]))
}

impl Lanes for Neon {
    type Vector = Pair;
    type Choice = [uint8x16_t; 2];
    const LANES: usize = 8;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    intrinsics! {
        fn splat(value: u32) -> Pair { [vdupq_n_u32(value); 2] }
        fn and(a: Pair, b: Pair) -> Pair { [vandq_u32(a[0], b[0]), vandq_u32(a[1], b[1])] }
        fn or(a: Pair, b: Pair) -> Pair { [vorrq_u32(a[0], b[0]), vorrq_u32(a[1], b[1])] }
        fn without(a: Pair, b: Pair) -> Pair { [vbicq_u32(a[0], b[0]), vbicq_u32(a[1], b[1])] }
        fn add(a: Pair, b: Pair) -> Pair { [vaddq_u32(a[0], b[0]), vaddq_u32(a[1], b[1])] }
        fn shift_left(a: Pair, bits: u32) -> Pair {
            a.map(|half| vshlq_u32(half, vdupq_n_s32(bits as i32)))
        }
        fn shift_right(a: Pair, bits: u32) -> Pair {
            a.map(|half| vshlq_u32(half, vdupq_n_s32(-(bits as i32))))
        }
        fn shift_each(a: Pair, bits: Pair) -> Pair {
            [vshlq_u32(a[0], cast(bits[0])), vshlq_u32(a[1], cast(bits[1]))]
        }
        fn where_zero(test: Pair, a: Pair) -> Pair {
            [vandq_u32(a[0], vceqzq_u32(test[0])), vandq_u32(a[1], vceqzq_u32(test[1]))]
        }
        fn bit_position(a: Pair) -> Pair {
            a.map(|half| vsubq_u32(vdupq_n_u32(31), vclzq_u32(half)))
        }
        fn compress(a: Pair, choice: [uint8x16_t; 2]) -> Pair {
            choice.map(|order| cast(vqtbl2q_u8(cast(a), order)))
        }
    }

    #[inline(always)]
    fn pick(self, table: &[u32], index: Pair) -> Pair {
        let index = self.and(index, self.splat(table.len() as u32 - 1));
        index.map(|lanes| self.pick_bytes(table, self.bytes_of_lanes(lanes)))
    }

    #[inline(always)]
    fn learn_order<const BITS: usize, const WIDTH: usize>(
        self,
        order: &mut BitOrder,
        sources: &[u8; BITS],
    ) {
        order.learn_probes(sources, |_, sources| self.probe(sources));
    }

    #[inline(always)]
    fn shuffle_bits<const BITS: usize, const WIDTH: usize>(
        self,
        a: Pair,
        order: &BitOrder,
    ) -> Pair {
        let rounds = BITS.div_ceil(4);
        [self.probed(a[0], order, rounds), self.probed(a[1], order, rounds)]
    }

    #[inline(always)]
    fn halves(self, values: &[u64; MAX_LANES]) -> (Pair, Pair) {
        self.unzip(std::array::from_fn(|lane| values[lane]))
    }

    #[inline(always)]
    fn nonzero(self, a: Pair) -> ([uint8x16_t; 2], usize) {
        self.choice(self.tested(a, a))
    }

    #[inline(always)]
    fn top_bit(self, a: Pair) -> ([uint8x16_t; 2], usize) {
        self.choice(self.tested(a, self.splat(1 << 31)))
    }
}
