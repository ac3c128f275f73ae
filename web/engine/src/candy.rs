//! The Candy tab.

use rand::{RngExt, SeedableRng};
use serde::Deserialize;
use serde_json::json;
use tilewise::match3::{self, Game, Level, Playtest};
use tilewise::render::win_rate_chart;
use tilewise::{Cell, Grid, GridReader};

use crate::{Answer, read, shown, within};

/// The tiles that the page can draw.
const CANDIES: [&str; 6] = ["a", "b", "c", "d", "e", "f"];
/// A cascade that is longer than this is not worth watching.
const WAVES: usize = 50;

fn read_candy(text: &str) -> Result<Grid, Box<dyn std::error::Error>> {
    let grid = read(text, GridReader::new().symbols(true))?;
    if grid.cells().filter_map(|cell| grid.tile(cell)).any(|tile| !CANDIES.contains(&tile.text())) {
        return Err("a candy is a letter from a to f, and a hole is a dot".into());
    }
    Ok(grid)
}

#[derive(Deserialize)]
pub struct Look {
    grid: String,
}

impl Look {
    pub fn answer(self) -> Answer {
        let grid = read_candy(&self.grid)?;
        let moves = match3::moves(&grid, &within(2))?.len();
        Ok(
            json!({ "grid": shown(&grid), "best": match3::best_swaps(&grid, 1, &within(2))?.first(), "moves": moves }),
        )
    }
}

#[derive(Deserialize)]
pub struct Roll {
    size: String,
    seed: u64,
}

impl Roll {
    pub fn answer(self) -> Answer {
        let size: tilewise::Size = self.size.parse()?;
        let level =
            Level::parse(&format!("size = '{size}'\nspecials = false\nmoves = 1\ngoal.tiles = 1"))?;
        Ok(Game::new(&level, self.seed, 0)?.to_string().into())
    }
}

#[derive(Deserialize)]
pub struct Play {
    grid: String,
    swap: [Cell; 2],
    seed: u64,
}

impl Play {
    /// The board before each wave with the cells that clear, and last the board at rest.
    pub fn answer(self) -> Answer {
        let (mut grid, [a, b]) = (read_candy(&self.grid)?, self.swap);
        if match3::moves(&grid, &within(2))?.iter().all(|legal| legal.swap != [a.min(b), a.max(b)])
        {
            return Err("that swap makes no run of three".into());
        }
        grid.swap([a, b])?;
        let (mut random, mut frames) =
            (rand::rngs::Xoshiro256PlusPlus::seed_from_u64(self.seed), Vec::new());
        for _ in 0..WAVES {
            let match3::Wave { runs, after: fallen, .. } = match3::wave(&grid)?;
            frames.push(json!({ "grid": shown(&grid), "runs": runs }));
            if runs.is_empty() {
                break;
            }
            let tile = |cell| match fallen.grid().tile(cell) {
                Some(tile) => tile.text(),
                None if fallen.is_vacant(cell) => CANDIES[random.random_range(0..CANDIES.len())],
                None => ".",
            };
            let tiles: Vec<_> = grid.cells().map(tile).collect();
            grid = read_candy(
                &json!(tiles.chunks(grid.size().columns()).collect::<Vec<_>>()).to_string(),
            )?;
        }
        Ok(frames.into())
    }
}

#[derive(Deserialize)]
pub struct Trial {
    level: String,
    bot: String,
    seed: u64,
}

impl Trial {
    pub fn answer(self) -> Answer {
        let level = Level::example(&self.level)?;
        let report =
            Playtest::new(level.clone()).bot(self.bot.parse()?).seed(self.seed).run(&within(20))?;
        Ok(
            json!({ "chart": win_rate_chart(&report, level.name().unwrap_or_default()), "report": report }),
        )
    }
}
