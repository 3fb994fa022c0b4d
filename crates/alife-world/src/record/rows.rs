//! The part of the records that comes from the rows of groups, members and vehicles.
//!
//! It is most of the work of making them, and needs nothing else of the world. So it can be done
//! later, on another thread, from copies of those three tables.

use alloc::vec::Vec;
use core::iter::successors;

use alife_core::{Place, WorldTime};

use super::format::{
    DurableRecord, Format, GroupRecord, MemberRecord, OrderRecord, PlanRecord, ResumeRecord,
    SeatRecord, VehicleRecord,
};
use super::save::{layout, table};
use crate::orders::Plan;
use crate::roster::{FULL_SHARE, GroupKey, GroupRow, MemberRow, Seat, VehicleRow, flag};
use crate::state::State;
use crate::storage::{Key, Table};

#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    pub(super) groups: &'a Table<GroupRow>,
    pub(super) members: &'a Table<MemberRow>,
    pub(super) vehicles: &'a Table<VehicleRow>,
    /// The world's time in whole seconds.
    pub(super) second: u32,
}

impl<'a> Rows<'a> {
    pub(super) fn of(state: &'a State) -> Self {
        let roster = &state.roster;
        Self {
            groups: &roster.groups,
            members: &roster.members,
            vehicles: &roster.vehicles,
            second: state.whole_seconds(),
        }
    }
}

pub(super) fn add_to_durable(mut record: DurableRecord, rows: Rows<'_>) -> DurableRecord {
    let mut members = Vec::with_capacity(rows.members.len());
    let (mut diversions, mut stances, mut manners) = (Vec::new(), Vec::new(), Vec::new());
    record.groups = table(rows.groups, |key, row| {
        let group = rows.groups.id(key);
        stances.extend(row.stance.map(|stance| (group, None, stance)));
        for queued in row.plan.iter().flat_map(|plan| &plan.orders) {
            let (id, order) = (queued.id, &queued.order);
            stances.extend(order.stance.map(|stance| (group, Some(id), stance)));
            diversions.extend(queued.diversion.map(|why| (group, id, why)));
            if order.cautious || order.by_contact {
                manners.push((group, id, order.cautious, order.by_contact));
            }
        }
        group_record(rows, key, &mut members)
    });
    (record.member_layout, record.members) = (layout(rows.members), members);
    record.vehicles = table(rows.vehicles, |_, row| vehicle_record(row));
    if let Format::V2(added) = &mut record.format {
        (added.stances, added.diversions, added.knowledge.orders) = (stances, diversions, manners);
    }
    record
}

pub(super) fn add_to_resume(mut record: ResumeRecord, rows: Rows<'_>) -> ResumeRecord {
    let groups = rows.groups;
    for key in groups.keys() {
        let (group, row) = (groups.id(key), &groups[key]);
        record.engaged.extend(row.is(flag::ENGAGED).then_some(group));
        record.alerted.extend(row.is(flag::ALERTED).then_some(group));
        let contact = row.contact.filter(|contact| groups.get(*contact).is_some());
        record.contacts.extend(contact.map(|contact| (group, contact)));
        let has_begun = row.plan.as_ref().is_some_and(|plan| plan.began_second == rows.second);
        record.repeating.extend(has_begun.then_some(group));
    }
    record
}

fn group_record(rows: Rows<'_>, key: GroupKey, members: &mut Vec<MemberRecord>) -> GroupRecord {
    let row = &rows.groups[key];
    members.extend(successors(row.leader, |member| rows.members[*member].next).map(|member| {
        let row = &rows.members[member];
        MemberRecord {
            slot: member.slot(),
            class: row.class,
            wounds: FULL_SHARE - row.health,
            ammunition: row.ammunition,
            rank: row.rank,
            traits: row.traits,
        }
    }));
    let fleet = successors(row.first_vehicle, |vehicle| rows.vehicles[*vehicle].next);
    GroupRecord {
        template: row.template,
        faction: row.faction,
        role: row.role,
        size: row.size,
        fleet: fleet.map(Key::slot).collect(),
        place: Place::new(row.map, row.leg.from),
        since: row.leg.start,
        leg: row.is(flag::MOVING).then_some((row.leg.to, row.leg.end)),
        heading: row.heading,
        watered_secs: row.watered_secs,
        airborne: row.is(flag::AIRBORNE),
        real: row.is(flag::REAL),
        plan: row.plan.as_deref().map(plan_record),
    }
}

fn plan_record(plan: &Plan) -> PlanRecord {
    let orders = plan.orders.iter().map(|queued| OrderRecord {
        id: queued.id,
        task: queued.order.task.clone(),
        pace: queued.order.pace,
        radius: queued.order.radius,
        repeats: queued.order.repeats,
        temporary: queued.order.temporary,
        stock: queued.stock,
        mark: queued.progress.to_saved(),
    });
    PlanRecord {
        orders: orders.collect(),
        phase: plan.phase,
        wake: Some(plan.wake).filter(|wake| *wake != WorldTime::NEVER),
        steps: plan.steps.iter().map(|step| (step.place, step.travel, step.stop)).collect(),
        cursor: plan.cursor,
        end: plan.end,
        lap: plan.lap,
        fruitless: plan.goals_without_moving,
    }
}

fn vehicle_record(row: &VehicleRow) -> VehicleRecord {
    let seats = row.seats.iter().map(|seat| match seat {
        Seat::Free => SeatRecord::Free,
        Seat::Member(member) => SeatRecord::Member(member.slot()),
        Seat::Player(player) => SeatRecord::Player(player.slot()),
    });
    VehicleRecord {
        kind: row.kind,
        seats: seats.collect(),
        pose: row.posted.then_some(row.pose),
        side: row.side.map(u8::from),
        fuel: row.fuel,
        damage: row.damage,
        ammunition: row.ammunition,
        locked: row.locked,
        been_real: row.been_real,
        real: row.real,
    }
}
