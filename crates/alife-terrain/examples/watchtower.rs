//! Finds the spot on a generated island from which a watchtower sees the most towns.

use alife_terrain::{Cover, Error, GeneratorSettings, Point, Terrain, Town};

const TOWER_HEIGHT: f64 = 15.0;
const STEEPEST_SITE: f64 = 0.3;
const SPOTS_A_SIDE: u32 = 60;

fn towns_seen(island: &Terrain, tower: Point) -> impl Iterator<Item = &Town> {
    island
        .towns()
        .iter()
        .filter(move |town| island.line_of_sight(tower, TOWER_HEIGHT, town.at, 2.0))
}

fn main() -> Result<(), Error> {
    let mut settings = GeneratorSettings::default();
    settings.size = 8000.0;
    let island = Terrain::generate(3, &settings)?;

    let marks =
        || (0..SPOTS_A_SIDE).map(|at| settings.size * f64::from(at) / f64::from(SPOTS_A_SIDE));
    let best = marks()
        .flat_map(|x| marks().map(move |y| Point::new(x, y)))
        .filter(|&at| {
            island.cover(at) == Cover::Open && island.gradient(at).length() < STEEPEST_SITE
        })
        .max_by_key(|&at| towns_seen(&island, at).count());

    let Some(tower) = best else {
        println!("There is no level, open ground.");
        return Ok(());
    };
    println!("A tower at {tower}, {:.0} m above the sea, sees:", island.height(tower));
    for town in towns_seen(&island, tower) {
        println!("  {}, {:.0} m away", town.name, tower.distance(town.at));
    }
    Ok(())
}
