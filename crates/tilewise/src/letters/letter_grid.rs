//! A grid's cells by what they spell, and its spellings by their letters.

use rustc_hash::FxHashMap;

use super::{Spelling, SpellingId};
use crate::grid::{Adjacency, CellId, Codes};
use crate::{Geometry, Grid, Result, Tile, limits};

/// About what the engines hold for each cell, for the check of memory.
const BYTES_PER_CELL: usize = 14;

/// A grid with its tiles folded into letters, and its geometry.
#[derive(Debug)]
pub(crate) struct LetterGrid {
    pub adjacency: Adjacency,
    /// The distinct spellings, by their id.
    spellings: Vec<Spelling>,
    /// The id of each cell's spelling.
    pub(super) ids: Codes,
    /// The id of the blank, if the board has one.
    pub blank: Option<SpellingId>,
    by_first_letter: FxHashMap<char, Vec<SpellingId>>,
    /// For each ASCII letter, the spelling that is just that letter, or the hole.
    ascii_ids: [SpellingId; 128],
    letter_counts: FxHashMap<char, usize>,
    /// The most letters that one tile spells.
    pub longest_tile: usize,
    /// The cells, sorted by the id of their spelling.
    cells: Vec<CellId>,
    /// Where the cells of each spelling begin in `cells`, and then where the last ones end.
    starts: Vec<u32>,
}

impl LetterGrid {
    /// `fold` gives the letters of a tile. It is called once for each distinct tile.
    pub fn new(
        grid: &Grid,
        geometry: Geometry,
        fold: impl FnMut(Tile) -> Vec<char>,
    ) -> Result<Self> {
        let adjacency = Adjacency::new(grid.size, geometry)?;
        limits::check_memory(BYTES_PER_CELL * grid.size.cells())?;
        let Numbering { spellings, cell_counts, id_of_code } = Numbering::new(grid, fold);
        let ids = grid.codes.renumbered(&id_of_code);
        let (cells, starts) = sort_cells(&ids, &cell_counts);

        let mut blank = None;
        let mut by_first_letter = FxHashMap::<char, Vec<SpellingId>>::default();
        let mut ascii_ids = [SpellingId::HOLE; _];
        let mut letter_counts = FxHashMap::default();
        for (id, spelling) in (0..).map(SpellingId).zip(&spellings) {
            match spelling {
                Spelling::Hole => {}
                Spelling::Blank => blank = Some(id),
                Spelling::Letters(letters) => {
                    by_first_letter.entry(letters[0]).or_default().push(id);
                    if let [letter @ '\0'..='\x7f'] = letters[..] {
                        ascii_ids[letter as usize] = id;
                    }
                    for &letter in letters {
                        *letter_counts.entry(letter).or_default() +=
                            cell_counts[id.index()] as usize;
                    }
                }
            }
        }
        let longest_tile = spellings.iter().map(Spelling::len).max().unwrap_or(0);
        Ok(Self {
            adjacency,
            spellings,
            ids,
            blank,
            by_first_letter,
            ascii_ids,
            letter_counts,
            longest_tile,
            cells,
            starts,
        })
    }

    /// The number of cells, holes included.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// The distinct spellings, by their id. The first is the hole.
    pub fn spellings(&self) -> &[Spelling] {
        &self.spellings
    }

    #[inline]
    pub fn spelling(&self, cell: CellId) -> &Spelling {
        self.spelling_of(self.id_at(cell))
    }

    #[inline]
    pub fn spelling_of(&self, id: SpellingId) -> &Spelling {
        &self.spellings[id.index()]
    }

    #[inline]
    pub fn id_at(&self, cell: CellId) -> SpellingId {
        SpellingId(self.ids.get(cell.index()))
    }

    /// The id of each cell's spelling as a byte, if they all fit in one.
    pub fn id_bytes(&self) -> Option<&[u8]> {
        match &self.ids {
            Codes::Narrow(bytes) => Some(bytes),
            Codes::Wide(_) => None,
        }
    }

    /// The cells that have one spelling, in reading order.
    pub fn cells_of(&self, id: SpellingId) -> &[CellId] {
        &self.cells[self.starts[id.index()] as usize..self.starts[id.index() + 1] as usize]
    }

    /// The spelling that is just `letter`, or the hole if the board has no such tile.
    #[inline]
    pub fn id_of_letter(&self, letter: char) -> SpellingId {
        if let Some(&id) = self.ascii_ids.get(letter as usize) {
            return id;
        }
        let mut ids = self.by_first_letter.get(&letter).into_iter().flatten().copied();
        ids.find(|&id| self.spelling_of(id).len() == 1).unwrap_or(SpellingId::HOLE)
    }

    /// The spellings whose first letter can be `letter`, the blank included.
    #[inline]
    pub fn ids_starting_with(&self, letter: char) -> impl Iterator<Item = SpellingId> + Clone {
        self.by_first_letter.get(&letter).into_iter().flatten().copied().chain(self.blank)
    }

    /// The spellings that can begin `text`, which is not empty.
    pub fn ids_beginning(&self, text: &[char]) -> impl Iterator<Item = SpellingId> + Clone {
        self.ids_starting_with(text[0]).filter(move |&id| self.spelling_of(id).begins(text))
    }

    /// The cells whose tile can begin `text`, which is not empty.
    pub fn cells_beginning(&self, text: &[char]) -> impl Iterator<Item = CellId> + Clone {
        self.ids_beginning(text).flat_map(|id| self.cells_of(id)).copied()
    }

    /// How often `letter` is on the board, blanks aside.
    pub fn letter_count(&self, letter: char) -> usize {
        self.letter_counts.get(&letter).copied().unwrap_or(0)
    }

    /// Whether the tiles hold enough of each letter of `word`, wherever they lie.
    pub fn has_letters_for(&self, word: &[char], reuse: bool) -> bool {
        let blanks = self.blank.map_or(0, |id| self.cells_of(id).len());
        if reuse {
            return blanks > 0 || word.iter().all(|&letter| self.letter_count(letter) > 0);
        }
        let mut sorted = word.to_vec();
        sorted.sort_unstable();
        let mut missing = 0;
        for repeats in sorted.chunk_by(|a, b| a == b) {
            missing += repeats.len().saturating_sub(self.letter_count(repeats[0]));
        }
        missing <= blanks
    }

    /// Whether some tile spells more than one letter.
    pub fn has_long_tiles(&self) -> bool {
        self.longest_tile > 1
    }
}

/// The distinct spellings of a grid's tiles, numbered.
struct Numbering {
    spellings: Vec<Spelling>,
    /// How many cells have each spelling.
    cell_counts: Vec<u32>,
    /// For each of the grid's tile codes, the id of its spelling.
    id_of_code: Vec<u32>,
}

impl Numbering {
    fn new(grid: &Grid, mut fold: impl FnMut(Tile) -> Vec<char>) -> Self {
        let mut cells_with_code = vec![0u32; grid.tiles.len()];
        grid.codes.iter().for_each(|code| cells_with_code[code as usize] += 1);

        let mut spellings = vec![Spelling::Hole];
        let mut cell_counts = vec![0];
        let mut id_of_code = vec![SpellingId::HOLE.0; cells_with_code.len()];
        let mut known = FxHashMap::from_iter([(Spelling::Hole, SpellingId::HOLE)]);
        for (code, &cells) in (0..).zip(&cells_with_code) {
            if cells == 0 {
                continue;
            }
            let spelling = match grid.tiles.get(code) {
                None => Spelling::Hole,
                Some(tile) if tile.is_blank() => Spelling::Blank,
                Some(tile) => match fold(tile) {
                    // A lone accent folds to nothing, and no word can step on it.
                    letters if letters.is_empty() => Spelling::Hole,
                    letters => Spelling::Letters(letters),
                },
            };
            let id = *known.entry(spelling).or_insert_with_key(|spelling| {
                spellings.push(spelling.clone());
                cell_counts.push(0);
                SpellingId(spellings.len() as u32 - 1)
            });
            id_of_code[code as usize] = id.0;
            cell_counts[id.index()] += cells;
        }
        Self { spellings, cell_counts, id_of_code }
    }
}

/// A counting sort of the cells by their spelling. Also returns where each spelling's cells begin.
fn sort_cells(ids: &Codes, cell_counts: &[u32]) -> (Vec<CellId>, Vec<u32>) {
    let mut starts = vec![0; cell_counts.len() + 1];
    for (id, count) in cell_counts.iter().enumerate() {
        starts[id + 1] = starts[id] + count;
    }
    let mut cells = vec![CellId::default(); ids.len()];
    let mut next_place = starts.clone();
    for (cell, id) in CellId::all(ids.len()).zip(ids.iter()) {
        let place = &mut next_place[id as usize];
        cells[*place as usize] = cell;
        *place += 1;
    }
    (cells, starts)
}
