//! Saved state: resuming from it, whose it is, and that format 1 stays as it is.

use std::fs;
use std::path::{Path, PathBuf};

use super::{prove_all, small_prover};
use crate::Control;
use crate::search::prove::header::StateFormat;
use crate::search::{Claim, Proof, Prover, Shard};
use crate::words::{Dictionary, Rules, Solver};

/// Shard 1/2 of `small_prover(2)`, as release 0.1.0 wrote it.
fn format_1_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/proof-format-1")
}

fn shard(text: &str) -> Shard {
    text.parse().unwrap()
}

#[test]
fn state_cut_off_at_any_byte_resumes_to_the_same_answer() {
    let prover = small_prover(2);
    let expected = prove_all(&prover);
    let folder = tempfile::tempdir().unwrap();
    let journal = folder.path().join("shard-0-of-1.log");
    // Finishes the saved proof, and returns the number of tasks that it lacked.
    let resume = || {
        let mut proof = Proof::open(&prover, Shard::WHOLE, &folder).unwrap();
        let pending = proof.pending();
        for &task in &pending {
            proof.add(prover.task(task, &Control::new()).unwrap()).unwrap();
        }
        assert_eq!(proof.boards(), expected);
        pending.len()
    };
    let tasks = resume();
    let whole = fs::read(&journal).unwrap();
    for length in 0..=whole.len() {
        fs::write(&journal, &whole[..length]).unwrap();
        // A line that lacks only its line feed still counts.
        let with_next_byte = &whole[..whole.len().min(length + 1)];
        let whole_lines = with_next_byte.iter().filter(|&&byte| byte == b'\n').count();
        let findings = whole_lines.saturating_sub(1);
        assert_eq!(resume(), tasks - findings, "cut at {length}");
        assert_eq!(resume(), 0);
    }
}

#[test]
fn state_belongs_to_one_proof_and_one_process() {
    let prover = small_prover(2);
    let other_prover = small_prover(3);
    let folder = tempfile::tempdir().unwrap();
    let mut proof = Proof::open(&prover, shard("0/2"), &folder).unwrap();
    let refusal = |prover, shard| Proof::open(prover, shard, &folder).unwrap_err().to_string();
    assert!(refusal(&prover, shard("0/2")).contains("another process"));
    assert!(refusal(&other_prover, shard("1/2")).contains("the threshold 2"));
    assert!(proof.add(other_prover.task(0, &Control::new()).unwrap()).is_err());
    prover.run(&mut proof, &Control::new()).unwrap();
    assert_eq!(Proof::merge(&[&folder, &folder]).unwrap().pending(), [1, 3, 5]);
}

#[test]
fn a_prover_refuses_the_finished_proof_of_another() {
    let prover = small_prover(1);
    let mut proof = Proof::new(&prover, Shard::WHOLE);
    prover.run(&mut proof, &Control::new()).unwrap();
    let error = small_prover(2).run(&mut proof, &Control::new()).unwrap_err();
    assert!(error.to_string().contains("the threshold 1"), "{error}");
}

#[test]
fn format_1_is_read_as_it_was_meant() {
    let prover = small_prover(2);
    let saved = Proof::merge(&[format_1_folder()]).unwrap();
    saved.check(&prover).unwrap();
    let mut fresh = Proof::new(&prover, shard("1/2"));
    prover.run(&mut fresh, &Control::new()).unwrap();
    assert!(!saved.boards().is_empty());
    assert_eq!(saved.boards(), fresh.boards());
}

#[test]
fn format_1_is_written_byte_for_byte() {
    let prover = small_prover(2);
    let folder = tempfile::tempdir().unwrap();
    let mut proof = Proof::open(&prover, shard("1/2"), &folder).unwrap();
    // This is the order in which the stored file has them.
    for task in [5, 1, 3] {
        proof.add(prover.task(task, &Control::new()).unwrap()).unwrap();
    }
    drop(proof);
    let read = |folder: &Path| fs::read_to_string(folder.join("shard-1-of-2.log")).unwrap();
    // Git may have checked the stored file out with CRLF.
    assert_eq!(read(folder.path()), read(&format_1_folder()).replace("\r\n", "\n"));
}

/// The tasks of a saved proof must mean in every release what they meant when it was begun.
#[test]
fn each_format_keeps_its_tasks() {
    let solver = Solver::new(Dictionary::english(), Rules::default());
    let all_letters = "abcdefghijklmnopqrstuvwxyz";
    let mut found = Vec::new();
    for (size, letters) in [
        ("3x3", all_letters),
        ("3x4", all_letters),
        ("4x4", all_letters),
        ("3x4", "aeilnst"),
        ("4x4", "aeilnst"),
    ] {
        let claim = Claim::new(solver.clone(), size.parse().unwrap()).alphabet(letters);
        let prover = Prover::new(&claim, 1).unwrap();
        found.push([StateFormat::One, StateFormat::Two].map(|format| {
            let classes = &prover.tasks_of(format).classes;
            let buckets = classes.iter().flat_map(|class| class.0);
            (
                classes.len(),
                buckets.fold(0u32, |hash, bucket| hash.wrapping_mul(31) ^ bucket.0 as u32),
            )
        }));
    }
    let expected = [
        [(102, 851472162), (12, 3175586272)],
        [(2496, 1862920504), (192, 2399605592)],
        [(1068363, 1898578344), (20655, 1190299980)],
        [(2496, 3583890272), (24, 3689339368)],
        [(1068363, 1684695864), (570, 1823932224)],
    ];
    assert_eq!(found, expected);
}

#[test]
fn the_log_itself_is_never_locked() {
    let folder = tempfile::tempdir().unwrap();
    let _in_use = Proof::open(&small_prover(2), Shard::WHOLE, &folder).unwrap();
    fs::File::open(folder.path().join("shard-0-of-1.log")).unwrap().try_lock().unwrap();
}

#[test]
fn a_file_system_without_locks_gets_a_note() {
    let no_locks = fs::TryLockError::Error(std::io::ErrorKind::Unsupported.into());
    let note = crate::search::prove::journal::note_on_lock(Err(no_locks)).unwrap();
    assert!(note.unwrap().contains("one process only"));
}
