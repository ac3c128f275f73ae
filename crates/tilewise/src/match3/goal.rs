//! The goals of a level: how they are read, counted, met and named.
//!
//! A goal is a count that must reach a number. To add a kind of goal, add a variant to
//! [`GoalKind`], and handle it in four places. The compiler points to the first three:
//!
//! | Job | Where |
//! |---|---|
//! | Reading the level file | [`Goals::read`], with a key in [`GoalTable`] and in its error for an empty goal |
//! | Storing the count | [`GoalKind::index`] |
//! | The name in reports | [`GoalKind::name`] |
//! | Counting | A call of [`Counts::add`] in `plain/clear.rs`, and one in `planes/clear.rs` |
//!
//! Wins and progress follow from the count. Then say in `level/winnable.rs` what rules the goal out,
//! and in `planes/appraisal.rs` what leads a bot to it. Last, list the key in `docs/levels.md`, and
//! set it in `tests/random_level.rs`. The tests fail until you do, and then compare the two counts.

use std::collections::BTreeMap;

use serde::Deserialize;
use strum::{EnumCount, IntoEnumIterator};
use toml::Spanned;

use super::level::LevelText;
use super::square::{MAX_COLORS, color_name, color_named};
use super::{Layer, Special, Square};
use crate::Result;
use crate::error::refuse;
use crate::text::quote;

/// What a goal counts. A level's goals are reported in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumCount, strum::EnumIter)]
pub(super) enum GoalKind {
    /// Tiles cleared.
    Tiles,
    /// Points scored.
    Score,
    /// Tiles cleared of one colour, from 1 for `a`.
    Color(u8),
    /// Layers of jelly removed.
    Jelly,
    /// Layers of blockers removed.
    Blockers,
    /// Layers of locks removed.
    Locks,
    /// How many fewer spreaders there are than at first.
    Spreaders,
    /// Ingredients that have left.
    Ingredients,
    /// Specials set off that clear a row or a column.
    Lines,
    /// Bombs set off.
    Bombs,
    /// Colour bombs set off.
    ColorBombs,
}

/// The kinds of goal that have a single count, which is all but [`GoalKind::Color`].
const SINGLE_COUNTS: usize = GoalKind::COUNT - 1;

impl GoalKind {
    pub fn of_layer(layer: Layer) -> Self {
        match layer {
            Layer::Jelly => Self::Jelly,
            Layer::Blocker => Self::Blockers,
            Layer::Lock => Self::Locks,
            Layer::Spreader => Self::Spreaders,
        }
    }

    #[inline(always)]
    pub fn of_special(special: Special) -> Self {
        match special {
            Special::Row | Special::Column => Self::Lines,
            Special::Bomb => Self::Bombs,
            Special::ColorBomb => Self::ColorBombs,
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Tiles => "tiles".into(),
            Self::Score => "score".into(),
            Self::Color(color) => format!("{} tiles", color_name(color)),
            Self::Jelly => "jelly".into(),
            Self::Blockers => "blockers".into(),
            Self::Locks => "locks".into(),
            Self::Spreaders => "spreaders".into(),
            Self::Ingredients => "ingredients".into(),
            Self::Lines => "lines".into(),
            Self::Bombs => "bombs".into(),
            Self::ColorBombs => "color-bombs".into(),
        }
    }

    /// Where [`Counts`] keeps this count. The colours come last.
    #[inline(always)]
    fn index(self) -> usize {
        match self {
            Self::Tiles => 0,
            Self::Score => 1,
            Self::Jelly => 2,
            Self::Blockers => 3,
            Self::Locks => 4,
            Self::Spreaders => 5,
            Self::Ingredients => 6,
            Self::Lines => 7,
            Self::Bombs => 8,
            Self::ColorBombs => 9,
            Self::Color(color) => SINGLE_COUNTS + usize::from(color) - 1,
        }
    }
}

/// The `[goal]` table of a level file. A number that is 0, or left out, sets no goal.
#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub(super) struct GoalTable {
    tiles: u64,
    score: u64,
    colors: BTreeMap<Spanned<String>, u64>,
    jelly: bool,
    blockers: bool,
    locks: Option<bool>,
    spreaders: Option<bool>,
    ingredients: Option<u64>,
    specials: Option<SpecialCounts>,
}

/// The table `goal.specials`.
#[derive(Deserialize, Default, Clone, Copy)]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "kebab-case",
    expecting = "a table, such as { line = 2 }"
)]
struct SpecialCounts {
    line: u64,
    bomb: u64,
    color_bomb: u64,
}

impl GoalTable {
    /// Whether it has a key that a replay of format 1 cannot hold.
    pub fn needs_replay_format_2(&self) -> bool {
        self.locks.or(self.spreaders).is_some()
            || self.ingredients.is_some()
            || self.specials.is_some()
    }
}

/// One goal of a level.
#[derive(Debug, Clone, Copy)]
struct Requirement {
    kind: GoalKind,
    /// The kind's [index](GoalKind::index), kept because a bot asks for it on every move it tries.
    index: usize,
    needed: u64,
}

/// All the goals of a level.
#[derive(Debug, Clone, Default)]
pub(super) struct Goals {
    all: Vec<Requirement>,
    /// The colours that have a goal, each once. Only these are counted, as each costs time.
    colors: Vec<u8>,
}

impl Goals {
    /// Reads the `[goal]` table of a level that has this layout and these weights of colours.
    pub fn read(
        table: &Spanned<GoalTable>,
        text: &LevelText,
        layout: &[Option<Square>],
        weights: &[f64],
    ) -> Result<Self> {
        let keys = table.get_ref();
        let every_layer = |layer: Layer, is_goal: bool| match is_goal {
            true => text.check(table, |_| count_layers(layer, layout)),
            false => Ok(0),
        };
        let specials = keys.specials.unwrap_or_default();
        let mut goals = Self::default();
        for kind in GoalKind::iter() {
            match kind {
                GoalKind::Tiles => goals.add(kind, keys.tiles),
                GoalKind::Score => goals.add(kind, keys.score),
                GoalKind::Color(_) => {
                    for (name, &needed) in &keys.colors {
                        let color =
                            text.check(name, |name| goal_color(name, needed, layout, weights))?;
                        goals.add(GoalKind::Color(color), needed);
                    }
                }
                GoalKind::Jelly => goals.add(kind, every_layer(Layer::Jelly, keys.jelly)?),
                GoalKind::Blockers => goals.add(kind, every_layer(Layer::Blocker, keys.blockers)?),
                GoalKind::Locks => {
                    goals.add(kind, every_layer(Layer::Lock, keys.locks == Some(true))?)
                }
                GoalKind::Spreaders => {
                    goals.add(kind, every_layer(Layer::Spreader, keys.spreaders == Some(true))?)
                }
                GoalKind::Ingredients => goals.add(kind, keys.ingredients.unwrap_or(0)),
                GoalKind::Lines => goals.add(kind, specials.line),
                GoalKind::Bombs => goals.add(kind, specials.bomb),
                GoalKind::ColorBombs => goals.add(kind, specials.color_bomb),
            }
        }
        text.check(table, |_| {
            if goals.all.is_empty() {
                refuse!("the goal is empty; set tiles, colors, score, jelly, blockers, locks, spreaders, ingredients or specials");
            }
            Ok(goals)
        })
    }

    /// Adds a goal, unless it needs nothing.
    fn add(&mut self, kind: GoalKind, needed: u64) {
        if needed == 0 {
            return;
        }
        self.all.push(Requirement { kind, index: kind.index(), needed });
        // The keys `a` and `A` are two goals for one colour, and they share its count.
        if let GoalKind::Color(color) = kind
            && !self.colors.contains(&color)
        {
            self.colors.push(color);
        }
    }

    /// Each goal's kind, and the count that meets it.
    pub fn needs(&self) -> impl Iterator<Item = (GoalKind, u64)> {
        self.all.iter().map(|goal| (goal.kind, goal.needed))
    }

    /// The count that meets the goal of this kind, or 0 if there is none.
    pub fn needed(&self, kind: GoalKind) -> u64 {
        self.all.iter().find(|goal| goal.kind == kind).map_or(0, |goal| goal.needed)
    }

    /// What one more of this count adds to the [progress](Self::progress).
    pub fn progress_per_unit(&self, kind: GoalKind) -> f64 {
        match self.needed(kind) {
            0 => 0.0,
            needed => 1.0 / (needed as f64 * self.all.len() as f64),
        }
    }

    /// The colours whose cleared tiles must be counted.
    #[inline(always)]
    pub fn colors(&self) -> &[u8] {
        &self.colors
    }

    #[inline(always)]
    pub fn are_met(&self, counts: &Counts) -> bool {
        self.all.iter().all(|goal| counts.0[goal.index] >= goal.needed)
    }

    /// The share that is met of each goal, from 0 to 1.
    #[inline]
    pub fn shares(&self, counts: Counts) -> impl Iterator<Item = f64> {
        self.all.iter().map(move |goal| goal.share(&counts))
    }

    /// The mean of the goals' shares. It is the main part of a board's value to a bot.
    #[inline]
    pub fn progress(&self, counts: &Counts) -> f64 {
        let total: f64 = self.all.iter().map(|goal| goal.share(counts)).sum();
        total / self.all.len() as f64
    }

    /// How far each goal has come.
    pub fn report(&self, counts: &Counts) -> Vec<Goal> {
        let report = |goal: &Requirement| Goal {
            name: goal.kind.name(),
            done: counts.0[goal.index],
            needed: goal.needed,
        };
        self.all.iter().map(report).collect()
    }
}

impl Requirement {
    #[inline(always)]
    fn share(&self, counts: &Counts) -> f64 {
        counts.0[self.index].min(self.needed) as f64 / self.needed as f64
    }
}

/// The colour that a key of `goal.colors` names, if the level can bring `needed` tiles of it.
fn goal_color(name: &str, needed: u64, layout: &[Option<Square>], weights: &[f64]) -> Result<u8> {
    let Ok(letter) = name.parse() else {
        refuse!("{} is no colour; colours are named a, b, c, …", quote(name))
    };
    let color = color_named(letter, weights.len())?;
    let in_layout = layout.iter().flatten().filter(|square| square.color == color).count();
    if weights[usize::from(color) - 1] == 0.0 && (in_layout as u64) < needed {
        refuse!("colour {name} has a weight of 0, so there are never {needed} of it");
    }
    Ok(color)
}

/// The layers of one kind in the whole layout, for a goal to clear them all.
fn count_layers(layer: Layer, layout: &[Option<Square>]) -> Result<u64> {
    let layers = layout.iter().flatten().map(|square| u64::from(square.layers(layer))).sum();
    if layers == 0 {
        refuse!(
            "the goal is to clear the {}, and the level has none",
            GoalKind::of_layer(layer).name()
        );
    }
    Ok(layers)
}

/// What a game has counted so far: a number for each [`GoalKind`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, Deserialize)]
pub(super) struct Counts([u64; SINGLE_COUNTS + MAX_COLORS]);

impl Counts {
    #[inline(always)]
    pub fn get(&self, kind: GoalKind) -> u64 {
        self.0[kind.index()]
    }

    #[inline(always)]
    pub fn set(&mut self, kind: GoalKind, count: u64) {
        self.0[kind.index()] = count;
    }

    /// Whether no count but the score is so large that adding to it could overflow.
    pub fn are_plausible(mut self) -> bool {
        self.set(GoalKind::Score, 0);
        self.0.iter().all(|&count| count < u64::MAX / 2)
    }

    #[inline(always)]
    pub fn add(&mut self, kind: GoalKind, amount: u64) {
        let count = &mut self.0[kind.index()];
        // Only the score can grow fast enough to overflow.
        *count =
            if kind == GoalKind::Score { count.saturating_add(amount) } else { *count + amount };
    }
}

/// How far one of a level's goals has come.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Goal {
    /// `tiles`, `score`, `jelly`, `blockers`, `locks`, `spreaders`, `ingredients`, `lines`, `bombs`,
    /// `color-bombs`, or a colour's, such as `a tiles`.
    pub name: String,
    /// The count so far, which may pass what is needed.
    pub done: u64,
    /// The count that meets the goal.
    pub needed: u64,
}
