//! Damaged inputs of the contest problems.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use tilewise::Result;
use tilewise::contest::{Problem, Scale};

use crate::fuzzer::fuzz;

const BOGGLE_SIDE: usize = 4;
/// By a word's length. A longer word scores as the last.
const BOGGLE_POINTS: [u64; 9] = [0, 0, 0, 1, 1, 2, 3, 5, 11];

fn samples(problem: Problem) -> Vec<String> {
    (1..=3).map(|seed| problem.generate(Scale::Small, seed)).collect()
}

/// Solves an input, and checks that only an illegal one is refused.
fn solve(problem: Problem, input: &str) -> Result<String> {
    let is_legal = problem.validate(input).is_ok();
    problem.solve(input).inspect_err(|error| assert!(!is_legal, "legal, but refused: {error}"))
}

#[test]
fn walks() {
    fuzz(&samples(Problem::Walks), |input| solve(Problem::Walks, input).map(drop));
}

#[test]
fn candy() {
    fuzz(&samples(Problem::Candy), |input| solve(Problem::Candy, input).map(drop));
}

/// Boggle's validator calls its solver, so the two always agree. Each is held to a plain solver.
#[test]
fn boggle() {
    let mut samples = samples(Problem::Boggle);
    // Words of 8 letters and of more, a repeat, mixed case and CRLF are each read in their own way.
    samples.push(
        "5\r\nABCDHGFE\r\nabcdhgfei\r\nAFK\r\nafk\r\nQU\r\n\r\n1\r\nABCD\r\nEFGH\r\nIJKL\r\nQUOP\r\n"
            .into(),
    );
    let mut answered_inputs = BTreeSet::new();
    fuzz(&samples, |input| {
        let answer = solve(Problem::Boggle, input)?;
        let found = plain_boggle(input);
        assert_eq!(answer, found.iter().map(answer_line).collect::<String>());
        if found.iter().any(BTreeSet::is_empty) {
            assert!(Problem::Boggle.validate(input).is_err(), "a board holds no word");
        }
        answered_inputs.insert(input.to_owned());
        Ok(())
    });
    assert!(answered_inputs.len() > 50, "only {} answers were compared", answered_inputs.len());
}

/// The words on each board of a well-formed input.
fn plain_boggle(input: &str) -> Vec<BTreeSet<String>> {
    let input = input.trim_start_matches('\u{FEFF}').to_ascii_uppercase();
    let mut fields = input.split_whitespace();
    let word_count: usize = fields.next().unwrap().parse().unwrap();
    let words: Vec<&str> = fields.by_ref().take(word_count).collect();
    let board_count: usize = fields.next().unwrap().parse().unwrap();
    let rows: Vec<&str> = fields.collect();
    assert_eq!(rows.len(), board_count * BOGGLE_SIDE);

    let words_on = |rows: &[&str]| {
        let board = rows.concat();
        let is_on_board = |word: &&&str| can_spell(board.as_bytes(), word.as_bytes(), &[]);
        words.iter().filter(is_on_board).map(|&word| word.to_owned()).collect()
    };
    rows.chunks(BOGGLE_SIDE).map(words_on).collect()
}

/// Whether `path`, which spells the start of `word`, can be extended to spell all of it.
fn can_spell(board: &[u8], word: &[u8], path: &[usize]) -> bool {
    let Some(&letter) = word.get(path.len()) else { return true };
    (0..board.len()).any(|cell| {
        board[cell] == letter
            && !path.contains(&cell)
            && path.last().is_none_or(|&last| are_adjacent(last, cell))
            && can_spell(board, word, &[path, &[cell]].concat())
    })
}

fn are_adjacent(cell: usize, other: usize) -> bool {
    let rows_apart = (cell / BOGGLE_SIDE).abs_diff(other / BOGGLE_SIDE);
    let columns_apart = (cell % BOGGLE_SIDE).abs_diff(other % BOGGLE_SIDE);
    rows_apart <= 1 && columns_apart <= 1
}

fn answer_line(words: &BTreeSet<String>) -> String {
    let points = |word: &String| BOGGLE_POINTS[word.len().min(BOGGLE_POINTS.len() - 1)];
    let score: u64 = words.iter().map(points).sum();
    let longest = words.iter().min_by_key(|word| Reverse(word.len())).map_or("-", String::as_str);
    format!("{score} {longest} {}\n", words.len())
}
