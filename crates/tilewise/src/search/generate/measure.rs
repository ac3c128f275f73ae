//! Measures boards for the generator's constraints, with as few word lists as those need.

use super::{ANY_AMOUNT, Batch, Generator};
use crate::search::boards::{BoardSpace, Evaluator, SymbolId};
use crate::words::Totals;
use crate::{Control, Error, Result};

/// What the constraints ask about one board. What none asks about may be 0.
#[derive(Debug, Clone, Copy)]
pub(super) struct Measures {
    /// The number of words to find.
    pub words: u64,
    /// How many of those are longer than the longest word may be.
    pub overlong_words: u64,
    /// The points of all the words, bonus words too.
    pub score: u64,
}

pub(super) struct Measurer<'a> {
    /// Scores with the plan's own list and rules.
    whole_list: Option<&'a Evaluator>,
    /// Has only the words to find, and gives a point to each that is too long. So one search of a
    /// board counts both. It is `None` if the whole list serves as well.
    words_to_find: Option<Evaluator>,
}

impl<'a> Measurer<'a> {
    pub fn new(options: &Generator, batch: &'a Batch) -> Result<Self> {
        let solver = &batch.space.solver;
        let counts_words = options.words != ANY_AMOUNT || options.all_tiles_used;
        let mut words_to_find = None;
        if options.longest != ANY_AMOUNT || (counts_words && solver.has_common_list()) {
            let ids = solver.words_to_find();
            if ids.is_empty() {
                let noun = solver.noun_for_word_to_find();
                return Err(Error::impossible(format!(
                    "the list has no {noun} that these rules allow"
                )));
            }
            let entries = ids.into_iter().map(|id| solver.dictionary.entry(id));
            let most_letters = (*options.longest.end()).try_into().unwrap_or(usize::MAX);
            let counter = solver.counting_longer_words(entries, most_letters)?;
            words_to_find = Some(Evaluator::new(&counter, &batch.space)?);
        }
        let needs_whole_list =
            options.score != ANY_AMOUNT || (counts_words && words_to_find.is_none());
        let whole_list = needs_whole_list.then(|| batch.evaluator()).transpose()?;
        Ok(Self { whole_list, words_to_find })
    }

    /// An evaluator that finds just the words to find, unless no constraint needs one.
    pub fn of_words_to_find(&self) -> Option<&Evaluator> {
        self.words_to_find.as_ref().or(self.whole_list)
    }

    /// The measures of each of `boards`.
    pub fn measure(
        &self,
        space: &BoardSpace,
        boards: &[SymbolId],
        control: &Control,
    ) -> Result<Vec<Measures>> {
        let all_totals = match self.whole_list {
            Some(evaluator) => evaluator.totals(space, boards, control)?,
            None => vec![Totals::default(); boards.len() / space.cell_count()],
        };
        let measures_of = |Totals { words, score }| Measures { words, overlong_words: 0, score };
        let mut all: Vec<Measures> = all_totals.into_iter().map(measures_of).collect();
        if let Some(evaluator) = &self.words_to_find {
            for (measures, totals) in all.iter_mut().zip(evaluator.totals(space, boards, control)?)
            {
                measures.words = totals.words;
                measures.overlong_words = totals.score;
            }
        }
        Ok(all)
    }
}
