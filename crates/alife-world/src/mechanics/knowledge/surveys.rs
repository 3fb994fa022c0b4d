//! Working out which groups are worth a glance, and when.

use alloc::vec::Vec;

use alife_core::{Place, Span, WorldTime};

use super::sites;
use crate::contacts::{SURVEY_DISTANCE, SightBounds};
use crate::entity::{Entity, Sides};
use crate::roster::{GroupKey, flag};
use crate::state::State;
use crate::storage::Key;
use crate::view::Group;
use crate::view::sight::{Eye, Profile, light};

/// A survey assumes a speed this many times the present leg's, so that better ground needs no other.
const SPEED_MARGIN: f64 = 1.5;
/// A real group is taken to move at least this fast, in metres a second, since the host may move it.
const REAL_SPEED: f64 = 4.0;
/// More than any rounding of a range, in metres.
const ROUNDING: f64 = 1.0;
/// The work of a search of the index. Each group that it finds costs one more.
pub(super) const SEARCH_WORK: u64 = 20;

/// Takes note of a group's new leg. Most legs are covered by its last survey.
#[inline]
pub(crate) fn on_leg_changed(state: &mut State, key: GroupKey) {
    let Some(watchers) = &state.knowledge.watchers else { return };
    let (row, assumed) = (&state.roster.groups[key], watchers.get(key.slot()).bounds.speed);
    let is_covered = if row.is(flag::REAL) {
        assumed > 0.0
    } else {
        row.leg.moves_after(state.now) && row.leg.speed() <= f64::from(assumed)
    };
    if !is_covered {
        check_again(state, key);
    }
}

pub(crate) fn on_group_indexed(state: &mut State, key: GroupKey) {
    if let Some(watchers) = &mut state.knowledge.watchers {
        watchers.survey_afresh(key.slot(), state.now);
    }
}

/// Takes note that a group is about to jump, change sides or leave the world.
pub(crate) fn on_group_unindexed(state: &mut State, key: GroupKey) {
    if let Some(watchers) = &mut state.knowledge.watchers {
        watchers.far.remove(key.slot());
        glance_at_those_spotted(state, key);
    }
}

/// Has a group glanced at, and surveyed if it has outgrown its last survey.
pub(crate) fn check_again(state: &mut State, key: GroupKey) {
    if let Some(watchers) = &mut state.knowledge.watchers {
        watchers.surveys.set_by(key.slot(), state.now, state.now);
    }
}

pub(super) fn survey_all(state: &mut State) {
    state.for_every_group(on_group_indexed);
}

/// Has a group glanced at in its next turn.
fn glance_once(state: &mut State, key: GroupKey) {
    if let Some(watchers) = &mut state.knowledge.watchers {
        let interval = state.settings.knowledge.interval;
        watchers.glance_between(key.slot(), [WorldTime::ZERO; 2], interval, state.now);
    }
}

fn glance_at_those_spotted(state: &mut State, spotter: GroupKey) {
    let spotted = state.knowledge.contacts.spotted_by(state.roster.groups.id(spotter));
    let key_of =
        |target| if let Entity::Group(id) = target { state.roster.groups.get(id) } else { None };
    for key in spotted.filter_map(key_of).collect::<Vec<_>>() {
        glance_once(state, key);
    }
}

fn bounds_of(state: &State, key: GroupKey, speed_margin: f64) -> SightBounds {
    let (group, row) = (Group { state, key }, &state.roster.groups[key]);
    let profile = Profile::of_group(group);
    let mut speed =
        if row.leg.moves_after(state.now) { row.leg.speed() * speed_margin } else { 0.0 };
    // A real group moves, and an aircraft lands, with no new leg to tell of it.
    if row.is(flag::REAL) || profile.is_airborne() {
        speed = speed.max(group.carrier().unwrap_or(group).speed() * SPEED_MARGIN).max(REAL_SPEED);
    }
    SightBounds {
        sight: Eye::of_group(group).sight as f32,
        size: if profile.is_airborne() { 1.0 } else { profile.size as f32 },
        seen_from: profile.seen_from as f32,
        speed: speed as f32,
    }
}

/// The sides that a group must look for, or that must look for it.
fn sides_of_interest(state: &State, key: GroupKey) -> Sides {
    let (side, lookers) = (state.roster.groups[key].side, state.knowledge.lookers);
    let at_odds = state.relations.at_odds_with(side);
    if lookers.contains(side) { at_odds } else { Sides(at_odds.0 & lookers.0) }
}

/// Gives its turn to a group that has changed, or whose last survey has run out.
pub(super) fn take_turn(state: &mut State, key: GroupKey) {
    state.knowledge.work += 1;
    if !state.roster.groups.holds(key) {
        return;
    }
    let (now, sides) = (state.now, sides_of_interest(state, key));
    glance_at_those_spotted(state, key);
    // A group that has left a side's sight by a jump has no enemy near to have it glanced at.
    if state
        .knowledge
        .contacts
        .on(state.roster.groups.id(key).into())
        .any(|it| it.spotter.is_some())
    {
        glance_once(state, key);
    }
    sites::look_at_sites(state, key);
    let Some(last) = state.knowledge.watchers.as_ref().map(|it| it.get(key.slot())) else { return };
    let is_covered = now < last.surveyed_until && last.bounds.covers(bounds_of(state, key, 1.0));
    if !is_covered {
        survey(state, key, sides);
    } else if !sides.is_empty() {
        glance_once(state, key);
    }
    if let Some(watchers) = &mut state.knowledge.watchers {
        let until = watchers.get(key.slot()).surveyed_until;
        watchers.surveys.set_by(key.slot(), until, now);
    }
}

/// Visits each group of these sides that is within a radius, or is far-sighted and within its own
/// range plus `margin`, with its distance. The order is not fixed.
pub(super) fn for_each_in_range(
    state: &State,
    (centre, radius): (Place, f64),
    margin: f64,
    sides: Sides,
    mut visit: impl FnMut(GroupKey, f64),
) {
    state.for_each_group_within(centre, radius, sides, &mut visit);
    let Some(watchers) = &state.knowledge.watchers else { return };
    watchers.far.for_each_candidate(
        centre,
        watchers.light,
        margin + SURVEY_DISTANCE,
        sides,
        |slot| {
            let distance = state.group_place(Key::at(slot)).distance(centre);
            let range = watchers.get(slot).bounds.range() * watchers.light + margin + ROUNDING;
            if distance > radius && distance <= range && state.roster.groups.holds(Key::at(slot)) {
                visit(Key::at(slot), distance);
            }
        },
    );
}

fn survey(state: &mut State, key: GroupKey, sides: Sides) {
    let (now, here, side) = (state.now, state.group_place(key), state.roster.groups[key].side);
    let (ours, light) = (bounds_of(state, key, SPEED_MARGIN), light(state));
    let (usual_sight, interval) =
        (state.settings.knowledge.sight, state.settings.knowledge.interval);
    let mut found = Vec::new();
    if !sides.is_empty() {
        // Each of a pair moves no farther than the survey distance before one of them surveys again.
        let margin = 2.0 * SURVEY_DISTANCE;
        let radius = ours.range().max(usual_sight) * light + margin;
        for_each_in_range(state, (here, radius), margin, sides, |other, distance| {
            found.extend((other != key).then_some((other.slot(), distance)));
        });
        found.sort_unstable_by_key(|(slot, _)| *slot);
        state.knowledge.surveys += 1;
        state.knowledge.work += SEARCH_WORK + found.len() as u64;
    }

    let lookers = state.knowledge.lookers;
    let Some(watchers) = &mut state.knowledge.watchers else { return };
    let holds_until = if ours.speed > 0.0 {
        let seconds = SURVEY_DISTANCE / f64::from(ours.speed);
        now + Span::from_secs_f64(seconds).max(Span::from_micros(1))
    } else {
        WorldTime::NEVER
    };
    let watcher = watchers.get_mut(key.slot());
    (watcher.bounds, watcher.surveyed_until) = (ours, holds_until);
    if ours.range() > f64::from(usual_sight as f32) {
        watchers.index_far(&state.catalogue, key.slot(), here, side);
    } else {
        watchers.far.remove(key.slot());
    }
    for (slot, distance) in found {
        let theirs = watchers.get(slot);
        let closing = f64::from(ours.speed + theirs.bounds.speed);
        let until = if closing > 0.0 { holds_until.min(theirs.surveyed_until) } else { now };
        let mut glance_when_in = |range: f64, target: u32| {
            let gap = distance - range * light - ROUNDING;
            if gap <= closing * (until - now).as_secs_f64() {
                let from = if gap > 0.0 {
                    now + Span::from_secs_f64(gap / closing)
                } else {
                    WorldTime::ZERO
                };
                let until = if closing > 0.0 { until } else { WorldTime::ZERO };
                watchers.glance_between(target, [from, until], interval, now);
            }
        };
        if lookers.contains(side) {
            glance_when_in(ours.range_to(theirs.bounds), slot);
        }
        if lookers.contains(state.roster.groups[Key::at(slot)].side) {
            glance_when_in(theirs.bounds.range_to(ours), key.slot());
        }
    }
    // A fight shows each party to the other, from however far.
    if state.roster.groups[key].is(flag::ENGAGED) {
        glance_once(state, key);
    }
}
