//! `count` and `swap`.

use serde_json::json;

use crate::{Folder, pipe, run};

#[test]
fn count_prints_a_line_for_each_string() {
    let folder = Folder::with(&[("strings", b"AB\r\n\r\nbb\r\n")]);
    assert_eq!(folder.run("count --wrap aaa/aba/aaa aa --queries strings").out, "56\n8\n0\n");
    assert_eq!(
        folder.run("count --grid aaa/aba/aaa aa --wrap --mod 10 --json").json(),
        json!({ "query": "aa", "count": "6" })
    );
    assert_eq!(run("count aa/aa aaaa --no-reuse").out, "24\n");
    assert_eq!(run("count qi/tx qit quit").out, "1\n0\n");
    run("count aa/aa").fails(2, "no string");
    run("count aa/aa a --mod 0").fails(2, "--mod");
}

#[test]
fn count_shows_the_walks() {
    run("count xmas/mmaa/axas/samx xmas --moves line --heatmap --list 2").looks_like("count");
}

#[test]
fn a_count_that_is_cut_short_is_labelled() {
    let stopped = run(&format!(
        "count {} {} --no-reuse --json --time-limit 0.05",
        "a".repeat(100),
        "a".repeat(60)
    ));
    stopped.fails(3, "partial");
    assert_eq!(stopped.json()["complete"], false);
}

#[test]
fn swap_marks_the_swap_and_the_run() {
    run("swap CCP/CCP/PPC --top 2").looks_like("swap");
    let mut rows: Vec<_> = (0..60).map(|row| ["CP", "ZY"][row % 2].repeat(30)).collect();
    rows[41].replace_range(20..25, "PPYPP");
    rows[40].replace_range(22..23, "P");
    pipe(&rows.join("\n"), "swap").looks_like("swap-large");
}

#[test]
fn swap_for_scripts() {
    assert_eq!(
        run("swap CPC/ --json").json(),
        json!({ "length": 2, "swap": [[0, 0], [0, 1]], "run": [[0, 1], [0, 2]] })
    );
    let none = run("swap pP/PP --json");
    assert_eq!(
        (none.status, none.json()),
        (1, json!({ "length": null, "swap": null, "run": null }))
    );
}
