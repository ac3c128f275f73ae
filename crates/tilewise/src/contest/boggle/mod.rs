//! The judge's answer for Boggle: up to 300,000 short words, on a few boards of 4×4.
//!
//! The list is read once, so it is not worth a trie. Instead:
//!
//! 1. `filter` drops, as they are read, the words that are plainly on no board.
//! 2. `trace` looks for each of the rest on each board that may hold it.
//! 3. If that is too much work, `join` goes through the boards' paths, whose number is fixed.

mod board;
mod filter;
mod join;
mod short_word;
#[cfg(test)]
mod tests;
mod trace;
mod word_tally;

pub(super) use short_word::ShortWord;

use self::board::{Board, HalfPaths};
use self::filter::Filter;
use super::input::{DeclaredCount, LenientReader};
use super::{BOGGLE_SIDE, BOGGLE_WORD_LETTERS};
use crate::words::{Dictionary, Rules, Solver};
use crate::{Control, Grid, Result, limits};

/// Tracing may take this many steps, which cost about as much as a join.
const TRACE_BUDGET: usize = 600_000;

/// What Boggle's answer says of one board.
#[derive(Debug, Clone, Default)]
pub(super) struct BoardAnswer {
    /// How many different words the board holds.
    pub count: usize,
    score: u64,
    /// The longest word, in capitals. In a tie, it is the first in the alphabet.
    longest: String,
}

/// The contest's rules for Boggle: short words count, and Q is only Q.
pub(super) fn rules() -> Rules {
    let mut rules = Rules::default().min_length(1);
    rules.q_is_qu = false;
    rules
}

pub(super) fn solve(text: &str) -> Result<String> {
    let mut output = String::new();
    for answer in board_answers(text)? {
        let longest = if answer.count == 0 { "-" } else { &answer.longest };
        output += &format!("{} {longest} {}\n", answer.score, answer.count);
    }
    Ok(output)
}

/// Solves each board of a Boggle input.
pub(super) fn board_answers(text: &str) -> Result<Vec<BoardAnswer>> {
    let mut input = LenientReader::new(text);
    let [word_count] = input.counts(["word"], None)?;
    input.at_this_line(limits::check_words(word_count.value))?;
    let paths = HalfPaths::new();
    let mut early_filter = filter_for_boards_ahead(&input, word_count, &paths);
    let words = read_words(&mut input, word_count, early_filter.as_ref())?;
    let boards = read_boards(&mut input, word_count)?;

    let mut answers = Vec::with_capacity(boards.len());
    for batch in boards.chunks(board::MOST_BOARDS) {
        let batch: Vec<Board> = batch.iter().map(Board::new).collect();
        let filter = early_filter.take().unwrap_or_else(|| Filter::new(&batch, &paths));
        let totals = trace::find_words(&words.short, &batch, &filter, TRACE_BUDGET)
            .unwrap_or_else(|| join::find_words(&words.short, &batch, &filter, &paths));
        answers.extend(totals.answers(batch.len()));
    }
    if !words.long.is_empty() {
        add_long_words(&words.long, &boards, &mut answers)?;
    }
    Ok(answers)
}

/// A filter for the boards at the end of the input, if one filter can take them all.
///
/// With it, the words that are on no board are dropped as they are read. A fault in the boards is
/// not reported here, since one in the words must come first.
fn filter_for_boards_ahead(
    input: &LenientReader,
    word_count: DeclaredCount,
    paths: &HalfPaths,
) -> Option<Filter> {
    let grids = read_boards(&mut input.at_last_number()?, word_count).ok()?;
    if grids.len() > board::MOST_BOARDS {
        return None;
    }
    let boards: Vec<Board> = grids.iter().map(Board::new).collect();
    Some(Filter::new(&boards, paths))
}

/// The words of a Boggle input that could be on a board.
struct Candidates<'a> {
    short: Vec<ShortWord>,
    /// Words that are longer than the statement allows, but would fit on a board.
    long: Vec<&'a str>,
}

fn read_words<'a>(
    input: &mut LenientReader<'a>,
    word_count: DeclaredCount,
    filter: Option<&Filter>,
) -> Result<Candidates<'a>> {
    let mut short = Vec::with_capacity(word_count.value);
    let mut long = Vec::new();
    let mut done = 0;
    loop {
        let left = word_count.value - done;
        done += match filter {
            Some(filter) => input.short_words(left, &mut short, |word| filter.may_hold(word) != 0),
            None => input.short_words(left, &mut short, |_| true),
        };
        if done == word_count.value {
            break;
        }
        let word = input.letters(word_count, done)?;
        done += 1;
        if word.len() <= BOGGLE_WORD_LETTERS {
            short.extend(ShortWord::start_of(word));
        } else if word.len() <= board::CELLS {
            long.push(word);
        } else if word.len() > limits::WORD_LETTERS {
            return Err(input.error("this is past the limit of 1,000 letters in a word"));
        }
    }
    Ok(Candidates { short, long })
}

/// Reads the number of boards, the boards, and the end of the input.
fn read_boards(input: &mut LenientReader, word_count: DeclaredCount) -> Result<Vec<Grid>> {
    let [board_count] = input.counts(["board"], Some(word_count))?;
    if board_count.value > limits::CELLS / board::CELLS {
        return Err(input.error("the boards are past the limit of 100 million cells in all"));
    }
    let mut boards = Vec::new();
    for done in 0..board_count.value {
        boards.push(input.grid(BOGGLE_SIDE, BOGGLE_SIDE, board_count, |_| done)?);
    }
    input.end(board_count)?;
    Ok(boards)
}

/// Adds the words that are too long for the filter. Any of them is longer than every short word.
fn add_long_words(words: &[&str], boards: &[Grid], answers: &mut [BoardAnswer]) -> Result<()> {
    let solver = Solver::new(Dictionary::from_words(words)?, rules());
    for (board, answer) in boards.iter().zip(answers) {
        let solution = solver.solve(board, &Control::new())?;
        answer.score += solution.score();
        answer.count += solution.count();
        if let Some(word) = solution.longest() {
            answer.longest = word.text().to_ascii_uppercase();
        }
    }
    Ok(())
}
