//! Watching groups that have an enemy in range and are not fighting.
//!
//! The world tells of a meeting only with the nearest hostile, and raises an alert only once. Sight,
//! stances, zones and truces change after that with no event, so such a group checks every few
//! seconds until it fights or has nobody in range.

use alife_core::{GroupId, Span, Stance, WorldTime};
use alife_world::{Entity, Event, Group, Outcome, World};

use super::flight::flees_while_real;
use super::watched::{Watch, Weighing};
use super::{FightId, Fights, Meeting, VirtualFight, may_fight};
use crate::Parts;
use crate::spawning::Few;

/// The longest wait between two checks by a group that has met an enemy, or flees.
pub(super) const CHECK_EVERY: Span = Span::from_secs(5);
/// The same for one whose enemies are all beyond its meeting range.
const CHECK_FAR_EVERY: Span = Span::from_secs(15);
/// A group checks sooner if it and an enemy would otherwise close by more metres than this.
const CHECK_METRES: f64 = 20.0;
/// Or by this share of their distance, if that is more.
const CHECK_SHARE: f64 = 0.08;
/// Until they have, one that has met nobody weighs its enemies again only after this long.
const WEIGH_FAR_EVERY: Span = Span::from_secs(45);
/// One group of a fight has its neighbours check once in so many rounds.
const ROUNDS_BETWEEN_ALERTS: u64 = 4;
/// A check costs about as much time as this many units of a round, and one more for each enemy.
const CHECK_WORK: u64 = 20;
/// Weighing one enemy costs this many more.
const WEIGH_WORK: u64 = 5;
/// A check stops widening once it has found so many enemies. Otherwise a routed crowd would cost the
/// square of its size.
const MOST_ENEMIES: usize = 64;
/// The shares of its meeting range within which a group that has met someone looks, in turn.
const WIDENING: [f64; 4] = [0.0625, 0.25, 1.0, f64::INFINITY];

/// What a check found.
enum Finding {
    /// Something is to be done about the enemy that is so many metres off.
    Enemy(GroupId, f64),
    /// There are enemies in range, and it is to check again after so long.
    Waiting(Span, Weighing),
    Nobody,
}

/// A group's own moment within so long from now. They differ, so that ticks stay light.
fn moment_within(now: WorldTime, group: GroupId, span: Span) -> WorldTime {
    let every = span.as_micros();
    let moment = group.get() % 200 * (every / 200);
    now + Span::from_micros(every - (now.as_micros() + every - moment) % every)
}

/// The wait until a group's next check, if it may move for so many seconds before that.
fn wait_within(seconds: f64, longest: Span) -> Span {
    Span::from_secs(seconds.clamp(1.0, longest.as_secs_f64()) as u64)
}

impl Fights {
    /// Has a group that was armed, mended, joined or reseated meet its enemies anew, and one that
    /// has ended its flight look behind it.
    #[expect(clippy::wildcard_enum_match_arm, reason = "only changes of roster or arms matter")]
    pub(super) fn meet_again_if_changed(&mut self, world: &mut World, event: &Event) {
        let changed = match *event {
            Event::MemberAdded { group, .. } | Event::Transferred { to: group, .. } => Some(group),
            Event::Reseated { group, .. } => group,
            Event::Changed { entity, .. } => world.group_of(entity),
            // One that could not run would only fail again in every tick.
            Event::OrderEnded { outcome: Outcome::Failed(_), .. } => None,
            Event::OrderEnded { group, .. } if self.watched.contains(group) => {
                // Its next order may have another stance.
                let flees = world.group(group).is_some_and(|it| it.stance() == Stance::Flee);
                self.watched.check_by(group, if flees { world.now() } else { WorldTime::NEVER });
                None
            }
            _ => None,
        };
        let is_free = |group: &Group<'_>| {
            !group.is_real()
                && !group.is_engaged()
                && group.truce().is_none()
                && self.fight_of(group.id()).is_none()
        };
        if let Some(group) = changed.and_then(|id| world.group(id)).filter(is_free) {
            world.meet_again(group.id());
        }
    }

    /// Starts to watch a real group that flees, since the world alerts no real group.
    #[expect(
        clippy::wildcard_enum_match_arm,
        reason = "no other event makes a group real or gives it a stance"
    )]
    pub(super) fn watch_if_real_and_fleeing(&mut self, world: &World, event: &Event) {
        let group = match *event {
            Event::Taken { group, .. }
            | Event::Rerouted { group, .. }
            | Event::OrderEnded { group, .. }
            | Event::Changed { entity: Entity::Group(group), .. } => group,
            _ => return,
        };
        if world.group(group).is_some_and(flees_while_real) {
            self.check_within(world.now(), group, CHECK_EVERY);
        }
    }

    /// Has a group check within so long.
    pub(super) fn check_within(&mut self, now: WorldTime, group: GroupId, span: Span) {
        self.watched.check_by(group, moment_within(now, group, span));
    }

    /// Has the enemies around one group of a fight check. The world alerts nobody to those who fight,
    /// so each takes its turn at this.
    pub(super) fn alert_neighbours(&mut self, world: &World, id: FightId) {
        let is_due = |it: &&VirtualFight| it.fight.rounds().is_multiple_of(ROUNDS_BETWEEN_ALERTS);
        let Some(battle) = self.battles.get(&id).filter(is_due) else { return };
        let turns = (battle.fight.rounds() / ROUNDS_BETWEEN_ALERTS) as usize;
        let turn = turns % battle.fight.groups().count().max(1);
        let Some(group) = battle.groups().nth(turn).and_then(|id| world.group(id)) else { return };
        let (mut idle, mut read) = (Few::new(), 0);
        group.for_each_hostile_in_range(f64::INFINITY, |other, _| {
            read += 1;
            if !other.is_engaged()
                && !other.is_real()
                && !self.watched.contains(other.id())
                && other.truce().is_none()
            {
                idle.push(other.id());
            }
        });
        self.work += CHECK_WORK / 2 + read;
        idle.into_iter().for_each(|other| self.watched.check_by(other, world.now()));
    }

    /// Makes the checks that are due, as far as the work allows, and queues the meetings that follow.
    pub(super) fn check_watched(&mut self, parts: &mut Parts, work: u64) {
        let (now, limit) = (parts.world.now(), self.work + work.max(1));
        while let Some(group) = parts.world.poll_alert() {
            self.watched.check_by(group, now);
        }
        while self.work < limit
            && let Some((id, weighing)) = self.watched.pop_due(now)
        {
            self.work += CHECK_WORK;
            // The world itself has a group meet anew when its truce ends, it gets up or it is
            // given back, and so does the end of a standoff. Leaving a fight brings a check.
            let waits = |group: &Group<'_>| {
                group.truce().is_none()
                    && group.can_act()
                    && self.fight_of(id).is_none()
                    && self.opponent_of(id).is_none()
            };
            let Some(group) = parts.world.group(id).filter(waits) else { continue };
            let mut work = 0;
            match self.look_for_opponent(parts, group, weighing, &mut work) {
                Finding::Enemy(other, distance) => {
                    self.meetings.push_back(Meeting { time: now, group: id, other, distance });
                }
                Finding::Waiting(span, weighing) => {
                    let due = moment_within(now, id, span);
                    self.watched.insert(id, Watch { due, weighing: Some(weighing) });
                }
                Finding::Nobody => parts.world.end_alert(id),
            }
            self.work += work;
        }
    }

    /// Looks for the nearest enemy that a group fights or flees. It adds to `work` as it goes.
    fn look_for_opponent(
        &self,
        parts: &Parts,
        group: Group<'_>,
        last: Option<Weighing>,
        work: &mut u64,
    ) -> Finding {
        // The last weighing holds only while speeds say how far each has moved, and a host's do not.
        let last = last.filter(|_| group.contact().is_none() && !group.is_real());
        let now = parts.world.now();
        let widening = if group.contact().is_some() { &WIDENING[..] } else { &WIDENING[3..] };
        let may_start = self.settings.enabled && may_fight(&parts.world, group);
        let (mut inner, mut count, mut seconds) = (f64::NEG_INFINITY, 0, f64::INFINITY);
        for radius in widening.iter().map(|share| share * group.meeting_range().max(1.0)) {
            let mut found: Few<(f64, Group<'_>)> = Few::new();
            group.for_each_hostile_in_range(radius, |other, metres| {
                *work += 1;
                let crosses_boundary = group.is_real() || other.is_real();
                let may_matter = !crosses_boundary
                    || metres <= group.meeting_range()
                    || [group, other].iter().any(|it| it.stance() == Stance::Flee);
                if metres > inner && may_matter {
                    found.push((metres, other));
                }
            });
            found.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id().cmp(&b.1.id())));
            let nearest = &found[..found.len().min(MOST_ENEMIES)];
            for &(metres, other) in nearest {
                let closing = (group.velocity() - other.velocity()).length();
                seconds = seconds.min(CHECK_METRES.max(metres * CHECK_SHARE) / closing);
            }
            if let Some(last) = last.filter(|_| !nearest.is_empty()) {
                let wait = wait_within(seconds, last.longest_wait);
                let unweighed = now - last.time + wait;
                if unweighed <= WEIGH_FAR_EVERY && unweighed.as_secs_f64() <= seconds {
                    return Finding::Waiting(wait, last);
                }
            }
            // While nothing happens to either, only the first of two who are both watched weighs them.
            let is_left_to = |other: Group<'_>| {
                last.is_some() && other.id() < group.id() && self.watched.contains(other.id())
            };
            for &(metres, other) in nearest.iter().filter(|(_, other)| !is_left_to(*other)) {
                if may_start && may_fight(&parts.world, other) {
                    *work += WEIGH_WORK;
                    if self.leads_to_something(parts, [group, other], metres) {
                        return Finding::Enemy(other.id(), metres);
                    }
                }
            }
            (inner, count) = (radius, count + found.len());
            if count >= MOST_ENEMIES {
                break;
            }
        }
        if count == 0 && group.contact().is_none() && !flees_while_real(group) {
            return Finding::Nobody;
        }
        let is_close = group.contact().is_some() || group.stance() == Stance::Flee;
        let longest_wait = if is_close { CHECK_EVERY } else { CHECK_FAR_EVERY };
        Finding::Waiting(wait_within(seconds, longest_wait), Weighing { time: now, longest_wait })
    }

    /// Whether a meeting of two groups would lead to a standoff, a flight or a fight.
    fn leads_to_something(
        &self,
        Parts { world, navigation, .. }: &Parts,
        pair: [Group<'_>; 2],
        metres: f64,
    ) -> bool {
        let [group, other] = pair;
        if self.must_flee(navigation, group, other) || self.must_flee(navigation, other, group) {
            return true;
        }
        match pair.map(Group::is_real) {
            [true, true] => false,
            [true, _] | [_, true] if metres > group.meeting_range() => false,
            [false, true] => {
                self.faces_real_enemies(group)
                    && world.enemies_of(group.side()).contains(other.side())
            }
            [true, false] => {
                self.faces_real_enemies(other)
                    && self.opponent_of(other.carrier().unwrap_or(other).id()).is_none()
                    && world.enemies_of(group.side()).contains(other.side())
            }
            [false, false] => {
                let is_walled_off =
                    self.is_kept_apart(group.id()) && metres <= group.meeting_range();
                !is_walled_off
                    && self.opening(navigation, world, pair, metres).is_some()
                    && self.can_engage(navigation, pair)
            }
        }
    }

    /// Whether a virtual group stays to face a real enemy, rather than running from it.
    pub(super) fn faces_real_enemies(&self, group: Group<'_>) -> bool {
        group.stance() != Stance::Flee || !super::flight::is_running(group)
    }
}
