//! Users' text, made safe to show.

use std::borrow::Cow;

/// `text` with its control characters escaped, so that it cannot steer a terminal.
///
/// ```
/// assert_eq!(tilewise::render::printable("a\x1b[2J"), "a\\u{1b}[2J");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    // A test with no early exit becomes vector code, which matters for megabytes of JSON.
    let is_plain_ascii = text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    if is_plain_ascii || !text.contains(needs_escape) {
        return text.into();
    }
    let mut safe = String::new();
    for c in text.chars() {
        if needs_escape(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe.into()
}

fn needs_escape(c: char) -> bool {
    match c {
        // The line and paragraph separators, and the marks that change the direction of text.
        '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => true,
        // XML forbids these two.
        '\u{FFFE}' | '\u{FFFF}' => true,
        _ => c.is_control(),
    }
}
