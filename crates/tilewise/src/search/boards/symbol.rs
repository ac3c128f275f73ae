//! Symbols: the different things that a cell can show in a search.

use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut};

use super::dice_matching::DiceSet;
use crate::error::refuse;
use crate::words::Solver;
use crate::{Result, Tile};

/// A symbol's place in [`Symbols`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, bytemuck::NoUninit)]
#[repr(transparent)]
pub(crate) struct SymbolId(u16);

impl SymbolId {
    /// A hole in the board, or the blocked face of a die.
    pub const EMPTY: Self = Self(0);
    /// Marks a cell that is yet to be filled. No symbol has this id.
    pub const UNFILLED: Self = Self(u16::MAX);

    #[inline(always)]
    pub fn new(index: usize) -> Self {
        Self(index as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

// The optimiser hashes every board that it tries. A derived `Hash` would go a cell at a time.
impl Hash for SymbolId {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u16(self.0);
    }

    #[inline]
    fn hash_slice<H: Hasher>(board: &[Self], state: &mut H) {
        state.write(bytemuck::cast_slice(board));
    }
}

/// A letter, a tile of several letters such as Qu, or a hole.
#[derive(Debug, Default)]
pub(crate) struct Symbol {
    /// The text of its tile.
    text: String,
    /// Whether its tile was written in brackets, so that a Q is not read as Qu.
    literal: bool,
    /// What it spells, in the word list's letters. A hole spells nothing.
    pub letters: Vec<char>,
    /// The dice that have it on a face.
    pub dice: DiceSet,
    /// How often the word list or the dice have it. A symbol of weight 0 is never drawn: it is on a
    /// board only where the template has it.
    pub weight: u64,
}

/// The symbols of one search. No two spell the same letters, and the first is the hole.
#[derive(Debug)]
pub(crate) struct Symbols(Vec<Symbol>);

impl Symbols {
    /// The hole alone.
    pub fn new() -> Self {
        Self(vec![Symbol::default()])
    }

    /// Their number, with the hole.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// All of them in order of id, from the hole.
    pub fn iter(&self) -> impl Iterator<Item = &Symbol> {
        self.0.iter()
    }

    /// The ids of all but the hole.
    pub fn tile_ids(&self) -> impl ExactSizeIterator<Item = SymbolId> + use<> {
        (1..self.len()).map(SymbolId::new)
    }

    /// The symbol that spells exactly these letters.
    pub fn find(&self, letters: &[char]) -> Option<SymbolId> {
        self.iter().position(|symbol| symbol.letters == letters).map(SymbolId::new)
    }

    /// The symbol that spells what `tile` does. It is added if it is new.
    pub fn intern(&mut self, tile: Tile, solver: &Solver) -> Result<SymbolId> {
        let letters = solver.letters_of(tile);
        if let Some(known) = self.find(&letters) {
            return Ok(known);
        }
        if self.len() >= SymbolId::UNFILLED.index() {
            refuse!("there are over 65,000 different tiles");
        }
        let mut text = solver.dictionary.alphabet().folding.fold(tile.text);
        if text == "qu" && solver.rules.q_is_qu {
            text = "q".into();
        }
        let id = SymbolId::new(self.len());
        self.0.push(Symbol { text, literal: tile.literal, letters, ..Symbol::default() });
        Ok(id)
    }

    /// The tile that shows a symbol. A hole and an unfilled cell have none.
    pub fn tile(&self, id: SymbolId) -> Option<Tile<'_>> {
        if id == SymbolId::EMPTY || id == SymbolId::UNFILLED {
            return None;
        }
        let symbol = &self[id];
        Some(Tile { literal: symbol.literal, ..Tile::new(&symbol.text) })
    }
}

impl Index<SymbolId> for Symbols {
    type Output = Symbol;

    #[inline]
    fn index(&self, id: SymbolId) -> &Symbol {
        &self.0[id.index()]
    }
}

impl IndexMut<SymbolId> for Symbols {
    fn index_mut(&mut self, id: SymbolId) -> &mut Symbol {
        &mut self.0[id.index()]
    }
}
