mod cascade;
mod free_play;
mod games;
mod levels;
mod plain;
mod specials;
mod swap;
