//! The dead and the wrecks of what happened off screen, for the host to show for a while.

use std::collections::BTreeMap;

use alife_core::{GroupId, Place, WorldTime};
use alife_world::{Event, Fate, World};
use serde::{Deserialize, Serialize};

use super::Fights;
use crate::settings::FightSettings;
use crate::spawning::Body;

/// A corpse or a wreck left off screen. [`World::goods`] gives what lies with its `body`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Remains {
    /// Who or what it was.
    pub body: Body,
    /// Its class, or its kind of vehicle.
    pub class: String,
    /// The name of its side.
    pub side: String,
    /// Where it fell.
    pub at: Place,
    /// When it stops being listed.
    pub until: WorldTime,
}

#[derive(Debug, Clone, Default)]
pub(super) struct RemainsList {
    /// By when each stops being listed, and then in the order that they were added.
    remains: BTreeMap<(WorldTime, u64), Remains>,
    added: u64,
}

impl RemainsList {
    #[expect(clippy::wildcard_enum_match_arm, reason = "only deaths and wrecks leave remains")]
    pub(super) fn on_event(
        &mut self,
        world: &World,
        settings: &FightSettings,
        event: &Event,
        is_virtual: impl Fn(GroupId) -> bool,
    ) {
        let (body, class, side, at) = match *event {
            // One who died in a seat is listed only if there are goods to find on the corpse.
            Event::Killed { group, member, class, side, at, aboard, .. }
                if is_virtual(group) && (aboard.is_none() || world.loot_of(member).is_some()) =>
            {
                (Body::from(member), world.classes().get(class).map(|class| &class.name), side, at)
            }
            Event::VehicleGone {
                vehicle,
                kind,
                group: Some(group),
                side: Some(side),
                at,
                fate: Fate::Destroyed,
                ..
            } if is_virtual(group) => {
                (vehicle.into(), world.vehicle_kinds().get(kind).map(|kind| &kind.name), side, at)
            }
            _ => return,
        };
        let (class, side) = (class.cloned().unwrap_or_default(), world.side_name(side).to_owned());
        let until = world.now() + settings.remains_last;
        let until = world.loot_of(body).map_or(until, |loot| loot.until.max(until));
        self.add(Remains { body, class, side, at, until });
        while self.remains.len() > settings.max_remains as usize {
            self.remains.pop_first();
        }
    }

    pub(super) fn add(&mut self, remains: Remains) {
        self.added += 1;
        self.remains.insert((remains.until, self.added), remains);
    }

    pub(super) fn expire(&mut self, now: WorldTime) {
        while let Some(first) = self.remains.first_entry().filter(|it| it.get().until <= now) {
            first.remove();
        }
    }
}

impl Fights {
    /// What virtual fights have left lying, the soonest to go first.
    pub fn remains(&self) -> impl Iterator<Item = &Remains> {
        self.remains.remains.values()
    }
}
