//! Zones: circles in which some sides may not fight, spawn or enter.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::error::check_metres;
use crate::storage::row;
use crate::travel::nowhere;
use crate::{Entity, Error, Event, Place, SideId, World, ZoneId};

const MOST_ZONES: usize = 4096;

alife_core::choice! {
    /// What a zone can forbid.
    pub enum Ban {
        /// Virtual fights.
        #[default]
        Fighting = "fighting",
        /// Becoming real.
        Spawning = "spawning",
        /// Coming in. Whoever is inside already may move about and leave.
        Entry = "entry",
    }
}

/// A circle that forbids something.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Zone {
    /// Its centre.
    pub centre: Place,
    /// Its radius in metres.
    pub radius: f64,
    /// What it forbids.
    pub bans: Vec<Ban>,
    /// The sides that it binds; all of them if empty.
    pub sides: Vec<String>,
}
row!(Zone, ZoneId, "zones");

impl Default for Zone {
    fn default() -> Self {
        Self::new(nowhere(), 0.0, [])
    }
}

impl Zone {
    /// A zone that binds every side.
    pub fn new(centre: impl Into<Place>, radius: f64, bans: impl Into<Vec<Ban>>) -> Self {
        Self { centre: centre.into(), radius, bans: bans.into(), sides: Vec::new() }
    }

    /// Names a side that it binds.
    #[must_use]
    pub fn for_side(mut self, side: impl Into<String>) -> Self {
        self.sides.push(side.into());
        self
    }

    /// Whether the place is inside.
    pub fn contains(&self, place: Place) -> bool {
        self.centre.distance(place) < self.radius
    }
}

impl World {
    /// Every zone.
    pub fn zones(&self) -> impl Iterator<Item = (ZoneId, &Zone)> {
        self.zones.keys().map(|key| (self.zones.id(key), &self.zones[key]))
    }

    /// Whether a zone forbids this to a side at a place.
    pub fn forbids(&self, ban: Ban, side: SideId, place: Place) -> bool {
        self.zones_banning(ban, side).any(|zone| zone.contains(place))
    }

    pub(crate) fn zones_banning(&self, ban: Ban, side: SideId) -> impl Iterator<Item = &Zone> {
        self.zones().map(|(_, zone)| zone).filter(move |zone| {
            let named = |name: &String| name == self.side_name(side);
            zone.bans.contains(&ban) && (zone.sides.is_empty() || zone.sides.iter().any(named))
        })
    }

    pub(crate) fn check_zone(&self, zone: &Zone) -> Result<(), Error> {
        self.check_place(zone.centre)?;
        check_metres("a zone's radius", zone.radius)?;
        zone.sides.iter().try_for_each(|side| self.catalogue.side(side).map(drop))
    }

    pub(crate) fn add_zone(&mut self, zone: Zone) -> Result<ZoneId, Error> {
        self.check_zone(&zone)?;
        if self.zones.len() >= MOST_ZONES {
            return Err(Error::TooMany { what: "zones", limit: MOST_ZONES as u64 });
        }
        let key = self.zones.insert(zone.clone());
        if zone.bans.contains(&Ban::Entry) {
            self.replan(|_, from, to| {
                let passes = || zone.centre.point.distance_to_segment(from.point, to.place.point);
                to.place.map == zone.centre.map && passes() < zone.radius
            });
        }
        self.tell(Event::ZonesChanged);
        Ok(self.zones.id(key))
    }

    pub(crate) fn remove_zone(&mut self, id: ZoneId) -> Result<(), Error> {
        let zone = self.zones.remove(self.zones.find(id)?);
        self.forget(Entity::Zone(id));
        if zone.bans.contains(&Ban::Fighting) {
            // Those who met in peace may now fight, and so may those who face them from outside.
            let radius = zone.radius + self.lookout.reach;
            for group in self.groups_within(zone.centre, radius, &Default::default()) {
                self.meet_again(group);
            }
        }
        self.tell(Event::ZonesChanged);
        Ok(())
    }
}
