//! A recorded game. The file holds every tile that came in, so it depends on no seed or bot.

use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::value::RawValue;

use super::game::IfDead;
use super::level::read_squares;
use super::playtest::LIMIT_FACTOR;
use super::square::{NO_COLOR, color_name, color_named};
use super::{Bot, Game, Level, Square, Turn};
use crate::error::refuse;
use crate::text::{check_format, json_error};
use crate::{Cell, Error, Result};

const REPLAY_FORMAT: u32 = 1;

/// The most bytes of JSON for one board, which is many times what the largest needs.
const MAX_DRAWING_BYTES: usize = 1 << 16;

/// One game, move by move. Get one from [`Playtest::replay`](super::Playtest::replay), or from
/// a file.
///
/// ```
/// use tilewise::match3::{Level, Playtest, Replay};
///
/// let saved = Playtest::new(Level::example("meadow")?).replay(3)?.to_json();
/// let (_, last) = Replay::parse(&saved)?.turns().last().unwrap();
/// assert!(last.is_won());
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Replay {
    file: ReplayFile,
    start: Game,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ReplayFile {
    format: u32,
    /// The text of the level file.
    level: String,
    start: Drawing,
    moves: Vec<Recorded>,
}

/// One move of a replay file.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Recorded {
    swap: [Cell; 2],
    /// The colours that came in: wave by wave, and in reading order within a wave.
    refill: String,
    /// The board after a shuffle.
    #[serde(skip_serializing_if = "Option::is_none")]
    shuffled: Option<Drawing>,
}

/// The rows of a board.
#[derive(Debug, Clone, Serialize)]
struct Drawing(Vec<String>);

impl<'a> Deserialize<'a> for Drawing {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        // The length comes first, since short rows take many times their text in memory.
        let json = <&RawValue>::deserialize(deserializer)?.get();
        if json.len() <= MAX_DRAWING_BYTES
            && let Ok(rows) = serde_json::from_str(json)
        {
            return Ok(Self(rows));
        }
        Err(de::Error::custom("a board is an array of up to 32 rows"))
    }
}

impl Drawing {
    fn squares(&self, level: &Level) -> Result<Vec<Option<Square>>> {
        let (_, squares) = read_squares(&self.0.join("\n"), Some(level.size()), level.colors())?;
        Ok(squares)
    }
}

impl Replay {
    /// Plays one game as a playtest does, and keeps its moves.
    pub(super) fn record(level: &Level, bot: Bot, seed: u64, number: u64) -> Result<Self> {
        let start = Game::new(level, seed, number)?;
        let mut game = start.clone();
        let mut moves = Vec::new();
        while !game.is_won() && game.moves_played() < LIMIT_FACTOR * level.moves() {
            let swap = game.choose_swap(bot);
            let (turn, refill) = game.play_recording(swap, IfDead::Shuffle)?;
            moves.push(Recorded {
                swap,
                refill: refill.into_iter().map(color_name).collect(),
                shuffled: turn.shuffled.then(|| Drawing(game.rows())),
            });
        }
        let file = ReplayFile {
            format: REPLAY_FORMAT,
            level: level.text().into(),
            start: Drawing(start.rows()),
            moves,
        };
        Ok(Self { file, start })
    }

    /// Reads the text of a replay file, and checks each move against the rules.
    pub fn parse(text: &str) -> Result<Self> {
        // serde quotes this name in its error for JSON that is no object.
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let text = text.trim_start_matches('\u{FEFF}');
        // The version comes first, since a later format may have keys that this one does not know.
        let version: Version = serde_json::from_str(text).map_err(json_error)?;
        check_format(version.format, REPLAY_FORMAT)?;
        let file: ReplayFile = serde_json::from_str(text).map_err(json_error)?;

        let within = |part: &str, error: Error| Error::input(format!("{part}: {error}"));
        let level =
            Level::parse_without_trial(&file.level).map_err(|error| within("its level", error))?;
        let start = file
            .start
            .squares(&level)
            .and_then(|squares| Game::from_squares(&level, &squares))
            .map_err(|error| within("its first board", error))?;
        let mut game = start.clone();
        for (number, recorded) in (1..).zip(&file.moves) {
            recorded.play(&mut game).map_err(|error| within(&format!("move {number}"), error))?;
        }
        Ok(Self { file, start })
    }

    /// Reads a replay file.
    ///
    /// ```
    /// # use tilewise::match3::{Level, Playtest, Replay};
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("game.json");
    /// let played = Playtest::new(Level::example("meadow")?).replay(3)?;
    /// std::fs::write(&path, played.to_json())?;
    /// assert_eq!(Replay::load(&path)?.turns().count(), played.turns().count());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "files")]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self> {
        crate::text::load(path, |text| Self::parse(&text))
    }

    /// The text of a replay file.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.file).expect("a replay is plain data") + "\n"
    }

    /// The game before its first move.
    pub fn start(&self) -> &Game {
        &self.start
    }

    /// Each move, and the game after it.
    pub fn turns(&self) -> impl Iterator<Item = (Turn, Game)> {
        let mut game = self.start.clone();
        // Every move was checked when the replay was made or read, so none fails here.
        self.file.moves.iter().map_while(move |recorded| {
            let turn = recorded.play(&mut game).ok()?;
            Some((turn, game.clone()))
        })
    }
}

impl Recorded {
    /// Plays this move with its recorded refill and shuffle, if the rules allow them.
    fn play(&self, game: &mut Game) -> Result<Turn> {
        let level = game.level().clone();
        let colors = self.refill.chars().map(|letter| color_named(letter, level.colors()));
        let colors = colors.collect::<Result<Vec<u8>>>()?;
        let mut tiles_taken = 0;
        let mut recorded_color = |_random_color| {
            let color = colors.get(tiles_taken).copied().unwrap_or(NO_COLOR);
            tiles_taken += 1;
            color
        };
        let turn = game.play_with(self.swap, &mut recorded_color, IfDead::Leave)?;
        if tiles_taken != colors.len() {
            refuse!("its refill of {} tiles is not what the move takes", colors.len());
        }
        match (&self.shuffled, game.is_dead()) {
            (Some(drawing), true) => game.set_tiles(&drawing.squares(&level)?)?,
            (Some(_), false) => refuse!("the board is shuffled, though it has a legal move"),
            (None, true) => refuse!("the board has no legal move, and is not shuffled"),
            (None, false) => {}
        }
        Ok(Turn { shuffled: self.shuffled.is_some(), ..turn })
    }
}
