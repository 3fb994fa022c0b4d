//! What the host has said of itself and its players, which only behaviours read.

use std::collections::BTreeSet;

use alife_core::PlayerId;
use alife_world::behaviour::RuntimeEvent;
use alife_world::{Entity, Error, World};
use serde::{Deserialize, Serialize};

/// It is all in the resume tier, since a host that restarts says it again.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct HostState {
    /// The frames a second that it last reported.
    pub frame_rate: Option<f64>,
    /// Those who have died and not yet respawned.
    pub(crate) dead_players: BTreeSet<PlayerId>,
}

impl HostState {
    /// Counts a player as dead, and gives the event of it unless they were already.
    pub fn player_died(
        &mut self,
        world: &World,
        id: PlayerId,
        by: Option<Entity>,
    ) -> Result<Option<RuntimeEvent>, Error> {
        let player = world.player(id).ok_or(Error::Unknown(id.into()))?;
        let aboard = player.vehicle().map(|vehicle| vehicle.id());
        let by_group = by.and_then(|killer| world.group_of(killer));
        let event = RuntimeEvent::player_died(id, player.place(), aboard, by, by_group);
        Ok(self.dead_players.insert(id).then_some(event))
    }

    /// Counts a player as living, and gives the event of it if they were dead.
    pub fn player_respawned(
        &mut self,
        world: &World,
        id: PlayerId,
    ) -> Result<Option<RuntimeEvent>, Error> {
        world.player(id).ok_or(Error::Unknown(id.into()))?;
        Ok(self.dead_players.remove(&id).then(|| RuntimeEvent::player_respawned(id)))
    }
}
