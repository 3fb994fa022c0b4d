//! A value through time, kept only where it changed.

use serde::Serialize;

use crate::Frame;

#[derive(Debug, Serialize)]
#[serde(transparent)]
pub(crate) struct Changes<T>(Vec<(Frame, T)>);

impl<T> Default for Changes<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: PartialEq> Changes<T> {
    pub(crate) fn note(&mut self, frame: Frame, value: T) {
        if self.last() != Some(&value) {
            self.0.push((frame, value));
        }
    }

    pub(crate) fn last(&self) -> Option<&T> {
        self.0.last().map(|(_, value)| value)
    }

    pub(crate) fn all(&self) -> &[(Frame, T)] {
        &self.0
    }

    /// Drops the first frames, and keeps the value that was in force at their end.
    pub(crate) fn forget(&mut self, frames: Frame) {
        let in_force = self.0.partition_point(|(frame, _)| *frame <= frames).saturating_sub(1);
        self.0.drain(..in_force);
        self.0.iter_mut().for_each(|(frame, _)| *frame = frame.saturating_sub(frames));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forgetting_keeps_the_value_in_force() {
        let mut changes = Changes::default();
        for (frame, value) in [(0, 'a'), (2, 'a'), (4, 'b'), (9, 'c')] {
            changes.note(frame, value);
        }
        assert_eq!(changes.all(), [(0, 'a'), (4, 'b'), (9, 'c')]);
        changes.forget(6);
        assert_eq!(changes.all(), [(0, 'b'), (3, 'c')]);
    }
}
