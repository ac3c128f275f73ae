//! A board with its totals.

use crate::Grid;

/// A board with its totals. In JSON the board is a string in the `/` form.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Ranked {
    /// The tiles.
    #[serde(serialize_with = "as_text", deserialize_with = "from_text")]
    pub board: Grid,
    /// The points of its words.
    pub score: u64,
    /// The number of its words.
    pub count: u64,
}

fn as_text<S: serde::Serializer>(grid: &Grid, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(grid)
}

fn from_text<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Grid, D::Error> {
    <String as serde::Deserialize>::deserialize(deserializer)?
        .parse()
        .map_err(serde::de::Error::custom)
}
