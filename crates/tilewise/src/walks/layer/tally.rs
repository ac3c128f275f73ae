//! Running sums of any size, which cost little while they fit 64 bits.

use num_bigint::BigUint;

/// Each sum is its small part plus its large part.
pub(in crate::walks) struct Tally {
    small: Vec<u64>,
    /// It is empty until some sum outgrows its small part.
    large: Vec<BigUint>,
}

impl Tally {
    /// This many sums, all 0.
    pub fn new(len: usize) -> Self {
        Self { small: vec![0; len], large: Vec::new() }
    }

    #[inline(always)]
    pub fn add_product(&mut self, index: usize, one: u64, other: u64) {
        let sum = u128::from(one) * u128::from(other) + u128::from(self.small[index]);
        match u64::try_from(sum) {
            Ok(sum) => self.small[index] = sum,
            Err(_) => {
                self.small[index] = 0;
                self.add_large(index, &sum.into());
            }
        }
    }

    #[inline(never)]
    pub fn add_large(&mut self, index: usize, addend: &BigUint) {
        self.large.resize(self.small.len(), BigUint::ZERO);
        self.large[index] += addend;
    }

    /// Adds each sum of `other` to the sum at the next of the `indexes`.
    pub fn add_at(&mut self, indexes: impl Iterator<Item = usize>, other: &Self) {
        for (other_index, index) in indexes.enumerate() {
            self.add_product(index, other.small[other_index], 1);
            if let Some(large) = other.large.get(other_index) {
                self.add_large(index, large);
            }
        }
    }

    pub fn into_sums(self) -> impl Iterator<Item = BigUint> {
        let mut large_parts = self.large.into_iter();
        self.small.into_iter().map(move |small| match large_parts.next() {
            Some(large) => large + small,
            None => small.into(),
        })
    }
}
