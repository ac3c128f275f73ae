//! The slips that people make, and what they are told.

use crate::{Folder, run};

#[test]
fn a_slip_in_the_arguments_gets_its_remedy() {
    for (line, status, remedy) in [
        ("solve pers latg sine ters", 2, "needs quotes"),
        ("solve abc/deth/fgh", 2, "[th]"),
        ("solve quit/abcd --word quit", 0, "Q reads as Qu"),
        ("count aa/ab ab --mod 0", 2, "from 1"),
        ("contest stress candy ./solution", 2, "after --"),
        ("generate --word 90..110", 2, "write --words"),
        ("solve ab/cd --word a..b --summary", 0, ""),
        ("generate --template ab/cd", 0, "no ?"),
        ("optimize --size 2x2 --runs 1 --target 999", 3, "--runs N gives more"),
        ("prove --size 2x2 --alphabet a-z", 2, "write out each letter"),
        ("prove --size 2x2 --shard 2/2", 2, "no shard 2/2"),
    ] {
        run(line).fails(status, remedy);
    }
}

#[test]
fn a_slip_in_a_file_gets_its_remedy() {
    for (text, line, status, remedy) in [
        ("[letters]\nñ = 8", "solve cats --rules f", 2, "put it in quotes"),
        ("[letters]\n'ß' = 8", "solve cats --rules f", 2, "but \"ss\""),
        ("[letters]\na = 1\nmin_length = 4", "solve cats --rules f", 2, "above the line"),
        ("points = [1, 2]", "solve cats --rules f", 2, "expected a table"),
        ("size = 8", "match3 playtest f", 2, "put it in quotes"),
        ("moves = 1\n[goal]\ncolors = 5", "match3 playtest f", 2, "below \"[goal]\""),
        ("cat", "generate --require cat --block f", 1, "is blocked"),
        ("# my dice\nca\nat\nts\nsc", "generate --dice f", 0, ""),
        ("", "contest stress candy -- ./f", 2, "cannot run"),
    ] {
        Folder::with(&[("f", text.as_bytes())]).run(line).fails(status, remedy);
    }
}

#[test]
fn a_command_never_writes_over_its_own_files() {
    let folder = Folder::with(&[("list", b"cat")]);
    folder.run("solve cats --dict list --svg ./list").fails(2, "has read or written it");
    assert_eq!(folder.read("list"), "cat");
    folder.run("match3 playtest pond --games 2 --save 0=a --save 1=a").fails(2, "another name");
}

#[test]
fn other_languages_read_as_their_writers_mean() {
    let rules = "points.3 = 1\n[letters]\na = 1\n'á' = 5";
    let folder = Folder::with(&[("es.dic", b"2\ncosa/S\nsaco/SM\n"), ("rules", rules.as_bytes())]);
    let stems = folder.run("solve co/as --dict es.dic --summary");
    assert!(stems.out == "2 cosa 2\n" && stems.err.contains("stems only"));
    assert_eq!(
        folder.run("solve cats --word cás --rules rules --ignore-accents --summary").out,
        "4 cás 1\n"
    );
    assert_eq!(run("solve KI/Z. --word kız --lang tur --summary").out, "1 kız 1\n");
    assert_eq!(run("solve an/so --word año --lang spa --ignore-accents --summary").out, "0 - 0\n");
}

#[test]
fn a_result_says_what_it_covers() {
    assert!(run("prove --size 2x2 --word cat --at-least 1").out.contains("letters count: act\n"));
    assert_eq!(run("prove --size 2x2 --word cat --shard 1/2 --json").json()["shard"], "1/2");
    assert_eq!(run("solve cats --show cat --top 0 --json").json()["shown"]["points"], 1);
    let board = run("generate --alphabet x,y --size 1x9 --seed 1").out;
    assert_eq!(board.replace(['x', 'y'], ""), "/\n");

    let grid = ("abc".repeat(100) + "\n").repeat(300);
    let folder = Folder::with(&[("grid", grid.as_bytes())]);
    for line in ["swap grid", "match3 moves grid", "match3 settle grid", "match3 playtest pond"] {
        let stopped = folder.run(&format!("{line} --time-limit 0 --json"));
        assert_eq!((stopped.status, &*stopped.out), (3, "{\"complete\":false}\n"), "{line}");
    }
    // Of the 16 boards, only 6 differ by more than a turn.
    let short = run("generate --alphabet ab --size 2x2 --count 7 --time-limit 1 --json");
    assert_eq!(
        (short.status, short.out.matches("\"complete\":false").count()),
        (3, short.out.lines().count())
    );
}
