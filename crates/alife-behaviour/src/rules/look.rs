//! A group looks around, and acts on what it sees itself.

use alife_react::{Bus, Cascade, Error};
use alife_world::{Attitude, Entity, Group, GroupId, Order, Pace, Place, Point, Site, SiteId};

use super::goods;
use crate::desk::{Desk, Life, Prompt, Scene};
use crate::errand::Urgency;
use crate::{Errand, Look, Roles};

/// How far a group goes to avoid an enemy, in metres.
const BERTH: f64 = 600.0;
/// The share of its ammunition, fuel or water at which a group is short.
const SHORT: f64 = 0.4;

struct Threat {
    group: GroupId,
    enemy: GroupId,
}

struct Prey {
    group: GroupId,
    target: Entity,
}

/// A site in sight with no enemy in it.
struct QuietSite {
    group: GroupId,
    site: SiteId,
}

pub(super) fn register(bus: &mut Bus<Life>) -> Result<(), Error> {
    bus.add_cause_with("enemy in sight", enemy_in_sight)?;
    bus.add_cause_with("site in sight", sites_in_sight)?;
    bus.add_consequence("avoid", avoid)?;
    bus.add_consequence("attack", attack)?;
    on_site(
        bus,
        "resupply",
        |look| look.resupply,
        |scene, group, site| {
            (scene.is_home(group, site) && is_short(group)).then_some(Errand::Resupply(site.id()))
        },
    )?;
    on_site(
        bus,
        "fill stash",
        |look| look.loot,
        |scene, group, site| {
            goods::would_stow(scene, group, site).then_some(Errand::Stow(site.id()))
        },
    )?;
    on_site(
        bus,
        "loot stash",
        |look| look.loot,
        |scene, group, site| {
            goods::would_loot(scene, group, site).then_some(Errand::Loot(site.id()))
        },
    )?;
    on_site(
        bus,
        "take outpost",
        |look| look.take,
        |scene, group, site| {
            scene
                .covets(group.side(), scene.conduct(group), site)
                .then_some(Errand::Advance(site.id()))
        },
    )
}

fn onlooker<'a>(prompt: &Prompt, scene: &Scene<'a>) -> Option<(Group<'a>, &'a Look)> {
    let Prompt::Look(group) = prompt else { return None };
    let group = scene.world.group(*group)?;
    Some((group, &scene.conduct(group).look)).filter(|(_, look)| look.enabled)
}

fn enemy_in_sight(prompt: &Prompt, scene: &Scene<'_>, _: &Desk<'_>, cascade: &mut Cascade) {
    let Some((group, look)) = onlooker(prompt, scene) else { return };
    let (id, here) = (group.id(), group.place());
    let sees =
        |place: Place| here.distance(place) <= look.range && scene.senses.can_see(here, place);
    if let Some(enemy) = scene.enemies_near(group, look.range).into_iter().find(|e| sees(e.place()))
    {
        let odds = scene.odds(group, enemy);
        if odds < look.avoid_odds {
            cascade.publish(Threat { group: id, enemy: enemy.id() });
        } else if scene.is_prey(group, enemy, odds) {
            cascade.publish(Prey { group: id, target: enemy.id().into() });
        }
    }
    let hostile = scene.players().find(|(player, place)| {
        Attitude::of(player.standing(group.side())) == Attitude::Hostile && sees(*place)
    });
    if let Some((player, _)) = hostile {
        cascade.publish(Prey { group: id, target: player.id().into() });
    }
}

fn sites_in_sight(prompt: &Prompt, scene: &Scene<'_>, _: &Desk<'_>, cascade: &mut Cascade) {
    let Some((group, look)) = onlooker(prompt, scene) else { return };
    let here = group.place();
    for site in scene.nearest_sites(here, look.range) {
        let is_seen =
            crate::search::is_inside(group, site) || scene.senses.can_see(here, site.place());
        if is_seen && !scene.is_threatened(group.side(), site, 0.0) {
            cascade.publish(QuietSite { group: group.id(), site: site.id() });
        }
    }
}

/// The group, if its role is among those chosen and nothing as urgent has it.
fn willing<'a>(
    scene: &Scene<'a>,
    desk: &Desk<'_>,
    group: GroupId,
    roles: fn(&Look) -> Roles,
    urgency: Urgency,
) -> Option<Group<'a>> {
    let group = scene.world.group(group)?;
    (roles(&scene.conduct(group).look).admit(group) && desk.is_free(scene, group, urgency))
        .then_some(group)
}

fn avoid(threat: &Threat, scene: &Scene<'_>, desk: &mut Desk<'_>, _: &mut Cascade) -> bool {
    let group = willing(scene, desk, threat.group, |look| look.avoid, Urgency::Pressing);
    let (Some(group), Some(enemy)) = (group, scene.world.place_of(threat.enemy)) else {
        return false;
    };
    let here = group.place();
    let away = enemy.point.heading_to(here.point);
    let refuge = [0.0, 45.0, -45.0, 90.0, -90.0].into_iter().find_map(|turn| {
        let point = here.point + Point::from_heading(away + turn) * BERTH;
        scene.way_near(group, Place::new(here.map, point))
    });
    let Some(refuge) = refuge else { return false };
    desk.send(group, Errand::Avoid(threat.enemy), Order::move_to(refuge).pace(Pace::Fast));
    true
}

fn attack(prey: &Prey, scene: &Scene<'_>, desk: &mut Desk<'_>, _: &mut Cascade) -> bool {
    let group = willing(scene, desk, prey.group, |look| look.attack, Urgency::Pressing);
    group.inspect(|group| set_upon(scene, desk, *group, prey.target)).is_some()
}

pub(super) fn set_upon(scene: &Scene<'_>, desk: &mut Desk<'_>, group: Group<'_>, target: Entity) {
    let order = Order::chase(target, scene.conduct(group).look.chase).pace(Pace::Fast);
    desk.send(group, Errand::Attack(target), order);
}

/// Subscribes a consequence that sends a group into a site that it sees, if it has an errand there.
fn on_site(
    bus: &mut Bus<Life>,
    name: &str,
    roles: fn(&Look) -> Roles,
    errand: fn(&Scene<'_>, Group<'_>, Site<'_>) -> Option<Errand>,
) -> Result<(), Error> {
    bus.add_consequence(name, move |seen: &QuietSite, scene, desk, _| {
        let plan = || {
            let group = willing(scene, desk, seen.group, roles, Urgency::Routine)?;
            let site = scene.world.site(seen.site)?;
            Some((group, errand(scene, group, site)?, scene.spot_in(group, site)?))
        };
        let Some((group, errand, spot)) = plan() else { return false };
        desk.send(group, errand, Order::move_to(spot));
        true
    })
}

/// Whether a group is short of ammunition, fuel or water.
pub(super) fn is_short(group: Group<'_>) -> bool {
    let members = group.members().map(|member| (member.ammunition(), member.class().ammunition));
    let vehicles =
        group.vehicles().map(|vehicle| (vehicle.ammunition(), vehicle.kind().ammunition));
    let (held, loads) = (members.chain(vehicles).filter(|(_, full)| *full > 0))
        .fold((0.0, 0.0), |(held, loads), (rounds, full)| {
            (held + f64::from(rounds) / f64::from(full), loads + 1.0)
        });
    held < loads * SHORT
        || group.thirst() > 1.0 - SHORT
        || group.vehicles().any(|vehicle| vehicle.fuel() < SHORT)
}
