//! The causes and consequences of a bus, and running an event through them.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;

use crate::Domain;
use crate::cascade::{Cascade, Waiting};
use crate::counters::{CauseCounters, ConsequenceCounters, count};
use crate::error::{Error, require_new};
use crate::log::{Log, LoggedStep};

pub(crate) type CauseFn<D> = dyn for<'w, 'o> Fn(
        &<D as Domain>::Event,
        &<D as Domain>::World<'w>,
        &<D as Domain>::Output<'o>,
        &mut Cascade,
    ) + Send
    + Sync;

pub(crate) type ConsequenceFn<D, C> = dyn for<'w, 'o> Fn(
        &C,
        &<D as Domain>::World<'w>,
        &mut <D as Domain>::Output<'o>,
        &mut Cascade,
    ) -> bool
    + Send
    + Sync;

/// All that running an event changes, apart from the user's output.
#[derive(Debug)]
pub(crate) struct RunState {
    pub(crate) cascade: Cascade,
    pub(crate) log: Log,
    pub(crate) causes: Vec<(String, CauseCounters)>,
    pub(crate) consequences: Vec<(String, ConsequenceCounters)>,
}

/// The consequences of one type of cause, with that type hidden.
trait Channel<D: Domain>: Any + Send + Sync {
    /// Gives the number that acted.
    fn deliver(
        &self,
        waiting: Waiting,
        world: &D::World<'_>,
        output: &mut D::Output<'_>,
        state: &mut RunState,
    ) -> u64;
}

/// Each with its index in [`RunState::consequences`].
struct Subscribers<D: Domain, C>(Vec<(usize, Box<ConsequenceFn<D, C>>)>);

impl<D: Domain, C: 'static> Channel<D> for Subscribers<D, C> {
    fn deliver(
        &self,
        waiting: Waiting,
        world: &D::World<'_>,
        output: &mut D::Output<'_>,
        state: &mut RunState,
    ) -> u64 {
        let RunState { cascade, log, consequences, .. } = state;
        let Some(cause) = cascade.take::<C>(waiting.channel) else { return 0 };
        count(&mut cascade.totals.delivered);
        let mut actions = 0;
        for &(index, ref consequence) in &self.0 {
            cascade.enter(waiting.depth.saturating_add(1), log.next_id());
            let acted = consequence(&cause, world, output, cascade);
            let counters = &mut consequences[index].1;
            count(if acted { &mut counters.acted } else { &mut counters.declined });
            log.note(
                cascade.event(),
                cascade.now(),
                Some(waiting.parent),
                LoggedStep::Consequence { index, acted },
            );
            actions += u64::from(acted);
        }
        actions
    }
}

pub(crate) struct Rules<D: Domain> {
    causes: Vec<Box<CauseFn<D>>>,
    channels: Vec<Box<dyn Channel<D>>>,
}

impl<D: Domain> Rules<D> {
    pub(crate) const fn new() -> Self {
        Self { causes: Vec::new(), channels: Vec::new() }
    }

    pub(crate) fn add_cause(
        &mut self,
        name: &str,
        cause: Box<CauseFn<D>>,
        state: &mut RunState,
    ) -> Result<(), Error> {
        require_new(name, state.causes.iter().map(|(name, _)| name.as_str()))?;
        state.causes.push((name.into(), CauseCounters::default()));
        self.causes.push(cause);
        Ok(())
    }

    pub(crate) fn add_consequence<C: Send + Sync + 'static>(
        &mut self,
        name: &str,
        consequence: Box<ConsequenceFn<D, C>>,
        state: &mut RunState,
    ) -> Result<(), Error> {
        require_new(name, state.consequences.iter().map(|(name, _)| name.as_str()))?;
        let channel = state.cascade.channel::<C>().unwrap_or_else(|| {
            self.channels.push(Box::new(Subscribers::<D, C>(Vec::new())));
            state.cascade.add_channel::<C>()
        });
        let channel: &mut dyn Any = &mut *self.channels[channel];
        if let Some(Subscribers(subscribers)) = channel.downcast_mut::<Subscribers<D, C>>() {
            subscribers.push((state.consequences.len(), consequence));
            state.consequences.push((name.into(), ConsequenceCounters::default()));
        }
        Ok(())
    }

    /// Runs an event that passed admission as step `root` of the trace. Gives the number of
    /// consequences that acted.
    pub(crate) fn run(
        &self,
        event: &D::Event,
        root: u64,
        world: &D::World<'_>,
        output: &mut D::Output<'_>,
        state: &mut RunState,
    ) -> u64 {
        let RunState { cascade, log, causes, .. } = state;
        for (index, (cause, (_, counters))) in self.causes.iter().zip(causes).enumerate() {
            cascade.enter(0, log.next_id());
            cause(event, world, output, cascade);
            if cascade.has_published() {
                count(&mut counters.matched);
                log.note(cascade.event(), cascade.now(), Some(root), LoggedStep::Cause { index });
            } else {
                count(&mut counters.ignored);
            }
        }
        let mut actions = 0;
        while let Some(waiting) = state.cascade.next_waiting() {
            actions += self.channels[waiting.channel].deliver(waiting, world, output, state);
        }
        actions
    }
}
