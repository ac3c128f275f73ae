//! The rules of a level, cell by cell, as the manual states them.

use std::collections::BTreeSet;

use crate::match3::Special::{self, Bomb, ColorBomb, Column, Row};
use crate::match3::Square;
use crate::match3::design::{BLOCKERS, Cascade, Counts, Design, JELLY, Place, SCORE, TILES, Way};

type Cells = BTreeSet<usize>;

#[derive(Clone)]
pub struct Plain<'a> {
    pub design: &'a Design,
    pub squares: Vec<Option<Square>>,
    pub counts: Counts,
}

#[derive(Clone)]
struct Run {
    across: bool,
    cells: Cells,
}

impl Plain<'_> {
    fn at(&self, cell: usize) -> Square {
        self.squares[cell].unwrap_or_default()
    }

    fn set(&mut self, cell: usize, color: u8, special: Option<Special>) {
        self.squares[cell] = Some(Square { color, special, ..self.at(cell) });
    }

    fn those(&self, test: impl Fn(usize) -> bool) -> Cells {
        (0..self.squares.len()).filter(|&cell| test(cell)).collect()
    }

    /// The cells that pass a test of their distance from `centre`, in rows and in columns.
    fn near(&self, centre: usize, test: impl Fn(usize, usize) -> bool) -> Cells {
        let width = self.design.size.columns();
        self.those(|c| {
            test((c / width).abs_diff(centre / width), (c % width).abs_diff(centre % width))
        })
    }

    fn runs(&self) -> Vec<Run> {
        let (rows, width) = (self.design.size.rows(), self.design.size.columns());
        let across =
            (0..rows).map(|row| (true, (0..width).map(|c| row * width + c).collect::<Vec<_>>()));
        let down =
            (0..width).map(|column| (false, (0..rows).map(|r| r * width + column).collect()));
        let mut runs = Vec::new();
        for (across, line) in across.chain(down) {
            for alike in line.chunk_by(|&a, &b| self.at(a).color == self.at(b).color) {
                if alike.len() >= 3 && self.at(alike[0]).color != 0 {
                    runs.push(Run { across, cells: alike.iter().copied().collect() });
                }
            }
        }
        runs
    }

    fn exchange(&mut self, [a, b]: [usize; 2]) {
        let (first, second) = (self.at(a), self.at(b));
        self.set(a, second.color, second.special);
        self.set(b, first.color, first.special);
    }

    pub fn has_run(&self) -> bool {
        !self.runs().is_empty()
    }

    pub fn legal(&mut self) -> Vec<[usize; 2]> {
        let (cells, width) = (self.squares.len(), self.design.size.columns());
        let across = (0..cells).filter(|a| (a + 1) % width != 0).map(|a| [a, a + 1]);
        let all = across.chain((width..cells).map(|b| [b - width, b]));
        all.filter(|&swap| {
            let squares = swap.map(|cell| self.at(cell));
            squares.iter().all(|square| square.has_tile()) && {
                self.exchange(swap);
                let matches = self.has_run();
                self.exchange(swap);
                matches
                    || squares.iter().all(|square| square.special.is_some())
                    || squares.iter().any(|square| square.special == Some(ColorBomb))
            }
        })
        .collect()
    }

    /// The cells that a pair blasts, and the specials that it uses up.
    fn pair(&mut self, [a, b]: [usize; 2]) -> (Cells, Cells) {
        let mut specials = [self.at(a).special, self.at(b).special];
        specials.sort_by_key(|special| special.map(|special| special as u8));
        let blast = match specials {
            [Some(ColorBomb), _] => self.those(|_| true),
            [other, Some(ColorBomb)] => {
                let (bomb, tile) = if self.at(a).color == 0 { (a, b) } else { (b, a) };
                let alike = self.those(|cell| self.at(cell).color == self.at(tile).color);
                for &cell in &alike {
                    self.set(cell, self.at(cell).color, self.at(cell).special.or(other));
                }
                return (&alike | &[bomb].into(), [bomb].into());
            }
            [None, _] => return Default::default(),
            [Some(Bomb), _] => self.near(b, |rows, columns| rows.max(columns) <= 2),
            [_, Some(Bomb)] => self.near(b, |rows, columns| rows.min(columns) <= 1),
            _ => self.near(b, |rows, columns| rows.min(columns) == 0),
        };
        (blast, [a, b].into())
    }

    fn effect(&self, cell: usize) -> Cells {
        let of_color = |color| self.those(|cell| self.at(cell).color == color);
        match self.at(cell).special {
            None => Cells::new(),
            Some(Row) => self.near(cell, |rows, _| rows == 0),
            Some(Column) => self.near(cell, |_, columns| columns == 0),
            Some(Bomb) => self.near(cell, |rows, columns| rows.max(columns) <= 1),
            Some(ColorBomb) => (1..=12).map(of_color).min_by_key(|all| !all.len()).unwrap(),
        }
    }

    /// Where the runs leave a special, and which.
    fn specials(&self, mut runs: Vec<Run>, moved: &[usize]) -> Vec<(usize, Special)> {
        let (Design { makes, rules, .. }, mut made) = (self.design, Vec::new());
        while let Some(first) = runs.pop() {
            let (mut cells, mut group, mut crossings) =
                (first.cells.clone(), vec![first], Cells::new());
            while let Some(at) = runs.iter().position(|run| !run.cells.is_disjoint(&cells)) {
                crossings.extend(&runs[at].cells & &cells);
                cells.extend(&runs[at].cells);
                group.push(runs.remove(at));
            }
            let longest = group.iter().map(|run| run.cells.len()).max().unwrap();
            let across = group.iter().any(|run| run.across && run.cells.len() >= 4);
            let special = match (across, rules.line_clears) {
                _ if makes.color_bombs && longest >= 5 => ColorBomb,
                _ if makes.bombs && group.len() > 1 => Bomb,
                _ if !makes.lines || longest < 4 => continue,
                (true, Way::Along) | (false, Way::Across) => Row,
                _ => Column,
            };
            let moved =
                moved.iter().find(|cell| rules.special_at == Place::Moved && cells.contains(cell));
            let middle = cells.iter().nth((cells.len() - 1) / 2);
            made.push((*moved.or(crossings.first()).or(middle).unwrap(), special));
        }
        made
    }

    fn fall(&mut self, supply: &mut impl FnMut() -> u8) {
        let width = self.design.size.columns();
        let open = self.those(|cell| self.squares[cell].is_some_and(|square| square.blocker == 0));
        for column in 0..width {
            let cells: Vec<usize> = open.iter().copied().filter(|c| c % width == column).collect();
            let mut tiles: Vec<_> =
                cells.iter().map(|&c| self.at(c)).filter(|s| s.has_tile()).collect();
            for &cell in cells.iter().rev() {
                let tile = tiles.pop().unwrap_or_default();
                self.set(cell, tile.color, tile.special);
            }
        }
        for cell in open {
            if !self.at(cell).has_tile() {
                self.set(cell, supply(), None);
            }
        }
    }

    /// Returns the number of waves.
    pub fn play(&mut self, swap: [usize; 2], mut supply: impl FnMut() -> u8) -> u32 {
        self.exchange(swap);
        let (mut pair, mut waves, points) = (self.pair(swap), 0, self.design.points);
        while self.has_run() || !pair.0.is_empty() {
            waves += 1;
            let (mut blast, mut spent) = std::mem::take(&mut pair);
            let matched: Cells = self.runs().into_iter().flat_map(|run| run.cells).collect();
            while let Some(&cell) = (&matched | &blast).iter().find(|&cell| !spent.contains(cell)) {
                spent.insert(cell);
                blast.extend(self.effect(cell));
            }
            let made = self.specials(self.runs(), if waves == 1 { &swap } else { &[] });
            let (before, mut counts) = (self.clone(), Counts::default());
            let beside = matched.iter().flat_map(|&cell| before.near(cell, |r, c| r + c == 1));
            for cell in &beside.collect::<Cells>() | &blast {
                if let Some(square) = self.squares[cell].as_mut().filter(|s| s.blocker > 0) {
                    square.blocker -= 1;
                    counts[BLOCKERS] += 1;
                }
            }
            for cell in &matched | &blast {
                if let Some(square) = self.squares[cell].as_mut().filter(|s| s.has_tile()) {
                    counts[TILES] += 1;
                    counts[JELLY] += u64::from(square.jelly > 0);
                    counts[BLOCKERS + usize::from(square.color)] += u64::from(square.color > 0);
                    *square = Square { jelly: square.jelly.saturating_sub(1), ..Square::default() };
                }
            }
            for &(cell, special) in &made {
                self.set(
                    cell,
                    if special == ColorBomb { 0 } else { before.at(cell).color },
                    Some(special),
                );
            }
            counts[SCORE] = counts[TILES] * u64::from(points.tile)
                + counts[JELLY] * u64::from(points.jelly)
                + counts[BLOCKERS] * u64::from(points.blocker)
                + made.len() as u64 * u64::from(points.special);
            counts[SCORE] *= if points.cascade == Cascade::Flat { 1 } else { waves.into() };
            self.counts.iter_mut().zip(counts).for_each(|(sum, more)| *sum += more);
            self.fall(&mut supply);
        }
        waves
    }
}
