//! The names that public types are parsed from, the text that they print, and their defaults.

use std::fmt::Debug;
use std::str::FromStr;

use tilewise::contest::{Problem, Scale};
use tilewise::match3::{Bot, Level, Special, Square};
use tilewise::search::{Dice, Objective, Shard};
use tilewise::words::{Order, Rules};
use tilewise::{Cell, Encoding, Error, ErrorKind, Geometry, Grid, Moves, Multiplier, Size, Wrap};

/// Asserts that each name gives its value in either letter case, and that other names are refused.
#[track_caller]
fn assert_names<T: FromStr<Err = Error> + PartialEq + Debug>(names: &[(&str, T)]) {
    for (name, value) in names {
        assert_eq!(&name.parse::<T>().unwrap(), value);
        assert_eq!(&name.to_uppercase().parse::<T>().unwrap(), value);
    }
    assert_eq!("no-such-name".parse::<T>().unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn enums_are_parsed_from_their_names() {
    assert_names(&[
        ("king", Moves::King),
        ("rook", Moves::Rook),
        ("knight", Moves::Knight),
        ("hex", Moves::Hex),
        ("line", Moves::Line),
    ]);
    assert_names(&[
        ("none", Wrap::None),
        ("rows", Wrap::Rows),
        ("columns", Wrap::Columns),
        ("both", Wrap::Both),
    ]);
    assert_names(&[("length", Order::Length), ("points", Order::Points), ("alpha", Order::Alpha)]);
    assert_names(&[("random", Bot::Random), ("greedy", Bot::Greedy), ("search", Bot::Search)]);
    assert_names(&[("score", Objective::Score), ("words", Objective::Words)]);
    assert_names(&[("small", Scale::Small), ("max", Scale::Max)]);
    assert_names(&[
        ("boggle", Problem::Boggle),
        ("9202", Problem::Boggle),
        ("walks", Problem::Walks),
        ("20166", Problem::Walks),
        ("candy", Problem::Candy),
        ("3085", Problem::Candy),
    ]);
}

#[test]
fn sizes_shards_and_encodings_are_parsed() {
    let size = |rows, columns| Size::new(rows, columns).unwrap();
    assert_names(&[
        ("4x5", size(4, 5)),
        ("4×5", size(4, 5)),
        ("4 x 5", size(4, 5)),
        ("3", size(3, 3)),
    ]);
    assert_names(&[("0/1", Shard::WHOLE), ("2/8", Shard::new(2, 8).unwrap())]);

    let encoding = |label: &str| label.parse::<Encoding>().unwrap();
    assert_names(&[
        ("cp949", encoding("euc-kr")),
        ("cp932", encoding("shift_jis")),
        ("cp936", encoding("gbk")),
        ("latin-1", encoding("windows-1252")),
    ]);
}

#[test]
fn defaults_stay() {
    assert_eq!(Moves::default(), Moves::King);
    assert_eq!(Wrap::default(), Wrap::None);
    assert_eq!(Geometry::default(), Geometry::new(Moves::King, Wrap::None));
    assert_eq!(Order::default(), Order::Length);
    assert_eq!(Bot::default(), Bot::Greedy);
    assert_eq!(Objective::default(), Objective::Score);
    assert_eq!(Scale::default(), Scale::Small);
    assert_eq!(Rules::default(), Rules::preset("boggle").unwrap());
}

#[test]
fn presets_stay() {
    for name in ["boggle", "big-boggle", "super-big-boggle", "word-hunt", "ruzzle", "plain"] {
        assert!(Rules::presets().any(|preset| preset == name), "{name}");
        Rules::preset(name).unwrap();
    }
    for name in ["classic", "modern", "big", "super-big"] {
        assert!(Dice::presets().any(|preset| preset == name), "{name}");
        Dice::preset(name).unwrap();
    }
    for name in ["meadow", "orchard", "pond", "quarry", "fortress"] {
        assert!(Level::examples().any(|example| example == name), "{name}");
        Level::example(name).unwrap();
    }
}

#[test]
fn grids_and_their_parts_print() {
    assert_eq!(Cell { row: 1, column: 2 }.to_string(), "(1, 2)");
    assert_eq!(Size::new(4, 5).unwrap().to_string(), "4x5");
    assert_eq!(Shard::new(2, 8).unwrap().to_string(), "2/8");
    assert_eq!(Multiplier::DoubleLetter.to_string(), "DL");
    assert_eq!(Multiplier::TripleLetter.to_string(), "TL");
    assert_eq!(Multiplier::DoubleWord.to_string(), "DW");
    assert_eq!(Multiplier::TripleWord.to_string(), "TW");

    let grid: Grid = "[th]a:TW?/#[q]é".parse().unwrap();
    assert_eq!(grid.to_string(), "[th]a:TW?/.[q]é");
    let tiles = grid.cells().filter_map(|cell| grid.tile(cell));
    let printed: Vec<_> = tiles.map(|tile| tile.to_string()).collect();
    assert_eq!(printed, ["[th]", "a:TW", "?", "[q]", "é"]);
}

#[test]
fn squares_print_as_in_a_level_file() {
    let print = |color, special, blocker| {
        let mut square = Square::default();
        square.color = color;
        square.special = special;
        square.blocker = blocker;
        square.to_string()
    };
    assert_eq!(print(0, None, 0), "?");
    assert_eq!(print(0, None, 3), "3");
    assert_eq!(print(2, None, 0), "b");
    assert_eq!(print(1, Some(Special::Row), 0), "a-");
    assert_eq!(print(1, Some(Special::Column), 0), "a|");
    assert_eq!(print(1, Some(Special::Bomb), 0), "a+");
    assert_eq!(print(0, Some(Special::ColorBomb), 0), "*");
}

#[test]
fn an_error_prints_its_file_and_line_first() {
    let error = "x".parse::<Size>().unwrap_err().at_line(7).in_file("a.txt");
    assert!(error.to_string().starts_with("a.txt: line 7: "), "{error}");
}
