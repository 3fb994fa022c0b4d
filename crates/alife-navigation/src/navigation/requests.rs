//! Routes, through the queue or at once.

use std::cell::Cell;
use std::collections::BTreeSet;

use alife_core::{Span, WorldTime};
use serde::{Deserialize, Serialize};

use crate::meter::Meter;
use crate::pace::Backlog;
use crate::plan::{Job, Planner};
use crate::{Error, Navigation, Request, Route, threads};

/// How many requests have their ground read ahead at once.
const WARMED: usize = 16;

thread_local! {
    /// Scratch memory for routes that are planned at once. It carries no state between them.
    static PLANNER: Cell<Option<Box<Planner>>> = const { Cell::new(None) };
}

/// Lends this thread's scratch memory. It is taken out meanwhile, in case the thread is re-entered.
pub(super) fn with_planner<T>(work: impl FnOnce(&mut Planner) -> T) -> T {
    let mut planner = PLANNER.try_with(Cell::take).ok().flatten().unwrap_or_default();
    let result = work(&mut planner);
    // This fails only while the thread is ending, when the memory is no longer needed.
    let _ = PLANNER.try_with(|spare| spare.set(Some(planner)));
    result
}

/// What the queue has done so far.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename = "RouteCounters"))]
#[non_exhaustive]
pub struct Counters {
    /// Requests taken.
    pub requested: u64,
    /// Routes finished.
    pub planned: u64,
    /// Those of them that fell short of their goal.
    pub fell_short: u64,
    /// Requests cancelled.
    pub cancelled: u64,
    /// Work units spent.
    pub work: u64,
    /// The longest that a route asked for after the first minute of world time has waited, or is
    /// still waiting. It is counted from the last `advance` before the request.
    #[serde(default)]
    pub longest_wait: Span,
}

fn count(counter: &mut u64, more: u64) {
    *counter = counter.saturating_add(more);
}

impl Navigation {
    /// Queues a request under a key of the caller's choosing. A key may have several.
    pub fn request(&mut self, key: u64, request: Request) -> Result<(), Error> {
        self.atlas.check(&request)?;
        self.queue.push(key, request, self.now, self.atlas.expected_work(&request));
        self.pace.count_request();
        count(&mut self.counters.requested, 1);
        Ok(())
    }

    /// Drops a key's requests, whether waiting, under way or finished, and says how many there were.
    pub fn cancel(&mut self, key: u64) -> usize {
        if self.queue.next().is_some_and(|(first, _)| first == key) {
            self.planner.reset();
        }
        let cancelled = self.queue.cancel(key);
        count(&mut self.counters.cancelled, cancelled as u64);
        cancelled
    }

    /// Works on the queue for one tick, and returns the work done. Time never runs backwards here.
    ///
    /// The pace starts low and rises by at most a quarter each tick, so that one hard route makes
    /// no hitch. It reaches the budget only if the backlog would otherwise take over a second. The
    /// last eighth is kept for finishing a step. If a step runs over even that, later ticks do so
    /// much less.
    pub fn advance(&mut self, now: WorldTime) -> u64 {
        self.now = self.now.max(now);
        let budget = u64::from(self.atlas.settings.budget);
        let [wait, counted_wait] = self.queue.longest_waits(self.now);
        self.counters.longest_wait = self.counters.longest_wait.max(counted_wait);
        let backlog = Backlog { work: self.queue.expected_work(), wait };
        let (allowed, mut spent) = (self.pace.begin_tick(budget, backlog), 0);
        self.settle_memory();
        let mut taken_up = 0_usize;
        while let Some((_, request)) = self.queue.next().filter(|_| spent < allowed) {
            if taken_up.is_multiple_of(WARMED) {
                self.warm_upcoming();
            }
            taken_up += 1;
            let (job, before) = (
                Job { atlas: &self.atlas, memory: &self.memory, request: &request },
                self.planner.work(),
            );
            let finished = self.planner.advance(job, allowed - spent);
            spent += self.planner.work() - before;
            if finished {
                count(&mut self.counters.planned, 1);
                count(
                    &mut self.counters.fell_short,
                    self.planner.route.outcome.reason().is_some().into(),
                );
                self.queue.finish(&mut self.planner.route);
                self.planner.reset();
                self.settle_memory();
            }
        }
        self.pace.end_tick(budget, spent, self.queue.waiting() == 0);
        count(&mut self.counters.work, spent);
        spent
    }

    /// A short route on a large map spends most of its time waiting for memory. Reading the ground
    /// of several at once makes those waits overlap.
    fn warm_upcoming(&self) {
        let (work, mut read) = (Meter::default(), 0);
        for &Request { from, to, mode, .. } in self.queue.upcoming().take(WARMED) {
            if self.atlas.sheet(from.map).layers[mode.slot()].get().is_some() {
                read ^= self.atlas.land(from.map, mode, &work).warm(from.point, to.point);
            }
        }
        std::hint::black_box(read);
    }

    /// Brings route memory up to date, unless that would disturb a search.
    pub(crate) fn settle_memory(&mut self) {
        if self.planner.work() == 0
            && (self.now > self.memory.as_of || !self.memory.notes.is_empty())
        {
            self.memory.settle(self.now, &self.atlas.settings, |map| &self.atlas.sheet(map).frame);
        }
    }

    /// The next finished route with its key, in the order asked.
    pub fn poll(&mut self) -> Option<(u64, &Route)> {
        self.queue.pop()
    }

    /// Whether a key has a request that has not been polled.
    pub fn is_pending(&self, key: u64) -> bool {
        self.queue.holds(key)
    }

    /// How many requests are not finished.
    pub fn backlog(&self) -> usize {
        self.queue.waiting()
    }

    /// What the queue has done so far.
    ///
    /// ```
    /// use alife_navigation::*;
    ///
    /// let mut navigation = Navigation::new(Map::open(1000.0, 1000.0))?;
    /// let noon = WorldTime::ZERO + Span::from_hours(12);
    /// navigation.advance(noon);
    /// navigation.request(7, Request::new(ModeId::FOOT, [100.0, 100.0], [400.0, 500.0]))?;
    /// navigation.advance(noon + Span::from_millis(25));
    /// assert_eq!(navigation.counters().longest_wait, Span::from_millis(25));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// Plans a route at once, outside the queue and its budget. It is the route that the queue
    /// would give.
    pub fn route(&self, request: Request) -> Result<Route, Error> {
        self.atlas.check(&request)?;
        Ok(self.plan(&request))
    }

    /// Plans many routes at once, on all cores with the `threads` feature.
    pub fn route_all(&self, requests: &[Request]) -> Result<Vec<Route>, Error> {
        requests.iter().try_for_each(|request| self.atlas.check(request))?;
        // Threads that met an unprepared map would each build it.
        let needed: BTreeSet<_> =
            requests.iter().flat_map(|it| [(it.from.map, it.mode), (it.to.map, it.mode)]).collect();
        needed.into_iter().for_each(|(map, mode)| self.prepare_map(map, mode, false));
        Ok(threads::map(requests, |(), request| self.plan(request)))
    }

    fn plan(&self, request: &Request) -> Route {
        with_planner(|planner| {
            // This planner serves any navigation, so it can keep no shared legs.
            planner.forget();
            planner.advance(Job { atlas: &self.atlas, memory: &self.memory, request }, u64::MAX);
            planner.route.clone()
        })
    }
}
