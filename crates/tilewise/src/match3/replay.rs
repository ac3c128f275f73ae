//! A recorded game. The file holds every tile that came in, so it depends on no seed or bot.

use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::value::RawValue;

use super::design::read_drawing;
use super::square::{color_name, color_named, read_row};
use super::{Bot, Game, Level, Square, Turn};
use crate::error::refuse;
use crate::text::{check_format, json_error};
use crate::{Cell, Error, Result};

const FORMAT: u32 = 1;

/// One game, move by move. Get one from [`Playtest::replay`](super::Playtest::replay), or from a file.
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
    level: String,
    start: Drawing,
    moves: Vec<Recorded>,
}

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
        // Its length is checked first, since short rows take many times their text in memory.
        let json = <&RawValue>::deserialize(deserializer)?.get();
        let rows = (json.len() <= 1 << 16).then(|| serde_json::from_str(json).ok()).flatten();
        rows.map(Self).ok_or_else(|| de::Error::custom("a board is an array of up to 32 rows"))
    }
}

impl Replay {
    pub(super) fn record(level: &Level, bot: Bot, seed: u64, number: u64) -> Result<Self> {
        let start = Game::new(level, seed, number)?;
        let (mut game, mut moves) = (start.clone(), Vec::new());
        while !game.is_won() && game.moves_played() < 2 * level.moves() {
            let swap = game.table.choose(bot).map(|cell| level.size().cell(cell));
            let mut drawn = Vec::new();
            game.play_noting(swap, &mut drawn)?;
            let refill = drawn.into_iter().map(color_name).collect();
            let shuffled = game.table.revive()?.then(|| Drawing(game.rows()));
            moves.push(Recorded { swap, refill, shuffled });
        }
        let level = level.text().into();
        Ok(Self {
            file: ReplayFile { format: FORMAT, level, start: Drawing(start.rows()), moves },
            start,
        })
    }

    /// Reads the text of a replay file, and checks each move against the rules.
    pub fn parse(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let text = text.trim_start_matches('\u{FEFF}');
        check_format(serde_json::from_str::<Version>(text).map_err(json_error)?.format, FORMAT)?;
        let file: ReplayFile = serde_json::from_str(text).map_err(json_error)?;
        let within = |part: &str, error: Error| Error::input(format!("{part}: {error}"));
        let level = Level::untried(&file.level).map_err(|error| within("its level", error))?;
        let start = squares(&level, &file.start).and_then(|all| Game::from_squares(&level, &all));
        let start = start.map_err(|error| within("its first board", error))?;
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
        self.file
            .moves
            .iter()
            .map_while(move |next| Some((next.play(&mut game).ok()?, game.clone())))
    }
}

impl Recorded {
    fn play(&self, game: &mut Game) -> Result<Turn> {
        let level = game.level().clone();
        let colors = self.refill.chars().map(|name| color_named(name, level.colors()));
        let (colors, mut taken) = (colors.collect::<Result<Vec<u8>>>()?, 0);
        let mut supply = |_| {
            taken += 1;
            colors.get(taken - 1).copied().unwrap_or(0)
        };
        let turn = game.play_with(self.swap, &mut supply)?;
        if taken != colors.len() {
            refuse!("its refill of {} tiles is not what the move takes", colors.len());
        }
        match (&self.shuffled, game.table.is_dead()) {
            (Some(rows), true) => game.table.lay(&squares(&level, rows)?)?,
            (Some(_), false) => refuse!("the board is shuffled, though it has a legal move"),
            (None, true) => refuse!("the board has no legal move, and is not shuffled"),
            (None, false) => {}
        }
        Ok(Turn { shuffled: self.shuffled.is_some(), ..turn })
    }
}

fn squares(level: &Level, Drawing(rows): &Drawing) -> Result<Vec<Option<Square>>> {
    Ok(read_drawing(&rows.join("\n"), Some(level.size()), |row| read_row(row, level.colors()))?.1)
}
