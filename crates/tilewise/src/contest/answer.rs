//! The judge's answers, from the engines that serve every other job.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::input::{DeclaredCount, LenientReader};
use super::{BOGGLE_SIDE, BOGGLE_WORD_LETTERS};
use crate::grid::members;
use crate::letters::LetterGrid;
use crate::match3::best_swaps;
use crate::walks::Counter;
use crate::words::{Dictionary, Rules, ShortWord, Solver, TrigramFilter};
use crate::{Control, Error, Geometry, Grid, Moves, Result, Tile, Wrap, limits};

const BOGGLE_CELLS: usize = BOGGLE_SIDE * BOGGLE_SIDE;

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
pub(super) fn boggle_rules() -> Rules {
    let mut rules = Rules::default().min_length(1);
    rules.q_is_qu = false;
    rules
}

/// Counts the contest's walks: a king's moves on a torus.
pub(super) fn walk_counter() -> Counter {
    Counter::new().geometry(Geometry::new(Moves::King, Wrap::Both))
}

pub(super) fn boggle(text: &str) -> Result<String> {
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
    let mut early_filter = filter_for_boards_ahead(&input, word_count)?;
    let words = read_words(&mut input, word_count, early_filter.as_ref())?;
    let boards = read_boards(&mut input, word_count)?;

    let mut answers = Vec::with_capacity(boards.len());
    for batch in boards.chunks(TrigramFilter::MOST_BOARDS) {
        let filter = match early_filter.take() {
            Some(filter) => filter,
            None => filter_for(batch)?,
        };
        answers.extend(find_short_words(&words.short, &filter, batch.len()));
    }
    if !words.long.is_empty() {
        add_long_words(&words.long, &boards, &mut answers)?;
    }
    Ok(answers)
}

/// A trigram filter for the boards at the end of the input, if one filter can take them all.
///
/// With it, the words that are on no board are dropped as they are read. A fault in the boards is
/// not reported here, since one in the words must come first.
fn filter_for_boards_ahead(
    input: &LenientReader,
    word_count: DeclaredCount,
) -> Result<Option<TrigramFilter>> {
    if let Some(mut ahead) = input.at_last_number()
        && let Ok(boards) = read_boards(&mut ahead, word_count)
        && (1..=TrigramFilter::MOST_BOARDS).contains(&boards.len())
    {
        return filter_for(&boards).map(Some);
    }
    Ok(None)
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
    filter: Option<&TrigramFilter>,
) -> Result<Candidates<'a>> {
    let mut short = Vec::with_capacity(word_count.value);
    let mut long = Vec::new();
    for done in 0..word_count.value {
        if let Some(word) = input.short_word() {
            if filter.is_none_or(|filter| filter.may_hold(word) != 0) {
                short.push(word);
            }
            continue;
        }
        let word = input.letters(word_count, done)?;
        if word.len() <= BOGGLE_WORD_LETTERS {
            short.extend(ShortWord::start_of(word));
        } else if word.len() <= BOGGLE_CELLS {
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
    if board_count.value > limits::CELLS / BOGGLE_CELLS {
        return Err(input.error("the boards are past the limit of 100 million cells in all"));
    }
    let mut boards = Vec::new();
    for done in 0..board_count.value {
        boards.push(input.grid(BOGGLE_SIDE, BOGGLE_SIDE, board_count, |_| done)?);
    }
    input.end(board_count)?;
    Ok(boards)
}

fn filter_for(boards: &[Grid]) -> Result<TrigramFilter> {
    let letters = |tile: Tile| tile.text.to_ascii_lowercase().chars().collect();
    let mut letter_grids = Vec::with_capacity(boards.len());
    for board in boards {
        letter_grids.push(LetterGrid::new(board, Geometry::default(), letters)?);
    }
    Ok(TrigramFilter::new(&letter_grids).expect("the boards are 4x4, of A to Z"))
}

/// The short words that have been found on one board so far.
#[derive(Clone, Default)]
struct ShortWordTotals {
    score: u64,
    count: usize,
    /// The greatest is the longest word and, among those, the first in the alphabet.
    longest: Option<(usize, Reverse<ShortWord>)>,
}

/// The answer for each of the filter's boards, from the short words alone.
fn find_short_words(
    words: &[ShortWord],
    filter: &TrigramFilter,
    boards: usize,
) -> Vec<BoardAnswer> {
    let rules = boggle_rules();
    let points_by_length: [u64; BOGGLE_WORD_LETTERS + 1] =
        std::array::from_fn(|length| rules.points_for_length(length));
    let mut totals = vec![ShortWordTotals::default(); boards];
    let mut seen = FxHashSet::default();
    for &word in words {
        let possible_boards = filter.may_hold(word);
        if possible_boards == 0 || !seen.insert(word) {
            continue;
        }
        for board in members(filter.holders(word, possible_boards).into()) {
            let total = &mut totals[board];
            total.score += points_by_length[word.len()];
            total.count += 1;
            total.longest = total.longest.max(Some((word.len(), Reverse(word))));
        }
    }
    let answer = |total: ShortWordTotals| BoardAnswer {
        score: total.score,
        count: total.count,
        longest: total.longest.map(|(_, Reverse(word))| word.capitals()).unwrap_or_default(),
    };
    totals.into_iter().map(answer).collect()
}

/// Adds the words that are too long for the filter. Any of them is longer than every short word.
fn add_long_words(words: &[&str], boards: &[Grid], answers: &mut [BoardAnswer]) -> Result<()> {
    let solver = Solver::new(Dictionary::from_words(words)?, boggle_rules());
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

pub(super) fn walks(text: &str) -> Result<String> {
    let mut input = LenientReader::new(text);
    let [rows, columns, query_count] = input.counts(["row", "column", "string"], None)?;
    input.at_this_line(limits::check_words(query_count.value))?;
    let grid = input.grid(rows.value, columns.value, rows, |row| row)?;
    let mut queries = Vec::new();
    for done in 0..query_count.value {
        let query = input.letters(query_count, done)?;
        if query.len() > limits::QUERY_LETTERS {
            return Err(input.error("this is past the limit of 100,000 letters in a query"));
        }
        queries.push(query);
    }
    input.end(query_count)?;
    let counts = walk_counter().count(&grid, &queries, &Control::new())?;
    Ok(counts.iter().map(|count| format!("{count}\n")).collect())
}

pub(super) fn candy(text: &str) -> Result<String> {
    let mut input = LenientReader::new(text);
    let [rows] = input.counts(["row"], None)?;
    let grid = input.grid(rows.value, rows.value, rows, |row| row)?;
    input.end(rows)?;
    match best_swaps(&grid, 1, &Control::new())?.first() {
        Some(swap) => Ok(format!("{}\n", swap.length)),
        None => Err(Error::impossible("there is no legal swap: no two adjacent candies differ")),
    }
}
