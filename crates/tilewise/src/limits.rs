//! The sizes past which input is refused.

use crate::Result;
use crate::error::refuse;

pub(crate) const CELLS: usize = 100_000_000;
pub(crate) const WORDS: usize = 10_000_000;
pub(crate) const WORD_LETTERS: usize = 1_000;
pub(crate) const QUERY_LETTERS: usize = 100_000;
/// No real letter has more, so a text with more for each letter is refused before it is folded.
pub(crate) const LETTER_BYTES: usize = 100;
pub(crate) const FILE_BYTES: usize = 1 << 30;
pub(crate) const PICTURE_CELLS: usize = 1_000_000;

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

/// Rules, levels and dice are small, and parsing takes many times their length in memory.
pub(crate) fn check_settings(text: &str) -> Result<()> {
    if text.len() > 4 << 20 {
        refuse!("the text is past the limit of 4 MiB for rules, a level or dice");
    }
    Ok(())
}

/// Refuses large work for which there is no memory, since a failed allocation would abort.
pub(crate) fn check_memory(bytes: usize) -> Result<()> {
    let mut probe = Vec::<u8>::new();
    if bytes > 16 << 20 && probe.try_reserve_exact(bytes).is_err() {
        refuse!("there is not enough memory: this needs about {} MB more", bytes / 1_000_000);
    }
    std::hint::black_box(probe);
    Ok(())
}
