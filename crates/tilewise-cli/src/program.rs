//! Runs a user's program on one input, as a judge would.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use tilewise::Control;
use tilewise::contest::Outcome;

/// No right answer is a hundredth as long.
const OUTPUT_BYTES: usize = 1 << 20;
/// How much of a runaway output is kept, to be shown.
const KEPT_BYTES: usize = 2000;

pub struct Program<'a> {
    /// The program and its arguments.
    pub command: &'a [OsString],
    pub timeout: Duration,
    pub control: &'a Control,
}

impl Program<'_> {
    /// What the program does with `input`, or `None` if the control stopped it.
    pub fn run(&self, input: &str) -> io::Result<Option<Outcome>> {
        // From a file, the program may read as little as it likes.
        let mut file = tempfile::tempfile()?;
        file.write_all(input.as_bytes())?;
        file.rewind()?;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(file).stdout(Stdio::piped()).stderr(Stdio::piped());
        family::found(&mut command);
        let mut child = command.spawn().map_err(|error| {
            let name = self.command[0].to_string_lossy();
            let hint = if name.contains(' ') {
                "; there is no shell, so give each argument apart"
            } else if error.kind() == io::ErrorKind::PermissionDenied {
                "; make it executable, or name its interpreter first, as in python3 solution.py"
            } else {
                ""
            };
            io::Error::other(format!("cannot run \"{name}\": {error}{hint}"))
        })?;
        let (output, errors) =
            (collect(child.stdout.take(), false), collect(child.stderr.take(), true));

        let (start, mut printed) = (Instant::now(), None::<Vec<u8>>);
        let is_flood =
            |printed: &Option<Vec<u8>>| printed.as_ref().is_some_and(|p| p.len() > OUTPUT_BYTES);
        let status = loop {
            printed = printed.or_else(|| output.try_recv().ok());
            let status = child.try_wait();
            let over =
                is_flood(&printed) || start.elapsed() > self.timeout || self.control.is_stopped();
            if over || !matches!(status, Ok(None)) {
                break status;
            }
            std::thread::sleep(
                (start.elapsed() / 8).clamp(Duration::from_micros(100), Duration::from_millis(10)),
            );
        };
        family::end(&mut child);
        let rest = |pipe: Receiver<_>| pipe.recv_timeout(Duration::from_secs(1)).ok();
        let printed = printed.or_else(|| rest(output));
        let text = |bytes: &[u8], most: usize| {
            String::from_utf8_lossy(&bytes[..bytes.len().min(most)]).into_owned()
        };
        let (flood, printed) = (is_flood(&printed), printed.unwrap_or_default());
        Ok(Some(match status? {
            _ if flood => Outcome::Crashed {
                output: text(&printed, KEPT_BYTES),
                cause: "output limit exceeded".into(),
            },
            None if self.control.is_stopped() => return Ok(None),
            None => Outcome::TimedOut(text(&printed, KEPT_BYTES)),
            Some(status) if status.success() => Outcome::Printed(text(&printed, OUTPUT_BYTES)),
            Some(status) => {
                let errors = text(&rest(errors).unwrap_or_default(), OUTPUT_BYTES);
                let last = errors.lines().rfind(|line| !line.trim().is_empty());
                let last = last.map(|line| format!(": {}", text(line.trim().as_bytes(), 200)));
                let cause = format!("crashed ({status}){}", last.unwrap_or_default());
                Outcome::Crashed { output: text(&printed, OUTPUT_BYTES), cause }
            }
        }))
    }
}

/// Reads a pipe to just past the limit and, if it is to be drained, throws the rest away.
fn collect(pipe: Option<impl Read + Send + 'static>, drain: bool) -> Receiver<Vec<u8>> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let (mut pipe, mut bytes) = (pipe?, Vec::new());
        pipe.by_ref().take(OUTPUT_BYTES as u64 + 1).read_to_end(&mut bytes).ok()?;
        sender.send(bytes).ok()?;
        drain.then(|| io::copy(&mut pipe, &mut io::sink()))
    });
    receiver
}

/// The program together with all that it starts.
#[cfg(unix)]
mod family {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Pid, Signal, kill_process_group};

    use super::{Child, Command};

    pub fn found(command: &mut Command) {
        command.process_group(0);
        // Those that leave the group then become this process's children, and can be found.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    }

    pub fn end(child: &mut Child) {
        // Each of these fails only if the processes are gone already.
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
        let _ = child.kill();
        let _ = child.wait();
        #[cfg(target_os = "linux")]
        end_orphans();
    }

    #[cfg(target_os = "linux")]
    fn end_orphans() {
        use rustix::process::{WaitOptions, kill_process, wait};
        let own = std::process::id().to_string();
        let orphan = |entry: std::fs::DirEntry| {
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            let stat = std::fs::read(entry.path().join("stat")).ok()?;
            let stat = String::from_utf8_lossy(&stat);
            (stat.rsplit_once(") ")?.1.split(' ').nth(1)? == own).then_some(pid)
        };
        // Waiting fails once there is no child at all.
        while let Ok(reaped) = wait(WaitOptions::NOHANG) {
            let all = std::fs::read_dir("/proc").into_iter().flatten().flatten();
            let killed =
                all.filter_map(orphan).filter(|&pid| kill_process(pid, Signal::KILL).is_ok());
            if killed.count() == 0 && reaped.is_none() {
                break;
            }
        }
    }
}

#[cfg(not(unix))]
mod family {
    use super::{Child, Command};

    pub fn found(_: &mut Command) {}

    pub fn end(child: &mut Child) {
        let _ = child.kill();
        let _ = child.wait();
    }
}
