//! Shuffling the bits of each lane.
//!
//! There are two methods. *By sets*, five bits at a time are looked up in tables. That needs a quick
//! lookup in 32 entries, and is the default. *By probes*, each of a lane's four bytes fetches the byte
//! that holds one wanted bit, and tests it. That needs only a shuffle of bytes.

use super::Lanes;

/// An order of bits, in the form that [`Lanes::shuffle_bits`] needs.
#[derive(Debug, Clone, Copy, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(crate) struct BitOrder([[u32; 32]; 8]);

/// For each bit of a set, the sets that have it.
const HAS_BIT: [[u32; 32]; 5] = {
    let (mut table, mut at) = ([[0; 32]; 5], 0);
    while at < 5 * 32 {
        table[at / 32][at % 32] = 0u32.wrapping_sub((at as u32 % 32) >> (at / 32) & 1);
        at += 1;
    }
    table
};

impl BitOrder {
    #[inline(always)]
    pub(super) fn learn_sets<L: Lanes>(&mut self, l: L, sources: &[u8], width: usize) {
        let mut targets = [0u32; 64];
        for (target, &source) in sources.iter().enumerate() {
            targets[usize::from(source) % 64] |= 1 << target;
        }
        for group in 0..width.div_ceil(5) {
            for part in (0..32).step_by(L::LANES) {
                let mut all = l.splat(0);
                for bit in 0..5 {
                    let own = l.splat(targets[5 * group + bit]);
                    all = l.or(all, l.and(own, l.load(&HAS_BIT[bit][part..])));
                }
                l.store(&mut self.0[group][part..], all);
            }
        }
    }

    #[inline(always)]
    pub(super) fn by_sets<L: Lanes>(&self, l: L, a: L::Vector, width: usize) -> L::Vector {
        let mut all = l.splat(0);
        for group in 0..width.div_ceil(5) {
            all = l.or(all, l.pick(&self.0[group], l.shift_right(a, 5 * group as u32)));
        }
        all
    }
}

/// In round `r` of `n`, byte `b` of a lane tests for bit `b * n + r` of the result.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")))]
impl BitOrder {
    /// `probe` makes a round's vectors from its number and its four sources, a byte each.
    #[inline(always)]
    pub(super) fn learn_probes<P: bytemuck::Pod>(
        &mut self,
        sources: &[u8],
        probe: impl Fn(usize, u32) -> P,
    ) {
        let rounds = sources.len().div_ceil(4);
        for round in 0..rounds {
            let source = |byte| sources.get(byte * rounds + round).copied().unwrap_or(32);
            let four = u32::from_le_bytes([source(0), source(1), source(2), source(3)]);
            bytemuck::bytes_of_mut(&mut self.0[round])[..size_of::<P>()]
                .copy_from_slice(bytemuck::bytes_of(&probe(round, four)));
        }
    }

    #[inline(always)]
    pub(super) fn probe<P: bytemuck::Pod>(&self, round: usize) -> P {
        bytemuck::pod_read_unaligned(&bytemuck::bytes_of(&self.0[round])[..size_of::<P>()])
    }
}
