//! Puzzles to print: whole pages as HTML, or one long sheet as SVG.
//!
//! `content` says what is shown of each kind of puzzle. `pages` and `sheet` lay that out.

mod content;
mod pages;
mod sheet;

use self::content::Content;
use super::Picture;
use crate::Result;
use crate::names::parse_by_name;
use crate::words::{Puzzle, Solution};
use crate::wordsearch::WordSearch;

/// A size of paper. Parse one from its name.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

parse_by_name!(Paper, "paper");

/// Puzzles with their answer keys, ready to print.
///
/// ```
/// use tilewise::render::{Paper, Printout};
/// use tilewise::wordsearch::Maker;
///
/// let made = Maker::new(["cat", "dog"]).run(&tilewise::Control::new())?;
/// let html = Printout::of_word_searches(&made.puzzles, false).title("Cats & dogs").to_html(Paper::A4);
/// assert!(html.contains("Cats &amp; dogs"));
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Printout {
    title: Option<String>,
    /// What one puzzle is called where there is no title.
    noun: &'static str,
    puzzles: Vec<Content>,
}

impl Printout {
    /// Boards to trace words on, each with the number of its common words by length.
    pub fn of_boards(puzzles: &[Puzzle]) -> Result<Self> {
        let content_of = |puzzle: &Puzzle| {
            let picture = Picture::new(puzzle.grid()).geometry(puzzle.geometry());
            Content::of_board(picture, puzzle.solution(), Some(puzzle.folding()))
        };
        Ok(Self::of_board_contents(puzzles.iter().map(content_of).collect::<Result<_>>()?))
    }

    fn of_board_contents(puzzles: Vec<Content>) -> Self {
        Self { title: None, noun: "Puzzle", puzzles }
    }

    /// Word searches, each with its word bank. Their grids are in capitals unless `lowercase`.
    pub fn of_word_searches(puzzles: &[WordSearch], lowercase: bool) -> Self {
        let puzzles = puzzles.iter().map(|puzzle| Content::of_word_search(puzzle, lowercase));
        Self { title: None, noun: "Word search", puzzles: puzzles.collect() }
    }

    /// The heading of each puzzle. Where there are several, its number follows.
    #[must_use]
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.title = Some(title.into());
        self
    }

    /// A page for each puzzle, and then the keys. It needs no other file.
    pub fn to_html(&self, paper: Paper) -> String {
        pages::html(self, paper)
    }

    /// The puzzles one below another, each with its key under a line to fold along.
    pub fn to_svg(&self) -> String {
        sheet::svg(self)
    }

    fn name(&self) -> &str {
        self.title.as_deref().unwrap_or("Word puzzles")
    }

    /// Each puzzle with its heading.
    fn headed(&self) -> impl Iterator<Item = (String, &Content)> {
        (1..).zip(&self.puzzles).map(|(number, content)| match &self.title {
            Some(title) if self.puzzles.len() == 1 => (title.clone(), content),
            title => (format!("{} {number}", title.as_deref().unwrap_or(self.noun)), content),
        })
    }
}

/// Boards as [`Printout::to_svg`] draws them, each from a picture of your own.
///
/// ```
/// use tilewise::render::{Picture, puzzle_sheet};
/// use tilewise::words::{Dictionary, Rules, Solver};
///
/// let grid = "ca/ts".parse()?;
/// let solver = Solver::new(Dictionary::english(), Rules::default());
/// let solution = solver.solve(&grid, &tilewise::Control::new())?;
/// assert!(puzzle_sheet([(Picture::new(&grid), &solution)])?.contains(">cats<"));
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn puzzle_sheet<'a>(
    puzzles: impl IntoIterator<Item = (Picture<'a>, &'a Solution)>,
) -> Result<String> {
    let contents =
        puzzles.into_iter().map(|(picture, solution)| Content::of_board(picture, solution, None));
    Ok(Printout::of_board_contents(contents.collect::<Result<_>>()?).to_svg())
}
