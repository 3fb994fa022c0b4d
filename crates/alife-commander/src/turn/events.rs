//! Taking in events and replies.

use alife_world::behaviour::{Response, Ticket};
use alife_world::knowledge::Contact;
use alife_world::{Diversion, Entity, Event, Fate, GroupId, Outcome, Place, SideId, SiteId, Span};

use super::Turn;
use super::survey::BODY_COUNT_FADES;
use crate::commander::Commander;
use crate::memory::{Duty, Request};

/// How long a group that has broken stays out of operations.
const REST_AFTER_ROUT: Span = Span::from_mins(10);
/// How long a group whose order has failed is left where it is.
pub(super) const PAUSE_AFTER_FAILURE: Span = Span::from_mins(15);
/// An enemy within this many metres of a group that flees is what it ran from.
const IN_THE_WAY: f64 = 1000.0;
/// The strength, in squads, of one member and of one vehicle.
const MEMBER: f64 = 0.125;
const VEHICLE: f64 = 1.0;

pub(crate) fn is_of_interest(commander: &Commander, event: &Event) -> bool {
    let memory = &commander.memory;
    let is_own = |group: &GroupId| memory.forces.get(*group).is_some();
    let offers_missions = commander.settings.missions > 0;
    match event {
        Event::GroupGone { group, .. }
        | Event::MemberAdded { group, .. }
        | Event::MemberRemoved { group, .. }
        | Event::Transferred { to: group, .. }
        | Event::OrderEnded { group, .. }
        | Event::Diverted { group, .. }
        | Event::Engaged { group, .. }
        | Event::LeaseEnded { group, .. }
        | Event::Changed { entity: Entity::Group(group), .. }
        | Event::Reseated { group: Some(group), .. }
        | Event::VehicleGone { group: Some(group), .. } => is_own(group),
        Event::Killed { group, by_group, .. } => {
            is_own(group) || by_group.as_ref().is_some_and(is_own)
        }
        Event::ContactFound { side, .. } => commander.side == Some(*side),
        Event::JobEnded { job, .. } => {
            memory.working.calls.contains_key(job) || memory.durable.missions.contains_key(job)
        }
        Event::Fired { .. } | Event::Loaded { .. } | Event::Delivered { .. } => offers_missions,
        _ => false,
    }
}

impl Turn<'_> {
    pub(super) fn on_event(&mut self, event: &Event) {
        match *event {
            Event::Killed { group, by_group, side, at, .. } => {
                self.on_loss(group, MEMBER);
                by_group.into_iter().for_each(|killer| self.on_kill(killer, side, at));
            }
            Event::VehicleGone { group: Some(group), fate: Fate::Destroyed, .. } => {
                self.on_loss(group, VEHICLE)
            }
            Event::OrderEnded { group, outcome, .. } => self.on_order_ended(group, outcome),
            Event::Engaged { group, .. } => self.on_engaged(group),
            Event::Diverted { group, reason, .. } => self.on_diverted(group, reason),
            Event::GroupGone { group, .. }
            | Event::MemberAdded { group, .. }
            | Event::MemberRemoved { group, .. }
            | Event::Transferred { to: group, .. }
            | Event::LeaseEnded { group, .. }
            | Event::Changed { entity: Entity::Group(group), .. }
            | Event::Reseated { group: Some(group), .. }
            | Event::VehicleGone { group: Some(group), .. } => self.check_soon(group),
            Event::ContactFound { side, target, .. } if side == self.side => {
                self.on_contact(target)
            }
            Event::JobEnded { job, kind, outcome, ref answerers, .. } => {
                self.on_call_ended(job, kind, outcome);
                self.on_mission_ended(job, outcome, answerers);
            }
            Event::Fired { group, .. } => self.on_fired(group),
            Event::Loaded { group, .. } => self.on_loaded(group),
            Event::Delivered { group, .. } => self.on_delivered(group),
            _ => {}
        }
    }

    pub(super) fn on_reply(&mut self, ticket: Ticket, response: &Response) {
        let Some(request) = self.memory.working.tickets.remove(&ticket) else { return };
        let reply = response.as_ref().ok();
        let (trip, job) = (reply.and_then(|it| it.trip()), reply.and_then(|it| it.job()));
        match request {
            Request::Walk { from, to, speed } => self.on_walk_planned([from, to], speed, trip),
            Request::Drive { from, to } => self.on_drive_planned([from, to], trip),
            Request::Call(call) => self.on_call_posted(call, job),
            Request::Mission(mission) => {
                job.into_iter().for_each(|it| self.on_mission_posted(mission, it))
            }
            Request::Scouts { site, full_size } => reply
                .and_then(|it| it.group())
                .into_iter()
                .for_each(|it| self.on_split(it, site, full_size)),
            Request::Purchase => {
                reply.and_then(|it| it.group()).into_iter().for_each(|it| self.on_bought(it))
            }
        }
    }

    fn check_soon(&mut self, group: GroupId) {
        if self.memory.forces.get(group).is_some() {
            self.memory.working.to_check.insert(group);
        }
    }

    fn on_loss(&mut self, group: GroupId, strength: f64) {
        let site: Option<SiteId> = match self.memory.forces.duty(group) {
            Some(Duty::Operation(number)) => {
                self.memory.durable.operations.get_mut(&number).map(|operation| {
                    operation.killed += u32::from(strength == MEMBER);
                    operation.has_fought = true;
                    operation.site
                })
            }
            duty => duty.and_then(Duty::site),
        };
        if let Some(site) = site {
            let now = self.now;
            self.belief_mut(site).add_losses(strength, now);
            self.memory.durable.net_losses.add(strength.min(MEMBER), now, BODY_COUNT_FADES);
        }
        self.check_soon(group);
    }

    /// Counts an enemy that one of its groups has killed, if that was near enough to see it fall.
    fn on_kill(&mut self, killer: GroupId, victims_side: SideId, at: Place) {
        let is_own = self.memory.forces.duty(killer).is_some_and(|duty| duty != Duty::Support);
        let has_seen_it =
            self.known.group(killer).is_some_and(|it| it.place().distance(at) <= it.sight());
        if is_own && has_seen_it && self.known.enemies().contains(victims_side) {
            self.memory.durable.net_losses.add(-MEMBER, self.now, BODY_COUNT_FADES);
        }
    }

    /// A short fight can begin and end between two checks of an operation.
    fn on_engaged(&mut self, group: GroupId) {
        if let Some(Duty::Operation(number)) = self.memory.forces.duty(group)
            && let Some(operation) = self.memory.durable.operations.get_mut(&number)
        {
            operation.has_fought = true;
        }
    }

    fn on_order_ended(&mut self, group: GroupId, outcome: Outcome) {
        let until = self.now + PAUSE_AFTER_FAILURE;
        match self.memory.forces.duty(group) {
            // An operation looks after its own groups.
            Some(Duty::Operation(_)) | None => return,
            Some(Duty::Away) => {}
            Some(_) if matches!(outcome, Outcome::Failed(_)) => {
                self.memory.forces.change(group, |unit| unit.stuck_until = until)
            }
            Some(_) => {}
        }
        self.check_soon(group);
    }

    /// Has a group that runs from an enemy at rest go round it, when it sets off again.
    fn on_flight(&mut self, group: GroupId) {
        let Some(here) = self.world.place_of(group) else { return };
        let enemies = self.enemies_near(here, IN_THE_WAY);
        let is_in_the_way = |it: &&&Contact| it.velocity.length() == 0.0 && it.is_current(self.now);
        if let Some(enemy) = enemies.iter().find(is_in_the_way) {
            self.mark_garrison(enemy.place);
        }
    }

    /// One that breaks on its way to a site would only walk into the same enemy again.
    fn on_routed(&mut self, id: GroupId) {
        let Some((group, Duty::Post(site))) = self.known.group(id).zip(self.memory.forces.duty(id))
        else {
            return;
        };
        if self.site(site).is_some_and(|state| group.place().distance(state.place) > state.radius) {
            self.set_idle(group);
        }
    }

    fn on_diverted(&mut self, group: GroupId, reason: Diversion) {
        if reason == Diversion::Rout {
            let until = self.now + REST_AFTER_ROUT;
            self.memory.forces.change(group, |unit| unit.rests_until = until);
            self.on_routed(group);
        }
        if reason == Diversion::Flight && self.memory.forces.get(group).is_some() {
            self.on_flight(group);
        }
        if let Some(Duty::Operation(number)) = self.memory.forces.duty(group) {
            self.on_participant_diverted(number, group, reason);
        }
    }
}
