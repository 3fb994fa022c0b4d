//! Simple questions about groups and sites that several rules ask.

use alife_core::NameCount;
use alife_world::{Attitude, Entity, Filter, Force, Group, SideId, Sides, Site, World};

use super::context::RuleInput;
use crate::settings::FactionSettings;

/// How far outside a site a fight is still an attack on it, in metres.
pub(crate) const SITE_OUTSKIRTS: f64 = 400.0;
/// The health below which a member needs help.
pub(crate) const WOUNDED_HEALTH: f64 = 0.75;
/// The share of its ammunition, fuel or water below which a group is short of it.
const LOW_SUPPLIES: f64 = 0.4;

/// Whether a group is armed, is not in the air, and has someone on their feet.
fn is_a_threat(group: Group<'_>) -> bool {
    !group.is_airborne() && !group.faction().civilian && group.can_act()
}

pub(crate) fn is_inside(group: Group<'_>, site: Site<'_>) -> bool {
    group.place().distance(site.place()) <= site.radius()
}

pub(crate) fn has_wounded(group: Group<'_>) -> bool {
    group.members().any(|member| member.health() < WOUNDED_HEALTH)
}

/// Whether a group counts towards holding a site.
pub(crate) fn holds_ground(group: Group<'_>) -> bool {
    let afloat = group.is_ferried() || group.carrier().unwrap_or(group).force() == Force::Naval;
    !afloat && is_a_threat(group)
}

fn is_short_of_ammunition(group: Group<'_>) -> bool {
    let members = group.members().map(|member| (member.ammunition(), member.class().ammunition));
    let vehicles =
        group.vehicles().map(|vehicle| (vehicle.ammunition(), vehicle.kind().ammunition));
    let (mut loads_held, mut loads) = (0.0, 0.0);
    for (rounds, full_load) in members.chain(vehicles).filter(|(_, full_load)| *full_load > 0) {
        loads_held += f64::from(rounds) / f64::from(full_load);
        loads += 1.0;
    }
    loads_held < loads * LOW_SUPPLIES
}

fn is_short_of_water(group: Group<'_>) -> bool {
    group.thirst() > 1.0 - LOW_SUPPLIES
}

fn is_short_of_fuel(group: Group<'_>) -> bool {
    group.vehicles().any(|vehicle| vehicle.fuel() < LOW_SUPPLIES)
}

/// Whether a group is short of ammunition, fuel or water.
pub(crate) fn is_short_of_supplies(group: Group<'_>) -> bool {
    is_short_of_ammunition(group) || is_short_of_water(group) || is_short_of_fuel(group)
}

/// How many members a new group of this template has.
pub(crate) fn full_size(world: &World, template: &str) -> Option<usize> {
    let members = &world.templates().find(|known| known.name == template)?.members;
    members.iter().map(|entry| Some(NameCount::new(entry).count()? as usize)).sum()
}

impl RuleInput<'_> {
    /// Whether a site belongs to the group's side or to a friend.
    pub(crate) fn is_friendly_site(&self, group: Group<'_>, site: Site<'_>) -> bool {
        site.owner().is_some_and(|owner| self.world.friends_of(group.side()).contains(owner))
    }

    /// Whether an armed group or a player at odds with a side is in a site, or within a margin of
    /// it, whether the side knows that or not.
    pub(crate) fn has_enemy_near(&self, side: SideId, site: Site<'_>, margin: f64) -> bool {
        let (centre, radius) = (site.place(), site.radius() + margin);
        let has_player = self.players().any(|(player, place)| {
            place.distance(centre) <= radius
                && Attitude::of(player.standing(side)) == Attitude::Hostile
        });
        // A side of civilians alone is left out, so that a crowd of them is never read.
        let (world, at_odds) = (self.world, self.world.at_odds_with(side));
        let is_armed = |side: &SideId| {
            world.factions().iter().any(|it| !it.civilian && it.side == world.side_name(*side))
        };
        let enemies: Sides =
            world.sides().filter(|it| at_odds.contains(*it)).filter(is_armed).collect();
        has_player || world.any_group_within(centre, radius, &Filter::sides(enemies), is_a_threat)
    }

    /// Whether a side with these settings would take this site from whoever it believes holds it.
    pub(crate) fn would_capture(
        &self,
        side: SideId,
        settings: &FactionSettings,
        site: Site<'_>,
    ) -> bool {
        self.would_capture_from(side, settings, site, self.known_to(side).site_owner(site.id()))
    }

    /// The same from a given owner.
    pub(crate) fn would_capture_from(
        &self,
        side: SideId,
        settings: &FactionSettings,
        site: Site<'_>,
        owner: Option<SideId>,
    ) -> bool {
        owner.is_none_or(|owner| owner != side && self.world.enemies_of(side).contains(owner))
            && settings.capture.enabled
            && !settings.capture.spares(site)
    }

    /// Whether a side is friendly to a player or a group. It is true of one that is gone, and of
    /// anything else, so that nobody chases those.
    pub(crate) fn is_friend(&self, side: SideId, other: Entity) -> bool {
        let relation = if let Entity::Player(player) = other {
            self.world.player(player).map(|player| player.standing(side))
        } else if let Entity::Group(group) = other {
            self.world.group(group).map(|group| self.world.relation(side, group.side()))
        } else {
            None
        };
        relation.is_none_or(|relation| Attitude::of(relation) == Attitude::Friendly)
    }

    /// Whether a site is a friend's, and can give the group something that it is short of.
    pub(crate) fn would_resupply(&self, group: Group<'_>, site: Site<'_>) -> bool {
        let supply = &self.world.settings().supplies;
        let has = |good: &str| self.world.goods_count(site.id(), good) > 0;
        let can_pay = || {
            (supply.ammunition
                && has(supply.good_for_ammunition())
                && is_short_of_ammunition(group))
                || (supply.fuel && has(supply.good_for_fuel()) && is_short_of_fuel(group))
                || (has(&supply.good) && is_short_of_water(group))
        };
        self.is_friendly_site(group, site)
            && (!supply.from_stock || (site.serves(group.side()) && can_pay()))
    }

    /// How many more goods the group is willing to take.
    pub(crate) fn appetite(&self, group: Group<'_>) -> u64 {
        let most = u64::from(self.settings_of(group).goods.load) * group.size() as u64;
        group.cargo().into_values().fold(most, u64::saturating_sub)
    }

    /// Whether the group is willing and able to take any of a holder's goods.
    pub(crate) fn would_take_from(&self, group: Group<'_>, holder: Entity) -> bool {
        self.world.goods(holder).any(|(good, _)| group.room_for(good) > 0)
            && self.appetite(group) > 0
    }

    pub(crate) fn is_carrying_goods(&self, group: Group<'_>) -> bool {
        self.settings_of(group).goods.enabled && !group.cargo().is_empty()
    }

    pub(crate) fn would_loot(&self, group: Group<'_>, site: Site<'_>) -> bool {
        let settings = self.settings_of(group);
        let may_loot = self.known_to(group.side()).site_owner(site.id()).is_none_or(|owner| {
            self.world.enemies_of(group.side()).contains(owner) && !settings.capture.spares(site)
        });
        settings.goods.enabled && may_loot && self.would_take_from(group, site.id().into())
    }

    pub(crate) fn would_stow(&self, group: Group<'_>, site: Site<'_>) -> bool {
        site.owner() == Some(group.side()) && self.is_carrying_goods(group)
    }
}
