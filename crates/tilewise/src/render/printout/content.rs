//! What a printout shows of each kind of puzzle. All its text is plain, and is escaped when laid out.

use crate::render::Picture;
use crate::render::svg::Drawing;
use crate::render::word_search_picture::WordSearchPicture;
use crate::text::plural;
use crate::words::{LengthCount, Order, Solution, Word};
use crate::wordsearch::{HiddenWord, WordSearch};
use crate::{Folding, Geometry, Moves, Result, Wrap};

#[derive(Debug, Clone)]
pub(super) struct Content {
    /// The line below the title, which says what to do.
    pub task: String,
    pub grid: Drawing,
    /// What a page shows in place of `grid`: a board in large capitals.
    pub page_grid: Option<Drawing>,
    /// The most millimetres that a page gives to each of the grid's pixels.
    pub largest_scale: f64,
    pub word_bank: Vec<String>,
    /// What a page shows in place of a word bank: the number of words of each length.
    pub word_counts: Vec<String>,
    pub is_right_to_left: bool,
    /// The grid with the answers on it, if they can be drawn.
    pub key_grid: Option<Drawing>,
    pub answers: Vec<AnswerGroup>,
}

/// Some answers under a heading.
#[derive(Debug, Clone)]
pub(super) struct AnswerGroup {
    pub heading: String,
    pub items: Vec<String>,
    /// Whether they are bonus words, which are set less boldly.
    pub is_minor: bool,
}

impl Content {
    /// What a page has below its grid.
    pub fn clues(&self) -> &[String] {
        if self.word_bank.is_empty() { &self.word_counts } else { &self.word_bank }
    }

    /// `capitals` is the folding that says what those are, if the board is to go on a page.
    pub fn of_board(
        picture: Picture,
        solution: &Solution,
        capitals: Option<Folding>,
    ) -> Result<Self> {
        let picture = picture.q_is_qu(solution.q_is_qu());
        let (common, bonus): (Vec<Word>, Vec<Word>) =
            solution.words(Order::Length).into_iter().partition(|word| word.is_common());
        let points = common.iter().map(|word| word.points()).sum::<u64>();
        let mut task =
            format!("Find {}, worth {}", plural(common.len(), "word"), plural(points, "point"));
        for rule in unusual_rules(picture.geometry) {
            task += &format!(" · {rule}");
        }
        let clue = |LengthCount { length, count }| {
            format!("{} of {}", plural(count, "word"), plural(length, "letter"))
        };

        let texts = |words: &[Word]| words.iter().map(|word| word.text().to_owned()).collect();
        let mut answers = Vec::new();
        for same in common.chunk_by(|word, next| word.length() == next.length()) {
            let heading = plural(same[0].length(), "letter");
            answers.push(AnswerGroup { heading, items: texts(same), is_minor: false });
        }
        if !bonus.is_empty() {
            answers.push(AnswerGroup {
                heading: "Bonus".into(),
                items: texts(&bonus),
                is_minor: true,
            });
        }
        Ok(Self {
            task,
            grid: picture.drawing()?,
            page_grid: capitals.map(|folding| picture.capitals(folding).drawing()).transpose()?,
            word_bank: Vec::new(),
            largest_scale: 0.55,
            word_counts: LengthCount::of(common).into_iter().map(clue).collect(),
            is_right_to_left: false,
            key_grid: None,
            answers,
        })
    }

    pub fn of_word_search(puzzle: &WordSearch, is_lowercase: bool) -> Self {
        let picture = WordSearchPicture::new(puzzle, is_lowercase);
        let (secret, listed): (Vec<_>, Vec<_>) =
            puzzle.words().iter().partition(|word| word.secret);
        let arrows: Vec<String> =
            puzzle.directions().iter().map(|direction| as_text(picture.arrow(direction))).collect();
        let mut task = format!("Find {}", plural(listed.len(), "word"));
        if !secret.is_empty() {
            task += &format!(", and {} more not listed", secret.len());
        }
        task += &format!(": {}", arrows.join(" "));

        let group = |heading: &str, words: &[&HiddenWord]| {
            let place_of = |word: &&HiddenWord| {
                let start = word.path[0];
                let arrow = as_text(picture.arrow(word.direction));
                format!("{} {},{} {arrow}", word.word, start.row + 1, start.column + 1)
            };
            AnswerGroup {
                heading: heading.into(),
                items: words.iter().map(place_of).collect(),
                is_minor: false,
            }
        };
        let mut answers = vec![group("Row, column", &listed), group("Not listed", &secret)];
        answers.retain(|group| !group.items.is_empty());
        if let Some((message, cells)) = puzzle.message() {
            task += &format!(
                " · The first {} left over spell a message",
                plural(cells.len(), "letter")
            );
            answers.push(AnswerGroup {
                heading: "Message".into(),
                items: vec![message.into()],
                is_minor: false,
            });
        }
        Self {
            task,
            grid: picture.bare(),
            largest_scale: 0.4,
            page_grid: None,
            word_counts: Vec::new(),
            word_bank: listed.iter().map(|word| word.word.clone()).collect(),
            is_right_to_left: puzzle.is_right_to_left(),
            key_grid: Some(picture.key()),
            answers,
        }
    }
}

/// An arrow with the selector that keeps a font from drawing it as an emoji.
fn as_text(arrow: char) -> String {
    format!("{arrow}\u{FE0E}")
}

/// What a reader must be told of a geometry, where it is not Boggle's.
fn unusual_rules(geometry: Geometry) -> impl Iterator<Item = &'static str> {
    let moves = match geometry.moves {
        Moves::King => None,
        Moves::Rook => Some("No diagonal steps"),
        Moves::Knight => Some("Step as a chess knight does"),
        Moves::Hex => Some("Each tile has six neighbours"),
        Moves::Line => Some("Words run in straight lines"),
    };
    let wrap = match geometry.wrap {
        Wrap::None => None,
        Wrap::Rows => Some("The top joins the bottom"),
        Wrap::Columns => Some("The left joins the right"),
        Wrap::Both => Some("Opposite edges join"),
    };
    moves.into_iter().chain(wrap)
}
