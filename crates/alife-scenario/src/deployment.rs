//! Putting a force on the map, with its first orders.

use alife_core::{Chance, Place, Point, Pose, Span};
use alife_navigation::{Element, ModeId};
use alife_runtime::{AmbientPoint, Error, Runtime};
use alife_world::{Ban, NewGroup, Order};

use crate::atlas::Atlas;
use crate::document::Entry;
use crate::footing::{Area, Footing, Mover};
use crate::forces::{ForcePlan, HOLD, PATROL};
use crate::problem::Problems;
use crate::sides::Sides;
use crate::spawning::Spawning;
use crate::territory::Territory;

/// The radius of a force that names none, in metres.
const USUAL_RADIUS: f64 = 500.0;
const PATROL_CORNERS: u32 = 4;
/// The shares of its radius at which a patrol tries for each corner.
const PATROL_REACHES: [f64; 4] = [1.0, 0.6, 0.3, 0.1];

/// What forces are placed on.
pub(crate) struct Deployment<'a> {
    pub(crate) atlas: &'a Atlas<'a>,
    pub(crate) sides: &'a Sides,
    pub(crate) territory: &'a Territory,
    pub(crate) spawning: &'a Spawning,
    pub(crate) runtime: &'a mut Runtime,
    /// How many spawn points there are so far.
    pub(crate) spawn_points: u32,
}

/// Where a group starts, and its own first order.
type Start = (Pose, Option<Order>);

impl Deployment<'_> {
    pub(crate) fn deploy(&mut self, forces: &[Entry<ForcePlan>], problems: &mut Problems) {
        let modes: Vec<ModeId> = forces.iter().filter_map(|force| self.mode(force)).collect();
        // A failure shows again, with its place in the file, when the force is placed.
        let _ = self.runtime.navigation().prepare(&modes);
        let chance = Chance::new(self.runtime.seed()).purpose("scenario forces");
        for (force, number) in forces.iter().zip(0..) {
            if let Some(starts) = self.choose_starts(force, chance.subject(number), problems) {
                let added = starts.into_iter().try_for_each(|start| self.add(force, start));
                problems.note(force.origin(), added);
            }
        }
    }

    fn add(&mut self, force: &Entry<ForcePlan>, (pose, order): Start) -> Result<(), Error> {
        let (template, faction) = (force.template.as_str(), force.faction());
        if force.ambient {
            let mut point = AmbientPoint::new(pose.place, faction, [(template, 1.0)]);
            if let Some(terms) =
                self.spawning.terms_of(template).or(self.spawning.terms_of(faction))
            {
                point.terms = terms.clone();
            }
            self.spawn_points += 1;
            return self.runtime.set_spawn_point(self.spawn_points, point);
        }
        let mut group = NewGroup::new(template, faction, pose);
        group.role =
            force.role.clone().or_else(|| force.orders.clone().filter(|_| order.is_none()));
        let group = self.runtime.edit().add_group(group)?;
        order.map(|order| self.runtime.edit().order(group, order)).transpose()?;
        Ok(())
    }

    fn mode(&self, force: &ForcePlan) -> Option<ModeId> {
        let name = self.runtime.world().template_mode(&force.template).ok()?;
        self.runtime.navigation().mode_id(name).ok()
    }

    /// Gives nothing, and no new problem, for a force whose template or side is at fault.
    fn choose_starts(
        &self,
        force: &Entry<ForcePlan>,
        chance: Chance,
        problems: &mut Problems,
    ) -> Option<Vec<Start>> {
        let Self { atlas, territory, .. } = *self;
        let (world, navigation) = (self.runtime.world(), self.runtime.navigation());
        let path =
            problems.note(force.at("path"), atlas.locate_path(&force.path, force.map.as_deref()));
        let (areas, path) = (problems.note(force.at("around"), self.areas(force))?, path?);
        let side = self.sides.side_of(force.faction());
        let (side_id, mode) = (world.side_named(side).ok()?, self.mode(force)?);
        let element = navigation.mode(mode)?.element;

        let home = Some(side)
            .filter(|side| force.around.is_none() && !force.at_sites && territory.includes(side));
        let may_enter = |place: Place| !world.forbids(Ban::Entry, side_id, place);
        let may_start = |place: Place| {
            may_enter(place)
                && (home.is_none()
                    || home == territory.owner(atlas.map(place.map).map.size(), place.point))
        };
        // Aircraft start over land where there is any.
        let modes = (element == Element::Air).then_some(ModeId::FOOT).into_iter().chain([mode]);
        let Some((placer, footings)) =
            modes.map(|mode| Mover { navigation, mode, allows: &may_start }).find_map(|placer| {
                survey(&placer, &areas, force.count, &chance).map(|found| (placer, found))
            })
        else {
            if !force.optional {
                problems.add(force.at("around"), no_footing(force, element, home));
            }
            return None;
        };

        let traveller = Mover { navigation, mode, allows: &may_enter };
        let patrol_radius = force.patrol_radius.unwrap_or(match element {
            Element::Water => 1000.0,
            Element::Air => 3000.0,
            _ => 220.0,
        });
        Some(for_each_group(force.count, |group| {
            let mut chance = chance.subject(group.into());
            let place = placer.place(&footings[group as usize % footings.len()], &mut chance);
            let pose = Pose::new(place, 0.0, chance.range(0.0, 360.0));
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

    fn areas(&self, force: &Entry<ForcePlan>) -> Result<Vec<Area>, String> {
        let radius = force.radius.unwrap_or(USUAL_RADIUS);
        let disc = |centre: Place| Area { map: centre.map, disc: Some((centre.point, radius)) };
        let maps = self.atlas.maps_called(force.map.as_deref());
        if let Some(spot) = &force.around {
            let on_each = maps.iter().map(|map| self.atlas.locate(spot, Some(&map.name)));
            let mut centres = on_each.collect::<Result<Vec<Place>, String>>()?;
            centres.dedup();
            return Ok(centres.into_iter().map(disc).collect());
        }
        if !force.at_sites {
            return Ok(maps.iter().map(|map| Area { map: map.id, disc: None }).collect());
        }
        let world = self.runtime.world();
        let side = world.side_named(self.sides.side_of(force.faction())).ok();
        let sites =
            || world.sites().filter(|site| maps.iter().any(|map| map.id == site.place().map));
        let has_own = sites().any(|site| site.owner() == side);
        let wanted = sites().filter(|site| !has_own || site.owner() == side);
        let areas: Vec<Area> = wanted.map(|site| disc(site.place())).collect();
        if areas.is_empty() {
            Err("`at_sites` needs a site on this force's map".into())
        } else {
            Ok(areas)
        }
    }
}

/// The footing of as many areas as there are groups, in an order of chance; nothing if none has any.
fn survey(mover: &Mover, areas: &[Area], groups: u32, chance: &Chance) -> Option<Vec<Footing>> {
    let keys = (0..).map(|number| chance.purpose("area").subject(number).bits());
    let mut shuffled: Vec<(u64, &Area)> = keys.zip(areas).collect();
    shuffled.sort_by_key(|(key, _)| *key);
    let surveyed =
        shuffled.into_iter().filter_map(|(key, area)| mover.survey(*area, Chance::new(key)));
    let footings: Vec<Footing> = surveyed.take(groups as usize).collect();
    (groups == 0 || !footings.is_empty()).then_some(footings)
}

#[cfg(feature = "threads")]
fn for_each_group(count: u32, start: impl Fn(u32) -> Start + Sync + Send) -> Vec<Start> {
    use rayon::prelude::*;
    (0..count).into_par_iter().map(start).collect()
}

#[cfg(not(feature = "threads"))]
fn for_each_group(count: u32, start: impl Fn(u32) -> Start) -> Vec<Start> {
    (0..count).map(start).collect()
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

fn no_footing(force: &ForcePlan, element: Element, territory: Option<&str>) -> String {
    let footing =
        if element == Element::Water { "water to float on" } else { "ground to stand on" };
    let radius = force.radius.unwrap_or(USUAL_RADIUS);
    let place = match (&force.around, territory) {
        (Some(spot), _) => format!("within {radius} m of [{spot}]"),
        _ if force.at_sites => format!("within {radius} m of its sites"),
        (None, Some(side)) => format!("in the territory of `{side}`"),
        (None, None) => "on its map".into(),
    };
    format!("`{}` has no {footing} {place}", force.template)
}
