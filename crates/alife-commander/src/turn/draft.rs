//! Finding the groups that can be spared for something.

use alloc::vec::Vec;

use alife_world::{Force, Group, JobKind, Place, SiteId, Span};

use super::links::Reached;
use super::{GROUP_WORK, Turn, WALKING_SPEED, may_task};
use crate::memory::{Duty, Unit};

/// One draft offers at most so many groups, unless an operation wants more.
pub(super) const USUAL_DRAFT: usize = 400;
/// It reads so many of one site's groups, or twice as many as the strength in question takes.
const USUAL_READ: usize = 1000;
/// A group is not moved again within this long of its last order, unless a site is threatened.
const SETTLING_TIME: Span = Span::from_mins(5);
/// Off the road a vehicle is taken to go at this share of its best speed.
const CROSS_COUNTRY: f64 = 0.3;
/// A lift is taken to last so many seconds.
const LIFT_SECONDS: f64 = 2700.0;

/// What groups are wanted for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// To meet a threat that has been seen. Other sites keep only what they must.
    Relief,
    /// To make up a garrison, or to wait in reserve.
    Garrison,
    /// To scout. It takes so few that other sites keep only what they must.
    Scouting,
    /// Any other operation.
    Operation,
}

/// A group that could be sent.
#[derive(Debug, Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub(super) group: Group<'a>,
    pub(super) strength: f64,
    /// About how long it would take to get there.
    pub(super) seconds: f64,
    /// The neighbour of the goal's site that it would come by.
    pub(super) by_way_of: SiteId,
}

pub(super) fn strength_of(candidates: &[Candidate<'_>]) -> f64 {
    candidates.iter().map(|candidate| candidate.strength).sum()
}

/// The first few candidates that are together so strong, or else all.
pub(super) fn first_with<'a, 'b>(
    candidates: &'b [Candidate<'a>],
    strength: f64,
) -> &'b [Candidate<'a>] {
    let mut missing = strength;
    let is_needed = |candidate: &&Candidate<'_>| {
        missing -= candidate.strength;
        missing + candidate.strength > 0.0
    };
    &candidates[..candidates.iter().take_while(is_needed).count()]
}

/// Whether a group that is on its way somewhere would have to turn round to go to a place.
fn would_turn_back(group: Group<'_>, to: Place) -> bool {
    let here = group.place();
    let goal = group.goal().filter(|goal| group.still_since().is_none() && goal.map == here.map);
    goal.is_some_and(|goal| {
        to.map == here.map && (goal.point - here.point).dot(to.point - here.point) < 0.0
    })
}

impl<'a> Turn<'a> {
    /// About how many of its groups it takes to be so strong.
    pub(super) fn groups_for(&self, strength: f64) -> usize {
        let forces = &self.memory.forces;
        let share = (strength / forces.strength().max(1.0)).min(1.0);
        libm::ceil(share * f64::from(forces.fighting_groups())) as usize
    }

    /// The groups of a site that are left when it has kept so much strength. It keeps those who are
    /// there before those on their way, and the weak before the strong. Of a large army it reads
    /// only enough for the strength that is `wanted`.
    pub(super) fn surplus(&self, site: SiteId, kept: f64, wanted: f64) -> Vec<(Group<'a>, Unit)> {
        let forces = &self.memory.forces;
        let Some(state) = self.site(site) else { return Vec::new() };
        if forces.loose(site) == 0.0 && forces.posted(site) <= kept {
            return Vec::new();
        }
        let read = |(id, unit)| Some((self.known.group(id)?, unit));
        let most = USUAL_READ.max(2 * self.groups_for(wanted));
        let mut groups: Vec<_> = forces.some_at(site, most).into_iter().filter_map(read).collect();
        self.spend(GROUP_WORK * groups.len() as u64);
        groups.sort_by_cached_key(|(group, unit)| {
            let metres = (group.place().distance(state.place) - state.radius).max(0.0);
            (libm::ceil(metres / 500.0) as u32, (unit.strength() * 2.0) as u32)
        });
        let mut missing = kept;
        groups.retain(|(_, unit)| match unit.duty {
            Duty::Post(_) => {
                missing -= unit.strength();
                missing + unit.strength() <= 0.0
            }
            duty => !matches!(duty, Duty::Refit(_)),
        });
        groups
    }

    /// Whether a group could take a new order now.
    pub(super) fn is_ready(&self, group: Group<'_>, unit: &Unit) -> bool {
        self.now >= unit.stuck_until
            && unit.strength() > 0.0
            && !group.is_engaged()
            && !group.is_stranded()
            && group.speed() > 0.0
            && group.carrier().is_none()
            && may_task(self.world, group.id())
    }

    fn suits(&self, group: Group<'_>, unit: &Unit, purpose: Purpose, to: Place) -> bool {
        let is_posted = matches!(unit.duty, Duty::Post(_));
        let is_settled = !is_posted || self.now - unit.since >= SETTLING_TIME;
        let is_fit = self.now >= unit.rests_until && group.diversion().is_none();
        let turns_back = is_posted && would_turn_back(group, to);
        self.is_ready(group, unit)
            && match purpose {
                // A threat that has been seen is news, and may turn a group round once.
                Purpose::Relief => is_fit && (is_settled || !turns_back),
                Purpose::Garrison => is_fit && is_settled && !turns_back,
                Purpose::Scouting | Purpose::Operation => is_fit && !turns_back,
            }
    }

    /// Whether a group has a way into a circle.
    pub(super) fn can_get_to(&self, group: Group<'_>, centre: Place, radius: f64) -> bool {
        let senses = self.view.senses;
        let ground = senses.standing_near(group.mode(), centre, radius);
        ground.is_some_and(|ground| senses.can_reach(group.id(), ground))
    }

    /// The groups that can be spared to go to a place at or near a site within so many seconds,
    /// quickest first. It stops looking further afield once it has found the strength that is `wanted`.
    pub(super) fn draft(
        &self,
        (site, to): (SiteId, Place),
        purpose: Purpose,
        (wanted, within): (f64, f64),
    ) -> Vec<Candidate<'a>> {
        let Some(goal) = self.site(site) else { return Vec::new() };
        let may_ride = purpose == Purpose::Operation && self.is_served(JobKind::Lift);
        let (mut found, mut strength) = (Vec::new(), 0.0);
        // A garrison can be made up over several reviews, but an operation sets out whole.
        let needed = if purpose == Purpose::Operation { self.groups_for(wanted) } else { 0 };
        let most = USUAL_DRAFT.max(needed);
        for source in self.search_around(site, purpose == Purpose::Scouting) {
            // A site's groups may be anywhere near it, so one more is read than seems needed.
            let is_enough = strength >= wanted || found.len() >= most;
            let Some(state) = self.site(source.site) else { continue };
            let kept = match purpose {
                Purpose::Relief | Purpose::Garrison if source.site == site => f64::INFINITY,
                Purpose::Relief | Purpose::Scouting => state.keeps,
                Purpose::Garrison | Purpose::Operation => state.needs,
            };
            let mut ways: Vec<(&str, bool)> = Vec::new();
            for (group, unit) in self.surplus(source.site, kept, wanted) {
                let mut seconds = travel_time(group, &source, state.place, to);
                if seconds > within || !self.suits(group, &unit, purpose, to) {
                    continue;
                }
                let is_in_site = group.place().distance(state.place) <= state.radius;
                let known = ways.iter().find(|it| is_in_site && it.0 == group.mode());
                let has_way = known.map(|it| it.1).unwrap_or_else(|| {
                    let has_way = self.can_get_to(group, to, goal.radius);
                    ways.extend(is_in_site.then_some((group.mode(), has_way)));
                    has_way
                });
                let can_ride = may_ride && group.force() == Force::Infantry;
                if !has_way && !can_ride {
                    continue;
                }
                if !has_way {
                    seconds = LIFT_SECONDS;
                }
                let by_way_of = source.by_way_of;
                found.push(Candidate { group, strength: unit.strength(), seconds, by_way_of });
                strength += unit.strength();
            }
            if is_enough {
                break;
            }
        }
        found.sort_by(|a, b| a.seconds.total_cmp(&b.seconds).then(a.group.id().cmp(&b.group.id())));
        found.truncate(most);
        found
    }
}

/// About how long a group near one site takes to get to a place near another. The planned routes
/// between the two say how slow the going is.
fn travel_time(group: Group<'_>, source: &Reached, source_place: Place, to: Place) -> f64 {
    let here = group.place();
    let metres = match here.map == to.map {
        true => here.distance(to),
        false => {
            source.metres
                + if here.map == source_place.map { here.distance(source_place) } else { 0.0 }
        }
    };
    let pace = if source.metres > 0.0 { source.seconds / source.metres } else { 1.0 };
    let speed = match group.force() {
        Force::Infantry => group.speed(),
        _ => (group.speed() * CROSS_COUNTRY).max(WALKING_SPEED),
    };
    metres * pace * WALKING_SPEED / speed.max(0.1)
}
