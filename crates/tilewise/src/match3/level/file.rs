//! Reads a level file, and checks each of its values. The goals are read in `goal.rs`.

use serde::Deserialize;
use toml::Spanned;

use super::drawing::{read_layers, read_squares};
use super::routes::Routes;
use super::spec::{
    AllowedSpecials, IngredientSupply, LevelSpec, MAX_MOVES, PointSettings, RuleSettings,
    check_size, random_layout,
};
use crate::error::refuse;
use crate::match3::Square;
use crate::match3::goal::{GoalKind, GoalTable, Goals};
use crate::match3::square::MAX_COLORS;
use crate::text::{from_toml, line_at, plural};
use crate::{Result, Size};

const LEVEL_FORMAT: u32 = 1;
const DEFAULT_COLORS: usize = 6;
const MAX_WEIGHT: f64 = 1e9;

/// The keys of a level file. A value is `Spanned` if an error may have to name its line.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelFile {
    /// `from_toml` has checked this.
    #[serde(rename = "format")]
    _format: Option<u32>,
    name: Option<String>,
    size: Option<Spanned<String>>,
    layout: Option<Spanned<String>>,
    jelly: Option<Spanned<toml::Value>>,
    locks: Option<Spanned<String>>,
    colors: Option<Spanned<usize>>,
    weights: Option<Spanned<Vec<f64>>>,
    moves: Spanned<u32>,
    specials: Option<Spanned<toml::Value>>,
    goal: Spanned<GoalTable>,
    #[serde(default)]
    rules: RuleSettings,
    #[serde(default)]
    points: PointSettings,
    ingredients: Option<IngredientTable>,
    stars: Option<Spanned<Vec<u64>>>,
}

/// The `[ingredients]` table.
#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a table, such as { at_once = 2 }; the number to bring down is goal.ingredients"
)]
struct IngredientTable {
    at_once: Option<Spanned<u64>>,
}

/// The text of a level file, with another move limit in place of its own.
pub(super) fn with_move_limit(text: &str, moves: u32) -> Result<String> {
    let file: LevelFile = from_toml(text, LEVEL_FORMAT)?;
    let mut text = text.to_owned();
    text.replace_range(file.moves.span(), &check_move_limit(moves)?.to_string());
    Ok(text)
}

/// The text of a level file, for naming the line of a faulty value.
pub(in crate::match3) struct LevelText<'a>(&'a str);

impl LevelText<'_> {
    /// Calls `read` on a value of this file, and gives any error its line in the file.
    pub fn check<T, R>(&self, value: &Spanned<T>, read: impl FnOnce(&T) -> Result<R>) -> Result<R> {
        read(value.get_ref()).map_err(|error| {
            let first_line = line_at(self.0.as_bytes(), value.span().start);
            let written = &self.0[value.span()];
            match error.line() {
                // An error in a drawing has its line within the drawing, counted from 1.
                Some(line_in_drawing) if written.contains('\n') => {
                    // TOML drops a line break that directly follows the opening quotes.
                    let starts_below = written.trim_start_matches(['"', '\'']).starts_with('\n');
                    error.at_line(first_line + usize::from(starts_below) + line_in_drawing - 1)
                }
                _ => error.at_line(first_line),
            }
        })
    }
}

impl LevelSpec {
    /// Reads a level file that has no byte-order mark, and whose lines end in LF.
    pub fn parse(text: &str) -> Result<Self> {
        let file: LevelFile = from_toml(text, LEVEL_FORMAT)?;
        let text = LevelText(text);
        let weights = file.read_weights(&text)?;
        let (size, mut layout) = file.read_layout(&text, weights.len())?;
        if let Some(jelly) = &file.jelly {
            text.check(jelly, |jelly| add_jelly(jelly, size, &mut layout))?;
        }
        if let Some(locks) = &file.locks {
            text.check(locks, |locks| add_locks(locks, size, &mut layout))?;
        }
        let move_limit = text.check(&file.moves, |&moves| check_move_limit(moves))?;
        let allowed_specials = match &file.specials {
            Some(specials) => text.check(specials, read_allowed_specials)?,
            None => AllowedSpecials::all_or_none(true),
        };
        let goals = Goals::read(&file.goal, &text, &layout, &weights)?;
        let ingredients = IngredientSupply {
            at_once: file.read_ingredients_at_once(&text)?,
            total: goals.needed(GoalKind::Ingredients),
        };
        let stars = file
            .stars
            .as_ref()
            .map(|stars| text.check(stars, |stars| read_stars(stars)))
            .transpose()?;
        let needs_replay_format_2 = file.has_key_of_replay_format_2();
        let LevelFile { name, rules, points, .. } = file;
        let mut spec = Self {
            name,
            size,
            layout,
            weights,
            move_limit,
            allowed_specials,
            rules,
            points,
            goals,
            gravity: rules.gravity.unwrap_or_default(),
            ingredients,
            stars,
            needs_replay_format_2,
            routes: Routes::default(),
            first_spreaders: 0,
        };
        spec.needs_replay_format_2 |= spec.has_obstacles();
        Ok(spec.completed())
    }
}

impl LevelFile {
    fn has_key_of_replay_format_2(&self) -> bool {
        self.locks.is_some()
            || self.ingredients.is_some()
            || self.stars.is_some()
            || self.rules.gravity.is_some()
            || self.goal.get_ref().needs_replay_format_2()
    }

    fn read_ingredients_at_once(&self, text: &LevelText) -> Result<u64> {
        let Some(IngredientTable { at_once: Some(at_once) }) = &self.ingredients else {
            return Ok(1);
        };
        text.check(at_once, |&at_once| match at_once {
            0 => refuse!("ingredients.at_once is at least 1"),
            _ => Ok(at_once),
        })
    }

    /// The weight of each colour, from the keys `colors` and `weights`.
    fn read_weights(&self, text: &LevelText) -> Result<Vec<f64>> {
        let stated_colors = match &self.colors {
            Some(colors) => Some(text.check(colors, |&colors| check_color_count(colors))?),
            None => None,
        };
        let Some(weights) = &self.weights else {
            return Ok(vec![1.0; stated_colors.unwrap_or(DEFAULT_COLORS)]);
        };
        text.check(weights, |weights| {
            if let Some(colors) = stated_colors
                && colors != weights.len()
            {
                refuse!("there are {} for {colors} colours", plural(weights.len(), "weight"));
            }
            if weights.iter().any(|weight| !(0.0..=MAX_WEIGHT).contains(weight)) {
                refuse!("a weight is a number from 0 to a billion");
            }
            check_color_count(weights.len())?;
            // Weights that are all 0 get the same error as a single colour.
            let colors_that_come = weights.iter().filter(|&&weight| weight > 0.0).count();
            check_color_count(colors_that_come.max(1))?;
            Ok(weights.clone())
        })
    }

    /// The size and the squares, from the keys `size` and `layout`.
    fn read_layout(&self, text: &LevelText, colors: usize) -> Result<(Size, Vec<Option<Square>>)> {
        let stated_size = match &self.size {
            Some(size) => Some(text.check(size, |size| check_size(size.parse()?))?),
            None => None,
        };
        let Some(layout) = &self.layout else {
            let Some(size) = stated_size else {
                refuse!("a level needs a size, such as size = \"8x8\", or a layout");
            };
            return Ok((size, random_layout(size)));
        };
        text.check(layout, |drawing| {
            let (size, squares) = read_squares(drawing, stated_size, colors)?;
            if squares.iter().flatten().all(|square| square.is_blocked() || square.ingredient) {
                refuse!("the layout has no tile; . and # are holes, and ? is any tile");
            }
            Ok((size, squares))
        })
    }
}

fn check_color_count(colors: usize) -> Result<usize> {
    match colors {
        1 => refuse!("with one colour, tiles would never come to rest; use 3 or more"),
        2..=MAX_COLORS => Ok(colors),
        _ => refuse!("a level has 2 to {MAX_COLORS} colours"),
    }
}

fn check_move_limit(moves: u32) -> Result<u32> {
    match moves {
        1..=MAX_MOVES => Ok(moves),
        _ => refuse!("moves must be from 1 to 10,000"),
    }
}

/// Lays the value of the key `jelly` on the layout.
fn add_jelly(jelly: &toml::Value, size: Size, layout: &mut [Option<Square>]) -> Result<()> {
    let layers_by_cell = match jelly {
        toml::Value::Integer(layers @ 0..=9) => {
            // Jelly under a wall could never be cleared.
            layout
                .iter()
                .map(
                    |square| {
                        if square.is_some_and(|square| !square.wall) { *layers as u8 } else { 0 }
                    },
                )
                .collect()
        }
        toml::Value::String(drawing) => read_layers(drawing, size, "jelly")?,
        _ => refuse!("jelly is a drawing, or a number of layers up to 9 for every cell"),
    };
    for (cell, layers) in layers_by_cell.into_iter().enumerate() {
        match &mut layout[cell] {
            Some(square) => square.jelly = layers,
            None if layers > 0 => refuse!("there is jelly on the hole at {}", size.cell(cell)),
            None => {}
        }
    }
    Ok(())
}

/// Lays the drawing of the key `locks` on the layout.
fn add_locks(drawing: &str, size: Size, layout: &mut [Option<Square>]) -> Result<()> {
    for (cell, layers) in read_layers(drawing, size, "locks")?.into_iter().enumerate() {
        match &mut layout[cell] {
            Some(square) if !square.is_blocked() && !square.ingredient => square.lock = layers,
            _ if layers > 0 => {
                refuse!("there is a lock at {}, where the layout has no tile", size.cell(cell))
            }
            _ => {}
        }
    }
    Ok(())
}

fn read_stars(scores: &[u64]) -> Result<[u64; 3]> {
    match scores.try_into() {
        Ok(thresholds) if scores.is_sorted() => Ok(thresholds),
        _ => refuse!("stars is three scores, the least first, such as [1000, 2000, 3000]"),
    }
}

/// Reads the value of the key `specials`.
fn read_allowed_specials(specials: &toml::Value) -> Result<AllowedSpecials> {
    const NAMES: [&str; 3] = ["line", "bomb", "color-bomb"];
    let is_known = |name: &toml::Value| name.as_str().is_some_and(|name| NAMES.contains(&name));
    match specials {
        toml::Value::Boolean(allowed) => Ok(AllowedSpecials::all_or_none(*allowed)),
        toml::Value::Array(listed) if listed.iter().all(is_known) => {
            let [lines, bombs, color_bombs] = NAMES.map(|name| listed.contains(&name.into()));
            Ok(AllowedSpecials { lines, bombs, color_bombs })
        }
        _ => refuse!("specials is true, false, or a list from {NAMES:?}"),
    }
}
