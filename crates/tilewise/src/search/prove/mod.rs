//! Every board that reaches a score, by branch and bound over classes of boards.
//!
//! `docs/proof-method.md` explains the method from the start, with a worked example. Read it first.
//! It follows Dan Vanderkam's "A Computational Proof of the Highest-Scoring Boggle Board".
//!
//! | Step | Modules |
//! |---|---|
//! | Cut all the boards into classes, a task for each | `buckets`, `class_list`, `board_class` |
//! | List a class's terms | `symbol_trie`, `path_groups`, `terms` |
//! | Build their sum/choice tree | `scaled_points`, `tree_builder`, `tree` |
//! | Rule out boards with it | `class_search`, `branch_and_bound` |
//! | Run the tasks, and score the boards that survive | `claim`, `prover`, `estimate` |
//! | Gather and save the findings | `proof`, `shard`, `header`, `journal` |

mod board_class;
mod branch_and_bound;
mod buckets;
mod claim;
mod class_list;
mod class_search;
mod estimate;
mod header;
#[cfg(feature = "files")]
mod journal;
mod path_groups;
mod proof;
mod prover;
mod scaled_points;
mod shard;
mod symbol_trie;
mod terms;
#[cfg(all(test, not(kernel_tests_only)))]
mod tests;
mod tree;
mod tree_builder;

pub use self::claim::Claim;
pub use self::estimate::Estimate;
pub use self::proof::{Finding, Proof};
pub use self::prover::Prover;
pub use self::shard::Shard;
