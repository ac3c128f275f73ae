//! `--help`, `man` and `completions`.

use crate::harness::run;

const COMMANDS: [&str; 24] = [
    "solve",
    "score",
    "count",
    "swap",
    "generate",
    "wordsearch",
    "check",
    "hint",
    "optimize",
    "prove",
    "info",
    "contest judge",
    "contest explain",
    "contest export",
    "contest solve",
    "contest validate",
    "contest generate",
    "contest stress",
    "match3 moves",
    "match3 settle",
    "match3 playtest",
    "match3 compare",
    "match3 play",
    "match3 replay",
];

#[test]
fn every_command_has_examples_a_man_section_and_completions() {
    let man_page = run("man").succeeds().stdout;
    let completions = run("completions fish").succeeds().stdout;
    for command in COMMANDS {
        let help = run(&format!("{command} --help")).succeeds().stdout;
        let (_, examples) = help.split_once("Example").unwrap_or_else(|| panic!("{help}"));
        assert!(examples.contains(&format!("tilewise {command}")), "{help}");
        assert!(man_page.contains(&format!("TILEWISE {}", command.to_uppercase())), "{command}");
        let last_word = command.rsplit(' ').next().unwrap();
        assert!(completions.contains(&format!("-a \"{last_word}\"")), "{command}");
    }
    assert!(man_page.contains("[default: 1000]"));
    assert!(man_page.contains("NO_COLOR"));
}

#[test]
fn the_completer_offers_the_names_that_an_option_takes() {
    let completions = run("completions bash").succeeds().stdout;
    for option in [
        "solve --moves",
        "solve --sort",
        "match3 playtest --bot",
        "optimize --maximize",
        "contest generate candy --size",
    ] {
        let refusal = run(&format!("{option} x")).refuses("choose from ").stderr;
        let (_, choices) = refusal.split_once("choose from ").unwrap();
        let names = choices.lines().next().unwrap().replace(',', "");
        assert!(completions.contains(&format!("\"{names}\"")), "{option}: {names}");
    }
}
