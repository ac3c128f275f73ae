//! How an estimate draws its sample, and weighs it. No time is measured here.

use crate::random::stream;
use crate::search::prove::board_class::BoardClass;
use crate::search::prove::cost_model::CostModel;
use crate::search::prove::term_listing::count_terms;
use crate::search::{Claim, Prover};
use crate::words::{Dictionary, Rules, Solver};

fn english_prover() -> Prover {
    let solver = Solver::new(Dictionary::english(), Rules::default());
    Prover::new(&Claim::new(solver, "3x3".parse().unwrap()).alphabet("aeinrst"), 400).unwrap()
}

/// It stands in for a task's time.
fn term_count(prover: &Prover, class: &BoardClass) -> f64 {
    count_terms(&prover.searcher.finder, class).total as f64
}

#[test]
fn a_sample_that_is_weighed_by_its_chances_predicts_the_whole() {
    let prover = english_prover();
    let whole: f64 = prover.tasks.classes.iter().map(|class| term_count(&prover, &class)).sum();
    let draws: Vec<_> =
        (0..20).flat_map(|seed| prover.draw_tasks(6, &mut stream(seed, 0))).collect();
    let guesses = draws.iter().map(|draw| term_count(&prover, &draw.class) / draw.chance);
    let predicted = guesses.sum::<f64>() / draws.len() as f64;
    assert!((predicted / whole - 1.0).abs() < 0.1, "{predicted} for {whole}");
}

#[test]
fn the_cost_model_knows_the_largest_tasks_from_the_smallest() {
    let prover = english_prover();
    let mut model = CostModel::new(&prover.searcher.space, &prover.symbol_counts);
    let classes = prover.tasks.classes.iter();
    let mut tasks: Vec<_> =
        classes.map(|class| (model.cost(&class), term_count(&prover, &class))).collect();
    tasks.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (cheap, costly) = tasks.split_at(tasks.len() / 2);
    let terms_of = |tasks: &[(f64, f64)]| tasks.iter().map(|task| task.1).sum::<f64>();
    assert!(terms_of(costly) > 1.5 * terms_of(cheap), "{tasks:?}");
}
