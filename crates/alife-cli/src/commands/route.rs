//! `alife route` over terrain.

use std::path::PathBuf;
use std::sync::Arc;

use alife_core::Point;
use alife_navigation::{
    Navigation, NavigationSettings, Outcome, Quality, Reason, Request, Route, Travel,
};
use alife_terrain::{Error as TerrainError, Picture, Terrain};
use serde_json::json;

use super::moving_ai;
use super::terrain::TerrainOptions;
use crate::arguments;
use crate::failure::Failure;
use crate::files;
use crate::output::{Output, count, distance, duration, position};
use crate::table::Table;

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    /// A height map, or with --scen a Moving AI .map
    #[arg(value_name = "HEIGHTS|MAP")]
    map: PathBuf,
    /// The way of moving
    #[arg(long, default_value = "foot")]
    #[arg(value_parser = ["foot", "wheeled", "tracked", "boat", "helicopter", "plane"])]
    mode: String,
    /// Where the route starts
    #[arg(long, value_name = "X,Y", value_parser = arguments::position, allow_hyphen_values = true)]
    from: Option<Point>,
    /// Where it leads
    #[arg(long, value_name = "X,Y", value_parser = arguments::position, allow_hyphen_values = true)]
    to: Option<Point>,
    /// Let walkers take a boat where there is no way by land
    #[arg(long)]
    with_boat: bool,
    /// Solve every query of this Moving AI scenario
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = [
        "mode", "from", "to", "with_boat", "features", "nodata", "cell_size", "min_height",
        "max_height", "sea_level", "set", "png",
    ])]
    scen: Option<PathBuf>,
    /// Find the very best land route, which is far slower
    #[arg(long)]
    exact: bool,
    /// How much goes into the quality of land routes
    #[arg(long, default_value = "balanced", value_parser = ["high", "balanced", "performance"])]
    quality: String,
    #[command(flatten)]
    options: TerrainOptions,
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<(), Failure> {
    let quality = Quality::from_name(&arguments.quality).unwrap_or_default();
    match (&arguments.scen, arguments.from, arguments.to) {
        (Some(scen), ..) => moving_ai::run(&arguments.map, scen, quality, arguments.exact, output),
        _ if moving_ai::is_map(&arguments.map) => Err(moving_ai::needs_scenario(&arguments.map)),
        (None, Some(from), Some(to)) => over_terrain(arguments, quality, from, to, output),
        _ => Err(Failure::input("a route needs both --from X,Y and --to X,Y")),
    }
}

fn over_terrain(
    arguments: &Arguments,
    quality: Quality,
    from: Point,
    to: Point,
    output: Output,
) -> Result<(), Failure> {
    let options = &arguments.options;
    arguments::require_sections(&options.set, &["terrain", "routes"])?;
    let mut settings = NavigationSettings::default();
    settings.quality = quality;
    arguments::assign(&mut settings, "routes", &options.set)?;
    let terrain = Arc::new(options.load(&arguments.map)?.terrain);
    for (option, at) in [("--from", from), ("--to", to)] {
        if !terrain.contains(at) {
            let (at, corner) = (position(at), position(terrain.size()));
            let cause = format!("{option} {at} is off the map, which runs from 0,0 to {corner}");
            return Err(Failure::in_file(&arguments.map, cause));
        }
    }
    let navigation = Navigation::builder().settings(settings).map(terrain.clone());
    let navigation = navigation.build().map_err(Failure::input)?;
    let mode = navigation.mode_id(&arguments.mode).map_err(Failure::input)?;
    let request = Request::new(mode, from, to).has_boat(arguments.with_boat).exact(arguments.exact);
    let route = navigation.route(request).map_err(Failure::input)?;
    if let Some(png) = &options.png {
        let picture = draw(&terrain, &route, to, options.pixels).map_err(Failure::work)?;
        files::write(png, picture.to_png())?;
    }
    let speed = navigation.mode(mode).map_or(1.0, |mode| mode.speed);
    let json = json!({
        "outcome": route.outcome().name(),
        "length_m": route.length(),
        "points": points(&route).collect::<Vec<Point>>(),
        "time_s": route.seconds(speed),
        "reason": route.outcome().reason().map(Reason::name),
    });
    output.result(&json, || describe(&route, to, speed))
}

fn points(route: &Route) -> impl Iterator<Item = Point> {
    let waypoints = route.waypoints().iter().map(|waypoint| waypoint.place.point);
    [route.start().point].into_iter().chain(waypoints)
}

fn why(reason: Reason) -> &'static str {
    match reason {
        Reason::NoBoat => "the only way is over water, which --with-boat allows",
        Reason::NoLandNearGoal => "the goal is in water, far from land",
        Reason::NotAfloat => "the start is not in water that is deep enough",
        Reason::Stranded => "there is no ground to move on near the start",
        Reason::NoWay | Reason::NoGate => "nothing that this mode can cross leads there",
        _ => "it has no route",
    }
}

fn describe(route: &Route, goal: Point, speed: f64) -> Table {
    let end = route.end().point;
    let mut table = Table::default();
    table.row([&"outcome", &route.outcome().name()]);
    if let Some(reason) = route.outcome().reason() {
        table.row([&"because", &why(reason)]);
    }
    if route.outcome() != Outcome::Reached {
        let short = distance(end.distance(goal));
        table.row([&"ends at", &format!("{}, {short} from the goal", position(end))]);
    }
    table.row([&"length", &distance(route.length())]);
    table.row([&"straight line", &distance(route.start().point.distance(end))]);
    let time = duration(route.seconds(speed));
    let ferried = route.legs().any(|(_, to)| matches!(to.travel, Travel::Ferry { .. }));
    let land = if ferried { " on land, and partly by boat" } else { "" };
    table.row([&"time", &format!("{time} at up to {speed} m/s{land}")]);
    table.row([&"waypoints", &count(route.waypoints().len())]);
    table
}

/// The route and its surroundings. Legs in a borrowed boat are purple.
fn draw(
    terrain: &Terrain,
    route: &Route,
    goal: Point,
    pixels: u32,
) -> Result<Picture, TerrainError> {
    const WHITE: [u8; 3] = [255; 3];
    let (mut low, mut high) = (goal, goal);
    for at in points(route) {
        low = Point::new(low.x.min(at.x), low.y.min(at.y));
        high = Point::new(high.x.max(at.x), high.y.max(at.y));
    }
    let (margin, size) = ((low.distance(high) * 0.15).max(300.0), terrain.size());
    let low = Point::new((low.x - margin).max(0.0), (low.y - margin).max(0.0));
    let high = Point::new((high.x + margin).min(size.x), (high.y + margin).min(size.y));
    let mut picture = Picture::window(terrain, low, high, pixels)?;
    picture.draw_line(&points(route).collect::<Vec<Point>>(), 6.0, WHITE);
    for (from, to) in route.legs() {
        let afloat = matches!(to.travel, Travel::Ferry { .. });
        let colour = if afloat { [120, 40, 160] } else { [213, 60, 0] };
        picture.draw_line(&[from.point, to.place.point], 3.0, colour);
    }
    for (at, colour) in [(route.start().point, [0, 130, 90]), (goal, [20; 3])] {
        picture.draw_dot(at, 16.0, WHITE);
        picture.draw_dot(at, 12.0, colour);
    }
    Ok(picture)
}
