//! Keeping each side's contacts up to date.
//!
//! Each group has a turn once in an interval, in which it is *glanced* at: for each enemy side,
//! somebody sees it or nobody does. Most turns could change nothing, and are skipped. To know which,
//! a group *surveys* the enemies around it whenever it appears, changes or may have moved a few
//! hundred metres, and works out when each pair could first be in sight. Of each pair, the group that
//! surveyed last therefore knows when to start glancing. Two groups at rest need no glance at all.

mod commands;
mod glances;
mod hearing;
mod reports;
mod reviews;
mod search;
mod sites;
mod surveys;

use alloc::boxed::Box;
use core::hint::black_box;

pub(crate) use commands::{
    check_danger, keep_contacts, keep_contacts_of, mark_danger, report_clear, report_sighting,
    update_sides,
};
pub(crate) use hearing::hear;
pub(crate) use surveys::{check_again, on_group_indexed, on_group_unindexed, on_leg_changed};

use crate::contacts::{ContactEnd, ContactRow, Note, Watchers};
use crate::entity::Entity;
use crate::state::State;
use crate::storage::Key;
use crate::travel::prefetch_groups;
use crate::view::sight::{Landscape, light};

/// About as many surveys, and as many glances, as a million groups have in a tick.
const PREFETCHED: usize = 256;

/// Brings knowledge up to the present, as far as the budget goes.
#[inline]
pub(crate) fn scan(state: &mut State, landscape: &dyn Landscape) {
    if state.knowledge.is_on() {
        scan_while_on(state, landscape);
    }
}

fn scan_while_on(state: &mut State, landscape: &dyn Landscape) {
    let (now, light) = (state.now, light(state));
    let watchers = state.knowledge.watchers.get_or_insert_with(|| Box::new(Watchers::new(now)));
    let last_scan = watchers.last_scan;
    let has_light_changed = core::mem::replace(&mut watchers.light, light) != light;
    watchers.surveys.collect(last_scan, now);
    watchers.glances.collect(last_scan, now);
    for note in core::mem::take(&mut state.knowledge.notes) {
        take_note(state, note);
    }
    if core::mem::take(&mut state.knowledge.must_review_all) {
        reviews::review_relations(state);
        surveys::survey_all(state);
    } else if has_light_changed {
        surveys::survey_all(state);
    }
    surveys::queue_next_of_all(state);
    prefetch(state);

    // Each kind of work may take half of what is left, and at least one step, so that none starves.
    let limit = state.knowledge.work + u64::from(state.settings.knowledge.budget);
    let half_of_the_rest = |state: &State| state.knowledge.work.midpoint(limit);
    work_until(state, half_of_the_rest(state), |state| {
        let slot = state.knowledge.watchers.as_mut()?.surveys.pop()?;
        surveys::take_turn(state, landscape, Key::at(slot));
        Some(())
    });
    work_until(state, half_of_the_rest(state), |state| reviews::review_next(state, landscape));
    state.knowledge.watchers.iter_mut().for_each(|watchers| watchers.last_scan = now);
    work_until(state, limit, |state| {
        let slot = state.knowledge.watchers.as_mut()?.glances.pop()?;
        glances::take_turn(state, landscape, Key::at(slot));
        Some(())
    });
    glances::take_turns_of_players(state, landscape, last_scan);
    reports::deliver_shared(state);
}

/// Reads ahead for the first groups in both queues, so that the waits for memory overlap.
fn prefetch(state: &State) {
    let Some(watchers) = &state.knowledge.watchers else { return };
    let groups = &state.roster.groups;
    let glanced_at = || watchers.glances.queued().take(PREFETCHED);
    let slots = || watchers.surveys.queued().take(PREFETCHED).chain(glanced_at());
    prefetch_groups(groups, slots().map(Key::at));
    for slot in slots() {
        black_box(watchers.get(slot).surveyed_until);
    }
    for row in glanced_at().map(|slot| &groups[Key::at(slot)]) {
        black_box(row.plan.as_ref().and_then(|plan| plan.orders.first()).map(|it| it.order.pace));
    }
}

/// Takes steps until there are none left, or the work done has reached a limit.
fn work_until(state: &mut State, limit: u64, mut step: impl FnMut(&mut State) -> Option<()>) {
    while step(state).is_some() && state.knowledge.work < limit {}
}

fn take_note(state: &mut State, note: Note) {
    match note {
        Note::Changed(Entity::Site(site)) => sites::on_site_changed(state, site),
        Note::Changed(entity) => {
            if let Some(key) = reports::group_of(state, entity) {
                surveys::check_again(state, key);
            }
        }
        Note::Gone(group) => {
            for side in state.catalogue.side_ids() {
                let row = state.knowledge.contacts.get((group.into(), side));
                let was_watching = |row: &ContactRow| {
                    row.contact.noticed_by == side && row.contact.is_current(state.now)
                };
                if row.is_some_and(was_watching) {
                    reports::end(state, side, group.into(), ContactEnd::Gone);
                }
            }
        }
        Note::Sound { by, at, range } => hear(state, by, at, range),
        Note::Kill { by, victim, at } => hearing::notice_killer(state, by, victim, at),
        Note::Captured { site, from } => sites::on_captured(state, site, from),
        Note::SiteRemoved(site) => state.knowledge.stale_owners.retain(|(it, _), _| *it != site),
    }
}
