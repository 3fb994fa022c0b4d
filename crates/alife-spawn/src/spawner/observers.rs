//! Adding, moving and removing observers.

use alloc::vec::Vec;

use alife_core::{HostTime, ObserverId, Place};

use super::Spawner;
use crate::linger::Death;
use crate::observer::ObserverState;
use crate::{BodyId, Error, Observer, SetId, World};

impl Spawner {
    /// Adds an observer, which has then just joined, or says where it is now. Boarding and leaving
    /// are changes of its `aboard` and `kind`.
    pub fn observe(&mut self, observer: Observer) -> Result<(), Error> {
        observer.check()?;
        match self.find_observer(observer.id) {
            Ok(index) => {
                let before = core::mem::replace(&mut self.observers[index].observer, observer);
                if before.aboard != observer.aboard {
                    self.left_vehicle(before.aboard);
                    self.observers[index].riding = None;
                } else if before.kind == observer.kind {
                    return Ok(());
                }
                self.observers[index].scan_at = HostTime::ZERO;
            }
            Err(index) => {
                let (arrived, scan_at) = (self.now, HostTime::ZERO);
                let state =
                    ObserverState { observer, arrived, riding: None, scan_at, held: Vec::new() };
                self.observers.insert(index, state);
            }
        }
        self.scan_at = HostTime::ZERO;
        Ok(())
    }

    /// Says that an observer jumped to where it now is, so that sets may spawn right beside it.
    pub fn teleported(&mut self, id: ObserverId) -> Result<(), Error> {
        let index = self.observer_index(id)?;
        self.observers[index].arrive(self.now);
        self.scan_at = HostTime::ZERO;
        Ok(())
    }

    /// Says that an observer died where it now is, so that sets near there linger. It goes on
    /// observing until it is moved or removed.
    pub fn observer_died(&mut self, id: ObserverId) -> Result<(), Error> {
        let place = self.observers[self.observer_index(id)?].observer.pose.place;
        let now = self.now;
        self.deaths.retain(|death| death.until > now && death.place != place);
        self.deaths.push(Death { place, until: now + self.settings.linger.after_death });
        Ok(())
    }

    /// Removes an observer and its claims.
    pub fn remove_observer(&mut self, id: ObserverId) -> Result<(), Error> {
        let state = self.observers.remove(self.observer_index(id)?);
        self.left_vehicle(state.observer.aboard);
        for held in &state.held {
            self.uncount_claim(held);
        }
        Ok(())
    }

    /// Every observer, in order of id.
    pub fn observers(&self) -> impl Iterator<Item = &Observer> {
        self.observers.iter().map(|state| &state.observer)
    }

    fn find_observer(&self, id: ObserverId) -> Result<usize, usize> {
        self.observers.binary_search_by_key(&id, |state| state.observer.id)
    }

    fn observer_index(&self, id: ObserverId) -> Result<usize, Error> {
        self.find_observer(id).map_err(|_| Error::UnknownObserver(id))
    }

    fn left_vehicle(&mut self, vehicle: Option<BodyId>) {
        let Some(body) = vehicle.and_then(|vehicle| self.bodies.get_mut(&vehicle)) else { return };
        body.exit_grace_until = self.now + self.settings.linger.after_exit;
        if let Some(slot) = self.sets.slot(body.set) {
            self.sets.schedule_review(slot);
        }
    }

    pub(super) fn has_player_aboard(&self, set: SetId) -> bool {
        self.observers.iter().any(|state| {
            let Some(vehicle) = state.observer.aboard else { return false };
            match self.bodies.get(&vehicle) {
                Some(body) => body.set == set && body.listed,
                None => state.riding == Some(set),
            }
        })
    }

    /// The metres to the nearest observer that sees, or infinity.
    pub(super) fn nearest_observer(&self, world: &dyn World, place: Place) -> f64 {
        let seeing = self.observers().filter(|observer| observer.sees(&self.settings));
        let distances = seeing.map(|observer| world.distance(observer.pose.place, place));
        distances.fold(f64::INFINITY, f64::min)
    }
}
