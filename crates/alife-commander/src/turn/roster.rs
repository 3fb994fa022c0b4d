//! Keeping each group's entry true, and looking after those who rest in a site.

use alloc::vec::Vec;

use alife_world::{
    Command, Diversion, Entity, Force, Group, GroupId, Order, Pace, Place, SiteId, Span, Stance,
    Task,
};

use super::{GROUP_WORK, ROLE, Turn, may_task};
use crate::memory::{Duty, GroupKind, Holder, Unit};
use crate::messages::Objective;

/// How many of a site's groups are looked over in each review.
const INSPECTED: usize = 24;
/// A group is short of ammunition, fuel or water below this share.
const LOW_SUPPLIES: f64 = 0.25;
/// It waits no longer than this to be refilled.
const LONGEST_REFIT: Span = Span::from_hours(3);
/// With supply off, a group's wounded are well again after so long at rest in a site of its side.
const HEALING: Span = Span::from_mins(10);
/// A group within this many metres of its post fights its way there.
const AT_HAND: f64 = 700.0;
/// One from farther off stops avoiding fights this many metres from the site's middle.
const END_OF_MARCH: f32 = 100.0;
/// A search for the nearest site widens through these radii, in metres.
const SEARCH_RADII: [f64; 4] = [2000.0, 8000.0, 32_000.0, 1e8];

/// Whether it is of a kind that takes and holds ground.
fn fights_on_land(group: Group<'_>) -> bool {
    matches!(group.force(), Force::Infantry | Force::Motorised | Force::Armour)
        && !group.faction().civilian
}

pub(super) fn is_short_of_supplies(group: Group<'_>) -> bool {
    let members = group.members().map(|it| (it.ammunition(), it.class().ammunition));
    let vehicles = group.vehicles().map(|it| (it.ammunition(), it.kind().ammunition));
    let (mut held, mut loads) = (0.0, 0.0);
    for (rounds, full) in members.chain(vehicles).filter(|(_, full)| *full > 0) {
        held += f64::from(rounds) / f64::from(full);
        loads += 1.0;
    }
    held < loads * LOW_SUPPLIES
        || group.thirst() > 1.0 - LOW_SUPPLIES
        || group.vehicles().any(|vehicle| vehicle.fuel() < LOW_SUPPLIES)
}

fn is_bound_for(group: Group<'_>, site: SiteId) -> bool {
    let goes_there = |task: &Task| matches!(task, Task::Garrison { site: it, .. } if *it == site);
    group.orders().any(|(_, order)| goes_there(&order.task))
}

impl Turn<'_> {
    /// Takes on a new group, drops one that is no longer its own, and frees one whose duty has lapsed.
    pub(super) fn check_group(&mut self, id: GroupId) {
        self.spend(4 * GROUP_WORK);
        let is_own = |group: &Group<'_>| group.role() == Some(ROLE) && group.side() == self.side;
        let Some(group) = self.world.group(id).filter(is_own) else {
            self.release(id);
            return;
        };
        let mut unit = self.memory.forces.get(id).unwrap_or_else(|| self.enlist(group, true));
        unit.set_strength(group.strength().power);
        self.memory.forces.insert(id, unit);
        if !may_task(self.world, id) {
            return self.set_duty(id, Duty::Away);
        }
        if !fights_on_land(group) {
            return self.set_duty(id, Duty::Support);
        }
        // An order that was given in this tick is not in the group's queue yet.
        let is_fresh = unit.since == self.now;
        let has_lapsed = match unit.duty {
            Duty::Operation(_) => false,
            Duty::Away | Duty::Unplaced | Duty::Support => true,
            Duty::Idle(site) | Duty::Hide(site) if self.site(site).is_none() => true,
            Duty::Idle(_) => {
                !is_fresh && group.orders().next().is_some() && group.diversion().is_none()
            }
            Duty::Hide(_) => !is_fresh && group.orders().next().is_none(),
            Duty::Post(site) => !self.may_post_to(site) || !(is_fresh || is_bound_for(group, site)),
            Duty::Refit(site) => {
                !self.may_post_to(site)
                    || !(is_fresh || is_bound_for(group, site))
                    || !is_short_of_supplies(group)
                    || self.now - unit.since > LONGEST_REFIT
            }
        };
        if has_lapsed {
            self.set_idle(group);
        }
    }

    /// A group that has lost its role must not go on with this commander's orders.
    fn release(&mut self, id: GroupId) {
        let was_busy = self.memory.forces.remove(id).is_some_and(|unit| unit.duty != Duty::Away);
        let has_no_role = self.world.group(id).is_some_and(|group| group.role().is_none());
        if was_busy && has_no_role && may_task(self.world, id) {
            self.give_order(Command::clear_orders(id));
        }
    }

    pub(super) fn enlist(&mut self, group: Group<'_>, is_given: bool) -> Unit {
        let (faction, template) = (&group.faction().name, group.template());
        let kinds = &mut self.memory.durable.kinds;
        let known = kinds.iter().position(|it| it.faction == *faction && it.template == template);
        let kind = known.unwrap_or_else(|| {
            kinds.push(GroupKind { faction: faction.clone(), template: template.into(), given: 0 });
            kinds.len() - 1
        });
        kinds[kind].given += u32::from(is_given);
        Unit::new(kind as u32, group.size().try_into().unwrap_or(u16::MAX), self.now)
    }

    pub(super) fn may_post_to(&self, site: SiteId) -> bool {
        self.site(site).is_some_and(|it| it.holder == Holder::Own && !it.is(Objective::Forbidden))
    }

    pub(super) fn set_duty(&mut self, group: GroupId, duty: Duty) {
        let now = self.now;
        self.memory.forces.change(group, |unit| {
            if unit.duty != duty {
                (unit.duty, unit.since) = (duty, now);
            }
        });
    }

    /// Halts a group, unless it is running away, and lists it under the nearest site.
    pub(super) fn set_idle(&mut self, group: Group<'_>) {
        let is_running = group.diversion().is_some_and(Diversion::is_retreat);
        if group.orders().next().is_some() && !is_running {
            self.give_order(Command::clear_orders(group.id()));
        }
        let site = self.nearest_site(group.place());
        self.set_duty(group.id(), site.map_or(Duty::Unplaced, Duty::Idle));
    }

    /// The nearest site of its area, through gates if there is none on this map.
    pub(super) fn nearest_site(&self, place: Place) -> Option<SiteId> {
        let sites = &self.memory.working.sites;
        let first = *sites.first_key_value()?.0;
        let on_map = |place: Place| {
            SEARCH_RADII.iter().find_map(|radius| {
                self.spend(2 * GROUP_WORK);
                self.world.nearest_site(place, *radius, |site| sites.contains_key(&site.id()))
            })
        };
        let beyond_gates = || {
            let exits = self.exits(place).into_iter();
            let found = exits.filter_map(|(exit, metres)| {
                on_map(exit).map(|site| (metres + site.place().distance(exit), site))
            });
            found.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, site)| site)
        };
        Some(on_map(place).or_else(beyond_gates).map_or(first, |site| site.id()))
    }

    /// Sends a group to a site, to stay. Unless it is urgent, the group goes round danger and runs from
    /// any enemy that it meets on the way.
    pub(super) fn post(&mut self, group: GroupId, site: SiteId, is_urgent: bool) {
        let garrison = Order::garrison(site).pace(Pace::Fast);
        let garrison = if is_urgent { garrison } else { garrison.cautious() };
        let is_far = |goal: &Place| {
            self.world.place_of(group).is_some_and(|here| here.distance(*goal) > AT_HAND)
        };
        match self.site(site).map(|state| state.place).filter(|it| !is_urgent && is_far(it)) {
            Some(goal) => {
                let march = Order::move_to(goal).within(END_OF_MARCH).pace(Pace::Fast);
                self.give_order(Command::replace_orders(
                    group,
                    march.cautious().stance(Stance::Flee),
                ));
                self.give_order(Command::order(group, garrison));
            }
            None => self.give_order(Command::replace_orders(group, garrison)),
        }
        self.set_duty(group, Duty::Post(site));
    }

    /// Looks over the next few of a site's groups, which finds what no event tells of.
    pub(super) fn inspect(&mut self, site: SiteId) {
        let Some(state) = self.site(site) else { return };
        let (centre, radius, is_own) = (state.place, state.radius, state.holder == Holder::Own);
        let mut groups: Vec<GroupId> =
            self.memory.forces.at(site, state.next_inspected).take(INSPECTED + 1).collect();
        let next = if groups.len() > INSPECTED { groups.pop() } else { None };
        self.change_site(site, |state| state.next_inspected = next);
        let mut resting = Vec::new();
        for id in groups {
            self.check_group(id);
            let Some((group, unit)) = self.world.group(id).zip(self.memory.forces.get(id)) else {
                continue;
            };
            if unit.duty.site() != Some(site) || group.is_engaged() || group.diversion().is_some() {
                continue;
            }
            let is_resting = is_own
                && group.place().distance(centre) <= radius
                && group.still_since().is_some()
                && !group.is_real();
            if unit.duty != Duty::Refit(site) && self.uses_supplies() && is_short_of_supplies(group)
            {
                self.send_to_refit(group, site);
            } else if is_resting && unit.duty == Duty::Post(site) {
                self.heal(group);
                resting.push((group, unit));
            }
        }
        self.merge_remnant(&resting);
    }

    fn uses_supplies(&self) -> bool {
        let supplies = &self.world.settings().supplies;
        supplies.ammunition || supplies.fuel || supplies.thirst
    }

    fn send_to_refit(&mut self, group: Group<'_>, near: SiteId) {
        let supplies = &self.world.settings().supplies;
        let has_stock =
            |site| !supplies.from_stock || self.world.goods_count(site, &supplies.good) > 0;
        let mut sites = self.sites_around(near).into_iter().map(|it| it.site);
        let depot = sites.find(|site| self.may_post_to(*site) && has_stock(*site));
        let is_stuck =
            self.memory.forces.get(group.id()).is_some_and(|it| self.now < it.stuck_until);
        if let Some(depot) = depot.filter(|_| !is_stuck) {
            self.give_order(Command::replace_orders(group.id(), Order::garrison(depot).cautious()));
            self.set_duty(group.id(), Duty::Refit(depot));
        }
    }

    /// It is what rest does for stock behaviour's groups. With supply on, sites heal for a price.
    fn heal(&mut self, group: Group<'_>) {
        let has_rested = group.still_since().is_some_and(|since| self.now - since >= HEALING);
        if has_rested && !self.world.settings().supplies.from_stock {
            for member in group.members().filter(|it| it.health() > 0.0 && it.health() < 1.0) {
                self.commands.push(Command::set_health(member.id(), 1.0));
            }
        }
    }

    /// Whether the host has put no key or data on something, and so will not miss it.
    pub(super) fn is_anonymous(&self, entity: Entity) -> bool {
        self.world.key(entity).is_none() && self.world.data(entity).is_empty()
    }

    /// Has one group that is down to half join another of its kind. One with a key or data stays itself.
    fn merge_remnant(&mut self, resting: &[(Group<'_>, Unit)]) {
        let world = self.world;
        let is_on_foot = |group: Group<'_>| group.vehicles().next().is_none();
        let remnants = resting.iter().filter(|(group, unit)| {
            2 * group.size() <= usize::from(unit.full_size)
                && is_on_foot(*group)
                && self.is_anonymous(group.id().into())
        });
        for (remnant, unit) in remnants.collect::<Vec<_>>() {
            let hosts = resting.iter().filter(|(other, entry)| {
                other.id() != remnant.id()
                    && entry.kind == unit.kind
                    && is_on_foot(*other)
                    && 2 * (other.size() + remnant.size()) <= 3 * usize::from(entry.full_size)
                    && other.place().distance(remnant.place()) <= world.settings().reach
            });
            if let Some((host, _)) = hosts.min_by_key(|(other, _)| other.size()) {
                self.give_order(Command::merge(host.id(), remnant.id()));
                // It is about to be gone, and must get no other order meanwhile.
                let until = self.now + Span::from_secs(2);
                self.memory.forces.change(remnant.id(), |unit| unit.stuck_until = until);
                return;
            }
        }
    }
}
