//! Runs a user's program on one input, as a judge would.

mod process_tree;

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use tilewise::Control;
use tilewise::contest::Outcome;

use self::process_tree::ProcessTree;

/// A program that prints more than this is stopped. No right answer is a hundredth as long.
const OUTPUT_LIMIT: usize = 1 << 20;
/// The bytes that are shown of the output of a program that had to be stopped.
const SHOWN_OUTPUT: usize = 2000;
/// The bytes that are shown of the last line that a crashed program wrote to standard error.
const SHOWN_ERROR: usize = 200;

/// A program to test.
pub struct Program<'a> {
    /// The program and its arguments.
    pub command: &'a [OsString],
    /// The time that it has for each input.
    pub timeout: Duration,
    pub control: &'a Control,
}

impl Program<'_> {
    /// What the program does with `input`, or `None` if the control stopped it.
    pub fn run(&self, input: &str) -> io::Result<Option<Outcome>> {
        let mut process = self.start(input)?;
        let mut output = Capture::new(process.take_output(), Excess::Refuse);
        let errors = Capture::new(process.take_errors(), Excess::Discard);
        let status = self.wait(&mut process, &mut output);
        process.kill();

        let output = output.finish();
        let outcome = match status? {
            _ if output.len() > OUTPUT_LIMIT => Outcome::Crashed {
                output: text_of(&output, SHOWN_OUTPUT),
                cause: "output limit exceeded".into(),
            },
            None if self.control.is_stopped() => return Ok(None),
            None => Outcome::TimedOut(text_of(&output, SHOWN_OUTPUT)),
            Some(status) if status.success() => Outcome::Printed(text_of(&output, OUTPUT_LIMIT)),
            Some(status) => Outcome::Crashed {
                output: text_of(&output, OUTPUT_LIMIT),
                cause: describe_crash(status, &errors.finish()),
            },
        };
        Ok(Some(outcome))
    }

    fn start(&self, input: &str) -> io::Result<ProcessTree> {
        // From a file, unlike a pipe, the program may read as little as it likes.
        let mut file = tempfile::tempfile()?;
        file.write_all(input.as_bytes())?;
        file.rewind()?;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(file).stdout(Stdio::piped()).stderr(Stdio::piped());
        ProcessTree::spawn(command).map_err(|error| {
            let name = self.command[0].to_string_lossy();
            let hint = if name.contains(' ') {
                "; there is no shell, so give each argument apart"
            } else if error.kind() == io::ErrorKind::PermissionDenied {
                "; make it executable, or name its interpreter first, as in python3 solution.py"
            } else {
                ""
            };
            io::Error::other(format!("cannot run \"{name}\": {error}{hint}"))
        })
    }

    /// The program's exit status, or `None` if it has to be stopped first.
    fn wait(
        &self,
        process: &mut ProcessTree,
        output: &mut Capture,
    ) -> io::Result<Option<ExitStatus>> {
        let start = Instant::now();
        loop {
            let prints_too_much = output.is_past_limit();
            let status = process.exit_status()?;
            let is_out_of_time = start.elapsed() > self.timeout || self.control.is_stopped();
            if status.is_some() || prints_too_much || is_out_of_time {
                return Ok(status);
            }
            // The pauses grow with the wait, so that a quick program is not held up.
            let pause = start.elapsed() / 8;
            std::thread::sleep(pause.clamp(Duration::from_micros(100), Duration::from_millis(10)));
        }
    }
}

/// The exit status, and the last thing that the program wrote to standard error.
fn describe_crash(status: ExitStatus, errors: &[u8]) -> String {
    let errors = text_of(errors, OUTPUT_LIMIT);
    match errors.lines().map(str::trim).rfind(|line| !line.is_empty()) {
        Some(line) => format!("crashed ({status}): {}", text_of(line.as_bytes(), SHOWN_ERROR)),
        None => format!("crashed ({status})"),
    }
}

/// Up to `most` of `bytes`, which need not be UTF-8.
fn text_of(bytes: &[u8], most: usize) -> String {
    String::from_utf8_lossy(&bytes[..bytes.len().min(most)]).into_owned()
}

/// What becomes of the bytes that a program writes past [`OUTPUT_LIMIT`].
#[derive(PartialEq)]
enum Excess {
    /// The pipe is closed.
    Refuse,
    /// They are read and thrown away, so that the program can go on.
    Discard,
}

/// A pipe that another thread reads, to its end or to just past [`OUTPUT_LIMIT`].
struct Capture {
    receiver: Receiver<Vec<u8>>,
    received: Option<Vec<u8>>,
}

impl Capture {
    fn new(mut pipe: impl Read + Send + 'static, excess: Excess) -> Self {
        let (sender, receiver) = channel();
        std::thread::spawn(move || -> io::Result<()> {
            let mut bytes = Vec::new();
            pipe.by_ref().take(OUTPUT_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
            if sender.send(bytes).is_ok() && excess == Excess::Discard {
                io::copy(&mut pipe, &mut io::sink())?;
            }
            Ok(())
        });
        Self { receiver, received: None }
    }

    fn is_past_limit(&mut self) -> bool {
        if self.received.is_none() {
            self.received = self.receiver.try_recv().ok();
        }
        self.received.as_ref().is_some_and(|bytes| bytes.len() > OUTPUT_LIMIT)
    }

    /// The bytes. A process that could not be killed may hold the pipe open, so the wait is short.
    fn finish(self) -> Vec<u8> {
        let wait = || self.receiver.recv_timeout(Duration::from_secs(1)).unwrap_or_default();
        self.received.unwrap_or_else(wait)
    }
}
