//! Gathers boards whose longest word is constrained.
//!
//! Chance seldom makes a long word, and when it does it makes the same few. So the words of a fitting
//! length are shuffled, and each in turn is placed on a board that the local search then completes.
//! A word that gives no board is tried again in a later *pass*, with a longer search. Only when the
//! longest search gives no new board may a longest word be used again.
//!
//! A seed keeps its boards in every release, so the constants here must not change.

use rand::seq::SliceRandom;
use rustc_hash::FxHashSet;

use super::constraint::Constraint;
use super::local_search::LocalSearch;
use super::{ANY_AMOUNT, BOARDS_PER_ROUND, Generator};
use crate::random::{Random, stream};
use crate::search::boards::{BoardSpace, RequiredWords, SymbolId, Symmetries, spelling_that_fits};
use crate::text::quote;
use crate::words::{Order, WordId};
use crate::{Error, ErrorKind, Result, parallel};

/// The boards that are tried around one placement of a word, for each cell of the board.
const BOARDS_PER_CELL: usize = 200;
/// The placements that a word gets in the first pass. Each fruitless pass multiplies them.
const FIRST_PLACEMENTS: usize = 2;
const PLACEMENT_GROWTH: usize = 4;
/// After a fruitless pass with this many placements, longest words may repeat.
const PLACEMENTS_BEFORE_REPEATS: usize = 32;
/// The stream that shuffles the words. Those of the boards count up from 0.
const SHUFFLE_STREAM: u64 = u64::MAX;

/// The words that a board may be made around, in the order in which they are tried.
pub(super) struct LongWords(Vec<WordId>);

/// A board that meets the constraints.
struct Candidate {
    board: Vec<SymbolId>,
    /// All its words of the greatest length, as they are listed. The first is *the* longest.
    longest_words: Vec<String>,
}

impl LongWords {
    /// It is `None` if the longest word is not constrained.
    pub fn new(
        options: &Generator,
        space: &BoardSpace,
        required: &RequiredWords,
    ) -> Result<Option<Self>> {
        if options.longest == ANY_AMOUNT {
            return Ok(None);
        }
        let solver = &space.solver;
        let length = |id| solver.dictionary.length(id) as u64;
        let mut fewest_letters = *options.longest.start();
        for id in required.ids().filter(|&id| solver.is_common(id)) {
            if length(id) > *options.longest.end() {
                let word = quote(solver.dictionary.entry(id));
                let cause = format!("the required word {word} is longer than the longest may be");
                return Err(Error::impossible(cause));
            }
            fewest_letters = fewest_letters.max(length(id));
        }

        let mut ids = solver.words_to_find();
        ids.retain(|&id| (fewest_letters..=*options.longest.end()).contains(&length(id)));
        if !ids.iter().any(|&id| spelling_that_fits(id, space).is_some()) {
            let noun = solver.noun_for_word_to_find();
            let letters = match *options.longest.end() {
                u64::MAX => format!("{fewest_letters} letters or more"),
                most => format!("{fewest_letters} to {most} letters"),
            };
            let lack =
                if ids.is_empty() { "is in the list" } else { "fits this board and its tiles" };
            return Err(Error::impossible(format!("no {noun} of {letters} {lack}")));
        }
        solver.dictionary.sort_distinct(&mut ids);
        ids.shuffle(&mut stream(options.seed, SHUFFLE_STREAM));
        // A required word goes first, since it needs no room of its own.
        ids.sort_by_key(|&id| !required.ids().any(|other| other == id));
        Ok(Some(Self(ids)))
    }

    /// As many boards as were asked for, or fewer if the search is stopped.
    pub fn find_boards(self, search: &LocalSearch) -> Result<Vec<Vec<SymbolId>>> {
        let mut gathering = Gathering::new(search);
        match gathering.make_passes(self.0) {
            Err(error) if error.kind() != ErrorKind::Stopped => Err(error),
            _ => Ok(gathering.boards),
        }
    }
}

/// The boards so far, and what the next must differ from.
struct Gathering<'a> {
    search: &'a LocalSearch<'a>,
    symmetries: Symmetries,
    boards: Vec<Vec<SymbolId>>,
    canonical_boards: FxHashSet<Vec<SymbolId>>,
    /// The longest word of each board, since repeats were last allowed.
    taken: FxHashSet<String>,
    /// In the first pass, words that tie for the longest are kept apart too.
    tied: Option<FxHashSet<String>>,
    /// The words around which some board was found.
    fruitful: FxHashSet<WordId>,
}

impl<'a> Gathering<'a> {
    fn new(search: &'a LocalSearch<'a>) -> Self {
        Self {
            search,
            symmetries: Symmetries::of_shape(search.space),
            boards: Vec::new(),
            canonical_boards: FxHashSet::default(),
            taken: FxHashSet::default(),
            tied: Some(FxHashSet::default()),
            fruitful: FxHashSet::default(),
        }
    }

    fn boards_wanted(&self) -> usize {
        self.search.options.count - self.boards.len()
    }

    fn make_passes(&mut self, mut words: Vec<WordId>) -> Result<()> {
        let mut placements = FIRST_PLACEMENTS;
        let mut first_stream = 0;
        while self.boards_wanted() > 0 {
            self.search.control.check()?;
            let wanted_before = self.boards_wanted();
            self.make_pass(&words, first_stream, placements)?;
            first_stream += words.len() as u64;
            self.tied = None;
            if self.boards_wanted() < wanted_before {
                continue;
            }
            if placements < PLACEMENTS_BEFORE_REPEATS || self.taken.is_empty() {
                placements = placements.saturating_mul(PLACEMENT_GROWTH);
            } else {
                words.retain(|&id| self.fruitful.contains(&id) || self.is_taken(self.text_of(id)));
                self.taken.clear();
                placements = FIRST_PLACEMENTS;
            }
        }
        Ok(())
    }

    /// Tries each word that is not taken, each with a random stream of its own.
    fn make_pass(&mut self, words: &[WordId], first_stream: u64, placements: usize) -> Result<()> {
        let search = self.search;
        let mut numbered = (first_stream..).zip(words.iter().copied()).peekable();
        while self.boards_wanted() > 0 && numbered.peek().is_some() {
            let untaken = numbered.by_ref().filter(|&(_, id)| !self.is_taken(self.text_of(id)));
            let round = untaken.take(self.boards_wanted().min(BOARDS_PER_ROUND));
            let outcomes = parallel::map(round, |(number, id)| {
                (id, board_around(id, placements, search, &mut stream(search.options.seed, number)))
            });
            for (id, outcome) in outcomes {
                // An earlier board of this round may have taken the word. To use its board would make
                // the result depend on the size of the round, and so on the count.
                if let Some(candidate) = outcome?
                    && !self.is_taken(self.text_of(id))
                {
                    self.fruitful.insert(id);
                    self.add_if_new(candidate);
                }
            }
        }
        Ok(())
    }

    fn text_of(&self, id: WordId) -> &'a str {
        self.search.space.solver.dictionary.entry(id)
    }

    fn is_taken(&self, word: &str) -> bool {
        self.taken.contains(word) || self.tied.as_ref().is_some_and(|tied| tied.contains(word))
    }

    fn add_if_new(&mut self, Candidate { board, longest_words }: Candidate) {
        let compared = if self.tied.is_some() { &longest_words[..] } else { &longest_words[..1] };
        let is_new = !compared.iter().any(|word| self.is_taken(word))
            && self.canonical_boards.insert(self.symmetries.canonical(&board));
        self.search.misses.record_one(Constraint::Distinct, !is_new);
        if is_new {
            self.taken.insert(longest_words[0].clone());
            if let Some(tied) = &mut self.tied {
                tied.extend(longest_words);
            }
            self.boards.push(board);
            self.search.control.advance(1);
        }
    }
}

/// A board that has `word` and meets the constraints, if one of so many `placements` leads to one.
fn board_around(
    word: WordId,
    placements: usize,
    search: &LocalSearch,
    random: &mut Random,
) -> Result<Option<Candidate>> {
    let LocalSearch { space, control, .. } = *search;
    for _ in 0..placements {
        control.check()?;
        let Some(placed) = search.required.place_with(word, space, random, control)? else {
            search.misses.record_one(Constraint::Longest, true);
            continue;
        };
        let boards = BOARDS_PER_CELL * space.cell_count();
        if let Some(board) = search.complete_board(placed, boards, random)? {
            let evaluator =
                search.measurer.of_words_to_find().expect("the longest word is measured");
            let solution = evaluator.solve(space, &board, control)?;
            let words = solution.words(Order::Length);
            let longest = words.iter().take_while(|word| word.length() == words[0].length());
            let longest_words = longest.map(|word| word.text().to_owned()).collect();
            return Ok(Some(Candidate { board, longest_words }));
        }
    }
    Ok(None)
}
