//! Whether dice can show a board: a bipartite matching of its tiles to dice, by augmenting paths.

use crate::search::dice::MAX_DICE;

/// A die's place in its set.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct DieId(pub u32);

impl DieId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Some of the dice, a bit for each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct DiceSet(pub u128);

impl DiceSet {
    pub fn insert(&mut self, die: DieId) {
        self.0 |= 1 << die.0;
    }

    pub fn contains(self, die: DieId) -> bool {
        self.0 >> die.0 & 1 == 1
    }

    fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// The first member from `start` on. After the last die comes die 0.
    fn first_from(self, start: DieId) -> Option<DieId> {
        if self.0 == 0 {
            return None;
        }
        let distance = self.0.rotate_right(start.0).trailing_zeros();
        Some(DieId((start.0 + distance) % MAX_DICE as u32))
    }
}

/// Gives each tile a die of its own, if that can be done, and returns the dice that are taken.
///
/// `candidates` has, for each tile, the dice that can show it. Dice are tried from `start` on, so a
/// random `start` picks among the ways to do it.
pub(crate) fn match_dice(candidates: &[DiceSet], start: DieId) -> Option<DiceSet> {
    let mut matching =
        DiceMatching { candidates, start, taken: DiceSet::default(), tile_of_die: [0; MAX_DICE] };
    for tile in 0..candidates.len() {
        let newly_taken = matching.augment(tile, &mut DiceSet::default())?;
        matching.taken.insert(newly_taken);
    }
    Some(matching.taken)
}

/// A matching that grows by one tile at a time.
struct DiceMatching<'a> {
    candidates: &'a [DiceSet],
    start: DieId,
    taken: DiceSet,
    /// For each die that is taken, the place of its tile in `candidates`.
    tile_of_die: [u8; MAX_DICE],
}

impl DiceMatching<'_> {
    /// Finds `tile` a die: a free one, or else one whose own tile can move to another die. Returns
    /// the free die at the end of that chain of moves.
    fn augment(&mut self, tile: usize, visited: &mut DiceSet) -> Option<DieId> {
        let candidates = self.candidates[tile];
        if let Some(free) = candidates.without(self.taken).first_from(self.start) {
            self.tile_of_die[free.index()] = tile as u8;
            return Some(free);
        }
        while let Some(die) = candidates.without(*visited).first_from(self.start) {
            visited.insert(die);
            let displaced = usize::from(self.tile_of_die[die.index()]);
            if let Some(free) = self.augment(displaced, visited) {
                self.tile_of_die[die.index()] = tile as u8;
                return Some(free);
            }
        }
        None
    }
}
