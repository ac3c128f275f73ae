//! `solve`, `score` and `info`.

use serde_json::{Value, json};

use crate::{Folder, finish, pipe, run};

#[test]
fn solve_reads_well() {
    run("solve cat/xxs/qzx").looks_like("solve");
    run("solve ca:twt/s[th]e:dl/.?r --rules ruzzle --sort points --top 6")
        .looks_like("solve-ruzzle");
    run("solve cat/xxs/qzx --moves hex --word cats --word dog --show cats")
        .looks_like("solve-show");
}

#[test]
fn solve_for_scripts() {
    let words = json!([
        { "word": "cats", "points": 1, "path": [[0, 0], [0, 1], [1, 0], [1, 1]] },
        { "word": "Cat", "points": 1, "path": [[0, 0], [0, 1], [1, 0]] },
    ]);
    assert_eq!(
        run("solve CA/TS --word Cat --word cats --word dog --json").json(),
        json!({ "score": 2, "count": 2, "longest": "cats", "complete": true, "words": words, "absent": ["dog"] })
    );
    assert_eq!(run("solve xx/xx --json").json()["longest"], Value::Null);
    assert_eq!(pipe("xx\nxx", "solve --summary").out, "0 - 0\n");
    assert_eq!(run("solve --grid catsxx --size 1x6 --summary").out, "3 cats 3\n");
}

#[test]
fn lists_rules_and_encodings_come_from_files() {
    let folder = Folder::with(&[
        ("list.csv", b"mot;n\nm\xE8re;3\nmer;2\nrem;1\n"),
        ("block.txt", b"REM\n"),
        ("own.toml", b"points = { 3 = 10, 4 = 100 }"),
    ]);
    let line =
        "solve me/re --summary --dict list.csv --block block.txt --rules own.toml --ignore-accents";
    folder.run(line).fails(2, "list.csv: line 2: this is not valid UTF-8");
    assert_eq!(folder.run(&format!("{line} --encoding windows-1252")).out, "110 mère 2\n");
}

#[test]
fn slips_are_named() {
    run("solve board.txt").fails(2, "board.txt: no such file");
    run("solve abc/de").fails(2, "row 2");
    run("solve --wrap rows").fails(2, "--wrap=rows");
    run("solve abc/def/ghi --moves hex --wrap").fails(2, "even");
    run("solve abcd --rules scrabble").fails(2, "word-hunt");
    run("solve abcd --show dog").fails(1, "dog");
    run("solve").fails(2, "standard input: the grid is empty");
}

#[test]
fn a_result_that_is_cut_short_is_labelled() {
    let stopped = run("solve perslatgsineters --json --time-limit 0");
    stopped.fails(3, "partial");
    assert_eq!(stopped.json()["complete"], false);
}

#[test]
fn score_keeps_what_it_printed_before_a_bad_line() {
    let boards = "ca/ts\r\n\r\nxxxx\r\n".repeat(3000);
    for threads in [1, 3] {
        let scored =
            pipe(&format!("{boards}abc\ncats\n"), &format!("score --word cat --threads {threads}"));
        scored.fails(2, "standard input: line 9001");
        assert_eq!(scored.out, "1\n0\n".repeat(3000));
    }
    run("score --word cat").fails(2, "no board");
}

#[test]
fn any_kernel_can_be_forced() {
    let folder = Folder::with(&[]);
    let forced =
        |name: &str| finish(folder.command().args(["info", "--json"]).env("TILEWISE_KERNEL", name));
    for kernel in run("info --json").json()["kernels"].as_array().unwrap() {
        assert_eq!(&forced(kernel.as_str().unwrap()).json()["kernel"], kernel);
    }
    forced(if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" }).fails(2, "portable");
}

#[test]
#[ignore = "needs TILEWISE_DATA"]
fn the_cases_that_trouble_other_word_games() {
    let data = std::path::PathBuf::from(std::env::var_os("TILEWISE_DATA").unwrap());
    let cases = std::fs::read_to_string(data.join("../cases/words.jsonl")).unwrap();
    assert!(cases.lines().count() > 20);
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let texts = |key: &str| {
            case[key]
                .as_array()
                .unwrap()
                .iter()
                .map(|text| text.as_str().unwrap())
                .collect::<Vec<_>>()
        };
        let folder = Folder::with(&[("list", texts("words").join("\n").as_bytes())]);
        let command = folder.command().args([
            "solve",
            case["grid"].as_str().unwrap(),
            "--json",
            "--dict",
            "list",
        ]);
        let solved = finish(command.args(texts("flags"))).json();
        let mut found: Vec<_> = solved["words"]
            .as_array()
            .unwrap()
            .iter()
            .map(|w| w["word"].as_str().unwrap())
            .collect();
        found.sort();
        assert_eq!(found, texts("found"), "{}", case["about"]);
    }
}
