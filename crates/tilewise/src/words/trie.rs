//! A prefix tree over some words of a list.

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

/// Nodes are in depth-first order, so a subtree is a range and a first child follows its parent.
#[derive(Debug)]
pub(crate) struct Trie {
    nodes: Vec<TrieNode>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct TrieNode {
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

impl Trie {
    pub const ROOT: NodeId = NodeId(0);

    /// `ids` are sorted by their letters, and distinct.
    pub fn new(dictionary: &Dictionary, ids: &[WordId]) -> Self {
        let mut nodes = Vec::with_capacity(ids.len() * 5 / 2 + 1);
        nodes.push(TrieNode { letter: '\0', end: 0, word: WordId::NONE });
        // The nodes of the last word, each with the length in bytes of its prefix.
        let (mut trail, mut last) = (vec![(0, 0)], "");
        for &id in ids {
            let word = dictionary.letters(id);
            let shared = word.bytes().zip(last.bytes()).take_while(|(a, b)| a == b).count();
            while let Some((node, _)) = trail.pop_if(|(_, bytes)| *bytes > shared) {
                nodes[node].end = nodes.len() as u32;
            }
            let mut bytes = trail[trail.len() - 1].1;
            for letter in word[bytes..].chars() {
                bytes += letter.len_utf8();
                trail.push((nodes.len(), bytes));
                let word = if bytes == word.len() { id } else { WordId::NONE };
                nodes.push(TrieNode { letter, end: 0, word });
            }
            last = word;
        }
        for (node, _) in trail {
            nodes[node].end = nodes.len() as u32;
        }
        Self { nodes }
    }

    #[inline]
    pub fn node(&self, node: NodeId) -> TrieNode {
        self.nodes[node.index()]
    }

    #[inline]
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let (mut next, end) = (node.0 + 1, self.node(node).end);
        std::iter::from_fn(move || {
            let child = Some(NodeId(next)).filter(|&child| child.0 < end)?;
            next = self.node(child).end;
            Some(child)
        })
    }

    /// The number of nodes, the root included.
    pub fn len(&self) -> usize {
        self.nodes.len()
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

    /// The node that `letters` lead to from `node`.
    pub fn follow(&self, node: NodeId, letters: &[char]) -> Option<NodeId> {
        letters.iter().try_fold(node, |node, &letter| {
            self.children(node).find(|&child| self.node(child).letter == letter)
        })
    }
}
