//! The worked example of `docs/proof-method.md`. Its tables and drawings are made here from what
//! the prover really builds, and the page must hold each of them.

use std::path::Path;

use super::prove_all;
use crate::search::boards::SymbolId;
use crate::search::prove::board_class::BoardClass;
use crate::search::prove::branch_and_bound::merge_lane_into_roots;
use crate::search::prove::class_search::{ClassRoots, ClassScratch};
use crate::search::prove::terms::{BITS_PER_TIER, LANES, Term, TierCell};
use crate::search::prove::tree::{ChoiceNode, add_bounds, best_bound};
use crate::search::{Claim, Prover};
use crate::words::{Dictionary, Rules, Solver};
use crate::{Control, Grid};

const WORDS: [&str; 6] = ["ate", "near", "ore", "ran", "ten", "ton"];
/// The letters that each cell may show.
const CLASS: [&str; 4] = ["es", "nt", "ao", "rt"];

/// The example's class, with its tree.
struct ExampleClass {
    prover: Prover,
    class: BoardClass,
    scratch: ClassScratch,
    tiers: Vec<TierCell>,
    roots: Vec<ChoiceNode>,
}

impl ExampleClass {
    fn new(at_least: u64) -> Self {
        let solver = Solver::new(Dictionary::from_words(WORDS).unwrap(), Rules::default());
        let claim = Claim::new(solver, "2x2".parse().unwrap()).alphabet(&CLASS.concat());
        let prover = Prover::new(&claim, at_least).unwrap();
        let symbol = |letter| prover.space.symbols.find(&[letter]).unwrap();
        let mut class = BoardClass::default();
        for (cell, letters) in prover.space.cells().zip(CLASS) {
            class[cell] = letters.chars().map(symbol).collect();
        }
        let mut scratch = ClassScratch::default();
        let ClassRoots { tiers, roots } =
            prover.searcher.build(&prover.space, &class, &mut scratch).unwrap();
        Self { prover, class, scratch, tiers, roots }
    }

    /// The letter of a lane, or a dot for lane 0.
    fn letter(&self, tier: usize, lane: usize) -> &str {
        let tile = self.prover.space.symbols.tile(self.tiers[tier].symbols[lane]);
        tile.map_or(".", |tile| tile.text)
    }

    /// A term's letters, from the highest tier down.
    fn term_letters(&self, term: Term) -> String {
        let lane = |tier: usize| (term >> (BITS_PER_TIER * tier)) as usize % LANES;
        let tiers = (0..self.tiers.len()).rev();
        tiers.map(|tier| self.letter(tier, lane(tier))).collect::<Vec<_>>().join(" ")
    }

    /// The roots that have any terms, from the highest tier down.
    fn draw(&self, roots: &[ChoiceNode]) -> String {
        let mut drawing = String::new();
        for root in roots.iter().rev().filter(|root| root.best > 0) {
            self.draw_node(root, "", &mut drawing);
        }
        drawing
    }

    fn draw_node(&self, node: &ChoiceNode, indent: &str, drawing: &mut String) {
        let tier = node.links.edge.tier();
        *drawing += &format!("{indent}choice of tier {tier}: {}\n", node.best);
        let lanes: Vec<usize> = (0..LANES).filter(|&lane| node.bounds[lane] > 0).collect();
        for &lane in &lanes {
            let is_last = Some(&lane) == lanes.last();
            let all_children = self.scratch.tree.children(node.links).iter();
            let children: Vec<_> =
                all_children.filter(|child| child.links.edge.parent_lane() == lane).collect();
            let ending = node.bounds[lane] - children.iter().map(|child| child.best).sum::<u16>();
            let branch = if is_last { '└' } else { '├' };
            let letter = self.letter(tier, lane);
            let star = "*".repeat(ending.into());
            *drawing += &format!("{indent}{branch} {letter}{star} sum: {}\n", node.bounds[lane]);
            let deeper = format!("{indent}{}   ", if is_last { ' ' } else { '│' });
            for child in children {
                self.draw_node(child, &deeper, drawing);
            }
        }
    }

    /// A node as a row of the page's table of memory.
    fn table_row(&self, place: &str, node: &ChoiceNode) -> String {
        let edge = node.links.edge;
        let children: Vec<_> = node.links.child_places().map(|place| place.to_string()).collect();
        let children = if children.is_empty() { "none".into() } else { children.join(", ") };
        let bounds = &node.bounds[1..=2];
        format!(
            "| {place} | {} | {} | {bounds:?} | {children} |\n",
            edge.parent_lane(),
            edge.tier()
        )
    }

    /// The roots of the other tiers, once the highest has `lane` and its children are merged in.
    fn merged_roots(&mut self, lane: usize) -> Vec<ChoiceNode> {
        let mut roots = self.roots.clone();
        let top = roots.pop().unwrap();
        assert_eq!(merge_lane_into_roots(&mut self.scratch.tree, &top, lane, &mut roots), 0);
        roots
    }

    /// The boards that the bound cannot rule out.
    fn survivors(&mut self, merge_above: u16) -> Vec<Grid> {
        self.prover.searcher.merge_above = merge_above;
        let Prover { searcher, space, .. } = &self.prover;
        let mut survivors = Vec::new();
        let mut on_survivor = |board: &[SymbolId]| {
            survivors.push(space.grid(board));
            Ok(())
        };
        let control = Control::new();
        searcher.search(space, &self.class, &mut self.scratch, &control, &mut on_survivor).unwrap();
        survivors
    }
}

#[track_caller]
fn assert_on_page(text: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/proof-method.md");
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(page.contains(text), "docs/proof-method.md lacks:\n{text}");
}

fn total_bound(roots: &[ChoiceNode]) -> u16 {
    roots.iter().map(|root| root.best).sum()
}

#[test]
fn two_buckets_make_the_six_classes_on_the_page() {
    let prover = ExampleClass::new(2).prover;
    let vowel = prover.space.symbols.find(&['a']).unwrap();
    let mut rows = [String::new(), String::new()];
    for task in 0..prover.classes.len() {
        let class = prover.classes.get(task).unwrap().0;
        let bucket = |cell: usize| if class[cell].contains(vowel) { 'V' } else { 'C' };
        rows[0] += &format!("    {} {}", bucket(0), bucket(1));
        rows[1] += &format!("    {} {}", bucket(2), bucket(3));
    }
    assert_on_page(&format!("\n{}\n{}\n", rows[0], rows[1]));
}

#[test]
fn the_terms_are_those_on_the_page() {
    let example = ExampleClass::new(2);
    let cells: Vec<usize> = example.tiers.iter().map(|tier| tier.cell.index()).collect();
    assert_eq!(cells, [0, 1, 2, 3]);
    let words = ["ate", "ran", "near", "ore", "ten", "ate", "ton"];
    assert_eq!(example.scratch.terms.len(), words.len());
    let mut table = String::new();
    for (word, &term) in words.iter().zip(&example.scratch.terms) {
        table += &format!("| {word} | `{}` | `{term:04x}` |\n", example.term_letters(term));
    }
    assert_on_page(&table);
}

#[test]
fn the_tree_and_its_bound_are_those_on_the_page() {
    let example = ExampleClass::new(2);
    assert_on_page(&format!("```text\n{}```", example.draw(&example.roots)));
    assert_eq!(total_bound(&example.roots), 3);
}

#[test]
fn the_tree_lies_in_memory_as_on_the_page() {
    let example = ExampleClass::new(2);
    let mut table = String::new();
    for (place, node) in example.scratch.tree.nodes.iter().enumerate() {
        table += &example.table_row(&place.to_string(), node);
    }
    for root in example.roots.iter().filter(|root| root.best > 0) {
        table += &example.table_row("root", root);
    }
    assert_on_page(&table);
}

#[test]
fn merging_gives_a_tighter_bound_than_adding() {
    let mut example = ExampleClass::new(2);
    let freed_by_r = example.scratch.tree.children(example.roots[3].links)[0];
    let added = add_bounds(&freed_by_r.bounds, &example.roots[2].bounds);
    assert_eq!(added[1..=2], [3, 1]);
    assert_eq!(best_bound(&added), 3);

    let with_r = example.merged_roots(1);
    assert_on_page(&format!("```text\n{}```", example.draw(&with_r)));
    assert_eq!(total_bound(&with_r), 2);
    assert_eq!(total_bound(&example.merged_roots(2)), 3);
}

#[test]
fn the_survivors_are_those_on_the_page() {
    for merge_above in [0, u16::MAX] {
        let mut example = ExampleClass::new(2);
        let mut table = String::new();
        for board in example.survivors(merge_above) {
            let solution = example.prover.space.solver.solve(&board, &Control::new()).unwrap();
            let mut words: Vec<_> = solution.unsorted().map(|word| word.text()).collect();
            words.sort();
            table += &format!("| `{board}` | {} | {} |\n", words.join(", "), solution.score());
        }
        assert_on_page(&format!("|---|\n{table}\n"));
        assert_eq!(ExampleClass::new(3).survivors(merge_above), []);
    }
}

#[test]
fn the_survivor_that_counts_a_word_twice_is_not_in_the_answer() {
    let answer = prove_all(&ExampleClass::new(2).prover);
    let has_board_of = |sorted_letters: &str| {
        answer.iter().any(|ranked| {
            let mut letters: Vec<char> =
                ranked.board.to_string().replace('/', "").chars().collect();
            letters.sort();
            String::from_iter(letters) == sorted_letters
        })
    };
    assert!(has_board_of("aent"));
    assert!(!has_board_of("aett"));
}
