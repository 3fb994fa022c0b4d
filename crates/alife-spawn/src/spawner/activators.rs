//! Registering activators, and running their scans.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;
use core::mem;

use alife_core::{Chance, HostTime, Span};

use super::Spawner;
use crate::activator::ActivatorState;
use crate::claim::{ScanClaim, find};
use crate::{Activator, Claims, Error, Scene, World};

/// The first moment after `now` in a key's own phase of the interval, so that scans spread out.
pub(super) fn next_scan(now: HostTime, interval: Span, mut key: Chance) -> HostTime {
    let interval = interval.as_micros().max(1);
    let since_last = (now.as_micros() + key.below(interval)) % interval;
    now + Span::from_micros(interval - since_last)
}

impl Spawner {
    /// Registers an activator. After [`restore`](Self::restore), and before the next tick, this
    /// gives it back its save section and its claims.
    pub fn add_activator(&mut self, mut activator: Box<dyn Activator>) -> Result<(), Error> {
        let name = String::from(activator.name());
        let state = self.activator_state(&name);
        if state.activator.is_some() {
            return Err(Error::DuplicateActivator(name));
        }
        if let Some((version, bytes)) = &state.section {
            activator.load(*version, bytes).map_err(|cause| Error::Activator { name, cause })?;
        }
        (state.activator, state.section) = (Some(activator), None);
        self.scan_at = HostTime::ZERO;
        Ok(())
    }

    /// The first registered activator of this type, for what only it can tell.
    pub fn activator<A: Activator>(&self) -> Option<&A> {
        let mut registered = self.activators.iter().filter_map(|state| state.activator.as_deref());
        registered.find_map(|activator| (activator as &dyn Any).downcast_ref())
    }

    pub(super) fn activator_state(&mut self, name: &str) -> &mut ActivatorState {
        let found = self.activators.binary_search_by(|state| state.name.as_str().cmp(name));
        let index = found.unwrap_or_else(|index| {
            self.activators.insert(index, ActivatorState::named(name));
            index
        });
        &mut self.activators[index]
    }

    /// Runs the activators that are due, and says when the next is.
    pub(super) fn scan_activators(&mut self, world: &dyn World) -> HostTime {
        let mut next = HostTime::NEVER;
        for index in 0..self.activators.len() {
            if self.activators[index].scan_at <= self.now {
                self.scan_activator(index, world);
            }
            next = next.min(self.activators[index].scan_at);
        }
        next
    }

    fn scan_activator(&mut self, index: usize, world: &dyn World) {
        let (settings, now) = (&self.settings, self.now);
        let state = &mut self.activators[index];
        let phase = Chance::new(0).purpose(&state.name);
        state.scan_at = next_scan(now, settings.scan_interval, phase);
        let mut wanted = mem::take(&mut self.scratch.wanted);
        let mut linger = Span::ZERO;
        if let Some(activator) = &mut state.activator {
            let (observers, kill_boxes) = (self.observers.as_slice(), &self.kill_boxes);
            let scene = Scene { world, settings, observers, kill_boxes, now };
            activator.claim(&scene, &mut Claims { held: &state.held, wanted: &mut wanted });
            linger = activator.linger(settings);
        }
        wanted.sort_unstable_by_key(|&(set, importance)| (set, core::cmp::Reverse(importance)));
        wanted.dedup_by_key(|(set, _)| *set);
        self.counters.work = self.counters.work.wrapping_add(wanted.len() as u64);

        let mut held = mem::take(&mut state.held);
        held.retain(|held| {
            let kept = wanted.binary_search_by_key(&held.set, |(set, _)| *set);
            let kept = kept.is_ok_and(|at| wanted[at].1 == held.importance);
            if !kept {
                self.linger_after_claim(held.slot, linger);
                self.uncount_claim(held);
            }
            kept
        });
        let kept = held.len();
        for (set, importance) in wanted.drain(..) {
            if find(&held[..kept], set).is_none()
                && let Some(facts) = world.set(set)
            {
                let claim = ScanClaim::new(set, self.track(set, &facts), importance);
                self.count_claim(&claim);
                held.push(claim);
            }
        }
        held.sort_unstable_by_key(|held| held.set);
        self.activators[index].held = held;
        self.scratch.wanted = wanted;
    }

    pub(super) fn count_claim(&mut self, held: &ScanClaim) {
        let count = &mut self.sets[held.slot].scanned[held.importance as usize];
        *count += 1;
        if *count == 1 {
            self.sets.schedule_review(held.slot);
        }
    }

    pub(super) fn uncount_claim(&mut self, held: &ScanClaim) {
        let count = &mut self.sets[held.slot].scanned[held.importance as usize];
        *count -= 1;
        if *count == 0 {
            self.sets.schedule_review(held.slot);
        }
    }

    fn scan_claim_lists(&mut self) -> impl Iterator<Item = &mut Vec<ScanClaim>> {
        let observers = self.observers.iter_mut().map(|state| &mut state.held);
        observers.chain(self.activators.iter_mut().map(|state| &mut state.held))
    }

    pub(super) fn drop_scanned_claims(&mut self) {
        self.scan_claim_lists().for_each(Vec::clear);
        self.sets.clear_scanned();
    }

    pub(super) fn drop_scanned_claims_on(&mut self, slot: usize) {
        let set = self.sets[slot].id;
        if mem::take(&mut self.sets[slot].scanned) != [0; 4] {
            for list in self.scan_claim_lists() {
                if let Some(at) = find(list, set) {
                    list.remove(at);
                }
            }
        }
    }
}
