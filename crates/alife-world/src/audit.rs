//! Checking every invariant: for tests, for a suspicious host, and for each load.

use alloc::format;

use crate::orders::Phase;
use crate::roster::{GroupKey, GroupRow, Seat, VehicleKey, WHOLE, flag};
use crate::{Census, Entity, Error, Loot, SideId, Task, Waypoint, World};

fn ensure(holds: bool, entity: impl Into<Entity>, fault: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Inconsistent(format!("{} {fault}", entity.into()))) }
}

impl World {
    /// Checks that members and goods add up, and that every link leads somewhere. It reads
    /// everything.
    pub fn audit(&self) -> Result<(), Error> {
        let mut census = [Census::default(); SideId::LIMIT];
        for key in self.groups.keys() {
            self.audit_group(key)?;
            self.audit_orders(key)?;
            let (row, side) = (&self.groups[key], self.groups[key].side.index());
            census[side].groups += 1;
            census[side].members += u64::from(row.size);
        }
        self.vehicles.keys().try_for_each(|key| self.audit_vehicle(key))?;
        for key in self.players.keys() {
            let seated = |v: VehicleKey| {
                self.vehicles.holds(v) && self.vehicles[v].seats.contains(&Seat::Player(key))
            };
            ensure(
                self.players[key].vehicle.is_none_or(seated),
                self.players.id(key),
                "has no seat in their vehicle",
            )?;
        }
        let members = self.posts.keys().chain(self.kits.keys()).chain(self.recoveries.keys());
        let groups = self.leases.keys().chain(self.truces.keys()).chain(self.detours.keys());
        let named = (members.map(|id| Entity::from(*id)))
            .chain(groups.map(|id| Entity::from(*id)))
            .chain(self.pylons.keys().map(|id| Entity::from(*id)))
            .chain(self.attachments.held.keys().copied().filter(|it| self.loot_of(*it).is_none()))
            .chain(
                self.wanted.iter().flat_map(|(subject, group)| [*subject, Entity::from(*group)]),
            );
        for entity in named {
            ensure(self.contains(entity), entity, "is gone, but something still names it")?;
        }
        for Loot { holder, .. } in self.loot() {
            let is_body = matches!(holder, Entity::Member(_) | Entity::Vehicle(_));
            let is_loot = is_body && !self.contains(holder) && self.goods(holder).next().is_some();
            ensure(is_loot, holder, "is listed as loot, but is no corpse or wreck with goods")?;
        }
        self.audit_goods()?;
        let (ledger, alive) = (&self.ledger, self.members.len() as u64);
        let enrolled: u64 = census.iter().map(|side| side.members).sum();
        if census != self.census || enrolled != alive {
            return Err(Error::Inconsistent(format!(
                "{alive} members live, and {enrolled} are in groups"
            )));
        }
        let (created, dead, removed) = (ledger.created(), ledger.dead(), ledger.removed());
        if created != alive + dead + removed {
            let sums = format!(
                "{created} members were created, but {alive} live, {dead} died and {removed} were removed"
            );
            return Err(Error::Inconsistent(sums));
        }
        Ok(())
    }

    fn audit_group(&self, key: GroupKey) -> Result<(), Error> {
        let (id, row) = (self.groups.id(key), &self.groups[key]);
        ensure(
            row.size > 0 && self.roll(key).count() == usize::from(row.size),
            id,
            "has the wrong size",
        )?;
        for member in self.roll(key) {
            let (id, member_row) = (self.members.id(member), &self.members[member]);
            ensure(
                self.members.holds(member) && member_row.group == key,
                id,
                "is on another group's roll",
            )?;
            let seated = |v: VehicleKey| {
                self.vehicles.holds(v) && self.aboard(v).filter(|m| *m == member).count() == 1
            };
            ensure(member_row.vehicle.is_none_or(seated), id, "has no seat in its vehicle")?;
            let down = member_row.health == 0;
            let sound = member_row.health <= WHOLE
                && (!down || (member_row.essential() && self.recoveries.contains_key(&id)));
            ensure(sound, id, "has an impossible health")?;
        }
        ensure(
            self.fleet(key).all(|v| self.vehicles.holds(v) && self.vehicles[v].driver == Some(key)),
            id,
            "has another's vehicle",
        )?;
        let seating = (row.carrier, row.speed, row.is(flag::SHORT_OF_SEATS));
        ensure(self.derive_seating(key) == seating, id, "is wrong about its seats")?;
        ensure(self.is_mixed(key) == row.is(flag::MIXED), id, "is wrong about its company")?;
        let course = |row: &GroupRow| (row.map, row.leg, row.is(flag::MOVING));
        let with = |carrier: GroupKey| {
            self.groups[carrier].is(flag::CARRYING) && course(&self.groups[carrier]) == course(row)
        };
        ensure(row.carrier.is_none_or(with), id, "is not where its carrier is")?;
        let posted = self.roll(key).any(|member| self.posts.contains_key(&self.members.id(member)))
            || self.fleet(key).any(|vehicle| self.vehicles[vehicle].posted);
        ensure(!(posted && row.is(flag::MOVING)), id, "has moved off, but not from its posts")?;
        let indexed =
            row.handle.and_then(|handle| self.maps[row.map.index()].groups.position(handle));
        let near = |[x, y]: [f32; 2]| {
            row.leg.at(self.now).distance([x.into(), y.into()].into()) <= crate::travel::SLACK
        };
        ensure(indexed.is_some_and(near), id, "is far from its anchor")
    }

    fn audit_orders(&self, key: GroupKey) -> Result<(), Error> {
        let (id, row) = (self.groups.id(key), &self.groups[key]);
        let travelling = self.phase(key) == Some(Phase::Travelling);
        if row.carrier.is_none() {
            let free = travelling && !row.is(flag::REAL | flag::ENGAGED);
            ensure(
                row.is(flag::MOVING) == free,
                id,
                "moves when it is held, or stands when it is not",
            )?;
        }
        let Some(plan) = self.plan(key) else { return Ok(()) };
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
            let listed = |subject| self.wanted.contains(&(subject, id));
            ensure(
                queued.order.task.subject().is_none_or(listed),
                id,
                "has an order for something gone",
            )?;
            let on_lap = !matches!(&queued.order.task, Task::Patrol { places: points } if queued.mark >= points.len() as u64);
            ensure(on_lap && queued.id.get() <= self.last_order, id, "has an impossible order")?;
        }
        Ok(())
    }

    fn audit_vehicle(&self, key: VehicleKey) -> Result<(), Error> {
        let (id, row) = (self.vehicles.id(key), &self.vehicles[key]);
        let rightful = |seat: &Seat| match *seat {
            Seat::Free => true,
            Seat::Member(member) => {
                self.members.holds(member) && self.members[member].vehicle == Some(key)
            }
            Seat::Player(player) => {
                self.players.holds(player) && self.players[player].vehicle == Some(key)
            }
        };
        ensure(row.seats.iter().all(rightful), id, "holds someone who is elsewhere")?;
        let driver = match row.seats.first() {
            Some(Seat::Member(member)) => Some(self.members[*member].group),
            _ => None,
        };
        let in_fleet = |group| self.fleet(group).any(|vehicle| vehicle == key);
        ensure(
            row.driver == driver && driver.is_none_or(in_fleet),
            id,
            "is wrong about its driver",
        )?;
        ensure(row.handle.is_some() == driver.is_none(), id, "is wrongly indexed")?;
        let damage = row.damage.iter().all(|part| *part <= WHOLE) && row.damage[0] < WHOLE;
        ensure(damage && (0.0..=1.0).contains(&row.fuel), id, "has impossible damage or fuel")
    }
}
