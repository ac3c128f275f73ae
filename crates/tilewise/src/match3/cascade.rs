//! Runs clear and tiles fall, on a grid of any size and any tiles. Nothing new comes in.

use std::cmp::Reverse;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::field::Field;
use crate::control::Pacer;
use crate::grid::{Codes, HOLE};
use crate::{Cell, Control, Grid, Result, limits, parallel};

/// A swap that makes a match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Move {
    /// The two cells, in reading order.
    pub swap: [Cell; 2],
    /// The tiles that the whole cascade clears.
    pub cleared: usize,
}

/// Every swap that puts a moved tile in a run of three or more, those that clear most first.
///
/// ```
/// let moves = tilewise::match3::moves(&"aab/cca".parse()?, &tilewise::Control::new())?;
/// assert_eq!((moves[0].swap, moves[0].cleared), ([(0, 2).into(), (1, 2).into()], 3));
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn moves(grid: &Grid, control: &Control) -> Result<Vec<Move>> {
    // Each worker has a field of its own, so there are no more than memory allows.
    let fits =
        |workers: usize| limits::check_memory(grid.size.cells().saturating_mul(5 + 13 * workers));
    let workers = (2..=parallel::threads()).rfind(|&workers| fits(workers).is_ok());
    let workers = workers.map_or_else(|| fits(1).map(|()| 1), Ok)?;
    let (mut start, size) = (Field::new(grid), grid.size);
    // Runs that are there already clear along with any move.
    let standing = start.all_runs();
    let share = size.cells().div_ceil(workers).max(1 << 10);
    control.begin(size.cells() as u64);
    let parts = parallel::map((0..size.cells()).step_by(share), |first| {
        let (mut field, mut pacer, mut found) = (start.clone(), Pacer::new(control), Vec::new());
        for a in first..size.cells().min(first + share) {
            let right = (a + 1) % size.columns() != 0;
            let others = [right.then_some(a + 1), Some(a + size.columns())];
            for b in others.into_iter().flatten().filter(|&b| b < size.cells()) {
                let swap = [size.cell(a), size.cell(b)];
                if let Some(cleared) = field.try_swap(swap, &start, &standing, &mut pacer)? {
                    found.push(Move { swap, cleared });
                }
            }
            if a % 1024 == 1023 {
                control.advance(1024);
            }
        }
        Ok(found)
    });
    let mut all = parts.into_iter().collect::<Result<Vec<_>>>()?.concat();
    all.sort_by_key(|found| Reverse(found.cleared));
    Ok(all)
}

/// The grid after all its runs have cleared and its tiles have fallen.
///
/// ```
/// let settled = tilewise::match3::settle(&"xyz/aaa".parse()?, &tilewise::Control::new())?;
/// assert_eq!((settled.grid().to_string(), settled.cleared()), (".../xyz".into(), 3));
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn settle(grid: &Grid, control: &Control) -> Result<Settled> {
    limits::check_memory(grid.size.cells() * 10)?;
    let mut field = Field::new(grid);
    let runs = field.all_runs();
    let cleared = field.cascade(runs, &mut Pacer::new(control))?;
    Ok(Settled::new(&field, grid, cleared))
}

/// One step of [`settle`].
///
/// ```
/// let wave = tilewise::match3::wave(&"xyz/aaa".parse()?)?;
/// assert_eq!((wave.runs.len(), wave.after.is_vacant((0, 1).into())), (3, true));
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn wave(grid: &Grid) -> Result<Wave> {
    limits::check_memory(grid.size.cells() * 10)?;
    let mut field = Field::new(grid);
    let places = field.all_runs();
    field.clear(&places);
    let mut runs: Vec<_> = places.iter().map(|&place| field.cell(place as usize)).collect();
    runs.sort_unstable();
    Ok(Wave { after: Settled::new(&field, grid, runs.len()), runs })
}

/// What one [`wave`] did.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Wave {
    /// The cells that cleared, in reading order.
    pub runs: Vec<Cell>,
    /// The grid once the tiles above them have fallen.
    pub after: Settled,
}

/// A grid from which tiles were cleared.
///
/// It serializes as `{"board", "cleared"}`, with null for an empty cell and `"."` for a hole.
#[derive(Debug, Clone)]
pub struct Settled {
    grid: Grid,
    empty: Vec<bool>,
    cleared: usize,
}

impl Settled {
    fn new(field: &Field, start: &Grid, cleared: usize) -> Self {
        let (mut codes, mut empty) = (Codes::default(), Vec::with_capacity(start.size.cells()));
        for code in start.cells().map(|cell| field.code(cell)) {
            codes.push(code.unwrap_or(HOLE));
            empty.push(code.is_none());
        }
        Self { grid: Grid::new(start.size, codes, start.tiles.clone()), empty, cleared }
    }

    /// The tiles that are left. An empty cell has no tile, like a hole.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Whether the cell has lost its tile. A hole never had one.
    pub fn is_vacant(&self, cell: Cell) -> bool {
        self.grid.size.index(cell).is_some_and(|index| self.empty[index])
    }

    /// The number of tiles that were cleared.
    pub fn cleared(&self) -> usize {
        self.cleared
    }
}

impl Serialize for Settled {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Rows<'a>(&'a Settled);
        impl Serialize for Rows<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let (Settled { grid, empty, .. }, columns) = (self.0, self.0.grid.size.columns());
                let text = |at| grid.tile_at(at).map(|t| t.text).or((!empty[at]).then_some("."));
                let row = |row| (row * columns..(row + 1) * columns).map(text).collect::<Vec<_>>();
                serializer.collect_seq((0..grid.size.rows()).map(row))
            }
        }
        let mut fields = serializer.serialize_struct("Settled", 2)?;
        fields.serialize_field("board", &Rows(self))?;
        fields.serialize_field("cleared", &self.cleared)?;
        fields.end()
    }
}
