//! An input as data: to print it, to explain its answer, and to make it smaller.

use std::fmt;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{Problem, answer, boggle};
use crate::match3::best_swaps;
use crate::text::plural;
use crate::words::{Dictionary, Order, Solver};
use crate::{Cell, Control, Grid, Result};

/// An explanation shows no more than is worth reading.
const SHOWN_GRIDS: usize = 3;
const SHOWN_STRINGS: usize = 20;
const SHOWN_WALKS: usize = 4;

/// Letters are removed one by one only from this many strings. A longer list is halved first.
const SHORTENED_STRINGS: usize = 100;

/// Rows of ASCII letters.
pub(super) type Rows = Vec<Vec<u8>>;

/// One input of a problem. It prints in the statement's layout.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Case {
    pub problem: Problem,
    /// Boggle's words, or the queries of Walks. Candy has none.
    pub strings: Rows,
    /// Boggle's boards, or the one grid of the other problems.
    pub grids: Vec<Rows>,
}

fn as_text(letters: &[u8]) -> &str {
    str::from_utf8(letters).expect("a case is ASCII")
}

fn as_lines(rows: &Rows) -> String {
    rows.iter().flat_map(|row| [as_text(row), "\n"]).collect()
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let string_count = self.strings.len();
        let strings = as_lines(&self.strings);
        let grids = self.grids.iter().map(as_lines).collect::<Vec<_>>().join("\n");
        let rows = self.grids[0].len();
        match self.problem {
            Problem::Boggle => {
                write!(f, "{string_count}\n{strings}\n{}\n{grids}", self.grids.len())
            }
            Problem::Walks => {
                let columns = self.grids[0][0].len();
                write!(f, "{rows} {columns} {string_count}\n{grids}{strings}")
            }
            Problem::Candy => write!(f, "{rows}\n{grids}"),
        }
    }
}

/// A way to make a case smaller or plainer. The result may be illegal.
#[derive(Debug, Clone)]
pub(super) enum Reduction {
    /// Replaces the case by the least that is legal.
    ToMinimal,
    RemoveGrids(Range<usize>),
    RemoveStrings(Range<usize>),
    /// Keeps one board, twice over, since Boggle needs two.
    KeepGrid(usize),
    RemoveLines {
        rows: Range<usize>,
        columns: Range<usize>,
    },
    RemoveLetter {
        string: usize,
        position: usize,
    },
    /// Replaces a tile by the filler.
    FillCell {
        grid: usize,
        row: usize,
        column: usize,
    },
}

/// How much a case holds. Every step of shrinking lowers it, so shrinking ends.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Complexity {
    pub bytes: usize,
    /// The tiles that are not the filler.
    tiles: usize,
}

impl Case {
    /// Why the answer is what it is.
    pub fn explain(&self) -> Result<String> {
        let strings: Vec<&str> = self.strings.iter().map(|string| as_text(string)).collect();
        let mut explanation = String::new();
        for (number, rows) in (1..).zip(&self.grids).take(SHOWN_GRIDS) {
            let grid: Grid = as_text(&rows.join(&b'\n')).parse()?;
            explanation += &match self.problem {
                Problem::Boggle => explain_boggle(number, &grid, &strings)?,
                Problem::Walks => explain_walks(&grid, &strings)?,
                Problem::Candy => explain_candy(&grid)?,
            };
        }
        Ok(explanation + "Cells are (row, column), counted from 0.\n")
    }

    /// Every way to reduce the case, those that remove the most first.
    pub fn reductions(&self) -> Vec<Reduction> {
        let mut reductions = vec![Reduction::ToMinimal];
        reductions.extend(halvings(self.grids.len()).map(Reduction::RemoveGrids));
        reductions.extend(halvings(self.strings.len()).map(Reduction::RemoveStrings));
        reductions.extend(self.grid_reductions());
        for (string, letters) in self.strings.iter().enumerate().take(SHORTENED_STRINGS) {
            for position in 0..letters.len() {
                reductions.push(Reduction::RemoveLetter { string, position });
            }
        }
        for (grid, rows) in self.grids.iter().enumerate() {
            for (row, tiles) in rows.iter().enumerate() {
                for column in 0..tiles.len() {
                    reductions.push(Reduction::FillCell { grid, row, column });
                }
            }
        }
        reductions
    }

    /// The reductions of the grids that suit the problem.
    fn grid_reductions(&self) -> Vec<Reduction> {
        let height = self.grids[0].len();
        let width = self.grids[0][0].len();
        let mut reductions = Vec::new();
        match self.problem {
            Problem::Boggle => reductions.extend((0..self.grids.len()).map(Reduction::KeepGrid)),
            Problem::Walks => {
                for rows in halvings(height) {
                    reductions.push(Reduction::RemoveLines { rows, columns: 0..0 });
                }
                for columns in halvings(width) {
                    reductions.push(Reduction::RemoveLines { rows: 0..0, columns });
                }
            }
            // The grid must stay square.
            Problem::Candy => {
                for rows in halvings(height) {
                    for columns in halvings(width).filter(|columns| columns.len() == rows.len()) {
                        reductions.push(Reduction::RemoveLines { rows: rows.clone(), columns });
                    }
                }
            }
        }
        reductions
    }

    pub fn reduced(&self, reduction: &Reduction) -> Self {
        let mut case = self.clone();
        match reduction.clone() {
            Reduction::ToMinimal => return Self::minimal(self.problem),
            Reduction::RemoveGrids(range) => {
                case.grids.drain(range);
            }
            Reduction::RemoveStrings(range) => {
                case.strings.drain(range);
            }
            Reduction::KeepGrid(kept) => case.grids = vec![self.grids[kept].clone(); 2],
            Reduction::RemoveLines { rows, columns } => {
                case.grids[0].drain(rows);
                for row in &mut case.grids[0] {
                    row.drain(columns.clone());
                }
            }
            Reduction::RemoveLetter { string, position } => {
                case.strings[string].remove(position);
            }
            Reduction::FillCell { grid, row, column } => {
                case.grids[grid][row][column] = self.filler()
            }
        }
        // The statement does not say how a repeated word counts, so no counterexample has one.
        if self.problem == Problem::Boggle {
            let mut seen = FxHashSet::default();
            case.strings.retain(|word| seen.insert(word.clone()));
        }
        case
    }

    pub fn complexity(&self) -> Complexity {
        let tiles = self.grids.iter().flatten().flatten();
        Complexity {
            bytes: self.to_string().len(),
            tiles: tiles.filter(|&&tile| tile != self.filler()).count(),
        }
    }

    /// The tile for a cell that does not matter.
    fn filler(&self) -> u8 {
        if self.problem == Problem::Walks { b'z' } else { b'Z' }
    }

    /// The least case that is legal.
    fn minimal(problem: Problem) -> Self {
        let rows = |text: &str| text.split_whitespace().map(Into::into).collect::<Rows>();
        let case = |strings, grids| Self { problem, strings, grids };
        match problem {
            Problem::Boggle => case(rows("Y Z"), vec![rows("ZZZZ ZZZZ ZZZZ ZZZZ"); 2]),
            Problem::Walks => case(rows("z"), vec![rows("zzz zzz zzz")]),
            Problem::Candy => case(Rows::new(), vec![rows("CZZ ZZZ ZZZ")]),
        }
    }
}

/// The halves of `0..length`, then its quarters, and so on down to single items.
fn halvings(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = std::iter::successors(Some(length / 2), |size| Some(size / 2));
    sizes.take_while(|&size| size > 0).flat_map(move |size| {
        (0..length).step_by(size).map(move |start| start..length.min(start + size))
    })
}

fn explain_boggle(number: usize, board: &Grid, words: &[&str]) -> Result<String> {
    let solver = Solver::new(Dictionary::from_words(words)?, boggle::rules());
    let solution = solver.solve(board, &Control::new())?;
    let mut text = format!("Board {number} holds {}:\n", plural(solution.count(), "word"));
    for word in solution.words(Order::Length).into_iter().take(SHOWN_STRINGS) {
        let points = plural(word.points() as usize, "point");
        text += &format!("  {}, {points}, at {}\n", word.text(), path_text(&word.path()));
    }
    Ok(text)
}

fn explain_walks(grid: &Grid, queries: &[&str]) -> Result<String> {
    let counter = answer::walk_counter();
    let control = Control::new();
    let counts = counter.count(grid, queries, &control)?;
    let mut text = String::new();
    for (query, count) in queries.iter().zip(counts).take(SHOWN_STRINGS) {
        let walks = plural(count.to_u64().unwrap_or(0) as usize, "walk");
        text += &format!("{query} has {walks}\n");
        for walk in counter.list(grid, query, SHOWN_WALKS, &control)? {
            text += &format!("  {}\n", path_text(&walk));
        }
    }
    Ok(text)
}

fn explain_candy(grid: &Grid) -> Result<String> {
    let Some(best) = best_swaps(grid, 1, &Control::new())?.pop() else { return Ok(String::new()) };
    let [from, to] = best.swap;
    let [first, last] = best.run;
    let length = best.length;
    Ok(format!("Swapping {from} and {to} leaves a run of {length} from {first} to {last}.\n"))
}

fn path_text(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}
