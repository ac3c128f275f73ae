//! The presets against the tables of their games, and the order of a word list.

use std::collections::BTreeMap;

use rand::RngExt;

use super::{Dictionary, Rules};
use crate::testing::{for_seeds, pick};

#[test]
fn the_presets_follow_their_tables() {
    // Each preset, its shortest word, and its points for 3 to 10 letters.
    let tables = [
        ("boggle", 3, [1, 1, 2, 3, 5, 11, 11, 11]),
        ("big-boggle", 4, [0, 1, 2, 3, 5, 11, 11, 11]),
        ("super-big-boggle", 4, [0, 1, 2, 3, 5, 11, 18, 20]),
        ("word-hunt", 3, [100, 400, 800, 1400, 1800, 2200, 2600, 3000]),
        ("ruzzle", 2, [0, 0, 5, 10, 15, 20, 25, 25]),
        ("plain", 1, [1; 8]),
    ];
    for (name, min_length, points) in tables {
        let rules = Rules::preset(name).unwrap();
        assert_eq!(rules.min_length, min_length, "{name}");
        for (length, points) in (3..).zip(points) {
            assert_eq!(rules.points_for_length(length), points, "{name}, {length} letters");
        }
    }
}

#[test]
fn sorting_keeps_the_first_entry_of_each_word() {
    for_seeds(50, |random| {
        let mut words = Vec::new();
        for _ in 0..100 {
            // A shared stem makes words agree in all of their leading bytes.
            let mut word = pick(random, &["", "aaaaaa", "aaaaaaaa"]).to_string();
            for _ in 0..random.random_range(1..4) {
                word.push(pick(random, &['a', 'A', 'b', '가']));
            }
            words.push(word);
        }
        let dictionary = Dictionary::from_words(&words).unwrap();
        let mut first_entries = BTreeMap::new();
        for id in dictionary.ids() {
            first_entries.entry(dictionary.letters(id)).or_insert(id);
        }

        let mut ids = dictionary.ids().collect();
        dictionary.sort_distinct(&mut ids);
        assert_eq!(ids, Vec::from_iter(first_entries.into_values()));
    });
}
