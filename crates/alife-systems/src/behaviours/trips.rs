//! Routes that behaviours ask for, which wait in the same queue as the groups' own.

use std::collections::BTreeMap;

use alife_core::{MAX_ID, Span, Ticket};
use alife_navigation::{Outcome, Request, Route};
use alife_world::Error as WorldError;
use alife_world::behaviour::{ActionReply, Refusal, Traveller, Trip, TripPlan};
use serde::{Deserialize, Serialize};

use super::Behaviours;
use crate::error::Error;
use crate::{Parts, routing};

/// How many one behaviour may wait for, so that it cannot keep the groups' routes waiting for long.
const MOST_TRIPS: usize = 256;

/// The trips that are being planned.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Trips {
    asked: u64,
    /// By their keys in the queue, which are above any group's.
    open: BTreeMap<u64, OpenTrip>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct OpenTrip {
    /// The position of the behaviour that asked.
    asker: usize,
    ticket: Ticket,
    /// On the best ground, in metres a second.
    speed: f64,
}

impl Trips {
    pub(super) fn ask(
        &mut self,
        parts: &mut Parts,
        asker: usize,
        ticket: Ticket,
        trip: &Trip,
    ) -> Result<(), Refusal> {
        if self.tickets_of(asker).count() >= MOST_TRIPS {
            return Err(Refusal::TooManyTrips(MOST_TRIPS));
        }
        let (request, speed) = request_for(parts, trip)?;
        let key = MAX_ID + 1 + self.asked % MAX_ID;
        parts.navigation.request(key, request).map_err(Error::from)?;
        self.asked = self.asked.wrapping_add(1);
        self.open.insert(key, OpenTrip { asker, ticket, speed });
        Ok(())
    }

    pub(super) fn tickets_of(&self, asker: usize) -> impl Iterator<Item = Ticket> + '_ {
        self.open.values().filter(move |trip| trip.asker == asker).map(|trip| trip.ticket)
    }
}

/// The request for a trip, and the traveller's speed.
fn request_for(parts: &Parts, trip: &Trip) -> Result<(Request, f64), Error> {
    let Parts { world, navigation, .. } = parts;
    trip.from.into_iter().chain([trip.to]).try_for_each(|place| world.check_place(place))?;
    let invalid = |cause| Error::from(WorldError::invalid("a trip", cause));
    let (request, speed) = match (&trip.traveller, trip.from) {
        (Traveller::Group(id), from) => {
            let group = world.group(*id).ok_or(WorldError::Unknown((*id).into()))?;
            let from = from.unwrap_or(group.place());
            let speed = group.speed() * world.settings().speed;
            let request = routing::request_for(navigation, group, from, trip.to);
            (routing::with_caution(navigation, request, trip.cautious), speed)
        }
        (Traveller::Mode { mode, speed }, Some(from)) => {
            (Request::new(navigation.mode_id(mode)?, from, trip.to), *speed)
        }
        _ => return Err(invalid("needs a group or a place to start from")),
    };
    if speed.is_finite() && speed > 0.0 {
        Ok((request, speed))
    } else {
        Err(invalid("needs a traveller whose speed is above 0"))
    }
}

impl Behaviours {
    /// Replies to the behaviour that asked for the route with this key.
    pub fn on_trip_planned(&mut self, key: u64, route: &Route) {
        let Some(OpenTrip { asker, ticket, speed }) = self.trips.open.remove(&key) else { return };
        let mut plan = TripPlan::default();
        plan.arrives = matches!(route.outcome(), Outcome::Reached | Outcome::Shore);
        plan.metres = route.length();
        plan.time = Span::from_secs_f64(route.seconds(speed));
        plan.waypoints = route.waypoints().iter().map(routing::for_world).collect();
        if let Some(entry) = self.all.get_mut(asker) {
            entry.replies.push((ticket, Ok(ActionReply::Trip(plan))));
        }
    }
}
