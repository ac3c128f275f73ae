//! Settings files in TOML.

use serde::de::DeserializeOwned;

use super::{line_at, quote};
use crate::error::refuse;
use crate::{Error, Result, limits};

/// Parses a file whose `format`, if it states one, is at most `newest`. An error names the line.
pub(crate) fn from_toml<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T> {
    #[derive(serde::Deserialize)]
    struct Version {
        format: Option<u32>,
    }
    limits::check_settings(text)?;
    // The version comes first, since a later format has keys that this one does not know.
    parse::<Version>(text)?.format.map_or(Ok(()), |format| check_format(format, newest))?;
    parse(text)
}

/// `text` with no byte-order mark and with LF line ends, since TOML has no line that ends in CR.
pub(crate) fn normalized(text: &str) -> String {
    text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n")
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    let text = normalized(text);
    toml::from_str(&text).map_err(|fault| {
        let cause = fault.message().trim().replace("unknown field", "unknown key");
        let cause = cause.replace("missing field", "missing key").replace('\n', "; ");
        let before = fault.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let heading = before.lines().map(str::trim).rfind(|line| line.starts_with('['));
        let needs_quotes =
            cause.starts_with("invalid unquoted key") || cause.ends_with("expected a string");
        let hint = match heading {
            _ if needs_quotes => "; put it in quotes".into(),
            _ if cause.starts_with("invalid type: string") => String::new(),
            Some(heading)
                if cause.starts_with("invalid type") || cause.starts_with("unknown key") =>
            {
                format!("; every key below {} belongs to it", quote(heading))
            }
            _ => String::new(),
        };
        let numbers = ["usize", "u8", "u32", "u64"].map(|name| format!("expected {name}"));
        let cause =
            numbers.iter().fold(cause, |all, one| all.replace(one, "expected a whole number"));
        let error = Error::input(cause.replace("a map", "a table, { key = value }") + &hint);
        match fault.span() {
            Some(span) => error.at_line(line_at(text.as_bytes(), span.start)),
            None => error,
        }
    })
}

/// Refuses a file that was written for a later release.
pub(crate) fn check_format(format: u32, newest: u32) -> Result<()> {
    if !(1..=newest).contains(&format) {
        refuse!("this file has format {format}, and this release reads format {newest}");
    }
    Ok(())
}
