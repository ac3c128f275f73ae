//! A file for each job.

mod contest;
mod count;
mod draw;
mod generate;
mod match3;
mod optimize;
mod playtest;
#[cfg(feature = "native")]
mod prove;
mod score;
mod solve;
mod swap;

pub use contest::SolveContest;
pub use count::{Count, CountAnswer, CountReport, StringCount};
pub use draw::Draw;
pub use generate::{Bounds, Generate, GenerateAnswer, PuzzleReport};
pub use match3::{ListMoves, MovesAnswer, MovesReport, Settle};
pub use optimize::{Optimize, OptimizeAnswer};
pub use playtest::{Playtest, PlaytestAnswer, PlaytestReport};
#[cfg(feature = "native")]
pub use prove::{MergeReport, PreparedProof, Prove};
pub use score::WordIndex;
pub use solve::{Solve, SolveAnswer, SolveReport};
pub use swap::{BestSwaps, SwapAnswer, SwapReport};
