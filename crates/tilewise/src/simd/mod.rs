//! CPU detection, and the small vector layer that kernels are written on.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod pages;
#[cfg(test)]
mod plain;
mod search;
mod shuffle;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

pub(crate) use pages::Pages;
pub(crate) use search::{Block, Places};
pub(crate) use shuffle::BitOrder;

use crate::Result;
use crate::error::refuse;

/// A set of instructions that this CPU is known to have.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Kernel {
    Portable,
    #[cfg(test)]
    Plain,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(neon::Neon),
}

impl Kernel {
    /// All that this CPU can run, the fastest last.
    pub fn all() -> Vec<Self> {
        let kernels = [
            #[cfg(test)]
            Some(Self::Plain),
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Self::Avx512),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            neon::Neon::detect().map(Self::Neon),
        ];
        kernels.into_iter().flatten().collect()
    }

    /// The fastest, or the one that `TILEWISE_KERNEL` names.
    pub fn chosen() -> Result<Self> {
        static CHOSEN: OnceLock<Result<Kernel>> = OnceLock::new();
        let choose = || {
            let forced = std::env::var_os("TILEWISE_KERNEL").unwrap_or_default();
            let wanted = |kernel: &Self| forced.is_empty() || forced == kernel.name();
            match Self::all().into_iter().rfind(wanted) {
                Some(kernel) => Ok(kernel),
                None => refuse!(
                    "TILEWISE_KERNEL is \"{}\", but this CPU runs only: {}",
                    forced.display(),
                    kernels().join(", ")
                ),
            }
        };
        CHOSEN.get_or_init(choose).clone()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(test)]
            Self::Plain => "plain",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon(_) => "neon",
        }
    }

    /// Runs plain code, compiled for this kernel's instructions as far as it is `#[inline(always)]`.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        match self {
            Self::Portable => work(),
            #[cfg(test)]
            Self::Plain => work(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(lanes) => lanes.run(work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(lanes) => lanes.run(work),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon(lanes) => lanes.run(work),
        }
    }

    /// As [`run`](Self::run), for long code that gains from bit instructions and not from wide
    /// vectors, and so is compiled one time fewer.
    #[inline(always)]
    pub fn run_scalar<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if let Some(lanes) = avx2::Avx2::detect().filter(|_| !matches!(self, Self::Portable)) {
            return lanes.run(work);
        }
        work()
    }

    /// Runs `job` on this kernel's vectors. Returns whether it has any.
    pub fn run_on_lanes(self, job: impl LaneJob) -> bool {
        match self {
            Self::Portable => {
                drop(job);
                false
            }
            #[cfg(test)]
            Self::Plain => job.run(plain::Plain),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(lanes) => job.run(lanes),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(lanes) => job.run(lanes),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon(lanes) => job.run(lanes),
        }
    }
}

/// The name of the kernel in use: the fastest that this CPU has, unless the environment variable
/// `TILEWISE_KERNEL` names another. It is an error if that names one which the CPU lacks.
///
/// ```
/// assert!(tilewise::kernels().contains(&tilewise::kernel()?));
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn kernel() -> Result<&'static str> {
    Kernel::chosen().map(Kernel::name)
}

/// The names of all the kernels that this CPU can run. They give the same results.
pub fn kernels() -> Vec<&'static str> {
    Kernel::all().into_iter().map(Kernel::name).collect()
}

/// Asks for `items[index]` to be cached, on the CPUs where that is known to pay. Any index will do.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 CPU has the instruction, and it faults on no address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast()) }
    }
}

/// Work that is written once for every kind of vector.
#[cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), allow(dead_code))]
pub(crate) trait LaneJob {
    /// Returns whether the job was done.
    fn run<L: Lanes>(self, lanes: L) -> bool;
}

/// The most lanes that any vector has.
pub(crate) const MAX_LANES: usize = 16;

/// Operations on vectors of `u32`. A value of this type proves that the CPU has them.
pub(crate) trait Lanes: Copy {
    type Vector: bytemuck::Pod;
    /// A choice among the lanes.
    type Choice: Copy;
    const LANES: usize;

    /// Runs `work` with the instructions enabled.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    fn splat(self, value: u32) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn shift_left(self, a: Self::Vector, bits: u32) -> Self::Vector;
    fn shift_right(self, a: Self::Vector, bits: u32) -> Self::Vector;
    /// Each lane shifted left by its own number of `bits`, which is below 32.
    fn shift_each(self, a: Self::Vector, bits: Self::Vector) -> Self::Vector;
    /// `a` in the lanes where `test` is 0, and 0 in the others.
    fn where_zero(self, test: Self::Vector, a: Self::Vector) -> Self::Vector;
    /// The position of each lane's only set bit, in the low five bits. Any value for a lane of 0.
    fn bit_position(self, a: Self::Vector) -> Self::Vector;
    /// `table[index % table.len()]`, for a table of 16 or 32 entries.
    fn pick(self, table: &[u32], index: Self::Vector) -> Self::Vector;
    /// The low halves and the high halves of the first values.
    fn halves(self, values: &[u64; MAX_LANES]) -> (Self::Vector, Self::Vector);

    /// The lanes that are not 0, and their number.
    fn nonzero(self, a: Self::Vector) -> (Self::Choice, usize);
    /// The lanes whose top bit is set, and their number.
    fn top_bit(self, a: Self::Vector) -> (Self::Choice, usize);
    /// The chosen lanes, moved to the front. The rest hold copies of any lanes, or 0.
    fn compress(self, a: Self::Vector, choice: Self::Choice) -> Self::Vector;

    /// Sets the `order` in which bit `i` is taken from bit `sources[i]`. Each source is below
    /// `WIDTH`, which is at most 32, or else is 63 for a bit that stays clear.
    #[inline(always)]
    fn learn_order<const BITS: usize, const WIDTH: usize>(
        self,
        order: &mut BitOrder,
        sources: &[u8; BITS],
    ) {
        order.learn_sets(self, sources, WIDTH);
    }

    /// Each lane's bits, in an `order` that was learned with the same `BITS` and `WIDTH`.
    #[inline(always)]
    fn shuffle_bits<const BITS: usize, const WIDTH: usize>(
        self,
        a: Self::Vector,
        order: &BitOrder,
    ) -> Self::Vector {
        order.by_sets(self, a, WIDTH)
    }

    /// A bit for each byte of `block` that is `byte`.
    #[inline(always)]
    fn equal_bytes(self, block: &Block, byte: u8) -> u64 {
        search::equal_bytes(block, byte)
    }

    #[inline(always)]
    fn sum(self, a: Self::Vector) -> u32 {
        bytemuck::cast_slice(&[a]).iter().fold(0, |sum, &lane| u32::wrapping_add(sum, lane))
    }

    #[inline(always)]
    fn load(self, values: &[u32]) -> Self::Vector {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&values[..Self::LANES]))
    }

    #[inline(always)]
    fn store(self, values: &mut [u32], a: Self::Vector) {
        bytemuck::cast_slice_mut(&mut values[..Self::LANES])
            .copy_from_slice(bytemuck::bytes_of(&a));
    }
}

/// Defines methods of [`Lanes`] whose bodies are intrinsics that touch no memory.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! intrinsics {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $result {
            // SAFETY: `self` exists only if the CPU has the instructions, and they follow no pointer.
            unsafe { $body }
        }
    )*};
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use intrinsics;

/// For each choice among `N` lanes, the chosen lanes in order.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
const fn chosen_lanes<const N: usize, const CHOICES: usize>() -> [[u32; N]; CHOICES] {
    let (mut table, mut choice) = ([[0; N]; CHOICES], 0);
    while choice < CHOICES {
        let (mut rest, mut at) = (choice, 0);
        while rest != 0 {
            table[choice][at] = rest.trailing_zeros();
            (rest, at) = (rest & (rest - 1), at + 1);
        }
        choice += 1;
    }
    table
}
