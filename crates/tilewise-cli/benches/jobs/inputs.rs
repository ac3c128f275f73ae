//! The files that the jobs read, made from fixed seeds.

use std::collections::BTreeSet;
use std::path::Path;

use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tilewise::search::{Dice, Generator, Plan};
use tilewise::words::{Dictionary, Rules, Solver};

/// A Q tile would read as Qu, which the plain methods do not know.
const LETTERS: &str = "abcdefghijklmnoprstuvwxyz";
const BEST_BOARD: &str = "perslatgsineters\n";
/// No game clears so many, so each lasts for all of its moves.
pub const GOAL_TILES: u32 = 99_999;

/// The bounds of the contest's Boggle problem.
const CONTEST_WORDS: usize = 299_999;
const CONTEST_WORD_LETTERS: usize = 8;
const CONTEST_BOARDS: usize = 29;

/// Whether the word list is ENABLE2K, from the folder that `TILEWISE_DATA` names by a full path.
pub fn uses_enable2k() -> bool {
    std::env::var_os("TILEWISE_DATA").is_some()
}

/// The text of the file of this name.
pub fn make(name: &str) -> String {
    let random = &mut Random::seed_from_u64(1);
    // With the grids' seed, the first string would be the start of the first row.
    let strings_random = &mut Random::seed_from_u64(2);
    match name {
        "words" => word_list(),
        "six-letter-words" => {
            let everyday = tilewise::words::Dictionary::common_english();
            everyday
                .entries()
                .filter(|word| word.len() == 6)
                .flat_map(|word| [word, "\n"])
                .collect()
        }
        "dice-4" => dice_boards("modern", 500_000),
        "dice-5" => dice_boards("big", 200_000),
        "uniform-4" => random_lines(LETTERS, 16, 1_000_000, random),
        "good-4" => (0..200_000).map(|_| near_best_board(random)).collect(),
        "best" => BEST_BOARD.into(),
        "uniform" => random_lines(LETTERS, 1000, 1000, random),
        "faces" => random_lines(&dice_letters(), 1000, 1000, random),
        "uniform-strings" => random_lines(LETTERS, 10, 200, strings_random),
        "two" => random_lines("ab", 1000, 1000, random),
        "two-strings" => random_lines("ab", 16, 200, strings_random),
        "candy" => random_lines("CPZY", 5000, 5000, random),
        "contest-english" => {
            let words = word_list() + &random_lines(&dice_letters(), 8, 200_000, random);
            contest_input(&words, &dice_boards("modern", CONTEST_BOARDS))
        }
        "contest-five" => {
            let words = random_lines("abcde", 8, 600_000, random);
            contest_input(&words, &random_lines("abcde", 16, CONTEST_BOARDS, random))
        }
        "contest-one" => {
            let words = random_lines(LETTERS, 4, 600_000, random).replace('\n', "\naaaa");
            contest_input(&words, &random_lines("a", 16, CONTEST_BOARDS, random))
        }
        "level-8" => level("8x8", false),
        "level-8-specials" => level("8x8", true),
        "level-9-obstacles" => {
            let citadel =
                tilewise::match3::Level::example("citadel").unwrap().with_moves(50).unwrap();
            citadel
                .text()
                .replace("colors = 5", "colors = 6")
                .replace("[goal]", &format!("[goal]\ntiles = {GOAL_TILES}"))
        }
        "level-12" => level("12x12", false),
        _ => panic!("there is no input {name}"),
    }
}

fn word_list() -> String {
    match std::env::var_os("TILEWISE_DATA") {
        Some(folder) => std::fs::read_to_string(Path::new(&folder).join("enable2k.txt"))
            .expect("TILEWISE_DATA should hold enable2k.txt"),
        None => Dictionary::english().entries().flat_map(|word| [word, "\n"]).collect(),
    }
}

fn level(size: &str, has_specials: bool) -> String {
    format!("size = '{size}'\nspecials = {has_specials}\nmoves = 50\ngoal.tiles = {GOAL_TILES}")
}

/// `count` lines, each of `length` letters that are drawn from `letters`.
fn random_lines(letters: &str, length: usize, count: usize, random: &mut Random) -> String {
    let mut text = String::new();
    for _ in 0..count {
        for _ in 0..length {
            text.push(char::from(*letters.as_bytes().choose(random).unwrap()));
        }
        text.push('\n');
    }
    text
}

/// Rolls of a set of dice, a line each, with K for Qu.
fn dice_boards(preset: &str, count: usize) -> String {
    let solver = Solver::new(Dictionary::english(), Rules::default());
    let plan = Plan::new(solver).dice(Dice::preset(preset).unwrap());
    let batch = Generator::new(plan).count(count).run(&tilewise::Control::new()).unwrap();
    batch
        .boards()
        .map(|board| board.to_string().replace('/', "").replace('q', "k") + "\n")
        .collect()
}

/// Letters to draw from, each about as often as Boggle's dice show it.
fn dice_letters() -> String {
    dice_boards("modern", 1000).replace('\n', "")
}

/// The best board with one or two tiles changed.
fn near_best_board(random: &mut Random) -> String {
    let mut board = BEST_BOARD.to_owned();
    for _ in 0..random.random_range(1..=2) {
        let cell = random.random_range(0..16);
        board.replace_range(cell..=cell, random_lines(LETTERS, 1, 1, random).trim());
    }
    board
}

/// A Boggle input with these boards, and with as many of these words as its bounds allow.
fn contest_input(words: &str, boards: &str) -> String {
    let mut seen = BTreeSet::new();
    let words: Vec<&str> = words
        .lines()
        .filter(|word| word.len() <= CONTEST_WORD_LETTERS && seen.insert(*word))
        .take(CONTEST_WORDS)
        .collect();
    let in_rows =
        |board: &str| [0, 4, 8, 12].map(|start| format!("{}\n", &board[start..start + 4])).concat();
    let boards: Vec<String> = boards.lines().map(in_rows).collect();
    let word_part = format!("{}\n{}\n", words.len(), words.join("\n"));
    let board_part = format!("{}\n{}", boards.len(), boards.join("\n"));
    format!("{word_part}\n{board_part}").to_uppercase()
}
