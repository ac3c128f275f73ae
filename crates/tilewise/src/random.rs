//! Random choices that follow from a seed alone, on every platform.

use rand::SeedableRng;

/// The generator behind every seed. Unlike `rand`'s standard one, its output is fixed for good.
pub(crate) type Random = rand_chacha::ChaCha8Rng;

/// One of a seed's many independent streams, so that each piece of work can have its own.
pub(crate) fn stream(seed: u64, number: u64) -> Random {
    let mut random = Random::seed_from_u64(seed);
    random.set_stream(number);
    random
}
