//! A grid with its tiles folded into letters: what the word and walk engines see.

use rustc_hash::FxHashMap;

use crate::control::Pacer;
use crate::grid::{Adjacency, BitSet, CellId, Codes, Directions, HOLE};
use crate::{Geometry, Grid, Result, Tile, limits};

/// What a tile spells.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Spelling {
    Hole,
    /// Any one letter.
    Blank,
    Letters(Vec<char>),
}

impl Spelling {
    pub fn len(&self) -> usize {
        match self {
            Self::Hole => 0,
            Self::Blank => 1,
            Self::Letters(letters) => letters.len(),
        }
    }

    /// Whether the tile can spell the first letters of `rest`.
    #[inline]
    pub fn begins(&self, rest: &[char]) -> bool {
        match self {
            Self::Hole => false,
            Self::Blank => !rest.is_empty(),
            Self::Letters(letters) => {
                letters.len() <= rest.len() && letters.iter().eq(&rest[..letters.len()])
            }
        }
    }

    /// Whether the tile can spell the last letters of `rest`.
    #[inline]
    pub fn ends(&self, rest: &[char]) -> bool {
        rest.len().checked_sub(self.len()).is_some_and(|start| self.begins(&rest[start..]))
    }
}

/// The different faces of a grid are numbered from 1, and each cell holds such a kind.
#[derive(Debug)]
pub(crate) struct LetterGrid {
    pub adjacency: Adjacency,
    pub kinds: Codes,
    pub faces: Vec<Spelling>,
    pub blank: Option<u32>,
    by_first_letter: FxHashMap<char, Vec<u32>>,
    /// How often each letter is on the board.
    supply: FxHashMap<char, usize>,
    /// The cells, sorted by kind, and where each kind begins among them.
    cells: Vec<CellId>,
    starts: Vec<u32>,
}

impl LetterGrid {
    pub fn new(
        grid: &Grid,
        geometry: Geometry,
        mut letters: impl FnMut(Tile) -> Vec<char>,
    ) -> Result<Self> {
        let adjacency = Adjacency::new(grid.size, geometry)?;
        // The engines hold about this many bytes for each cell.
        limits::check_memory(14 * grid.size.cells())?;
        let mut counts = vec![0u32; grid.tiles.len()];
        grid.codes.iter().for_each(|code| counts[code as usize] += 1);

        let mut faces = vec![Spelling::Hole];
        let mut kind_of_face = FxHashMap::from_iter([(Spelling::Hole, HOLE)]);
        let mut kind_of_code = vec![HOLE; counts.len()];
        let mut starts = vec![0, 0];
        for (code, &count) in (0..).zip(&counts).filter(|(_, count)| **count > 0) {
            let face = match grid.tiles.get(code) {
                None => Spelling::Hole,
                Some(tile) if tile.is_blank() => Spelling::Blank,
                // A lone accent folds to nothing, and no word can step on it.
                Some(tile) => Some(letters(tile))
                    .filter(|l| !l.is_empty())
                    .map_or(Spelling::Hole, Spelling::Letters),
            };
            let kind = *kind_of_face.entry(face).or_insert_with_key(|face| {
                faces.push(face.clone());
                starts.push(0);
                faces.len() as u32 - 1
            });
            kind_of_code[code as usize] = kind;
            starts[kind as usize + 1] += count;
        }
        let kinds = grid.codes.renumbered(&kind_of_code);

        (1..starts.len()).for_each(|kind| starts[kind] += starts[kind - 1]);
        let (mut cells, mut next) = (vec![CellId::default(); kinds.len()], starts.clone());
        for (cell, kind) in CellId::all(kinds.len()).zip(kinds.iter()) {
            cells[next[kind as usize] as usize] = cell;
            next[kind as usize] += 1;
        }
        let mut by_first_letter = FxHashMap::<char, Vec<u32>>::default();
        let mut supply = FxHashMap::default();
        for (kind, face) in (0..).zip(&faces) {
            if let Spelling::Letters(letters) = face {
                let tiles = (starts[kind as usize + 1] - starts[kind as usize]) as usize;
                letters.iter().for_each(|&letter| *supply.entry(letter).or_default() += tiles);
                by_first_letter.entry(letters[0]).or_default().push(kind);
            }
        }
        let blank = kind_of_face.get(&Spelling::Blank).copied();
        Ok(Self { adjacency, kinds, faces, blank, by_first_letter, supply, cells, starts })
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn spelling(&self, cell: CellId) -> &Spelling {
        &self.faces[self.kinds.get(cell.index()) as usize]
    }

    /// The cells of one kind, in reading order.
    pub fn cells_of(&self, kind: u32) -> &[CellId] {
        &self.cells[self.starts[kind as usize] as usize..self.starts[kind as usize + 1] as usize]
    }

    /// The kinds whose first letter can be `letter`, the blank included.
    #[inline]
    pub fn kinds_from(&self, letter: char) -> impl Iterator<Item = u32> + Clone {
        self.by_first_letter.get(&letter).into_iter().flatten().copied().chain(self.blank)
    }

    /// The kind that is just this letter, or that of a hole if there is none.
    #[inline]
    pub fn kind_of(&self, letter: char) -> u32 {
        let mut kinds = self.by_first_letter.get(&letter).into_iter().flatten().copied();
        kinds.find(|&kind| self.faces[kind as usize].len() == 1).unwrap_or(HOLE)
    }

    /// The kinds that can spell `word` from position `at`.
    pub fn kinds_at(&self, word: &[char], at: usize) -> impl Iterator<Item = u32> + Clone {
        self.kinds_from(word[at]).filter(move |&kind| self.faces[kind as usize].begins(&word[at..]))
    }

    /// How often `letter` is on the board, blanks aside.
    pub fn supply(&self, letter: char) -> usize {
        self.supply.get(&letter).copied().unwrap_or(0)
    }

    /// Whether the tiles hold enough of each letter of `word`, wherever they lie.
    pub fn has_letters_for(&self, word: &[char], reuse: bool) -> bool {
        let blanks = self.blank.map_or(0, |kind| self.cells_of(kind).len());
        if reuse {
            return blanks > 0 || word.iter().all(|&letter| self.supply(letter) > 0);
        }
        let mut sorted = word.to_vec();
        sorted.sort_unstable();
        let lacking = |same: &[char]| same.len().saturating_sub(self.supply(same[0]));
        sorted.chunk_by(|a, b| a == b).map(lacking).sum::<usize>() <= blanks
    }

    /// For each position in `word`, the cells from which the rest can be walked, reuse allowed.
    pub fn viable(
        &self,
        word: &[char],
        directions: Directions,
        pacer: &mut Pacer,
    ) -> Result<BitSet> {
        let cells = self.len();
        let mut viable = BitSet::new(word.len() * cells);
        for at in (0..word.len()).rev() {
            for &cell in self.kinds_at(word, at).flat_map(|kind| self.cells_of(kind)) {
                pacer.spend(1)?;
                let end = at + self.spelling(cell).len();
                let mut around = self.adjacency.neighbours(cell, directions);
                if end == word.len() || around.any(|next| viable.has(end * cells + next.index())) {
                    viable.flip(at * cells + cell.index());
                }
            }
        }
        Ok(viable)
    }

    /// Whether every tile is one letter, or a blank.
    pub fn has_single_letters(&self) -> bool {
        self.faces.iter().all(|face| face.len() <= 1)
    }
}
