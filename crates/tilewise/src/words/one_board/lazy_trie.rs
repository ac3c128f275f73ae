//! A trie of sorted words that makes a node's children when they are first asked for.
//!
//! One board reaches few of a list's prefixes, so most nodes are never made. The words below a node
//! are a range of the list, which a binary search cuts into its children's ranges.

use std::ops::Range;

use crate::words::{Dictionary, WordId};

/// About how many nodes a whole trie has for each word, for reserving memory.
const NODES_PER_WORD: usize = 3;

/// The place of a node in a [`LazyTrie`]. Nodes are numbered as they are made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct NodeIndex(u32);

impl NodeIndex {
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

pub(super) struct LazyTrie<'a> {
    dictionary: &'a Dictionary,
    ids: &'a [WordId],
    nodes: Vec<Node>,
}

struct Node {
    /// The letter that leads here from the parent.
    letter: char,
    /// The length of the node's prefix in UTF-8.
    prefix_bytes: u16,
    /// The prefix is a word, which is then the first of `words`.
    is_word: bool,
    /// The places in the list of the words that start with the prefix.
    words: Range<u32>,
    /// It starts at 0 until the children are made.
    children: Range<u32>,
}

impl<'a> LazyTrie<'a> {
    pub const ROOT: NodeIndex = NodeIndex(0);

    /// The trie of the words `ids`, which must be sorted by their letters, and distinct.
    pub fn new(dictionary: &'a Dictionary, ids: &'a [WordId]) -> Self {
        let words = 0..ids.len() as u32;
        let root = Node { letter: '\0', prefix_bytes: 0, is_word: false, words, children: 0..0 };
        let mut nodes = Vec::with_capacity(NODES_PER_WORD * ids.len());
        nodes.push(root);
        Self { dictionary, ids, nodes }
    }

    #[inline]
    pub fn letter(&self, node: NodeIndex) -> char {
        self.nodes[node.index()].letter
    }

    /// The place in the list of the word that ends at `node`.
    #[inline]
    pub fn word(&self, node: NodeIndex) -> Option<usize> {
        let node = &self.nodes[node.index()];
        node.is_word.then_some(node.words.start as usize)
    }

    /// The places in the list of the words at and below `node`.
    #[inline]
    pub fn words(&self, node: NodeIndex) -> Range<usize> {
        let words = &self.nodes[node.index()].words;
        words.start as usize..words.end as usize
    }

    #[inline]
    pub fn children(&mut self, node: NodeIndex) -> impl Iterator<Item = NodeIndex> + Clone + use<> {
        if self.nodes[node.index()].children.start == 0 {
            self.make_children(node);
        }
        self.nodes[node.index()].children.clone().map(NodeIndex)
    }

    /// The index of the first child of `node`, or 0 if its children are not yet made.
    #[inline]
    pub fn first_child_index(&self, node: NodeIndex) -> usize {
        self.nodes[node.index()].children.start as usize
    }

    fn make_children(&mut self, parent: NodeIndex) {
        let first_child = self.nodes.len() as u32;
        let Node { prefix_bytes, is_word, ref words, .. } = self.nodes[parent.index()];
        let dictionary = self.dictionary;
        let prefix = usize::from(prefix_bytes);
        let mut start = words.start + u32::from(is_word);
        let end = words.end;
        while let [first, later @ ..] = &self.ids[start as usize..end as usize] {
            let text = dictionary.letters(*first);
            let letter =
                text[prefix..].chars().next().expect("only a node's first word ends at it");
            let longer_prefix = prefix + letter.len_utf8();
            let alike = if letter.is_ascii() {
                later.partition_point(|&id| {
                    dictionary.letters(id).as_bytes()[prefix] == letter as u8
                })
            } else {
                later.partition_point(|&id| dictionary.letters(id)[prefix..].starts_with(letter))
            };
            let words = start..start + 1 + alike as u32;
            start = words.end;
            self.nodes.push(Node {
                letter,
                prefix_bytes: longer_prefix as u16,
                is_word: longer_prefix == text.len(),
                words,
                children: 0..0,
            });
        }
        self.nodes[parent.index()].children = first_child..self.nodes.len() as u32;
    }
}
