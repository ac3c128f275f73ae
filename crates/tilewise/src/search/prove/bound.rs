//! Branch and bound within one class: fix a slot's letter, bound the rest, and drop what falls short.
//!
//! Near the top the trees are merged after each choice, which tightens the bound for all the work
//! below. Further down only their roots' bounds are added up, a vector for each.

use super::lexicon::{Class, Lexicon, SLOTS, Term};
use super::tree::{Bounds, Children, LANES, NODES, Node, Tree, Worth, best, sum};
use crate::control::Pacer;
use crate::grid::members;
use crate::search::space::{Face, FaceId};
use crate::simd::Kernel;
use crate::{Control, Result};

/// One thread's memory.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    terms: Vec<Term>,
    tree: Tree,
    levels: Vec<Level>,
    /// For each slot, the children of the nodes that await its letter.
    open: [Vec<Children>; SLOTS],
}

/// What fixing one slot leads to, for all its letters at once.
#[derive(Debug, Clone)]
struct Level {
    /// By lane and then by slot, the summed bounds of the nodes that would await that slot.
    sums: [[Bounds; SLOTS]; LANES],
    /// Those of the new nodes that have children.
    parents: Vec<Children>,
}

/// Rules out the boards that cannot reach a target. Points are scaled down to fit 16 bits.
#[derive(Debug)]
pub(super) struct Bounder {
    pub lexicon: Lexicon,
    pub cells: usize,
    /// By a word's number of letters.
    pub points: [u16; 2 * SLOTS + 1],
    pub target: u16,
    /// Trees are merged while their bound is above this.
    pub merge_above: u16,
    /// A class with more terms is cut in two, which bounds the memory.
    pub most_terms: usize,
    pub kernel: Kernel,
}

impl Bounder {
    /// Gives `survivor` each board of `class` that the bound cannot rule out.
    pub fn search(
        &self,
        class: &Class,
        faces: &[Face],
        scratch: &mut Scratch,
        control: &Control,
        survivor: &mut dyn FnMut(&[FaceId]) -> Result<()>,
    ) -> Result<()> {
        control.check()?;
        let widest = (0..self.cells).max_by_key(|&cell| class[cell].count_ones()).unwrap_or(0);
        if class[widest].count_ones() == 1 {
            return survivor(&class.map(|set| set.trailing_zeros() as FaceId)[..self.cells]);
        }
        let Some((slots, roots)) = self.plant(class, faces, scratch) else {
            let mut by_weight: Vec<usize> = members(class[widest]).collect();
            by_weight.sort_by_key(|&face| faces[face].weight);
            let rare: u64 = by_weight[..by_weight.len() / 2].iter().map(|face| 1 << face).sum();
            return [rare, class[widest] ^ rare].into_iter().try_for_each(|part| {
                let mut class = *class;
                class[widest] = part;
                self.search(&class, faces, scratch, control, survivor)
            });
        };
        let Scratch { tree, levels, open, .. } = scratch;
        levels.resize(SLOTS, Level { sums: [[[0; LANES]; SLOTS]; LANES], parents: Vec::new() });
        let (pacer, board) = (Pacer::new(control), [0; SLOTS]);
        Descent { bounder: self, slots, tree, open, pacer, board, survivor }
            .merging(0, &roots, levels)
    }

    /// Puts the cells in slots and builds the tree, unless it is too large. Returns each slot's root.
    pub fn plant(
        &self,
        class: &Class,
        faces: &[Face],
        scratch: &mut Scratch,
    ) -> Option<(Vec<Slot>, Vec<Node>)> {
        let cells = self.kernel.run_scalar(
            #[inline(always)]
            || {
                let traffic = self.lexicon.traffic(class, self.most_terms)?;
                // Cells that many words need and that have few letters are fixed first.
                let mut cells: Vec<usize> = (0..self.cells).collect();
                cells.sort_by_key(|&cell| {
                    traffic[cell].pow(2) / u64::from(class[cell].count_ones())
                });
                self.lexicon.terms(class, &cells, &mut scratch.terms);
                Some(cells)
            },
        )?;
        let slot = |cell: usize| {
            let faces = [0].into_iter().chain(members(class[cell]).map(|face| face as FaceId));
            Slot { cell, faces: faces.collect() }
        };
        let slots: Vec<Slot> = cells.into_iter().map(slot).collect();
        let mut worth = Worth { points: &self.points, letters: [[0; LANES]; SLOTS] };
        for (letters, slot) in worth.letters.iter_mut().zip(&slots) {
            let lengths = slot.faces.iter().map(|&face| faces[usize::from(face)].letters.len());
            letters.iter_mut().zip(lengths).for_each(|(letters, length)| *letters = length as u8);
        }
        let mut roots = vec![Node::default(); self.cells];
        for root in scratch.tree.build(&scratch.terms, &worth)? {
            roots[root.children.slot()] = root;
        }
        Some((slots, roots))
    }
}

pub(super) struct Slot {
    cell: usize,
    /// By lane.
    faces: Vec<FaceId>,
}

struct Descent<'a> {
    bounder: &'a Bounder,
    slots: Vec<Slot>,
    tree: &'a mut Tree,
    open: &'a mut [Vec<Children>; SLOTS],
    pacer: Pacer<'a>,
    board: [FaceId; SLOTS],
    survivor: &'a mut dyn FnMut(&[FaceId]) -> Result<()>,
}

impl Descent<'_> {
    fn fix(&mut self, slot: usize, lane: usize) {
        self.board[self.slots[slot].cell] = self.slots[slot].faces[lane];
    }

    /// `points` are certain, and each slot that is still open has one root.
    fn merging(&mut self, points: u16, roots: &[Node], levels: &mut [Level]) -> Result<()> {
        let (bound, target) =
            (points + roots.iter().map(|root| root.best).sum::<u16>(), self.bounder.target);
        let (slot, mut rest) = (roots.len() - 1, [Node::default(); SLOTS]);
        if bound < target {
            return Ok(());
        }
        if bound <= self.bounder.merge_above || slot == 0 || self.tree.nodes.len() > NODES {
            let sums: [Bounds; SLOTS] =
                std::array::from_fn(|at| roots.get(at).map_or([0; LANES], |root| root.bounds));
            self.open.iter_mut().zip(roots).for_each(|(open, root)| *open = vec![root.children]);
            return self.adding(points, bound, &sums[..=slot], levels);
        }
        let (top, kept) = (roots[slot], self.tree.nodes.len());
        for lane in (1..self.slots[slot].faces.len())
            .filter(|&lane| bound - top.best + top.bounds[lane] >= target)
        {
            self.fix(slot, lane);
            rest[..slot].copy_from_slice(&roots[..slot]);
            let mut points = points + top.bounds[lane];
            for at in 0..top.children.count.into() {
                let child = self.tree.children(top.children)[at];
                if child.children.lane() == lane {
                    points -= child.best;
                    rest[child.children.slot()] =
                        self.tree.merge(&child, &roots[child.children.slot()]);
                }
            }
            self.pacer.spend(1 + self.tree.nodes.len() - kept)?;
            self.merging(points, &rest[..slot], levels)?;
            self.tree.nodes.truncate(kept);
        }
        Ok(())
    }

    /// `sums` has, for each slot that is still open, the summed bounds of the nodes that await it.
    fn adding(
        &mut self,
        points: u16,
        bound: u16,
        sums: &[Bounds],
        levels: &mut [Level],
    ) -> Result<()> {
        let (slot, target) = (sums.len() - 1, self.bounder.target);
        let lanes = self.slots[slot].faces.len();
        let needed = target.saturating_sub(bound - best(&sums[slot]));
        let hopeful =
            (0..LANES).map(|lane| u64::from(sums[slot][lane] >= needed) << lane).sum::<u64>();
        let hopeful = hopeful & ((1 << lanes) - 2);
        let Some((level, levels)) = levels.split_first_mut().filter(|_| slot > 0) else {
            return members(hopeful).try_for_each(|lane| {
                self.fix(0, lane);
                (self.survivor)(&self.board[..self.slots.len()])
            });
        };
        let (mut certain, mut bounds, mut parents) = (sums[slot], [0; LANES], 0);
        self.bounder.kernel.run_scalar(
            #[inline(always)]
            || {
                level.sums[1..lanes]
                    .iter_mut()
                    .for_each(|row| row[..slot].copy_from_slice(&sums[..slot]));
                for &children in &self.open[slot] {
                    if level.parents.len() < parents + 256 {
                        level.parents.resize(2 * parents + 256, Children::default());
                    }
                    for node in self.tree.children(children) {
                        let total = &mut level.sums[node.children.lane()][node.children.slot()];
                        *total = sum(total, &node.bounds);
                        certain[node.children.lane()] -= node.best;
                        level.parents[parents] = node.children;
                        parents += usize::from(node.children.count > 0);
                    }
                }
                for lane in members(hopeful) {
                    bounds[lane] = points
                        + certain[lane]
                        + level.sums[lane][..slot].iter().map(best).sum::<u16>();
                }
            },
        );
        self.pacer.spend(16 + parents)?;
        for lane in members(hopeful).filter(|&lane| bounds[lane] >= target) {
            self.fix(slot, lane);
            let lengths: [usize; SLOTS] = std::array::from_fn(|at| self.open[at].len());
            for &parent in level.parents[..parents].iter().filter(|parent| parent.lane() == lane) {
                self.open[parent.slot()].push(parent);
            }
            self.adding(points + certain[lane], bounds[lane], &level.sums[lane][..slot], levels)?;
            self.open[..slot]
                .iter_mut()
                .zip(lengths)
                .for_each(|(open, length)| open.truncate(length));
        }
        Ok(())
    }
}
