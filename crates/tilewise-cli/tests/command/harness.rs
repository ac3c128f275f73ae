//! Runs the command in a temporary folder, and checks how it ended.

use std::path::Path;
use std::process::{Output, Stdio};

use serde_json::Value;
use snapbox::cmd::Command;

pub const TILEWISE: &str = env!("CARGO_BIN_EXE_tilewise");

/// The exit statuses of docs/input.md.
pub mod status {
    pub const DONE: i32 = 0;
    pub const NO_ANSWER: i32 = 1;
    pub const BAD_INPUT: i32 = 2;
    pub const STOPPED: i32 = 3;
}

/// How a run ended.
#[derive(Debug)]
pub struct Run {
    /// `None` if a signal ended the process.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Run {
    /// Runs a command to its end.
    pub fn of(command: Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits_with(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits_with(status::DONE)
    }

    /// Checks that an error or a note holds this text.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "{text:?} is not in {:?}", self.stderr);
        self
    }

    /// Checks that the input was refused, and for this cause.
    #[track_caller]
    pub fn refuses(self, cause: &str) -> Self {
        self.exits_with(status::BAD_INPUT).says(cause)
    }

    /// Checks that the run succeeded, and printed exactly this.
    #[track_caller]
    pub fn prints(self, expected: &str) -> Self {
        let run = self.succeeds();
        assert_eq!(run.stdout, expected);
        run
    }

    /// Checks the same against a stored file. `SNAPSHOTS=overwrite cargo test` renews the file.
    #[track_caller]
    pub fn prints_snapshot(self, name: &str) {
        let snapshots = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/command/snapshots");
        let expected = snapbox::Data::read_from(&snapshots.join(format!("{name}.txt")), None);
        snapbox::assert_data_eq!(self.succeeds().stdout, expected.raw());
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }
}

/// A temporary folder to run the command in. A `line` is arguments with a space between each two.
/// A line that draws at random gets a seed: see [`seeded`].
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with_file(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        std::fs::write(self.path().join(name), contents).unwrap();
        self
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// The names of its files, in order.
    pub fn file_names(&self) -> Vec<String> {
        let entries = self.path().read_dir().unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The command, for a test to add arguments, variables or input to.
    pub fn command(&self, line: &str) -> Command {
        Command::from_std(self.process(line))
    }

    /// The command, for a test to deal with while it runs. Its output goes to pipes.
    pub fn process(&self, line: &str) -> std::process::Command {
        self.unseeded_process(&seeded(line))
    }

    fn unseeded_process(&self, line: &str) -> std::process::Command {
        let mut process = std::process::Command::new(TILEWISE);
        process.args(line.split(' ')).current_dir(self.path()).env_remove("CLICOLOR_FORCE");
        process.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        process
    }

    pub fn run(&self, line: &str) -> Run {
        Run::of(self.command(line))
    }

    /// Leaves the command to pick its own seed.
    pub fn run_unseeded(&self, line: &str) -> Run {
        self.unseeded_process(line).output().unwrap().into()
    }

    /// Runs a script in which `tilewise` is the command under test.
    #[cfg(unix)]
    pub fn run_script(&self, script: &str) -> Run {
        let own_folder = Path::new(TILEWISE).parent().unwrap().display();
        let search_path = format!("{own_folder}:{}", std::env::var("PATH").unwrap());
        let shell = Command::new("sh").args(["-c", script]).current_dir(self.path());
        Run::of(shell.env("PATH", search_path).env_remove("CLICOLOR_FORCE"))
    }

    /// Runs a line after a shell's `setup`, such as a `ulimit`.
    #[cfg(target_os = "linux")]
    pub fn run_after(&self, setup: &str, line: &str) -> Run {
        self.run_script(&format!("{setup}; exec tilewise {}", seeded(line)))
    }
}

/// The arguments that make the command draw at random.
const RANDOM_JOBS: &[&str] =
    &["generate", "optimize", "wordsearch", "playtest", "play", "compare", "stress", "--estimate"];

/// Gives a seed to a line that needs one, so that no test passes or fails by chance.
fn seeded(line: &str) -> String {
    let is_random = line.split(' ').any(|argument| RANDOM_JOBS.contains(&argument));
    if is_random && !line.contains("--seed") { format!("--seed 1 {line}") } else { line.to_owned() }
}

/// Runs a line in an empty folder.
pub fn run(line: &str) -> Run {
    run_with_input(line, "")
}

pub fn run_with_input(line: &str, input: &str) -> Run {
    Run::of(Folder::empty().command(line).stdin(input.to_owned()))
}

/// The cases in a file of JSON lines, in the folder `cases` beside TILEWISE_DATA.
pub fn public_cases<T: serde::de::DeserializeOwned>(file: &str) -> Vec<T> {
    let data = std::env::var_os("TILEWISE_DATA").unwrap();
    let cases = std::fs::read_to_string(Path::new(&data).join("../cases").join(file)).unwrap();
    assert!(cases.lines().count() > 20);
    cases.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
