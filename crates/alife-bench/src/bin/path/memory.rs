//! Whole routes across Malta: what route memory adds, what a second thread saves, what equal
//! costs share, and what an edit takes.

use std::hint::black_box;
use std::sync::Arc;

use alife_bench::{Case, Report, bytes_in_use, in_turn, median, timed};
use alife_core::{Chance, MapId, Place, Point};
use alife_navigation::{
    Change, Edit, Harm, Memory, Mode, ModeId, Navigation, NavigationSettings, Request, Shape,
};
use alife_terrain::Terrain;

const TRIPS: usize = 300;
/// A trip's ends are at least this many metres apart.
const SHORTEST: f64 = 10_000.0;
/// Groups lost at random about the island, which marks about a fifth of it.
const LOSSES: usize = 100;

pub fn run(report: &mut Report) {
    if !["memory-", "bulk-malta", "shared-hierarchy", "wall-malta"]
        .iter()
        .any(|name| report.wants(name))
    {
        return;
    }
    let Some(malta) = crate::boat::load("malta/heights.asc", Some("malta/features.geojson")) else {
        return;
    };
    let malta = Arc::new(malta);
    for (name, mode) in
        [("memory-high-foot", ModeId::FOOT), ("memory-high-wheeled", ModeId::WHEELED)]
    {
        if report.wants(name) {
            report.add(memory_against_none(name, &malta, mode));
        }
    }
    if report.wants("bulk-malta") {
        report.add(two_threads_against_one(&malta));
    }
    if report.wants("shared-hierarchy") {
        report.add(second_mode_with_equal_costs(&malta));
    }
    if report.wants("wall-malta") {
        report.add(wall_against_build(&malta));
    }
}

/// A wall of 100 m, with the grids of all three land modes to repair.
fn wall_against_build(malta: &Arc<Terrain>) -> Case {
    let mut navigation = Navigation::new(malta.clone()).expect("the map is valid");
    let (build_ns, _) =
        timed(|| navigation.prepare(&[ModeId::FOOT, ModeId::WHEELED, ModeId::TRACKED]));
    let mut chance = Chance::new(1);
    let build_wall = |_| {
        let at = chance.point_within(malta.size() * 0.5, 4000.0);
        let wall = Shape::line(at, at + Point::from_heading(chance.range(0.0, 360.0)) * 100.0, 2.0);
        timed(|| navigation.edit(Edit::new(MapId::FIRST, Change::Block, wall))).0
    };
    let edit_ns = median((0..41).map(build_wall).collect());
    Case::new("wall-malta", edit_ns)
        .figure("build_ms", build_ns / 1e6)
        .figure("edits_per_build", build_ns / edit_ns)
}

fn ashore(navigation: &Navigation, mode: ModeId, chance: &mut Chance) -> Place {
    let size = navigation.map(MapId::FIRST).expect("there is a map").size();
    let anywhere =
        std::iter::repeat_with(|| [chance.range(0.0, size.x), chance.range(0.0, size.y)]);
    anywhere
        .filter_map(|at| navigation.nearest_standing(mode, at, 0.0))
        .next()
        .expect("there is land")
}

fn long_trips(
    navigation: &Navigation,
    mode: ModeId,
    count: usize,
    chance: &mut Chance,
) -> Vec<Request> {
    let mut ashore = || ashore(navigation, mode, chance);
    (0..)
        .map(|group| Request::new(mode, ashore(), ashore()).variation(group))
        .filter(|trip| trip.from.distance(trip.to) >= SHORTEST && navigation.is_reachable(*trip))
        .take(count)
        .collect()
}

fn two_threads_against_one(malta: &Arc<Terrain>) -> Case {
    let navigation = Navigation::new(malta.clone()).expect("the map is valid");
    let trips = long_trips(&navigation, ModeId::FOOT, 4 * TRIPS, &mut Chance::new(1));
    let plan = || navigation.route_all(&trips).expect("the requests are valid");
    let [one, two] = crate::upkeep::pools();
    assert!(one.install(plan) == two.install(plan));
    let times = in_turn(7, &mut [&mut || _ = one.install(plan), &mut || _ = two.install(plan)]);
    Case::new("bulk-malta", times[0] / trips.len() as f64)
        .figure("two_threads_speedup", times[0] / times[1])
}

fn memory_against_none(name: &str, malta: &Arc<Terrain>, mode: ModeId) -> Case {
    let (off, mut chance) =
        (Navigation::new(malta.clone()).expect("the map is valid"), Chance::new(1));
    let trips = long_trips(&off, mode, TRIPS, &mut chance);
    let mut ashore = || ashore(&off, mode, &mut chance);

    let (mut high, mut settings) = (off.clone(), NavigationSettings::default());
    settings.memory = Memory::High;
    high.configure(settings).expect("route memory is a live setting");
    (0..LOSSES)
        .for_each(|_| high.remember(0, mode, ashore(), Harm::GroupLost).expect("it is on the map"));

    let plan = |navigation: &Navigation| {
        trips.iter().for_each(|trip| drop(black_box(navigation.route(*trip))))
    };
    let times = in_turn(7, &mut [&mut || plan(&high), &mut || plan(&off)]);
    Case::new(name, times[0] / TRIPS as f64)
        .figure("off_us", times[1] / TRIPS as f64 / 1e3)
        .figure("times_off", times[0] / times[1])
}

fn second_mode_with_equal_costs(malta: &Arc<Terrain>) -> Case {
    let navigation = Navigation::builder().map(malta.clone()).mode(Mode::new("civilian")).build();
    let navigation = navigation.expect("the map is valid");
    let [first, second] = ["foot", "civilian"].map(|name| {
        let (mode, before) = (navigation.mode_id(name).expect("it is defined"), bytes_in_use());
        (timed(|| navigation.prepare(&[mode])).0, (bytes_in_use() - before) as f64)
    });
    Case::new("shared-hierarchy", second.0)
        .figure("hierarchies", navigation.hierarchy_count() as f64)
        .figure("mb", second.1 / 1e6)
        .figure("first_mode_ms", first.0 / 1e6)
        .figure("first_mode_mb", first.1 / 1e6)
}
