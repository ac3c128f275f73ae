//! Ctrl-C and kills. Each test shows that its job was part-way when the signal came.
//!
//! None of them counts on being quick. A job is either far too long to finish, or is killed by the
//! system at a set byte of its state, or is frozen while the test sees how far it has come.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use serde_json::Value;

use crate::harness::status::{DONE, STOPPED};
use crate::harness::{Folder, Run, TILEWISE};

/// A test that has waited this long for anything has hung.
const HANG: Duration = Duration::from_secs(180);
const POLL_INTERVAL: Duration = Duration::from_micros(200);
/// The status of a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// It has over 300,000 tasks, each of which is short.
const LONG_PROOF: &str = "prove --size 4x4 --word plaster --word repeats --word stapler \
                          --alphabet abcdefghijklmnopqrstuvwxyz0123456789 \
                          --at-least 1000 --threads 1 --state state --json";
const STATE_FILE: &str = "state/shard-0-of-1.log";

/// A running command. It is killed if its test fails.
struct Job(Option<Child>);

impl Job {
    fn start(command: &mut Command) -> Self {
        // A test that runs in the background inherits these as ignored, and a job would too. A
        // child does not inherit a handler, so setting one gives the job the default action.
        static CATCH: Once = Once::new();
        CATCH.call_once(|| {
            for signal in [Signal::HUP, Signal::INT, Signal::QUIT] {
                let always = Arc::new(AtomicBool::new(true));
                signal_hook::flag::register_conditional_default(signal.as_raw(), always).unwrap();
            }
        });
        Self(Some(command.spawn().unwrap()))
    }

    fn child(&self) -> &Child {
        self.0.as_ref().unwrap()
    }

    fn send(&self, signal: Signal) {
        kill_process(Pid::from_child(self.child()), signal).unwrap();
    }

    /// A field of what Linux tells of the process.
    fn status_field(&self, name: &str) -> String {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child().id()));
        let status = status.unwrap();
        status.lines().find_map(|line| line.strip_prefix(name)).unwrap().trim().to_owned()
    }

    fn has_ended(&self) -> bool {
        self.status_field("State:").starts_with('Z')
    }

    fn is_frozen(&self) -> bool {
        self.status_field("State:").starts_with('T')
    }

    /// Whether the set of signals in a field of the status holds `signal`.
    fn lists(&self, field: &str, signal: Signal) -> bool {
        let signals = u64::from_str_radix(&self.status_field(field), 16).unwrap();
        signals & (1 << (signal.as_raw() - 1)) != 0
    }

    fn catches_ctrl_c(&self) -> bool {
        self.lists("SigCgt:", Signal::INT)
    }

    fn ignores(&self, signal: Signal) -> bool {
        self.lists("SigIgn:", signal)
    }

    /// Waits until `condition` holds or the job ends. Returns whether the job is still there.
    fn wait_until(&self, condition: impl Fn() -> bool) -> bool {
        let start = Instant::now();
        while !self.has_ended() && !condition() {
            assert!(start.elapsed() < HANG, "the job has hung");
            std::thread::sleep(POLL_INTERVAL);
        }
        !self.has_ended()
    }

    /// Sends a signal once `condition` holds, and waits for the end.
    fn signal_when(self, signal: Signal, condition: impl Fn(&Self) -> bool) -> Run {
        if !self.wait_until(|| condition(&self)) {
            panic!("the job ended before the signal: {:?}", self.finish());
        }
        self.send(signal);
        self.finish()
    }

    /// Waits for the end. The job's output must be short enough to wait in its pipes.
    fn finish(mut self) -> Run {
        self.wait_until(|| false);
        self.0.take().unwrap().wait_with_output().unwrap().into()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            child.kill().and_then(|()| child.wait()).expect("the job can be killed");
        }
    }
}

/// The number of whole lines in a proof's state, less the header.
fn saved_findings(folder: &Folder) -> u64 {
    let state = std::fs::read_to_string(folder.path().join(STATE_FILE)).unwrap_or_default();
    state.lines().skip(1).filter(|line| line.ends_with("]}")).count() as u64
}

/// Checks that some of a proof's tasks are done, but not all, and returns how many.
#[track_caller]
fn tasks_done_part_way(proof: &Value) -> u64 {
    let tasks_done = proof["tasks_done"].as_u64().unwrap();
    assert!((1..proof["tasks"].as_u64().unwrap()).contains(&tasks_done), "{tasks_done} are done");
    assert_eq!(proof["complete"], false);
    tasks_done
}

fn saved_proof(folder: &Folder) -> Value {
    folder.run("prove --merge state --json").exits_with(STOPPED).json()
}

#[test]
fn a_proof_that_is_killed_in_mid_write_resumes_to_the_whole_answer() {
    let folder = Folder::empty();
    let line = "prove --size 3x3 --alphabet aelprst --at-least 520 --json";
    let line_with_state = format!("{line} --state state");

    // The system kills a process that writes past its limit on file size, here 4 blocks.
    let killed = folder.run_after("ulimit -c 0; ulimit -f 4", &line_with_state);
    assert_eq!(killed.status, None, "{}", killed.stderr);
    let tasks_done = tasks_done_part_way(&saved_proof(&folder));

    let resumed = folder.run(&line_with_state).succeeds();
    let proof = resumed.says(&format!("resuming with {tasks_done} of")).json();
    assert_eq!(proof, folder.run(line).succeeds().json());
    assert!(proof["boards"].as_array().unwrap().len() > 1);
    assert_eq!(proof["tasks"], saved_findings(&folder), "each task is done once");
    let merged = folder.run("prove --merge state --json").succeeds();
    assert_eq!(merged.json()["boards"], proof["boards"]);
}

#[test]
fn a_long_proof_keeps_its_work_through_a_kill_and_through_ctrl_c() {
    let folder = Folder::empty();
    let start = || Job::start(&mut folder.process(LONG_PROOF));

    let killed = start().signal_when(Signal::KILL, |_| saved_findings(&folder) >= 2);
    assert_eq!(killed.status, None);
    let done_at_kill = tasks_done_part_way(&saved_proof(&folder));
    assert_eq!(done_at_kill, saved_findings(&folder));

    let stopped = start()
        .signal_when(Signal::INT, |_| saved_findings(&folder) > done_at_kill)
        .exits_with(STOPPED)
        .says(&format!("resuming with {done_at_kill} of"))
        .says("stopped");
    let done_at_ctrl_c = tasks_done_part_way(&stopped.json());
    assert!(done_at_ctrl_c > done_at_kill);
    assert_eq!(done_at_ctrl_c, tasks_done_part_way(&saved_proof(&folder)));
}

#[test]
fn ctrl_c_stops_endless_work_in_good_order() {
    // A time limit would end a job in the same way as Ctrl-C, so these are far longer than HANG.
    for line in [
        "generate --words 5000.. --time-limit 86400",
        "optimize --runs 1000000000 --time-limit 86400",
        "match3 playtest pond --games 1000000000000",
    ] {
        println!("{line}");
        let folder = Folder::empty();
        let job = Job::start(&mut folder.process(line));
        job.signal_when(Signal::INT, Job::catches_ctrl_c).exits_with(STOPPED).says("stopped");
    }
}

/// A job whose program has started and will not end. It has the folder `temp` for temporary files.
fn start_endless_program(command: &str) -> (Folder, Job) {
    let folder = Folder::empty();
    let temp = folder.path().join("temp");
    std::fs::create_dir(&temp).unwrap();
    let script = "setsid sleep 600 & echo $$ $! > pids.new; mv pids.new pids; exec sleep 600";
    let line = format!("contest {command} 86400 --json -- sh -c");
    let job = Job::start(folder.process(&line).arg(script).env("TMPDIR", temp));
    assert!(job.wait_until(|| folder.path().join("pids").exists()));
    (folder, job)
}

#[track_caller]
fn assert_nothing_is_left(folder: &Folder) {
    for pid in folder.read("pids").split_whitespace() {
        assert!(!std::path::Path::new("/proc").join(pid).exists(), "process {pid} is left");
    }
    assert_eq!(folder.path().join("temp").read_dir().unwrap().count(), 0);
}

#[test]
fn ctrl_c_ends_the_program_and_gives_no_verdict() {
    for (command, key, value) in [
        ("stress candy --timeout", "complete", Value::Bool(false)),
        ("judge candy --cpu-limit", "verdict", Value::Null),
    ] {
        let (folder, job) = start_endless_program(command);
        job.send(Signal::INT);
        let report = job.finish().exits_with(STOPPED).says("stopped").json();
        assert_eq!(report.get(key), Some(&value));
        assert_nothing_is_left(&folder);
    }
}

#[test]
fn no_program_outlives_the_command_however_that_ends() {
    for signals in
        [&[Signal::KILL][..], &[Signal::QUIT], &[Signal::HUP], &[Signal::INT, Signal::TERM]]
    {
        let (folder, job) = start_endless_program("stress candy --timeout");
        signals.iter().for_each(|&signal| job.send(signal));
        // This waits for the supervisor too, which holds standard error open.
        job.finish();
        assert_nothing_is_left(&folder);
    }
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let folder = Folder::empty();
    let mut nohup = Command::new("nohup");
    nohup.arg(TILEWISE).args(LONG_PROOF.split(' ')).current_dir(folder.path());
    let job = Job::start(nohup.stdout(std::process::Stdio::null()));
    assert!(job.wait_until(|| saved_findings(&folder) > 0));
    assert!(job.catches_ctrl_c() && job.ignores(Signal::HUP));
    job.send(Signal::HUP);
    let done_at_hangup = saved_findings(&folder);
    assert!(job.wait_until(|| saved_findings(&folder) > done_at_hangup + 100));
}

#[test]
fn ctrl_c_is_never_taken_for_a_crash() {
    // A terminal signals the whole group, and a program is in its parent's for a moment.
    let script = "touch started; exec \"$0\" contest solve candy";
    for _ in 0..30 {
        let folder = Folder::empty();
        let mut process =
            folder.process("contest stress candy --cases 1000000000 --timeout 600 --");
        let job = Job::start(process.args(["sh", "-c", script, TILEWISE]).process_group(0));
        assert!(job.wait_until(|| folder.path().join("started").exists()));
        kill_process_group(Pid::from_child(job.child()), Signal::INT).unwrap();
        job.finish().exits_with(STOPPED);
    }
}

#[test]
fn ctrl_c_waits_for_a_file_that_is_being_written() {
    for line in ["solve grid --word aba --svg out", "count grid ab --svg out"] {
        let (folder, job) = freeze_while_saving(line);
        job.send(Signal::INT);
        job.send(Signal::CONT);
        // Once the file is whole, the command's own end races with the handler's.
        let run = job.finish();
        assert!([Some(INTERRUPTED), Some(DONE)].contains(&run.status), "{run:?}");
        assert_eq!(folder.file_names(), ["grid", "out"], "{line}");
        assert!(folder.read("out").ends_with("</svg>\n"), "{line}");
    }
}

/// A job that is frozen while its temporary file exists. One that gets past that is started anew.
fn freeze_while_saving(line: &str) -> (Folder, Job) {
    let grid = ("ab".repeat(150) + "\n").repeat(300);
    let start = Instant::now();
    while start.elapsed() < HANG {
        let folder = Folder::empty().with_file("grid", &grid);
        let job = Job::start(folder.process(line).stdout(std::process::Stdio::null()));
        let is_saving = || folder.file_names().iter().any(|name| name != "grid" && name != "out");
        job.wait_until(is_saving);
        job.send(Signal::STOP);
        if job.wait_until(|| job.is_frozen()) && is_saving() {
            return (folder, job);
        }
    }
    panic!("no temporary file was ever seen: {line}");
}
