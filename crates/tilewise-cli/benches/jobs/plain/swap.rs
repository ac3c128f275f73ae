//! Finds the longest run after one swap, by trying every swap.

/// Up, down, left and right, as steps in rows and columns.
const DIRECTIONS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// Brings each neighbour's tile to each cell, and measures the runs through it. A run that is
/// there already counts too, as on a large board some swap leaves it whole.
pub fn longest_run(rows: &[&[u8]]) -> usize {
    // A border of zeros gives every cell four neighbours.
    let stride = rows[0].len() + 2;
    let mut tiles = vec![0; (rows.len() + 2) * stride];
    for (row, row_tiles) in rows.iter().enumerate() {
        tiles[(row + 1) * stride + 1..][..row_tiles.len()].copy_from_slice(row_tiles);
    }
    let offsets = DIRECTIONS.map(|(down, right)| down * stride as isize + right);
    let runs = offsets.map(|offset| runs_towards(&tiles, offset));

    let mut longest = runs.iter().flatten().copied().max().unwrap();
    for cell in (0..tiles.len()).filter(|&cell| tiles[cell] != 0) {
        let neighbours = offsets.map(|offset| cell.wrapping_add_signed(offset));
        for source in 0..4 {
            let moved = tiles[neighbours[source]];
            if moved == 0 || moved == tiles[cell] {
                continue;
            }
            let joined_run = |side: usize| {
                let joins = side != source && tiles[neighbours[side]] == moved;
                runs[side][neighbours[side]] * u16::from(joins)
            };
            let vertical = joined_run(0) + joined_run(1);
            let horizontal = joined_run(2) + joined_run(3);
            longest = longest.max(1 + vertical.max(horizontal));
        }
    }
    longest.into()
}

/// For each cell, the length of the run that starts there and goes on by `offset`.
fn runs_towards(tiles: &[u8], offset: isize) -> Vec<u16> {
    let mut runs = vec![0; tiles.len()];
    for order in 0..tiles.len() {
        let cell = if offset < 0 { order } else { tiles.len() - 1 - order };
        if tiles[cell] != 0 {
            let next = cell.wrapping_add_signed(offset);
            runs[cell] = 1 + runs[next] * u16::from(tiles[next] == tiles[cell]);
        }
    }
    runs
}
