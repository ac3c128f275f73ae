//! The levels that come with Tilewise.

use super::Level;
use crate::Result;
use crate::names::choose;

/// Pairs each name with the text of its file, under `levels/`.
macro_rules! level_files {
    ($($name:literal: $file:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("../../../levels/", $file, ".toml")))),+]
    };
}

const EXAMPLES: &[(&str, &str)] = level_files![
    "meadow": "meadow",
    "orchard": "orchard",
    "pond": "pond",
    "quarry": "quarry",
    "fortress": "fortress",
];

const CAMPAIGN: &[(&str, &str)] = level_files![
    "clearing": "campaign/01-clearing",
    "sorting-day": "campaign/02-sorting-day",
    "fireworks": "campaign/03-fireworks",
    "marsh": "campaign/04-marsh",
    "boulders": "campaign/05-boulders",
    "chains": "campaign/06-chains",
    "courtyard": "campaign/07-courtyard",
    "landslide": "campaign/08-landslide",
    "harvest": "campaign/09-harvest",
    "ivy": "campaign/10-ivy",
    "cellar": "campaign/11-cellar",
    "citadel": "campaign/12-citadel",
];

impl Level {
    /// The names of five levels with only tiles, blockers and jelly, from easy to hard.
    pub fn examples() -> impl Iterator<Item = &'static str> {
        EXAMPLES.iter().map(|&(name, _)| name)
    }

    /// The names of twelve levels that bring in the mechanics one by one, and grow harder.
    pub fn campaign() -> impl Iterator<Item = &'static str> {
        CAMPAIGN.iter().map(|&(name, _)| name)
    }

    /// One of the [`examples`](Self::examples), or a level of the [`campaign`](Self::campaign).
    pub fn example(name: &str) -> Result<Self> {
        Self::parse(choose("example level", name, &[EXAMPLES, CAMPAIGN].concat())?)
    }
}
