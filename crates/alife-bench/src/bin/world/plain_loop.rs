//! What a good programmer would write instead: each second, move every group, update one
//! flat_spatial index per side, and query for each group's enemies and each player's groups.

use alife_runtime::world::Travel;
use alife_runtime::{GroupId, Point, Span, World, WorldEvent};
use flat_spatial::Grid;
use flat_spatial::grid::GridHandle;

/// A group, and the nearest hostile that it has just met.
pub type Meeting = (GroupId, GroupId);

const SPAWN_RADIUS: f32 = 1500.0;

struct Mover {
    id: GroupId,
    side: usize,
    handle: GridHandle,
    /// What is left of its way, as a range of `steps`.
    way: std::ops::Range<u32>,
    contact: Option<GroupId>,
}

pub struct PlainLoop {
    movers: Vec<Mover>,
    positions: Vec<Point>,
    /// Each waypoint, and the speed on the leg to it.
    steps: Vec<(Point, f64)>,
    sides: Vec<Grid<u32, [f32; 2]>>,
    range: f64,
}

fn single(point: Point) -> [f32; 2] {
    [point.x as f32, point.y as f32]
}

/// The way that each group will go in the next so many seconds, read from a copy of the world.
fn ways(world: &World, seconds: u64) -> std::collections::BTreeMap<GroupId, Vec<(Point, f64)>> {
    let ahead = |world: &World, group: GroupId| {
        let group = world.group(group).expect("nobody dies with fights off");
        let speed = |travel| match travel {
            Travel::Own { factor: ground } | Travel::Wade { factor: ground } => {
                group.speed() * f64::from(ground)
            }
            other => panic!("the workload has no {other:?}"),
        };
        group
            .waypoints()
            .iter()
            .map(|step| (step.place.point, speed(step.travel)))
            .collect::<Vec<_>>()
    };
    let mut ways: std::collections::BTreeMap<_, _> =
        world.groups().map(|group| (group.id(), ahead(world, group.id()))).collect();
    let (mut copy, mut events) = (world.clone(), Vec::new());
    for _ in 0..seconds * 200 {
        copy.advance(Span::from_millis(5));
        copy.swap_events(&mut events);
        for (_, event) in &events {
            if let WorldEvent::Arrived { group, .. } = *event {
                ways.entry(group).or_default().extend(ahead(&copy, group));
            }
        }
    }
    ways
}

impl PlainLoop {
    /// Loops with these sizes of cell, which can each follow the world for so many seconds.
    pub fn following(world: &World, seconds: u64, cells: &[i32]) -> Vec<Self> {
        let ways = ways(world, seconds);
        let start = |cell: &i32| {
            let sides = world.sides().map(|_| Grid::new(*cell)).collect();
            let range = world.groups().map(|group| group.meeting_range()).fold(0.0, f64::max);
            let mut plain =
                Self { movers: Vec::new(), positions: Vec::new(), steps: Vec::new(), sides, range };
            for group in world.groups() {
                let (side, at, first) =
                    (group.side().index(), group.place().point, plain.steps.len() as u32);
                plain.steps.extend(&ways[&group.id()]);
                let handle = plain.sides[side].insert(single(at), plain.movers.len() as u32);
                let (way, contact) =
                    (first..plain.steps.len() as u32, group.contact().map(|other| other.id()));
                plain.movers.push(Mover { id: group.id(), side, handle, way, contact });
                plain.positions.push(at);
            }
            plain
        };
        cells.iter().map(start).collect()
    }

    fn move_all(&mut self) {
        for (mover, at) in self
            .movers
            .iter_mut()
            .zip(&mut self.positions)
            .filter(|(mover, _)| !mover.way.is_empty())
        {
            let mut seconds = 1.0;
            while !mover.way.is_empty() {
                let (to, speed) = self.steps[mover.way.start as usize];
                let needed = at.distance_squared(to).sqrt() / speed;
                if needed > seconds {
                    *at = at.lerp(to, seconds / needed);
                    break;
                }
                (*at, seconds) = (to, seconds - needed);
                mover.way.start += 1;
            }
            self.sides[mover.side].set_position(mover.handle, single(*at));
        }
        self.sides.iter_mut().for_each(Grid::maintain);
    }

    /// One second. Gives how many groups the players claim.
    pub fn step(
        &mut self,
        players: impl Iterator<Item = Point>,
        meetings: &mut Vec<Meeting>,
    ) -> usize {
        self.move_all();
        for number in 0..self.movers.len() {
            let (at, side) = (self.positions[number], self.movers[number].side);
            let mut nearest: Option<(f64, GroupId)> = None;
            for (_, index) in self.sides.iter().enumerate().filter(|(other, _)| *other != side) {
                // The index is in single precision, so the last word is with the exact positions.
                around(index, at, self.range as f32 + 0.1, |handle| {
                    let other = *index.get(handle).expect("a live handle").1 as usize;
                    let candidate =
                        (at.distance_squared(self.positions[other]), self.movers[other].id);
                    if candidate.0 <= self.range * self.range
                        && nearest.is_none_or(|best| candidate < best)
                    {
                        nearest = Some(candidate);
                    }
                });
            }
            let (mover, contact) = (&mut self.movers[number], nearest.map(|(_, other)| other));
            meetings.extend(
                contact.filter(|_| mover.contact != contact).map(|other| (mover.id, other)),
            );
            mover.contact = contact;
        }
        let mut claimed = 0;
        for at in players {
            self.sides.iter().for_each(|index| around(index, at, SPAWN_RADIUS, |_| claimed += 1));
        }
        claimed
    }
}

/// The peer's visitor is faster than its iterator.
fn around(index: &Grid<u32, [f32; 2]>, at: Point, radius: f32, mut visit: impl FnMut(GridHandle)) {
    let [x, y] = single(at);
    index.query_visitor(
        [x - radius, y - radius],
        [x + radius, y + radius],
        |(handle, [east, north])| {
            if (east - x).powi(2) + (north - y).powi(2) <= radius * radius {
                visit(handle);
            }
        },
    );
}
