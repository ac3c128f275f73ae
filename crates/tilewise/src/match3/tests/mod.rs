//! Each fast engine is tried on random cases against a slow and obvious one.

mod best_swap;
mod bots;
mod cascade;
mod free_play;
mod games;
mod goals;
mod levels;
mod obstacles;
mod playtests;
mod random_level;
mod replays;
mod specials;
