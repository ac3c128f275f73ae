//! A prefix tree over some words of a list, stored in one array.
//!
//! Nodes are in depth-first order, so a subtree is a range of the array. A node's first child
//! follows it, and its next sibling is at its `end`. For "at", "ate" and "be":
//!
//! ```text
//! node    0  1  2   3    4  5
//! letter     a  t   e    b  e
//! end     6  4  4   4    6  6
//! word          at  ate     be
//! ```

use super::{Dictionary, WordId};

/// The place of a node in a [`Trie`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub(crate) struct NodeId(u32);

impl NodeId {
    /// The node's place in a list that has an item for each node.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug)]
pub(crate) struct Trie {
    nodes: Vec<TrieNode>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct TrieNode {
    /// The letter that leads here from the parent.
    pub letter: char,
    /// One past the last node of the subtree.
    end: u32,
    word: WordId,
}

impl TrieNode {
    /// The id of the word that ends here.
    #[inline]
    pub fn word(self) -> Option<WordId> {
        (self.word != WordId::NONE).then_some(self.word)
    }
}

/// A node whose subtree is still being added.
struct OpenNode {
    index: usize,
    /// The length of the node's prefix in UTF-8.
    prefix_bytes: usize,
}

impl Trie {
    pub const ROOT: NodeId = NodeId(0);

    /// The trie of the words `ids`, which must be sorted by their letters, and distinct.
    pub fn new(dictionary: &Dictionary, ids: &[WordId]) -> Self {
        let expected_nodes = ids.len() * 5 / 2 + 1;
        let mut nodes = Vec::with_capacity(expected_nodes);
        nodes.push(TrieNode { letter: '\0', end: 0, word: WordId::NONE });
        // The nodes from the root to the end of the previous word.
        let mut open = vec![OpenNode { index: 0, prefix_bytes: 0 }];
        let mut previous = "";
        for &id in ids {
            let letters = dictionary.letters(id);
            let shared = letters.bytes().zip(previous.bytes()).take_while(|(a, b)| a == b).count();
            while let Some(closed) = open.pop_if(|node| node.prefix_bytes > shared) {
                nodes[closed.index].end = nodes.len() as u32;
            }
            let mut prefix_bytes = open[open.len() - 1].prefix_bytes;
            for letter in letters[prefix_bytes..].chars() {
                prefix_bytes += letter.len_utf8();
                open.push(OpenNode { index: nodes.len(), prefix_bytes });
                let word = if prefix_bytes == letters.len() { id } else { WordId::NONE };
                nodes.push(TrieNode { letter, end: 0, word });
            }
            previous = letters;
        }
        for closed in open {
            nodes[closed.index].end = nodes.len() as u32;
        }
        Self { nodes }
    }

    #[inline]
    pub fn node(&self, node: NodeId) -> TrieNode {
        self.nodes[node.index()]
    }

    #[inline]
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let end = self.node(node).end;
        let mut next = node.0 + 1;
        std::iter::from_fn(move || {
            if next >= end {
                return None;
            }
            let child = NodeId(next);
            next = self.node(child).end;
            Some(child)
        })
    }

    /// `node` and all the nodes below it. The subtree of the root is the whole trie.
    #[inline]
    pub fn subtree(&self, node: NodeId) -> impl ExactSizeIterator<Item = NodeId> + use<> {
        (node.0..self.node(node).end).map(NodeId)
    }

    #[inline]
    pub fn has_children(&self, node: NodeId) -> bool {
        self.node(node).end > node.0 + 1
    }
}
