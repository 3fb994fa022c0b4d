//! Sails up a winding channel and prints the way: `cargo run -p alife-path --example boat`.

use alife_path::water::{Boat, Chart, DepthGrid, Error, Voyage};

const MAP: [&str; 9] = [
    "~~~~~~####################",
    "~~~~~~####~~~~~~~#########",
    "~~~~~#####~~###~~#########",
    "~~~~~~###~~~###~~~####~~~#",
    "~~~~~~~#~~~#####~~###~~~~#",
    "~~~~~~~~~~######~~~~~~~###",
    "~~~~~~~~~########~~~~~####",
    "~~~~~~~###################",
    "~~~~~~####################",
];

fn main() -> Result<(), Error> {
    let cells = MAP.iter().rev().flat_map(|row| row.chars());
    let depths = cells.map(|cell| if cell == '~' { 6.0 } else { -2.0 }).collect();
    let water = DepthGrid::new(MAP[0].len(), 20.0, depths)?;
    let chart = Chart::new(&water, Boat::default())?;

    let mut voyage = Voyage::new();
    let outcome = voyage.plan(&chart, &water, [30.0, 150.0], [490.0, 150.0])?;
    println!("{outcome:?} after {:.0} m:", voyage.length());
    for [east, north] in voyage.points() {
        println!("  {east:.0}, {north:.0}");
    }
    Ok(())
}
