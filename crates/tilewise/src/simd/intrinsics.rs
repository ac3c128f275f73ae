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
