//! Damages sample texts at random, and gives them to a reader.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tilewise::{Encoding, ErrorKind, Result};

/// The cases that every run tries. They are the same ones each time, unless one runs out of time.
const LEAST_CASES: u64 = 1500;
const POOL_TEXTS_PER_SAMPLE: usize = 50;
const MOST_BYTES_IN_A_POOL_TEXT: usize = 2000;
/// How many bytes one edit replaces. Short edits are the likeliest to leave a text readable.
const EDIT_LENGTHS: [usize; 6] = [0, 0, 1, 1, 2, 12];

/// What readers give a meaning to, and numbers at the edges of what they hold.
#[rustfmt::skip]
const TOKENS: &[&str] = &[
    "\n", "\r", "\r\n", " ", "\t", ",", ";", "|", "/", "\"", "'", "[", "]", "{", "}", "=", ".", "#",
    "?", "*", "-", "+", ":tw", "qu", "Q", "\\", "x",
    "\u{1b}", "\u{FEFF}", "\u{301}", "ß", "İ", "가", "\u{1100}",
    "0", "1", "9", "-1", "33", "255", "65536", "4294967296", "18446744073709551615", "1e309",
    "nan", "null", "true",
];

/// Calls `read` on each sample, which it must accept, and then on many damaged copies.
pub fn fuzz(samples: &[impl AsRef<str>], mut read: impl FnMut(&str) -> Result<()>) {
    // Texts that were accepted join the pool and are damaged further, away from the samples.
    let mut pool: Vec<String> = samples.iter().map(|sample| sample.as_ref().to_owned()).collect();
    for sample in &pool {
        if let Err(error) = read(sample) {
            assert_eq!(error.kind(), ErrorKind::Stopped, "{error} on the sample {sample:?}");
        }
    }

    let deadline = Instant::now() + requested_duration();
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in (0..).take_while(|&case| case < LEAST_CASES || Instant::now() < deadline) {
        let mut bytes = pool.choose(&mut random).unwrap().clone().into_bytes();
        for _ in 0..random.random_range(1..=3) {
            edit(&mut bytes, &mut random);
        }
        let Ok(text) = Encoding::default().read(&bytes[..]) else { continue };
        let Ok(outcome) = catch_unwind(AssertUnwindSafe(|| read(&text))) else {
            panic!("the reader panicked on {text:?}");
        };
        match outcome {
            Err(error) => assert!(!error.to_string().contains(char::is_control), "on {text:?}"),
            Ok(()) if text.len() > MOST_BYTES_IN_A_POOL_TEXT => {}
            Ok(()) if pool.len() < POOL_TEXTS_PER_SAMPLE * samples.len() => pool.push(text),
            Ok(()) => {
                let replaced = random.random_range(samples.len()..pool.len());
                pool[replaced] = text;
            }
        }
    }
}

fn requested_duration() -> Duration {
    let seconds = std::env::var("TILEWISE_FUZZ_SECONDS").map_or(0, |text| text.parse().unwrap());
    Duration::from_secs(seconds)
}

/// Replaces a few bytes by a random byte, by nothing, by repeats of themselves or by a token.
fn edit(bytes: &mut Vec<u8>, random: &mut ChaCha8Rng) {
    let start = random.random_range(0..=bytes.len());
    let end = bytes.len().min(start + EDIT_LENGTHS.choose(random).unwrap());
    let replacement = match random.random_range(0..8) {
        0 => vec![random.random()],
        1 | 2 => Vec::new(),
        3 => bytes[start..end].repeat(random.random_range(2..6)),
        _ => TOKENS.choose(random).unwrap().as_bytes().to_vec(),
    };
    bytes.splice(start..end, replacement);
}
