//! Each fast engine is tried on random cases against a slow and obvious one.

mod best_swap;
#[cfg(not(kernel_tests_only))]
mod bots;
#[cfg(not(kernel_tests_only))]
mod cascade;
#[cfg(not(kernel_tests_only))]
mod free_play;
#[cfg(not(kernel_tests_only))]
mod games;
#[cfg(not(kernel_tests_only))]
mod goals;
#[cfg(not(kernel_tests_only))]
mod levels;
#[cfg(not(kernel_tests_only))]
mod obstacles;
#[cfg(not(kernel_tests_only))]
mod playtests;
#[cfg(not(kernel_tests_only))]
mod random_level;
#[cfg(not(kernel_tests_only))]
mod replays;
#[cfg(not(kernel_tests_only))]
mod specials;
