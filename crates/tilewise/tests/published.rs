//! Answers that others have published. These need the folder that `TILEWISE_DATA` names.

use std::path::PathBuf;

use tilewise::contest::Problem;
use tilewise::words::{Dictionary, Rules, Scorer, Solver};
use tilewise::{Control, Encoding, Grid};

fn data_path(name: &str) -> PathBuf {
    let folder = std::env::var_os("TILEWISE_DATA").expect("TILEWISE_DATA names the data folder");
    PathBuf::from(folder).join(name)
}

fn read_data(name: &str) -> String {
    Encoding::default().load(data_path(name)).unwrap()
}

fn solver(word_list: &str) -> Solver {
    Solver::new(Dictionary::load(data_path(word_list)).unwrap(), Rules::default())
}

#[test]
#[ignore = "needs TILEWISE_DATA"]
fn the_best_boards() {
    let solver = solver("enable2k.txt");
    let scorer = Scorer::new(&solver).unwrap();
    let boards = [
        ("str/eae/dlp", 545, 267),
        ("pers/late/sind", 1651, 600),
        ("pers/latg/sine/ters", 3625, 1045),
        ("ligdr/manes/ietil/dsrac/sepes", 10406, 2344),
    ];
    for (board, score, words) in boards {
        let grid: Grid = board.parse().unwrap();
        let solution = solver.solve(&grid, &Control::new()).unwrap();
        assert_eq!(solution.score(), score, "{board}");
        assert_eq!(solution.count(), words, "{board}");
        assert_eq!(scorer.score(&grid, &Control::new()), Ok(score));
    }
}

#[test]
#[ignore = "needs TILEWISE_DATA"]
fn the_princeton_suite() {
    let table = read_data("princeton/expected.tsv");
    let cases: Vec<PrincetonCase> = table.lines().skip(1).map(PrincetonCase::parse).collect();
    assert_eq!(cases.len(), 46);
    for cases in cases.chunk_by(|case, next| case.word_list == next.word_list) {
        let solver = solver(&format!("princeton/{}", cases[0].word_list));
        let scorer = Scorer::new(&solver).unwrap();
        for case in cases {
            let grid: Grid = read_data(&format!("princeton/{}", case.board)).parse().unwrap();
            let solution = solver.solve(&grid, &Control::new()).unwrap();
            let longest = solution.longest().map_or("-", |word| word.text());
            assert_eq!(grid.size().to_string(), case.size, "{case:?}");
            assert_eq!(solution.score(), case.score, "{case:?}");
            assert_eq!(solution.count(), case.count, "{case:?}");
            assert_eq!(longest, case.longest, "{case:?}");
            assert_eq!(scorer.score(&grid, &Control::new()), Ok(case.score), "{case:?}");
        }
    }
}

/// A row of the table of answers to Princeton's Boggle assignment.
#[derive(Debug)]
struct PrincetonCase<'a> {
    word_list: &'a str,
    board: &'a str,
    size: String,
    score: u64,
    count: usize,
    longest: &'a str,
}

impl<'a> PrincetonCase<'a> {
    fn parse(row: &'a str) -> Self {
        let fields: Vec<&str> = row.split('\t').collect();
        let [word_list, board, rows, columns, score, _, count, longest, ..] = fields[..] else {
            panic!("the row {row:?} is too short");
        };
        Self {
            word_list,
            board,
            size: format!("{rows}x{columns}"),
            score: score.parse().unwrap(),
            count: count.parse().unwrap(),
            longest,
        }
    }
}

#[test]
#[ignore = "needs TILEWISE_DATA"]
fn the_official_samples() {
    let mut problems_tried = Vec::new();
    for entry in data_path("contest").read_dir().unwrap() {
        let file_name = entry.unwrap().file_name().into_string().unwrap();
        let Some(sample) = file_name.strip_suffix(".in") else { continue };
        let problem: Problem = sample.split('-').next().unwrap().parse().unwrap();
        let input = read_data(&format!("contest/{sample}.in"));
        let output = read_data(&format!("contest/{sample}.out"));
        assert_eq!(problem.solve(&input), Ok(output), "{sample}");
        assert_eq!(problem.validate(&input), Ok(vec![]), "{sample}");
        problems_tried.push(problem);
    }
    for problem in [Problem::Boggle, Problem::Walks, Problem::Candy] {
        assert!(problems_tried.contains(&problem), "there is no sample of {problem}");
    }
}
