//! What the host must do, and the questions that terrain answers in its place.

use alife_core::{GroupId, Place, Pose, Span, Ticket, VehicleId, WorldTime};
use alife_spawn::{Action, Answer, Incarnation, Observer, ObserverKind};
use alife_world::SideId;
use serde::{Deserialize, Serialize};

use super::{Body, Spawning};
use crate::{Parts, cannot_fail, modes};

/// Something that the host must do. Those with a ticket need an answer, which may come late, and may
/// be [`Answer::Failed`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's lines explain its fields")]
pub enum Request {
    /// Make the body as the world describes it, and answer [`Answer::Done`]. Keep its `incarnation`
    /// for reports. It goes `aboard` a vehicle that is already real; if `ferried`, it is crossing
    /// water and needs some boat. `first` marks its first spawn ever. A vehicle must take no damage
    /// for as long as it is `invulnerable`.
    #[non_exhaustive]
    Spawn {
        ticket: Ticket,
        body: Body,
        incarnation: Incarnation,
        pose: Pose,
        aboard: Option<VehicleId>,
        ferried: bool,
        first: bool,
        invulnerable: Span,
    },
    /// Report the body's last state, delete it, and answer [`Answer::Done`]. If there is no such
    /// incarnation, cancel any spawn of it that is under way, and give the same answer.
    #[non_exhaustive]
    Remove { ticket: Ticket, body: Body, incarnation: Incarnation },
    /// Say whether the body can appear here: [`Answer::Done`], [`Answer::Moved`] or
    /// [`Answer::Blocked`]. Asked only with the setting `host.checks_spots`.
    #[non_exhaustive]
    CheckSpot { ticket: Ticket, body: Body, pose: Pose },
    /// Say whether a player within `range` metres sees this spot: [`Answer::Blocked`] if so, or else
    /// [`Answer::Done`]. Asked only with the setting `host.checks_sight`.
    #[non_exhaustive]
    CheckSight { ticket: Ticket, body: Body, pose: Pose, range: f64 },
    /// Say how a new vehicle came to rest: [`Answer::Settled`], or [`Answer::Done`] if it is fine.
    #[non_exhaustive]
    Inspect { ticket: Ticket, body: Body, incarnation: Incarnation },
    /// Stop simulating a vehicle that settled badly, and answer [`Answer::Done`].
    #[non_exhaustive]
    Freeze { ticket: Ticket, body: Body, incarnation: Incarnation },
    /// Send a real group along the waypoints that it has now, which may be none.
    #[non_exhaustive]
    Follow { group: GroupId },
    /// A command changed a real body's seat, health, kit or the like: make yours match the world's.
    #[non_exhaustive]
    Update { body: Body },
    /// Land a shell or a bomb `at` a place at this world `time`, and report what it does to real bodies
    /// within about `radius` metres. The vehicle `by` fired it, and may be virtual or gone; `kind` is
    /// its position among the world's kinds of vehicle.
    #[non_exhaustive]
    Impact { at: Place, time: WorldTime, radius: f64, by: VehicleId, side: SideId, kind: usize },
}

impl Request {
    /// What to answer by, if it needs an answer.
    pub fn ticket(&self) -> Option<Ticket> {
        match *self {
            Self::Spawn { ticket, .. }
            | Self::Remove { ticket, .. }
            | Self::CheckSpot { ticket, .. }
            | Self::CheckSight { ticket, .. }
            | Self::Inspect { ticket, .. }
            | Self::Freeze { ticket, .. } => Some(ticket),
            Self::Follow { .. } | Self::Update { .. } | Self::Impact { .. } => None,
        }
    }
}

impl Spawning {
    /// Puts the spawner's requests in the host's terms, or has the terrain answer them. Says whether
    /// there were any.
    pub fn gather_requests(&mut self, parts: &mut Parts) -> bool {
        let mut any = false;
        while let Some(alife_spawn::Request { ticket, body, action, .. }) =
            parts.spawner.poll_request()
        {
            let body = Body::of(body).ok_or(Answer::Failed);
            match body.and_then(|body| self.request_for(parts, ticket, body, action)) {
                Ok(request) => self.live.requests.push_back(request),
                // The spawner may have withdrawn the request since, and then needs no answer.
                Err(answer) => _ = parts.spawner.answer(ticket, answer),
            }
            any = true;
        }
        any
    }

    /// The request for the host, or else the answer that is given in its place.
    fn request_for(
        &self,
        parts: &mut Parts,
        ticket: Ticket,
        body: Body,
        action: Action,
    ) -> Result<Request, Answer> {
        Ok(match action {
            Action::CheckSpot { pose, .. } if self.settings.checks_spots => {
                Request::CheckSpot { ticket, body, pose }
            }
            // The spot was chosen to suit the terrain.
            Action::CheckSpot { .. } => return Err(Answer::Done),
            Action::CheckSight { pose, range, .. } if self.settings.checks_sight => {
                Request::CheckSight { ticket, body, pose, range }
            }
            Action::CheckSight { pose, range, .. } => return Err(check_sight(parts, pose, range)),
            Action::Spawn { incarnation, pose, aboard, first, fresh, invulnerable, .. } => {
                let member =
                    if let Body::Member(member) = body { parts.world.member(member) } else { None };
                let ferried = member
                    .is_some_and(|it| modes::is_in_borrowed_boat(&parts.navigation, it.group()));
                if let Some((member, rounds)) =
                    member.filter(|_| fresh).map(|m| (m.id(), m.class().ammunition))
                {
                    cannot_fail(parts.world.write_member_state(member, 1.0, rounds));
                }
                let aboard = if let Some(Body::Vehicle(vehicle)) = aboard.and_then(Body::of) {
                    Some(vehicle)
                } else {
                    None
                };
                Request::Spawn {
                    ticket,
                    body,
                    incarnation,
                    pose,
                    aboard,
                    ferried,
                    first,
                    invulnerable,
                }
            }
            Action::Inspect { incarnation, .. } => Request::Inspect { ticket, body, incarnation },
            Action::Freeze { incarnation, .. } => Request::Freeze { ticket, body, incarnation },
            Action::Remove { incarnation, .. } => Request::Remove { ticket, body, incarnation },
            _ => return Err(Answer::Failed),
        })
    }
}

fn check_sight(Parts { navigation, spawner, .. }: &Parts, spot: Pose, range: f64) -> Answer {
    let sees = |observer: &Observer| {
        let looks = observer.kind != ObserverKind::Beacon
            && observer.pose.place.distance(spot.place) <= range;
        looks && navigation.can_see(observer.pose, spot)
    };
    if spawner.observers().any(sees) { Answer::Blocked } else { Answer::Done }
}
