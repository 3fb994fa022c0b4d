//! Bringing an admitted set's bodies into the host, one at a time.

use core::cmp::Reverse;
use core::mem;

use alife_core::{HostTime, Pose, Span};

use super::Spawner;
use crate::body::{Body, Phase};
use crate::error::check_place;
use crate::set::Set;
use crate::{Action, BodyFacts, BodyId, Hindrance, Load, Notice, Others, Stage, World};

/// What a set must wait for before its next body can spawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum NextSpawn {
    /// Only pacing. It needs that many slots more than the set holds.
    Body(BodyId, Load),
    /// The host: a question, a vehicle or a removal is outstanding.
    Host,
    /// Every body that is left was held back.
    Retry(HostTime),
    /// The set has grown, and its pool has no room for the rest.
    Room,
    /// Nothing more is to be spawned.
    Nothing,
}

/// How far a search for a set's next body has got, so that a run of spawns reads each body once.
#[derive(Debug, Clone, Copy)]
struct Cursor {
    /// How many of the bodies that may not be real it has read.
    read: usize,
    /// How many members the host may have.
    members: u32,
}

impl Spawner {
    pub(super) fn next_body(&self, set: &Set) -> NextSpawn {
        self.first_cursor(set)
            .map_or(NextSpawn::Host, |mut cursor| self.next_body_from(set, &mut cursor))
    }

    /// `None` while the host has a question about one of the set's bodies.
    fn first_cursor(&self, set: &Set) -> Option<Cursor> {
        let mut members = set.progress.real_members;
        for body in self.busy_bodies(set) {
            if body.is_being_checked() {
                return None;
            }
            members += u32::from(body.is_present() && !body.vehicle);
        }
        Some(Cursor { read: 0, members })
    }

    fn next_body_from(&self, set: &Set, cursor: &mut Cursor) -> NextSpawn {
        let members = cursor.members;
        let need = set.need();
        let extra = Load { members: members + 1, ..need }.minus(set.granted);
        let extra = Load { members: extra.members.min(1), ..extra };
        let wants_member = members < need.members.max(set.granted.members);
        let (mut retry, mut next) = (HostTime::NEVER, NextSpawn::Nothing);
        while let Some(&id) = set.bodies.get(set.progress.position(cursor.read)) {
            cursor.read += 1;
            let Some(body) = self.bodies.get(&id) else { continue };
            if body.is_real()
                || !body.listed
                || !(body.vehicle || wants_member || body.is_present())
            {
                continue;
            }
            let extra = if body.vehicle { Load::NONE } else { extra };
            if body.is_present() {
                next = NextSpawn::Host;
            } else if self.waits_for_vehicle(body) {
                continue;
            } else if body.phase == Phase::Absent && body.due > self.now {
                retry = retry.min(body.due);
            } else if extra == Load::NONE || self.may_grow(set, extra) {
                return NextSpawn::Body(id, extra);
            } else if next == NextSpawn::Nothing {
                next = NextSpawn::Room;
            }
        }
        if retry < HostTime::NEVER { NextSpawn::Retry(retry) } else { next }
    }

    fn may_grow(&self, set: &Set, extra: Load) -> bool {
        set.is_forced() || (set.is_claimed() && self.pools[set.terms.pool.index()].has_room(extra))
    }

    fn waits_for_vehicle(&self, body: &Body) -> bool {
        // A vehicle waits only for a carrier that waits for nothing, so no ring can form.
        body.aboard.and_then(|id| self.bodies.get(&id)).is_some_and(|carrier| {
            let carries = carrier.vehicle && carrier.listed && carrier.set == body.set;
            carries && !carrier.is_real() && (!body.vehicle || carrier.aboard.is_none())
        })
    }

    /// Lines a set up for its next body, and says when to look at it again.
    pub(super) fn plan_spawns(&mut self, slot: usize) -> HostTime {
        let set = &self.sets[slot];
        let next = self.next_body(set);
        let waits =
            matches!(next, NextSpawn::Retry(_)) || set.setbacks as usize >= set.bodies.len();
        let empty = !self.bodies_of(set).any(|(_, body)| body.is_present());
        if empty
            && next != NextSpawn::Host
            && (waits || next == NextSpawn::Room)
            && !set.bodies.is_empty()
        {
            // Nothing came of this admission, so others get the slots for a while.
            let attempts = set.attempts.saturating_add(1);
            self.sets[slot].attempts = attempts;
            self.release_set(slot, self.settings.tickets.backoff_after(attempts));
            return HostTime::NEVER;
        }
        match next {
            NextSpawn::Body(..) if set.not_before > self.now => set.not_before,
            NextSpawn::Body(..) => {
                let id = set.id;
                self.sets[slot].ready = true;
                self.spawn_at = HostTime::ZERO;
                if !self.ready.contains(&id) {
                    self.ready.push(id);
                }
                HostTime::NEVER
            }
            NextSpawn::Retry(time) => time,
            NextSpawn::Room => self.now + self.settings.scan_interval,
            NextSpawn::Host => HostTime::NEVER,
            NextSpawn::Nothing => {
                if set.stage == Stage::Spawning {
                    self.sets.enter(slot, Stage::Real);
                }
                HostTime::NEVER
            }
        }
    }

    /// Gives the turns that have come to the ready sets, the most important and nearest first.
    pub(super) fn spawn_ready_sets(&mut self, world: &dyn World) {
        let mut ready = mem::take(&mut self.ready);
        ready.retain(|id| self.sets.get(*id).is_some_and(|set| set.ready));
        ready.sort_unstable_by_key(|id| {
            self.sets.get(*id).map(|set| (Reverse(set.importance()), set.distance.to_bits(), *id))
        });
        self.spawn_at = HostTime::NEVER;
        self.promised.refresh(|id| Some(self.bodies.get(&id)?.promised_spot()?.place));
        ready.retain(|id| self.sets.slot(*id).is_some_and(|slot| self.spawn_from_set(slot, world)));
        self.ready = ready;
    }

    /// Spawns what it can of one set, and says whether the set still waits for a turn.
    fn spawn_from_set(&mut self, slot: usize, world: &dyn World) -> bool {
        let paced_by = self.pacing_pool(self.sets[slot].terms.pool);
        let turn = self.pools[paced_by].pacers.bodies.next(self.now);
        if turn > self.now {
            self.spawn_at = self.spawn_at.min(turn);
            return true;
        }
        self.sets[slot].ready = false;
        self.sets.schedule_review(slot);
        let Some(mut cursor) = self.first_cursor(&self.sets[slot]) else { return false };
        while self.sets[slot].not_before <= self.now
            && self.pools[paced_by].pacers.bodies.next(self.now) <= self.now
            && let NextSpawn::Body(id, extra) = self.next_body_from(&self.sets[slot], &mut cursor)
        {
            // The world is asked again, so that a death which nobody reported spawns no body.
            let set = self.sets[slot].id;
            let known = self.bodies.get(&id).map(|body| (set, body.aboard, body.vehicle));
            let facts = world.body(id).filter(|f| Some((f.set, f.aboard, f.vehicle)) == known);
            let Some(facts) = facts else {
                self.changed(set);
                break;
            };
            let progress = &mut self.sets[slot].progress;
            let position = progress.position(cursor.read - 1);
            progress.note_attempt(position);
            if let Err(hindrance) = self.attempt((slot, position), (id, &facts), extra, world) {
                self.record_failed_spawn(id, hindrance);
                break;
            }
            if self.bodies.get(&id).is_some_and(Body::is_being_checked) {
                break;
            }
            cursor.members += u32::from(!facts.vehicle);
        }
        false
    }

    /// Takes a body one step on: a question about its spot, or its spawn.
    fn attempt(
        &mut self,
        (slot, position): (usize, usize),
        (id, facts): (BodyId, &BodyFacts),
        extra: Load,
        world: &dyn World,
    ) -> Result<(), Hindrance> {
        let checked = self.bodies.get(&id).filter(|body| body.due > self.now).and_then(|body| {
            let Phase::Checked { pose, unseen } = body.phase else { return None };
            Some((pose, unseen))
        });
        let usable = |pose: &Pose| pose.is_finite() && check_place("", pose.place).is_ok();
        let others = Others { bodies: &self.bodies, promised: &self.promised, position };
        let pose = world.spot(id, checked.map(|(pose, _)| pose), others);
        let pose = pose.filter(usable).ok_or(Hindrance::NoSpot)?;
        let checked = checked.filter(|(checked, _)| *checked == pose);
        let set = &self.sets[slot];
        let nearest = self.pass_guards(world, set, pose.place)?;
        let guards = self.guards(set.terms.source);
        let (range, check_spot) = (guards.sight_range, guards.check_spot);
        self.promised.insert(id, pose.place);
        let set = &self.sets[slot];
        if checked.is_none() && check_spot && facts.aboard.is_none() {
            self.ask(id, Phase::CheckingSpot(pose), Action::CheckSpot { pose });
        } else if !checked.is_some_and(|(_, unseen)| unseen)
            && (range > 0.0 && nearest <= range)
            && !self.has_player_aboard(set.id)
        {
            self.ask(id, Phase::CheckingSight(pose), Action::CheckSight { pose, range });
        } else {
            let forced = set.is_forced() && !self.pools[set.terms.pool.index()].has_room(extra);
            self.counters.forced = self.counters.forced.wrapping_add(forced.into());
            self.set_granted(slot, self.sets[slot].granted.plus(extra));
            self.spawn(slot, (id, facts), pose, nearest);
        }
        Ok(())
    }

    fn spawn(&mut self, slot: usize, (id, facts): (BodyId, &BodyFacts), pose: Pose, nearest: f64) {
        let paced_by = self.pacing_pool(self.sets[slot].terms.pool);
        let pool = &mut self.pools[paced_by];
        pool.pacers.bodies.take(self.now);
        self.sets[slot].not_before =
            self.now + pool.pool.pacing.unwrap_or_default().member_interval;
        self.take_ownership(slot);
        let incarnation = self.tickets.new_incarnation();
        let is_real = |carrier: &BodyId| self.bodies.get(carrier).is_some_and(Body::is_real);
        let action = Action::Spawn {
            incarnation,
            pose,
            aboard: facts.aboard.filter(is_real),
            first: facts.first,
            fresh: self.settings.respawn_fresh && !facts.essential && !facts.first,
            invulnerable: if facts.vehicle { self.settings.settle.time } else { Span::ZERO },
        };
        if let Some(body) = self.bodies.get_mut(&id) {
            body.incarnation = Some(incarnation);
        }
        let nearest_observer = Some(nearest).filter(|metres| metres.is_finite());
        self.ask(id, Phase::Spawning { pose, nearest_observer, first: facts.first }, action);
    }

    /// Records an attempt that came to nothing. A body that the host does not have backs off.
    pub(super) fn record_failed_spawn(&mut self, id: BodyId, hindrance: Hindrance) {
        let Some(body) = self.bodies.get_mut(&id) else { return };
        let passing = matches!(hindrance, Hindrance::PopIn | Hindrance::TooNear);
        body.failures = body.failures.saturating_add(u32::from(!passing));
        let backoff = self.settings.tickets.backoff_after(body.failures);
        let pause = if passing { self.settings.scan_interval } else { backoff };
        if !body.is_present() {
            body.enter(Phase::Absent, self.now + pause);
        }
        self.notices.push_back(Notice::Failed { set: body.set, body: id, hindrance });
        if let Some(slot) = self.sets.slot(body.set) {
            let set = &mut self.sets[slot];
            (set.hindrance, set.setbacks) = (Some(hindrance), set.setbacks.saturating_add(1));
            self.sets.schedule_review(slot);
        }
    }
}
