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
const OBSTACLE_SIGNS: [&str; 4] = ["x", "~", "~", "o"];

/// A random level, or `None` if the one drawn cannot be played.
pub fn random_level(random: &mut Random) -> Option<Level> {
    let has_obstacles = random.random_ratio(2, 3);
    let (layout, locks) = random_drawings(random, has_obstacles);
    let jelly = pick(random, &[0, 1, 9]);
    let colors = pick(random, &[4, 4, 5, 6, 12]);
    let specials =
        pick(random, &["true", "true", "false", "['line']", "['bomb']", "['line', 'color-bomb']"]);
    let special_at = pick(random, &["moved", "middle"]);
    let line_clears = pick(random, &["along", "across"]);
    let cascade = pick(random, &["flat", "multiply"]);
    let jelly_goal = jelly > 0 && random.random();
    let blocker_goal = layout.contains(['1', '3']) && random.random();
    let mut obstacle_keys = String::new();
    let mut obstacle_goals = String::new();
    if has_obstacles {
        let gravity = pick(random, &["through", "stop", "slide", "slide"]);
        let at_once = random.random_range(1..=3);
        obstacle_keys = format!(
            "locks = '{locks}'\nrules.gravity = '{gravity}'\ningredients.at_once = {at_once}\nstars = [0, 900, 5000]"
        );
        let specials_goal =
            if specials == "true" { "line = 2, bomb = 1, color-bomb = 1" } else { "" };
        obstacle_goals = format!(
            "locks = {}\nspreaders = {}\ningredients = {}\nspecials = {{ {specials_goal} }}",
            locks.contains(['1', '2']) && random.random(),
            layout.contains('~') && random.random(),
            pick(random, &[0, 1, 40]),
        );
    }
    let text = format!(
        "layout = '{layout}'
         jelly = {jelly}
         colors = {colors}
         specials = {specials}
         moves = {MOVE_LIMIT}
         rules.special_at = '{special_at}'
         rules.line_clears = '{line_clears}'
         {obstacle_keys}
         points = {{ special = 7, jelly = 100, blocker = 1000, cascade = '{cascade}' }}
         [goal]
         tiles = 60
         score = 500
         colors = {{ a = 9, c = 1 }}
         jelly = {jelly_goal}
         blockers = {blocker_goal}
         {obstacle_goals}"
    );
    Level::parse(&text).ok()
}

/// A layout, and a drawing of locks for it.
fn random_drawings(random: &mut Random, has_obstacles: bool) -> (String, String) {
    let (rows, columns) = pick(random, &SIZES);
    let tenths_fixed = pick(random, &[0, 1, 4]);
    let mut layout = String::new();
    let mut locks = String::new();
    for row in 0..rows {
        for _ in 0..columns {
            let mut sign =
                if random.random_ratio(tenths_fixed, 10) { pick(random, &SIGNS) } else { "?" };
            if has_obstacles && random.random_ratio(1, 16) {
                // An ingredient must not start at the foot of its column.
                let choices =
                    if row + 3 < rows { &OBSTACLE_SIGNS[..] } else { &OBSTACLE_SIGNS[..3] };
                sign = pick(random, choices);
            }
            layout += sign;
            let is_tile = sign.starts_with(['?', '*', 'a', 'b', 'c']);
            locks +=
                if is_tile && random.random_ratio(1, 10) { pick(random, &["1", "2"]) } else { "." };
        }
        layout.push('/');
        locks.push('/');
    }
    (layout, locks)
}
