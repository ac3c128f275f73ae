//! The word lists that come with Tilewise.
//!
//! The page fetches its lists apart from the engine, and puts them in each request. So its build has
//! none of these.

use tilewise::Result;
use tilewise::words::Dictionary;

/// Declares a function that gives the library's list of the same name, if this build has it.
macro_rules! built_in_list {
    ($name:ident, $description:literal) => {
        pub fn $name() -> Result<Dictionary> {
            #[cfg(feature = "native")]
            return Ok(Dictionary::$name());
            #[cfg(not(feature = "native"))]
            crate::refuse!("this build has no {}", $description)
        }
    };
}

built_in_list!(english, "word list of its own");
built_in_list!(common_english, "list of everyday words");
built_in_list!(offensive_english, "list of offensive words");
built_in_list!(offensive_english_extended, "list of offensive words");
