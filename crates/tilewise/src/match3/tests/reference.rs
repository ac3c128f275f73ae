//! The rules of a level, cell by cell, as the manual states them. The planes are tested against it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::match3::Special::{self, Bomb, ColorBomb, Column, Row};
use crate::match3::Square;
use crate::match3::level::{CascadeScoring, LevelSpec, LineDirection, SpecialPlacement};
use crate::match3::square::{MAX_COLORS, NO_COLOR, color_name};

type CellSet = BTreeSet<usize>;

pub struct ReferenceGame<'a> {
    spec: &'a LevelSpec,
    pub squares: Vec<Option<Square>>,
    /// Everything that a goal can count, by the goal's name.
    counts: BTreeMap<String, u64>,
}

struct ReferenceRun {
    is_across: bool,
    cells: CellSet,
}

#[derive(Default)]
struct ReferenceBlast {
    cells: CellSet,
    /// The cells whose special, if they have one, has had its effect.
    spent: CellSet,
}

impl<'a> ReferenceGame<'a> {
    pub fn new(spec: &'a LevelSpec, squares: Vec<Option<Square>>) -> Self {
        Self { spec, squares, counts: BTreeMap::new() }
    }

    /// The count for the goal of this name.
    pub fn count(&self, name: &str) -> u64 {
        self.counts.get(name).copied().unwrap_or(0)
    }

    pub fn has_run(&self) -> bool {
        !self.runs().is_empty()
    }

    /// The legal swaps across, and then those down.
    pub fn legal_swaps(&mut self) -> Vec<[usize; 2]> {
        let cells = self.squares.len();
        let width = self.spec.size.columns();
        let across = (0..cells).filter(|cell| (cell + 1) % width != 0).map(|cell| [cell, cell + 1]);
        let down = (width..cells).map(|cell| [cell - width, cell]);
        across.chain(down).filter(|&swap| self.is_legal(swap)).collect()
    }

    /// Plays a swap and its cascade, and returns the number of waves.
    pub fn play(&mut self, swap: [usize; 2], mut next_color: impl FnMut() -> u8) -> u32 {
        self.exchange(swap);
        let mut blast = self.combine_specials(swap);
        let mut swapped = &swap[..];
        let mut waves = 0;
        while self.has_run() || !blast.cells.is_empty() {
            waves += 1;
            self.clear(std::mem::take(&mut blast), swapped, waves);
            self.apply_gravity();
            for cell in self.open_cells() {
                if !self.at(cell).has_tile() {
                    self.set_tile(cell, next_color(), None);
                }
            }
            swapped = &[];
        }
        waves
    }

    fn at(&self, cell: usize) -> Square {
        self.squares[cell].unwrap_or_default()
    }

    fn set_tile(&mut self, cell: usize, color: u8, special: Option<Special>) {
        self.squares[cell] = Some(Square { color, special, ..self.at(cell) });
    }

    fn add_to_count(&mut self, name: &str, amount: u64) {
        *self.counts.entry(name.into()).or_default() += amount;
    }

    fn cells_where(&self, test: impl Fn(usize) -> bool) -> CellSet {
        (0..self.squares.len()).filter(|&cell| test(cell)).collect()
    }

    fn open_cells(&self) -> CellSet {
        self.cells_where(|cell| self.squares[cell].is_some_and(|square| square.blocker == 0))
    }

    fn tiles_of_color(&self, color: u8) -> CellSet {
        self.cells_where(|cell| self.at(cell).color == color)
    }

    /// The cells that pass a test of their distance from `centre`, in rows and in columns.
    fn cells_near(&self, centre: usize, test: impl Fn(usize, usize) -> bool) -> CellSet {
        let centre = self.spec.size.cell(centre);
        self.cells_where(|index| {
            let cell = self.spec.size.cell(index);
            test(cell.row.abs_diff(centre.row), cell.column.abs_diff(centre.column))
        })
    }

    fn runs(&self) -> Vec<ReferenceRun> {
        let cells = self.squares.len();
        let width = self.spec.size.columns();
        let rows = (0..cells).step_by(width).map(|first| (true, (first..first + width).step_by(1)));
        let columns = (0..width).map(|first| (false, (first..cells).step_by(width)));
        let mut runs = Vec::new();
        for (is_across, line) in rows.chain(columns) {
            let line: Vec<usize> = line.collect();
            for alike in line.chunk_by(|&cell, &next| self.at(cell).color == self.at(next).color) {
                if alike.len() >= 3 && self.at(alike[0]).color != NO_COLOR {
                    runs.push(ReferenceRun { is_across, cells: alike.iter().copied().collect() });
                }
            }
        }
        runs
    }

    fn exchange(&mut self, swap: [usize; 2]) {
        let [first, second] = swap.map(|cell| self.at(cell));
        self.set_tile(swap[0], second.color, second.special);
        self.set_tile(swap[1], first.color, first.special);
    }

    fn is_legal(&mut self, swap: [usize; 2]) -> bool {
        let squares = swap.map(|cell| self.at(cell));
        if !squares.iter().all(|square| square.has_tile()) {
            return false;
        }
        self.exchange(swap);
        let makes_run = self.has_run();
        self.exchange(swap);
        makes_run
            || squares.iter().all(|square| square.special.is_some())
            || squares.iter().any(|square| square.special == Some(ColorBomb))
    }

    /// The effect of a swap of two specials, or of a colour bomb and any tile.
    fn combine_specials(&mut self, swap: [usize; 2]) -> ReferenceBlast {
        // A plain tile sorts first, and then lines, bombs and colour bombs.
        let mut by_strength = swap;
        by_strength.sort_by_key(|&cell| self.at(cell).special.map(Special::index));
        let [weaker, stronger] = by_strength;
        let centre = swap[1];
        let cells = match by_strength.map(|cell| self.at(cell).special) {
            [Some(ColorBomb), _] => self.cells_where(|_| true),
            [partner, Some(ColorBomb)] => {
                let color = self.at(weaker).color;
                let mut cells = self.tiles_of_color(color);
                for &cell in &cells {
                    self.set_tile(cell, color, self.at(cell).special.or(partner));
                }
                cells.insert(stronger);
                return ReferenceBlast { cells, spent: [stronger].into() };
            }
            [None, _] => return ReferenceBlast::default(),
            [Some(Bomb), _] => self.cells_near(centre, |rows, columns| rows.max(columns) <= 2),
            [_, Some(Bomb)] => self.cells_near(centre, |rows, columns| rows.min(columns) <= 1),
            _ => self.cells_near(centre, |rows, columns| rows.min(columns) == 0),
        };
        ReferenceBlast { cells, spent: swap.into() }
    }

    /// The cells that the special on `cell` hits, if there is one.
    fn cells_hit_from(&self, cell: usize) -> CellSet {
        match self.at(cell).special {
            None => CellSet::new(),
            Some(Row) => self.cells_near(cell, |rows, _| rows == 0),
            Some(Column) => self.cells_near(cell, |_, columns| columns == 0),
            Some(Bomb) => self.cells_near(cell, |rows, columns| rows.max(columns) <= 1),
            Some(ColorBomb) => {
                let by_color = (1..=MAX_COLORS as u8).map(|color| self.tiles_of_color(color));
                by_color.min_by_key(|tiles| Reverse(tiles.len())).unwrap()
            }
        }
    }

    /// The specials that the board's runs make, as cells with their new squares.
    fn new_specials(&self, swapped: &[usize]) -> Vec<(usize, Square)> {
        let mut runs = self.runs();
        let mut new_specials = Vec::new();
        while let Some(first) = runs.pop() {
            let mut cells = first.cells.clone();
            let mut crossings = CellSet::new();
            let mut group = vec![first];
            while let Some(index) = runs.iter().position(|run| !run.cells.is_disjoint(&cells)) {
                let run = runs.remove(index);
                crossings.extend(&run.cells & &cells);
                cells.extend(&run.cells);
                group.push(run);
            }
            let Some(special) = self.special_earned(&group) else { continue };
            let swapped_cell = match self.spec.rules.special_at {
                SpecialPlacement::Moved => swapped.iter().find(|cell| cells.contains(cell)),
                SpecialPlacement::Middle => None,
            };
            let middle = cells.iter().nth((cells.len() - 1) / 2);
            let cell = *swapped_cell.or(crossings.first()).or(middle).unwrap();
            let color = if special == ColorBomb { NO_COLOR } else { self.at(cell).color };
            new_specials
                .push((cell, Square { color, special: Some(special), ..Square::default() }));
        }
        new_specials
    }

    /// The special for a group of runs that cross.
    fn special_earned(&self, group: &[ReferenceRun]) -> Option<Special> {
        let allowed = self.spec.allowed_specials;
        let longest = group.iter().map(|run| run.cells.len()).max().unwrap();
        let has_four_across = group.iter().any(|run| run.is_across && run.cells.len() >= 4);
        match (has_four_across, self.spec.rules.line_clears) {
            _ if allowed.color_bombs && longest >= 5 => Some(ColorBomb),
            _ if allowed.bombs && group.len() > 1 => Some(Bomb),
            _ if !allowed.lines || longest < 4 => None,
            (true, LineDirection::Along) | (false, LineDirection::Across) => Some(Row),
            _ => Some(Column),
        }
    }

    /// Clears the runs and the blast of one wave, and counts what went.
    fn clear(&mut self, mut blast: ReferenceBlast, swapped: &[usize], wave_number: u32) {
        let in_runs: CellSet = self.runs().into_iter().flat_map(|run| run.cells).collect();
        while let Some(&cell) = (&in_runs | &blast.cells).difference(&blast.spent).next() {
            blast.spent.insert(cell);
            blast.cells.extend(self.cells_hit_from(cell));
        }
        let new_specials = self.new_specials(swapped);
        let mut blocker_hits = blast.cells.clone();
        for &cell in &in_runs {
            blocker_hits.extend(self.cells_near(cell, |rows, columns| rows + columns == 1));
        }

        let mut score = 0;
        for cell in blocker_hits {
            score += self.hit_blocker(cell);
        }
        for cell in &in_runs | &blast.cells {
            score += self.clear_tile(cell);
        }
        for (cell, square) in new_specials {
            self.set_tile(cell, square.color, square.special);
            score += u64::from(self.spec.points.special);
        }
        if self.spec.points.cascade == CascadeScoring::Multiply {
            score *= u64::from(wave_number);
        }
        self.add_to_count("score", score);
    }

    /// Takes a layer from the cell's blocker, if it has one. Returns the points for that.
    fn hit_blocker(&mut self, cell: usize) -> u64 {
        let square = self.at(cell);
        if square.blocker == 0 {
            return 0;
        }
        self.squares[cell] = Some(Square { blocker: square.blocker - 1, ..square });
        self.add_to_count("blockers", 1);
        self.spec.points.blocker.into()
    }

    /// Takes the cell's tile, if it has one, and a layer of its jelly. Returns the points for that.
    fn clear_tile(&mut self, cell: usize) -> u64 {
        let square = self.at(cell);
        if !square.has_tile() {
            return 0;
        }
        let jelly = square.jelly.min(1);
        self.squares[cell] = Some(Square { jelly: square.jelly - jelly, ..Square::default() });
        self.add_to_count("tiles", 1);
        self.add_to_count(&format!("{} tiles", color_name(square.color)), 1);
        self.add_to_count("jelly", jelly.into());
        u64::from(self.spec.points.tile) + u64::from(jelly) * u64::from(self.spec.points.jelly)
    }

    fn apply_gravity(&mut self) {
        let width = self.spec.size.columns();
        let open = self.open_cells();
        for column in 0..width {
            let cells = || open.iter().copied().filter(|cell| cell % width == column);
            let squares = cells().map(|cell| self.at(cell));
            let mut tiles: Vec<_> = squares.filter(|square| square.has_tile()).collect();
            for cell in cells().rev() {
                let tile = tiles.pop().unwrap_or_default();
                self.set_tile(cell, tile.color, tile.special);
            }
        }
    }
}
