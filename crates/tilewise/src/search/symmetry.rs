//! Mirror images, rotations, and shifts round a wrapped edge.

use crate::grid::{Adjacency, CellId, Directions};

/// Up to this many cells, shifts count too.
const SHIFTED_CELLS: usize = 100;

/// Ways to rearrange a board: in each, the cell from which every cell takes its tile.
#[derive(Debug)]
pub(super) struct Symmetries(pub Vec<Vec<CellId>>);

impl Symmetries {
    /// All that keep the rectangle.
    pub fn of_shape(adjacency: &Adjacency) -> Self {
        let (size, wrap) = (adjacency.size, adjacency.geometry.wrap);
        let (rows, columns) = (size.rows(), size.columns());
        let shifts =
            |joined: bool, length| if joined && size.cells() <= SHIFTED_CELLS { length } else { 1 };
        let mut all = Vec::new();
        for turn in 0..if rows == columns { 8 } else { 4 } {
            for down in 0..shifts(wrap.joins_rows(), rows) {
                for right in 0..shifts(wrap.joins_columns(), columns) {
                    let source = |cell: usize| {
                        let (row, column) =
                            ((cell / columns + down) % rows, (cell + right) % columns);
                        let row = if turn & 1 == 1 { rows - 1 - row } else { row };
                        let column = if turn & 2 == 2 { columns - 1 - column } else { column };
                        CellId::new(if turn & 4 == 4 {
                            column * rows + row
                        } else {
                            row * columns + column
                        })
                    };
                    all.push((0..size.cells()).map(source).collect());
                }
            }
        }
        Self(all)
    }

    /// Those under which neighbours stay neighbours, so that a board keeps its words.
    pub fn of_links(adjacency: &Adjacency) -> Self {
        let Self(mut all) = Self::of_shape(adjacency);
        let around = |cell: CellId| adjacency.neighbours(cell, Directions::ALL);
        all.retain(|sources| {
            let from = |cell: CellId| sources[cell.index()];
            CellId::all(sources.len())
                .all(|a| around(a).all(|b| around(from(a)).any(|c| c == from(b))))
        });
        all.sort();
        all.dedup();
        Self(all)
    }

    /// The first of the board's images in order.
    pub fn least<T: Copy + Ord>(&self, board: &[T]) -> Vec<T> {
        let image = |number: usize| self.0[number].iter().map(|&cell| board[cell.index()]);
        (0..self.0.len())
            .min_by(|&a, &b| image(a).cmp(image(b)))
            .into_iter()
            .flat_map(image)
            .collect()
    }
}
