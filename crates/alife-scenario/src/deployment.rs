//! Putting forces on the map with their first orders, and parked vehicles.

use std::collections::BTreeSet;

use alife_core::{Chance, Place, Point, Pose, Span, VehicleId};
use alife_navigation::{Element, ModeId};
use alife_runtime::{Error, Runtime, SpawnPoint};
use alife_world::{Ban, NewGroup, NewVehicle, Order};

use crate::atlas::Atlas;
use crate::bulk::{map_by_place, map_in_order, square_of};
use crate::document::Entry;
use crate::forces::{ForcePlan, HOLD, PATROL};
use crate::parked::ParkedPlan;
use crate::problem::{Origin, Problems};
use crate::sides::Sides;
use crate::spawning::Spawning;
use crate::spread::Spread;
use crate::standing_ground::{Area, FirstDraw, Mover, StandingGround};
use crate::territory::Territory;

/// A force of more groups than this is added from south to north.
const LARGE_FORCE: usize = 2000;
const PATROL_CORNERS: u32 = 4;
/// The shares of its radius at which a patrol tries for each corner.
const PATROL_REACHES: [f64; 4] = [1.0, 0.6, 0.3, 0.1];

/// Places forces and parked vehicles in a runtime, new or loaded.
pub(crate) struct Deployment<'a> {
    atlas: &'a Atlas<'a>,
    sides: &'a Sides,
    territory: &'a Territory,
    spawning: &'a Spawning,
    pub(crate) runtime: &'a mut Runtime,
    /// The key of the last spawn point that was added.
    last_point: u32,
    /// The keys of the spawn points that a loaded world had already.
    saved_points: BTreeSet<u64>,
    /// A new world leaves out what is `optional` without a word, but a load says why.
    is_new_world: bool,
}

/// What was put into a new world, in the order of the file.
pub(crate) struct Deployed {
    /// How many groups or spawn points each force got.
    pub(crate) groups: Vec<usize>,
    /// The vehicles of each `[[parked]]`, with where they stand.
    pub(crate) vehicles: Vec<Vec<(VehicleId, Point)>>,
}

/// Where a group starts, and its own first order.
type Start = (Pose, Option<Order>);

/// Some groups or vehicles that need places to start.
struct StartRequest<'a> {
    name: &'a str,
    /// Every one of these must be able to stand on each place.
    modes: &'a [ModeId],
    count: u32,
    spread: Spread<'a>,
    is_optional: bool,
    origin: &'a Origin,
}

impl<'a> Deployment<'a> {
    pub(crate) fn new(
        atlas: &'a Atlas<'a>,
        (sides, territory, spawning): (&'a Sides, &'a Territory, &'a Spawning),
        runtime: &'a mut Runtime,
    ) -> Self {
        let saved_points = runtime.spawner().spawn_points().map(|(key, ..)| key).collect();
        Self {
            atlas,
            sides,
            territory,
            spawning,
            runtime,
            last_point: 0,
            saved_points,
            is_new_world: false,
        }
    }

    /// Fills a new world.
    pub(crate) fn deploy(
        mut self,
        forces: &[Entry<ForcePlan>],
        parked: &[Entry<ParkedPlan>],
        problems: &mut Problems,
    ) -> Deployed {
        self.is_new_world = true;
        let modes = forces.iter().filter_map(|force| self.modes(force)).flatten();
        // A failure shows again, with its place in the file, when the force is placed.
        let _ = self.runtime.navigation().prepare(&modes.collect::<Vec<ModeId>>());
        let chance = Chance::new(self.runtime.seed()).purpose("scenario forces");
        let place = |(force, number)| self.place_force(force, chance.subject(number), problems);
        let groups = forces.iter().zip(0..).map(place).collect();
        let chance = Chance::new(self.runtime.seed()).purpose("scenario parked");
        let park = |(plan, number): (&Entry<ParkedPlan>, u64)| {
            self.park(plan, plan.count, chance.subject(number), problems)
        };
        let vehicles = parked.iter().zip(0..).map(park).collect();
        if let Some(force) = forces.iter().find(|force| force.needs_sites())
            && self.atlas.sites.is_empty()
        {
            let cause = "these orders lead to sites, and there are none; add a `[[site]]`, or \
                         outposts with `terrain.min_sites`";
            problems.warn(force.at("orders"), cause);
        }
        Deployed { groups, vehicles }
    }

    /// Gives how many groups or spawn points it placed.
    pub(crate) fn place_force(
        &mut self,
        force: &Entry<ForcePlan>,
        chance: Chance,
        problems: &mut Problems,
    ) -> usize {
        let starts = self.choose_starts(force, chance, problems).into_iter().flatten();
        let add = |(start, number)| problems.note(force.origin(), self.add(force, start, number));
        starts.zip(1..).map_while(add).count()
    }

    fn add(
        &mut self,
        force: &Entry<ForcePlan>,
        (pose, order): Start,
        number: u32,
    ) -> Result<(), Error> {
        let faction = force.faction();
        if force.ambient {
            let mut point = SpawnPoint::new(pose.place, faction, force.choices());
            point.terms = self.spawning.terms_of_point(force).cloned().unwrap_or(point.terms);
            self.last_point += 1;
            while self.saved_points.contains(&self.last_point.into()) {
                self.last_point += 1;
            }
            return self.runtime.set_spawn_point(self.last_point, point);
        }
        let mut group = NewGroup::new(force.template.as_str(), faction, pose);
        group.role =
            force.role().cloned().or_else(|| force.orders.clone().filter(|_| order.is_none()));
        group.stance = force.stance;
        let group = self.runtime.edit().add_group(group)?;
        if force.has_belongings() {
            force.equip(self.runtime, group, number)?;
        }
        order.map(|order| self.runtime.edit().order(group, order)).transpose()?;
        Ok(())
    }

    /// Places so many of a plan's vehicles, and gives each with where it stands.
    pub(crate) fn park(
        &mut self,
        plan: &Entry<ParkedPlan>,
        count: u32,
        chance: Chance,
        problems: &mut Problems,
    ) -> Vec<(VehicleId, Point)> {
        let kinds = self.runtime.world().vehicle_kinds();
        let kind = kinds.iter().find(|kind| kind.name == plan.vehicle);
        let mode = kind.and_then(|kind| self.runtime.navigation().mode_id(&kind.mode).ok());
        let request = StartRequest {
            name: &plan.vehicle,
            modes: mode.as_slice(),
            count,
            spread: plan.spread(),
            is_optional: plan.optional,
            origin: plan.at("around"),
        };
        let poses = self.poses(&request, &chance, problems).into_iter().flatten();
        let added = poses.map_while(|pose| {
            let mut vehicle = NewVehicle::new(&plan.vehicle, pose);
            (vehicle.side, vehicle.locked) = (plan.side.clone(), plan.locked);
            let vehicle = problems.note(plan.origin(), self.runtime.edit().add_vehicle(vehicle))?;
            Some((vehicle, pose.place.point))
        });
        added.collect()
    }

    fn modes(&self, force: &Entry<ForcePlan>) -> Option<Vec<ModeId>> {
        let mode = |(template, _): (&str, f64)| {
            let name = self.runtime.world().template_mode(template).ok()?;
            self.runtime.navigation().mode_id(name).ok()
        };
        force.choices().into_iter().map(mode).collect()
    }

    /// Gives nothing, and no new problem, for a force whose template or side is at fault.
    fn choose_starts(
        &self,
        force: &Entry<ForcePlan>,
        chance: Chance,
        problems: &mut Problems,
    ) -> Option<Vec<Start>> {
        let (world, navigation) = (self.runtime.world(), self.runtime.navigation());
        let path = self.atlas.locate_path(&force.path, force.map.as_deref());
        let path = problems.note(force.at("path"), path);
        let (side, modes) = (self.sides.side_of(force.faction()), self.modes(force)?);
        let names: Vec<&str> = force.choices().iter().map(|(name, _)| *name).collect();
        let request = StartRequest {
            name: &names.join("` with `"),
            modes: &modes,
            count: force.count,
            spread: force.spread(side),
            is_optional: force.optional,
            origin: force.at("around"),
        };
        let (mut poses, path) = (self.poses(&request, &chance, problems)?, path?);
        // Neighbours then lie together in memory, which every search among them gains from.
        if poses.len() > LARGE_FORCE && !force.has_belongings() {
            poses.sort_by_cached_key(|pose| square_of(pose.place));
        }

        let (side, mode) = (world.side_named(side).ok()?, *modes.first()?);
        let may_enter = |place: Place| !world.forbids(Ban::Entry, side, place);
        let traveller = Mover { navigation, mode, allows: &may_enter };
        let patrol_radius = force.patrol_radius.unwrap_or(match navigation.mode(mode)?.element {
            Element::Water => 1000.0,
            Element::Air => 3000.0,
            Element::Land => 220.0,
            _ => 220.0,
        });
        let place_of = |pose: &Pose| Some(pose.place);
        Some(map_by_place(&poses, place_of, |_, &pose| {
            let order = match (force.orders.as_deref(), &path[..]) {
                (Some(HOLD), _) => Some(Order::hold(Span::MAX)),
                (Some(PATROL), _) => Some(patrol(&traveller, pose, patrol_radius)),
                (_, []) => None,
                (_, [goal]) => Some(Order::move_to(*goal)),
                (_, round) => Some(Order::patrol(round.iter().copied())),
            };
            (pose, order)
        }))
    }

    fn poses(
        &self,
        request: &StartRequest,
        chance: &Chance,
        problems: &mut Problems,
    ) -> Option<Vec<Pose>> {
        let Self { atlas, territory, .. } = *self;
        let (world, navigation) = (self.runtime.world(), self.runtime.navigation());
        let areas = problems.note(request.origin, request.spread.areas(atlas, world))?;
        let side = request.spread.side.map(|side| world.side_named(side)).transpose().ok()?;
        let ((&mode, others), home) =
            (request.modes.split_first()?, request.spread.home(territory));
        let element = navigation.mode(mode)?.element;
        let may_start = |place: Place| {
            side.is_none_or(|side| !world.forbids(Ban::Entry, side, place))
                && others.iter().all(|other| navigation.can_stand(*other, place))
                && (home.is_none()
                    || home == territory.owner(atlas.map(place.map).land, place.point))
        };
        // Aircraft start over land where there is any.
        let modes = (element == Element::Air).then_some(ModeId::FOOT).into_iter().chain([mode]);
        let Some((mover, grounds)) =
            modes.map(|mode| Mover { navigation, mode, allows: &may_start }).find_map(|mover| {
                survey(&mover, &areas, request.count, chance).map(|found| (mover, found))
            })
        else {
            if !(request.is_optional && self.is_new_world) {
                problems.add(
                    request.origin,
                    request.spread.nowhere_to_start(request.name, element, territory),
                );
            }
            return None;
        };
        let ground = |number: u32| &grounds[number as usize % grounds.len()];
        let draws = map_in_order(request.count, |number| {
            mover.first_draw(ground(number), chance.subject(number.into()))
        });
        let pose = |number: u32, draw: &FirstDraw| {
            let mut draw = draw.clone();
            let place = mover.place(ground(number), &mut draw);
            Pose::new(place, 0.0, draw.chance.range(0.0, 360.0))
        };
        Some(map_by_place(&draws, |draw| draw.place, pose))
    }
}

/// Finds standing ground in as many areas as there are groups, trying the areas in a random order. It
/// returns nothing if no area has any.
fn survey(
    mover: &Mover,
    areas: &[Area],
    groups: u32,
    chance: &Chance,
) -> Option<Vec<StandingGround>> {
    let keys = (0..).map(|number| chance.purpose("area").subject(number).bits());
    let mut shuffled: Vec<(u64, &Area)> = keys.zip(areas).collect();
    shuffled.sort_by_key(|(key, _)| *key);
    let surveyed =
        shuffled.into_iter().filter_map(|(key, area)| mover.survey(*area, Chance::new(key)));
    let grounds: Vec<StandingGround> = surveyed.take(groups as usize).collect();
    (groups == 0 || !grounds.is_empty()).then_some(grounds)
}

/// A loop around the start, drawn in wherever it would leave the ground that the group can reach.
fn patrol(mover: &Mover, start: Pose, radius: f64) -> Order {
    let Place { map, point } = start.place;
    let corner = |corner: u32| {
        let way = Point::from_heading(start.heading + f64::from(corner * 360 / PATROL_CORNERS));
        PATROL_REACHES.iter().find_map(|share| {
            let reach = radius * share;
            mover.reachable_near(
                start.place,
                Place::new(map, [point.x + way.x * reach, point.y + way.y * reach]),
            )
        })
    };
    let mut corners: Vec<Place> = (0..PATROL_CORNERS).filter_map(corner).collect();
    if corners.len() < PATROL_CORNERS as usize {
        corners.push(start.place);
    }
    corners.dedup();
    if corners.len() < 2 { Order::hold(Span::MAX) } else { Order::patrol(corners) }
}
