//! Names as C strings that last as long as their handle.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::c_char;

use crate::memory::terminated;

/// Keeps each text that the library has given out, so that its pointer stays valid.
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
}
