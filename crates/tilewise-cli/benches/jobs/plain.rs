//! The textbook method for each job, to measure against and to check answers with.

mod any_board;
mod neighbours;
mod swap;
mod walks;
mod words;

use std::fmt::Write;

pub use any_board::{AnyBoardSearch, PlainRules};
pub use neighbours::neighbour_lists;
pub use words::{WordSearch, points};

/// What a subcommand prints, given the texts of its files. For `swap` it is only the run's length.
pub fn answer(subcommand: &str, files: &[String]) -> String {
    let mut output = String::new();
    match (subcommand, files) {
        ("score", [word_list, boards]) => {
            let mut search = WordSearch::boggle(word_list);
            for board in boards.lines() {
                writeln!(output, "{}", search.score(board)).unwrap();
            }
        }
        ("solve", [word_list, grid]) => {
            output = WordSearch::boggle(word_list).for_one_board().summary(grid);
        }
        ("count", [grid, queries]) => {
            let rows = rows(grid);
            for query in queries.lines() {
                writeln!(output, "{}", walks::count(&rows, query.as_bytes())).unwrap();
            }
        }
        ("swap", [grid]) => output = swap::longest_run(&rows(grid)).to_string(),
        ("contest", [input]) => {
            let (words, boards) = input.split_once("\n\n").unwrap();
            let mut search = WordSearch::new(words.lines().skip(1));
            output.extend(boards.split("\n\n").map(|board| search.summary(board)));
        }
        _ => panic!("there is no plain method for {subcommand}"),
    }
    output
}

fn rows(grid: &str) -> Vec<&[u8]> {
    grid.lines().map(str::as_bytes).collect()
}
