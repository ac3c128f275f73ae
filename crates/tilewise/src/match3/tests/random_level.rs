//! Random levels that mix every setting.

use rand::RngExt;

use crate::match3::Level;
use crate::random::Random;
use crate::testing::pick;

/// The move limit of every random level.
pub const MOVE_LIMIT: usize = 9;

/// Rows and columns, for planes of every number of limbs, and for the widest and thinnest boards.
const SIZES: [(usize, usize); 11] =
    [(8, 8), (8, 8), (4, 4), (5, 3), (1, 9), (9, 1), (2, 32), (32, 2), (9, 9), (12, 12), (7, 30)];

const SIGNS: [&str; 9] = ["?", ".", "1", "3", "a", "a-", "b|", "c+", "*"];

/// A random level, or `None` if the one drawn cannot be played.
pub fn random_level(random: &mut Random) -> Option<Level> {
    let layout = random_layout(random);
    let jelly = pick(random, &[0, 1, 9]);
    let colors = pick(random, &[4, 4, 5, 6, 12]);
    let specials =
        pick(random, &["true", "true", "false", "['line']", "['bomb']", "['line', 'color-bomb']"]);
    let special_at = pick(random, &["moved", "middle"]);
    let line_clears = pick(random, &["along", "across"]);
    let cascade = pick(random, &["flat", "multiply"]);
    let jelly_goal = jelly > 0 && random.random();
    let blocker_goal = layout.contains(['1', '3']) && random.random();
    let text = format!(
        "layout = '{layout}'
         jelly = {jelly}
         colors = {colors}
         specials = {specials}
         moves = {MOVE_LIMIT}
         rules = {{ special_at = '{special_at}', line_clears = '{line_clears}' }}
         points = {{ special = 7, jelly = 100, blocker = 1000, cascade = '{cascade}' }}
         [goal]
         tiles = 60
         score = 500
         colors = {{ a = 9, c = 1 }}
         jelly = {jelly_goal}
         blockers = {blocker_goal}"
    );
    Level::parse(&text).ok()
}

fn random_layout(random: &mut Random) -> String {
    let (rows, columns) = pick(random, &SIZES);
    let tenths_fixed = pick(random, &[0, 1, 4]);
    let mut layout = String::new();
    for _ in 0..rows {
        for _ in 0..columns {
            let is_fixed = random.random_ratio(tenths_fixed, 10);
            layout += if is_fixed { pick(random, &SIGNS) } else { "?" };
        }
        layout.push('/');
    }
    layout
}
