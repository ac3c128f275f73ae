//! Files that appear whole or not at all, and never in place of an input.

use std::fs::{File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use same_file::Handle;
use tilewise::{Error, Result};

use crate::interrupt;

/// A path in one of these names a file that the shell has opened for the command.
const DESCRIPTOR_FOLDERS: [&str; 2] = ["/dev/fd", "/proc/self/fd"];

/// The files that this command has read or written.
static PROTECTED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Keeps [`save`] from replacing this file.
pub fn protect(path: &Path) {
    if let Ok(mut protected) = PROTECTED.lock()
        && let Ok(real_path) = path.canonicalize()
    {
        protected.push(real_path);
    }
}

/// Writes `text` to a file, whole or not at all.
pub fn save(path: &Path, text: &str) -> Result<()> {
    let saved = save_draft(path, text);
    protect(path);
    saved
}

/// The same, for a file that the command may go on to replace with a later state of its own.
pub fn save_draft(path: &Path, text: &str) -> Result<()> {
    let written = match std::fs::metadata(path).ok() {
        // A device or a pipe cannot be replaced.
        Some(old) if !old.is_file() => std::fs::write(path, text),
        // To replace the file behind `/dev/stdout` would lose all that is printed to it.
        Some(_) if is_same(path, Handle::stdout()) => print_to(io::stdout(), text),
        Some(_) if is_same(path, Handle::stderr()) => print_to(io::stderr(), text),
        Some(_) if DESCRIPTOR_FOLDERS.iter().any(|folder| path.starts_with(folder)) => {
            File::options().append(true).open(path).and_then(|file| print_to(file, text))
        }
        old => interrupt::waits_for(|| replace(path, old, text)),
    };
    written.map_err(|error| cannot_write(path, &error))
}

fn is_same(path: &Path, stream: io::Result<Handle>) -> bool {
    stream.is_ok_and(|stream| Handle::from_path(path).is_ok_and(|file| file == stream))
}

fn print_to(mut stream: impl Write, text: &str) -> io::Result<()> {
    stream.write_all(text.as_bytes())?;
    stream.flush()
}

/// Makes a folder to save files in, unless it is there already.
pub fn make_folder(path: &Path) -> Result<()> {
    if path.is_file() {
        return Err(cannot_write(path, &io::Error::other("it is a file, and not a folder")));
    }
    std::fs::create_dir_all(path).map_err(|error| cannot_write(path, &error))
}

/// Writes all of `files` or none, each a path and its text, into a folder that is new or empty.
pub fn fill_folder(folder: &Path, files: &[(String, String)]) -> Result<()> {
    make_folder(folder)?;
    interrupt::waits_for(|| fill(folder, files)).map_err(|error| cannot_write(folder, &error))
}

fn fill(folder: &Path, files: &[(String, String)]) -> io::Result<()> {
    if folder.read_dir()?.next().is_some() {
        return Err(io::Error::other("the folder is not empty; name a new one"));
    }
    // The folder itself is not replaced, since it may be the one that the user's shell is in.
    let staging = tempfile::tempdir_in(folder)?;
    for (name, text) in files {
        let path = staging.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
        std::fs::write(path, text)?;
    }
    for entry in staging.path().read_dir()?.collect::<io::Result<Vec<_>>>()? {
        std::fs::rename(entry.path(), folder.join(entry.file_name()))?;
    }
    Ok(())
}

fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::input(format!("cannot write {}: {error}", path.display()))
}

/// Writes a temporary file beside `path`, with the `old` file's permissions, and renames it.
fn replace(path: &Path, old: Option<Metadata>, text: &str) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or(path.into());
    if PROTECTED.lock().is_ok_and(|protected| protected.contains(&path)) {
        return Err(io::Error::other("this command has read or written it; give another name"));
    }
    let folder = match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    };
    // Unlike an ordinary temporary file, this one has the permissions of any new file.
    let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file_mut().write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}
