//! What navigation promises.

mod barriers;
mod edits;
mod gates;
mod land;
mod many_gates;
mod memory;
mod narrows;
mod queue;
mod real_maps;
mod resting;
mod roads;
mod saves;
mod sharing;
mod walls;
mod water;

use alife_core::settings::Settings;
use alife_navigation::{
    Change, Map, ModeId, Navigation, NavigationSettings, Point, Request, Route, Travel, WorldTime,
};
use alife_terrain::{Area, Cover, River, Road, RoadClass, Terrain, TerrainBuilder};

const FOOT: ModeId = ModeId::FOOT;
const WHEELED: ModeId = ModeId::WHEELED;
const GROUND_MODES: [ModeId; 3] = [FOOT, WHEELED, ModeId::TRACKED];

fn settings(pairs: &[(&str, &str)]) -> NavigationSettings {
    let mut settings = NavigationSettings::default();
    pairs.iter().for_each(|(key, value)| settings.set(key, value).unwrap());
    settings
}

fn over(terrain: TerrainBuilder, pairs: &[(&str, &str)]) -> Navigation {
    let settings = settings(&[&[("cell_size", "20")], pairs].concat());
    Navigation::builder().map(terrain.build().unwrap()).settings(settings).build().unwrap()
}

fn plain() -> TerrainBuilder {
    Terrain::flat(2000.0, 2000.0)
}

/// The plain, cut in two by a deep river from south to north.
fn divided() -> TerrainBuilder {
    plain().river(River::new(40.0, 3.0, [[1000.0, 0.0], [1000.0, 2000.0]]))
}

/// The same, with a road that crosses the river aslant at about 1000,1500.
fn bridged() -> TerrainBuilder {
    divided().road(Road::new(RoadClass::Minor, [[0.0, 1200.0], [2000.0, 1800.0]]))
}

fn patch(cover: Cover, [west, south]: [f64; 2], [east, north]: [f64; 2]) -> Area {
    Area::new(cover, [[west, south], [east, south], [east, north], [west, north]])
}

/// 2 km of hills in cells of 10 m.
fn hills(height: impl Fn(Point) -> f64) -> TerrainBuilder {
    let at =
        |cell: u32| Point::new(f64::from(cell % 200) + 0.5, f64::from(cell / 200) + 0.5) * 10.0;
    Terrain::builder(200, 200, [10.0; 2], (0..40_000).map(|cell| height(at(cell)) as f32).collect())
}

/// Every metre of a route, with how it is travelled.
fn metres(route: &Route) -> impl Iterator<Item = (alife_navigation::Place, Travel)> + '_ {
    route.legs().filter(|(_, to)| !matches!(to.travel, Travel::Gate { .. })).flat_map(
        |(from, to)| {
            let steps = from.distance(to.place) as u32 + 1;
            (0..=steps).map(move |step| {
                let at = from.point.lerp(to.place.point, f64::from(step) / f64::from(steps));
                (alife_navigation::Place::new(from.map, at), to.travel)
            })
        },
    )
}

fn nearest_pass(route: &Route, at: impl Into<Point>) -> f64 {
    let at = at.into();
    route
        .legs()
        .map(|(from, to)| at.distance_to_segment(from.point, to.place.point))
        .fold(f64::INFINITY, f64::min)
}

/// Plans a route, and checks every metre of it against the terrain's own answers.
fn checked(navigation: &Navigation, request: Request) -> Route {
    let route = navigation.route(request).unwrap();
    let mode = navigation.mode(request.mode).unwrap();
    let has_edits = navigation.edits().count() > 0;
    for (place, travel) in metres(&route) {
        let terrain = navigation.map(place.map).and_then(Map::terrain);
        let is_legal = match (travel, terrain) {
            (Travel::Ferry { .. }, Some(terrain)) if terrain.contains(place.point) => {
                terrain.depth(place.point) > 0.3
            }
            (Travel::Own { .. }, Some(terrain)) if request.mode == ModeId::BOAT => {
                !terrain.contains(place.point) || terrain.depth(place.point) > 1.0
            }
            (Travel::Own { .. }, Some(terrain)) if request.mode.index() < 3 && !has_edits => {
                terrain.wading_depth(place.point) <= mode.wading
            }
            _ => true,
        };
        let stands =
            !matches!(travel, Travel::Own { .. }) || navigation.can_stand(request.mode, place);
        assert!(is_legal && stands, "{travel:?} at {place:?} for {request:?}");
    }
    assert_eq!(
        navigation.is_reachable(request),
        route.outcome().name() == "reached",
        "{request:?}"
    );
    route
}

/// Advances until the queue is empty, and returns what came out.
fn drain(navigation: &mut Navigation) -> Vec<(u64, Route)> {
    while navigation.backlog() > 0 {
        navigation.advance(WorldTime::ZERO);
    }
    polled(navigation)
}

fn polled(navigation: &mut Navigation) -> Vec<(u64, Route)> {
    std::iter::from_fn(|| navigation.poll().map(|(key, route)| (key, route.clone()))).collect()
}

/// Lakes, rivers, woods and roads thrown anyhow over hills by a sea.
fn jumble(seed: u64) -> TerrainBuilder {
    let mut chance = alife_core::Chance::new(seed);
    let phase = chance.range(0.0, 6.0);
    let mut terrain =
        hills(|at| 25.0 + 35.0 * libm::sin(at.x / 150.0 + phase) * libm::cos(at.y / 110.0));
    let mut line = |count: usize| {
        let mut at = Point::new(chance.range(0.0, 2000.0), chance.range(0.0, 2000.0));
        let heading = chance.point_within(Point::default(), 120.0);
        let step = |_| {
            at = chance.point_within(at + heading, 90.0);
            at
        };
        (0..count).map(step).collect::<Vec<_>>()
    };
    for (width, depth) in [(3.0, 0.3), (8.0, 2.0), (25.0, 3.0), (12.0, 0.8)] {
        terrain = terrain.river(River::new(width, depth, line(25)));
    }
    for class in [RoadClass::Path, RoadClass::Track, RoadClass::Minor, RoadClass::Main].repeat(3) {
        terrain = terrain.road(Road::new(class, line(25)));
    }
    for cover in [Cover::Water, Cover::Woods, Cover::Wet, Cover::Buildings].repeat(2) {
        terrain = terrain.area(Area::new(cover, line(6)));
    }
    terrain
}

/// Trips of every surface mode between any two points of a 2 km map, wet or dry.
fn trips(seed: u64, count: u64) -> Vec<Request> {
    let mut chance = alife_core::Chance::new(seed).purpose("trips");
    let mut point = || [chance.range(0.0, 2000.0), chance.range(0.0, 2000.0)];
    let trip = |n: u64| {
        Request::new(ModeId::from_index((n % 4) as u8), point(), point())
            .has_boat(n.is_multiple_of(8))
            .variation(n)
    };
    (0..count).map(trip).collect()
}

/// A place on a map with a bearing, in whose terms a test lays out its ground.
#[derive(Debug, Clone, Copy)]
struct Layout {
    centre: Point,
    ahead: Point,
}

impl Layout {
    /// One near the middle of a 2 km map. Every fourth lies square to the cells, on round figures.
    fn any(chance: &mut alife_core::Chance) -> Self {
        let middle = Point::new(1000.0, 1000.0);
        if chance.happens(0.25) {
            let ahead = *chance.pick(&[[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]]).unwrap();
            let offset = [0; 2].map(|_| 10.0 * chance.below(3) as f64);
            return Self { centre: middle + offset.into(), ahead: ahead.into() };
        }
        let ahead = Point::from_heading(chance.range(0.0, 360.0));
        Self { centre: chance.point_within(middle, 40.0), ahead }
    }

    /// The point so many metres ahead and to the left.
    fn at(self, ahead: f64, left: f64) -> Point {
        self.centre + self.ahead * ahead + Point::new(-self.ahead.y, self.ahead.x) * left
    }

    /// How far ahead and to the left a point is.
    fn offsets(self, at: Point) -> [f64; 2] {
        [self.ahead, Point::new(-self.ahead.y, self.ahead.x)].map(|it| (at - self.centre).dot(it))
    }

    fn area(self, cover: Cover, [near, far]: [f64; 2], [right, left]: [f64; 2]) -> Area {
        let corners = [(near, right), (far, right), (far, left), (near, left)];
        Area::new(cover, corners.map(|(ahead, left)| self.at(ahead, left)))
    }
}

/// As [`checked`], and also checks every 5 cm of its own legs against the water and the blocks.
fn closely_checked(navigation: &Navigation, request: Request) -> Route {
    let route = checked(navigation, request);
    let edits: Vec<_> = navigation.edits().collect();
    let is_blocked = |at: Point| {
        let walls = edits.iter().filter(|it| matches!(it.change, Change::Block | Change::Clear));
        walls.rev().find(|it| it.shape.contains(at)).is_some_and(|it| it.change == Change::Block)
    };
    let mut has_left_its_block = false;
    for (from, to) in route.legs() {
        let steps = (20.0 * from.distance(to.place)) as u32 + 1;
        for step in 0..=steps {
            let at = from.point.lerp(to.place.point, f64::from(step) / f64::from(steps));
            let is_own = matches!(to.travel, Travel::Own { .. });
            assert!(!is_own || navigation.can_stand(request.mode, at), "{at} is wet: {request:?}");
            assert!(!has_left_its_block || !is_blocked(at), "{at} is blocked: {request:?}");
            has_left_its_block |= !is_blocked(at);
        }
    }
    route
}
