//! Every board that reaches a score, by branch and bound over classes of boards.
//!
//! `docs/proof-method.md` explains the method from the start, with a worked example. Read it first.
//! It follows Dan Vanderkam's "A Computational Proof of the Highest-Scoring Boggle Board".
//!
//! | Step | Modules |
//! |---|---|
//! | Cut all the boards into classes, a task for each | `symbol_counts`, `buckets`, `class_list`, `board_class` |
//! | Split a class into pieces, and order their cells | `class_search`, `tiers` |
//! | List a piece's terms | `symbol_trie`, `path_groups`, `terms`, `term_listing`, `term_deduplicator`, `term_sort` |
//! | Bound them | `scaled_points`, `running_totals`, `tree` |
//! | Rule out boards | `branch`, `merging`, `term_merge`, `adding` |
//! | Run the tasks, and score the boards that survive | `claim`, `prover`, `threads` |
//! | Predict the time | `estimate`, `cost_model` |
//! | Gather and save the findings | `proof`, `shard`, `header`, `journal` |

mod adding;
mod board_class;
mod branch;
mod buckets;
mod claim;
mod class_list;
mod class_search;
mod cost_model;
mod estimate;
mod header;
#[cfg(feature = "files")]
mod journal;
mod merging;
mod path_groups;
mod proof;
mod prover;
mod running_totals;
mod scaled_points;
mod shard;
mod symbol_counts;
mod symbol_trie;
mod term_deduplicator;
mod term_listing;
mod term_merge;
mod term_sort;
mod terms;
#[cfg(all(test, not(kernel_tests_only)))]
mod tests;
mod threads;
mod tiers;
mod tree;

pub use self::claim::Claim;
pub use self::estimate::Estimate;
pub use self::proof::{Finding, Proof};
pub use self::prover::Prover;
pub use self::shard::Shard;
