//! `tilewise._core`: the library's calls, one for one. Results cross as JSON, and the Python
//! modules turn them into plain classes.

mod grids;
mod match3;
mod search;
mod words;
mod work;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use super::grids::{best_swaps, count, picture};
    #[pymodule_export]
    use super::match3::{Games, Level, chart, limit_for, merge_reports, playtest};
    #[pymodule_export]
    use super::search::{Optimizer, Plan, Proof, Prover};
    #[pymodule_export]
    use super::words::{Dictionary, Scorer, Solver, read_text};
    #[pymodule_export]
    use super::work::Limits;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
