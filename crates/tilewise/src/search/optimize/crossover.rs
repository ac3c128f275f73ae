//! Makes a board from one side of each of two others.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::random::Random;
use crate::search::boards::{BoardSpace, SymbolId, Symmetries};

/// A child differs from each parent in at least this share of the free cells.
const MIN_SHARE_CHANGED: f64 = 0.3;
/// The slope of a cut is a ratio of whole numbers up to this.
const MAX_SLOPE_STEP: isize = 3;

/// `mother`, but with part of `father` on one side of a random straight cut. He is first turned at
/// random, and moved by up to a cell.
///
/// `None` if the child is much like a parent, or if the dice cannot show it.
pub(super) fn cross(
    space: &BoardSpace,
    symmetries: &Symmetries,
    mother: &[SymbolId],
    father: &[SymbolId],
    random: &mut Random,
) -> Option<Vec<SymbolId>> {
    let father: Vec<SymbolId> = symmetries.all().choose(random)?.image(father).collect();
    let rows = space.size().rows() as isize;
    let columns = space.size().columns() as isize;
    // `rand` draws no `isize`, whose size differs from one platform to another.
    let mut between =
        |least: isize, most: isize| random.random_range(least as i32..=most as i32) as isize;
    let shift_down = between(-1, 1);
    let shift_right = between(-1, 1);
    let normal_down = between(-MAX_SLOPE_STEP, MAX_SLOPE_STEP);
    let normal_right = between(-MAX_SLOPE_STEP, MAX_SLOPE_STEP);
    let cut_row = between(0, rows - 1);
    let cut_column = between(0, columns - 1);

    let mut child = mother.to_vec();
    for cell in &space.free_cells {
        let row = cell.index() as isize / columns;
        let column = cell.index() as isize % columns;
        let is_past_cut = normal_down * (row - cut_row) + normal_right * (column - cut_column) >= 0;
        let source_row = row + shift_down;
        let source_column = column + shift_right;
        if is_past_cut && (0..rows).contains(&source_row) && (0..columns).contains(&source_column) {
            let symbol = father[(source_row * columns + source_column) as usize];
            // A template's own tiles and holes have no weight, and belong nowhere else.
            if space.symbols[symbol].weight > 0 {
                child[cell.index()] = symbol;
            }
        }
    }
    let least_changed = (MIN_SHARE_CHANGED * space.free_cells.len() as f64) as usize;
    let is_new = [mother, &father]
        .iter()
        .all(|parent| distance(&child, parent.iter().copied()) >= least_changed);
    (is_new && space.fits_dice(&child)).then_some(child)
}

/// The number of cells in which two boards differ.
pub(super) fn distance(board: &[SymbolId], other: impl Iterator<Item = SymbolId>) -> usize {
    other.zip(board).filter(|(a, b)| a != *b).count()
}
