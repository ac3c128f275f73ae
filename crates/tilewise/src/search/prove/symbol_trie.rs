//! The words that can score in a proof, spelled in symbols and held in a trie.

use std::num::NonZeroU32;
use std::ops::Range;

use super::board_class::{MAX_PROOF_CELLS, SymbolSet};
use crate::search::boards::{BoardSpace, SymbolId};

/// A word as the symbols of its tiles.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SymbolWord {
    /// A byte for each symbol, and then zeros.
    tiles: [u8; MAX_PROOF_CELLS],
    /// The length that it scores by, in which Qu counts as 2.
    pub letter_count: u8,
}

impl SymbolWord {
    /// `None` if the word needs more tiles than `cells`, or a letter that no symbol has.
    /// `symbol_texts` has the letters of each symbol.
    fn spell(mut letters: &str, symbol_texts: &[String], cells: usize) -> Option<Self> {
        let mut word = Self { letter_count: letters.chars().count() as u8, ..Self::default() };
        for tile in &mut word.tiles[..cells] {
            // No symbol begins another, since there is no Q where there is a Qu.
            let fits = |&symbol: &usize| letters.starts_with(&symbol_texts[symbol]);
            let Some(symbol) = (1..symbol_texts.len()).find(fits) else { break };
            *tile = symbol as u8;
            letters = &letters[symbol_texts[symbol].len()..];
        }
        letters.is_empty().then_some(word)
    }

    pub fn symbols(&self) -> impl Iterator<Item = SymbolId> {
        self.prefix(MAX_PROOF_CELLS).take_while(|&symbol| symbol != SymbolId::EMPTY)
    }

    /// The first `length` symbols.
    #[inline(always)]
    pub fn prefix(&self, length: usize) -> impl Iterator<Item = SymbolId> {
        self.tiles[..length].iter().map(|&symbol| SymbolId::new(symbol.into()))
    }

    /// The symbol of a tile, unless the word is shorter.
    fn get(&self, position: usize) -> Option<SymbolId> {
        let symbol = SymbolId::new((*self.tiles.get(position)?).into());
        (symbol != SymbolId::EMPTY).then_some(symbol)
    }
}

/// A word's place in a [`SymbolTrie`]. Place 0 holds the empty word, which has no id.
#[derive(Debug, Clone, Copy)]
pub(super) struct SymbolWordId(NonZeroU32);

/// A node's place in a [`SymbolTrie`].
#[derive(Debug, Clone, Copy, Default)]
struct SymbolNodeId(u32);

impl SymbolNodeId {
    const ROOT: Self = Self(0);

    #[inline(always)]
    fn index(self) -> usize {
        self.0 as usize
    }

    /// The sibling that lies so many places further on.
    #[inline(always)]
    fn plus(self, places: u32) -> Self {
        Self(self.0 + places)
    }
}

/// A prefix of some words.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct SymbolNode {
    /// The symbols that can follow the prefix. Each has a child.
    pub next_symbols: SymbolSet,
    /// The children lie side by side from here, in order of symbol.
    first_child: SymbolNodeId,
    /// The word that the prefix is, if it is one.
    pub word: Option<SymbolWordId>,
}

/// The distinct words that have points, and that fit a board of the proof.
#[derive(Debug)]
pub(super) struct SymbolTrie {
    nodes: Vec<SymbolNode>,
    /// In order, from the empty word.
    words: Vec<SymbolWord>,
}

impl SymbolTrie {
    pub fn new(space: &BoardSpace) -> Self {
        let solver = &space.solver;
        let symbol_texts: Vec<String> =
            space.symbols.iter().map(|symbol| symbol.letters.iter().collect()).collect();
        let mut words = vec![SymbolWord::default()];
        for id in solver.playable() {
            if solver.points(id) > 0 {
                let letters = solver.dictionary.letters(id);
                words.extend(SymbolWord::spell(letters, &symbol_texts, space.cell_count()));
            }
        }
        words.sort_unstable();
        words.dedup();
        let mut trie = Self { nodes: vec![SymbolNode::default()], words };
        trie.build_subtree(SymbolNodeId::ROOT, 0..trie.words.len(), 0);
        trie
    }

    /// Fills in a node and all below it. `words` are the places of those that start with its
    /// prefix, which has `depth` symbols.
    fn build_subtree(&mut self, node: SymbolNodeId, mut words: Range<usize>, depth: usize) {
        // If the prefix is itself a word, that word sorts first.
        if self.words[words.start].get(depth).is_none() {
            self.nodes[node.index()].word = NonZeroU32::new(words.start as u32).map(SymbolWordId);
            words.start += 1;
        }
        let by_next_symbol =
            self.words[words.clone()].chunk_by(|a, b| a.tiles[depth] == b.tiles[depth]);
        let word_counts: Vec<usize> = by_next_symbol.map(<[_]>::len).collect();
        let mut child = SymbolNodeId(self.nodes.len() as u32);
        self.nodes[node.index()].first_child = child;
        self.nodes.resize(child.index() + word_counts.len(), SymbolNode::default());
        for count in word_counts {
            let symbol = self.words[words.start].get(depth).expect("the word is past the prefix");
            self.nodes[node.index()].next_symbols.insert(symbol);
            self.build_subtree(child, words.start..words.start + count, depth + 1);
            words.start += count;
            child = child.plus(1);
        }
    }

    pub fn words(&self) -> &[SymbolWord] {
        &self.words
    }

    #[inline(always)]
    pub fn word(&self, id: SymbolWordId) -> &SymbolWord {
        &self.words[id.0.get() as usize]
    }

    pub fn root(&self) -> SymbolNode {
        self.nodes[SymbolNodeId::ROOT.index()]
    }

    /// The child for one of a node's `next_symbols`.
    #[inline(always)]
    pub fn child(&self, node: &SymbolNode, symbol: SymbolId) -> SymbolNode {
        self.nodes[node.first_child.plus(node.next_symbols.rank(symbol)).index()]
    }
}
