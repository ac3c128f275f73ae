//! Finds the longest run after one swap, by trying every swap.

/// Up, down, left and right, as steps in rows and columns.
const DIRECTIONS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// Brings each neighbour's tile to each cell, and measures the runs through it. That is the answer
/// wherever some swap betters the longest run, as on a large random board.
pub fn longest_run(rows: &[&[u8]]) -> usize {
    let tile_at = |row: usize, column: usize, (down, right): (isize, isize), distance: isize| {
        let tiles = rows.get(row.wrapping_add_signed(down * distance))?;
        tiles.get(column.wrapping_add_signed(right * distance))
    };
    let mut longest = 0;
    for (row, tiles) in rows.iter().enumerate() {
        for (column, own) in tiles.iter().enumerate() {
            let neighbours = DIRECTIONS.map(|direction| tile_at(row, column, direction, 1));
            // In each direction, the length of the run that starts at the neighbour.
            let runs = [0, 1, 2, 3].map(|side| {
                let is_alike = |&distance: &isize| {
                    tile_at(row, column, DIRECTIONS[side], distance) == neighbours[side]
                };
                neighbours[side].map_or(0, |_| 1 + (2..).take_while(is_alike).count())
            });
            for source in (0..4).filter(|&side| neighbours[side].is_some_and(|tile| tile != own)) {
                let joined_run = |side: usize| {
                    let joins = side != source && neighbours[side] == neighbours[source];
                    runs[side] * usize::from(joins)
                };
                let vertical = joined_run(0) + joined_run(1);
                let horizontal = joined_run(2) + joined_run(3);
                longest = longest.max(1 + vertical.max(horizontal));
            }
        }
    }
    longest
}
