//! The bus: setting it up, handing it events, and reading what it did.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use alife_rate::Stream;

use crate::admission::{Admission, ClassId, Policy, Verdict};
use crate::cascade::{Cascade, Limits};
use crate::counters::{Counters, count};
use crate::log::{Log, LoggedStep};
use crate::rules::{Rules, RunState};
use crate::trace::Trace;
use crate::{Domain, Error};

/// What became of one event.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Receipt {
    /// The event's number, counted from one.
    pub event: u64,
    /// What admission made of it.
    pub verdict: Verdict,
    /// How many consequences acted, over its whole cascade.
    pub acted: u64,
}

/// Runs events through admission, then causes, then consequences.
///
/// Add classes, causes and consequences, then call [`offer`](Self::offer) or
/// [`bypass`](Self::bypass) for each event. The event has run its whole course when the call
/// returns: every cause in the order added, then what they published, first in first out, each to its
/// consequences in the order added.
///
/// Causes and consequences are `Fn`, so that no state hides from a save. Keep theirs in the
/// [`Output`](Domain::Output). Their names, and those of classes, key the counters and saves.
///
/// ```
/// use alife_react::{Bus, Domain, Policy, Stream};
///
/// struct Game;
/// impl Domain for Game {
///     type Event = u32; // the damage of a hit
///     type World<'a> = ();
///     type Output<'a> = Vec<&'static str>;
/// }
/// struct HeavyHit;
///
/// let mut bus = Bus::<Game>::new();
/// let hits = bus.add_class("hits", Policy::UNLIMITED)?;
/// bus.add_cause("heavy hit", |damage, _| (*damage > 50).then_some(HeavyHit))?;
/// bus.add_consequence("flee", |_: &HeavyHit, _, orders, _| {
///     orders.push("flee");
///     true
/// })?;
///
/// let mut orders = Vec::new();
/// for damage in [10, 80] {
///     bus.offer(0, hits, Stream::Foreground, &damage, &(), &mut orders);
/// }
/// assert_eq!(orders, ["flee"]);
/// # Ok::<(), alife_react::Error>(())
/// ```
pub struct Bus<D: Domain> {
    pub(crate) admission: Admission,
    pub(crate) state: RunState,
    rules: Rules<D>,
}

impl<D: Domain> Bus<D> {
    /// A bus with nothing on it.
    pub fn new() -> Self {
        let (causes, consequences) = (Vec::new(), Vec::new());
        let state = RunState { cascade: Cascade::new(), log: Log::default(), causes, consequences };
        Self { admission: Admission::new(), state, rules: Rules::new() }
    }

    /// Adds a class of event, with a budget of its own that starts full.
    ///
    /// # Errors
    /// If another class has the name, or the bus has 32 already.
    pub fn add_class(&mut self, name: &str, policy: Policy) -> Result<ClassId, Error> {
        self.admission.add(name, policy)
    }

    /// Adds a cause: a predicate on each event that passes, whose result is published.
    ///
    /// # Errors
    /// If another cause has the name.
    pub fn add_cause<C: Send + Sync + 'static>(
        &mut self,
        name: &str,
        predicate: impl for<'w> Fn(&D::Event, &D::World<'w>) -> Option<C> + Send + Sync + 'static,
    ) -> Result<(), Error> {
        self.add_cause_with(name, move |event, world, _, cascade| {
            if let Some(cause) = predicate(event, world) {
                cascade.publish(cause);
            }
        })
    }

    /// Adds a cause that may also read the output, and may publish any number of values of any type.
    ///
    /// # Errors
    /// If another cause has the name.
    pub fn add_cause_with(
        &mut self,
        name: &str,
        cause: impl for<'w, 'o> Fn(&D::Event, &D::World<'w>, &D::Output<'o>, &mut Cascade)
        + Send
        + Sync
        + 'static,
    ) -> Result<(), Error> {
        self.rules.add_cause(name, Box::new(cause), &mut self.state)
    }

    /// Subscribes a consequence to every published `C`. It returns whether it acted, and may publish
    /// further causes.
    ///
    /// # Errors
    /// If another consequence has the name.
    pub fn add_consequence<C: Send + Sync + 'static>(
        &mut self,
        name: &str,
        consequence: impl for<'w, 'o> Fn(&C, &D::World<'w>, &mut D::Output<'o>, &mut Cascade) -> bool
        + Send
        + Sync
        + 'static,
    ) -> Result<(), Error> {
        self.rules.add_consequence(name, Box::new(consequence), &mut self.state)
    }

    /// The class with this name.
    pub fn class(&self, name: &str) -> Option<ClassId> {
        self.admission.find(name)
    }

    /// Changes a class's policy from `now` on. Tokens and credit are kept as far as they fit.
    ///
    /// # Errors
    /// If the bus has no such class.
    pub fn set_policy(&mut self, now: u64, class: ClassId, policy: Policy) -> Result<(), Error> {
        self.admission.set_policy(now, class, policy).ok_or(Error::UnknownClass)
    }

    /// Bounds what one event sets off: at most `size` causes are delivered, none of them published
    /// more than `depth` consequences away from it. The defaults are a depth of 4 and a size of 64.
    pub fn set_cascade_limits(&mut self, depth: u32, size: u32) {
        self.state.cascade.limits = Limits { depth, size };
    }

    /// Keeps the latest `steps` steps for [`trace`](Self::trace). At zero, the default, nothing is
    /// recorded or allocated. Tracing changes no outcome and is not saved.
    pub fn set_trace_capacity(&mut self, steps: usize) {
        self.state.log.set_capacity(steps);
    }

    /// Moves admission to a clock that reads `now` at the latest moment seen, such as one that
    /// restarted.
    pub fn rebase(&mut self, now: u64) {
        self.admission.rebase(now);
    }

    /// Runs `event` if its class's gate and bucket admit it at `now`, in microseconds. A refused
    /// event is counted and dropped, and spends nothing.
    #[inline]
    pub fn offer(
        &mut self,
        now: u64,
        class: ClassId,
        stream: Stream,
        event: &D::Event,
        world: &D::World<'_>,
        output: &mut D::Output<'_>,
    ) -> Receipt {
        let verdict = self.admission.admit(now, class, stream);
        if verdict == Verdict::UnknownClass {
            count(&mut self.state.cascade.totals.unknown_class);
        }
        self.handle(now, Some(class), verdict, event, world, output)
    }

    /// Runs an event that must never be dropped, such as a death. It spends no token, and all that
    /// the causes publish for it is delivered; the cascade's limits apply only to what follows that.
    pub fn bypass(
        &mut self,
        now: u64,
        event: &D::Event,
        world: &D::World<'_>,
        output: &mut D::Output<'_>,
    ) -> Receipt {
        count(&mut self.state.cascade.totals.bypassed);
        self.handle(now, None, Verdict::Bypassed, event, world, output)
    }

    /// A copy of what each stage has passed and dropped.
    pub fn counters(&self) -> Counters {
        let classes = self.admission.classes.iter();
        Counters {
            totals: self.state.cascade.totals,
            classes: classes.map(|class| (class.name.clone(), class.counters)).collect(),
            causes: self.state.causes.clone(),
            consequences: self.state.consequences.clone(),
        }
    }

    /// The latest steps, each linked to the one that led to it.
    pub fn trace(&self) -> Trace<'_> {
        Trace { admission: &self.admission, state: &self.state }
    }

    #[inline]
    fn handle(
        &mut self,
        now: u64,
        class: Option<ClassId>,
        verdict: Verdict,
        event: &D::Event,
        world: &D::World<'_>,
        output: &mut D::Output<'_>,
    ) -> Receipt {
        let RunState { cascade, log, .. } = &mut self.state;
        count(&mut cascade.totals.events);
        let mut receipt = Receipt { event: cascade.event(), verdict, acted: 0 };
        let root = log.next_id();
        log.note(receipt.event, now, None, LoggedStep::Event { class, verdict });
        if verdict.passed() {
            cascade.begin(now, verdict == Verdict::Bypassed);
            receipt.acted = self.rules.run(event, root, world, output, &mut self.state);
        }
        receipt
    }
}

impl<D: Domain> Default for Bus<D> {
    fn default() -> Self {
        Self::new()
    }
}

impl<D: Domain> fmt::Debug for Bus<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bus").field("counters", &self.counters()).finish_non_exhaustive()
    }
}
