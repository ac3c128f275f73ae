//! The boards that a run breeds from. They are kept unlike each other, or one pattern would soon
//! crowd out the rest.

use rand::seq::IndexedRandom;

use super::breadth::Breadth;
use super::crossover::distance;
use super::scoring::RatedBoard;
use crate::random::Random;
use crate::search::boards::{BoardSpace, Symmetries};

pub(super) struct Member {
    pub rated: RatedBoard,
    /// Whether nearly every small change to it has been tried.
    pub is_polished: bool,
}

pub(super) struct Population<'a> {
    /// The fittest first.
    pub members: Vec<Member>,
    capacity: usize,
    symmetries: &'a Symmetries,
    max_alike_distance: usize,
}

impl<'a> Population<'a> {
    pub fn new(breadth: Breadth, space: &BoardSpace, symmetries: &'a Symmetries) -> Self {
        let max_alike_distance = (breadth.alike_share * space.free_cells.len() as f64) as usize;
        Self {
            members: Vec::new(),
            capacity: breadth.generation_size,
            symmetries,
            max_alike_distance,
        }
    }

    pub fn best_fitness(&self) -> f64 {
        self.members.first().map_or(0.0, |best| best.rated.fitness)
    }

    /// A random one of the `among` fittest boards.
    pub fn pick(&self, among: usize, random: &mut Random) -> &RatedBoard {
        let fittest = &self.members[..among.min(self.members.len())];
        &fittest.choose(random).expect("a population has a board").rated
    }

    /// Takes in a board in place of those that are like it, unless one of them is as fit.
    pub fn admit(&mut self, rated: RatedBoard) {
        let new = Member { rated, is_polished: false };
        let is_alike = |member: &Member| {
            let mut images =
                self.symmetries.all().iter().map(|symmetry| symmetry.image(&new.rated.board));
            images.any(|image| distance(&member.rated.board, image) <= self.max_alike_distance)
        };
        let place =
            self.members.partition_point(|member| member.rated.fitness >= new.rated.fitness);
        if place >= self.capacity || self.members[..place].iter().any(is_alike) {
            return;
        }
        self.members.retain(|member| !is_alike(member));
        self.members.insert(place, new);
        self.members.truncate(self.capacity);
    }
}
