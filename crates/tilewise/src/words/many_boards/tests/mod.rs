//! What the scorer's tests share.

mod changes;
mod forms;
mod lines;
mod scores;

use crate::simd::Kernel;
use crate::words::{Dictionary, Rules, Scorer, Solver};
use crate::{Control, Grid, GridReader};

fn scorer_on(kernel: Kernel, solver: &Solver) -> Scorer {
    let mut solver = solver.clone();
    solver.kernel = Ok(kernel);
    Scorer::new(&solver).unwrap()
}

/// A scorer whose solver finds no word, so that a right score shows that the kernel took the board.
fn kernel_alone(kernel: Kernel, solver: &Solver) -> Scorer {
    let mut scorer = scorer_on(kernel, solver);
    scorer.solver.rules.min_length = usize::MAX;
    scorer
}

fn score_texts(scorer: &Scorer, boards: &[impl AsRef<str> + Sync]) -> Vec<u64> {
    scorer.score_all(boards, GridReader::new(), &Control::new()).unwrap()
}

/// A scorer of a few words, under the default rules.
fn small_scorer() -> Scorer {
    let dictionary = Dictionary::from_words(["cat", "cats", "quit", "été"]).unwrap();
    Scorer::new(&Solver::new(dictionary, Rules::default())).unwrap()
}

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}
