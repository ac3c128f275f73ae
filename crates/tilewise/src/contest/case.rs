//! An input as data: to print it, to explain its answer, and to make it smaller.

use std::fmt::{self, Write};

use super::{Problem, answer};
use crate::match3::best_swaps;
use crate::text::plural;
use crate::words::{Dictionary, Order, Solver};
use crate::{Cell, Control, Grid, Result};

/// Rows of ASCII letters.
pub(super) type Rows = Vec<Vec<u8>>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Case {
    pub problem: Problem,
    /// The dictionary or the queries.
    pub strings: Rows,
    pub grids: Vec<Rows>,
}

fn text(letters: &[u8]) -> &str {
    str::from_utf8(letters).expect("a case is ASCII")
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = |rows: &Rows| rows.iter().flat_map(|row| [text(row), "\n"]).collect::<String>();
        let (count, strings, grid) = (self.strings.len(), lines(&self.strings), &self.grids[0]);
        let grids = self.grids.iter().map(lines).collect::<Vec<_>>().join("\n");
        match self.problem {
            Problem::Boggle => write!(f, "{count}\n{strings}\n{}\n{grids}", self.grids.len()),
            Problem::Walks => {
                write!(f, "{} {} {count}\n{grids}{strings}", grid.len(), grid[0].len())
            }
            Problem::Candy => write!(f, "{}\n{grids}", grid.len()),
        }
    }
}

impl Case {
    /// Why the answer is what it is.
    pub fn explain(&self) -> Result<String> {
        /// The most lines or words that are worth reading.
        const SHOWN: usize = 20;
        let (mut out, control) = (String::new(), Control::new());
        let mut say = |line: String| writeln!(out, "{line}").expect("a string takes any text");
        let path = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ");
        let strings: Vec<&str> = self.strings.iter().map(|string| text(string)).collect();
        for (number, rows) in (1..).zip(&self.grids).take(3) {
            let grid: Grid = text(&rows.join(&b'\n')).parse()?;
            match self.problem {
                Problem::Boggle => {
                    let solver = Solver::new(Dictionary::from_words(&strings)?, answer::rules());
                    let solution = solver.solve(&grid, &control)?;
                    say(format!("Board {number} holds {}:", plural(solution.count(), "word")));
                    for word in solution.words(Order::Length).into_iter().take(SHOWN) {
                        let points = plural(word.points() as usize, "point");
                        say(format!("  {}, {points}, at {}", word.text(), path(&word.path())));
                    }
                }
                Problem::Walks => {
                    let counter = answer::torus();
                    for (query, count) in
                        strings.iter().zip(counter.count(&grid, &strings, &control)?).take(SHOWN)
                    {
                        say(format!(
                            "{query} has {}",
                            plural(count.to_u64().unwrap_or(0) as usize, "walk")
                        ));
                        counter
                            .list(&grid, query, 4, &control)?
                            .iter()
                            .for_each(|w| say(format!("  {}", path(w))));
                    }
                }
                Problem::Candy => {
                    for crate::match3::Swap { length, swap: [a, b], run: [first, last] } in
                        best_swaps(&grid, 1, &Control::new())?
                    {
                        say(format!(
                            "Swapping {a} and {b} leaves a run of {length} from {first} to {last}."
                        ));
                    }
                }
            }
        }
        Ok(out + "Cells are (row, column), counted from 0.\n")
    }

    /// Every way to make the case smaller or plainer, the boldest first. The result may be illegal.
    pub fn cuts(&self) -> Vec<Cut> {
        let spans = |length: usize| {
            let sizes = std::iter::successors(Some(length / 2), |size| Some(size / 2));
            let sizes = sizes.take_while(|&size| size > 0);
            sizes.flat_map(move |size| {
                (0..length).step_by(size).map(move |at| at..length.min(at + size))
            })
        };
        let (grid, mut cuts) = (&self.grids[0], vec![Cut::Everything]);
        cuts.extend(spans(self.grids.len()).map(Cut::Grids));
        cuts.extend(spans(self.strings.len()).map(Cut::Strings));
        match self.problem {
            Problem::Boggle => cuts.extend((0..self.grids.len()).map(Cut::AllButGrid)),
            Problem::Walks => {
                cuts.extend(spans(grid.len()).map(|rows| Cut::Lines(rows, 0..0)));
                cuts.extend(spans(grid[0].len()).map(|columns| Cut::Lines(0..0, columns)));
            }
            Problem::Candy => {
                for rows in spans(grid.len()) {
                    let alike = spans(grid.len()).filter(|columns| columns.len() == rows.len());
                    cuts.extend(alike.map(|columns| Cut::Lines(rows.clone(), columns)));
                }
            }
        }
        for (string, letters) in self.strings.iter().enumerate().take(100) {
            cuts.extend((0..letters.len()).map(|at| Cut::Letter(string, at)));
        }
        for (number, grid) in self.grids.iter().enumerate() {
            cuts.extend(grid.concat().iter().enumerate().map(|(cell, _)| Cut::Tile(number, cell)));
        }
        cuts
    }

    pub fn after(&self, cut: &Cut) -> Self {
        let mut case = self.clone();
        match cut.clone() {
            Cut::Everything => return Self::least(self.problem),
            Cut::Grids(span) => drop(case.grids.drain(span)),
            Cut::Strings(span) => drop(case.strings.drain(span)),
            Cut::AllButGrid(kept) => case.grids = vec![self.grids[kept].clone(); 2],
            Cut::Lines(rows, columns) => {
                case.grids[0].drain(rows);
                case.grids[0].iter_mut().for_each(|row| drop(row.drain(columns.clone())));
            }
            Cut::Letter(string, at) => drop(case.strings[string].remove(at)),
            Cut::Tile(grid, cell) => {
                let columns = self.grids[grid][0].len();
                case.grids[grid][cell / columns][cell % columns] = self.filler();
            }
        }
        // A repeated word would make the fault a matter of opinion.
        if self.problem == Problem::Boggle {
            let mut seen = rustc_hash::FxHashSet::default();
            case.strings.retain(|word| seen.insert(word.clone()));
        }
        case
    }

    /// Shrinking lowers this, so it ends.
    pub fn weight(&self) -> (usize, usize) {
        let tiles = self.grids.iter().flatten().flatten();
        (self.to_string().len(), tiles.filter(|&&tile| tile != self.filler()).count())
    }

    /// The tile for a cell that does not matter.
    fn filler(&self) -> u8 {
        if self.problem == Problem::Walks { b'z' } else { b'Z' }
    }

    fn least(problem: Problem) -> Self {
        let rows = |text: &str| text.split_whitespace().map(Into::into).collect::<Rows>();
        let (strings, grids) = match problem {
            Problem::Boggle => (rows("Y Z"), vec![rows("ZZZZ ZZZZ ZZZZ ZZZZ"); 2]),
            Problem::Walks => (rows("z"), vec![rows("zzz zzz zzz")]),
            Problem::Candy => (rows(""), vec![rows("CZZ ZZZ ZZZ")]),
        };
        Self { problem, strings, grids }
    }
}

type Span = std::ops::Range<usize>;

/// What to take away from a case.
#[derive(Debug, Clone)]
pub(super) enum Cut {
    Everything,
    Grids(Span),
    Strings(Span),
    AllButGrid(usize),
    /// Rows and columns.
    Lines(Span, Span),
    Letter(usize, usize),
    Tile(usize, usize),
}
