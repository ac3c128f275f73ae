//! Playtests, against their own games played one at a time.

use super::random_level::{MOVE_LIMIT, random_level};
use crate::Control;
use crate::match3::{Bot, Level, Playtest, Replay, Report};
use crate::testing::{for_seeds, pick};

const GAMES: u64 = 6;

fn run(playtest: Playtest) -> Report {
    playtest.run(&Control::new()).unwrap()
}

#[test]
fn a_playtest_sums_up_the_games_that_its_replays_show() {
    let mut playtests = 0;
    for_seeds(40, |random| {
        let Some(level) = random_level(random) else { return };
        // The search bot is too slow for a test on a large board.
        let bot = if level.size().cells() > 100 {
            pick(random, &[Bot::Random, Bot::Greedy])
        } else {
            pick(random, &[Bot::Random, Bot::Greedy, Bot::Search])
        };
        let playtest = Playtest::new(level).bot(bot).seed(5).games(GAMES);
        let report = run(playtest.clone());
        check_against_replays(&report, &playtest);

        let first_part = run(playtest.clone().games(4));
        let second_part = run(playtest.first_game(4).games(GAMES - 4));
        assert_eq!(second_part.merge(&first_part).unwrap(), report);
        playtests += 1;
    });
    assert!(playtests > 20, "{playtests} playtests");
}

fn check_against_replays(report: &Report, playtest: &Playtest) {
    let mut moves_played = 0;
    let mut shuffles = 0;
    let mut wins_by_limit = vec![0; 2 * MOVE_LIMIT];
    for number in 0..GAMES {
        let text = playtest.replay(number).unwrap().to_json();
        let (turns, games): (Vec<_>, Vec<_>) = Replay::parse(&text).unwrap().turns().unzip();
        let moves = turns.len();
        moves_played += moves as u64;
        // A shuffle counts if another move follows it within the limit.
        let followed_by_move = &turns[..moves.min(MOVE_LIMIT) - 1];
        shuffles += followed_by_move.iter().filter(|turn| turn.shuffled).count() as u64;
        if games[moves - 1].is_won() {
            for wins in &mut wins_by_limit[moves - 1..] {
                *wins += 1;
            }
        }
    }
    assert_eq!(report.moves_played, moves_played);
    assert_eq!(report.shuffles, shuffles);
    assert_eq!(report.wins, wins_by_limit[MOVE_LIMIT - 1]);
    assert_eq!(report.wins_by_limit, wins_by_limit);
    assert_eq!(report.losses_by_progress.iter().sum::<u64>(), GAMES - report.wins);
}

#[test]
fn the_examples_grow_harder_and_the_bots_cleverer() {
    let win_rate = |name, bot, games| {
        run(Playtest::new(Level::example(name).unwrap()).bot(bot).games(games)).win_rate
    };
    let by_level: Vec<_> = Level::examples().map(|name| win_rate(name, Bot::Greedy, 400)).collect();
    assert!(by_level.is_sorted_by(|easier, harder| easier > harder), "{by_level:?}");
    assert!(by_level.iter().all(|&rate| rate > 0.0), "{by_level:?}");

    let by_bot = [Bot::Random, Bot::Greedy, Bot::Search].map(|bot| win_rate("pond", bot, 200));
    assert!(by_bot.is_sorted_by(|worse, better| worse + 0.05 < *better), "{by_bot:?}");
}

#[test]
fn a_report_that_a_caller_made_unsound_is_not_merged() {
    let report = run(Playtest::new(Level::example("meadow").unwrap()).games(9));
    for games in [0, u64::MAX] {
        assert!(Report { games, ..report.clone() }.merge(&report).is_err());
    }
}
