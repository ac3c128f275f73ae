//! JSON arrays, read an item at a time, so that a long one takes no memory.

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};

use crate::{Error, Result};

pub(crate) fn json_error(error: serde_json::Error) -> Error {
    let cause = error.to_string();
    let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
    Error::input(format!("bad JSON at column {}: {cause}", error.column())).at_line(error.line())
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
