//! Finding out who sees a group or a player now.

use alloc::vec::Vec;

use alife_core::{GroupId, PlayerId, WorldTime};

use super::reports;
use super::search::{SEARCH_WORK, Search, for_each_in_range};
use crate::contacts::ContactSource;
use crate::entity::{Entity, SideId, Sides};
use crate::roster::{GroupKey, PlayerKey};
use crate::state::State;
use crate::view::sight::{Eye, Landscape, Profile, light};
use crate::view::{Group, Player};

/// A player notices only so many of the nearest enemies that their side does not see already.
const MOST_NOTICED_BY_PLAYER: usize = 32;

/// In a world of more groups than this, slow groups that are far apart skip some of their turns.
const LARGE_WORLD: usize = 20_000;
/// They may then close by this share of their distance between two glances.
const LARGE_WORLD_SLACK: f64 = 0.15;

/// The share of their distance by which two groups may close before the next glance.
pub(super) fn slack(state: &State) -> f64 {
    if state.roster.groups.len() > LARGE_WORLD { LARGE_WORLD_SLACK } else { 0.0 }
}

/// Glances at a group whose turn it is.
pub(super) fn take_turn(state: &mut State, landscape: &dyn Landscape, key: GroupKey) {
    state.knowledge.work += 1;
    if !state.roster.groups.holds(key) {
        return;
    }
    state.knowledge.glances += 1;
    let (now, interval) = (state.now, state.settings.knowledge.interval);
    let group = Group { state, key };
    let Some(watcher) = state.knowledge.watchers.as_ref().map(|it| it.get(key.slot())) else {
        return;
    };
    // Those who fight each other see each other, whatever lies between.
    let opponent = group.contact().filter(|other| group.is_engaged() && other.is_engaged());
    let opponent = opponent.map(|other| (other.side(), other.id()));
    let near = watcher.may_be_seen_by.0 | opponent.map_or(0, |(side, _)| Sides::from(side).0);
    let at_odds = state.relations.at_odds_with(group.side());
    let sides = Sides(near & at_odds.0 & state.knowledge.lookers.0);
    let (target, profile) = (group.id().into(), Profile::of_group(group));
    let nearest = glance(state, landscape, target, profile, sides, opponent);
    let metres = if nearest.is_finite() { nearest * slack(state) } else { 0.0 };
    if let Some(watchers) = &mut state.knowledge.watchers
        && now < watcher.glances_until
    {
        // The wait is rounded down to a whole number of turns.
        let from = now + (watcher.glance_wait(metres, now) - interval);
        watchers.glance_between(key.slot(), [from, WorldTime::ZERO], interval, now);
    }
}

/// Finds which of some sides see a target, and tells every side what has changed for it. Gives the
/// distance of the nearest that could.
fn glance(
    state: &mut State,
    landscape: &dyn Landscape,
    target: Entity,
    profile: Profile,
    sides: Sides,
    opponent: Option<(SideId, GroupId)>,
) -> f64 {
    let subject = if let Entity::Group(id) = target { state.roster.groups.get(id) } else { None };
    let mut search = Search::new(state, landscape, profile).of_group(subject);
    let mut spotters = [None; SideId::LIMIT];
    for side in state.catalogue.side_ids().filter(|side| sides.contains(*side)) {
        let last = state.knowledge.contacts.get((target, side)).and_then(|row| row.spotter);
        let fights_it = opponent.filter(|(theirs, _)| *theirs == side).map(|(_, id)| id);
        spotters[side.index()] = fights_it.or_else(|| search.find_spotter(side, last));
    }
    let Search { work, nearest, .. } = search;
    state.knowledge.work += work;
    if let Some(watchers) = &mut state.knowledge.watchers {
        for (last, spotter) in watchers.last_spotters.iter_mut().zip(spotters) {
            *last = spotter.or(*last);
        }
    }
    reports::update_sightings(state, target, &spotters);
    nearest
}

/// Has each player whose turn has come since the last scan look and be looked at. Players move as
/// they like, so none of their turns is skipped.
pub(super) fn take_turns_of_players(
    state: &mut State,
    landscape: &dyn Landscape,
    since: WorldTime,
) {
    let interval = state.settings.knowledge.interval.as_micros();
    if since.as_micros() / interval == state.now.as_micros() / interval {
        return;
    }
    let first = PlayerId::new(1).into_iter();
    let known = first.flat_map(|first| state.knowledge.contacts.iter_from(first.into()));
    let has_left = |target: &Entity| {
        let Entity::Player(id) = *target else { return false };
        Player::find(state, id).is_none_or(|player| !player.is_online() || player.place().is_none())
    };
    for target in known.map(|row| row.contact.target).filter(has_left).collect::<Vec<_>>() {
        reports::update_sightings(state, target, &[None; SideId::LIMIT]);
    }
    let players = &state.roster.players;
    for key in players.keys().filter(|key| players[*key].online).collect::<Vec<_>>() {
        let player = Player { state, key };
        let Some(place) = player.place() else { continue };
        let is_wary = |side: &SideId| {
            state.knowledge.lookers.contains(*side) && state.is_hostile_to_player(key, *side)
        };
        let sides = state.catalogue.side_ids().filter(is_wary).collect();
        glance(
            state,
            landscape,
            player.id().into(),
            Profile::of_player(player, place),
            sides,
            None,
        );
        look_as_player(state, landscape, key);
    }
}

/// Has a player's side learn of the enemy groups that they see.
fn look_as_player(state: &mut State, landscape: &dyn Landscape, key: PlayerKey) {
    let player = Player { state, key };
    let looks = |side: &SideId| {
        state.knowledge.lookers.contains(*side) && !state.settings.knowledge.host_reports
    };
    let (Some(side), Some(place)) = (player.side().filter(looks), player.place()) else { return };
    let (eye, mut near) = (Eye::of_player(player, place), Vec::new());
    let area = (place, eye.sight * light(state));
    for_each_in_range(
        state,
        area,
        (light(state), 0.0),
        state.relations.at_odds_with(side),
        |key, distance| {
            let id = state.roster.groups.id(key);
            if state
                .knowledge
                .contacts
                .get((id.into(), side))
                .is_none_or(|row| row.spotter.is_none())
            {
                near.push((distance, id, key));
            }
        },
    );
    near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    state.knowledge.work += SEARCH_WORK + near.len() as u64;
    for (_, id, key) in near.into_iter().take(MOST_NOTICED_BY_PLAYER) {
        let mut search = Search::new(state, landscape, Profile::of_group(Group { state, key }));
        let is_seen = search.is_seen_by(eye);
        state.knowledge.work += search.work;
        if is_seen {
            reports::report(state, side, id.into(), ContactSource::Seen);
        }
    }
}
