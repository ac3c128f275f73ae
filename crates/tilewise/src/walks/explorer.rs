//! Visits walks one by one: to list them, and to count those that avoid themselves.

use num_bigint::BigUint;

use super::Part;
use crate::control::Pacer;
use crate::error::refuse;
use crate::grid::{BitSet, CellId, Directions};
use crate::letters::LetterGrid;
use crate::{Control, Result, parallel};

/// The most bits, one for each letter and cell, in the table of viable cells.
const VIABLE_BITS: usize = 1 << 31;
/// The most cells in all the walks of a list.
const LISTED_CELLS: usize = 1 << 24;

pub(super) struct Explorer<'a> {
    board: &'a LetterGrid,
    query: &'a [char],
    directions: Directions,
    reuse: bool,
    control: &'a Control,
    /// For each position, the cells from which the rest can be walked, reuse allowed.
    viable: Option<BitSet>,
}

impl<'a> Explorer<'a> {
    /// Adds the self-avoiding walks to `total`; if stopped, those found by then.
    pub fn count(
        board: &LetterGrid,
        query: &[char],
        control: &Control,
        total: &mut BigUint,
    ) -> Result<()> {
        Explorer::for_each_heading(board, query, false, control, |explorer, starts| {
            let share = starts.len().div_ceil(32 * parallel::threads()).max(1);
            let parts = parallel::map(starts.chunks(share), |starts| {
                let mut walks = 0u64;
                let outcome = explorer.explore(starts, |_| {
                    walks += 1;
                    true
                });
                (walks, outcome)
            });
            parts.iter().for_each(|(walks, _)| *total += *walks);
            parts.into_iter().try_for_each(|(_, outcome)| outcome)
        })
    }

    /// The self-avoiding walks on each cell.
    pub fn heat(
        board: &LetterGrid,
        query: &[char],
        part: Part,
        control: &Control,
    ) -> Result<Vec<BigUint>> {
        let mut heat = vec![0u64; board.len()];
        Explorer::for_each_heading(board, query, false, control, |explorer, starts| {
            explorer.explore(starts, |walk| {
                walk[if part == Part::End { walk.len() - 1 } else { 0 }..]
                    .iter()
                    .for_each(|&cell| heat[cell.index()] += 1);
                true
            })
        })?;
        Ok(heat.into_iter().map(BigUint::from).collect())
    }

    pub fn list(
        board: &LetterGrid,
        query: &[char],
        reuse: bool,
        most: usize,
        control: &Control,
    ) -> Result<Vec<Vec<CellId>>> {
        let (mut walks, fit) = (Vec::new(), LISTED_CELLS / (query.len() + 4));
        Explorer::for_each_heading(board, query, reuse, control, |explorer, starts| {
            let enough = walks.len() + most.min(fit + 1);
            explorer.explore(starts, |walk| {
                walks.push(walk.to_vec());
                walks.len() < enough
            })?;
            walks.sort();
            walks.truncate(most);
            if walks.len() > fit {
                refuse!("the list is past the limit of {fit} walks of this length; ask for fewer");
            }
            Ok(())
        })?;
        Ok(walks)
    }

    /// Calls `work` with an explorer for each directions, and the cells on which its walks can start.
    fn for_each_heading(
        board: &'a LetterGrid,
        query: &'a [char],
        reuse: bool,
        control: &'a Control,
        mut work: impl FnMut(&Self, &[CellId]) -> Result<()>,
    ) -> Result<()> {
        control.check()?;
        if !board.has_letters_for(query, reuse) {
            return Ok(());
        }
        for &directions in board.adjacency.direction_sets() {
            let viable = match query.len().saturating_mul(board.len()) {
                ..=VIABLE_BITS => {
                    Some(board.viable(query, directions, &mut Pacer::new(control))?)
                }
                _ if reuse => refuse!("to list walks, letters times cells is limited to 2 billion"),
                _ => None,
            };
            let explorer = Self { board, query, directions, reuse, control, viable };
            // A walk of one cell has no direction, so it counts under the first directions alone.
            let counts_here = |&kind: &u32| {
                board.faces[kind as usize].len() < query.len()
                    || directions == board.adjacency.direction_sets()[0]
            };
            let cells =
                board.kinds_at(query, 0).filter(counts_here).flat_map(|k| board.cells_of(k));
            let mut starts: Vec<CellId> = cells.copied().filter(|&c| explorer.fits(c, 0)).collect();
            starts.sort_unstable();
            work(&explorer, &starts)?;
        }
        Ok(())
    }

    #[inline]
    fn fits(&self, cell: CellId, position: usize) -> bool {
        match &self.viable {
            Some(viable) => viable.has(position * self.board.len() + cell.index()),
            None => self.board.spelling(cell).begins(&self.query[position..]),
        }
    }

    /// Tells `on_walk` each walk from `starts`, in order, while it returns true.
    fn explore(&self, starts: &[CellId], mut on_walk: impl FnMut(&[CellId]) -> bool) -> Result<()> {
        let (mut pacer, mut used) = (Pacer::new(self.control), BitSet::new(self.board.len()));
        // Each cell to try, with the number of cells and of letters before it.
        let (mut walk, mut pending) = (Vec::new(), Vec::<(CellId, u32, u32)>::new());
        let mut starts = starts.iter().map(|&cell| (cell, 0, 0));
        while let Some((cell, cells, letters)) = pending.pop().or_else(|| starts.next()) {
            pacer.spend(1)?;
            walk.drain(cells as usize..).for_each(|left: CellId| used.flip(left.index()));
            walk.push(cell);
            used.flip(cell.index());
            let position = letters as usize + self.board.spelling(cell).len();
            if position == self.query.len() {
                if !on_walk(&walk) {
                    break;
                }
                continue;
            }
            let first = pending.len();
            for next in self.board.adjacency.neighbours(cell, self.directions) {
                if self.fits(next, position) && (self.reuse || !used.has(next.index())) {
                    pending.push((next, cells + 1, position as u32));
                }
            }
            pending[first..].reverse();
            if self.board.adjacency.geometry.wrap != crate::Wrap::None {
                pending[first..].sort_unstable_by(|a, b| b.cmp(a));
            }
        }
        Ok(())
    }
}
