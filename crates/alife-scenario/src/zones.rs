//! `[[zone]]`.

use alife_world::{Ban, Zone};
use serde::{Deserialize, Serialize};

use crate::atlas::Atlas;
use crate::document::{Entry, Node};
use crate::names::{Names, entries};
use crate::problem::Problems;
use crate::spot::Spot;

/// A circle that forbids something.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ZonePlan {
    /// Its centre.
    at: Option<Spot>,
    /// The name of its map, if not the first.
    map: Option<String>,
    /// Its radius in metres.
    radius: f64,
    /// What it forbids: virtual fights, becoming real, or coming in.
    bans: Vec<Ban>,
    /// The sides that it binds. With none, it binds all.
    sides: Vec<String>,
}

impl Default for ZonePlan {
    fn default() -> Self {
        Self { at: None, map: None, radius: 300.0, bans: vec![Ban::Fighting], sides: Vec::new() }
    }
}

pub(crate) fn read(
    root: &mut Node,
    maps: &Names,
    sides: &Names,
    problems: &mut Problems,
) -> Vec<Entry<ZonePlan>> {
    let mut zones: Vec<Entry<ZonePlan>> = entries(root, "zone", problems);
    zones.retain(|zone| {
        zone.has("zone", "at", problems)
            & maps.require(&zone.map, zone.at("map"), problems)
            & sides.require(&zone.sides, zone.at("sides"), problems)
            & zone.within("radius", Some(zone.radius), 1.0..=1_000_000.0, problems)
    });
    zones
}

impl Entry<ZonePlan> {
    pub(crate) fn zone(&self, atlas: &Atlas, problems: &mut Problems) -> Option<Zone> {
        let centre = atlas.locate_ashore(self.value.at.as_ref()?, self.map.as_deref());
        let zone = Zone::new(problems.note(self.at("at"), centre)?, self.radius, self.bans.clone());
        Some(self.sides.iter().fold(zone, Zone::for_side))
    }
}
