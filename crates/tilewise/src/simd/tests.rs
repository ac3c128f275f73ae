//! Vector operations against doing each lane by itself.

use rand::RngExt;

use super::{Kernel, LaneJob, Lanes, MAX_LANES};
use crate::random::Random;
use crate::testing::for_seeds;

struct Trial<'a, const BITS: usize, const WIDTH: usize>(&'a mut Random);

impl<const BITS: usize, const WIDTH: usize> LaneJob for Trial<'_, BITS, WIDTH> {
    fn run<L: Lanes>(self, l: L) -> bool {
        let source = |_| Some(self.0.random_range(0..36)).filter(|&s| s < WIDTH as u8);
        let sources: [u8; BITS] = std::array::from_fn(source).map(|s| s.unwrap_or(63));
        let values: [u32; MAX_LANES] = std::array::from_fn(|_| self.0.random());
        let (mut order, mut shuffled) = (bytemuck::Zeroable::zeroed(), [0; MAX_LANES]);
        l.learn_order::<BITS, WIDTH>(&mut order, &sources);
        l.store(&mut shuffled, l.shuffle_bits::<BITS, WIDTH>(l.load(&values), &order));
        for (value, shuffled) in values.into_iter().zip(shuffled).take(L::LANES) {
            let bit = |at: usize| (u64::from(value) >> sources[at] & 1) << at;
            assert_eq!(u64::from(shuffled), (0..BITS).map(bit).sum::<u64>(), "{sources:?}");
        }
        true
    }
}

#[test]
fn every_kernel_shuffles_as_moving_each_bit_does() {
    for_seeds(200, |random| {
        for kernel in Kernel::all() {
            kernel.run_on_lanes(Trial::<16, 27>(random));
            kernel.run_on_lanes(Trial::<16, 32>(random));
            kernel.run_on_lanes(Trial::<26, 27>(random));
            kernel.run_on_lanes(Trial::<32, 32>(random));
        }
    });
}
