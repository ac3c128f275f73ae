//! Makes the layer of each distinct prefix of some texts, once in each thread's share of them.
//!
//! Sorted texts are the leaves of a trie in order, so splitting them by their next letter is a
//! depth-first traversal of that trie, with no need to build it.

use crate::grid::Directions;
use crate::walks::layer::{Layer, LayerBuilder, Tiles};
use crate::{Control, ErrorKind, Result, parallel};

/// More tasks balance the threads better, but repeat more of the shortest prefixes.
const TASKS_PER_THREAD: usize = 4;

/// A head or a reversed tail.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Text<'a> {
    pub letters: &'a [char],
    /// The caller's number for the text, which comes back with its result.
    pub index: usize,
}

/// Its methods take sorted texts, and leave out any that is stopped.
pub(super) struct PrefixTraversal<'a> {
    pub builder: &'a LayerBuilder<'a>,
    pub directions: Directions,
    pub control: &'a Control,
}

impl PrefixTraversal<'_> {
    /// What `result` makes of each text's index and last layer.
    pub fn map_last_layers<R: Send>(
        &self,
        texts: &[Text],
        result: impl Fn(usize, &Layer) -> R + Sync,
    ) -> Result<Vec<(usize, R)>> {
        self.traverse(texts, |ended, layer, out| {
            out.extend(ended.iter().map(|text| (text.index, result(text.index, &layer))));
            Some(layer)
        })
    }

    /// The last layer of each text. No text may be a prefix of another.
    pub fn last_layers(&self, texts: &[Text]) -> Result<Vec<(usize, Layer)>> {
        self.traverse(texts, |ended, layer, out| {
            out.push((ended[0].index, layer));
            None
        })
    }

    /// Calls `on_end` with the texts that end at a layer, that layer, and the list of results.
    /// It returns the layer, for longer texts to go on from, unless it keeps it.
    fn traverse<R: Send>(
        &self,
        texts: &[Text],
        on_end: impl Fn(&[Text], Layer, &mut Vec<R>) -> Option<Layer> + Sync,
    ) -> Result<Vec<R>> {
        let threads = parallel::threads();
        let tasks = if threads == 1 { 1 } else { TASKS_PER_THREAD * threads };
        let task_size = texts.len().div_ceil(tasks).max(1);
        let results = parallel::map(texts.chunks(task_size), |texts| {
            let mut out = Vec::new();
            let outcome = group_by_letter(texts, 0).try_for_each(|group| {
                self.control.check()?;
                let first = self.builder.first(self.tiles(group[0].letters[0]));
                self.descend(group, 1, first, &mut |ended, layer| on_end(ended, layer, &mut out))
            });
            match outcome {
                Err(error) if error.kind() != ErrorKind::Stopped => Err(error),
                _ => Ok(out),
            }
        });
        let results: Vec<Vec<R>> = results.into_iter().collect::<Result<_>>()?;
        Ok(results.into_iter().flatten().collect())
    }

    /// Goes on from `layer`, which spells the first `depth` letters of all the `texts`.
    fn descend(
        &self,
        mut texts: &[Text],
        mut depth: usize,
        mut layer: Layer,
        on_end: &mut impl FnMut(&[Text], Layer) -> Option<Layer>,
    ) -> Result<()> {
        loop {
            let (ended, longer) =
                texts.split_at(texts.partition_point(|text| text.letters.len() == depth));
            if !ended.is_empty() {
                let Some(returned) = on_end(ended, layer) else { return Ok(()) };
                layer = returned;
            }
            // The largest group goes last and its layer replaces this one. Each recursive call then
            // has at most half the texts, so few layers are held at once.
            let mut groups: Vec<_> = group_by_letter(longer, depth).collect();
            groups.sort_by_key(|group| group.len());
            let Some(largest) = groups.pop() else {
                self.builder.recycle(layer);
                return Ok(());
            };
            for group in groups {
                let next = self.next_layer(&layer, group[0].letters[depth])?;
                self.descend(group, depth + 1, next, on_end)?;
            }
            let next = self.next_layer(&layer, largest[0].letters[depth])?;
            self.builder.recycle(std::mem::replace(&mut layer, next));
            texts = largest;
            depth += 1;
        }
    }

    fn next_layer(&self, layer: &Layer, letter: char) -> Result<Layer> {
        self.control.check()?;
        self.builder.next(layer, self.tiles(letter), self.directions)
    }

    fn tiles(&self, letter: char) -> Tiles {
        Tiles::of_letter(self.builder.board, letter)
    }
}

/// The runs of texts that have the same letter at `position`.
fn group_by_letter<'s, 't>(
    texts: &'s [Text<'t>],
    position: usize,
) -> impl Iterator<Item = &'s [Text<'t>]> {
    texts.chunk_by(move |a, b| a.letters[position] == b.letters[position])
}
