//! The files that the jobs read, made from a fixed seed.

use std::collections::BTreeSet;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tilewise::search::{Dice, Generator, Plan};
use tilewise::words::{Dictionary, Rules, Solver};

/// A Q tile would read as Qu, which the plain methods do not know.
const LETTERS: &str = "abcdefghijklmnoprstuvwxyz";

type Random = rand::rngs::Xoshiro256PlusPlus;

/// ENABLE2K, if `TILEWISE_DATA` names its folder by a full path.
fn enable2k() -> Option<String> {
    let path = std::path::Path::new(&std::env::var_os("TILEWISE_DATA")?).join("enable2k.txt");
    Some(std::fs::read_to_string(path).expect("TILEWISE_DATA should hold enable2k.txt"))
}

/// The text of the file of this name.
pub fn make(name: &str) -> String {
    let random = &mut Random::seed_from_u64(1);
    let faces = || rolls("modern", 1000).replace('\n', "");
    let level = |side: usize, specials: bool| {
        format!("size = '{side}x{side}'\nspecials = {specials}\nmoves = 50\ngoal.tiles = 99999")
    };
    match name {
        "words" => enable2k()
            .unwrap_or_else(|| Dictionary::english().entries().flat_map(|w| [w, "\n"]).collect()),
        "dice-4" => rolls("modern", 500_000),
        "dice-5" => rolls("big", 200_000),
        "uniform-4" => lines(LETTERS, 16, 1_000_000, random),
        "good-4" => (0..200_000).map(|_| near("perslatgsineters\n", random)).collect(),
        "best" => "perslatgsineters\n".into(),
        "uniform" => lines(LETTERS, 1000, 1000, random),
        "faces" => lines(&faces(), 1000, 1000, random),
        "uniform-strings" => lines(LETTERS, 10, 200, &mut Random::seed_from_u64(2)),
        "two" => lines("ab", 1000, 1000, random),
        "two-strings" => lines("ab", 16, 200, &mut Random::seed_from_u64(2)),
        "candy" => lines("CPZY", 5000, 5000, random),
        "contest-english" => {
            let words = make("words") + &lines(&faces(), 8, 200_000, random);
            contest(&words, &rolls("modern", 29))
        }
        "contest-five" => {
            contest(&lines("abcde", 8, 600_000, random), &lines("abcde", 16, 29, random))
        }
        "contest-one" => {
            let tails = lines(LETTERS, 4, 600_000, random).replace('\n', "\naaaa");
            contest(&tails, &lines("a", 16, 29, random))
        }
        "level-8" => level(8, false),
        "level-8-specials" => level(8, true),
        "level-12" => level(12, false),
        _ => panic!("there is no input {name}"),
    }
}

fn lines(letters: &str, length: usize, count: usize, random: &mut Random) -> String {
    let byte = |at| match at % (length + 1) == length {
        true => '\n',
        false => char::from(*letters.as_bytes().choose(random).unwrap()),
    };
    (0..count * (length + 1)).map(byte).collect()
}

/// Rolls of a set of dice, with K for Qu.
fn rolls(dice: &str, count: usize) -> String {
    let plan = Plan::new(Solver::new(Dictionary::english(), Rules::default()));
    let generator = Generator::new(plan.dice(Dice::preset(dice).unwrap())).count(count);
    let batch = generator.run(&tilewise::Control::new()).unwrap();
    batch
        .boards()
        .map(|board| board.to_string().replace('/', "").replace('q', "k") + "\n")
        .collect()
}

/// The board with one or two tiles changed.
fn near(board: &str, random: &mut Random) -> String {
    let mut board = board.to_owned();
    for _ in 0..random.random_range(1..=2) {
        let cell = random.random_range(0..16);
        board.replace_range(cell..=cell, lines(LETTERS, 1, 1, random).trim());
    }
    board
}

fn contest(words: &str, boards: &str) -> String {
    let mut seen = BTreeSet::new();
    let words = words.lines().filter(|word| word.len() <= 8 && seen.insert(*word));
    let words: Vec<_> = words.take(299_999).collect();
    let rows = |board: &str| [0, 4, 8, 12].map(|at| format!("{}\n", &board[at..at + 4])).concat();
    let boards: Vec<_> = boards.lines().map(rows).collect();
    let (counts, words, boards) =
        ([words.len(), boards.len()], words.join("\n"), boards.join("\n"));
    format!("{}\n{words}\n\n{}\n{boards}", counts[0], counts[1]).to_uppercase()
}
