//! The generated land of the scale workload: the short legs of patrols, and charting its water.

use std::hint::black_box;

use alife_bench::{Case, Report, allocations, in_turn, timed};
use alife_core::settings::Settings;
use alife_core::{Chance, Point, WorldTime};
use alife_navigation::{ModeId, Navigation, Request};
use alife_terrain::{GeneratorSettings, Terrain};

const LEGS: usize = 20_000;
const METRES: f64 = 300.0;
/// About what a million groups ask for in a tick.
const LEGS_A_TICK: usize = 64;

pub fn continent(kilometres: u32) -> Terrain {
    let (mut shape, size) = (GeneratorSettings::default(), format!("{kilometres}000"));
    shape.set("landform", "continent").and(shape.set("size", &size)).expect("both are settings");
    Terrain::generate(1, &shape).expect("the map can be made")
}

pub fn run(report: &mut Report) {
    if report.wants("legs-open") {
        let plain = Terrain::flat(10_000.0, 10_000.0).build();
        report.add(patrol("legs-open", plain.expect("the map can be made")));
    }
    // These take long to make, so they run only when asked for by name.
    for kilometres in [35, 112, 354] {
        let name = format!("legs-{kilometres}km");
        if report.wants(&name) && report.is_narrowed() {
            report.add(patrol(&name, continent(kilometres)));
        }
    }
    if report.wants("boom-354km") && report.is_narrowed() {
        let navigation = Navigation::new(continent(354)).expect("the map is valid");
        let (chart_ns, _) = timed(|| navigation.prepare(&[ModeId::BOAT]));
        report.add(crate::boat::boom("boom-354km", navigation, chart_ns));
    }
}

/// A fifth of the legs are driven.
fn patrol(name: &str, terrain: Terrain) -> Case {
    let (size, mut chance) = (terrain.size(), Chance::new(1));
    let mut navigation = Navigation::new(terrain).expect("the map is valid");
    let modes = [ModeId::FOOT, ModeId::FOOT, ModeId::FOOT, ModeId::FOOT, ModeId::WHEELED];
    let legs = modes.into_iter().cycle().filter_map(|mode| {
        let from = Point::new(chance.range(0.0, size.x), chance.range(0.0, size.y));
        let to = from + Point::from_heading(chance.range(0.0, 360.0)) * METRES;
        let stands =
            [from, to].iter().all(|at| navigation.nearest_standing(mode, *at, 0.0).is_some());
        Some(Request::new(mode, from, to)).filter(|leg| stands && navigation.is_reachable(*leg))
    });
    let legs: Vec<_> = legs.take(LEGS).collect();
    let seconds = |exact: bool| -> f64 {
        let route = |leg: &Request| navigation.route(leg.exact(exact)).expect("the leg is valid");
        legs[..LEGS / 10].iter().map(|leg| route(leg).seconds(1.0)).sum()
    };
    let excess = 100.0 * (seconds(false) / seconds(true) - 1.0);
    let mut allocated = 0;
    let mut plan = || {
        let before = allocations();
        for tick in legs.chunks(LEGS_A_TICK) {
            for (key, leg) in (0..).zip(tick) {
                navigation.request(key, *leg).expect("the leg is valid");
            }
            while navigation.backlog() > 0 {
                navigation.advance(WorldTime::ZERO);
            }
            while black_box(navigation.poll()).is_some() {}
        }
        allocated = allocations() - before;
    };
    let ns = in_turn(7, &mut [&mut plan])[0];
    let counters = navigation.counters();
    Case::new(name, ns / LEGS as f64)
        .figure("excess_over_exact_percent", excess)
        .figure("work", counters.work as f64 / counters.planned as f64)
        .figure("allocations_a_leg", allocated as f64 / LEGS as f64)
}
