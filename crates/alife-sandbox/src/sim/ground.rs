//! Awkward ground for the random worlds: lakes, slanting rivers, bridges and walls.

use alife_runtime::navigation::{Change, Edit, ModeId, Shape};
use alife_runtime::terrain::{Area, Cover, River, Road, RoadClass, Structure};
use alife_runtime::{Chance, Gate, Place, Point, Runtime, Span, Terrain};

use super::actions::any_group;
use super::worlds::{one_of, place};

const SIDE: f64 = 3000.0;

/// Level land with a river on any bearing, a road that bridges it, and two lakes.
pub(super) fn river_valley(seed: u64) -> Option<Terrain> {
    let chance = &mut Chance::new(seed).purpose("valley");
    let middle = Point::new(SIDE / 2.0, SIDE / 2.0);
    let (crossing, bearing) = (chance.point_within(middle, 500.0), chance.range(0.0, 180.0));
    let (along, width) = (Point::from_heading(bearing), chance.range(8.0, 40.0));
    let river = River::new(width, 2.5, [crossing - along * SIDE, crossing + along * SIDE]);
    let across = Point::from_heading(bearing + chance.range(60.0, 120.0));
    let road = |from: f64, to: f64| {
        Road::new(RoadClass::Minor, [from, to].map(|metres| crossing + across * metres))
    };
    let mut bridge = road(-width, width);
    bridge.structure = Structure::Bridge;
    let mut valley = Terrain::flat(SIDE, SIDE).river(river).road(bridge);
    for side in [-1.0, 1.0] {
        let centre =
            crossing + across * (side * 600.0) + along * (side * chance.range(450.0, 700.0));
        let shore: Vec<Point> = (0..7)
            .map(|at| {
                centre + Point::from_heading(f64::from(at) * 51.0) * chance.range(150.0, 400.0)
            })
            .collect();
        valley =
            valley.road(road(side * width, side * 1200.0)).area(Area::new(Cover::Water, shore));
    }
    valley.build().ok()
}

/// Changes the ground, often where a group is: a disc of any kind, a wall, or a walled camp that may
/// have a gate.
pub(super) fn edit(runtime: &mut Runtime, chance: &mut Chance) {
    let by_group = any_group(runtime, chance).and_then(|group| runtime.world().place_of(group));
    let at = by_group.filter(|_| chance.happens(0.6)).unwrap_or_else(|| place(runtime, chance));
    let Place { map, point } = Place::new(at.map, chance.point_within(at.point, 30.0));
    let (bearing, radius) = (chance.range(0.0, 360.0), chance.range(20.0, 200.0));
    let corner =
        |turns: u32| point + Point::from_heading(bearing + f64::from(turns) * 90.0) * radius;
    let (width, height) = (chance.range(0.3, 4.0), one_of(chance, &[0.0, 3.0]));
    let wall =
        |from, to| Edit::new(map, Change::Block, Shape::line(from, to, width)).height(height);
    let edits = match chance.below(4) {
        0 => vec![wall(corner(0), corner(2))],
        1 => {
            let gate = Shape::circle(corner(0).lerp(corner(1), 0.5), one_of(chance, &[3.0, 6.0]));
            let gate = chance.happens(0.6).then(|| Edit::new(map, Change::Clear, gate));
            (0..4).map(|side| wall(corner(side), corner(side + 1))).chain(gate).collect()
        }
        _ => {
            let changes =
                [Change::Block, Change::Clear, Change::DestroyBridge, Change::BuildBridge];
            vec![Edit::new(map, one_of(chance, &changes), Shape::circle(point, radius))]
        }
    };
    for edit in edits {
        _ = runtime.edit_terrain(edit);
    }
}

/// Removes one of the gates, or adds one between two places where a walker can stand.
pub(super) fn change_gates(runtime: &mut Runtime, chance: &mut Chance) {
    let ends = chance.pick(runtime.navigation().gates()).map(|gate| gate.ends);
    if let Some([from, to]) = ends.filter(|_| chance.happens(0.5)) {
        _ = runtime.remove_gate(from, to, 1.0);
        return;
    }
    let navigation = runtime.navigation();
    let mut end = || navigation.nearest_standing(ModeId::FOOT, place(runtime, chance), 500.0);
    if let (Some(from), Some(to)) = (end(), end()) {
        let gate = Gate::new(from, to, Span::from_secs(chance.below(30))).only(["foot"]);
        _ = runtime.add_gate(gate);
    }
}
