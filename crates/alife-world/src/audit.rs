//! Checking every invariant: for tests, for a host that wants to, and for each load.

use alloc::format;

use alife_core::Point;

use crate::audit_contacts::audit_contacts;
use crate::economy::PERIOD;
use crate::entity::{Entity, SideId};
use crate::error::Error;
use crate::goods::Loot;
use crate::leg::SLACK;
use crate::mechanics::{flight, jobs};
use crate::orders::{Phase, Task, Waypoint};
use crate::roster::{
    Census, FULL_SHARE, GroupKey, GroupRow, Roster, Seat, Seating, VehicleKey, flag,
};
use crate::state::State;

fn ensure(holds: bool, entity: impl Into<Entity>, fault: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Inconsistent(format!("{} {fault}", entity.into()))) }
}

pub(crate) fn audit(state: &State) -> Result<(), Error> {
    let roster = &state.roster;
    for key in roster.groups.keys() {
        audit_members(state, key)?;
        audit_group(state, key)?;
        audit_orders(state, key)?;
        flight::audit(state, key)?;
    }
    roster.vehicles.keys().try_for_each(|key| audit_vehicle(state, key))?;
    for key in roster.players.keys() {
        let has_seat = |vehicle: VehicleKey| {
            roster.vehicles.holds(vehicle)
                && roster.vehicles[vehicle].seats.contains(&Seat::Player(key))
        };
        let is_seated = roster.players[key].vehicle.is_none_or(has_seat);
        ensure(is_seated, roster.players.id(key), "has no seat in their vehicle")?;
    }
    audit_links(state)?;
    jobs::audit(state)?;
    audit_contacts(state)?;
    audit_supply(state)?;
    state.goods.audit()?;
    audit_counts(roster)
}

/// Checks that the sparse tables name only what is in the world, and that loot is what it should
/// be.
fn audit_links(state: &State) -> Result<(), Error> {
    let roster = &state.roster;
    let members =
        roster.posts.keys().chain(roster.kits.keys()).copied().chain(roster.recoveries.keys());
    let groups =
        state.leases.keys().chain(state.truces.keys()).chain(state.orders.detours.keys().copied());
    let named = members
        .map(Entity::from)
        .chain(groups.map(Entity::from))
        .chain(roster.pylons.keys().copied().map(Entity::from))
        .chain(state.inhabitants.keys().copied().map(Entity::from))
        .chain(state.attachments.entities())
        .chain(state.goods.holders().filter(|holder| state.loot.get(*holder).is_none()))
        .chain(
            (state.orders.subjects().iter())
                .flat_map(|&(subject, group)| [subject, group.into()])
                .filter(|subject| state.loot.get(*subject).is_none()),
        );
    for entity in named {
        ensure(state.contains(entity), entity, "is gone, but something still names it")?;
    }
    for Loot { holder, .. } in state.loot.iter() {
        let is_body = matches!(holder, Entity::Member(_) | Entity::Vehicle(_));
        let is_loot = is_body && !state.contains(holder) && state.goods.has_any(holder);
        ensure(is_loot, holder, "is listed as loot, but is no corpse or wreck with goods")?;
    }
    Ok(())
}

/// Checks the sites' economies and timers, and the stages of transports.
fn audit_supply(state: &State) -> Result<(), Error> {
    let (sites, timers) = (state.sites.table(), &state.economies.timers);
    for (site, production) in state.economies.iter() {
        ensure(state.contains(site), site, "is gone, but has an economy")?;
        ensure(production.is_possible(state.now), site, "has an impossible economy")?;
    }
    for site in sites.keys().map(|key| sites.id(key)) {
        let needs_timer = state.settings.supplies.from_stock || state.economies.get(site).is_some();
        let is_due_soon = |due| state.now < due && due <= state.now + PERIOD;
        let has_timer = timers.until(site).is_some_and(is_due_soon);
        ensure(has_timer == needs_timer, site, "has the wrong timer")?;
    }
    for (order, (group, _)) in &state.orders.lifts {
        let plan = state.roster.groups.get(*group).and_then(|key| state.roster.plan(key));
        let mut orders = plan.iter().flat_map(|plan| &plan.orders);
        let has_it =
            orders.any(|it| it.id == *order && matches!(it.order.task, Task::Transport(_)));
        ensure(has_it, *group, "is part of the way through a transport that it does not have")?;
    }
    Ok(())
}

/// Checks the census and the ledger against the tables.
fn audit_counts(roster: &Roster) -> Result<(), Error> {
    let mut census = [Census::default(); SideId::LIMIT];
    for row in roster.groups.keys().map(|key| &roster.groups[key]) {
        census[row.side.index()].groups += 1;
        census[row.side.index()].members += u64::from(row.size);
    }
    let alive = roster.members.len() as u64;
    let in_groups: u64 = census.iter().map(|side| side.members).sum();
    if census != roster.census || in_groups != alive {
        return Err(Error::Inconsistent(format!(
            "{alive} members live, and {in_groups} are in groups"
        )));
    }
    let ledger = &roster.ledger;
    let (created, dead, removed) = (ledger.created(), ledger.dead(), ledger.removed());
    if created != alive + dead + removed {
        return Err(Error::Inconsistent(format!(
            "{created} members were created, but {alive} live, {dead} died and {removed} were removed"
        )));
    }
    Ok(())
}

fn audit_members(state: &State, key: GroupKey) -> Result<(), Error> {
    let roster = &state.roster;
    let size = usize::from(roster.groups[key].size);
    let has_its_size = size > 0 && roster.members_of(key).count() == size;
    ensure(has_its_size, roster.groups.id(key), "has the wrong size")?;
    for member in roster.members_of(key) {
        let (id, row) = (roster.members.id(member), &roster.members[member]);
        ensure(roster.members.holds(member) && row.group == key, id, "is listed in another group")?;
        let has_one_seat = |vehicle: VehicleKey| {
            roster.vehicles.holds(vehicle)
                && roster.members_aboard(vehicle).filter(|it| *it == member).count() == 1
        };
        ensure(row.vehicle.is_none_or(has_one_seat), id, "has no seat in its vehicle")?;
        let may_be_down = || row.essential() && roster.recoveries.until(id).is_some();
        let is_possible = row.health <= FULL_SHARE && (row.health > 0 || may_be_down());
        ensure(is_possible, id, "has an impossible health")?;
    }
    Ok(())
}

fn audit_group(state: &State, key: GroupKey) -> Result<(), Error> {
    let roster = &state.roster;
    let (id, row) = (roster.groups.id(key), &roster.groups[key]);
    let is_its_own =
        |vehicle| roster.vehicles.holds(vehicle) && roster.vehicles[vehicle].driver == Some(key);
    ensure(roster.vehicles_of(key).all(is_its_own), id, "has another's vehicle")?;
    let seating = Seating {
        carrier: row.carrier,
        speed: row.speed,
        is_short_of_seats: row.is(flag::SHORT_OF_SEATS),
    };
    ensure(state.derive_seating(key) == seating, id, "is wrong about its seats")?;
    let knows_its_range = row.weapon_range == state.derive_weapon_range(key)
        && state.meetings.weapons.agrees_with(key, row);
    ensure(knows_its_range, id, "is wrong about the range of its weapons")?;
    let knows_of_sharing = roster.shares_vehicles(key) == row.is(flag::SHARES_VEHICLES);
    ensure(knows_of_sharing, id, "is wrong about its company")?;
    let course = |row: &GroupRow| (row.map, row.leg, row.is(flag::MOVING));
    let is_with = |carrier: GroupKey| {
        roster.groups[carrier].is(flag::CARRYING) && course(&roster.groups[carrier]) == course(row)
    };
    ensure(row.carrier.is_none_or(is_with), id, "is not where its carrier is")?;
    let has_posts =
        roster.members_of(key).any(|member| roster.posts.contains_key(&roster.members.id(member)))
            || roster.vehicles_of(key).any(|vehicle| roster.vehicles[vehicle].posted);
    ensure(!(has_posts && row.is(flag::MOVING)), id, "has moved off, but not from its posts")?;
    let is_near =
        |[x, y]: [f32; 2]| row.leg.at(state.now).distance(Point::new(x.into(), y.into())) <= SLACK;
    ensure(state.index.anchor(row).is_some_and(is_near), id, "is far from its anchor")
}

fn audit_orders(state: &State, key: GroupKey) -> Result<(), Error> {
    let (id, row) = (state.roster.groups.id(key), &state.roster.groups[key]);
    let travelling = state.roster.phase(key) == Some(Phase::Travelling);
    if row.carrier.is_none() {
        let free = travelling && !row.is(flag::REAL | flag::ENGAGED);
        ensure(
            row.is(flag::MOVING) == free || (state.is_circling(key) && state.must_keep_flying(key)),
            id,
            "moves when it is held, or stands when it is not",
        )?;
    }
    let Some(plan) = state.roster.plan(key) else { return Ok(()) };
    ensure(!plan.orders.is_empty(), id, "is busy with no order")?;
    ensure(
        plan.cursor as usize + usize::from(travelling) <= plan.steps.len(),
        id,
        "is past the end of its route",
    )?;
    ensure(
        plan.phase != Phase::Starting || row.is(flag::STARTING),
        id,
        "will never begin its order",
    )?;
    let on_its_map =
        |step: &Waypoint| step.place.map == row.map || step.travel.gate_time().is_some();
    let can_travel = row.carrier.is_none()
        && (row.is(flag::REAL) || plan.ahead().first().is_some_and(on_its_map));
    ensure(!travelling || can_travel, id, "is on a route that it cannot follow")?;
    for queued in &plan.orders {
        let listed = |subject| state.orders.subjects().contains(&(subject, id));
        ensure(queued.order.subject().is_none_or(listed), id, "has an order for something gone")?;
        let point = queued.progress.patrol_point();
        let on_lap =
            !matches!(&queued.order.task, Task::Patrol { places } if point >= places.len());
        ensure(on_lap && queued.id.get() <= state.orders.last_id, id, "has an impossible order")?;
    }
    Ok(())
}

fn audit_vehicle(state: &State, key: VehicleKey) -> Result<(), Error> {
    let (id, row) = (state.roster.vehicles.id(key), &state.roster.vehicles[key]);
    let is_really_here = |seat: &Seat| match *seat {
        Seat::Free => true,
        Seat::Member(member) => {
            state.roster.members.holds(member) && state.roster.members[member].vehicle == Some(key)
        }
        Seat::Player(player) => {
            state.roster.players.holds(player) && state.roster.players[player].vehicle == Some(key)
        }
    };
    ensure(row.seats.iter().all(is_really_here), id, "holds someone who is elsewhere")?;
    let driver = state.roster.group_at_wheel(key);
    let in_fleet = |group| state.roster.vehicles_of(group).any(|vehicle| vehicle == key);
    ensure(row.driver == driver && driver.is_none_or(in_fleet), id, "is wrong about its driver")?;
    ensure(row.handle.is_some() == driver.is_none(), id, "is wrongly indexed")?;
    let damage = row.damage.iter().all(|part| *part <= FULL_SHARE) && row.damage[0] < FULL_SHARE;
    ensure(damage && (0.0..=1.0).contains(&row.fuel), id, "has impossible damage or fuel")
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::*;
    use crate::economy::Production;
    use crate::orders::LiftStage;
    use crate::{
        Definition, Economy, GroupId, MapDefinition, OrderId, SiteDefinition, SiteId, World,
    };

    #[test]
    fn the_audit_finds_a_broken_economy_a_lost_timer_and_a_stray_transport() {
        let mut definition = Definition::default();
        definition.maps.push(MapDefinition::new("plain", [100.0; 2]));
        let farm = Economy::default().income("grain", 5.0);
        definition.sites.push(SiteDefinition::new("Farm", [5.0, 5.0]).with_economy(farm));
        let sound = World::new(&definition).unwrap().state;
        assert_eq!(audit(&sound), Ok(()));
        let site = SiteId::new(1).unwrap();
        let fault = |damage: &dyn Fn(&mut State)| {
            let mut state = sound.clone();
            damage(&mut state);
            audit(&state).unwrap_err().to_string()
        };
        let mut overripe = Production::new(sound.now);
        overripe.condition = 2.0;
        assert!(fault(&|it| it.economies.insert(site, overripe.clone())).contains("impossible"));
        assert!(fault(&|it| _ = it.economies.timers.remove(site)).contains("timer"));
        let nowhere = SiteId::new(2).unwrap();
        assert!(
            fault(&|it| it.economies.insert(nowhere, Production::new(it.now))).contains("gone")
        );
        let stray = (GroupId::new(1).unwrap(), LiftStage::Carrying);
        let order = OrderId::new(1).unwrap();
        assert!(fault(&|it| _ = it.orders.lifts.insert(order, stray)).contains("transport"));
    }
}
