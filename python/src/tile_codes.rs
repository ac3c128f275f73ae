//! What the numbers in an array of tiles stand for.

use std::borrow::Cow;

use pyo3::prelude::*;

use crate::code_array::Codes;
use crate::errors::{Exception, Result};

/// Every ASCII character in order, so that such a tile needs no string of its own.
const ASCII: &str = {
    const BYTES: [u8; 128] = {
        let mut bytes = [0; 128];
        let mut code = 0;
        while code < bytes.len() {
            bytes[code] = code as u8;
            code += 1;
        }
        bytes
    };
    match str::from_utf8(&BYTES) {
        Ok(text) => text,
        Err(_) => unreachable!(),
    }
};
const LETTERS_A_TO_Z: i64 = 26;

/// The tile of each code.
pub enum TileCodes {
    /// 0 to 25 are a to z.
    Letters,
    /// A code is a code point. NumPy stores an empty string as 0, so that is a hole.
    Characters,
    /// A code is an index into this list.
    Listed(Vec<String>),
}

impl TileCodes {
    /// How to read numbers that a caller gave for tiles. They must all be of one kind.
    pub fn of_numbers(numbers: Codes) -> Result<Self> {
        let mut least = i64::MAX;
        let mut most = i64::MIN;
        numbers.for_each(|number| {
            least = least.min(number);
            most = most.max(number);
        });
        if least >= 0 && most < LETTERS_A_TO_Z {
            Ok(Self::Letters)
        } else if least > i64::from(b' ') && most <= i64::from(u32::from(char::MAX)) {
            Ok(Self::Characters)
        } else {
            Err(Exception::input(
                "numbers for tiles are code points, or all from 0 to 25 for a to z",
            ))
        }
    }

    /// The tiles as a byte each, if all of them are ASCII letters.
    pub fn ascii_letters(&self, codes: Codes) -> Option<String> {
        let offset = match self {
            Self::Letters => i64::from(b'a'),
            Self::Characters => 0,
            Self::Listed(_) => return None,
        };
        let mut bytes = Vec::with_capacity(codes.len());
        codes.for_each(|code| bytes.push(u8::try_from(code + offset).unwrap_or(0)));
        String::from_utf8(bytes).ok().filter(|text| text.bytes().all(|b| b.is_ascii_alphabetic()))
    }

    /// The text of a tile, as `Grid::from_tiles` takes it. A code that stands for nothing gives a
    /// NUL, which no grid takes.
    #[inline]
    pub fn text(&self, code: i64) -> Cow<'_, str> {
        match self {
            Self::Letters => character(code + i64::from(b'a')),
            Self::Characters if code == 0 => "".into(),
            Self::Characters => character(code),
            Self::Listed(texts) => texts.get(code as usize).map_or("\0", String::as_str).into(),
        }
    }
}

#[inline]
fn character(code: i64) -> Cow<'static, str> {
    let index = code as usize;
    match ASCII.get(index..=index) {
        Some(text) => text.into(),
        None => char::from_u32(code as u32).unwrap_or('\0').to_string().into(),
    }
}

/// The letters that numbers stand for: code points, or 0 to 25 for a to z.
#[pyfunction]
pub fn letters_of(numbers: Vec<i64>) -> Result<Vec<String>> {
    let codes = TileCodes::of_numbers(Codes::Signed(&numbers))?;
    Ok(numbers.iter().map(|&number| codes.text(number).into_owned()).collect())
}
