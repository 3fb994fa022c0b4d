//! Running away, and going after those who run.

use alife_combat::Approach;
use alife_core::{GroupId, Place, Point, Span, Stance};
use alife_navigation::Navigation;
use alife_world::{Ban, Diversion, Force, Group, Order, Pace, Task, World};

use super::movers::Conduct;
use super::opening::sees;
use super::watch::CHECK_EVERY;
use super::{FightId, Fights};
use crate::knowledge::memory_of;
use crate::spawning::Few;
use crate::{Parts, cannot_fail, modes};

/// A group runs at most this many times the `retreat_distance`.
const LONGEST_RETREAT: f64 = 3.0;
/// A group that flees looks at so many of the nearest enemies before it turns.
const MOST_REPORTED: usize = 64;
/// It makes out whoever stands within this many metres of the first that it sees.
const SEEN_TOGETHER: f64 = 100.0;
/// One that is in flight turns only for a refuge that is so many metres farther from its enemies.
const WORTH_A_TURN: f64 = 50.0;
/// A chase is given up after this long.
const LONGEST_CHASE: Span = Span::from_mins(3);

/// Whether a group is on its way from an enemy.
pub(super) fn is_running(group: Group<'_>) -> bool {
    group.carrier().unwrap_or(group).diversion().is_some_and(Diversion::is_retreat)
}

/// Whether a group is real and runs from enemies. An aircraft does not, or it might never land and be
/// given back.
pub(super) fn flees_while_real(group: Group<'_>) -> bool {
    group.is_real() && group.stance() == Stance::Flee && group.force() != Force::Air
}

/// How fast a group can get away or follow, in metres a second.
pub(super) fn running_speed(group: Group<'_>) -> f64 {
    let driver = group.carrier().unwrap_or(group);
    if driver.is_stranded() { 0.0 } else { driver.speed() }
}

/// Whether a group lets an enemy run: it has a post to keep, a duty to others, or others aboard.
pub(super) fn keeps_its_place(group: Group<'_>) -> bool {
    let is_free =
        |task: &Task| matches!(task, Task::Move { .. } | Task::Patrol { .. } | Task::Chase { .. });
    group.shares_vehicles() || group.orders().next().is_some_and(|(_, order)| !is_free(&order.task))
}

/// Tells a group's side of those that it is about to run from. Otherwise it could be out of their
/// sight again before its side next looks.
pub(super) fn report_enemies_in_sight(Parts { world, navigation, .. }: &mut Parts, group: GroupId) {
    let Some(view) = world.group(group).filter(|it| world.keeps_contacts(it.side())) else {
        return;
    };
    let mut enemies: Few<(f64, GroupId)> = Few::new();
    view.for_each_hostile_in_range(f64::INFINITY, |other, metres| {
        if other.carrier().is_none() {
            enemies.push((metres, other.id()));
        }
    });
    enemies.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let nearest = || enemies.iter().take(MOST_REPORTED).filter_map(|(_, id)| world.group(*id));
    let Some(first) = nearest().find(|other| sees(navigation, view, *other)) else { return };
    // It turns at the very edge of its sight, where it would see only the nearest of a whole camp.
    let stands_with_first = |other: Group<'_>| {
        other.stance() != Stance::Ambush
            && other.place().distance(first.place()) <= SEEN_TOGETHER
            && sees(navigation, first, other)
    };
    let is_news = |other: &Group<'_>| {
        !world.contact(view.side(), other.id()).is_some_and(|it| it.is_current(world.now()))
    };
    let seen: Few<GroupId> = nearest()
        .filter(is_news)
        .filter(|other| stands_with_first(*other) || sees(navigation, view, *other))
        .map(Group::id)
        .collect();
    let side = world.side_name(view.side()).to_owned();
    for enemy in seen {
        cannot_fail(world.edit().report_sighting(&side, enemy));
    }
}

/// Where a group would run to from a threat, unless it cannot run or has nowhere to go.
fn refuge_from(
    Parts { world, navigation, .. }: &Parts,
    group: GroupId,
    threat: Point,
    metres: f64,
) -> Option<Place> {
    let view = world.group(group).filter(|it| it.carrier().is_none() && !it.is_stranded())?;
    let is_barred = |place| world.forbids(Ban::Entry, view.side(), place);
    let may_enter = |place| !is_barred(place) || is_barred(view.place());
    navigation.refuge(modes::mode_of(navigation, view), view.place(), threat, metres, may_enter)
}

/// A group whose queue of orders is full is refused, and stays where it is.
fn run_to(world: &mut World, group: GroupId, refuge: Place, reason: Diversion) -> bool {
    world.divert_for(group, Order::move_to(refuge).pace(Pace::Fast), reason).is_ok()
}

/// Sends a group running from a threat. It is false if the group cannot run, or has nowhere to go.
fn run_from(
    parts: &mut Parts,
    group: GroupId,
    threat: Place,
    metres: f64,
    reason: Diversion,
) -> bool {
    refuge_from(parts, group, threat.point, metres)
        .is_some_and(|refuge| run_to(&mut parts.world, group, refuge, reason))
}

/// A refuge behind or beside a group in flight that is clearly safer than its goal. Without that test it
/// would turn in every tick between two enemies, or on a route that bends towards one.
fn safer_refuge(parts: &Parts, group: Group<'_>, threat: Place, metres: f64) -> Option<Place> {
    let mut enemies: Few<(f64, GroupId)> = Few::new();
    group
        .for_each_hostile_in_range(f64::INFINITY, |it, distance| enemies.push((distance, it.id())));
    enemies.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let nearest = enemies.iter().take(MOST_REPORTED).filter_map(|(_, id)| parts.world.group(*id));
    let seen = nearest.filter(|enemy| sees(&parts.navigation, group, *enemy));
    let seen: Few<Place> = seen.map(Group::place).collect();
    let safety =
        |at: Place| seen.iter().map(|it| it.distance(at)).fold(threat.distance(at), f64::min);
    let here = group.place().point;
    let refuges = [0.0, 90.0, -90.0].into_iter().filter_map(|turn| {
        let behind = here + Point::from_heading(here.heading_to(threat.point) + turn);
        refuge_from(parts, group.id(), behind, metres)
    });
    let safest = refuges.max_by(|one, other| safety(*one).total_cmp(&safety(*other)))?;
    group.goal().is_none_or(|goal| safety(safest) > safety(goal) + WORTH_A_TURN).then_some(safest)
}

impl Fights {
    /// Sends a group running from its nearest enemy, or else from a place, and spares it meanwhile.
    pub(super) fn withdraw(
        &mut self,
        parts: &mut Parts,
        group: GroupId,
        from: Place,
        reason: Diversion,
    ) {
        self.retreat(parts, group, from, reason);
        self.spare(&mut parts.world, group);
        self.check_within(parts.world.now(), group, CHECK_EVERY);
    }

    fn retreat(&self, parts: &mut Parts, group: GroupId, from: Place, reason: Diversion) {
        let Some(view) = parts.world.group(group) else { return };
        let threat = view.contact().map_or(from, Group::place);
        // A vehicle is seen from afar, so it runs on until it would not be fired on again.
        let seen_from = if view.vehicles().next().is_some() && self.has_long_range {
            parts.world.settings().knowledge.sight
        } else {
            0.0
        };
        let least = self.settings.retreat_distance;
        let metres =
            (seen_from - view.place().distance(threat)).clamp(least, least * LONGEST_RETREAT);
        run_from(parts, group, threat, metres, reason);
    }

    /// Keeps a group out of fights while it gets away.
    pub(super) fn spare(&self, world: &mut World, group: GroupId) {
        let Some(view) = world.group(group) else { return };
        let spared = view.truce().map_or(Span::ZERO, |until| until - world.now());
        cannot_fail(world.edit().set_truce(group, spared.max(self.rules.settings().rout)));
    }

    /// Whether a group that flees should set off from this enemy, or turn away from it.
    pub(super) fn must_flee(
        &self,
        navigation: &Navigation,
        group: Group<'_>,
        enemy: Group<'_>,
    ) -> bool {
        let is_free = group.carrier().is_none() && self.fight_of(group.id()).is_none();
        // Only the nearest enemy turns it, or it would run to and fro between two.
        let runs_into_it = || {
            let towards = enemy.place().point - group.place().point;
            group.contact().is_some_and(|nearest| nearest.id() == enemy.id())
                && group.velocity().dot(towards) > 0.0
        };
        group.stance() == Stance::Flee
            && (!group.is_real() || flees_while_real(group))
            && is_free
            && running_speed(group) > 0.0
            && (!is_running(group) || runs_into_it())
            && sees(navigation, group, enemy)
    }

    /// Sends a group running, and says whether it could go.
    pub(super) fn flee(&self, parts: &mut Parts, group: GroupId, threat: Place) -> bool {
        if !self.failed_flights.may_try(group, parts.world.now()) {
            return false;
        }
        let metres = self.settings.retreat_distance;
        let is_in_flight = |it: &Group<'_>| it.diversion() == Some(Diversion::Flight);
        if let Some(view) = parts.world.group(group).filter(is_in_flight) {
            return safer_refuge(parts, view, threat, metres)
                .is_none_or(|refuge| run_to(&mut parts.world, group, refuge, Diversion::Flight));
        }
        // Its way on must lead round this place, or it would come back and run again for ever.
        let was_going = |it: &Group<'_>| it.goal().is_some() && !is_running(*it);
        if let Some(view) = parts.world.group(group).filter(was_going) {
            for place in [view.place(), threat] {
                cannot_fail(parts.navigation.mark_danger(memory_of(view.side()), place, 1.0));
            }
        }
        run_from(parts, group, threat, metres, Diversion::Flight)
    }

    /// Before a round, keeps a group that flees running until it is caught, and sends a faster
    /// enemy after it.
    pub(super) fn review_flight(&mut self, parts: &mut Parts, id: FightId, group: GroupId) {
        let Some(facing) = self.facings.get(&group).copied() else { return };
        let world = &parts.world;
        let Some((view, enemy)) = world.group(group).zip(world.group(facing.opponent)) else {
            return;
        };
        let flees = |it: Group<'_>| self.fighting_stance(it) == Stance::Flee;
        if view.carrier().is_some() || view.force() == Force::Air {
            return;
        }
        if flees(view) {
            let is_overtaken = running_speed(enemy) > running_speed(view)
                && view.place().distance(enemy.place()) <= Approach::CAUGHT_WITHIN;
            let (is_running, threat) = (is_running(view), enemy.place());
            if is_overtaken {
                self.bring_to_bay(id, group, facing.opponent);
            } else if running_speed(view) == 0.0 || !(is_running || self.flee(parts, group, threat))
            {
                self.set_conduct(group, Conduct::Caught);
            }
        } else if !flees(enemy) {
            if facing.conduct == Conduct::Chasing {
                parts.world.end_diversion(group, Diversion::Pursuit);
                self.set_conduct(group, Conduct::Usual);
            }
        } else if facing.conduct == Conduct::Usual
            && matches!(self.fighting_stance(view), Stance::Engage | Stance::Ambush)
            && running_speed(view) > running_speed(enemy)
        {
            self.chase(&mut parts.world, group, facing.opponent);
        }
    }

    fn bring_to_bay(&mut self, id: FightId, group: GroupId, chaser: GroupId) {
        self.set_conduct(group, Conduct::Caught);
        let Some(battle) = self.battles.get_mut(&id) else { return };
        for group in [group, chaser] {
            // A chaser that has just left the fight is refused, and needs no distance.
            _ = battle.fight.set_distance(group.get(), 0.0);
        }
    }

    fn chase(&mut self, world: &mut World, group: GroupId, target: GroupId) {
        self.set_conduct(group, Conduct::Chasing);
        let is_land = |id| world.group(id).is_some_and(|it| it.force().is_land());
        // Aircraft, and those who would have to leave land or water, fire from where they are.
        if is_land(group) == is_land(target)
            && world.group(group).is_some_and(|it| it.force() != Force::Air)
        {
            // A group whose queue of orders is full is refused, and does the same.
            _ = world.divert_for(
                group,
                Order::chase(target, LONGEST_CHASE).pace(Pace::Fast),
                Diversion::Pursuit,
            );
        }
    }

    /// Sends off a group that has broken and is still under fire, and its pursuers after it.
    pub(super) fn begin_pursuit(
        &mut self,
        parts: &mut Parts,
        id: FightId,
        group: GroupId,
        from: Place,
    ) {
        self.set_conduct(group, Conduct::Pursued);
        self.retreat(parts, group, from, Diversion::Rout);
        self.update_engaged(&mut parts.world, group);
        let Some(battle) = self.battles.get(&id) else { return };
        let is_free =
            |it: &GroupId| self.facings.get(it).is_some_and(|it| it.conduct == Conduct::Usual);
        let pursues = |it: &GroupId| battle.fight.pursues(it.get(), group.get());
        for pursuer in battle.groups().filter(is_free).filter(pursues).collect::<Few<_>>() {
            self.chase(&mut parts.world, pursuer, group);
            self.update_engaged(&mut parts.world, pursuer);
        }
    }
}
