//! Lists every position of a byte in a buffer, with few branches that depend on the data.
//!
//! `memchr` returns from a search at each match. Here matches are common, so a whole block's are
//! written at once.

use wide::u8x16;

use super::{Kernel, Lanes, VectorJob};

/// The 64 bytes that are compared at once.
pub(crate) type Block = [u64; 8];

const BLOCK_BYTES: usize = size_of::<Block>();
/// Positions are written this many at a time, whether or not so many matches are left.
const WRITES_PER_BRANCH: usize = 4;

/// A list of the positions at which a byte was found.
#[derive(Debug, Default)]
pub(crate) struct BytePositions {
    /// The positions, and then spare items, so that one can be written before it is known to count.
    buffer: Vec<u32>,
    len: usize,
}

impl std::ops::Deref for BytePositions {
    type Target = [u32];

    #[inline]
    fn deref(&self) -> &[u32] {
        &self.buffer[..self.len]
    }
}

impl BytePositions {
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Keeps the first `start` positions, and those of the rest that pass.
    #[inline]
    pub fn retain(&mut self, start: usize, passes: impl Fn(u32) -> bool) {
        let positions = &mut self.buffer[..self.len];
        let mut kept = start;
        for index in start..positions.len() {
            let position = positions[index];
            positions[kept] = position;
            kept += usize::from(passes(position));
        }
        self.len = kept;
    }

    /// Adds each position of `byte` in `blocks`, counted in bytes.
    #[inline]
    pub fn find(&mut self, kernel: Kernel, blocks: &[Block], byte: u8) {
        if !kernel.run_on_vectors(FindByte { positions: self, blocks, byte }) {
            self.add_matches(blocks, |block| equal_bytes(block, byte));
        }
    }

    /// `matches_in` gives a bit for each byte of a block, set if its position is to be added.
    #[inline(always)]
    fn add_matches(&mut self, blocks: &[Block], matches_in: impl Fn(&Block) -> u64) {
        let mut len = self.len;
        for (index, block) in blocks.iter().enumerate() {
            if self.buffer.len() < len + BLOCK_BYTES {
                self.buffer.resize(2 * len + 4 * BLOCK_BYTES, 0);
            }
            let mut matches = matches_in(block);
            let block_start = BLOCK_BYTES as u32 * index as u32;
            let spare = &mut self.buffer[len..len + BLOCK_BYTES];
            len += matches.count_ones() as usize;
            for positions in spare.as_chunks_mut::<WRITES_PER_BRANCH>().0 {
                for position in positions {
                    *position = block_start + matches.trailing_zeros();
                    matches &= matches.wrapping_sub(1);
                }
                if matches == 0 {
                    break;
                }
            }
        }
        self.len = len;
    }
}

/// The arguments of [`BytePositions::find`].
struct FindByte<'a> {
    positions: &'a mut BytePositions,
    blocks: &'a [Block],
    byte: u8,
}

impl VectorJob for FindByte<'_> {
    #[inline]
    fn run<L: Lanes>(self, lanes: L) -> bool {
        let Self { positions, blocks, byte } = self;
        lanes.run(
            #[inline(always)]
            || {
                positions.add_matches(
                    blocks,
                    #[inline(always)]
                    |block| lanes.equal_bytes(block, byte),
                )
            },
        );
        true
    }
}

/// A bit for each byte of `block`, set if it equals `byte`. This form runs on any CPU.
#[inline(always)]
pub(super) fn equal_bytes(block: &Block, byte: u8) -> u64 {
    let quarters: [u8x16; 4] = bytemuck::cast(*block);
    let matches_in = |quarter: usize| {
        let matches = quarters[quarter].simd_eq(u8x16::splat(byte)).to_bitmask();
        u64::from(matches) << (16 * quarter)
    };
    matches_in(0) | matches_in(1) | matches_in(2) | matches_in(3)
}
