//! A group's turn: it goes on with its errand, finishes it, or chooses another. Turns are never
//! dropped by the rate limits, so that no group is left with nothing to do.

use alife_react::{Bus, Cascade, Error};
use alife_world::{Activity, Command, Group, GroupId, Order, Site, Span};

use super::roles::Choice;
use super::{failure, goods, look, regroup};
use crate::bookkeeping::reasons;
use crate::domain::StockDomain;
use crate::errand::Errand;
use crate::input::{RuleInput, has_wounded, is_inside, seems_a_threat};
use crate::memory::Assignment;
use crate::output::{FIRST_TRAVEL_CHECK, RuleOutput};
use crate::role::Role;
use crate::trigger::Trigger;

/// The least that a group stays where it arrives, which gives it time to look around.
const SHORTEST_STAY: Span = Span::from_secs(15);
/// How often a group that waits for a site to fall looks for enemies still in it.
const SIEGE_CHECK_INTERVAL: Span = Span::from_secs(45);
/// A search of a site takes as long as so many of its radii do on the best ground.
const LAP_PER_RADIUS: f64 = 7.0;
/// How often a group under the host's orders is checked. Their end is an event, so this is a
/// fallback.
const AWAY_CHECK_INTERVAL: Span = Span::from_hours(12);

struct TurnDue(GroupId);

pub(super) fn register(bus: &mut Bus<StockDomain>) -> Result<(), Error> {
    bus.add_cause("turn", |trigger, _| {
        let Trigger::Turn(group) = *trigger else { return None };
        Some(TurnDue(group))
    })?;
    bus.add_consequence("duty", take_turn)
}

fn take_turn(
    due: &TurnDue,
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    _: &mut Cascade,
) -> bool {
    let group = input.world.group(due.0);
    let (Some(group), Some(role), Some(assignment)) =
        (group, group.and_then(Role::of), output.memory.assignments.get(due.0))
    else {
        output.memory.assignments.remove(due.0);
        return false;
    };
    if !input.may_task(due.0) {
        // A lease that is given up early ends with no event, so this is checked again.
        let review = if group.lease().is_some() { output.idle_time() } else { AWAY_CHECK_INTERVAL };
        output.set_errand(group, Errand::Away, review);
        return false;
    }
    if group.diversion().is_some_and(|reason| !reason.is_retreat()) {
        // Its errand waits, since a new order would cut the diversion short.
        output.memory.assignments.set_turn(due.0, input.now + SHORTEST_STAY);
        return false;
    }
    let site = assignment.errand.site().and_then(|site| input.world.site(site));
    Turn { input, group, role, assignment, site }.take(output)
}

struct Turn<'a, 's> {
    input: &'a RuleInput<'s>,
    group: Group<'s>,
    role: Role,
    assignment: Assignment,
    /// The errand's site, if it has one still.
    site: Option<Site<'s>>,
}

impl Turn<'_, '_> {
    /// Returns whether the group's errand changed.
    fn take(&self, output: &mut RuleOutput<'_>) -> bool {
        let Self { input, group, .. } = *self;
        let errand = self.assignment.errand;
        let to_capture = self
            .site
            .filter(|site| input.would_capture(group.side(), input.settings_of(group), *site));
        let is_in_site = self.site.is_some_and(|site| is_inside(group, site));
        match (errand, to_capture) {
            (Errand::Take(_), Some(site)) => return self.besiege(output, site),
            (Errand::Garrison(_) | Errand::Reinforce(_), Some(site)) => self.retake(output, site),
            // The site has fallen, or is no longer wanted.
            (Errand::Take(_), None) => self.hold_or_go_on(output),
            (Errand::Advance(_), None) if is_in_site => self.hold_or_go_on(output),
            (Errand::Advance(_), None) => self.choose_errand(output),
            (Errand::Garrison(_), None) if self.has_garrison_failed() => self.give_up(output),
            (Errand::Away | Errand::Garrison(_), _) => {
                output.memory.assignments.failures.remove(&group.id());
                self.choose_errand(output);
            }
            _ if errand.is_a_wait() => self.end_wait(output),
            (Errand::FallBack(_), _) if !reasons::still_holds(input, group, errand) => {
                regroup::fall_back(input, output, group)
            }
            _ if matches!(group.activity(), Activity::Idle | Activity::Stalled) => {
                self.after_stopping(output, to_capture)
            }
            _ => return self.check_on_the_way(output),
        }
        true
    }

    fn has_garrison_failed(&self) -> bool {
        // A group that is in a fight or is carried does not show as idle, so its orders are read.
        let has_lost_its_order = self.group.orders().next().is_none() && self.site.is_some();
        has_lost_its_order || self.group.activity() == Activity::Stalled
    }

    fn end_wait(&self, output: &mut RuleOutput<'_>) {
        let errand = self.assignment.errand;
        if errand == Errand::Thwarted && self.group.is_stranded() {
            failure::leave_or_wait(self.input, output, self.group);
        } else if errand == Errand::Recover && self.can_be_healed_here() {
            self.heal(output, self.group.id());
            self.rest_and_look(output, SHORTEST_STAY);
        } else {
            self.choose_errand(output);
        }
    }

    /// Lets a group that is on its way go on, unless the reason has gone. Returns whether its
    /// errand changed.
    fn check_on_the_way(&self, output: &mut RuleOutput<'_>) -> bool {
        let Self { input, group, assignment, .. } = *self;
        if !reasons::still_holds(input, group, assignment.errand) {
            self.choose_errand(output);
            return true;
        }
        // Arriving and stalling are events, so a long way needs ever fewer checks.
        let wait = FIRST_TRAVEL_CHECK.max(input.now - assignment.since);
        output.memory.assignments.set_turn(group.id(), input.now + wait);
        false
    }

    /// Acts for a group whose order has ended or has stalled.
    fn after_stopping(&self, output: &mut RuleOutput<'_>, to_capture: Option<Site<'_>>) {
        let Self { input, group, .. } = *self;
        match (self.assignment.errand, to_capture) {
            (Errand::Flee, _) => regroup::fall_back(input, output, group),
            // It picks its next errand at random, or it would go straight back to the same enemy.
            (Errand::Withdraw, _) => output.halt(group, Errand::Thwarted, output.idle_time()),
            (Errand::Advance(id), Some(site)) if is_inside(group, site) => {
                output.memory.capture_checks.schedule(id, input.now);
                output.halt(group, Errand::Take(id), SIEGE_CHECK_INTERVAL);
            }
            _ if self.assignment.arrived => self.finish_errand(output),
            // Most chases end with their target dead or lost, which is no failure.
            (Errand::Attack(target) | Errand::Revenge(target) | Errand::Pursue(target), _)
                if !reasons::has_trail(input, group.side(), target) =>
            {
                self.rest_and_look(output, SHORTEST_STAY)
            }
            _ => self.give_up(output),
        }
    }

    fn choose_errand(&self, output: &mut RuleOutput<'_>) {
        let is_thwarted = self.assignment.errand == Errand::Thwarted;
        Choice { input: self.input, group: self.group, is_thwarted }.make(output, self.role);
        // The wounded call again, since help may have been too far off when they were hit. A group
        // that has just waited for help in vain does not.
        if self.assignment.errand != Errand::AwaitAid && self.needs_aid() {
            output.trigger(Trigger::Wound(self.group.id()), self.group.place());
        }
    }

    fn needs_aid(&self) -> bool {
        // With supply on, only a site's stock heals, and the world sees to that.
        let is_free = !self.input.world.settings().supplies.from_stock;
        is_free && !self.group.is_real() && has_wounded(self.group)
    }

    /// Whether it has wounded, and stands in a friendly site that tends them.
    fn can_be_healed_here(&self) -> bool {
        let Self { input, group, .. } = *self;
        (input.settings_of(group).aid.enabled && self.needs_aid())
            && input
                .world
                .site_at(group.place())
                .is_some_and(|site| input.is_friendly_site(group, site))
    }

    fn give_up(&self, output: &mut RuleOutput<'_>) {
        failure::give_up(self.input, output, self.group);
    }

    /// Rests the group, and has it look around.
    fn rest_and_look(&self, output: &mut RuleOutput<'_>, span: Span) {
        output.halt(self.group, Errand::Rest, span);
        output.trigger(Trigger::Look(self.group.id()), self.group.place());
    }

    /// Sends the group to win back the site that it was holding or helping.
    fn retake(&self, output: &mut RuleOutput<'_>, site: Site<'_>) {
        match self.input.spot_in(self.group, site) {
            Some(spot) => output.send(self.group, Errand::Advance(site.id()), Order::move_to(spot)),
            None => self.give_up(output),
        }
    }

    /// Waits for a site to fall, attacks any enemy seen in it, and searches it. Returns whether the errand
    /// changed.
    fn besiege(&self, output: &mut RuleOutput<'_>, site: Site<'_>) -> bool {
        let Self { input, group, .. } = *self;
        let enemies = input.world.enemies_of(group.side());
        let inside = input.known_to(group.side()).contacts_near(site.place(), site.radius());
        let defender = inside.into_iter().find(|it| {
            let is_on_land = it.strength.as_ref().is_none_or(|strength| strength.force.is_land());
            let is_enemy_group =
                it.group().is_some() && it.side.is_some_and(|side| enemies.contains(side));
            is_enemy_group && is_on_land && seems_a_threat(it) && it.is_current(input.now)
        });
        let is_overdue = input.now > self.assignment.since + input.settings_of(group).capture.time;
        let search_time =
            Span::from_secs_f64(site.radius() * LAP_PER_RADIUS / group.speed().max(1.0));
        let limit = self.assignment.since
            + input.settings_of(group).capture.time
            + FIRST_TRAVEL_CHECK
            + search_time;
        match defender {
            _ if input.now >= limit || !is_inside(group, site) => self.give_up(output),
            Some(enemy) if !group.is_engaged() => {
                look::start_attack(input, output, group, enemy.target)
            }
            _ => {
                // The site should have fallen by now, so somebody hides in it. The group searches.
                if is_overdue && !group.is_engaged() && group.orders().next().is_none() {
                    let lap = input.lap_of(group, site);
                    if lap.len() > 1 {
                        output
                            .commands
                            .push(Command::replace_orders(group.id(), Order::patrol(lap)));
                    }
                }
                output.memory.assignments.set_turn(group.id(), input.now + SIEGE_CHECK_INTERVAL);
                return false;
            }
        }
        true
    }

    /// Garrisons a site that has been won, if the role calls for that, and otherwise rests.
    fn hold_or_go_on(&self, output: &mut RuleOutput<'_>) {
        let (side, settings) = (self.group.side(), self.input.settings_of(self.group));
        let won = self.site.filter(|site| site.owner() == Some(side)).map(Site::id);
        let needs_garrison = |site| {
            output.memory.assignments.site_counts(site, side).garrisoning
                < settings.advance.garrison
        };
        match (won, self.role) {
            (Some(site), Role::Guard) => output.garrison(self.group, site, settings.guard.shift),
            (Some(site), Role::Advance) if needs_garrison(site) => {
                output.garrison(self.group, site, settings.advance.garrison_time);
            }
            _ => self.rest_and_look(output, SHORTEST_STAY),
        }
    }

    /// Does what the group came for.
    fn finish_errand(&self, output: &mut RuleOutput<'_>) {
        let Self { input, group, .. } = *self;
        let (id, settings) = (group.id(), input.settings_of(group));
        // A look in this tick would see the goods and supplies as they were before its commands.
        let rest_without_looking =
            |output: &mut RuleOutput<'_>| output.halt(group, Errand::Rest, SHORTEST_STAY);
        match self.assignment.errand {
            Errand::FallBack(_) => output.halt(group, Errand::Recover, settings.regroup.rest),
            Errand::Join(into) => {
                let has_merged = regroup::merge(input, output, group, into);
                output.halt(
                    group,
                    if has_merged { Errand::Rest } else { Errand::Thwarted },
                    SHORTEST_STAY,
                );
            }
            Errand::Loot(_) => {
                if let Some(site) = self.site.filter(|site| input.would_loot(group, *site)) {
                    goods::loot(input, output, group, site);
                }
                rest_without_looking(output);
            }
            Errand::Stow(_) => {
                if let Some(site) = self.site.filter(|site| input.would_stow(group, *site)) {
                    output.commands.push(Command::deliver_goods(id, site.id(), None, None));
                }
                rest_without_looking(output);
            }
            Errand::Resupply(_) => {
                if self.site.is_some_and(|site| input.is_friendly_site(group, site)) {
                    output.commands.push(match input.world.settings().supplies.from_stock {
                        true => Command::draw_supplies(id),
                        false => Command::resupply(id),
                    });
                }
                rest_without_looking(output);
            }
            Errand::Collect(_) => {
                goods::collect_loot(input, output, group);
                rest_without_looking(output);
            }
            Errand::Aid(patient) => {
                self.heal(output, patient);
                self.rest_and_look(output, SHORTEST_STAY);
            }
            Errand::Salvage => {
                goods::salvage(input, output, group);
                self.rest_and_look(output, settings.salvage.time);
            }
            Errand::Roam => self.rest_and_look(output, settings.roam.pause),
            Errand::Investigate => self.rest_and_look(output, settings.investigate.time),
            Errand::Reinforce(_) => self.rest_and_look(output, settings.reinforce.time),
            Errand::Away
            | Errand::Rest
            | Errand::Thwarted
            | Errand::Advance(_)
            | Errand::Take(_)
            | Errand::Garrison(_)
            | Errand::Attack(_)
            | Errand::Avoid(_)
            | Errand::Revenge(_)
            | Errand::Pursue(_)
            | Errand::AwaitAid
            | Errand::Flee
            | Errand::Recover
            | Errand::Withdraw => self.rest_and_look(output, SHORTEST_STAY),
        }
    }

    fn heal(&self, output: &mut RuleOutput<'_>, patient: GroupId) {
        // The health of a real member is the host's to say.
        let group = self.input.world.group(patient).filter(|group| !group.is_real());
        let group = group.filter(|_| !self.input.world.settings().supplies.from_stock);
        for member in group.into_iter().flat_map(Group::members).filter(|m| m.health() < 1.0) {
            output.commands.push(Command::set_health(member.id(), 1.0));
        }
        if output.errand(patient) == Some(Errand::AwaitAid) {
            output.memory.assignments.replan_by(patient, self.input.now + SHORTEST_STAY);
        }
    }
}
