//! Daily boards, `check`, `hint`, `wordsearch`, and what they print.

use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::harness::status::{NO_ANSWER, STOPPED};
use crate::harness::{Folder, run};

#[test]
fn a_generated_board_has_hints_for_its_common_words() {
    let folder =
        Folder::empty().with_file("all", "cat\nact\ntas\n").with_file("common", "CAT\nact\ndog\n");
    let line =
        "generate --template ca./t?. --require tas --dict all --common common --words 2 --json";
    let run = folder.run(line).succeeds().says("lacks 1 common word, such as \"dog\"");
    let board = run.says("\"tas\" is not common").json();
    assert_eq!(board["starts"], json!([[1, 1, null], [0, 0, null]]));
    assert_eq!(board["uses"], json!([[2, 2, null], [2, 0, null]]));
    assert_eq!((&board["count"], &board["common_count"]), (&json!(3), &json!(2)));
    assert_eq!(
        board["words"][2],
        json!({"word": "tas", "points": 1, "path": [[1, 0], [0, 1], [1, 1]], "common": false})
    );
}

#[test]
fn the_everyday_words_are_all_in_the_built_in_list() {
    assert_eq!(run("solve cats --common english --summary").succeeds().stderr, "");
}

#[test]
fn a_seed_keeps_its_daily_boards_on_any_threads_and_for_any_count() {
    let line = "generate --common english --min-length 4 --words 40..60 --longest 9.. --all-tiles-used --seed 1";
    let few = run(&format!("{line} --count 3 --threads 1"))
        .prints("eqae/ilod/alom/lisc\nyola/tncl/sisi/eund\nglic/omab/ebsi/ghco\n")
        .stdout;
    assert!(run(&format!("{line} --count 20 --threads 3")).succeeds().stdout.starts_with(&few));
}

#[test]
fn a_blocked_word_that_is_asked_for_points_to_allow() {
    let folder = Folder::empty().with_file("block", "garden\nden\n");
    for command in ["generate --require", "optimize --runs 1 --require", "wordsearch"] {
        folder
            .run(&format!("{command} garden --block block"))
            .exits_with(NO_ANSWER)
            .says("--allow garden");
    }
    let line = "generate --require garden --block block --allow garden";
    folder.run(line).exits_with(NO_ANSWER).says("--allow den");
    folder.run(&format!("{line} --allow den")).succeeds();
}

#[test]
fn check_reads_a_path_in_any_form_and_gives_a_reason() {
    for path in ["0,0 0,1 1,0", "a1 B1 a2", "(0, 0) (0, 1) (1, 0)", "[[0,0],[0,1],[1,0]]"] {
        run(&format!("check ca/ts {path}")).prints("cat, 1 point\n");
        run(&format!("check --grid ca/ts {path}")).prints("cat, 1 point\n");
    }
    run("check ca/ts 0,0 1").refuses("\"1\" is no cell");
    run("check ca/ts").refuses("give one path");

    let folder = Folder::empty()
        .with_file("paths", "a1 b1 a2\r\n\r\na1 b1 a1\r\n")
        .with_file("bad", "a1\nx\n");
    let checked = folder.run("check ca/ts --paths paths").exits_with(NO_ANSWER);
    assert_eq!(checked.stdout, "cat, 1 point\nrefused: tile reused, at a1 (0, 0)\n");
    folder.run("check ca/ts --paths bad").refuses("line 2");
}

#[test]
fn hint_names_no_word_that_is_left() {
    let folder = Folder::empty().with_file("none", "\r\n").with_file("found", "Cat\ndog\n");
    let line = "hint ca/ts --word cat --word cats --json --found";
    assert_eq!(folder.run(&format!("{line} none")).succeeds().json()["left"], 2);
    let run = folder.run(&format!("{line} found --reveal 2")).succeeds().says("\"dog\"");
    assert_eq!(run.json()["hint"], json!({"length": 4, "letters": "ca", "path": [[0, 0], [0, 1]]}));
    assert!(!run.stdout.contains("cats"));
}

#[test]
fn solve_reads_a_word_search_back() {
    let folder = Folder::empty().with_file("words.txt", "Ice cream\nQatar\nrock-'n'-roll\n");
    let puzzle =
        folder.run("wordsearch --dict words.txt --directions all --json").succeeds().json();
    let board = puzzle["board"].as_str().unwrap();
    let line = format!("solve {board} --dict words.txt --fold punctuation --moves line --json");
    let solved = folder.run(&line).succeeds().json();
    assert_eq!(solved["count"], 3);
    for word in puzzle["words"].as_array().unwrap() {
        let mut found = solved["words"].as_array().unwrap().iter();
        assert!(found.any(|found| found["word"] == word["word"] && found["path"] == word["path"]));
    }
}

#[test]
fn threads_change_no_word_search() {
    let line = "wordsearch --pick 12 --count 8 --seed 2";
    run(&format!("{line} --threads 3")).prints(&run(&format!("{line} --threads 1")).stdout);
}

#[test]
fn wordsearch_says_why_words_do_not_fit() {
    run("wordsearch elephant --size 5").exits_with(NO_ANSWER).says("8 letters").says("--size 8x8");
    run("wordsearch cat --time-limit 0").exits_with(STOPPED);
    run("wordsearch").refuses("give the words");
    run("wordsearch cat --directions up").refuses("unknown direction \"up\"");
    run("wordsearch cat --template ab/cd").refuses("no cell to fill");
}

#[test]
fn a_qu_tile_is_drawn_as_qu() {
    let folder = Folder::empty();
    for line in [
        "solve qi/tx --svg out",
        "solve qi/tx --compact",
        "hint qi/tx",
        "optimize --template qi/t? --runs 1",
    ] {
        assert!(folder.run(line).succeeds().stdout.contains(" Qu"), "{line}");
        let plain = folder.run(&format!("{} --rules plain", line.replace("out", "plain")));
        assert!(!plain.succeeds().stdout.contains("Qu"), "{line}");
    }
    folder.run("generate --template qi/t? --html page --svg sheet").succeeds();
    for file in ["out", "page", "sheet"] {
        assert!(folder.read(file).contains(">Qu<"), "{file}");
    }
}

#[test]
fn the_compact_view_fits_one_screen() {
    for flags in ["", " --moves knight", " --wrap"] {
        let screen =
            run(&format!("solve ligdr/manes/ietil/dsrac/sepes --compact{flags}")).succeeds().stdout;
        assert_eq!(screen.lines().count(), 23, "{screen}");
        assert!(screen.lines().all(|line| line.width() <= 80), "{screen}");
    }
}

#[test]
fn a_word_bank_keeps_its_phrases_however_it_is_saved() {
    let phrases = ["Apollo 11", "TV show", "DNA test", "Route 66"];
    for text in [phrases.join("\n"), phrases.join(", "), format!("- {}", phrases.join("\r\n- "))] {
        let folder = Folder::empty().with_file("words", &text);
        let puzzle = folder.run("wordsearch --dict words --json").succeeds().json();
        let words = puzzle["words"].as_array().unwrap();
        assert!(words.iter().map(|word| &word["word"]).eq(&phrases), "{text}: {puzzle}");
    }
}

#[test]
fn found_and_common_words_may_be_on_one_line() {
    let folder =
        Folder::empty().with_file("commas", "cat, act, sat").with_file("spaces", "cat act");
    let progress = folder.run("hint ca/ts --common commas --found spaces --json").succeeds().json();
    assert_eq!((&progress["found"], &progress["left"]), (&json!(2), &json!(1)));
}

#[test]
fn puzzles_block_the_slurs_and_plurals_that_the_filter_misses() {
    for word in ["dago", "wogs", "shits"] {
        let line = format!("solve {word}/ --word {word} --block-offensive --json");
        assert_eq!(run(&line).succeeds().json()["count"], 1);
        assert_eq!(run(&format!("{line} --common english")).succeeds().json()["count"], 0);
        run(&format!("wordsearch {word} --block-offensive")).exits_with(1).says("is blocked");
    }
}

#[test]
fn a_comma_in_a_few_lines_of_a_word_bank_is_part_of_a_phrase_and_a_clue_is_not() {
    for (text, expected, note) in [
        ("JFK\nWashington, D.C.\nOhio", ["JFK", "Washington, D.C.", "Ohio"], "as one phrase"),
        ("cat;a pet\nfish\nhorse", ["cat", "fish", "horse"], "passed over"),
        ("cat,pet\nfish\nhorse", ["cat", "fish", "horse"], "passed over"),
    ] {
        let folder = Folder::empty().with_file("words", text);
        let outcome = folder.run("wordsearch --dict words --json").succeeds();
        assert!(outcome.stderr.contains(note), "{}", outcome.stderr);
        let puzzle = outcome.json();
        let words = puzzle["words"].as_array().unwrap();
        assert!(words.iter().map(|word| &word["word"]).eq(&expected), "{puzzle}");
    }
}
