//! The fields of a line from a spreadsheet or a pasted table.

use std::borrow::Cow;

use crate::Result;
use crate::error::refuse;

pub(super) const DELIMITERS: [char; 4] = ['\t', ',', ';', '|'];

/// Trims white space, and the invisible characters that pasting leaves behind.
pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{2060}' | '\u{1A}')
}

pub(super) fn is_number(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
        && text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.,%eE ".contains(&byte))
        && !text.starts_with(['e', 'E'])
}

/// Whether the line is the rule under a table's header, or a fence around pasted text.
pub(super) fn is_rule(line: &str) -> bool {
    let line = trim(line);
    let drawn = line.bytes().all(|byte| b"-=+|: ".contains(&byte));
    line.starts_with("```") || drawn && line.contains(['|', '+']) && line.contains(['-', '='])
}

/// The characters of `line` that lie outside quotes and brackets, with their offsets.
pub(super) fn unquoted(line: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut hidden_until, mut closers_left) = (0, [true; 2]);
    line.char_indices().filter(move |&(at, c)| {
        if at < hidden_until {
            return false;
        }
        if let Some(pair) = ['"', '['].iter().position(|&opener| opener == c)
            && closers_left[pair]
        {
            match line[at + 1..].find(['"', ']'][pair]) {
                Some(length) => hidden_until = at + length + 2,
                None => closers_left[pair] = false,
            }
        }
        at >= hidden_until
    })
}

/// The delimiter that occurs most in `lines`, if any does. A tab counts only between other text.
pub(super) fn commonest_delimiter<'a>(lines: impl Iterator<Item = &'a str>) -> Option<char> {
    let mut counts = [0usize; DELIMITERS.len()];
    for (_, c) in lines.map(trim).filter(|line| line.contains(DELIMITERS)).flat_map(unquoted) {
        if let Some(which) = DELIMITERS.iter().position(|&delimiter| delimiter == c) {
            counts[which] += 1;
        }
    }
    let most = counts.into_iter().zip(DELIMITERS).rev().max_by_key(|&(count, _)| count);
    most.filter(|&(count, _)| count > 0).map(|(_, delimiter)| delimiter)
}

pub(super) struct Field<'a> {
    pub text: Cow<'a, str>,
    pub quoted: bool,
}

/// The trimmed fields of `line`, under CSV's quoting.
pub(super) fn fields(
    line: &str,
    delimiter: char,
) -> impl Iterator<Item = Result<Field<'_>>> + Clone {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let (field, after) = match first_field(rest.take()?, delimiter) {
            Ok(split) => split,
            Err(error) => return Some(Err(error)),
        };
        rest = after;
        Some(Ok(field))
    })
}

fn first_field(line: &str, delimiter: char) -> Result<(Field<'_>, Option<&str>)> {
    if let [tile, next, ..] = *line.as_bytes()
        && tile.is_ascii_alphanumeric()
        && char::from(next) == delimiter
    {
        return Ok((Field { text: line[..1].into(), quoted: false }, Some(&line[2..])));
    }
    let split = |text| match str::split_once(text, delimiter) {
        Some((field, rest)) => (trim(field), Some(rest)),
        None => (trim(text), None),
    };
    let Some(inside) = line.trim_start_matches(|c| c != delimiter && is_space(c)).strip_prefix('"')
    else {
        let (text, rest) = split(line);
        return Ok((Field { text: text.into(), quoted: false }, rest));
    };
    let mut end = 0;
    loop {
        let Some(length) = inside[end..].find('"') else { refuse!("a quote is never closed") };
        end += length;
        if !inside[end + 1..].starts_with('"') {
            break;
        }
        end += 2;
    }
    let (stray, rest) = split(&inside[end + 1..]);
    if !stray.is_empty() {
        refuse!("{} follows a closing quote", super::quote(stray));
    }
    let text = trim(&inside[..end]);
    let text = if text.contains('"') { text.replace("\"\"", "\"").into() } else { text.into() };
    Ok((Field { text, quoted: true }, rest))
}
