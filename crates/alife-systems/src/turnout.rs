//! The players as hordes and the outbreak see them: who is online, and where the living are.

use std::collections::BTreeSet;

use alife_core::{MAX_ID, PlayerId};
use alife_horde::Player;
use alife_spawn::Observer;

use crate::Parts;

/// The id of the player whose body an observer is. One with no player stands for a player of its own.
pub(crate) fn id_of(observer: &Observer) -> Option<u64> {
    observer
        .kind
        .is_in_person()
        .then(|| observer.player.map_or(MAX_ID + observer.id.get(), PlayerId::get))
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Turnout {
    /// Those who have died and not yet respawned.
    pub(crate) dead: BTreeSet<PlayerId>,
    /// Everyone online at the last count, in order of id.
    pub(crate) players: Vec<Player>,
}

impl Turnout {
    pub(crate) fn count(&mut self, Parts { world, spawner, .. }: &Parts) {
        let is_in_play = |id: PlayerId| {
            !self.dead.contains(&id) && world.player(id).is_some_and(|player| player.is_online())
        };
        let living = (spawner.observers())
            .filter(|observer| observer.player.is_none_or(is_in_play))
            .filter_map(|observer| Player::living(id_of(observer)?, observer.pose.place).ok());
        let online = world.players().filter(|player| player.is_online());
        self.players.clear();
        self.players.extend(living.chain(online.map(|player| Player::dead(player.id().get()))));
        self.players.sort_unstable_by_key(|player| (player.id(), player.place().is_none()));
        self.players.dedup_by_key(|player| player.id());
    }
}
