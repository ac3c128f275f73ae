//! `tilewise wordsearch`.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use anstyle::Style;
use clap::builder::RangedU64ValueParser;
use tilewise::render::{Printout, printable};
use tilewise::wordsearch::{DirectionSet, HiddenWord, Shape, WordSearch};
use tilewise::{Cell, Result, Size};
use tilewise_requests::{Context, MakeWordSearches, WordOptions, choices, defaults};

use crate::drawing::draw_whole;
use crate::options::{BlockFlags, LanguageFlags, PrintFlags, grid_or_file, list_in, one_of};
use crate::output::{self, Out, plural};
use crate::status::{self, Status};

/// Make word searches
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewise wordsearch tiger zebra 'polar bear' --title Animals --html animals.html
  tilewise wordsearch --dict words.txt --size 15x15 --directions all --message 'Well done' --key
  tilewise wordsearch --pick 20 --shape heart --count 30 --block-offensive --html book.html")]
pub struct Wordsearch {
    /// The words or phrases to hide
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    /// A list of more: one a line, a table or a JSON array
    #[arg(long, value_name = "FILE")]
    dict: Option<PathBuf>,
    /// The column of that list which holds the words: its heading, its number from 1, or all
    #[arg(long, value_name = "NAME|N|all", requires = "dict")]
    column: Option<String>,
    /// Leave out the entries of that list which have a capital, such as names
    #[arg(long, requires = "dict")]
    skip_capitalized: bool,
    /// Hide only N of the words, at random [from everyday English, if none is given]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    pick: Option<usize>,
    /// Hide this word too, but leave it out of the word bank; may be repeated
    #[arg(long, value_name = "WORD")]
    secret: Vec<String>,
    /// The grid's size [default: the template's, or a square that holds the words easily]
    #[arg(long, value_name = "ROWSxCOLS")]
    size: Option<Size>,
    #[arg(long, default_value_t, value_name = "NAME", help = format!("The grid's outline: {}", one_of(&choices::all().shape)))]
    shape: Shape,
    /// Your own outline, with ? for each cell to fill and . for a hole: a file or the grid itself
    #[arg(long, value_name = "GRID")]
    template: Option<OsString>,
    /// Any of n,ne,e,se,s,sw,w,nw; or easy (e,s), medium (e,s,se,ne) or all
    #[arg(long, default_value = "medium", value_name = "LIST")]
    directions: DirectionSet,
    /// The cells that no word uses begin with these letters
    #[arg(long, value_name = "TEXT")]
    message: Option<String>,
    /// How many puzzles to make
    #[arg(long, default_value_t = defaults::GENERATED_BOARDS, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    count: usize,
    /// Show the grid in small letters
    #[arg(long)]
    lowercase: bool,
    /// Print the answers below each puzzle
    #[arg(long, conflicts_with = "json")]
    key: bool,
    #[command(flatten)]
    block: BlockFlags,
    #[command(flatten)]
    print: PrintFlags,
    #[command(flatten)]
    language: LanguageFlags,
}

impl Wordsearch {
    pub fn run(self, context: &Context, out: &mut Out) -> Result<Status> {
        self.print.check(self.count)?;
        if let Some(file) = self
            .words
            .iter()
            .find(|word| word.contains('.') && std::path::Path::new(word).is_file())
        {
            output::note(format!(
                "\"{file}\" is hidden as a word; to read the file, write --dict before it"
            ));
        }
        let request = MakeWordSearches {
            hidden: self.words,
            secret: self.secret,
            pick: self.pick,
            size: self.size,
            shape: self.shape,
            template: self.template.map(grid_or_file),
            directions: self.directions,
            message: self.message,
            count: self.count,
            word_options: WordOptions {
                dictionary: self.dict.map(list_in),
                column: self.column,
                skip_capitalized: self.skip_capitalized,
                language: self.language.options(),
                ..self.block.options()
            },
        };
        let made = request.run(context)?;

        // The files are saved even if printing fails, and the puzzles are printed even if saving does.
        let saved =
            self.print.save(|| Ok(Printout::of_word_searches(&made.puzzles, self.lowercase)));
        for (number, puzzle) in made.puzzles.iter().enumerate() {
            if out.wants_json {
                out.json(puzzle)?;
                continue;
            }
            if number > 0 {
                writeln!(out)?;
            }
            print_puzzle(puzzle, self.lowercase, out)?;
            if self.key {
                print_key(puzzle, self.lowercase, out)?;
            }
        }
        saved?;
        let Some(shortfall) = &made.shortfall else { return Ok(Status::Done) };
        output::note(format!("made {} of {}", plural(made.puzzles.len(), "puzzle"), self.count));
        Ok(status::report(shortfall))
    }
}

/// Draws the grid, with a dot in place of each letter that `is_shown` refuses.
fn draw(
    puzzle: &WordSearch,
    is_lowercase: bool,
    is_shown: impl Fn(Cell) -> bool,
    out: &mut Out,
) -> Result<()> {
    let label = |cell| match puzzle.letter(cell, is_lowercase) {
        None => (String::new(), Style::new()),
        Some(letter) if is_shown(cell) => (letter, Style::new()),
        Some(_) => ("·".into(), output::DIM),
    };
    draw_whole(out, puzzle.grid().size(), label)?;
    Ok(writeln!(out)?)
}

fn print_puzzle(puzzle: &WordSearch, is_lowercase: bool, out: &mut Out) -> Result<()> {
    draw(puzzle, is_lowercase, |_| true, out)?;
    let listed = puzzle.words().iter().filter(|word| !word.secret);
    let bank: Vec<String> = listed.map(|word| word.word.clone()).collect();
    Ok(out.columns(&bank)?)
}

fn print_key(puzzle: &WordSearch, is_lowercase: bool, out: &mut Out) -> Result<()> {
    writeln!(out, "\n{}\n", out.bold("Answers, by row and column from 1"))?;
    let cells: std::collections::HashSet<&Cell> =
        puzzle.words().iter().flat_map(|word| &word.path).collect();
    draw(puzzle, is_lowercase, |cell| cells.contains(&cell), out)?;
    let place_of = |HiddenWord { word, path, direction, .. }: &HiddenWord| {
        format!("{word} {},{} {}", path[0].row + 1, path[0].column + 1, direction.arrow())
    };
    out.columns(&puzzle.words().iter().map(place_of).collect::<Vec<_>>())?;
    if let Some((message, _)) = puzzle.message() {
        writeln!(out, "  The message: {}", printable(message))?;
    }
    Ok(())
}
