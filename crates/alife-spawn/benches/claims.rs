//! What the spawner costs in a simulated second, among a million sets.
//!
//! The world is a lattice of eight squads to the square kilometre, so its searches are arithmetic
//! and nearly all the time measured is the spawner's own.

use std::time::Instant;

use alife_core::Chance;
use alife_spawn::*;

const SIDE: u64 = 1000;
const SPACING: f64 = 353.6;
const TICKS_A_SECOND: u32 = 40;
const SECONDS: u32 = 300;

struct Lattice;

fn place(set: SetId) -> Place {
    [(set.0 % SIDE) as f64 * SPACING, (set.0 / SIDE) as f64 * SPACING].into()
}

/// Sets are named in no order of place, as they would be in a game.
const SCRAMBLE: u64 = 0x9E37_79B9_7F4A_7C15;
const UNSCRAMBLE: u64 = 0xF1DE_83E1_9937_733D;

fn unscrambled(set: SetId) -> SetId {
    SetId(set.0.wrapping_mul(UNSCRAMBLE))
}

impl World for Lattice {
    fn near(&self, from: Place, radius: f64, _: SetKind, visit: &mut dyn FnMut(SetId, f64)) {
        let lines = |centre: f64| {
            let line = |metres: f64| ((metres / SPACING) as u64).min(SIDE - 1);
            line(centre - radius)..=line(centre + radius)
        };
        for row in lines(from.point.y) {
            for set in lines(from.point.x).map(|column| SetId(row * SIDE + column)) {
                let squared = from.point.distance_squared(place(set).point);
                if squared <= radius * radius {
                    visit(SetId(set.0.wrapping_mul(SCRAMBLE)), squared.sqrt());
                }
            }
        }
    }
    fn set(&self, set: SetId) -> Option<SetFacts> {
        Some(SetFacts::new(place(unscrambled(set)), 1, 8))
    }
    fn bodies(&self, set: SetId, visit: &mut dyn FnMut(BodyId)) {
        (0..8).for_each(|at| visit(BodyId(unscrambled(set).0 * 8 + at)));
    }
    fn body(&self, body: BodyId) -> Option<BodyFacts> {
        let set = SetId(body.0 / 8);
        Some(BodyFacts::new(SetId(set.0.wrapping_mul(SCRAMBLE)), Some(place(set).into())))
    }
}

fn run(spawner: &mut Spawner, observers: &mut [Observer]) -> Result<(), Error> {
    for _ in 0..SECONDS * TICKS_A_SECOND {
        for observer in observers.iter_mut() {
            let point = &mut observer.pose.place.point;
            *point += observer.velocity * (1.0 / f64::from(TICKS_A_SECOND));
            spawner.observe(*observer)?;
        }
        spawner.advance(Span::from_millis(25), &Lattice);
        while let Some(request) = spawner.poll_request() {
            spawner.answer(request.ticket, Answer::Done)?;
        }
        while spawner.poll_notice().is_some() {}
    }
    Ok(())
}

fn measure(name: &str, settings: SpawnSettings, count: u64, speed: f64) -> Result<(), Error> {
    let mut chance = Chance::new(1);
    let mut observers: Vec<_> = (1..=count)
        .filter_map(ObserverId::new)
        .map(|id| {
            let start = [(); 2].map(|()| chance.range(100_000.0, 250_000.0));
            let mut observer = Observer::new(id, ObserverKind::Vehicle, start);
            observer.velocity = Point::from_heading(chance.range(0.0, 360.0)) * speed;
            observer
        })
        .collect();
    let mut spawner = Spawner::new(settings, 1)?;
    let mut micros = Vec::new();
    for _ in 0..6 {
        let start = Instant::now();
        run(&mut spawner, &mut observers)?;
        micros.push(start.elapsed().as_secs_f64() * 1e6 / f64::from(SECONDS));
    }
    // The first round fills the pool.
    micros[1..].sort_by(f64::total_cmp);
    let claimed = spawner.sets().len();
    println!("{name:<36} {claimed:>5} sets claimed {:>8.1} µs a simulated second", micros[3]);
    Ok(())
}

fn main() -> Result<(), Error> {
    let mut uncapped = SpawnSettings::battlefield();
    uncapped.max_groups = None;
    measure("no observer", SpawnSettings::battlefield(), 0, 0.0)?;
    measure("3 observers at 12 m/s", SpawnSettings::battlefield(), 3, 12.0)?;
    measure("64 observers at 2 m/s", SpawnSettings::battlefield(), 64, 2.0)?;
    measure("64 observers at 12 m/s", SpawnSettings::battlefield(), 64, 12.0)?;
    measure("64 observers at 12 m/s, no cap", uncapped, 64, 12.0)?;
    measure("64 observers at 12 m/s, ambient", SpawnSettings::ambient(), 64, 12.0)
}
