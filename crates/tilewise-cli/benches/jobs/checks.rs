//! Holds each job's answer to what is [expected](Expected) of it.

use std::collections::BTreeSet;

use serde_json::Value;
use tilewise::words::Dictionary;

use crate::inputs;
use crate::jobs::{Expected, Job, PlaytestFigures, ProofFigures};
use crate::plain::{WordSearch, points};

pub fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// Checks a job that has a plain method.
pub fn check_against_plain(job: &Job, answer: &str, plain_answer: &str) {
    let compared = match job.expected {
        Expected::PlainRunLength => &json(answer)["length"].to_string(),
        _ => answer,
    };
    assert_eq!(compared, plain_answer, "{}: the plain method disagrees", job.name);
}

/// Checks a job that has none. `input` is the text of its one file.
pub fn check_answer(job: &Job, input: &str, answer: &str) {
    match &job.expected {
        Expected::PlainOutput | Expected::PlainRunLength => unreachable!("it has a plain method"),
        Expected::Playtest(figures) => assert_eq!(&playtest_figures(&json(answer)), figures),
        Expected::Generated { boards } => check_generated(input, answer, *boards),
        Expected::Dailies { boards } => check_dailies(input, answer, *boards),
        Expected::WordSearches { puzzles } => {
            assert_eq!(answer.lines().count(), *puzzles);
            answer.lines().map(json).for_each(|puzzle| check_word_search(&puzzle));
        }
        Expected::Optimum { target, .. } => {
            let scores = checked_scores(input, &json(answer));
            assert!(scores[0] >= *target, "the best board has only {}", scores[0]);
        }
        Expected::Proof { at_least, enable2k, built_in } => {
            let proof = json(answer);
            assert_eq!(proof["complete"], true);
            let scores = checked_scores(input, &proof);
            assert!(scores.iter().all(|score| score >= at_least), "{scores:?}");
            let expected = if inputs::uses_enable2k() { Some(enable2k) } else { built_in.as_ref() };
            let found = ProofFigures { boards: scores.len(), best_score: scores[0] };
            assert_eq!(Some(&found), expected);
        }
        Expected::Estimate { sampled, tasks } => {
            let estimate = json(answer);
            assert_eq!(estimate["sampled"], *sampled);
            assert_eq!(estimate["tasks"], *tasks);
        }
    }
}

fn playtest_figures(report: &Value) -> PlaytestFigures {
    let nearest_loss = &report["nearest_loss"];
    let progress = nearest_loss["progress"].as_f64().unwrap();
    PlaytestFigures {
        moves_played: report["moves_played"].as_u64().unwrap(),
        shuffles: report["shuffles"].as_u64().unwrap(),
        nearest_loss: nearest_loss["game"].as_u64().unwrap(),
        nearest_progress: (progress * f64::from(inputs::GOAL_TILES)).round() as u64,
    }
}

/// Boggle's words with `q` for each `qu`, since the plain method reads one letter from a tile.
fn spellings_in_tiles(word_list: &str) -> Vec<String> {
    let is_playable = |word: &&str| word.len() >= 3 && !word.replace("qu", "").contains('q');
    word_list.lines().filter(is_playable).map(|word| word.replace("qu", "q")).collect()
}

/// The conditions are those of the `generate` job, less the one that every tile is used.
fn check_generated(word_list: &str, answer: &str, count: usize) {
    let boards: BTreeSet<&str> = answer.lines().collect();
    assert_eq!(boards.len(), count);
    let spellings = spellings_in_tiles(word_list);
    let mut search = WordSearch::new(spellings.iter().map(String::as_str));
    for board in boards {
        let words = search.words(board);
        assert!((90..=110).contains(&words.len()), "{board} has {} words", words.len());
        assert!(words.contains(&"garden"), "{board} lacks the required word");
    }
}

/// The conditions are those of the `generate-year` job that count words.
fn check_dailies(word_list: &str, answer: &str, count: usize) {
    let everyday = Dictionary::common_english().without(&Dictionary::offensive_english_extended());
    let everyday: BTreeSet<&str> = everyday.entries().filter(|word| word.len() >= 4).collect();
    let common: Vec<&str> = word_list.lines().filter(|word| everyday.contains(word)).collect();
    let spellings = spellings_in_tiles(&common.join("\n"));
    let mut search = WordSearch::new(spellings.iter().map(String::as_str));
    let mut longest_words = BTreeSet::new();
    for board in answer.lines() {
        let words = search.words(board);
        assert!((40..=60).contains(&words.len()), "{board} has {} words", words.len());
        let longest = words.iter().map(|word| word.replace('q', "qu")).max_by_key(String::len);
        longest_words.extend(longest.filter(|word| word.len() >= 9));
    }
    assert_eq!(longest_words.len(), count);
}

/// Each word must be read once, or both ways on one line. Two that mirror each other are each read twice.
fn check_word_search(puzzle: &Value) {
    let board = puzzle["board"].as_str().unwrap().replace("[q]", "q");
    // Each row ends in a slash, so no line runs over an edge.
    let row = board.find('/').unwrap() + 1;
    let words: Vec<&str> = puzzle["words"]
        .as_array()
        .unwrap()
        .iter()
        .map(|word| word["word"].as_str().unwrap())
        .collect();
    for word in &words {
        let backwards: String = word.chars().rev().collect();
        let mut readings = 0;
        for stride in [1, row - 1, row, row + 1] {
            for start in 0..board.len() {
                let line = board.as_bytes()[start..].iter().step_by(stride).take(word.len());
                readings +=
                    usize::from(line.clone().eq(word.as_bytes()) || line.eq(backwards.as_bytes()));
            }
        }
        let has_mirror = backwards != *word && words.contains(&backwards.as_str());
        assert_eq!(readings, 1 + usize::from(has_mirror), "{word} in {board}");
    }
}

/// The scores of an answer's boards. The plain method must agree with each, and no board may be a
/// mirror image or a rotation of another.
fn checked_scores(word_list: &str, answer: &Value) -> Vec<u64> {
    let spellings = spellings_in_tiles(word_list);
    let mut search = WordSearch::new(spellings.iter().map(String::as_str));
    let mut least_images = BTreeSet::new();
    let mut scores = Vec::new();
    for ranked in answer["boards"].as_array().unwrap() {
        let board = ranked["board"].as_str().unwrap();
        let length = |spelling: &str| spelling.len() + spelling.matches('q').count();
        let score: u64 = search.words(board).iter().map(|word| points(length(word))).sum();
        assert_eq!(ranked["score"], score, "{board}");
        assert!(least_images.insert(least_image(board)), "{board} is listed twice");
        scores.push(score);
    }
    scores
}

/// The first in the alphabet of a board's eight mirror images and rotations.
fn least_image(board: &str) -> Vec<Vec<u8>> {
    let mut image: Vec<Vec<u8>> = board.split('/').map(Vec::from).collect();
    let mut least = image.clone();
    // A flip and then a transposition make a quarter turn.
    for _ in 0..4 {
        image.reverse();
        least = least.min(image.clone());
        let column = |index: usize| image.iter().map(|row| row[index]).collect();
        image = (0..image[0].len()).map(column).collect();
        least = least.min(image.clone());
    }
    least
}
