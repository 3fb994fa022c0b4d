//! What the ground and its own state do for a group in a fight.

use alife_combat::FULL;
use alife_navigation::Navigation;
use alife_world::knowledge::{Cover, Landscape};
use alife_world::{Group, Task, World};

use super::Fights;
use super::flight::running_speed;
use crate::knowledge::Ground;
use crate::settings::FightSettings;

/// The share of the cover of woods and buildings that a group with vehicles gets.
const COVER_FOR_VEHICLES: f64 = 0.5;

pub(super) fn is_in_own_site(world: &World, group: Group<'_>) -> bool {
    world.site_at(group.place()).is_some_and(|site| site.owner() == Some(group.side()))
}

impl Fights {
    /// How a group would enter a fight where it is.
    pub(super) fn posture(
        &self,
        navigation: &Navigation,
        world: &World,
        group: Group<'_>,
    ) -> alife_combat::Group {
        let ground = Ground(navigation).cover(group.place());
        let is_mounted = group.carrier().unwrap_or(group).vehicles().next().is_some();
        let morale = self
            .readiness
            .get(&group.id())
            .map_or(FULL, |readiness| readiness.morale(world.now(), self.rules.settings()));
        alife_combat::Group::new(group.id().get(), group.side().into())
            .cover(self.settings.cover_of(ground, is_mounted, self.dug_in(world, group)))
            .edge(if is_in_own_site(world, group) { self.settings.defenders_edge } else { 1.0 })
            .morale(morale)
            .speed(running_speed(group))
            .stance(self.fighting_stance(group))
    }

    /// How far a group has dug in, from 0 to 1. A garrison digs for as long as it stays put, and so
    /// does any group at rest in a site that its side holds.
    pub fn dug_in(&self, world: &World, group: Group<'_>) -> f64 {
        let Some(since) = group.still_since().filter(|_| group.force().is_land()) else {
            return 0.0;
        };
        let is_garrison = matches!(group.orders().next(), Some((_, order)) if matches!(order.task, Task::Garrison { .. }));
        if !is_garrison && !is_in_own_site(world, group) {
            return 0.0;
        }
        ((world.now() - since).as_secs_f64() / self.settings.dig_in_time.as_secs_f64()).min(1.0)
    }
}

impl FightSettings {
    /// The cover of a group on some ground that has dug in so far, each from 0 to 1. One with
    /// vehicles gets less of the ground's.
    pub fn cover_of(&self, ground: Cover, has_vehicles: bool, dug_in: f64) -> f64 {
        let ground = match ground {
            Cover::Woods => self.cover_in_woods,
            Cover::Buildings => self.cover_in_buildings,
            Cover::Open | _ => 0.0,
        };
        let ground = ground * if has_vehicles { COVER_FOR_VEHICLES } else { 1.0 };
        1.0 - (1.0 - ground) * (1.0 - self.cover_dug_in * dug_in)
    }
}
