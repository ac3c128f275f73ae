//! Files that appear whole or not at all, and never in place of an input.

use std::fs::{File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tilewise::{Error, Result};

use crate::interrupt;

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
    let written = match std::fs::metadata(path).ok() {
        // A device or a pipe cannot be replaced.
        Some(old) if !old.is_file() => std::fs::write(path, text),
        old => interrupt::waits_for(|| replace(path, old, text)),
    };
    protect(path);
    written.map_err(|error| Error::input(format!("cannot write {}: {error}", path.display())))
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
