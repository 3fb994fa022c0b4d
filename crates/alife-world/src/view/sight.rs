//! How far one group sees another, and what it sees of it. Nothing here has any state.

use alloc::vec::Vec;

use alife_core::{Place, Pose, Stance};

use super::handles::{Group, Player};
use super::silhouette::Silhouette;
use crate::contacts::{KnowledgeSettings, Strength, UnitCount};
use crate::content::{Force, VehicleDefinition};
use crate::geometry::blank_place;
use crate::orders::{Activity, Pace};
use crate::relations::Attitude;
use crate::roster::{UnitKind, flag};
use crate::state::State;

/// The members of a squad, whose power is 1.
const SQUAD: f64 = 8.0;
/// The share of an observer's sight at which a marching squad is seen. A vehicle's is 1.
const SQUAD_SIZE: f64 = 0.5;
/// The least and the greatest share for any number on foot.
const FOOT_SIZES: [f64; 2] = [0.35, 0.8];
/// What scales that share for those at rest on foot, and for those at a slow pace or parked.
const AT_REST_ON_FOOT: f64 = 0.6;
const SLOW_OR_PARKED: f64 = 0.8;
/// The heights of the eye in metres: on foot, in a vehicle, and from a site's walls and roofs.
const EYE_ON_FOOT: f64 = 1.7;
const EYE_IN_VEHICLE: f64 = 2.5;
const EYE_IN_SITE: f64 = 10.0;

alife_core::choice! {
    /// What hides those who stand at a place.
    pub enum Cover {
        /// Nothing.
        #[default]
        Open = "open",
        /// Trees.
        Woods = "woods",
        /// Houses and yards.
        Buildings = "buildings",
    }
}

/// What sight needs to know of the ground. Each default answers as for [`OpenGround`].
pub trait Landscape {
    /// What covers the ground at a place.
    fn cover(&self, _place: Place) -> Cover {
        Cover::Open
    }

    /// Whether nothing hides two poses from each other. Each height is that of the eye or the target.
    fn line_of_sight(&self, from: Pose, to: Pose) -> bool {
        from.place.map == to.place.map
    }
}

/// A [`Landscape`] that is flat and bare.
#[derive(Debug, Clone, Copy, Default)]
pub struct OpenGround;

impl Landscape for OpenGround {}

/// The distance in metres beyond which a group is not seen, however good the light and the observer.
fn hidden_beyond(target: Group<'_>) -> f64 {
    match target.carrier() {
        Some(_) => 0.0,
        None if target.lies_in_wait() => Stance::AMBUSH_SEEN_WITHIN,
        None => f64::INFINITY,
    }
}

/// What daylight and weather make of all sight.
pub(crate) fn light(state: &State) -> f64 {
    let settings = &state.settings;
    let by_night = settings.knowledge.night.min(settings.night_visibility);
    settings.visibility * if state.is_night() { by_night } else { 1.0 }
}

fn size_on_foot(members: f64) -> f64 {
    (SQUAD_SIZE * libm::sqrt(libm::sqrt(members / SQUAD))).clamp(FOOT_SIZES[0], FOOT_SIZES[1])
}

fn power_of_vehicle(kind: &VehicleDefinition) -> f64 {
    match kind.force {
        _ if kind.ammunition == 0 => 0.0,
        Force::Armour | Force::Air => 2.0,
        Force::Artillery => 1.0,
        Force::Infantry | Force::Motorised | Force::Naval | Force::Static => 0.5,
    }
}

/// How easily something is seen.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Profile {
    /// Where it is, and the height of its top.
    pub(crate) pose: Pose,
    /// The share of an observer's sight at which it is seen on the move and in the open.
    pub(crate) size: f64,
    /// What its pace makes of that.
    pace: f64,
    /// How far away anyone sees it by day, if it is in the air.
    pub(crate) seen_from: f64,
    is_firing: bool,
    hidden_beyond: f64,
}

impl Profile {
    fn on_the_ground(place: Place, members: f64, has_vehicles: bool) -> Self {
        let (size, height) =
            if has_vehicles { (1.0, EYE_IN_VEHICLE) } else { (size_on_foot(members), EYE_ON_FOOT) };
        let pose = Pose::new(place, height, 0.0);
        Self {
            pose,
            size,
            pace: 1.0,
            seen_from: 0.0,
            is_firing: false,
            hidden_beyond: f64::INFINITY,
        }
    }

    fn in_the_air(self, settings: &KnowledgeSettings, height: f64, is_drone: bool) -> Self {
        let share = if is_drone { 0.5 } else { 1.0 };
        let pose = Pose { height, ..self.pose };
        Self { pose, size: share, seen_from: settings.air_sight * share, ..self }
    }

    /// That of a force which lies still at a place. With no strength it is that of a squad.
    pub(crate) fn at_rest(place: Place, strength: Option<&Strength>) -> Self {
        let has_vehicles = strength.is_some_and(|it| it.vehicles > 0);
        let members = strength.map_or(SQUAD, |it| it.members.into());
        let pace = if has_vehicles { SLOW_OR_PARKED } else { AT_REST_ON_FOOT };
        Self { pace, ..Self::on_the_ground(place, members, has_vehicles) }
    }

    /// That of a force which is not in the world, wherever it stands.
    pub(crate) fn of_silhouette(settings: &KnowledgeSettings, it: Silhouette) -> Self {
        let profile = Self::on_the_ground(blank_place(), it.members.into(), it.has_vehicles);
        match (it.is_airborne, it.is_moving, it.has_vehicles) {
            (true, ..) => profile.in_the_air(settings, 0.0, false),
            (false, true, _) => profile,
            (false, false, true) => Self { pace: SLOW_OR_PARKED, ..profile },
            (false, false, false) => Self { pace: AT_REST_ON_FOOT, ..profile },
        }
    }

    pub(crate) fn of_group(group: Group<'_>) -> Self {
        let (place, first_vehicle) = (group.place(), group.vehicles().next());
        let mut profile = Self::on_the_ground(place, group.size() as f64, first_vehicle.is_some());
        profile.hidden_beyond = hidden_beyond(group);
        profile.is_firing = group.is_engaged();
        if let Some(aircraft) = first_vehicle.filter(|vehicle| vehicle.is_airborne()) {
            let settings = &group.state.settings.knowledge;
            return profile.in_the_air(settings, aircraft.pose().height, aircraft.kind().drone);
        }
        let is_slow = || group.orders().next().is_some_and(|(_, order)| order.pace == Pace::Slow);
        profile.pace = match group.is_moving() {
            _ if profile.is_firing => 1.0,
            true if !is_slow() => 1.0,
            false if first_vehicle.is_none() => AT_REST_ON_FOOT,
            true | false => SLOW_OR_PARKED,
        };
        profile
    }

    /// A player's pace is not known, so they count as moving.
    pub(crate) fn of_player(player: Player<'_>, place: Place) -> Self {
        let profile = Self::on_the_ground(place, 1.0, player.vehicle().is_some());
        match player.vehicle().filter(|vehicle| vehicle.is_airborne()) {
            Some(it) => profile.in_the_air(
                &player.state.settings.knowledge,
                it.pose().height,
                it.kind().drone,
            ),
            None => profile,
        }
    }

    pub(crate) fn is_airborne(&self) -> bool {
        self.seen_from > 0.0
    }

    /// The share of an observer's sight at which it is seen in this cover, in full daylight.
    pub(crate) fn share_in(&self, state: &State, cover: Cover) -> f64 {
        let settings = &state.settings.knowledge;
        let cover = match cover {
            _ if self.is_airborne() => 1.0,
            Cover::Open => 1.0,
            Cover::Woods => settings.woods,
            Cover::Buildings => settings.buildings,
        };
        // Flashes and smoke show through cover.
        let cover = if self.is_firing { libm::sqrt(cover) } else { cover };
        self.size * self.pace * cover
    }

    /// How it is seen where it stands, in the present light.
    pub(crate) fn exposure(&self, state: &State, cover: Cover) -> Exposure {
        let light = light(state);
        Exposure {
            share: self.share_in(state, cover) * light,
            seen_from: self.seen_from * light,
            hidden_beyond: self.hidden_beyond,
        }
    }
}

/// All that the range at which something is seen depends on, but for the observer.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Exposure {
    /// The share of an observer's sight at which it is seen.
    pub(crate) share: f64,
    seen_from: f64,
    hidden_beyond: f64,
}

impl Exposure {
    /// How far away an observer with this sight sees it.
    pub(crate) fn range(self, sight: f64) -> f64 {
        if sight > 0.0 {
            (sight * self.share).max(self.seen_from).min(self.hidden_beyond)
        } else {
            0.0
        }
    }
}

/// Where an observer looks from, and how far.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Eye {
    pub(crate) pose: Pose,
    pub(crate) sight: f64,
}

impl Eye {
    pub(crate) fn of_group(group: Group<'_>) -> Self {
        let (state, place) = (group.state, group.place());
        let settings = &state.settings.knowledge;
        let own = state.catalogue.templates[group.row().template].definition.sight;
        let is_friendly = |owner| Attitude::of(state.relations.grade(owner, group.side()));
        let mans_a_site = || {
            let owner =
                state.sites.containing(place).and_then(|key| state.sites.table()[key].owner);
            owner.is_some_and(|owner| is_friendly(owner) == Attitude::Friendly)
        };
        let on_the_ground = own.unwrap_or(settings.sight);
        let (height, sight) = match group.vehicles().next() {
            _ if group.carrier().is_some() || !group.can_act() => (0.0, 0.0),
            Some(it) if it.is_airborne() => (it.pose().height, own.unwrap_or(settings.air_sight)),
            _ if !group.is_moving() && mans_a_site() => {
                (EYE_IN_SITE, on_the_ground * settings.site_sight)
            }
            Some(_) => (EYE_IN_VEHICLE, on_the_ground),
            None => (EYE_ON_FOOT, on_the_ground),
        };
        Self { pose: Pose::new(place, height, 0.0), sight }
    }

    pub(crate) fn of_player(player: Player<'_>, place: Place) -> Self {
        let (settings, profile) =
            (&player.state.settings.knowledge, Profile::of_player(player, place));
        let sight = if profile.is_airborne() { settings.air_sight } else { settings.sight };
        Self { pose: profile.pose, sight }
    }
}

impl Group<'_> {
    fn is_moving(self) -> bool {
        if self.row().is(flag::REAL) {
            self.activity() == Activity::Travelling
        } else {
            self.row().leg.moves_after(self.state.now)
        }
    }

    /// How far it sees a moving vehicle on open ground in full daylight, in metres. It is 0 for
    /// passengers, and for a group that is all down.
    pub fn sight(self) -> f64 {
        Eye::of_group(self).sight
    }

    /// How far away it would see a target that stands in this cover, in metres, by the target's
    /// size and pace and the present light. Hills and walls are left out.
    ///
    /// ```
    #[doc = example_world!()]
    /// let tank = world.edit().add_group(NewGroup::new("tank", "blue", [100.0, 100.0]))?;
    /// let squad = world.edit().add_group(NewGroup::new("rifle-squad", "red", [900.0, 100.0]))?;
    /// let [tank, squad] = [tank, squad].map(|id| world.group(id).unwrap());
    /// assert_eq!(squad.sight_range(tank, knowledge::Cover::Open).round(), 1200.0);
    /// assert_eq!(tank.sight_range(squad, knowledge::Cover::Woods).round(), 135.0);
    /// assert!(squad.sees(tank, &knowledge::OpenGround) && !tank.sees(squad, &knowledge::OpenGround));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn sight_range(self, target: Self, cover: Cover) -> f64 {
        Profile::of_group(target).exposure(self.state, cover).range(self.sight())
    }

    /// Whether it sees a target now: within [`sight_range`](Self::sight_range), with nothing between.
    pub fn sees(self, target: Self, landscape: &dyn Landscape) -> bool {
        let (eye, profile) = (Eye::of_group(self), Profile::of_group(target));
        let exposure = profile.exposure(self.state, landscape.cover(profile.pose.place));
        eye.pose.place.distance(profile.pose.place) < exposure.range(eye.sight)
            && landscape.line_of_sight(eye.pose, profile.pose)
    }

    /// Whether no hill or wall is between it and a target, however far off that is.
    pub fn has_line_of_sight(self, target: Self, landscape: &dyn Landscape) -> bool {
        landscape.line_of_sight(Eye::of_group(self).pose, Profile::of_group(target).pose)
    }

    /// What whoever sees it learns of its strength.
    pub fn strength(self) -> Strength {
        let (mut units, mut members, mut power) = (Vec::<UnitCount>::new(), 0, 0.0);
        let mut count = |kind: UnitKind| match units.iter_mut().find(|known| known.kind == kind) {
            Some(known) => known.count += 1,
            None => units.push(UnitCount { kind, count: 1 }),
        };
        for vehicle in self.vehicles() {
            count(UnitKind::Vehicle(vehicle.kind_index() as u16));
            power += power_of_vehicle(vehicle.kind());
        }
        for member in self.members().filter(|member| member.health() > 0.0) {
            members += 1;
            let is_crew = member.vehicle().is_some_and(|vehicle| {
                let mut crew = vehicle.seats().take(vehicle.kind().crew.into());
                crew.any(|seat| seat == Some(crate::roster::Occupant::Member(member.id())))
            });
            if !is_crew {
                count(UnitKind::Class(member.class_index() as u16));
            }
            if member.class().unit_name() != "civilian" {
                power += 1.0 / SQUAD;
            }
        }
        Strength {
            members,
            vehicles: self.vehicles().count() as u32,
            force: self.force(),
            power: if self.faction().civilian || members == 0 { 0.0 } else { power },
            faction: Some(self.row().faction.into()),
            units,
        }
    }
}

impl Player<'_> {
    /// What whoever sees them learns of their strength. A player counts as two of a squad.
    pub(crate) fn strength(self) -> Strength {
        let vehicle = self.vehicle();
        let kind = vehicle.map(|vehicle| UnitKind::Vehicle(vehicle.kind_index() as u16));
        Strength {
            members: 1,
            vehicles: vehicle.is_some().into(),
            force: vehicle.map_or(Force::Infantry, |vehicle| vehicle.kind().force),
            power: 2.0 / SQUAD + vehicle.map_or(0.0, |vehicle| power_of_vehicle(vehicle.kind())),
            faction: None,
            units: kind.map(|kind| UnitCount { kind, count: 1 }).into_iter().collect(),
        }
    }
}
