//! What version 0.1.0 of the command promised to its users. See the README in this folder.

mod case;

use std::path::Path;
use std::process::Command;

const TILEWISE: &str = env!("CARGO_BIN_EXE_tilewise");

fn folder() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release"))
}

/// Makes a test for each of these files in `cases/`.
macro_rules! case_files {
    ($($(#[$attribute:meta])* $name:ident),+) => {
        $(
            #[test]
            $(#[$attribute])*
            fn $name() {
                case::check_file(stringify!($name));
            }
        )+
    };
}

case_files!(
    solve,
    score,
    count,
    swap,
    contest,
    #[cfg(unix)]
    stress,
    match3,
    generate,
    search,
    stored,
    general
);

/// Whether the command accepts a flag. Arguments are read in order, so a refusal precedes the help.
fn accepts(subcommand: &str, flag: &str) -> bool {
    let mut command = Command::new(TILEWISE);
    command.args(subcommand.split(' ')).args([flag, "--help"]);
    command.output().unwrap().status.success()
}

#[test]
fn every_subcommand_takes_its_flags() {
    assert!(!accepts("solve", "--no-such-flag"));
    assert!(!accepts("no-such-command", "--json"));
    for line in include_str!("flags.txt").lines() {
        let (subcommand, flags) = line.split_once(": ").unwrap();
        for flag in flags.split(' ') {
            assert!(accepts(subcommand, flag), "tilewise {subcommand} {flag}");
        }
    }
}
