//! Every public path, signature, field, variant and trait of the release.
//!
//! Nothing here runs: the test is that it compiles. A plain function is assigned to a pointer of
//! its released type. A generic one is called from a function with its released signature.

#![allow(dead_code)]
#![allow(clippy::needless_lifetimes, clippy::type_complexity, reason = "signatures are spelt out")]

use std::panic::{RefUnwindSafe, UnwindSafe};

/// The traits that the compiler gives to a type, and that a new private field can take away.
trait AutoTraits: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> AutoTraits for T {}

/// Compiles if the type implements each of the traits.
macro_rules! implements {
    ($type:ty: $($trait:path),+) => {
        const _: () = {
            const fn check<T: $($trait +)+>() {}
            check::<$type>();
        };
    };
}

/// Compiles if the struct has these public fields. It may have others.
macro_rules! has_fields {
    ($struct:ident { $($field:ident: $type:ty),+ }) => {
        $(const _: fn($struct) -> $type = |value| value.$field;)+
    };
}

/// Compiles if the struct can be built from these public fields alone.
macro_rules! has_only_fields {
    ($struct:ident { $($field:ident: $type:ty),+ }) => {
        const _: fn($($type),+) -> $struct = |$($field),+| $struct { $($field),+ };
    };
}

mod contest;
mod match3;
mod render;
mod root;
mod search;
mod walks;
mod words;
