//! Pieces of messages.

/// The most characters of a user's text that a message repeats.
const QUOTED_CHARS: usize = 40;

/// The start of `text` in quotes, short enough for a message.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// `count` and `noun`, as in "1 tile" or "3 tiles".
pub(crate) fn plural(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}
