//! The dead and the wrecks of what happened off screen, for the host to show for a while.

use std::collections::VecDeque;

use alife_core::{GroupId, Place, WorldTime};
use alife_world::{Event, Fate, World};
use serde::{Deserialize, Serialize};

use super::Fights;
use crate::settings::FightSettings;
use crate::spawning::Body;

/// A corpse or a wreck left off screen.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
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
pub(super) struct Field {
    pub(super) remains: VecDeque<Remains>,
}

impl Field {
    pub(super) fn notice(
        &mut self,
        world: &World,
        settings: &FightSettings,
        event: &Event,
        is_virtual: impl Fn(GroupId) -> bool,
    ) {
        let (body, class, side, at) = match *event {
            Event::Killed { group, member, class, side, at, aboard: None, .. }
                if is_virtual(group) =>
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
        self.remains.push_back(Remains {
            body,
            class,
            side,
            at,
            until: world.now() + settings.remains_last,
        });
        self.remains.drain(..self.remains.len().saturating_sub(settings.max_remains as usize));
    }

    pub(super) fn expire(&mut self, now: WorldTime) {
        while self.remains.pop_front_if(|oldest| oldest.until <= now).is_some() {}
    }
}

impl Fights {
    /// What virtual fights have left lying, oldest first.
    pub fn remains(&self) -> impl Iterator<Item = &Remains> {
        self.remains.remains.iter()
    }
}
