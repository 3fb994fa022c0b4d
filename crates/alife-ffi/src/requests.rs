//! What the host must do, and its answers.

use std::ffi::c_char;

use alife_protocol::description::REQUEST;
use alife_runtime::{Answer, GroupId, Request, Ticket, VehicleId};

use crate::entity::id;
use crate::guard::call;
use crate::memory::{self, Buffer};
use crate::new_kinds::CommonFields;
use crate::status::{Result, unknown_code};
use crate::variant_names::UNKNOWN;
use crate::world::Game;
use crate::{Alife, AlifeBool, AlifeEntity, AlifePose, AlifeStatus};

/// What a request asks. Answer a kind that you do not know with `ALIFE_ANSWER_FAILED`. `alife_data.h`
/// has any more kinds, whose fields `alife_request_data` gives.
pub type AlifeRequestKind = u32;
/// A kind that a newer runtime has than this library was written for.
pub const ALIFE_REQUEST_OTHER: AlifeRequestKind = 0;
/// Make `body` at `pose`, and keep its `incarnation` for reports.
pub const ALIFE_REQUEST_SPAWN: AlifeRequestKind = 1;
/// Report the last state of this `incarnation` of `body` and delete it, or cancel its spawn.
pub const ALIFE_REQUEST_REMOVE: AlifeRequestKind = 2;
/// Say whether `body` can appear at `pose`: done, moved or blocked. Needs `host.checks_spots`.
pub const ALIFE_REQUEST_CHECK_SPOT: AlifeRequestKind = 3;
/// Say blocked if a player within `range` sees `pose`, or else done. Needs `host.checks_sight`.
pub const ALIFE_REQUEST_CHECK_SIGHT: AlifeRequestKind = 4;
/// Say how a new vehicle came to rest: settled, or done if it is fine.
pub const ALIFE_REQUEST_INSPECT: AlifeRequestKind = 5;
/// Stop simulating a vehicle that settled badly.
pub const ALIFE_REQUEST_FREEZE: AlifeRequestKind = 6;
/// Send `group` along its `alife_waypoints`, which may be none. It has no ticket.
pub const ALIFE_REQUEST_FOLLOW: AlifeRequestKind = 7;
/// A command changed `body`: make yours match `alife_get_body`. It has no ticket.
pub const ALIFE_REQUEST_UPDATE: AlifeRequestKind = 8;

/// Something that the host must do. Fields that its kind does not use are zero or empty.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct AlifeRequest {
    /// The struct's size.
    pub size: u32,
    /// What is asked.
    pub kind: AlifeRequestKind,
    /// What to answer by, now or later; 0 if it needs no answer.
    pub ticket: u64,
    /// The member or vehicle.
    pub body: AlifeEntity,
    /// Which appearance of it.
    pub incarnation: u64,
    /// Its group, if it has one.
    pub group: u64,
    /// Its class, or its kind of vehicle. It is empty if the body has since left the world.
    pub class_name: *const c_char,
    /// Its side.
    pub side: *const c_char,
    /// Where.
    pub pose: AlifePose,
    /// The vehicle, already real, to put it in.
    pub aboard: u64,
    /// Whether it is crossing water, and needs some boat.
    pub ferried: AlifeBool,
    /// Whether it has never been spawned.
    pub first: AlifeBool,
    /// The seconds for which a new vehicle must take no damage.
    pub invulnerable: f64,
    /// How far off a player's sight counts.
    pub range: f64,
}

/// What the host says to a request.
pub type AlifeAnswerKind = u32;
/// It is done; to a question, all is well.
pub const ALIFE_ANSWER_DONE: AlifeAnswerKind = 0;
/// It could not be done, and nothing changed.
pub const ALIFE_ANSWER_FAILED: AlifeAnswerKind = 1;
/// The spot is in sight, or is no place to spawn.
pub const ALIFE_ANSWER_BLOCKED: AlifeAnswerKind = 2;
/// The body should appear at `pose` instead.
pub const ALIFE_ANSWER_MOVED: AlifeAnswerKind = 3;
/// The vehicle came to rest as `underground` and `damage` say.
pub const ALIFE_ANSWER_SETTLED: AlifeAnswerKind = 4;

/// The host's answer to a request.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct AlifeAnswer {
    /// The struct's size.
    pub size: u32,
    /// What it says.
    pub kind: AlifeAnswerKind,
    /// The request's ticket. An answer to 0 is ignored, so every request can be answered alike.
    pub ticket: u64,
    /// The better spot.
    pub pose: AlifePose,
    /// Whether the vehicle is under the ground.
    pub underground: AlifeBool,
    /// The damage that it has taken since it spawned, from 0 to 1.
    pub damage: f64,
}

impl Game {
    #[expect(clippy::wildcard_enum_match_arm, reason = "other kinds come from the description")]
    fn request(&self, request: Request) -> AlifeRequest {
        let none = self.words.get("");
        let ticket = request.ticket().map_or(0, Ticket::get);
        let blank = AlifeRequest { ticket, class_name: none, side: none, ..Default::default() };
        let on = |kind, body, incarnation| {
            let (class_name, side) = self.class_and_side(body).unwrap_or((none, none));
            let group = self.runtime.world().group_of(body).map_or(0, GroupId::get);
            AlifeRequest {
                kind,
                body: AlifeEntity::of(body),
                incarnation,
                group,
                class_name,
                side,
                ..blank
            }
        };
        match request {
            Request::Spawn {
                body,
                incarnation,
                pose,
                aboard,
                ferried,
                first,
                invulnerable,
                ..
            } => AlifeRequest {
                pose: self.coordinates.host(pose),
                aboard: aboard.map_or(0, VehicleId::get),
                ferried: ferried.into(),
                first: first.into(),
                invulnerable: invulnerable.as_secs_f64(),
                ..on(ALIFE_REQUEST_SPAWN, body, incarnation.get())
            },
            Request::Remove { body, incarnation, .. } => {
                on(ALIFE_REQUEST_REMOVE, body, incarnation.get())
            }
            Request::CheckSpot { body, pose, .. } => AlifeRequest {
                pose: self.coordinates.host(pose),
                ..on(ALIFE_REQUEST_CHECK_SPOT, body, 0)
            },
            Request::CheckSight { body, pose, range, .. } => AlifeRequest {
                pose: self.coordinates.host(pose),
                range: self.coordinates.axes.units(range),
                ..on(ALIFE_REQUEST_CHECK_SIGHT, body, 0)
            },
            Request::Inspect { body, incarnation, .. } => {
                on(ALIFE_REQUEST_INSPECT, body, incarnation.get())
            }
            Request::Freeze { body, incarnation, .. } => {
                on(ALIFE_REQUEST_FREEZE, body, incarnation.get())
            }
            Request::Follow { group, .. } => {
                AlifeRequest { kind: ALIFE_REQUEST_FOLLOW, group: group.get(), ..blank }
            }
            Request::Update { body, .. } => on(ALIFE_REQUEST_UPDATE, body, self.incarnation(body)),
            _ => {
                let whole = self.protocol().request(&self.runtime, &request);
                match whole.ok().and_then(|whole| self.common_fields(REQUEST, &whole)) {
                    Some(CommonFields { kind, group, pose, side, .. }) => {
                        AlifeRequest { kind, group, pose, side, ..blank }
                    }
                    None => AlifeRequest { class_name: self.words.get(UNKNOWN), ..blank },
                }
            }
        }
    }

    fn answer(&mut self, given: AlifeAnswer) -> Result {
        let answer = match given.kind {
            ALIFE_ANSWER_DONE => Answer::Done,
            ALIFE_ANSWER_FAILED => Answer::Failed,
            ALIFE_ANSWER_BLOCKED => Answer::Blocked,
            ALIFE_ANSWER_MOVED => {
                let pose = self.coordinates.pose(given.pose)?;
                self.runtime.world().check_pose(pose)?;
                Answer::Moved(pose)
            }
            ALIFE_ANSWER_SETTLED => Answer::settled(given.underground != 0, given.damage),
            kind => return Err(unknown_code("kind of answer", kind)),
        };
        match given.ticket {
            0 => Ok(()),
            ticket => Ok(self.runtime.answer(id(Ticket::new, "ticket", ticket)?, answer)?),
        }
    }
}

/// Takes the oldest requests, as many as fit. The rest wait, and an answer may bring more, so call
/// it until `*count` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_poll_requests(
    alife: *mut Alife,
    requests: *mut AlifeRequest,
    capacity: u32,
    count: *mut u32,
) -> AlifeStatus {
    call(alife, |game| {
        game.requests.clear();
        let queue = std::iter::from_fn(|| {
            let request = game.runtime.poll_request()?;
            let typed = game.request(request);
            game.requests.push(request);
            Some(typed)
        });
        Buffer::new(requests, capacity, count, "requests")?.drain(queue)
    })
}

/// Answers requests. A late answer is fine, and a second is `ALIFE_STATUS_STALE`, which is harmless.
/// `statuses` is null, or takes each one's status.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_answer(
    alife: *mut Alife,
    answers: *const AlifeAnswer,
    count: u32,
    statuses: *mut AlifeStatus,
) -> AlifeStatus {
    call(alife, |game| memory::batch(answers, count, "answers", statuses, |one| game.answer(one)))
}
