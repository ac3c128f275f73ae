//! The frontier on vectors, for boards of up to 32 cells and 32 letters.
//!
//! A turn takes exactly one vector of entries, so there is no loop whose length the CPU must guess.
//! Boards sit on two benches. While those on one take a turn, the nodes of the other are on their way
//! from memory. Under a stack lie entries that lead to an empty node, which is what the spare lanes of
//! a short turn take.

use super::table::{ROOT, base};
use super::{Job, Table};
use crate::simd::{BitOrder, LaneJob, Lanes, MAX_LANES, prefetch};

/// Boards with natural word lists need under 100 entries.
const STACK: usize = 288;
const HITS: usize = 1 << 15;
const TURNS: u64 = 1 << 17;
const SEATS: usize = 4;

/// A board that is being scored.
#[derive(Debug, Clone, Copy, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Seat {
    /// Turns a set of letters into the cells that hold them.
    cells_with: BitOrder,
    /// Each cell's letter, with its neighbours above it where there is room.
    steps: [u32; 32],
    /// The entries between the two halves of a turn.
    slots: [u32; MAX_LANES],
    fetched: [u64; MAX_LANES],
    reach: [u32; MAX_LANES],
    stepped_free: [u32; MAX_LANES],
    /// The stack, a field at a time. On up to 16 cells, `untried` holds the free cells too.
    nodes: [u32; STACK + 2 * MAX_LANES],
    untried: [u32; STACK + 2 * MAX_LANES],
    free: [u32; STACK + 2 * MAX_LANES],
    /// The entries on the stack, which starts one vector up.
    top: usize,
    /// Its number in the job. Past the last, the seat is idle.
    board: usize,
    /// Apart from `top`, or the compiler pairs the two counts in a slow vector.
    found: usize,
    turns: u64,
    /// The odd length keeps the seats from falling on the same sets of the cache.
    hits: [u32; HITS + 2 * MAX_LANES + 40],
}

/// The boards that take a turn together.
type Bench = [Seat; SEATS];

#[derive(Debug, Default)]
pub(super) struct Scratch(Option<Box<[Bench; 2]>>);

impl LaneJob for (&mut Job<'_>, &mut Scratch) {
    fn run<L: Lanes>(self, lanes: L) -> bool {
        let (job, scratch) = self;
        if job.shape.reuse || job.shape.neighbours.len() > 1 {
            return false;
        }
        let benches = scratch.0.get_or_insert_with(bytemuck::zeroed_box);
        match (job.shape.size.cells(), job.letters) {
            (..=16, ..=27) => Frontier::<L, 16, 27>::score(lanes, job, benches),
            (..=16, ..=32) => Frontier::<L, 16, 32>::score(lanes, job, benches),
            (..=26, ..=27) => Frontier::<L, 26, 27>::score(lanes, job, benches),
            (..=32, ..=32) => Frontier::<L, 32, 32>::score(lanes, job, benches),
            _ => return false,
        }
        true
    }
}

struct Frontier<'a, L, const CELLS: usize, const LETTERS: usize> {
    lanes: L,
    table: &'a [u64],
    neighbours: [u32; 32],
    /// The untried cells of a board's first entries: one cell each.
    first: [u32; 32],
    cells: usize,
}

impl<L: Lanes, const CELLS: usize, const LETTERS: usize> Frontier<'_, L, CELLS, LETTERS> {
    const PACKED: bool = CELLS == 16;
    /// Whether a cell's neighbours fit above the 6 bits of its letter.
    const ONE_STEP_TABLE: bool = CELLS <= 26;
    /// Whether the nodes go by way of the seat. Narrow vectors are quicker filled in place.
    const STAGED: bool = L::LANES > 8;

    fn score(lanes: L, job: &mut Job, benches: &mut [Bench; 2]) {
        let frontier = Frontier::<L, CELLS, LETTERS> {
            lanes,
            table: job.table.slots(),
            neighbours: std::array::from_fn(|cell| job.shape.neighbours[0][cell] as u32),
            first: std::array::from_fn(|cell| 1 << cell | if Self::PACKED { !0xFFFF } else { 0 }),
            cells: job.shape.size.cells(),
        };
        if job.tallies.len() == 1 {
            lanes.run(
                #[inline(always)]
                || frontier.score_alone(job, &mut benches[0][0]),
            );
        } else {
            lanes.run(
                #[inline(always)]
                || frontier.play(job, benches),
            );
        }
    }

    /// Scores a job of one board, without the cost of stepping seven idle seats beside it.
    #[inline(always)]
    fn score_alone(&self, job: &mut Job, seat: &mut Seat) {
        self.sit(seat, job, &mut 0);
        while (1..=STACK).contains(&seat.top) && seat.found <= HITS && seat.turns <= TURNS {
            // SAFETY: the loop's condition leaves room on the stack and in the hit list.
            unsafe {
                self.step(seat);
                if Self::STAGED {
                    self.fetch(&seat.slots, &mut seat.fetched);
                }
                self.arrive(seat, self.look(seat));
            }
            seat.turns += 1;
        }
        // SAFETY: the hits are from the job's table.
        let tally = unsafe { job.seen.tally_on(self.lanes, job.table, &mut seat.hits, seat.found) };
        job.tallies[0] = (seat.top == 0).then_some(tally);
    }

    #[inline(always)]
    fn play(&self, job: &mut Job, benches: &mut [Bench; 2]) {
        let mut next = 0;
        for seat in benches.as_flattened_mut() {
            self.sit(seat, job, &mut next);
            // SAFETY: it has just been seated.
            unsafe { self.step(seat) };
        }
        let ([mut bench, mut waiting], mut left) = (benches.each_mut(), job.tallies.len());
        while left > 0 {
            for seat in bench.iter_mut().filter(|_| Self::STAGED) {
                self.fetch(&seat.slots, &mut seat.fetched);
            }
            // Each look is a long chain, so all are begun before any result is used.
            let mut looks = [[self.lanes.splat(0); 2]; SEATS];
            for at in 0..SEATS {
                self.prefetch(&waiting[at]);
                looks[at] = self.look(&bench[at]);
            }
            for (seat, look) in bench.iter_mut().zip(looks) {
                // SAFETY: the look is its own, and it would have been reseated if full.
                unsafe { self.arrive(seat, look) };
            }
            for seat in bench.iter_mut() {
                seat.turns += 1;
                let over = seat.top.wrapping_sub(1) >= STACK || seat.found > HITS;
                if (over || seat.turns > TURNS) && seat.board < job.tallies.len() {
                    // SAFETY: the hits are from the job's table.
                    let tally = unsafe {
                        job.seen.tally_on(self.lanes, job.table, &mut seat.hits, seat.found)
                    };
                    job.tallies[seat.board] = (seat.top == 0).then_some(tally);
                    self.sit(seat, job, &mut next);
                    left -= 1;
                }
            }
            for seat in bench.iter_mut() {
                // SAFETY: it would have been reseated if its stack were full, and an idle one is empty.
                unsafe { self.step(seat) };
            }
            std::mem::swap(&mut bench, &mut waiting);
        }
    }

    /// Gives the seat the `next` board. If there is none, the seat is left to idle.
    #[inline(always)]
    fn sit(&self, seat: &mut Seat, job: &Job, next: &mut usize) {
        let l = self.lanes;
        let rest = job.boards.get(*next * self.cells..).unwrap_or_default();
        (seat.top, seat.found, seat.board, seat.turns) = (self.cells.min(rest.len()), 0, *next, 0);
        *next += 1;
        // No step leads to a cell past the board's own, so those may hold anything.
        let mut last = [0; CELLS];
        let board = rest.first_chunk().unwrap_or_else(|| {
            last[..rest.len()].copy_from_slice(rest);
            &last
        });
        l.learn_order::<CELLS, LETTERS>(&mut seat.cells_with, board);
        *seat.steps.first_chunk_mut().expect("there is a step for each cell") =
            std::array::from_fn::<_, CELLS, _>(|cell| {
                let above = if Self::ONE_STEP_TABLE { self.neighbours[cell] << 6 } else { 0 };
                above | u32::from(board[cell])
            });
        l.store(&mut seat.nodes, l.splat(0));
        l.store(&mut seat.untried, l.splat(0));
        seat.nodes[L::LANES..][..32].fill(ROOT);
        seat.untried[L::LANES..][..32].copy_from_slice(&self.first);
        if !Self::PACKED {
            seat.free[L::LANES..][..32].fill(u32::MAX);
        }
    }

    /// The top entries each take their lowest untried cell.
    ///
    /// # Safety
    ///
    /// The seat has at most `STACK` entries.
    #[inline(always)]
    unsafe fn step(&self, seat: &mut Seat) {
        let (l, from) = (self.lanes, seat.top);
        // SAFETY: the caller's promise, which spares every bounds check below.
        unsafe { std::hint::assert_unchecked(from <= STACK) };
        let (nodes, untried) = (l.load(&seat.nodes[from..]), l.load(&seat.untried[from..]));
        let rest = l.and(untried, l.add(untried, l.splat(u32::MAX)));
        let taken = l.without(untried, rest);
        let cell = l.bit_position(taken);
        let step = l.pick(&seat.steps[..CELLS.next_power_of_two()], cell);
        let bases = l.and(l.shift_right(nodes, 8), l.splat(base(u32::MAX)));
        l.store(&mut seat.slots, l.add(bases, l.and(step, l.splat(Table::HOLE.into()))));
        let neighbours = if Self::ONE_STEP_TABLE {
            l.shift_right(step, 6)
        } else {
            l.pick(&self.neighbours, cell)
        };

        let to = from.max(L::LANES);
        let (more, count) = l.nonzero(if Self::PACKED { l.shift_left(rest, 16) } else { rest });
        if Self::PACKED {
            let free = l.without(l.shift_right(untried, 16), taken);
            l.store(&mut seat.reach, l.or(l.shift_left(free, 16), l.and(free, neighbours)));
        } else {
            let free = l.load(&seat.free[from..]);
            l.store(&mut seat.stepped_free, l.without(free, taken));
            l.store(&mut seat.reach, l.and(free, neighbours));
            l.store(&mut seat.free[to..], l.compress(free, more));
        }
        l.store(&mut seat.nodes[to..], l.compress(nodes, more));
        l.store(&mut seat.untried[to..], l.compress(rest, more));
        seat.top = to - L::LANES + count;
    }

    /// Asks for the nodes of the upper lanes, which are the deepest and so the least likely cached.
    #[inline(always)]
    fn prefetch(&self, seat: &Seat) {
        for &slot in &seat.slots[L::LANES / 2..L::LANES] {
            prefetch(self.table, slot as usize);
        }
    }

    /// Loads the nodes that the entries stepped to. Plain loads beat a gather on many CPUs.
    #[inline(always)]
    fn fetch(&self, slots: &[u32; MAX_LANES], nodes: &mut [u64; MAX_LANES]) {
        for (node, &slot) in nodes.iter_mut().zip(slots).take(L::LANES) {
            // SAFETY: each entry's base is 0, the root's or a node's, and a base plus a letter is a
            // slot. The read is volatile only so that it is not made part of a gather.
            *node = unsafe {
                let node = self.table.as_ptr().add(slot as usize);
                if Self::STAGED { node.read_volatile() } else { node.read() }
            };
        }
    }

    /// The nodes that the entries stepped to, and the cells that each can go on to.
    #[inline(always)]
    fn look(&self, seat: &Seat) -> [L::Vector; 2] {
        let (l, mut own) = (self.lanes, [0; MAX_LANES]);
        if !Self::STAGED {
            self.fetch(&seat.slots, &mut own);
        }
        let (letters, nodes) = l.halves(if Self::STAGED { &seat.fetched } else { &own });
        let wanted = l.shuffle_bits::<CELLS, LETTERS>(letters, &seat.cells_with);
        let free = l.splat(if Self::PACKED { !0xFFFF } else { 0 });
        [nodes, l.and(l.load(&seat.reach), l.or(wanted, free))]
    }

    /// Notes the words among the nodes of a look, and keeps those that can go on.
    ///
    /// # Safety
    ///
    /// The look is of this seat since its last step, and the seat has room for a vector of hits.
    #[inline(always)]
    unsafe fn arrive(&self, seat: &mut Seat, [nodes, untried]: [L::Vector; 2]) {
        let (l, top, found) = (self.lanes, seat.top, seat.found);
        // SAFETY: a step never adds to the stack, and the caller promises the room.
        unsafe {
            std::hint::assert_unchecked(top <= STACK);
            std::hint::assert_unchecked(found <= HITS);
        }
        let to = top + L::LANES;
        let (more, count) =
            l.nonzero(if Self::PACKED { l.shift_left(untried, 16) } else { untried });
        l.store(&mut seat.nodes[to..], l.compress(nodes, more));
        l.store(&mut seat.untried[to..], l.compress(untried, more));
        if !Self::PACKED {
            l.store(&mut seat.free[to..], l.compress(l.load(&seat.stepped_free), more));
        }
        seat.top += count;

        let (words, count) = l.top_bit(nodes);
        l.store(&mut seat.hits[found..], l.compress(nodes, words));
        seat.found += count;
    }
}
