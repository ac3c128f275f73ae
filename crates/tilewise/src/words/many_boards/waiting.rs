//! The boards of a batch that wait for the vector form, which takes those of one kind together.

use std::sync::Arc;

use super::Totals;
use super::kernel::{KernelBoard, KernelIndex, KernelMemory, LetterId, Shape, SpecialBoard};

/// The general form is quicker on fewer special boards, which would leave most frontiers idle.
const FEWEST_SPECIAL_BOARDS: usize = 3;

#[derive(Debug, Default)]
pub(super) struct WaitingBoards {
    /// A list for each size that has been met. Few sizes fit the vector form.
    plain: Vec<(Arc<Shape>, BoardList<LetterId>)>,
    /// The special boards, by whether they are wide, and then by whether they have a blank.
    special: [[BoardList<SpecialBoard>; 2]; 2],
}

#[derive(Debug)]
struct BoardList<T> {
    items: Vec<T>,
    /// Each board's place in its batch.
    places: Vec<usize>,
}

impl<T> Default for BoardList<T> {
    fn default() -> Self {
        Self { items: Vec::new(), places: Vec::new() }
    }
}

impl<T> BoardList<T> {
    /// Empties the list. `score` gives the results of its items, which go to their places in `batch`.
    fn score(
        &mut self,
        batch: &mut [Option<Totals>],
        score: impl FnOnce(&[T], &mut [Option<Totals>]),
    ) {
        if self.places.is_empty() {
            return;
        }
        let mut results = vec![None; self.places.len()];
        score(&self.items, &mut results);
        for (place, result) in self.places.drain(..).zip(results) {
            batch[place] = result;
        }
        self.items.clear();
    }
}

impl WaitingBoards {
    /// Adds the board that has this place in the batch, and returns true, if the form takes it.
    #[inline]
    pub fn push(
        &mut self,
        index: &KernelIndex,
        shape: &Arc<Shape>,
        board: &KernelBoard,
        place: usize,
    ) -> bool {
        if !index.has_vectors_for(shape) {
            return false;
        }
        if let Some(letters) = board.as_plain() {
            let list = self.plain_list(shape);
            list.items.extend_from_slice(letters);
            list.places.push(place);
        } else if let Some(special) = SpecialBoard::new(index, shape, board) {
            let list =
                &mut self.special[usize::from(special.is_wide())][usize::from(special.has_blank())];
            list.items.push(special);
            list.places.push(place);
        } else {
            return false;
        }
        true
    }

    #[inline]
    fn plain_list(&mut self, shape: &Arc<Shape>) -> &mut BoardList<LetterId> {
        let known = self.plain.iter().position(|(other, _)| other.size == shape.size);
        let position = known.unwrap_or_else(|| {
            self.plain.push((shape.clone(), BoardList::default()));
            self.plain.len() - 1
        });
        &mut self.plain[position].1
    }

    /// Writes each board's result to its place in `batch`. One that is not finished gets `None`.
    pub fn score(
        &mut self,
        index: &KernelIndex,
        memory: &mut KernelMemory,
        batch: &mut [Option<Totals>],
    ) {
        for (shape, list) in &mut self.plain {
            list.score(batch, |letters, results| {
                index.score_plain_boards(memory, shape, letters, results);
            });
        }
        for list in self.special.as_flattened_mut() {
            list.score(batch, |boards, results| {
                if boards.len() >= FEWEST_SPECIAL_BOARDS {
                    index.score_special_boards(memory, boards, results);
                }
            });
        }
    }
}
