//! A recorded game. The file holds every tile that came in, so it depends on no seed or bot.

use std::collections::VecDeque;

use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::value::RawValue;

use super::bot::Player;
use super::chance::Chance;
use super::level::read_squares;
use super::playtest::LIMIT_FACTOR;
use super::square::{NO_COLOR, color_name, color_named};
use super::{Event, Game, Level, Square, Turn};
use crate::error::refuse;
use crate::text::{check_format, json_error};
use crate::{Cell, Error, Result};

/// A replay is written in format 1 where it can be, so that every release reads it.
const NEWEST_FORMAT: u32 = 2;

/// The most bytes of JSON for one board, which is many times what the largest needs.
const MAX_DRAWING_BYTES: usize = 1 << 16;

/// One game, move by move. Get one from [`Playtest::replay`](super::Playtest::replay), from
/// [your own swaps](Self::of_swaps), or from a file.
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
    /// From format 2: each cell at which an ingredient entered, and then any that a spreader took.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    chosen: Vec<Cell>,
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
    pub(super) fn record(level: &Level, player: Player, seed: u64, number: u64) -> Result<Self> {
        Self::of_choices(Game::new(level, seed, number)?, |game| {
            let goes_on = !game.is_won() && game.moves_played() < LIMIT_FACTOR * level.moves();
            goes_on.then(|| game.choose_swap(player))?
        })
    }

    /// The game that these swaps make of `start`, which has had no move yet.
    pub fn of_swaps(start: &Game, swaps: impl IntoIterator<Item = [Cell; 2]>) -> Result<Self> {
        if start.moves_played() > 0 {
            refuse!("a replay begins before the first move, and this game has had some");
        }
        let mut swaps = swaps.into_iter();
        Self::of_choices(start.clone(), |_| swaps.next())
    }

    fn of_choices(
        start: Game,
        mut next_swap: impl FnMut(&mut Game) -> Option<[Cell; 2]>,
    ) -> Result<Self> {
        let mut game = start.clone();
        let mut moves = Vec::new();
        while let Some(swap) = next_swap(&mut game) {
            let (turn, events) = game.step(swap)?;
            let mut recorded = Recorded::of_events(swap, &events);
            recorded.shuffled = turn.shuffled.then(|| Drawing(game.rows()));
            moves.push(recorded);
        }
        let level = start.level();
        let file = ReplayFile {
            format: if level.spec().needs_replay_format_2 { 2 } else { 1 },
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
        check_format(version.format, NEWEST_FORMAT)?;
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
        self.steps().map(|(turn, _, game)| (turn, game))
    }

    /// The same, with the events of each move.
    pub fn steps(&self) -> impl Iterator<Item = (Turn, Vec<Event>, Game)> {
        let mut game = self.start.clone();
        // Every move was checked when the replay was made or read, so none fails here.
        self.file.moves.iter().map_while(move |recorded| {
            let (turn, events) = recorded.play(&mut game).ok()?;
            Some((turn, events, game.clone()))
        })
    }
}

impl Recorded {
    /// What chance decided in a move, short of any shuffle.
    fn of_events(swap: [Cell; 2], events: &[Event]) -> Self {
        let mut recorded = Self { swap, refill: String::new(), chosen: Vec::new(), shuffled: None };
        for event in events {
            match event {
                Event::Refill { cells, tiles } => {
                    for (&cell, tile) in cells.iter().zip(tiles) {
                        if tile.ingredient {
                            recorded.chosen.push(cell);
                        } else {
                            recorded.refill.push(color_name(tile.color));
                        }
                    }
                }
                Event::Spread { cell } => recorded.chosen.push(*cell),
                _ => {}
            }
        }
        recorded
    }

    /// Plays this move with its recorded chance and shuffle, if the rules allow them.
    fn play(&self, game: &mut Game) -> Result<(Turn, Vec<Event>)> {
        let level = game.level().clone();
        let colors = self.refill.chars().map(|letter| color_named(letter, level.colors()));
        let mut chance = RecordedChance {
            colors: colors.collect::<Result<_>>()?,
            cells: self.chosen.iter().map(|&cell| level.size().index(cell)).collect(),
            has_too_few_colors: false,
            has_wrong_cell: false,
        };
        let (mut turn, mut events) = game.step_without_shuffle(self.swap, &mut chance)?;
        if chance.has_wrong_cell || !chance.cells.is_empty() {
            refuse!("its chosen cells are not where ingredients could enter and spreaders grow");
        }
        if chance.has_too_few_colors || !chance.colors.is_empty() {
            refuse!("its refill of {} tiles is not what the move takes", self.refill.len());
        }
        match (&self.shuffled, game.is_dead()) {
            (Some(drawing), true) => {
                game.set_tiles(&drawing.squares(&level)?)?;
                turn.shuffled = true;
                events.push(Event::Shuffle { squares: game.squares() });
            }
            (Some(_), false) => refuse!("the board is shuffled, though it has a legal move"),
            (None, true) if !level.spec().has_obstacles() => {
                refuse!("the board has no legal move, and is not shuffled")
            }
            (None, _) => {}
        }
        Ok((turn, events))
    }
}

/// Gives a move what its record says, and notes where the record does not fit.
struct RecordedChance {
    colors: VecDeque<u8>,
    cells: VecDeque<Option<usize>>,
    has_too_few_colors: bool,
    has_wrong_cell: bool,
}

impl Chance for RecordedChance {
    fn color(&mut self) -> u8 {
        self.has_too_few_colors |= self.colors.is_empty();
        self.colors.pop_front().unwrap_or(NO_COLOR)
    }

    fn cell(&mut self, choices: &[usize]) -> usize {
        let recorded = self.cells.pop_front().flatten().filter(|cell| choices.contains(cell));
        self.has_wrong_cell |= recorded.is_none();
        recorded.unwrap_or(choices[0])
    }
}
