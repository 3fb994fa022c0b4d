//! Exactly where members and vehicles are: at their posts, in column, or with their group.

use alloc::vec::Vec;

use crate::roster::{GroupKey, MemberKey, VehicleKey, flag};
use crate::{Force, Place, Point, Pose, Travel, World};

impl World {
    pub(crate) fn heading(&self, key: GroupKey) -> f64 {
        let row = &self.groups[key];
        if row.leg.from == row.leg.to {
            row.heading.into()
        } else {
            row.leg.from.heading_to(row.leg.to)
        }
    }

    /// Forgets the exact poses of a group that is moving off.
    pub(crate) fn leave_posts(&mut self, key: GroupKey) {
        if !self.groups[key].is(flag::POSTED) {
            return;
        }
        self.groups[key].set(flag::POSTED, false);
        for member in self.roll(key).map(|member| self.members.id(member)).collect::<Vec<_>>() {
            self.posts.remove(&member);
        }
        for vehicle in self.fleet(key).collect::<Vec<_>>() {
            self.vehicles[vehicle].posted = false;
        }
    }

    pub(crate) fn member_place(&self, key: MemberKey) -> Place {
        let row = &self.members[key];
        match (row.vehicle, self.posts.get(&self.members.id(key))) {
            (Some(vehicle), _) => self.vehicle_pose(vehicle).place,
            (None, Some(post)) => post.place,
            (None, None) => self.group_place(row.group),
        }
    }

    pub(crate) fn vehicle_pose(&self, key: VehicleKey) -> Pose {
        let row = &self.vehicles[key];
        let Some(group) = row.driver.filter(|_| !row.posted) else { return row.pose };
        let behind = self.fleet(group).take_while(|other| *other != key).count();
        let (point, heading) = self.trail(group, behind as f64 * self.settings.vehicle_spacing);
        let flying = self.groups[group].is(flag::AIRBORNE) && self.kind_of(key).force == Force::Air;
        let height = if flying { self.kind_of(key).altitude } else { 0.0 };
        Pose::new(Place::new(self.groups[group].map, point), height, heading)
    }

    /// The point so far back along the way that the group came, and the heading there. Followers
    /// keep to it, since ground or water that the leader crossed is known to be passable.
    fn trail(&self, key: GroupKey, mut distance: f64) -> (Point, f64) {
        let row = &self.groups[key];
        let (mut point, mut heading) = (row.leg.at(self.now), self.heading(key));
        let passed = self.plan(key).map_or(&[][..], |plan| &plan.steps[..plan.cursor as usize]);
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
}
