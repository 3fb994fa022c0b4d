//! Questions about guns and strikes: what can fire, at what, and from where.

use alife_core::{Place, Point, Span};

use super::State;
use crate::content::{Force, OrdnanceDefinition};
use crate::orders::{Failure, Target};
use crate::roster::{FULL_SHARE, GroupKey, Part, VehicleKey};
use crate::zones::Ban;

/// A target is taken to keep its course for at most this long.
const LONGEST_LEAD: Span = Span::from_secs(90);

/// How ordnance gets to its target.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Delivery {
    Gun,
    Aircraft,
}

/// Where a side believes a target to be.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Aim {
    pub(crate) place: Place,
    pub(crate) velocity: Point,
    pub(crate) is_observed: bool,
}

impl State {
    /// A group's vehicles that have ordnance of this sort, loaded or not.
    pub(crate) fn armed_vehicles(
        &self,
        key: GroupKey,
        delivery: Delivery,
    ) -> impl Iterator<Item = (VehicleKey, &OrdnanceDefinition)> {
        self.roster.vehicles_of(key).filter_map(move |vehicle| {
            let kind = self.roster.kind_of(vehicle);
            let suits = (kind.force == Force::Air) == (delivery == Delivery::Aircraft);
            let works = self.roster.vehicles[vehicle].damage[Part::Turret as usize] < FULL_SHARE;
            let ordnance = kind.ordnance.as_ref().filter(|it| kind.ammunition >= it.cost);
            Some((vehicle, ordnance.filter(|_| suits && works)?))
        })
    }

    /// Those of them that have a shot left.
    pub(crate) fn loaded_vehicles(
        &self,
        key: GroupKey,
        delivery: Delivery,
    ) -> impl Iterator<Item = (VehicleKey, &OrdnanceDefinition)> {
        self.armed_vehicles(key, delivery).filter(|(vehicle, ordnance)| {
            self.roster.vehicles[*vehicle].ammunition >= ordnance.cost
        })
    }

    /// The ordnance of the first vehicle that could fire now, or else why none can.
    pub(crate) fn ready_ordnance(
        &self,
        key: GroupKey,
        delivery: Delivery,
    ) -> Result<&OrdnanceDefinition, Failure> {
        self.armed_vehicles(key, delivery).next().ok_or(Failure::Unarmed)?;
        let (_, ordnance) =
            self.loaded_vehicles(key, delivery).next().ok_or(Failure::NoAmmunition)?;
        let can_act = self.roster.members_of(key).any(|it| self.roster.members[it].health > 0);
        let has_truce = self.truces.until(self.roster.groups.id(key)).is_some();
        if can_act && !has_truce { Ok(ordnance) } else { Err(Failure::OutOfAction) }
    }

    /// The guns that are loaded and can hit a place, or else why there are none.
    pub(crate) fn guns_bearing(
        &self,
        key: GroupKey,
        at: Place,
    ) -> Result<impl Iterator<Item = (VehicleKey, &OrdnanceDefinition)>, Failure> {
        self.ready_ordnance(key, Delivery::Gun)?;
        let here = self.group_place(key);
        [here, at].into_iter().try_for_each(|place| self.check_may_hit(key, place))?;
        let metres = here.distance(at);
        let reaches = move |(_, gun): &(VehicleKey, &OrdnanceDefinition)| {
            (gun.least_range..=gun.range).contains(&metres)
        };
        let mut guns = self.loaded_vehicles(key, Delivery::Gun).filter(reaches).peekable();
        guns.peek().ok_or(Failure::OutOfRange)?;
        Ok(guns)
    }

    /// The ordnance with which a group would strike a place, or else why it cannot.
    pub(crate) fn ordnance_to_strike(
        &self,
        key: GroupKey,
        at: Place,
    ) -> Result<&OrdnanceDefinition, Failure> {
        let ordnance = self.ready_ordnance(key, Delivery::Aircraft)?;
        self.check_may_hit(key, at)?;
        if at.map == self.roster.groups[key].map { Ok(ordnance) } else { Err(Failure::OutOfRange) }
    }

    fn check_may_hit(&self, key: GroupKey, place: Place) -> Result<(), Failure> {
        let mut zones = self.zones_banning(Ban::Fighting, self.roster.groups[key].side);
        if zones.any(|zone| zone.contains(place)) { Err(Failure::Forbidden) } else { Ok(()) }
    }

    /// Where a group's side believes a target to be now. Nothing in the air can be aimed at.
    pub(crate) fn aim(&self, key: GroupKey, target: Target) -> Result<Aim, Failure> {
        let entity = match target {
            Target::Place(place) => {
                return Ok(Aim { place, velocity: Point::default(), is_observed: false });
            }
            Target::Contact(entity) => entity,
        };
        let known = self.knowledge.contacts.get((entity, self.roster.groups[key].side));
        let contact = known.map(|row| &row.contact).filter(|it| !it.airborne);
        let contact = contact.ok_or(Failure::NoTarget)?;
        let last = Aim {
            place: contact.place,
            velocity: contact.velocity,
            is_observed: contact.is_current(self.now),
        };
        let place = self.lead(last, self.now - contact.seen);
        // A course that nobody has confirmed for a while says little about the next minute.
        let velocity = if last.is_observed { last.velocity } else { Point::default() };
        Ok(Aim { place, velocity, ..last })
    }

    /// Where a target will be after some time, if it keeps its course.
    pub(crate) fn lead(&self, aim: Aim, span: Span) -> Place {
        let point = aim.place.point + aim.velocity * span.min(LONGEST_LEAD).as_secs_f64();
        self.catalogue.nearest_allowed(Place::new(aim.place.map, point))
    }

    /// Where a strike leads: to where its aircraft let go, or with a heading, out for another pass.
    pub(crate) fn strike_goal(
        &self,
        key: GroupKey,
        target: Target,
        away: Option<u16>,
    ) -> Option<(Place, f64)> {
        let (aim, (_, ordnance)) =
            (self.aim(key, target).ok()?, self.loaded_vehicles(key, Delivery::Aircraft).next()?);
        let Some(heading) = away else { return Some((aim.place, ordnance.range)) };
        let out = f64::from(self.roster.groups[key].speed) * ordnance.interval.as_secs_f64() / 2.0;
        // One that flies on over the target has come that much of the way already.
        let metres = if self.least_speed(key) > 0.0 {
            out.max(ordnance.range)
        } else {
            ordnance.range + out
        };
        let point = aim.place.point + Point::from_heading(heading.into()) * metres;
        Some((self.catalogue.nearest_allowed(Place::new(aim.place.map, point)), 0.0))
    }

    /// The shots that a group's vehicles have left, and the most that they can carry.
    pub(crate) fn shots(&self, key: GroupKey) -> (u32, u32) {
        let armed = self
            .armed_vehicles(key, Delivery::Gun)
            .chain(self.armed_vehicles(key, Delivery::Aircraft));
        armed.fold((0, 0), |(left, most), (vehicle, ordnance)| {
            let shots = |rounds: u16| u32::from(rounds / ordnance.cost);
            let full = self.roster.kind_of(vehicle).ammunition;
            (left + shots(self.roster.vehicles[vehicle].ammunition), most + shots(full))
        })
    }

    pub(crate) fn lacks_ordnance(&self, key: GroupKey) -> bool {
        let (left, most) = self.shots(key);
        left < most
    }
}
