//! The quick reader of boards' lines, against the grid reader.

use rand::RngExt;

use super::scorer_on;
use crate::random::Random;
use crate::simd::Kernel;
use crate::testing::{for_seeds, pick};
use crate::words::many_boards::kernel::KernelBoard;
use crate::words::{Dictionary, Rules, Scorer, Solver};
use crate::{GridReader, Size};

const USUAL_PIECES: &[&str] =
    &["a", "t", "E", "q", ".", "#", "?", "é", "가", "[th]", "[q]", "[?]", "a:TW", "[th]:dl"];
const ODD_PIECES: &[&str] = &[
    "/", ":", ":DL", ":XX", "[", "]", "[]", "[a]", "[a/t]", "[a t]", "[null]", "\u{301}",
    "\u{1100}", "\u{1161}", " ", ",", "-", "_", "|", "1", "x", "ß", "İ", "\"", "\u{200D}", "Qu",
    "\r",
];

fn scorer() -> Scorer {
    let words = ["ate", "the", "quit", "été", "가나다", "ass", "tax"];
    let rules = Rules::preset("ruzzle").unwrap();
    scorer_on(Kernel::Portable, &Solver::new(Dictionary::from_words(words).unwrap(), rules))
}

/// The line of a small board, which is often a little wrong.
fn any_line(random: &mut Random) -> String {
    let rows = random.random_range(1..=3);
    let columns = pick(random, &[rows, rows, 1, 2, 4]);
    let separator = pick(random, &["/", "/", ""]);
    let usual = &USUAL_PIECES[random.random_range(0..6)..][..random.random_range(1..=9)];
    let mut line = String::new();
    for row in 0..rows {
        for _ in 0..columns {
            let pieces = if random.random_ratio(1, 12) { ODD_PIECES } else { usual };
            line += pick(random, pieces);
        }
        if row + 1 < rows || random.random_ratio(1, 4) {
            line += separator;
        }
    }
    line
}

/// Whether the quick reader takes `line`. If so, it must read it as `reader` does.
fn is_taken(scorer: &Scorer, line: &str, reader: GridReader) -> bool {
    let index = scorer.index.as_ref().unwrap();
    let mut workspace = scorer.take_workspace(index);
    let mut quick = KernelBoard::default();
    let size = workspace.line_reader.read(&scorer.solver, &index.trie, line, reader, &mut quick);
    if let Some(size) = size {
        let grid = reader.read(line).unwrap_or_else(|error| panic!("{line:?}: {error}"));
        workspace.speller.load(&scorer.solver, &index.trie, &grid, &mut workspace.board);
        assert_eq!(size, grid.size, "{line:?}");
        assert_eq!(format!("{quick:?}"), format!("{:?}", workspace.board), "{line:?}");
    }
    scorer.workspaces.give(workspace);
    size.is_some()
}

#[test]
fn a_line_that_the_quick_reader_takes_is_read_as_the_grid_reader_reads_it() {
    let scorer = scorer();
    let mut taken = 0;
    for_seeds(20_000, |random| {
        let mut reader = GridReader::new().symbols(random.random_ratio(1, 5));
        if random.random_ratio(1, 4) {
            reader = reader.size(Size::new(pick(random, &[1, 2]), pick(random, &[2, 4])).unwrap());
        }
        taken += usize::from(is_taken(&scorer, &any_line(random), reader));
    });
    assert!(taken > 5000, "only {taken} lines were taken");
}

#[test]
fn the_quick_reader_takes_each_kind_of_tile() {
    let scorer = scorer();
    for line in ["ates", "AT/ES", "ate/", "a?/.e", "[th]e/[q]q", "a:DWt/[th]:TLe", "가나/다é"] {
        assert!(is_taken(&scorer, line, GridReader::new()), "{line}");
    }
}
