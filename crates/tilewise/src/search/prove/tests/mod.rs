//! Tests of the prover, and the helpers that they share.

mod damaged_header;
mod estimate;
mod fast_paths;
mod old_format;
mod saved_state;
mod soundness;
mod worked_example;

use crate::Control;
use crate::search::{Claim, Proof, Prover, Ranked, Shard};
use crate::words::{Dictionary, Rules, Solver};

/// A proof of six quick tasks. At a threshold of 2, it is the one in `tests/proof-format-1`.
fn small_prover(at_least: u64) -> Prover {
    let words = ["ate", "eat", "tea", "teas", "seat", "rest", "tear", "star"];
    let solver = Solver::new(Dictionary::from_words(words).unwrap(), Rules::default());
    Prover::new(&Claim::new(solver, "2x2".parse().unwrap()), at_least).unwrap()
}

/// The boards of the whole proof.
fn prove_all(prover: &Prover) -> Vec<Ranked> {
    let mut proof = Proof::new(prover, Shard::WHOLE);
    prover.run(&mut proof, &Control::new()).unwrap();
    assert!(proof.is_complete());
    proof.boards()
}
