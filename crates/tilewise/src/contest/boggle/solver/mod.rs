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
#[cfg(all(test, not(kernel_tests_only)))]
mod tests;
mod trace;
mod word_tally;

use self::board::{Board, HalfPaths};
use self::filter::Filter;
use self::short_word::ShortWord;
use super::{CAPITALS, WORD_LENGTH, read_boards, read_word_count};
use crate::contest::case::{Lines, to_grid};
use crate::contest::reader::{DeclaredCount, Reader};
use crate::words::{Dictionary, Rules, Solver};
use crate::{Control, Result};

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
    let mut input = Reader::lenient(text);
    let word_count = read_word_count(&mut input)?;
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
    input: &Reader,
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
    input: &mut Reader<'a>,
    word_count: DeclaredCount,
    filter: Option<&Filter>,
) -> Result<Candidates<'a>> {
    let mut short = Vec::with_capacity(word_count.value);
    let mut long = Vec::new();
    let mut done = 0;
    loop {
        let left = word_count.value - done;
        done += match filter {
            Some(filter) => {
                read_short_words(input, left, &mut short, |word| filter.may_hold(word) != 0)
            }
            None => read_short_words(input, left, &mut short, |_| true),
        };
        if done == word_count.value {
            break;
        }
        let word = input.string(word_count, done, &CAPITALS, WORD_LENGTH)?;
        done += 1;
        if word.len() <= ShortWord::MOST_LETTERS {
            short.extend(ShortWord::start_of(word));
        } else if word.len() <= board::CELLS {
            long.push(word);
        }
    }
    Ok(Candidates { short, long })
}

/// Reads up to `most` words, for as long as each has up to 8 letters and is alone on the very next
/// line. Adds those that are `wanted` to `out`, and returns how many it read.
///
/// This is the fast form of [`Reader::string`], for 300,000 words.
#[inline(never)]
fn read_short_words(
    input: &mut Reader,
    most: usize,
    out: &mut Vec<ShortWord>,
    wanted: impl Fn(ShortWord) -> bool,
) -> usize {
    let mut rest = input.rest().as_bytes();
    let mut left = most;
    while left > 0
        && let Some((word, after)) = split_short_word(rest)
    {
        if wanted(word) {
            out.push(word);
        }
        rest = after;
        left -= 1;
    }
    input.advance(input.rest().len() - rest.len());
    most - left
}

/// If `bytes` begin with a line end, a short word and another line end: the word, and what follows it.
#[inline(always)]
fn split_short_word(bytes: &[u8]) -> Option<(ShortWord, &[u8])> {
    // A CRLF, the letters, and the first byte of the next line end.
    const WINDOW_BYTES: usize = 2 + ShortWord::MOST_LETTERS + 1;
    let window: &[u8; WINDOW_BYTES] = bytes.first_chunk()?;
    // Words of full length are the most common, and need not be measured.
    if let [b'\n', letters @ .., b'\n', _] = window
        && let Some(word) = ShortWord::full(*letters)
    {
        return Some((word, &bytes[1 + ShortWord::MOST_LETTERS..]));
    }
    let (start, letters) = match window {
        [b'\n', letters @ .., _, _] => (1, letters),
        [b'\r', b'\n', letters @ .., _] => (2, letters),
        _ => return None,
    };
    let word = ShortWord::leading(*letters)?;
    let end = start + word.len();
    matches!(window[end], b'\n' | b'\r').then(|| (word, &bytes[end..]))
}

/// Adds the words that are too long for the filter. Any of them is longer than every short word.
fn add_long_words(words: &[&str], boards: &[Lines], answers: &mut [BoardAnswer]) -> Result<()> {
    let solver = Solver::new(Dictionary::from_words(words)?, rules());
    for (board, answer) in boards.iter().zip(answers) {
        let solution = solver.solve(&to_grid(board)?, &Control::new())?;
        answer.score += solution.score();
        answer.count += solution.count();
        if let Some(word) = solution.longest() {
            answer.longest = word.text().to_ascii_uppercase();
        }
    }
    Ok(())
}
