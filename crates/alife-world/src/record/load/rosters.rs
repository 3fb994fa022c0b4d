//! Loading players, groups with their members and orders, and vehicles with their seats.

use alloc::vec;
use alloc::vec::Vec;

use alife_core::{Place, Pose, WorldTime};

use super::content::Translations;
use super::tables::{ensure_sound, key_in_use, table_from_layout, table_with_rows};
use crate::error::Error;
use crate::leg::Leg;
use crate::mechanics::{seating, tracking};
use crate::orders::{Order, Plan, Progress, QueuedOrder, Waypoint};
use crate::record::format::{DurableRecord, GroupRecord, OrderRecord, PlanRecord, SeatRecord};
use crate::relations::check_relation;
use crate::roster::{
    FULL_SHARE, GroupKey, GroupRow, MemberRow, PlayerRow, Seat, VehicleKey, VehicleRow,
    check_group_size, check_index_room, flag,
};
use crate::state::State;

pub(super) fn load_players(
    state: &mut State,
    record: &DurableRecord,
    content: &Translations<'_>,
) -> Result<(), Error> {
    let players;
    (state.roster.players, players) = table_with_rows(&record.players)?;
    for (key, saved) in players {
        saved.place.into_iter().try_for_each(|place| state.catalogue.check_place(place))?;
        saved.standing.iter().try_for_each(|(_, grade)| check_relation(*grade))?;
        // A standing with a side that is no longer defined is dropped.
        let known = |(side, grade): &(u8, f64)| Some((content.side(Some(*side)).ok()??, *grade));
        state.roster.players[key] = PlayerRow {
            name: saved.name.clone(),
            side: content.side(saved.side)?,
            online: saved.online,
            place: saved.place,
            vehicle: None,
            kept_seat: None,
            standing: saved.standing.iter().filter_map(known).collect(),
        };
    }
    Ok(())
}

/// Loads every group, and returns the slot of each vehicle that one drives, in column order.
pub(super) fn load_groups(
    state: &mut State,
    record: &DurableRecord,
    content: &Translations<'_>,
) -> Result<Vec<(GroupKey, u32)>, Error> {
    let groups;
    (state.roster.groups, groups) = table_with_rows(&record.groups)?;
    check_index_room("groups", groups.len())?;
    state.roster.members = table_from_layout(&record.member_layout, record.members.len())?;
    let mut seen = vec![false; record.member_layout.stamps.len()];
    let (mut members, mut columns) = (record.members.iter(), Vec::new());
    for (key, saved) in groups {
        state.roster.groups[key] = group_row(state, saved, content)?;
        state.roster.census[state.roster.groups[key].side.index()].groups += 1;
        columns.extend(saved.fleet.iter().map(|slot| (key, *slot)));
        let mut last = None;
        for member in members.by_ref().take(saved.size.into()) {
            let member_key = key_in_use(&state.roster.members, member.slot)?;
            let was_seen = core::mem::replace(&mut seen[member.slot as usize], true);
            ensure_sound(!was_seen, "a member is in it twice")?;
            ensure_sound(member.wounds <= FULL_SHARE, "a member has impossible wounds")?;
            state.roster.members[member_key] = MemberRow {
                class: content.classes.get(member.class)?,
                health: FULL_SHARE - member.wounds,
                ammunition: member.ammunition,
                rank: member.rank,
                traits: member.traits,
                ..MemberRow::default()
            };
            state.roster.append_member(key, member_key, last.replace(member_key));
        }
        ensure_sound(last.is_some(), "a group has no members")?;
    }
    ensure_sound(members.next().is_none(), "a member has no group")?;
    Ok(columns)
}

fn group_row(
    state: &State,
    saved: &GroupRecord,
    content: &Translations<'_>,
) -> Result<GroupRow, Error> {
    let (to, end) = saved.leg.unwrap_or((saved.place.point, saved.since));
    let leg = Leg { from: saved.place.point, to, start: saved.since, end };
    state.catalogue.check_pose(Pose::new(saved.place, 0.0, saved.heading.into()))?;
    state.catalogue.check_place(Place::new(saved.place.map, to))?;
    let is_current = leg.start <= state.now && (saved.leg.is_none() || end > state.now);
    ensure_sound(is_current, "a leg is out of its time")?;
    let is_role_named = usize::from(saved.role) <= state.roster.roles.entries().len();
    ensure_sound(is_role_named, "it uses a role that it does not name")?;
    check_group_size(saved.size.into())?;
    let faction = content.factions.get(saved.faction)?;
    let plan = saved.plan.as_ref().map(|plan| plan_from(state, plan, saved.place)).transpose()?;
    let mut row = GroupRow {
        leg,
        map: saved.place.map,
        side: state.catalogue.side(&state.catalogue.factions[faction].side)?,
        template: content.templates.get(saved.template)?,
        plan: plan.map(Into::into),
        heading: saved.heading,
        watered_secs: saved.watered_secs,
        faction,
        role: saved.role,
        ..GroupRow::default()
    };
    row.set(flag::MOVING, saved.leg.is_some());
    row.set(flag::AIRBORNE, saved.airborne);
    row.set(flag::REAL, saved.real);
    Ok(row)
}

fn plan_from(state: &State, saved: &PlanRecord, here: Place) -> Result<Plan, Error> {
    let orders = saved.orders.iter().map(|saved| {
        let OrderRecord { id, pace, radius, repeats, temporary, stock, mark, .. } = *saved;
        QueuedOrder {
            id,
            order: Order { pace, radius, repeats, temporary, ..saved.task.clone().into() },
            progress: Progress::from_saved(mark, &saved.task),
            stock,
            diversion: None,
        }
    });
    let steps: Vec<_> =
        saved.steps.iter().map(|&(place, travel, stop)| Waypoint { place, travel, stop }).collect();
    ensure_sound(
        !saved.orders.is_empty() && saved.cursor as usize <= steps.len(),
        "a group's orders make no sense",
    )?;
    ensure_sound(saved.lap.max(saved.fruitless) < u16::MAX / 2, "a patrol's count is impossible")?;
    state.check_route(steps.first().map_or(here, |step| step.place), &steps)?;
    Ok(Plan {
        phase: saved.phase,
        wake: saved.wake.unwrap_or(WorldTime::NEVER),
        steps,
        cursor: saved.cursor,
        end: saved.end,
        lap: saved.lap,
        goals_without_moving: saved.fruitless,
        ..Plan::new(orders.collect())
    })
}

pub(super) fn load_vehicles(
    state: &mut State,
    record: &DurableRecord,
    content: &Translations<'_>,
    columns: &[(GroupKey, u32)],
) -> Result<(), Error> {
    let vehicles;
    (state.roster.vehicles, vehicles) = table_with_rows(&record.vehicles)?;
    check_index_room("vehicles", vehicles.len())?;
    for &(key, saved) in &vehicles {
        saved.pose.into_iter().try_for_each(|pose| state.catalogue.check_pose(pose))?;
        ensure_sound(
            (1..=255).contains(&saved.seats.len()),
            "a vehicle has no seats, or too many",
        )?;
        let kind = content.vehicles.get(saved.kind)?;
        let mut seats = saved
            .seats
            .iter()
            .map(|seat| seat_from(state, *seat, key))
            .collect::<Result<Vec<_>, _>>()?;
        // A patch may add seats, but one that takes them away throws nobody out.
        seats.resize(seats.len().max(state.catalogue.vehicles[kind].seats.into()), Seat::Free);
        let blank = VehicleRow::default();
        state.roster.vehicles[key] = VehicleRow {
            kind,
            seats: seats.into(),
            pose: saved.pose.unwrap_or(blank.pose),
            posted: saved.pose.is_some(),
            side: content.side(saved.side)?,
            fuel: saved.fuel,
            damage: saved.damage,
            ammunition: saved.ammunition,
            locked: saved.locked,
            real: saved.real,
            been_real: saved.been_real,
            ..blank
        };
        state.roster.register_vehicle(key);
    }
    for &(group, slot) in columns {
        let key = key_in_use(&state.roster.vehicles, slot)?;
        ensure_sound(state.roster.vehicles[key].driver.is_none(), "a vehicle is driven twice")?;
        seating::attach_vehicle(state, key, group);
    }
    for (key, _) in vehicles {
        if state.roster.vehicles[key].driver.is_none() {
            ensure_sound(state.roster.vehicles[key].posted, "a parked vehicle is nowhere")?;
            tracking::index_parked(state, key);
        }
    }
    Ok(())
}

fn seat_from(state: &mut State, saved: SeatRecord, vehicle: VehicleKey) -> Result<Seat, Error> {
    let (seat, before) = match saved {
        SeatRecord::Free => (Seat::Free, None),
        SeatRecord::Member(slot) => {
            let member = key_in_use(&state.roster.members, slot)?;
            (Seat::Member(member), state.roster.members[member].vehicle.replace(vehicle))
        }
        SeatRecord::Player(slot) => {
            let player = key_in_use(&state.roster.players, slot)?;
            (Seat::Player(player), state.roster.players[player].vehicle.replace(vehicle))
        }
    };
    ensure_sound(before.is_none(), "someone is in two seats").map(|()| seat)
}
