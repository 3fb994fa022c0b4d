//! The world as the spawner sees it.

use std::cell::RefCell;

use alife_core::{Place, Pose};
use alife_navigation::Navigation;
use alife_spawn::{BodyFacts, BodyId, Others, SetFacts, SetId, SetKind};
use alife_world::{Attitude, Ban, Entity, Filter, Group, Part, SideId, Vehicle, World};

use super::Spawning;
use super::occupancy::OwnPosts;
use super::sets::{Body, Set, anchor_of, own_name, set_of, set_of_group};
use crate::gates;

/// Indoors, a body never appears this many metres from an observer, even round a corner.
const ARMS_LENGTH: f64 = 5.0;

/// Something other than the world's zones that may forbid a spawn.
pub trait SpawnVeto: std::fmt::Debug {
    /// Whether a body of this group may appear at a place.
    fn allows_spawn(&self, group: Group<'_>, at: Place) -> bool;
}

/// The world as the spawner sees it, during one call.
#[derive(Debug)]
pub struct SpawnView<'a> {
    pub(super) world: &'a World,
    pub(super) navigation: &'a Navigation,
    pub(super) spawning: &'a Spawning,
    pub(super) veto: Option<&'a dyn SpawnVeto>,
    pub(super) own_posts: RefCell<OwnPosts>,
}

fn can_fire_at_aircraft(vehicle: Vehicle<'_>) -> bool {
    vehicle.kind().anti_air && vehicle.group().is_some() && vehicle.damage(Part::Turret) < 1.0
}

impl<'a> SpawnView<'a> {
    /// The group that a set is named for, if it is still so named.
    fn lead(&self, set: SetId) -> Option<Group<'a>> {
        let Entity::Group(group) = anchor_of(set)? else { return None };
        self.world.group(group).filter(|group| set_of_group(*group) == set)
    }

    /// The empty vehicle that a set is named for.
    fn parked(&self, set: SetId) -> Option<Vehicle<'a>> {
        let Entity::Vehicle(vehicle) = anchor_of(set)? else { return None };
        self.world.vehicle(vehicle).filter(|vehicle| vehicle.members().next().is_none())
    }

    fn side(&self, set: SetId) -> Option<SideId> {
        self.lead(set).map(Group::side).or_else(|| self.parked(set)?.side())
    }

    /// Visits a set's groups, without allocating for the usual set of one.
    fn each_group(&self, lead: Group<'a>, mut visit: impl FnMut(Group<'a>)) {
        if lead.shares_vehicles() {
            let groups = Set::around(self.world, lead.id().into()).groups;
            groups.into_iter().filter_map(|group| self.world.group(group)).for_each(visit);
        } else {
            visit(lead);
        }
    }

    fn is_of_kind(&self, group: Group<'_>, kind: SetKind) -> bool {
        match kind {
            SetKind::Vehicle => group.shares_vehicles() || group.vehicles().next().is_some(),
            SetKind::AntiAir => group.vehicles().any(can_fire_at_aircraft),
            SetKind::AirborneAircraft => group.is_airborne(),
            SetKind::OwnRadius => self.spawning.terms.of_group(group).radius.is_some(),
            SetKind::Any | _ => true,
        }
    }

    fn near_on_map(
        &self,
        from: Place,
        (so_far, radius): (f64, f64),
        kind: SetKind,
        visit: &mut dyn FnMut(SetId, f64),
    ) {
        self.world.for_each_group_within(
            from,
            radius - so_far,
            &Filter::default(),
            |group, distance| {
                if self.is_of_kind(group, kind) {
                    let set = set_of_group(group);
                    let lead = group.shares_vehicles().then(|| self.lead(set)).flatten();
                    let distance =
                        so_far + lead.map_or(distance, |lead| from.distance(lead.place()));
                    if distance <= radius {
                        visit(set, distance);
                    }
                }
            },
        );
        self.world.for_each_parked_within(from, radius - so_far, |vehicle, distance| {
            let has_own_radius = || {
                self.spawning
                    .terms
                    .of_own(vehicle.id().into())
                    .is_some_and(|terms| terms.radius.is_some())
            };
            let wanted = matches!(kind, SetKind::Any | SetKind::Vehicle)
                || (kind == SetKind::OwnRadius && has_own_radius());
            if let Some(set) = own_name(vehicle.id().into())
                .filter(|_| wanted && vehicle.members().next().is_none())
            {
                visit(set, so_far + distance);
            }
        });
    }

    /// Lets something, such as the behaviours, forbid spawns.
    #[must_use]
    pub fn guarded_by(self, veto: &'a dyn SpawnVeto) -> Self {
        Self { veto: Some(veto), ..self }
    }

    fn is_vetoed(&self, set: SetId, place: Place) -> bool {
        let mut is_forbidden = false;
        if let Some((veto, lead)) = self.veto.zip(self.lead(set)) {
            self.each_group(lead, |group| is_forbidden |= !veto.allows_spawn(group, place));
        }
        is_forbidden
    }
}

impl alife_spawn::World for SpawnView<'_> {
    fn near(&self, from: Place, radius: f64, kind: SetKind, visit: &mut dyn FnMut(SetId, f64)) {
        self.near_on_map(from, (0.0, radius), kind, visit);
        self.exits(from, radius, &mut |exit, so_far| {
            if exit.map != from.map {
                self.near_on_map(exit, (so_far, radius), kind, visit);
            }
        });
    }

    fn set(&self, set: SetId) -> Option<SetFacts> {
        let (live, terms) = (&self.spawning.live, &self.spawning.terms);
        let Some(lead) = self.lead(set) else {
            let vehicle = self.parked(set)?;
            let mut facts = SetFacts::new(vehicle.pose().place, 0, 0);
            (facts.vehicle, facts.airborne) = (true, vehicle.is_airborne());
            facts.active = live.active.contains(&vehicle.id().into());
            facts.terms = terms.of_own(vehicle.id().into()).unwrap_or_default();
            return Some(facts);
        };
        let mut facts = SetFacts::new(lead.place(), 0, 0);
        (facts.vehicle, facts.terms) =
            (self.is_of_kind(lead, SetKind::Vehicle), terms.of_group(lead));
        self.each_group(lead, |group| {
            facts.groups += 1;
            facts.members += group.size() as u32;
            // One that circles may have nowhere to land, and would stay real for good.
            facts.airborne |= group.is_airborne() && !group.is_circling();
            facts.terms.importance = facts.terms.importance.max(terms.of_group(group).importance);
            if group.is_real() {
                let bodies = group
                    .members()
                    .map(|m| Body::from(m.id()))
                    .chain(group.vehicles().map(|v| v.id().into()));
                facts.alert |= self.spawning.is_alert(group);
                facts.active |=
                    !live.active.is_empty() && { bodies }.any(|body| live.active.contains(&body));
            }
        });
        Some(facts)
    }

    fn bodies(&self, set: SetId, visit: &mut dyn FnMut(BodyId)) {
        let mut visit = |body: Body| visit(body.into());
        let Some(lead) = self.lead(set) else {
            return self.parked(set).into_iter().for_each(|vehicle| visit(vehicle.id().into()));
        };
        if lead.shares_vehicles() {
            Set::around(self.world, lead.id().into())
                .vehicles
                .into_iter()
                .for_each(|vehicle| visit(vehicle.into()));
        } else {
            lead.vehicles().for_each(|vehicle| visit(vehicle.id().into()));
        }
        self.each_group(lead, |group| group.members().for_each(|member| visit(member.id().into())));
    }

    fn body(&self, body: BodyId) -> Option<BodyFacts> {
        let body = Body::of(body)?;
        let mut facts = BodyFacts::new(set_of(self.world, body.into()).ok()?, None);
        match body {
            Body::Member(member) => {
                let member = self.world.member(member)?;
                facts.pose = Some(member.pose());
                facts.aboard = member.vehicle().map(|vehicle| Body::from(vehicle.id()).into());
                (facts.first, facts.essential) = (!member.has_been_real(), member.is_essential());
            }
            Body::Vehicle(vehicle) => {
                let vehicle = self.world.vehicle(vehicle)?;
                (facts.pose, facts.vehicle, facts.first) =
                    (Some(vehicle.pose()), true, !vehicle.has_been_real());
            }
        }
        Some(facts)
    }

    fn spot(&self, body: BodyId, checked: Option<Pose>, others: Others<'_>) -> Option<Pose> {
        self.spot_for(Body::of(body)?, checked, others)
    }

    fn is_hidden(&self, from: Place, place: Place) -> bool {
        let indoors = [from, place].into_iter().any(|place| self.navigation.is_indoors(place));
        indoors
            && self.distance(from, place) > ARMS_LENGTH
            && !self.navigation.line_of_sight(from.into(), place.into())
    }

    fn everywhere(&self, kind: SetKind, visit: &mut dyn FnMut(SetId)) {
        let mut visit = |vehicle: Vehicle<'_>| {
            vehicle.group().into_iter().for_each(|group| visit(set_of_group(group)))
        };
        match kind {
            SetKind::AntiAir => self
                .world
                .anti_air()
                .filter(|vehicle| can_fire_at_aircraft(*vehicle))
                .for_each(&mut visit),
            SetKind::AirborneAircraft => {
                self.world.aircraft().filter(|vehicle| vehicle.is_airborne()).for_each(&mut visit)
            }
            SetKind::Any | SetKind::Vehicle | SetKind::OwnRadius | _ => {}
        }
    }

    fn is_hostile(&self, set: SetId, target: SetId) -> bool {
        self.side(set)
            .zip(self.side(target))
            .is_some_and(|(side, other)| self.world.enemies_of(side).contains(other))
    }

    fn has_enemy_within(&self, set: SetId, radius: f64) -> bool {
        let Some(group) = self.lead(set) else { return false };
        let (side, place) = (group.side(), group.place());
        let hostile = |player: alife_world::Player<'_>| {
            let is_near = player.place().is_some_and(|at| at.distance(place) <= radius);
            player.is_online()
                && is_near
                && Attitude::of(player.standing(side)) == Attitude::Hostile
        };
        let enemies = Filter::sides(self.world.at_odds_with(side));
        self.world.players().any(hostile)
            || self.world.nearest_group(place, radius, &enemies).is_some()
    }

    fn forbids(&self, set: SetId, place: Place) -> bool {
        match self.side(set) {
            _ if self.is_vetoed(set, place) => true,
            Some(side) => self.world.forbids(Ban::Spawning, side, place),
            None => self.world.zones().any(|(_, zone)| {
                zone.sides.is_empty() && zone.bans.contains(&Ban::Spawning) && zone.contains(place)
            }),
        }
    }

    fn widest_own_radius(&self) -> f64 {
        self.spawning.terms.widest_radius()
    }

    fn distance(&self, from: Place, to: Place) -> f64 {
        gates::distance(self.navigation, from, to)
    }

    fn exits(&self, from: Place, radius: f64, visit: &mut dyn FnMut(Place, f64)) {
        gates::exits(self.navigation, from, radius, visit);
    }
}
