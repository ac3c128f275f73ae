//! Each limit, just below and just above, with memory capped.

use crate::{Folder, Run};

/// Runs a line in which `f` is a file of this text, with 1 GB of address space.
fn capped(text: impl AsRef<[u8]>, line: &str) -> Run {
    let folder = Folder::with(&[("f", text.as_ref())]);
    folder.run_after("ulimit -v 1000000", &format!("--threads 1 {line}"))
}

#[test]
fn cells() {
    let rows = |row: &str, count: usize| row.repeat(10_000).repeat(count);
    let plain = |count| ("ab".repeat(5000) + "\n").repeat(count);
    // The grid is read, and then the engine finds that it has no room.
    capped(plain(10_000), "count f ab").fails(2, "not enough memory");
    capped(plain(10_000), "match3 settle f").fails(2, "not enough memory");
    let dead = ("ab".repeat(2000) + "\n" + &"cd".repeat(2000) + "\n").repeat(2000);
    let folder = Folder::with(&[("f", dead.as_bytes())]);
    let crowd = folder.run_after(
        "export MALLOC_ARENA_MAX=1; ulimit -v 1000000",
        "match3 moves f --threads 16 --json",
    );
    assert_eq!(crowd.out, "{\"moves\":[]}\n", "{}", crowd.err);
    for text in [plain(10_001), rows("a", 10_001), rows("a,", 10_001), rows("/", 10_001)] {
        capped(text, "solve f").fails(2, "limit of 100 million cells");
    }
    for (text, line) in [
        ("10001 10000\nab", "solve f"),
        ("ab", "swap f --size 10001x10000"),
        ("a,", "generate --size 1000x1000 --count 101"),
    ] {
        capped(text, line).fails(2, "limit of 100 million cells");
    }
    let sparse = ",".repeat(20_000) + "a\n" + &"a,\n".repeat(20_000);
    capped(sparse, "solve f").fails(2, "limit of 100 million cells");
}

#[test]
fn words() {
    let words = "cat\n".repeat(10_000_000);
    assert_eq!(capped(&words, "solve cats --dict f --summary").out, "1 cat 1\n");
    let words = words + "act";
    capped(&words, "solve cats --dict f").fails(2, "line 10000001: the list is past the limit");
    capped(&words, "count cats --queries f").fails(2, "limit of 10 million words");
    capped(format!("10000001\n{words}"), "contest solve boggle f").fails(2, "10 million words");
}

#[test]
fn letters() {
    for letter in ["a", "é", "\u{10428}"] {
        let (grid, word) = (letter.repeat(4), letter.repeat(1000));
        let solve = format!("solve {grid} --dict f --reuse --rules plain --summary");
        assert_eq!(capped(&word, &solve).out, format!("1 {word} 1\n"));
        assert_eq!(capped(&word, "score --dict f /dev/stdin <<E\ncats\nE").out, "0\n");
        capped(word + letter, &solve).fails(2, "line 1: ");

        let (count, query) = (format!("count {grid} --queries f --mod 2"), letter.repeat(100_000));
        assert_eq!(capped(&query, &count).out, "0\n");
        let refused = capped(format!("cat\r\n\r\n{query}{letter}"), &count);
        refused.fails(2, "f: line 3: ");
        refused.fails(2, "limit of 100,000 letters");
    }
    let marks = format!("a{}", "\u{301}".repeat(60_000));
    capped(&marks, "solve cats --dict f").fails(2, "limit of 1,000 letters");
    capped(&marks, "solve f").fails(2, "limit of 100,000 bytes");
}

#[test]
fn bytes() {
    let folder = Folder::with(&[]);
    let file = std::fs::File::create(folder.0.path().join("f")).unwrap();
    for (length, cause) in [(1 << 30, "not enough memory"), ((1 << 30) + 1, "limit of 1 GiB")] {
        file.set_len(length).unwrap();
        for line in ["solve f", "solve a --dict f", "contest solve candy f", "match3 replay f"] {
            folder.run_after("ulimit -v 1000000", line).fails(2, cause);
        }
    }
    let rules = format!("points.3 = 7{}", " ".repeat((4 << 20) - 12));
    assert_eq!(capped(&rules, "solve cats --word cat --rules f --summary").out, "7 cat 1\n");
    for line in ["solve cats --rules f", "match3 playtest f", "generate --dice f"] {
        capped(rules.clone() + " ", line).fails(2, "limit of 4 MiB");
    }
}

#[test]
fn small_parts_take_no_more_memory_than_their_text() {
    let many = |part: &str| part.repeat(30_000_000);
    let summary = "solve f --word cat --summary";
    assert_eq!(capped(format!("ca{}ts", many("\n\n")), summary).out, "1 cat 1\n");
    capped(format!("1{}", many(" 1 1 1")), "contest solve walks f").fails(2, "expected the number");
    let replay = format!(r#"{{"format":1,"start":[{}""]}}"#, many(r#""","#));
    capped(replay, "match3 replay f").fails(2, "up to 32 rows");
}
