//! What sides know and the other parts: the ground that they see over, and their one map of danger.

use alife_core::{Place, Pose};
use alife_navigation::{Harm, Navigation};
use alife_terrain::Cover as GroundCover;
use alife_world::knowledge::{Cover, Landscape};
use alife_world::{Diversion, Event, Fate, Group, Senses, SideId, World};
use serde::{Deserialize, Serialize};

use crate::settings::FightSettings;
use crate::{Parts, cannot_fail};

/// The weight of the place where a group broke, as a failed attack or defence.
const ROUT_WEIGHT: f64 = 0.5;

/// The maps, as sight needs them.
#[derive(Debug, Clone, Copy)]
pub struct Ground<'a>(pub &'a Navigation);

impl Landscape for Ground<'_> {
    fn cover(&self, Place { map, point }: Place) -> Cover {
        let terrain = self.0.map(map).and_then(|map| map.terrain());
        // Water is slow to rule out, and matters only where the land would give cover.
        let is_dry = || terrain.is_some_and(|terrain| terrain.depth(point) <= 0.0);
        match terrain.map(|terrain| terrain.land_cover(point)) {
            Some(GroundCover::Woods) if is_dry() => Cover::Woods,
            Some(GroundCover::Buildings) if is_dry() => Cover::Buildings,
            _ => Cover::Open,
        }
    }

    fn line_of_sight(&self, from: Pose, to: Pose) -> bool {
        self.0.line_of_sight(from, to)
    }
}

/// They answer for danger alone, which is all that a side's view needs to be drawn or explained.
impl Senses for Ground<'_> {
    fn danger(&self, side: SideId, place: Place) -> f64 {
        self.0.danger(memory_of(side), place).into()
    }
}

/// Brings every side's contacts up to date.
#[inline]
pub fn scan(Parts { world, navigation, .. }: &mut Parts) {
    world.scan(&Ground(navigation));
}

/// The number under which navigation keeps what a side remembers.
pub(crate) fn memory_of(side: SideId) -> u16 {
    side.index() as u16
}

/// Adds a harm on land to a side's danger, if routes or anything else read that.
fn remember(world: &World, navigation: &mut Navigation, side: SideId, at: Place, harm: Harm) {
    let foot = alife_navigation::ModeId::FOOT;
    // Navigation takes places further off a map than the world does.
    cannot_fail(if world.keeps_contacts(side) {
        navigation.mark_danger(memory_of(side), at, harm.weight())
    } else {
        navigation.remember(memory_of(side), foot, at, harm)
    });
}

/// Has a side remember that one of its groups came under attack.
pub fn note_attack(world: &World, navigation: &mut Navigation, group: Group<'_>) {
    if group.carrier().unwrap_or(group).force().is_land() {
        remember(world, navigation, group.side(), group.place(), Harm::Attacked);
    }
}

/// Takes losses, routs and marks to each side's map of danger, and the noise of fights to its ears.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Alarms {
    /// Whether the last member to die was on land, for the loss of its group that may follow.
    #[serde(skip)]
    fell_on_land: bool,
}

impl Alarms {
    /// Takes note of something that happened in the world.
    #[expect(clippy::wildcard_enum_match_arm, reason = "only harm and marks are remembered")]
    pub fn on_event(&mut self, parts: &mut Parts, settings: &FightSettings, event: &Event) {
        let Parts { world, navigation, .. } = parts;
        match *event {
            Event::Killed { side, at, force, .. } => {
                self.fell_on_land = force.is_land();
                if self.fell_on_land {
                    remember(world, navigation, side, at, Harm::MemberLost);
                }
            }
            Event::GroupGone { side, at, fate: Fate::Destroyed, .. } if self.fell_on_land => {
                remember(world, navigation, side, at, Harm::GroupLost);
            }
            Event::VehicleGone { side: Some(side), at, kind, fate: Fate::Destroyed, .. }
                if world.vehicle_kinds().get(kind).is_some_and(|kind| kind.force.is_land()) =>
            {
                remember(world, navigation, side, at, Harm::VehicleLost);
            }
            Event::Diverted { group, reason: Diversion::Rout, .. } => {
                let marks =
                    |it: &Group<'_>| world.keeps_contacts(it.side()) && it.force().is_land();
                if let Some(it) = world.group(group).filter(marks) {
                    cannot_fail(navigation.mark_danger(
                        memory_of(it.side()),
                        it.place(),
                        ROUT_WEIGHT,
                    ));
                }
            }
            Event::DangerMarked { side, at, weight, .. } => {
                // Only an event from a damaged save has a place that navigation refuses.
                _ = navigation.mark_danger(memory_of(side), at, weight);
            }
            // A group that faces a real enemy is held too, but fires no shot.
            Event::Engaged { group, .. } => {
                let fights = |it: Group<'_>| it.contact().is_none_or(|enemy| !enemy.is_real());
                if world.group(group).is_some_and(fights) {
                    world.make_heard(group, settings.gunfire_range);
                }
            }
            _ => {}
        }
    }
}
