//! The world as plain shapes, for a host's debug drawing or its map screen.

use alife_core::{MapId, Place, Point};
use alife_navigation::{ModeId, RouteGrid};
use alife_spawn::Spawner;
use alife_world::{Entity, Group, SideId};

use crate::Parts;
use crate::fighting::Fights;

/// The weight of a virtual group's marks.
const FADED: f32 = 0.4;

/// One kind of thing to draw.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Layer {
    /// A dot for each group, of weight 1 if it is real and 0.4 if it is virtual.
    Groups,
    /// A circle around each observer, within which groups become real.
    SpawnRings,
    /// A circle around each observer, beyond which they are released.
    ReleaseRings,
    /// A line for each leg that a group has yet to travel, with its group's weight.
    Routes,
    /// A circle around the groups of each virtual fight.
    Fights,
    /// A circle for each site, with the side that holds it.
    Sites,
    /// A circle for each horde.
    Hordes,
    /// A rectangle for each square that a side remembers as dangerous, of weight 1 at its worst.
    Danger,
    /// A rectangle for each run of cells that slow a land mode, weighted by the share of speed that
    /// is lost: 1 where they are closed. There can be a million, so draw them once and keep them.
    #[serde(skip)]
    RouteGrid(ModeId),
}

impl Layer {
    /// The layers that are worth drawing anew each frame: all but the route grid.
    pub const CHANGING: &'static [Self] = &[
        Self::Danger,
        Self::Sites,
        Self::Hordes,
        Self::Routes,
        Self::SpawnRings,
        Self::ReleaseRings,
        Self::Fights,
        Self::Groups,
    ];
}

/// A shape on a map, in metres.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Figure {
    /// A point, to draw at any size.
    Dot(Point),
    /// A circle.
    Circle {
        /// Its middle.
        centre: Point,
        /// Its radius.
        radius: f64,
    },
    /// A straight line.
    Line {
        /// Where it starts.
        from: Point,
        /// Where it ends.
        to: Point,
    },
    /// A rectangle with its sides east and north.
    Rectangle {
        /// Its south-west corner.
        low: Point,
        /// Its north-east corner.
        high: Point,
    },
}

/// A figure, and what to colour it by.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Mark {
    /// What to draw.
    pub figure: Figure,
    /// Whose it is.
    pub side: Option<SideId>,
    /// The group, site or player that it stands for.
    pub subject: Option<Entity>,
    /// How strongly to draw it, from 0 to 1.
    pub weight: f32,
}

impl Mark {
    fn plain(figure: Figure) -> Self {
        Self { figure, side: None, subject: None, weight: 1.0 }
    }

    fn of_group(group: Group<'_>, figure: Figure) -> Self {
        let weight = if group.is_real() { 1.0 } else { FADED };
        Self { figure, side: Some(group.side()), subject: Some(group.id().into()), weight }
    }
}

/// Visits the marks of one layer on one map. `hordes` gives the centre and the radius of each horde.
pub fn draw(
    parts: &Parts,
    fights: &Fights,
    hordes: impl Iterator<Item = (Place, f64)>,
    layer: Layer,
    map: MapId,
    visit: &mut dyn FnMut(Mark),
) {
    let Parts { world, navigation, spawner, .. } = parts;
    match layer {
        Layer::Groups => {
            for group in world.groups().filter(|group| group.place().map == map) {
                visit(Mark::of_group(group, Figure::Dot(group.place().point)));
            }
        }
        Layer::SpawnRings => rings(spawner, map, 1.0, visit),
        Layer::ReleaseRings => rings(spawner, map, spawner.settings().release_factor, visit),
        Layer::Routes => world.groups().for_each(|group| legs(group, map, visit)),
        Layer::Fights => {
            for battle in fights.battles().filter(|battle| battle.place().map == map) {
                let places = battle.groups().filter_map(|group| world.place_of(group));
                visit(Mark::plain(circle_around(battle.place(), places)));
            }
        }
        Layer::Sites => {
            for site in world.sites().filter(|site| site.place().map == map) {
                let figure = Figure::Circle { centre: site.place().point, radius: site.radius() };
                let subject = Some(site.id().into());
                visit(Mark { side: site.owner(), subject, ..Mark::plain(figure) });
            }
        }
        Layer::Hordes => {
            for (centre, radius) in hordes.filter(|(centre, _)| centre.map == map) {
                visit(Mark::plain(Figure::Circle { centre: centre.point, radius }));
            }
        }
        Layer::Danger => {
            for danger in navigation.dangers().filter(|danger| danger.map == map) {
                let figure = Figure::Rectangle { low: danger.bounds.low, high: danger.bounds.high };
                let side = SideId::from_index(danger.side.into());
                visit(Mark { side, weight: danger.weight.min(1.0), ..Mark::plain(figure) });
            }
        }
        Layer::RouteGrid(mode) => {
            navigation.grid(map, mode).iter().for_each(|grid| slow_cells(grid, visit));
        }
    }
}

fn rings(spawner: &Spawner, map: MapId, factor: f64, visit: &mut dyn FnMut(Mark)) {
    for observer in spawner.observers().filter(|observer| observer.pose.place.map == map) {
        let radius = spawner.settings().radius_of(observer.kind) * factor;
        if radius > 0.0 {
            let figure = Figure::Circle { centre: observer.pose.place.point, radius };
            visit(Mark { subject: observer.player.map(Entity::from), ..Mark::plain(figure) });
        }
    }
}

fn legs(group: Group<'_>, map: MapId, visit: &mut dyn FnMut(Mark)) {
    let mut from = group.place();
    for to in group.waypoints().iter().map(|waypoint| waypoint.place) {
        if from.map == map && to.map == map {
            visit(Mark::of_group(group, Figure::Line { from: from.point, to: to.point }));
        }
        from = to;
    }
}

fn circle_around(centre: Place, places: impl Iterator<Item = Place>) -> Figure {
    let distances = places.map(|place| place.distance(centre)).filter(|metres| metres.is_finite());
    Figure::Circle { centre: centre.point, radius: distances.fold(0.0, f64::max) }
}

fn slow_cells(grid: &RouteGrid<'_>, visit: &mut dyn FnMut(Mark)) {
    let corner = |column, row| Point::new(f64::from(column), f64::from(row)) * grid.cell_size();
    for row in 0..grid.rows() {
        let mut start = 0;
        for end in 1..=grid.columns() {
            let factor = grid.factor(start, row);
            if end < grid.columns() && grid.factor(end, row) == factor {
                continue;
            }
            if factor < 1.0 {
                let (low, high) = (corner(start, row), corner(end, row + 1));
                visit(Mark {
                    weight: 1.0 - factor,
                    ..Mark::plain(Figure::Rectangle { low, high })
                });
            }
            start = end;
        }
    }
}
