//! A prefix tree over some words of a list.

use super::Dictionary;

/// Nodes are in depth-first order, so a subtree is a range and a first child follows its parent.
#[derive(Debug)]
pub(crate) struct Trie {
    pub nodes: Vec<Node>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Node {
    pub letter: char,
    /// One past the last node of the subtree.
    pub end: u32,
    word: u32,
}

impl Node {
    const NO_WORD: u32 = u32::MAX;

    /// The id of the word that ends here.
    #[inline]
    pub fn word(self) -> Option<u32> {
        (self.word != Self::NO_WORD).then_some(self.word)
    }
}

impl Trie {
    pub const ROOT: u32 = 0;

    /// `ids` are sorted by their letters, and distinct.
    pub fn new(dictionary: &Dictionary, ids: &[u32]) -> Self {
        let mut nodes = Vec::with_capacity(ids.len() * 5 / 2 + 1);
        nodes.push(Node { letter: '\0', end: 0, word: Node::NO_WORD });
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
                let word = if bytes == word.len() { id } else { Node::NO_WORD };
                nodes.push(Node { letter, end: 0, word });
            }
            last = word;
        }
        for (node, _) in trail {
            nodes[node].end = nodes.len() as u32;
        }
        Self { nodes }
    }

    #[inline]
    pub fn node(&self, node: u32) -> Node {
        self.nodes[node as usize]
    }

    #[inline]
    pub fn children(&self, node: u32) -> impl Iterator<Item = u32> {
        let (mut next, end) = (node + 1, self.node(node).end);
        std::iter::from_fn(move || {
            let child = Some(next).filter(|&child| child < end)?;
            next = self.node(child).end;
            Some(child)
        })
    }

    /// The node that `letters` lead to from `node`.
    pub fn follow(&self, node: u32, letters: &[char]) -> Option<u32> {
        letters.iter().try_fold(node, |node, &letter| {
            self.children(node).find(|&child| self.node(child).letter == letter)
        })
    }
}
