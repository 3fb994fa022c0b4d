//! Meetings in a crowd. Anchors are too rough to tell its groups apart, so each would have to read
//! all the others. Instead one finer index of exact positions answers for all of them.

use alloc::vec::Vec;

use alife_spatial::{Grid, Handle, Neighbour};

use crate::roster::{GroupKey, flag};
use crate::{GroupId, Place, Point, SideId, Sides, World};

/// More possible hostiles than this around a group make a crowd.
pub(super) const CROWD: usize = 96;
/// The least radius that is answered for at once, in metres.
const LEAST_RADIUS: f64 = 300.0;
/// More than the rounding of single precision, as a share of the index's radius.
const ROUNDING: f32 = 1e-5;
/// Of the index, as a share of its radius.
const CELL: f32 = 1.0 / 64.0;

#[derive(Debug, Clone, Copy)]
struct Head {
    point: Point,
    side: SideId,
    id: GroupId,
    key: GroupKey,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Crowd {
    /// Of the square from −1 to 1, and empty between uses.
    index: Option<Grid>,
    handles: Vec<Handle>,
    heads: Vec<Head>,
    nearest: Vec<Neighbour>,
}

impl World {
    /// Finds the contact of every group near a place. They all look again at the next second, so
    /// none needs waking.
    pub(super) fn look_in_crowd(&mut self, centre: Place) {
        let mut crowd = core::mem::take(&mut self.lookout.crowd);
        let Crowd { index, handles, heads, nearest } = &mut crowd;
        let inner = self.lookout.reach.max(LEAST_RADIUS);
        let outer = inner + self.lookout.reach + 1.0;
        let scaled = |point: Point| super::anchor_of((point - centre.point) * (1.0 / outer));
        heads.clear();
        self.candidates(centre, outer, Sides::ALL, |key| {
            let (row, id) = (&self.groups[key], self.groups.id(key));
            heads.push(Head { point: row.leg.at(self.now), side: row.side, id, key });
        });
        let spot = |head: &Head| (head.point.x.to_bits(), head.point.y.to_bits(), head.side);
        heads.sort_unstable_by_key(|head| (spot(head), head.id));

        let square = || Grid::new([-1.0; 2], [1.0; 2], CELL).expect("a plain square");
        let index = index.get_or_insert_with(square);
        for (at, head) in heads.iter().enumerate() {
            // Of a side's groups on one spot, only the first is ever met, or the second by the first.
            if at < 2 || spot(&heads[at - 2]) != spot(head) {
                let mask = Sides::from(head.side).0;
                handles.extend(index.insert(scaled(head.point), mask, at as u32).ok());
            }
        }
        for head in heads.iter() {
            if head.point.distance_squared(centre.point) > inner * inner {
                self.enlist(head.key);
            } else if !self.groups[head.key].is(flag::LOOKED) {
                let (at, enemies) = (scaled(head.point), self.enemies_of(head.side));
                let range = self.meeting_range(self.groups[head.key].template);
                let limit = (range / outer) as f32 + ROUNDING;
                // A contact that is still close by bounds the search, and saves one for the nearest.
                let contact =
                    self.view(head.key).contact().filter(|it| enemies.contains(it.side()));
                let apart = contact.map(|it| {
                    (it.place().distance(Place::new(centre.map, head.point)) / outer) as f32
                });
                let radius = apart.filter(|apart| *apart < CELL).unwrap_or_else(|| {
                    let wanted = 1 + usize::from(enemies.contains(head.side));
                    index.k_nearest(at, limit, enemies.0, wanted, nearest);
                    nearest.last().map_or(0.0, |last| last.distance)
                }) + ROUNDING;
                let mut best = None::<(f64, GroupId)>;
                index.for_each_within(at, radius, enemies.0, |other| {
                    let other = &heads[other as usize];
                    let seen = (other.point.distance_squared(head.point), other.id);
                    if other.key != head.key && seen.0 <= range * range {
                        best = Some(best.filter(|best| *best < seen).unwrap_or(seen));
                    }
                });
                self.end_look(head.key, best, true);
            }
        }
        handles.drain(..).for_each(|handle| _ = index.remove(handle));
        self.lookout.crowd = crowd;
    }
}
