//! Adds up a board's hits, in which a word occurs once for each of its paths, counting each word once.

use super::trie::{NodePayload, PackedTrie, PointStorage};
use super::with_room;
use crate::simd::{Lanes, MAX_LANES};

/// The set of seen words is in chunks of this many bits, which is the width of a lane.
const CHUNK_BITS: usize = u32::BITS as usize;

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
    /// The words that [`WordCounter::add`] has seen, and then room for more.
    words: Vec<NodePayload>,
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
        Self { chunks: vec![0; Self::chunks_for(trie)], marks: Vec::new(), words: Vec::new() }
    }

    /// Every base is less than the number of slots. The padding needs chunks however few those are.
    fn chunks_for(trie: &PackedTrie) -> usize {
        trie.slots().div_ceil(CHUNK_BITS).max(PADDING_HITS.len())
    }
}

/// A trie, with a set of seen words that is known to have a bit for each of its bases and for each
/// padding hit.
pub(super) struct WordCounter<'a> {
    trie: &'a PackedTrie,
    seen: &'a mut SeenWords,
    /// How many distinct words have been added since the last totals were taken.
    word_count: usize,
}

impl<'a> WordCounter<'a> {
    /// It panics if `seen` was made for a trie of another size.
    pub fn new(trie: &'a PackedTrie, seen: &'a mut SeenWords) -> Self {
        assert_eq!(seen.chunks.len(), SeenWords::chunks_for(trie));
        Self { trie, seen, word_count: 0 }
    }

    pub fn trie(&self) -> &'a PackedTrie {
        self.trie
    }

    /// Adds some hits of a board. [`take_totals`](Self::take_totals) must follow before the next
    /// board.
    #[inline(always)]
    pub fn add(&mut self, hits: impl ExactSizeIterator<Item = NodePayload>) {
        let SeenWords { chunks, words, .. } = &mut *self.seen;
        let mut word_count = self.word_count;
        let words = with_room(words, word_count + hits.len());
        let chunks = &mut chunks[..];
        let array = self.trie.array();
        for hit in hits {
            let base = array.base(hit).index();
            let chunk = &mut chunks[base / CHUNK_BITS];
            let is_new = !*chunk >> (base % CHUNK_BITS) & 1;
            *chunk |= 1 << (base % CHUNK_BITS);
            words[word_count] = hit;
            word_count += is_new as usize;
        }
        self.word_count = word_count;
    }

    /// The totals of the distinct words that have been added, which it then forgets.
    #[inline(always)]
    pub fn take_totals(&mut self) -> Totals {
        let words = &self.seen.words[..std::mem::take(&mut self.word_count)];
        let chunks = &mut self.seen.chunks[..];
        let mut score = 0;
        for &word in words {
            chunks[self.trie.array().base(word).index() / CHUNK_BITS] = 0;
            score += u64::from(self.trie.points(word));
        }
        Totals { score, words: words.len() as u64 }
    }

    /// The totals of the distinct words among the first `hit_count` payloads of `buffer`. It overwrites the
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
        let &PointStorage::InNodes { unit } = self.trie.point_storage() else {
            self.add(buffer[..hit_count].iter().copied().map(NodePayload));
            return self.take_totals();
        };
        buffer[hit_count..][..MAX_LANES].copy_from_slice(&PADDING_HITS);
        let padded = &buffer[..hit_count.next_multiple_of(MAX_LANES)];
        let hit_vectors = padded.as_chunks::<MAX_LANES>().0;
        let SeenWords { chunks, marks, .. } = &mut *self.seen;
        if marks.len() < hit_vectors.len() {
            marks.resize(hit_vectors.len(), HitMarks::default());
        }

        let chunks = &mut chunks[..];
        for (hits, marks) in hit_vectors.iter().zip(marks.iter_mut()) {
            marks.locate(lanes, hits, self.trie.array().base_mask());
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
    fn locate<L: Lanes>(&mut self, lanes: L, hits: &[u32; MAX_LANES], base_mask: u32) {
        for start in (0..MAX_LANES).step_by(L::LANES) {
            let bases = lanes.and(lanes.load(&hits[start..]), lanes.splat(base_mask));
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
