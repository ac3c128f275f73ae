//! What version 0.1.0 of the library promised to the programs that use it.
//!
//! A failure here means that such a program would break. Mend the library, and leave these files
//! as they are. New names and new JSON keys need no change here.

#![cfg(all(feature = "files", feature = "offensive"))]

mod json;
mod names;
mod text;
