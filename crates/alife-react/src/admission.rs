//! The admission stack: each class's gate, then the split buckets.

use alloc::string::String;
use alloc::vec::Vec;

use alife_rate::{Bucket, Gate, Grant, Rate, SplitBuckets, Stream};

use crate::counters::{ClassCounters, count};
use crate::error::{Error, MAX_CLASSES, require_new};

/// A class of event on one bus. Buses that add their classes in the same order share ids.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassId(u8);

/// How many events of a class are admitted.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Policy {
    rate: Rate,
    burst: u32,
    lends: bool,
    gate: Option<Gate>,
}

impl Policy {
    /// Admits every event.
    pub const UNLIMITED: Self = Self::new(Rate::UNLIMITED, 1);

    /// Admits events at `rate`, and at most `burst` at once, whatever their stream.
    pub const fn new(rate: Rate, burst: u32) -> Self {
        Self { rate, burst, lends: false, gate: None }
    }

    /// Lets other classes use the tokens that this one would waste, which costs it nothing.
    #[must_use]
    pub const fn lending(mut self, lends: bool) -> Self {
        self.lends = lends;
        self
    }

    /// Balances the class's two streams with `gate` before they reach its bucket. Each class has its
    /// own, so a chatty class cannot use up a rare one's credit.
    ///
    /// Keep the gate's floor well under the class's rate, or the follower can take every token. The
    /// gate reserves none for it either: for a budget that is certain, give it a class of its own.
    #[must_use]
    pub const fn gated(mut self, gate: Gate) -> Self {
        self.gate = Some(gate);
        self
    }
}

/// What admission made of an event.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It passed, on a token of its own class.
    Admitted,
    /// It passed, on a token that another class would have wasted.
    Borrowed,
    /// It did not go through admission.
    Bypassed,
    /// The gate held its stream back.
    Gated,
    /// There was no token for it.
    Throttled,
    /// Its class is not one of this bus's.
    UnknownClass,
}

impl Verdict {
    /// Whether the event reached the causes.
    pub const fn passed(self) -> bool {
        matches!(self, Self::Admitted | Self::Borrowed | Self::Bypassed)
    }
}

#[derive(Debug)]
pub(crate) struct Class {
    pub(crate) name: String,
    pub(crate) gate: Option<Gate>,
    pub(crate) counters: ClassCounters,
}

#[derive(Debug)]
pub(crate) struct Admission {
    pub(crate) classes: Vec<Class>,
    buckets: SplitBuckets<MAX_CLASSES>,
}

impl Admission {
    pub(crate) const fn new() -> Self {
        let buckets = SplitBuckets::new([const { Bucket::new(Rate::NEVER, 0) }; MAX_CLASSES]);
        Self { classes: Vec::new(), buckets }
    }

    pub(crate) fn add(&mut self, name: &str, policy: Policy) -> Result<ClassId, Error> {
        require_new(name, self.classes.iter().map(|class| class.name.as_str()))?;
        let index = self.classes.len();
        self.set_bucket(index, Bucket::new(policy.rate, policy.burst), policy.lends)
            .ok_or_else(|| Error::TooManyClasses(name.into()))?;
        let counters = ClassCounters::default();
        self.classes.push(Class { name: name.into(), gate: policy.gate, counters });
        Ok(ClassId(index as u8))
    }

    pub(crate) fn find(&self, name: &str) -> Option<ClassId> {
        self.classes.iter().position(|class| class.name == name).map(|index| ClassId(index as u8))
    }

    pub(crate) fn name(&self, class: ClassId) -> Option<&str> {
        self.classes.get(usize::from(class.0)).map(|class| class.name.as_str())
    }

    pub(crate) fn set_policy(&mut self, now: u64, class: ClassId, policy: Policy) -> Option<()> {
        let index = usize::from(class.0);
        match (&mut self.classes.get_mut(index)?.gate, policy.gate) {
            (Some(gate), Some(settings)) => gate.retune(now, &settings),
            (gate, replacement) => *gate = replacement,
        }
        self.buckets.bucket_mut(index)?.set_rate(now, policy.rate, policy.burst);
        self.buckets.set_lending(index, policy.lends).ok()
    }

    /// A class's bucket, and whether it lends.
    pub(crate) fn bucket(&self, index: usize) -> Option<(&Bucket, bool)> {
        Some((self.buckets.bucket(index)?, self.buckets.is_lending(index)))
    }

    pub(crate) fn set_bucket(&mut self, index: usize, bucket: Bucket, lends: bool) -> Option<()> {
        *self.buckets.bucket_mut(index)? = bucket;
        self.buckets.set_lending(index, lends).ok()
    }

    pub(crate) fn rebase(&mut self, now: u64) {
        self.buckets.rebase(now);
        self.classes.iter_mut().flat_map(|class| &mut class.gate).for_each(|gate| gate.rebase(now));
    }

    #[inline]
    pub(crate) fn admit(&mut self, now: u64, class: ClassId, stream: Stream) -> Verdict {
        let index = usize::from(class.0);
        let Some(Class { gate, counters, .. }) = self.classes.get_mut(index) else {
            return Verdict::UnknownClass;
        };
        if gate.as_ref().is_some_and(|gate| !gate.would_admit(now, stream)) {
            count(&mut counters.gated);
            return Verdict::Gated;
        }
        let Some(grant) = self.buckets.try_take(now, index) else {
            count(&mut counters.throttled);
            return Verdict::Throttled;
        };
        // The gate is charged last, so that a throttled event neither spends nor earns credit.
        let charged = gate.as_mut().is_none_or(|gate| gate.admit(now, stream));
        debug_assert!(charged, "the gate said that it would admit this");
        if grant == Grant::Own {
            count(&mut counters.admitted);
            Verdict::Admitted
        } else {
            count(&mut counters.borrowed);
            Verdict::Borrowed
        }
    }
}
