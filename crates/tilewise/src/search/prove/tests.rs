//! A wrong bound fails silently, so proofs are compared with scoring every board.

use std::collections::BTreeMap;

use rand::RngExt;

use super::*;
use crate::grid::members;
use crate::random::Random;
use crate::testing::{for_seeds, pick};
use crate::words::{Dictionary, Rules, Solver};
use crate::{Grid, Size, Tile};

/// Up to 300 random words, many of them anagrams or with repeated letters.
fn any_solver(random: &mut Random, letters: &[&str]) -> Solver {
    let count = pick(random, &[5, 40, 300]);
    let word =
        |_| (0..random.random_range(1..=7)).map(|_| pick(random, letters)).collect::<String>();
    let words: Vec<_> = (0..count).map(word).chain([letters.concat()]).collect();
    let rules = match random.random_range(0..5) {
        0 => Rules::parse("points = { 2 = 4000000000, 3 = 7, 4 = 0, 5 = 60001 }"),
        _ => Rules::preset(pick(random, &["boggle", "boggle", "plain", "word-hunt"])),
    };
    Solver::new(Dictionary::from_words(words).unwrap(), rules.unwrap())
}

/// The first in order of a board's mirror images and rotations.
fn least_image(grid: &Grid) -> String {
    let text = |row, column| grid.tile((row, column).into()).unwrap().text;
    let mut rows: Vec<Vec<_>> = (0..grid.size.rows())
        .map(|r| (0..grid.size.columns()).map(|c| text(r, c)).collect())
        .collect();
    let mut images = Vec::new();
    for turn in 0..8 {
        rows = match turn % 2 {
            0 => (0..rows[0].len()).map(|c| rows.iter().map(|row| row[c]).collect()).collect(),
            _ => rows.into_iter().rev().collect(),
        };
        images.extend((rows.len() == grid.size.rows()).then(|| rows.concat().concat()));
    }
    images.into_iter().min().unwrap()
}

fn answer(prover: &Prover) -> Vec<Ranked> {
    let mut proof = Proof::new(prover, Shard::WHOLE);
    prover.run(&mut proof, &Control::new()).unwrap();
    assert!(proof.is_complete());
    proof.boards()
}

#[test]
fn a_proof_finds_what_scoring_every_board_does() {
    for_seeds(40, |random| {
        let cases: [(_, &[&str]); 7] = [
            ("2x2", &["a", "e", "s", "t", "r", "qu", "u"]),
            ("2x3", &["a", "e", "s", "t"]),
            ("3x2", &["qu", "u", "i", "t"]),
            ("1x4", &["я", "ж", "가", "a", "b"]),
            ("3x3", &["a", "b"]),
            ("3x4", &["a", "b"]),
            ("2x4", &["a", "b", "c"]),
        ];
        let (size, letters) = pick(random, &cases);
        let (size, solver): (Size, _) = (size.parse().unwrap(), any_solver(random, letters));
        let tiles: Vec<_> =
            letters.iter().map(|&text| if text == "qu" { "q" } else { text }).collect();
        let mut scores = BTreeMap::new();
        for number in 0..tiles.len().pow(size.cells() as u32) {
            let tile = |cell| Some(Tile::new(tiles[number / tiles.len().pow(cell) % tiles.len()]));
            let grid = Grid::of_tiles(size, (0..size.cells() as u32).map(tile));
            scores
                .entry(least_image(&grid))
                .or_insert_with(|| solver.solve(&grid, &Control::new()).unwrap().score());
        }
        let mut sorted: Vec<u64> = scores.values().copied().collect();
        sorted.sort_by_key(|score| !score);
        let at_least = sorted[pick(random, &[0, 3, 30, 9999]).min(sorted.len() - 1)]
            + pick(random, &[0, 0, 1]);
        scores.retain(|_, score| *score >= at_least);

        let mut prover =
            Prover::new(&Claim::new(solver, size).alphabet(&tiles.concat()), at_least).unwrap();
        let kernels = Kernel::all().into_iter().cycle().skip(random.random_range(0..12));
        let ways = [(u16::MAX, 1 << 20), (0, 1 << 20), (prover.bounder.target * 2, 300)];
        for (kernel, (merge_above, most_terms)) in kernels.zip(ways) {
            prover.bounder = Bounder { kernel, merge_above, most_terms, ..prover.bounder };
            let mut found: Vec<_> =
                answer(&prover).iter().map(|r| (least_image(&r.board), r.score)).collect();
            found.sort();
            assert_eq!(
                found,
                Vec::from_iter(scores.clone()),
                "{size} at {at_least}, merging above {merge_above}"
            );
        }
    });
}

#[test]
fn no_bound_is_below_the_score_of_a_board_in_its_class() {
    let letters: Vec<String> = ('a'..='z').chain('α'..='ξ').map(String::from).collect();
    for_seeds(60, |random| {
        let letters: Vec<&str> =
            letters[..pick(random, &[9, 26, 40])].iter().map(String::as_str).collect();
        let common: Vec<&str> = (0..5).map(|_| pick(random, &letters)).collect();
        let (solver, size) =
            (any_solver(random, &common), pick(random, &["3x3", "3x4", "4x3", "2x4", "4x4"]));
        let alphabet = letters[..if size == "4x4" { 3 } else { letters.len() }].concat();
        let claim = Claim::new(solver.clone(), size.parse().unwrap())
            .alphabet(&(alphabet + &common.concat()));
        let space = claim.space().unwrap();
        let face_of = |text| (1..=40).find(|&face| space.tile(face).unwrap().text == text).unwrap();
        let board: Vec<FaceId> =
            (0..space.size().cells()).map(|_| face_of(pick(random, &common))).collect();
        let score = solver.solve(&space.grid(&board, false), &Control::new()).unwrap().score();

        let mut prover = Prover::new(&claim, score).unwrap();
        let images =
            || prover.symmetries.0.iter().map(|from| from.iter().map(|&cell| board[cell.index()]));
        let holds = |class: &lexicon::Class| {
            images().any(|image| image.zip(class).all(|(face, set)| set >> face & 1 == 1))
        };
        let classes: Vec<_> = (0..prover.tasks())
            .map(|task| prover.classes.get(task).unwrap())
            .filter(holds)
            .collect();
        assert_eq!(classes.len(), 1);
        assert!(classes[0].iter().all(|&set| members(set).count() <= lexicon::LETTERS));
        if let Some((_, roots)) =
            prover.bounder.plant(&classes[0], &space.faces, &mut Scratch::default())
        {
            assert!(roots.iter().map(|root| root.best).sum::<u16>() >= prover.bounder.target);
        }

        // The board outlives every deeper bound too, in a class that is small enough to search.
        let mut class = [0; 16];
        class
            .iter_mut()
            .zip(&board)
            .for_each(|(set, face)| *set = 1 << face | 1 << face_of(pick(random, &common)));
        prover.bounder.merge_above = pick(random, &[0, u16::MAX]);
        let mut survived = false;
        let mut survivor = |other: &[FaceId]| {
            survived |= other == board;
            Ok(())
        };
        prover
            .bounder
            .search(&class, &space.faces, &mut Scratch::default(), &Control::new(), &mut survivor)
            .unwrap();
        assert!(survived);
    });
}

fn small_prover(at_least: u64) -> Prover {
    let words =
        Dictionary::from_words(["ate", "eat", "tea", "teas", "seat", "rest", "tear", "star"])
            .unwrap();
    Prover::new(&Claim::new(Solver::new(words, Rules::default()), "2x2".parse().unwrap()), at_least)
        .unwrap()
}

#[test]
fn state_cut_off_at_any_byte_resumes_to_the_same_answer() {
    let (prover, folder) = (small_prover(2), tempfile::tempdir().unwrap());
    let (expected, file) = (answer(&prover), folder.path().join("shard-0-of-1.log"));
    let resume = || {
        let mut proof = Proof::open(&prover, Shard::WHOLE, &folder).unwrap();
        let pending = proof.pending().len();
        proof
            .pending()
            .into_iter()
            .for_each(|task| proof.add(prover.task(task, &Control::new()).unwrap()).unwrap());
        assert_eq!(proof.boards(), expected);
        pending
    };
    resume();
    let whole = std::fs::read(&file).unwrap();
    for length in 0..=whole.len() {
        std::fs::write(&file, &whole[..length]).unwrap();
        let lines =
            whole[..whole.len().min(length + 1)].iter().filter(|&&byte| byte == b'\n').count();
        assert_eq!(resume(), prover.tasks() as usize - lines.saturating_sub(1), "cut at {length}");
        assert_eq!(resume(), 0);
    }
}

#[test]
fn state_belongs_to_one_proof_and_one_process() {
    let (prover, folder) = (small_prover(2), tempfile::tempdir().unwrap());
    let mut first = Proof::open(&prover, "0/2".parse().unwrap(), &folder).unwrap();
    let refusal = |prover, shard: &str| {
        Proof::open(prover, shard.parse().unwrap(), &folder).unwrap_err().to_string()
    };
    assert!(refusal(&prover, "0/2").contains("another process"));
    let higher = small_prover(3);
    assert!(refusal(&higher, "1/2").contains("the threshold 2"));
    assert!(first.add(higher.task(0, &Control::new()).unwrap()).is_err());
    prover.run(&mut first, &Control::new()).unwrap();
    assert_eq!(Proof::merge(&[&folder, &folder]).unwrap().pending(), [1, 3, 5]);
}

/// The tasks of a saved proof must mean in every release what they meant when it was begun.
#[test]
fn format_1_keeps_its_tasks() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/proof-format-1");
    let (prover, saved) = (small_prover(2), Proof::merge(&[folder]).unwrap());
    saved.check(&prover).unwrap();
    let mut half = Proof::new(&prover, "1/2".parse().unwrap());
    prover.run(&mut half, &Control::new()).unwrap();
    assert!(saved.boards() == half.boards() && !saved.boards().is_empty());

    let english = |size: &str| {
        let claim =
            Claim::new(Solver::new(Dictionary::english(), Rules::default()), size.parse().unwrap());
        let Prover { classes, .. } = Prover::new(&claim, 1).unwrap();
        let all = (0..classes.len()).flat_map(|task| classes.get(task).unwrap());
        (classes.len(), all.fold(0u32, |sum, set| sum.wrapping_mul(31) ^ set as u32))
    };
    assert_eq!(
        ["3x3", "3x4", "4x4"].map(english),
        [(102, 851472162), (2496, 1862920504), (1068363, 1898578344)]
    );
}

#[test]
fn a_prover_refuses_the_finished_proof_of_another() {
    let solver = Solver::new(Dictionary::from_words(["cat"]).unwrap(), Rules::default());
    let claim = Claim::new(solver, "2x2".parse().unwrap());
    let [one, other] = [1, 2].map(|at_least| Prover::new(&claim, at_least).unwrap());
    let mut proof = Proof::new(&one, Shard::WHOLE);
    one.run(&mut proof, &Control::new()).unwrap();
    assert!(other.run(&mut proof, &Control::new()).is_err());
}
