//! The vector operations of every kernel, against working on one lane or byte at a time.

use bytemuck::Zeroable;
use rand::RngExt;

use super::{BitShuffle, Block, BytePositions, Kernel, Lanes, MAX_LANES, NO_SOURCE, VectorJob};
use crate::random::Random;
use crate::testing::for_seeds;

/// Checks one random shuffle of bits.
struct CheckShuffle<'a, const OUTPUT_BITS: usize, const INPUT_BITS: usize>(&'a mut Random);

impl<const OUTPUT_BITS: usize, const INPUT_BITS: usize> VectorJob
    for CheckShuffle<'_, OUTPUT_BITS, INPUT_BITS>
{
    fn run<L: Lanes>(self, lanes: L) -> bool {
        let random = self.0;
        let mut sources = [NO_SOURCE; OUTPUT_BITS];
        for source in &mut sources {
            if random.random_ratio(5, 6) {
                *source = random.random_range(0..INPUT_BITS as u8);
            }
        }
        let inputs: [u32; MAX_LANES] = std::array::from_fn(|_| random.random());

        let mut shuffle = BitShuffle::zeroed();
        lanes.prepare_shuffle(&mut shuffle, &sources, INPUT_BITS);
        let shuffled = lanes.shuffle_bits(lanes.load(&inputs), &shuffle, OUTPUT_BITS, INPUT_BITS);
        let mut outputs = [0; MAX_LANES];
        lanes.store(&mut outputs, shuffled);

        for lane in 0..L::LANES {
            let mut expected = 0;
            for (bit, &source) in sources.iter().enumerate() {
                if source != NO_SOURCE {
                    expected |= (inputs[lane] >> source & 1) << bit;
                }
            }
            assert_eq!(outputs[lane], expected, "{sources:?}");
        }
        true
    }
}

#[test]
fn every_vector_kernel_shuffles_as_moving_each_bit_does() {
    for_seeds(200, |random| {
        for kernel in Kernel::all() {
            let were_checked = [
                kernel.run_on_vectors(CheckShuffle::<16, 27>(random)),
                kernel.run_on_vectors(CheckShuffle::<16, 32>(random)),
                kernel.run_on_vectors(CheckShuffle::<26, 27>(random)),
                kernel.run_on_vectors(CheckShuffle::<32, 32>(random)),
            ];
            let has_vectors = !matches!(kernel, Kernel::Portable);
            assert_eq!(were_checked, [has_vectors; 4], "{kernel:?}");
        }
    });
}

#[test]
fn every_kernel_finds_a_byte_as_comparing_each_does() {
    for_seeds(100, |random| {
        let distinct_bytes = random.random_range(1..=40);
        let mut blocks = vec![Block::default(); random.random_range(0..10)];
        for byte in bytemuck::cast_slice_mut::<Block, u8>(&mut blocks) {
            *byte = random.random_range(0..distinct_bytes);
        }
        let bytes: &[u8] = bytemuck::cast_slice(&blocks);
        let expected: Vec<u32> =
            (0..bytes.len() as u32).filter(|&position| bytes[position as usize] == 0).collect();
        for kernel in Kernel::all() {
            let mut positions = BytePositions::default();
            positions.find(kernel, &blocks, 0);
            assert_eq!(*positions, expected, "{kernel:?}");
        }
    });
}

/// A kernel that is never detected would be skipped by every other test.
#[test]
fn the_kernels_include_each_instruction_set_of_the_cpu() {
    let names = super::kernels();
    assert!(names.contains(&"portable"));
    #[cfg(target_arch = "x86_64")]
    {
        assert_eq!(names.contains(&"avx2"), is_x86_feature_detected!("avx2"));
        assert_eq!(names.contains(&"avx512"), is_x86_feature_detected!("avx512vl"));
    }
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    assert!(names.contains(&"neon"));
}
