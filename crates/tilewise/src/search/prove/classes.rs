//! Cuts all the boards of a size into classes, in which each cell shows one bucket of letters.
//!
//! The classes and their order are part of format 1 of the saved state, so they must never change.

use super::lexicon::{Class, LETTERS, Lexicon};
use crate::grid::{CellId, Directions};
use crate::search::space::Space;
use crate::search::symmetry::Symmetries;

#[derive(Debug)]
pub(super) struct Classes {
    /// Each cell's buckets.
    buckets: Vec<Vec<u64>>,
    /// One class for each set of mirror images: a bucket for each cell, in two bits.
    codes: Vec<u32>,
}

impl Classes {
    pub fn new(space: &Space, lexicon: &Lexicon, symmetries: &Symmetries) -> Self {
        let (vowels, consonants) = vowels_and_consonants(space.faces.len(), lexicon);
        // Finer buckets give tighter bounds and more trees to build. That pays on the larger boards,
        // and first on the cells that have most neighbours.
        let fine_from = match space.size().cells() {
            ..12 => 9,
            12..16 => 8,
            _ => 5,
        };
        let buckets = |cell: CellId| {
            let fine = space.adjacency.neighbours(cell, Directions::ALL).count() >= fine_from;
            buckets(&vowels, &consonants, fine)
        };
        let buckets: Vec<_> = CellId::all(space.size().cells()).map(buckets).collect();
        Self { codes: least_codes(&buckets, symmetries), buckets }
    }

    pub fn len(&self) -> u64 {
        self.codes.len() as u64
    }

    pub fn get(&self, number: u64) -> Option<Class> {
        let code = self.codes.get(usize::try_from(number).ok()?)?;
        let bucket = |cell: usize| Some(self.buckets.get(cell)?[(code >> (2 * cell) & 3) as usize]);
        Some(std::array::from_fn(|cell| bucket(cell).unwrap_or(0)))
    }
}

/// Sukhotin's method, which suits any alphabet: a vowel is a letter that stands beside consonants
/// more than beside vowels. Both lists have their commonest letters first.
fn vowels_and_consonants(faces: usize, lexicon: &Lexicon) -> (Vec<usize>, Vec<usize>) {
    let (mut uses, mut beside) = (vec![0i64; faces], vec![vec![0i64; faces]; faces]);
    for word in lexicon.words() {
        word.iter().for_each(|&face| uses[usize::from(face)] += 1);
        for [a, b] in word.array_windows().map(|pair| pair.map(usize::from)).filter(|[a, b]| a != b)
        {
            beside[a][b] += 1;
            beside[b][a] += 1;
        }
    }
    let (mut vowels, mut consonants): (Vec<usize>, Vec<usize>) = (Vec::new(), (1..faces).collect());
    while vowels.len() < LETTERS {
        let contacts = |face: usize, with: &[usize]| {
            with.iter().map(|&other| beside[face][other]).sum::<i64>()
        };
        let leads =
            consonants.iter().map(|&face| contacts(face, &consonants) - contacts(face, &vowels));
        match leads.zip(0..).max() {
            Some((1.., at)) => vowels.push(consonants.remove(at)),
            _ => break,
        }
    }
    consonants.sort_by_key(|&face| -uses[face]);
    (vowels, consonants)
}

/// Vowels and consonants; if `fine` or if they do not fit two buckets, the rarer consonants apart.
fn buckets(vowels: &[usize], consonants: &[usize], fine: bool) -> Vec<u64> {
    let count = consonants.len();
    let (common, rare) = match fine || vowels.len() + count > 2 * LETTERS {
        true => {
            let common = (count * 2 / 5).max(count.saturating_sub(LETTERS)).min(LETTERS);
            (common, LETTERS.min(count - common))
        }
        false => (count.min(LETTERS), 0),
    };
    // The rarest letters, which matter least, go with the vowels where there is no other room.
    let (common, rest) = consonants.split_at(common);
    let (rare, rarest) = rest.split_at(rare);
    let sets = [&[vowels, rarest].concat(), common, rare]
        .map(|faces| faces.iter().map(|face| 1 << face).sum());
    sets.into_iter().filter(|&set| set != 0).collect()
}

/// The codes that are no greater than any of their images. Cells that mirror each other have the
/// same buckets, so each board has an image in one of these classes.
fn least_codes(buckets: &[Vec<u64>], symmetries: &Symmetries) -> Vec<u32> {
    fn extend(
        buckets: &[Vec<u64>],
        symmetries: &Symmetries,
        images: [u32; 8],
        codes: &mut Vec<u32>,
    ) {
        let Some((own, rest)) = buckets.split_last() else {
            // The first symmetry moves nothing.
            return codes.extend(
                images[..symmetries.0.len()]
                    .iter()
                    .all(|&image| images[0] <= image)
                    .then_some(images[0]),
            );
        };
        for bucket in 0..own.len() as u32 {
            let mut images = images;
            images
                .iter_mut()
                .zip(&symmetries.0)
                .for_each(|(image, to)| *image |= bucket << (2 * to[rest.len()].index()));
            extend(rest, symmetries, images, codes);
        }
    }
    let mut codes = Vec::new();
    extend(buckets, symmetries, [0; 8], &mut codes);
    codes
}
