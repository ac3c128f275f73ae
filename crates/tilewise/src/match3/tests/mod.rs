//! Each fast engine is tried on random cases against a slow and obvious one.

mod best_swap;
mod cascade;
mod free_play;
mod games;
mod goals;
mod levels;
mod playtests;
mod random_level;
mod reference;
mod replays;
mod specials;
