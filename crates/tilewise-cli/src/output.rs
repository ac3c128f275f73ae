//! Results to standard output, and notes and errors to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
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

/// Standard output.
pub struct Out {
    /// Whether the user asked for JSON in place of text.
    pub wants_json: bool,
    writer: BufWriter<io::StdoutLock<'static>>,
    has_color: bool,
    has_failed: bool,
}

impl Out {
    pub fn new() -> Self {
        // On Windows, this also turns on the console's escape codes.
        let has_color = AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi;
        Self {
            wants_json: false,
            writer: BufWriter::with_capacity(1 << 16, io::stdout().lock()),
            has_color,
            has_failed: false,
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
        self.has_failed
    }

    pub fn finish(mut self) -> Result<()> {
        Ok(self.flush()?)
    }

    /// Ends the program quietly at a closed pipe, and names any other failure to write.
    pub fn checked<T>(&mut self, result: io::Result<T>) -> io::Result<T> {
        result.map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => std::process::exit(0),
            kind => {
                self.has_failed = true;
                io::Error::new(kind, format!("cannot write to standard output: {error}"))
            }
        })
    }
}

impl Write for Out {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let result = self.writer.write(bytes);
        self.checked(result)
    }

    fn flush(&mut self) -> io::Result<()> {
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
