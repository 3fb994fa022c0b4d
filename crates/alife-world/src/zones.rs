//! Zones: circles in which some sides may not fight, spawn or enter.

use alloc::string::String;
use alloc::vec::Vec;

use alife_core::Place;
use serde::{Deserialize, Serialize};

use crate::entity::ZoneId;
use crate::error::Error;
use crate::geometry::blank_place;
use crate::storage::{Table, row};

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
///
/// ```
#[doc = example_world!()]
/// let market = Zone::new([1000.0, 1000.0], 200.0, [Ban::Fighting]).for_side("red");
/// world.edit().add_zone(market)?;
/// let (red, stall) = (world.side_named("red")?, [1050.0, 1000.0].into());
/// assert!(world.forbids(Ban::Fighting, red, stall) && !world.forbids(Ban::Entry, red, stall));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Zone {
    /// Its centre.
    pub centre: Place,
    /// Its radius in metres.
    pub radius: f64,
    /// What it forbids.
    pub bans: Vec<Ban>,
    /// The sides that it binds; all of them if empty.
    #[serde(default)]
    pub sides: Vec<String>,
}
row!(Zone, ZoneId, "zones");

impl Default for Zone {
    fn default() -> Self {
        Self::new(blank_place(), 0.0, [])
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

/// Every zone. There are so few that each question reads them all.
#[derive(Debug, Clone, Default)]
pub(crate) struct Zones {
    pub(crate) table: Table<Zone>,
}

impl Zones {
    pub(crate) fn iter(&self) -> impl Iterator<Item = (ZoneId, &Zone)> {
        self.table.keys().map(|key| (self.table.id(key), &self.table[key]))
    }

    /// The zones that forbid something to the side of this name.
    pub(crate) fn banning<'a>(&'a self, ban: Ban, side: &'a str) -> impl Iterator<Item = &'a Zone> {
        self.iter().map(|(_, zone)| zone).filter(move |zone| {
            zone.bans.contains(&ban)
                && (zone.sides.is_empty() || zone.sides.iter().any(|name| name == side))
        })
    }

    pub(crate) fn insert(&mut self, zone: Zone) -> Result<ZoneId, Error> {
        if self.table.len() >= MOST_ZONES {
            return Err(Error::TooMany { what: "zones", limit: MOST_ZONES as u64 });
        }
        let key = self.table.insert(zone);
        Ok(self.table.id(key))
    }

    pub(crate) fn remove(&mut self, id: ZoneId) -> Result<Zone, Error> {
        Ok(self.table.remove(self.table.find(id)?))
    }
}
