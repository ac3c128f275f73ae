//! The compact storage of what lies on each cell.

/// A small number for each cell, row by row, such as the code of its tile.
///
/// Each takes one byte for as long as all of them fit in one.
#[derive(Debug, Clone)]
pub(crate) enum Codes {
    Narrow(Vec<u8>),
    Wide(Vec<u32>),
}

impl Default for Codes {
    fn default() -> Self {
        Self::Narrow(Vec::new())
    }
}

impl Codes {
    #[inline]
    pub fn get(&self, index: usize) -> u32 {
        match self {
            Self::Narrow(codes) => codes[index].into(),
            Self::Wide(codes) => codes[index],
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Narrow(codes) => codes.len(),
            Self::Wide(codes) => codes.len(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Appends `code`, and widens the others if it does not fit in a byte.
    #[inline]
    pub fn push(&mut self, code: u32) {
        match (&mut *self, u8::try_from(code)) {
            (Self::Narrow(codes), Ok(code)) => codes.push(code),
            (Self::Narrow(codes), Err(_)) => {
                let widened = codes.iter().map(|&narrow| narrow.into());
                *self = Self::Wide(widened.chain([code]).collect());
            }
            (Self::Wide(codes), _) => codes.push(code),
        }
    }

    /// Replaces each code by its entry in `new_codes`.
    pub fn renumbered(&self, new_codes: &[u32]) -> Self {
        match self {
            Self::Narrow(codes) if new_codes.iter().all(|&code| code <= u8::MAX.into()) => {
                Self::Narrow(codes.iter().map(|&code| new_codes[usize::from(code)] as u8).collect())
            }
            _ => Self::Wide(self.iter().map(|code| new_codes[code as usize]).collect()),
        }
    }
}
