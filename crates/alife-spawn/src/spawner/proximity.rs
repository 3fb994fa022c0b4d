//! Claims by nearness to an observer.
//!
//! Each observer keeps its claims in a list sorted by set. A scan matches what the world finds with
//! that list, so a set that stays well within reach costs no sorting and no other lookup.

use core::mem;

use alife_core::{Chance, HostTime, Place, Point};

use super::Spawner;
use super::activators::next_scan;
use crate::claim::{ScanClaim, find};
use crate::error::FARTHEST;
use crate::scan_results::Hit;
use crate::settings::Reach;
use crate::{
    Importance, Observer, ObserverKind, Policy, SetId, SetKind, SpawnSettings, Terms, World,
};

/// How many radii ahead an observer can claim, however fast it goes.
const MOST_RADII_AHEAD: f64 = 2.0;

/// What one observer's scan needs to know of it.
struct Scan {
    observer: Observer,
    radius: f64,
    /// The offset that it will travel in the look-ahead time, and the length of that.
    ahead: Point,
    ahead_length: f64,
    /// The distance within which it counts as having reached a virtual set. It is negative if none can be.
    reached_within: f64,
    riding: Option<SetId>,
}

impl Scan {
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
    pub(super) fn scan_observers(&mut self, world: &dyn World) -> HostTime {
        let mut next = HostTime::NEVER;
        for index in 0..self.observers.len() {
            if self.observers[index].scan_at <= self.now {
                self.scan_observer(index, world);
            }
            next = next.min(self.observers[index].scan_at);
        }
        next
    }

    fn start_scan(&self, index: usize, world: &dyn World) -> Scan {
        let (state, settings) = (&self.observers[index], &self.settings);
        let observer = state.observer;
        let radius = settings.radius_of(observer.kind);
        let way = observer.velocity * settings.look_ahead.as_secs_f64();
        let ahead_length = way.length().min(radius * MOST_RADII_AHEAD);
        let ahead = way * if ahead_length > 0.0 { ahead_length / way.length() } else { 0.0 };
        let walks = matches!(
            observer.kind,
            ObserverKind::Foot | ObserverKind::Vehicle | ObserverKind::Boat
        ) && state.is_past_arrival_grace(self.now, settings);
        let reached_within = if walks { settings.reached_within } else { -1.0 };
        let riding = observer.aboard.and_then(|body| world.body(body)).map(|body| body.set);
        Scan { observer, radius, ahead, ahead_length, reached_within, riding }
    }

    fn scan_observer(&mut self, index: usize, world: &dyn World) {
        let scan = self.start_scan(index, world);
        let state = &mut self.observers[index];
        let phase = Chance::new(scan.observer.id.get());
        state.scan_at = next_scan(self.now, self.settings.scan_interval, phase);
        state.riding = scan.riding;
        let mut held = mem::take(&mut state.held);
        let mut found = mem::take(&mut self.scratch.scan_results);
        found.reset(&held);
        scan.gather(world, &self.settings, |hit| found.add(hit));

        let mut distances = found.distances.iter();
        held.retain_mut(|held| match distances.next().filter(|distance| distance.is_finite()) {
            Some(distance) => self.keep(&scan, held, *distance, world),
            None => self.keep_missed(&scan, held, world),
        });
        // A real set is kept by anyone within the release distance, whoever claimed it first.
        let near = scan.radius + scan.ahead_length;
        found.others.retain(|hit| hit.wide || hit.distance <= near || self.is_owned(hit.set));
        found.sort_others();
        let (kept, work) = (held.len(), found.distances.len() + found.others.len());
        self.counters.work = self.counters.work.wrapping_add(work as u64);
        if held.capacity() < kept + found.others.len() {
            // Spare room keeps a steady world from ever growing the list again.
            held.reserve(kept + 2 * found.others.len());
        }
        held.extend(found.others.drain(..).filter_map(|hit| self.consider(&scan, hit, world)));
        if held.len() > kept {
            held.sort_unstable_by_key(|held| held.set);
        }
        (self.observers[index].held, self.scratch.scan_results) = (held, found);
        self.wake_spawn_point(&scan.observer, world);
    }

    /// Looks up a claimed set that the search did not find: it is beyond the usual reach, or gone.
    fn keep_missed(&mut self, scan: &Scan, held: &mut ScanClaim, world: &dyn World) -> bool {
        let Some(facts) = world.set(held.set) else {
            self.changed(held.set);
            self.uncount_claim(held);
            return false;
        };
        self.keep(scan, held, world.distance(scan.observer.pose.place, facts.place), world)
    }

    /// Whether a claim stands, now that its set is so far off.
    #[inline]
    fn keep(
        &mut self,
        scan: &Scan,
        held: &mut ScanClaim,
        distance: f64,
        world: &dyn World,
    ) -> bool {
        held.distance = distance;
        let settled = held.lead <= held.release && held.importance == scan.importance(held.set);
        (settled && distance > scan.reached_within && distance <= held.release)
            || self.reconsider(scan, held, world)
    }

    fn reconsider(&mut self, scan: &Scan, held: &mut ScanClaim, world: &dyn World) -> bool {
        let set = &self.sets[held.slot];
        let reach = self.reach(scan, &set.terms, set.vehicle);
        let band = held.distance + reach.release - reach.radius;
        let place = || world.set(held.set).map(|facts| facts.place);
        held.release = held.release.max(reach.release);
        let within = held.release > 0.0 && held.distance <= held.release.max(held.lead);
        if within {
            held.lead = held.lead.min(band);
        } else if scan.claims(reach, held.distance, place) {
            held.lead = band;
        } else if scan.riding != Some(held.set) {
            if scan.observer.kind == ObserverKind::Plane {
                self.linger_after_claim(held.slot, self.settings.linger.after_plane);
            }
            self.uncount_claim(held);
            return false;
        }
        if held.importance != scan.importance(held.set) {
            self.uncount_claim(held);
            held.importance = scan.importance(held.set);
            self.count_claim(held);
        }
        if held.distance <= scan.reached_within {
            self.retire_if_reached(held.slot, world);
        }
        true
    }

    /// Decides on a set that this observer does not claim yet.
    fn consider(&mut self, scan: &Scan, hit: Hit, world: &dyn World) -> Option<ScanClaim> {
        let (Hit { set, distance, .. }, is_real) = (hit, self.is_owned(hit.set));
        let facts = world.set(set)?;
        let reach = self.reach(scan, &facts.terms.usable(), facts.vehicle);
        let claimed = scan.claims(reach, distance, || Some(facts.place));
        let kept = is_real && reach.radius > 0.0 && distance <= reach.release;
        if !(claimed || kept || scan.riding == Some(set)) {
            return None;
        }
        let lead = if claimed { distance + reach.release - reach.radius } else { 0.0 };
        let held = ScanClaim::new(set, self.track(set, &facts), scan.importance(set));
        self.count_claim(&held);
        Some(ScanClaim { distance, release: reach.release, lead, ..held })
    }

    fn reach(&self, scan: &Scan, terms: &Terms, vehicle: bool) -> Reach {
        match terms.policy {
            Policy::Manual => Reach { radius: 0.0, release: 0.0 },
            Policy::Proximity | Policy::AlwaysReal => {
                self.settings.reach(scan.observer.kind, terms, vehicle)
            }
        }
    }

    /// Has each observer work out afresh how far it holds a set whose terms changed.
    pub(super) fn forget_reach_of(&mut self, set: SetId) {
        for state in &mut self.observers {
            if let Some(at) = find(&state.held, set) {
                (state.held[at].release, state.held[at].lead) = (0.0, 0.0);
            }
        }
    }

    /// Does the same for all sets, for each observer whose reach the settings have cut.
    pub(super) fn forget_reach_changed_since(&mut self, before: &SpawnSettings) {
        let settings = &self.settings;
        let cut = |kind: ObserverKind| {
            settings.radius_of(kind) < before.radius_of(kind)
                || settings.vehicle_radius < before.vehicle_radius
                || settings.release_factor < before.release_factor
        };
        for state in self.observers.iter_mut().filter(|state| cut(state.observer.kind)) {
            for held in &mut state.held {
                (held.release, held.lead) = (0.0, 0.0);
            }
        }
    }
}
