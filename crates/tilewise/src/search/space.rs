//! A plan, worked out: the faces that a cell can show, and how to draw and change a board of them.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::SliceRandom;
use unicode_segmentation::UnicodeSegmentation;

use super::Plan;
use super::dice::assign;
use crate::error::refuse;
use crate::grid::Adjacency;
use crate::random::Random;
use crate::text::plural;
use crate::words::Solver;
use crate::{Error, Grid, Multiplier, Result, Size, Tile};

/// A board is the number of a face for each cell.
pub(super) type FaceId = u16;
pub(super) const HOLE: FaceId = 0;
/// A cell that is yet to be filled.
pub(super) const OPEN: FaceId = FaceId::MAX;

const CELLS: usize = 1_000_000;

#[derive(Debug)]
pub(super) struct Face {
    text: String,
    literal: bool,
    pub letters: Vec<char>,
    /// The dice that have it.
    dice: u128,
    /// How often the word list or the dice have it. Only a template lays a face of weight 0.
    pub weight: u64,
}

#[derive(Debug)]
pub(super) struct Space {
    pub solver: Solver,
    pub adjacency: Adjacency,
    pub faces: Vec<Face>,
    pub template: Vec<FaceId>,
    /// The open cells of the template.
    pub free: Vec<usize>,
    /// Empty if there are none.
    pub multipliers: Vec<Option<Multiplier>>,
    dice: Vec<Vec<FaceId>>,
    /// The running sums of the weights.
    sums: Vec<u64>,
}

impl Space {
    pub fn new(plan: &Plan) -> Result<Self> {
        let drawn = plan.template.as_ref().map(Grid::size);
        if let Some((size, drawn)) = plan.size.zip(drawn).filter(|(size, drawn)| size != drawn) {
            refuse!("the template is {drawn}, but the size given is {size}");
        }
        let size = plan.size.or(drawn).or(plan.dice.as_ref().and_then(|dice| dice.size()));
        let size = size.map_or(Size::new(4, 4), Ok)?;
        if size.cells() > CELLS {
            refuse!("a {size} board is past the limit of a million cells for a search");
        }
        let hole =
            Face { text: String::new(), literal: false, letters: vec![], dice: 0, weight: 0 };
        let mut space = Self {
            solver: plan.solver.clone(),
            adjacency: Adjacency::new(size, plan.solver.geometry)?,
            faces: vec![hole],
            template: vec![OPEN; size.cells()],
            free: Vec::new(),
            multipliers: Vec::new(),
            dice: Vec::new(),
            sums: Vec::new(),
        };
        match &plan.dice {
            Some(_) if plan.alphabet.is_some() => refuse!("give dice or an alphabet, not both"),
            Some(dice) => space.add_dice(&dice.0)?,
            None => space.add_letters(plan.alphabet.as_deref())?,
        }
        if let Some(template) = &plan.template {
            space.add_template(template)?;
        }
        space.free = (0..size.cells()).filter(|&cell| space.template[cell] == OPEN).collect();
        space.weigh(|weight| weight);
        let needed = space.template.iter().filter(|&&face| face != HOLE).count();
        if plan.dice.is_some() && space.dice.len() < needed {
            let (dice, cells) = (space.dice.len(), plural(needed, "cell"));
            return Err(Error::impossible(format!("{dice} dice cannot fill {cells}")));
        }
        if !space.fits_dice(&space.template) {
            return Err(Error::impossible("the dice cannot show the template's tiles"));
        }
        Ok(space)
    }

    /// The number of the face that spells what `tile` does.
    fn face_of(&mut self, tile: Tile) -> Result<FaceId> {
        let letters = self.solver.letters_of(tile);
        match self.faces.iter().position(|face| face.letters == letters) {
            Some(known) => Ok(known as FaceId),
            None if self.faces.len() >= OPEN.into() => {
                refuse!("there are over 65,000 different tiles")
            }
            None => {
                let text = self.solver.dictionary.alphabet().folding.fold(tile.text);
                let text =
                    if text == "qu" && self.solver.rules.q_is_qu { "q".into() } else { text };
                self.faces.push(Face { text, literal: tile.literal, letters, dice: 0, weight: 0 });
                Ok(self.faces.len() as FaceId - 1)
            }
        }
    }

    fn add_letters(&mut self, only: Option<&str>) -> Result<()> {
        let solver = self.solver.clone();
        let counts = solver.dictionary.letter_counts(&solver.playable());
        let alphabet = solver.dictionary.alphabet();
        let mut counts: BTreeMap<_, u64> =
            counts.into_iter().map(|(letter, n)| (alphabet.spell([letter]), n)).collect();
        if let Some(only) = only {
            if let Some(sign) = only.chars().find(|&c| c.is_ascii_punctuation() && c != ',') {
                refuse!(
                    "\"{sign}\" is no letter; write out each letter of the alphabet, as in abcde"
                );
            }
            let count = |letter: &str| (letter.into(), counts.get(letter).copied().unwrap_or(1));
            counts = alphabet.folding.fold(only).graphemes(true).map(count).collect();
        }
        for (text, count) in counts {
            // An apostrophe, a hyphen or a space makes no tile.
            if text
                .starts_with(|c: char| c.is_alphanumeric() || !c.is_ascii() && !c.is_whitespace())
            {
                let face = self.face_of(Tile::new(&text))?;
                self.faces[usize::from(face)].weight += count;
            }
        }
        if self.faces.len() == 1 && only.is_some() {
            refuse!("the alphabet holds no letter");
        } else if self.faces.len() == 1 {
            return Err(Error::impossible("the list has no word that these rules allow"));
        }
        Ok(())
    }

    fn add_dice(&mut self, dice: &[Vec<String>]) -> Result<()> {
        for (number, die) in dice.iter().enumerate() {
            let faces = die.iter().map(|text| self.face_of(Tile::new(text)));
            let faces = faces.collect::<Result<Vec<_>>>()?;
            for &face in &faces {
                self.faces[usize::from(face)].dice |= 1 << number;
                self.faces[usize::from(face)].weight += 1;
            }
            self.dice.push(faces);
        }
        Ok(())
    }

    fn add_template(&mut self, template: &Grid) -> Result<()> {
        self.solver.letter_grid(template)?;
        for cell in 0..self.template.len() {
            self.template[cell] = match template.tile_at(cell) {
                None => HOLE,
                Some(tile) if tile.is_blank() => OPEN,
                Some(tile) => self.face_of(tile)?,
            };
        }
        if template.tiles.has_multipliers() {
            let multiplier = |cell| template.tile_at(cell)?.multiplier;
            self.multipliers = (0..self.template.len()).map(multiplier).collect();
        }
        Ok(())
    }

    /// Draws each face as often as `scale` makes of its weight.
    pub fn weigh(&mut self, scale: impl Fn(u64) -> u64) {
        let running = |sum: &mut u64, face: &Face| {
            *sum += if face.weight > 0 { scale(face.weight) } else { 0 };
            Some(*sum)
        };
        self.sums = self.faces.iter().scan(0, running).collect();
    }

    pub fn size(&self) -> Size {
        self.adjacency.size
    }

    pub fn tile(&self, face: FaceId) -> Option<Tile<'_>> {
        let Face { text, literal, .. } =
            self.faces.get(usize::from(face)).filter(|_| face != HOLE)?;
        Some(Tile { literal: *literal, ..Tile::new(text) })
    }

    /// The board as a grid, with its multipliers or without.
    pub fn grid(&self, board: &[FaceId], multipliers: bool) -> Grid {
        let tile = |(cell, &face): (usize, &FaceId)| {
            let multiplier = self.multipliers.get(cell).copied().flatten().filter(|_| multipliers);
            Some(Tile { multiplier, ..self.tile(face)? })
        };
        Grid::of_tiles(self.size(), board.iter().enumerate().map(tile))
    }

    /// The board that a grid shows, if it is of this space's size and faces.
    pub fn faces_of(&self, grid: &Grid) -> Option<Vec<FaceId>> {
        let face = |cell| {
            let letters =
                grid.tile_at(cell).map(|tile| self.solver.letters_of(tile)).unwrap_or_default();
            Some(self.faces.iter().position(|face| face.letters == letters)? as FaceId)
        };
        (grid.size == self.size()).then(|| (0..grid.size.cells()).map(face).collect())?
    }

    /// For each filled cell that needs a die, the dice that could lie there.
    fn dice_for(&self, board: &[FaceId]) -> Vec<u128> {
        let laid =
            board.iter().zip(&self.template).filter(|&(&face, &own)| face != OPEN && own != HOLE);
        laid.map(|(&face, _)| self.faces[usize::from(face)].dice).collect()
    }

    pub fn fits_dice(&self, board: &[FaceId]) -> bool {
        self.dice.is_empty() || assign(&self.dice_for(board), 0).is_some()
    }

    fn any_face(&self, random: &mut Random) -> FaceId {
        let number = random.random_range(0..self.sums[self.sums.len() - 1]);
        self.sums.partition_point(|&sum| sum <= number) as FaceId
    }

    /// Fills the open cells of a board that fits the dice: by rolling the rest, or with random letters.
    pub fn fill(&self, board: &mut [FaceId], random: &mut Random) {
        let mut spare = Vec::new();
        if !self.dice.is_empty() {
            let first = random.random_range(0..self.dice.len() as u32);
            let taken = assign(&self.dice_for(board), first).expect("the board fits the dice");
            spare.extend((0..self.dice.len()).filter(|die| taken >> die & 1 == 0));
            spare.shuffle(random);
        }
        for face in board.iter_mut().filter(|face| **face == OPEN) {
            *face = match spare.pop().map(|die| &self.dice[die]) {
                Some(die) => die[random.random_range(0..die.len())],
                None => self.any_face(random),
            };
        }
    }

    /// Changes a tile or two, or exchanges two. The board is left as it was if no change fits the dice.
    pub fn change(&self, board: &mut [FaceId], random: &mut Random) {
        for _ in (0..8).take_while(|_| !self.free.is_empty()) {
            let [a, b] = [(); 2].map(|()| self.free[random.random_range(0..self.free.len())]);
            let old = (board[a], board[b]);
            match random.random_range(0..20) {
                0..9 => board[a] = self.any_face(random),
                9..18 => board.swap(a, b),
                _ => (board[a], board[b]) = (self.any_face(random), old.0),
            }
            if (board[a], board[b]) != old && self.fits_dice(board) {
                return;
            }
            (board[a], board[b]) = old;
        }
    }
}
