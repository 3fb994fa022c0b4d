//! How far a set has got in spawning, so that a review of a huge one reads only a few bodies.
//!
//! Bodies spawn in the order of their list. Those at its front are real and need nothing, and those
//! at its back have not been tried. It is rebuilt after a load, and never decides a result.

use alloc::vec::Vec;

/// The default value assumes nothing, so it is valid for any set.
#[derive(Debug, Clone, Default)]
pub(crate) struct Progress {
    /// The bodies before this position are real, but for the `stragglers`.
    pub(crate) front: usize,
    pub(crate) stragglers: Vec<usize>,
    /// How many of those real bodies are members.
    pub(crate) real_members: u32,
    /// The bodies from this position on are absent, with no question open.
    pub(crate) back: Option<usize>,
}

/// Two sets that are otherwise equal behave alike, however much is known of each.
impl PartialEq for Progress {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Progress {
    /// The position in the set's list of the body with this number, counting only those that may not be real.
    pub(crate) fn position(&self, number: usize) -> usize {
        let beyond = || self.front + number - self.stragglers.len();
        self.stragglers.get(number).copied().unwrap_or_else(beyond)
    }

    /// The positions, in order, of the bodies that may be on their way in or out.
    pub(crate) fn busy(&self, count: usize) -> impl Iterator<Item = usize> {
        self.stragglers.iter().copied().chain(self.front..self.back.unwrap_or(count))
    }

    /// Notes that the host is about to be asked for the body at this position.
    pub(crate) fn note_attempt(&mut self, position: usize) {
        self.back = self.back.map(|back| back.max(position + 1));
    }
}
