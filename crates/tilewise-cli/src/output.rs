//! Results to standard output, notes to standard error, and files that appear whole.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use tilewise::render::printable;
use unicode_width::UnicodeWidthStr;

use crate::failure::{Failure, Result};
use crate::interrupt;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const MARKED: Style = AnsiColor::Green.on_default().bold();
pub const MOVED: Style = AnsiColor::Magenta.on_default().bold();

/// The widest that lists of words are set.
const LINE: usize = 80;

/// Standard output.
pub struct Out {
    writer: BufWriter<io::StdoutLock<'static>>,
    color: bool,
    failed: bool,
}

impl Out {
    pub fn new() -> Self {
        // On Windows, this also turns on the console's escape codes.
        let color = AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi;
        Self {
            writer: BufWriter::with_capacity(1 << 16, io::stdout().lock()),
            color,
            failed: false,
        }
    }

    /// `text`, made safe for the terminal, in `style` if there is colour.
    pub fn paint(&self, style: Style, text: &str) -> String {
        let style = if self.color { style } else { Style::new() };
        format!("{style}{}{style:#}", printable(text))
    }

    pub fn json(&mut self, value: &impl serde::Serialize) -> Result<()> {
        let text = serde_json::to_string(value).map_err(Failure::input)?;
        if printable(&text) == text {
            return Ok(writeln!(self, "{text}")?);
        }
        // JSON lets some control characters through, and a terminal would obey them.
        for c in text.chars() {
            match printable(c.encode_utf8(&mut [0; 4])).starts_with('\\') && c != '\\' {
                true => write!(self, "\\u{:04x}", u32::from(c))?,
                false => write!(self, "{c}")?,
            }
        }
        Ok(writeln!(self)?)
    }

    /// Sets `items` in aligned columns, to be read across.
    pub fn columns(&mut self, items: &[String]) -> io::Result<()> {
        let items: Vec<_> = items.iter().map(|item| printable(item)).collect();
        let width = items.iter().map(|item| item.width()).max().unwrap_or(0) + 2;
        for line in items.chunks((LINE / width).max(1)) {
            let padded =
                line.iter().map(|item| format!("{item}{}", " ".repeat(width - item.width())));
            writeln!(self, "  {}", padded.collect::<String>().trim_end())?;
        }
        Ok(())
    }

    /// Whether writing has failed, so that the input is not to blame.
    pub fn has_failed(&self) -> bool {
        self.failed
    }

    pub fn finish(mut self) -> Result<()> {
        Ok(self.flush()?)
    }

    /// Ends the program quietly at a closed pipe, and names any other failure to write.
    pub fn checked<T>(&mut self, result: io::Result<T>) -> io::Result<T> {
        result.map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => std::process::exit(0),
            kind => {
                self.failed = true;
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
    tell("note", AnsiColor::Cyan, text);
}

pub fn error(text: impl Display) {
    tell("error", AnsiColor::Red, text);
}

fn tell(label: &str, color: AnsiColor, text: impl Display) {
    let style = color.on_default().bold();
    // If standard error is closed too, there is nobody left to tell.
    let _ =
        writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable(&text.to_string()));
}

/// The files that this command has read or written.
static PROTECTED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Keeps [`save`] from replacing this file.
pub fn protect(path: &Path) {
    if let Ok(mut all) = PROTECTED.lock() {
        all.extend(path.canonicalize());
    }
}

/// Writes a file, whole or not at all.
pub fn save(path: &Path, text: &str) -> Result<()> {
    let old = std::fs::metadata(path).ok();
    let replace = || {
        let path = path.canonicalize().unwrap_or(path.into());
        if PROTECTED.lock().is_ok_and(|all| all.contains(&path)) {
            return Err(io::Error::other("this command has read or written it; give another name"));
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let mut file = tempfile::Builder::new()
            .make_in(folder.unwrap_or(Path::new(".")), |name| std::fs::File::create_new(name))?;
        if let Some(old) = &old {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file_mut().write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|fault| fault.error)
    };
    let written = match old.as_ref().is_none_or(|old| old.is_file()) {
        true => interrupt::waits_for(replace),
        // A device or a pipe cannot be replaced.
        false => std::fs::write(path, text),
    };
    protect(path);
    written.map_err(|error| Failure::input(format!("cannot write {}: {error}", path.display())))
}

/// `number` with its thousands set apart, and the noun in its right number.
pub fn plural(number: impl Display, noun: &str) -> String {
    let mut digits = number.to_string();
    let ending = if digits == "1" { "" } else { "s" };
    if digits.len() <= 30 {
        (1..digits.len()).rev().skip(2).step_by(3).for_each(|at| digits.insert(at, ','));
    }
    format!("{digits} {noun}{ending}")
}
