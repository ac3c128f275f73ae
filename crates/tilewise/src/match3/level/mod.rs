//! A level, ready to play.

mod drawing;
mod examples;
mod file;
mod routes;
mod spec;
mod winnable;

use std::sync::Arc;

pub(super) use drawing::{draw_rows, read_squares};
pub(super) use file::LevelText;
pub(super) use spec::{Gravity, LevelSpec, LineDirection, SpecialPlacement};

use super::Game;
use super::planes::{LIMB_BITS, PlaneEngine};
use crate::{Error, Result, Size};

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
    /// Reads the text of a level file, in TOML. A level that cannot start, come to rest or
    /// [be won](Self::why_unwinnable) is an error.
    pub fn parse(text: &str) -> Result<Self> {
        let level = Self::parse_without_trial(text)?;
        // A level that version 0.1.0 could read must go on opening, so only a newer one is refused.
        if level.spec().needs_replay_format_2
            && let Some(reason) = level.why_unwinnable()
        {
            return Err(Error::input(reason));
        }
        let mut game = Game::new(&level, 0, 0)?;
        for _ in 0..TRIAL_MOVES {
            let Some(&swap) = game.legal_swaps().first() else { break };
            game.play(swap)?;
        }
        Ok(level)
    }

    /// Reads a level and plays no trial moves, so it may be one that cannot start.
    pub(super) fn parse_without_trial(text: &str) -> Result<Self> {
        crate::limits::check_settings(text)?;
        let text = crate::text::normalized(text);
        Ok(Self::from_spec(LevelSpec::parse(&text)?, &text))
    }

    fn from_spec(spec: LevelSpec, text: &str) -> Self {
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

    /// The same level with another move limit. Its [`text`](Self::text) has that limit too.
    pub fn with_moves(&self, moves: u32) -> Result<Self> {
        Self::parse_without_trial(&file::with_move_limit(&self.text, moves)?)
    }

    /// Why its own rules keep it from ever being won, if there is a plain reason.
    ///
    /// [`parse`](Self::parse) refuses such a level, unless version 0.1.0 could read it.
    pub fn why_unwinnable(&self) -> Option<String> {
        self.spec().why_unwinnable()
    }

    /// Whether it has locks, walls, spreaders or ingredients.
    #[doc(hidden)]
    pub fn has_obstacle_pieces(&self) -> bool {
        self.spec().has_obstacle_pieces()
    }

    /// The scores for one, two and three stars, if it sets them.
    pub fn stars(&self) -> Option<[u64; 3]> {
        self.spec().stars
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
