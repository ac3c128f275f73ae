//! The worked example of docs/kernel.md: each of its tables is printed from the real data here, and
//! must be found in the page.

use std::collections::BTreeMap;

use super::frontier::{VectorFrontier, VectorSearch};
use super::{JobBoards, kind};
use crate::grid::members;
use crate::simd::{Kernel, Lanes, VectorJob};
use crate::words::many_boards::kernel::trie::{LetterId, NodePayload, PackedNode, PackedTrie};
use crate::words::many_boards::kernel::{
    KernelBoard, KernelIndex, KernelMemory, Shape, SpelledTile, Totals,
};
use crate::{Geometry, Size};

const WORDS: [(&str, u64); 4] = [("at", 1), ("ate", 2), ("set", 2), ("tea", 2)];
const BOARD: &str = "teaxst";

struct KernelExample {
    trie: PackedTrie,
    shape: Shape,
    board: Vec<u8>,
    /// Each prefix with its slot and its node, in the order of the slots.
    nodes: Vec<(usize, String, PackedNode)>,
}

impl KernelExample {
    fn new() -> Self {
        let mut letter_counts = BTreeMap::new();
        for letter in WORDS.iter().flat_map(|(word, _)| word.chars()) {
            *letter_counts.entry(letter).or_default() += 1;
        }
        let trie = PackedTrie::new(WORDS.into_iter(), &letter_counts, &[]).unwrap();
        let id =
            |letter| trie.letters().ids_of_letters([letter]).map_or(LetterId::HOLE, |ids| ids[0]);

        let mut nodes = Vec::new();
        for (word, _) in WORDS {
            let mut parent = NodePayload::ROOT;
            for (index, letter) in word.char_indices() {
                let slot = trie.array().base(parent).slot(id(letter));
                let node = trie.array().nodes()[slot];
                nodes.push((slot, word[..=index].to_owned(), node));
                parent = node.payload();
            }
        }
        nodes.sort_by_key(|&(slot, ..)| slot);
        nodes.dedup();

        let board = BOARD.chars().map(|letter| id(letter).index() as u8).collect();
        let shape = Shape::new(Size::new(2, 3).unwrap(), Geometry::default(), false);
        Self { trie, shape: shape.unwrap(), board, nodes }
    }

    /// The prefix that has this payload and can go on to these cells. Two can share a payload.
    fn prefix(&self, payload: NodePayload, cells: u64) -> &str {
        for (_, prefix, node) in &self.nodes {
            let has_child_at = |cell: usize| node.0 >> self.board[cell] & 1 == 1;
            if node.payload() == payload && members(cells).all(has_child_at) {
                return prefix;
            }
        }
        assert_eq!(payload, NodePayload::ROOT);
        "root"
    }
}

fn assert_in_page(text: &str) {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/kernel.md");
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(page.contains(text), "docs/kernel.md should have:\n{text}");
}

fn joined(items: impl Iterator<Item = impl ToString>, separator: &str) -> String {
    let texts: Vec<String> = items.map(|item| item.to_string()).collect();
    if texts.is_empty() { "none".to_owned() } else { texts.join(separator) }
}

#[test]
fn the_page_has_the_real_letter_ids() {
    let example = KernelExample::new();
    let mut table = format!("| Letter | {} |\n", joined(BOARD.chars(), " | "));
    table += &format!("| Letter id | {} |\n", joined(example.board.iter(), " | "));
    assert_in_page(&table);
}

#[test]
fn the_page_has_the_real_double_array() {
    let example = KernelExample::new();
    let mut table = String::new();
    for (slot, prefix, node) in &example.nodes {
        let letter_mask = node.0 as u32;
        let spelling = |id| example.trie.letters().letters_of(LetterId::new(id))[0];
        let children = joined(members(letter_mask.into()).map(spelling), " ");
        let base = example.trie.array().base(node.payload()).index();
        let is_word = if node.payload().is_word() { "yes" } else { "no" };
        let points = node.payload().point_units();
        table += &format!(
            "| {slot} | `{prefix}` | `{letter_mask:04b}` ({children}) | {base} | {is_word} | {points} |\n"
        );
    }
    assert_in_page(&table);
    assert_in_page(&format!("The array has {} slots", example.trie.slots()));
}

/// Prints the stack and the new hits after each iteration.
struct TraceIterations<'a> {
    example: &'a KernelExample,
    table: &'a mut String,
}

impl VectorJob for TraceIterations<'_> {
    fn run<L: Lanes>(self, lanes: L) -> bool {
        let Self { example, table } = self;
        let boards = JobBoards::Plain(&example.shape, &example.board);
        let search = VectorSearch::<L, 16, 27, { kind::PLAIN }>::new(lanes, &example.trie, boards);
        let mut frontier = VectorFrontier::default();
        search.start(&mut frontier, 0);
        let mut old_hits = 0;
        loop {
            let describe = |(payload, untried): (NodePayload, u32)| {
                // The high half of the lane holds the free cells.
                let cells = u64::from(untried as u16);
                format!("`{}`→{}", example.prefix(payload, cells), joined(members(cells), ","))
            };
            let entries = joined(frontier.entries::<L>().into_iter().map(describe), " ");
            let new_hits = frontier.hits()[old_hits..].iter();
            let hits = joined(new_hits.map(|&hit| format!("`{}`", example.prefix(hit, 0))), " ");
            *table += &format!("| {} | {entries} | {hits} |\n", frontier.iterations);
            old_hits = frontier.hits().len();
            if frontier.has_ended() {
                return true;
            }
            // SAFETY: this search started the frontier, and one that has not ended is within its
            // limits.
            unsafe { search.iterate(&mut frontier) };
        }
    }
}

#[test]
fn the_page_has_the_real_iterations_of_every_vector_kernel() {
    let example = KernelExample::new();
    for kernel in Kernel::all() {
        if !matches!(kernel, Kernel::Portable) {
            let mut table = String::new();
            assert!(
                kernel.run_on_vectors(TraceIterations { example: &example, table: &mut table })
            );
            assert_in_page(&table);
        }
    }
}

#[test]
fn the_page_has_the_real_totals() {
    for kernel in Kernel::all() {
        let KernelExample { trie, shape, board, .. } = KernelExample::new();
        let letters: Vec<LetterId> = board.iter().map(|&id| LetterId::new(id.into())).collect();
        let memory = &mut KernelMemory::new(&trie);
        let index = KernelIndex::new(kernel, trie, None);
        let mut board = KernelBoard::default();
        for &letter in &letters {
            board.push(&SpelledTile::mark(letter));
        }
        let mut results = [index.score_board(memory, &shape, &board, None); 2];
        if kernel.has_vectors() {
            results[1] = None;
            index.score_plain_boards(memory, &shape, &letters, &mut results[1..]);
        }
        for result in results {
            let Totals { score, words } = result.unwrap();
            assert_in_page(&format!("has {words} words and {score} points"));
        }
    }
}
