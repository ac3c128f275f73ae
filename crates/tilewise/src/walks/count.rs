//! The result of counting.

use std::fmt;

use num_bigint::BigUint;

/// A number of walks, of any size. It prints in decimal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Count {
    pub(super) walks: BigUint,
    pub(super) complete: bool,
}

impl Count {
    /// The number, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.walks).ok()
    }

    /// The number in base 256, the least significant byte first.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.walks.to_bytes_le()
    }

    /// Whether counting ran to its end. If it was stopped, these are only the walks found by then.
    pub fn is_complete(&self) -> bool {
        self.complete
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.walks.fmt(f)
    }
}
