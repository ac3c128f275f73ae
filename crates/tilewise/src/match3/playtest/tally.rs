//! Adds up one thread's games, into a report.

use std::collections::BTreeMap;

use super::report::more_notable;
use super::{LIMIT_FACTOR, Notable, Report};
use crate::match3::level::LevelSpec;

/// Losses are sorted into this many bands of progress.
const PROGRESS_BANDS: usize = 10;

/// How one game ended.
#[derive(Default)]
pub(super) struct GameResult {
    pub number: u64,
    /// All its moves, those past the level's limit included.
    pub moves: u32,
    /// Whether it met the goals, within the limit or after it.
    pub goals_met: bool,
    /// Whether it was left with no legal swap, within the limit.
    pub is_stuck: bool,
    /// Its shuffles within the limit.
    pub shuffles: u64,
    /// Its progress when it was lost, if it was.
    pub progress_at_limit: f64,
    pub score: u64,
}

pub(super) struct Tally<'a> {
    spec: &'a LevelSpec,
    /// Its rates are not worked out, and it has each win only under the number of moves that it took.
    report: Report,
    /// For each cell, the lost games that left something on it.
    leftovers: Vec<u64>,
    wins_by_score: BTreeMap<u64, u64>,
}

impl<'a> Tally<'a> {
    pub fn new(spec: &'a LevelSpec) -> Self {
        let report = Report {
            complete: true,
            games: 0,
            wins: 0,
            win_rate: 0.0,
            interval: [0.0; 2],
            move_limit: spec.move_limit,
            wins_by_limit: vec![0; (LIMIT_FACTOR * spec.move_limit) as usize],
            best_5_percent_moves: None,
            moves_played: 0,
            shuffles: 0,
            losses_by_progress: [0; PROGRESS_BANDS],
            quickest_win: None,
            nearest_loss: None,
            stuck: 0,
            leftovers: Vec::new(),
            wins_by_stars: spec.stars.map(|_| [0; 4]),
            wins_by_score: Vec::new(),
        };
        Self { spec, report, leftovers: vec![0; spec.layout.len()], wins_by_score: BTreeMap::new() }
    }

    /// Counts a game. A lost one gives the cells that it left something on.
    pub fn add_game(&mut self, result: GameResult, leftovers: Option<impl Iterator<Item = usize>>) {
        let GameResult { number: game, moves, progress_at_limit, .. } = result;
        let report = &mut self.report;
        report.games += 1;
        report.moves_played += u64::from(moves);
        report.shuffles += result.shuffles;
        report.stuck += u64::from(result.is_stuck);
        if result.goals_met {
            report.wins_by_limit[moves as usize - 1] += 1;
        }
        if let Some(leftovers) = leftovers {
            let band = (progress_at_limit * PROGRESS_BANDS as f64) as usize;
            report.losses_by_progress[band.min(PROGRESS_BANDS - 1)] += 1;
            let loss =
                Notable { game, moves: moves.min(report.move_limit), progress: progress_at_limit };
            report.nearest_loss = more_notable(report.nearest_loss, Some(loss));
            leftovers.for_each(|cell| self.leftovers[cell] += 1);
            return;
        }
        let win = Notable { game, moves, progress: 1.0 };
        report.quickest_win = more_notable(report.quickest_win, Some(win));
        *self.wins_by_score.entry(rounded_down(result.score)).or_default() += 1;
        if let Some((wins, stars)) =
            report.wins_by_stars.as_mut().zip(self.spec.stars_for(result.score))
        {
            wins[stars] += 1;
        }
    }

    /// A report whose rates are still to be worked out, by [`Report::merge`].
    pub fn into_report(self) -> Report {
        let mut report = self.report;
        // A win is a win under every higher limit too.
        for limit in 1..report.wins_by_limit.len() {
            report.wins_by_limit[limit] += report.wins_by_limit[limit - 1];
        }
        let losses = report.losses().max(1) as f64;
        let cells = self.spec.layout.iter().zip(self.leftovers);
        let shares: Vec<_> =
            cells.map(|(square, games)| square.map(|_| games as f64 / losses)).collect();
        report.leftovers = shares.chunks(self.spec.size.columns()).map(<[_]>::to_vec).collect();
        report.wins_by_score = self.wins_by_score.into_iter().collect();
        report
    }
}

/// `score` with all but its first two digits made 0.
fn rounded_down(score: u64) -> u64 {
    let unit = 10u64.pow(score.checked_ilog10().unwrap_or(0).saturating_sub(1));
    score / unit * unit
}
