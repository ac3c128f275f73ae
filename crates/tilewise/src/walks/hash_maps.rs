//! Counts the walks of one query by dynamic programming over hash maps.
//!
//! For each position in the query, a map gives the number of walks that spell the query up to
//! there, by the cell on which they end. Each count is added to the neighbours that can spell what
//! comes next, in the map for the position where their tile ends.
//!
//! This is slower than [`batch`](super::batch), and takes what that cannot: tiles of several
//! letters, counts past 125 bits, and counts by cell.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::CountedOn;
use crate::control::Pacer;
use crate::grid::{CellId, Directions};
use crate::letters::LetterGrid;
use crate::{Control, Error, Result, parallel};

/// The most memory that the numbers of one query may take.
const MOST_BYTES: usize = 1 << 30;
/// What a map spends on an entry, spare room included.
const ENTRY_BYTES: usize = 48;
/// Adding this many bytes of a big integer counts as one step of work.
const BYTES_PER_STEP: usize = 16;

/// How counts are stored and added.
pub(super) trait Arithmetic: Sync {
    type Number: Clone + Default + From<u8> + Into<BigUint> + Send + Sync;

    fn add(&self, sum: &mut Self::Number, addend: &Self::Number);
    fn heap_bytes(number: &Self::Number) -> usize;
}

/// Big integers.
pub(super) struct Exact;

impl Arithmetic for Exact {
    type Number = BigUint;

    fn add(&self, sum: &mut BigUint, addend: &BigUint) {
        *sum += addend;
    }

    fn heap_bytes(number: &BigUint) -> usize {
        number.bits() as usize / 8
    }
}

/// Integers modulo this number.
pub(super) struct Modular(pub u64);

impl Arithmetic for Modular {
    type Number = u64;

    fn add(&self, sum: &mut u64, addend: &u64) {
        let Self(modulus) = *self;
        let (low, carry) = sum.overflowing_add(*addend);
        *sum = if carry || low >= modulus { low.wrapping_sub(modulus) } else { low };
    }

    fn heap_bytes(_: &u64) -> usize {
        0
    }
}

/// Numbers of walks, by the cell on which they end.
type ByLastCell<N> = FxHashMap<CellId, N>;
/// Walks that have yet to be extended, by the number of letters that they spell.
type ByPosition<N> = BTreeMap<usize, ByLastCell<N>>;
/// For one cell, each position at which walks end on it, with their number.
type Visits<N> = Vec<(usize, N)>;

/// Counts the walks of one query.
pub(super) struct MapCounter<'a, A> {
    board: &'a LetterGrid,
    query: &'a [char],
    arithmetic: A,
    control: &'a Control,
}

impl<'a, A: Arithmetic> MapCounter<'a, A> {
    pub fn new(
        board: &'a LetterGrid,
        query: &'a [char],
        arithmetic: A,
        control: &'a Control,
    ) -> Self {
        Self { board, query, arithmetic, control }
    }

    /// Adds the walks to `total`.
    pub fn count(&self, total: &mut BigUint) -> Result<()> {
        for &directions in self.board.adjacency.direction_sets() {
            let starts = self.one_cell_walks(directions)?;
            *total += self.extend_to_end(directions, starts, |_, _| Ok(()))?.into();
        }
        Ok(())
    }

    /// For each cell, the walks that are counted on it.
    pub fn count_by_cell(&self, counted_on: CountedOn) -> Result<Vec<BigUint>> {
        let direction_sets = self.board.adjacency.direction_sets();
        let mut totals = vec![BigUint::ZERO; self.board.len()];
        self.control.begin((totals.len() * direction_sets.len()) as u64);
        for &directions in direction_sets {
            let visits = self.visits(directions, counted_on)?;
            let counts = parallel::map(CellId::all(totals.len()).zip(visits), |(cell, visits)| {
                self.control.check()?;
                self.control.advance(1);
                self.count_through(cell, visits, directions)
            });
            for (total, count) in totals.iter_mut().zip(counts) {
                *total += count?.into();
            }
        }
        Ok(totals)
    }

    /// The visits to each cell, at the positions on which a walk is counted.
    fn visits(
        &self,
        directions: Directions,
        counted_on: CountedOn,
    ) -> Result<Vec<Visits<A::Number>>> {
        let mut visits = vec![Vec::new(); self.board.len()];
        let mut bytes = 0;
        self.extend_to_end(directions, self.one_cell_walks(directions)?, |position, ends| {
            if counted_on == CountedOn::EveryCell || position == self.query.len() {
                for (cell, walks) in ends.iter() {
                    bytes += ENTRY_BYTES + A::heap_bytes(walks);
                    visits[cell.index()].push((position, walks.clone()));
                }
            }
            check_memory(bytes)
        })?;
        Ok(visits)
    }

    /// The whole walks that make at least one of these visits to `cell`.
    ///
    /// Only walks that have met the cell are followed. A visit holds all the walks that are on the
    /// cell at its position, so it replaces those that have come back, and none is counted twice.
    fn count_through(
        &self,
        cell: CellId,
        visits: Visits<A::Number>,
        directions: Directions,
    ) -> Result<A::Number> {
        let pending = visits.iter().map(|&(position, _)| (position, ByLastCell::default()));
        let pending = pending.collect();
        let mut visits = visits.into_iter().peekable();
        self.extend_to_end(directions, pending, |position, ends| {
            if let Some((_, walks)) = visits.next_if(|&(at, _)| at == position) {
                ends.insert(cell, walks);
            }
            Ok(())
        })
    }

    /// The walks of one cell that begin the query.
    fn one_cell_walks(&self, directions: Directions) -> Result<ByPosition<A::Number>> {
        self.control.check()?;
        let mut walks = ByPosition::new();
        let mut bytes = 0;
        for id in self.board.ids_beginning(self.query) {
            let letters = self.board.spelling_of(id).len();
            let is_whole_walk = letters == self.query.len();
            if !is_whole_walk || self.board.adjacency.is_first_set(directions) {
                let cells = self.board.cells_of(id);
                bytes += cells.len() * ENTRY_BYTES;
                check_memory(bytes)?;
                let ends: &mut ByLastCell<_> = walks.entry(letters).or_default();
                ends.extend(cells.iter().map(|&cell| (cell, 1.into())));
            }
        }
        Ok(walks)
    }

    /// Extends the `pending` walks to the end of the query, and returns how many arrive.
    /// `on_position` sees, and may change, the walks at each position before they are extended.
    fn extend_to_end(
        &self,
        directions: Directions,
        mut pending: ByPosition<A::Number>,
        mut on_position: impl FnMut(usize, &mut ByLastCell<A::Number>) -> Result<()>,
    ) -> Result<A::Number> {
        let mut pacer = Pacer::new(self.control);
        let mut total = A::Number::default();
        while let Some((position, mut ends)) = pending.pop_first() {
            on_position(position, &mut ends)?;
            if position == self.query.len() {
                for walks in ends.values() {
                    self.arithmetic.add(&mut total, walks);
                }
                break;
            }
            let mut bytes = 0;
            for (cell, walks) in ends {
                pacer.spend(Directions::MOST + A::heap_bytes(&walks) / BYTES_PER_STEP)?;
                for next in self.board.adjacency.neighbours(cell, directions) {
                    let spelling = self.board.spelling(next);
                    if spelling.begins(&self.query[position..]) {
                        let longer = pending.entry(position + spelling.len()).or_default();
                        let sum = longer.entry(next).or_insert_with(|| {
                            // The map being read is about as large as the one being filled.
                            bytes += 2 * (ENTRY_BYTES + A::heap_bytes(&walks));
                            A::Number::default()
                        });
                        self.arithmetic.add(sum, &walks);
                    }
                }
                check_memory(bytes)?;
            }
        }
        Ok(total)
    }
}

fn check_memory(bytes: usize) -> Result<()> {
    if bytes > MOST_BYTES {
        let cause = "the counts for this string are past the limit of 1 GiB of memory";
        return Err(Error::input(cause).or_try("try a shorter string or a smaller grid").or_set(
            "count modulo a number",
            "mod",
            1_000_000_007,
        ));
    }
    Ok(())
}
