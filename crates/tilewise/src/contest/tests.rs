//! The judge against plain solutions, and the stress test against those solutions with a slip each.

use super::case::Case;
use super::*;
use crate::testing::paths;
use crate::{Control, ErrorKind, Geometry, Grid, Moves, Wrap};

const PROBLEMS: [Problem; 3] = [Problem::Boggle, Problem::Walks, Problem::Candy];

/// A plain solution, which makes the slip that is named, if any.
fn solution(problem: Problem, input: &str, slip: &str) -> String {
    let Case { mut strings, grids, .. } = validate::read(problem, input).unwrap().0;
    let text = |bytes: &[u8]| String::from_utf8(bytes.into()).unwrap();
    let grid = |rows: &Vec<Vec<u8>>| text(&rows.join(&b'/')).parse::<Grid>().unwrap();
    let king = |wrap| Geometry::new(Moves::King, wrap);
    match problem {
        Problem::Boggle => {
            let board = |rows| {
                let wrap = if slip == "wraps" { Wrap::Columns } else { Wrap::None };
                let is_on = |word: &String| {
                    !paths(&grid(rows), king(wrap), slip == "reuses a cell", word).is_empty()
                };
                let mut found: Vec<_> =
                    strings.iter().map(|word| text(word)).filter(is_on).collect();
                found.retain(|word| slip != "skips short words" || word.len() > 2);
                let all = found.clone();
                found.retain(|word| {
                    slip != "stops at a prefix"
                        || !all.iter().any(|w| w != word && word.starts_with(w))
                });
                found.sort();
                if slip != "takes the last tie" {
                    found.reverse();
                }
                let score: u32 =
                    found.iter().map(|word| [0, 0, 0, 1, 1, 2, 3, 5, 11][word.len()]).sum();
                format!(
                    "{score} {} {}\n",
                    found.iter().max_by_key(|w| w.len()).map_or("", |w| w),
                    found.len()
                )
            };
            grids.iter().map(board).collect()
        }
        Problem::Walks => {
            if slip == "merges repeats" {
                strings.dedup();
            }
            let count = |query: &Vec<u8>| {
                let mut walks = paths(
                    &grid(&grids[0]),
                    king(Wrap::Both),
                    slip != "never returns",
                    &text(query),
                );
                let crosses = |w: &[crate::Cell]| {
                    w[0].row.abs_diff(w[1].row).min(w[0].column.abs_diff(w[1].column)) > 1
                };
                walks.retain(|walk| slip != "misses corners" || !walk.windows(2).any(crosses));
                walks.retain(|walk| slip != "stops at four letters" || walk.len() < 5);
                format!("{}\n", walks.len())
            };
            strings.iter().map(count).collect()
        }
        Problem::Candy => {
            let (side, mut best) = (grids[0].len(), 0);
            let limit = side - usize::from(slip == "skips the last lines");
            for (r, c, down) in
                (0..limit * limit * 2).map(|n| (n / 2 / limit, n / 2 % limit, n % 2))
            {
                let (mut rows, (r2, c2)) = (grids[0].clone(), (r + down, c + 1 - down));
                if r2 == side
                    || c2 == side
                    || rows[r][c] == rows[r2][c2]
                    || slip == "swaps only across" && down == 1
                {
                    continue;
                }
                (rows[r][c], rows[r2][c2]) = (rows[r2][c2], rows[r][c]);
                for line in 0..side {
                    let column: Vec<u8> = rows.iter().map(|row| row[line]).collect();
                    for (tiles, touched) in [(&rows[line], [r, r2]), (&column, [c, c2])] {
                        if slip != "looks only at touched lines" || touched.contains(&line) {
                            best = tiles
                                .chunk_by(|a, b| a == b)
                                .map(<[u8]>::len)
                                .fold(best, usize::max);
                        }
                    }
                }
            }
            format!("{best}\n")
        }
    }
}

fn stress(problem: Problem, slip: &str, seed: u64, cases: u64) -> Report {
    let program = |input: &str| Ok(Some(Outcome::Printed(solution(problem, input, slip))));
    Stress::new(problem).cases(cases).seed(seed).run(program, &Control::new()).unwrap()
}

#[test]
fn a_right_solution_passes() {
    for problem in PROBLEMS {
        assert_eq!(
            stress(problem, "", 1, 60),
            Report { cases: 60, counterexample: None, complete: true }
        );
    }
}

#[test]
fn each_usual_slip_is_caught_and_shrunk() {
    let slips: [&[&str]; 3] = [
        &["wraps", "reuses a cell", "skips short words", "stops at a prefix", "takes the last tie"],
        &["merges repeats", "never returns", "misses corners", "stops at four letters"],
        &["skips the last lines", "swaps only across", "looks only at touched lines"],
    ];
    for (problem, slips) in PROBLEMS.into_iter().zip(slips) {
        for (slip, seed) in slips.iter().flat_map(|slip| (0..3).map(move |seed| (slip, seed))) {
            let found = stress(problem, slip, seed, 300)
                .counterexample
                .unwrap_or_else(|| panic!("missed: {slip}"));
            assert!(found.input.len() < 100, "{slip}: {}", found.input);
            assert_eq!(found.expected, solution(problem, &found.input, ""));
            assert_ne!(found.expected, solution(problem, &found.input, slip));
        }
    }
}

#[test]
fn every_generated_input_is_legal_and_repeats_no_word() {
    for problem in PROBLEMS {
        for (scale, seeds) in
            [(Scale::Small, 1000), (Scale::Max, if problem == Problem::Boggle { 1 } else { 30 })]
        {
            for seed in 0..seeds {
                assert_eq!(
                    problem.validate(&problem.generate(scale, seed)),
                    Ok(vec![]),
                    "{problem:?} {seed}"
                );
            }
        }
    }
}

#[test]
fn layout_changes_no_answer() {
    for (problem, seed) in
        PROBLEMS.into_iter().flat_map(|problem| (0..20).map(move |seed| (problem, seed)))
    {
        let input = problem.generate(Scale::Small, seed);
        let untidy = ["\r\n", "\r", "  \n", "\n\n"].map(|ending| input.replace('\n', ending));
        for other in untidy.into_iter().chain([format!("\u{FEFF}\n{}", input.trim_end())]) {
            assert_eq!(problem.solve(&other), problem.solve(&input));
            assert!(Stress::new(problem).input(other.trim_start_matches('\u{FEFF}')).is_ok());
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
