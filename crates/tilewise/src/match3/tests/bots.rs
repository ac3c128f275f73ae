//! The bots play for the goals, and the levels that come with Tilewise grow harder.

use crate::Control;
use crate::match3::{Bot, Level, Playtest, Report};

fn playtest(name: &str, games: u64) -> Playtest {
    Playtest::new(Level::example(name).unwrap()).games(games)
}

fn run(playtest: Playtest) -> Report {
    playtest.run(&Control::new()).unwrap()
}

#[test]
fn the_examples_and_the_campaign_grow_harder() {
    for names in [Vec::from_iter(Level::examples()), Vec::from_iter(Level::campaign())] {
        let rates: Vec<f64> = names.iter().map(|name| run(playtest(name, 300)).win_rate).collect();
        // Neighbours are too close for so few games, so each level is compared with the next but one.
        assert!(rates.windows(3).all(|three| three[0] > three[2]), "{rates:?}");
        assert!(rates[0] > 0.9 && rates[rates.len() - 1] > 0.2, "{rates:?}");
    }
}

#[test]
fn greedy_digs_out_the_fortress() {
    assert!(run(playtest("fortress", 300)).interval[0] > 0.3);
}

#[test]
fn a_bot_counts_on_no_slide_where_nothing_is_covered() {
    let [stop, slide] = ["stop", "slide"].map(|gravity| {
        let layout = format!("???o???/{}???x???", "???????/".repeat(5));
        let keys = "colors = 5\nmoves = 30\ngoal.ingredients = 1";
        let text = format!("layout = '{layout}'\nrules.gravity = '{gravity}'\n{keys}");
        run(Playtest::new(Level::parse(&text).unwrap()).games(200)).win_rate
    });
    assert!(stop > 0.6 && slide == stop, "{stop}, {slide}");
}

#[test]
fn for_each_goal_greedy_beats_random_and_search_beats_greedy() {
    for name in
        ["clearing", "sorting-day", "fireworks", "marsh", "boulders", "chains", "harvest", "ivy"]
    {
        // A win rate near 1 hides a better bot, and the length of a game does not.
        let moves =
            |bot, games| run(playtest(name, games).bot(bot)).moves_played as f64 / games as f64;
        let [random, greedy, search] =
            [moves(Bot::Random, 300), moves(Bot::Greedy, 300), moves(Bot::Search, 100)];
        assert!(greedy < 0.8 * random && search < greedy, "{name}: {random}, {greedy}, {search}");
    }
}

#[test]
fn skill_runs_from_random_play_to_the_bot_and_can_be_calibrated() {
    let pond = playtest("pond", 200);
    assert_eq!(run(pond.clone().skill(0.0)), run(pond.clone().bot(Bot::Random)));
    let skill = pond.calibrate(0.4, &Control::new()).unwrap();
    assert!((run(pond.clone().skill(skill)).win_rate - 0.4).abs() < 0.04, "{skill}");
    assert!(
        pond.calibrate(1.0, &Control::new())
            .unwrap_err()
            .to_string()
            .contains("no skill wins 100.0%")
    );
}
