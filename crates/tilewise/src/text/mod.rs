//! Users' text, read and checked once, at the edge.

mod decode;
mod fields;
mod fold;
mod grid_forms;
mod grid_reader;
mod json;
mod settings;
mod word_list;

pub use decode::Encoding;
pub(crate) use decode::LineStream;
#[cfg(feature = "files")]
pub(crate) use decode::load;
pub(crate) use fold::Alphabet;
pub use fold::Folding;
pub use grid_reader::GridReader;
pub(crate) use json::json_error;
pub(crate) use settings::{check_format, from_toml, normalized};
pub(crate) use word_list::{WordList, entries};

/// The start of `text` in quotes, short enough for a message.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// `count` and the noun in its right number.
pub(crate) fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The lines of `text`, numbered from 1, whether they end in LF, CRLF or CR.
pub(crate) fn lines(mut text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).map_while(move |number| {
        if text.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
        let (line, rest) = text.split_at(end);
        text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or("");
        Some((number, line))
    })
}

/// The number of the line that holds the byte at `offset`.
pub(crate) fn line_at(bytes: &[u8], offset: usize) -> usize {
    let breaks = memchr::memchr2_iter(b'\n', b'\r', &bytes[..offset.min(bytes.len())]);
    1 + breaks.filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n')).count()
}

/// Whether `test` holds for every byte. Testing a block at a time lets the compiler use vectors.
#[inline]
pub(crate) fn all_bytes(bytes: &[u8], test: impl Fn(u8) -> bool) -> bool {
    bytes.chunks(4096).all(|block| block.iter().fold(true, |all, &byte| all & test(byte)))
}
