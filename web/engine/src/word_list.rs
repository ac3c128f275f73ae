//! The word list of an engine, and what is kept of it from call to call.

use std::cell::RefCell;
use std::rc::Rc;

use tilewise::words::{Dictionary, Puzzle};
use tilewise::{Encoding, Error, Result};
use tilewise_requests::{Context, ListRole, Source, WordIndex, WordList, WordOptions};
use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::call::to_json;
use crate::host::Thrown;

#[derive(Default)]
pub struct WordsInUse {
    list: RefCell<Option<Dictionary>>,
    everyday: RefCell<Option<Dictionary>>,
    /// So that a keystroke does not index the list again.
    index: Latest<WordIndex>,
    /// So that checking a path does not solve the board again.
    pub puzzle: Latest<Puzzle>,
}

/// The last value that was made, and the key that it was made for.
pub struct Latest<T>(RefCell<Option<(String, Rc<T>)>>);

impl<T> Default for Latest<T> {
    fn default() -> Self {
        Self(None.into())
    }
}

impl<T> Latest<T> {
    pub fn get_or_make(&self, key: String, make: impl FnOnce() -> Result<T>) -> Result<Rc<T>> {
        if let Some((known, value)) = &*self.0.borrow()
            && *known == key
        {
            return Ok(value.clone());
        }
        let value = Rc::new(make()?);
        self.0.replace(Some((key, value.clone())));
        Ok(value)
    }
}

impl WordsInUse {
    pub fn is_english(&self) -> bool {
        self.everyday.borrow().is_some()
    }

    /// Puts the lists that `options` ask for into them. With `wants_everyday`, the everyday English
    /// words are the common ones.
    pub fn put_in(&self, options: &mut WordOptions, wants_everyday: bool) -> Result<()> {
        let Some(list) = self.list.borrow().clone() else {
            return Err(Error::input("this job needs a word list, and none was loaded"));
        };
        options.dictionary.get_or_insert(WordList::Loaded(list));
        if wants_everyday {
            let Some(everyday) = self.everyday.borrow().clone() else {
                return Err(Error::input(
                    "the everyday words come with the English list; give your own as an array",
                ));
            };
            options.common = Some(WordList::Loaded(everyday));
        }
        // The command chooses in the same way, so a seed gives the same boards in both.
        let offensive = match options.common {
            Some(_) => Dictionary::offensive_english_extended,
            None => Dictionary::offensive_english,
        };
        put_in_block_list(options, offensive);
        Ok(())
    }

    pub fn index(
        &self,
        options: &WordOptions,
        wants_everyday: bool,
        context: &Context,
    ) -> Result<Rc<WordIndex>> {
        self.index.get_or_make(to_json(&(options, wants_everyday))?, || {
            let mut options = options.clone();
            self.put_in(&mut options, wants_everyday)?;
            WordIndex::new(&options, context)
        })
    }
}

/// This build of the requests has no lists of its own, so they are handed the `offensive` one.
pub fn put_in_block_list(options: &mut WordOptions, offensive: fn() -> Dictionary) {
    if std::mem::take(&mut options.block_offensive) {
        options.block.push(WordList::Loaded(offensive()));
    }
}

#[wasm_bindgen]
impl Engine {
    /// Takes the English list and its everyday words, each with a word a line.
    #[wasm_bindgen(js_name = loadEnglish)]
    pub fn load_english(&self, list: String, everyday: String) -> Result<(), Thrown> {
        self.answer("{}", |_| {
            self.words.list.replace(Some(Dictionary::parse(list)?));
            self.words.everyday.replace(Some(Dictionary::parse(everyday)?));
            Ok(())
        })
    }

    /// Takes the list in `file`, or else the request's `words`.
    #[wasm_bindgen(js_name = loadWords)]
    pub fn load_words(&self, request: &str, file: Option<Vec<u8>>) -> Result<(), Thrown> {
        self.answer(request, |mut call| {
            let encoding: Option<String> = call.take("encoding")?;
            let encoding: Encoding =
                encoding.map_or(Ok(Encoding::default()), |name| name.parse())?;
            let list = match file {
                Some(bytes) => {
                    WordList::Source(Source::Text { text: encoding.read(&bytes[..])?, name: None })
                }
                None => call.require("words")?,
            };
            let options: WordOptions = call.request()?;
            self.words.list.replace(Some(options.load(
                &list,
                ListRole::Dictionary,
                &call.context,
            )?));
            Ok(())
        })
    }
}
