//! Settings files in TOML.

use serde::de::DeserializeOwned;

use super::line_at;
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
        let error = Error::input(cause.replace("missing field", "missing key").replace('\n', "; "));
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
