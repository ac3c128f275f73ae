//! The search for the best boards, by parallel tempering.
//!
//! A run keeps several boards, each changed a tile or two at a time under its own heat. Hot boards
//! wander and cold ones climb, and a hot board that has become the better changes places with a cold one.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::RngExt;
use rustc_hash::FxHashMap;

use super::judge::{Demands, Judge};
use super::plant::Planter;
use super::space::{FaceId, Space};
use super::symmetry::Symmetries;
use super::{Plan, Ranked, Ranking};
use crate::error::refuse;
use crate::names::parse_by_name;
use crate::random::{Random, stream};
use crate::words::Totals;
use crate::{Control, Error, ErrorKind, Result, parallel};

/// The boards of a run, and the changes to each that are scored together.
const RUNGS: usize = 8;
const TRIES: usize = 4;
/// Each rung is this much cooler than the one above.
const COOLING: f64 = 0.83;
/// The most boards that are kept, and the most cells in the boards whose values a run remembers.
const TOP: usize = 10_000;
const REMEMBERED_CELLS: usize = 1 << 22;

/// What makes a board good.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Objective {
    /// Its score.
    #[default]
    Score,
    /// Its number of words.
    Words,
}

impl Objective {
    fn of(self, tally: Totals) -> u64 {
        match self {
            Self::Score => tally.score,
            Self::Words => tally.words,
        }
    }
}

parse_by_name!(Objective, "objective");

/// Looks for the best boards of a plan. It knows no board beforehand.
///
/// ```
/// use tilewise::search::{Optimizer, Plan};
/// use tilewise::words::{Dictionary, Rules, Solver};
///
/// let plan = Plan::new(Solver::new(Dictionary::english(), Rules::default())).size("3x3".parse()?);
/// let best = Optimizer::new(plan).target(400).run(&tilewise::Control::new())?;
/// assert!(best.complete && best.boards[0].score >= 400);
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Optimizer {
    plan: Plan,
    objective: Objective,
    target: u64,
    first_run: u64,
    runs: u64,
    top: usize,
    seed: u64,
}

impl Optimizer {
    /// A search for the 10 boards of highest score, from seed 0, that goes on until it is stopped.
    pub fn new(plan: Plan) -> Self {
        Self {
            plan,
            objective: Objective::default(),
            target: u64::MAX,
            first_run: 0,
            runs: u64::MAX,
            top: 10,
            seed: 0,
        }
    }

    /// What makes a board good.
    #[must_use]
    pub fn maximize(mut self, objective: Objective) -> Self {
        self.objective = objective;
        self
    }

    /// Ends the search when a board's objective reaches this.
    #[must_use]
    pub fn target(mut self, target: u64) -> Self {
        self.target = target;
        self
    }

    /// Ends the search after this many runs. Unlike a time limit, that gives the same boards anywhere.
    #[must_use]
    pub fn runs(mut self, runs: u64) -> Self {
        self.runs = runs;
        self
    }

    /// The number of the first run, for sharing out a search; see [`merge`](Self::merge).
    #[must_use]
    pub fn first_run(mut self, number: u64) -> Self {
        self.first_run = number;
        self
    }

    /// How many boards to keep, up to 10,000.
    #[must_use]
    pub fn top(mut self, top: usize) -> Self {
        self.top = top;
        self
    }

    /// Fixes every random choice.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The best boards that it finds before the target, the last run or `control` ends the search.
    pub fn run(&self, control: &Control) -> Result<Ranking> {
        self.run_with(|_| {}, control)
    }

    /// As [`run`](Self::run), and tells `on_best` each board that is the best so far.
    pub fn run_with(&self, on_best: impl Fn(&Ranked) + Sync, control: &Control) -> Result<Ranking> {
        if !(1..=TOP).contains(&self.top) || self.runs == 0 {
            refuse!("a search needs at least one run, and keeps 1 to 10,000 boards");
        }
        let mut space = Space::new(&self.plan)?;
        let planter = Planter::new(&self.plan, &space)?;
        let demands = Demands::new(&self.plan, &space, &planter, control)?;
        // Good boards lean on the common letters even more than words do.
        space.weigh(|weight| weight * weight.isqrt());
        let symmetries = symmetries(&space);
        let search = Search {
            wishes: self,
            judge: Judge::new(&space.solver, &space)?,
            last_run: AtomicU64::new(if space.free.is_empty() { 0 } else { self.runs - 1 }),
            space,
            planter,
            demands,
            symmetries,
            best: Mutex::new(None),
            on_best: &on_best,
            control,
        };
        control.begin(0);
        let (next, ledger) = (AtomicU64::new(0), Mutex::new(Ledger::default()));
        let outcomes = parallel::map(0..parallel::threads(), |_| {
            loop {
                let (number, mut found) = (next.fetch_add(1, Relaxed), Found::new());
                let outcome = search.temper(number, &mut found);
                ledger.lock().expect("no run panics").add(number, found, &search);
                outcome?;
            }
        });
        if let Some(error) = outcomes
            .into_iter()
            .filter_map(Result::<()>::err)
            .find(|e| e.kind() != ErrorKind::Stopped)
        {
            return Err(error);
        }
        let found = ledger.into_inner().expect("no run panics").close(&search);
        if found.is_empty() {
            control.check()?;
            return Err(Error::impossible("every board that turned up has a blocked word"));
        }
        let complete = match self.target {
            u64::MAX => self.runs == u64::MAX || !control.is_stopped(),
            target => found.keys().next().is_some_and(|(key, _)| !key >= target),
        };
        let ranked = |(board, tally): &Entry| Ranked::new(search.space.grid(board, true), *tally);
        Ok(Ranking { complete, boards: found.values().map(ranked).collect() })
    }

    /// The best among the boards of several searches. Given them in the order of their runs, it is
    /// what one search over all those runs finds.
    ///
    /// ```
    /// # use tilewise::search::{Optimizer, Plan};
    /// # use tilewise::words::{Dictionary, Rules, Solver};
    /// # let solver = Solver::new(Dictionary::from_words(["ate", "teas"])?, Rules::default());
    /// # let control = tilewise::Control::new();
    /// let one = Optimizer::new(Plan::new(solver).size("2x2".parse()?)).runs(1);
    /// let parts = [one.run(&control)?.boards, one.clone().first_run(1).run(&control)?.boards];
    /// assert_eq!(one.merge(parts.concat())?, one.runs(2).run(&control)?.boards);
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn merge(&self, boards: impl IntoIterator<Item = Ranked>) -> Result<Vec<Ranked>> {
        let space = Space::new(&self.plan)?;
        let (symmetries, mut best) = (symmetries(&space), BTreeMap::new());
        for ranked in boards {
            let Some(faces) = space.faces_of(&ranked.board) else {
                refuse!("{} is not a board of this search", ranked.board);
            };
            let value = self.objective.of(Totals { score: ranked.score, words: ranked.count });
            best.entry((!value, symmetries.least(&faces))).or_insert(ranked);
        }
        Ok(best.into_values().take(self.top).collect())
    }
}

/// Those that keep a board's score.
fn symmetries(space: &Space) -> Symmetries {
    let Symmetries(mut all) = Symmetries::of_links(&space.adjacency);
    let multiplier = |cell: usize| space.multipliers.get(cell);
    all.retain(|from| {
        (0..from.len()).all(|cell| multiplier(cell) == multiplier(from[cell].index()))
    });
    Symmetries(all)
}

/// Boards, best first: by the complement of their value and their least image.
type Found = BTreeMap<(u64, Vec<FaceId>), Entry>;
/// A board as it was found, and its totals.
type Entry = (Vec<FaceId>, Totals);

/// Joins the runs in order of number, so that the threads' timing changes nothing.
#[derive(Default)]
struct Ledger {
    joined: Found,
    next: u64,
    early: BTreeMap<u64, Found>,
}

impl Ledger {
    fn add(&mut self, number: u64, found: Found, search: &Search) {
        self.early.insert(number, found);
        while let Some(found) = self.early.remove(&self.next) {
            self.join(self.next, found, search);
            self.next += 1;
        }
    }

    fn join(&mut self, number: u64, found: Found, search: &Search) {
        for (key, entry) in found.into_iter().filter(|_| number <= search.last_run.load(Relaxed)) {
            self.joined.entry(key).or_insert(entry);
            if self.joined.len() > search.wishes.top {
                self.joined.pop_last();
            }
        }
    }

    fn close(mut self, search: &Search) -> Found {
        std::mem::take(&mut self.early)
            .into_iter()
            .for_each(|(n, found)| self.join(n, found, search));
        self.joined
    }
}

struct Search<'a> {
    wishes: &'a Optimizer,
    space: Space,
    planter: Planter,
    demands: Demands,
    judge: Judge,
    symmetries: Symmetries,
    /// Later runs do not count. It falls to the first run that reaches the target.
    last_run: AtomicU64,
    best: Mutex<Option<u64>>,
    on_best: &'a (dyn Fn(&Ranked) + Sync),
    control: &'a Control,
}

struct Run<'a> {
    search: &'a Search<'a>,
    number: u64,
    known: FxHashMap<Vec<FaceId>, f64>,
    found: &'a mut Found,
}

impl Search<'_> {
    fn temper(&self, number: u64, found: &mut Found) -> Result<()> {
        let (space, mut random) =
            (&self.space, stream(self.wishes.seed, number.wrapping_add(self.wishes.first_run)));
        let mut run = Run { search: self, number, known: Default::default(), found };
        // A change moves the score by about one cell's share, so heats are shares of the score.
        let mut heats = [1.0 / space.size().cells() as f64; RUNGS];
        (1..RUNGS).for_each(|rung| heats[rung] = heats[rung - 1] * COOLING);
        // The platform's own logarithm could differ in its last bit, and change the boards.
        let chance = |random: &mut Random| libm::log(random.random());

        let mut rungs = Vec::new();
        for _ in 0..RUNGS {
            let mut board = self.planter.plant(space, &mut random, self.control)?;
            space.fill(&mut board, &mut random);
            rungs.push((run.values(&board)?[0], board));
        }
        let (cells, mut boards) = (space.size().cells(), Vec::new());
        let tries = if self.judge.is_quick() { TRIES } else { 1 };
        for _ in 0..space.free.len().saturating_pow(2).saturating_mul(16) {
            boards.clear();
            for (at, (_, board)) in
                rungs.iter().flat_map(|rung| [rung; TRIES].into_iter().take(tries)).enumerate()
            {
                boards.extend(board);
                space.change(&mut boards[at * cells..], &mut random);
            }
            let tried: Vec<_> =
                run.values(&boards)?.into_iter().zip(boards.chunks(cells)).collect();
            for (((value, board), tried), heat) in
                rungs.iter_mut().zip(tried.chunks(tries)).zip(heats)
            {
                let passes = |(new, _): &&(f64, _)| {
                    *new >= (*value * (1.0 + heat * chance(&mut random))).max(0.0)
                };
                if let Some(&(new, changed)) = tried.iter().find(passes) {
                    *value = new;
                    board.copy_from_slice(changed);
                }
            }
            for cold in (1..RUNGS).rev() {
                let lead = libm::log((rungs[cold - 1].0 + 1.0) / (rungs[cold].0 + 1.0));
                if lead * (1.0 / heats[cold] - 1.0 / heats[cold - 1]) > chance(&mut random) {
                    rungs.swap(cold - 1, cold);
                }
            }
        }
        Ok(())
    }
}

impl Run<'_> {
    /// What each board is worth. It notes those that are among the best.
    fn values(&mut self, boards: &[FaceId]) -> Result<Vec<f64>> {
        let Search { space, control, wishes, .. } = self.search;
        if self.number > self.search.last_run.load(Relaxed) {
            return Err(Error::stopped());
        }
        // However short the time, one board is scored, so that there is a result.
        if self.number > 0 || !self.known.is_empty() {
            control.check()?;
        }
        let cells = space.size().cells();
        if self.known.len() * cells > REMEMBERED_CELLS {
            self.known.clear();
        }
        let mut values: Vec<_> =
            boards.chunks(cells).map(|board| self.known.get(board).copied()).collect();
        let unknown = boards.chunks(cells).zip(&values).filter(|(_, value)| value.is_none());
        let unknown: Vec<FaceId> = unknown.flat_map(|(board, _)| board).copied().collect();
        let faults = self.search.demands.faults(space, &unknown, control)?;
        let tallies = self.search.judge.tally(space, &unknown, control)?;
        control.advance(tallies.len() as u64);
        let judged = unknown.chunks(cells).zip(faults).zip(tallies);
        for (slot, ((board, [lacking, blocked]), tally)) in
            values.iter_mut().filter(|v| v.is_none()).zip(judged)
        {
            let value = wishes.objective.of(tally);
            if lacking + blocked == 0 {
                self.note(board, value, tally);
            }
            // A blocked word is a penalty, so that the search can find its way out of one.
            let worth =
                if lacking > 0 { -1.0 } else { value as f64 / (1.0 + 0.25 * blocked as f64) };
            self.known.insert(board.to_vec(), *slot.insert(worth));
        }
        if self.found.keys().next().is_some_and(|(key, _)| !key >= wishes.target) {
            self.search.last_run.fetch_min(self.number, Relaxed);
            return Err(Error::stopped());
        }
        Ok(values.into_iter().flatten().collect())
    }

    fn note(&mut self, board: &[FaceId], value: u64, tally: Totals) {
        let (search, full) = (self.search, self.found.len() >= self.search.wishes.top);
        if full && self.found.keys().next_back().is_some_and(|(key, _)| value <= !key) {
            return;
        }
        let entry = (board.to_vec(), tally);
        if let Ok(mut best) = search.best.lock()
            && *best < Some(value)
        {
            *best = Some(value);
            (search.on_best)(&Ranked::new(search.space.grid(board, true), tally));
        }
        self.found.entry((!value, search.symmetries.least(board))).or_insert(entry);
        if self.found.len() > search.wishes.top {
            self.found.pop_last();
        }
    }
}
