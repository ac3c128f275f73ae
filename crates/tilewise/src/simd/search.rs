//! Every place where a byte occurs, found with hardly a branch.

use wide::u8x16;

use super::{Kernel, LaneJob, Lanes};

/// The bytes that are searched at once.
pub(crate) type Block = [u64; 8];

/// A list of places, with room after it so that writing need not wait for counting.
#[derive(Debug, Default)]
pub(crate) struct Places {
    room: Vec<u32>,
    len: usize,
}

impl std::ops::Deref for Places {
    type Target = [u32];

    #[inline]
    fn deref(&self) -> &[u32] {
        &self.room[..self.len]
    }
}

impl Places {
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Keeps the places that pass, of those from `start` on.
    #[inline]
    pub fn retain(&mut self, start: usize, passes: impl Fn(u32) -> bool) {
        let (places, mut kept) = (&mut self.room[..self.len], start);
        for at in start..places.len() {
            let place = places[at];
            places[kept] = place;
            kept += usize::from(passes(place));
        }
        self.len = kept;
    }

    /// Adds each place of `byte` in `blocks`, counted in bytes.
    #[inline]
    pub fn find(&mut self, kernel: Kernel, blocks: &[Block], byte: u8) {
        if !kernel.run_on_lanes((&mut *self, blocks, byte)) {
            self.add(blocks, |block| equal_bytes(block, byte));
        }
    }

    #[inline(always)]
    fn add(&mut self, blocks: &[Block], matches: impl Fn(&Block) -> u64) {
        let mut len = self.len;
        for (number, block) in blocks.iter().enumerate() {
            if self.room.len() < len + 64 {
                self.room.resize(2 * len + 256, 0);
            }
            let (mut bits, first) = (matches(block), 64 * number as u32);
            let room = &mut self.room[len..len + 64];
            len += bits.count_ones() as usize;
            for group in room.as_chunks_mut::<4>().0 {
                for place in group {
                    *place = first + bits.trailing_zeros();
                    bits &= bits.wrapping_sub(1);
                }
                if bits == 0 {
                    break;
                }
            }
        }
        self.len = len;
    }
}

impl LaneJob for (&mut Places, &[Block], u8) {
    #[inline]
    fn run<L: Lanes>(self, lanes: L) -> bool {
        let (places, blocks, byte) = self;
        lanes.run(
            #[inline(always)]
            || {
                places.add(
                    blocks,
                    #[inline(always)]
                    |block| lanes.equal_bytes(block, byte),
                )
            },
        );
        true
    }
}

/// A bit for each byte of `block` that is `byte`.
#[inline(always)]
pub(super) fn equal_bytes(block: &Block, byte: u8) -> u64 {
    let quarters: [u8x16; 4] = bytemuck::cast(*block);
    let bits =
        |at: usize| u64::from(quarters[at].simd_eq(u8x16::splat(byte)).to_bitmask()) << (16 * at);
    bits(0) | bits(1) | bits(2) | bits(3)
}
