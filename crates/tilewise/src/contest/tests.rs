//! The judge against plain solutions, and the stress test against those solutions with a bug each.

use super::case::Rows;
use super::*;
use crate::testing::paths;
use crate::{Cell, Control, ErrorKind, Geometry, Grid, Moves, Wrap};

const PROBLEMS: [Problem; 3] = [Problem::Boggle, Problem::Walks, Problem::Candy];

/// A mistake that solutions often make.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Bug {
    Wraps,
    ReusesACell,
    SkipsShortWords,
    StopsAtAPrefix,
    TakesTheLastTie,
    MergesRepeatedQueries,
    NeverRevisits,
    MissesCorners,
    StopsAtFourLetters,
    SkipsTheLastLines,
    SwapsOnlyAcross,
    ChecksOnlySwappedLines,
}

fn bugs_of(problem: Problem) -> &'static [Bug] {
    use Bug::*;
    match problem {
        Problem::Boggle => &[Wraps, ReusesACell, SkipsShortWords, StopsAtAPrefix, TakesTheLastTie],
        Problem::Walks => {
            &[MergesRepeatedQueries, NeverRevisits, MissesCorners, StopsAtFourLetters]
        }
        Problem::Candy => &[SkipsTheLastLines, SwapsOnlyAcross, ChecksOnlySwappedLines],
    }
}

fn as_text(letters: &[u8]) -> &str {
    str::from_utf8(letters).unwrap()
}

fn as_grid(rows: &Rows) -> Grid {
    as_text(&rows.join(&b'/')).parse().unwrap()
}

/// The output of a plain solution, which has `bug` if one is given.
fn plain_solution(problem: Problem, input: &str, bug: Option<Bug>) -> String {
    let (case, _notes) = validate::read(problem, input).unwrap();
    let strings: Vec<&str> = case.strings.iter().map(|string| as_text(string)).collect();
    match problem {
        Problem::Boggle => {
            case.grids.iter().map(|rows| plain_boggle(&as_grid(rows), &strings, bug)).collect()
        }
        Problem::Walks => plain_walks(&as_grid(&case.grids[0]), strings, bug),
        Problem::Candy => plain_candy(&case.grids[0], bug),
    }
}

fn plain_boggle(board: &Grid, words: &[&str], bug: Option<Bug>) -> String {
    const POINTS_BY_LENGTH: [u32; 9] = [0, 0, 0, 1, 1, 2, 3, 5, 11];
    let wrap = if bug == Some(Bug::Wraps) { Wrap::Columns } else { Wrap::None };
    let geometry = Geometry::new(Moves::King, wrap);
    let mut found = words.to_vec();
    found.retain(|word| !paths(board, geometry, bug == Some(Bug::ReusesACell), word).is_empty());
    if bug == Some(Bug::SkipsShortWords) {
        found.retain(|word| word.len() > 2);
    }
    if bug == Some(Bug::StopsAtAPrefix) {
        let all = found.clone();
        found.retain(|word| !all.iter().any(|prefix| prefix != word && word.starts_with(prefix)));
    }
    // In a tie, `max_by_key` takes the last.
    found.sort();
    if bug != Some(Bug::TakesTheLastTie) {
        found.reverse();
    }
    let longest = found.iter().max_by_key(|word| word.len()).unwrap_or(&"");
    let score: u32 = found.iter().map(|word| POINTS_BY_LENGTH[word.len()]).sum();
    format!("{score} {longest} {}\n", found.len())
}

fn plain_walks(grid: &Grid, mut queries: Vec<&str>, bug: Option<Bug>) -> String {
    if bug == Some(Bug::MergesRepeatedQueries) {
        queries.dedup();
    }
    let torus = Geometry::new(Moves::King, Wrap::Both);
    let wraps_both_ways = |[from, to]: &[Cell; 2]| {
        from.row.abs_diff(to.row) > 1 && from.column.abs_diff(to.column) > 1
    };
    let mut output = String::new();
    for query in queries {
        let mut walks = paths(grid, torus, bug != Some(Bug::NeverRevisits), query);
        if bug == Some(Bug::MissesCorners) {
            walks.retain(|walk| !walk.array_windows().any(wraps_both_ways));
        }
        if bug == Some(Bug::StopsAtFourLetters) {
            walks.retain(|walk| walk.len() <= 4);
        }
        output += &format!("{}\n", walks.len());
    }
    output
}

fn plain_candy(grid: &Rows, bug: Option<Bug>) -> String {
    let side = grid.len();
    let end = if bug == Some(Bug::SkipsTheLastLines) { side - 1 } else { side };
    let mut best = 0;
    for row in 0..end {
        for column in 0..end {
            let from = Cell { row, column };
            if column + 1 < side {
                best = best.max(run_after_swap(grid, from, Cell { row, column: column + 1 }, bug));
            }
            if row + 1 < side && bug != Some(Bug::SwapsOnlyAcross) {
                best = best.max(run_after_swap(grid, from, Cell { row: row + 1, column }, bug));
            }
        }
    }
    format!("{best}\n")
}

/// The longest run after two candies are swapped, or 0 if they are alike.
fn run_after_swap(grid: &Rows, from: Cell, to: Cell, bug: Option<Bug>) -> usize {
    if grid[from.row][from.column] == grid[to.row][to.column] {
        return 0;
    }
    let mut swapped = grid.clone();
    swapped[from.row][from.column] = grid[to.row][to.column];
    swapped[to.row][to.column] = grid[from.row][from.column];
    let longest_run = |line: &[u8]| line.chunk_by(u8::eq).map(<[u8]>::len).max().unwrap();
    let checks_all_lines = bug != Some(Bug::ChecksOnlySwappedLines);
    let mut longest = 0;
    for line in 0..swapped.len() {
        if checks_all_lines || line == from.row || line == to.row {
            longest = longest.max(longest_run(&swapped[line]));
        }
        if checks_all_lines || line == from.column || line == to.column {
            let column: Vec<u8> = swapped.iter().map(|row| row[line]).collect();
            longest = longest.max(longest_run(&column));
        }
    }
    longest
}

fn stress(problem: Problem, bug: Option<Bug>, seed: u64, cases: u64) -> Report {
    let program = |input: &str| Ok(Some(Outcome::Printed(plain_solution(problem, input, bug))));
    Stress::new(problem).cases(cases).seed(seed).run(program, &Control::new()).unwrap()
}

#[test]
fn a_right_solution_passes() {
    for problem in PROBLEMS {
        let report = stress(problem, None, 1, 60);
        assert_eq!(report, Report { cases: 60, counterexample: None, complete: true });
    }
}

#[test]
fn each_usual_bug_is_caught_and_shrunk() {
    for problem in PROBLEMS {
        for &bug in bugs_of(problem) {
            for seed in 0..3 {
                let report = stress(problem, Some(bug), seed, 300);
                let found = report.counterexample.unwrap_or_else(|| panic!("missed {bug:?}"));
                assert!(found.input.len() < 100, "{bug:?}: {}", found.input);
                assert_eq!(found.expected, plain_solution(problem, &found.input, None));
                assert_ne!(found.expected, plain_solution(problem, &found.input, Some(bug)));
            }
        }
    }
}

#[test]
fn every_generated_input_is_legal_and_repeats_no_word() {
    for problem in PROBLEMS {
        let large_inputs = if problem == Problem::Boggle { 1 } else { 30 };
        for (scale, seeds) in [(Scale::Small, 1000), (Scale::Max, large_inputs)] {
            for seed in 0..seeds {
                let notes = problem.validate(&problem.generate(scale, seed));
                assert_eq!(notes, Ok(vec![]), "{problem:?} {seed}");
            }
        }
    }
}

#[test]
fn layout_changes_no_answer() {
    for problem in PROBLEMS {
        for seed in 0..20 {
            let input = problem.generate(Scale::Small, seed);
            let line_ends = ["\r\n", "\r", "  \n", "\n\n"];
            let mut untidy = line_ends.map(|line_end| input.replace('\n', line_end)).to_vec();
            untidy.push(format!("\u{FEFF}\n{}", input.trim_end()));
            for other in untidy {
                assert_eq!(problem.solve(&other).unwrap(), problem.solve(&input).unwrap());
                assert!(Stress::new(problem).input(other.trim_start_matches('\u{FEFF}')).is_ok());
            }
        }
    }
}

#[test]
fn inputs_outside_the_bounds_are_answered() {
    let boards = "ABCD\nHGFE\nIJKL\nZZZZ\n\nQQQQ\nQQQQ\nQQQQ\nQQQQ\n\n".repeat(20);
    let input = format!("4\nABC\nABCDEFGHIJ\nABC\nQU\n\n40\n{boards}");
    assert_eq!(Problem::Boggle.solve(&input).unwrap(), "12 ABCDEFGHIJ 2\n0 - 0\n".repeat(20));
    assert_eq!(Problem::Walks.solve("1 2 2\nab\nab\nababab\n").unwrap(), "1\n1\n");
    assert_eq!(Problem::Candy.solve("2\nPP\nCC\n").unwrap(), "1\n");
    assert_eq!(Problem::Candy.solve("2\nPP\nPP\n").unwrap_err().kind(), ErrorKind::Impossible);
}

#[test]
fn a_malformed_input_names_its_line() {
    let faults = [
        (Problem::Candy, "99999999999\nCC\n", 1, "more than this input"),
        (Problem::Candy, "3\nCCP\nCC\nPPC\n", 3, "has 2 letters, not 3"),
        (Problem::Candy, "2\nCP\nCC\nPP\n", 4, "promises 2 rows, but more follow"),
        (Problem::Walks, "1 2 2\nab\na\n", 3, "promises 2 strings, but the list ends after 1"),
        (Problem::Boggle, "1\nAB\nCD\n\n0\n", 3, "promises 1 word, but more follow"),
        (Problem::Boggle, "2\nAB\n\n1\nAAAA\n", 4, "the list ends after 1"),
        (Problem::Boggle, "1\nA-B\n\n0\n", 2, "not just letters"),
    ];
    for (problem, input, line, cause) in faults {
        let error = problem.solve(input).unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn validate_names_the_first_broken_constraint() {
    let board = "AAAA\n".repeat(4);
    let faults = [
        (Problem::Candy, "2\nCP\nCC\n".into(), 1, "from 3 to 50"),
        (Problem::Candy, "3\nCCP \nCCC\nPPC\n".into(), 2, "space"),
        (Problem::Candy, "3\nCCP\nCXC\nPPC\n".into(), 3, "C, P, Z and Y"),
        (Problem::Candy, "3\nCCC\nCCC\nCCC\n".into(), 2, "differ"),
        (Problem::Walks, "3 3 1\naaa\naaa\naaa\naaaaaa\n".into(), 5, "at most 5"),
        (Problem::Walks, "3 3 1\naaa\naaa\naaa\na\n\n".into(), 6, "ended"),
        (Problem::Boggle, format!("2\nA\nB\n2\n{board}\n{board}"), 4, "blank line"),
        (Problem::Boggle, format!("2\nB\nC\n\n2\n{board}\n{board}"), 6, "holds no word"),
    ];
    for (problem, input, line, cause) in faults {
        let error = problem.validate(&input).unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains(cause), "{error}");
        assert_eq!(error.kind(), ErrorKind::Impossible);
    }
    assert_eq!(
        Problem::Boggle.validate(&format!("2\nA\nA\n\n2\n{board}\n{board}")).unwrap().len(),
        1
    );
}
