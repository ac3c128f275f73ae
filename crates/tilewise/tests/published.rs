//! Answers that others have published. These need the folder that `TILEWISE_DATA` names.

use std::path::PathBuf;

use tilewise::contest::Problem;
use tilewise::words::{Dictionary, Rules, Scorer, Solver};
use tilewise::{Control, Encoding, Grid};

fn data(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("TILEWISE_DATA").expect("TILEWISE_DATA names the data folder"))
        .join(name)
}

fn text(name: &str) -> String {
    Encoding::default().load(data(name)).unwrap()
}

fn solver(list: &str) -> Solver {
    Solver::new(Dictionary::load(data(list)).unwrap(), Rules::default())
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
        assert_eq!((solution.score(), solution.count()), (score, words));
        assert_eq!(scorer.score(&grid, &Control::new()), Ok(score));
    }
}

#[test]
#[ignore = "needs TILEWISE_DATA"]
fn the_princeton_suite() {
    let table = text("princeton/expected.tsv");
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 46);
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let solver = solver(&format!("princeton/{}", rows[0][0]));
        let scorer = Scorer::new(&solver).unwrap();
        for row in rows {
            let grid: Grid = text(&format!("princeton/{}", row[1])).parse().unwrap();
            let solution = solver.solve(&grid, &Control::new()).unwrap();
            assert_eq!(grid.size().to_string(), format!("{}x{}", row[2], row[3]));
            assert_eq!(
                [solution.score().to_string(), solution.count().to_string()],
                [row[4], row[6]],
                "{row:?}"
            );
            assert_eq!(solution.longest().map_or("-", |word| word.text()), row[7]);
            assert_eq!(scorer.score(&grid, &Control::new()), Ok(solution.score()));
        }
    }
}

#[test]
#[ignore = "needs TILEWISE_DATA"]
fn the_official_samples() {
    let files = std::fs::read_dir(data("contest")).unwrap().map(|entry| entry.unwrap().file_name());
    let samples: Vec<String> =
        files.filter_map(|name| Some(name.to_str()?.strip_suffix(".in")?.into())).collect();
    assert!(samples.len() >= 3);
    for sample in samples {
        let problem: Problem = sample.split('-').next().unwrap().parse().unwrap();
        let input = text(&format!("contest/{sample}.in"));
        assert_eq!(problem.solve(&input), Ok(text(&format!("contest/{sample}.out"))));
        assert_eq!(problem.validate(&input), Ok(vec![]));
    }
}
