//! When two spellings are the same letters.

use serde::{Deserialize, Serialize};
use tilewise::{Folding, Result};

/// How words and strings are compared with tiles.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct LanguageOptions {
    /// The language whose casing and alphabet to follow, such as `tr` or `es`.
    pub lang: Option<String>,
    /// Drop accents, except those that make a letter of the language's own.
    pub ignore_accents: bool,
}

impl LanguageOptions {
    /// The engine's form of these options.
    pub fn folding(&self) -> Result<Folding> {
        let folding = Folding::new().ignore_accents(self.ignore_accents);
        match &self.lang {
            Some(tag) => folding.lang(tag),
            None => Ok(folding),
        }
    }
}
