//! Damaged files must give an answer or an error: never a panic, and never a raw control character.
//!
//! `TILEWISE_FUZZ_SECONDS=300 cargo test --test fuzz` keeps each reader going for that long.

mod contest;
mod fuzzer;
mod proof_state;
mod readers;
