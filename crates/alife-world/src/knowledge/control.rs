//! Who a side believes controls the ground, and where the front line runs.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Deref;

use alife_core::{MapId, Place, Point};
use serde::{Deserialize, Serialize};

use super::side_view::{SEARCH_WORK, SideView};
use super::threat::GRAIN;
use crate::behaviour::Senses;
use crate::entity::SideId;
use crate::view::Filter;

/// A site counts for as much as so many squads.
const SITE_POWER: f64 = 2.0;
/// The front line is traced on a grid with so many cells to the range of control.
const CELLS_PER_RANGE: f64 = 10.0;
/// That grid has at most so many cells along a side.
const MOST_CELLS: f64 = 512.0;

/// One straight piece of a front line. The side's own ground is on its left.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FrontSegment {
    /// Where it starts.
    pub from: Place,
    /// Where it ends.
    pub to: Place,
}

/// A source's influence at a share of the range of control, in whole grains. It falls so fast that
/// the nearest counts for the most.
fn influence(power: f64, away: f64) -> i64 {
    let near = (1.0 - away).max(0.0);
    libm::ceil(power * near * near * near / GRAIN) as i64
}

impl<S: Deref<Target: Senses>> SideView<'_, S> {
    /// Visits the side, point and power of all that it knows to hold ground within a radius.
    fn for_each_holder(
        &self,
        centre: Place,
        radius: f64,
        mut visit: impl FnMut(SideId, Point, f64),
    ) {
        let (now, mut work) = (self.now(), 2 * SEARCH_WORK);
        self.world.for_each_group_within(
            centre,
            radius,
            &Filter::sides(self.friends()),
            |group, _| {
                work += 4;
                if group.force().is_land() && group.carrier().is_none() {
                    visit(group.side(), group.place().point, group.strength().power);
                }
            },
        );
        self.for_each_contact_near(centre, radius, |contact, _| {
            let is_on_land = contact.strength.as_ref().is_none_or(|it| it.force.is_land());
            if let Some(side) = contact.side.filter(|_| is_on_land) {
                visit(side, contact.place.point, contact.power() * contact.confidence(now));
            }
        });
        self.world.for_each_site_within(centre, radius, |site, _| {
            work += 1;
            if let Some(owner) = self.site_owner(site.id()) {
                visit(owner, site.place().point, SITE_POWER);
            }
        });
        self.senses.spend(work);
    }

    /// The side that it believes controls a place: the one whose groups and sites are the strongest
    /// and nearest, within `world.knowledge.control_range`. With none so near, nobody does.
    pub fn control(&self, place: impl Into<Place>) -> Option<SideId> {
        let (place, range) = (place.into(), self.world.settings().knowledge.control_range);
        let mut sums = [0_i64; SideId::LIMIT];
        self.for_each_holder(place, range, |side, point, power| {
            let sum = &mut sums[side.index()];
            *sum = sum.saturating_add(influence(power, point.distance(place.point) / range));
        });
        let present = self.world.sides().filter(|side| sums[side.index()] > 0);
        present.max_by_key(|side| sums[side.index()])
    }

    /// Where on a map the ground of the side and its friends meets that of its enemies, as it
    /// believes. It reads all that the side knows there, so ask for it seldom.
    pub fn front_line(&self, map: MapId) -> Vec<FrontSegment> {
        let Some(size) = self.world.maps().get(map.index()).map(|it| Point::from(it.size)) else {
            return Vec::new();
        };
        let range = self.world.settings().knowledge.control_range;
        let mut balance = Balance::new(size, range);
        let (friends, enemies, mut nodes) = (self.friends(), self.enemies(), 0);
        let whole_map = size.length() / 2.0 + range;
        self.for_each_holder(Place::new(map, size * 0.5), whole_map, |side, point, power| {
            if friends.contains(side) {
                nodes += balance.add(point, power, 1);
            } else if enemies.contains(side) {
                nodes += balance.add(point, power, -1);
            }
        });
        self.senses.spend((nodes + balance.sums.len() as u64) / 8);
        let segment = |[from, to]: [Point; 2]| FrontSegment {
            from: Place::new(map, from),
            to: Place::new(map, to),
        };
        balance.contour().into_iter().map(segment).collect()
    }
}

/// The influence of a side and its friends less that of its enemies, at the nodes of a grid.
struct Balance {
    range: f64,
    cell: Point,
    /// The number of nodes across, and up.
    nodes: [usize; 2],
    /// It is none where nobody has any influence.
    sums: Vec<Option<i64>>,
}

impl Balance {
    fn new(size: Point, range: f64) -> Self {
        let cells = [size.x, size.y]
            .map(|side| libm::ceil(side * CELLS_PER_RANGE / range).clamp(8.0, MOST_CELLS));
        let nodes = cells.map(|count| count as usize + 1);
        let cell = Point::new(size.x / cells[0], size.y / cells[1]);
        Self { range, cell, nodes, sums: vec![None; nodes[0] * nodes[1]] }
    }

    fn point(&self, [x, y]: [usize; 2]) -> Point {
        Point::new(x as f64 * self.cell.x, y as f64 * self.cell.y)
    }

    /// Adds a source for or against, and returns how many nodes it read.
    fn add(&mut self, source: Point, power: f64, sign: i64) -> u64 {
        let span = |at: f64, cell: f64, nodes: usize| {
            libm::ceil((at - self.range) / cell) as usize
                ..(((at + self.range) / cell) as usize + 1).min(nodes)
        };
        let columns = span(source.x, self.cell.x, self.nodes[0]);
        let rows = span(source.y, self.cell.y, self.nodes[1]);
        let read = columns.len() * rows.len();
        for y in rows {
            for x in columns.clone() {
                let grains = influence(power, self.point([x, y]).distance(source) / self.range);
                if grains > 0 {
                    let sum = self.sums[y * self.nodes[0] + x].get_or_insert(0);
                    *sum = sum.saturating_add(sign * grains);
                }
            }
        }
        read as u64
    }

    /// The lines along which the balance changes its sign, by marching squares.
    fn contour(&self) -> Vec<[Point; 2]> {
        let mut lines = Vec::new();
        for y in 0..self.nodes[1] - 1 {
            for x in 0..self.nodes[0] - 1 {
                // Going round anticlockwise, a line runs from where ours ends to where ours begins.
                let corners = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]];
                let crossings: [_; 4] =
                    core::array::from_fn(|at| self.crossing(corners[at], corners[(at + 1) % 4]));
                for (at, crossing) in crossings.iter().enumerate() {
                    let Some((from, true)) = *crossing else { continue };
                    if let Some((to, false)) = (1..4).find_map(|ahead| crossings[(at + ahead) % 4])
                    {
                        lines.extend((from != to).then_some([from, to]));
                    }
                }
            }
        }
        lines
    }

    /// Where the sign changes between two nodes, and whether the first is ours.
    fn crossing(&self, one: [usize; 2], other: [usize; 2]) -> Option<(Point, bool)> {
        let sum = |[x, y]: [usize; 2]| self.sums[y * self.nodes[0] + x].map(|sum| sum as f64);
        let (first, second) = (sum(one)?, sum(other)?);
        ((first > 0.0) != (second > 0.0)).then(|| {
            (self.point(one).lerp(self.point(other), first / (first - second)), first > 0.0)
        })
    }
}
