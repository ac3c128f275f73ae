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

// There are three methods of counting. `counter.rs` says which is used when, and chooses.
mod batch;
mod count;
mod counter;
mod enumeration;
mod hash_maps;
#[cfg(test)]
mod tests;

pub use count::Count;
pub use counter::Counter;

/// The cells of a walk on which a count by cell includes it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CountedOn {
    EveryCell,
    LastCell,
}
