//! Counts the walks that spell a string on a square torus, with a pass over the grid for each letter.

pub fn count(rows: &[&[u8]], query: &[u8]) -> u64 {
    let side = rows.len();
    // For each cell, the walks that end there and spell the letters so far.
    let first_letters = |row: &&[u8]| row.iter().map(|&tile| u64::from(tile == query[0])).collect();
    let mut walks: Vec<Vec<u64>> = rows.iter().map(first_letters).collect();
    let mut next_walks = walks.clone();
    // The sums over three rows, with a column more at each end for the wrap.
    let mut sums = vec![0; side + 2];

    for &letter in &query[1..] {
        for (row, (tiles, next_row)) in rows.iter().zip(&mut next_walks).enumerate() {
            let above = &walks[(row + side - 1) % side];
            let here = &walks[row];
            let below = &walks[(row + 1) % side];
            let columns = above.iter().zip(here).zip(below);
            for (sum, ((top, middle), bottom)) in sums[1..].iter_mut().zip(columns) {
                *sum = top + middle + bottom;
            }
            sums[0] = sums[side];
            sums[side + 1] = sums[1];

            let from_neighbours = sums
                .array_windows()
                .zip(here)
                .map(|([left, centre, right], own)| left + centre + right - own);
            for ((next, arriving), &tile) in next_row.iter_mut().zip(from_neighbours).zip(*tiles) {
                // A mask in place of a branch lets the compiler use vectors.
                *next = arriving & u64::from(tile == letter).wrapping_neg();
            }
        }
        std::mem::swap(&mut walks, &mut next_walks);
    }
    walks.iter().flatten().sum()
}
