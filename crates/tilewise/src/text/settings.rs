//! Reads settings files in TOML, and rewords the parser's errors for people who do not write Rust.

use serde::de::DeserializeOwned;

use super::{line_at, quote, without_bom};
use crate::error::refuse;
use crate::{Error, Result, limits};

/// The parser's phrases, and the ones that the user is shown.
const REWORDINGS: [(&str, &str); 8] = [
    ("unknown field", "unknown key"),
    ("missing field", "missing key"),
    ("\n", "; "),
    ("expected usize", "expected a whole number"),
    ("expected u8", "expected a whole number"),
    ("expected u32", "expected a whole number"),
    ("expected u64", "expected a whole number"),
    ("a map", "a table, { key = value }"),
];

/// Parses a file whose `format`, if it states one, is at most `newest`. An error names the line.
pub(crate) fn from_toml<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T> {
    #[derive(serde::Deserialize)]
    struct Version {
        format: Option<u32>,
    }
    limits::check_settings(text)?;
    let text = normalized(text);
    // The format is checked first, since a later one has keys that this release does not know.
    if let Some(format) = parse::<Version>(&text)?.format {
        check_format(format, newest)?;
    }
    parse(&text)
}

/// Refuses a file that was written for a later release.
pub(crate) fn check_format(format: u32, newest: u32) -> Result<()> {
    if !(1..=newest).contains(&format) {
        let known = if newest == 1 { "format 1".into() } else { format!("formats 1 to {newest}") };
        refuse!("this file has format {format}, and this release reads {known}");
    }
    Ok(())
}

/// `text` with no byte-order mark and with LF line ends, since TOML has no line that ends in CR.
pub(crate) fn normalized(text: &str) -> String {
    without_bom(text).replace("\r\n", "\n").replace('\r', "\n")
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| reworded(&error, text))
}

fn reworded(error: &toml::de::Error, text: &str) -> Error {
    let mut cause = error.message().trim().to_string();
    for (phrase, plain) in REWORDINGS {
        cause = cause.replace(phrase, plain);
    }
    let offset = error.span().map(|span| span.start);
    let text_before = offset.and_then(|offset| text.get(..offset)).unwrap_or_default();
    if let Some(hint) = hint(&cause, text_before) {
        cause = format!("{cause}; {hint}");
    }
    match offset {
        Some(offset) => Error::input(cause).at_line(line_at(text.as_bytes(), offset)),
        None => Error::input(cause),
    }
}

/// Advice on two usual slips: a string without quotes, and a top-level key below a `[table]` header.
fn hint(cause: &str, text_before: &str) -> Option<String> {
    if cause.starts_with("invalid unquoted key") || cause.ends_with("expected a string") {
        return Some("put it in quotes".into());
    }
    let has_wrong_type =
        cause.starts_with("invalid type") && !cause.starts_with("invalid type: string");
    if !has_wrong_type && !cause.starts_with("unknown key") {
        return None;
    }
    let header = text_before.lines().map(str::trim).rfind(|line| line.starts_with('['))?;
    Some(format!("every key below {} belongs to it", quote(header)))
}
