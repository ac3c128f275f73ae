//! Damaged files must give an answer or an error: never a panic, and never a raw control character.
//!
//! `TILEWISE_FUZZ_SECONDS=300 cargo test --test fuzz` keeps each reader going for that long.

use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use tilewise::contest::{Problem, Scale};
use tilewise::match3::{self, Bot, Level, Playtest, Replay};
use tilewise::search::{Dice, Generator, Plan, Proof};
use tilewise::words::{Dictionary, Rules, Scorer, Solver};
use tilewise::{Control, Encoding, ErrorKind, Grid, GridReader, Result};

const QUICK_CASES: u64 = 1500;

/// What readers give a meaning to, and numbers at the edges of what they hold.
const TOKENS: &str = "\n¦\r¦\r\n¦ ¦\t¦,¦;¦|¦/¦\"¦'¦[¦]¦{¦}¦=¦.¦#¦?¦*¦-¦+¦:tw¦qu¦Q¦\\¦\u{1b}¦\u{FEFF}¦\u{301}¦ß¦İ¦가¦\u{1100}¦\
                      0¦1¦9¦-1¦33¦255¦65536¦4294967296¦18446744073709551615¦1e309¦nan¦null¦true¦x";

fn fuzz(samples: &[&str], read: impl Fn(&str) -> Result<()> + std::panic::RefUnwindSafe) {
    let seconds = std::env::var("TILEWISE_FUZZ_SECONDS").map_or(0, |text| text.parse().unwrap());
    let (start, tokens) = (Instant::now(), TOKENS.split('¦').collect::<Vec<_>>());
    for sample in samples {
        assert!(
            read(sample).err().is_none_or(|error| error.kind() == ErrorKind::Stopped),
            "{sample}"
        );
    }
    // Texts that were accepted are damaged further, which leads away from the samples.
    let mut pool: Vec<String> = samples.iter().map(|&sample| sample.into()).collect();
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for _ in (0..).take_while(|&case| case < QUICK_CASES || start.elapsed().as_secs() < seconds) {
        let mut bytes = pool[random.random_range(0..pool.len())].clone().into_bytes();
        for _ in 0..random.random_range(1..=3) {
            let at = random.random_range(0..=bytes.len());
            let end = bytes.len().min(at + [0, 0, 1, 1, 2, 12][random.random_range(0..6)]);
            let new = match random.random_range(0..8) {
                0 => vec![random.random()],
                1 | 2 => Vec::new(),
                3 => bytes[at..end].repeat(random.random_range(2..6)),
                _ => tokens[random.random_range(0..tokens.len())].into(),
            };
            bytes.splice(at..end, new);
        }
        let Ok(text) = Encoding::default().read(&bytes[..]) else { continue };
        match std::panic::catch_unwind(|| read(&text)).unwrap_or_else(|_| panic!("on {text:?}")) {
            Err(error) => assert!(!error.to_string().contains(char::is_control), "on {text:?}"),
            Ok(()) if pool.len() < 50 * samples.len() => pool.push(text),
            Ok(()) => {
                let place = random.random_range(samples.len()..pool.len());
                pool[place] = if text.len() < 2000 { text } else { samples[0].into() };
            }
        }
    }
}

fn briefly() -> Control {
    Control::new().time_limit(Duration::from_millis(200))
}

fn solver(rules: Rules) -> Result<Solver> {
    Ok(Solver::new(Dictionary::from_words(["cat", "cats", "quit", "the", "가나다"])?, rules))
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
            match3::moves(&symbols, &briefly())?;
        }
        let grid: Grid = text.parse()?;
        solver(Rules::preset("ruzzle")?)?.solve(&grid, &briefly()).map(drop)
    });
}

#[test]
fn word_lists() {
    fuzz(
        &["cat\nCats\n", "word,count\n\"cat\",3\ntas,4", "[\"cat\", \"가\"]", "cat 12\nsträße 3"],
        |text| {
            let (solver, grid) =
                (Solver::new(Dictionary::parse(text)?, Rules::preset("plain")?), "ca/ts".parse()?);
            let solution = solver.solve(&grid, &Control::new())?;
            assert_eq!(Scorer::new(&solver)?.score(&grid, &Control::new())?, solution.score());
            Ok(())
        },
    );
}

#[test]
fn contest_inputs() {
    let problems = [Problem::Boggle, Problem::Walks, Problem::Candy];
    let samples = problems.map(|problem| problem.generate(Scale::Small, 1));
    fuzz(&samples.each_ref().map(String::as_str), |text| {
        let answers = problems.map(|problem| {
            let answer = problem.solve(text).map(drop);
            assert!(
                answer.is_ok() || problem.validate(text).is_err() || problem == Problem::Boggle
            );
            answer
        });
        answers.into_iter().reduce(Result::or).unwrap()
    });
}

#[test]
fn rules_and_dice() {
    let samples =
        [include_str!("../rules/ruzzle.toml"), include_str!("../rules/super-big-boggle.toml")];
    fuzz(&samples, |text| {
        solver(Rules::parse(text)?)?.solve(&"ca/ts".parse()?, &briefly()).map(drop)
    });
    fuzz(&["CAQu [th]#a\nt s e\nc,s,a"], |text| {
        let plan = Plan::new(solver(Rules::default())?).dice(Dice::parse(text)?);
        Generator::new(plan).run(&briefly()).map(drop)
    });
}

#[test]
fn levels() {
    let small = "layout = '?a-?*/1???/.???'\njelly = 1\nweights = [1, 2, 1, 1]\nmoves = 3\ngoal.colors.a = 9";
    fuzz(
        &[small, include_str!("../levels/fortress.toml"), include_str!("../levels/quarry.toml")],
        |text| {
            Playtest::new(Level::parse(text)?).bot(Bot::Random).games(1).run(&briefly()).map(drop)
        },
    );
}

#[test]
fn replays() {
    let level =
        Level::parse("layout = '?a-?*/1???/.???'\ncolors = 4\nmoves = 3\ngoal.tiles = 30").unwrap();
    fuzz(&[&Playtest::new(level).replay(0).unwrap().to_json()], |text| {
        Replay::parse(text)?.turns().for_each(|(_, game)| assert!(!game.legal_swaps().is_empty()));
        Ok(())
    });
}

#[test]
fn proof_state() {
    let (folder, whole) =
        (tempfile::tempdir().unwrap(), include_str!("proof-format-1/shard-1-of-2.log"));
    let merge = |text: &str| {
        std::fs::write(folder.path().join("shard-0-of-1.log"), text)?;
        Proof::merge(&[&folder])
    };
    let boards = merge(whole).unwrap().boards();
    fuzz(&[whole], |text| {
        // Damage may lose tasks, and may never make up a board.
        assert!(merge(text)?.boards().iter().all(|board| boards.contains(board)));
        // With its checksums mended, the damage reaches the parser.
        let mend = |line: &str| {
            let json = line.get(17..).unwrap_or_default();
            format!("{:016x} {json}\n", xxhash_rust::xxh3::xxh3_64(json.as_bytes()))
        };
        merge(&text.lines().map(mend).collect::<String>()).map(drop)
    });
}
