//! Walks a trie once, carrying to each node the list of paths that spell its prefix.
//!
//! A depth-first search visits a node once for every path. Here one visit serves all of them, and
//! their neighbours with the next letter are found by a vector search. Paths start in batches, so
//! that a branch whose words are all found is dropped before most of its paths are made.

use super::solution::Finds;
use super::{Solver, Trie};
use crate::control::Pacer;
use crate::grid::{HOLE, Heading};
use crate::simd::Kernel;
use crate::text::{Board, Face, Hoods};
use crate::{Control, Result};

const FIRST_BATCH: usize = 1 << 10;
const LARGEST_BATCH: usize = 1 << 14;

#[derive(Clone, Copy, Default)]
struct Mark {
    /// The kind of tile that is just this node's letter.
    kind: u32,
    /// The paths that have come here in this batch.
    load: u32,
    batch: u32,
    found: bool,
    /// Nothing is left to find at or below the node.
    done: bool,
}

/// The paths of one length that spell the present prefix.
#[derive(Default)]
struct Level {
    kind: u32,
    ends: Vec<u32>,
    /// Each path less its last cell, as an index into the level before.
    parents: Vec<u32>,
    hoods: Vec<u64>,
}

pub(super) struct Sweep<'a> {
    solver: &'a Solver,
    board: &'a Board,
    hoods: &'a Hoods,
    trie: &'a Trie,
    kernel: Kernel,
    pacer: Pacer<'a>,
    marks: Vec<Mark>,
    levels: Vec<Level>,
    has_long_tiles: bool,
    heading: Heading,
    batch: u32,
    /// A node with more paths than this is crowded: its paths multiply faster than its words.
    most_load: u32,
    crowded: Vec<u32>,
}

impl<'a> Sweep<'a> {
    pub fn new(
        solver: &'a Solver,
        board: &'a Board,
        hoods: &'a Hoods,
        trie: &'a Trie,
        kernel: Kernel,
        control: &'a Control,
    ) -> Self {
        let marks = trie
            .nodes
            .iter()
            .map(|node| Mark { kind: board.kind_of(node.letter), ..Mark::default() });
        Self {
            solver,
            board,
            hoods,
            trie,
            kernel,
            pacer: Pacer::new(control),
            marks: marks.collect(),
            levels: vec![Level::default()],
            has_long_tiles: !board.has_single_letters(),
            heading: 0,
            batch: 0,
            most_load: 0,
            crowded: Vec::new(),
        }
    }

    /// Finds the trie's words. Returns those below crowded nodes, which are better traced singly.
    pub fn run(mut self, finds: &mut Finds) -> Result<Vec<u32>> {
        let (board, trie) = (self.board, self.trie);
        for &heading in board.links.headings() {
            self.heading = heading;
            for child in trie.children(Trie::ROOT) {
                for kind in board.kinds_from(trie.node(child).letter) {
                    let Some(node) = self.after(child, kind) else { continue };
                    let (mut starts, mut size) = (board.cells_of(kind), FIRST_BATCH);
                    while !starts.is_empty() && !self.marks[node as usize].done {
                        let batch;
                        (batch, starts) = starts.split_at(size.min(starts.len()));
                        size = (size * 4).min(LARGEST_BATCH);
                        self.batch += 1;
                        self.most_load = ((8 * board.len()).min(4096) + 2 * batch.len()) as u32;
                        self.levels[0].kind = kind;
                        batch.clone_into(&mut self.levels[0].ends);
                        self.visit(node, 0, finds)?;
                    }
                }
            }
        }
        Ok(self.crowded)
    }

    /// The node at the end of a tile whose first letter leads to `child`.
    fn after(&self, child: u32, kind: u32) -> Option<u32> {
        match &self.board.faces[kind as usize] {
            Face::Letters(letters) => self.trie.follow(child, &letters[1..]),
            _ => Some(child),
        }
    }

    fn visit(&mut self, node: u32, depth: usize, finds: &mut Finds) -> Result<()> {
        let (trie, paths) = (self.trie, self.levels[depth].ends.len());
        self.pacer.spend(paths)?;
        if let Some(id) = self.claim(node) {
            let points = self.solver.scoring.word(self.solver.dictionary.letters(id));
            finds.push_backwards(id, points, self.cells_back(depth, 0));
        }
        let mark = &mut self.marks[node as usize];
        mark.load = paths as u32 + if mark.batch == self.batch { mark.load } else { 0 };
        mark.batch = self.batch;
        if mark.load > self.most_load {
            for below in node..trie.node(node).end {
                let id = self.claim(below);
                self.crowded.extend(id);
                self.marks[below as usize].done = true;
            }
            return Ok(());
        }
        if self.levels.len() == depth + 1 {
            self.levels.push(Level::default());
        }
        let Level { ends, hoods, .. } = &mut self.levels[depth];
        if trie.node(node).end > node + 1 {
            self.hoods.gather(ends, self.heading, hoods);
        }
        let mut done = true;
        for child in trie.children(node) {
            let mark = self.marks[child as usize];
            if mark.done {
                continue;
            }
            if self.extend(depth, mark.kind, self.board.blank, child) {
                self.visit(child, depth + 1, finds)?;
            }
            if self.has_long_tiles {
                self.visit_long_tiles(child, depth, finds)?;
            }
            done &= self.marks[child as usize].done;
        }
        self.marks[node as usize].done = done;
        Ok(())
    }

    fn visit_long_tiles(&mut self, child: u32, depth: usize, finds: &mut Finds) -> Result<()> {
        for kind in self.board.kinds_from(self.trie.node(child).letter) {
            if let Some(node) = self.after(child, kind).filter(|&node| node != child)
                && !self.marks[node as usize].done
                && self.extend(depth, kind, None, node)
            {
                self.visit(node, depth + 1, finds)?;
            }
        }
        Ok(())
    }

    /// The node's word, the first time that it is asked for.
    fn claim(&mut self, node: u32) -> Option<u32> {
        let found = std::mem::replace(&mut self.marks[node as usize].found, true);
        self.trie.node(node).word().filter(|_| !found)
    }

    /// The cells of a path, from its last to its first.
    #[inline]
    fn cells_back(&self, depth: usize, mut path: usize) -> impl Iterator<Item = u32> {
        self.levels[..=depth].iter().rev().map(move |level| {
            let cell = level.ends[path];
            path = level.parents.get(path).map_or(0, |&parent| parent as usize);
            cell
        })
    }

    /// Fills the next level with the paths that go on to a tile of `kind`, or to a blank, and so
    /// reach `node`. Returns whether there are any.
    #[inline]
    fn extend(&mut self, depth: usize, kind: u32, blank: Option<u32>, node: u32) -> bool {
        let mut ends = std::mem::take(&mut self.levels[depth + 1].ends);
        let mut parents = std::mem::take(&mut self.levels[depth + 1].parents);
        ends.clear();
        parents.clear();
        let enough = if self.trie.node(node).end == node + 1 { 1 } else { usize::MAX };
        let level = &self.levels[depth];
        for sought in [kind, blank.unwrap_or(HOLE)].into_iter().filter(|&kind| kind != HOLE) {
            // Only a cell of the same kind can be met again, and never the one just left.
            let same = |level: &Level| level.kind == sought || Some(sought) == blank;
            let earliest = self.levels[..depth].iter().position(same);
            let look_back =
                earliest.filter(|_| !self.solver.rules.reuse).map_or(0, |at| depth + 1 - at);
            self.kernel.run(
                #[inline(always)]
                || {
                    for (first, block) in (0..).step_by(Hoods::BLOCK).zip(level.hoods.as_chunks().0)
                    {
                        self.hoods.search(
                            self.board,
                            block,
                            &level.ends[first..],
                            sought,
                            #[inline(always)]
                            |at, cell| {
                                let path = first + at;
                                if self
                                    .cells_back(depth, path)
                                    .take(look_back)
                                    .all(|used| used != cell)
                                {
                                    ends.push(cell);
                                    parents.push(path as u32);
                                }
                            },
                        );
                        if ends.len() >= enough {
                            break;
                        }
                    }
                },
            );
        }
        let next = &mut self.levels[depth + 1];
        (next.kind, next.ends, next.parents) = (kind, ends, parents);
        !next.ends.is_empty()
    }
}
