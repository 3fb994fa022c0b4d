//! The players as hordes and the outbreak see them: who is online, and where the living are.

use alloc::vec::Vec;

use alife_core::{MAX_ID, PlayerId};
use alife_horde::Player;
use alife_world::behaviour::{Observer, View};

/// The id of the player whose body an observer is. One with no player stands for a player of its own.
pub(crate) fn player_id_of(observer: &Observer) -> Option<u64> {
    let id = observer.player.map_or(MAX_ID + observer.id.get(), PlayerId::get);
    observer.kind.is_in_person().then_some(id)
}

/// Fills a list with everyone who is online, in order of id.
pub(crate) fn list_online_players(view: &View<'_>, players: &mut Vec<Player>) {
    let is_in_play = |id: PlayerId| {
        !view.senses.is_dead(id) && view.world.player(id).is_some_and(|player| player.is_online())
    };
    players.clear();
    view.senses.observers(&mut |observer| {
        if let Some(id) = player_id_of(observer)
            && observer.player.is_none_or(is_in_play)
        {
            players.extend(Player::living(id, observer.pose.place));
        }
    });
    // Each player is also listed as dead, and that entry stays only if they have no living one.
    let online = view.world.players().filter(|player| player.is_online());
    players.extend(online.map(|player| Player::dead(player.id().get())));
    players.sort_by_key(|player| player.id());
    players.dedup_by_key(|player| player.id());
}
