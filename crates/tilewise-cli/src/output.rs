//! Results to standard output, and notes and errors to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, AnsiColor, Style};
use tilewise::render::printable;
use tilewise::{Error, Grid, Result};
use unicode_width::UnicodeWidthStr;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
/// The cells of a path or a run.
pub const MARKED: Style = AnsiColor::Green.on_default().bold();
/// The tiles of a swap.
pub const MOVED: Style = AnsiColor::Magenta.on_default().bold();

/// The widest that lists of words are set.
const LINE_WIDTH: usize = 80;

/// What a command's output is for, which decides what a failure to write it does.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// It shows a result. At a closed pipe the rest is dropped, so the exit status stays.
    Result,
    /// It may have no end, so a closed pipe ends the command.
    Stream,
    /// It explains a verdict. No failure to write may keep the command from reaching that.
    Verdict,
}

/// Standard output.
pub struct Out {
    /// Whether the user asked for JSON in place of text.
    pub wants_json: bool,
    pub purpose: Purpose,
    writer: BufWriter<io::StdoutLock<'static>>,
    has_color: bool,
    /// The first failure to write. Nothing is written after it.
    failure: Option<io::Error>,
}

impl Out {
    pub fn new() -> Self {
        // On Windows, this also turns on the console's escape codes.
        let has_color = AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi;
        Self {
            wants_json: false,
            purpose: Purpose::Result,
            writer: BufWriter::with_capacity(1 << 16, io::stdout().lock()),
            has_color,
            failure: None,
        }
    }

    /// `text`, made safe for the terminal, in `style` if there is colour.
    pub fn paint(&self, style: Style, text: &str) -> String {
        let style = if self.has_color { style } else { Style::new() };
        format!("{style}{}{style:#}", printable(text))
    }

    /// `text`, made safe for the terminal, in bold if there is colour.
    pub fn bold(&self, text: impl Display) -> String {
        self.paint(BOLD, &text.to_string())
    }

    /// Prints the line above a drawing of `grid`, and a blank one.
    pub fn board_heading(&mut self, grid: &Grid) -> io::Result<()> {
        writeln!(self, "{}\n", self.bold(format!("{} board", grid.size())))
    }

    /// Prints `value` as one line of JSON.
    pub fn json(&mut self, value: &impl serde::Serialize) -> Result<()> {
        let text = serde_json::to_string(value).map_err(Error::input)?;
        if printable(&text) == text {
            return Ok(writeln!(self, "{text}")?);
        }
        // JSON lets some control characters through, and a terminal would obey them.
        for character in text.chars() {
            let alone = character.to_string();
            if printable(&alone) == alone {
                write!(self, "{character}")?;
            } else {
                write!(self, "\\u{:04x}", u32::from(character))?;
            }
        }
        Ok(writeln!(self)?)
    }

    /// Sets `items` in aligned columns, to be read across.
    pub fn columns(&mut self, items: &[String]) -> io::Result<()> {
        let items: Vec<_> = items.iter().map(|item| printable(item)).collect();
        let pitch = items.iter().map(|item| item.width()).max().unwrap_or(0) + 2;
        for row in items.chunks((LINE_WIDTH / pitch).max(1)) {
            let mut line = String::new();
            for item in row {
                line += item;
                line += &" ".repeat(pitch - item.width());
            }
            writeln!(self, "  {}", line.trim_end())?;
        }
        Ok(())
    }

    /// Whether writing has failed, so that the input is not to blame for an error.
    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Writes what is left, and names any failure to write but a closed pipe.
    pub fn finish(mut self) -> Result<()> {
        // The command has its exit status by now, and a closed pipe must not change it.
        self.purpose = Purpose::Result;
        self.flush()?;
        Ok(self.failure_to_report()?)
    }

    /// Notes the failure of a write, and returns it if the command should end with it.
    pub fn checked(&mut self, result: io::Result<()>) -> io::Result<()> {
        let Err(error) = result else { return Ok(()) };
        if error.kind() == io::ErrorKind::BrokenPipe && self.purpose == Purpose::Stream {
            std::process::exit(0);
        }
        self.failure = Some(error);
        if self.purpose == Purpose::Verdict { Ok(()) } else { self.failure_to_report() }
    }

    fn failure_to_report(&self) -> io::Result<()> {
        match &self.failure {
            Some(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(io::Error::new(
                error.kind(),
                format!("cannot write to standard output: {error}"),
            )),
            _ => Ok(()),
        }
    }
}

impl Write for Out {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.has_failed() {
            let result = self.writer.write_all(bytes);
            self.checked(result)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.has_failed() {
            return Ok(());
        }
        let result = self.writer.flush();
        self.checked(result)
    }
}

pub fn note(text: impl Display) {
    print_labelled("note", AnsiColor::Cyan, text);
}

pub fn error(text: impl Display) {
    print_labelled("error", AnsiColor::Red, text);
}

fn print_labelled(label: &str, color: AnsiColor, text: impl Display) {
    let style = color.on_default().bold();
    let text = text.to_string();
    // If standard error is closed too, there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable(&text));
}

/// `number` with its thousands set apart, and the noun in its right number: "1,233 words".
pub fn plural(number: impl Display, noun: &str) -> String {
    let mut digits = number.to_string();
    let ending = if digits == "1" { "" } else { "s" };
    let mut comma = digits.len();
    while comma > 3 {
        comma -= 3;
        digits.insert(comma, ',');
    }
    format!("{digits} {noun}{ending}")
}

/// The items in a row, with `separator` between them.
pub fn joined(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// The style of a cell of a heat map, from the lightest at a `shade` of 0 to the darkest at 1.
pub fn heat_style(shade: f64) -> Style {
    /// The terminal's colours for a heat map, from pale yellow to red.
    const HEAT_COLORS: [u8; 6] = [230, 229, 222, 215, 208, 202];
    let step = (shade * (HEAT_COLORS.len() - 1) as f64).round() as usize;
    AnsiColor::Black.on(Ansi256Color(HEAT_COLORS[step]))
}

/// A share from 0 to 1, as in "12.5%".
pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
