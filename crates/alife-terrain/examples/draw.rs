//! Generates or imports a terrain, describes it, and draws it.
//!
//! ```text
//! cargo run --example draw -- island.png seed=7 size=12000
//! cargo run --example draw -- malta.png heights=malta.asc features=malta.geojson nodata=sea
//! ```
//!
//! Besides any import or generator setting it takes `seed`, `pixels` and `window=X,Y,X,Y`.

use std::error::Error;
use std::process::ExitCode;

use alife_terrain::import::{self, ImportSettings};
use alife_terrain::{GeneratorSettings, Picture, Point, Settings, Terrain};

fn draw() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let output = arguments.next().ok_or("usage: draw PICTURE.png [KEY=VALUE]...")?;
    let (mut files, mut generator) = (ImportSettings::default(), GeneratorSettings::default());
    let (mut seed, mut pixels, mut window) = (1, 1400, Vec::new());
    for argument in arguments {
        match argument.split_once('=').ok_or("a setting is written KEY=VALUE")? {
            ("seed", value) => seed = value.parse()?,
            ("pixels", value) => pixels = value.parse()?,
            ("window", value) => {
                window = value.split(',').map(str::parse).collect::<Result<_, _>>()?
            }
            (key, value) if generator.setting(key).is_ok() => generator.set(key, value)?,
            (key, value) => files.set(key, value)?,
        }
    }

    let terrain = match files.heights {
        Some(_) => {
            let imported = import::load(&files, "")?;
            println!("{:?}", imported.summary);
            imported.terrain
        }
        None => Terrain::generate(seed, &generator)?,
    };
    let (roads, rivers, towns) = (terrain.roads(), terrain.rivers(), terrain.towns());
    println!("{terrain:?}");
    println!("{} roads, {} rivers, {} towns", roads.len(), rivers.len(), towns.len());
    for town in towns.iter().take(5) {
        println!("{} at {}, {:.0} m up", town.name, town.at, terrain.height(town.at));
    }

    let picture = match window[..] {
        [] => Picture::of(&terrain, pixels)?,
        [west, south, east, north] => {
            Picture::window(&terrain, Point::new(west, south), Point::new(east, north), pixels)?
        }
        _ => return Err("a window is written X,Y,X,Y".into()),
    };
    Ok(std::fs::write(output, picture.to_png())?)
}

fn main() -> ExitCode {
    draw().map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}
