//! How good a board is, to a bot that plays for the level's goals.
//!
//! The value is the progress on the goals, from 0 to 1, less what still stands in their way. The
//! weights were tuned on the example levels.

use super::bit_plane::BitPlane;
use super::masks::ShapeMasks;
use super::number_planes::NumberPlanes;
use super::{BitBoard, PlaneEngine};
use crate::match3::Special;
use crate::match3::goal::GoalKind;
use crate::match3::level::LevelSpec;

/// More than any board that is not won can be worth.
const WIN_VALUE: f64 = 1e6;

// These are shares of the progress that the thing itself makes, where a goal needs it.
/// Added to a layer on an awkward cell, and again on a most awkward one.
const AWKWARD_LAYER: f64 = 0.5;
/// A layer that lies on jelly. It must go first, and it keeps runs from the jelly around it too.
const LAYER_ON_JELLY: f64 = 3.0;
const SPREADER_ON_BOARD: f64 = 0.6;
/// What an ingredient gains by coming from the top to the foot of its column.
const INGREDIENT_DESCENT: f64 = 0.27;
const LAYER_BELOW_INGREDIENT: f64 = 0.09;
const WANTED_SPECIAL_IN_HAND: f64 = 0.2;

// These are shares of a whole win, on a level of ordinary length, whatever its goals.
const CLEARED_TILE: f64 = 0.001;
const LINE_IN_HAND: f64 = 0.0033;
const BOMB_IN_HAND: f64 = 0.011;
const COLOR_BOMB_IN_HAND: f64 = 0.06;
const ANY_OBSTACLE_LAYER: f64 = 0.012;
const ANY_SPREADER: f64 = 0.005;
/// On a level that needs more moves, those weights shrink, or they would outweigh its goals.
const ORDINARY_MOVES: f64 = 30.0;

/// What a level's goals make each thing worth.
#[derive(Debug)]
pub(super) struct Appraiser<const N: usize> {
    /// The cells that fewer runs pass through, as at an edge.
    awkward: BitPlane<N>,
    /// Those of them that are at an edge both ways, as in a corner.
    most_awkward: BitPlane<N>,
    /// What the weights that no goal sets are multiplied by.
    scale: f64,
    /// The progress that one layer makes, or 0 if no goal needs that kind gone.
    per_jelly: f64,
    per_blocker: f64,
    per_lock: f64,
    per_spreader: f64,
    per_ingredient: f64,
    /// The value of a special in hand, in the order of [`Special::ALL`].
    specials: [f64; Special::ALL.len()],
    /// For each cell, how far down an ingredient there has come, from 0 to 1; or -1 if it is trapped.
    descent: Vec<f64>,
}

impl<const N: usize> Appraiser<N> {
    pub fn new(spec: &LevelSpec, masks: &ShapeMasks<N>) -> Self {
        let worth = |kind| spec.goals.progress_per_unit(kind);
        let scale = (ORDINARY_MOVES / rough_moves_needed(spec)).min(1.0);
        let in_hand = |special: Special| {
            let own = match special {
                Special::Row | Special::Column => LINE_IN_HAND,
                Special::Bomb => BOMB_IN_HAND,
                Special::ColorBomb => COLOR_BOMB_IN_HAND,
            };
            scale * own + WANTED_SPECIAL_IN_HAND * worth(GoalKind::of_special(special))
        };
        let efforts = &spec.routes.effort_to_leave;
        let most_effort = f64::from(efforts.iter().flatten().max().map_or(1, |&most| most + 1));
        let descent = |effort: &Option<u32>| {
            effort.map_or(-1.0, |effort| 1.0 - f64::from(effort) / most_effort)
        };

        let present = masks.present;
        let inside_row = present.ahead(1) & masks.has_right & present.behind(1) & masks.has_left;
        let inside_column = present.ahead(masks.width) & present.behind(masks.width);
        Self {
            awkward: !(inside_row & inside_column),
            most_awkward: !(inside_row | inside_column),
            scale,
            per_jelly: worth(GoalKind::Jelly),
            per_blocker: worth(GoalKind::Blockers),
            per_lock: worth(GoalKind::Locks),
            per_spreader: worth(GoalKind::Spreaders),
            per_ingredient: worth(GoalKind::Ingredients),
            specials: Special::ALL.map(in_hand),
            descent: efforts.iter().map(descent).collect(),
        }
    }
}

/// The moves that the longest goal takes, to within a few times. The level's own limit would be a
/// better guess, but a bot must play the same games under every limit.
fn rough_moves_needed(spec: &LevelSpec) -> f64 {
    let gain_per_move = |kind| match kind {
        GoalKind::Tiles => 10.0,
        GoalKind::Score => 20.0 * f64::from(spec.points.tile.max(1)),
        GoalKind::Color(_)
        | GoalKind::Jelly
        | GoalKind::Blockers
        | GoalKind::Locks
        | GoalKind::Spreaders => 2.0,
        GoalKind::Lines | GoalKind::Bombs | GoalKind::ColorBombs | GoalKind::Ingredients => 0.25,
    };
    spec.goals.needs().map(|(kind, needed)| needed as f64 / gain_per_move(kind)).fold(1.0, f64::max)
}

impl<const N: usize> PlaneEngine<N> {
    #[inline(always)]
    pub fn value(&self, board: &BitBoard<N>) -> f64 {
        if self.is_won(board) {
            // Of two ways to win, the one that scores more may earn a star more.
            return WIN_VALUE + (board.counts.get(GoalKind::Score) as f64).sqrt();
        }
        let mut value = self.spec.goals.progress(&board.counts);
        value += CLEARED_TILE * self.appraiser.scale * board.counts.get(GoalKind::Tiles) as f64;
        for (plane, worth) in board.specials.iter().zip(self.appraiser.specials) {
            value += worth * f64::from(plane.count());
        }
        if self.has_layers {
            value -= self.cost_of_layers(board);
        }
        if board.ingredients.any() {
            value += self.value_of_ingredients(board);
        }
        value
    }

    #[inline(always)]
    fn cost_of_layers(&self, board: &BitBoard<N>) -> f64 {
        let appraiser = &self.appraiser;
        // The last layers of a level are those that runs seldom reach, so they are taken when they can be.
        let awkwardness = |layers: &NumberPlanes<N>| {
            AWKWARD_LAYER * f64::from(layers.total_on(appraiser.awkward))
                + AWKWARD_LAYER * f64::from(layers.total_on(appraiser.most_awkward))
        };
        let mut cost = ANY_OBSTACLE_LAYER
            * appraiser.scale
            * f64::from(board.obstacle_layers_on(self.masks.all));
        if appraiser.per_jelly > 0.0 {
            let covers = board.obstacle_layers_on(board.jelly.nonzero());
            cost += appraiser.per_jelly
                * (awkwardness(&board.jelly) + LAYER_ON_JELLY * f64::from(covers));
        }
        if appraiser.per_blocker > 0.0 {
            cost += appraiser.per_blocker * awkwardness(&board.blockers);
        }
        if appraiser.per_lock > 0.0 {
            cost += appraiser.per_lock * awkwardness(&board.locks);
        }
        // Their goal makes no progress while there are more than at first, so they have a cost of their own.
        cost + (ANY_SPREADER * appraiser.scale + SPREADER_ON_BOARD * appraiser.per_spreader)
            * f64::from(board.spreaders.count())
    }

    #[inline(always)]
    fn value_of_ingredients(&self, board: &BitBoard<N>) -> f64 {
        let descent: f64 = board.ingredients.cells().map(|cell| self.appraiser.descent[cell]).sum();
        let in_the_way = board.obstacle_layers_on(self.masks.with_cells_below(board.ingredients));
        self.appraiser.per_ingredient
            * (INGREDIENT_DESCENT * descent - LAYER_BELOW_INGREDIENT * f64::from(in_the_way))
    }
}
