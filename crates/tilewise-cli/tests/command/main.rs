//! The command, run as a user runs it.

mod contest;
#[cfg(target_os = "linux")]
mod failed_writes;
mod grids;
mod harness;
mod help;
#[cfg(unix)]
mod judge;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod manual;
mod match3;
mod mistakes;
mod programs;
mod prove;
mod puzzles;
mod search;
#[cfg(target_os = "linux")]
mod signals;
mod streams;
mod word_lists;
mod words;
