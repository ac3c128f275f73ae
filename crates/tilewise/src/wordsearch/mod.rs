//! Word searches: words hidden in straight lines among other letters.
//!
//! Every word is placed, and can be read in just one place, whichever way one reads. The only other
//! readings lie wholly inside another word of the list, as `cat` does in `catalog`.
//!
//! ```
//! use tilewise::wordsearch::Maker;
//!
//! let maker = Maker::new(["ice cream", "jelly", "quince"]).size("9x9".parse()?).message("Well done");
//! let made = maker.run(&tilewise::Control::new())?;
//! let ice_cream = &made.puzzles[0].words()[0];
//! assert_eq!((ice_cream.word.as_str(), ice_cream.path.len()), ("ice cream", 8));
//! # Ok::<(), tilewise::Error>(())
//! ```

// | File       | Job                                                                    |
// |------------|------------------------------------------------------------------------|
// | `maker`    | The options, and the loop over puzzles                                 |
// | `material` | The options as letters, checked once for all the puzzles               |
// | `bank`     | One puzzle's words, and which lie inside which                         |
// | `outline`  | The cells to fill: a rectangle, a `shape` or a template                |
// | `fitting`  | Chooses a size, and explains why words do not fit                      |
// | `search`   | Moves words about on a `layout` until they make a puzzle               |
// | `readings` | Finds where words can be read                                          |
// | `filler`   | Fills the cells that are left                                          |

mod bank;
mod direction;
mod filler;
mod fitting;
mod layout;
mod maker;
mod material;
mod outline;
mod readings;
mod search;
mod shape;
#[cfg(all(test, not(kernel_tests_only)))]
mod tests;
mod word_search;

pub use direction::{Direction, DirectionSet};
pub use maker::{Made, Maker};
pub use shape::Shape;
pub use word_search::{HiddenWord, WordSearch};
