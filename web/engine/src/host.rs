//! Errors and notes, in JavaScript's terms.

use std::collections::BTreeMap;
use std::path::Path;

use tilewise::{Encoding, Error, Result};
use tilewise_requests::{Host, Notes};

/// The message of an error in the input.
pub type Thrown = String;

/// Options of the other front ends that are about files, which the package never reads.
const OPTIONS_OF_FILES: [&str; 2] = ["dictionary", "queries"];

pub struct JsHost {
    notes: Notes,
    /// What a program's own users call the options that they can set.
    option_names: Option<BTreeMap<String, String>>,
}

impl JsHost {
    pub fn new(option_names: Option<BTreeMap<String, String>>) -> Self {
        Self { notes: Notes::default(), option_names }
    }

    pub fn take_notes(&self) -> Vec<String> {
        self.notes.take()
    }

    pub fn message_of(&self, error: &Error) -> Thrown {
        error.worded(|option, value| self.spell_option(option, value))
    }
}

impl Host for JsHost {
    fn note(&self, note: String) {
        self.notes.note(note);
    }

    /// A name that is no preset's comes here, as if it were a file's.
    fn read(&self, _path: &Path, _encoding: Encoding) -> Result<String> {
        Err(Error::input("nothing built in has this name; give a file's text as { text }"))
    }

    fn spell_option(&self, option: &str, value: &str) -> Option<String> {
        if OPTIONS_OF_FILES.contains(&option) {
            return None;
        }
        let option = camel_case(option);
        match &self.option_names {
            Some(names) => names.get(&option).cloned(),
            None if value.is_empty() => Some(format!("{option}: true")),
            None if value.parse::<f64>().is_ok() => Some(format!("{option}: {value}")),
            None => Some(format!("{option}: {value:?}")),
        }
    }
}

/// `min_length` becomes `minLength`.
pub fn camel_case(name: &str) -> String {
    let mut words = name.split(['_', '-']);
    let mut joined = words.next().unwrap_or_default().to_owned();
    for word in words {
        let mut letters = word.chars();
        joined.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        joined.extend(letters);
    }
    joined
}
