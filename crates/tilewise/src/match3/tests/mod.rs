mod cascade;
mod games;
mod levels;
mod plain;
mod specials;
mod swap;
