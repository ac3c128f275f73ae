//! The generator meets the constraints that can be met, and refuses those that plainly cannot.

use std::collections::BTreeSet;
use std::time::Duration;

use super::{english_plan, plain_solver, words_on};
use crate::search::{Dice, Generator, Plan};
use crate::testing::{any_geometry, for_seeds, grid_of, paths, pick, spelled_walk};
use crate::words::{Dictionary, Order, Rules, Solution, Solver};
use crate::{Cell, Control, ErrorKind, Geometry, Grid, GridReader};

fn uses_every_tile(grid: &Grid, geometry: Geometry, words: &BTreeSet<String>) -> bool {
    let all_paths = words.iter().flat_map(|word| paths(grid, geometry, false, word));
    let used: BTreeSet<Cell> = all_paths.flatten().collect();
    used.len() == grid.size.cells()
}

/// The constraints are taken from a random board, the witness, so some board meets them all.
#[test]
fn constraints_that_some_board_meets_are_met() {
    let alphabets: [&[&str]; 2] = [&["a", "b", "c", "d"], &["가", "나", "다", "я", "ж"]];
    for_seeds(60, |random| {
        let letters = pick(random, &alphabets);
        let (rows, columns) = pick(random, &[(3, 3), (2, 4), (4, 3)]);
        let witness = grid_of(random, rows, columns, letters);
        let geometry = any_geometry(random, rows);
        let other = grid_of(random, rows, columns, letters);
        let mut words = BTreeSet::from([letters.concat()]);
        for number in 0..30 {
            let source = if number % 2 == 0 { &witness } else { &other };
            words.insert(spelled_walk(random, source, geometry, 2 + number % 3));
        }

        let on_witness = words_on(&witness, geometry, &words);
        let required = &on_witness[..on_witness.len().min(2)];
        let blocked: Vec<_> =
            words.iter().filter(|word| !on_witness.contains(word)).take(2).collect();
        let all_tiles_used = uses_every_tile(&witness, geometry, &words);
        let corner = witness.tile_at(0).unwrap().text;
        let template = corner.to_owned() + &"?".repeat(rows * columns - 1);
        let template = GridReader::new().size(witness.size).read(template).unwrap();

        let mut plan = Plan::new(plain_solver(&words).geometry(geometry)).template(template);
        for &word in required {
            plan = plan.require(word);
        }
        if !blocked.is_empty() {
            plan = plan.block(Dictionary::from_words(&blocked).unwrap());
        }
        let count = on_witness.len() as u64;
        let near_count = count.saturating_sub(1)..=count + 1;
        let generator =
            Generator::new(plan).words(near_count.clone()).all_tiles_used(all_tiles_used);
        // The limit only turns a search that never ends into a failure.
        let batch = generator.run(&Control::new().time_limit(Duration::from_secs(100))).unwrap();

        let board = batch.boards().next().unwrap_or_else(|| panic!("none like {witness}"));
        let found = words_on(&board, geometry, &words);
        assert!(near_count.contains(&(found.len() as u64)));
        assert!(required.iter().all(|word| found.contains(word)));
        assert!(blocked.iter().all(|word| !found.contains(word)));
        assert!(!all_tiles_used || uses_every_tile(&board, geometry, &words));
        assert_eq!(board.tile_at(0).unwrap().text, corner);
    });
}

#[test]
fn mirror_images_count_as_one_board() {
    // Two letters make 6 different boards of 2×2.
    let generator = Generator::new(Plan::new(plain_solver(["ab"])).size("2x2".parse().unwrap()));
    assert!(generator.clone().count(6).run(&Control::new()).unwrap().is_complete());
    let briefly = Control::new().time_limit(Duration::from_millis(300));
    let batch = generator.count(7).run(&briefly).unwrap();
    assert!(batch.boards().len() <= 6);
    assert!(!batch.is_complete());
}

#[test]
fn the_plainly_impossible_is_refused_with_its_reason() {
    let blocking = |word| english_plan().block(Dictionary::from_words([word]).unwrap());
    let with_template = |plan: Plan, text: &str| plan.template(text.parse().unwrap());
    let classic_dice = || english_plan().dice(Dice::preset("classic").unwrap());
    let cases = [
        (english_plan().require("counterrevolutionary"), "too long"),
        (english_plan().require("zzzzzz"), "not in the word list"),
        (blocking("den").require("garden"), "holds the blocked word \"den\""),
        (blocking("drag").require("garden"), "holds the blocked word \"drag\""),
        (with_template(blocking("ox"), "o?/?x"), "the template holds the blocked word"),
        (with_template(english_plan(), "??.??/").require("cat"), "no way to lay \"cat\""),
        (with_template(english_plan(), "??/??").require("cat").require("dog"), "no way to lay"),
        (classic_dice().require("jazz"), "no way to lay"),
        (classic_dice().size("5x5".parse().unwrap()), "16 dice cannot fill 25"),
    ];
    for (plan, reason) in cases {
        let error = Generator::new(plan).run(&Control::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Impossible, "{error}");
        assert!(error.to_string().contains(reason), "{error}");
    }
}

/// A plan of 4×4 boards whose words have 4 letters or more.
fn daily_plan() -> Plan {
    let solver = Solver::new(Dictionary::english(), Rules::default().min_length(4));
    Plan::new(solver.common(&Dictionary::common_english()))
}

#[test]
fn daily_boards_meet_their_constraints_in_common_words() {
    let common: BTreeSet<String> = Dictionary::common_english().entries().map(Into::into).collect();
    let plans = [daily_plan(), daily_plan().dice(Dice::preset("modern").unwrap()).require("team")];
    for (plan, longest) in plans.into_iter().zip([9..=16, 6..=6]) {
        let generator = Generator::new(plan).words(40..=60).longest(longest.clone());
        let batch = generator.all_tiles_used(true).count(12).run(&Control::new()).unwrap();
        let mut longest_words = BTreeSet::new();
        for (board, solution) in batch.boards().zip(batch.solutions(&Control::new())) {
            let solution = solution.unwrap();
            let listed =
                solution.words(Order::Length).into_iter().map(|word| word.text().to_owned());
            let words: Vec<String> = listed.filter(|word| common.contains(word)).collect();
            assert!((40..=60).contains(&words.len()), "{board}");
            assert!(longest.contains(&(words[0].len() as u64)), "{board}");
            assert!(longest_words.insert(words[0].clone()), "{board}");
            let with_qu = board.to_string().replace('q', "[qu]").parse().unwrap();
            assert!(uses_every_tile(&with_qu, Geometry::default(), &BTreeSet::from_iter(words)));
        }
        assert_eq!(longest_words.len(), 12);
    }
}

#[test]
fn a_longest_word_repeats_only_when_all_are_used() {
    let words = ["planets", "monster", "kitchen", "picture", "cat", "counterexample"];
    let plan = Plan::new(plain_solver(words)).size("3x3".parse().unwrap());
    let batch = Generator::new(plan).longest(7..).count(10).run(&Control::new()).unwrap();
    let longest_of =
        |solution: crate::Result<Solution>| solution.unwrap().longest().unwrap().text().to_owned();
    let longest: Vec<String> = batch.solutions(&Control::new()).map(longest_of).collect();
    assert_eq!(longest.len(), 10);
    for cycle in longest.chunks(4) {
        assert_eq!(BTreeSet::from_iter(cycle).len(), cycle.len(), "{longest:?}");
    }
}

#[test]
fn a_longest_word_that_cannot_be_is_refused() {
    let cases = [
        (Generator::new(daily_plan()).longest(18..), "fits this board"),
        (Generator::new(daily_plan()).longest(40..), "no common word of 40 letters or more"),
        (Generator::new(daily_plan().require("garden")).longest(..=5), "\"garden\" is longer"),
        (Generator::new(daily_plan()).words(50_000..), "common words"),
    ];
    for (generator, reason) in cases {
        let error = generator.run(&Control::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Impossible, "{error}");
        assert!(error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn a_larger_count_keeps_the_earlier_boards() {
    let words = ["tear", "rate", "tears", "rates", "stare", "star", "rats", "arts", "east", "seat"];
    let plan = Plan::new(plain_solver(words)).size("3x3".parse().unwrap());
    for seed in 0..20 {
        let boards = |count| {
            let generator = Generator::new(plan.clone()).longest(4..=5).count(count).seed(seed);
            generator.run(&Control::new()).unwrap().boards().collect::<Vec<_>>()
        };
        let many = boards(10);
        for count in [3, 5, 7] {
            assert_eq!(boards(count), many[..count], "seed {seed}");
        }
    }
}
