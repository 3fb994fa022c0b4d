//! A group looks around, and acts on what is in sight.

use alife_react::{Bus, Cascade, Error};
use alife_world::knowledge::Contact;
use alife_world::{Entity, Group, GroupId, Order, Pace, Place, Point, Site, SiteId};

use crate::domain::StockDomain;
use crate::errand::{Errand, Urgency};
use crate::input::{RuleInput, is_inside, is_short_of_supplies};
use crate::output::RuleOutput;
use crate::role::Roles;
use crate::settings::Look;
use crate::trigger::Trigger;

/// How far a group goes to avoid an enemy, in metres.
const AVOID_DISTANCE: f64 = 600.0;

/// An enemy in sight that is stronger.
struct Threat {
    group: GroupId,
    enemy: GroupId,
    at: Place,
}

/// A weaker enemy or a hostile player in sight.
struct Prey {
    group: GroupId,
    target: Entity,
}

/// A site in sight with no enemy in it.
struct QuietSite {
    group: GroupId,
    site: SiteId,
}

pub(super) fn register(bus: &mut Bus<StockDomain>) -> Result<(), Error> {
    bus.add_cause_with("enemy in sight", enemy_in_sight)?;
    bus.add_cause_with("site in sight", sites_in_sight)?;
    bus.add_consequence("avoid", avoid)?;
    bus.add_consequence("attack", attack)?;
    add_site_visit(bus, "resupply", |look| look.resupply, resupply_errand)?;
    add_site_visit(bus, "fill stash", |look| look.loot, stow_errand)?;
    add_site_visit(bus, "loot stash", |look| look.loot, loot_errand)?;
    add_site_visit(bus, "take outpost", |look| look.take, capture_errand)
}

fn resupply_errand(input: &RuleInput<'_>, group: Group<'_>, site: Site<'_>) -> Option<Errand> {
    (input.would_resupply(group, site) && is_short_of_supplies(group))
        .then_some(Errand::Resupply(site.id()))
}

fn stow_errand(input: &RuleInput<'_>, group: Group<'_>, site: Site<'_>) -> Option<Errand> {
    input.would_stow(group, site).then_some(Errand::Stow(site.id()))
}

fn loot_errand(input: &RuleInput<'_>, group: Group<'_>, site: Site<'_>) -> Option<Errand> {
    input.would_loot(group, site).then_some(Errand::Loot(site.id()))
}

fn capture_errand(input: &RuleInput<'_>, group: Group<'_>, site: Site<'_>) -> Option<Errand> {
    let is_wanted = input.would_capture(group.side(), input.settings_of(group), site);
    is_wanted.then_some(Errand::Advance(site.id()))
}

/// The group that a trigger has look around, with its settings, if those allow it.
fn looking_group<'a>(trigger: &Trigger, input: &RuleInput<'a>) -> Option<(Group<'a>, &'a Look)> {
    let Trigger::Look(group) = trigger else { return None };
    let group = input.world.group(*group)?;
    Some((group, &input.settings_of(group).look)).filter(|(_, look)| look.enabled)
}

fn enemy_in_sight(
    trigger: &Trigger,
    input: &RuleInput<'_>,
    _: &RuleOutput<'_>,
    cascade: &mut Cascade,
) {
    let Some((group, look)) = looking_group(trigger, input) else { return };
    let (id, here) = (group.id(), group.place());
    let is_current = |contact: &Contact| contact.is_current(input.now);
    if let Some(&enemy) = input.enemies_near(group, look.range, is_current).first() {
        let odds = input.odds(group, enemy);
        if let Some(stronger) = enemy.group().filter(|_| odds < look.avoid_odds) {
            cascade.publish(Threat { group: id, enemy: stronger, at: enemy.place });
        } else if input.is_prey(group, enemy, odds) {
            cascade.publish(Prey { group: id, target: enemy.target });
        }
    }
    let mut near = input.known_to(group.side()).contacts_near(here, look.range).into_iter();
    if let Some(player) = near.find(|contact| contact.group().is_none() && is_current(contact)) {
        cascade.publish(Prey { group: id, target: player.target });
    }
}

fn sites_in_sight(
    trigger: &Trigger,
    input: &RuleInput<'_>,
    _: &RuleOutput<'_>,
    cascade: &mut Cascade,
) {
    let Some((group, look)) = looking_group(trigger, input) else { return };
    let here = group.place();
    for site in input.nearest_sites(here, look.range) {
        let is_seen = is_inside(group, site) || input.senses.can_see(here, site.place());
        if is_seen && !input.is_threatened(group.side(), site, 0.0) {
            cascade.publish(QuietSite { group: group.id(), site: site.id() });
        }
    }
}

/// The group, if it has one of the roles and its errand is less urgent than this.
fn available_group<'a>(
    input: &RuleInput<'a>,
    output: &RuleOutput<'_>,
    group: GroupId,
    roles: fn(&Look) -> Roles,
    urgency: Urgency,
) -> Option<Group<'a>> {
    let group = input.world.group(group)?;
    (roles(&input.settings_of(group).look).include(group) && output.is_free(input, group, urgency))
        .then_some(group)
}

fn avoid(
    threat: &Threat,
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    _: &mut Cascade,
) -> bool {
    let group = available_group(input, output, threat.group, |look| look.avoid, Urgency::Pressing);
    let Some(group) = group else { return false };
    let here = group.place();
    let away = threat.at.point.heading_to(here.point);
    let refuge = [0.0, 45.0, -45.0, 90.0, -90.0].into_iter().find_map(|turn| {
        let point = here.point + Point::from_heading(away + turn) * AVOID_DISTANCE;
        input.way_near(group, Place::new(here.map, point))
    });
    let Some(refuge) = refuge else { return false };
    output.send(group, Errand::Avoid(threat.enemy), Order::move_to(refuge).pace(Pace::Fast));
    true
}

fn attack(
    prey: &Prey,
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    _: &mut Cascade,
) -> bool {
    let group = available_group(input, output, prey.group, |look| look.attack, Urgency::Pressing);
    let Some(group) = group else { return false };
    start_attack(input, output, group, prey.target);
    true
}

pub(super) fn start_attack(
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    group: Group<'_>,
    target: Entity,
) {
    let order =
        Order::chase(target, input.settings_of(group).look.chase).pace(Pace::Fast).by_contact();
    output.send(group, Errand::Attack(target), order);
}

/// Subscribes a consequence that sends a group into a site that it sees, if it has an errand there.
fn add_site_visit(
    bus: &mut Bus<StockDomain>,
    name: &str,
    roles: fn(&Look) -> Roles,
    errand: fn(&RuleInput<'_>, Group<'_>, Site<'_>) -> Option<Errand>,
) -> Result<(), Error> {
    bus.add_consequence(name, move |seen: &QuietSite, input, output, _| {
        let plan = || {
            let group = available_group(input, output, seen.group, roles, Urgency::Routine)?;
            let site = input.world.site(seen.site)?;
            Some((group, errand(input, group, site)?, input.spot_in(group, site)?))
        };
        let Some((group, errand, spot)) = plan() else { return false };
        output.send(group, errand, Order::move_to(spot));
        true
    })
}
