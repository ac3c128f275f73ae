//! The neighbours of each cell, under each of the command's `--moves`.

use super::any_board::NeighbourLists;

/// Rows down, and columns to the right.
type Move = (isize, isize);

/// `wraps` joins both pairs of edges.
pub fn neighbour_lists(size: (usize, usize), moves: &str, wraps: bool) -> NeighbourLists {
    let nearby = || (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
    let lists_of = |is_move: &dyn Fn(usize, Move) -> bool| {
        let neighbours_of = |cell: usize| {
            let row = cell / size.1;
            let moves = nearby().filter(|&step| is_move(row, step));
            let mut cells: Vec<usize> =
                moves.filter_map(|step| destination(size, wraps, cell, step)).collect();
            cells.sort_unstable();
            cells.dedup();
            cells
        };
        (0..size.0 * size.1).map(neighbours_of).collect()
    };
    if moves == "line" {
        let directions = nearby().filter(|&step| allows("king", 0, step));
        directions.map(|direction| lists_of(&|_, step| step == direction)).collect()
    } else {
        vec![lists_of(&|row, step| allows(moves, row, step))]
    }
}

fn allows(moves: &str, row: usize, (down, right): Move) -> bool {
    match moves {
        "king" => down.abs().max(right.abs()) == 1,
        "rook" => down.abs() + right.abs() == 1,
        "knight" => (down * right).abs() == 2,
        "hex" if down == 0 => right.abs() == 1,
        "hex" => down.abs() == 1 && (right == 0 || right == if row % 2 == 1 { 1 } else { -1 }),
        _ => panic!("there are no moves called {moves}"),
    }
}

fn destination(
    (rows, columns): (usize, usize),
    wraps: bool,
    cell: usize,
    (down, right): Move,
) -> Option<usize> {
    let along = |from: usize, by: isize, length: usize| {
        let to = from as isize + by;
        let is_inside = (0..length as isize).contains(&to);
        (is_inside || wraps).then(|| to.rem_euclid(length as isize) as usize)
    };
    let next =
        along(cell / columns, down, rows)? * columns + along(cell % columns, right, columns)?;
    (next != cell).then_some(next)
}
