//! Observers: whatever makes sets real by being near them.

use alloc::vec::Vec;

use alife_core::{HostTime, ObserverId, Place, PlayerId, Point, Pose};
use serde::{Deserialize, Serialize};

use crate::activator::Held;
use crate::error::check_place;
use crate::linger::Death;
use crate::{BodyId, Error, SetId, SpawnSettings, Spawner, World};

alife_core::choice! {
    /// What an observer is, which decides its radius.
    pub enum ObserverKind {
        /// A player on foot.
        #[default]
        Foot = "foot",
        /// A player in a land vehicle.
        Vehicle = "vehicle",
        /// A player in a boat.
        Boat = "boat",
        /// A player in a helicopter.
        Helicopter = "helicopter",
        /// A player in a plane.
        Plane = "plane",
        /// A drone that a player is connected to.
        Drone = "drone",
        /// A game master's camera, which counts only if the settings say so.
        Camera = "camera",
        /// A unit that a game master controls, which always counts.
        Controlled = "controlled",
        /// A spot that the mission keeps real. It sees nothing, so guards and eviction ignore it.
        Beacon = "beacon",
    }
}

impl ObserverKind {
    /// Whether it is where its player's own body is.
    pub fn is_in_person(self) -> bool {
        !matches!(self, Self::Beacon | Self::Camera | Self::Controlled | Self::Drone)
    }
}

/// Whatever makes sets real: a player's body, a drone, a camera. One player can be several.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Observer {
    /// Its id.
    pub id: ObserverId,
    /// Whose share of a pool the sets nearest to it count towards.
    pub player: Option<PlayerId>,
    /// What it is.
    pub kind: ObserverKind,
    /// Where it is.
    pub pose: Pose,
    /// Metres a second, east and north.
    pub velocity: Point,
    /// The vehicle that it is in, or the unit that it controls, if that is a body of your world.
    pub aboard: Option<BodyId>,
}

impl Observer {
    /// An observer at rest, of no player.
    pub fn new(id: ObserverId, kind: ObserverKind, pose: impl Into<Pose>) -> Self {
        Self { id, player: None, kind, pose: pose.into(), velocity: Point::default(), aboard: None }
    }

    /// Whether someone looks out from it.
    pub(crate) fn sees(&self, settings: &SpawnSettings) -> bool {
        match self.kind {
            ObserverKind::Camera => settings.cameras,
            kind => kind != ObserverKind::Beacon,
        }
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<(), Error> {
        check_place("an observer's position", self.pose.place)?;
        check_place("an observer's velocity", self.velocity.into())?;
        if !self.pose.is_finite() {
            return Err(Error::invalid("an observer's height and heading", "must be finite"));
        }
        Ok(())
    }
}

/// An observer and its claims.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Watcher {
    pub(crate) observer: Observer,
    /// When it joined or last teleported.
    pub(crate) arrived: HostTime,
    /// The set of the body that it is aboard, as of its last scan.
    pub(crate) riding: Option<SetId>,
    pub(crate) scan_at: HostTime,
    /// In order of set.
    pub(crate) held: Vec<Held>,
}

impl Watcher {
    pub(crate) fn arrive(&mut self, now: HostTime) {
        (self.arrived, self.scan_at) = (now, HostTime::ZERO);
    }

    pub(crate) fn walked_up(&self, now: HostTime, settings: &SpawnSettings) -> bool {
        now - self.arrived >= settings.arrival_grace
    }
}

impl Spawner {
    /// Adds an observer, which has then just joined, or says where it is now. Boarding and leaving
    /// are changes of its `aboard` and `kind`.
    pub fn observe(&mut self, observer: Observer) -> Result<(), Error> {
        observer.check()?;
        match self.find_watcher(observer.id) {
            Ok(index) => {
                let before = core::mem::replace(&mut self.watchers[index].observer, observer);
                if before.aboard != observer.aboard {
                    self.left_vehicle(before.aboard);
                    self.watchers[index].riding = None;
                } else if before.kind == observer.kind {
                    return Ok(());
                }
                self.watchers[index].scan_at = HostTime::ZERO;
            }
            Err(index) => {
                let (arrived, scan_at) = (self.now, HostTime::ZERO);
                let watcher =
                    Watcher { observer, arrived, riding: None, scan_at, held: Vec::new() };
                self.watchers.insert(index, watcher);
            }
        }
        self.scan_at = HostTime::ZERO;
        Ok(())
    }

    /// Says that an observer jumped to where it now is, so that sets may spawn right beside it.
    pub fn teleported(&mut self, id: ObserverId) -> Result<(), Error> {
        let index = self.known_watcher(id)?;
        self.watchers[index].arrive(self.now);
        self.scan_at = HostTime::ZERO;
        Ok(())
    }

    /// Says that an observer died where it now is, so that sets near there linger. It goes on
    /// observing until it is moved or removed.
    pub fn observer_died(&mut self, id: ObserverId) -> Result<(), Error> {
        let place = self.watchers[self.known_watcher(id)?].observer.pose.place;
        let now = self.now;
        self.deaths.retain(|death| death.until > now && death.place != place);
        self.deaths.push(Death { place, until: now + self.settings.linger.after_death });
        Ok(())
    }

    /// Removes an observer and its claims.
    pub fn remove_observer(&mut self, id: ObserverId) -> Result<(), Error> {
        let watcher = self.watchers.remove(self.known_watcher(id)?);
        self.left_vehicle(watcher.observer.aboard);
        for held in &watcher.held {
            self.let_go(held);
        }
        Ok(())
    }

    /// Every observer, in order of id.
    pub fn observers(&self) -> impl Iterator<Item = &Observer> {
        self.watchers.iter().map(|watcher| &watcher.observer)
    }

    fn find_watcher(&self, id: ObserverId) -> Result<usize, usize> {
        self.watchers.binary_search_by_key(&id, |watcher| watcher.observer.id)
    }

    fn known_watcher(&self, id: ObserverId) -> Result<usize, Error> {
        self.find_watcher(id).map_err(|_| Error::UnknownObserver(id))
    }

    fn left_vehicle(&mut self, vehicle: Option<BodyId>) {
        let Some(body) = vehicle.and_then(|vehicle| self.bodies.get_mut(&vehicle)) else { return };
        body.borrowed_until = self.now + self.settings.linger.after_exit;
        if let Some(slot) = self.sets.slot(body.set) {
            self.sets.touch(slot);
        }
    }

    pub(crate) fn has_player_aboard(&self, set: SetId) -> bool {
        self.watchers.iter().any(|watcher| {
            let Some(vehicle) = watcher.observer.aboard else { return false };
            match self.bodies.get(&vehicle) {
                Some(body) => body.set == set && body.listed,
                None => watcher.riding == Some(set),
            }
        })
    }

    /// The metres to the nearest observer that sees, or infinity.
    pub(crate) fn nearest_observer(&self, world: &dyn World, place: Place) -> f64 {
        let seeing = self.observers().filter(|observer| observer.sees(&self.settings));
        let distances = seeing.map(|observer| world.distance(observer.pose.place, place));
        distances.fold(f64::INFINITY, f64::min)
    }
}
