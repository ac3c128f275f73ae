//! A word list: each entry as it is spelled, and folded into the letters that tiles must match.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::WordId;
use crate::error::refuse;
use crate::text::{
    Alphabet, Entries, ListOptions, Note, Place, WordList, all_bytes, quote, read_entries,
};
use crate::{Folding, Result, limits};

/// The words to look for. Cloning one is cheap.
///
/// Entries that fold to the same letters are one word, spelled as the first of them is.
///
/// ```
/// use tilewise::{Folding, words::Dictionary};
///
/// let french = Dictionary::parse("mot,fréquence\nmère,120\nmer,300\n")?;
/// let french = french.folding(Folding::new().ignore_accents(true))?;
/// assert_eq!(french.entries().collect::<Vec<_>>(), ["mère", "mer"]);
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Dictionary(Arc<Contents>);

#[derive(Debug, Default)]
struct Contents {
    /// The entries as they fold, with one `char` for each letter.
    folded: WordList,
    /// The entries as they were given, or `None` if that is just as they fold.
    spelled: Option<WordList>,
    alphabet: Alphabet,
    notes: Vec<Note>,
    /// The notes as sentences, for a program that has no options of its own to name.
    sentences: OnceLock<Vec<String>>,
    /// Whether each folded letter is one byte.
    is_ascii: OnceLock<bool>,
}

impl Contents {
    fn new(folding: Folding) -> Self {
        Self { alphabet: Alphabet::new(folding), ..Self::default() }
    }

    /// Adds an entry, unless it folds to nothing. `letters` is a buffer to fold it in.
    fn add(&mut self, entry: &str, letters: &mut String) -> Result<()> {
        letters.clear();
        let fits = self.alphabet.learn_up_to(limits::WORD_LETTERS, entry, letters)?;
        if !fits {
            refuse!("{} is past the limit of 1,000 letters in a word", quote(entry));
        }
        if letters.is_empty() {
            return Ok(());
        }
        limits::check_words(self.folded.len() + 1)?;
        if self.spelled.is_none() && entry != letters {
            self.spelled = Some(self.folded.clone());
        }
        match &mut self.spelled {
            Some(spelled) if entry.is_ascii() || is_nfc(entry) => spelled.push(entry),
            Some(spelled) => spelled.push(&entry.nfc().collect::<String>()),
            None => {}
        }
        self.folded.push(letters);
        Ok(())
    }

    fn from_words(words: impl IntoIterator<Item: AsRef<str>>, folding: Folding) -> Result<Self> {
        let mut contents = Self::new(folding);
        let mut letters = String::new();
        for word in words {
            contents.add(word.as_ref().trim(), &mut letters)?;
        }
        Ok(contents)
    }

    /// The entries that `read` finds, less those that `options` leave out.
    fn from_entries(
        options: &ListOptions,
        read: impl FnOnce(&mut Entries) -> Result<()>,
    ) -> Result<Self> {
        let mut contents = Self::new(options.folding);
        let mut letters = String::new();
        let mut keep = |entry: &str| contents.add(entry, &mut letters);
        let mut entries = Entries::new(options, &mut keep);
        read(&mut entries)?;
        contents.notes = entries.finish()?;
        Ok(contents)
    }

    /// Takes a plain list whole, the usual kind, with no folding of each entry. Any other text is
    /// handed back, and so is a list whose capitals may call for a note.
    fn from_plain(text: String, options: &ListOptions) -> Result<Self, String> {
        let has_no_capital = all_bytes(text.as_bytes(), |byte| !byte.is_ascii_uppercase());
        let is_in_capitals = || all_bytes(text.as_bytes(), |byte| !byte.is_ascii_lowercase());
        let has_no_abbreviation = || {
            !text
                .as_bytes()
                .array_windows()
                .any(|[first, second]| first.is_ascii_uppercase() & second.is_ascii_uppercase())
        };
        let keeps_all_with_no_note = has_no_capital
            || (!options.skip_capitalized && (is_in_capitals() || has_no_abbreviation()));
        if !keeps_all_with_no_note || options.column.is_some() || !options.folding.keeps_ascii() {
            return Err(text);
        }
        let list = WordList::plain(text)?;
        let contents = Self::new(options.folding);
        Ok(match has_no_capital {
            true => Self { folded: list, ..contents },
            false => Self { folded: list.ascii_lowercase(), spelled: Some(list), ..contents },
        })
    }

    fn into_dictionary(self) -> Result<Dictionary> {
        if self.folded.len() == 0 {
            refuse!("the word list holds no word");
        }
        Ok(Dictionary(Arc::new(self)))
    }
}

impl Dictionary {
    /// These words.
    pub fn from_words(words: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        Contents::from_words(words, Folding::default())?.into_dictionary()
    }

    /// These words, as `options` have them read, and with notes on those that are of no use.
    #[doc(hidden)]
    pub fn from_words_with(
        words: impl IntoIterator<Item: AsRef<str>>,
        options: &ListOptions,
    ) -> Result<Self> {
        let add_all = |entries: &mut Entries| {
            let mut numbered = (1..).zip(words);
            numbered.try_for_each(|(number, word)| {
                entries.add_word_or_phrase(word.as_ref().trim(), Place::Item(number))
            })
        };
        Contents::from_entries(options, add_all)?.into_dictionary()
    }

    /// Reads one word a line, a table with a column of words, a JSON array, or a Hunspell dictionary.
    pub fn parse(text: impl Into<String>) -> Result<Self> {
        Self::parse_with(text.into(), &ListOptions::default())
    }

    /// Reads a list as [`parse`](Self::parse) does, under `options`.
    #[doc(hidden)]
    pub fn parse_with(text: String, options: &ListOptions) -> Result<Self> {
        let any_form =
            |text: String| Contents::from_entries(options, |entries| read_entries(&text, entries));
        Contents::from_plain(text, options).or_else(any_form)?.into_dictionary()
    }

    /// Reads a file in UTF-8 or UTF-16, as [`parse`](Self::parse) does. A Hunspell dictionary is read
    /// as the `.aff` file beside it says.
    #[cfg(feature = "files")]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self> {
        let path = path.as_ref();
        let affixes = crate::text::Affixes::beside(path)?;
        let encoding = affixes.as_ref().map(|affixes| affixes.encoding()).transpose();
        let text = encoding
            .map_err(|error| error.in_file(path.display()))?
            .unwrap_or_default()
            .load(path)?;
        let options = ListOptions { affixes, ..ListOptions::default() };
        Self::parse_with(text, &options).map_err(|error| error.in_file(path.display()))
    }

    /// The same entries, compared with each other and with tiles under `folding`.
    pub fn folding(&self, folding: Folding) -> Result<Self> {
        if folding == self.0.alphabet.folding {
            return Ok(self.clone());
        }
        let mut contents = Contents::from_words(self.entries(), folding)?;
        contents.notes = self.0.notes.clone();
        contents.into_dictionary()
    }

    /// This list less the words of `blocked`, which are compared under this list's folding.
    pub fn without(&self, blocked: &Self) -> Self {
        let blocked: FxHashSet<String> =
            blocked.entries().map(|word| self.alphabet().letter_string(word)).collect();
        let keep = |list: &WordList| {
            let bytes = list.span(0..list.len() as u32).len();
            let mut kept = WordList::with_capacity(list.len(), bytes);
            for id in self.ids() {
                if !blocked.contains(self.letters(id)) {
                    kept.push(list.get(id.0));
                }
            }
            kept
        };
        Self(Arc::new(Contents {
            folded: keep(&self.0.folded),
            spelled: self.0.spelled.as_ref().map(keep),
            alphabet: self.0.alphabet.clone(),
            notes: self.0.notes.clone(),
            ..Contents::default()
        }))
    }

    /// The entries as the list spells them, in NFC and in its order, with any repeats.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = &str> {
        self.ids().map(|id| self.entry(id))
    }

    /// What the reader passed over, such as a heading, for showing to the user.
    pub fn notes(&self) -> &[String] {
        self.0.sentences.get_or_init(|| self.0.notes.iter().map(Note::to_string).collect())
    }

    /// The same notes with their remedies apart, for a front end to name its own options.
    #[doc(hidden)]
    pub fn notes_with_remedies(&self) -> &[Note] {
        &self.0.notes
    }

    /// A list whose entries are already folded, as the default folding would fold them.
    #[cfg(feature = "english")]
    pub(super) fn from_folded(folded: WordList) -> Self {
        Self(Arc::new(Contents { folded, ..Contents::default() }))
    }

    /// Whether one is a clone of the other.
    pub(super) fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Every entry, in the list's order.
    pub(crate) fn ids(&self) -> impl ExactSizeIterator<Item = WordId> + Clone + use<> {
        (0..self.0.folded.len() as u32).map(WordId)
    }

    /// An entry as it folds, with one `char` for each letter.
    #[inline]
    pub(crate) fn letters(&self, id: WordId) -> &str {
        self.0.folded.get(id.0)
    }

    /// The number of a word's letters.
    #[inline]
    pub(crate) fn length(&self, id: WordId) -> usize {
        let letters = self.letters(id);
        if self.is_ascii() { letters.len() } else { letters.chars().count() }
    }

    #[inline]
    pub(super) fn is_ascii(&self) -> bool {
        let Contents { folded, is_ascii, .. } = &*self.0;
        *is_ascii.get_or_init(|| folded.span(0..folded.len() as u32).is_ascii())
    }

    /// Whether some word holds these folded letters in a row. It is false for no letters.
    pub(super) fn has_substring(&self, letters: &[char]) -> bool {
        let all_words = self.0.folded.span(0..self.0.folded.len() as u32);
        !letters.is_empty() && all_words.contains(&letters.iter().collect::<String>())
    }

    /// How often each letter is in these words, which are in the list's order.
    pub(crate) fn letter_counts(&self, ids: &[WordId]) -> BTreeMap<char, u64> {
        let mut by_code_point = vec![0; 128];
        // Successive entries lie in one string, each ended by a newline, and are read in one loop.
        for run in ids.chunk_by(|a, b| a.0 + 1 == b.0) {
            let entries = run[0].0..run[run.len() - 1].0 + 1;
            for letter in self.0.folded.span(entries).chars() {
                if by_code_point.len() <= letter as usize {
                    by_code_point.resize(letter as usize + 1, 0);
                }
                by_code_point[letter as usize] += 1;
            }
        }
        by_code_point[usize::from(b'\n')] -= ids.len() as u64;
        let counts = (0..).zip(by_code_point).filter(|&(_, count)| count > 0);
        counts.filter_map(|(code, count)| Some((char::from_u32(code)?, count))).collect()
    }

    /// An entry as the list spells it.
    pub(crate) fn entry(&self, id: WordId) -> &str {
        self.0.spelled.as_ref().unwrap_or(&self.0.folded).get(id.0)
    }

    pub(crate) fn alphabet(&self) -> &Alphabet {
        &self.0.alphabet
    }

    /// Sorts `ids` by their letters, and keeps the first entry of each word.
    pub(crate) fn sort_distinct(&self, ids: &mut Vec<WordId>) {
        if ids.is_sorted_by(|&a, &b| self.letters(a) < self.letters(b)) {
            return;
        }
        // The leading bytes settle most comparisons, with no scattered load of a word.
        let mut keyed: Vec<(u64, WordId)> =
            ids.iter().map(|&id| (leading_bytes(self.letters(id)), id)).collect();
        let compare = |a: &(u64, WordId), b: &(u64, WordId)| {
            a.0.cmp(&b.0).then_with(|| self.letters(a.1).cmp(self.letters(b.1)))
        };
        keyed.sort_by(compare);
        keyed.dedup_by(|a, b| compare(a, b).is_eq());
        *ids = keyed.into_iter().map(|(_, id)| id).collect();
    }
}

/// The first eight bytes of a word, as a number that sorts as they do.
fn leading_bytes(word: &str) -> u64 {
    let mut bytes = [0; 8];
    let len = word.len().min(bytes.len());
    bytes[..len].copy_from_slice(&word.as_bytes()[..len]);
    u64::from_be_bytes(bytes)
}
