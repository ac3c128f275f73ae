//! Damaged grids, word lists, rules, dice, levels and replays. What is accepted is also used.

use std::time::Duration;

use tilewise::match3::{self, Bot, Level, Playtest, Replay};
use tilewise::search::{Dice, Generator, Plan};
use tilewise::words::{Dictionary, Rules, Scorer, Solver};
use tilewise::{Control, Grid, GridReader, Result};

use crate::fuzzer::fuzz;

/// Damage can ask for a great deal of work, of which only the start matters here.
fn short_time_limit() -> Control {
    Control::new().time_limit(Duration::from_millis(200))
}

fn solver(rules: Rules) -> Result<Solver> {
    let dictionary = Dictionary::from_words(["cat", "cats", "quit", "the", "가나다"])?;
    Ok(Solver::new(dictionary, rules))
}

#[test]
fn grids() {
    let samples = [
        "ca/ts",
        "2 2\nQu I\nT ?",
        "[[\"c\",null],[\"th\",\"e\"]]",
        "Title:\n\n|c|a|\n|-|-|\n|t|s|",
        "c:tw[th]/.e",
        "\"c\",,a\n1,2,3",
    ];
    fuzz(&samples, |text| {
        if let Ok(symbols) = GridReader::new().symbols(true).read(text) {
            match3::best_swaps(&symbols, 2, &Control::new())?;
            match3::moves(&symbols, &short_time_limit())?;
        }
        let grid: Grid = text.parse()?;
        solver(Rules::preset("ruzzle")?)?.solve(&grid, &short_time_limit())?;
        Ok(())
    });
}

#[test]
fn word_lists() {
    let samples =
        ["cat\nCats\n", "word,count\n\"cat\",3\ntas,4", "[\"cat\", \"가\"]", "cat 12\nsträße 3"];
    let grid: Grid = "ca/ts".parse().unwrap();
    fuzz(&samples, |text| {
        let solver = Solver::new(Dictionary::parse(text)?, Rules::preset("plain")?);
        let solution = solver.solve(&grid, &Control::new())?;
        assert_eq!(Scorer::new(&solver)?.score(&grid, &Control::new())?, solution.score());
        Ok(())
    });
}

#[test]
fn rules() {
    let samples = [
        include_str!("../../rules/ruzzle.toml"),
        include_str!("../../rules/super-big-boggle.toml"),
    ];
    let grid: Grid = "ca/ts".parse().unwrap();
    fuzz(&samples, |text| {
        solver(Rules::parse(text)?)?.solve(&grid, &short_time_limit())?;
        Ok(())
    });
}

#[test]
fn dice() {
    fuzz(&["CAQu [th]#a\nt s e\nc,s,a"], |text| {
        let plan = Plan::new(solver(Rules::default())?).dice(Dice::parse(text)?);
        Generator::new(plan).run(&short_time_limit())?;
        Ok(())
    });
}

#[test]
fn levels() {
    let small = "layout = '?a-?*/1???/.???'\njelly = 1\nweights = [1, 2, 1, 1]\nmoves = 3\n\
                 goal.colors.a = 9";
    let samples = [
        small,
        include_str!("../../levels/fortress.toml"),
        include_str!("../../levels/quarry.toml"),
    ];
    fuzz(&samples, |text| {
        Playtest::new(Level::parse(text)?).bot(Bot::Random).games(1).run(&short_time_limit())?;
        Ok(())
    });
}

#[test]
fn replays() {
    let level = Level::parse("layout = '?a-?*/1???/.???'\ncolors = 4\nmoves = 3\ngoal.tiles = 30");
    let sample = Playtest::new(level.unwrap()).replay(0).unwrap().to_json();
    fuzz(&[sample], |text| {
        for (_, game) in Replay::parse(text)?.turns() {
            assert!(!game.legal_swaps().is_empty());
        }
        Ok(())
    });
}
