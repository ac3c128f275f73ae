//! Puzzles are checked by looking for each word on every line of the finished grid.

use std::collections::BTreeSet;
use std::time::Duration;

use rand::RngExt;
use strum::VariantArray;

use super::{Direction, Maker, Shape, WordSearch};
use crate::random::Random;
use crate::testing::{for_seeds, paths, pick};
use crate::words::Dictionary;
use crate::{Cell, Control, Error, ErrorKind, Fold, Folding, Geometry, Moves, Wrap};

fn one_puzzle(maker: Maker) -> WordSearch {
    maker.run(&Control::new()).unwrap().puzzles.remove(0)
}

fn failure(maker: Maker) -> Error {
    maker.run(&Control::new()).unwrap_err()
}

fn readings(puzzle: &WordSearch, word: &str) -> Vec<Vec<Cell>> {
    let letters = Folding::new().with(Fold::Punctuation).fold(word);
    paths(puzzle.grid(), Geometry::new(Moves::Line, Wrap::None), false, &letters)
}

/// Checks that each word is where the puzzle says, and that no word, its own or `blocked`, can be
/// read anywhere but inside one of its words.
fn assert_sound(puzzle: &WordSearch, blocked: &[String]) {
    let is_inside_a_word = |reading: &Vec<Cell>| {
        puzzle.words().iter().any(|word| reading.iter().all(|cell| word.path.contains(cell)))
    };
    for word in puzzle.words() {
        let found = readings(puzzle, &word.word);
        assert!(found.contains(&word.path), "{word:?} in {}", puzzle.grid());
        assert!(found.iter().all(is_inside_a_word), "{word:?} in {}", puzzle.grid());
        assert!(puzzle.directions().iter().any(|allowed| allowed == word.direction), "{word:?}");
        if let [first, second, ..] = word.path[..] {
            assert_eq!(Direction::between(first, second), Some(word.direction));
        }
    }
    for word in blocked {
        assert!(readings(puzzle, word).iter().all(is_inside_a_word), "{word} in {}", puzzle.grid());
    }
}

fn random_words(
    random: &mut Random,
    letters: &[char],
    count: usize,
    shortest: usize,
) -> BTreeSet<String> {
    let mut word =
        || (0..random.random_range(shortest..=6)).map(|_| pick(random, letters)).collect();
    (0..count).map(|_| word()).collect()
}

#[test]
fn every_word_is_placed_and_none_is_spelled_by_accident() {
    // Few letters make palindromes, words inside others, and many accidents.
    let alphabets = ["abcd", "aeqrstu", "가나다라마", "ሀሁሂሃሄ", "αβγδε"];
    for_seeds(150, |random| {
        let letters: Vec<char> = pick(random, &alphabets).chars().collect();
        let words = random_words(random, &letters, 8, 2);
        let blocked: Vec<String> =
            random_words(random, &letters, 10, 3).difference(&words).cloned().collect();
        let directions = pick(random, &["easy", "medium", "all", "w,nw", "n,s"]).parse().unwrap();
        let shape = pick(random, Shape::VARIANTS);
        let maker = Maker::new(&words).block(&blocked).directions(directions).shape(shape);
        let puzzle = one_puzzle(maker.seed(random.random()));
        assert!(puzzle.words().iter().map(|word| &word.word).eq(&words));
        assert_sound(&puzzle, &blocked);
    });
}

#[test]
fn twenty_four_words_of_six_letters_fit_13_by_13() {
    let common = Dictionary::common_english();
    let words: Vec<&str> = common.entries().filter(|word| word.len() == 6).collect();
    for directions in ["easy", "medium", "all"] {
        let maker = Maker::new(&words).pick(24).size("13x13".parse().unwrap()).count(3);
        let made = maker.directions(directions.parse().unwrap()).run(&Control::new()).unwrap();
        assert_eq!(made.puzzles.len(), 3);
        for puzzle in &made.puzzles {
            assert_eq!(puzzle.words().len(), 24);
            assert_sound(puzzle, &[]);
        }
    }
}

#[test]
fn words_cross_where_they_can() {
    for_seeds(20, |random| {
        let puzzle = one_puzzle(
            Maker::new(["planet", "comet", "star", "meteor"])
                .size("12x12".parse().unwrap())
                .seed(random.random()),
        );
        let cells: BTreeSet<_> = puzzle.words().iter().flat_map(|word| &word.path).collect();
        assert!(cells.len() <= 21 - 2, "{}", puzzle.grid());
    });
}

#[test]
fn a_word_inside_another_has_that_one_place() {
    let made =
        Maker::new(["cat", "Catalog", "level", "CAT", "rat", "star"]).run(&Control::new()).unwrap();
    let puzzle = &made.puzzles[0];
    assert_eq!(puzzle.words()[0].path, puzzle.words()[1].path[..3]);
    assert_eq!(readings(puzzle, "cat").len(), 1);
    // A palindrome reads both ways on its one line.
    assert_eq!(readings(puzzle, "level").len(), 2);
    assert_sound(puzzle, &[]);
    assert_eq!(
        made.notes,
        [
            "passed over 1 repeat of a word, such as \"CAT\"",
            "\"cat\" lies inside \"Catalog\", and gets no place of its own",
            "\"rat\" can also be read backwards inside \"star\"",
        ]
    );
    let any_way = one_puzzle(Maker::new(["rat", "star"]).directions("all".parse().unwrap()));
    assert_eq!(readings(&any_way, "rat").len(), 1);
}

#[test]
fn a_lost_symbol_gets_a_note_and_a_secret_word_among_those_to_pick_gets_none() {
    let notes = |maker: Maker| maker.run(&Control::new()).unwrap().notes;
    assert_eq!(
        notes(Maker::new(["C++", "o'possum", "R&D"])),
        ["the grid leaves out the symbols of 2 words, such as \"C++\""]
    );
    assert!(notes(Maker::new(["zebra", "lion", "yak"]).secret(["zebra"]).pick(2)).is_empty());
}

#[test]
fn the_message_begins_the_cells_that_are_left() {
    for_seeds(20, |random| {
        let maker = Maker::new(["cat", "mouse", "cheese"]).message("A cat's at home!");
        let puzzle = one_puzzle(maker.seed(random.random()));
        let is_spare = |cell: &Cell| !puzzle.words().iter().any(|word| word.path.contains(cell));
        let spare = puzzle.grid().cells().filter(is_spare);
        let text: String = spare.map(|cell| puzzle.grid().tile(cell).unwrap().text()).collect();
        assert!(text.starts_with("acatsathome"), "{text}");
        assert_sound(&puzzle, &[]);
    });
}

#[test]
fn a_template_keeps_its_holes_and_letters() {
    let template = ".???./?????/??x??/?????/.???.";
    let puzzle = one_puzzle(Maker::new(["quiz", "box", "hat"]).template(template.parse().unwrap()));
    let board = puzzle.grid().to_string();
    assert!(board.contains("[q]"));
    let as_template = board
        .replace("[q]", "q")
        .chars()
        .zip(template.chars())
        .all(|(shown, given)| shown == given || (given == '?' && shown.is_alphabetic()));
    assert!(as_template, "{board}");
    assert_sound(&puzzle, &[]);
}

#[test]
fn the_filler_is_of_the_words_own_script() {
    for (words, script) in
        [(["кот", "мышь"], 'а'..='я'), (["고양이", "쥐"], '가'..='힣'), (["قطة", "فأر"], 'ء'..='ي')]
    {
        let puzzle = one_puzzle(Maker::new(words));
        let tiles: BTreeSet<char> = puzzle.grid().to_string().replace('/', "").chars().collect();
        assert!(tiles.len() > 12 && tiles.iter().all(|tile| script.contains(tile)), "{tiles:?}");
    }
}

#[test]
fn words_that_do_not_fit_get_a_reason_and_a_size_that_does() {
    let cases: [(&[&str], &str, &str); 3] = [
        (&["elephant", "cat"], "5x5", "\"elephant\" has 8 letters"),
        (&["abc", "def", "ghi", "jkl"], "3x3", "need at least 12 cells"),
        (&["ab", "ac", "ad", "bc", "bd"], "1x4", "5 different pairs"),
    ];
    for (words, size, reason) in cases {
        let error = failure(Maker::new(words).size(size.parse().unwrap()));
        assert_eq!(error.kind(), ErrorKind::Impossible);
        assert!(error.to_string().contains(reason), "{error}");
        let (_, better) = error.remedies()[0].option().unwrap();
        assert_sound(&one_puzzle(Maker::new(words).size(better.parse().unwrap())), &[]);
    }
}

#[test]
fn a_search_that_is_stopped_says_how_near_it_came() {
    // No plain count rules these out, but three letters in a row of three leave no room to share.
    let maker = Maker::new(["aab", "abb", "aba", "bab"]).size("3x3".parse().unwrap());
    let control = Control::new().time_limit(Duration::from_secs(1));
    let error = maker.directions("e".parse().unwrap()).run(&control).unwrap_err();
    assert!(error.to_string().contains("at best, 3 fit"), "{error}");
}

#[test]
fn bad_words_are_refused() {
    assert!(failure(Maker::new([""; 0])).to_string().contains("at least one word"));
    assert!(failure(Maker::new(["cat", "?!"])).to_string().contains("\"?!\" has no letter"));
    let blocked = failure(Maker::new(["Cat", "dog"]).block(["cat"]));
    assert_eq!(blocked.remedies()[0].option(), Some(("allow", "Cat")));
    // A blocked word inside an innocent one is no accident of the filler.
    assert_sound(&one_puzzle(Maker::new(["grass"]).block(["ass"])), &["ass".into()]);
}

#[test]
fn picked_words_keep_out_of_each_other() {
    let maker = Maker::new(["cat", "cats", "dog", "gods"]).pick(2).count(30);
    assert_eq!(maker.run(&Control::new()).unwrap().notes, [""; 0]);
}
