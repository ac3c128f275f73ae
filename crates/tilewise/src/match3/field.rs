//! A grid in which tiles clear and fall.
//!
//! Only cells that changed can be part of a new run, so the work follows the cascade, not the grid.
//! A *place* numbers the cells column by column, so that a tile falls along memory.

use super::color_table;
use crate::control::Pacer;
use crate::grid::HOLE;
use crate::{Cell, Grid, Result};

#[derive(Clone)]
pub(super) struct Field {
    rows: usize,
    codes: Vec<u32>,
    /// By code; 0 for a hole and for an empty cell, whose code is the last.
    colors: Vec<u32>,
    /// A bit for each direction in which the cell is known to be in a run. All 0 between waves.
    marks: Vec<u8>,
    /// While a move is tried, the places that changed, unless they outnumber the cells.
    changed: Option<Vec<u32>>,
}

impl Field {
    pub fn new(grid: &Grid) -> Self {
        let (size, mut colors) = (grid.size, color_table(grid));
        colors.push(HOLE);
        let mut codes = Vec::with_capacity(size.cells());
        for column in 0..size.columns() {
            codes.extend((0..size.rows()).map(|row| grid.codes.get(row * size.columns() + column)));
        }
        Self { rows: size.rows(), codes, colors, marks: vec![0; size.cells()], changed: None }
    }

    pub fn cell(&self, place: usize) -> Cell {
        Cell { row: place % self.rows, column: place / self.rows }
    }

    fn place(&self, cell: Cell) -> usize {
        cell.column * self.rows + cell.row
    }

    /// The grid's code for what the cell holds, unless it has lost its tile.
    pub fn code(&self, cell: Cell) -> Option<u32> {
        Some(self.codes[self.place(cell)]).filter(|&code| code != self.empty())
    }

    fn empty(&self) -> u32 {
        self.colors.len() as u32 - 1
    }

    /// Off the grid, it is a hole's.
    fn color(&self, place: usize) -> u32 {
        self.codes.get(place).map_or(HOLE, |&code| self.colors[code as usize])
    }

    fn put(&mut self, place: usize, code: u32) {
        self.codes[place] = code;
        self.changed.take_if(|changed| changed.len() == self.codes.len());
        self.changed.iter_mut().for_each(|changed| changed.push(place as u32));
    }

    /// A quick test, which few places pass. It ignores the ends of the columns.
    #[inline(always)]
    fn may_run(&self, place: usize, way: usize) -> bool {
        let (step, color) = ([self.rows, 1][way], self.color(place));
        let back = |n: usize| self.color(place.wrapping_sub(n * step)) == color;
        let on = |n: usize| self.color(place + n * step) == color;
        (back(1) & (back(2) | on(1)) | on(1) & on(2)) & (color != HOLE)
    }

    /// The run of three or more through `place`, along its row (0) or its column (1).
    #[inline(always)]
    fn run(&self, place: usize, way: usize) -> Option<impl Iterator<Item = usize> + use<>> {
        if !self.may_run(place, way) {
            return None;
        }
        let (Cell { row, column }, color) = (self.cell(place), self.color(place));
        let (step, at, length) =
            [(self.rows, column, self.codes.len() / self.rows), (1, row, self.rows)][way];
        let before = (1..=at).take_while(|n| self.color(place - n * step) == color).count();
        let after = (1..length - at).take_while(|n| self.color(place + n * step) == color).count();
        (before + after >= 2).then(|| (place - before * step..=place + after * step).step_by(step))
    }

    pub fn all_runs(&mut self) -> Vec<u32> {
        self.runs(0..self.codes.len() as u32)
    }

    /// The places of all the runs through these, each once.
    fn runs(&mut self, through: impl IntoIterator<Item = u32>) -> Vec<u32> {
        let mut found = Vec::new();
        for place in through {
            for way in 0..2 {
                if self.marks[place as usize] >> way & 1 == 0
                    && let Some(run) = self.run(place as usize, way)
                {
                    for member in run {
                        found.extend((self.marks[member] == 0).then_some(member as u32));
                        self.marks[member] |= 1 << way;
                    }
                }
            }
        }
        found.iter().for_each(|&place| self.marks[place as usize] = 0);
        found
    }

    /// Clears these places, lets the tiles fall, and returns where those landed.
    pub fn clear(&mut self, places: &[u32]) -> Vec<u32> {
        let (rows, empty, mut landed) = (self.rows, self.empty(), Vec::new());
        places.iter().for_each(|&place| self.put(place as usize, empty));
        let mut lowest = places.to_vec();
        lowest.sort_unstable_by(|a, b| b.cmp(a));
        lowest.dedup_by_key(|place| *place / rows as u32);
        for mut to in lowest.into_iter().map(|place| place as usize) {
            for from in (to - to % rows..to).rev() {
                let code = self.codes[from];
                if code != HOLE && code != empty {
                    self.put(to, code);
                    self.put(from, empty);
                    landed.push(to as u32);
                    to -= 1;
                    while self.codes[to] == HOLE {
                        to -= 1;
                    }
                }
            }
        }
        landed
    }

    /// Clears these runs and all that follow. Returns the number of tiles.
    pub fn cascade(&mut self, mut runs: Vec<u32>, pacer: &mut Pacer) -> Result<usize> {
        let mut cleared = 0;
        while !runs.is_empty() {
            cleared += runs.len();
            pacer.spend(runs.len() * self.rows.min(1 << 10))?;
            let landed = self.clear(&runs);
            runs = self.runs(landed);
        }
        Ok(cleared)
    }

    /// What the swap clears, if it is legal. The field is as `start`, before and after.
    pub fn try_swap(
        &mut self,
        swap: [Cell; 2],
        start: &Self,
        standing: &[u32],
        pacer: &mut Pacer,
    ) -> Result<Option<usize>> {
        pacer.spend(1)?;
        let [a, b] = swap.map(|cell| self.place(cell));
        if [HOLE, self.color(b)].contains(&self.color(a)) || self.color(b) == HOLE {
            return Ok(None);
        }
        self.codes.swap(a, b);
        let mut cleared = None;
        if [a, b].iter().any(|&place| (0..2).any(|way| self.run(place, way).is_some())) {
            self.changed = Some(Vec::new());
            let runs = self.runs([a as u32, b as u32].into_iter().chain(standing.iter().copied()));
            cleared = Some(self.cascade(runs, pacer)?);
            let restore = |at: u32| self.codes[at as usize] = start.codes[at as usize];
            match self.changed.take() {
                Some(changed) => changed.into_iter().for_each(restore),
                None => self.codes.copy_from_slice(&start.codes),
            }
        }
        (self.codes[a], self.codes[b]) = (start.codes[a], start.codes[b]);
        Ok(cleared)
    }
}
