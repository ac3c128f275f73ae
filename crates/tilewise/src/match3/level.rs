//! A level, ready to play.

use std::sync::Arc;

use super::Game;
use super::design::Design;
use super::planes::Referee;
use crate::names::choose;
use crate::{Result, Size};

const EXAMPLES: [(&str, &str); 5] = [
    ("meadow", include_str!("../../levels/meadow.toml")),
    ("orchard", include_str!("../../levels/orchard.toml")),
    ("pond", include_str!("../../levels/pond.toml")),
    ("quarry", include_str!("../../levels/quarry.toml")),
    ("fortress", include_str!("../../levels/fortress.toml")),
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
    pub(super) referee: AnyReferee,
}

#[derive(Debug, Clone)]
pub(super) enum AnyReferee {
    One(Arc<Referee<1>>),
    Two(Arc<Referee<2>>),
    Three(Arc<Referee<3>>),
    Sixteen(Arc<Referee<16>>),
}

/// Evaluates `$body` with the level's referee, whatever the size of its planes.
macro_rules! with_referee {
    ($level:expr, $referee:ident => $body:expr) => {
        match &$level.referee {
            $crate::match3::level::AnyReferee::One($referee) => $body,
            $crate::match3::level::AnyReferee::Two($referee) => $body,
            $crate::match3::level::AnyReferee::Three($referee) => $body,
            $crate::match3::level::AnyReferee::Sixteen($referee) => $body,
        }
    };
}
pub(super) use with_referee;

impl Level {
    /// Reads the text of a level file, in TOML. A level that cannot start or come to rest is an error.
    pub fn parse(text: &str) -> Result<Self> {
        let level = Self::untried(text)?;
        let mut game = Game::new(&level, 0, 0)?;
        for _ in 0..TRIAL_MOVES {
            game.play(game.legal_swaps()[0])?;
        }
        Ok(level)
    }

    pub(super) fn untried(text: &str) -> Result<Self> {
        crate::limits::check_settings(text)?;
        let text = crate::text::normalized(text);
        Ok(Self::of_design(Design::parse(&text)?, &text))
    }

    pub(super) fn of_design(design: Design, text: &str) -> Self {
        let referee = match design.size.cells().div_ceil(64) {
            1 => AnyReferee::One(Referee::new(design).into()),
            2 => AnyReferee::Two(Referee::new(design).into()),
            3 => AnyReferee::Three(Referee::new(design).into()),
            _ => AnyReferee::Sixteen(Referee::new(design).into()),
        };
        Self { text: text.into(), referee }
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
        self.design().name.as_deref()
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.design().size
    }

    /// The number of colours.
    pub fn colors(&self) -> usize {
        self.design().weights.len()
    }

    /// The move limit.
    pub fn moves(&self) -> u32 {
        self.design().moves
    }

    pub(super) fn design(&self) -> &Design {
        with_referee!(self, referee => &referee.design)
    }
}
