//! The real bodies of a host that walks them along their groups' routes, and reports each in every frame.

use std::collections::BTreeMap;

use alife_runtime::{Body, GroupId, Incarnation, Point, Pose, Report, Request, Runtime};

/// A group heads for its next waypoint when it is within this many metres of one.
const ARRIVED: f64 = 5.0;

#[derive(Clone)]
struct Walker {
    body: Body,
    incarnation: Incarnation,
    pose: Pose,
}

#[derive(Clone, Default)]
pub struct Bodies {
    /// Those of one group all move as its leader does.
    squads: BTreeMap<Option<GroupId>, Vec<Walker>>,
    pub reports: u64,
}

impl Bodies {
    pub fn carry_out(&mut self, runtime: &Runtime, request: &Request) {
        match *request {
            Request::Spawn { body, incarnation, pose, .. } => {
                let squad = self.squads.entry(runtime.world().group_of(body)).or_default();
                squad.push(Walker { body, incarnation, pose });
            }
            Request::Remove { body, .. } => self.squads.retain(|_, squad| {
                squad.retain(|walker| walker.body != body);
                !squad.is_empty()
            }),
            _ => {}
        }
    }

    /// Moves every body on by a frame of so many seconds, and reports its pose and its health.
    pub fn play_frame(&mut self, runtime: &mut Runtime, seconds: f64) {
        for (group, squad) in &mut self.squads {
            let step = group.map_or(Point::default(), |group| velocity(runtime, group) * seconds);
            for Walker { body, incarnation, pose } in squad {
                pose.place.point += step;
                // A body that has just died or been given back is refused, as in a game.
                let report = Report::new(*body, *incarnation).pose(*pose).health(1.0);
                self.reports += u64::from(runtime.report(report).is_ok());
            }
        }
    }
}

fn velocity(runtime: &Runtime, group: GroupId) -> Point {
    let Some(group) = runtime.world().group(group) else { return Point::default() };
    let here = group.place().point;
    let mut ways = group.waypoints().iter().map(|waypoint| waypoint.place.point - here);
    let way = ways.find(|way| way.length() > ARRIVED);
    way.map_or(Point::default(), |way| way * (group.speed() / way.length()))
}
