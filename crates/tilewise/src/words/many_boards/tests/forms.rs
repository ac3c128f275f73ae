//! Which form of the kernel takes which boards. All give the same scores, so only this shows a
//! board that has fallen to a slower one.

use rand::RngExt;

use super::{grid, kernel_alone, score_texts, scorer_on, small_scorer};
use crate::random::stream;
use crate::simd::Kernel;
use crate::testing::{grid_of, spelled_walk};
use crate::words::many_boards::queue::BoardQueue;
use crate::words::testing::by_length;
use crate::words::{Dictionary, Rules, Scorer, Solver};
use crate::{Control, ErrorKind, Geometry, Grid};

#[derive(Debug, Clone, Copy, PartialEq)]
enum KernelForm {
    Vector,
    General,
}

impl KernelForm {
    /// The form that stands in for this one on `kernel`.
    fn on(self, kernel: Kernel) -> Self {
        if kernel.has_vectors() { self } else { Self::General }
    }

    /// The slower of the forms that `scorer` has run.
    fn slowest_of(scorer: Scorer) -> Self {
        let workspaces: Vec<_> = std::iter::from_fn(|| scorer.workspaces.take()).collect();
        assert!(!workspaces.is_empty(), "the kernel was never called");
        let is_general = workspaces.iter().any(|workspace| workspace.memory.has_run_general_form());
        if is_general { Self::General } else { Self::Vector }
    }
}

/// Random boards of so many letters and the `extra` tiles, and a solver with words from each board.
fn boards_with_words(
    (rows, columns): (usize, usize),
    letter_count: usize,
    extra: &[&str],
) -> (Vec<Grid>, Solver) {
    let random = &mut stream(0, 0);
    // There is no `q`, so that no letter id goes to the tile `qu`.
    let alphabet = ('a'..='z').filter(|&letter| letter != 'q').chain('가'..);
    let letters: Vec<String> = alphabet.take(letter_count).map(String::from).collect();
    let tiles: Vec<&str> =
        letters.iter().map(String::as_str).chain(extra.iter().copied()).collect();
    let grids: Vec<Grid> = (0..50).map(|_| grid_of(random, rows, columns, &tiles)).collect();
    let mut words = letters.clone();
    for grid in grids.iter().cycle().take(1000) {
        let cells = random.random_range(2..=7);
        words.push(spelled_walk(random, grid, Geometry::default(), cells));
    }
    (grids, Solver::new(Dictionary::from_words(words).unwrap(), by_length()))
}

#[test]
fn every_kernel_takes_and_finishes_the_boards_that_it_covers() {
    // The size, the letters and any other tiles, at the bounds of each variant of each form.
    let cases: [(_, _, &[&str], _); _] = [
        ((4, 4), 27, &[], KernelForm::Vector),
        ((4, 4), 32, &["."], KernelForm::Vector),
        ((2, 13), 27, &[], KernelForm::Vector),
        ((4, 8), 27, &[], KernelForm::Vector),
        ((4, 8), 32, &[], KernelForm::Vector),
        ((4, 4), 25, &["?"], KernelForm::Vector),
        ((4, 4), 32, &["?"], KernelForm::Vector),
        ((4, 8), 25, &["?"], KernelForm::Vector),
        ((4, 4), 25, &["th", "ing"], KernelForm::Vector),
        ((4, 6), 25, &["?", "th"], KernelForm::Vector),
        ((4, 4), 40, &[], KernelForm::Vector),
        ((3, 11), 27, &[], KernelForm::Vector),
        ((6, 8), 32, &[], KernelForm::Vector),
        ((8, 8), 32, &[], KernelForm::Vector),
        ((4, 8), 25, &["th"], KernelForm::Vector),
        ((7, 7), 25, &["?", "th"], KernelForm::Vector),
        ((4, 4), 3000, &[], KernelForm::Vector),
        ((4, 4), 33, &["?"], KernelForm::General),
        ((8, 8), 40, &[], KernelForm::General),
        ((6, 6), 3000, &[], KernelForm::General),
        ((5, 13), 27, &[], KernelForm::General),
        ((30, 30), 1100, &["?", "th"], KernelForm::General),
    ];
    let control = Control::new();
    for (size, letters, extra, form) in cases {
        let (grids, solver) = boards_with_words(size, letters, extra);
        let expected: Vec<u64> =
            grids.iter().map(|grid| solver.solve(grid, &control).unwrap().score()).collect();
        for kernel in Kernel::all() {
            let case = format!("{size:?} of {letters} letters and {extra:?} on {kernel:?}");
            let scorer = kernel_alone(kernel, &solver);
            assert_eq!(scorer.score_grids(&grids, &control).unwrap(), expected, "{case}");
            assert_eq!(KernelForm::slowest_of(scorer), form.on(kernel), "a batch: {case}");

            let scorer = kernel_alone(kernel, &solver);
            for (grid, &score) in grids.iter().zip(&expected) {
                assert_eq!(scorer.score(grid, &control).unwrap(), score, "{case}");
            }
            // Alone, only a plain board is worth the vectors.
            let is_plain = letters <= 32 && extra.iter().all(|&tile| tile == ".");
            let form = if is_plain { form } else { KernelForm::General };
            assert_eq!(KernelForm::slowest_of(scorer), form.on(kernel), "one at a time: {case}");
        }
    }
}

#[cfg(feature = "english")]
#[test]
fn every_kernel_finishes_rich_boards_with_a_full_word_list() {
    let solver = Solver::new(Dictionary::english(), Rules::preset("ruzzle").unwrap());
    let boards = [
        "pers/latg/sine/ters",
        "ligdr/manes/ietil/dsrac/sepes",
        "pers/l?tg/sine/ters",
        "pers/la[th]g/s[in]ne/ters",
        "p:TWers/la:TLtg/sin:DWe/te:DLrs",
    ];
    let score = |board| solver.solve(&grid(board), &Control::new()).unwrap().score();
    let expected = boards.map(score);
    for kernel in Kernel::all() {
        let scorer = kernel_alone(kernel, &solver);
        for (board, score) in boards.into_iter().zip(expected) {
            assert_eq!(score_texts(&scorer, &[board; 10]), [score; 10], "{board} on {kernel:?}");
        }
        assert_eq!(KernelForm::slowest_of(scorer), KernelForm::Vector.on(kernel), "{kernel:?}");
    }
}

#[test]
fn a_board_that_outgrows_the_kernel_is_solved_without_it() {
    let words: Vec<String> = (1..=40).map(|length| "a".repeat(length)).collect();
    let rules = Rules::preset("plain").unwrap();
    let solver = Solver::new(Dictionary::from_words(words).unwrap(), rules);
    let mut boards = Vec::new();
    for cells in [16, 25, 36] {
        boards.push("a".repeat(cells));
        boards.push("ab".repeat(cells)[..cells].to_owned());
        boards.push("b".repeat(cells));
    }
    for kernel in Kernel::all() {
        let scorer = scorer_on(kernel, &solver);
        assert_eq!(scorer.score_on_kernel(&grid(&boards[0])), None, "{kernel:?}");
        assert_eq!(score_texts(&scorer, &boards), [16, 4, 0, 25, 9, 0, 36, 6, 0], "{kernel:?}");
    }
}

#[test]
fn a_board_of_several_stints_stays_on_the_kernel_unless_it_is_stopped() {
    // The board has 100,000 paths of up to seven cells.
    let words: Vec<String> = (1..=7).map(|length| "a".repeat(length)).collect();
    let rules = Rules::preset("plain").unwrap();
    let solver = Solver::new(Dictionary::from_words(words).unwrap(), rules);
    let board = grid(&"a".repeat(16));
    let stopped = Control::new();
    stopped.cancel();
    for kernel in Kernel::all() {
        let scorer = kernel_alone(kernel, &solver);
        assert_eq!(scorer.score_on_kernel(&board), None, "{kernel:?}");
        assert_eq!(score_texts(&scorer, &[board.to_string()]), [7], "{kernel:?}");
        assert_eq!(scorer.score(&board, &Control::new()).unwrap(), 7, "{kernel:?}");
        let scored =
            BoardQueue::score(&scorer, &stopped, [&board], |queue, board| queue.push_grid(board));
        assert_eq!(scored.outcome.unwrap_err().kind(), ErrorKind::Stopped, "{kernel:?}");
    }
}

#[test]
fn score_on_kernel_answers_only_for_the_grids_that_the_kernel_takes() {
    let scorer = small_scorer();
    assert_eq!(scorer.score_on_kernel(&grid("[qu]it/été")), Some(2));
    assert_eq!(scorer.score_on_kernel(&grid("c?/ts")), Some(2));
    assert_eq!(scorer.score_on_kernel(&grid(&"cats".repeat(25))), Some(2));
    // These rules give letters no value, and the last board has too many cells.
    assert_eq!(scorer.score_on_kernel(&grid("c:DW a\nt s")), None);
    assert_eq!(scorer.score_on_kernel(&grid(&"c".repeat(33 * 33))), None);
}
