//! A level, ready to play.

mod drawing;
mod file;
mod spec;

use std::sync::Arc;

pub(super) use drawing::{draw_rows, read_squares};
pub(super) use file::LevelText;
#[cfg(test)]
pub(super) use spec::CascadeScoring;
pub(super) use spec::{LevelSpec, LineDirection, SpecialPlacement};

use super::Game;
use super::planes::{LIMB_BITS, PlaneEngine};
use crate::names::choose;
use crate::{Result, Size};

const EXAMPLES: [(&str, &str); 5] = [
    ("meadow", include_str!("../../../levels/meadow.toml")),
    ("orchard", include_str!("../../../levels/orchard.toml")),
    ("pond", include_str!("../../../levels/pond.toml")),
    ("quarry", include_str!("../../../levels/quarry.toml")),
    ("fortress", include_str!("../../../levels/fortress.toml")),
];

/// The moves that a level is tried with, to see that its tiles come to rest.
const TRIAL_MOVES: usize = 8;

/// A match-3 level: its layout, colours, rules and goals. Cloning one is cheap.
///
/// ```
/// let level = tilewise::match3::Level::parse("size = '8x8'\nmoves = 30\ngoal.tiles = 150")?;
/// assert_eq!((level.colors(), level.moves()), (6, 30));
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Level {
    text: Arc<str>,
    pub(super) engine: AnyEngine,
}

/// A level's engine, by the number of limbs in its planes.
#[derive(Debug, Clone)]
pub(super) enum AnyEngine {
    One(Arc<PlaneEngine<1>>),
    Two(Arc<PlaneEngine<2>>),
    Three(Arc<PlaneEngine<3>>),
    Sixteen(Arc<PlaneEngine<16>>),
}

/// Evaluates `$body` with the level's engine. It is a macro because a closure cannot be generic
/// over the number of limbs.
macro_rules! with_engine {
    ($level:expr, $engine:ident => $body:expr) => {
        match &$level.engine {
            $crate::match3::level::AnyEngine::One($engine) => $body,
            $crate::match3::level::AnyEngine::Two($engine) => $body,
            $crate::match3::level::AnyEngine::Three($engine) => $body,
            $crate::match3::level::AnyEngine::Sixteen($engine) => $body,
        }
    };
}
pub(super) use with_engine;

impl Level {
    /// Reads the text of a level file, in TOML. A level that cannot start or come to rest is an
    /// error.
    pub fn parse(text: &str) -> Result<Self> {
        let level = Self::parse_without_trial(text)?;
        let mut game = Game::new(&level, 0, 0)?;
        for _ in 0..TRIAL_MOVES {
            game.play(game.legal_swaps()[0])?;
        }
        Ok(level)
    }

    /// Reads a level and plays no trial moves, so it may be one that cannot start.
    pub(super) fn parse_without_trial(text: &str) -> Result<Self> {
        crate::limits::check_settings(text)?;
        let text = crate::text::normalized(text);
        Ok(Self::from_spec(LevelSpec::parse(&text)?, &text))
    }

    pub(super) fn from_spec(spec: LevelSpec, text: &str) -> Self {
        let engine = match spec.size.cells().div_ceil(LIMB_BITS) {
            1 => AnyEngine::One(PlaneEngine::new(spec).into()),
            2 => AnyEngine::Two(PlaneEngine::new(spec).into()),
            3 => AnyEngine::Three(PlaneEngine::new(spec).into()),
            _ => AnyEngine::Sixteen(PlaneEngine::new(spec).into()),
        };
        Self { text: text.into(), engine }
    }

    /// Reads a level file.
    #[cfg(feature = "files")]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self> {
        crate::text::load(path, |text| Self::parse(&text))
    }

    /// The names that [`example`](Self::example) knows, from easy to hard.
    pub fn examples() -> impl Iterator<Item = &'static str> {
        EXAMPLES.into_iter().map(|(name, _)| name)
    }

    /// One of the levels that come with Tilewise.
    pub fn example(name: &str) -> Result<Self> {
        Self::parse(choose("example level", name, &EXAMPLES)?)
    }

    /// The file's text, which [`parse`](Self::parse) reads back.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The name that the file gives it.
    pub fn name(&self) -> Option<&str> {
        self.spec().name.as_deref()
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.spec().size
    }

    /// The number of colours.
    pub fn colors(&self) -> usize {
        self.spec().colors()
    }

    /// The move limit.
    pub fn moves(&self) -> u32 {
        self.spec().move_limit
    }

    pub(super) fn spec(&self) -> &LevelSpec {
        with_engine!(self, engine => &engine.spec)
    }
}
