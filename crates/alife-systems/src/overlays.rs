//! The world as plain shapes, for a host's debug drawing or its map screen.

use alife_core::{MapId, Place, Point, WorldTime};
use alife_navigation::{ModeId, RouteGrid};
use alife_spawn::Spawner;
use alife_world::knowledge::{Contact, SideView};
use alife_world::{Entity, Group, SideId};

use crate::Parts;
use crate::fighting::Fights;
use crate::knowledge::Ground;

/// The weight of a virtual group's marks.
const FADED: f32 = 0.4;
/// Control is drawn in so many squares along each side of a map.
const CONTROL_SQUARES: u32 = 48;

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
    /// A circle for each contact, as wide as it is vague, with the target's side and weighted by its
    /// confidence. One that is in sight is a dot.
    Contacts,
    /// A line for each piece of a side's front line. It reads all that the side knows.
    Front,
    /// A rectangle for each square of ground that some side is believed to control.
    Control,
}

impl Layer {
    /// The layers that are worth drawing anew each frame: all but the route grid and what only
    /// a side believes.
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

    fn of_contact(contact: &Contact, now: WorldTime) -> Self {
        let (centre, radius) = (contact.place.point, contact.radius(now));
        let figure =
            if radius > 0.0 { Figure::Circle { centre, radius } } else { Figure::Dot(centre) };
        let weight = contact.confidence(now) as f32;
        Self { figure, side: contact.side, subject: Some(contact.target), weight }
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
        Layer::Contacts | Layer::Front | Layer::Control => {
            for side in world.sides().filter(|side| world.keeps_contacts(*side)) {
                draw_for_side(parts, fights, side, layer, map, visit);
            }
        }
        Layer::RouteGrid(mode) => {
            navigation.grid(map, mode).iter().for_each(|grid| slow_cells(grid, visit));
        }
    }
}

/// Visits the marks of one layer on one map, as far as a side knows them.
pub fn draw_for_side(
    parts: &Parts,
    fights: &Fights,
    side: SideId,
    layer: Layer,
    map: MapId,
    visit: &mut dyn FnMut(Mark),
) {
    let (world, ground) = (&parts.world, Ground(&parts.navigation));
    let known = SideView::new(world, &ground, side);
    let friends = known.friends();
    let mut draw_where = |is_known: &dyn Fn(&mut Mark) -> bool| {
        draw(parts, fights, std::iter::empty(), layer, map, &mut |mut mark| {
            if is_known(&mut mark) {
                visit(mark);
            }
        });
    };
    match layer {
        Layer::Groups | Layer::Routes => {
            draw_where(&|mark| mark.side.is_some_and(|it| friends.contains(it)))
        }
        Layer::Danger => draw_where(&|mark| mark.side == Some(side)),
        Layer::SpawnRings | Layer::ReleaseRings => draw_where(&|mark| {
            let Some(Entity::Player(player)) = mark.subject else { return false };
            world.player(player).and_then(|it| it.side()).is_some_and(|it| friends.contains(it))
        }),
        Layer::Sites => draw_where(&|mark| {
            if let Some(Entity::Site(site)) = mark.subject {
                mark.side = known.site_owner(site);
            }
            true
        }),
        // A horde is known only by the contacts on its groups.
        Layer::Hordes => {}
        Layer::RouteGrid(_) => draw_where(&|_| true),
        Layer::Fights => {
            for battle in fights.battles().filter(|battle| battle.place().map == map) {
                let ours: Vec<_> = battle.groups().filter_map(|group| known.group(group)).collect();
                if !ours.is_empty() {
                    visit(Mark::plain(circle_around(
                        battle.place(),
                        ours.into_iter().map(Group::place),
                    )));
                }
            }
        }
        Layer::Contacts => {
            let here = known.contacts().filter(|contact| contact.place.map == map);
            here.for_each(|contact| visit(Mark::of_contact(contact, world.now())));
        }
        Layer::Front => {
            for segment in known.front_line(map) {
                let figure = Figure::Line { from: segment.from.point, to: segment.to.point };
                visit(Mark { side: Some(side), ..Mark::plain(figure) });
            }
        }
        Layer::Control => {
            let Some(size) = world.maps().get(map.index()).map(|it| Point::from(it.size)) else {
                return;
            };
            let cell = size / f64::from(CONTROL_SQUARES);
            for square in 0..CONTROL_SQUARES * CONTROL_SQUARES {
                let [x, y] = [square % CONTROL_SQUARES, square / CONTROL_SQUARES].map(f64::from);
                let low = Point::new(x * cell.x, y * cell.y);
                if let side @ Some(_) = known.control(Place::new(map, low + cell * 0.5)) {
                    visit(Mark {
                        side,
                        ..Mark::plain(Figure::Rectangle { low, high: low + cell })
                    });
                }
            }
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
