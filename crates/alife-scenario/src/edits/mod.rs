//! Applying a file's edits to a world that was saved under an earlier version of it.
//!
//! The runtime merges what it is built with. This merges what a scenario places afterwards, and
//! keeps a save section that says what that was.

mod circles;
mod context;
mod events;
mod force_pairs;
mod forces;
mod known_force;
mod pairs;
mod parked;

use std::collections::BTreeMap;

use alife_core::{Chance, Place};
use alife_navigation::Map;
use alife_runtime::save::{decode, encode};
use alife_runtime::{Placements, Runtime, SavedScenario};
use alife_world::merge::EditReport;
pub(crate) use circles::{Circle, CircleKind, PlacedCircle};
use context::MergeContext;
use events::KnownEvents;
pub(crate) use events::known_events;
pub(crate) use known_force::{ForceStatus, KnownForce, described_forces};
pub(crate) use parked::PlacedParked;
use serde::{Deserialize, Serialize};

use crate::Scenario;
use crate::atlas::Atlas;
use crate::deployment::Deployment;
use crate::territory::Land;

const VERSION: u32 = 1;

/// What a scenario has placed in a world. It is a durable section, so changing it needs a migration.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Placed {
    pub(crate) zones: Vec<PlacedCircle>,
    pub(crate) kill_boxes: Vec<PlacedCircle>,
    pub(crate) shelters: Vec<PlacedCircle>,
    pub(crate) parked: Vec<PlacedParked>,
    pub(crate) forces: Vec<KnownForce>,
    pub(crate) events: KnownEvents,
}

impl Placed {
    pub(crate) fn section(&self) -> (u32, Vec<u8>) {
        // Plain lists and text always encode.
        (VERSION, encode(self).unwrap_or_default())
    }
}

/// Keeps what is needed to place a part of the scenario during a later load.
#[derive(Debug)]
pub(crate) struct ScenarioPlacements {
    scenario: Scenario,
    maps: Vec<(Map, Land)>,
    sites: BTreeMap<String, Place>,
    zones: Vec<Circle>,
    kill_boxes: Vec<Circle>,
    shelters: Vec<Circle>,
}

impl ScenarioPlacements {
    /// For the scenario that has just `placed` these things on the atlas.
    pub(crate) fn new(scenario: &Scenario, atlas: &Atlas, placed: &Placed) -> Self {
        let circles = |list: &[PlacedCircle]| list.iter().map(|it| it.circle.clone()).collect();
        Self {
            scenario: scenario.clone(),
            maps: atlas.maps.iter().map(|map| (map.map.clone(), map.land)).collect(),
            sites: atlas.sites.clone(),
            zones: circles(&placed.zones),
            kill_boxes: circles(&placed.kill_boxes),
            shelters: circles(&placed.shelters),
        }
    }
}

impl Placements for ScenarioPlacements {
    fn merge(
        &self,
        runtime: &mut Runtime,
        saved: SavedScenario<'_>,
        report: &mut EditReport,
    ) -> (u32, Vec<u8>) {
        let section = saved.section.filter(|(version, _)| *version == VERSION);
        let old: Option<Placed> = section.and_then(|(_, bytes)| decode(bytes).ok());
        let (old, remap) = (old.as_ref(), saved.remap);
        let mut merge = |kind: CircleKind, old: Option<&[PlacedCircle]>, wanted: &[Circle]| {
            kind.merge(runtime, (old, wanted), remap, report)
        };
        let old_shelters = match saved.had_hordes {
            true => old.map(|old| &old.shelters[..]),
            false => Some(&[][..]),
        };
        let shelters = merge(CircleKind::Shelter, old_shelters, &self.shelters);
        let zones = merge(CircleKind::Zone, old.map(|old| &old.zones[..]), &self.zones);
        let kill_boxes =
            merge(CircleKind::KillBox, old.map(|old| &old.kill_boxes[..]), &self.kill_boxes);

        // What is added rolls differently from a new world, or it would start where an earlier force did.
        let chance = Chance::new(runtime.seed())
            .purpose("scenario edits")
            .subject(runtime.world().now().as_micros())
            .subject(runtime.world().ledger().created());
        let (scenario, now) = (&self.scenario, runtime.world().now());
        let atlas = Atlas::of(&scenario.maps, self.maps.iter().cloned(), self.sites.clone());
        let rules = (&scenario.sides, &scenario.header.territory, &scenario.spawning);
        let mut context = MergeContext {
            deployment: Deployment::new(&atlas, rules, runtime),
            remap,
            chance,
            has_other_edits: saved.has_other_content || !report.applied.is_empty(),
            report,
        };
        let forces: Vec<_> = described_forces(scenario).collect();
        let forces = forces::merge(&mut context, old.map(|old| &old.forces[..]), &forces);
        let parked = parked::merge(&mut context, old.map(|old| &old.parked[..]), scenario);
        events::report(old.map(|old| &old.events), scenario, now, context.report);
        let events = known_events(scenario);
        Placed { zones, kill_boxes, shelters, parked, forces, events }.section()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_sections_layout_is_the_one_that_old_saves_have() {
        let pinned = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/layout.txt");
        alife_testkit::assert_layout::<super::Placed>(pinned, &[]);
    }
}
