//! Building a world from its records, trusting none of them.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::format::*;
use super::remap::{Missing, Remap, Translation};
use crate::calendar::Calendar;
use crate::error::check_metres;
use crate::orders::{Lease, Phase, Plan, Queued};
use crate::players::PlayerRow;
use crate::relations::check_relation;
use crate::roster::{GroupKey, GroupRow, MemberRow, Seat, VehicleKey, VehicleRow, WHOLE, flag};
use crate::sites::SiteRow;
use crate::storage::{Key, Row, Table};
use crate::travel::Leg;
use crate::world::Timer;
use crate::{Error, Order, Place, SideId, SiteId, Waypoint, World, WorldTime, Zone};

fn ensure(holds: bool, fault: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Inconsistent(fault.into())) }
}

fn blank_table<T: Row>(layout: &Layout, rows: usize) -> Result<Table<T>, Error> {
    let table =
        Table::with_layout(&layout.stamps, &layout.free).filter(|table| table.len() == rows);
    table.ok_or_else(|| Error::Inconsistent(format!("its {} do not match their slots", T::PLURAL)))
}

/// A blank table, and the key of each saved row.
fn keyed<'a, T: Row, R>(
    saved: &'a TableRecord<R>,
) -> Result<(Table<T>, Vec<(Key<T>, &'a R)>), Error> {
    let table = blank_table(&saved.layout, saved.rows.len())?;
    let rows = table.keys().zip(&saved.rows).collect();
    Ok((table, rows))
}

fn live<T: Row>(table: &Table<T>, slot: u32) -> Result<Key<T>, Error> {
    let key = Some(Key::at(slot)).filter(|key| table.holds(*key));
    key.ok_or_else(|| Error::Inconsistent(format!("it links to {} that are gone", T::PLURAL)))
}

struct Content<'a> {
    sides: Translation<'a>,
    factions: Translation<'a>,
    classes: Translation<'a>,
    vehicles: Translation<'a>,
    templates: Translation<'a>,
}

impl Content<'_> {
    fn side(&self, saved: Option<u8>) -> Result<Option<SideId>, Error> {
        Ok(saved
            .map(|side| self.sides.get(side))
            .transpose()?
            .and_then(|side| SideId::from_index(side.into())))
    }
}

impl World {
    /// A new world with this one's definition and a record's state.
    ///
    /// With the [`ResumeRecord`] it goes on exactly as the saved one would have. Without, it is a
    /// restart: real groups are virtual where they were last reported, no fight holds anyone, players
    /// are offline, and routes that were being planned are asked for again.
    ///
    /// Sites that the definition has gained are added. Names that it has lost must be in `remap`.
    pub fn restore(
        &self,
        record: &WorldRecord,
        resume: Option<&ResumeRecord>,
        remap: &Remap,
    ) -> Result<Self, Error> {
        let mut world = Self::blank(Arc::clone(&self.catalogue), record.settings.clone())?;
        world.asks_for_routes = self.asks_for_routes;
        let missing = Missing::default();
        let content = self.translate(record, remap, &missing)?;
        world.load_totals(record, &content)?;
        let dropped_sites = world.load_places(record, &content, remap)?;
        world.load_players(record, &content)?;
        let fleets = world.load_groups(record, &content)?;
        world.load_vehicles(record, &content, &fleets)?;
        world.load_sparse_tables(record)?;
        world.load_work(resume)?;
        world.audit()?;
        dropped_sites.into_iter().try_for_each(|site| world.remove_site(site))?;
        for site in &self.catalogue.sites {
            if !world.site_names.contains_key(&site.name) && !world.razed.contains(&site.name) {
                world.found_site(site, true)?;
            }
        }
        if resume.is_none() {
            world.restart()?;
        }
        Ok(world)
    }

    fn defines_site(&self, names: &BTreeSet<&str>, name: &str, remap: &Remap) -> Option<String> {
        let present = Some(name).filter(|name| names.contains(name));
        present
            .or(remap.get(name).filter(|new| new.is_empty() || names.contains(new)))
            .map(String::from)
    }

    fn defined_sites(&self) -> BTreeSet<&str> {
        self.catalogue.sites.iter().map(|site| site.name.as_str()).collect()
    }

    fn translate<'a>(
        &self,
        record: &'a WorldRecord,
        remap: &Remap,
        missing: &'a Missing,
    ) -> Result<Content<'a>, Error> {
        let (saved, catalogue) = (&record.content, &*self.catalogue);
        let content = Content {
            sides: Translation::new(&saved.sides, &catalogue.sides, remap, missing),
            factions: Translation::new(&saved.factions, &catalogue.factions, remap, missing),
            classes: Translation::new(&saved.classes, &catalogue.classes, remap, missing),
            vehicles: Translation::new(&saved.vehicles, &catalogue.vehicles, remap, missing),
            templates: Translation::new(&saved.templates, &catalogue.templates, remap, missing),
        };
        // Places hold their map's id, so maps can be added only after the ones that were saved.
        let maps = Translation::new(&saved.maps, &catalogue.maps, remap, missing);
        for (at, name) in saved
            .maps
            .iter()
            .enumerate()
            .filter(|(at, _)| maps.lookup(*at).map(usize::from) != Some(*at))
        {
            missing.borrow_mut().insert(format!("map `{name}` as map {}", at + 1));
        }
        for group in &record.groups.rows {
            content.templates.need(group.template)?;
            content.factions.need(group.faction)?;
        }
        record.members.iter().try_for_each(|member| content.classes.need(member.class))?;
        record.vehicles.rows.iter().try_for_each(|vehicle| content.vehicles.need(vehicle.kind))?;
        let sides = (record.vehicles.rows.iter().map(|vehicle| vehicle.side))
            .chain(record.players.rows.iter().map(|player| player.side))
            .chain(record.sites.rows.iter().map(|site| site.owner));
        sides.flatten().try_for_each(|side| content.sides.need(side))?;
        let defined = self.defined_sites();
        let lost = |site: &&SiteRecord| {
            site.defined && self.defines_site(&defined, &site.name, remap).is_none()
        };
        missing.borrow_mut().extend(
            record.sites.rows.iter().filter(lost).map(|site| format!("site `{}`", site.name)),
        );
        let missing = missing.take();
        if missing.is_empty() {
            Ok(content)
        } else {
            Err(Error::MissingContent(missing.into_iter().collect()))
        }
    }

    fn load_totals(&mut self, record: &WorldRecord, content: &Content<'_>) -> Result<(), Error> {
        let (saved, ledger) = (&record.ledger, &mut self.ledger);
        let counts = saved.created.iter().chain(&saved.removed).chain([
            &saved.dead,
            &saved.groups_created,
            &record.last_order,
        ]);
        ensure(
            { counts }.all(|count| *count <= alife_core::MAX_ID),
            "a count is impossibly large",
        )?;
        ledger.created.iter_mut().zip(&saved.created).for_each(|(count, saved)| *count = *saved);
        ledger.removed.iter_mut().zip(&saved.removed).for_each(|(count, saved)| *count = *saved);
        (ledger.dead, ledger.groups_created, self.last_order) =
            (saved.dead, saved.groups_created, record.last_order);
        let (read, reading) = record.calendar;
        ensure(
            read <= record.now && record.now.as_micros() <= u64::MAX / 2,
            "its clock is impossible",
        )?;
        (self.now, self.calendar) = (record.now, Calendar { read, reading });
        self.measure_ranges();
        let side =
            |saved| content.sides.lookup(saved).and_then(|side| SideId::from_index(side.into()));
        for (from, grades) in record.relations.iter().enumerate() {
            for (to, grade) in grades.iter().enumerate() {
                check_relation(*grade)?;
                // Two sides that were remapped to one must not be at war with themselves.
                if let Some((one, other)) =
                    side(from).zip(side(to)).filter(|(one, other)| one != other || from == to)
                {
                    self.relations.set(one, other, *grade);
                }
            }
        }
        for (at, role) in record.content.roles.iter().enumerate() {
            ensure(usize::from(self.role_number(Some(role))?) == at + 1, "it names a role twice")?;
        }
        Ok(())
    }

    /// Sites and zones. Gives the sites that the remap removes.
    fn load_places(
        &mut self,
        record: &WorldRecord,
        content: &Content<'_>,
        remap: &Remap,
    ) -> Result<Vec<SiteId>, Error> {
        let (sites, zones, mut dropped);
        ((self.sites, sites), (self.zones, zones), dropped) =
            (keyed(&record.sites)?, keyed(&record.zones)?, Vec::new());
        let catalogue = Arc::clone(&self.catalogue);
        let defined = catalogue.sites.iter().map(|site| site.name.as_str()).collect();
        for (key, saved) in sites {
            self.check_place(saved.place)?;
            check_metres("a site's radius", saved.radius)?;
            let renamed = self.defines_site(&defined, &saved.name, remap).filter(|_| saved.defined);
            let removed = renamed.as_deref() == Some("");
            let name = renamed.filter(|_| !removed).unwrap_or_else(|| saved.name.clone());
            if self.site_names.contains_key(&name) {
                return Err(Error::NameTaken { what: "site", name });
            }
            self.sites[key] = SiteRow {
                name,
                kind: saved.kind.clone(),
                place: saved.place,
                radius: saved.radius,
                owner: content.side(saved.owner)?,
                owned_since: saved.owned_since,
                defined: saved.defined && !removed,
                handle: None,
            };
            self.index_site(key);
            dropped.extend(removed.then(|| self.sites.id(key)));
        }
        for (key, saved) in zones {
            let present = |side: &String| {
                remap.get(side).filter(|_| catalogue.side(side).is_err()).unwrap_or(side).into()
            };
            let sides = saved.sides.iter().map(present).collect();
            let zone = Zone {
                centre: saved.centre,
                radius: saved.radius,
                bans: saved.bans.clone(),
                sides,
            };
            self.check_zone(&zone)?;
            self.zones[key] = zone;
        }
        self.razed =
            record.razed.iter().map(|name| remap.get(name).unwrap_or(name).into()).collect();
        Ok(dropped)
    }

    fn load_players(&mut self, record: &WorldRecord, content: &Content<'_>) -> Result<(), Error> {
        let players;
        (self.players, players) = keyed(&record.players)?;
        for (key, saved) in players {
            saved.place.into_iter().try_for_each(|place| self.check_place(place))?;
            saved.standing.iter().try_for_each(|(_, grade)| check_relation(*grade))?;
            let known =
                |(side, grade): &(u8, f64)| Some((content.side(Some(*side)).ok()??, *grade));
            self.players[key] = PlayerRow {
                name: saved.name.clone(),
                side: content.side(saved.side)?,
                online: saved.online,
                place: saved.place,
                vehicle: None,
                standing: saved.standing.iter().filter_map(known).collect(),
            };
        }
        Ok(())
    }

    /// Gives each driven vehicle's slot with its group, in the order of their columns.
    fn load_groups(
        &mut self,
        record: &WorldRecord,
        content: &Content<'_>,
    ) -> Result<Vec<(GroupKey, u32)>, Error> {
        let groups;
        (self.groups, groups) = keyed(&record.groups)?;
        Self::room_to_index("groups", groups.len())?;
        self.members = blank_table(&record.member_layout, record.members.len())?;
        let mut seen = alloc::vec![false; record.member_layout.stamps.len()];
        let (mut members, mut fleets) = (record.members.iter(), Vec::new());
        for (key, saved) in groups {
            self.groups[key] = self.group_row(saved, content)?;
            self.census[self.groups[key].side.index()].groups += 1;
            fleets.extend(saved.fleet.iter().map(|slot| (key, *slot)));
            let mut last = None;
            for member in members.by_ref().take(saved.size.into()) {
                let member_key = live(&self.members, member.slot)?;
                ensure(
                    !core::mem::replace(&mut seen[member.slot as usize], true),
                    "a member is in it twice",
                )?;
                ensure(member.wounds <= WHOLE, "a member has impossible wounds")?;
                self.members[member_key] = MemberRow {
                    class: content.classes.get(member.class)?,
                    health: WHOLE - member.wounds,
                    ammunition: member.ammunition,
                    rank: member.rank,
                    traits: member.traits,
                    ..MemberRow::default()
                };
                self.enrol(key, member_key, last.replace(member_key));
            }
            ensure(last.is_some(), "a group has no members")?;
        }
        ensure(members.next().is_none(), "a member has no group")?;
        Ok(fleets)
    }

    fn group_row(&self, saved: &GroupRecord, content: &Content<'_>) -> Result<GroupRow, Error> {
        let (to, end) = saved.leg.unwrap_or((saved.place.point, saved.since));
        let leg = Leg { from: saved.place.point, to, start: saved.since, end };
        self.check_pose(crate::Pose::new(saved.place, 0.0, saved.heading.into()))?;
        self.check_place(Place::new(saved.place.map, to))?;
        ensure(
            leg.start <= self.now && saved.leg.is_none_or(|_| end > self.now),
            "a leg is out of its time",
        )?;
        ensure(
            usize::from(saved.role) <= self.roles.entries().len(),
            "it uses a role that it does not name",
        )?;
        Self::room_in(saved.size.into())?;
        let faction = content.factions.get(saved.faction)?;
        let mut row = GroupRow {
            leg,
            map: saved.place.map,
            side: self.catalogue.side(&self.catalogue.factions[faction].side)?,
            template: content.templates.get(saved.template)?,
            plan: saved
                .plan
                .as_ref()
                .map(|plan| self.plan_from(plan, saved.place).map(Into::into))
                .transpose()?,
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

    fn plan_from(&self, saved: &PlanRecord, here: Place) -> Result<Plan, Error> {
        let orders = saved.orders.iter().map(|saved| {
            let OrderRecord { id, pace, radius, repeats, temporary, stock, mark, .. } = *saved;
            Queued {
                id,
                order: Order { task: saved.task.clone(), pace, radius, repeats, temporary },
                mark,
                stock,
            }
        });
        let steps: Vec<_> = saved
            .steps
            .iter()
            .map(|&(place, travel, stop)| Waypoint { place, travel, stop })
            .collect();
        ensure(
            !saved.orders.is_empty() && saved.cursor as usize <= steps.len(),
            "a group's orders make no sense",
        )?;
        ensure(saved.lap.max(saved.fruitless) < u16::MAX / 2, "a patrol's count is impossible")?;
        self.check_route(steps.first().map_or(here, |step| step.place), &steps)?;
        Ok(Plan {
            phase: saved.phase,
            wake: saved.wake.unwrap_or(WorldTime::NEVER),
            steps,
            cursor: saved.cursor,
            end: saved.end,
            lap: saved.lap,
            fruitless: saved.fruitless,
            ..Plan::new(orders.collect())
        })
    }

    fn load_vehicles(
        &mut self,
        record: &WorldRecord,
        content: &Content<'_>,
        fleets: &[(GroupKey, u32)],
    ) -> Result<(), Error> {
        let vehicles;
        (self.vehicles, vehicles) = keyed(&record.vehicles)?;
        Self::room_to_index("vehicles", vehicles.len())?;
        for &(key, saved) in &vehicles {
            saved.pose.into_iter().try_for_each(|pose| self.check_pose(pose))?;
            ensure((1..=255).contains(&saved.seats.len()), "a vehicle has no seats, or too many")?;
            let kind = content.vehicles.get(saved.kind)?;
            let mut seats = saved
                .seats
                .iter()
                .map(|seat| self.seat_from(*seat, key))
                .collect::<Result<Vec<_>, _>>()?;
            // A patch may add seats, but one that takes them away throws nobody out.
            seats.resize(seats.len().max(self.catalogue.vehicles[kind].seats.into()), Seat::Free);
            let blank = VehicleRow::default();
            self.vehicles[key] = VehicleRow {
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
            self.list_vehicle(key);
        }
        for &(group, slot) in fleets {
            let key = live(&self.vehicles, slot)?;
            ensure(self.vehicles[key].driver.is_none(), "a vehicle is driven twice")?;
            self.hitch(key, group);
        }
        for (key, _) in vehicles {
            if self.vehicles[key].driver.is_none() {
                ensure(self.vehicles[key].posted, "a parked vehicle is nowhere")?;
                self.index_parked(key);
            }
        }
        Ok(())
    }

    fn seat_from(&mut self, saved: SeatRecord, vehicle: VehicleKey) -> Result<Seat, Error> {
        let (seat, before) = match saved {
            SeatRecord::Free => (Seat::Free, None),
            SeatRecord::Member(slot) => {
                let member = live(&self.members, slot)?;
                (Seat::Member(member), self.members[member].vehicle.replace(vehicle))
            }
            SeatRecord::Player(slot) => {
                let player = live(&self.players, slot)?;
                (Seat::Player(player), self.players[player].vehicle.replace(vehicle))
            }
        };
        ensure(before.is_none(), "someone is in two seats").map(|()| seat)
    }

    fn load_sparse_tables(&mut self, record: &WorldRecord) -> Result<(), Error> {
        for saved in &record.attachments {
            self.set_key(saved.entity, saved.key.clone())?;
            self.set_data(saved.entity, saved.data.clone())?;
            for (good, count) in &saved.goods {
                self.add_goods(saved.entity, good, i64::try_from(*count).unwrap_or(i64::MAX))?;
            }
        }
        for &(member, pose) in &record.posts {
            self.check_pose(pose)?;
            let group = self.members[self.members.find(member)?].group;
            self.groups[group].set(flag::POSTED, true);
        }
        for (group, holder, until) in &record.leases {
            self.grant(*group, Lease { holder: holder.clone(), until: *until });
        }
        record
            .detours
            .iter()
            .filter_map(|(_, detour)| detour.via)
            .try_for_each(|via| self.check_place(via))?;
        self.posts = record.posts.iter().copied().collect();
        self.kits = record.kits.iter().cloned().collect();
        self.pylons = record.pylons.iter().cloned().collect();
        self.truces = record.truces.iter().copied().collect();
        self.recoveries = record.recoveries.iter().copied().collect();
        self.detours = record.detours.iter().copied().collect();
        self.timers.extend(self.truces.iter().map(|(group, until)| (*until, Timer::Truce(*group))));
        self.timers.extend(
            self.recoveries.iter().map(|(member, until)| (*until, Timer::Recovery(*member))),
        );
        Ok(())
    }

    /// Works out what follows from the rest, and takes up the work in hand.
    fn load_work(&mut self, resume: Option<&ResumeRecord>) -> Result<(), Error> {
        for key in self.groups.slots() {
            if self.groups.holds(key) {
                self.take_up_group(key, resume.is_some())?;
            }
        }
        let Some(resume) = resume else { return Ok(()) };
        for group in &resume.engaged {
            let key = self.groups.find(*group)?;
            self.groups[key].set(flag::ENGAGED, true);
        }
        for &(group, contact) in &resume.contacts {
            let key = self.groups.find(group)?;
            self.groups[key].contact = Some(contact);
        }
        for key in
            resume.starting.iter().filter_map(|group| self.groups.get(*group)).collect::<Vec<_>>()
        {
            self.groups[key].set(flag::STARTING, true);
        }
        self.starting = resume.starting.iter().copied().collect();
        self.route_requests = resume.route_requests.iter().copied().collect();
        self.events = resume.events.clone();
        Ok(())
    }

    fn take_up_group(&mut self, key: GroupKey, resuming: bool) -> Result<(), Error> {
        let (group, (carrier, speed, short)) = (self.groups.id(key), self.derive_seating(key));
        carrier.into_iter().for_each(|carrier| self.groups[carrier].set(flag::CARRYING, true));
        for queued in self.groups[key].plan.iter().flat_map(|plan| &plan.orders) {
            self.check_order(&queued.order)?;
            self.wanted.extend(queued.order.task.subject().map(|subject| (subject, group)));
        }
        let row = &mut self.groups[key];
        (row.carrier, row.speed) = (carrier, speed);
        row.set(flag::SHORT_OF_SEATS, short);
        let leg_speed = row.leg.speed();
        self.note_mixing(key);
        self.keep_up(key, leg_speed);
        self.index_group(key);
        // Everyone looks at the next second, so nobody has planned without it.
        self.groups[key].set(flag::UNANNOUNCED, false);
        if !resuming {
            match self.phase(key) {
                Some(Phase::Starting | Phase::WantsRoute | Phase::AwaitsRoute) => {
                    self.interrupt(key)
                }
                // Until `restart` lets it go, which it can do only once its passengers are known.
                Some(Phase::Travelling) if !self.groups[key].is(flag::MOVING) => {
                    self.groups[key].set(flag::ENGAGED, true)
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn restart(&mut self) -> Result<(), Error> {
        for player in self.players().map(|player| player.id()).collect::<Vec<_>>() {
            self.disconnect_player(player)?;
        }
        for vehicle in self.vehicles().filter(|v| v.is_real()).map(|v| v.id()).collect::<Vec<_>>() {
            self.set_vehicle_real(vehicle, false)?;
        }
        for group in self
            .groups()
            .filter(|g| g.is_real() || g.is_engaged())
            .map(|g| g.id())
            .collect::<Vec<_>>()
        {
            self.set_real(group, false)?;
            self.set_engaged(group, false)?;
        }
        self.route_requests.clear();
        self.events.clear();
        Ok(())
    }
}
