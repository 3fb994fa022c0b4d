//! Requests in the order asked, any of which can be dropped at once.

use std::collections::HashMap;
use std::mem;

use foldhash::fast::FixedState;
use slab::Slab;

use crate::{Request, Route};

/// A slot that no request is in.
const NONE: usize = usize::MAX;
/// How many finished routes' buffers are kept for later ones.
const SPARE_ROUTES: usize = 1024;

/// A request, and the slots of its neighbours in the list.
#[derive(Debug, Clone)]
struct Link {
    key: u64,
    request: Request,
    /// Its route, once it is finished.
    route: Option<Route>,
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
        }
    }

    pub(crate) fn waiting(&self) -> usize {
        self.links.len() - self.finished
    }

    pub(crate) fn holds(&self, key: u64) -> bool {
        self.keys.contains_key(&key)
    }

    pub(crate) fn push(&mut self, key: u64, request: Request) {
        let link =
            Link { key, request, route: None, before: self.last, after: NONE, next_with_key: NONE };
        let slot = self.links.insert(link);
        *self.links.get_mut(self.last).map_or(&mut self.first, |last| &mut last.after) = slot;
        self.last = slot;
        if self.first_waiting == NONE {
            self.first_waiting = slot;
        }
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
        let (mut slot, mut first_reopened) = (self.first, None);
        while slot != self.first_waiting {
            let Link { request, route, after, .. } = &mut self.links[slot];
            if let Some(route) =
                route.take_if(|route| first_reopened.is_some() || is_stale(request, route))
            {
                self.spare_routes.push(route);
                self.finished -= 1;
                first_reopened.get_or_insert(slot);
            }
            slot = *after;
        }
        self.first_waiting = first_reopened.unwrap_or(self.first_waiting);
    }

    /// Every request in order, with its route if it is finished.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u64, &Request, Option<&Route>)> {
        self.links_from(self.first).map(|link| (link.key, &link.request, link.route.as_ref()))
    }

    fn links_from(&self, slot: usize) -> impl Iterator<Item = &Link> {
        std::iter::successors(self.links.get(slot), |link| self.links.get(link.after))
    }

    /// Takes a request out of the list. It gives the key, and the slot of the next request with that key.
    fn remove(&mut self, slot: usize) -> (u64, usize) {
        let Link { key, route, before, after, next_with_key, .. } = self.links.remove(slot);
        *self.links.get_mut(before).map_or(&mut self.first, |link| &mut link.after) = after;
        *self.links.get_mut(after).map_or(&mut self.last, |link| &mut link.before) = before;
        if self.first_waiting == slot {
            self.first_waiting = after;
        }
        if let Some(route) = route {
            self.spare_routes.push(route);
            self.finished -= 1;
        }
        (key, next_with_key)
    }
}
