//! Claims by nearness to an observer.
//!
//! Each observer keeps its claims in a list sorted by set. A scan matches what the world finds with
//! that list, so a set that stays well within reach costs no sorting and no other lookup.

use core::mem;

use alife_core::{Chance, HostTime, Place, Point};

use crate::activator::{Held, find, next_scan};
use crate::error::FARTHEST;
use crate::findings::Hit;
use crate::settings::Reach;
use crate::{
    Importance, Observer, ObserverKind, Policy, SetId, SetKind, SpawnSettings, Spawner, Terms,
    World,
};

/// How many radii ahead an observer can claim, however fast it goes.
const MOST_RADII_AHEAD: f64 = 2.0;

/// One observer's look around.
struct Look {
    observer: Observer,
    radius: f64,
    /// The way that it will travel in the look-ahead time, and how long that is.
    ahead: Point,
    ahead_length: f64,
    /// The distance within which it reaches a virtual set's spot.
    reaches: f64,
    riding: Option<SetId>,
}

impl Look {
    /// Whether a set is within the radius now, or will be on the way ahead.
    fn claims(&self, reach: Reach, distance: f64, place: impl FnOnce() -> Option<Place>) -> bool {
        if reach.radius == 0.0 || distance > reach.radius + self.ahead_length {
            return false;
        }
        let from = self.observer.pose.place;
        let is_ahead = |place: Place| {
            let aside = place.point.distance_to_segment(from.point, from.point + self.ahead);
            place.map == from.map && aside <= reach.radius
        };
        distance <= reach.radius || place().is_some_and(is_ahead)
    }

    fn importance(&self, set: SetId) -> Importance {
        if self.riding == Some(set) { Importance::Critical } else { Importance::Low }
    }

    /// Visits everything that may be claimed or kept, in any order and perhaps more than once.
    fn gather(&self, world: &dyn World, settings: &SpawnSettings, mut visit: impl FnMut(Hit)) {
        let mut search = |radius: f64, kind: SetKind| {
            let range = (radius * settings.release_factor).max(radius + self.ahead_length);
            world.near(self.observer.pose.place, range, kind, &mut |set, distance| {
                if (0.0..=range).contains(&distance) {
                    visit(Hit { set, distance, wide: kind != SetKind::Any });
                }
            });
        };
        if self.radius > 0.0 {
            search(self.radius, SetKind::Any);
            if self.observer.kind == ObserverKind::Foot && settings.vehicle_radius > self.radius {
                search(settings.vehicle_radius, SetKind::Vehicle);
            }
            let widest = world.widest_own_radius();
            if widest > self.radius {
                search(widest.min(FARTHEST), SetKind::OwnRadius);
            }
        }
        if let Some(set) = self.riding {
            visit(Hit { set, distance: 0.0, wide: false });
        }
    }
}

impl Spawner {
    /// Runs the scans that are due, and says when the next is.
    pub(crate) fn scan_observers(&mut self, world: &dyn World) -> HostTime {
        let mut next = HostTime::NEVER;
        for index in 0..self.watchers.len() {
            if self.watchers[index].scan_at <= self.now {
                self.scan_observer(index, world);
            }
            next = next.min(self.watchers[index].scan_at);
        }
        next
    }

    fn look(&self, index: usize, world: &dyn World) -> Look {
        let (watcher, settings) = (&self.watchers[index], &self.settings);
        let observer = watcher.observer;
        let radius = settings.radius_of(observer.kind);
        let way = observer.velocity * settings.look_ahead.as_secs_f64();
        let ahead_length = way.length().min(radius * MOST_RADII_AHEAD);
        let ahead = way * if ahead_length > 0.0 { ahead_length / way.length() } else { 0.0 };
        let walks = matches!(
            observer.kind,
            ObserverKind::Foot | ObserverKind::Vehicle | ObserverKind::Boat
        ) && watcher.walked_up(self.now, settings);
        let reaches = if walks { settings.reached_within } else { -1.0 };
        let riding = observer.aboard.and_then(|body| world.body(body)).map(|body| body.set);
        Look { observer, radius, ahead, ahead_length, reaches, riding }
    }

    fn scan_observer(&mut self, index: usize, world: &dyn World) {
        let look = self.look(index, world);
        let watcher = &mut self.watchers[index];
        let phase = Chance::new(look.observer.id.get());
        watcher.scan_at = next_scan(self.now, self.settings.scan_interval, phase);
        watcher.riding = look.riding;
        let mut held = mem::take(&mut watcher.held);
        let mut found = mem::take(&mut self.scratch.findings);
        found.expect(&held);
        look.gather(world, &self.settings, |hit| found.add(hit));

        let mut distances = found.distances.iter();
        held.retain_mut(|held| match distances.next().filter(|distance| distance.is_finite()) {
            Some(distance) => self.keep(&look, held, *distance, world),
            None => self.keep_missed(&look, held, world),
        });
        // A real set is kept by anyone within the release distance, whoever claimed it first.
        let near = look.radius + look.ahead_length;
        found.others.retain(|hit| hit.wide || hit.distance <= near || self.is_owned(hit.set));
        found.sort_others();
        let (kept, work) = (held.len(), found.distances.len() + found.others.len());
        self.counters.work = self.counters.work.wrapping_add(work as u64);
        if held.capacity() < kept + found.others.len() {
            // Ample room, so that the ebb and flow of a steady world never needs more.
            held.reserve(kept + 2 * found.others.len());
        }
        held.extend(found.others.drain(..).filter_map(|hit| self.consider(&look, hit, world)));
        if held.len() > kept {
            held.sort_unstable_by_key(|held| held.set);
        }
        (self.watchers[index].held, self.scratch.findings) = (held, found);
        self.wake_spawn_point(&look.observer, world);
    }

    /// Looks up a claimed set that the search did not find: it is beyond the usual reach, or gone.
    fn keep_missed(&mut self, look: &Look, held: &mut Held, world: &dyn World) -> bool {
        let Some(facts) = world.set(held.set) else {
            self.changed(held.set);
            self.let_go(held);
            return false;
        };
        self.keep(look, held, world.distance(look.observer.pose.place, facts.place), world)
    }

    /// Whether a claim stands, now that its set is so far off.
    #[inline]
    fn keep(&mut self, look: &Look, held: &mut Held, distance: f64, world: &dyn World) -> bool {
        held.distance = distance;
        let settled = held.lead <= held.release && held.importance == look.importance(held.set);
        (settled && distance > look.reaches && distance <= held.release)
            || self.reconsider(look, held, world)
    }

    fn reconsider(&mut self, look: &Look, held: &mut Held, world: &dyn World) -> bool {
        let set = &self.sets[held.slot];
        let reach = self.reach(look, &set.terms, set.vehicle);
        let band = held.distance + reach.release - reach.radius;
        let place = || world.set(held.set).map(|facts| facts.place);
        held.release = held.release.max(reach.release);
        let within = held.release > 0.0 && held.distance <= held.release.max(held.lead);
        if within {
            held.lead = held.lead.min(band);
        } else if look.claims(reach, held.distance, place) {
            held.lead = band;
        } else if look.riding != Some(held.set) {
            if look.observer.kind == ObserverKind::Plane {
                self.linger_after_claim(held.slot, self.settings.linger.after_plane);
            }
            self.let_go(held);
            return false;
        }
        if held.importance != look.importance(held.set) {
            self.let_go(held);
            held.importance = look.importance(held.set);
            self.take_hold(held);
        }
        if held.distance <= look.reaches {
            self.retire_if_reached(held.slot, world);
        }
        true
    }

    /// Decides on a set that this observer does not claim yet.
    fn consider(&mut self, look: &Look, hit: Hit, world: &dyn World) -> Option<Held> {
        let (Hit { set, distance, .. }, is_real) = (hit, self.is_owned(hit.set));
        let facts = world.set(set)?;
        let reach = self.reach(look, &facts.terms.usable(), facts.vehicle);
        let claimed = look.claims(reach, distance, || Some(facts.place));
        let kept = is_real && reach.radius > 0.0 && distance <= reach.release;
        if !(claimed || kept || look.riding == Some(set)) {
            return None;
        }
        let lead = if claimed { distance + reach.release - reach.radius } else { 0.0 };
        let held = Held::new(set, self.track(set, &facts), look.importance(set));
        self.take_hold(&held);
        Some(Held { distance, release: reach.release, lead, ..held })
    }

    fn reach(&self, look: &Look, terms: &Terms, vehicle: bool) -> Reach {
        match terms.policy {
            Policy::Manual => Reach { radius: 0.0, release: 0.0 },
            _ => self.settings.reach(look.observer.kind, terms, vehicle),
        }
    }

    /// Has each observer work out afresh how far it holds a set whose terms changed.
    pub(crate) fn forget_reach_of(&mut self, set: SetId) {
        for watcher in &mut self.watchers {
            if let Some(at) = find(&watcher.held, set) {
                (watcher.held[at].release, watcher.held[at].lead) = (0.0, 0.0);
            }
        }
    }

    /// Does the same for all sets, for each observer whose reach the settings have cut.
    pub(crate) fn forget_reach_changed_since(&mut self, before: &SpawnSettings) {
        let settings = &self.settings;
        let cut = |kind: ObserverKind| {
            settings.radius_of(kind) < before.radius_of(kind)
                || settings.vehicle_radius < before.vehicle_radius
                || settings.release_factor < before.release_factor
        };
        for watcher in self.watchers.iter_mut().filter(|watcher| cut(watcher.observer.kind)) {
            for held in &mut watcher.held {
                (held.release, held.lead) = (0.0, 0.0);
            }
        }
    }
}
