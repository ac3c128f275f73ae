//! The two directions in which a run can lie.

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Axis {
    /// Along a row.
    Across,
    /// Along a column.
    Down,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Across, Self::Down];
}
