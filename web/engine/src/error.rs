//! The library's errors, as JavaScript's.

use wasm_bindgen::prelude::*;

pub type Result<T> = std::result::Result<T, Thrown>;

/// The message of an error that a method throws.
pub struct Thrown(String);

impl Thrown {
    pub fn new(message: impl ToString) -> Self {
        Self(message.to_string())
    }
}

impl From<tilewise::Error> for Thrown {
    fn from(error: tilewise::Error) -> Self {
        // A remedy is left out if the page has no control for its option.
        Self(error.worded(|option, _example| match option {
            "wrap" => Some("the Wrapping menu".into()),
            _ => None,
        }))
    }
}

impl From<tsify::Error> for Thrown {
    fn from(error: tsify::Error) -> Self {
        Self::new(error)
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        JsError::new(&thrown.0).into()
    }
}
