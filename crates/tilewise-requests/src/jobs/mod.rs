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
mod puzzle;
mod score;
mod solve;
mod swap;
mod word_search;

pub use contest::SolveContest;
pub use count::{Count, CountAnswer, CountReport, StringCount};
pub use draw::Draw;
pub use generate::{BoardReport, Bounds, Generate, GenerateAnswer};
pub use match3::{ListMoves, MovesAnswer, MovesReport, Settle};
pub use optimize::{Optimize, OptimizeAnswer};
pub use playtest::{Comparison, Playtest, PlaytestAnswer, PlaytestReport};
#[cfg(feature = "native")]
pub use prove::{MergeReport, PreparedProof, Prove};
pub use puzzle::{CheckReport, OpenPuzzle, OtherWord, ProgressReport};
pub use score::WordIndex;
pub use solve::{CommonTotals, Solve, SolveAnswer, SolveReport};
pub use swap::{BestSwaps, SwapAnswer, SwapReport};
pub use word_search::{KeptWordSearch, MakeWordSearches};
