//! Who stands near a spot: real bodies, parked vehicles, players, and bodies that are on their way.

use alife_core::{GroupId, Place, Pose};
use alife_spawn::{BodyId, Fit, Footprint, Others, SpotIndex};
use alife_world::{Event, Force, Group, Vehicle, World};

use super::{Body, airspace};

pub(super) fn footprint_of(vehicle: Vehicle<'_>) -> Footprint {
    if vehicle.kind().force == Force::Air { Footprint::Aircraft } else { Footprint::Vehicle }
}

/// The room that a body takes. One that is aboard a vehicle takes none.
fn footprint(world: &World, body: Body) -> Option<Footprint> {
    match body {
        Body::Member(id) => world.member(id)?.vehicle().is_none().then_some(Footprint::Person),
        Body::Vehicle(id) => world.vehicle(id).map(footprint_of),
    }
}

/// A body's group and its post, if it has both.
fn post_in_group(world: &World, body: Body) -> Option<(Group<'_>, Pose)> {
    match body {
        Body::Member(id) => world.member(id).and_then(|it| Some((it.group(), it.post()?))),
        Body::Vehicle(id) => {
            let vehicle = world.vehicle(id).filter(|vehicle| vehicle.is_posted())?;
            Some((vehicle.group()?, vehicle.pose()))
        }
    }
}

fn bodies_of(group: Group<'_>) -> impl Iterator<Item = Body> {
    let vehicles = group.vehicles().map(|vehicle| Body::from(vehicle.id()));
    vehicles.chain(group.members().map(|member| Body::from(member.id())))
}

/// Bodies by their posts. Members are kept apart from vehicles, which are looked for further off.
#[derive(Debug, Clone, Default)]
struct Posts {
    members: SpotIndex,
    vehicles: SpotIndex,
}

impl Posts {
    fn set(&mut self, body: Body, post: Option<Pose>) {
        let index = match body {
            Body::Member(_) => &mut self.members,
            Body::Vehicle(_) => &mut self.vehicles,
        };
        match post {
            Some(post) => index.insert(body.into(), post.place),
            None => index.remove(body.into()),
        }
    }

    /// Those that could be in the way of a body of some size at a place.
    fn near(&self, place: Place, size: Footprint, fit: Fit) -> impl Iterator<Item = BodyId> {
        let members = self.members.near(place, size.gap(Footprint::Person, fit));
        members.chain(self.vehicles.near(place, size.gap(Footprint::Aircraft, fit)))
    }
}

/// An index of the posts of the bodies in real groups.
///
/// It may list a body that has since lost its post, so what it finds is checked against the world.
/// It is rebuilt after a load.
#[derive(Debug, Clone, Default)]
pub(super) struct RealPosts(Posts);

impl RealPosts {
    /// Lists a body where it is now, or takes it off the list.
    pub(super) fn update(&mut self, world: &World, body: Body) {
        let posted = post_in_group(world, body).filter(|(group, _)| group.is_real());
        self.0.set(body, posted.map(|(_, post)| post));
    }

    /// The same for a body that the host has just put somewhere, which spares reading the world.
    pub(super) fn note_pose(&mut self, body: Body, pose: Pose) {
        self.0.set(body, Some(pose));
    }

    pub(super) fn update_group(&mut self, world: &World, group: GroupId) {
        for body in world.group(group).into_iter().flat_map(bodies_of) {
            self.update(world, body);
        }
    }

    /// Follows the changes to posts that do not come from the host's reports.
    pub(super) fn on_event(&mut self, world: &World, event: &Event) {
        if let Event::Taken { group, .. } | Event::Released { group, .. } = *event {
            self.update_group(world, group);
        } else if let Event::MemberAdded { member, .. } | Event::Transferred { member, .. } = *event
        {
            self.update(world, member.into());
            // A vehicle goes to its driver's new group, which may be real.
            if let Some(vehicle) = world.member(member).and_then(|it| it.vehicle()) {
                self.update(world, vehicle.id().into());
            }
        } else if let Event::Killed { member, aboard, .. }
        | Event::MemberRemoved { member, aboard, .. } = *event
        {
            self.update(world, member.into());
            // Another group may have taken the wheel.
            aboard.into_iter().for_each(|vehicle| self.update(world, vehicle.into()));
        } else if let Event::Reseated { vehicle, .. } | Event::VehicleGone { vehicle, .. } = *event
        {
            self.update(world, vehicle.into());
        }
    }
}

/// The posts of a group that is not yet real, so that its first bodies leave them free.
#[derive(Debug, Default)]
pub(super) struct OwnPosts {
    group: Option<GroupId>,
    index: Posts,
}

impl OwnPosts {
    /// Indexes this group's posts, unless they are the ones that it holds.
    pub(super) fn switch_to(&mut self, world: &World, group: Option<Group<'_>>) {
        let group = group.filter(|group| !group.is_real());
        if self.group == group.map(Group::id) {
            return;
        }
        *self = Self { group: group.map(Group::id), index: Posts::default() };
        for body in group.into_iter().flat_map(bodies_of) {
            self.index.set(body, post_in_group(world, body).map(|(_, post)| post));
        }
    }
}

/// All that one body must keep clear of.
#[derive(Debug, Clone, Copy)]
pub(super) struct Occupancy<'a> {
    pub(super) world: &'a World,
    pub(super) others: Others<'a>,
    pub(super) real_posts: &'a RealPosts,
    pub(super) body: Body,
    pub(super) footprint: Footprint,
}

impl Occupancy<'_> {
    /// Whether the body would be clear of all others at a pose. A roomy spot also keeps clear of the
    /// posts of bodies that have yet to appear.
    pub(super) fn has_room(&self, at: Pose, fit: Fit) -> bool {
        let (world, reach) = (self.world, self.footprint.gap(Footprint::Aircraft, fit));
        let mut posted = self.real_posts.0.near(at.place, self.footprint, fit).filter_map(|id| {
            let (group, post) = post_in_group(world, Body::of(id)?)?;
            (group.is_real() && self.counts(id, fit)).then_some((id, post))
        });
        let is_in_the_way = |(other, there)| self.is_crowded_by(other, there, at, fit);
        !(posted.any(is_in_the_way)
            || self.others.promised_near(at.place, reach).any(is_in_the_way)
            || self.is_crowded_in_the_air(at, fit)
            || self.is_crowded_by_parked(at, fit)
            || self.is_crowded_by_player(at, fit))
    }

    /// Whether a pose leaves room at the posts of the body's own group.
    pub(super) fn spares(&self, own_posts: &OwnPosts, at: Pose) -> bool {
        let near = own_posts.index.near(at.place, self.footprint, Fit::Roomy);
        let mut posts =
            near.filter_map(|id| Some((id, post_in_group(self.world, Body::of(id)?)?.1)));
        !posts.any(|(other, there)| self.is_crowded_by(other, there, at, Fit::Roomy))
    }

    fn counts(&self, other: BodyId, fit: Fit) -> bool {
        fit == Fit::Roomy || self.others.has_appeared(other)
    }

    fn is_crowded_by(&self, other: BodyId, there: Pose, at: Pose, fit: Fit) -> bool {
        let other = Body::of(other).filter(|other| *other != self.body);
        let size = other.and_then(|other| footprint(self.world, other));
        size.is_some_and(|size| self.footprint.crowds(at, size, there, fit))
    }

    /// Whether the body would be flying, too near another aircraft that is.
    fn is_crowded_in_the_air(&self, at: Pose, fit: Fit) -> bool {
        if !airspace::is_flying(self.footprint, at) {
            return false;
        }
        let (world, reach) = (self.world, airspace::gap(fit));
        let posted = self.real_posts.0.vehicles.near(at.place, reach).filter_map(|id| {
            let (group, post) = post_in_group(world, Body::of(id)?)?;
            (group.is_real() && self.counts(id, fit)).then_some((id, post))
        });
        let mut near: Vec<_> = posted.chain(self.others.promised_near(at.place, reach)).collect();
        // A player's aircraft has no group, and so counts as parked.
        world.for_each_parked_within(at.place, reach, |vehicle, _| {
            near.extend(
                vehicle.is_real().then(|| (Body::from(vehicle.id()).into(), vehicle.pose())),
            );
        });
        near.into_iter().any(|(other, there)| {
            let other = Body::of(other).filter(|other| *other != self.body);
            other.and_then(|other| footprint(world, other)).is_some_and(|size| {
                airspace::is_flying(size, there) && airspace::are_too_near(at, there, fit)
            })
        })
    }

    fn is_crowded_by_parked(&self, at: Pose, fit: Fit) -> bool {
        let (reach, mut is_crowded) = (self.footprint.gap(Footprint::Aircraft, fit), false);
        self.world.for_each_parked_within(at.place, reach, |vehicle, _| {
            let id = Body::from(vehicle.id()).into();
            is_crowded |= self.counts(id, fit) && self.is_crowded_by(id, vehicle.pose(), at, fit);
        });
        is_crowded
    }

    fn is_crowded_by_player(&self, at: Pose, fit: Fit) -> bool {
        let on_foot = self.world.players().filter(|it| it.is_online() && it.vehicle().is_none());
        let mut places = on_foot.filter_map(|player| player.place());
        places.any(|there| self.footprint.crowds(at, Footprint::Person, there.into(), fit))
    }
}
