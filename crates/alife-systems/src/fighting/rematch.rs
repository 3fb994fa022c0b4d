//! Starting the fights that were not possible when two groups met.
//!
//! The world tells of a meeting once, and only with the nearest hostile. So a group meets its
//! enemies anew when it changes in a way that could end a stalemate, and one whose meeting came to
//! nothing because of a zone, or because its nearest enemy is spared, checks again now and then.

use alife_core::{GroupId, Span, WorldTime};
use alife_world::{Event, Filter, Group, World};

use super::{Fights, Meeting, may_fight};

const CHECK_EVERY: Span = Span::from_secs(5);
/// A check costs about as much time as this many units of a round, and one more for each enemy.
const CHECK_WORK: u64 = 20;
/// A check stops widening once so many enemies are all spared. Otherwise a routed crowd would cost the
/// square of its size.
const MOST_SPARED: u64 = 64;
/// The shares of its range within which a group looks, in turn.
const WIDENING: [f64; 5] = [0.0625, 0.125, 0.25, 0.5, 1.0];

/// The nearest enemy in range that may be fought, with its distance. It adds to `work` as it goes.
fn nearest_opponent(world: &World, group: Group<'_>, work: &mut u64) -> Option<(f64, GroupId)> {
    let (enemies, mut best) = (Filter::sides(world.enemies_of(group.side())), None);
    for radius in WIDENING.map(|share| share * group.meeting_range()) {
        let mut read = 0;
        world.for_each_group_within(group.place(), radius, &enemies, |other, metres| {
            read += 1;
            let found = (metres, other.id());
            if other.id() != group.id()
                && best.is_none_or(|best| found < best)
                && may_fight(world, other)
            {
                best = Some(found);
            }
        });
        *work += read;
        if best.is_some() || read >= MOST_SPARED {
            break;
        }
    }
    best
}

impl Fights {
    /// Has a group that was armed, mended, joined or reseated meet its enemies anew.
    #[expect(clippy::wildcard_enum_match_arm, reason = "only changes of roster or arms matter")]
    pub(super) fn meet_again_if_changed(&self, world: &mut World, event: &Event) {
        let changed = match *event {
            Event::MemberAdded { group, .. } | Event::Transferred { to: group, .. } => Some(group),
            Event::Reseated { group, .. } => group,
            Event::Changed { entity, .. } => world.group_of(entity),
            _ => None,
        };
        let is_free =
            |group: &Group<'_>| !group.is_real() && !group.is_engaged() && group.truce().is_none();
        if let Some(group) = changed.and_then(|id| world.group(id)).filter(is_free) {
            world.meet_again(group.id());
        }
    }

    /// Has a group check later for an enemy that it may fight.
    pub(super) fn check_again_later(&mut self, now: WorldTime, group: GroupId) {
        // Each group has its own moment in the interval, so it is listed once and ticks stay light.
        let every = CHECK_EVERY.as_micros();
        let moment = group.get() % 200 * (every / 200);
        let wait = every - (now.as_micros() + every - moment) % every;
        self.rechecks.insert((now + Span::from_micros(wait), group));
    }

    /// The winners of a fight may be left beside the downed or the routed, who hide other enemies.
    pub(super) fn check_winners_later(&mut self, world: &World, groups: &[GroupId]) {
        for group in groups.iter().filter_map(|id| world.group(*id)) {
            if group.contact().is_some_and(|enemy| !may_fight(world, enemy)) {
                self.check_again_later(world.now(), group.id());
            }
        }
    }

    /// Makes the checks that are due, as far as the work allows, and queues the meetings that follow.
    pub(super) fn check_again(&mut self, world: &World, work: u64) {
        let (now, limit) = (world.now(), self.work + work.max(1));
        while let Some(&(_, id)) = self.rechecks.first().filter(|(due, _)| *due <= now)
            && self.work < limit
        {
            self.rechecks.pop_first();
            self.work += CHECK_WORK;
            // The world itself has a group meet anew when its truce ends or it gets up.
            let waits = |group: &Group<'_>| {
                group.contact().is_some() && group.truce().is_none() && group.can_act()
            };
            let Some(group) = world.group(id).filter(waits) else { continue };
            let may_start = self.settings.enabled && may_fight(world, group);
            match may_start.then(|| nearest_opponent(world, group, &mut self.work)).flatten() {
                Some((distance, other)) => {
                    self.meetings.push_back(Meeting { time: now, group: id, other, distance });
                }
                None => self.check_again_later(now, id),
            }
        }
    }
}
