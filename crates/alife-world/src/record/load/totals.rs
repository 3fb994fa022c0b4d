//! Loading the clock, the counts, the relations and the sparse tables.

use super::content::Translations;
use super::tables::ensure_sound;
use crate::calendar::Calendar;
use crate::entity::SideId;
use crate::error::Error;
use crate::record::format::DurableRecord;
use crate::relations::check_relation;
use crate::roster::flag;
use crate::state::State;

pub(super) fn load_totals(
    state: &mut State,
    record: &DurableRecord,
    content: &Translations<'_>,
) -> Result<(), Error> {
    load_counts(state, record)?;
    load_clock(state, record)?;
    load_relations(state, record, content)?;
    for (number, role) in (1..).zip(&record.content.roles) {
        let is_new = usize::from(state.roster.role_number(Some(role))?) == number;
        ensure_sound(is_new, "it names a role twice")?;
    }
    Ok(())
}

fn load_counts(state: &mut State, record: &DurableRecord) -> Result<(), Error> {
    let (saved, ledger) = (&record.ledger, &mut state.roster.ledger);
    let totals = [saved.dead, saved.groups_created, record.last_order];
    let mut counts = saved.created.iter().chain(&saved.removed).chain(&totals);
    ensure_sound(counts.all(|count| *count <= alife_core::MAX_ID), "a count is impossibly large")?;
    ledger.created.iter_mut().zip(&saved.created).for_each(|(count, saved)| *count = *saved);
    ledger.removed.iter_mut().zip(&saved.removed).for_each(|(count, saved)| *count = *saved);
    ledger.dead = saved.dead;
    ledger.groups_created = saved.groups_created;
    state.orders.last_id = record.last_order;
    Ok(())
}

fn load_clock(state: &mut State, record: &DurableRecord) -> Result<(), Error> {
    let (set_at, set_to) = record.calendar;
    let is_possible = set_at <= record.now && record.now.as_micros() <= u64::MAX / 2;
    ensure_sound(is_possible, "its clock is impossible")?;
    state.now = record.now;
    state.calendar = Calendar::new(set_at, set_to, state.settings.calendar.rate);
    state.update_meeting_ranges();
    Ok(())
}

fn load_relations(
    state: &mut State,
    record: &DurableRecord,
    content: &Translations<'_>,
) -> Result<(), Error> {
    let side = |saved| SideId::from_index(content.sides.lookup(saved)?.into());
    for (from, grades) in record.relations.iter().enumerate() {
        for (to, grade) in grades.iter().enumerate() {
            check_relation(*grade)?;
            let (Some(one), Some(other)) = (side(from), side(to)) else { continue };
            // Two sides that were remapped to one must not be at war with themselves.
            if one != other || from == to {
                state.relations.set(one, other, *grade);
            }
        }
    }
    Ok(())
}

pub(super) fn load_sparse_tables(state: &mut State, record: &DurableRecord) -> Result<(), Error> {
    // A record with goods alone may be loot, whose holder is not in the world.
    for saved in record.attachments.iter().filter(|it| it.key.is_some() || !it.data.is_empty()) {
        state.require(saved.entity)?;
        state.attachments.set_key(saved.entity, saved.key.clone())?;
        state.attachments.set_data(saved.entity, saved.data.clone())?;
    }
    for &(member, pose) in &record.posts {
        state.catalogue.check_pose(pose)?;
        let group = state.roster.members[state.roster.members.find(member)?].group;
        state.roster.groups[group].set(flag::HAS_POSTS, true);
    }
    for (group, holder, until) in &record.leases {
        state.leases.insert(*group, holder.clone(), *until);
    }
    for via in record.detours.iter().filter_map(|(_, detour)| detour.via) {
        state.catalogue.check_place(via)?;
    }
    state.roster.posts = record.posts.iter().copied().collect();
    state.roster.kits = record.kits.iter().cloned().collect();
    state.roster.pylons = record.pylons.iter().cloned().collect();
    state.orders.detours = record.detours.iter().copied().collect();
    for &(group, until) in &record.truces {
        state.truces.insert(group, (), until);
    }
    for &(member, until) in &record.recoveries {
        state.roster.recoveries.insert(member, (), until);
    }
    Ok(())
}
