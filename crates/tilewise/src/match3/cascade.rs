//! Runs clear and tiles fall, on a grid of any size and any tiles. Nothing new comes in.
//!
//! Only cells that changed can be part of a new run, so the work follows the cascade, not the grid.

use std::cmp::Reverse;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::color_table;
use crate::control::Pacer;
use crate::grid::{Codes, HOLE};
use crate::{Cell, Control, Grid, Result, Size, limits, parallel};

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
    let (mut field, size) = (Field::new(grid), grid.size);
    // Runs that are there already clear along with any move.
    let standing = field.runs(0..size.cells() as u32);
    let share = size.cells().div_ceil(workers).max(1 << 10);
    control.begin(size.cells() as u64);
    let parts = parallel::map((0..size.cells()).step_by(share), |first| {
        let (mut field, mut pacer, mut found) = (field.clone(), Pacer::new(control), Vec::new());
        for a in first..size.cells().min(first + share) {
            let right = (a + 1) % size.columns() != 0;
            let others = [right.then_some(a + 1), Some(a + size.columns())];
            for b in others.into_iter().flatten().filter(|&b| b < size.cells()) {
                if let Some(cleared) = field.try_swap([a, b], grid, &standing, &mut pacer)? {
                    found.push(Move { swap: [size.cell(a), size.cell(b)], cleared });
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
    let runs = field.runs(0..grid.size.cells() as u32);
    let cleared = field.cascade(runs, &mut Pacer::new(control))?;
    Ok(field.settled(grid, cleared))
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
    let mut runs = field.runs(0..grid.size.cells() as u32);
    field.clear(&runs);
    runs.sort_unstable();
    let runs: Vec<_> = runs.iter().map(|&cell| grid.size.cell(cell as usize)).collect();
    Ok(Wave { after: field.settled(grid, runs.len()), runs })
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

#[derive(Clone)]
struct Field {
    size: Size,
    codes: Vec<u32>,
    /// By code; 0 for a hole and for an empty cell, whose code is the last.
    colors: Vec<u32>,
    /// A bit for each direction in which the cell is known to be in a run. All 0 between waves.
    marks: Vec<u8>,
    /// While a move is tried, the cells that changed, unless they outnumber the grid's.
    changed: Option<Vec<u32>>,
}

impl Field {
    fn new(grid: &Grid) -> Self {
        let (size, mut colors) = (grid.size, color_table(grid));
        colors.push(HOLE);
        let (codes, marks) = (grid.codes.iter().collect(), vec![0; size.cells()]);
        Self { size, codes, colors, marks, changed: None }
    }

    fn empty(&self) -> u32 {
        self.colors.len() as u32 - 1
    }

    fn color(&self, cell: usize) -> u32 {
        self.colors[self.codes[cell] as usize]
    }

    fn put(&mut self, cell: usize, code: u32) {
        self.codes[cell] = code;
        self.changed.take_if(|changed| changed.len() == self.codes.len());
        self.changed.iter_mut().for_each(|changed| changed.push(cell as u32));
    }

    /// The run of three or more through `cell`, along its row (0) or its column (1).
    fn run(&self, cell: usize, way: usize) -> Option<impl Iterator<Item = usize> + use<>> {
        let (Cell { row, column }, color) = (self.size.cell(cell), self.color(cell));
        let (step, at, length) =
            [(1, column, self.size.columns()), (self.size.columns(), row, self.size.rows())][way];
        let alike = |other| color != HOLE && self.color(other) == color;
        let before = (1..=at).take_while(|n| alike(cell - n * step)).count();
        let after = (1..length - at).take_while(|n| alike(cell + n * step)).count();
        (before + after >= 2).then(|| (cell - before * step..=cell + after * step).step_by(step))
    }

    /// The cells of all the runs through these, each once.
    fn runs(&mut self, through: impl IntoIterator<Item = u32>) -> Vec<u32> {
        let mut found = Vec::new();
        for cell in through {
            for way in 0..2 {
                if self.marks[cell as usize] >> way & 1 == 0 {
                    for member in self.run(cell as usize, way).into_iter().flatten() {
                        found.extend((self.marks[member] == 0).then_some(member as u32));
                        self.marks[member] |= 1 << way;
                    }
                }
            }
        }
        found.iter().for_each(|&cell| self.marks[cell as usize] = 0);
        found
    }

    /// Clears these cells, lets the tiles fall, and returns where those landed.
    fn clear(&mut self, cells: &[u32]) -> Vec<u32> {
        let (columns, empty, mut landed) = (self.size.columns(), self.empty(), Vec::new());
        cells.iter().for_each(|&cell| self.put(cell as usize, empty));
        let mut lowest: Vec<usize> = cells.iter().map(|&cell| cell as usize).collect();
        lowest.sort_unstable_by_key(|&cell| (cell % columns, Reverse(cell)));
        lowest.dedup_by_key(|cell| *cell % columns);
        for mut to in lowest {
            for from in (to % columns..to).step_by(columns).rev() {
                let code = self.codes[from];
                if code != HOLE && code != empty {
                    self.put(to, code);
                    self.put(from, empty);
                    landed.push(to as u32);
                    to -= columns;
                    while self.codes[to] == HOLE {
                        to -= columns;
                    }
                }
            }
        }
        landed
    }

    fn cascade(&mut self, mut runs: Vec<u32>, pacer: &mut Pacer) -> Result<usize> {
        let mut cleared = 0;
        while !runs.is_empty() {
            cleared += runs.len();
            pacer.spend(runs.len() * self.size.rows().min(1 << 10))?;
            let landed = self.clear(&runs);
            runs = self.runs(landed);
        }
        Ok(cleared)
    }

    /// What the swap clears, if it is legal. It leaves the field as `grid` has it.
    fn try_swap(
        &mut self,
        [a, b]: [usize; 2],
        grid: &Grid,
        standing: &[u32],
        pacer: &mut Pacer,
    ) -> Result<Option<usize>> {
        pacer.spend(1)?;
        if [HOLE, self.color(b)].contains(&self.color(a)) || self.color(b) == HOLE {
            return Ok(None);
        }
        self.codes.swap(a, b);
        let mut cleared = None;
        if [a, b].iter().any(|&cell| (0..2).any(|way| self.run(cell, way).is_some())) {
            self.changed = Some(Vec::new());
            let runs = self.runs([a as u32, b as u32].into_iter().chain(standing.iter().copied()));
            cleared = Some(self.cascade(runs, pacer)?);
            let mut restore = |cell: usize| self.codes[cell] = grid.codes.get(cell);
            match self.changed.take() {
                Some(changed) => changed.into_iter().for_each(|cell| restore(cell as usize)),
                None => (0..grid.size.cells()).for_each(restore),
            }
        }
        (self.codes[a], self.codes[b]) = (grid.codes.get(a), grid.codes.get(b));
        Ok(cleared)
    }

    fn settled(self, grid: &Grid, cleared: usize) -> Settled {
        let empty: Vec<bool> = self.codes.iter().map(|&code| code == self.empty()).collect();
        let mut codes = Codes::default();
        self.codes.iter().for_each(|&code| codes.push(code % self.empty()));
        Settled { grid: Grid::new(grid.size, codes, grid.tiles.clone()), empty, cleared }
    }
}
