//! A process together with all that it starts.

use std::io;
use std::process::{ChildStderr, ChildStdout, Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// A running program, in a process group of its own or, on Windows, a job object.
pub struct ProcessTree(Box<dyn ChildWrapper>);

impl ProcessTree {
    /// Starts `command`, whose standard output and standard error must be pipes.
    pub fn spawn(command: Command) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        orphans::adopt();
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Self)
    }

    pub fn take_output(&mut self) -> ChildStdout {
        self.0.stdout().take().expect("standard output is a pipe, and is taken once")
    }

    pub fn take_errors(&mut self) -> ChildStderr {
        self.0.stderr().take().expect("standard error is a pipe, and is taken once")
    }

    /// How the program itself ended, if it has. What it started may still be running.
    pub fn exit_status(&mut self) -> io::Result<Option<ExitStatus>> {
        // The group's own `try_wait` loses the program's status if another member outlives it.
        self.0.inner_mut().try_wait()
    }

    /// Ends the program and all that it started.
    pub fn kill(mut self) {
        // Each of these fails only if the processes are gone already.
        let _ = self.0.start_kill();
        // The program itself may have left its group.
        let _ = self.0.inner_mut().kill();
        #[cfg(target_os = "linux")]
        orphans::kill_all();
    }
}

/// A process can leave its group, as with `setsid`, and process-wrap then loses track of it.
/// On Linux it can still be found, because it becomes our own child when its parent ends.
#[cfg(target_os = "linux")]
mod orphans {
    use std::fs::DirEntry;

    use rustix::process::{self, Pid, Signal, WaitOptions};

    /// Makes this process, and not init, the parent of any descendant whose own parent ends.
    pub fn adopt() {
        let _ = process::set_child_subreaper(Some(process::getpid()));
    }

    /// Kills and reaps every child. Each that dies may leave orphans of its own.
    pub fn kill_all() {
        // Waiting fails once there is no child at all.
        while let Ok(reaped) = process::wait(WaitOptions::NOHANG) {
            let mut killed_any = false;
            for child in children() {
                killed_any |= process::kill_process(child, Signal::KILL).is_ok();
            }
            if !killed_any && reaped.is_none() {
                break;
            }
        }
    }

    fn children() -> impl Iterator<Item = Pid> {
        let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
        entries
            .filter(|entry| parent_of(entry) == Some(std::process::id()))
            .filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
    }

    /// Reads /proc/PID/stat, which begins "PID (NAME) STATE PARENT".
    fn parent_of(entry: &DirEntry) -> Option<u32> {
        let stat = std::fs::read(entry.path().join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        let (_, after_name) = stat.rsplit_once(") ")?;
        after_name.split(' ').nth(1)?.parse().ok()
    }
}
