//! Fills the cells that no word uses, with letters of the words' own script that spell nothing.
//!
//! Half of the filler is drawn from the words' letters, so that a rare one does not give its word
//! away. The other half is drawn from the ordinary letters of their scripts.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::outline::EMPTY;
use super::readings::WordFinder;
use crate::Size;
use crate::random::Random;
use crate::text::Alphabet;

/// Each script's code points, and letters that most of its languages have. Some are repeated, to be
/// drawn more often.
const SCRIPTS: [(RangeInclusive<char>, &str); 14] = [
    ('0'..='9', "0123456789"),
    ('a'..='\u{24F}', "aaaabbccddeeeeeffgghhiiijkllmmnnnoooppqrrrssstttuuvwxyz"),
    ('\u{370}'..='\u{3FF}', "ααβγδεεζηθιικλμνξοοπρστυφχψω"),
    ('\u{400}'..='\u{52F}', "аабвгдеежзиклмнноопрстуфхцчш"),
    ('\u{530}'..='\u{58F}', "աաբգդեզթիլխկհմյնշոչպսվտրցփք"),
    ('\u{590}'..='\u{5FF}', "אבגדהוזחטיכלמנסעפצקרשת"),
    ('\u{600}'..='\u{6FF}', "اابتثجحخدذرزسشصضطظعغفقلمنو"),
    ('\u{900}'..='\u{97F}', "कखगचजटडतथदधनपफबभमयरलवशसह"),
    ('\u{E00}'..='\u{E7F}', "กขคงจชดตทนบปพมยรลวสหอาเแ"),
    ('\u{10D0}'..='\u{10FF}', "ააბგდევზთიკლმნოპრსტუფქშცხ"),
    (
        '\u{3040}'..='\u{309F}',
        "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわん",
    ),
    (
        '\u{30A0}'..='\u{30FF}',
        "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモラリルレロワン",
    ),
    (
        '\u{4E00}'..='\u{9FFF}',
        "一三上下中人大小山川天日月木水火土石花草白手口目心生工文本力子田米竹雨空",
    ),
    (
        '\u{AC00}'..='\u{D7A3}',
        "가고구기나노다도리마모무미바보부비사소수시아오우이자조주지차하호강공동문산정한",
    ),
];
/// The letters that are drawn for a cell before all are tried in turn.
const DRAWS_PER_CELL: usize = 12;
/// Unicode gives a small script a block of this many code points.
const BLOCK_SIZE: u32 = 128;

/// The letters of each of [`SCRIPTS`], as an alphabet folds them.
pub(super) struct Scripts(Vec<Vec<char>>);

impl Scripts {
    pub fn new(alphabet: &Alphabet) -> Self {
        Self(SCRIPTS.iter().map(|(_, letters)| alphabet.letters(letters)).collect())
    }

    fn letters_for(&self, base: char) -> Option<&[char]> {
        let script = SCRIPTS.iter().position(|(range, _)| range.contains(&base))?;
        Some(&self.0[script])
    }
}

/// The letters to fill one puzzle with.
pub(super) struct Filler<'a> {
    /// Every letter of every word, each with the ordinary letters of its script if those are known.
    word_letters: Vec<(char, Option<&'a [char]>)>,
    /// The distinct letters to try where none that was drawn will do.
    all_letters: Vec<char>,
    /// The last resort: the letters that Unicode has beside one of the words' own.
    block_letters: Vec<char>,
}

impl<'a> Filler<'a> {
    /// There must be at least one of `letters`.
    pub fn new(
        letters: impl Iterator<Item = char>,
        scripts: &'a Scripts,
        alphabet: &Alphabet,
    ) -> Self {
        // A letter of several code points belongs to the script of its first.
        let base_of = |letter| alphabet.spell([letter]).chars().next().unwrap_or(letter);
        let word_letters: Vec<_> =
            letters.map(|letter| (letter, scripts.letters_for(base_of(letter)))).collect();
        let mut all_letters = Vec::new();
        for &(letter, script) in &word_letters {
            if !all_letters.contains(&letter) {
                all_letters.push(letter);
                all_letters.extend(script.unwrap_or_default());
                all_letters.sort_unstable();
                all_letters.dedup();
            }
        }

        let first = u32::from(base_of(word_letters[0].0)) / BLOCK_SIZE * BLOCK_SIZE;
        let block = (first..first + BLOCK_SIZE).filter_map(char::from_u32);
        let is_plain_letter = |&letter: &char| {
            letter.is_alphabetic()
                && !unicode_normalization::char::is_combining_mark(letter)
                && alphabet.letters(&letter.to_string()) == [letter]
        };
        Self { word_letters, all_letters, block_letters: block.filter(is_plain_letter).collect() }
    }

    fn draw(&self, random: &mut Random) -> char {
        let &(letter, script) = self.word_letters.choose(random).expect("a word has letters");
        match script {
            Some(script) if random.random() => {
                *script.choose(random).expect("a script has letters")
            }
            _ => letter,
        }
    }

    /// Fills every empty cell so that no word of `finders` can be read through it. Returns false if
    /// it comes to a cell where every letter would complete one.
    pub fn fill(
        &self,
        letters: &mut [char],
        size: Size,
        finders: [&WordFinder; 2],
        random: &mut Random,
    ) -> bool {
        for cell in 0..letters.len() {
            if letters[cell] != EMPTY {
                continue;
            }
            let mut will_do = |letter: char| {
                letters[cell] = letter;
                !finders.iter().any(|finder| finder.has_reading_through(letters, size, cell))
            };
            if (0..DRAWS_PER_CELL).any(|_| will_do(self.draw(random))) {
                continue;
            }
            let mut try_all = |choices: &[char]| {
                let mut choices = choices.to_vec();
                choices.shuffle(random);
                choices.into_iter().any(&mut will_do)
            };
            if !try_all(&self.all_letters) && !try_all(&self.block_letters) {
                return false;
            }
        }
        true
    }
}
