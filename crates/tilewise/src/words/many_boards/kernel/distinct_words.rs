//! Adds up a board's hits, in which a word occurs once for each of its paths, counting each word once.

use super::trie::{NodePayload, PackedTrie, PointStorage};
use crate::simd::{Lanes, MAX_LANES};

/// The set of seen words is in chunks of this many bits, which is the width of a lane.
const CHUNK_BITS: usize = u32::BITS as usize;
/// The scalar sum keeps the score in this many low bits, and the number of words above them.
const SCORE_BITS: u32 = 40;
/// A board may have up to this many hits, so that their 16-bit points fit in [`SCORE_BITS`].
pub(super) const MAX_HITS: usize = 1 << (SCORE_BITS - u16::BITS - 1);

/// Hits that fill up the last vector, and count for nothing. Each is in a chunk of its own, so that
/// none waits for the write of another.
const PADDING_HITS: [u32; MAX_LANES] = {
    let mut hits = [0; MAX_LANES];
    let mut lane = 0;
    while lane < MAX_LANES {
        hits[lane] = NodePayload::with_base((CHUNK_BITS * lane) as u32).0;
        lane += 1;
    }
    hits
};

/// The score of a board, and the number of its distinct words.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    pub score: u64,
    pub words: u64,
}

/// The memory of a [`WordCounter`].
#[derive(Debug)]
pub(super) struct SeenWords {
    /// A bit for each base of one trie. All are clear between boards.
    chunks: Vec<u32>,
    marks: Vec<HitMarks>,
}

/// What marking [`MAX_LANES`] hits as seen has found. Each array has an item for each hit.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(64))]
struct HitMarks {
    chunk_indexes: [u32; MAX_LANES],
    /// The hit's own bit in its chunk.
    bits: [u32; MAX_LANES],
    /// What the chunk held before that bit was set.
    chunks_before: [u32; MAX_LANES],
}

impl SeenWords {
    pub fn new(trie: &PackedTrie) -> Self {
        Self { chunks: vec![0; Self::chunks_for(trie)], marks: Vec::new() }
    }

    /// Every base is less than the number of nodes. The padding needs chunks however few those are.
    fn chunks_for(trie: &PackedTrie) -> usize {
        trie.nodes().len().div_ceil(CHUNK_BITS).max(PADDING_HITS.len())
    }
}

/// A trie, with a set of seen words that is known to have a bit for each of its bases and for each
/// padding hit.
pub(super) struct WordCounter<'a> {
    trie: &'a PackedTrie,
    seen: &'a mut SeenWords,
}

impl<'a> WordCounter<'a> {
    /// It panics if `seen` was made for a trie of another size.
    pub fn new(trie: &'a PackedTrie, seen: &'a mut SeenWords) -> Self {
        assert_eq!(seen.chunks.len(), SeenWords::chunks_for(trie));
        Self { trie, seen }
    }

    pub fn trie(&self) -> &'a PackedTrie {
        self.trie
    }

    /// The totals of the distinct words among `hits`.
    ///
    /// # Safety
    ///
    /// Each hit is the payload of a node of this counter's trie.
    #[inline(always)]
    pub unsafe fn count(&mut self, hits: &[NodePayload]) -> Totals {
        match self.trie.points() {
            &PointStorage::InNodes { unit } => {
                // SAFETY: the caller promises that the hits are from this counter's trie.
                let totals = unsafe { self.count_with(hits, |hit| hit.point_units().into()) };
                Totals { score: totals.score * u64::from(unit), ..totals }
            }
            // SAFETY: the caller promises that the hits are from this counter's trie.
            PointStorage::ByBase(points) => unsafe {
                self.count_with(hits, |hit| points[hit.base().index()])
            },
        }
    }

    /// # Safety
    ///
    /// Each hit is the payload of a node of this counter's trie.
    #[inline(always)]
    unsafe fn count_with(
        &mut self,
        hits: &[NodePayload],
        points_of: impl Fn(NodePayload) -> u16,
    ) -> Totals {
        let chunks = &mut self.seen.chunks[..];
        // With two sums, the compiler would pair them in a vector, which is slower.
        let mut words_and_score = 0;
        for &hit in hits {
            let base = hit.base().index();
            // SAFETY: the hit is from the trie, and `new` checked that there is a bit for each of
            // the trie's bases.
            let chunk = unsafe { chunks.get_unchecked_mut(base / CHUNK_BITS) };
            let is_new = u64::from(!*chunk >> (base % CHUNK_BITS) & 1);
            *chunk |= 1 << (base % CHUNK_BITS);
            words_and_score += is_new * (1 << SCORE_BITS | u64::from(points_of(hit)));
        }
        for &hit in hits {
            // SAFETY: the hit is from the trie, and `new` checked that there is a bit for each of
            // the trie's bases.
            unsafe { *chunks.get_unchecked_mut(hit.base().index() / CHUNK_BITS) = 0 };
        }
        Totals { score: words_and_score % (1 << SCORE_BITS), words: words_and_score >> SCORE_BITS }
    }

    /// As [`count`](Self::count), for the first `hit_count` payloads of `buffer`. It overwrites the
    /// next [`MAX_LANES`]. Only setting and clearing the bits are done a hit at a time.
    ///
    /// # Safety
    ///
    /// Each of those hits is the payload of a node of this counter's trie.
    #[inline(always)]
    pub unsafe fn count_on_vectors<L: Lanes>(
        &mut self,
        lanes: L,
        buffer: &mut [u32],
        hit_count: usize,
    ) -> Totals {
        let &PointStorage::InNodes { unit } = self.trie.points() else {
            // SAFETY: the caller promises that the hits are from this counter's trie.
            return unsafe { self.count(bytemuck::cast_slice(&buffer[..hit_count])) };
        };
        buffer[hit_count..][..MAX_LANES].copy_from_slice(&PADDING_HITS);
        let padded = &buffer[..hit_count.next_multiple_of(MAX_LANES)];
        let hit_vectors = padded.as_chunks::<MAX_LANES>().0;
        let SeenWords { chunks, marks } = &mut *self.seen;
        if marks.len() < hit_vectors.len() {
            marks.resize(hit_vectors.len(), HitMarks::default());
        }

        let chunks = &mut chunks[..];
        for (hits, marks) in hit_vectors.iter().zip(marks.iter_mut()) {
            marks.locate(lanes, hits);
            // SAFETY: the marks were just located for hits that are from the trie or are padding,
            // and `new` checked that there is a chunk for each such hit.
            unsafe { marks.set_bits(chunks) };
        }
        let mut point_units = lanes.splat(0);
        let mut words = lanes.splat(0);
        for (hits, marks) in hit_vectors.iter().zip(marks.iter()) {
            // SAFETY: the loop above located these marks for hits that are from the trie or are
            // padding, and `new` checked that there is a chunk for each such hit.
            unsafe { marks.clear_chunks(chunks) };
            for start in (0..MAX_LANES).step_by(L::LANES) {
                let chunks_before = lanes.load(&marks.chunks_before[start..]);
                let was_seen = lanes.and(chunks_before, lanes.load(&marks.bits[start..]));
                let new_hits = lanes.where_zero(was_seen, lanes.load(&hits[start..]));
                point_units =
                    lanes.add(point_units, NodePayload::point_units_of_each(lanes, new_hits));
                words = lanes.add(words, NodePayload::is_word_of_each(lanes, new_hits));
            }
        }
        let score = u64::from(lanes.sum(point_units)) * u64::from(unit);
        Totals { score, words: lanes.sum(words).into() }
    }
}

// The accesses here are volatile so that they stay scalar loads and stores. The compiler would
// otherwise take vectors apart to do them, which is slower.
impl HitMarks {
    /// Works out the chunk and the bit of each hit.
    #[inline(always)]
    fn locate<L: Lanes>(&mut self, lanes: L, hits: &[u32; MAX_LANES]) {
        for start in (0..MAX_LANES).step_by(L::LANES) {
            let bases = NodePayload::base_of_each(lanes, lanes.load(&hits[start..]));
            let chunk_indexes = lanes.shift_right(bases, CHUNK_BITS.ilog2());
            let positions = lanes.and(bases, lanes.splat(CHUNK_BITS as u32 - 1));
            lanes.store(&mut self.chunk_indexes[start..], chunk_indexes);
            lanes.store(&mut self.bits[start..], lanes.shift_each_left(lanes.splat(1), positions));
        }
    }

    /// Sets the bit of each hit in turn, and records what its chunk held before.
    ///
    /// # Safety
    ///
    /// Each of `chunk_indexes` is less than the length of `chunks`.
    #[inline(always)]
    unsafe fn set_bits(&mut self, chunks: &mut [u32]) {
        for hit in 0..MAX_LANES {
            // SAFETY: the caller promises that the index is in bounds. The volatile accesses are
            // to items of this struct's own arrays.
            unsafe {
                let index = (&raw const self.chunk_indexes[hit]).read_volatile();
                let chunk = chunks.as_mut_ptr().add(index as usize);
                (&raw mut self.chunks_before[hit]).write_volatile(*chunk);
                *chunk |= (&raw const self.bits[hit]).read_volatile();
            }
        }
    }

    /// # Safety
    ///
    /// Each of `chunk_indexes` is less than the length of `chunks`.
    #[inline(always)]
    unsafe fn clear_chunks(&self, chunks: &mut [u32]) {
        for index in &self.chunk_indexes {
            // SAFETY: the caller promises that the index is in bounds. The volatile read is through
            // a reference.
            unsafe { *chunks.as_mut_ptr().add(std::ptr::read_volatile(index) as usize) = 0 };
        }
    }
}
