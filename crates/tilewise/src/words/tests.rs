//! The rules' tables.

use super::Rules;

#[test]
fn the_presets_follow_their_tables() {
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
        assert_eq!(
            (rules.min_length, std::array::from_fn(|n| rules.points_for_length(n + 3))),
            (min_length, points)
        );
    }
}
