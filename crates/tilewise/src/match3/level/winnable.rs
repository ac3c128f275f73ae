//! Finds goals that a level's own rules keep from ever being met.
//!
//! Every test here errs on the side of the level: one that passes may still be too hard to win.

use super::LevelSpec;
use crate::match3::goal::GoalKind;
use crate::match3::{Layer, Special, Square};
use crate::text::plural;

impl LevelSpec {
    /// Why the level can never be won, if there is a plain reason.
    pub(super) fn why_unwinnable(&self) -> Option<String> {
        let mut goals = self.goals.needs();
        let reason = goals.find_map(|(kind, needed)| match kind {
            GoalKind::Jelly => self.why_jelly_stays(),
            GoalKind::Blockers => self.why_layer_stays(Layer::Blocker),
            GoalKind::Locks => self.why_layer_stays(Layer::Lock),
            GoalKind::Spreaders => self.why_layer_stays(Layer::Spreader),
            GoalKind::Ingredients => self.why_too_few_ingredients(needed),
            GoalKind::Lines | GoalKind::Bombs | GoalKind::ColorBombs => {
                self.why_too_few_specials(kind, needed)
            }
            GoalKind::Score => self.why_no_score(),
            // A colour that never comes is refused when the goal is read.
            GoalKind::Tiles | GoalKind::Color(_) => self.why_too_few_tiles(needed),
        })?;
        Some(format!("the level cannot be won: {reason}"))
    }

    fn cells_where(&self, test: impl Fn(Square) -> bool) -> impl Iterator<Item = usize> {
        (0..self.layout.len()).filter(move |&cell| self.layout[cell].is_some_and(&test))
    }

    /// Whether there may be specials, which are taken to reach every cell.
    fn can_be_blasted(&self) -> bool {
        self.allowed_specials.any()
            || self.cells_where(|square| square.special.is_some()).next().is_some()
    }

    fn why_layer_stays(&self, layer: Layer) -> Option<String> {
        let can_be_struck = |cell: usize| match layer {
            Layer::Jelly | Layer::Lock => self.can_be_in_run(cell),
            Layer::Blocker | Layer::Spreader => {
                self.beside(cell).any(|other| self.can_be_in_run(other))
            }
        };
        let cell = self
            .cells_where(|square| square.layers(layer) > 0)
            .find(|&cell| !can_be_struck(cell))?;
        let cell = self.size.cell(cell);
        (!self.can_be_blasted())
            .then(|| format!("no run can reach the {layer} at {cell}, and there are no specials"))
    }

    fn why_jelly_stays(&self) -> Option<String> {
        let is_fed = self
            .reached_from((0..self.size.columns()).filter_map(|top| self.landing_at_or_below(top)));
        let first_tiles = self.cells_where(|square| !square.is_blocked());
        let gets_a_tile = self.reached_from(first_tiles);
        for cell in self.cells_where(|square| square.jelly > 0) {
            let place = self.size.cell(cell);
            if !self.is_ever_open(cell) {
                return Some(format!("the jelly at {place} is under a wall"));
            }
            if !is_fed[cell] && !gets_a_tile[cell] {
                return Some(format!("no tile can ever come onto the jelly at {place}"));
            }
            if !is_fed[cell] && !self.allowed_specials.any() && self.lacks_tiles_for_jelly(cell) {
                return Some(format!(
                    "the jelly at {place} is below a wall, where too few tiles can ever clear"
                ));
            }
        }
        self.why_layer_stays(Layer::Jelly)
    }

    /// Whether `cell` and the cells that feed it have more layers of jelly than tiles. Where no new
    /// tile comes and no special is made, each tile clears once, so some of that jelly must stay.
    fn lacks_tiles_for_jelly(&self, cell: usize) -> bool {
        let mut feeds_cell = vec![false; self.layout.len()];
        feeds_cell[cell] = true;
        for above in (0..cell).rev().filter(|&above| self.is_ever_open(above)) {
            feeds_cell[above] = self.falls_from(above).into_iter().any(|below| feeds_cell[below]);
        }
        let feeders = || (0..=cell).filter(|&feeder| feeds_cell[feeder]);
        let squares = || feeders().filter_map(|feeder| self.layout[feeder]);
        let pieces = squares().filter(|square| !square.is_blocked()).count();
        let layers: usize = squares().map(|square| usize::from(square.jelly)).sum();
        layers > pieces
    }

    /// For each cell, whether it is one of `starts`, or a piece might fall to it from one.
    fn reached_from(&self, starts: impl Iterator<Item = usize>) -> Vec<bool> {
        let mut is_reached = vec![false; self.layout.len()];
        let mut waiting: Vec<usize> = starts.collect();
        while let Some(cell) = waiting.pop() {
            if !std::mem::replace(&mut is_reached[cell], true) {
                waiting.extend(self.falls_from(cell));
            }
        }
        is_reached
    }

    fn why_too_few_tiles(&self, needed: u64) -> Option<String> {
        let is_shut = (0..self.size.columns()).all(|top| self.landing_at_or_below(top).is_none());
        let first_tiles = self.cells_where(|square| !square.is_blocked()).count() as u64;
        // A run may leave a special to clear, so there can be more than the first tiles, but not twice as many.
        (is_shut && needed > 2 * first_tiles).then(|| {
            format!(
                "it needs {needed} tiles, but has {first_tiles}, and walls keep out all new ones"
            )
        })
    }

    /// Whether the board has room for the straight run that makes `special`.
    fn has_room_to_make(&self, special: Special) -> bool {
        let length = match special {
            Special::Bomb => 3,
            Special::Row | Special::Column => 4,
            Special::ColorBomb => 5,
        };
        let starts_line = |cell: usize, (down, across): (isize, isize)| {
            let mut cells = (0..length).map(|steps| self.step(cell, steps * down, steps * across));
            cells.all(|cell| cell.is_some_and(|cell| self.is_ever_open(cell)))
        };
        (0..self.layout.len()).any(|cell| starts_line(cell, (0, 1)) || starts_line(cell, (1, 0)))
    }

    fn why_too_few_ingredients(&self, needed: u64) -> Option<String> {
        let (free, trapped): (Vec<usize>, Vec<usize>) = self
            .cells_where(|square| square.ingredient)
            .partition(|&cell| self.routes.leads_out(cell));
        if free.len() as u64 >= needed {
            return None;
        }
        // One that stays on the board is never replaced.
        if let Some(&cell) = trapped.first() {
            return Some(format!(
                "the ingredient at {} can never reach the foot of a column",
                self.size.cell(cell)
            ));
        }
        let tops = (0..self.size.columns()).filter_map(|top| self.landing_at_or_below(top));
        let is_fed = self.reached_from(tops);
        let can_enter = (0..is_fed.len()).any(|cell| is_fed[cell] && self.routes.leads_out(cell));
        (!can_enter)
            .then(|| "no ingredient that enters at the top can reach the foot of a column".into())
    }

    fn why_too_few_specials(&self, kind: GoalKind, needed: u64) -> Option<String> {
        let in_layout = |kind: GoalKind| {
            self.cells_where(|square| {
                square.special.is_some_and(|special| GoalKind::of_special(special) == kind)
            })
            .count() as u64
        };
        let is_made = |kind: GoalKind| {
            Special::ALL.into_iter().any(|special| {
                GoalKind::of_special(special) == kind
                    && self.allowed_specials.allows(special)
                    && self.has_room_to_make(special)
            })
        };
        let has_color_bomb = is_made(GoalKind::ColorBombs) || in_layout(GoalKind::ColorBombs) > 0;
        let is_copied = kind != GoalKind::ColorBombs && in_layout(kind) > 0 && has_color_bomb;
        (!is_made(kind) && !is_copied && in_layout(kind) < needed).then(|| {
            let available = plural(in_layout(kind), "such special");
            format!(
                "it needs {}, but its runs make none, and its layout has {available}",
                plural(needed, kind.name().trim_end_matches('s'))
            )
        })
    }

    fn why_no_score(&self) -> Option<String> {
        let points = self.points;
        let is_pointless = [points.tile, points.special, points.jelly, points.blocker] == [0; 4];
        is_pointless.then(|| "it needs a score, and nothing gives points".into())
    }
}
