//! The shape of a level, as planes.

use super::plane::Plane;
use crate::Size;

#[derive(Debug)]
pub(super) struct Frame<const N: usize> {
    pub width: usize,
    /// The cells that are not holes.
    pub present: Plane<N>,
    /// The whole rectangle.
    pub all: Plane<N>,
    /// The cells with a cell to their left, with one to their right, and with two.
    pub has_left: Plane<N>,
    pub has_right: Plane<N>,
    pub has_two_right: Plane<N>,
    rows: Vec<Plane<N>>,
    columns: Vec<Plane<N>>,
    /// Shifts that between them carry a bit up through every row.
    climbs: Vec<usize>,
}

impl<const N: usize> Frame<N> {
    pub fn new(size: Size, present: impl Fn(usize) -> bool) -> Self {
        let width = size.columns();
        let those = |test: &dyn Fn(usize) -> bool| (0..size.cells()).filter(|&c| test(c)).collect();
        let (mut climbs, mut covered) = (Vec::new(), 1);
        while covered < size.rows() {
            let rows = covered.min(63 / width);
            climbs.push(rows * width);
            covered += rows;
        }
        Self {
            width,
            present: those(&present),
            all: those(&|_| true),
            has_left: those(&|cell| cell % width > 0),
            has_right: those(&|cell| cell % width + 1 < width),
            has_two_right: those(&|cell| cell % width + 2 < width),
            rows: (0..size.rows()).map(|row| those(&|cell| cell / width == row)).collect(),
            columns: (0..width).map(|column| those(&|cell| cell % width == column)).collect(),
            climbs,
        }
    }

    pub fn rows_of(&self, cells: Plane<N>) -> Plane<N> {
        cells.cells().fold(Plane::NONE, |all, cell| all | self.rows[cell / self.width])
    }

    pub fn columns_of(&self, cells: Plane<N>) -> Plane<N> {
        cells.cells().fold(Plane::NONE, |all, cell| all | self.columns[cell % self.width])
    }

    fn widened(&self, cells: Plane<N>) -> Plane<N> {
        cells | cells.ahead(1) & self.has_right | cells.behind(1) & self.has_left
    }

    fn heightened(&self, cells: Plane<N>) -> Plane<N> {
        cells | cells.ahead(self.width) | cells.behind(self.width) & self.all
    }

    /// These cells and their 4 neighbours.
    pub fn beside(&self, cells: Plane<N>) -> Plane<N> {
        self.widened(cells) | self.heightened(cells)
    }

    /// These cells and their 8 neighbours.
    pub fn around(&self, cells: Plane<N>) -> Plane<N> {
        self.heightened(self.widened(cells))
    }

    /// These cells and all that are above them.
    #[inline(always)]
    pub fn upwards(&self, cells: Plane<N>) -> Plane<N> {
        self.climbs.iter().fold(cells, |cells, &by| cells | cells.ahead(by))
    }
}
