//! JSON arrays, read an item at a time, so that a long one takes no memory.

use std::borrow::Cow;

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};

use super::fields::{is_space, trim};
use super::lines;
use crate::{Error, Result};

pub(crate) fn json_error(error: serde_json::Error) -> Error {
    let cause = error.to_string();
    let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
    Error::input(format!("bad JSON at column {}: {cause}", error.column())).at_line(error.line())
}

/// The JSON array that `text` holds, if it holds one. A line that `is_aside`, such as a comment or a
/// fence, is left empty, so that an error names the right line.
pub(super) fn array_in(text: &str, is_aside: impl Fn(&str) -> bool) -> Option<Cow<'_, str>> {
    let kept = || lines(text).map(|(_, line)| if is_aside(trim(line)) { "" } else { line });
    let mut signs = kept().flat_map(str::chars).filter(|&c| !is_space(c));
    (signs.next()? == '[').then_some(())?;
    // In a grid, `[{]` is a tile.
    let starts =
        matches!((signs.next()?, signs.next()), ('"' | '[', _) | ('{', Some('"')) | (']', None));
    starts.then_some(())?;
    Some(match lines(text).any(|(_, line)| is_aside(trim(line))) {
        true => kept().flat_map(|line| [line, "\n"]).collect(),
        false => text.into(),
    })
}

/// Calls `found` with each item of the array that `text` is.
pub(super) fn each_item<'a, T: Deserialize<'a>>(
    text: &'a str,
    mut found: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let (mut json, mut outcome) = (serde_json::Deserializer::from_str(text), Ok(()));
    let read = json.deserialize_seq(Items(&mut |item| {
        outcome = found(item);
        outcome.is_ok()
    }));
    outcome.and_then(|()| read.and_then(|()| json.end()).map_err(json_error))
}

/// Takes an item, and says whether to go on.
struct Items<'f, T>(&'f mut dyn FnMut(T) -> bool);

impl<'a, T: Deserialize<'a>> Visitor<'a> for Items<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            if !(self.0)(item) {
                return Err(de::Error::custom("the item was refused"));
            }
        }
        Ok(())
    }
}
