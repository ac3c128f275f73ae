//! Lays the required words on an empty board, sharing tiles where they cross.

use rand::seq::SliceRandom;

use super::Plan;
use super::space::{FaceId, HOLE, OPEN, Space};
use crate::control::Pacer;
use crate::error::refuse;
use crate::grid::{CellId, Directions};
use crate::random::Random;
use crate::text::quote;
use crate::words::WordId;
use crate::{Control, Error, Result};

/// The steps of a first try. Each later one has twice as many, so a dead end is soon left.
const FIRST_STEPS: u64 = 256;
/// The search is recursive, a level for each letter.
const LETTERS: usize = 1000;

#[derive(Debug)]
pub(super) struct Planter {
    /// Distinct, the longest first.
    words: Vec<Word>,
}

#[derive(Debug)]
struct Word {
    text: String,
    /// Its entry in the word list.
    id: WordId,
    letters: Vec<char>,
    /// For each position, the faces that can be laid there.
    faces: Vec<Vec<FaceId>>,
}

struct Attempt<'a> {
    space: &'a Space,
    board: &'a mut [FaceId],
    random: &'a mut Random,
    pacer: Pacer<'a>,
    steps_left: u64,
    crowded: bool,
}

impl Planter {
    /// Refuses words that plainly cannot be laid.
    pub fn new(plan: &Plan, space: &Space) -> Result<Self> {
        let mut words = Vec::<Word>::new();
        for text in &plan.required {
            let word = Word::new(text.trim(), plan, space)?;
            if words.iter().all(|known| known.letters != word.letters) {
                words.push(word);
            }
            if words.iter().map(|word| word.letters.len()).sum::<usize>() > LETTERS {
                refuse!("the required words are past the limit of 1,000 letters in all");
            }
        }
        words.sort_by_key(|word| !word.letters.len());
        Ok(Self { words })
    }

    /// The words' entries in the list.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = WordId> {
        self.words.iter().map(|word| word.id)
    }

    /// The template with the words on it, in random places.
    pub fn plant(
        &self,
        space: &Space,
        random: &mut Random,
        control: &Control,
    ) -> Result<Vec<FaceId>> {
        let mut board = space.template.clone();
        for doublings in 0..48 {
            let (pacer, steps_left) = (Pacer::new(control), FIRST_STEPS << doublings);
            let mut attempt = Attempt {
                space,
                board: &mut board,
                random,
                pacer,
                steps_left,
                crowded: doublings > 0,
            };
            if attempt.lay(&self.words)? {
                return Ok(board);
            } else if attempt.steps_left > 0 {
                break;
            }
        }
        let words: Vec<_> = self.words.iter().map(|word| quote(&word.text)).collect();
        Err(Error::impossible(format!(
            "there is no way to lay {} on this board",
            words.join(" with ")
        )))
    }
}

impl Word {
    fn new(text: &str, plan: &Plan, space: &Space) -> Result<Self> {
        let (solver, dictionary) = (&space.solver, &space.solver.dictionary);
        let letters = dictionary.alphabet().letters(text);
        let folded: String = letters.iter().collect();
        let fitting = |at: usize| {
            let fits =
                |&face: &FaceId| letters[at..].starts_with(&space.faces[usize::from(face)].letters);
            (1..space.faces.len() as FaceId).filter(fits).collect::<Vec<_>>()
        };
        if !(1..=LETTERS).contains(&letters.len()) {
            refuse!("a required word has 1 to 1,000 letters");
        }
        let faces: Vec<_> = (0..letters.len()).map(fitting).collect();
        // The fewest tiles that spell the word from each position on.
        let mut tiles = vec![Some(0); letters.len() + 1];
        for at in (0..letters.len()).rev() {
            let rest = |&face: &FaceId| tiles[at + space.faces[usize::from(face)].letters.len()];
            tiles[at] = faces[at].iter().filter_map(rest).min().map(|rest: usize| rest + 1);
        }
        let cells = space.template.iter().filter(|&&face| face != HOLE).count();
        let id = dictionary.ids().find(|&id| dictionary.letters(id) == folded);
        let mut blocked = plan.blocked.iter().flat_map(|list| list.entries());
        let mut is_blocked = || blocked.any(|word| dictionary.alphabet().letters(word) == letters);
        let fault = match (tiles[0], id) {
            (Some(tiles), _) if tiles > cells && !solver.rules.reuse => {
                format!("is too long: it needs {tiles} tiles, and the board has {cells}")
            }
            _ if letters.len() < solver.rules.min_length => {
                "is shorter than the rules allow".into()
            }
            (_, None) if is_blocked() => "is blocked".into(),
            (_, None) => "is not in the word list; give a list that has it".into(),
            (None, _) => "cannot be spelled with these tiles".into(),
            (Some(_), Some(id)) => return Ok(Self { text: text.into(), id, letters, faces }),
        };
        Err(Error::impossible(format!("the required word {} {fault}", quote(text))))
    }
}

impl Attempt<'_> {
    /// Returns whether it laid them all. If not, the board is as it was.
    fn lay(&mut self, words: &[Word]) -> Result<bool> {
        if words.is_empty() {
            return Ok(true);
        }
        let mut direction_sets = self.space.adjacency.direction_sets().to_vec();
        direction_sets.shuffle(self.random);
        for directions in direction_sets {
            if self.extend(words, 0, &mut Vec::new(), directions)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Goes on with the first word, whose letters up to `at` lie on `path`.
    fn extend(
        &mut self,
        words: &[Word],
        at: usize,
        path: &mut Vec<CellId>,
        directions: Directions,
    ) -> Result<bool> {
        let (space, Some(faces)) = (self.space, words[0].faces.get(at)) else {
            return self.lay(&words[1..]);
        };
        let mut cells: Vec<CellId> = match path.last() {
            Some(&last) => space.adjacency.neighbours(last, directions).collect(),
            None => CellId::all(self.board.len()).collect(),
        };
        self.pacer.spend(cells.len())?;
        cells.retain(|cell| space.solver.rules.reuse || !path.contains(cell));
        cells.shuffle(self.random);
        // Words that did not fit at the first try crowd the board, and have to share tiles.
        if self.crowded {
            cells.sort_by_key(|&cell| self.board[cell.index()] == OPEN);
        }
        for (cell, &face) in cells.into_iter().flat_map(|cell| faces.iter().map(move |f| (cell, f)))
        {
            let (old, own) = (self.board[cell.index()], &space.faces[usize::from(face)]);
            if self.steps_left == 0 || old != face && (old != OPEN || own.weight == 0) {
                continue;
            }
            self.steps_left -= 1;
            self.board[cell.index()] = face;
            path.push(cell);
            if space.fits_dice(self.board)
                && self.extend(words, at + own.letters.len(), path, directions)?
            {
                return Ok(true);
            }
            path.pop();
            self.board[cell.index()] = old;
        }
        Ok(false)
    }
}
