//! NumPy arrays of the shape (boards, rows, columns), with a number for each tile.

use numpy::{Element, PyArray3, PyArrayMethods, PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;
use tilewise::Size;

use crate::errors::{Exception, Result};

/// An array, borrowed from Python. `_batches.py` converts any other type of number to one of these.
pub enum CodeArray<'py> {
    Narrow(PyReadonlyArray3<'py, u8>),
    Wide(PyReadonlyArray3<'py, u32>),
    Signed(PyReadonlyArray3<'py, i64>),
}

/// An array's numbers, board after board.
#[derive(Clone, Copy)]
pub enum Codes<'a> {
    Narrow(&'a [u8]),
    Wide(&'a [u32]),
    Signed(&'a [i64]),
}

impl<'py> CodeArray<'py> {
    /// A derived `FromPyObject` would word an error for each type that it passes, which takes longer
    /// than scoring a board.
    pub fn new(array: &Bound<'py, PyAny>) -> PyResult<Self> {
        Ok(if let Ok(array) = array.cast::<PyArray3<u8>>() {
            Self::Narrow(array.try_readonly()?)
        } else if let Ok(array) = array.cast::<PyArray3<u32>>() {
            Self::Wide(array.try_readonly()?)
        } else {
            Self::Signed(array.cast::<PyArray3<i64>>()?.try_readonly()?)
        })
    }

    /// The size of a board, and the numbers of all the boards.
    pub fn read(&self) -> Result<(Size, Codes<'_>)> {
        match self {
            Self::Narrow(array) => read(array, Codes::Narrow),
            Self::Wide(array) => read(array, Codes::Wide),
            Self::Signed(array) => read(array, Codes::Signed),
        }
    }
}

fn read<'a, T: Element>(
    array: &'a PyReadonlyArray3<T>,
    as_codes: fn(&'a [T]) -> Codes<'a>,
) -> Result<(Size, Codes<'a>)> {
    let size = Size::new(array.shape()[1], array.shape()[2])?;
    match array.as_slice() {
        Ok(items) if array.is_c_contiguous() => Ok((size, as_codes(items))),
        // `_batches.py` copies any such array.
        _ => Err(Exception::input("the array is not one aligned block")),
    }
}

impl Codes<'_> {
    pub fn len(self) -> usize {
        match self {
            Self::Narrow(codes) => codes.len(),
            Self::Wide(codes) => codes.len(),
            Self::Signed(codes) => codes.len(),
        }
    }

    pub fn get(self, index: usize) -> i64 {
        match self {
            Self::Narrow(codes) => codes[index].into(),
            Self::Wide(codes) => codes[index].into(),
            Self::Signed(codes) => codes[index],
        }
    }

    pub fn slice(self, range: std::ops::Range<usize>) -> Self {
        match self {
            Self::Narrow(codes) => Self::Narrow(&codes[range]),
            Self::Wide(codes) => Self::Wide(&codes[range]),
            Self::Signed(codes) => Self::Signed(&codes[range]),
        }
    }

    /// The type is chosen outside the loop, so that the compiler can vectorise it.
    #[inline]
    pub fn for_each(self, mut visit: impl FnMut(i64)) {
        match self {
            Self::Narrow(codes) => codes.iter().for_each(|&code| visit(code.into())),
            Self::Wide(codes) => codes.iter().for_each(|&code| visit(code.into())),
            Self::Signed(codes) => codes.iter().for_each(|&code| visit(code)),
        }
    }

    /// Whether some code is ASCII punctuation that is no tile, such as the `/` between rows.
    pub fn has_punctuation(self) -> bool {
        let mut found = false;
        self.for_each(|code| {
            let byte = u8::try_from(code);
            found |= matches!(byte, Ok(b' ' | b',' | b'/' | b':' | b';' | b'[' | b']' | b'|'));
        });
        found
    }
}
