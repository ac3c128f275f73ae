//! The held paths that spell a word, indexed by the cells that they pass through.

use super::super::trie::NodePayload;
use crate::grid::members;

/// The places of a block, each with a bit in its sets.
const BLOCK: usize = u64::BITS as usize;

pub(super) struct Hits {
    /// By place, a hit's word.
    words: Vec<[NodePayload; BLOCK]>,
    /// By cell and then by block, the places whose hit passes through that cell.
    through: Vec<Vec<u64>>,
    free_places: Vec<usize>,
    /// By block, the places that were [selected](Self::select) last.
    selected: Vec<u64>,
    selected_words: Vec<NodePayload>,
}

impl Hits {
    pub fn new(cell_count: usize) -> Self {
        Self {
            words: Vec::new(),
            through: vec![Vec::new(); cell_count],
            free_places: Vec::new(),
            selected: Vec::new(),
            selected_words: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.words.len() * BLOCK - self.free_places.len()
    }

    /// Selects the hits that pass through any of `cells`.
    #[inline(always)]
    pub fn select(&mut self, cells: u64) {
        self.selected.clear();
        self.selected.resize(self.words.len(), 0);
        for cell in members(cells) {
            for (selected, through) in self.selected.iter_mut().zip(&self.through[cell]) {
                *selected |= through;
            }
        }
        self.selected_words.clear();
        for (&places, words) in self.selected.iter().zip(&self.words) {
            let mut rest = places;
            // A range has a known length, so the list checks its room once for a block.
            self.selected_words.extend((0..places.count_ones()).map(|_| {
                let place = rest.trailing_zeros() as usize % BLOCK;
                rest &= rest - 1;
                words[place]
            }));
        }
    }

    /// The word of each selected hit.
    pub fn selected_words(&self) -> &[NodePayload] {
        &self.selected_words
    }

    #[inline(always)]
    pub fn remove_selected(&mut self) {
        for blocks in &mut self.through {
            for (through, selected) in blocks.iter_mut().zip(&self.selected) {
                *through &= !selected;
            }
        }
        for (block, &places) in self.selected.iter().enumerate() {
            self.free_places.extend(members(places).map(|place| block * BLOCK + place));
        }
    }

    #[inline(always)]
    pub fn add(&mut self, cells: u64, word: NodePayload) {
        let place = self.free_places.pop().unwrap_or_else(|| self.add_block());
        self.words[place / BLOCK][place % BLOCK] = word;
        for cell in members(cells) {
            self.through[cell][place / BLOCK] |= 1 << (place % BLOCK);
        }
    }

    /// Returns its first place, and lists the others as free.
    fn add_block(&mut self) -> usize {
        let first = self.words.len() * BLOCK;
        self.words.push([NodePayload::ROOT; BLOCK]);
        self.through.iter_mut().for_each(|blocks| blocks.push(0));
        self.free_places.extend(first + 1..first + BLOCK);
        first
    }
}
