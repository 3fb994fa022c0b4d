//! Requests in the order asked, any of which can be dropped at once.

use std::collections::HashMap;
use std::mem;

use alife_core::{Span, WorldTime};
use foldhash::fast::FixedState;
use slab::Slab;

use crate::{Request, Route};

/// A slot that no request is in.
const NONE: usize = usize::MAX;
/// How many finished routes' buffers are kept for later ones.
const SPARE_ROUTES: usize = 1024;
/// Waits count for requests from this time on, since every group asks at once when a world starts.
const COUNTED_FROM: WorldTime = WorldTime::from_micros(60_000_000);

/// A request, and the slots of its neighbours in the list.
#[derive(Debug, Clone)]
pub(crate) struct Link {
    pub(crate) key: u64,
    pub(crate) request: Request,
    pub(crate) asked: WorldTime,
    pub(crate) expected_work: u32,
    /// Its route, once it is finished.
    pub(crate) route: Option<Route>,
    before: usize,
    after: usize,
    next_with_key: usize,
}

/// One list: the finished requests, then the waiting ones. Order comes from the links alone, so
/// nothing depends on which slot a request is in.
#[derive(Debug, Clone)]
pub(crate) struct Queue {
    links: Slab<Link>,
    finished: usize,
    /// Routes that are no longer wanted, kept for their buffers.
    spare_routes: Vec<Route>,
    /// Each key's first and last request. It is never iterated, so its order does not matter.
    keys: HashMap<u64, [usize; 2], FixedState>,
    first: usize,
    last: usize,
    first_waiting: usize,
    /// The first waiting request whose wait counts.
    first_counted: usize,
    /// The sum over the waiting requests.
    expected_work: u64,
}

impl Queue {
    pub(crate) fn new() -> Self {
        Self {
            links: Slab::new(),
            finished: 0,
            spare_routes: Vec::new(),
            keys: HashMap::default(),
            first: NONE,
            last: NONE,
            first_waiting: NONE,
            first_counted: NONE,
            expected_work: 0,
        }
    }

    pub(crate) fn waiting(&self) -> usize {
        self.links.len() - self.finished
    }

    pub(crate) fn holds(&self, key: u64) -> bool {
        self.keys.contains_key(&key)
    }

    /// A guess at the work of all the waiting requests.
    pub(crate) fn expected_work(&self) -> u64 {
        self.expected_work
    }

    /// How long the first waiting request has waited, and the first of those whose waits count.
    pub(crate) fn longest_waits(&self, now: WorldTime) -> [Span; 2] {
        let wait = |slot: usize| self.links.get(slot).map_or(Span::ZERO, |link| now - link.asked);
        [wait(self.first_waiting), wait(self.first_counted)]
    }

    /// Adds a request, which was asked for no earlier than the last.
    pub(crate) fn push(
        &mut self,
        key: u64,
        request: Request,
        asked: WorldTime,
        expected_work: u32,
    ) {
        let (before, after, next_with_key) = (self.last, NONE, NONE);
        let link =
            Link { key, request, asked, expected_work, route: None, before, after, next_with_key };
        let slot = self.links.insert(link);
        *self.links.get_mut(self.last).map_or(&mut self.first, |last| &mut last.after) = slot;
        self.last = slot;
        if self.first_waiting == NONE {
            self.first_waiting = slot;
        }
        if self.first_counted == NONE && asked >= COUNTED_FROM {
            self.first_counted = slot;
        }
        self.expected_work += u64::from(expected_work);
        let [_, last_with_key] = self.keys.entry(key).or_insert([slot, NONE]);
        if let Some(earlier) = self.links.get_mut(mem::replace(last_with_key, slot)) {
            earlier.next_with_key = slot;
        }
    }

    /// The first request that is not finished.
    pub(crate) fn next(&self) -> Option<(u64, Request)> {
        self.links.get(self.first_waiting).map(|link| (link.key, link.request))
    }

    /// The requests that are not finished, in order.
    pub(crate) fn upcoming(&self) -> impl Iterator<Item = &Request> {
        self.links_from(self.first_waiting).map(|link| &link.request)
    }

    /// Finishes the first waiting request with `route`, and leaves a spare route in its place.
    pub(crate) fn finish(&mut self, route: &mut Route) {
        let Some(link) = self.links.get_mut(self.first_waiting) else { return };
        link.route = Some(mem::replace(route, self.spare_routes.pop().unwrap_or_default()));
        self.finished += 1;
        self.expected_work -= u64::from(link.expected_work);
        if self.first_counted == self.first_waiting {
            self.first_counted = link.after;
        }
        self.first_waiting = link.after;
    }

    /// Takes the oldest finished request off the list, and lends its route.
    pub(crate) fn pop(&mut self) -> Option<(u64, &Route)> {
        if self.finished == 0 {
            self.spare_routes.truncate(SPARE_ROUTES);
            return None;
        }
        let (key, next_with_key) = self.remove(self.first);
        if next_with_key == NONE {
            self.keys.remove(&key);
        } else if let Some([first_with_key, _]) = self.keys.get_mut(&key) {
            *first_with_key = next_with_key;
        }
        // Removing the request has just made its route the last spare one.
        Some((key, self.spare_routes.last()?))
    }

    /// Drops every request with this key, and says how many there were.
    pub(crate) fn cancel(&mut self, key: u64) -> usize {
        let (mut slot, mut count) = (self.keys.remove(&key).map_or(NONE, |[first, _]| first), 0);
        while slot != NONE {
            (_, slot) = self.remove(slot);
            count += 1;
        }
        count
    }

    /// Makes the first finished request whose route `is_stale`, and all after it, wait again.
    pub(crate) fn reopen(&mut self, is_stale: impl Fn(&Request, &Route) -> bool) {
        let (mut slot, mut first_reopened, mut first_counted) = (self.first, None, None);
        while slot != self.first_waiting {
            let Link { request, route, after, asked, expected_work, .. } = &mut self.links[slot];
            if let Some(route) =
                route.take_if(|route| first_reopened.is_some() || is_stale(request, route))
            {
                self.spare_routes.push(route);
                self.finished -= 1;
                self.expected_work += u64::from(*expected_work);
                first_reopened.get_or_insert(slot);
                first_counted = first_counted.or((*asked >= COUNTED_FROM).then_some(slot));
            }
            slot = *after;
        }
        self.first_waiting = first_reopened.unwrap_or(self.first_waiting);
        self.first_counted = first_counted.unwrap_or(self.first_counted);
    }

    /// Every request in order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Link> {
        self.links_from(self.first)
    }

    fn links_from(&self, slot: usize) -> impl Iterator<Item = &Link> {
        std::iter::successors(self.links.get(slot), |link| self.links.get(link.after))
    }

    /// Takes a request out of the list. It gives the key, and the slot of the next request with that key.
    fn remove(&mut self, slot: usize) -> (u64, usize) {
        let Link { key, route, before, after, next_with_key, expected_work, .. } =
            self.links.remove(slot);
        *self.links.get_mut(before).map_or(&mut self.first, |link| &mut link.after) = after;
        *self.links.get_mut(after).map_or(&mut self.last, |link| &mut link.before) = before;
        if self.first_waiting == slot {
            self.first_waiting = after;
        }
        if self.first_counted == slot {
            self.first_counted = after;
        }
        if let Some(route) = route {
            self.spare_routes.push(route);
            self.finished -= 1;
        } else {
            self.expected_work -= u64::from(expected_work);
        }
        (key, next_with_key)
    }
}
