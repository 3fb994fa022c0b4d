//! Supply drops that a server and its clients work out alike from one seed, in Bevy's axes.

use std::error::Error;

use alife_core::{Axes, Chance, Convention, Point, Span, WorldTime};

const CARGO: [(&str, f64); 3] = [("food", 5.0), ("medicine", 2.0), ("rifles", 1.0)];

fn main() -> Result<(), Box<dyn Error>> {
    let interval: Span = std::env::args().nth(1).as_deref().unwrap_or("1h30m").parse()?;
    let camp = Point::new(1200.0, 800.0);
    let bevy = Axes::new(Convention::YUpRightHanded).with_origin([-4000.0, 0.0, 4000.0])?;

    for number in 1..=5 {
        // Keyed by its number, a drop needs none of the rolls before it.
        let chance = Chance::new(7).purpose("drops").subject(number);
        let at = chance.purpose("place").point_within(camp, 300.0);
        let cargo = chance.purpose("cargo").weighted(CARGO.map(|(_, weight)| weight));
        println!(
            "{}: {} at {at}, bearing {:.0} from camp; in Bevy {:.0?}",
            WorldTime::ZERO + interval * number,
            cargo.map_or("nothing", |cargo| CARGO[cargo].0),
            camp.heading_to(at),
            bevy.to_host(at, 0.0),
        );
    }
    Ok(())
}
