//! A helicopter crosses 2,000 squads while the host loses one answer in twenty.

use std::collections::BTreeSet;

use alife_core::Chance;
use alife_spawn::*;

fn main() -> Result<(), Error> {
    let mut chance = Chance::new(1);
    let mut world = SimpleWorld::new();
    for squad in 0..2000 {
        let place = [chance.range(0.0, 20_000.0), chance.range(0.0, 6000.0)];
        world.insert(SetId(squad), SimpleSet::on_foot(place, squad * 8..squad * 8 + 8));
    }
    let watched = SetId(2000);
    world.insert(watched, SimpleSet::on_foot([6000.0, 4200.0], 16_000..16_008));

    let mut spawner = Spawner::new(SpawnSettings::battlefield(), 1)?;
    let id = ObserverId::new(1).expect("1 is an id");
    let mut pilot = Observer::new(id, ObserverKind::Helicopter, [0.0, 3000.0]);
    pilot.velocity = Point::new(50.0, 0.0);
    let mut in_game = BTreeSet::new();
    let mut stage = Stage::Gone;

    for tick in 0..40 * 300 {
        pilot.pose.place.point.x += 50.0 / 40.0;
        spawner.observe(pilot)?;
        spawner.advance(Span::from_millis(25), &world);
        while let Some(request) = spawner.poll_request() {
            match request.action {
                Action::Spawn { incarnation, .. } => in_game.insert(incarnation),
                Action::Remove { incarnation, .. } => in_game.remove(&incarnation),
                _ => false,
            };
            if !chance.happens(0.05) {
                spawner.answer(request.ticket, Answer::Done)?;
            }
        }
        while let Some(notice) = spawner.poll_notice() {
            if let Notice::Spawned { body, .. } = notice {
                world.mark_spawned(body);
            }
        }
        if std::mem::replace(&mut stage, spawner.stage(watched)) != stage {
            println!("{:>3} s  {}", tick / 40, spawner.explain(&world, watched));
        }
    }

    let Counters { spawned, despawned, timed_out, .. } = spawner.counters();
    println!("{spawned} spawned, {despawned} despawned, {timed_out} tickets timed out");
    println!("{} bodies in the game; {}", in_game.len(), spawner.usage(PoolId::default()));
    Ok(())
}
