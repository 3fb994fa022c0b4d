//! The two forces of `alife fight`: their units or templates, their ground and their stances.

use alife_combat::{Catalogue, Fighter, Force, Group, Roster, Stance, UnitId};
use alife_runtime::world::knowledge::{Cover, Silhouette};
use alife_runtime::world::{ClassDefinition, Force as Kind, UnitKind};
use alife_runtime::{FightSettings, NewGroup, World};

use crate::failure::Failure;

/// One more than a fight holds, so that it refuses a larger force quickly.
const MOST_FIGHTERS: u32 = 1_000_001;

/// What a force stands on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Ground {
    Open,
    Woods,
    #[value(alias = "buildings")]
    Town,
}

impl Ground {
    fn cover(self) -> Cover {
        match self {
            Self::Open => Cover::Open,
            Self::Woods => Cover::Woods,
            Self::Town => Cover::Buildings,
        }
    }
}

/// A force, and what the world would know of it.
#[derive(Debug)]
pub(super) struct Party {
    pub(super) force: Force,
    silhouette: Silhouette,
    /// That of its slowest vehicle, and of its slowest member.
    driving_speed: Option<f64>,
    walking_speed: Option<f64>,
    /// That of its first template.
    pub(super) stance: Option<Stance>,
    sight: Option<f64>,
}

fn slower(speed: &mut Option<f64>, other: f64) {
    *speed = Some(speed.map_or(other, |speed| speed.min(other)));
}

impl Party {
    /// The force that a roster lists. A name that is both a unit and a template is the unit.
    pub(super) fn new(
        roster: &Roster,
        world: &World,
        catalogue: &Catalogue,
    ) -> Result<Self, Failure> {
        let mut party = Self {
            force: Force::default(),
            silhouette: Silhouette::new(0, false, true),
            driving_speed: None,
            walking_speed: None,
            stance: None,
            sight: None,
        };
        for (name, count) in roster.entries() {
            let template =
                world.templates().find(|it| it.name.to_lowercase() == name.to_lowercase());
            match (catalogue.require(name), template) {
                (Ok(unit), _) => party.add_unit(world, catalogue, unit, count),
                (Err(_), Some(template)) => {
                    party.stance = party.stance.or(Some(template.stance));
                    party.sight = party.sight.or(template.sight);
                    party.add_template(world, catalogue, &template.name, count)?;
                }
                (Err(unknown), None) => {
                    let templates: Vec<&str> =
                        world.templates().map(|it| it.name.as_str()).take(40).collect();
                    return Err(Failure::input(format!(
                        "{unknown}. The templates are {}",
                        templates.join(", ")
                    )));
                }
            }
        }
        Ok(party)
    }

    /// A unit goes at the speed of the first kind of vehicle or class that fights as it.
    fn add_unit(&mut self, world: &World, catalogue: &Catalogue, unit: UnitId, count: u32) {
        let is_it = |name: &str| catalogue.id(name) == Some(unit);
        let kind = world.vehicle_kinds().iter().find(|it| is_it(it.unit_name()) || is_it(&it.name));
        if let Some(kind) = kind {
            self.add_vehicle(kind.speed, kind.force);
        } else if let Some(class) = world.classes().iter().find(|it| is_it(it.unit_name())) {
            slower(&mut self.walking_speed, class.speed);
        }
        self.silhouette.has_vehicles |= catalogue.unit(unit).is_some_and(|it| it.is_vehicle());
        self.silhouette.members = self.silhouette.members.saturating_add(count);
        self.force.add(unit, count);
    }

    fn add_vehicle(&mut self, speed: f64, kind: Kind) {
        slower(&mut self.driving_speed, speed);
        self.silhouette.has_vehicles = true;
        self.silhouette.is_airborne |= kind == Kind::Air;
    }

    fn add_template(
        &mut self,
        world: &World,
        catalogue: &Catalogue,
        name: &str,
        count: u32,
    ) -> Result<(), Failure> {
        // A group is made in a copy of the world, to see who crews its vehicles.
        let mut world = world.clone();
        let side = world.factions().first().map(|it| it.name.clone()).unwrap_or_default();
        let id = world
            .edit()
            .add_group(NewGroup::new(name, side, [0.0, 0.0]))
            .map_err(Failure::input)?;
        let Some(group) = world.group(id) else { return Ok(()) };
        let strength = group.strength();
        self.silhouette.members = self.silhouette.members.max(strength.members);
        for seen in strength.units {
            let (unit, is_armed) = match seen.kind {
                UnitKind::Vehicle(kind) => {
                    let kind = &world.vehicle_kinds()[usize::from(kind)];
                    self.add_vehicle(kind.speed, kind.force);
                    (kind.unit_name(), kind.ammunition > 0)
                }
                UnitKind::Class(class) => {
                    let class = &world.classes()[usize::from(class)];
                    slower(&mut self.walking_speed, class.speed);
                    (class.unit_name(), true)
                }
                _ => continue,
            };
            let (unit, count) = (
                catalogue.require(unit).map_err(Failure::input)?,
                seen.count.saturating_mul(count),
            );
            if is_armed {
                self.force.add(unit, count);
            } else {
                (0..count.min(MOST_FIGHTERS))
                    .for_each(|_| self.force.add_fighter(&Fighter::new(0, unit).ammunition(0)));
            }
        }
        Ok(())
    }

    /// How it enters the fight. One that holds its fire or lies in ambush is at rest.
    pub(super) fn posture(
        &mut self,
        settings: &FightSettings,
        ground: Option<Ground>,
        stance: Stance,
    ) -> Group {
        self.silhouette.is_moving = !matches!(stance, Stance::HoldFire | Stance::Ambush);
        let cover = ground
            .map_or(0.0, |it| settings.cover_of(it.cover(), self.silhouette.has_vehicles, 0.0));
        let speed =
            self.driving_speed.or(self.walking_speed).unwrap_or(ClassDefinition::default().speed);
        Group::new(0, 0).cover(cover).stance(stance).speed(speed)
    }

    /// From how many metres it sees another force on some ground.
    pub(super) fn sees(&self, world: &World, other: &Self, ground: Ground) -> f64 {
        let settings = &world.settings().knowledge;
        let usual = if self.silhouette.is_airborne { settings.air_sight } else { settings.sight };
        world.sight_range(self.sight.unwrap_or(usual), other.silhouette, ground.cover())
    }
}
