//! The options that generating and optimising share: which boards may be made.

use super::Dice;
use crate::words::{Dictionary, Solver};
use crate::{Grid, Size};

/// The boards that a [`Generator`](super::Generator) or an [`Optimizer`](super::Optimizer) may make.
///
/// ```
/// use tilewise::search::{Dice, Plan};
/// use tilewise::words::{Dictionary, Rules, Solver};
///
/// let solver = Solver::new(Dictionary::english(), Rules::default());
/// let plan = Plan::new(solver).dice(Dice::preset("big")?).require("puzzle");
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Plan {
    pub(super) solver: Solver,
    pub(super) size: Option<Size>,
    pub(super) template: Option<Grid>,
    pub(super) dice: Option<Dice>,
    /// The only letters to use, if not all those of the list.
    pub(super) alphabet: Option<String>,
    pub(super) required: Vec<String>,
    pub(super) blocked: Vec<Dictionary>,
}

impl Plan {
    /// Boards of the letters in the solver's word list, scored as it scores them.
    pub fn new(solver: Solver) -> Self {
        Self {
            solver,
            size: None,
            template: None,
            dice: None,
            alphabet: None,
            required: Vec::new(),
            blocked: Vec::new(),
        }
    }

    /// The rows and columns. The default is the template's, else the square of the dice, else 4×4.
    #[must_use]
    pub fn size(mut self, size: Size) -> Self {
        self.size = Some(size);
        self
    }

    /// Holes and tiles that every board has. A `?` is a cell to fill.
    #[must_use]
    pub fn template(mut self, template: Grid) -> Self {
        self.template = Some(template);
        self
    }

    /// Only boards that these dice can show, a die on each cell.
    #[must_use]
    pub fn dice(mut self, dice: Dice) -> Self {
        self.dice = Some(dice);
        self
    }

    /// Only boards of these letters, in place of all those of the word list. It excludes dice.
    #[must_use]
    pub fn alphabet(mut self, letters: &str) -> Self {
        self.alphabet = Some(letters.into());
        self
    }

    /// One more word of the list that every board has.
    #[must_use]
    pub fn require(mut self, word: impl Into<String>) -> Self {
        self.required.push(word.into());
        self
    }

    /// More words that no board can spell, however short, and whether or not the list has them.
    #[must_use]
    pub fn block(mut self, words: Dictionary) -> Self {
        self.blocked.push(words);
        self
    }

    /// The words of all the block lists.
    pub(super) fn blocked_words(&self) -> impl Iterator<Item = &str> {
        self.blocked.iter().flat_map(Dictionary::entries)
    }
}
