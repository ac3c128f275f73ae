//! Each limit, just below and just above, with memory capped.

use crate::harness::{Folder, Run};

/// Leaves the command 1 GB of address space.
const CAP_MEMORY: &str = "ulimit -v 1000000";

/// Runs a line in which `file` is a file of this text.
fn run_capped(text: impl AsRef<[u8]>, line: &str) -> Run {
    Folder::empty().with_file("file", text).run_after(CAP_MEMORY, &format!("--threads 1 {line}"))
}

/// A grid of 10,000 columns.
fn wide_grid(rows: usize) -> String {
    ("ab".repeat(5000) + "\n").repeat(rows)
}

#[test]
fn a_grid_within_the_limit_may_still_lack_memory() {
    // The grid is read, and then the engine finds that it has no room.
    run_capped(wide_grid(10_000), "count file ab").refuses("not enough memory");
    run_capped(wide_grid(10_000), "match3 settle file").refuses("not enough memory");
}

#[test]
fn threads_share_one_copy_of_a_grid() {
    let two_rows = "ab".repeat(2000) + "\n" + &"cd".repeat(2000) + "\n";
    let folder = Folder::empty().with_file("file", two_rows.repeat(2000));
    // Otherwise the allocator reserves address space for each thread.
    let setup = format!("export MALLOC_ARENA_MAX=1; {CAP_MEMORY}");
    let moves = folder.run_after(&setup, "match3 moves file --threads 16 --json");
    assert_eq!(moves.stdout, "{\"moves\":[]}\n", "{}", moves.stderr);
}

#[test]
fn cells() {
    let cause = "limit of 100 million cells";
    run_capped(wide_grid(10_001), "solve file").refuses(cause);
    for cell in ["a", "a,", "/"] {
        run_capped(cell.repeat(10_000 * 10_001), "solve file").refuses(cause);
    }
    run_capped("10001 10000\nab", "solve file").refuses(cause);
    run_capped("ab", "swap file --size 10001x10000").refuses(cause);
    run_capped("", "generate --size 1000x1000 --count 101").refuses(cause);
    let one_wide_row_and_many_short = ",".repeat(20_000) + "a\n" + &"a,\n".repeat(20_000);
    run_capped(one_wide_row_and_many_short, "solve file").refuses(cause);
}

#[test]
fn words() {
    let at_limit = "cat\n".repeat(10_000_000);
    run_capped(&at_limit, "solve cats --dict file --summary").prints("1 cat 1\n");
    let past_limit = at_limit + "act";
    run_capped(&past_limit, "solve cats --dict file")
        .refuses("line 10000001: the list is past the limit");
    run_capped(&past_limit, "count cats --queries file").refuses("limit of 10 million words");
    run_capped(format!("10000001\n{past_limit}"), "contest solve boggle file")
        .refuses("10 million words");
}

/// Letters of one, two and four bytes.
const LETTERS: [&str; 3] = ["a", "é", "\u{10428}"];

#[test]
fn letters_in_a_word() {
    for letter in LETTERS {
        let grid = letter.repeat(4);
        let word = letter.repeat(1000);
        let solve = format!("solve {grid} --dict file --reuse --rules plain --summary");
        run_capped(&word, &solve).prints(&format!("1 {word} 1\n"));
        run_capped(&word, "score --dict file /dev/stdin <<END\ncats\nEND").prints("0\n");
        run_capped(word + letter, &solve).refuses("line 1: ");
    }
}

#[test]
fn letters_in_a_query() {
    for letter in LETTERS {
        let count = format!("count {} --queries file --mod 2", letter.repeat(4));
        let query = letter.repeat(100_000);
        run_capped(&query, &count).prints("0\n");
        run_capped(format!("cat\r\n\r\n{query}{letter}"), &count)
            .refuses("file: line 3: ")
            .says("limit of 100,000 letters");
    }
}

#[test]
fn marks_on_one_letter() {
    let marked = format!("a{}", "\u{301}".repeat(60_000));
    run_capped(&marked, "solve cats --dict file").refuses("limit of 1,000 letters");
    run_capped(&marked, "solve file").refuses("limit of 100,000 bytes");
}

#[test]
fn bytes_in_a_file() {
    const GIB: u64 = 1 << 30;
    let folder = Folder::empty();
    let file = std::fs::File::create(folder.path().join("file")).unwrap();
    let readers =
        ["solve file", "solve a --dict file", "contest solve candy file", "match3 replay file"];
    for (length, cause) in [(GIB, "not enough memory"), (GIB + 1, "limit of 1 GiB")] {
        file.set_len(length).unwrap();
        for line in readers {
            folder.run_after(CAP_MEMORY, line).refuses(cause);
        }
    }
}

#[test]
fn bytes_in_rules_levels_and_dice() {
    const LIMIT: usize = 4 << 20;
    let rule = "points.3 = 7";
    let at_limit = rule.to_owned() + &" ".repeat(LIMIT - rule.len());
    run_capped(&at_limit, "solve cats --word cat --rules file --summary").prints("7 cat 1\n");
    let past_limit = at_limit + " ";
    for line in ["solve cats --rules file", "match3 playtest file", "generate --dice file"] {
        run_capped(&past_limit, line).refuses("limit of 4 MiB");
    }
}

#[test]
fn small_parts_take_no_more_memory_than_their_text() {
    let many = |part: &str| part.repeat(30_000_000);
    let grid = format!("ca{}ts", many("\n\n"));
    run_capped(grid, "solve file --word cat --summary").prints("1 cat 1\n");
    let counts = format!("1{}", many(" 1 1 1"));
    run_capped(counts, "contest solve walks file").refuses("expected the number");
    let replay = format!(r#"{{"format":1,"start":[{}""]}}"#, many(r#""","#));
    run_capped(replay, "match3 replay file").refuses("up to 32 rows");
}
