//! A proof's state on disk: a file for each shard, to which lines are only ever added.
//!
//! A line is a checksum and JSON: first the header, then a finding for each task. A finding that is
//! torn or damaged counts as not done, so its task is run again.

use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use xxhash_rust::xxh3::xxh3_64;

use super::claim::FORMAT;
use super::{Finding, Header, Shard};
use crate::error::refuse;
use crate::limits::FILE_BYTES;
use crate::text::{check_format, json_error};
use crate::{Error, Result};

/// A power cut costs at most the tasks of this long.
const SYNC_EVERY: Duration = Duration::from_secs(2);
/// Three buckets on each of 16 cells make fewer classes than this.
const TASKS: u64 = 1 << 26;

#[derive(Debug)]
pub(super) struct Journal {
    pub path: PathBuf,
    file: File,
    synced: Instant,
}

fn line(json: &str) -> String {
    format!("{:016x} {json}\n", xxh3_64(json.as_bytes()))
}

/// The JSON of a line, if its checksum is right.
fn checked(line: &[u8]) -> Option<&str> {
    let (sum, json) =
        str::from_utf8(line).ok()?.trim_start_matches('\u{FEFF}').trim_end().split_once(' ')?;
    (u64::from_str_radix(sum, 16) == Ok(xxh3_64(json.as_bytes()))).then_some(json)
}

fn within<T>(path: &Path, work: impl FnOnce() -> Result<T>) -> Result<T> {
    work().map_err(|error| error.in_file(path.display()))
}

impl Journal {
    /// Opens and locks the shard's file, and returns what it holds.
    pub fn open(folder: &Path, shard: Shard, header: &Header) -> Result<(Self, Vec<u8>)> {
        let path = folder.join(format!("shard-{}-of-{}.log", shard.index, shard.of));
        within(folder, || Ok(std::fs::create_dir_all(folder)?))?;
        within(&path, || {
            let mut file =
                File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => {
                    refuse!("another process is working on this shard")
                }
                Err(TryLockError::Error(error)) => return Err(error.into()),
                Ok(()) => {}
            }
            let (mut bytes, first) = (Vec::new(), line(&header.to_json()));
            (&file).take(FILE_BYTES as u64).read_to_end(&mut bytes)?;
            match read_header(&mut &bytes[..])? {
                Some(saved) => header.admit(&saved)?,
                None => {
                    file.set_len(0)?;
                    file.rewind()?;
                    bytes = first.into_bytes();
                    file.write_all(&bytes)?;
                }
            }
            if bytes.last() != Some(&b'\n') {
                // The next line must not be taken for the rest of a torn one.
                file.write_all(b"\n")?;
            }
            Ok((Self { path: path.clone(), file, synced: Instant::now() }, bytes))
        })
    }

    pub fn append(&mut self, finding: &Finding) -> Result<()> {
        let json = serde_json::to_string(finding).expect("a finding is plain data");
        within(&self.path, || Ok(self.file.write_all(line(&json).as_bytes())?))?;
        if self.synced.elapsed() > SYNC_EVERY { self.sync() } else { Ok(()) }
    }

    pub fn sync(&mut self) -> Result<()> {
        self.synced = Instant::now();
        within(&self.path, || Ok(self.file.sync_data()?))
    }
}

/// The shards' files in a folder, which need not exist.
pub(super) fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let is_shard = |name: &str| name.starts_with("shard-") && name.ends_with(".log");
    within(folder, || {
        let mut paths =
            folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        paths.retain(|path| path.file_name().and_then(|name| name.to_str()).is_some_and(is_shard));
        paths.sort();
        Ok(paths)
    })
}

/// The header of the first file in a folder that has one.
pub(super) fn header(folder: &Path) -> Result<Option<Header>> {
    let of_file =
        |path: PathBuf| within(&path, || read_header(&mut BufReader::new(File::open(&path)?)));
    files(folder)?.into_iter().map(of_file).find_map(Result::transpose).transpose()
}

/// `None` if the process that made the file was stopped before it had written all of the line.
fn read_header(reader: &mut impl BufRead) -> Result<Option<Header>> {
    #[derive(serde::Deserialize)]
    struct Version {
        format: u32,
    }
    let mut line = Vec::new();
    reader.take(1 << 16).read_until(b'\n', &mut line)?;
    let Some(json) = checked(&line) else {
        let is_start = line.iter().take(16).all(u8::is_ascii_hexdigit)
            && line.get(17).is_none_or(|&b| b == b'{');
        return match is_start && !line.contains(&b'\n') && !line.contains(&b'\r') {
            true => Ok(None),
            false => {
                Err(Error::input("this is no proof state, or its header is damaged").at_line(1))
            }
        };
    };
    check_format(serde_json::from_str::<Version>(json).map_err(json_error)?.format, FORMAT)?;
    let header: Header = serde_json::from_str(json).map_err(json_error)?;
    if !(1..=TASKS).contains(&header.tasks) {
        refuse!("no proof has {} tasks", header.tasks);
    }
    Ok(Some(header))
}

/// Tells `found` each whole finding in a file, or in its `bytes` if those are at hand.
pub(super) fn read(
    path: &Path,
    bytes: Option<&[u8]>,
    header: &Header,
    mut found: impl FnMut(Finding) -> Result<()>,
) -> Result<()> {
    within(path, || {
        let mut reader: Box<dyn BufRead> = match bytes {
            Some(bytes) => Box::new(bytes),
            None => Box::new(BufReader::new(File::open(path)?.take(FILE_BYTES as u64))),
        };
        read_header(&mut reader)?.iter().try_for_each(|saved| header.admit(saved))?;
        for (number, line) in (2..).zip(reader.split(b'\n')) {
            if let Some(json) = checked(&line?) {
                let finding = serde_json::from_str(json).map_err(json_error);
                finding.and_then(&mut found).map_err(|error| error.at_line(number))?;
            }
        }
        Ok(())
    })
}
