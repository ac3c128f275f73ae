//! Playtests of several levels in turn.

use std::io::Write;
use std::path::{Path, PathBuf};

use tilewise::match3::Level;
use tilewise::render::difficulty_curve;
use tilewise::{Error, ErrorKind, Result};
use tilewise_requests::{self as requests, Context};

use super::status_of;
use super::table::{self, Row};
use crate::commands::match3::level_flags::level_named;
use crate::output::{self, Out, plural};
use crate::save::{protect, save};
use crate::status::{self, Status};

/// The argument that stands for the twelve levels that come with Tilewise, unless a file has that name.
pub const NAME: &str = "campaign";

/// The arguments, with the levels of each folder in its place.
pub fn expanded(arguments: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut levels = Vec::new();
    for argument in arguments {
        // A folder must not hide an example, as it never has.
        let is_example =
            Level::examples().any(|name| argument.as_os_str().eq_ignore_ascii_case(name));
        if argument.is_dir() && is_example {
            let name = argument.display();
            output::note(format!("{name} is taken for the example; write ./{name} for the folder"));
        }
        if argument.is_dir() && !is_example {
            levels.extend(levels_in(argument).map_err(|error| error.in_file(argument.display()))?);
        } else if argument.as_os_str() == NAME && !argument.exists() {
            levels.extend(Level::campaign().map(PathBuf::from));
        } else {
            levels.push(argument.clone());
        }
    }
    Ok(levels)
}

/// The folder's `.toml` files, with `level2` before `Level10`.
fn levels_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut levels = Vec::new();
    let mut others = Vec::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        // Editors and macOS leave hidden files beside the real ones.
        if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
            continue;
        }
        let is_level = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
        if is_level { levels.push(path) } else { others.push(path) }
    }
    if levels.is_empty() {
        return Err(Error::input("the folder has no .toml file"));
    }
    if let Some(first) = others.iter().min() {
        let many = plural(others.len(), "other item");
        output::note(format!(
            "took the folder's .toml files, and passed over {many}, such as {}",
            first.display()
        ));
    }
    levels.sort();
    let caseless = |level: &PathBuf| level.to_string_lossy().to_lowercase();
    levels
        .sort_by(|first, second| alphanumeric_sort::compare_str(caseless(first), caseless(second)));
    Ok(levels)
}

/// Plays each level under the options of `request`. A broken one is reported, and the others still run.
pub fn run(
    levels: Vec<PathBuf>,
    request: &requests::Playtest,
    svg: Option<&Path>,
    csv: Option<&Path>,
    context: &Context,
    out: &mut Out,
) -> Result<Status> {
    let mut rows = Vec::new();
    for path in levels {
        protect(&path);
        let level = path.display().to_string();
        let request = requests::Playtest { level: Some(level_named(path)), ..request.clone() };
        let outcome = request.run(context).map(|answer| answer.report);
        if let Err(error) = &outcome
            && error.kind() != ErrorKind::Stopped
        {
            status::report(error);
        }
        if out.wants_json {
            match &outcome {
                Ok(report) => out.json(report)?,
                Err(error) => out.json(&serde_json::json!({ "level": level, "complete": false, "error": error.to_string() }))?,
            }
            out.flush()?;
        }
        rows.push(Row { level, outcome });
    }
    if !out.wants_json {
        table::print(&rows, request.target_win_rate, out)?;
    }
    if let Some(file) = csv {
        save(file, &table::csv(&rows, request.target_win_rate)?)?;
    }
    if let Some(file) = svg {
        let points: Vec<_> = rows
            .iter()
            .map(|row| (row.title(), row.report().map(|report| &report.results)))
            .collect();
        save(file, &difficulty_curve(&points))?;
    }

    let errors = || rows.iter().filter_map(|row| row.outcome.as_ref().err());
    Ok(if errors().any(|error| error.kind() != ErrorKind::Stopped) {
        Status::BadInput
    } else if errors().next().is_some() {
        Status::of(false)
    } else {
        status_of(rows.iter().filter_map(Row::report))
    })
}
