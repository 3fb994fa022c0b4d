//! What each stage passed and dropped.

use alloc::string::String;
use alloc::vec::Vec;

/// Saturates, since a loaded counter may start anywhere.
#[inline]
pub(crate) fn count(counter: &mut u64) {
    *counter = counter.saturating_add(1);
}

/// What admission made of one class's events. Each event is in exactly one count.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClassCounters {
    /// Passed on the class's own tokens.
    pub admitted: u64,
    /// Passed on another class's spare tokens.
    pub borrowed: u64,
    /// Dropped by the gate.
    pub gated: u64,
    /// Dropped for want of a token.
    pub throttled: u64,
}

/// What one cause has done.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CauseCounters {
    /// Events on which it published something.
    pub matched: u64,
    /// Events on which it published nothing.
    pub ignored: u64,
}

/// What one consequence has done.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ConsequenceCounters {
    /// Causes that it acted on.
    pub acted: u64,
    /// Causes that it heard and let go.
    pub declined: u64,
}

/// Counts for the whole bus.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// Events handed in, which is also the number of the last one.
    pub events: u64,
    /// Events that bypassed admission.
    pub bypassed: u64,
    /// Events dropped because their class was another bus's.
    pub unknown_class: u64,
    /// Published causes that reached their consequences.
    pub delivered: u64,
    /// Published causes to which nothing subscribes.
    pub unheard: u64,
    /// Published causes dropped by the limit on a cascade's depth.
    pub too_deep: u64,
    /// Published causes dropped by the limit on a cascade's size.
    pub too_many: u64,
}

/// Every counter of a bus, with the lists by name and in the order added.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// For the whole bus.
    pub totals: Totals,
    /// For each class.
    pub classes: Vec<(String, ClassCounters)>,
    /// For each cause.
    pub causes: Vec<(String, CauseCounters)>,
    /// For each consequence.
    pub consequences: Vec<(String, ConsequenceCounters)>,
}

impl Counters {
    /// The counters of the class with this name.
    pub fn class(&self, name: &str) -> Option<ClassCounters> {
        named(&self.classes, name)
    }

    /// The counters of the cause with this name.
    pub fn cause(&self, name: &str) -> Option<CauseCounters> {
        named(&self.causes, name)
    }

    /// The counters of the consequence with this name.
    pub fn consequence(&self, name: &str) -> Option<ConsequenceCounters> {
        named(&self.consequences, name)
    }
}

fn named<T: Copy>(list: &[(String, T)], name: &str) -> Option<T> {
    list.iter().find(|(other, _)| other == name).map(|(_, counters)| *counters)
}
