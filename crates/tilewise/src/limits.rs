//! The sizes past which input is refused.

use crate::Result;
use crate::error::refuse;

/// The cells of a grid.
pub(crate) const CELLS: usize = 100_000_000;
/// The cells of a picture or a heat map.
pub(crate) const PICTURE_CELLS: usize = 1_000_000;
/// The words of a list, or the strings whose walks are counted.
pub(crate) const WORDS: usize = 10_000_000;
/// The letters of a word.
pub(crate) const WORD_LETTERS: usize = 1_000;
/// The letters of a string whose walks are counted.
pub(crate) const QUERY_LETTERS: usize = 100_000;
/// The bytes of a letter with its marks. No real letter comes near it, so it serves to refuse an
/// overlong text before the cost of folding it.
pub(crate) const LETTER_BYTES: usize = 100;
/// The bytes of a tile.
pub(crate) const TILE_BYTES: usize = WORD_LETTERS * LETTER_BYTES;
/// The bytes of a file that is read whole, or of one line of a file that is streamed.
pub(crate) const FILE_BYTES: usize = 1 << 30;
/// The bytes of rules, a level or dice. These are small, and parsing takes many times their length
/// in memory.
const SETTINGS_BYTES: usize = 4 << 20;

pub(crate) fn check_cells(cells: usize) -> Result<()> {
    if cells > CELLS {
        refuse!("the grid is past the limit of 100 million cells");
    }
    Ok(())
}

pub(crate) fn check_words(words: usize) -> Result<()> {
    if words > WORDS {
        refuse!("the list is past the limit of 10 million words");
    }
    Ok(())
}

pub(crate) fn check_file_bytes(bytes: u64) -> Result<()> {
    if bytes > FILE_BYTES as u64 {
        refuse!("the input is past the limit of 1 GiB");
    }
    Ok(())
}

pub(crate) fn check_settings(text: &str) -> Result<()> {
    if text.len() > SETTINGS_BYTES {
        refuse!("the text is past the limit of 4 MiB for rules, a level or dice");
    }
    Ok(())
}

/// Refuses large work for which there is no memory, since a failed allocation would abort.
pub(crate) fn check_memory(bytes: usize) -> Result<()> {
    /// Up to this much is assumed to be there, so that small work pays for no probe.
    const ASSUMED_BYTES: usize = 16 << 20;
    let mut probe = Vec::<u8>::new();
    if bytes > ASSUMED_BYTES && probe.try_reserve_exact(bytes).is_err() {
        refuse!("there is not enough memory: this needs about {} MB more", bytes / 1_000_000);
    }
    // The compiler may otherwise remove an allocation that is never used, and assume success.
    std::hint::black_box(probe);
    Ok(())
}
