//! Slow, obvious versions of what the engines share, and random puzzles to try them on.

use rand::RngExt;
use strum::VariantArray;

use crate::grid::Adjacency;
use crate::random::{Random, stream};
use crate::{Cell, Geometry, Grid, Moves, Size, Tile, Wrap};

/// Runs `test` with `cases` seeds, and names the one that fails. `TILEWISE_CASES` multiplies them.
pub fn for_seeds(cases: u64, mut test: impl FnMut(&mut Random)) {
    /// Prints its seed if a panic drops it.
    struct SeedReporter(u64);
    impl Drop for SeedReporter {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("the failing seed is {}", self.0);
            }
        }
    }
    let times = std::env::var("TILEWISE_CASES").map_or(1, |times| times.parse().unwrap());
    for seed in 0..cases * times {
        let _reporter = SeedReporter(seed);
        test(&mut stream(seed, 0));
    }
}

/// One of `choices`, each as likely as the others.
pub fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.random_range(0..choices.len())]
}

/// A grid of these tiles, in which "." is a hole.
pub fn grid_of(random: &mut Random, rows: usize, columns: usize, tiles: &[&str]) -> Grid {
    let size = Size::new(rows, columns).unwrap();
    let cells = (0..size.cells()).map(|_| match pick(random, tiles) {
        "." => None,
        text => Some(Tile::new(text)),
    });
    Grid::of_tiles(size, cells)
}

/// Any geometry that a grid of this many rows can have. The defaults are twice as likely.
pub fn any_geometry(random: &mut Random, rows: usize) -> Geometry {
    let moves = pick(random, &[&[Moves::default()], Moves::VARIANTS].concat());
    let size = Size::new(rows, 1).unwrap();
    let mut wraps = [&[Wrap::default()], Wrap::VARIANTS].concat();
    wraps.retain(|&wrap| Adjacency::new(size, Geometry::new(moves, wrap)).is_ok());
    Geometry::new(moves, pick(random, &wraps))
}

/// The cell that is `down` and `right` of `from`, if there is one and it is not `from`.
fn shifted(size: Size, wrap: Wrap, from: Cell, (down, right): (i64, i64)) -> Option<Cell> {
    let along = |at: usize, by: i64, length: usize, wraps: bool| {
        let to = at as i64 + by;
        (wraps || (0..length as i64).contains(&to)).then(|| to.rem_euclid(length as i64) as usize)
    };
    let (rows_wrap, columns_wrap) = match wrap {
        Wrap::None => (false, false),
        Wrap::Rows => (true, false),
        Wrap::Columns => (false, true),
        Wrap::Both => (true, true),
    };
    let row = along(from.row, down, size.rows(), rows_wrap)?;
    let column = along(from.column, right, size.columns(), columns_wrap)?;
    Some(Cell { row, column }).filter(|&to| to != from)
}

/// The cells that can follow `path`, in reading order.
///
/// This states each geometry a second time, and shares no code with `grid/geometry.rs`.
pub fn next_cells(size: Size, geometry: Geometry, path: &[Cell]) -> Vec<Cell> {
    let last = path[path.len() - 1];
    let step = |from, by| shifted(size, geometry.wrap, from, by);
    let is_move = |&(down, right): &(i64, i64)| match geometry.moves {
        Moves::King => down.abs().max(right.abs()) == 1,
        Moves::Rook => down.abs() + right.abs() == 1,
        Moves::Knight => (down * right).abs() == 2,
        Moves::Hex if down == 0 => right.abs() == 1,
        Moves::Hex => {
            let diagonal = if last.row % 2 == 1 { 1 } else { -1 };
            down.abs() == 1 && (right == 0 || right == diagonal)
        }
        Moves::Line => {
            down.abs().max(right.abs()) == 1
                && path.windows(2).all(|pair| step(pair[0], (down, right)) == Some(pair[1]))
        }
    };
    let nearby = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
    let mut cells: Vec<Cell> = nearby.filter(is_move).filter_map(|by| step(last, by)).collect();
    cells.sort();
    cells.dedup();
    cells
}

/// Every path that spells `word`, in reading order. Tiles and word are in small letters.
pub fn paths(grid: &Grid, geometry: Geometry, reuse: bool, word: &str) -> Vec<Vec<Cell>> {
    let mut found = Vec::new();
    // Each path to try, with the letters that its last cell and any later ones must spell.
    let mut open: Vec<_> = grid.cells().map(|cell| (vec![cell], word)).collect();
    while let Some((path, rest)) = open.pop() {
        let rest = match grid.tile(path[path.len() - 1]).map(Tile::text) {
            Some("?") => rest.strip_prefix(|_| true),
            Some(text) => rest.strip_prefix(text),
            None => None,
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
        if !next.is_empty() {
            path.push(pick(random, &next));
        }
    }
    let spelling = |cell| match grid.tile(cell).map(Tile::text) {
        None | Some("?") => "a",
        Some(text) => text,
    };
    path.into_iter().map(spelling).collect()
}
