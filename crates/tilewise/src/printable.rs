//! Users' text, made safe to show.

use std::borrow::Cow;

/// `text` with its control characters escaped, so that it cannot steer a terminal.
///
/// ```
/// assert_eq!(tilewise::render::printable("a\x1b[2J"), "a\\u{1b}[2J");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
    };
    if !text.contains(steers) {
        return text.into();
    }
    let mut safe = String::new();
    for c in text.chars() {
        if steers(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe.into()
}
