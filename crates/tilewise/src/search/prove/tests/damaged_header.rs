//! Saved state whose header is damaged is refused with the cause, and is left as it was.
//!
//! A header that is changed at random only fails its checksum. So most of these tests give the
//! changed header a right checksum, to reach the checks behind it.

use std::fs;
use std::path::PathBuf;

use serde_json::{Map, Value, json};
use tempfile::TempDir;

use super::small_prover;
use crate::search::prove::journal::line_with_checksum;
use crate::search::{Proof, Prover, Shard};
use crate::{Control, ErrorKind, Result};

const UNREADABLE: &str = "line 1: this is no proof state, or its header is damaged";

/// A folder with the state of a finished proof, and the lines that its journal had at first.
struct SavedProof {
    prover: Prover,
    folder: TempDir,
    journal: PathBuf,
    /// With its checksum, and without its line feed.
    header_line: String,
    findings: String,
}

impl SavedProof {
    fn new() -> Self {
        let prover = small_prover(2);
        let folder = tempfile::tempdir().unwrap();
        let mut proof = Proof::open(&prover, Shard::WHOLE, &folder).unwrap();
        prover.run(&mut proof, &Control::new()).unwrap();
        drop(proof);
        let journal = folder.path().join("shard-0-of-1.log");
        let text = fs::read_to_string(&journal).unwrap();
        let (header_line, findings) = text.split_once('\n').unwrap();
        Self { prover, folder, journal, header_line: header_line.into(), findings: findings.into() }
    }

    fn header(&self) -> Map<String, Value> {
        serde_json::from_str(&self.prover.tasks.header.to_json()).unwrap()
    }

    /// The journal with other JSON as its header, and the right checksum for that.
    fn with_header(&self, json: &str) -> String {
        line_with_checksum(json) + &self.findings
    }

    /// The journal with one key of its header set, or with that key removed.
    fn with_key(&self, key: &str, value: Option<Value>) -> String {
        let mut header = self.header();
        match value {
            Some(value) => header.insert(key.into(), value),
            None => header.remove(key),
        };
        self.with_header(&Value::Object(header).to_string())
    }

    fn resume(&self, shard: &str) -> Result<()> {
        Proof::open(&self.prover, shard.parse().unwrap(), &self.folder).map(drop)
    }

    fn merge(&self) -> Result<()> {
        Proof::merge(&[&self.folder]).map(drop)
    }

    /// Checks that `read` refuses a journal with these contents for `cause`, and writes nothing.
    #[track_caller]
    fn assert_refused(&self, contents: &str, cause: &str, read: impl Fn() -> Result<()>) {
        fs::write(&self.journal, contents).unwrap();
        let Err(error) = read() else { panic!("this was accepted: {contents:.400}") };
        let message = error.to_string();
        assert_eq!(error.kind(), ErrorKind::Input, "{message}");
        assert!(message.contains(cause), "expected {cause:?} in {message:?}");
        assert!(message.starts_with(self.folder.path().to_str().unwrap()), "{message}");
        assert!(fs::read_to_string(&self.journal).unwrap() == contents, "the journal was changed");
        let journal_and_its_lock = 2;
        assert_eq!(
            self.folder.path().read_dir().unwrap().count(),
            journal_and_its_lock,
            "a file was added"
        );
    }

    /// The same for every way to read state.
    #[track_caller]
    fn assert_always_refused(&self, contents: &str, cause: &str) {
        self.assert_refused(contents, cause, || self.resume("0/1"));
        self.assert_refused(contents, cause, || self.resume("1/2"));
        self.assert_refused(contents, cause, || self.merge());
        self.assert_refused(contents, cause, || Proof::saved_at_least(&self.folder).map(drop));
    }
}

#[test]
fn a_header_that_is_rewritten_with_no_change_is_accepted() {
    let saved = SavedProof::new();
    fs::write(&saved.journal, saved.with_key("at_least", Some(json!(2)))).unwrap();
    assert!(Proof::open(&saved.prover, Shard::WHOLE, &saved.folder).unwrap().is_complete());
    assert!(Proof::merge(&[&saved.folder]).unwrap().is_complete());
}

#[test]
fn a_wrong_value_is_named() {
    let saved = SavedProof::new();
    let cases = [
        ("size", json!("2x3"), "the size 2x3"),
        ("at_least", json!(3), "the threshold 3"),
        ("alphabet", json!("abc"), "the alphabet abc"),
        ("words", json!("0123456789abcdef"), "another word list"),
        ("min_length", json!(4), "other rules"),
        ("q_is_qu", json!(false), "other rules"),
        ("points", json!([]), "other rules"),
        ("tasks", json!(7), "another list of tasks"),
    ];
    assert_eq!(cases.len() + 1, saved.header().len(), "each key but the format has a case");
    for (key, value, cause) in cases {
        let contents = saved.with_key(key, Some(value));
        let cause = format!("this state was made with {cause};");
        saved.assert_refused(&contents, &cause, || saved.resume("0/1"));
        saved.assert_refused(&contents, &cause, || saved.resume("1/2"));
        // A merge has no prover to compare with, but the findings name their own header.
        let cause = "line 2: the finding is of another proof";
        saved.assert_refused(&contents, cause, || saved.merge());
    }
}

#[test]
fn a_value_that_no_proof_has_is_named() {
    let saved = SavedProof::new();
    for (key, value, cause) in [
        ("tasks", json!(0), "no proof has 0 tasks"),
        ("tasks", json!(u64::MAX), "no proof has 18446744073709551615 tasks"),
        ("size", json!("0x2"), "a bad value for \"size\""),
        ("size", json!("square"), "a bad value for \"size\""),
        ("at_least", json!(-1), "a bad value for \"at_least\""),
        ("points", json!([1, "two"]), "a bad value for \"points\""),
    ] {
        saved.assert_always_refused(&saved.with_key(key, Some(value)), cause);
    }
}

#[test]
fn a_missing_key_is_named() {
    let saved = SavedProof::new();
    for key in saved.header().keys() {
        let cause = format!("line 1: the header lacks the key \"{key}\"");
        saved.assert_always_refused(&saved.with_key(key, None), &cause);
    }
}

#[test]
fn a_value_of_another_type_is_named() {
    let saved = SavedProof::new();
    let values = [json!(null), json!(true), json!(1), json!("1"), json!([1]), json!({})];
    for (key, original) in saved.header() {
        let cause = format!("line 1: the header has a bad value for \"{key}\": invalid type");
        for value in &values {
            if std::mem::discriminant(value) != std::mem::discriminant(&original) {
                saved.assert_always_refused(&saved.with_key(&key, Some(value.clone())), &cause);
            }
        }
    }
}

#[test]
fn an_unknown_key_is_named() {
    let saved = SavedProof::new();
    let contents = saved.with_key("wrap", Some(json!(true)));
    saved.assert_always_refused(&contents, "line 1: the header has the unknown key \"wrap\"");
}

#[test]
fn an_unknown_format_is_named_whatever_its_keys() {
    let saved = SavedProof::new();
    for format in [0, 3, u32::MAX] {
        let cause = format!("this file has format {format}, and this release reads formats 1 to 2");
        saved.assert_always_refused(&saved.with_key("format", Some(json!(format))), &cause);
        let other_keys = json!({ "format": format, "classes": [] }).to_string();
        saved.assert_always_refused(&saved.with_header(&other_keys), &cause);
    }
}

#[test]
fn a_header_that_is_cut_short_before_findings_is_refused() {
    let saved = SavedProof::new();
    let first_finding = saved.findings.lines().next().unwrap();
    for length in 0..saved.header_line.len() {
        let start = &saved.header_line[..length];
        saved.assert_always_refused(&format!("{start}\n{}", saved.findings), UNREADABLE);
        // With no line feed either, the file looks much like one whose header was never finished.
        if length > 0 {
            saved.assert_always_refused(&format!("{start}{first_finding}"), UNREADABLE);
        }
    }
}

#[test]
fn json_that_is_cut_short_is_refused_even_with_a_right_checksum() {
    let saved = SavedProof::new();
    let json = saved.prover.tasks.header.to_json();
    for length in 1..json.len() {
        let cause = format!("line 1: bad JSON at column {length}: EOF while parsing");
        saved.assert_always_refused(&saved.with_header(&json[..length]), &cause);
    }
}

/// Such a file holds no finding, so resuming starts it afresh: `saved_state` tests that.
#[test]
fn a_file_that_ends_within_its_header_is_no_state_to_merge() {
    let saved = SavedProof::new();
    for length in 0..saved.header_line.len() {
        let contents = &saved.header_line[..length];
        saved.assert_refused(contents, "there is no proof state here", || saved.merge());
    }
}

#[test]
fn a_header_that_fails_its_checksum_is_refused() {
    let saved = SavedProof::new();
    let changed = saved.header_line.replace("\"at_least\":2", "\"at_least\":3");
    saved.assert_always_refused(&format!("{changed}\n{}", saved.findings), UNREADABLE);
    saved.assert_always_refused(&changed, UNREADABLE);
}

#[test]
fn a_journal_that_has_lost_its_line_feeds_is_not_written_over() {
    let saved = SavedProof::new();
    let one_line = format!("{} {}", saved.header_line, saved.findings.replace('\n', " "));
    saved.assert_always_refused(&one_line, UNREADABLE);
}

#[test]
fn the_findings_that_follow_a_zeroed_header_are_kept_for_their_own_proof_alone() {
    let saved = SavedProof::new();
    // The findings lie beyond all that is read of a first line.
    let zeroed = format!("{}{}{}", &saved.header_line[..30], "\0".repeat(100_000), saved.findings);
    let other_proof = || Proof::open(&small_prover(3), Shard::WHOLE, &saved.folder).map(drop);
    saved.assert_refused(&zeroed, "another proof", other_proof);

    saved.resume("0/1").unwrap();
    let mended = fs::read_to_string(&saved.journal).unwrap();
    assert_eq!(mended, format!("{}\n{}", saved.header_line, saved.findings));
}

#[test]
fn a_damaged_header_in_a_later_journal_is_named_too() {
    let saved = SavedProof::new();
    let later = saved.folder.path().join("shard-1-of-2.log");
    let contents = saved.with_key("size", None);
    fs::write(&later, &contents).unwrap();
    for outcome in [saved.resume("0/1"), saved.resume("1/2"), saved.merge()] {
        let message = outcome.unwrap_err().to_string();
        let cause = "shard-1-of-2.log: line 1: the header lacks the key \"size\"";
        assert!(message.ends_with(cause), "{message}");
        assert_eq!(fs::read_to_string(&later).unwrap(), contents);
    }
}
