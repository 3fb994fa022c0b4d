//! Drives between two towns of a generated island, then again with the road blocked:
//! `cargo run --release -p alife-navigation --example roadblock`.

use std::error::Error;

use alife_navigation::terrain::{GeneratorSettings, Terrain};
use alife_navigation::{Change, Edit, MapId, ModeId, Navigation, Request, Route, Shape};

/// In metres a second.
const TOP_SPEED: f64 = 20.0;

fn describe(name: &str, route: &Route) {
    println!(
        "{name}: {}, {:.1} km in {:.0} minutes, {} waypoints",
        route.outcome(),
        route.length() / 1000.0,
        route.seconds(TOP_SPEED) / 60.0,
        route.waypoints().len(),
    );
}

fn main() -> Result<(), Box<dyn Error>> {
    let terrain = Terrain::generate(1, &GeneratorSettings::default())?;
    let [from, to, ..] = terrain.towns() else { return Err("the island has no two towns".into()) };
    println!("{} to {}", from.name, to.name);
    let trip = Request::new(ModeId::WHEELED, from.at, to.at);

    let mut navigation = Navigation::new(terrain)?;
    let route = navigation.route(trip)?;
    describe("open road", &route);

    let halfway = route.waypoints()[route.waypoints().len() / 2].place.point;
    let landslide = Edit::new(MapId::FIRST, Change::Block, Shape::circle(halfway, 150.0));
    navigation.edit(landslide.clone())?;
    if route.legs().any(|(from, to)| navigation.breaks(&landslide, trip.mode, from, to)) {
        describe("after a landslide", &navigation.route(trip)?);
    }
    Ok(())
}
