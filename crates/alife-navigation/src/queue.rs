//! Requests in the order asked, any of which can be dropped at once.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::{Request, Route};

const NONE: u32 = u32::MAX;
/// How many finished routes' buffers are kept for later ones.
const SPARE_ROUTES: usize = 1024;

#[derive(Debug, Clone)]
struct Link {
    key: u64,
    request: Request,
    before: u32,
    after: u32,
    /// The next request with the same key.
    twin: u32,
    /// Its place in `Queue::routes`, once it is finished.
    route: u32,
}

/// One list: the finished requests, then the waiting ones.
#[derive(Debug, Clone)]
pub(crate) struct Queue {
    links: Vec<Link>,
    free_links: Vec<u32>,
    routes: Vec<Route>,
    free_routes: Vec<u32>,
    /// Each key's first and last request. It is only looked into, so its order never matters.
    keys: HashMap<u64, [u32; 2], FixedState>,
    first: u32,
    last: u32,
    first_waiting: u32,
}

impl Queue {
    pub(crate) fn new() -> Self {
        Self {
            links: Vec::new(),
            free_links: Vec::new(),
            routes: Vec::new(),
            free_routes: Vec::new(),
            keys: HashMap::default(),
            first: NONE,
            last: NONE,
            first_waiting: NONE,
        }
    }

    pub(crate) fn finished(&self) -> usize {
        self.routes.len() - self.free_routes.len()
    }

    pub(crate) fn waiting(&self) -> usize {
        self.links.len() - self.free_links.len() - self.finished()
    }

    pub(crate) fn holds(&self, key: u64) -> bool {
        self.keys.contains_key(&key)
    }

    pub(crate) fn push(&mut self, key: u64, request: Request) {
        let link = Link { key, request, before: self.last, after: NONE, twin: NONE, route: NONE };
        let slot = self.free_links.pop().unwrap_or(self.links.len() as u32);
        match self.links.get_mut(slot as usize) {
            Some(free) => *free = link,
            None => self.links.push(link),
        }
        *self.links.get_mut(self.last as usize).map_or(&mut self.first, |last| &mut last.after) =
            slot;
        self.last = slot;
        if self.first_waiting == NONE {
            self.first_waiting = slot;
        }
        let ends = self.keys.entry(key).or_insert([slot, NONE]);
        if let Some(twin) = self.links.get_mut(std::mem::replace(&mut ends[1], slot) as usize) {
            twin.twin = slot;
        }
    }

    /// The first request that is not finished.
    pub(crate) fn next(&self) -> Option<(u64, Request)> {
        self.links.get(self.first_waiting as usize).map(|link| (link.key, link.request))
    }

    /// The requests that are not finished, in order.
    pub(crate) fn upcoming(&self) -> impl Iterator<Item = &Request> {
        let link = |slot: u32| self.links.get(slot as usize);
        std::iter::successors(link(self.first_waiting), move |last| link(last.after))
            .map(|link| &link.request)
    }

    /// Finishes the first of them with a route, leaving a spare one in its place.
    pub(crate) fn finish(&mut self, route: &mut Route) {
        let Some(link) = self.links.get_mut(self.first_waiting as usize) else { return };
        link.route = self.free_routes.pop().unwrap_or_else(|| {
            self.routes.push(Route::default());
            self.routes.len() as u32 - 1
        });
        std::mem::swap(&mut self.routes[link.route as usize], route);
        self.first_waiting = link.after;
    }

    /// Takes the oldest finished request off the list, and lends its route.
    pub(crate) fn pop(&mut self) -> Option<(u64, &Route)> {
        if self.finished() == 0 {
            if self.routes.len() > SPARE_ROUTES {
                self.routes.truncate(SPARE_ROUTES);
                self.free_routes.retain(|route| (*route as usize) < SPARE_ROUTES);
            }
            return None;
        }
        let Link { key, twin, route, .. } = self.links[self.first as usize];
        match self.keys.get_mut(&key) {
            Some(ends) if twin != NONE => ends[0] = twin,
            _ => drop(self.keys.remove(&key)),
        }
        self.unlink(self.first);
        Some((key, &self.routes[route as usize]))
    }

    /// Drops every request with this key, and says how many there were.
    pub(crate) fn cancel(&mut self, key: u64) -> usize {
        let (mut slot, mut count) = (self.keys.remove(&key).map_or(NONE, |ends| ends[0]), 0);
        while slot != NONE {
            self.unlink(slot);
            (slot, count) = (self.links[slot as usize].twin, count + 1);
        }
        count
    }

    /// Makes the first finished request whose route is `spoilt`, and all after it, wait again.
    pub(crate) fn reopen(&mut self, spoilt: impl Fn(&Request, &Route) -> bool) {
        let (mut slot, mut reopened) = (self.first, NONE);
        while slot != self.first_waiting {
            let link = &mut self.links[slot as usize];
            if reopened != NONE || spoilt(&link.request, &self.routes[link.route as usize]) {
                self.free_routes.push(std::mem::replace(&mut link.route, NONE));
                reopened = if reopened == NONE { slot } else { reopened };
            }
            slot = link.after;
        }
        if reopened != NONE {
            self.first_waiting = reopened;
        }
    }

    /// Every request in order, with its route if it is finished.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u64, &Request, Option<&Route>)> {
        let link = |slot: u32| self.links.get(slot as usize);
        std::iter::successors(link(self.first), move |last| link(last.after))
            .map(|link| (link.key, &link.request, self.routes.get(link.route as usize)))
    }

    fn unlink(&mut self, slot: u32) {
        let Link { before, after, route, .. } = self.links[slot as usize];
        *self.links.get_mut(before as usize).map_or(&mut self.first, |link| &mut link.after) =
            after;
        *self.links.get_mut(after as usize).map_or(&mut self.last, |link| &mut link.before) =
            before;
        if self.first_waiting == slot {
            self.first_waiting = after;
        }
        self.free_links.push(slot);
        self.free_routes.extend((route != NONE).then_some(route));
    }
}
