//! Where things are now, and where orders lead.

use core::hint::black_box;

use alife_core::{Place, Point, Pose};

use super::State;
use crate::content::{Force, GROUND_CLEARANCE};
use crate::entity::{Entity, Sides};
use crate::orders::{LiftStage, Progress, Task, Travel};
use crate::roster::{GroupKey, MemberKey, VehicleKey, flag};
use crate::storage::Key;
use crate::travel::BATCH;

/// How near a chaser must come, at the least, to have caught its target.
const CATCH_DISTANCE: f64 = 10.0;
/// How near a follower keeps, unless its order has a radius.
const FOLLOWING_DISTANCE: f64 = 25.0;

impl State {
    #[inline]
    pub(crate) fn group_place(&self, key: GroupKey) -> Place {
        self.roster.groups[key].place(self.now)
    }

    pub(crate) fn member_place(&self, key: MemberKey) -> Place {
        let row = &self.roster.members[key];
        match (row.vehicle, self.roster.posts.get(&self.roster.members.id(key))) {
            (Some(vehicle), _) => self.vehicle_pose(vehicle).place,
            (None, Some(post)) => post.place,
            (None, None) => self.group_place(row.group),
        }
    }

    /// A vehicle's exact pose, or else its place in its group's column.
    pub(crate) fn vehicle_pose(&self, key: VehicleKey) -> Pose {
        let row = &self.roster.vehicles[key];
        let Some(group) = row.driver.filter(|_| !row.posted) else { return row.pose };
        let behind = self.roster.vehicles_of(group).take_while(|other| *other != key).count();
        let (point, heading) =
            self.point_behind(group, behind as f64 * self.settings.vehicle_spacing);
        let flying = self.roster.groups[group].is(flag::AIRBORNE)
            && self.roster.kind_of(key).force == Force::Air;
        let height = if flying { self.roster.kind_of(key).altitude } else { 0.0 };
        Pose::new(Place::new(self.roster.groups[group].map, point), height, heading)
    }

    /// The point so far back along the way that the group came, and the heading there. The vehicles
    /// behind keep to that way, since ground or water that the first has crossed is known to be
    /// passable.
    fn point_behind(&self, key: GroupKey, mut distance: f64) -> (Point, f64) {
        let row = &self.roster.groups[key];
        let (mut point, mut heading) = (row.leg.at(self.now), self.roster.heading(key));
        let passed =
            self.roster.plan(key).map_or(&[][..], |plan| &plan.steps[..plan.cursor as usize]);
        let by_gate = passed.iter().rposition(|step| matches!(step.travel, Travel::Gate { .. }));
        let earlier = passed[by_gate.unwrap_or(0)..].iter().rev().map(|step| step.place);
        let earlier = earlier.take_while(|place| place.map == row.map).map(|place| place.point);
        for before in [row.leg.from].into_iter().chain(earlier) {
            let length = point.distance(before);
            if distance <= 0.0 || length == 0.0 {
                continue;
            }
            heading = before.heading_to(point);
            point = point.lerp(before, (distance / length).min(1.0));
            distance -= length;
        }
        (point, heading)
    }

    pub(crate) fn is_airborne(&self, key: VehicleKey) -> bool {
        self.roster.kind_of(key).force == Force::Air
            && self.vehicle_pose(key).height > GROUND_CLEARANCE
    }

    pub(crate) fn place_of(&self, entity: Entity) -> Option<Place> {
        let (roster, sites, zones) = (&self.roster, self.sites.table(), &self.zones.table);
        match entity {
            Entity::Group(id) => Some(self.group_place(roster.groups.get(id)?)),
            Entity::Member(id) => Some(self.member_place(roster.members.get(id)?)),
            Entity::Vehicle(id) => Some(self.vehicle_pose(roster.vehicles.get(id)?).place),
            Entity::Player(id) => roster.players[roster.players.get(id)?].place,
            Entity::Site(id) => Some(sites[sites.get(id)?].place),
            Entity::Zone(id) => Some(zones[zones.get(id)?].centre),
        }
    }

    /// Whether something is a player or a real group, which have no leg to tell how they move.
    pub(crate) fn is_moved_by_host(&self, entity: Entity) -> bool {
        let Entity::Group(id) = entity else { return matches!(entity, Entity::Player(_)) };
        self.roster.groups.get(id).is_some_and(|key| self.roster.groups[key].is(flag::REAL))
    }

    /// Where the order in hand leads now, and how near is near enough.
    pub(crate) fn goal(&self, key: GroupKey) -> Option<(Place, f64)> {
        let first = &self.roster.plan(key)?.orders[0];
        let radius = f64::from(first.order.radius);
        match &first.order.task {
            Task::Move { to } => Some((*to, radius)),
            Task::Patrol { places } => Some((*places.get(first.progress.patrol_point())?, radius)),
            Task::Garrison { site } => {
                let site = &self.sites.table()[self.sites.table().get(*site)?];
                Some((site.place, radius.max(site.radius * 0.5)))
            }
            Task::Board { vehicle } => {
                let goes_right_up = matches!(first.progress, Progress::GoingUpToVehicle);
                let radius = if goes_right_up { 0.0 } else { self.settings.reach * 0.25 };
                Some((self.place_of((*vehicle).into())?, radius))
            }
            Task::Unload => {
                let point = first.progress.unloading_point()?;
                Some((Place::new(self.roster.groups[key].map, point), 0.0))
            }
            Task::Chase { target, .. } if first.order.by_contact => {
                let known = self.knowledge.contacts.get((*target, self.roster.groups[key].side))?;
                Some((known.contact.place, radius.max(CATCH_DISTANCE)))
            }
            Task::Chase { target, .. } => {
                Some((self.place_of(*target)?, radius.max(CATCH_DISTANCE)))
            }
            Task::Follow { target, .. } => {
                let player = if let Entity::Player(it) = target {
                    self.roster.players.get(*it)
                } else {
                    None
                };
                let is_there = player.is_none_or(|it| self.roster.players[it].online);
                let radius = if radius > 0.0 { radius } else { FOLLOWING_DISTANCE };
                Some((self.place_of(*target).filter(|_| is_there)?, radius))
            }
            Task::Load(goods) | Task::Deliver(goods) => {
                let sites = self.sites.table();
                let site = if let Entity::Site(it) = goods.holder { sites.get(it) } else { None };
                let near = site.map_or(self.settings.reach * 0.25, |it| sites[it].radius * 0.5);
                let of_loot = || Some(self.loot.get(goods.holder)?.at);
                Some((self.place_of(goods.holder).or_else(of_loot)?, radius.max(near)))
            }
            Task::Transport(lift) => {
                match self.orders.lifts.get(&first.id).map(|(_, stage)| *stage) {
                    Some(LiftStage::SettingDown { at: Some(at), .. }) => Some((at, 0.0)),
                    Some(LiftStage::Carrying | LiftStage::SettingDown { .. }) => {
                        Some((lift.to, radius))
                    }
                    Some(LiftStage::Fetching(_) | LiftStage::Boarding(_)) | None => {
                        Some((self.place_of(lift.group.into())?, 0.0))
                    }
                }
            }
            Task::Strike { target, .. } => {
                self.strike_goal(key, **target, first.progress.passes().away)
            }
            Task::Rearm { site } => {
                let site = &self.sites.table()[self.sites.table().get(*site)?];
                // A group that is in the site stays where it is, but one in the air makes for its middle.
                let is_in_the_air = self.roster.vehicles_of(key).any(|it| self.is_airborne(it));
                let is_there =
                    !is_in_the_air && site.place.distance(self.group_place(key)) <= site.radius;
                let near = if is_there {
                    site.radius
                } else if is_in_the_air {
                    0.0
                } else {
                    site.radius * 0.5
                };
                Some((site.place, near))
            }
            Task::Hold { .. } | Task::HoldUntil { .. } | Task::Shell { .. } => None,
        }
    }

    /// Where the next route must lead: to the point of a detour, or else to the goal.
    pub(crate) fn destination(&self, key: GroupKey) -> Option<Place> {
        let detour = self.orders.detour_point(self.roster.groups.id(key));
        detour.or_else(|| Some(self.goal(key)?.0))
    }

    /// Visits every group of these sides that is within the radius, with its distance.
    #[inline]
    pub(crate) fn for_each_group_within(
        &self,
        centre: Place,
        radius: f64,
        sides: Sides,
        mut visit: impl FnMut(GroupKey, f64),
    ) {
        let (mut batch, mut len) = ([Key::at(0); BATCH], 0);
        let mut visit_all = |keys: &[GroupKey]| {
            // With no branch on what is read, the processor fetches many rows at once.
            let (mut hits, mut count) = ([(Key::at(0), 0.0); BATCH], 0);
            for &key in keys {
                black_box(self.roster.groups.holds(key));
                let distance = self.roster.groups[key].leg.at(self.now).distance(centre.point);
                hits[count % BATCH] = (key, distance);
                count += usize::from(distance <= radius);
            }
            hits[..count].iter().for_each(|&(key, distance)| visit(key, distance));
        };
        self.index.for_each_candidate(centre, radius, sides, |key| {
            batch[len % BATCH] = key;
            len += 1;
            if len % BATCH == 0 {
                visit_all(&batch);
            }
        });
        if len % BATCH > 0 {
            visit_all(&batch[..len % BATCH]);
        }
    }
}
