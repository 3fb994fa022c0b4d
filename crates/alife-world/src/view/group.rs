//! Reading a group.

use alife_core::{Place, Point, Pose, WorldTime};

use super::handles::{Group, Member, Vehicle};
use crate::content::{ClassDefinition, FactionDefinition, Force, VehicleDefinition};
use crate::entity::{OrderId, SideId};
use crate::orders::{Activity, Controller, Diversion, Order, Phase, Travel, Waypoint};
use crate::roster::flag;

impl<'a> Group<'a> {
    /// Where it is; if it is real, where its leader was last reported.
    #[inline]
    pub fn place(self) -> Place {
        self.state.group_place(self.key)
    }

    /// Where it is, how high its first vehicle is, and which way it faces.
    pub fn pose(self) -> Pose {
        let height = self.vehicles().next().map_or(0.0, |vehicle| vehicle.pose().height);
        Pose::new(self.place(), height, self.state.roster.heading(self.key))
    }

    /// Its virtual velocity in metres a second.
    pub fn velocity(self) -> Point {
        let leg = self.row().leg;
        let seconds = (leg.end - leg.start).as_secs_f64();
        if seconds > 0.0 {
            (leg.to - leg.from) * (1.0 / seconds)
        } else {
            self.state.velocity_after_halt(self.key)
        }
    }

    /// Its speed on the best ground: its slowest vehicle's, or on foot if anyone lacks a seat.
    pub fn speed(self) -> f64 {
        let speed = f64::from(self.row().speed);
        if self.row().is(flag::SHORT_OF_SEATS) {
            speed.min(self.state.roster.walking_speed(self.key))
        } else {
            speed
        }
    }

    /// Its side.
    #[inline]
    pub fn side(self) -> SideId {
        self.row().side
    }

    /// Its faction.
    pub fn faction(self) -> &'a FactionDefinition {
        &self.state.catalogue.factions[self.row().faction]
    }

    /// The name of the template that it was made from.
    pub fn template(self) -> &'a str {
        &self.state.catalogue.templates[self.row().template].definition.name
    }

    /// What stock behaviour should do with it.
    pub fn role(self) -> Option<&'a str> {
        Some(&self.state.roster.roles[self.row().role.checked_sub(1)?])
    }

    /// How many members it has.
    pub fn size(self) -> usize {
        self.row().size.into()
    }

    /// Its members, the leader first.
    pub fn members(self) -> impl Iterator<Item = Member<'a>> + Clone {
        self.state.roster.members_of(self.key).map(move |key| Member { state: self.state, key })
    }

    /// Its leader.
    pub fn leader(self) -> Member<'a> {
        let key = self.row().leader.expect("a group ends with its last member");
        Member { state: self.state, key }
    }

    /// The vehicles that it drives, in the order of their column.
    pub fn vehicles(self) -> impl Iterator<Item = Vehicle<'a>> + Clone {
        self.state.roster.vehicles_of(self.key).map(move |key| Vehicle { state: self.state, key })
    }

    /// The group in whose vehicles all of this one ride.
    pub fn carrier(self) -> Option<Self> {
        self.row().carrier.map(|key| Group { state: self.state, key })
    }

    /// Whether it sits in a vehicle that it does not drive, or has others in one that it does.
    #[inline]
    pub fn shares_vehicles(self) -> bool {
        self.row().is(flag::SHARES_VEHICLES)
    }

    /// The groups that it carries.
    pub fn passengers(self) -> impl Iterator<Item = Group<'a>> {
        self.state.roster.carried_groups(self.key).map(move |key| Group { state: self.state, key })
    }

    /// Its kind of force: of its vehicles' kinds, the one that comes last in [`Force`].
    pub fn force(self) -> Force {
        self.vehicles().map(|vehicle| vehicle.kind().force).max().unwrap_or(Force::Infantry)
    }

    /// Its way of moving: its leader's, or that of its fastest vehicle, which is the most bound to
    /// good ground.
    pub fn mode(self) -> &'a str {
        mode_of(self.vehicles().map(Vehicle::kind), self.leader().class())
    }

    /// Whether the host owns it.
    #[inline]
    pub fn is_real(self) -> bool {
        self.row().is(flag::REAL)
    }

    /// Whether any of its members is not down.
    pub fn can_act(self) -> bool {
        self.state.roster.recoveries.is_empty()
            || self.members().any(|member| member.health() > 0.0)
    }

    /// Whether it has a boat or an aircraft that cannot move or cannot seat all of it, so that it
    /// goes nowhere until it gets out.
    pub fn is_stranded(self) -> bool {
        let is_stuck = |vehicle| self.state.vehicle_speed(vehicle) == 0.0;
        let has_room = |it: Vehicle<'_>| {
            !it.is_locked() && !it.kind().drone && it.seats().any(|seat| seat.is_none())
        };
        let leaves_some = self.row().is(flag::SHORT_OF_SEATS) && !self.vehicles().any(has_room);
        !self.force().is_land()
            && (leaves_some || self.state.roster.vehicles_of(self.key).any(is_stuck))
    }

    /// Whether a fight holds it.
    pub fn is_engaged(self) -> bool {
        self.row().is(flag::ENGAGED)
    }

    /// Whether it is in the air, in its own aircraft or its carrier's.
    pub fn is_airborne(self) -> bool {
        self.carrier().unwrap_or(self).vehicles().any(Vehicle::is_airborne)
    }

    /// Whether its present leg is by borrowed boat.
    pub fn is_ferried(self) -> bool {
        self.waypoints().first().is_some_and(|step| matches!(step.travel, Travel::Ferry { .. }))
    }

    /// What it is doing.
    pub fn activity(self) -> Activity {
        match self.state.roster.phase(self.key) {
            _ if self.is_engaged() => Activity::Engaged,
            None if self.row().carrier.is_some() => Activity::Riding,
            None => Activity::Idle,
            Some(Phase::Starting | Phase::WantsRoute | Phase::AwaitsRoute) => Activity::Planning,
            Some(Phase::Travelling) => Activity::Travelling,
            Some(Phase::Waiting | Phase::Pausing) => Activity::Holding,
            Some(Phase::Stalled) => Activity::Stalled,
            Some(Phase::Riding) => Activity::Riding,
        }
    }

    /// Its orders, the one in hand first.
    pub fn orders(self) -> impl Iterator<Item = (OrderId, &'a Order)> {
        let queue = self.state.roster.plan(self.key).into_iter().flat_map(|plan| &plan.orders);
        queue.map(|queued| (queued.id, &queued.order))
    }

    /// Why it took up the order in hand, if nobody gave it that.
    pub fn diversion(self) -> Option<Diversion> {
        self.state.roster.plan(self.key)?.orders[0].diversion
    }

    /// Where the order in hand leads next.
    pub fn goal(self) -> Option<Place> {
        self.state.goal(self.key).map(|(goal, _)| goal)
    }

    /// What is left of the way to that goal.
    pub fn waypoints(self) -> &'a [Waypoint] {
        let travelling =
            self.state.roster.plan(self.key).filter(|plan| plan.phase == Phase::Travelling);
        travelling.map_or(&[], |plan| plan.ahead())
    }

    /// How near a hostile must be for it to meet, in metres.
    pub fn meeting_range(self) -> f64 {
        self.state.meetings.range(self.row().template)
    }

    /// Its nearest hostile in range at the last whole second.
    pub fn contact(self) -> Option<Self> {
        Self::find(self.state, self.row().contact?)
    }

    /// Who has leased it, and until when.
    pub fn lease(self) -> Option<(&'a Controller, WorldTime)> {
        self.state.leases.get(self.id())
    }

    /// Until when it is kept out of virtual fights.
    pub fn truce(self) -> Option<WorldTime> {
        self.state.truces.until(self.id())
    }

    /// How thirsty it is, from 0, just watered, to 1, parched.
    pub fn thirst(self) -> f64 {
        self.state.thirst(self.key)
    }
}

/// The way of moving of a group with these vehicles and this leader.
pub(crate) fn mode_of<'a>(
    vehicles: impl Iterator<Item = &'a VehicleDefinition>,
    leader: &'a ClassDefinition,
) -> &'a str {
    let mobile = vehicles.filter(|kind| kind.force != Force::Static);
    let fastest = mobile.max_by(|one, other| one.speed.total_cmp(&other.speed));
    fastest.map_or(&leader.mode, |kind| &kind.mode)
}
