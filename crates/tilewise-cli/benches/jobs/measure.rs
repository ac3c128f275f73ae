//! Runs a process, and measures its time and memory.

use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{BufReader, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

/// A child's peak memory is at least this program's, so a longer output is never held whole.
const MOST_BYTES_HELD: u64 = 1 << 16;

pub struct Measurement {
    /// What the process printed or, if that is long, a hash of it.
    pub output: String,
    /// All that it printed, however long.
    pub output_file: tempfile::TempPath,
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub peak_megabytes: u64,
}

/// Panics unless the process succeeds.
pub fn measure(command: &mut Command) -> Measurement {
    let output_file = tempfile::NamedTempFile::new().unwrap();
    command.stdout(output_file.reopen().unwrap()).stderr(Stdio::inherit());
    let start = Instant::now();
    let ended = command.spawn().unwrap().wait4().unwrap();
    let wall_seconds = start.elapsed().as_secs_f64();
    assert!(ended.status.success(), "{command:?} failed");
    Measurement {
        output: text_or_hash(output_file.path()),
        output_file: output_file.into_temp_path(),
        cpu_seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
        wall_seconds,
        peak_megabytes: ended.rusage.maxrss >> 20,
    }
}

fn text_or_hash(path: &Path) -> String {
    if path.metadata().unwrap().len() < MOST_BYTES_HELD {
        return std::fs::read_to_string(path).unwrap();
    }
    let mut hasher = DefaultHasher::new();
    for byte in BufReader::new(File::open(path).unwrap()).bytes() {
        hasher.write_u8(byte.unwrap());
    }
    format!("{:016x}", hasher.finish())
}
