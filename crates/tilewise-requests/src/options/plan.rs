//! Which boards a search may make.

use serde::{Deserialize, Serialize};
use tilewise::search::{Dice, Plan};
use tilewise::{Grid, Result, Size};

use super::{AsOptionalText, GridInput, Named, WordOptions, grid_reader};
use crate::Context;

/// The options that `generate` and `optimize` share.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct PlanOptions {
    /// The boards' size. The default is the template's, or the square of the dice, or 4x4.
    #[serde(with = "AsOptionalText")]
    pub size: Option<Size>,
    /// Holes and fixed tiles, with `?` for each cell to fill.
    pub template: Option<GridInput>,
    /// Make the boards with these dice.
    pub dice: Option<Named>,
    /// Use only these letters. The default is those of the word list.
    pub alphabet: Option<String>,
    /// Words that every board has.
    pub require: Vec<String>,
    /// Which words count, and what they score.
    #[serde(flatten)]
    pub word_options: WordOptions,
}

impl PlanOptions {
    /// The engine's form of these options.
    pub fn plan(&self, context: &Context) -> Result<Plan> {
        let block_lists = self.word_options.block_lists(context)?;
        let solver = self.word_options.solver_without(&block_lists, context)?;
        for word in self.require.iter().filter(|word| solver.is_bonus(word)) {
            context
                .host
                .note(format!("the required word \"{word}\" is not common, so it is a bonus word"));
        }
        let mut plan = Plan::new(solver);
        for list in block_lists {
            plan = plan.block(list);
        }
        for word in &self.require {
            plan = plan.require(word);
        }
        if let Some(size) = self.size {
            plan = plan.size(size);
        }
        if let Some(letters) = &self.alphabet {
            plan = plan.alphabet(letters);
        }
        if let Some(template) = &self.template {
            let template = template.clone().read(grid_reader(self.size), context)?;
            if !has_cell_to_fill(&template) {
                context.host.note("the template has no ?, so there is no cell to fill".into());
            }
            plan = plan.template(template);
        }
        if let Some(dice) = &self.dice {
            plan = plan.dice(dice.dice(context)?);
        }
        Ok(plan)
    }

    /// Makes the boards with the newest preset of dice that was made for their size, if one was.
    pub fn use_dice_of_size(&mut self) {
        let fits = |name: &&str| Dice::preset(name).is_ok_and(|dice| dice.size() == self.size);
        self.dice = Dice::presets().filter(fits).last().map(|name| Named::Name(name.into()));
    }
}

fn has_cell_to_fill(template: &Grid) -> bool {
    template.cells().filter_map(|cell| template.tile(cell)).any(|tile| tile.text() == "?")
}
