//! A proof that was begun in format 1, at a size whose new proofs have other tasks.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::prove_all;
use crate::Control;
use crate::search::{Claim, Proof, Prover, Shard};
use crate::words::{Dictionary, Rules, Solver};

/// Shard 1/3 of [`prover`], as release 0.1.0 wrote it.
const SAVED: &str = include_str!("../../../../tests/proof-format-1-3x3/shard-1-of-3.log");
const TASKS: u64 = 102;

fn prover() -> Prover {
    let words = ["ate", "eat", "tea", "teas", "seat", "rest", "tear", "star", "tester", "street"];
    let solver = Solver::new(Dictionary::from_words(words).unwrap(), Rules::default());
    Prover::new(&Claim::new(solver, "3x3".parse().unwrap()), 14).unwrap()
}

fn folder_with(contents: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let journal = folder.path().join("shard-1-of-3.log");
    fs::write(&journal, contents).unwrap();
    (folder, journal)
}

#[test]
fn it_resumes_with_no_task_done_twice_or_lost() {
    let (folder, journal) = folder_with(SAVED);
    let mut proof = Proof::open(&prover(), Shard::WHOLE, &folder).unwrap();
    assert_eq!(proof.missing(), Vec::from_iter((0..TASKS).filter(|task| task % 3 != 1)));
    // A worker has a prover of its own, which has seen no state.
    let worker = prover();
    for task in proof.pending() {
        proof.add(worker.task(task, &Control::new()).unwrap()).unwrap();
    }
    drop(proof);

    let merged = Proof::merge(&[&folder]).unwrap();
    merged.check(&prover()).unwrap();
    assert!(merged.is_complete() && !merged.boards().is_empty());
    assert_eq!(merged.boards(), prove_all(&prover()));
    assert_eq!(fs::read_to_string(journal).unwrap(), SAVED);
    let added = fs::read_to_string(folder.path().join("shard-0-of-1.log")).unwrap();
    assert_eq!(added.lines().next(), SAVED.lines().next());
    assert_eq!(added.lines().count() as u64, 1 + TASKS - TASKS / 3);
}

#[test]
fn its_findings_outlive_a_zeroed_header() {
    let findings = SAVED.split_once('\n').unwrap().1;
    let (folder, _) = folder_with(&format!("{}\n{findings}", "\0".repeat(300)));
    let proof = Proof::open(&prover(), "1/3".parse().unwrap(), &folder).unwrap();
    assert_eq!(proof.tasks_done(), TASKS / 3);
}

#[test]
fn it_is_not_merged_with_a_new_proof() {
    let (old, _) = folder_with(SAVED);
    let new = tempfile::tempdir().unwrap();
    drop(Proof::open(&prover(), Shard::WHOLE, &new).unwrap());
    let error = Proof::merge(&[&old, &new]).unwrap_err().to_string();
    assert!(error.contains("this state has format 2 and the other has format 1"), "{error}");
}
