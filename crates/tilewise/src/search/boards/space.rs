//! The search space: a [`Plan`], checked and worked out into symbols and cells.

use std::collections::BTreeMap;

use unicode_segmentation::UnicodeSegmentation;

use super::dice_matching::{DiceSet, DieId, match_dice};
use super::{SymbolId, Symbols};
use crate::error::refuse;
use crate::grid::{Adjacency, CellId};
use crate::search::{Dice, Plan};
use crate::text::plural;
use crate::words::Solver;
use crate::{Error, Grid, Multiplier, Result, Size, Tile};

const MAX_SEARCH_CELLS: usize = 1_000_000;

/// All the boards that a plan's size, template, and dice or alphabet allow.
#[derive(Debug)]
pub(crate) struct BoardSpace {
    pub solver: Solver,
    pub adjacency: Adjacency,
    pub symbols: Symbols,
    /// The board that every search starts from. Its free cells are [`SymbolId::UNFILLED`].
    pub template: Vec<SymbolId>,
    /// The cells that a search may fill and change.
    pub free_cells: Vec<CellId>,
    /// Each cell's multiplier, or nothing at all if no cell has one.
    pub multipliers: Vec<Option<Multiplier>>,
    /// The symbols on the faces of each die, or nothing if the plan has no dice.
    pub dice: Vec<Vec<SymbolId>>,
    /// The running total of the symbols' weights, for drawing one at random.
    pub(super) cumulative_weights: Vec<u64>,
}

impl BoardSpace {
    /// Refuses a plan that contradicts itself or allows no board.
    pub fn new(plan: &Plan) -> Result<Self> {
        let size = board_size(plan)?;
        let mut space = Self {
            solver: plan.solver.clone(),
            adjacency: Adjacency::new(size, plan.solver.geometry)?,
            symbols: Symbols::new(),
            template: vec![SymbolId::UNFILLED; size.cells()],
            free_cells: Vec::new(),
            multipliers: Vec::new(),
            dice: Vec::new(),
            cumulative_weights: Vec::new(),
        };
        match &plan.dice {
            Some(_) if plan.alphabet.is_some() => refuse!("give dice or an alphabet, not both"),
            Some(dice) => space.add_dice(dice)?,
            None => space.add_letters(plan.alphabet.as_deref())?,
        }
        if let Some(template) = &plan.template {
            space.add_template(template)?;
        }
        let is_free = |cell: &CellId| space.template[cell.index()] == SymbolId::UNFILLED;
        space.free_cells = space.cells().filter(is_free).collect();
        space.set_draw_weights(|weight| weight);
        space.check_dice()?;
        Ok(space)
    }

    /// Adds a symbol for each letter of `alphabet` or, without one, of the word list.
    fn add_letters(&mut self, alphabet: Option<&str>) -> Result<()> {
        for (letter, count) in letter_counts(&self.solver, alphabet)? {
            if letter.starts_with(can_start_tile) {
                let symbol = self.symbols.intern(Tile::new(&letter), &self.solver)?;
                self.symbols[symbol].weight += count;
            }
        }
        if self.symbols.tile_ids().len() == 0 {
            if alphabet.is_some() {
                refuse!("the alphabet holds no letter");
            }
            return Err(Error::impossible("the list has no word that these rules allow"));
        }
        Ok(())
    }

    fn add_dice(&mut self, dice: &Dice) -> Result<()> {
        for (die, texts) in (0..).map(DieId).zip(&dice.dice) {
            let mut faces = Vec::new();
            for text in texts {
                let symbol = self.symbols.intern(Tile::new(text), &self.solver)?;
                self.symbols[symbol].dice.insert(die);
                self.symbols[symbol].weight += 1;
                faces.push(symbol);
            }
            self.dice.push(faces);
        }
        Ok(())
    }

    fn add_template(&mut self, template: &Grid) -> Result<()> {
        // A grid that the solver would refuse is refused as a template too.
        self.solver.letter_grid(template)?;
        for cell in self.cells() {
            self.template[cell.index()] = match template.tile_at(cell.index()) {
                None => SymbolId::EMPTY,
                Some(tile) if tile.is_blank() => SymbolId::UNFILLED,
                Some(tile) => self.symbols.intern(tile, &self.solver)?,
            };
        }
        if template.tiles.has_multipliers() {
            let multiplier = |cell: CellId| template.tile_at(cell.index())?.multiplier;
            self.multipliers = self.cells().map(multiplier).collect();
        }
        Ok(())
    }

    /// Refuses dice that are too few for the template, or that lack its tiles.
    fn check_dice(&self) -> Result<()> {
        if !self.dice.is_empty() && self.dice.len() < self.tile_count() {
            let cells = plural(self.tile_count(), "cell");
            return Err(Error::impossible(format!("{} dice cannot fill {cells}", self.dice.len())));
        }
        if !self.fits_dice(&self.template) {
            return Err(Error::impossible("the dice cannot show the template's tiles"));
        }
        Ok(())
    }

    pub fn size(&self) -> Size {
        self.adjacency.size
    }

    /// The number of cells, which is the length of a board.
    pub fn cell_count(&self) -> usize {
        self.size().cells()
    }

    /// The number of cells that are not holes in the template.
    pub fn tile_count(&self) -> usize {
        self.template.iter().filter(|&&symbol| symbol != SymbolId::EMPTY).count()
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = CellId> + use<> {
        CellId::all(self.cell_count())
    }

    /// A board as a grid, with the template's multipliers.
    pub fn grid(&self, board: &[SymbolId]) -> Grid {
        let tiles = board.iter().enumerate().map(|(cell, &symbol)| {
            let multiplier = self.multipliers.get(cell).copied().flatten();
            Some(Tile { multiplier, ..self.symbols.tile(symbol)? })
        });
        Grid::of_tiles(self.size(), tiles)
    }

    /// A board as a grid of letters alone. An unfilled cell becomes a hole.
    pub fn grid_without_multipliers(&self, board: &[SymbolId]) -> Grid {
        Grid::of_tiles(self.size(), board.iter().map(|&symbol| self.symbols.tile(symbol)))
    }

    /// The board that a grid shows, if it has this space's size and only its symbols.
    pub fn board_of(&self, grid: &Grid) -> Option<Vec<SymbolId>> {
        if grid.size != self.size() {
            return None;
        }
        let symbol_at = |cell: CellId| match grid.tile_at(cell.index()) {
            Some(tile) => self.symbols.find(&self.solver.letters_of(tile)),
            None => Some(SymbolId::EMPTY),
        };
        self.cells().map(symbol_at).collect()
    }

    /// Whether the dice, if there are any, can show the filled cells of a board.
    pub fn fits_dice(&self, board: &[SymbolId]) -> bool {
        self.dice.is_empty() || self.dice_taken(board, DieId(0)).is_some()
    }

    /// Dice that can show the filled cells of a board, one on each. They are tried from `start` on.
    pub(super) fn dice_taken(&self, board: &[SymbolId], start: DieId) -> Option<DiceSet> {
        let mut candidates = Vec::new();
        for (&symbol, &in_template) in board.iter().zip(&self.template) {
            // A hole in the template takes no die, but any other hole is a die's blocked face.
            if symbol != SymbolId::UNFILLED && in_template != SymbolId::EMPTY {
                candidates.push(self.symbols[symbol].dice);
            }
        }
        match_dice(&candidates, start)
    }
}

/// The plan's size, else its template's, else the square of its dice, else 4×4.
fn board_size(plan: &Plan) -> Result<Size> {
    let of_template = plan.template.as_ref().map(Grid::size);
    if let Some(given) = plan.size
        && let Some(of_template) = of_template
        && given != of_template
    {
        refuse!("the template is {of_template}, but the size given is {given}");
    }
    let of_dice = plan.dice.as_ref().and_then(Dice::size);
    let size = match plan.size.or(of_template).or(of_dice) {
        Some(size) => size,
        None => Size::new(4, 4)?,
    };
    if size.cells() > MAX_SEARCH_CELLS {
        refuse!("a {size} board is past the limit of a million cells for a search");
    }
    Ok(size)
}

/// How often the playable words have each letter. If `chosen` is given, the letters are just those,
/// and one that no word has counts as 1.
fn letter_counts(solver: &Solver, chosen: Option<&str>) -> Result<BTreeMap<String, u64>> {
    let alphabet = solver.dictionary.alphabet();
    let mut in_list = BTreeMap::new();
    for (letter, count) in solver.dictionary.letter_counts(&solver.playable()) {
        in_list.insert(alphabet.spell([letter]), count);
    }
    let Some(chosen) = chosen else { return Ok(in_list) };
    if let Some(sign) = chosen.chars().find(|&c| c.is_ascii_punctuation() && c != ',') {
        refuse!("\"{sign}\" is no letter; write out each letter of the alphabet, as in abcde");
    }
    let mut counts = BTreeMap::new();
    for letter in alphabet.folding.fold(chosen).graphemes(true) {
        counts.insert(letter.to_owned(), in_list.get(letter).copied().unwrap_or(1));
    }
    Ok(counts)
}

/// Words may hold an apostrophe, a hyphen or a space, but none of those makes a tile.
fn can_start_tile(c: char) -> bool {
    c.is_alphanumeric() || !c.is_ascii() && !c.is_whitespace()
}
