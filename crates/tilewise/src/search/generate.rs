//! Boards made to order.
//!
//! Boards are first drawn at random and kept if they fit, so they are as varied as chance makes them.
//! Only where that fails is the nearest miss changed, a tile at a time, toward the wishes.

use std::ops::{Bound, RangeBounds, RangeInclusive};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::RngExt;
use rustc_hash::FxHashSet;

use super::Plan;
use super::judge::{Demands, Judge};
use super::plant::Planter;
use super::space::{FaceId, HOLE, Space};
use super::symmetry::Symmetries;
use crate::error::refuse;
use crate::random::{Random, stream};
use crate::words::{Solution, Totals};
use crate::{Control, Error, ErrorKind, Grid, Result, limits, parallel};

/// The boards that are judged together, and how many times they are drawn before any is changed.
const TOGETHER: usize = 16;
const DRAWS: usize = 24;
/// The steps without progress after which a search starts afresh.
const PATIENCE: usize = 400;
/// After this many steps a tile counts as used if a word can pass through it, needed or not.
const STRICT_STEPS: usize = 200;

const WISHES: [&str; 6] = [
    "the required words",
    "the block list",
    "the number of words",
    "the score",
    "using every tile",
    "being different from the other boards",
];
const REQUIRED: usize = 0;
const ALL_USED: usize = 4;
const DIFFERENT: usize = 5;

/// Makes boards to order.
///
/// ```
/// use tilewise::search::{Generator, Plan};
/// use tilewise::words::{Dictionary, Rules, Solver};
///
/// let plan = Plan::new(Solver::new(Dictionary::english(), Rules::default())).require("tiles");
/// let batch = Generator::new(plan).words(90..=110).score(100..).count(3).run(&tilewise::Control::new())?;
/// assert_eq!(batch.boards().len(), 3);
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Generator {
    plan: Plan,
    count: usize,
    words: RangeInclusive<u64>,
    score: RangeInclusive<u64>,
    all_tiles_used: bool,
    seed: u64,
}

/// The boards that a [`Generator`] made. No two are mirror images or rotations of each other.
#[derive(Debug)]
pub struct Batch {
    space: Space,
    judge: std::sync::OnceLock<Result<Judge>>,
    boards: Vec<Vec<FaceId>>,
    hardest: Option<&'static str>,
}

impl Batch {
    /// The boards.
    pub fn boards(&self) -> impl ExactSizeIterator<Item = Grid> {
        self.boards.iter().map(|board| self.space.grid(board, true))
    }

    /// The words of each board.
    pub fn solutions(&self, control: &Control) -> impl Iterator<Item = Result<Solution>> {
        self.boards.iter().map(move |board| self.judge()?.solve(&self.space, board, control))
    }

    /// Whether there are as many as were asked for.
    pub fn is_complete(&self) -> bool {
        self.hardest.is_none()
    }

    /// If the work was stopped, the wish that the tried boards most often missed, in words.
    pub fn hardest(&self) -> Option<&str> {
        self.hardest
    }

    fn judge(&self) -> Result<&Judge> {
        let judge = self.judge.get_or_init(|| Judge::new(&self.space.solver, &self.space));
        judge.as_ref().map_err(Error::clone)
    }
}

impl Generator {
    /// One board of the plan, from seed 0.
    pub fn new(plan: Plan) -> Self {
        Self {
            plan,
            count: 1,
            words: 0..=u64::MAX,
            score: 0..=u64::MAX,
            all_tiles_used: false,
            seed: 0,
        }
    }

    /// How many boards to make.
    #[must_use]
    pub fn count(mut self, count: usize) -> Self {
        self.count = count;
        self
    }

    /// The number of words on each.
    #[must_use]
    pub fn words(mut self, range: impl RangeBounds<u64>) -> Self {
        self.words = inclusive(range);
        self
    }

    /// The score of each.
    #[must_use]
    pub fn score(mut self, range: impl RangeBounds<u64>) -> Self {
        self.score = inclusive(range);
        self
    }

    /// Whether some word must pass through every tile.
    #[must_use]
    pub fn all_tiles_used(mut self, all: bool) -> Self {
        self.all_tiles_used = all;
        self
    }

    /// Fixes every random choice.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Makes the boards. A wish that plainly cannot be met is an error of kind
    /// [`Impossible`](ErrorKind::Impossible); one that is only too hard goes on until `control` stops it.
    pub fn run(&self, control: &Control) -> Result<Batch> {
        let space = Space::new(&self.plan)?;
        let planter = Planter::new(&self.plan, &space)?;
        let demands = Demands::new(&self.plan, &space, &planter, control)?;
        self.refuse_the_impossible(&space, &planter)?;
        let mut batch =
            Batch { space, judge: Default::default(), boards: Vec::new(), hardest: None };
        let is_free = [&self.words, &self.score] == [&(0..=u64::MAX); 2] && !self.all_tiles_used;
        let judge = (!is_free).then(|| batch.judge()).transpose()?;
        let (space, misses) = (&batch.space, Misses::default());
        let search = Search { wishes: self, space, planter, demands, judge, misses, control };

        let (symmetries, mut seen, mut boards) =
            (Symmetries::of_shape(&space.adjacency), FxHashSet::default(), Vec::new());
        let (mut next, mut stopped) = (0, false);
        control.begin(self.count as u64);
        while boards.len() < self.count && !stopped {
            let round = (self.count - boards.len()).min(256) as u64;
            let found = parallel::map(next..next + round, |number| {
                search.find(&mut stream(self.seed, number))
            });
            next += round;
            for board in found {
                match board {
                    Ok(board) => {
                        let is_new = seen.insert(symmetries.least(&board));
                        search.misses.note(DIFFERENT, 1, u64::from(!is_new));
                        control.advance(is_new.into());
                        boards.extend(is_new.then_some(board));
                    }
                    Err(error) if error.kind() == ErrorKind::Stopped => stopped = true,
                    Err(error) => return Err(error),
                }
            }
        }
        let hardest = stopped.then(|| search.misses.hardest());
        (batch.boards, batch.hardest) = (boards, hardest);
        Ok(batch)
    }

    fn refuse_the_impossible(&self, space: &Space, planter: &Planter) -> Result<()> {
        if self.count.saturating_mul(space.size().cells()) > limits::CELLS {
            refuse!("{} boards are past the limit of 100 million cells in all", self.count);
        }
        if let Some(range) = [&self.words, &self.score].into_iter().find(|range| range.is_empty()) {
            refuse!("the range {}..{} is empty; write the least first", range.start(), range.end());
        }
        let (solver, dictionary) = (&space.solver, &space.solver.dictionary);
        let least: u64 = planter.ids().map(|id| solver.points(id)).sum();
        let most = || dictionary.ids().map(|id| solver.points(id)).sum::<u64>();
        let faces = space.faces.iter().filter(|face| face.weight > 0).count() as u64;
        let boards = faces.saturating_pow(space.free.len() as u32);
        Err(Error::impossible(if *self.words.start() > dictionary.ids().len() as u64 {
            format!("the list has only {} words", dictionary.ids().len())
        } else if *self.score.start() > 0
            && space.multipliers.is_empty()
            && *self.score.start() > most()
        {
            format!("all the words of the list score only {}", most())
        } else if *self.words.end() < planter.ids().len() as u64 || *self.score.end() < least {
            "the required words alone are past the top of the range".into()
        } else if self.all_tiles_used && *self.words.end() == 0 {
            "a board with no words uses no tiles".into()
        } else if boards < self.count as u64 {
            format!("there are not {} different boards", self.count)
        } else {
            return Ok(());
        }))
    }
}

fn inclusive(range: impl RangeBounds<u64>) -> RangeInclusive<u64> {
    let end = |bound: Bound<&u64>, inward: i64, open: u64| match bound {
        Bound::Included(&end) => Some(end),
        Bound::Excluded(&end) => end.checked_add_signed(inward),
        Bound::Unbounded => Some(open),
    };
    // A range such as `..0` is empty.
    let ends = end(range.start_bound(), 1, 0).zip(end(range.end_bound(), -1, u64::MAX));
    let (least, most) = ends.unwrap_or((1, 0));
    least..=most
}

/// For each wish, the boards that were tested and those that missed it.
#[derive(Default)]
struct Misses([[AtomicU64; 2]; WISHES.len()]);

impl Misses {
    fn note(&self, wish: usize, tested: u64, missed: u64) {
        self.0[wish][0].fetch_add(tested, Relaxed);
        self.0[wish][1].fetch_add(missed, Relaxed);
    }

    fn hardest(&self) -> &'static str {
        let share = |wish: usize| {
            self.0[wish][1].load(Relaxed) as f64 / (self.0[wish][0].load(Relaxed) + 1) as f64
        };
        let hardest = (0..WISHES.len()).max_by(|&a, &b| share(a).total_cmp(&share(b)));
        hardest
            .filter(|&wish| share(wish) > 0.0)
            .map_or("the number of boards", |wish| WISHES[wish])
    }
}

struct Search<'a> {
    wishes: &'a Generator,
    space: &'a Space,
    planter: Planter,
    demands: Demands,
    /// `None` if no wish needs the words counted.
    judge: Option<&'a Judge>,
    misses: Misses,
    control: &'a Control,
}

impl Search<'_> {
    fn find(&self, random: &mut Random) -> Result<Vec<FaceId>> {
        let (space, cells) = (self.space, self.space.size().cells());
        let together = if self.judge.is_some_and(Judge::is_quick) { TOGETHER } else { 1 };
        let (mut boards, mut current, mut cost) = (Vec::new(), Vec::new(), f64::MAX);
        let (mut steps, mut fresh_at, mut record, mut record_at) = (0, 0, f64::MAX, 0);
        while cost > 0.0 {
            self.control.check()?;
            if steps - record_at > PATIENCE + fresh_at / 4 {
                (cost, fresh_at, record, record_at) = (f64::MAX, steps, f64::MAX, steps);
            }
            let drawing = (steps - fresh_at) * together < DRAWS * TOGETHER;
            boards.clear();
            for at in (0..together).map(|board| board * cells) {
                if drawing {
                    let planted = self.planter.plant(space, random, self.control);
                    boards.extend(planted.inspect_err(|_| self.misses.note(REQUIRED, 1, 1))?);
                    space.fill(&mut boards[at..], random);
                } else {
                    boards.extend(&current);
                    space.change(&mut boards[at..], random);
                }
            }
            let (board, its_cost) = self.nearest(&boards, steps < STRICT_STEPS)?;
            // Now and then a step uphill leaves a board that no single change improves.
            let slack = if drawing { 0.0 } else { 0.15 * random.random::<f64>().powi(3) };
            if its_cost <= cost + slack {
                (current, cost) = (board.to_vec(), its_cost);
            }
            steps += 1;
            if cost < record {
                (record, record_at) = (cost, steps);
            }
        }
        Ok(current)
    }

    /// The first of the boards that misses the wishes least, and by how much.
    fn nearest<'b>(&self, boards: &'b [FaceId], strict: bool) -> Result<(&'b [FaceId], f64)> {
        let faults = self.demands.faults(self.space, boards, self.control)?;
        let tallies = match self.judge {
            Some(judge) => judge.tally(self.space, boards, self.control)?,
            None => vec![Totals::default(); faults.len()],
        };
        let gap = |value: u64, range: &RangeInclusive<u64>| {
            let nearest = value.clamp(*range.start(), *range.end());
            nearest.abs_diff(value) as f64 / (nearest.min(value) as f64 + 10.0)
        };
        let (mut best, mut missed) = ((boards, f64::MAX), [0; 4]);
        let judged = boards.chunks(self.space.size().cells()).zip(faults).zip(tallies);
        let mut tested = 0;
        for ((board, [lacking, blocked]), tally) in judged {
            let (words, score) =
                (gap(tally.words, &self.wishes.words), gap(tally.score, &self.wishes.score));
            let gaps = [1e6 * lacking as f64, 0.1 * blocked as f64, words, score];
            tested += 1;
            missed.iter_mut().zip(gaps).for_each(|(missed, gap)| *missed += u64::from(gap > 0.0));
            // Tiles are dear to check, so they come last, and count for less than any other miss.
            let cost =
                match (gaps.iter().sum::<f64>(), self.judge.filter(|_| self.wishes.all_tiles_used))
                {
                    (0.0, None) => 0.0,
                    (0.0, Some(judge)) => {
                        self.unused(judge, board, tally, strict)? as f64 / board.len() as f64
                    }
                    (gaps, _) => 1.0 + gaps,
                };
            if cost < best.1 {
                best = (board, cost);
            }
            if cost == 0.0 {
                break;
            }
        }
        (0..4).for_each(|wish| self.misses.note(wish, tested, missed[wish]));
        Ok(best)
    }

    /// The tiles that no word uses or, if `strict`, that it takes more work to vouch for.
    fn unused(
        &self,
        judge: &Judge,
        board: &[FaceId],
        tally: Totals,
        strict: bool,
    ) -> Result<usize> {
        let tiles = || (0..board.len()).filter(|&cell| board[cell] != HOLE);
        let unused = if strict && judge.is_quick() {
            // A tile is surely used if a hole in its place costs a word.
            let mut holed = board.repeat(tiles().count());
            tiles().enumerate().for_each(|(copy, cell)| holed[copy * board.len() + cell] = HOLE);
            let tallies = judge.tally(self.space, &holed, self.control)?;
            tallies.iter().filter(|without| without.words == tally.words).count()
        } else {
            let solution = judge.solve(self.space, board, self.control)?;
            let mut uses = vec![0; board.len()];
            solution
                .unsorted()
                .flat_map(|word| word.cells)
                .for_each(|&cell| uses[cell.index()] += 1);
            if !strict && tiles().any(|cell| uses[cell] == 0) {
                uses = self.space.solver.tile_uses(
                    &self.space.grid(board, true),
                    &solution,
                    self.control,
                )?;
            }
            tiles().filter(|&cell| uses[cell] == 0).count()
        };
        self.misses.note(ALL_USED, 1, u64::from(unused > 0));
        Ok(unused)
    }
}
