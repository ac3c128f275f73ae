//! Specials: which runs make them, and what they hit, alone or as a swapped pair.

use std::cmp::Reverse;

use super::runs::Run;
use super::{CellSet, PlainBoard};
use crate::match3::Special::{self, Bomb, ColorBomb, Column, Row};
use crate::match3::level::{LineDirection, SpecialPlacement};
use crate::match3::square::NO_COLOR;
use crate::match3::{Event, Square};

/// What specials do in one wave.
#[derive(Default)]
pub(super) struct Blast {
    /// The cells that they hit.
    pub cells: CellSet,
    /// The specials that have had their effect, and must not go off again.
    spent: CellSet,
}

impl PlainBoard<'_> {
    /// The effect of a swap of two specials, or of a colour bomb and any tile. Other swaps have none.
    pub(super) fn combine_specials(&mut self, swap: [usize; 2]) -> Blast {
        // A plain tile sorts first, and then lines, bombs and colour bombs.
        let mut by_strength = swap;
        by_strength.sort_by_key(|&cell| self.at(cell).special.map(Special::index));
        let [weaker, stronger] = by_strength;
        let centre = swap[1];
        let mut blast = Blast::default();
        let hit = match by_strength.map(|cell| self.at(cell).special) {
            [Some(ColorBomb), _] => self.cells_near(centre, |_, _| true),
            [partner, Some(ColorBomb)] => {
                // The partner is yet to go off, along with its copies.
                let same_color = self.tiles_of_color(self.at(weaker).color);
                self.set_off(stronger, same_color.clone(), &mut blast);
                if let Some(special) = partner {
                    self.copy_special(special, &same_color);
                }
                return blast;
            }
            [None, _] => return blast,
            [Some(Bomb), _] => self.cells_near(centre, |rows, columns| rows.max(columns) <= 2),
            [_, Some(Bomb)] => self.cells_near(centre, |rows, columns| rows.min(columns) <= 1),
            _ => self.cells_near(centre, |rows, columns| rows.min(columns) == 0),
        };
        self.set_off(swap[0], CellSet::new(), &mut blast);
        self.set_off(centre, hit, &mut blast);
        blast
    }

    /// Makes each plain, unlocked tile on `cells` this special.
    fn copy_special(&mut self, special: Special, cells: &CellSet) {
        for &cell in cells {
            let square = self.at(cell);
            if square.special.is_none() && square.lock == 0 {
                self.place_special(cell, special, square.color);
            }
        }
    }

    pub(super) fn place_special(&mut self, cell: usize, special: Special, color: u8) {
        self.put_piece(cell, Square { color, special: Some(special), ..Square::default() });
        self.events.push(Event::SpecialMade { cell: self.cell(cell), special, color });
    }

    /// Sets off every unlocked special in the runs or in the blast, then those that these hit, and so on.
    pub(super) fn set_off_specials(&mut self, in_runs: &CellSet, blast: &mut Blast) {
        loop {
            let mut going_off = in_runs | &blast.cells;
            going_off.retain(|cell| {
                let square = self.at(*cell);
                square.special.is_some() && square.lock == 0 && !blast.spent.contains(cell)
            });
            if going_off.is_empty() {
                return;
            }
            for cell in going_off {
                self.set_off(cell, self.cells_hit_from(cell), blast);
            }
        }
    }

    /// Spends the special on `cell`, and adds it and the cells that it `hits` to the blast.
    fn set_off(&mut self, cell: usize, hits: CellSet, blast: &mut Blast) {
        let special = self.at(cell).special.expect("only a special goes off");
        self.events.push(Event::SpecialSetOff {
            cell: self.cell(cell),
            special,
            blast: self.cell_list(&hits),
        });
        blast.spent.insert(cell);
        blast.cells.insert(cell);
        blast.cells.extend(hits);
    }

    /// The cells that the special on `cell` hits. Nothing stops a blast, not even a wall.
    fn cells_hit_from(&self, cell: usize) -> CellSet {
        match self.at(cell).special {
            None => CellSet::new(),
            Some(Row) => self.cells_near(cell, |rows, _| rows == 0),
            Some(Column) => self.cells_near(cell, |_, columns| columns == 0),
            Some(Bomb) => self.cells_near(cell, |rows, columns| rows.max(columns) <= 1),
            Some(ColorBomb) => {
                let by_color =
                    (1..=self.spec.colors() as u8).map(|color| self.tiles_of_color(color));
                by_color.min_by_key(|tiles| Reverse(tiles.len())).unwrap_or_default()
            }
        }
    }

    fn tiles_of_color(&self, color: u8) -> CellSet {
        CellSet::from_iter(self.cells_where(|square| square.color == color))
    }

    /// The cells, other than holes, that pass a test of their distance from `centre` in rows and in columns.
    fn cells_near(&self, centre: usize, test: impl Fn(usize, usize) -> bool) -> CellSet {
        let centre = self.cell(centre);
        let is_near = |&index: &usize| {
            let cell = self.cell(index);
            test(cell.row.abs_diff(centre.row), cell.column.abs_diff(centre.column))
        };
        self.cells_where(|_| true).into_iter().filter(is_near).collect()
    }

    /// The specials that `runs` make, each as its cell, its kind and its colour.
    pub(super) fn specials_earned(
        &self,
        mut runs: Vec<Run>,
        swapped: &[usize],
    ) -> Vec<(usize, Special, u8)> {
        let mut earned = Vec::new();
        while let Some(first) = runs.pop() {
            // Runs that cross form a group.
            let mut cells = first.cells.clone();
            let mut crossings = CellSet::new();
            let mut group = vec![first];
            while let Some(index) = runs.iter().position(|run| !run.cells.is_disjoint(&cells)) {
                let run = runs.remove(index);
                crossings.extend(&run.cells & &cells);
                cells.extend(&run.cells);
                group.push(run);
            }
            if let Some(special) = self.special_for_group(&group)
                && let Some(cell) = self.cell_for_special(cells, &crossings, swapped)
            {
                earned.push((
                    cell,
                    special,
                    if special == ColorBomb { NO_COLOR } else { self.at(cell).color },
                ));
            }
        }
        earned
    }

    /// The strongest special that a group of runs earns and the level allows.
    fn special_for_group(&self, group: &[Run]) -> Option<Special> {
        let allowed = self.spec.allowed_specials;
        let longest = group.iter().map(|run| run.cells.len()).max()?;
        let has_four_across = group.iter().any(|run| run.is_across && run.cells.len() >= 4);
        match (has_four_across, self.spec.rules.line_clears) {
            _ if allowed.color_bombs && longest >= 5 => Some(ColorBomb),
            _ if allowed.bombs && group.len() > 1 => Some(Bomb),
            _ if !allowed.lines || longest < 4 => None,
            (true, LineDirection::Along) | (false, LineDirection::Across) => Some(Row),
            _ => Some(Column),
        }
    }

    /// Of a group's unlocked cells: a swapped one, else the first crossing, else the middle one.
    fn cell_for_special(
        &self,
        mut cells: CellSet,
        crossings: &CellSet,
        swapped: &[usize],
    ) -> Option<usize> {
        cells.retain(|&cell| self.at(cell).lock == 0);
        let swapped_cell = match self.spec.rules.special_at {
            SpecialPlacement::Moved => swapped.iter().find(|cell| cells.contains(cell)),
            SpecialPlacement::Middle => None,
        };
        let middle = cells.iter().nth(cells.len().saturating_sub(1) / 2);
        swapped_cell.or(crossings.intersection(&cells).next()).or(middle).copied()
    }
}
