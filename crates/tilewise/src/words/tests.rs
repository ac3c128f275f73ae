//! The presets against the tables of their games.

use super::Rules;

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
