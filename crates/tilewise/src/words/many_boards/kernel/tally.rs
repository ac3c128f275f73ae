//! From a board's hits, in which a word comes once for each of its paths, to its distinct words.

use super::table::{Points, Table, base};
use crate::simd::{Lanes, MAX_LANES};

/// The score and the number of words of a board.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub score: u64,
    pub words: u64,
}

/// Hits that count for nothing. Each is in a group of its own, so that none waits for another.
const FILLER: [u32; MAX_LANES] = {
    let (mut hits, mut at) = ([0; MAX_LANES], 0);
    while at < MAX_LANES {
        hits[at] = (32 * at as u32) << 8;
        at += 1;
    }
    hits
};

/// A bit for each base of one table, all clear between boards.
#[derive(Debug)]
pub(super) struct Seen {
    groups: Vec<u32>,
    marks: Vec<Marks>,
}

/// For each of a few hits: its group, its bit, and what the group held before it.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(64))]
struct Marks {
    groups: [u32; MAX_LANES],
    bits: [u32; MAX_LANES],
    before: [u32; MAX_LANES],
}

impl Seen {
    pub fn new(table: &Table) -> Self {
        Self { groups: vec![0; Self::groups_for(table)], marks: Vec::new() }
    }

    pub fn fits(&self, table: &Table) -> bool {
        self.groups.len() == Self::groups_for(table)
    }

    /// Enough for every base, and for the filler however small the table is.
    fn groups_for(table: &Table) -> usize {
        table.slots().len() / 32 + MAX_LANES
    }

    /// # Safety
    ///
    /// This set [fits](Self::fits) `table`, and each hit is the high half of one of its nodes.
    #[inline(always)]
    pub unsafe fn tally(&mut self, table: &Table, hits: &[u32]) -> Tally {
        // SAFETY: the caller's promise.
        unsafe {
            match table.points() {
                Points::InNodes { unit } => self.sum(hits, |hit| hit as u8 as u16).times(*unit),
                Points::ByBase(points) => self.sum(hits, |hit| points[base(hit) as usize]),
            }
        }
    }

    /// # Safety
    ///
    /// There is a bit for the base of each hit.
    #[inline(always)]
    unsafe fn sum(&mut self, hits: &[u32], points: impl Fn(u32) -> u16) -> Tally {
        let (groups, mut both) = (&mut self.groups[..], 0);
        for &hit in hits {
            let base = base(hit);
            // SAFETY: the caller's promise.
            let group = unsafe { groups.get_unchecked_mut(base as usize / 32) };
            let fresh = u64::from(!*group >> (base % 32) & 1);
            *group |= 1 << (base % 32);
            // One sum holds both, or the compiler pairs them in a slow vector. The points
            // stay below 2^40, as there are under 2^18 hits of 16 bits each.
            both += fresh * (1 << 40 | u64::from(points(hit)));
        }
        for &hit in hits {
            // SAFETY: as above.
            unsafe { *groups.get_unchecked_mut(base(hit) as usize / 32) = 0 };
        }
        Tally { score: both % (1 << 40), words: both >> 40 }
    }

    /// The same for the first `found` hits, which have a vector of room after them. Only marking and
    /// clearing go a hit at a time.
    ///
    /// # Safety
    ///
    /// As for [`tally`](Self::tally).
    #[inline(always)]
    pub unsafe fn tally_on<L: Lanes>(
        &mut self,
        l: L,
        table: &Table,
        hits: &mut [u32],
        found: usize,
    ) -> Tally {
        let &Points::InNodes { unit } = table.points() else {
            // SAFETY: the caller's promise.
            return unsafe { self.tally(table, &hits[..found]) };
        };
        hits[found..][..MAX_LANES].copy_from_slice(&FILLER);
        let hits = hits[..found.next_multiple_of(MAX_LANES)].as_chunks::<MAX_LANES>().0;
        if self.marks.len() < hits.len() {
            self.marks.resize(hits.len(), Marks::default());
        }
        let (groups, one) = (self.groups.as_mut_ptr(), l.splat(1));
        for (hits, marks) in hits.iter().zip(&mut self.marks) {
            for at in (0..MAX_LANES).step_by(L::LANES) {
                let bases = l.and(l.shift_right(l.load(&hits[at..]), 8), l.splat(base(u32::MAX)));
                l.store(&mut marks.groups[at..], l.shift_right(bases, 5));
                l.store(&mut marks.bits[at..], l.shift_each(one, l.and(bases, l.splat(31))));
            }
            for at in 0..MAX_LANES {
                // SAFETY: the caller's promise, and the filler has groups too. The accesses are
                // volatile only so that they are not done by taking vectors apart.
                unsafe {
                    let group = groups.add((&raw const marks.groups[at]).read_volatile() as usize);
                    (&raw mut marks.before[at]).write_volatile(*group);
                    *group |= (&raw const marks.bits[at]).read_volatile();
                }
            }
        }
        let (mut score, mut words) = (l.splat(0), l.splat(0));
        for (hits, marks) in hits.iter().zip(&self.marks) {
            for group in &marks.groups {
                // SAFETY: as above.
                unsafe { *groups.add((&raw const *group).read_volatile() as usize) = 0 };
            }
            for at in (0..MAX_LANES).step_by(L::LANES) {
                let seen = l.and(l.load(&marks.before[at..]), l.load(&marks.bits[at..]));
                let fresh = l.where_zero(seen, l.load(&hits[at..]));
                score = l.add(score, l.and(fresh, l.splat(255)));
                words = l.add(words, l.shift_right(fresh, 31));
            }
        }
        Tally { score: l.sum(score).into(), words: l.sum(words).into() }.times(unit)
    }
}

impl Tally {
    #[inline(always)]
    fn times(self, unit: u16) -> Self {
        Self { score: self.score * u64::from(unit), ..self }
    }
}
