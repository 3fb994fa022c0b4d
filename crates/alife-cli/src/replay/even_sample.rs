//! A list of bounded length that is an even sample of all that was offered to it.

use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EvenSample<T, const MOST: usize> {
    kept: Vec<T>,
    one_in: u64,
    #[serde(skip)]
    offered: u64,
}

impl<T, const MOST: usize> Default for EvenSample<T, MOST> {
    fn default() -> Self {
        Self { kept: Vec::new(), one_in: 1, offered: 0 }
    }
}

impl<T, const MOST: usize> EvenSample<T, MOST> {
    /// Makes the item only if it is to be kept.
    pub(super) fn offer(&mut self, make: impl FnOnce() -> T) {
        if self.offered.is_multiple_of(self.one_in) {
            self.kept.push(make());
        }
        self.offered += 1;
        if self.kept.len() > MOST {
            self.halve();
        }
    }

    pub(super) fn halve(&mut self) {
        self.kept = std::mem::take(&mut self.kept).into_iter().step_by(2).collect();
        self.one_in *= 2;
    }

    pub(super) fn kept(&self) -> &[T] {
        &self.kept
    }

    pub(super) fn kept_mut(&mut self) -> &mut [T] {
        &mut self.kept
    }
}
