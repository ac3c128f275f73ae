//! A term: a word, with the symbol that it needs on each cell of one path.
//!
//! See "Terms" in `docs/proof-method.md`.

use bytemuck::cast;
use wide::u64x2;

use super::tiers::{COVER_BITS, Key};

/// The bits of [`Term::covers_and_points`] that hold the points.
const POINTS_BITS: usize = u64::BITS as usize - COVER_BITS;

/// One way for the boards of a class to score.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
pub(super) struct Term {
    pub key: Key,
    /// A *cover* is a lane of a tier that the term avoids. On a board with that lane, the word has
    /// another path too, so this term is not needed.
    covers_and_points: u64,
}

impl Term {
    #[inline(always)]
    pub fn new(key: Key, covers: u64, points: u16) -> Self {
        Self { key, covers_and_points: covers << POINTS_BITS | u64::from(points) }
    }

    /// In the unit of [`ScaledPoints`](super::scaled_points::ScaledPoints).
    #[inline(always)]
    pub fn points(&self) -> u16 {
        self.covers_and_points as u16
    }

    #[inline(always)]
    pub fn has_cover(&self, cover: u64) -> bool {
        self.covers_and_points & cover << POINTS_BITS != 0
    }

    /// This term with only the digits in `mask`.
    #[inline(always)]
    pub fn within(&self, mask: Key) -> Self {
        Self { key: self.key & mask, ..*self }
    }

    /// Sets the bits that are set in both `other` and `mask`.
    #[inline(always)]
    pub fn include(&mut self, other: &Self, mask: &Self) {
        let included = cast::<_, u64x2>(*other) & cast::<_, u64x2>(*mask);
        *self = cast(cast::<_, u64x2>(*self) | included);
    }
}
