//! The mistakes that people make, and what they are told.

use crate::harness::status::{BAD_INPUT, DONE, NO_ANSWER, STOPPED};
use crate::harness::{Folder, run};

#[test]
fn a_mistake_in_the_arguments_gets_its_remedy() {
    for (line, status, remedy) in [
        ("solve pers latg sine ters", BAD_INPUT, "needs quotes"),
        ("solve abc/deth/fgh", BAD_INPUT, "[th]"),
        ("solve quit/abcd --word quit", DONE, "Q reads as Qu"),
        ("count aa/ab ab --mod 0", BAD_INPUT, "from 1"),
        ("contest stress candy ./solution", BAD_INPUT, "after --"),
        ("generate --word 90..110", BAD_INPUT, "write --words"),
        ("generate --template ab/cd", DONE, "no ?"),
        ("optimize --size 2x2 --runs 1 --target 999", STOPPED, "--runs N gives more"),
        ("prove --size 2x2 --alphabet a-z", BAD_INPUT, "write out each letter"),
        ("prove --size 2x2 --shard 2/2", BAD_INPUT, "no shard 2/2"),
    ] {
        run(line).exits_with(status).says(remedy);
    }
}

#[test]
fn a_mistake_in_a_file_gets_its_remedy() {
    for (text, line, status, remedy) in [
        ("[letters]\nñ = 8", "solve cats --rules file", BAD_INPUT, "put it in quotes"),
        ("[letters]\n'ß' = 8", "solve cats --rules file", BAD_INPUT, "but \"ss\""),
        (
            "[letters]\na = 1\nmin_length = 4",
            "solve cats --rules file",
            BAD_INPUT,
            "above the line",
        ),
        ("points = [1, 2]", "solve cats --rules file", BAD_INPUT, "expected a table"),
        ("size = 8", "match3 playtest file", BAD_INPUT, "put it in quotes"),
        ("moves = 1\n[goal]\ncolors = 5", "match3 playtest file", BAD_INPUT, "below \"[goal]\""),
        ("cat", "generate --require cat --block file", NO_ANSWER, "is blocked"),
        ("", "contest stress candy -- ./file", BAD_INPUT, "cannot run"),
    ] {
        Folder::empty().with_file("file", text).run(line).exits_with(status).says(remedy);
    }
}

#[test]
fn a_mistake_in_solve_is_named() {
    run("solve board.txt").refuses("board.txt: no such file");
    run("solve abc/de").refuses("row 2");
    run("solve --wrap rows").refuses("--wrap=rows");
    run("solve abc/def/ghi --moves hex --wrap").refuses("even");
    run("solve abcd --rules scrabble").refuses("word-hunt");
    run("solve abcd --show dog").exits_with(NO_ANSWER).says("dog");
    run("solve").refuses("standard input: the grid is empty");
}

#[test]
fn what_only_looks_like_a_mistake_is_accepted() {
    run("solve ab/cd --word a..b --summary").prints("0 - 0\n");
    let folder = Folder::empty().with_file("dice", "# my dice\nca\nat\nts\nsc");
    let board = folder.run("generate --dice dice").succeeds().stdout;
    assert_eq!(board.replace(['c', 'a', 't', 's'], "?"), "??/??\n");
}

#[test]
fn a_command_never_writes_over_its_own_files() {
    let folder = Folder::empty().with_file("list", "cat");
    folder.run("solve cats --dict list --svg ./list").refuses("has read or written it");
    assert_eq!(folder.read("list"), "cat");
    folder
        .run("match3 playtest pond --games 2 --save 0=game --save 1=game")
        .refuses("another name");
}
