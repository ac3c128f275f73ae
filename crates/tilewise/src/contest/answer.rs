//! The judge's answers, from the engines that serve every other job.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::input::{Input, Promise};
use crate::grid::members;
use crate::letters::LetterGrid;
use crate::match3::best_swaps;
use crate::walks::Counter;
use crate::words::{Dictionary, Rules, ShortWord, Solver, TrigramFilter};
use crate::{Control, Error, Geometry, Grid, Moves, Result, Wrap, limits};

/// What the statement's answer says of one board.
#[derive(Debug, Clone, Default)]
pub(super) struct Verdict {
    pub count: usize,
    score: u64,
    longest: String,
}

/// Boggle, but short words count, and Q is Q.
pub(super) fn rules() -> Rules {
    let mut rules = Rules::default().min_length(1);
    rules.q_is_qu = false;
    rules
}

pub(super) fn torus() -> Counter {
    Counter::new().geometry(Geometry::new(Moves::King, Wrap::Both))
}

pub(super) fn boggle(text: &str) -> Result<String> {
    let line = |verdict: &Verdict| {
        let longest = if verdict.count == 0 { "-" } else { &verdict.longest };
        format!("{} {longest} {}\n", verdict.score, verdict.count)
    };
    Ok(verdicts(text)?.iter().map(line).collect())
}

pub(super) fn verdicts(text: &str) -> Result<Vec<Verdict>> {
    let mut input = Input::new(text);
    let [words] = input.counts(["word"], None)?;
    input.check(limits::check_words(words.count))?;
    // A look ahead at the boards spares keeping the words that are on none. If they are
    // malformed, that is reported in its turn.
    let ahead = input.at_last_number().and_then(|mut input| read_boards(&mut input, words).ok());
    let filter = ahead
        .filter(|grids| (1..=TrigramFilter::MOST_BOARDS).contains(&grids.len()))
        .map(|g| filter_for(&g))
        .transpose()?;
    let (mut short, mut long) = (Vec::with_capacity(words.count), Vec::new());
    for done in 0..words.count {
        if let Some(word) = input.short_word() {
            if filter.as_ref().is_none_or(|filter| filter.may_hold(word) != 0) {
                short.push(word);
            }
            continue;
        }
        match input.letters(words, done)? {
            word if word.len() <= 8 => short.extend(ShortWord::start_of(word)),
            word if word.len() <= limits::WORD_LETTERS => {
                long.extend((word.len() <= 16).then_some(word))
            }
            _ => return Err(input.fault("this is past the limit of 1,000 letters in a word")),
        }
    }
    let grids = read_boards(&mut input, words)?;

    let (mut verdicts, mut filter) = (Vec::with_capacity(grids.len()), filter);
    for grids in grids.chunks(TrigramFilter::MOST_BOARDS) {
        let filter = filter.take().map_or_else(|| filter_for(grids), Ok)?;
        verdicts.extend(find_short_words(&short, &filter, grids.len()));
    }
    if !long.is_empty() {
        let solver = Solver::new(Dictionary::from_words(long)?, rules());
        for (grid, verdict) in grids.iter().zip(&mut verdicts) {
            let solution = solver.solve(grid, &Control::new())?;
            verdict.score += solution.score();
            verdict.count += solution.count();
            if let Some(word) = solution.longest() {
                verdict.longest = word.text().to_ascii_uppercase();
            }
        }
    }
    Ok(verdicts)
}

fn read_boards(input: &mut Input, words: Promise) -> Result<Vec<Grid>> {
    let [boards] = input.counts(["board"], Some(words))?;
    if boards.count > limits::CELLS / 16 {
        return Err(input.fault("the boards are past the limit of 100 million cells in all"));
    }
    let grids = (0..boards.count).map(|done| input.grid(4, 4, boards, |_| done));
    let grids = grids.collect::<Result<_>>()?;
    input.end(boards).map(|()| grids)
}

fn filter_for(grids: &[Grid]) -> Result<TrigramFilter> {
    let letters = |tile: crate::Tile| tile.text.to_ascii_lowercase().chars().collect();
    let boards = grids.iter().map(|grid| LetterGrid::new(grid, Geometry::default(), letters));
    Ok(TrigramFilter::new(&boards.collect::<Result<Vec<_>>>()?)
        .expect("the boards are 4x4, of A to Z"))
}

fn find_short_words(words: &[ShortWord], filter: &TrigramFilter, boards: usize) -> Vec<Verdict> {
    let rules = rules();
    let points: [u64; 9] = std::array::from_fn(|length| rules.points_for_length(length));
    let (mut found, mut seen) = (vec![(0, 0, None); boards], FxHashSet::default());
    for &word in words {
        let chances = filter.may_hold(word);
        if chances == 0 || !seen.insert(word) {
            continue;
        }
        for board in members(filter.holders(word, chances).into()) {
            let (score, count, longest) = &mut found[board];
            *score += points[word.len()];
            *count += 1;
            *longest = Some((word.len(), Reverse(word))).max(*longest);
        }
    }
    let verdict = |(score, count, longest): (_, _, Option<(_, Reverse<ShortWord>)>)| Verdict {
        score,
        count,
        longest: longest.map(|(_, word)| word.0.capitals()).unwrap_or_default(),
    };
    found.into_iter().map(verdict).collect()
}

pub(super) fn walks(text: &str) -> Result<String> {
    let mut input = Input::new(text);
    let [rows, columns, strings] = input.counts(["row", "column", "string"], None)?;
    input.check(limits::check_words(strings.count))?;
    let grid = input.grid(rows.count, columns.count, rows, |row| row)?;
    let query = |done| match input.letters(strings, done)? {
        query if query.len() <= limits::QUERY_LETTERS => Ok(query),
        _ => Err(input.fault("this is past the limit of 100,000 letters in a query")),
    };
    let queries = (0..strings.count).map(query).collect::<Result<Vec<_>>>()?;
    input.end(strings)?;
    Ok(torus().count(&grid, &queries, &Control::new())?.iter().map(|n| format!("{n}\n")).collect())
}

pub(super) fn candy(text: &str) -> Result<String> {
    let mut input = Input::new(text);
    let [rows] = input.counts(["row"], None)?;
    let grid = input.grid(rows.count, rows.count, rows, |row| row)?;
    input.end(rows)?;
    match best_swaps(&grid, 1, &Control::new())?.first() {
        Some(swap) => Ok(format!("{}\n", swap.length)),
        None => Err(Error::impossible("there is no legal swap: no two adjacent candies differ")),
    }
}
