//! The command, run as a user runs it.

mod contest;
mod grids;
#[cfg(target_os = "linux")]
mod limits;
mod manual;
mod match3;
#[cfg(target_os = "linux")]
mod mishaps;
mod search;
mod slips;
mod streams;
mod words;

use std::path::Path;

use snapbox::cmd::{Command, cargo_bin};

/// How a run ended.
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out)
            .unwrap_or_else(|_| panic!("not JSON: {}{}", self.out, self.err))
    }

    #[track_caller]
    fn fails(&self, status: i32, cause: &str) {
        assert!(
            self.status == status && self.err.contains(cause),
            "exit {}: {}",
            self.status,
            self.err
        );
    }

    /// `SNAPSHOTS=overwrite cargo test` renews the file.
    #[track_caller]
    fn looks_like(&self, name: &str) {
        let path = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(format!("tests/command/snapshots/{name}.txt"));
        assert_eq!(self.status, 0, "{}", self.err);
        snapbox::assert_data_eq!(&self.out, snapbox::Data::read_from(&path, None).raw());
    }
}

/// A folder to run the command in.
struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files
            .iter()
            .for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
        Self(folder)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self) -> Command {
        Command::new(cargo_bin!("tilewise")).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE")
    }

    /// Runs a line of arguments after a shell's `setup`, such as a `ulimit`.
    #[cfg(target_os = "linux")]
    fn run_after(&self, setup: &str, line: &str) -> Run {
        let shell = Command::new("sh").arg("-c").arg(format!("{setup}; exec \"$0\" {line}"));
        finish(shell.arg(cargo_bin!("tilewise")).current_dir(self.0.path()))
    }

    /// Runs a line of arguments that hold no spaces.
    fn run(&self, line: &str) -> Run {
        finish(self.command().args(line.split(' ')))
    }
}

fn finish(command: Command) -> Run {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

fn run(line: &str) -> Run {
    pipe("", line)
}

fn pipe(input: &str, line: &str) -> Run {
    let folder = Folder::with(&[]);
    finish(folder.command().args(line.split(' ')).stdin(input.to_owned()))
}
