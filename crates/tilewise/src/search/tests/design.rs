//! Generated and optimised boards, checked by the obvious path search.

use std::collections::BTreeSet;
use std::time::Duration;

use rand::RngExt;

use crate::search::dice::assign;
use crate::search::{Dice, Generator, Objective, Optimizer, Plan};
use crate::testing::{any_geometry, for_seeds, grid_of, paths, pick, spelled_walk};
use crate::words::{Dictionary, Rules, Solver};
use crate::{Cell, Control, ErrorKind, Grid};

fn solver_of(words: &[impl AsRef<str>]) -> Solver {
    Solver::new(Dictionary::from_words(words).unwrap(), Rules::preset("plain").unwrap())
}

fn english() -> Plan {
    Plan::new(Solver::new(Dictionary::english(), Rules::default()))
}

/// Whether each face can have a die of its own, by trying every way.
fn can_lay(faces: &[u128], taken: u128) -> bool {
    let Some((first, rest)) = faces.split_first() else { return true };
    (0..128).any(|die| (first & !taken) >> die & 1 == 1 && can_lay(rest, taken | 1 << die))
}

fn fits(dice: &Dice, grid: &Grid) -> bool {
    let having = |cell| {
        let text =
            grid.tile(cell).map_or("", |tile| if tile.text == "q" { "qu" } else { tile.text });
        let dice = dice.0.iter().enumerate();
        dice.filter(|(_, die)| die.iter().any(|face| face.eq_ignore_ascii_case(text)))
            .map(|(n, _)| 1 << n)
            .sum()
    };
    assign(&grid.cells().map(having).collect::<Vec<u128>>(), 0).is_some()
}

#[test]
fn dice_are_assigned_whenever_they_can_be() {
    for_seeds(2000, |random| {
        let faces: Vec<u128> = (0..6)
            .map(|_| random.random::<u128>() & random.random::<u128>() & 0x7F << 121)
            .collect();
        let taken = assign(&faces, random.random_range(0..128));
        assert_eq!(taken.is_some(), can_lay(&faces, 0));
        assert!(taken.is_none_or(|taken| taken.count_ones() == 6 && can_lay(&faces, !taken)));
    });
}

#[test]
fn a_wish_that_some_board_meets_is_met() {
    for_seeds(60, |random| {
        let letters =
            pick::<&[&str]>(random, &[&["a", "b", "c", "d"], &["가", "나", "다", "я", "ж"]]);
        let (rows, columns) = pick(random, &[(3, 3), (2, 4), (4, 3)]);
        let (witness, geometry) =
            (grid_of(random, rows, columns, letters), any_geometry(random, rows));
        let other = grid_of(random, rows, columns, letters);
        let spell = |n: usize| spelled_walk(random, [&witness, &other][n % 2], geometry, 2 + n % 3);
        let mut words: BTreeSet<String> = (0..30).map(spell).collect();
        words.insert(letters.concat());
        let on = |grid: &Grid| -> Vec<&String> {
            words.iter().filter(|word| !paths(grid, geometry, false, word).is_empty()).collect()
        };
        let used = |grid: &Grid| -> BTreeSet<Cell> {
            words.iter().flat_map(|word| paths(grid, geometry, false, word)).flatten().collect()
        };
        let (has, all_used) = (on(&witness), used(&witness).len() == rows * columns);
        let blocked: Vec<_> = words.iter().filter(|word| !has.contains(word)).take(2).collect();
        let corner = witness.tile_at(0).unwrap().text;
        let template = crate::GridReader::new()
            .size(witness.size)
            .read(corner.to_owned() + &"?".repeat(rows * columns - 1));

        let mut plan = Plan::new(solver_of(&Vec::from_iter(&words)).geometry(geometry))
            .template(template.unwrap());
        plan = has.iter().take(2).fold(plan, |plan, &word| plan.require(word));
        plan = Dictionary::from_words(&blocked).into_iter().fold(plan, Plan::block);
        let count = has.len() as u64;
        let generator = Generator::new(plan)
            .words(count.saturating_sub(1)..=count + 1)
            .all_tiles_used(all_used);
        let batch = generator.run(&Control::new().time_limit(Duration::from_secs(100))).unwrap();
        let board = batch.boards().next().unwrap_or_else(|| panic!("none like {witness}"));
        let found = on(&board);
        assert!(
            found.len().abs_diff(has.len()) <= 1
                && has.iter().take(2).all(|word| found.contains(word))
        );
        assert!(blocked.iter().all(|word| !found.contains(word)));
        assert!(!all_used || used(&board).len() == rows * columns);
        assert_eq!(board.tile_at(0).unwrap().text, corner);
    });
}

#[test]
fn boards_can_be_laid_with_their_dice_and_read_back() {
    for name in Dice::presets() {
        let dice = Dice::preset(name).unwrap();
        assert!(dice.0.iter().all(|die| die.len() == 6), "{name}");
        let plan = english().dice(dice.clone()).require("quiet");
        let least = dice.0.len().pow(2) as u64;
        let rolled = Generator::new(plan.clone())
            .count(4)
            .words(least..=u64::MAX)
            .run(&Control::new())
            .unwrap();
        let best = Optimizer::new(plan).target(2 * least).top(2).run(&Control::new()).unwrap();
        for board in rolled.boards().chain(best.boards.into_iter().map(|ranked| ranked.board)) {
            assert!(fits(&dice, &board), "{name}: {board}");
            assert_eq!(board.to_string().parse::<Grid>().unwrap(), board);
            assert!(
                english().solver.solve(&board, &Control::new()).unwrap().word("quiet").is_some()
            );
        }
    }
}

#[test]
fn mirror_images_count_as_one_board() {
    // Two letters make 6 different boards of 2×2.
    let generator = Generator::new(Plan::new(solver_of(&["ab"])).size("2x2".parse().unwrap()));
    assert!(generator.clone().count(6).run(&Control::new()).unwrap().is_complete());
    let batch =
        generator.count(7).run(&Control::new().time_limit(Duration::from_millis(300))).unwrap();
    assert!(batch.boards().len() <= 6 && !batch.is_complete());
}

#[test]
fn the_plainly_impossible_is_refused_with_its_reason() {
    let blocking = |word| english().block(Dictionary::from_words([word]).unwrap());
    let template = |plan: Plan, text: &str| plan.template(text.parse().unwrap());
    let cases = [
        (english().require("counterrevolutionary"), "too long"),
        (english().require("zzzzzz"), "not in the word list"),
        (blocking("den").require("garden"), "holds the blocked word \"den\""),
        (blocking("drag").require("garden"), "holds the blocked word \"drag\""),
        (template(blocking("ox"), "o?/?x"), "the template holds the blocked word"),
        (template(english(), "??.??/").require("cat"), "no way to lay \"cat\""),
        (template(english(), "??/??").require("cat").require("dog"), "no way to lay"),
        (english().dice(Dice::preset("classic").unwrap()).require("jazz"), "no way to lay"),
        (
            english().dice(Dice::preset("classic").unwrap()).size("5x5".parse().unwrap()),
            "16 dice cannot fill 25",
        ),
    ];
    for (plan, reason) in cases {
        let error = Generator::new(plan).run(&Control::new()).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Impossible && error.to_string().contains(reason),
            "{error}"
        );
    }
}

#[test]
fn the_optimizer_finds_what_trying_every_board_does() {
    for_seeds(20, |random| {
        let (letters, geometry) = (["a", "b", "c"], any_geometry(random, 2));
        let source = grid_of(random, 4, 4, &letters);
        let mut words: BTreeSet<_> =
            (0..25).map(|n| spelled_walk(random, &source, geometry, 2 + n % 4)).collect();
        words.insert("abc".into());
        let count = |grid: &Grid| {
            words.iter().filter(|word| !paths(grid, geometry, false, word).is_empty()).count()
                as u64
        };
        let board = |number: usize| {
            let tiles =
                (0..6).map(|cell| Some(crate::Tile::new(letters[number / 3usize.pow(cell) % 3])));
            Grid::of_tiles("2x3".parse().unwrap(), tiles)
        };
        let most = (0..729).map(|number| count(&board(number))).max().unwrap();
        let plan = Plan::new(solver_of(&Vec::from_iter(&words)).geometry(geometry))
            .size("2x3".parse().unwrap());
        let best =
            Optimizer::new(plan).maximize(Objective::Words).runs(5).run(&Control::new()).unwrap();
        assert_eq!(best.boards[0].count, most);
        assert!(best.boards.iter().all(|ranked| ranked.count == count(&ranked.board)));
        assert!(best.boards.is_sorted_by_key(|ranked| !ranked.count));
    });
}

#[test]
fn dice_are_read_as_people_write_them() {
    let dice = |text| Dice::parse(text).map_err(|error| error.to_string());
    assert_eq!(dice("A,B,Qu\r\nTh # c\r\n"), dice("ABQu [Th]#c"));
    assert!(dice("abc\nab!").unwrap_err().starts_with("line 2: \"!\" is no face"));
    assert!(
        dice("My dice\nAAEEGN").unwrap_err().contains("a die has 4 faces, but the first has 2")
    );
    assert!(dice("\n").unwrap_err().contains("no dice"));
}
