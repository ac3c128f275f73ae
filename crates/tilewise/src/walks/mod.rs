//! Walks that spell a string.
//!
//! A walk starts anywhere and steps from neighbour to neighbour. The same cells in another order
//! are another walk. Counts are exact, however large.
//!
//! ```
//! use tilewise::{Control, Geometry, Moves, Wrap, walks::Counter};
//!
//! let torus = Counter::new().geometry(Geometry::new(Moves::King, Wrap::Both));
//! let counts = torus.count(&"aaa/aba/aaa".parse()?, &["aa", "bb"], &Control::new())?;
//! assert_eq!(counts[0].to_u64(), Some(56));
//! assert_eq!(counts[1].to_string(), "0");
//! # Ok::<(), tilewise::Error>(())
//! ```

// `counter.rs` says which method of counting is used when, and chooses.
mod batch;
mod count;
mod counter;
mod enumeration;
mod heat_map;
mod layer;
mod sweep;
#[cfg(test)]
mod tests;

pub use count::Count;
pub use counter::Counter;

use crate::{Error, Result};

/// The cells of a walk on which a count by cell includes it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CountedOn {
    EveryCell,
    LastCell,
}

/// Refuses a query whose counts take this many bytes, if that is too many.
fn check_memory(bytes: usize) -> Result<()> {
    const MOST_BYTES: usize = 1 << 30;
    if bytes > MOST_BYTES {
        let cause = "the counts for this string are past the limit of 1 GiB of memory";
        return Err(Error::input(cause).or_try("try a shorter string or a smaller grid").or_set(
            "count modulo a number",
            "mod",
            1_000_000_007,
        ));
    }
    Ok(())
}
