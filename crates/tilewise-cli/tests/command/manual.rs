//! The examples in the README and the manual print what they show.

use std::path::Path;

use crate::{Folder, finish};

#[test]
fn every_console_example_holds() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut examples = 0;
    for page in
        pages.filter(|page| page.extension() == Some("md".as_ref())).chain([root.join("README.md")])
    {
        let text = std::fs::read_to_string(&page).unwrap();
        let blocks =
            text.split("```console").skip(1).map(|block| block.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ tilewise ").skip(1)) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            let run = finish(Folder::with(&[]).command().current_dir(&root).args(line.split(' ')));
            assert_eq!(
                run.out.trim_end(),
                shown.trim_end(),
                "{}: {line}\n{}",
                page.display(),
                run.err
            );
            examples += 1;
        }
    }
    assert!(examples >= 5);
}

#[test]
fn every_command_has_examples_a_man_section_and_completions() {
    let (man, completions) = (crate::run("man").out, crate::run("completions bash").out);
    let commands = "solve,score,count,swap,generate,optimize,prove,info,contest solve,contest validate,\
                    contest generate,contest stress,match3 moves,match3 settle,match3 playtest,match3 replay";
    for command in commands.split(',') {
        assert!(crate::run(&format!("{command} --help")).out.contains("Example"), "{command}");
        assert!(man.contains(&format!("TILEWISE {}", command.to_uppercase())), "{command}");
        assert!(completions.contains(command.rsplit(' ').next().unwrap()));
    }
    assert!(man.contains("[default: 1000]") && man.contains("NO_COLOR"));
}

#[test]
fn the_completer_offers_the_names_that_an_option_takes() {
    let script = crate::run("completions bash").out;
    for line in [
        "solve --moves",
        "solve --sort",
        "match3 playtest --bot",
        "optimize --maximize",
        "contest generate candy --size",
    ] {
        let refusal = crate::run(&format!("{line} x")).err;
        let names = refusal.split("choose from ").nth(1).unwrap().lines().next().unwrap();
        assert!(script.contains(&format!("\"{}\"", names.replace(',', ""))), "{line}: {names}");
    }
}
