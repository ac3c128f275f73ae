//! Choices that users make by name, such as a preset or a variant of an enum.

use crate::Result;
use crate::error::refuse;

/// The value that `name` picks from `choices`, in any letter case, or an error that lists them.
/// `what` is the noun for such a value, as in "unknown bot".
pub(crate) fn choose<T: Copy>(
    what: &str,
    name: &str,
    choices: &[(impl AsRef<str>, T)],
) -> Result<T> {
    for (known, value) in choices {
        if known.as_ref().eq_ignore_ascii_case(name) {
            return Ok(*value);
        }
    }
    let known: Vec<&str> = choices.iter().map(|(known, _)| known.as_ref()).collect();
    refuse!("unknown {what} \"{name}\"; choose from {}", known.join(", "))
}

/// Implements `FromStr` for an enum that derives strum's `Display` and `VariantArray`.
///
/// It stands in for strum's `EnumString`, whose error lists no choices.
macro_rules! parse_by_name {
    ($enum:ty, $what:literal) => {
        impl std::str::FromStr for $enum {
            type Err = $crate::Error;

            fn from_str(name: &str) -> $crate::Result<Self> {
                let variants = <Self as strum::VariantArray>::VARIANTS.iter();
                let choices: Vec<_> = variants.map(|&value| (value.to_string(), value)).collect();
                $crate::names::choose($what, name, &choices)
            }
        }
    };
}
pub(crate) use parse_by_name;
