//! Landing, unloading and boarding, which all depend on the ground where they happen.

use std::collections::BTreeMap;

use alife_core::{GroupId, Place, Span, WorldTime};
use alife_navigation::{ModeId, Navigation};
use alife_terrain::Cover;
use alife_world::{
    Activity, Ban, Diversion, Event, Force, GroundQuestion, Group, Order, Unloading,
};
use serde::{Deserialize, Serialize};

use crate::modes::{is_in_borrowed_boat, mode_of};
use crate::placement::nearest_ground;
use crate::{Parts, cannot_fail};

/// How far from a boat those who get out of it can wade, in metres.
const WADING_REACH: f64 = 100.0;
/// How far a group goes to find ground to unload on, in metres.
const UNLOADING_REACH: f64 = 2000.0;
/// How long a group over water waits for an order before it makes for land by itself.
const PATIENCE: Span = Span::from_secs(60);

/// The join's own state, all of it in the resume tier.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Landing {
    /// Aircraft and borrowed boats with no orders, which cannot stay where they are, and when each
    /// makes for land.
    adrift: BTreeMap<GroupId, WorldTime>,
}

/// Whether any of a group's aircraft, or its borrowed boat, is where nobody can get out.
fn is_over_water(navigation: &Navigation, group: Group<'_>) -> bool {
    if group.carrier().is_some() {
        return false;
    }
    if group.is_airborne() {
        let mut flying = group.vehicles().filter(|vehicle| vehicle.is_airborne());
        return flying.any(|aircraft| !navigation.is_open(ModeId::FOOT, aircraft.pose().place));
    }
    is_in_borrowed_boat(navigation, group)
        && !navigation.is_open(mode_of(navigation, group), group.place())
}

/// Lands a group's aircraft if the ground allows. One that cannot hover needs a runway, unless it can
/// fly no further: it then comes down on any land, and is lost over water.
fn land_if_possible(Parts { world, navigation, .. }: &mut Parts, id: GroupId) {
    let Some(group) = world.group(id) else { return };
    let (here, needs_runway) = (group.place(), group.must_keep_flying() && !group.is_real());
    let is_falling = needs_runway && group.speed() == 0.0;
    let is_over_runway = || {
        let terrain = navigation.map(here.map).and_then(|map| map.terrain());
        group.is_at_base() || terrain.is_some_and(|it| it.cover(here.point) == Cover::Runway)
    };
    if navigation.is_open(ModeId::FOOT, here) {
        if !needs_runway || is_falling || is_over_runway() {
            world.land(id);
        }
    } else if is_falling {
        for aircraft in group.vehicles().map(|it| it.id()).collect::<Vec<_>>() {
            // Losing one may end the group, and leave the others to nobody.
            _ = world.edit().destroy(aircraft, None);
        }
    }
}

/// Whether a group with no orders cannot stay where it is.
fn is_adrift(navigation: &Navigation, group: Group<'_>) -> bool {
    group.orders().next().is_none()
        && ((group.must_keep_flying() && group.carrier().is_none())
            || is_over_water(navigation, group))
}

impl Landing {
    /// Answers the world's questions about the ground.
    pub fn answer_questions(&mut self, parts: &mut Parts) {
        while let Some((id, question)) = parts.world.poll_ground_question() {
            let Some(group) = parts.world.group(id) else { continue };
            let here = group.place();
            match question {
                GroundQuestion::Land => {
                    land_if_possible(parts, id);
                    self.watch(parts, id);
                }
                GroundQuestion::Unload { may_move } => {
                    let unloading = unloading_for(parts, group, may_move);
                    parts.world.answer_unloading(id, unloading);
                }
                GroundQuestion::Board { at } => {
                    let mode = mode_of(&parts.navigation, group);
                    let can_get_in =
                        group.carrier().is_some() || parts.navigation.can_board(mode, here, at);
                    parts.world.answer_boarding(id, can_get_in);
                }
            }
        }
    }

    /// Takes note of something that happened in the world.
    #[expect(clippy::wildcard_enum_match_arm, reason = "most events leave no group idle")]
    pub fn on_event(&mut self, parts: &mut Parts, event: &Event) {
        match *event {
            Event::OrderEnded { group, .. }
            | Event::Taken { group, .. }
            | Event::Transferred { to: group, .. }
            | Event::Reseated { group: Some(group), .. } => self.watch(parts, group),
            Event::GroupAdded { group, .. }
                if parts.world.group(group).is_some_and(Group::must_keep_flying) =>
            {
                self.watch(parts, group);
            }
            Event::Released { group, .. } => {
                parts.world.ask_to_land(group);
                self.watch(parts, group);
            }
            _ => {}
        }
    }

    /// Finds those who were waiting to land when the world was saved.
    pub fn after_restart(&mut self, parts: &mut Parts) {
        let idle = parts.world.groups().filter(|group| group.activity() != Activity::Travelling);
        let afloat =
            |group: &Group<'_>| group.is_airborne() || is_over_water(&parts.navigation, *group);
        for group in idle.filter(afloat).map(Group::id).collect::<Vec<_>>() {
            parts.world.ask_to_land(group);
            self.watch(parts, group);
        }
    }

    fn watch(&mut self, Parts { world, navigation, .. }: &Parts, id: GroupId) {
        if world.group(id).is_some_and(|group| is_adrift(navigation, group)) {
            self.adrift.insert(id, world.now() + PATIENCE);
        }
    }

    /// Sends to the nearest land those who have had no order for too long.
    pub fn advance(&mut self, parts: &mut Parts) {
        let now = parts.world.now();
        if !self.adrift.values().any(|due| *due <= now) {
            return;
        }
        let mut stranded = Vec::new();
        for (id, _) in self.adrift.extract_if(.., |_, due| *due <= now) {
            let Some(group) = parts.world.group(id).filter(|it| is_adrift(&parts.navigation, *it))
            else {
                continue;
            };
            if group.is_stranded() {
                // The order would only fail, so it waits to be mended.
                stranded.push((id, now + PATIENCE));
            } else if let Some(land) = home_or_land(parts, group) {
                // An idle group has room for an order. Land beyond the map's margin is refused,
                // and the group then stays where it is.
                // It has no orders, so its queue has room, and the world has passed the place.
                cannot_fail(parts.world.divert_for(id, Order::move_to(land), Diversion::Landing));
            } else if group.is_real() && group.must_keep_flying() {
                // The host may fly it out over water, or its side may gain a base.
                stranded.push((id, now + PATIENCE));
            }
        }
        self.adrift.extend(stranded);
    }
}

/// Where a group that is adrift makes for. One that cannot hover and has no base circles on, over land.
fn home_or_land(parts: &Parts, group: Group<'_>) -> Option<Place> {
    if group.must_keep_flying() {
        let base = group.nearest_base().map(|base| base.place());
        let base = base.filter(|at| !parts.world.forbids(Ban::Entry, group.side(), *at));
        let runway = base.and_then(|at| {
            nearest_ground(parts, (ModeId::FOOT, Some(group.side())), at, WADING_REACH)
        });
        if runway.is_some() || !is_over_water(&parts.navigation, group) {
            return runway;
        }
    }
    let land = landing_place(parts, group, f64::INFINITY)?;
    if land.distance(group.place()) > parts.world.settings().waypoint_radius {
        return Some(land);
    }
    // The leader is on land already, and an order to stay there would not bring in an aircraft that hovers apart.
    let apart = group.vehicles().find(|it| it.is_airborne() && it.is_posted());
    let shore = |at| nearest_ground(parts, (ModeId::FOOT, Some(group.side())), at, f64::INFINITY);
    apart.and_then(|it| shore(it.pose().place)).or(Some(land))
}

/// The nearest land for a group to make for. A real group arrives some way short of its goal, and its
/// other vehicles trail behind, so land that reaches that far all round is preferred.
fn landing_place(parts: &Parts, group: Group<'_>, within: f64) -> Option<Place> {
    let (settings, side) = (parts.world.settings(), group.side());
    let shore = nearest_ground(parts, (ModeId::FOOT, Some(side)), group.place(), within)?;
    let for_leader = settings.waypoint_radius + 1.0;
    let followers = group.vehicles().skip(1).count() as f64;
    let for_column = for_leader + followers * settings.vehicle_spacing;
    let may_enter = |at| !parts.world.forbids(Ban::Entry, side, at);
    let with_room = |room| parts.navigation.landing_place(shore, room, may_enter);
    with_room(for_column).or_else(|| with_room(for_leader)).or(Some(shore))
}

/// Where a group can set people down.
fn unloading_for(parts: &Parts, group: Group<'_>, may_move: bool) -> Unloading {
    let (navigation, here) = (&parts.navigation, group.place());
    let driver = group.carrier().unwrap_or(group);
    let ground = |within| nearest_ground(parts, (ModeId::FOOT, Some(group.side())), here, within);
    let is_there = if driver.force() == Force::Air {
        navigation.is_open(ModeId::FOOT, here)
    } else {
        driver.vehicles().next().is_none() || ground(WADING_REACH).is_some()
    };
    if is_there {
        return Unloading::Here;
    }
    if !may_move || group.carrier().is_some() {
        return Unloading::Nowhere;
    }
    let stop = if driver.force() == Force::Naval {
        let afloat_by =
            |shore| navigation.nearest_standing(mode_of(navigation, group), shore, WADING_REACH);
        ground(UNLOADING_REACH).and_then(afloat_by)
    } else {
        landing_place(parts, group, UNLOADING_REACH)
    };
    stop.map_or(Unloading::Nowhere, Unloading::At)
}
