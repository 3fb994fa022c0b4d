//! Working out which groups are worth a glance, and when.

use alloc::vec::Vec;

use alife_core::{Span, WorldTime};

use super::search::{ROUNDING, SEARCH_WORK, for_each_in_range};
use super::{glances, sites};
use crate::contacts::{CrowdKey, SPEED_MARGIN, SURVEY_DISTANCE, SightBounds, glance_wait};
use crate::entity::{Entity, Sides};
use crate::roster::{GroupKey, flag};
use crate::state::State;
use crate::storage::Key;
use crate::view::Group;
use crate::view::sight::{Eye, Landscape, Profile, light};

/// When every group is to survey afresh, at most so many wait in the queue at a time.
const MOST_QUEUED: usize = 4096;
/// A real group is taken to move at least this fast, in metres a second, since the host may move it.
const REAL_SPEED: f64 = 4.0;
/// More enemies than this around a group make a crowd.
const CROWD_SIZE: usize = 48;
/// More than this make a great crowd, which is surveyed once for all who stand together in it.
const GREAT_CROWD_SIZE: usize = 512;
const CROWD_SURVEY_LASTS: Span = Span::from_secs(30);
/// How far beyond sight a survey reaches. Each of a pair moves no farther than the survey distance
/// before one of them is surveyed again.
const MARGIN: f64 = 2.0 * SURVEY_DISTANCE;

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
        watchers.note_change(key.slot(), state.now);
    }
}

pub(super) fn survey_all(state: &mut State) {
    if let Some(watchers) = &mut state.knowledge.watchers {
        watchers.crowds.clear();
        watchers.next_of_all = Some(0);
    }
}

/// Queues the next of the groups that [`survey_all`] has left to survey.
pub(super) fn queue_next_of_all(state: &mut State) {
    let Some(watchers) = &mut state.knowledge.watchers else { return };
    let Some(first) = watchers.next_of_all else { return };
    let groups = &state.roster.groups;
    let slots = groups.layout().0.len() as u32;
    let room = MOST_QUEUED.saturating_sub(watchers.surveys.backlog()).max(MOST_QUEUED / 16);
    let end = first.saturating_add(room as u32).min(slots);
    for slot in (first..end).filter(|slot| groups.holds(Key::at(*slot))) {
        watchers.survey_afresh(slot, state.now);
    }
    watchers.next_of_all = (end < slots).then_some(end);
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
        state.knowledge.work += 1;
        glance_once(state, key);
    }
}

fn bounds_of(
    state: &State,
    landscape: &dyn Landscape,
    key: GroupKey,
    speed_margin: f64,
) -> SightBounds {
    let (group, row) = (Group { state, key }, &state.roster.groups[key]);
    let profile = Profile::of_group(group);
    let mut speed =
        if row.leg.moves_after(state.now) { row.leg.speed() * speed_margin } else { 0.0 };
    // A real group moves, and an aircraft lands, with no new leg to tell of it.
    if row.is(flag::REAL) || profile.is_airborne() {
        speed = speed.max(group.carrier().unwrap_or(group).speed() * SPEED_MARGIN).max(REAL_SPEED);
    }
    let size = match profile.is_airborne() {
        true => 1.0,
        // One that stays where it is keeps its cover, until something has it survey again.
        false if speed == 0.0 => profile.share_in(state, landscape.cover(profile.pose.place)),
        false => profile.size,
    };
    SightBounds {
        sight: Eye::of_group(group).sight as f32,
        size: size as f32,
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
pub(super) fn take_turn(state: &mut State, landscape: &dyn Landscape, key: GroupKey) {
    state.knowledge.work += 1;
    if !state.roster.groups.holds(key) {
        return;
    }
    sites::look_at_sites(state, key);
    let (now, row) = (state.now, &state.roster.groups[key]);
    let Some(watchers) = &mut state.knowledge.watchers else { return };
    let watcher = watchers.get_mut(key.slot());
    let has_changed = core::mem::take(&mut watcher.has_changed);
    if !has_changed && row.leg.moves_after(now) && !row.is(flag::REAL | flag::AIRBORNE) {
        // It has only gone on its way, so neither its members nor its contacts need reading.
        let speed = (row.leg.speed() * SPEED_MARGIN) as f32;
        let bounds = SightBounds { speed, ..watcher.bounds };
        survey(state, key, bounds, Occasion::Routine);
    } else {
        follow_change(state, landscape, key);
    }
    if let Some(watchers) = &mut state.knowledge.watchers {
        let until = watchers.get(key.slot()).surveyed_until;
        watchers.surveys.set_by(key.slot(), until, now);
    }
}

/// Why a group surveys.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Occasion {
    /// It has moved as its last survey allowed for.
    Routine,
    Change,
}

fn follow_change(state: &mut State, landscape: &dyn Landscape, key: GroupKey) {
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
    let Some(last) = state.knowledge.watchers.as_ref().map(|it| it.get(key.slot())) else { return };
    let is_covered = state.now < last.surveyed_until
        && last.bounds.covers(bounds_of(state, landscape, key, 1.0));
    if !is_covered {
        survey(state, key, bounds_of(state, landscape, key, SPEED_MARGIN), Occasion::Change);
    }
    // A fight shows each party to the other, from however far.
    if (is_covered && !last.may_be_seen_by.is_empty()) || state.roster.groups[key].is(flag::ENGAGED)
    {
        glance_once(state, key);
    }
}

fn survey(state: &mut State, key: GroupKey, bounds: SightBounds, occasion: Occasion) {
    let (now, here, side) = (state.now, state.group_place(key), state.roster.groups[key].side);
    let (sides, usual_sight) = (sides_of_interest(state, key), state.settings.knowledge.sight);
    let range = bounds.range().max(usual_sight);
    let crowd = CrowdKey::new(here, side, range);
    let Some(watchers) = &mut state.knowledge.watchers else { return };
    let until = if bounds.speed > 0.0 {
        let seconds = SURVEY_DISTANCE / f64::from(bounds.speed);
        now + Span::from_secs_f64(seconds).max(Span::from_micros(1))
    } else {
        WorldTime::NEVER
    };
    watchers.get_mut(key.slot()).begin_survey(bounds, until);
    if bounds.is_far(usual_sight) {
        watchers.index_far(&state.catalogue, key.slot(), here, side);
    } else if occasion == Occasion::Change {
        watchers.far.remove(key.slot());
    }
    if let Some(&until) = watchers.crowds.get(&crowd).filter(|until| now < **until) {
        return join_crowd(state, key, until);
    }
    if sides.is_empty() {
        return;
    }
    let radius = range * light(state) + MARGIN;
    let enemies = enemies_around(state, key, radius, sides);
    if enemies.len() <= GREAT_CROWD_SIZE {
        return schedule_glances(state, key, &enemies, occasion);
    }
    // One wider search serves every group like this one in its square, for a while.
    let until = now + CROWD_SURVEY_LASTS;
    let enemies = enemies_around(state, key, radius + 2.0 * CrowdKey::SQUARE, sides);
    let Some(watchers) = &mut state.knowledge.watchers else { return };
    watchers.crowds.retain(|_, until| now < *until);
    watchers.crowds.insert(crowd, until);
    for (slot, _) in enemies {
        watchers.glance_between(
            slot,
            [WorldTime::ZERO, until],
            state.settings.knowledge.interval,
            now,
        );
        watchers.get_mut(slot).add_any_observer(until);
    }
    join_crowd(state, key, until);
}

/// The slot of each group of these sides that a survey must consider, in order, with its distance.
fn enemies_around(state: &mut State, key: GroupKey, radius: f64, sides: Sides) -> Vec<(u32, f64)> {
    let (mut found, area) = (Vec::new(), (state.group_place(key), radius));
    for_each_in_range(state, area, (light(state), MARGIN), sides, |other, distance| {
        found.extend((other != key).then_some((other.slot(), distance)));
    });
    found.sort_unstable_by_key(|(slot, _)| *slot);
    state.knowledge.surveys += 1;
    state.knowledge.work += SEARCH_WORK + found.len() as u64;
    found
}

/// Has a group in a great crowd glanced at in every turn, for as long as the crowd's survey lasts.
fn join_crowd(state: &mut State, key: GroupKey, until: WorldTime) {
    let Some(watchers) = &mut state.knowledge.watchers else { return };
    let interval = state.settings.knowledge.interval;
    watchers.glance_between(key.slot(), [WorldTime::ZERO, until], interval, state.now);
    let watcher = watchers.get_mut(key.slot());
    watcher.add_any_observer(until);
    watcher.is_in_crowd = true;
    watcher.surveyed_until = watcher.surveyed_until.min(until);
}

/// Has a group that has just been surveyed, and each enemy around it, glanced at from when one could
/// first see the other until either is next surveyed.
fn schedule_glances(state: &mut State, key: GroupKey, enemies: &[(u32, f64)], occasion: Occasion) {
    let (now, light, interval) = (state.now, light(state), state.settings.knowledge.interval);
    let (groups, lookers) = (&state.roster.groups, state.knowledge.lookers);
    let (usual_sight, slack) = (state.settings.knowledge.sight, glances::slack(state));
    let Some(watchers) = &mut state.knowledge.watchers else { return };
    watchers.get_mut(key.slot()).is_in_crowd = enemies.len() > CROWD_SIZE;
    let ours = watchers.get(key.slot());
    for &(slot, distance) in enemies {
        let theirs = watchers.get(slot);
        let closing = f64::from(ours.bounds.speed + theirs.bounds.speed);
        let until = if closing > 0.0 {
            ours.surveyed_until.min(theirs.surveyed_until)
        } else {
            WorldTime::ZERO
        };
        let pair = [(key.slot(), ours.bounds), (slot, theirs.bounds)];
        for [(observer, eye), (target, profile)] in [pair, [pair[1], pair[0]]] {
            let side = groups[Key::at(observer)].side;
            let gap = distance - eye.range_to(profile) * light - ROUNDING;
            if !lookers.contains(side) || gap > closing * (until - now).as_secs_f64() {
                continue;
            }
            let from = match occasion {
                _ if gap > 0.0 => now + Span::from_secs_f64(gap / closing),
                Occasion::Routine => now + glance_wait(distance * slack, closing),
                Occasion::Change => WorldTime::ZERO,
            };
            watchers.glance_between(target, [from, until], interval, now);
            let watcher = watchers.get_mut(target);
            watcher.add_observer(side, closing, until);
            watcher.may_be_seen_from_afar |= eye.is_far(usual_sight);
        }
    }
}
