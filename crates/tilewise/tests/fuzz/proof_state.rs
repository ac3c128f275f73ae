//! Damaged proof state. Each of its lines is a checksum and JSON: a header, and then findings.

use serde_json::Value;
use tempfile::TempDir;
use tilewise::Result;
use tilewise::search::Proof;
use xxhash_rust::xxh3::xxh3_64;

use crate::fuzzer::fuzz;

const STATE: &str = include_str!("../proof-format-1/shard-1-of-2.log");
/// No proof has more, and a header that claims more must not be given the memory for them.
const MOST_TASKS: u64 = 1 << 26;

fn merge(folder: &TempDir, state: &str) -> Result<Proof> {
    std::fs::write(folder.path().join("shard-0-of-1.log"), state)?;
    Proof::merge(&[folder])
}

/// The JSON of the stored header, and that of the stored findings, a line each.
fn header_and_findings() -> (&'static str, String) {
    let mut lines = STATE.lines().map(|line| line.split_once(' ').unwrap().1);
    let header = lines.next().unwrap();
    (header, lines.collect::<Vec<_>>().join("\n"))
}

/// Gives each line its right checksum, so that damage to it reaches the parser.
fn with_checksums(json_lines: &str) -> String {
    let with_checksum = |json: &str| format!("{:016x} {json}\n", xxh3_64(json.as_bytes()));
    json_lines.lines().map(str::trim_end).map(with_checksum).collect()
}

#[test]
fn checksums_keep_damage_out() {
    let folder = tempfile::tempdir().unwrap();
    let (header, _) = header_and_findings();
    let true_boards = merge(&folder, STATE).unwrap().boards();
    fuzz(&[STATE], |state| {
        let proof = merge(&folder, state)?;
        assert!(state.contains(header), "a damaged header was accepted");
        // Damage may lose tasks, but may never make up a board.
        assert!(proof.boards().iter().all(|board| true_boards.contains(board)));
        Ok(())
    });
}

#[test]
fn a_damaged_header_is_refused_or_is_of_another_proof() {
    let folder = tempfile::tempdir().unwrap();
    let (true_header, findings) = header_and_findings();
    let true_fields: Value = serde_json::from_str(true_header).unwrap();
    let mut refused_headers = 0;
    let mut other_proofs = 0;
    fuzz(&[true_header], |header| {
        let header = header.lines().next().unwrap_or_default();
        merge(&folder, &with_checksums(header)).inspect_err(|_| refused_headers += 1)?;

        let mut fields: Value = serde_json::from_str(header).unwrap();
        assert!((1..=2).contains(&fields["format"].as_u64().unwrap()));
        assert!((1..=MOST_TASKS).contains(&fields["tasks"].as_u64().unwrap()));

        // One size has several spellings.
        let size: tilewise::Size = fields["size"].as_str().unwrap().parse().unwrap();
        fields["size"] = size.to_string().into();
        let is_same_proof = fields == true_fields;
        let with_findings = merge(&folder, &with_checksums(&format!("{header}\n{findings}")));
        assert_eq!(with_findings.is_ok(), is_same_proof, "findings count for their own proof only");
        other_proofs += usize::from(!is_same_proof);
        Ok(())
    });
    assert!(refused_headers > 50, "only {refused_headers} headers were refused");
    assert!(other_proofs > 50, "only {other_proofs} changed headers were accepted");
}

#[test]
fn a_damaged_finding_is_refused_or_counts_for_one_task() {
    let folder = tempfile::tempdir().unwrap();
    let (header, true_findings) = header_and_findings();
    fuzz(&[true_findings], |findings| {
        let proof = merge(&folder, &with_checksums(&format!("{header}\n{findings}")))?;
        let mut missing_tasks: Vec<u64> = (0..proof.tasks()).collect();
        for finding in findings.lines().filter(|line| !line.trim().is_empty()) {
            let fields: Value = serde_json::from_str(finding.trim_end()).unwrap();
            missing_tasks.retain(|&task| fields["task"] != task);
        }
        assert_eq!(proof.pending(), missing_tasks);
        Ok(())
    });
}
