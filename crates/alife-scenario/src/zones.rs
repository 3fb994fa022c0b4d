//! `[[zone]]`.

use alife_runtime::Runtime;
use alife_world::Ban;
use serde::{Deserialize, Serialize};

use crate::atlas::Atlas;
use crate::document::{Entry, Node};
use crate::edits::{Circle, CircleKind, PlacedCircle};
use crate::names::{Names, entries};
use crate::problem::Problems;
use crate::spot::Spot;

/// A circle that forbids something.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ZonePlan {
    /// Its centre.
    at: Option<Spot>,
    /// The name of its map, if not the first.
    map: Option<String>,
    /// Its radius in metres.
    radius: f64,
    /// What it forbids: virtual fights, becoming real, or coming in.
    pub(crate) bans: Vec<Ban>,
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

pub(crate) fn place(
    zones: &[Entry<ZonePlan>],
    atlas: &Atlas,
    runtime: &mut Runtime,
    problems: &mut Problems,
) -> Vec<PlacedCircle> {
    let circles = zones.iter().filter_map(|zone| {
        let centre = atlas.locate_ashore(zone.value.at.as_ref()?, zone.map.as_deref());
        let centre = problems.note(zone.at("at"), centre)?;
        let circle = Circle::new(runtime.world(), centre, Some(zone.radius));
        Some((circle.with(&zone.bans, &zone.sides), zone.origin()))
    });
    CircleKind::Zone.place(circles.collect(), runtime, problems)
}
