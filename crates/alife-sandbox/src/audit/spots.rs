//! Where bodies appear and groups rest: each on a spot of its own, and on ground that bears it.

use std::collections::{BTreeMap, BTreeSet};

use alife_runtime::navigation::{Element, ModeId};
use alife_runtime::world::{Activity, Force, Group, Vehicle};
use alife_runtime::{Body, Event, Filter, GroupId, Incarnation, Place, Pose, Runtime};

use super::Breach;

/// Two people this many metres apart, or less, share a spot.
const PERSON_WIDTH: f64 = 0.45;
/// What a vehicle adds to that.
const VEHICLE_ROOM: f64 = 1.0;
/// A pose this many metres up is on something that only the host knows of, or in the air.
const RAISED: f64 = 1.0;
/// Bodies this many metres above one another do not touch.
const HEADROOM: f64 = 2.0;
/// The bodies of groups within this many metres are looked at.
const NEIGHBOURHOOD: f64 = 200.0;
/// The most bodies of one group that are looked at, so that a huge one costs no more.
const MOST_COMPARED: usize = 500;

#[derive(Debug, Default)]
pub(super) struct Spots {
    /// Where each body that the host has yet to confirm is to appear.
    coming: BTreeMap<Body, (Incarnation, Pose)>,
    /// The bodies that the host has confirmed.
    standing: BTreeMap<Body, Incarnation>,
    /// The bodies whose spots the host was asked about, and so may have chosen itself.
    asked: BTreeSet<Body>,
    /// The groups that were at rest on closed ground at the last survey.
    misplaced: BTreeMap<GroupId, Place>,
}

impl Spots {
    pub(super) fn ask(&mut self, body: Body) {
        self.asked.insert(body);
    }

    pub(super) fn notice(&mut self, event: &Event) {
        if let Event::Spawned { body, .. } = event
            && let Some((incarnation, _)) = self.coming.remove(body)
        {
            self.standing.insert(*body, incarnation);
        }
    }

    pub(super) fn remove(&mut self, body: Body) {
        self.coming.remove(&body);
        self.standing.remove(&body);
    }

    /// Checks a spawn of a body that is not aboard a vehicle.
    pub(super) fn check_spawn(
        &mut self,
        runtime: &Runtime,
        (body, incarnation): (Body, Incarnation),
        pose: Pose,
        ferried: bool,
    ) -> Result<(), Breach> {
        self.standing.remove(&body);
        self.coming.insert(body, (incarnation, pose));
        if self.asked.remove(&body) || !runtime.world().contains(body) {
            return Ok(());
        }
        if let Some(other) = self.other_on(runtime, body, pose) {
            return Err(Breach::SharedSpot { body, other, at: pose.place });
        }
        let is_unfit =
            !ferried && !runtime.settings().host.checks_spots && !bears(runtime, body, pose);
        if is_unfit { Err(Breach::BadSpot { body, at: pose.place }) } else { Ok(()) }
    }

    fn other_on(&self, runtime: &Runtime, body: Body, pose: Pose) -> Option<Body> {
        let world = runtime.world();
        let pose_of = |other: Body| {
            let (known, coming) = (runtime.incarnation(other)?, self.coming.get(&other));
            let reported = match other {
                Body::Vehicle(vehicle) => world.vehicle(vehicle)?.pose(),
                Body::Member(member) => world.member(member)?.post()?,
            };
            let standing = (self.standing.get(&other) == Some(&known)).then_some(reported);
            coming.filter(|it| it.0 == known).map(|it| it.1).or(standing)
        };
        let touches = |other: &Body, there: Pose| {
            let vehicles = [body, *other].into_iter().filter(|it| matches!(it, Body::Vehicle(_)));
            *other != body
                && (there.height - pose.height).abs() < HEADROOM
                && there.place.distance(pose.place)
                    <= PERSON_WIDTH + VEHICLE_ROOM * vehicles.count() as f64
        };
        let mut near: Vec<Body> = Vec::new();
        world.for_each_parked_within(pose.place, NEIGHBOURHOOD, |it, _| near.push(it.id().into()));
        world.for_each_group_within(
            pose.place,
            NEIGHBOURHOOD,
            &Filter::default().real(true),
            |it, _| {
                near.extend(it.vehicles().map(|vehicle| Body::from(vehicle.id())));
                near.extend(it.members().take(MOST_COMPARED).map(|member| Body::from(member.id())));
            },
        );
        let on_foot = |other: &Body| match *other {
            Body::Member(member) => world.member(member).is_some_and(|it| it.vehicle().is_none()),
            Body::Vehicle(_) => true,
        };
        let coming = self.coming.iter().filter(|(other, (incarnation, there))| {
            touches(other, *there)
                && runtime.incarnation(**other) == Some(*incarnation)
                && on_foot(other)
        });
        let standing =
            near.into_iter().filter(|it| pose_of(*it).is_some_and(|there| touches(it, there)));
        coming.map(|(other, _)| *other).chain(standing).min()
    }

    /// Checks that no virtual group has stayed, since the last survey, where it cannot stand.
    pub(super) fn check_groups(&mut self, runtime: &Runtime) -> Result<(), Breach> {
        let world = runtime.world();
        self.coming.retain(|body, (known, _)| runtime.incarnation(*body) == Some(*known));
        self.standing.retain(|body, known| runtime.incarnation(*body) == Some(*known));
        self.asked.retain(|body| world.contains(*body));
        let misplaced = world.groups().filter(|group| is_misplaced(runtime, *group));
        let now = misplaced.map(|group| (group.id(), group.place())).collect();
        let before = std::mem::replace(&mut self.misplaced, now);
        match self.misplaced.iter().find(|(group, at)| before.get(group) == Some(at)) {
            Some((&group, &at)) => Err(Breach::Misplaced { group, at }),
            None => Ok(()),
        }
    }
}

fn mode_named(runtime: &Runtime, name: &str) -> ModeId {
    runtime.navigation().mode_id(name).unwrap_or(ModeId::FOOT)
}

/// The mode whose ground a vehicle that is not in the air needs.
fn mode_of_vehicle(runtime: &Runtime, vehicle: Vehicle<'_>) -> ModeId {
    let is_on_land = |mode: &ModeId| {
        runtime.navigation().mode(*mode).is_some_and(|mode| mode.element == Element::Land)
    };
    let own = mode_named(runtime, &vehicle.kind().mode);
    let column = vehicle.group().map(|group| mode_named(runtime, group.mode()));
    match vehicle.kind().force {
        Force::Air => ModeId::FOOT,
        Force::Naval => own,
        Force::Infantry | Force::Motorised | Force::Armour | Force::Artillery | Force::Static => {
            column.filter(is_on_land).unwrap_or(own)
        }
        _ => own,
    }
}

/// Whether the ground bears a mover. Hosts may report bodies beside the links of an interior.
fn is_fit(runtime: &Runtime, mode: ModeId, pose: Pose) -> bool {
    let navigation = runtime.navigation();
    pose.height >= RAISED
        || navigation.is_open(mode, pose.place)
        || (navigation.is_indoors(pose.place) && !navigation.is_blocked(pose.place))
}

fn bears(runtime: &Runtime, body: Body, pose: Pose) -> bool {
    let mode = match body {
        Body::Member(id) => {
            runtime.world().member(id).map(|it| mode_named(runtime, &it.class().mode))
        }
        Body::Vehicle(id) => runtime.world().vehicle(id).map(|it| mode_of_vehicle(runtime, it)),
    };
    mode.is_none_or(|mode| is_fit(runtime, mode, pose))
}

/// Whether a group is at rest on closed ground, though there is open ground for it on its map.
fn is_misplaced(runtime: &Runtime, group: Group<'_>) -> bool {
    let rests = matches!(group.activity(), Activity::Idle | Activity::Holding);
    if !rests || group.is_real() || group.carrier().is_some() {
        return false;
    }
    let (mode, height) = match group.vehicles().next() {
        Some(vehicle) => (mode_of_vehicle(runtime, vehicle), group.pose().height),
        None => (mode_named(runtime, group.mode()), group.leader().pose().height),
    };
    !is_fit(runtime, mode, Pose { height, ..group.pose() })
        && !runtime.is_in_borrowed_boat(group.id())
        && runtime.navigation().nearest_open(mode, group.place(), f64::INFINITY, |_| true).is_some()
}
