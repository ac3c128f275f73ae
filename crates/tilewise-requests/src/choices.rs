//! The names that each option takes, for help texts, completions and menus.

use std::sync::LazyLock;

use tilewise::contest::{Problem, Scale};
use tilewise::match3::{Bot, Level};
use tilewise::render::Paper;
use tilewise::search::{Dice, Objective};
use tilewise::words::{Order, Rules};
use tilewise::wordsearch::Shape;
use tilewise::{Fold, Moves, Wrap};

/// For each option that takes a name, the names that the engine knows.
#[derive(Debug, Clone, serde::Serialize)]
#[allow(missing_docs, reason = "each field is named for its option")]
pub struct Choices {
    pub moves: Vec<String>,
    pub wrap: Vec<String>,
    pub fold: Vec<String>,
    pub rules: Vec<String>,
    pub sort: Vec<String>,
    pub dice: Vec<String>,
    pub maximize: Vec<String>,
    pub level: Vec<String>,
    pub bot: Vec<String>,
    pub problem: Vec<String>,
    pub scale: Vec<String>,
    pub shape: Vec<String>,
    pub paper: Vec<String>,
}

/// The choices of every option.
pub fn all() -> &'static Choices {
    // The command asks for them once for each flag of each job, whenever it starts.
    static ALL: LazyLock<Choices> = LazyLock::new(gather);
    &ALL
}

fn gather() -> Choices {
    Choices {
        moves: variant_names::<Moves>(),
        wrap: variant_names::<Wrap>(),
        fold: variant_names::<Fold>(),
        rules: Rules::presets().map(Into::into).collect(),
        sort: variant_names::<Order>(),
        dice: Dice::presets().map(Into::into).collect(),
        maximize: variant_names::<Objective>(),
        level: Level::examples().chain(Level::campaign()).map(Into::into).collect(),
        bot: variant_names::<Bot>(),
        problem: variant_names::<Problem>(),
        scale: variant_names::<Scale>(),
        shape: variant_names::<Shape>(),
        paper: variant_names::<Paper>(),
    }
}

fn variant_names<T: strum::VariantArray + ToString>() -> Vec<String> {
    T::VARIANTS.iter().map(T::to_string).collect()
}
