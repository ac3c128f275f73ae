//! The worked example of `docs/proof-method.md`. Its tables and drawings are made here from what
//! the prover really builds, and the page must hold each of them.

use std::path::Path;

use super::prove_all;
use crate::search::boards::SymbolId;
use crate::search::prove::board_class::BoardClass;
use crate::search::prove::branch::TopTier;
use crate::search::prove::class_search::{ClassPlan, ClassScratch};
use crate::search::prove::running_totals::RunningTotals;
use crate::search::prove::term_merge::merge_terms;
use crate::search::prove::terms::Term;
use crate::search::prove::tiers::{EARNED_COLUMN, Key, Tiers};
use crate::search::prove::tree::{
    ChoiceNode, ChoiceNodeId, ChoiceTree, LaneBounds, ParentEdge, TotalledTerms,
};
use crate::search::{Claim, Prover};
use crate::simd::EightLanes;
use crate::words::{Dictionary, Rules, Solver};
use crate::{Control, Grid};

const WORDS: [&str; 6] = ["ate", "near", "ore", "ran", "ten", "ton"];
/// The letters that each cell may show.
const CLASS: [&str; 4] = ["es", "nt", "ao", "rt"];

const TOP_TIER: usize = 3;

/// The example's class, with its sorted terms.
struct ExampleClass {
    prover: Prover,
    class: BoardClass,
    tiers: Box<Tiers>,
    terms: Vec<Term>,
}

impl ExampleClass {
    fn new(at_least: u64) -> Self {
        let solver = Solver::new(Dictionary::from_words(WORDS).unwrap(), Rules::default());
        let claim = Claim::new(solver, "2x2".parse().unwrap()).alphabet(&CLASS.concat());
        let prover = Prover::new(&claim, at_least).unwrap();
        let searcher = &prover.searcher;
        let symbol = |letter| searcher.space.symbols.find(&[letter]).unwrap();
        let mut class = BoardClass::default();
        for (cell, letters) in searcher.space.cells().zip(CLASS) {
            class[cell] = letters.chars().map(symbol).collect();
        }
        let ClassPlan::Search(tiers) = searcher.plan(&class) else { panic!("it is not split") };
        let mut terms = Vec::new();
        searcher.sorted_terms(&class, &tiers, &mut terms, &mut Vec::new());
        Self { prover, class, tiers, terms }
    }

    /// The letter of a lane, or a dot for lane 0.
    fn letter(&self, tier: usize, lane: usize) -> &str {
        let tile = self.prover.searcher.space.symbols.tile(self.tiers[tier].symbols[lane]);
        tile.map_or(".", |tile| tile.text)
    }

    /// A key's letters, from tier `top` down.
    fn letters(&self, key: Key, top: usize) -> String {
        let lane = |tier: usize| self.tiers[tier].lane_of(key & self.tiers[tier].digit_mask());
        (0..=top).rev().map(|tier| self.letter(tier, lane(tier))).collect::<Vec<_>>().join(" ")
    }

    fn covers(&self, term: &Term) -> String {
        let mut covers = Vec::new();
        for (number, tier) in self.tiers.iter().enumerate() {
            for lane in (1..tier.symbols.len()).filter(|&lane| term.has_cover(tier.cover_of(lane)))
            {
                covers.push(format!("`{}` in tier {number}", self.letter(number, lane)));
            }
        }
        if covers.is_empty() { "none".into() } else { covers.join(", ") }
    }

    fn totals(&self, terms: &[Term], top: usize) -> Vec<u16> {
        let mut totals = vec![0; terms.len()];
        let top_digit = self.tiers[top].key_of(1);
        RunningTotals::new(&self.tiers).write(EightLanes::Baseline, terms, top_digit, &mut totals);
        totals
    }

    /// The terms once the top tier shows `letter`.
    fn merged(&self, letter: &str) -> Vec<Term> {
        let tier = &self.tiers[TOP_TIER];
        let lane = (1..3).find(|&lane| self.letter(TOP_TIER, lane) == letter).unwrap();
        let of_lane = |lane| {
            Vec::from_iter(self.terms.iter().copied().filter(|term| tier.lane_of(term.key) == lane))
        };
        merge_terms(&of_lane(0), &of_lane(lane), tier, lane, &mut Vec::new()).to_vec()
    }

    /// The tree of `terms`, from its highest root down.
    fn draw(&self, terms: &[Term], top: usize) -> String {
        let list = TotalledTerms { terms, totals: &self.totals(terms, top) };
        let lanes = TopTier::new(top, &self.tiers[top], list);
        let mut drawing =
            Drawing { example: self, list, tree: ChoiceTree::default(), text: String::new() };
        let edge = ParentEdge::new(0, self.tiers[top].columns.start);
        let bounds = std::array::from_fn(|lane| if lane == 0 { 0 } else { lanes.bounds[lane] });
        let root = drawing.tree.push(bounds, edge, lanes.places(1..3));
        drawing.node(root, top, bounds, "");
        let avoiding = drawing.tree.push(bounds, edge, lanes.places(0..1));
        for (id, root) in drawing.children(avoiding, top).into_iter().rev() {
            drawing.node(id, root.edge.column() - 1, root.bounds, "");
        }
        format!("```text\n{}```", drawing.text)
    }

    /// The boards that the bound cannot rule out, in order.
    fn survivors(mut self, merge_above: u16) -> Vec<Grid> {
        self.prover.searcher.merge_above = merge_above;
        let searcher = &self.prover.searcher;
        let mut survivors = Vec::new();
        let mut on_survivor = |board: &[SymbolId]| {
            survivors.push(searcher.space.grid(board));
            Ok(())
        };
        let scratch = &mut ClassScratch::default();
        searcher.search(&self.class, scratch, &Control::new(), &mut on_survivor).unwrap();
        survivors.sort_by_key(Grid::to_string);
        survivors
    }
}

struct Drawing<'a> {
    example: &'a ExampleClass,
    list: TotalledTerms<'a>,
    tree: ChoiceTree,
    text: String,
}

impl Drawing<'_> {
    fn children(&mut self, parent: ChoiceNodeId, tier: usize) -> Vec<(ChoiceNodeId, ChoiceNode)> {
        let tiers = &self.example.tiers;
        let (children, first) = self.tree.children(parent, &tiers[tier], tiers, self.list);
        (first.0..).map(ChoiceNodeId).zip(children.iter().copied()).collect()
    }

    /// In the example, each tier has one column, which is one more than its number.
    fn node(&mut self, id: ChoiceNodeId, tier: usize, bounds: LaneBounds, indent: &str) {
        self.text += &format!("{indent}choice of tier {tier}: {}\n", bounds.iter().max().unwrap());
        let lanes: Vec<usize> = (0..bounds.len()).filter(|&lane| bounds[lane] > 0).collect();
        for &lane in &lanes {
            let is_last = Some(&lane) == lanes.last();
            let mut children = self.children(id, tier);
            children.retain(|(_, child)| child.edge.parent_lane() == lane);
            let ending = children.extract_if(.., |(_, child)| child.edge.column() == EARNED_COLUMN);
            let star = "*".repeat(ending.count());
            let branch = if is_last { '└' } else { '├' };
            let letter = self.example.letter(tier, lane);
            self.text += &format!("{indent}{branch} {letter}{star} sum: {}\n", bounds[lane]);
            let deeper = format!("{indent}{}   ", if is_last { ' ' } else { '│' });
            for (id, child) in children {
                self.node(id, child.edge.column() - 1, child.bounds, &deeper);
            }
        }
    }
}

#[track_caller]
fn assert_on_page(text: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/proof-method.md");
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(page.contains(text), "docs/proof-method.md lacks:\n{text}");
}

#[test]
fn two_buckets_make_the_six_classes_on_the_page() {
    let prover = ExampleClass::new(2).prover;
    let vowel = prover.searcher.space.symbols.find(&['a']).unwrap();
    let mut rows = [String::new(), String::new()];
    for task in 0..prover.tasks.classes.len() {
        let class = prover.tasks.classes.get(task).unwrap().0;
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
    let totals = example.totals(&example.terms, TOP_TIER);
    let mut table = String::new();
    for (term, total) in example.terms.iter().zip(totals) {
        let letters = example.letters(term.key, TOP_TIER);
        let is_spelled = |word: &&str| {
            word.len() == letters.matches(char::is_alphabetic).count()
                && word.chars().all(|c| letters.contains(c))
        };
        let word = WORDS.into_iter().find(is_spelled).unwrap();
        let digits = (0..4).rev().map(|tier| format!("{:02b}", term.key >> (2 * tier) & 3));
        let key = digits.collect::<Vec<_>>().join(" ");
        table +=
            &format!("| {word} | `{letters}` | `{key}` | {} | {total} |\n", example.covers(term));
    }
    assert_on_page(&table);
}

#[test]
fn the_trees_are_those_on_the_page() {
    let example = ExampleClass::new(2);
    assert_on_page(&example.draw(&example.terms, TOP_TIER));
    assert_on_page(&example.draw(&example.merged("r"), TOP_TIER - 1));
    assert_eq!(example.merged("t").len(), 3);
}

#[test]
fn the_survivors_are_those_on_the_page() {
    let solver = ExampleClass::new(2).prover.searcher.space.solver;
    let by_merging = ExampleClass::new(2).survivors(0);
    let mut table = String::new();
    for board in ExampleClass::new(2).survivors(100) {
        let solution = solver.solve(&board, &Control::new()).unwrap();
        let mut words: Vec<_> = solution.unsorted().map(|word| word.text()).collect();
        words.sort();
        let merging = if by_merging.contains(&board) { "Yes" } else { "No" };
        table +=
            &format!("| `{board}` | {} | {} | {merging} |\n", words.join(", "), solution.score());
    }
    assert_on_page(&format!("|---|\n{table}\n"));
    for merge_above in [0, 100] {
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
