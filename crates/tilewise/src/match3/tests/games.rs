//! Whole games on bit planes against the plain rules; playtests and replays against single games.

use rand::RngExt;

use super::plain::Plain;
use crate::Control;
use crate::match3::design::{BLOCKERS, Counts};
use crate::match3::playtest::wilson;
use crate::match3::{Bot, Game, Level, Playtest, Replay, Report, Square};
use crate::random::Random;
use crate::testing::{for_seeds, pick};

fn any_level(random: &mut Random) -> String {
    let sizes = [
        (8, 8),
        (8, 8),
        (4, 4),
        (5, 3),
        (1, 9),
        (9, 1),
        (2, 32),
        (32, 2),
        (9, 9),
        (12, 12),
        (7, 30),
    ];
    let (rows, columns) = pick(random, &sizes);
    let odd = ["?", ".", "1", "3", "a", "a-", "b|", "c+", "*"];
    let odds = pick(random, &[0, 1, 4]);
    let cells: Vec<_> = (0..rows * columns)
        .map(|_| if random.random_ratio(odds, 10) { pick(random, &odd) } else { "?" })
        .collect();
    let layout: Vec<_> = cells.chunks(columns).map(<[_]>::concat).collect();
    format!(
        "layout = '{}'\njelly = {}\ncolors = {}\nspecials = {}\nmoves = 9\n\
         goal = {{ tiles = 60, colors = {{ a = 9, c = 1 }} }}\n\
         rules = {{ special_at = '{}', line_clears = '{}' }}\n\
         points = {{ special = 7, jelly = 100, blocker = 1000, cascade = '{}' }}",
        layout.join("/"),
        pick(random, &[0, 1, 9]),
        pick(random, &[4, 4, 5, 6, 12]),
        pick(random, &["true", "true", "false", "['line']", "['bomb']", "['line', 'color-bomb']"]),
        pick(random, &["moved", "middle"]),
        pick(random, &["along", "across"]),
        pick(random, &["flat", "multiply"]),
    )
}

#[test]
fn every_move_agrees_with_the_plain_rules() {
    let (mut games, mut shuffles) = (0, 0);
    for_seeds(250, |random| {
        let Ok(level) = Level::parse(&any_level(random)) else { return };
        let (mut game, size) = (Game::new(&level, 1, 2).unwrap(), level.size());
        let mut plain =
            Plain { design: level.design(), squares: game.squares(), counts: Counts::default() };
        for (dealt, drawn) in plain.squares.iter().zip(&level.design().layout) {
            assert!(dealt == drawn || drawn.is_some_and(|s| !s.has_tile() && s.blocker == 0));
        }
        games += 1;
        for _ in 0..12 {
            let legal = plain.legal();
            assert!(!plain.has_run() && !legal.is_empty(), "{game}");
            assert_eq!(game.table.legal(), legal, "{game}");
            assert!(legal.contains(&game.table.choose(Bot::Random)));
            let (mut swap, mut drawn, before) = (pick(random, &legal), Vec::new(), game.clone());
            swap.rotate_left(random.random_range(0..2));
            let turn = game.play_noting(swap.map(|cell| size.cell(cell)), &mut drawn).unwrap();
            let mut drawn = drawn.into_iter();
            assert_eq!(
                turn.waves,
                plain.play(swap, || drawn.next().unwrap()),
                "{swap:?} on\n{before}"
            );
            assert_eq!(game.squares(), plain.squares, "{swap:?} on\n{before}");
            for count in (0..=BLOCKERS).chain([BLOCKERS + 1, BLOCKERS + 3]) {
                assert_eq!(
                    game.table.counts()[count],
                    plain.counts[count],
                    "{swap:?} on\n{before}"
                );
            }
            let dead = plain.legal().is_empty();
            assert_eq!(game.table.revive().unwrap(), dead);
            shuffles += usize::from(dead);
            let ground =
                |s: &Option<crate::match3::Square>| s.map(|s| (s.jelly, s.blocker, s.has_tile()));
            assert!(game.squares().iter().map(ground).eq(plain.squares.iter().map(ground)));
            plain.squares = game.squares();
        }
    });
    assert!(games > 150 && shuffles > 20, "{games} games, {shuffles} shuffles");
}

#[test]
fn a_playtest_sums_up_the_games_that_its_replays_show() {
    for_seeds(40, |random| {
        let Ok(level) = Level::parse(&any_level(random)) else { return };
        let bots = [Bot::Random, Bot::Greedy, Bot::Search];
        let bot = pick(random, &bots[..if level.size().cells() > 100 { 2 } else { 3 }]);
        let playtest = Playtest::new(level).bot(bot).seed(5).games(6);
        let (mut moves, mut wins, mut shuffles) = (0, vec![0; 18], 0);
        for number in 0..6 {
            let text = playtest.replay(number).unwrap().to_json();
            let turns: Vec<_> = Replay::parse(&text).unwrap().turns().collect();
            moves += turns.len() as u64;
            shuffles += turns[..turns.len().min(9) - 1].iter().filter(|t| t.0.shuffled).count();
            if turns[turns.len() - 1].1.is_won() {
                wins[turns.len() - 1..].iter_mut().for_each(|wins| *wins += 1);
            }
        }
        let report = playtest.run(&Control::new()).unwrap();
        assert_eq!(
            (report.moves_played, report.wins, report.shuffles),
            (moves, wins[8], shuffles as u64)
        );
        assert_eq!(report.wins_by_limit, wins);
        assert_eq!(report.losses_by_progress.iter().sum::<u64>(), 6 - report.wins);
        let part =
            |first, games| playtest.clone().first_game(first).games(games).run(&Control::new());
        assert_eq!(part(4, 2).unwrap().merge(&part(0, 4).unwrap()).unwrap(), report);
    });
}

#[test]
fn the_examples_grow_harder_and_the_bots_cleverer() {
    let rate = |name, bot, games| {
        let playtest = Playtest::new(Level::example(name).unwrap()).bot(bot).games(games);
        playtest.run(&Control::new()).unwrap().win_rate
    };
    let rates: Vec<_> = Level::examples().map(|name| rate(name, Bot::Greedy, 400)).collect();
    assert!(rates.is_sorted_by(|a, b| a > b) && rates[4] > 0.0, "{rates:?}");
    let rates = [Bot::Random, Bot::Greedy, Bot::Search].map(|bot| rate("pond", bot, 200));
    assert!(rates.is_sorted_by(|a, b| a + 0.05 < *b), "{rates:?}");
}

#[test]
fn the_interval_is_wilsons() {
    let rounded = |rate, games| wilson(rate, games).map(|end| (end * 1e4).round());
    assert_eq!(rounded(0.5, 100.0), [4038.0, 5962.0]);
    assert_eq!(rounded(0.0, 10.0), [0.0, 2775.0]);
}

#[test]
fn colours_come_by_their_weights() {
    let text =
        "size = '1x30'\nweights = [1, 0, 2.0, 1, 1, 1, 1, 1, 1, 1]\nmoves = 1\ngoal.tiles = 1";
    let (mut game, mut drawn) =
        (Game::new(&Level::parse(text).unwrap(), 0, 0).unwrap(), Vec::new());
    while drawn.len() < 10_000 {
        game.play_noting(game.legal_swaps()[0], &mut drawn).unwrap();
        game.table.revive().unwrap();
    }
    let tenths = |color| (drawn.iter().filter(|&&drawn| drawn == color).count() + 500) / 1000;
    assert_eq!((0..=11).map(tenths).collect::<Vec<_>>(), [0, 1, 0, 2, 1, 1, 1, 1, 1, 1, 1, 0]);
}

#[test]
fn values_that_a_caller_has_changed_cause_no_panic() {
    let playtest = Playtest::new(Level::example("meadow").unwrap()).games(9);
    let report = playtest.run(&Control::new()).unwrap();
    for games in [0, u64::MAX] {
        assert!(Report { games, ..report.clone() }.merge(&report).is_err());
    }
    assert_eq!(Square { color: 200, ..Square::default() }.to_string(), "?");
}
