//! Times generating, importing, baking, drawing and asking. Run it with `--release`, and with a
//! height map and its GeoJSON as arguments to time those too.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use alife_core::Chance;
use alife_terrain::import::{self, ImportSettings};
use alife_terrain::{GeneratorSettings, Landform, Picture, Point, Terrain};

/// Prints the median of three runs, and gives what the last one made.
fn timed<T>(name: &str, work: impl Fn() -> T) -> T {
    let run = || {
        let start = Instant::now();
        let made = work();
        (start.elapsed(), made)
    };
    let (first, second, (third, made)) = (run().0, run().0, run());
    let mut times = [first, second, third];
    times.sort();
    println!("{name}: {:.0} ms", times[1].as_secs_f64() * 1e3);
    made
}

fn time_uses(terrain: &Terrain) -> Result<(), Box<dyn Error>> {
    let bytes = terrain.to_bytes();
    timed(&format!("  load {:.1} MB baked", bytes.len() as f64 / 1e6), || {
        Terrain::from_bytes(&bytes)
    })?;
    timed("  draw 1400 pixels", || Picture::of(terrain, 1400))?;
    let (mut chance, size) = (Chance::new(1), terrain.size());
    let spot = |_| Point::new(chance.range(0.0, size.x), chance.range(0.0, size.y));
    let spots: Vec<Point> = (0..1_000_000).map(spot).collect();
    let queries: [(&str, &dyn Fn(Point) -> f64); 5] = [
        ("height", &|at| terrain.height(at)),
        ("depth", &|at| terrain.depth(at)),
        ("cover", &|at| f64::from(terrain.cover(at) as u8)),
        ("road", &|at| terrain.road(at).map_or(0.0, |road| road.width)),
        ("depth_range over 20 m", &|at| terrain.depth_range(at, at + Point::new(20.0, 20.0))[0]),
    ];
    for (name, query) in queries {
        timed(&format!("  a million of {name}"), || {
            black_box(spots.iter().map(|at| query(*at)).sum::<f64>())
        });
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut files = ImportSettings::default();
    (files.heights, files.features) = (std::env::args().nth(1), std::env::args().nth(2));
    if files.heights.is_some() {
        time_uses(&timed("import", || import::load(&files, ""))?.terrain)?;
    }
    let mut settings = GeneratorSettings::default();
    time_uses(&timed("generate a 16 km island", || Terrain::generate(1, &settings))?)?;
    (settings.size, settings.landform) = (360_000.0, Landform::Continent);
    let continent = timed("generate a 360 km continent", || Terrain::generate(1, &settings))?;
    let land = continent.heights().iter().filter(|height| **height >= 0.0).count();
    println!(
        "  {}% land, {} towns",
        100 * land / continent.heights().len(),
        continent.towns().len()
    );
    time_uses(&continent)
}
