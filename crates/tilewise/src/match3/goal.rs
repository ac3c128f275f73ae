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
//! | Counting | A call of [`Counts::add`] in `planes/clear.rs` |
//!
//! Wins, progress and the bots' value of a board follow from the count, through [`Goals::are_met`]
//! and [`Goals::progress`], and need no change. Last, list the key in `docs/match3.md`, set it in
//! `tests/random_level.rs`, and count it in the tests' own statement of the rules,
//! `tests/reference.rs`. The tests fail until you do, and then check the count in random games.

use std::collections::BTreeMap;

use serde::Deserialize;
use strum::{EnumCount, IntoEnumIterator};
use toml::Spanned;

use super::Square;
use super::level::LevelText;
use super::square::{MAX_COLORS, color_name, color_named};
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
}

/// The kinds of goal that have a single count, which is all but [`GoalKind::Color`].
const SINGLE_COUNTS: usize = GoalKind::COUNT - 1;

impl GoalKind {
    fn name(self) -> String {
        match self {
            Self::Tiles => "tiles".into(),
            Self::Score => "score".into(),
            Self::Color(color) => format!("{} tiles", color_name(color)),
            Self::Jelly => "jelly".into(),
            Self::Blockers => "blockers".into(),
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
        let every_layer = |kind: GoalKind, layers_on: fn(&Square) -> u8| {
            text.check(table, |_| count_layers(kind, layout, layers_on))
        };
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
                GoalKind::Jelly => {
                    if keys.jelly {
                        goals.add(kind, every_layer(kind, |square| square.jelly)?);
                    }
                }
                GoalKind::Blockers => {
                    if keys.blockers {
                        goals.add(kind, every_layer(kind, |square| square.blocker)?);
                    }
                }
            }
        }
        text.check(table, |_| {
            if goals.all.is_empty() {
                refuse!("the goal is empty; set tiles, colors, score, jelly or blockers");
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

/// The layers of jelly or of blockers in the whole layout, for a goal to clear them all.
fn count_layers(
    kind: GoalKind,
    layout: &[Option<Square>],
    layers_on: fn(&Square) -> u8,
) -> Result<u64> {
    let layers = layout.iter().flatten().map(|square| u64::from(layers_on(square))).sum();
    if layers == 0 {
        refuse!("the goal is to clear the {}, and the level has none", kind.name());
    }
    Ok(layers)
}

/// What a game has counted so far: a number for each [`GoalKind`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Counts([u64; SINGLE_COUNTS + MAX_COLORS]);

impl Counts {
    #[inline(always)]
    pub fn get(&self, kind: GoalKind) -> u64 {
        self.0[kind.index()]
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
    /// `tiles`, `score`, `jelly`, `blockers`, or a colour's, such as `a tiles`.
    pub name: String,
    /// The count so far, which may pass what is needed.
    pub done: u64,
    /// The count that meets the goal.
    pub needed: u64,
}
