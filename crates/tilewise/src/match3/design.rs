//! A level file, read and checked.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::square::{COLORS, Square, color_name, color_named, read_row};
use crate::error::refuse;
use crate::text::{from_toml, line_at, plural, quote};
use crate::{Error, Result, Size};

const FORMAT: u32 = 1;
/// The most rows, and the most columns.
pub(super) const SIDE: usize = 32;
const MOVES: u32 = 10_000;

/// What a game counts. The tiles of colour `c` are counted at `BLOCKERS + c`.
pub(super) type Counts = [u64; BLOCKERS + 1 + COLORS];
pub(super) const TILES: usize = 0;
pub(super) const SCORE: usize = 1;
pub(super) const JELLY: usize = 2;
pub(super) const BLOCKERS: usize = 3;

pub(super) fn count_name(count: usize) -> String {
    match ["tiles", "score", "jelly", "blockers"].get(count) {
        Some(&name) => name.into(),
        None => format!("{} tiles", color_name((count - BLOCKERS) as u8)),
    }
}

#[derive(Debug, Clone)]
pub(super) struct Design {
    pub name: Option<String>,
    pub size: Size,
    /// A square with no tile and no blocker starts with a random tile.
    pub layout: Vec<Option<Square>>,
    pub weights: Vec<f64>,
    pub moves: u32,
    pub makes: Makes,
    pub rules: Settings,
    pub points: Points,
    /// Each goal's place among the counts, and the count that meets it.
    pub goals: Vec<(usize, u64)>,
}

/// The specials that matches make.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Makes {
    pub lines: bool,
    pub bombs: bool,
    pub color_bombs: bool,
}

#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Settings {
    pub special_at: Place,
    pub line_clears: Way,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Place {
    #[default]
    Moved,
    Middle,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Way {
    #[default]
    Along,
    Across,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Points {
    pub tile: u16,
    pub special: u16,
    pub jelly: u16,
    pub blocker: u16,
    pub cascade: Cascade,
}

impl Default for Points {
    fn default() -> Self {
        Self { tile: 10, special: 0, jelly: 0, blocker: 0, cascade: Cascade::Multiply }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Cascade {
    Multiply,
    Flat,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelFile {
    #[serde(rename = "format")]
    _format: Option<u32>,
    name: Option<String>,
    size: Option<Spanned<String>>,
    layout: Option<Spanned<String>>,
    jelly: Option<Spanned<toml::Value>>,
    colors: Option<Spanned<usize>>,
    weights: Option<Spanned<Vec<f64>>>,
    moves: Spanned<u32>,
    specials: Option<Spanned<toml::Value>>,
    goal: Spanned<GoalTable>,
    #[serde(default)]
    rules: Settings,
    #[serde(default)]
    points: Points,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct GoalTable {
    tiles: u64,
    score: u64,
    colors: BTreeMap<Spanned<String>, u64>,
    jelly: bool,
    blockers: bool,
}

/// The text of a level file, for naming the line of a value.
struct Source<'a>(&'a str);

impl Source<'_> {
    fn check<T, R>(&self, value: &Spanned<T>, check: impl FnOnce(&T) -> Result<R>) -> Result<R> {
        let line = line_at(self.0.as_bytes(), value.span().start);
        // Within a drawing, lines are counted from the one after its opening quotes.
        let opening = self.0[value.span()].trim_start_matches(['"', '\'']).starts_with('\n');
        check(value.get_ref()).map_err(|error| match error.line() {
            Some(inner) if self.0[value.span()].contains('\n') => {
                error.at_line(line + inner - usize::from(!opening))
            }
            _ => error.at_line(line),
        })
    }
}

impl Design {
    /// A full rectangle of random tiles in even colours, with no specials and no goals.
    pub fn plain(size: Size, colors: usize) -> Result<Self> {
        Ok(Self {
            name: None,
            size: within_side(size)?,
            layout: vec![Some(Square::default()); size.cells()],
            weights: vec![1.0; colors],
            moves: MOVES,
            makes: Makes { lines: false, bombs: false, color_bombs: false },
            rules: Settings::default(),
            points: Points::default(),
            goals: Vec::new(),
        })
    }

    /// The share that is met of each goal, from 0 to 1.
    #[inline]
    pub fn shares(&self, counts: Counts) -> impl Iterator<Item = f64> {
        self.goals
            .iter()
            .map(move |&(count, needed)| counts[count].min(needed) as f64 / needed as f64)
    }

    /// The mean of those shares.
    #[inline]
    pub fn progress(&self, counts: Counts) -> f64 {
        self.shares(counts).sum::<f64>() / self.goals.len() as f64
    }

    /// `text` has no byte-order mark, and its lines end in LF.
    pub fn parse(text: &str) -> Result<Self> {
        let (file, source): (LevelFile, _) = (from_toml(text, FORMAT)?, Source(text));
        let weights = file.weights(&source)?;
        let (size, mut layout) = file.layout(&source, weights.len())?;
        if let Some(jelly) = &file.jelly {
            source.check(jelly, |jelly| spread_jelly(jelly, size, &mut layout))?;
        }
        let moves = source.check(&file.moves, |&moves| match moves {
            1..=MOVES => Ok(moves),
            _ => refuse!("moves must be from 1 to 10,000"),
        })?;
        let makes = match &file.specials {
            Some(specials) => source.check(specials, read_makes)?,
            None => read_makes(&true.into())?,
        };
        let goals = file.goals(&source, &layout, &weights)?;
        let LevelFile { name, rules, points, .. } = file;
        Ok(Self { name, size, layout, weights, moves, makes, rules, points, goals })
    }
}

impl LevelFile {
    fn weights(&self, source: &Source) -> Result<Vec<f64>> {
        let within = |colors: usize| match colors {
            1 => refuse!("with one colour, tiles would never come to rest; use 3 or more"),
            2..=COLORS => Ok(colors),
            _ => refuse!("a level has 2 to {COLORS} colours"),
        };
        let colors = self.colors.as_ref().map(|n| source.check(n, |&n| within(n))).transpose()?;
        let Some(weights) = &self.weights else { return Ok(vec![1.0; colors.unwrap_or(6)]) };
        source.check(weights, |weights| {
            if let Some(colors) = colors.filter(|&colors| colors != weights.len()) {
                refuse!("there are {} for {colors} colours", plural(weights.len(), "weight"));
            }
            if weights.iter().any(|weight| !(0.0..=1e9).contains(weight)) {
                refuse!("a weight is a number from 0 to a billion");
            }
            within(weights.len())?;
            within(weights.iter().filter(|&&weight| weight > 0.0).count().max(1))?;
            Ok(weights.clone())
        })
    }

    fn layout(&self, source: &Source, colors: usize) -> Result<(Size, Vec<Option<Square>>)> {
        let stated = self.size.as_ref().map(|size| source.check(size, |s| within_side(s.parse()?)));
        match (stated.transpose()?, &self.layout) {
            (None, None) => refuse!("a level needs a size, such as size = \"8x8\", or a layout"),
            (Some(size), None) => Ok((size, vec![Some(Square::default()); size.cells()])),
            (stated, Some(layout)) => source.check(layout, |text| {
                let (size, squares) = read_drawing(text, stated, |row| read_row(row, colors))?;
                if squares.iter().flatten().all(|square| square.blocker != 0) {
                    refuse!("the layout has no tile; . and # are holes, and ? is any tile");
                }
                Ok((size, squares))
            }),
        }
    }

    fn goals(
        &self,
        source: &Source,
        layout: &[Option<Square>],
        weights: &[f64],
    ) -> Result<Vec<(usize, u64)>> {
        let (goal, squares) = (self.goal.get_ref(), || layout.iter().flatten());
        let mut goals = vec![(TILES, goal.tiles), (SCORE, goal.score)];
        for (name, &needed) in &goal.colors {
            goals.push(source.check(name, |name| {
                let Ok(letter) = name.parse() else {
                    refuse!("{} is no colour; colours are named a, b, c, …", quote(name))
                };
                let color = color_named(letter, weights.len())?;
                let drawn = squares().filter(|square| square.color == color).count() as u64;
                if weights[usize::from(color) - 1] == 0.0 && drawn < needed {
                    refuse!("colour {name} has a weight of 0, so there are never {needed} of it");
                }
                Ok((BLOCKERS + usize::from(color), needed))
            })?);
        }
        source.check(&self.goal, |_| {
            let jelly = squares().map(|square| u64::from(square.jelly)).sum();
            let blockers = squares().map(|square| u64::from(square.blocker)).sum();
            for (set, count, layers) in
                [(goal.jelly, JELLY, jelly), (goal.blockers, BLOCKERS, blockers)]
            {
                if set && layers == 0 {
                    refuse!(
                        "the goal is to clear the {}, and the level has none",
                        count_name(count)
                    );
                }
                goals.extend(set.then_some((count, layers)));
            }
            goals.retain(|&(_, needed)| needed > 0);
            if goals.is_empty() {
                refuse!("the goal is empty; set tiles, colors, score, jelly or blockers");
            }
            Ok(goals)
        })
    }
}

fn within_side(size: Size) -> Result<Size> {
    if size.rows().max(size.columns()) > SIDE {
        refuse!("a {size} level is past the limit of {SIDE} rows and {SIDE} columns");
    }
    Ok(size)
}

/// Reads rows that lie on lines or are split by `/`. An error has its line within `text`.
pub(super) fn read_drawing<T>(
    text: &str,
    expected: Option<Size>,
    read_row: impl Fn(&str) -> Result<Vec<T>>,
) -> Result<(Size, Vec<T>)> {
    let (mut rows, mut cells) = (0, Vec::new());
    for (line, row) in (1..).zip(text.lines()).flat_map(|(n, l)| l.split('/').map(move |r| (n, r)))
    {
        let row = read_row(row).map_err(|error| error.at_line(line))?;
        if rows > 0 && !row.is_empty() && row.len() != cells.len() / rows {
            let (has, first) = (plural(row.len(), "cell"), cells.len() / rows);
            let cause = format!("row {} has {has}, but the first has {first}", rows + 1);
            return Err(Error::input(cause).at_line(line));
        }
        rows += usize::from(!row.is_empty());
        cells.extend(row);
    }
    match (within_side(Size::new(rows, cells.len() / rows.max(1))?)?, expected) {
        (size, Some(level)) if size != level => refuse!("this is {size}, but the level is {level}"),
        (size, _) => Ok((size, cells)),
    }
}

fn spread_jelly(jelly: &toml::Value, size: Size, layout: &mut [Option<Square>]) -> Result<()> {
    let layers = |sign: char| match sign {
        '.' | '#' => Ok(0),
        '0'..='9' => Ok(sign as u8 - b'0'),
        _ => refuse!("\"{sign}\" means nothing in jelly; write its layers, 1 to 9, or . for none"),
    };
    let read_row = |row: &str| row.chars().filter(|c| !c.is_whitespace()).map(layers).collect();
    let drawn = match jelly {
        toml::Value::Integer(layers @ 0..=9) => {
            layout.iter().map(|square| square.map_or(0, |_| *layers as u8)).collect()
        }
        toml::Value::String(text) => read_drawing(text, Some(size), read_row)?.1,
        _ => refuse!("jelly is a drawing, or a number of layers up to 9 for every cell"),
    };
    for (cell, (square, layers)) in layout.iter_mut().zip(drawn).enumerate() {
        match square {
            Some(square) => square.jelly = layers,
            None if layers > 0 => refuse!("there is jelly on the hole at {}", size.cell(cell)),
            None => {}
        }
    }
    Ok(())
}

fn read_makes(specials: &toml::Value) -> Result<Makes> {
    const NAMES: [&str; 3] = ["line", "bomb", "color-bomb"];
    let [lines, bombs, color_bombs] = match specials {
        &toml::Value::Boolean(all) => [all; 3],
        toml::Value::Array(names)
            if names.iter().all(|n| NAMES.map(Some).contains(&n.as_str())) =>
        {
            NAMES.map(|name| names.contains(&name.into()))
        }
        _ => refuse!("specials is true, false, or a list from {NAMES:?}"),
    };
    Ok(Makes { lines, bombs, color_bombs })
}
