//! Remembering the recently dead, so that events can still say what a killer was.

use alloc::collections::{BTreeMap, VecDeque};

use alife_core::{GroupId, Span, WorldTime};
use serde::{Deserialize, Serialize};

use crate::entity::{Entity, SideId};

/// How long the dead can still be named as killers. Those who fall in a round fire in it, and an
/// aircraft may crash two minutes after it was hit.
const REMEMBERED_FOR: Span = Span::from_mins(3);

/// A class of member or a kind of vehicle.
/// [`World::unit_kind_name`](crate::World::unit_kind_name) names it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum UnitKind {
    /// A position in [`World::classes`](crate::World::classes).
    Class(u16),
    /// A position in [`World::vehicle_kinds`](crate::World::vehicle_kinds).
    Vehicle(u16),
}

/// What events say of a killer, as far as it is known.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Killer {
    pub(crate) group: Option<GroupId>,
    pub(crate) side: Option<SideId>,
    pub(crate) kind: Option<UnitKind>,
}

/// The members and vehicles that were destroyed in the last few minutes.
#[derive(Debug, Clone, Default)]
pub(crate) struct RecentDead {
    oldest_first: VecDeque<(WorldTime, Entity)>,
    killers: BTreeMap<Entity, Killer>,
}

impl RecentDead {
    pub(crate) fn add(&mut self, died: WorldTime, entity: Entity, killer: Killer) {
        self.oldest_first.push_back((died, entity));
        self.killers.insert(entity, killer);
    }

    pub(super) fn get(&self, entity: Entity) -> Option<Killer> {
        self.killers.get(&entity).copied()
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = (WorldTime, Entity, Killer)> + '_ {
        let known = |&(died, entity): &_| Some((died, entity, *self.killers.get(&entity)?));
        self.oldest_first.iter().filter_map(known)
    }

    pub(crate) fn expire(&mut self, now: WorldTime) {
        while let Some((_, entity)) =
            self.oldest_first.pop_front_if(|(died, _)| *died + REMEMBERED_FOR <= now)
        {
            self.killers.remove(&entity);
        }
    }
}
