//! The order in which a class's cells are fixed, and where each has its digit in a term's key.
//!
//! See "Terms" in `docs/proof-method.md`.

use std::cmp::Reverse;
use std::ops::{Deref, Range};

use super::board_class::{BoardClass, MAX_PROOF_CELLS};
use crate::grid::CellId;
use crate::search::boards::{BoardSpace, SymbolId, Symmetries};

/// A digit for each tier, with tier 0 lowest: the lane that a word needs there, or 0 if its path
/// avoids that cell. So sorting keys groups them by the tiers that are fixed first.
pub(super) type Key = u64;

/// The lanes that fit one vector. A tier with more has two *columns* of lanes.
pub(super) const LANES_PER_COLUMN: usize = 16;
/// The column for points that need no more cells. Only its lane 0 is used.
pub(super) const EARNED_COLUMN: usize = 0;
/// More than the columns of any class whose digits fit a key.
pub(super) const MAX_COLUMNS: usize = 32;

/// The bits that a term has for its covers.
pub(super) const COVER_BITS: usize = 48;
/// A board seldom has a rare symbol twice, so only the commonest lanes get a cover bit.
const MAX_COVERS_PER_TIER: usize = 8;

/// The length of the digit for a cell that may show so many symbols, or none.
pub(super) fn digit_bits(symbols: usize) -> u32 {
    symbols.ilog2() + 1
}

/// A cell that may show several symbols. The search fixes the highest tier first.
#[derive(Debug)]
pub(super) struct Tier {
    pub cell: CellId,
    /// By *lane*. Lane 0 has no symbol, and then the commonest comes first.
    pub symbols: Vec<SymbolId>,
    /// The place of its digit in a key.
    pub bits: Range<u32>,
    pub columns: Range<usize>,
    /// The places of its cover bits, for lane 1 and up.
    covers: Range<usize>,
    /// Higher tiers that mirror this one. Only boards whose lane here is no lower are searched.
    pub mirrors: Vec<usize>,
}

impl Tier {
    /// This tier's digit of a key that has no higher one.
    #[inline(always)]
    pub fn lane_of(&self, key: Key) -> usize {
        (key >> self.bits.start) as usize
    }

    /// The key that has `lane` in this tier, and nothing in the others.
    pub fn key_of(&self, lane: usize) -> Key {
        (lane as Key) << self.bits.start
    }

    /// The bits of a key that hold this tier's digit.
    pub fn digit_mask(&self) -> Key {
        self.key_of((1 << self.bits.len()) - 1)
    }

    /// The bits of a key that hold the lower tiers' digits.
    #[inline(always)]
    pub fn lower_mask(&self) -> Key {
        (1 << self.bits.start) - 1
    }

    /// The bit of the terms that are covered once this tier shows `lane`, or 0 if it has none.
    pub fn cover_of(&self, lane: usize) -> u64 {
        self.covers.clone().nth(lane - 1).map_or(0, |place| 1 << place)
    }
}

/// What the highest set bit of a key belongs to.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct LeadingDigit {
    /// One more than its tier, or 0 if the key is 0.
    pub level: u8,
    pub column: u8,
    /// The place of the digit in the key.
    pub shift: u8,
}

/// The tiers of a class, the lowest first. A cell with only one symbol is *forced*, and has none.
#[derive(Debug)]
pub(super) struct Tiers {
    tiers: Vec<Tier>,
    /// By a key's number of leading zeros.
    leading_digits: [LeadingDigit; Key::BITS as usize + 1],
}

impl Tiers {
    /// `uses` has the number of terms that need each cell. `None` if the digits do not fit a key.
    pub fn new(
        space: &BoardSpace,
        class: &BoardClass,
        uses: &[u64; MAX_PROOF_CELLS],
    ) -> Option<Self> {
        // Fixing a cell that many words need lowers the bound most, and one with few symbols makes
        // the fewest branches. Such cells get the highest tiers. By trial, the uses matter far more.
        let merit = |cell: CellId| (uses[cell.index()] as f64).powi(4) / class[cell].len() as f64;
        let mut cells: Vec<CellId> = class.open_cells().collect();
        cells.sort_by(|&a, &b| merit(a).total_cmp(&merit(b)));

        let mut tiers = Vec::new();
        let mut next_bit = 0;
        let mut next_column = EARNED_COLUMN + 1;
        for cell in cells {
            let mut symbols: Vec<SymbolId> = class[cell].iter().collect();
            symbols.sort_by_key(|&symbol| Reverse(space.symbols[symbol].weight));
            symbols.insert(0, SymbolId::EMPTY);
            let bits = next_bit..next_bit + digit_bits(class[cell].len());
            let columns = next_column..next_column + symbols.len().div_ceil(LANES_PER_COLUMN);
            next_bit = bits.end;
            next_column = columns.end;
            tiers.push(Tier { cell, symbols, bits, columns, covers: 0..0, mirrors: Vec::new() });
        }
        if next_bit > Key::BITS {
            return None;
        }
        share_out_cover_bits(&mut tiers, class.forced_cells().count());
        Some(Self { leading_digits: leading_digits(&tiers), tiers })
    }

    /// Leaves out most boards that are images of others in the class.
    ///
    /// Compare boards by their lanes, from the highest tier down. Under a symmetry of the class, the
    /// least of a board's images is not above its own image in the first tier that moves.
    pub fn skip_mirror_images(&mut self, class: &BoardClass, symmetries: &Symmetries) {
        for symmetry in symmetries.all().iter().filter(|symmetry| class.has_symmetry(symmetry)) {
            let moves = |tier: &Tier| symmetry.source(tier.cell) != tier.cell;
            let Some(first_moved) = self.tiers.iter().rposition(moves) else { continue };
            let mirror_cell = symmetry.source(self.tiers[first_moved].cell);
            if let Some(mirror) = self.tiers.iter_mut().find(|tier| tier.cell == mirror_cell) {
                mirror.mirrors.push(first_moved);
            }
        }
    }

    #[inline(always)]
    pub fn leading_digit(&self, key: Key) -> LeadingDigit {
        self.leading_digits[key.leading_zeros() as usize]
    }

    /// The bits of a key that are in use.
    pub fn key_bits(&self) -> u32 {
        self.tiers.last().map_or(0, |top| top.bits.end)
    }
}

impl Deref for Tiers {
    type Target = [Tier];

    #[inline(always)]
    fn deref(&self) -> &[Tier] {
        &self.tiers
    }
}

/// The lowest cover bits are one for each forced cell. Then come the tiers', from the highest down,
/// since terms are dropped only near the top of the search.
fn share_out_cover_bits(tiers: &mut [Tier], forced_cells: usize) {
    let mut next_place = forced_cells;
    for tier in tiers.iter_mut().rev() {
        let wanted = (tier.symbols.len() - 1).min(MAX_COVERS_PER_TIER);
        tier.covers = next_place..COVER_BITS.min(next_place + wanted);
        next_place = tier.covers.end;
    }
}

fn leading_digits(tiers: &[Tier]) -> [LeadingDigit; Key::BITS as usize + 1] {
    let mut digits = [LeadingDigit::default(); Key::BITS as usize + 1];
    for (level, tier) in (1..).zip(tiers) {
        for bit in tier.bits.clone() {
            let key: Key = 1 << bit;
            let column = tier.columns.start + tier.lane_of(key) / LANES_PER_COLUMN;
            digits[key.leading_zeros() as usize] =
                LeadingDigit { level, column: column as u8, shift: tier.bits.start as u8 };
        }
    }
    digits
}
