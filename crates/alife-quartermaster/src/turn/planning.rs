//! Planning an errand's routes before anyone sets out, judging them, and giving the orders.

use alloc::vec::Vec;

use alife_world::behaviour::{Refusal, Response, Trip, TripPlan};
use alife_world::{Command, Entity, Group, GroupId, JobReason, Order, Pace, Place, Span, Stance};

use super::Turn;
use crate::memory::{Attempt, Errand, Leg, Mission, Need, Post, Stage, Status};

/// How far passengers walk to a transport, or on from where it can get to, in metres.
const LONGEST_WALK: f64 = 1000.0;
/// The time that getting in and out is taken to cost.
const BOARDING: Span = Span::from_secs(30);
/// A tank must hold this much more than a route needs.
const FUEL_MARGIN: f64 = 1.1;
/// An order has so many times its planned time, and this much more.
const TIME_ALLOWED: (u64, Span) = (3, Span::from_mins(30));

/// How often an errand asks for a way round a known enemy, before it is given up.
const MOST_DETOURS: u8 = 8;

/// A place that an errand must get to.
#[derive(Clone, Copy)]
struct Stop {
    at: Place,
    /// How near its route must come, in metres.
    within: f64,
}

impl<'a> Turn<'a> {
    fn stop_at(&self, entity: Entity) -> Option<Stop> {
        let site = if let Entity::Site(site) = entity { self.world.site(site) } else { None };
        let within = site.map_or(0.0, |site| site.radius()) + self.world.settings().reach;
        Some(Stop { at: self.world.place_of(entity)?, within })
    }

    /// The two places that an errand leads to. For one that has nothing to fetch, the first is where
    /// the group is.
    fn stops(&self, group: Group<'a>, errand: &Errand) -> Option<[Stop; 2]> {
        let here = Stop { at: group.place(), within: f64::INFINITY };
        Some(match errand {
            Errand::Haul(haul) if haul.to_load.is_empty() => [here, self.stop_at(haul.target)?],
            Errand::Haul(haul) => [self.stop_at(haul.source.into())?, self.stop_at(haul.target)?],
            Errand::Lift { passengers, to, .. } => {
                let passengers = self.world.group(*passengers)?;
                let is_aboard = passengers.carrier().is_some_and(|it| it.id() == group.id());
                let [fetch, to] =
                    [passengers.place(), *to].map(|at| Stop { at, within: LONGEST_WALK });
                [if is_aboard { here } else { fetch }, to]
            }
            Errand::Return(site) => [here, self.stop_at((*site).into())?],
        })
    }

    /// Asks for the next route of a group's errand, or judges the whole once it has them all.
    pub(super) fn plan_next_leg(&mut self, group: Group<'a>, mut legs: Vec<Leg>) {
        let id = group.id();
        let Some(mission) = self.memory.crews.mission(id) else { return };
        let Some(stops) = self.stops(group, &mission.errand) else {
            return self.call_off(id, JobReason::TargetGone);
        };
        let is_lift = matches!(mission.errand, Errand::Lift { .. });
        while let Some(stop) = stops.get(legs.len()) {
            let from = legs.last().map_or(group.place(), |leg| leg.end);
            let gap = from.distance(stop.at);
            if gap > if is_lift { self.world.settings().reach } else { stop.within } {
                let ticket =
                    self.commands.send(Trip::of_group(id, stop.at).starting_at(from).cautious());
                return self
                    .memory
                    .crews
                    .change_mission(id, |it| it.stage = Stage::Planning { ticket, legs });
            }
            legs.push(Leg { end: from, metres: 0.0, time: Span::ZERO, gap });
        }
        self.judge(group, &legs);
    }

    /// Takes the reply that a group's errand waits for.
    pub(super) fn go_on_planning(&mut self, id: GroupId, response: &Response) {
        let (Some(group), Some(mission)) = (self.world.group(id), self.memory.crews.mission(id))
        else {
            return self.forget_crew(id, false);
        };
        let reply = match response {
            Ok(reply) => reply,
            // It may still have its orders, which its next check tells.
            Err(_) if mission.has_set_out => {
                return self.memory.crews.change_mission(id, |it| it.stage = Stage::UnderWay);
            }
            Err(Refusal::Restarted | Refusal::TooManyTrips(_)) => {
                return self.end_mission(id, Some(JobReason::Busy));
            }
            Err(_) => return self.reject(group, 0, JobReason::Interrupted),
        };
        match (mission.stage.clone(), reply.trip()) {
            (Stage::Planning { legs, .. }, Some(trip)) => self.take_leg(group, legs, trip),
            (Stage::Comparing { ride, .. }, Some(walk)) if walk.arrives && walk.time <= ride => {
                self.reject(group, 1, JobReason::NotNeeded)
            }
            (Stage::Comparing { ride, .. }, _) => self.give_orders(group, ride),
            _ => self.on_set_out(id),
        }
    }

    /// Goes on from a route that has been planned, asks for it again, or gives the errand up.
    fn take_leg(&mut self, group: Group<'a>, mut legs: Vec<Leg>, trip: &TripPlan) {
        let Some(mission) = self.memory.crews.mission(group.id()) else { return };
        let stops = self.stops(group, &mission.errand);
        let Some(&stop) = stops.as_ref().and_then(|stops| stops.get(legs.len())) else {
            return self.call_off(group.id(), JobReason::TargetGone);
        };
        let from = legs.last().map_or(group.place(), |leg| leg.end);
        let route: Vec<Place> =
            [from].into_iter().chain(trip.waypoints.iter().map(|it| it.place)).collect();
        let (end, detours) = (route[route.len() - 1], mission.detours);
        let gap = end.distance(stop.at);
        if gap > stop.within {
            return self.reject(group, legs.len(), JobReason::NoRoute);
        }
        match self.danger_on(group, mission, &route) {
            None => legs.push(Leg { end, metres: trip.metres, time: trip.time, gap }),
            // The first route after a mark may have been asked for before the mark was made.
            Some(worst)
                if detours < MOST_DETOURS
                    && (self.steer_routes_from(group, worst) || detours == 1) =>
            {
                self.memory.crews.change_mission(group.id(), |mission| mission.detours += 1);
            }
            Some(_) => return self.reject(group, legs.len(), JobReason::TooDangerous),
        }
        self.plan_next_leg(group, legs);
    }

    /// Decides on an errand whose routes are sound.
    fn judge(&mut self, group: Group<'a>, legs: &[Leg]) {
        let (Some(mission), [fetch, carry]) = (self.memory.crews.mission(group.id()), legs) else {
            return self.call_off(group.id(), JobReason::Interrupted);
        };
        let time = fetch.time + carry.time;
        if mission.has_set_out {
            return self.give_orders(group, time);
        }
        if !self.has_fuel_for(group, &mission.errand, [fetch.metres, carry.metres]) {
            return self.reject(group, 0, JobReason::OutOfRange);
        }
        match mission.errand {
            Errand::Lift { passengers, to, .. } => {
                let speed = self.world.group(passengers).map_or(0.0, Group::speed).max(0.1);
                let ride = time + BOARDING + Span::from_secs_f64((fetch.gap + carry.gap) / speed);
                let ticket = self.commands.send(Trip::of_group(passengers, to));
                self.memory
                    .crews
                    .change_mission(group.id(), |it| it.stage = Stage::Comparing { ticket, ride });
            }
            Errand::Haul(_) => {
                self.allow_for_the_journey(group, time);
                self.give_orders(group, time);
            }
            Errand::Return(_) => self.give_orders(group, time),
        }
    }

    /// Whether a group can make both legs, and the way back if there is no fuel at their end.
    fn has_fuel_for(&self, group: Group<'a>, errand: &Errand, [fetch, carry]: [f64; 2]) -> bool {
        let (range, supply) = (group.fuel_range() / FUEL_MARGIN, &self.world.settings().supplies);
        let refuels_at = |site| self.world.site(site).is_some_and(|site| self.can_refuel(site));
        let brings_fuel =
            matches!(errand, Errand::Haul(it) if it.goods.contains_key(supply.good_for_fuel()));
        let back =
            if errand.site().is_some_and(|it| brings_fuel || refuels_at(it)) { 0.0 } else { carry };
        match errand {
            // With nowhere better to be, it goes as far as it can.
            Errand::Return(_) => group.force().is_land() || carry <= range,
            Errand::Haul(haul) if range.is_finite() && refuels_at(haul.source) => {
                let full = group.vehicles().map(|it| it.kind().range).fold(f64::INFINITY, f64::min);
                fetch <= range && carry + back <= full / FUEL_MARGIN
            }
            Errand::Haul(_) | Errand::Lift { .. } => fetch + carry + back <= range,
        }
    }

    /// Gives an errand up for a fault in one of its legs, and has its need served another way.
    fn reject(&mut self, group: Group<'a>, leg: usize, reason: JobReason) {
        let id = group.id();
        let Some(Mission { errand, has_set_out, .. }) = self.memory.crews.mission(id).cloned()
        else {
            return;
        };
        let attempt = match &errand {
            Errand::Haul(haul) if leg == 0 => Attempt::Approach(id, haul.source),
            Errand::Haul(haul) => Attempt::Route(haul.source, haul.target, group.mode().into()),
            Errand::Lift { job, .. } => Attempt::Lift(*job, id),
            Errand::Return(site) => Attempt::Approach(id, *site),
        };
        self.note_failure(attempt, reason);
        self.memory.durable.counts.turned_back += u64::from(has_set_out);
        self.call_off(id, reason);
        if !has_set_out && !matches!(errand, Errand::Return(_)) {
            // It has not moved, so it can serve the next need at once.
            let post = Post { mode: group.mode().into(), at: group.place(), since: self.now };
            self.memory.crews.change(id, |crew| crew.status = Status::Free(post));
        }
        if let Errand::Haul(haul) = errand
            && matches!(haul.need, Need::Stock(..))
        {
            self.serve_soon(haul.need);
        }
    }

    fn orders_for(&self, group: Group<'a>, errand: &Errand) -> Vec<Order> {
        match errand {
            Errand::Haul(haul) => {
                let goods = || haul.goods.iter().map(|(good, count)| (good.as_str(), *count));
                let to_load = goods().filter(|(good, _)| haul.to_load.contains(*good));
                let loads =
                    to_load.map(|(good, count)| Order::load(haul.source).goods(good, count));
                loads
                    .chain(
                        goods().map(|(good, count)| Order::deliver(haul.target).goods(good, count)),
                    )
                    .collect()
            }
            Errand::Lift { passengers, to, .. } => [Order::transport(*passengers, *to)].into(),
            Errand::Return(site) => {
                let Some(site) = self.world.site(*site) else { return Vec::new() };
                let radius = site.radius() as f32 * 0.5;
                let riders = group
                    .passengers()
                    .map(|it| Order::transport(it.id(), site.place()).within(radius));
                let last = match group.cargo().is_empty() {
                    true => Order::move_to(site.place()).within(radius),
                    false => Order::deliver(site.id()),
                };
                riders.chain([last]).collect()
            }
        }
    }

    fn give_orders(&mut self, group: Group<'a>, time: Span) {
        let id = group.id();
        let Some(mission) = self.memory.crews.mission(id) else { return };
        if mission.has_set_out && group.orders().next().is_none() {
            // Its orders ended while the new way was being planned.
            return self.memory.crews.change_mission(id, |it| it.stage = Stage::UnderWay);
        }
        let limit = time * TIME_ALLOWED.0 + TIME_ALLOWED.1;
        let orders = self.orders_for(group, &mission.errand).into_iter();
        let orders = orders.map(|order| order.limit(limit).cautious().stance(Stance::PushThrough));
        let mut batch: Vec<Command> = [Command::clear_orders(id)].into();
        batch.extend(orders.map(|order| Command::order(id, order)));
        if let Some(job) = mission.errand.job() {
            let answerers: Vec<Entity> =
                self.memory.crews.doing(job).into_iter().map(Entity::from).collect();
            batch.push(Command::accept_job(job, answerers, time));
        }
        if let Some(escort) = mission.escort.filter(|_| !mission.has_set_out) {
            let order = Order::follow(id).limit(limit * 2).pace(Pace::Fast).within(50.0).cautious();
            self.commands.push(Command::replace_orders(escort, order));
        }
        let ticket = self.commands.send_batch(batch);
        self.memory.crews.change_mission(id, |it| it.stage = Stage::Ordered(ticket));
    }

    fn on_set_out(&mut self, id: GroupId) {
        let (counts, now) = (&mut self.memory.durable.counts, self.now);
        self.memory.crews.change(id, |crew| {
            let Status::Busy(mission) = &mut crew.status else { return };
            if !core::mem::replace(&mut mission.has_set_out, true) {
                counts.escorted += u64::from(mission.escort.is_some());
                if let Errand::Haul(haul) = &mission.errand {
                    counts.hauls += 1;
                    crew.kind.home = Some(haul.source);
                }
            }
            mission.detours = 0;
            (mission.stage, crew.due) = (Stage::UnderWay, now + Span::from_secs(1));
        });
    }
}
