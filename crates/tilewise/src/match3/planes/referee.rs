//! The rules of a move: what clears, which specials are made and set off, and what it counts for.

use super::board::{Board, Swaps, Triples};
use super::deal::Bag;
use super::frame::Frame;
use super::plane::Plane;
use crate::match3::design::{BLOCKERS, Cascade, Design, JELLY, Place, SCORE, TILES, Way};
use crate::match3::{Special, Square};

/// The waves of one move, or `None` if the tiles never came to rest.
pub(in crate::match3) type Waves = Option<u32>;

const WAVES: u32 = 1000;

/// One level's rules, for boards of `N` words a plane.
#[derive(Debug)]
pub(in crate::match3) struct Referee<const N: usize> {
    pub design: Design,
    pub(super) frame: Frame<N>,
    pub(super) bag: Bag,
    /// The layout, before its random tiles are dealt.
    pub(super) start: Board<N>,
    makes_specials: bool,
    has_layers: bool,
    goal_colors: Vec<u8>,
}

/// What a wave hits.
struct Blast<const N: usize> {
    cells: Plane<N>,
    /// The specials that have had their effect.
    spent: Plane<N>,
}

impl<const N: usize> Referee<N> {
    pub fn new(design: Design) -> Self {
        let color_of = |&(count, _): &(usize, u64)| count.checked_sub(BLOCKERS).filter(|&c| c > 0);
        Self {
            frame: Frame::new(design.size, |cell| design.layout[cell].is_some()),
            bag: Bag::new(&design.weights),
            start: Board::new(&design.layout),
            makes_specials: design.makes.lines || design.makes.bombs || design.makes.color_bombs,
            has_layers: design.layout.iter().flatten().any(|s| s.jelly > 0 || s.blocker > 0),
            goal_colors: design.goals.iter().filter_map(color_of).map(|c| c as u8).collect(),
            design,
        }
    }

    /// On the largest planes this is long code, and a copy for each caller is slow to build.
    #[inline(always)]
    pub fn swaps(&self, board: &Board<N>) -> Swaps<N> {
        #[inline(never)]
        fn apart<const N: usize>(referee: &Referee<N>, board: &Board<N>) -> Swaps<N> {
            board.swaps(&referee.frame)
        }
        if const { N > 3 } { apart(self, board) } else { board.swaps(&self.frame) }
    }

    pub fn squares(&self, board: &Board<N>) -> Vec<Option<Square>> {
        let plain = |cell| Square { color: board.colors.get(cell), ..Square::default() };
        let mut squares: Vec<_> =
            (0..self.design.size.cells()).map(|cell| Some(plain(cell))).collect();
        let odd = board.any_special() | board.blockers.nonzero() | board.jelly.nonzero();
        odd.cells().for_each(|cell| squares[cell] = Some(board.square(cell)));
        (self.frame.all & !self.frame.present).cells().for_each(|cell| squares[cell] = None);
        squares
    }

    #[inline(always)]
    pub fn is_won(&self, board: &Board<N>) -> bool {
        self.design.goals.iter().all(|&(count, needed)| board.counts[count] >= needed)
    }

    /// Plays a legal swap to its end. Where `supply` gives 0, the cell stays empty.
    #[inline(always)]
    pub fn play(
        &self,
        board: &mut Board<N>,
        swap: [usize; 2],
        mut supply: impl FnMut() -> u8,
    ) -> Waves {
        board.swap(swap);
        let mut moved = Plane::of(swap[0]) | Plane::of(swap[1]);
        let mut blast = Blast { cells: Plane::NONE, spent: Plane::NONE };
        if (board.any_special() & moved).any() {
            self.combine(board, swap, &mut blast);
        }
        for wave in 1..=WAVES {
            let triples = board.triples(&self.frame);
            if !(triples.across | triples.down | blast.cells).any() {
                return Some(wave - 1);
            }
            self.clear(board, triples, moved, blast, wave);
            let empty = board.fall(&self.frame);
            board.fill(empty, &mut supply);
            (moved, blast) = (Plane::NONE, Blast { cells: Plane::NONE, spent: Plane::NONE });
        }
        None
    }

    #[inline(always)]
    fn clear(
        &self,
        board: &mut Board<N>,
        triples: Triples<N>,
        moved: Plane<N>,
        mut blast: Blast<N>,
        wave: u32,
    ) {
        let [across, down] = triples.runs(&self.frame);
        let matched = across | down;
        if ((matched | blast.cells) & board.any_special()).any() {
            self.set_off(board, matched, &mut blast);
        }
        let (cleared, points) = ((matched | blast.cells) & board.tiles(), self.design.points);
        let tiles = u64::from(cleared.count());
        let mut score = tiles * u64::from(points.tile);
        board.counts[TILES] += tiles;
        for &color in &self.goal_colors {
            let tiles = (cleared & board.colors.holding(color)).count();
            board.counts[BLOCKERS + usize::from(color)] += u64::from(tiles);
        }
        if self.has_layers {
            let jelly = u64::from(board.jelly.peel(cleared));
            let blockers = u64::from(board.blockers.peel(self.frame.beside(matched) | blast.cells));
            board.counts[JELLY] += jelly;
            board.counts[BLOCKERS] += blockers;
            score += jelly * u64::from(points.jelly) + blockers * u64::from(points.blocker);
        }
        board.specials.iter_mut().for_each(|plane| *plane &= !cleared);
        let mut made = Plane::NONE;
        if self.makes_specials {
            let fours = triples.across & triples.across.ahead(1)
                | triples.down & triples.down.ahead(self.frame.width);
            if (fours | across & down).any() {
                made = self.make_specials(board, triples, fours | across & down, moved);
                score += u64::from(made.count()) * u64::from(points.special);
            }
        }
        board.colors.keep((!cleared | made) & !board.special(Special::ColorBomb));
        let factor = if points.cascade == Cascade::Multiply { wave.into() } else { 1 };
        board.counts[SCORE] = board.counts[SCORE].saturating_add(score * factor);
    }

    /// Makes a special for each group of crossing runs that has one of the `seeds`. Returns where.
    fn make_specials(
        &self,
        board: &mut Board<N>,
        triples: Triples<N>,
        mut seeds: Plane<N>,
        moved: Plane<N>,
    ) -> Plane<N> {
        let (Design { makes, rules, .. }, width) = (&self.design, self.frame.width);
        let ways = [(triples.across, 1), (triples.down, width)];
        let fours = ways.map(|(threes, by)| threes & threes.ahead(by));
        let fives = fours[0] & fours[0].ahead(1) | fours[1] & fours[1].ahead(width);
        let [across, down] = triples.runs(&self.frame);
        let mut made = Plane::NONE;
        while let Some(seed) = seeds.cells().next() {
            let (mut group, mut before) = (Plane::of(seed), Plane::NONE);
            while group != before {
                before = group;
                for (threes, by) in ways {
                    let joins_next = threes | threes.behind(by);
                    group |= (group & joins_next).behind(by) | group.ahead(by) & joins_next;
                }
            }
            seeds &= !group;
            let crossings = group & across & down;
            let special = if makes.color_bombs && (group & fives).any() {
                Special::ColorBomb
            } else if makes.bombs && crossings.any() {
                Special::Bomb
            } else if makes.lines && (group & (fours[0] | fours[1])).any() {
                let along_row = (group & fours[0]).any() == (rules.line_clears == Way::Along);
                if along_row { Special::Row } else { Special::Column }
            } else {
                continue;
            };
            let at_moved =
                (group & moved).cells().next().filter(|_| rules.special_at == Place::Moved);
            let middle = || group.cells().nth((group.count() as usize - 1) / 2);
            let place =
                Plane::of(at_moved.or(crossings.cells().next()).or_else(middle).unwrap_or(seed));
            board.specials[special as usize - 1] |= place;
            made |= place;
        }
        made
    }

    /// Widens `blast` by every special that it or the `matched` cells reach, in turn.
    fn set_off(&self, board: &Board<N>, matched: Plane<N>, blast: &mut Blast<N>) {
        loop {
            let hit = (matched | blast.cells) & board.any_special() & !blast.spent;
            if !hit.any() {
                return;
            }
            blast.spent |= hit;
            blast.cells |= self.frame.rows_of(hit & board.special(Special::Row))
                | self.frame.columns_of(hit & board.special(Special::Column))
                | self.frame.around(hit & board.special(Special::Bomb));
            if (hit & board.special(Special::ColorBomb)).any() {
                let all =
                    (1..=self.design.weights.len() as u8).rev().map(|c| board.colors.holding(c));
                blast.cells |= all.max_by_key(|cells| cells.count()).unwrap_or(Plane::NONE);
            }
        }
    }

    /// The effect of swapping two specials, or a colour bomb and any tile. It centres on `b`.
    fn combine(&self, board: &mut Board<N>, [a, b]: [usize; 2], blast: &mut Blast<N>) {
        use Special::{Bomb, ColorBomb};
        let (frame, centre, both) = (&self.frame, Plane::of(b), Plane::of(a) | Plane::of(b));
        let cross = frame.rows_of(centre) | frame.columns_of(centre);
        let (first, second) = (board.square(a), board.square(b));
        let (cells, spent) = match (first.special, second.special) {
            (Some(ColorBomb), Some(ColorBomb)) => (frame.all, both),
            (Some(ColorBomb), other) | (other, Some(ColorBomb)) => {
                let alike = board.colors.holding(first.color | second.color);
                let plain = alike & !board.any_special();
                other.into_iter().for_each(|special| board.specials[special as usize - 1] |= plain);
                (alike, both & !alike)
            }
            (Some(Bomb), Some(Bomb)) => (frame.around(frame.around(centre)), both),
            (Some(Bomb), Some(_)) | (Some(_), Some(Bomb)) => (frame.around(cross), both),
            (Some(_), Some(_)) => (cross, both),
            _ => return,
        };
        *blast = Blast { cells: cells | both, spent };
    }
}
