//! Moves the bits within each lane, so that each output bit is a copy of some input bit.
//!
//! There are two methods, which docs/kernel.md draws:
//!
//! - *By tables.* The input is cut into parts of five bits, and each part is looked up in a table
//!   of the output bits that it sets. This is the default, and needs a fast lookup in 32 items.
//! - *By probes.* In each round, each of a lane's four bytes fetches the input byte that holds one
//!   wanted bit, and tests that bit. This needs only a shuffle of bytes.

use super::Lanes;

/// The source of an output bit that is always clear.
pub(crate) const NO_SOURCE: u8 = 63;

/// The input bits that one table covers.
const PART_BITS: usize = 5;
const TABLE_LEN: usize = 1 << PART_BITS;

/// `HAS_BIT[bit][index]` is all ones if `index` has that bit, and 0 if not.
const HAS_BIT: [[u32; TABLE_LEN]; PART_BITS] = {
    let mut masks = [[0; TABLE_LEN]; PART_BITS];
    let mut bit = 0;
    while bit < PART_BITS {
        let mut index = 0;
        while index < TABLE_LEN {
            masks[bit][index] = if index >> bit & 1 == 1 { u32::MAX } else { 0 };
            index += 1;
        }
        bit += 1;
    }
    masks
};

/// A shuffle of bits, as [`Lanes::prepare_shuffle`] leaves it for [`Lanes::shuffle_bits`].
#[derive(Debug, Clone, Copy, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(crate) struct BitShuffle {
    /// Each row holds the table of one part, or the probe of one round.
    rows: [[u32; TABLE_LEN]; 8],
}

/// The method by tables.
impl BitShuffle {
    #[inline(always)]
    pub(super) fn prepare_tables<L: Lanes>(&mut self, lanes: L, sources: &[u8], input_bits: usize) {
        // For each input bit, the output bits that copy it.
        let mut outputs_of = [0u32; NO_SOURCE as usize + 1];
        for (output, &source) in sources.iter().enumerate() {
            outputs_of[usize::from(source) % outputs_of.len()] |= 1 << output;
        }
        for part in 0..input_bits.div_ceil(PART_BITS) {
            for start in (0..TABLE_LEN).step_by(L::LANES) {
                let mut items = lanes.splat(0);
                for bit in 0..PART_BITS {
                    let outputs = lanes.splat(outputs_of[PART_BITS * part + bit]);
                    let has_bit = lanes.load(&HAS_BIT[bit][start..]);
                    items = lanes.or(items, lanes.and(outputs, has_bit));
                }
                lanes.store(&mut self.rows[part][start..], items);
            }
        }
    }

    #[inline(always)]
    pub(super) fn apply_tables<L: Lanes>(
        &self,
        lanes: L,
        input: L::Vector,
        input_bits: usize,
    ) -> L::Vector {
        let mut output = lanes.splat(0);
        for part in 0..input_bits.div_ceil(PART_BITS) {
            let index = lanes.shift_right(input, (PART_BITS * part) as u32);
            output = lanes.or(output, lanes.lookup(&self.rows[part], index));
        }
        output
    }
}

/// The method by probes. A probe `P` is the vectors that an instruction set needs for one round.
///
/// In round `r` of `n`, byte `b` of a lane finds output bit `b * n + r`, and keeps it as its own
/// bit `r`. After the last round, the `n` bits of each byte are moved together.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")))]
impl BitShuffle {
    /// The rounds that it takes to find this many output bits.
    #[inline(always)]
    pub(super) fn rounds(output_bits: usize) -> usize {
        output_bits.div_ceil(size_of::<u32>())
    }

    /// `make_probe` takes the number of a round and its four sources, a byte each. A source of 32
    /// or more must give a clear bit.
    #[inline(always)]
    pub(super) fn prepare_probes<P: bytemuck::Pod>(
        &mut self,
        sources: &[u8],
        make_probe: impl Fn(usize, u32) -> P,
    ) {
        let rounds = Self::rounds(sources.len());
        for round in 0..rounds {
            let source = |byte| sources.get(byte * rounds + round).copied().unwrap_or(NO_SOURCE);
            let four_sources = u32::from_le_bytes([source(0), source(1), source(2), source(3)]);
            let probe = make_probe(round, four_sources);
            let row = bytemuck::bytes_of_mut(&mut self.rows[round]);
            row[..size_of::<P>()].copy_from_slice(bytemuck::bytes_of(&probe));
        }
    }

    #[inline(always)]
    pub(super) fn probe<P: bytemuck::Pod>(&self, round: usize) -> P {
        bytemuck::pod_read_unaligned(&bytemuck::bytes_of(&self.rows[round])[..size_of::<P>()])
    }
}
