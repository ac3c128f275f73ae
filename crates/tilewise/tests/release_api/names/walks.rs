//! The public names of `tilewise::walks`.

use std::fmt::{Debug, Display};
use std::num::NonZeroU64;

use tilewise::walks::{Count, Counter};
use tilewise::{Cell, Control, Folding, Geometry, Grid, Result};

use super::AutoTraits;

implements!(Count: AutoTraits, Clone, Debug, Display, Eq, PartialEq);
const _: fn(&Count) -> Option<u64> = Count::to_u64;
const _: fn(&Count) -> Vec<u8> = Count::to_le_bytes;
const _: fn(&Count) -> bool = Count::is_complete;

implements!(Counter: AutoTraits, Clone, Debug, Default);
const _: fn() -> Counter = Counter::new;
const _: fn(Counter, Geometry) -> Counter = Counter::geometry;
const _: fn(Counter, Folding) -> Counter = Counter::folding;
const _: fn(Counter, bool) -> Counter = Counter::reuse;
const _: fn(Counter, NonZeroU64) -> Counter = Counter::modulus;
fn counter_count(
    this: &Counter,
    grid: &Grid,
    queries: &[impl AsRef<str>],
    control: &Control,
) -> Result<Vec<Count>> {
    Counter::count(this, grid, queries, control)
}
const _: fn(&Counter, &Grid, &str, &Control) -> Result<Vec<Count>> = Counter::heatmap;
const _: fn(&Counter, &Grid, &str, &Control) -> Result<Vec<Count>> = Counter::endings;
const _: fn(&Counter, &Grid, &str, usize, &Control) -> Result<Vec<Vec<Cell>>> = Counter::list;
