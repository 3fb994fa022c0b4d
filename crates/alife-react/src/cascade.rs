//! The causes that one event has set off and that are still to be delivered.
//!
//! Each type of cause waits in a queue of its own, so that none is boxed. One more queue keeps the
//! order between them.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::any::{Any, TypeId};
use core::fmt;

use crate::counters::{Totals, count};

trait Queue: Any + Send + Sync {
    fn clear(&mut self);
}

impl<C: Send + Sync + 'static> Queue for VecDeque<C> {
    fn clear(&mut self) {
        VecDeque::clear(self);
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) depth: u32,
    pub(crate) size: u32,
}

/// A cause that waits for its consequences.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Waiting {
    pub(crate) channel: usize,
    /// How many consequences lie between it and the event.
    pub(crate) depth: u32,
    /// The step of the trace that published it.
    pub(crate) parent: u64,
}

/// What a cause or a consequence publishes through, while one event runs its course.
pub struct Cascade {
    pub(crate) limits: Limits,
    pub(crate) totals: Totals,
    types: Vec<TypeId>,
    queues: Vec<Box<dyn Queue>>,
    order: VecDeque<Waiting>,
    now: u64,
    bypassed: bool,
    size: u32,
    depth: u32,
    parent: u64,
    has_published: bool,
}

impl Cascade {
    /// Publishes `cause` to the consequences subscribed to its type, after all that was published
    /// before it. One that nothing hears, or that passes the cascade's limits, is counted and dropped.
    pub fn publish<C: Send + Sync + 'static>(&mut self, cause: C) {
        self.has_published = true;
        let Some(channel) = self.channel::<C>() else {
            return count(&mut self.totals.unheard);
        };
        let is_exempt_from_limits = self.bypassed && self.depth == 0;
        if !is_exempt_from_limits {
            if self.depth > self.limits.depth {
                return count(&mut self.totals.too_deep);
            }
            if self.size >= self.limits.size {
                return count(&mut self.totals.too_many);
            }
            self.size += 1;
        }
        if let Some(queue) = self.queue(channel) {
            queue.push_back(cause);
            self.order.push_back(Waiting { channel, depth: self.depth, parent: self.parent });
        }
    }

    /// The time that came with the event.
    pub fn now(&self) -> u64 {
        self.now
    }

    /// The number of the event, as in its [`Receipt`](crate::Receipt) and the trace.
    pub fn event(&self) -> u64 {
        self.totals.events
    }

    pub(crate) fn new() -> Self {
        Self {
            limits: Limits { depth: 4, size: 64 },
            totals: Totals::default(),
            types: Vec::new(),
            queues: Vec::new(),
            order: VecDeque::new(),
            now: 0,
            bypassed: false,
            size: 0,
            depth: 0,
            parent: 0,
            has_published: false,
        }
    }

    pub(crate) fn channel<C: 'static>(&self) -> Option<usize> {
        self.types.iter().position(|&other| other == TypeId::of::<C>())
    }

    pub(crate) fn add_channel<C: Send + Sync + 'static>(&mut self) -> usize {
        self.types.push(TypeId::of::<C>());
        self.queues.push(Box::new(VecDeque::<C>::new()));
        self.queues.len() - 1
    }

    pub(crate) fn begin(&mut self, now: u64, bypassed: bool) {
        // Causes are left over only if the user's code panicked during the last event.
        if !self.order.is_empty() {
            self.order.clear();
            self.queues.iter_mut().for_each(|queue| queue.clear());
        }
        (self.now, self.bypassed, self.size) = (now, bypassed, 0);
    }

    /// Sets where in the cascade the next cause or consequence publishes from.
    #[inline]
    pub(crate) fn enter(&mut self, depth: u32, parent: u64) {
        (self.depth, self.parent, self.has_published) = (depth, parent, false);
    }

    #[inline]
    pub(crate) fn has_published(&self) -> bool {
        self.has_published
    }

    #[inline]
    pub(crate) fn next_waiting(&mut self) -> Option<Waiting> {
        self.order.pop_front()
    }

    pub(crate) fn take<C: 'static>(&mut self, channel: usize) -> Option<C> {
        self.queue(channel)?.pop_front()
    }

    fn queue<C: 'static>(&mut self, channel: usize) -> Option<&mut VecDeque<C>> {
        let queue: &mut dyn Any = &mut **self.queues.get_mut(channel)?;
        queue.downcast_mut()
    }
}

impl fmt::Debug for Cascade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cascade")
            .field("event", &self.event())
            .field("now", &self.now)
            .field("waiting", &self.order.len())
            .finish_non_exhaustive()
    }
}
