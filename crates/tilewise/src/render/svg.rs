//! What all drawings share: their colours, their frame, and the escaping of text.

use std::fmt;

use crate::printable::printable;

/// The colour of text and lines.
pub(super) const INK: &str = "#22303c";
/// The colour of a path or a curve.
pub(super) const ACCENT: &str = "#d9480f";
const BACKGROUND: &str = "#fbfaf7";

/// Some elements, with no document around them, and the pixels that they take.
#[derive(Debug, Clone)]
pub(super) struct Drawing {
    pub width: usize,
    pub height: usize,
    pub elements: String,
}

/// `text`, safe as the content of an element or as an attribute's value in either kind of quotes.
///
/// XML has no way to write most control characters, so they are spelled out first.
pub(super) fn escaped(text: &str) -> String {
    html_escape::encode_quoted_attribute(&printable(text)).into_owned()
}

/// What `draw` writes.
pub(super) fn drawn(draw: impl FnOnce(&mut String) -> fmt::Result) -> String {
    let mut svg = String::new();
    draw(&mut svg).expect("writing to a string cannot fail");
    svg
}

/// A whole image around the elements in `body`. `title` is plain text.
pub(super) fn document(width: usize, height: usize, title: &str, body: &str) -> String {
    let title = escaped(title);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"system-ui, sans-serif\" \
         text-anchor=\"middle\" fill=\"{INK}\" data-tilewise-format=\"1\">\n\
         <title>{title}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"{BACKGROUND}\"/>\n\
         {body}</svg>\n"
    )
}
