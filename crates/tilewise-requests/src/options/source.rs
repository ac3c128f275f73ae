//! Where a text comes from: a file, the request itself, or a preset.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tilewise::match3::Level;
use tilewise::search::Dice;
use tilewise::words::Rules;
use tilewise::{Error, Result};

use crate::{Context, refuse};

/// A text to be parsed.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum Source {
    /// A file, which the host reads.
    File {
        /// Its path.
        file: PathBuf,
    },
    /// The text itself.
    Text {
        /// The text.
        text: String,
        /// What an error calls it.
        name: Option<String>,
    },
}

impl Source {
    /// What `parse` makes of the whole text. An error names the source.
    pub fn parse<T>(self, context: &Context, parse: impl FnOnce(String) -> Result<T>) -> Result<T> {
        let name = self.name(context);
        let text = match self {
            Self::File { file } => context.host.read(&file, context.encoding),
            Self::Text { text, .. } => Ok(text),
        };
        text.and_then(parse).map_err(|error| blame(error, name))
    }

    /// As [`parse`](Self::parse), and passes on the reader's `notes`, each with its file's name.
    pub(crate) fn parse_with_notes<T>(
        self,
        context: &Context,
        parse: impl FnOnce(String) -> Result<T>,
        notes: impl FnOnce(&T) -> &[String],
    ) -> Result<T> {
        let prefix = self.prefix_of_notes(context);
        let parsed = self.parse(context, parse)?;
        for note in notes(&parsed) {
            context.host.note(format!("{prefix}{note}"));
        }
        Ok(parsed)
    }

    /// What each note on this source begins with: the name of its file, if it is one.
    pub(crate) fn prefix_of_notes(&self, context: &Context) -> String {
        match self {
            Self::File { file } => format!("{}: ", context.host.file_name(file)),
            Self::Text { .. } => String::new(),
        }
    }

    /// What an error calls this source.
    pub(crate) fn name(&self, context: &Context) -> Option<String> {
        match self {
            Self::File { file } => Some(context.host.file_name(file)),
            Self::Text { name, .. } => name.clone(),
        }
    }

    /// The same source with its file read, so that it can travel to another machine.
    pub fn inlined(self, context: &Context) -> Result<Self> {
        let name = self.name(context);
        Ok(Self::Text { text: self.parse(context, Ok)?, name })
    }
}

/// Names the source of an error, if it has a name.
pub(crate) fn blame(error: Error, source_name: Option<String>) -> Error {
    match source_name {
        Some(name) => error.in_file(name),
        None => error,
    }
}

/// Rules, dice or a level.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum Named {
    /// The name of a preset or, if there is no such preset, of a file.
    Name(PathBuf),
    /// A text that is never taken for a preset.
    Source(Source),
}

/// What a [`Named`] stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PresetKind {
    /// Rules for words.
    Rules,
    /// Dice to make boards with.
    Dice,
    /// A match-3 level. Its presets are the examples.
    Level,
}

/// Where a [`Named`] leads.
enum Location {
    Preset(String),
    Source(Source),
}

impl PresetKind {
    fn presets(self) -> Vec<&'static str> {
        match self {
            Self::Rules => Rules::presets().collect(),
            Self::Dice => Dice::presets().collect(),
            Self::Level => Level::examples().chain(Level::campaign()).collect(),
        }
    }

    /// Refuses a name that is neither a preset nor a file, and does not look like a file.
    fn check_may_be_file(self, path: &Path) -> Result<()> {
        let noun = match self {
            Self::Rules => "rules",
            Self::Dice => "dice",
            // A level is nearly always a file, so "no such file" is the better message.
            Self::Level => return Ok(()),
        };
        if path.extension().is_none() && !path.exists() {
            let presets = self.presets().join(", ");
            refuse!("unknown {noun} \"{}\"; choose from {presets}, or give a file", path.display());
        }
        Ok(())
    }
}

impl Named {
    fn locate(&self, kind: PresetKind) -> Result<Location> {
        let path = match self {
            Self::Name(path) => path,
            Self::Source(source) => return Ok(Location::Source(source.clone())),
        };
        let name = path.to_string_lossy();
        if kind.presets().iter().any(|preset| preset.eq_ignore_ascii_case(&name)) {
            return Ok(Location::Preset(name.into()));
        }
        kind.check_may_be_file(path)?;
        Ok(Location::Source(Source::File { file: path.clone() }))
    }

    /// The same with any file read, so that it can travel to another machine.
    pub fn inlined(&self, kind: PresetKind, context: &Context) -> Result<Self> {
        Ok(match self.locate(kind)? {
            Location::Preset(name) => Self::Name(name.into()),
            Location::Source(source) => Self::Source(source.inlined(context)?),
        })
    }

    /// The rules that this names.
    pub fn rules(&self, context: &Context) -> Result<Rules> {
        match self.locate(PresetKind::Rules)? {
            Location::Preset(name) => Rules::preset(&name),
            Location::Source(source) => source.parse(context, |text| Rules::parse(&text)),
        }
    }

    /// The dice that this names.
    pub fn dice(&self, context: &Context) -> Result<Dice> {
        match self.locate(PresetKind::Dice)? {
            Location::Preset(name) => Dice::preset(&name),
            Location::Source(source) => {
                source.parse_with_notes(context, |text| Dice::parse(&text), Dice::notes)
            }
        }
    }

    /// The level that this names.
    pub fn level(&self, context: &Context) -> Result<Level> {
        match self.locate(PresetKind::Level)? {
            Location::Preset(name) => Level::example(&name),
            Location::Source(source) => source.parse(context, |text| Level::parse(&text)),
        }
    }

    /// The level that this names, under any other limit of `moves`. A note says if it cannot be won.
    pub fn playable_level(&self, moves: Option<u32>, context: &Context) -> Result<Level> {
        let level = self.level(context)?;
        if let Some(reason) = level.why_unwinnable() {
            context.note(&blame(Error::input(reason), self.name(context)));
        }
        moves.map_or(Ok(level.clone()), |moves| level.with_moves(moves))
    }

    /// What a message calls this.
    pub(crate) fn name(&self, context: &Context) -> Option<String> {
        match self {
            Self::Name(path) => Some(context.host.file_name(path)),
            Self::Source(source) => source.name(context),
        }
    }
}
