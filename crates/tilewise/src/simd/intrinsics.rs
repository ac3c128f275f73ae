//! What the implementations of [`Lanes`](super::Lanes) for real instruction sets share.

/// Defines methods whose bodies call intrinsics, on a type that proves that the CPU has them.
///
/// A body must call no intrinsic that takes a pointer, and do nothing else that is unsafe.
macro_rules! intrinsics {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty $body:block)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $result {
            // SAFETY: only `detect` makes a `self`, and only if the CPU has the instructions that
            // the body uses. Those work on registers, so they need nothing else.
            unsafe { $body }
        }
    )*};
}
pub(super) use intrinsics;

/// For each mask of eight lanes, the numbers of its lanes in order, and then zeros.
///
/// A CPU with no instruction to compress a vector permutes it by a row of this table.
pub(super) const fn compress_permutations() -> [[u32; 8]; 256] {
    let mut table = [[0; 8]; 256];
    let mut mask = 0;
    while mask < table.len() {
        let mut rest = mask;
        let mut position = 0;
        while rest != 0 {
            table[mask][position] = rest.trailing_zeros();
            rest &= rest - 1;
            position += 1;
        }
        mask += 1;
    }
    table
}
