//! Every job of docs/performance.md that needs no peer, with its answer checked.
//!
//! Whole processes take turns, and the least CPU time of each counts. `cargo bench -- score` runs only
//! the jobs whose names hold that word. The long ones run only when they are named in full.

mod inputs;
mod plain;

use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{BufReader, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use wait4::Wait4;

use crate::plain::Search;

/// A name, and the command's arguments. `@NAME` is an input file.
const JOBS: &[(&str, &str)] = &[
    ("score-dice-4", "score --dict @words @dice-4"),
    ("score-uniform-4", "score --dict @words @uniform-4"),
    ("score-good-4", "score --dict @words @good-4"),
    ("score-dice-5", "score --dict @words @dice-5"),
    ("solve-one", "solve --summary --dict @words @best"),
    ("solve-uniform", "solve --summary --dict @words @uniform"),
    ("solve-dice", "solve --summary --dict @words @faces"),
    ("count-uniform", "count --wrap @uniform --queries @uniform-strings"),
    ("count-two", "count --wrap @two --queries @two-strings"),
    ("swap", "swap --json @candy"),
    ("contest-english", "contest solve boggle @contest-english"),
    ("contest-five", "contest solve boggle @contest-five"),
    ("contest-one", "contest solve boggle @contest-one"),
    ("playtest-8", "match3 playtest --json --bot random --games 30000 @level-8"),
    ("playtest-8-specials", "match3 playtest --json --bot random --games 30000 @level-8-specials"),
    ("playtest-12", "match3 playtest --json --bot random --games 10000 @level-12"),
    (
        "generate",
        "generate --dict @words --count 1000 --words 90..110 --require garden --all-tiles-used",
    ),
    ("optimize-4x4", "optimize --json --dict @words --size 4x4 --target 3625 --time-limit 600"),
    ("optimize-5x5", "optimize --json --dict @words --size 5x5 --target 10406 --time-limit 600"),
    ("prove-3x3", "prove --json --dict @words --size 3x3 --at-least 500"),
    ("long-prove-3x4", "prove --json --dict @words --size 3x4 --at-least 1500"),
    (
        "long-estimate-4x4",
        "prove --json --dict @words --size 4x4 --at-least 3500 --estimate --sample 128",
    ),
];

const ROUNDS: usize = 5;

struct Run {
    /// What it printed or, if that is long, a hash of it.
    out: String,
    cpu_seconds: f64,
    seconds: f64,
    megabytes: u64,
}

fn measure(command: &mut Command) -> Run {
    let (file, start) = (tempfile::NamedTempFile::new().unwrap(), Instant::now());
    let child = command.stdout(file.reopen().unwrap()).stderr(Stdio::inherit()).spawn();
    let ended = child.unwrap().wait4().unwrap();
    assert!(ended.status.success(), "{command:?} failed");
    Run {
        seconds: start.elapsed().as_secs_f64(),
        cpu_seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
        megabytes: ended.rusage.maxrss >> 20,
        out: digest(file.path()),
    }
}

/// A child's peak memory is at least this program's, so a long output is never held whole.
fn digest(path: &Path) -> String {
    if path.metadata().unwrap().len() < 1 << 16 {
        return std::fs::read_to_string(path).unwrap();
    }
    let mut hasher = DefaultHasher::new();
    BufReader::new(File::open(path).unwrap()).bytes().for_each(|b| hasher.write_u8(b.unwrap()));
    format!("{:016x}", hasher.finish())
}

/// This program, for the work that would leave its memory in the peaks of later children.
fn itself(arguments: &[&str]) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(arguments);
    command
}

struct Job<'a> {
    name: &'a str,
    arguments: Vec<&'a str>,
    files: Vec<&'a str>,
}

impl Job<'_> {
    fn tilewise(&self, kernel: &str, threads: usize, seed: usize) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilewise"));
        command.args(&self.arguments).env("TILEWISE_KERNEL", kernel);
        measure(command.args([format!("--threads={threads}"), format!("--seed={seed}")]))
    }

    /// The same answer from each kernel, from two threads and from the plain method.
    fn race(&self) {
        let (command, mut kernels) = (self.arguments[0], tilewise::kernels());
        kernels.reverse();
        kernels.truncate(if self.name == "score-dice-4" { usize::MAX } else { 1 });
        let has_plain = !["match3", "generate"].contains(&command);
        let round = |_| {
            let ours = kernels.iter().map(|kernel| self.tilewise(kernel, 1, 1));
            let mut runs: Vec<_> = ours.chain([self.tilewise(kernels[0], 2, 1)]).collect();
            assert!(runs.iter().all(|run| run.out == runs[0].out), "{}: runs differ", self.name);
            if has_plain {
                let plain = measure(itself(&["--plain", command]).args(&self.files));
                let agree = runs[0].out.starts_with(&plain.out) && !plain.out.is_empty();
                assert!(agree, "{}: the plain method disagrees", self.name);
                runs.push(plain);
            }
            runs
        };
        let rounds: Vec<_> = (0..ROUNDS).map(round).collect();
        let least = |at: usize, time: fn(&Run) -> f64| {
            rounds.iter().map(|runs| time(&runs[at])).fold(f64::MAX, f64::min)
        };
        let units = self.units(&rounds[0][0].out);
        for (at, kernel) in kernels.iter().enumerate() {
            let seconds = least(at, |run| run.cpu_seconds);
            print!(
                "{:20} {kernel:8} {:8.1} ms {:4} MB",
                self.name,
                seconds * 1e3,
                rounds[0][at].megabytes
            );
            if at == 0 {
                let [one, two] = [0, kernels.len()].map(|at| least(at, |run| run.seconds));
                print!(", {:.1}x on two threads", one / two);
            }
            if has_plain {
                let plain = least(kernels.len() + 1, |run| run.cpu_seconds);
                print!(", {:.1}x the plain method's {:.1} ms", plain / seconds, plain * 1e3);
            }
            match units {
                Some((count, unit)) => println!(", {:.1} ns a {unit}", seconds * 1e9 / count),
                None => println!(),
            }
        }
    }

    /// How many steps or moves the job is. It checks what there is no plain method to check.
    fn units(&self, out: &str) -> Option<(f64, &str)> {
        match self.arguments[0] {
            "score" => Some((
                measure(itself(&["--steps"]).args(&self.files)).out.parse().unwrap(),
                "trie step",
            )),
            "match3" => Some((json(out)["moves_played"].as_f64().unwrap(), "move")),
            "generate" => {
                std::fs::write("generated", out).unwrap();
                measure(&mut itself(&["--generated", "words", "generated"]));
                None
            }
            _ => None,
        }
    }

    /// The mean over some seeds. The plain method scores each board that is found.
    fn search(&self) {
        let seeds = [("optimize-4x4", 20), ("optimize-5x5", 5)];
        let seeds = seeds.iter().find(|job| job.0 == self.name).map_or(1, |job| job.1);
        let runs: Vec<_> = (1..=seeds).map(|seed| self.tilewise("", 1, seed)).collect();
        let found = json(&runs[0].out);
        if !found["boards"].is_array() {
            return println!("{:20} {found}", self.name);
        }
        for run in &runs {
            std::fs::write("found", &run.out).unwrap();
            measure(&mut itself(&["--found", "words", "found"]));
        }
        let seconds = runs.iter().map(|run| run.cpu_seconds).sum::<f64>() / seeds as f64;
        let (boards, megabytes) = (found["boards"].as_array().unwrap(), runs[0].megabytes);
        println!(
            "{:29} {seconds:8.1} s  {megabytes:4} MB, mean of {seeds}; {} boards, the best {}",
            self.name,
            boards.len(),
            boards[0]["score"]
        );
    }
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// The work that this program does when it is run by [`itself`].
fn serve(errand: &str, arguments: &[String]) {
    let read = |names: &[String]| -> Vec<_> {
        names.iter().map(|name| std::fs::read_to_string(name).unwrap()).collect()
    };
    match errand {
        "--make" => return std::fs::write(&arguments[0], inputs::make(&arguments[0])).unwrap(),
        "--plain" => return print!("{}", plain::answer(&arguments[0], &read(&arguments[1..]))),
        _ => {}
    }
    let files = read(arguments);
    let (mut search, text) = (Search::boggle(&files[0]), &files[1]);
    let mut without_q = text.lines().filter(|board| !board.contains('q'));
    match errand {
        "--steps" => {
            text.lines().for_each(|board| _ = search.words(board));
            print!("{}", search.steps);
        }
        "--generated" => assert!(
            text.lines().count() == 1000
                && without_q.all(|board| {
                    let words = search.words(board);
                    (90..=110).contains(&words.len()) && words.contains(&"garden")
                })
        ),
        _ => {
            for found in json(text)["boards"].as_array().unwrap() {
                assert_eq!(search.score(found["board"].as_str().unwrap()), found["score"]);
            }
        }
    }
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if let Some(errand) = arguments.first().filter(|word| word.starts_with("--")) {
        return serve(errand, &arguments[1..]);
    } else if cfg!(debug_assertions) {
        // `cargo test --all-targets` comes here.
        return;
    }
    let (folder, has_enable2k) =
        (tempfile::tempdir().unwrap(), std::env::var_os("TILEWISE_DATA").is_some());
    println!("The word list is {}.", if has_enable2k { "ENABLE2K" } else { "the built-in one" });
    let home = std::env::current_dir().unwrap();
    std::env::set_current_dir(&folder).unwrap();
    for &(name, line) in JOBS {
        let is_long = name.starts_with("long");
        let asks = |word: &String| if is_long { word == name } else { name.contains(word) };
        if !(arguments.iter().any(asks) || arguments.is_empty() && !is_long) {
            continue;
        }
        let files: Vec<_> = line.split(' ').filter_map(|word| word.strip_prefix('@')).collect();
        for file in files.iter().filter(|file| !Path::new(file).exists()) {
            measure(&mut itself(&["--make", file]));
        }
        let arguments = line.split(' ').map(|word| word.trim_start_matches('@')).collect();
        let job = Job { name, arguments, files };
        if ["optimize", "prove"].contains(&job.arguments[0]) { job.search() } else { job.race() }
    }
    std::env::set_current_dir(home).unwrap();
}
