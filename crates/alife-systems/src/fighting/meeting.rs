//! Turning meetings into fights, as many in a tick as its budget allows.

use std::cmp::Reverse;

use alife_combat::Fight;
use alife_core::{GroupId, Place, Span, WorldTime};
use alife_world::{Group, Sides, Stimulus, StimulusKind, World};
use serde::{Deserialize, Serialize};

use super::flight::report_enemies_in_sight;
use super::movers::{Conduct, Facing};
use super::opening::{Opening, farthest_opening};
use super::watch::CHECK_EVERY;
use super::{Entry, FightId, Fights, VirtualFight, fighters, may_fight, party};
use crate::event::Event;
use crate::spawning::{Few, Spawning};
use crate::{Parts, cannot_fail, knowledge};

/// Taking up a meeting costs about as much time as this many units of a round.
const MEETING_WORK: u64 = 200;
/// The same for two who are in one fight already.
const IDLE_MEETING_WORK: u64 = 10;

/// Joining a fight costs this much for each member.
const MEMBER_WORK: u64 = 4;
/// `MEETING_WORK` covers the joining of a group of up to so many.
const USUAL_SIZE: usize = 16;

/// A group has met its nearest hostile, or has found an enemy in range when it checked.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Meeting {
    pub(super) time: WorldTime,
    pub(super) group: GroupId,
    pub(super) other: GroupId,
    pub(super) distance: f64,
}

fn pair_of(world: &World, [one, other]: [GroupId; 2]) -> Option<[Group<'_>; 2]> {
    Some([world.group(one)?, world.group(other)?])
}

impl Fights {
    /// Takes up the meetings that wait, oldest first: at least one, and then until the work is spent.
    pub(super) fn take_up_meetings(&mut self, parts: &mut Parts, spawning: &Spawning, work: u64) {
        let limit = self.work + work.max(1);
        while let Some(meeting) = self.meetings.pop_front_if(|_| self.work < limit) {
            let fights = [meeting.group, meeting.other].map(|group| self.fight_of(group));
            if !self.settings.enabled || (fights[0].is_some() && fights[0] == fights[1]) {
                self.work += IDLE_MEETING_WORK;
                if fights[0].is_none() {
                    self.check_within(parts.world.now(), meeting.group, CHECK_EVERY);
                }
            } else {
                self.work += MEETING_WORK;
                self.meet(parts, spawning, meeting);
            }
        }
    }

    fn meet(&mut self, parts: &mut Parts, spawning: &Spawning, meeting: Meeting) {
        let Meeting { time, group: one, other, mut distance } = meeting;
        // Whatever comes of it, the group is watched from now on.
        self.check_within(parts.world.now(), one, Span::from_secs(1));
        let Some(pair) = pair_of(&parts.world, [one, other]) else { return };
        if time < parts.world.now() {
            distance = pair[0].place().distance(pair[1].place());
            if distance > farthest_opening(pair[0]).max(farthest_opening(pair[1])) {
                // They parted while they waited their turn.
                return parts.world.meet_again(one);
            }
        }
        if !pair.iter().all(|group| may_fight(&parts.world, *group)) {
            return;
        }
        let must_flee = |at: &usize| self.must_flee(&parts.navigation, pair[*at], pair[1 - at]);
        let flight = |at: usize| (pair[at].id(), pair[1 - at].place());
        for (group, threat) in (0..2).filter(must_flee).map(flight).collect::<Few<_>>() {
            report_enemies_in_sight(parts, group);
            self.flee(parts, group, threat);
        }
        let world = &parts.world;
        let Some(pair) = pair_of(world, [one, other]) else { return };
        let is_near = distance <= pair[0].meeting_range();
        let faces = pair.map(|group| is_near && self.faces_real_enemies(group));
        match pair.map(Group::is_real) {
            [true, true] if self.settings.record => self.recorder.met(world, pair),
            [false, true] if faces[0] => self.begin_standoff(parts, spawning, one, other),
            [true, false] if faces[1] => self.begin_standoff(parts, spawning, other, one),
            [false, false] if !self.can_engage(&parts.navigation, pair) => {
                self.kept_apart.add(one, world.now(), false);
            }
            [false, false] => {
                if let Some(opening) = self.opening(&parts.navigation, world, pair, distance) {
                    let groups = [pair[opening.opener].id(), pair[1 - opening.opener].id()];
                    self.open_fire(parts, groups, distance, opening);
                }
            }
            [true, _] | [_, true] => {}
        }
    }

    /// Puts two groups and their passengers in one fight. The first fires first.
    fn open_fire(
        &mut self,
        parts: &mut Parts,
        groups: [GroupId; 2],
        distance: f64,
        opening: Opening,
    ) {
        let Some(pair) = pair_of(&parts.world, groups) else { return };
        let at =
            Place::new(pair[0].place().map, pair[0].place().point.lerp(pair[1].place().point, 0.5));
        let against = |at: usize, surprise| {
            let opponent = pair[1 - at].carrier().unwrap_or(pair[1 - at]).id();
            let facing = Facing { opponent, range: opening.range, conduct: Conduct::Usual };
            party(pair[at]).map(move |it| (it.id(), Entry { distance, facing, surprise }))
        };
        let joining: Few<_> = against(0, 0.0).chain(against(1, opening.surprise)).collect();
        let id = match groups.map(|group| self.fight_of(group)) {
            [Some(ours), Some(theirs)] => self.merge(parts, ours, theirs),
            [Some(id), None] | [None, Some(id)] => id,
            [None, None] => match self.begin(parts, groups, at) {
                Some(id) => id,
                None => return,
            },
        };
        for (group, entry) in joining {
            if self.fight_of(group).is_some() {
                self.bring_within(group, distance);
                continue;
            }
            self.join(parts, id, group, entry);
            let Some(group) = parts.world.group(group) else { continue };
            self.work += MEMBER_WORK * group.size().saturating_sub(USUAL_SIZE) as u64;
            knowledge::note_attack(&parts.world, &mut parts.navigation, group);
        }
    }

    fn begin(
        &mut self,
        Parts { world, events, .. }: &mut Parts,
        groups: [GroupId; 2],
        at: Place,
    ) -> Option<FightId> {
        let id = FightId::new(self.last_fight + 1)?;
        self.last_fight += 1;
        let mut fight = self.spare_fights.pop().unwrap_or_else(|| Fight::new(0));
        fight.reset(self.chance.subject(id.get()).bits());
        // All fights begin on a whole second; spreading their rounds keeps that tick light.
        let ticks = (self.rules.settings().round.as_micros() / self.tick.as_micros()).max(1);
        let next_round = world.now() + self.tick * (1 + id.get() % ticks);
        self.schedule.push(Reverse((next_round, id)));
        self.battles.insert(
            id,
            VirtualFight {
                id,
                at,
                started: world.now(),
                next_round,
                groups: Vec::new(),
                losses: Default::default(),
                fight,
            },
        );
        events.push(world.now(), Event::FightStarted { fight: id, groups, at });
        let gunfire = Stimulus::new(StimulusKind::Gunfire, at, self.settings.gunfire_range);
        cannot_fail(world.edit().stimulate(gunfire.by(groups[0])));
        Some(id)
    }

    /// Moves the smaller fight into the larger, so that a crowd costs each group few moves.
    fn merge(&mut self, parts: &mut Parts, one: FightId, other: FightId) -> FightId {
        let weight = |id| (self.battles.get(&id).map(|battle| battle.groups.len()), Reverse(id));
        let (kept, absorbed) =
            if weight(one) > weight(other) { (one, other) } else { (other, one) };
        let Some(mut small) = self.battles.remove(&absorbed) else { return kept };
        let moving: Few<_> = small.groups().collect();
        let Some(large) = self.battles.get_mut(&kept) else { return kept };
        if large.fight.merge(&mut small.fight).is_err() {
            // Together they are more than one fight can hold, so they stay two.
            self.battles.insert(absorbed, small);
            return kept;
        }
        fighters::set_enemies(&parts.world, &mut large.fight);
        large.groups.extend(&small.groups);
        small.losses.0.drain(..).for_each(|losses| large.losses.add(losses));
        self.battle_of.extend(moving.into_iter().map(|group| (group, kept)));
        self.close(parts, small, Sides::NONE);
        kept
    }
}
