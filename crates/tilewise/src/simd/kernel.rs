//! Finds the instruction sets that this CPU has, and runs code that is compiled for one of them.

use std::sync::OnceLock;

#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")))]
use super::Lanes;
#[cfg(test)]
use super::emulated::Emulated;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
use super::neon::Neon;
use super::{EightLanes, VectorJob};
#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512};
use crate::Result;
use crate::error::refuse;

/// Which build of the hot loops runs. Each is for an instruction set that this CPU is known to have.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Kernel {
    /// Scalar code, for any CPU.
    Portable,
    #[cfg(test)]
    Emulated,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(Neon),
}

impl Kernel {
    /// The kernels that this CPU can run, the fastest last.
    pub fn all() -> Vec<Self> {
        let kernels = [
            #[cfg(test)]
            Some(Self::Emulated),
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Neon::detect().map(Self::Neon),
        ];
        kernels.into_iter().flatten().collect()
    }

    /// The fastest kernel, or the one that `TILEWISE_KERNEL` names. The variable is read only once.
    pub fn chosen() -> Result<Self> {
        static CHOSEN: OnceLock<Result<Kernel>> = OnceLock::new();
        CHOSEN.get_or_init(Self::choose).clone()
    }

    fn choose() -> Result<Self> {
        let forced = std::env::var_os("TILEWISE_KERNEL").unwrap_or_default();
        let is_allowed = |kernel: &Self| forced.is_empty() || forced == kernel.name();
        match Self::all().into_iter().rfind(is_allowed) {
            Some(kernel) => Ok(kernel),
            None => refuse!(
                "TILEWISE_KERNEL is \"{}\", but this CPU runs only: {}",
                forced.display(),
                kernels().join(", ")
            ),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(test)]
            Self::Emulated => "emulated",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon(_) => "neon",
        }
    }

    /// Runs ordinary code, which the compiler may optimise with this kernel's instructions.
    ///
    /// That holds only for code that is inlined here, so mark `work` and what it calls
    /// `#[inline(always)]`.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        match self {
            Self::Portable => work(),
            #[cfg(test)]
            Self::Emulated => work(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(lanes) => lanes.run(work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(lanes) => lanes.run(work),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon(lanes) => lanes.run(work),
        }
    }

    /// As [`run`](Self::run), for long code that gains from bit instructions but not from wide
    /// vectors. AVX-512 shares AVX2's copy of `work`, which keeps the binary smaller.
    #[inline(always)]
    pub fn run_scalar<R>(self, work: impl FnOnce() -> R) -> R {
        self.run_with_eight_lanes(
            #[inline(always)]
            |_| work(),
        )
    }

    /// As [`run_scalar`](Self::run_scalar), for code that tests eight values at once.
    #[inline(always)]
    pub fn run_with_eight_lanes<R>(self, work: impl FnOnce(EightLanes) -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if !matches!(self, Self::Portable)
            && let Some(lanes) = Avx2::detect()
        {
            return lanes.run(
                #[inline(always)]
                || work(EightLanes::Avx2(lanes)),
            );
        }
        work(EightLanes::Baseline)
    }

    /// Whether [`run_on_vectors`](Self::run_on_vectors) has any to offer.
    pub fn has_vectors(self) -> bool {
        !matches!(self, Self::Portable)
    }

    /// Offers `job` this kernel's vectors. Returns false if there are none, or if the job declines.
    pub fn run_on_vectors(self, job: impl VectorJob) -> bool {
        match self {
            Self::Portable => {
                // On a CPU with no vector kernel, this is the only use of `job`.
                drop(job);
                false
            }
            #[cfg(test)]
            Self::Emulated => job.run(Emulated),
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
