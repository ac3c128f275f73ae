//! The words that every board must have, each checked against the word list and the symbols.

use std::cmp::Reverse;

use super::placement::{PlacementLimit, SymbolsAt, place_words};
use super::{BoardSpace, SymbolId};
use crate::error::refuse;
use crate::random::Random;
use crate::search::Plan;
use crate::text::quote;
use crate::words::WordId;
use crate::{Control, Error, Result};

/// The most letters in all the required words. Placing them recurses once for each letter.
const MAX_REQUIRED_LETTERS: usize = 1000;

/// A plan's required words: distinct, and the longest first, since that is the hardest to place.
#[derive(Debug)]
pub(crate) struct RequiredWords(Vec<RequiredWord>);

/// A required word, and the ways to spell it with symbols.
#[derive(Debug)]
struct RequiredWord {
    /// As the user wrote it.
    text: String,
    id: WordId,
    letters: Vec<char>,
    symbols_at: SymbolsAt,
}

impl RequiredWords {
    /// Refuses words that plainly cannot be placed.
    pub fn new(plan: &Plan, space: &BoardSpace) -> Result<Self> {
        let mut words = Vec::<RequiredWord>::new();
        let mut total_letters = 0;
        for text in &plan.required {
            let word = RequiredWord::new(text.trim(), plan, space)?;
            if words.iter().any(|known| known.letters == word.letters) {
                continue;
            }
            total_letters += word.letters.len();
            if total_letters > MAX_REQUIRED_LETTERS {
                refuse!("the required words are past the limit of 1,000 letters in all");
            }
            words.push(word);
        }
        words.sort_by_key(|word| Reverse(word.letters.len()));
        Ok(Self(words))
    }

    /// Their number. A word that the plan requires twice counts once.
    pub fn count(&self) -> u64 {
        self.0.len() as u64
    }

    /// Their entries in the word list.
    pub fn ids(&self) -> impl Iterator<Item = WordId> {
        self.0.iter().map(|word| word.id)
    }

    /// A random board that has the words: they are placed first, and the rest is then filled.
    pub fn random_board(
        &self,
        space: &BoardSpace,
        random: &mut Random,
        control: &Control,
    ) -> Result<Vec<SymbolId>> {
        let words: Vec<_> = self.0.iter().map(|word| &word.symbols_at).collect();
        let Some(mut board) =
            place_words(&words, space, PlacementLimit::Unlimited, random, control)?
        else {
            let quoted: Vec<_> = self.0.iter().map(|word| quote(&word.text)).collect();
            let words = quoted.join(" with ");
            return Err(Error::impossible(format!("there is no way to lay {words} on this board")));
        };
        space.fill(&mut board, random);
        Ok(board)
    }

    /// The template with the words and `extra` on it, if a brief search finds a way to place them.
    pub fn place_with(
        &self,
        extra: WordId,
        space: &BoardSpace,
        random: &mut Random,
        control: &Control,
    ) -> Result<Option<Vec<SymbolId>>> {
        let Some(symbols_at) = spelling_that_fits(extra, space) else { return Ok(None) };
        let mut words = vec![&symbols_at];
        words.extend(self.0.iter().filter(|word| word.id != extra).map(|word| &word.symbols_at));
        place_words(&words, space, PlacementLimit::Brief, random, control)
    }
}

/// The ways to spell a word of the list, unless the symbols cannot or the board is too small.
pub(crate) fn spelling_that_fits(id: WordId, space: &BoardSpace) -> Option<SymbolsAt> {
    let letters: Vec<char> = space.solver.dictionary.letters(id).chars().collect();
    let symbols_at = symbols_at_each_position(&letters, space);
    let tiles = fewest_tiles(&symbols_at, space)?;
    (space.solver.rules.reuse || tiles <= space.tile_count()).then_some(symbols_at)
}

impl RequiredWord {
    fn new(text: &str, plan: &Plan, space: &BoardSpace) -> Result<Self> {
        let rules = &space.solver.rules;
        let dictionary = &space.solver.dictionary;
        let letters = dictionary.alphabet().letters(text);
        if !(1..=MAX_REQUIRED_LETTERS).contains(&letters.len()) {
            refuse!("a required word has 1 to 1,000 letters");
        }
        let impossible = |reason: &str| {
            Err(Error::impossible(format!("the required word {} {reason}", quote(text))))
        };

        let symbols_at = symbols_at_each_position(&letters, space);
        let tiles_needed = fewest_tiles(&symbols_at, space);
        let cells = space.tile_count();
        if let Some(tiles) = tiles_needed
            && tiles > cells
            && !rules.reuse
        {
            let reason = format!("is too long: it needs {tiles} tiles, and the board has {cells}");
            return impossible(&reason);
        }
        if !rules.allows_length(letters.len()) {
            return impossible("is shorter than the rules allow");
        }
        let folded: String = letters.iter().collect();
        let Some(id) = dictionary.ids().find(|&id| dictionary.letters(id) == folded) else {
            if plan.blocked_words().any(|word| dictionary.alphabet().letters(word) == letters) {
                return Err(Error::blocked(
                    format!("the required word {} is blocked", quote(text)),
                    text,
                ));
            }
            return impossible("is not in the word list; give a list that has it");
        };
        if tiles_needed.is_none() {
            return impossible("cannot be spelled with these tiles");
        }
        Ok(Self { text: text.into(), id, letters, symbols_at })
    }
}

fn symbols_at_each_position(letters: &[char], space: &BoardSpace) -> SymbolsAt {
    let mut symbols_at = Vec::new();
    for position in 0..letters.len() {
        let fits = |&id: &SymbolId| letters[position..].starts_with(&space.symbols[id].letters);
        symbols_at.push(space.symbols.tile_ids().filter(fits).collect());
    }
    symbols_at
}

/// The fewest tiles that spell a word, if any do.
fn fewest_tiles(symbols_at: &[Vec<SymbolId>], space: &BoardSpace) -> Option<usize> {
    // The answer for the rest of the word from each position, worked out from the end.
    let mut fewest_from = vec![Some(0); symbols_at.len() + 1];
    for (position, symbols) in symbols_at.iter().enumerate().rev() {
        let after = |&id: &SymbolId| fewest_from[position + space.symbols[id].letters.len()];
        fewest_from[position] = symbols.iter().filter_map(after).min().map(|rest| rest + 1);
    }
    fewest_from[0]
}
