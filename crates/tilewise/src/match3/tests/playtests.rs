//! Playtests, against their own games played one at a time.

use super::random_level::{MOVE_LIMIT, random_level};
use crate::Control;
use crate::match3::{Bot, Game, Level, Playtest, Replay, Report, Square, Status};
use crate::testing::{for_seeds, pick};

const GAMES: u64 = 6;

fn run(playtest: Playtest) -> Report {
    playtest.run(&Control::new()).unwrap()
}

#[test]
fn a_playtest_sums_up_the_games_that_its_replays_show() {
    let mut playtests = 0;
    for_seeds(60, |random| {
        let Some(level) = random_level(random) else { return };
        // The search bot is too slow for a test on a large board.
        let bot = if level.size().cells() > 100 {
            pick(random, &[Bot::Random, Bot::Greedy])
        } else {
            pick(random, &[Bot::Random, Bot::Greedy, Bot::Search])
        };
        let playtest =
            Playtest::new(level).bot(bot).skill(pick(random, &[1.0, 0.5])).seed(5).games(GAMES);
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
    let mut ends = Vec::new();
    for number in 0..GAMES {
        let text = playtest.replay(number).unwrap().to_json();
        let (turns, games): (Vec<_>, Vec<_>) = Replay::parse(&text).unwrap().turns().unzip();
        let moves = turns.len();
        moves_played += moves as u64;
        // A shuffle counts if another move follows it within the limit.
        let followed_by_move = &turns[..moves.min(MOVE_LIMIT) - 1];
        shuffles += followed_by_move.iter().filter(|turn| turn.shuffled).count() as u64;
        ends.push(games[moves.min(MOVE_LIMIT) - 1].clone());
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
    check_ends(report, &ends);
}

/// `ends` are the games as they stood when they were won or lost.
fn check_ends(report: &Report, ends: &[Game]) {
    let (won, lost): (Vec<&Game>, Vec<&Game>) =
        ends.iter().partition(|game| game.status() == Status::Won);
    assert_eq!(
        report.stuck,
        lost.iter().filter(|game| game.status() == Status::Stuck).count() as u64
    );
    let with_stars = |stars| won.iter().filter(|game| game.stars() == Some(stars)).count() as u64;
    assert_eq!(report.wins_by_stars, ends[0].level().stars().map(|_| [0, 1, 2, 3].map(with_stars)));
    let spare_moves: usize = won.iter().map(|game| MOVE_LIMIT - game.moves_played() as usize).sum();
    assert_eq!(
        report.moves_to_spare(),
        (!won.is_empty()).then(|| spare_moves as f64 / won.len() as f64)
    );
    if let Some([one_star, ..]) = report.suggested_stars() {
        let least = won.iter().map(|game| game.score()).min().unwrap();
        assert!((least * 9 / 10..=least).contains(&one_star));
    }

    let has_leftover = |game: &Game, square: Square| {
        game.goals().iter().filter(|goal| goal.done < goal.needed).any(|goal| match &*goal.name {
            "jelly" => square.jelly > 0,
            "blockers" => square.blocker > 0,
            "locks" => square.lock > 0,
            "spreaders" => square.spreader,
            "ingredients" => square.ingredient,
            _ => false,
        })
    };
    let mut counts: Vec<_> = ends[0].squares().iter().map(|square| square.map(|_| 0.0)).collect();
    for game in &lost {
        for (count, square) in counts.iter_mut().flatten().zip(game.squares().into_iter().flatten())
        {
            *count += f64::from(has_leftover(game, square));
        }
    }
    let shares = counts.iter().map(|count| count.map(|count| count / lost.len().max(1) as f64));
    assert!(report.leftovers.concat().into_iter().eq(shares));
}

#[test]
fn a_report_that_a_caller_made_unsound_is_not_merged() {
    let report = run(Playtest::new(Level::example("meadow").unwrap()).games(9));
    for games in [0, u64::MAX] {
        assert!(Report { games, ..report.clone() }.merge(&report).is_err());
    }
}
