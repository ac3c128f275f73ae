//! Counting for any tiles and any size of number, one query at a time.
//!
//! For each position in the query, a map gives the walks that spell the query up to there, by the
//! cell on which they end.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::Part;
use crate::control::Pacer;
use crate::grid::{CellId, Directions};
use crate::letters::LetterGrid;
use crate::{Control, Result, parallel};

/// The most memory that the numbers of one query may take.
const BYTES: usize = 1 << 30;
/// What a map spends on an entry, spare room included.
const ENTRY_BYTES: usize = 48;

pub(super) trait Arithmetic: Sync {
    type Number: Clone + Default + From<u8> + Into<BigUint> + Send + Sync;

    fn add(&self, sum: &mut Self::Number, more: &Self::Number);
    fn bytes(number: &Self::Number) -> usize;
}

pub(super) struct Exact;

impl Arithmetic for Exact {
    type Number = BigUint;

    fn add(&self, sum: &mut BigUint, more: &BigUint) {
        *sum += more;
    }

    fn bytes(number: &BigUint) -> usize {
        number.bits() as usize / 8
    }
}

pub(super) struct Modular(pub u64);

impl Arithmetic for Modular {
    type Number = u64;

    fn add(&self, sum: &mut u64, more: &u64) {
        let (low, carry) = sum.overflowing_add(*more);
        *sum = if carry || low >= self.0 { low.wrapping_sub(self.0) } else { low };
    }

    fn bytes(_: &u64) -> usize {
        0
    }
}

type Ends<N> = FxHashMap<CellId, N>;

pub(super) struct General<'a, A> {
    board: &'a LetterGrid,
    query: &'a [char],
    arithmetic: A,
    control: &'a Control,
}

impl<'a, A: Arithmetic> General<'a, A> {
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
            *total += self.walk(directions, self.starts(directions)?, |_, _| Ok(()))?.into();
        }
        Ok(())
    }

    /// The walks on each cell.
    pub fn heat(&self, part: Part) -> Result<Vec<BigUint>> {
        let (board, control) = (self.board, self.control);
        let mut heat = vec![BigUint::ZERO; board.len()];
        control.begin((board.len() * board.adjacency.direction_sets().len()) as u64);
        for &directions in board.adjacency.direction_sets() {
            // For each cell, the walks that stand on it at each position.
            let (mut visits, mut bytes) = (vec![Vec::new(); board.len()], 0);
            self.walk(directions, self.starts(directions)?, |position, ends| {
                for (&cell, walks) in
                    ends.iter().filter(|_| part == Part::Whole || position == self.query.len())
                {
                    bytes += ENTRY_BYTES + A::bytes(walks);
                    visits[cell.index()].push((position, walks.clone()));
                }
                check_memory(bytes)
            })?;
            let through = parallel::map(CellId::all(board.len()).zip(visits), |(cell, visits)| {
                control.check()?;
                control.advance(1);
                // Follow only walks that have met the cell. Those that stand on it now are all
                // known, so they replace the ones that came back to it.
                let seeds = visits.iter().map(|&(position, _)| (position, Ends::default()));
                let seeds = seeds.collect();
                let mut visits = visits.into_iter().peekable();
                self.walk(directions, seeds, |position, ends| {
                    ends.extend(visits.next_if(|visit| visit.0 == position).map(|v| (cell, v.1)));
                    Ok(())
                })
            });
            for (heat, through) in heat.iter_mut().zip(through) {
                *heat += through?.into();
            }
        }
        Ok(heat)
    }

    /// The walks of one tile, by the position at which they end.
    fn starts(&self, directions: Directions) -> Result<BTreeMap<usize, Ends<A::Number>>> {
        self.control.check()?;
        let mut starts = BTreeMap::<_, Ends<_>>::new();
        let mut bytes = 0;
        for kind in self.board.kinds_at(self.query, 0) {
            let length = self.board.faces[kind as usize].len();
            // A walk of one cell has no direction, so it counts under the first directions alone.
            if length < self.query.len() || directions == self.board.adjacency.direction_sets()[0] {
                let cells = self.board.cells_of(kind);
                bytes += cells.len() * ENTRY_BYTES;
                check_memory(bytes)?;
                starts.entry(length).or_default().extend(cells.iter().map(|&c| (c, 1.into())));
            }
        }
        Ok(starts)
    }

    /// Carries the `waiting` walks to the end of the query, and returns their number. `on_position`
    /// sees, and may change, the walks at each position before they go on.
    fn walk(
        &self,
        directions: Directions,
        mut waiting: BTreeMap<usize, Ends<A::Number>>,
        mut on_position: impl FnMut(usize, &mut Ends<A::Number>) -> Result<()>,
    ) -> Result<A::Number> {
        let (mut pacer, mut total) = (Pacer::new(self.control), A::Number::default());
        while let Some((position, mut ends)) = waiting.pop_first() {
            on_position(position, &mut ends)?;
            if position == self.query.len() {
                ends.values().for_each(|walks| self.arithmetic.add(&mut total, walks));
                break;
            }
            let mut bytes = 0;
            for (cell, walks) in ends {
                pacer.spend(8 + A::bytes(&walks) / 16)?;
                for next in self.board.adjacency.neighbours(cell, directions) {
                    let face = self.board.spelling(next);
                    if face.begins(&self.query[position..]) {
                        let ends = waiting.entry(position + face.len()).or_default();
                        let sum = ends.entry(next).or_insert_with(|| {
                            bytes += 2 * (ENTRY_BYTES + A::bytes(&walks));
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
    if bytes > BYTES {
        let cause = "the counts for this string are past the limit of 1 GiB of memory";
        return Err(crate::Error::input(cause)
            .or_try("try a shorter string or a smaller grid")
            .or_set("count modulo a number", "mod", 1_000_000_007));
    }
    Ok(())
}
