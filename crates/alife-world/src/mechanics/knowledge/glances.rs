//! Finding out who sees a group or a player now.

use alloc::vec::Vec;

use alife_core::{GroupId, PlayerId, WorldTime};

use super::reports;
use super::surveys::{SEARCH_WORK, for_each_in_range};
use crate::contacts::ContactSource;
use crate::entity::{Entity, SideId, Sides};
use crate::roster::{GroupKey, PlayerKey};
use crate::state::State;
use crate::view::sight::{Exposure, Eye, Landscape, Profile, light};
use crate::view::{Group, Player};

/// Only so many of a side's nearest groups in range are tried for a line of sight.
const MOST_SPOTTERS_TRIED: usize = 8;
/// A player notices only so many of the nearest enemies that their side does not see already.
const MOST_NOTICED_BY_PLAYER: usize = 32;
/// A search for a spotter starts within this many metres, so that a crowd is not read whole.
const FIRST_RADIUS: f64 = 200.0;
/// The work of one line of sight.
const LINE_WORK: u64 = 30;

/// A search for somebody who sees one thing.
pub(super) struct Search<'a> {
    state: &'a State,
    landscape: &'a dyn Landscape,
    profile: Profile,
    exposure: Exposure,
    /// The group that is looked at, which cannot be its own spotter.
    subject: Option<GroupKey>,
    /// The share of its range within which an observer must be.
    nearness: f64,
    pub(super) work: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(state: &'a State, landscape: &'a dyn Landscape, profile: Profile) -> Self {
        let exposure = profile.exposure(state, landscape.cover(profile.pose.place));
        Self { state, landscape, profile, exposure, subject: None, nearness: 1.0, work: 0 }
    }

    /// The same search for observers who are within a share of their range.
    pub(super) fn within_share(self, nearness: f64) -> Self {
        Self { nearness, ..self }
    }

    fn is_in_range(&self, eye: Eye) -> bool {
        let distance = eye.pose.place.distance(self.profile.pose.place);
        distance < self.exposure.range(eye.sight) * self.nearness
    }

    /// Where a group looks from, if it is in range and the host does not look for it.
    fn eye_in_range(&self, key: GroupKey) -> Option<Eye> {
        let group = Group { state: self.state, key };
        let is_left_to_host = group.is_real() && self.state.settings.knowledge.host_reports;
        let eye = (!is_left_to_host && Some(key) != self.subject).then(|| Eye::of_group(group));
        eye.filter(|eye| self.is_in_range(*eye))
    }

    fn has_line_from(&mut self, eye: Eye) -> bool {
        self.work += LINE_WORK;
        self.landscape.line_of_sight(eye.pose, self.profile.pose)
    }

    /// A group of this side that sees it. `last` is tried first.
    pub(super) fn find_spotter(&mut self, side: SideId, last: Option<GroupId>) -> Option<GroupId> {
        let (state, groups) = (self.state, &self.state.roster.groups);
        let last = last.and_then(|id| groups.get(id)).filter(|key| groups[*key].side == side);
        if last.and_then(|key| self.eye_in_range(key)).is_some_and(|eye| self.has_line_from(eye)) {
            return last.map(|key| groups.id(key));
        }
        let centre = self.profile.pose.place;
        let widest = self.exposure.range(state.settings.knowledge.sight.max(f64::MIN_POSITIVE));
        let (mut near, mut tries_left) = (Vec::new(), MOST_SPOTTERS_TRIED);
        let (mut inner, mut outer) = (f64::NEG_INFINITY, FIRST_RADIUS.min(widest));
        loop {
            let mut add = |key: GroupKey, distance: f64| {
                near.extend((distance > inner).then(|| (distance, groups.id(key), key)));
            };
            if outer < widest {
                state.for_each_group_within(centre, outer, side.into(), add);
            } else {
                for_each_in_range(state, (centre, widest), 0.0, side.into(), &mut add);
            }
            self.work += SEARCH_WORK + near.len() as u64;
            near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            for (_, id, key) in near.drain(..) {
                let Some(eye) = self.eye_in_range(key) else { continue };
                if self.has_line_from(eye) {
                    return Some(id);
                }
                tries_left = Some(tries_left - 1).filter(|left| *left > 0)?;
            }
            if outer >= widest {
                return None;
            }
            (inner, outer) = (outer, (outer * 4.0).min(widest));
        }
    }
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
    let at_odds = state.relations.at_odds_with(group.side());
    let sides = Sides(at_odds.0 & state.knowledge.lookers.0);
    // Those who fight each other see each other, whatever lies between.
    let opponent = group.contact().filter(|other| group.is_engaged() && other.is_engaged());
    let opponent = opponent.map(|other| (other.side(), other.id()));
    glance(state, landscape, group.id().into(), Profile::of_group(group), sides, opponent);
    if let Some(watchers) = &mut state.knowledge.watchers
        && now < watchers.get(key.slot()).glances_until
    {
        watchers.glance_between(key.slot(), [WorldTime::ZERO; 2], interval, now);
    }
}

/// Finds which of some sides see a target, and tells every side what has changed for it.
fn glance(
    state: &mut State,
    landscape: &dyn Landscape,
    target: Entity,
    profile: Profile,
    sides: Sides,
    opponent: Option<(SideId, GroupId)>,
) {
    let mut search = Search::new(state, landscape, profile);
    search.subject =
        if let Entity::Group(id) = target { state.roster.groups.get(id) } else { None };
    let mut spotters = [None; SideId::LIMIT];
    for side in state.catalogue.side_ids().filter(|side| sides.contains(*side)) {
        let last = state.knowledge.contacts.get((target, side)).and_then(|row| row.spotter);
        let fights_it = opponent.filter(|(theirs, _)| *theirs == side).map(|(_, id)| id);
        spotters[side.index()] = fights_it.or_else(|| search.find_spotter(side, last));
    }
    state.knowledge.work += search.work;
    reports::update_sightings(state, target, &spotters);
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
    for_each_in_range(state, area, 0.0, state.relations.at_odds_with(side), |key, distance| {
        let id = state.roster.groups.id(key);
        if state.knowledge.contacts.get((id.into(), side)).is_none_or(|row| row.spotter.is_none()) {
            near.push((distance, id, key));
        }
    });
    near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    state.knowledge.work += SEARCH_WORK + near.len() as u64;
    for (_, id, key) in near.into_iter().take(MOST_NOTICED_BY_PLAYER) {
        let mut search = Search::new(state, landscape, Profile::of_group(Group { state, key }));
        let is_seen = search.is_in_range(eye) && search.has_line_from(eye);
        state.knowledge.work += search.work;
        if is_seen {
            reports::report(state, side, id.into(), ContactSource::Seen);
        }
    }
}
