//! `count` and `swap`.

use serde_json::json;

use crate::harness::status::{NO_ANSWER, STOPPED};
use crate::harness::{Folder, run, run_with_input};

#[test]
fn count_prints_a_line_for_each_string() {
    let folder = Folder::empty().with_file("strings", "AB\r\n\r\nbb\r\n");
    folder.run("count --wrap aaa/aba/aaa aa --queries strings").prints("56\n8\n0\n");
    let reduced = run("count --grid aaa/aba/aaa aa --wrap --mod 10 --json").succeeds();
    assert_eq!(reduced.json(), json!({ "query": "aa", "count": "6" }));
    run("count aa/aa aaaa --no-reuse").prints("24\n");
    run("count qi/tx qit quit").prints("1\n0\n");
    run("count aa/aa").refuses("no string");
    run("count aa/aa a --mod 0").refuses("--mod");
}

#[test]
fn count_checks_its_strings_before_it_reads_the_grid() {
    let folder = Folder::empty().with_file("blank", "\n");
    folder.run("count abc/de --queries blank").refuses("no string");
    folder.run("count abc/de ab cd --svg out.svg").refuses("draws one string");
}

#[test]
fn count_shows_the_walks() {
    run("count xmas/mmaa/axas/samx xmas --moves line --heatmap --list 2").prints_snapshot("count");
}

#[test]
fn a_count_that_is_cut_short_is_labelled() {
    let grid = "a".repeat(100);
    let query = "a".repeat(60);
    let line = format!("count {grid} {query} --no-reuse --json --time-limit 0.05");
    let stopped = run(&line).exits_with(STOPPED).says("partial");
    assert_eq!(stopped.json()["complete"], false);
}

#[test]
fn swap_marks_the_swap_and_the_run() {
    run("swap CCP/CCP/PPC --top 2").prints_snapshot("swap");
    let mut rows: Vec<_> = (0..60).map(|row| ["CP", "ZY"][row % 2].repeat(30)).collect();
    rows[41].replace_range(20..25, "PPYPP");
    rows[40].replace_range(22..23, "P");
    run_with_input("swap", &rows.join("\n")).prints_snapshot("swap-large");
}

#[test]
fn swap_for_scripts() {
    assert_eq!(
        run("swap CPC/ --json").succeeds().json(),
        json!({ "length": 2, "swap": [[0, 0], [0, 1]], "run": [[0, 1], [0, 2]] })
    );
    assert_eq!(
        run("swap pP/PP --json").exits_with(NO_ANSWER).json(),
        json!({ "length": null, "swap": null, "run": null })
    );
}
