//! A squad in a car drives into an ambush: the odds beforehand, then the fight blow by blow.

use alife_combat::{Error, Event, Fight, Fighter, Force, Group, Rules, Seat, estimate, odds};

fn main() -> Result<(), Error> {
    let rules = Rules::default();
    let catalogue = rules.catalogue();
    let (patrol, ambush) =
        (Group::new(1, 0).distance(120.0), Group::new(2, 1).distance(120.0).cover(0.6));

    let a = Force::parse("car:1 rifleman:6", catalogue)?;
    let mut b = Force::parse("rifleman:3 machine-gunner:1 anti-tank:1", catalogue)?;
    b.set_posture(ambush)?;
    println!("estimated: {:.2?}", estimate(&rules, &a, &b));
    println!("simulated: {:.2?}", odds(&rules, &a, &b, 2000, 1)?);

    let fighter = |key, name| catalogue.require(name).map(|unit| Fighter::new(key, unit));
    let mut mounted = vec![fighter(10, "car")?, fighter(11, "rifleman")?.seat(Seat::Crew(10))];
    for key in 12..18 {
        mounted.push(fighter(key, "rifleman")?);
    }
    let mut hidden = vec![fighter(20, "machine-gunner")?, fighter(21, "anti-tank")?];
    for key in 22..25 {
        hidden.push(fighter(key, "rifleman")?.ammunition(90));
    }

    let mut fight = Fight::new(3);
    fight.set_enemies(0, 1 << 1)?;
    fight.set_enemies(1, 1 << 0)?;
    fight.join(&rules, patrol, mounted)?;
    fight.join(&rules, ambush, hidden)?;
    while fight.outcome().is_none() {
        let second = fight.rounds();
        for event in fight.step(&rules) {
            if !matches!(event, Event::Wounded { .. }) {
                println!("{second:>4} s  {event:?}");
            }
        }
    }
    Ok(())
}
