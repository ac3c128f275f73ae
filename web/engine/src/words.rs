//! The Words tab.

use std::cell::RefCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tilewise::search::Ranked;
use tilewise::words::{Dictionary, Order, Word};
use tilewise::{Cell, Encoding};
use tilewise_requests::{
    Context, Generate, GridOptions, Host, ListRole, Optimize, Solve, Source, WordIndex, WordList,
    WordOptions,
};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::error::{Result, Thrown};
use crate::grid::{GridView, check_drawable_letters};

/// The most words that the page lists.
const MOST_LISTED: usize = 3000;

#[wasm_bindgen]
extern "C" {
    /// Sends the page a board while the worker is still busy.
    #[wasm_bindgen(js_name = postMessage)]
    fn post_board(board: &str);
}

/// The word list in use, and an index of it.
pub struct WordsInUse {
    english: Dictionary,
    own: Option<Dictionary>,
    /// The last index, with the JSON of its word options, so that a keystroke does not rebuild it.
    index: RefCell<Option<(String, Rc<WordIndex>)>>,
}

impl WordsInUse {
    pub fn new(english: Dictionary) -> Self {
        Self { english, own: None, index: None.into() }
    }

    fn put_in(&self, options: &mut WordOptions) {
        let list = self.own.as_ref().unwrap_or(&self.english);
        options.dictionary = Some(WordList::Loaded(list.clone()));
    }

    fn index(&self, options: &WordOptions, context: &Context) -> Result<Rc<WordIndex>> {
        let key = serde_json::to_string(options).map_err(Thrown::new)?;
        if let Some((known, index)) = &*self.index.borrow()
            && *known == key
        {
            return Ok(index.clone());
        }
        let mut options = options.clone();
        self.put_in(&mut options);
        let index = Rc::new(WordIndex::new(&options, context)?);
        self.index.replace(Some((key, index.clone())));
        Ok(index)
    }
}

#[derive(Deserialize, Tsify)]
pub struct SolveQuestion {
    #[serde(flatten)]
    request: Solve,
    /// List only the words that can pass through this cell.
    #[tsify(optional)]
    through: Option<Cell>,
}

#[derive(Serialize, Tsify)]
pub struct SolveView {
    grid: GridView,
    score: u64,
    count: usize,
    complete: bool,
    /// Whether a lone Q reads as Qu.
    q_is_qu: bool,
    /// The number of words through the chosen cell, or else of all the words.
    chosen: usize,
    /// How many of those are in `groups`.
    listed: usize,
    groups: Vec<WordGroup>,
}

/// The words of one length.
#[derive(Serialize, Tsify)]
pub struct WordGroup {
    length: usize,
    words: Vec<WordView>,
}

#[derive(Serialize, Tsify)]
pub struct WordView {
    text: String,
    points: u64,
    /// Cells by their place in reading order, which costs the page least to read.
    path: Vec<usize>,
}

#[derive(Deserialize, Tsify)]
pub struct ImproveQuestion {
    #[serde(flatten)]
    request: Optimize,
    /// The board to beat. It gives the size too.
    #[serde(flatten)]
    board: GridOptions,
}

#[wasm_bindgen]
impl Engine {
    /// Takes the word list in this file or, with none, the English one. Returns its length.
    pub fn load(&mut self, file: Option<Vec<u8>>) -> Result<usize> {
        let mut own = None;
        if let Some(bytes) = file {
            let text = Encoding::default().read(&bytes[..])?;
            let list = WordList::Source(Source::Text { text, name: None });
            own = Some(WordOptions::default().load(
                &list,
                ListRole::Dictionary,
                &Context::new(&self.notes),
            )?);
        }
        let words = &mut self.words;
        words.own = own;
        words.index.take();
        Ok(words.own.as_ref().unwrap_or(&words.english).entries().len())
    }

    /// The words on a grid.
    pub fn solve(&self, question: Ts<SolveQuestion>) -> Result<Ts<SolveView>> {
        let SolveQuestion { request, through } = question.to_rust()?;
        check_drawable_letters(&request.grid)?;
        let context = self.context(2);
        let index = self.words.index(&request.word_options, &context)?;
        let answer = request.run_with(Some(&index), &context)?;
        if let Some(note) = answer.spelling_note() {
            self.notes.note(note.into());
        }

        let through = through.map(|cell| answer.words_through(cell, &context)).transpose()?;
        let chosen = through.as_ref().unwrap_or(&answer.solution);
        let mut words = chosen.words(Order::Length);
        words.truncate(MOST_LISTED);
        let view = SolveView {
            grid: GridView::new(&answer.grid).moves(answer.geometry().moves()),
            score: answer.solution.score(),
            count: answer.solution.count(),
            complete: answer.solution.is_complete(),
            q_is_qu: answer.q_is_qu(),
            chosen: chosen.count(),
            listed: words.len(),
            groups: group_by_length(&words, answer.grid.size().columns()),
        };
        Ok(view.into_ts()?)
    }

    /// A board that meets the request.
    pub fn generate(&self, request: Ts<Generate>) -> Result<String> {
        self.one_board(request.to_rust()?)
    }

    /// A board from the dice of its size, if the words are English and there are such dice.
    pub fn roll(&self, request: Ts<Generate>) -> Result<String> {
        let mut request: Generate = request.to_rust()?;
        if self.words.own.is_none() {
            request.plan.use_dice_of_size();
        }
        self.one_board(request)
    }

    /// Posts each board that beats all before it. The page stops it by ending the worker.
    pub fn improve(&self, question: Ts<ImproveQuestion>) -> Result<()> {
        let ImproveQuestion { mut request, board } = question.to_rust()?;
        check_drawable_letters(&board)?;
        self.words.put_in(&mut request.plan.word_options);
        let word_options = request.plan.word_options.clone();
        let start =
            Solve { grid: board, word_options, ..Solve::default() }.run(&self.context(2))?;

        let score_to_beat = start.solution.score();
        request.plan.size = Some(start.grid.size());
        request.top = 1;
        request.run(&self.context(600), |best: &Ranked| {
            if best.score > score_to_beat {
                post_board(&best.board.to_string());
            }
        })?;
        Ok(())
    }
}

impl Engine {
    fn one_board(&self, mut request: Generate) -> Result<String> {
        self.words.put_in(&mut request.plan.word_options);
        let batch = request.run(&self.context(8))?.batch;
        if let Some(board) = batch.boards().next() {
            return Ok(board.to_string());
        }
        let hardest = batch.hardest().unwrap_or_default();
        Err(Thrown::new(format!("no board turned up in time; the hardest to meet was {hardest}")))
    }
}

fn group_by_length(words: &[Word], columns: usize) -> Vec<WordGroup> {
    let view = |word: &Word| WordView {
        text: word.text().into(),
        points: word.points(),
        path: word.path().iter().map(|cell| cell.row * columns + cell.column).collect(),
    };
    let groups = words.chunk_by(|first, second| first.length() == second.length());
    groups
        .map(|same| WordGroup { length: same[0].length(), words: same.iter().map(view).collect() })
        .collect()
}
