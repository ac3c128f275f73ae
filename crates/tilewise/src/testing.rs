//! Slow, obvious versions of what the engines share, and random puzzles to try them on.

use rand::RngExt;

use crate::random::{Random, stream};
use crate::{Cell, Geometry, Grid, Moves, Size, Tile, Wrap};

/// Runs `test` with `cases` seeds, and names the one that fails. `TILEWISE_CASES` multiplies them.
pub fn for_seeds(cases: u64, mut test: impl FnMut(&mut Random)) {
    struct Reporter(u64);
    impl Drop for Reporter {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("the failing seed is {}", self.0);
            }
        }
    }
    let times = std::env::var("TILEWISE_CASES").map_or(1, |times| times.parse().unwrap());
    for seed in 0..cases * times {
        let _reporter = Reporter(seed);
        test(&mut stream(seed, 0));
    }
}

pub fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.random_range(0..choices.len())]
}

/// A grid of these tiles, in which "." is a hole.
pub fn grid_of(random: &mut Random, rows: usize, columns: usize, tiles: &[&str]) -> Grid {
    let all =
        (0..rows * columns).map(|_| Some(pick(random, tiles)).filter(|&t| t != ".").map(Tile::new));
    Grid::of_tiles(Size::new(rows, columns).unwrap(), all)
}

pub fn any_geometry(random: &mut Random, rows: usize) -> Geometry {
    use Moves::*;
    let moves = pick(random, &[King, King, Rook, Knight, Hex, Line]);
    let wraps = [Wrap::None, Wrap::None, Wrap::Columns, Wrap::Rows, Wrap::Both];
    Geometry::new(moves, pick(random, &wraps[..if moves == Hex && rows % 2 == 1 { 3 } else { 5 }]))
}

/// The cell that is `down` and `right` of `from`, if there is one.
fn shifted(size: Size, wrap: Wrap, from: Cell, (down, right): (i64, i64)) -> Option<Cell> {
    let along = |at: usize, by: i64, length: usize, wraps: bool| {
        let to = at as i64 + by;
        (wraps || (0..length as i64).contains(&to)).then(|| to.rem_euclid(length as i64) as usize)
    };
    let row = along(from.row, down, size.rows(), matches!(wrap, Wrap::Rows | Wrap::Both))?;
    let column =
        along(from.column, right, size.columns(), matches!(wrap, Wrap::Columns | Wrap::Both))?;
    Some(Cell { row, column }).filter(|&to| to != from)
}

/// The cells that can follow `path`, in reading order.
pub fn next_cells(size: Size, geometry: Geometry, path: &[Cell]) -> Vec<Cell> {
    let last = path[path.len() - 1];
    let step = |from, by| shifted(size, geometry.wrap, from, by);
    let is_move = |&(down, right): &(i64, i64)| match geometry.moves {
        Moves::King => down.abs().max(right.abs()) == 1,
        Moves::Rook => down.abs() + right.abs() == 1,
        Moves::Knight => (down * right).abs() == 2,
        Moves::Hex if down == 0 => right.abs() == 1,
        Moves::Hex => {
            down.abs() == 1 && [0, if last.row % 2 == 1 { 1 } else { -1 }].contains(&right)
        }
        Moves::Line => {
            down.abs().max(right.abs()) == 1
                && path.windows(2).all(|pair| step(pair[0], (down, right)) == Some(pair[1]))
        }
    };
    let offsets = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
    let mut cells: Vec<Cell> = offsets.filter(is_move).filter_map(|by| step(last, by)).collect();
    cells.sort();
    cells.dedup();
    cells
}

/// Every path that spells `word`, in reading order. Tiles and word are in small letters.
pub fn paths(grid: &Grid, geometry: Geometry, reuse: bool, word: &str) -> Vec<Vec<Cell>> {
    let mut found = Vec::new();
    let mut open: Vec<_> = grid.cells().map(|cell| (vec![cell], word)).collect();
    while let Some((path, rest)) = open.pop() {
        let rest = match grid.tile(path[path.len() - 1]).map(Tile::text) {
            Some("?") => rest.strip_prefix(|_| true),
            text => text.and_then(|text| rest.strip_prefix(text)),
        };
        match rest {
            Some("") => found.push(path),
            Some(rest) => {
                let next = next_cells(grid.size(), geometry, &path).into_iter();
                let free = next.filter(|cell| reuse || !path.contains(cell));
                open.extend(free.map(|cell| ([&path[..], &[cell]].concat(), rest)));
            }
            None => {}
        }
    }
    found.sort();
    found
}

/// What a random walk of up to `cells` spells, with an "a" for a hole or a blank.
pub fn spelled_walk(random: &mut Random, grid: &Grid, geometry: Geometry, cells: usize) -> String {
    let mut path = vec![grid.size().cell(random.random_range(0..grid.size().cells()))];
    for _ in 1..cells {
        let next = next_cells(grid.size(), geometry, &path);
        path.extend((!next.is_empty()).then(|| pick(random, &next)));
    }
    path.into_iter()
        .map(|cell| grid.tile(cell).map(Tile::text).filter(|&t| t != "?").unwrap_or("a"))
        .collect()
}
