//! Names as C strings that last as long as their handle.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::c_char;
use std::fmt::Debug;

use crate::memory::terminated;

#[derive(Debug, Default)]
pub(crate) struct Words(RefCell<BTreeMap<String, Vec<u8>>>);

impl Words {
    /// The same word always has the same address.
    pub(crate) fn get(&self, word: &str) -> *const c_char {
        let mut known = self.0.borrow_mut();
        match known.get(word) {
            Some(text) => text.as_ptr().cast(),
            None => known.entry(word.into()).or_insert(terminated(word)).as_ptr().cast(),
        }
    }

    /// A variant's name, spelt as the scenario's words are: `NoSlotInTime` is `no-slot-in-time`. It
    /// serves variants that are newer than this crate too.
    pub(crate) fn variant(&self, value: &impl Debug) -> *const c_char {
        let mut word = String::new();
        for letter in format!("{value:?}").chars().take_while(char::is_ascii_alphanumeric) {
            if letter.is_ascii_uppercase() && !word.is_empty() {
                word.push('-');
            }
            word.push(letter.to_ascii_lowercase());
        }
        self.get(&word)
    }
}
