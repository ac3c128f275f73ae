//! The words that a class of boards can hold, each with the cells and letters that it needs.
//!
//! Letters that the same cells may show are of one kind, and words whose letters are of the same
//! kinds have the same paths. So paths are found once for many words, and none is found in vain.

use crate::grid::Directions;
use crate::grid::members;
use crate::search::space::Space;

/// The most cells, and the most letters that one cell of a class may show.
pub(super) const SLOTS: usize = 16;
pub(super) const LETTERS: usize = 15;

/// For each cell, the faces that it may show, a bit for each.
pub(super) type Class = [u64; SLOTS];

/// A word on a path. The cells are put in slots, in the order in which they are fixed, the last slot
/// first. Each slot has four bits: 0 if the path avoids it, else its letter's lane, which is the
/// letter's place among the cell's faces, from 1.
pub(super) type Term = u64;

/// A trie of the words that score, as faces. A node's children are adjacent.
#[derive(Debug)]
pub(super) struct Lexicon {
    nodes: Vec<Node>,
    /// The faces of each word, and 0 after them.
    words: Vec<[u8; SLOTS]>,
    /// Each cell's neighbours.
    around: [u16; SLOTS],
}

#[derive(Debug, Clone, Copy, Default)]
struct Node {
    faces: u64,
    first: u32,
    word: Option<std::num::NonZeroU32>,
}

#[derive(Clone, Copy)]
struct Path {
    /// Four bits for each cell on it, the first lowest.
    cells: u64,
    next: u16,
    used: u16,
}

impl Lexicon {
    pub fn new(space: &Space) -> Self {
        let (solver, dictionary) = (&space.solver, &space.solver.dictionary);
        let spelled: Vec<String> =
            space.faces.iter().map(|face| face.letters.iter().collect()).collect();
        let as_faces = |mut word: &str| {
            let mut faces = [0; SLOTS];
            for place in faces[..space.size().cells()].iter_mut() {
                // No face begins another: where there is a Qu there is no Q.
                if let Some(face) =
                    (1..spelled.len()).find(|&face| word.starts_with(&spelled[face]))
                {
                    (*place, word) = (face as u8, &word[spelled[face].len()..]);
                }
            }
            word.is_empty().then_some(faces)
        };
        let scoring = solver.playable().into_iter().filter(|&id| solver.points(id) > 0);
        let words = scoring.map(|id| dictionary.letters(id));
        // Word 0 is the empty one, which belongs to the root and stands for none.
        let mut words: Vec<_> = words.filter_map(as_faces).chain([[0; SLOTS]]).collect();
        words.sort_unstable();
        words.dedup();

        let neighbours = space.adjacency.neighbour_sets(Directions::ALL);
        let around = std::array::from_fn(|cell| neighbours[cell] as u16);
        let mut lexicon = Self { nodes: vec![Node::default()], words, around };
        lexicon.grow(0, 0..lexicon.words.len(), 0);
        lexicon
    }

    /// Each word that can score on this size of board, once, as faces.
    pub fn words(&self) -> impl Iterator<Item = &[u8]> {
        self.words.iter().map(|word| word.split(|&face| face == 0).next().unwrap_or_default())
    }

    fn grow(&mut self, node: usize, mut words: std::ops::Range<usize>, depth: usize) {
        if self.words[words.start].get(depth).is_none_or(|&face| face == 0) {
            self.nodes[node].word = words.next().and_then(|word| (word as u32).try_into().ok());
        }
        let groups = self.words[words.clone()].chunk_by(|a, b| a[depth] == b[depth]);
        let (first, lengths) = (self.nodes.len(), groups.map(<[_]>::len).collect::<Vec<_>>());
        self.nodes[node].first = first as u32;
        self.nodes.resize(first + lengths.len(), Node::default());
        for (child, length) in (first..).zip(lengths) {
            self.nodes[node].faces |= 1 << self.words[words.start][depth];
            self.grow(child, words.start..words.start + length, depth + 1);
            words.start += length;
        }
    }

    /// Tells `visit` each group of words that share their paths, their length, and those paths.
    #[inline(always)]
    fn groups(
        &self,
        class: &Class,
        mut visit: impl FnMut(&[Node], usize, &[Path]) -> Option<()>,
    ) -> Option<()> {
        let mut kinds = Vec::<(u16, u64)>::new();
        for face in members(class.iter().fold(0, |all, faces| all | faces)) {
            let cells = (0..SLOTS).map(|cell| ((class[cell] >> face & 1) as u16) << cell).sum();
            match kinds.iter_mut().find(|kind| kind.0 == cells) {
                Some(kind) => kind.1 |= 1 << face,
                None => kinds.push((cells, 1 << face)),
            }
        }
        // For each length, the paths and the trie's nodes of the kinds that are being followed.
        let mut levels = vec![(Vec::new(), Vec::new()); SLOTS + 1];
        levels[0] = (vec![Path { cells: 0, next: u16::MAX, used: 0 }], vec![self.nodes[0]]);
        let mut pending: Vec<_> = kinds.iter().map(|&kind| (0, kind)).collect();
        while let Some((length, (cells, faces))) = pending.pop() {
            let [(paths, nodes), (longer, children)] =
                levels.get_disjoint_mut([length, length + 1]).expect("no path is longer");
            let wanted = nodes.iter().any(|node| node.faces & faces != 0);
            longer.clear();
            children.clear();
            for path in paths.iter().take_while(|_| wanted) {
                longer.extend(members((path.next & cells).into()).map(|cell| Path {
                    cells: path.cells | (cell as u64) << (4 * length),
                    next: self.around[cell] & !path.used,
                    used: path.used | 1 << cell,
                }));
            }
            for node in nodes.iter().take_while(|_| !longer.is_empty()) {
                let number =
                    |face: usize| node.first + (node.faces & !(u64::MAX << face)).count_ones();
                children.extend(
                    members(node.faces & faces).map(|face| self.nodes[number(face) as usize]),
                );
            }
            if !children.is_empty() {
                visit(children, length + 1, longer)?;
                pending.extend(
                    kinds.iter().filter(|_| length + 1 < SLOTS).map(|&kind| (length + 1, kind)),
                );
            }
        }
        Some(())
    }

    /// For each cell, how many words on how many paths pass through it. `None` if there are over
    /// `most` in all.
    #[inline(always)]
    pub fn traffic(&self, class: &Class, most: usize) -> Option<[u64; SLOTS]> {
        let (mut traffic, mut all) = ([0; SLOTS], 0);
        self.groups(
            class,
            #[inline(always)]
            |nodes, _, paths| {
                let words = nodes.iter().filter(|node| node.word.is_some()).count();
                let mut through = [0u32; SLOTS];
                for path in paths.iter().take_while(|_| words > 0) {
                    (0..SLOTS).for_each(|cell| through[cell] += u32::from(path.used) >> cell & 1);
                }
                (0..SLOTS)
                    .for_each(|cell| traffic[cell] += u64::from(through[cell]) * words as u64);
                all += words.saturating_mul(paths.len());
                (all.max(paths.len()) <= most).then_some(())
            },
        )?;
        Some(traffic)
    }

    /// Lists the terms of `class` in order: one for each word and each way to lay its letters.
    /// `cells` has the cell of each slot.
    #[inline(always)]
    pub fn terms(&self, class: &Class, cells: &[usize], terms: &mut Vec<Term>) {
        let (mut lanes, mut seen) = ([[0; SLOTS]; 64], Seen::default());
        for (slot, &cell) in cells.iter().enumerate() {
            (1..)
                .zip(members(class[cell]))
                .for_each(|(lane, face)| lanes[face][cell] = lane << (4 * slot));
        }
        terms.clear();
        self.groups(
            class,
            #[inline(always)]
            |nodes, length, paths| {
                for word in nodes.iter().filter_map(|node| node.word) {
                    let (word, start) = (&self.words[word.get() as usize][..length], terms.len());
                    terms.resize(start + paths.len(), 0);
                    for (at, &face) in word.iter().enumerate() {
                        let lanes = &lanes[usize::from(face) % 64];
                        for (term, path) in terms[start..].iter_mut().zip(paths) {
                            *term |= lanes[(path.cells >> (4 * at)) as usize % SLOTS];
                        }
                    }
                    // Only a letter that comes twice lets two paths lay a word in the same way.
                    if (word.iter().fold(0u64, |all, face| all | 1 << face).count_ones() as usize)
                        < length
                    {
                        let distinct = seen.distinct(&mut terms[start..]);
                        terms.truncate(start + distinct);
                    }
                }
                Some(())
            },
        );
        terms.sort_unstable();
    }
}

/// A small hash table of terms.
#[derive(Default)]
struct Seen(Vec<Term>);

impl Seen {
    /// Moves the distinct terms to the front, and returns their number.
    #[inline(always)]
    fn distinct(&mut self, terms: &mut [Term]) -> usize {
        let (places, mut kept) = ((4 * terms.len()).next_power_of_two(), 0);
        self.0.clear();
        self.0.resize(places, 0);
        for at in 0..terms.len() {
            let term = terms[at];
            let mut place =
                (term.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - places.ilog2())) as usize;
            while (self.0[place] != 0) & (self.0[place] != term) {
                place = (place + 1) & (places - 1);
            }
            terms[kept] = term;
            kept += usize::from(std::mem::replace(&mut self.0[place], term) == 0);
        }
        kept
    }
}
