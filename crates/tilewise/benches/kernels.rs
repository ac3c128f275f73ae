//! Each kernel beside a plain depth-first search, on one thread, taking turns, with the answers checked.
//!
//! A process chooses its kernel once, so this one runs itself again for each of them.

use std::process::Command;
use std::time::Instant;

use rand::{RngExt, SeedableRng};
use tilewise::words::{Dictionary, Rules, Scorer, Solver};
use tilewise::{Control, GridReader};

const ROUNDS: usize = 3;
const PLAIN: &str = "plain search";

/// Boards whose letters are as common as they are in the word list.
fn boards(side: usize, count: usize) -> Vec<String> {
    let letters: Vec<char> =
        Dictionary::english().entries().flat_map(str::chars).filter(|&c| c != 'q').collect();
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut board =
        |_| (0..side * side).map(|_| letters[random.random_range(0..letters.len())]).collect();
    (0..count).map(&mut board).collect()
}

#[derive(Clone, Default)]
struct Node {
    children: [u32; 26],
    points: u64,
    last_board: usize,
}

struct Plain {
    trie: Vec<Node>,
    neighbours: Vec<Vec<usize>>,
    board: usize,
}

impl Plain {
    fn new(side: usize) -> Self {
        let mut trie = vec![Node::default()];
        for word in Dictionary::english().entries() {
            let mut node = 0;
            for letter in word.bytes().map(|byte| usize::from(byte - b'a')) {
                if trie[node].children[letter] == 0 {
                    trie[node].children[letter] = trie.len() as u32;
                    trie.push(Node::default());
                }
                node = trie[node].children[letter] as usize;
            }
            trie[node].points = [0, 0, 0, 1, 1, 2, 3, 5, 11][word.len().min(8)];
        }
        let touch = |a: usize, b: usize| {
            (a / side).abs_diff(b / side).max((a % side).abs_diff(b % side)) == 1
        };
        let around = |a| (0..side * side).filter(|&b| touch(a, b)).collect();
        Self { trie, neighbours: (0..side * side).map(around).collect(), board: 0 }
    }

    fn score(&mut self, board: &[u8]) -> u64 {
        self.board += 1;
        (0..board.len()).map(|cell| self.enter(board, cell, 0, 0)).sum()
    }

    fn enter(&mut self, board: &[u8], cell: usize, parent: usize, used: u64) -> u64 {
        let node = self.trie[parent].children[usize::from(board[cell] - b'a')] as usize;
        if node == 0 {
            return 0;
        }
        let is_new = std::mem::replace(&mut self.trie[node].last_board, self.board) != self.board;
        let mut score = if is_new { self.trie[node].points } else { 0 };
        for at in 0..self.neighbours[cell].len() {
            let next = self.neighbours[cell][at];
            if used >> next & 1 == 0 {
                score += self.enter(board, next, node, used | 1 << cell);
            }
        }
        score
    }
}

/// Prints the seconds for a board, and a checksum of the scores in their order.
fn measure(method: &str, side: usize) -> tilewise::Result<()> {
    let boards = boards(side, 40_000_000 / side.pow(5));
    let (scores, start): (Vec<u64>, _) = if method == PLAIN {
        let (mut plain, start) = (Plain::new(side), Instant::now());
        (boards.iter().map(|board| plain.score(board.as_bytes())).collect(), start)
    } else {
        let (scorer, start) =
            (Scorer::new(&Solver::new(Dictionary::english(), Rules::default()))?, Instant::now());
        (scorer.score_all(&boards, GridReader::new(), &Control::new())?, start)
    };
    let seconds = start.elapsed().as_secs_f64() / boards.len() as f64;
    println!("{seconds} {}", scores.iter().fold(0u64, |sum, &score| sum.wrapping_mul(31) ^ score));
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    if let [_, flag, method, side] = &std::env::args().collect::<Vec<_>>()[..]
        && flag == "--measure"
    {
        return Ok(measure(method, side.parse()?)?);
    }
    let methods: Vec<_> = [PLAIN].into_iter().chain(tilewise::kernels()).collect();
    for side in [4, 5, 7] {
        let (mut best, mut checksums) = (vec![f64::MAX; methods.len()], Vec::new());
        for (at, method) in methods.iter().enumerate().cycle().take(ROUNDS * methods.len()) {
            let mut command = Command::new(std::env::current_exe()?);
            command.args(["--measure", method, &side.to_string()]);
            let output =
                command.env("TILEWISE_KERNEL", method).env("RAYON_NUM_THREADS", "1").output()?;
            let output = String::from_utf8(output.stdout)?;
            let (seconds, checksum) = output.split_once(' ').ok_or("a measurement failed")?;
            best[at] = best[at].min(seconds.parse()?);
            checksums.push(checksum.to_owned());
            assert_eq!(checksum, checksums[0], "{method} disagrees with the plain search");
        }
        for (method, seconds) in methods.iter().zip(&best) {
            println!(
                "{side}x{side}  {method:12} {:8.2} µs a board {:6.1}x",
                seconds * 1e6,
                best[0] / seconds
            );
        }
    }
    Ok(())
}
