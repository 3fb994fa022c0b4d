use alife_runtime::*;

use crate::game::*;

/// Patrols of two sides that keep running into each other, with all supplies in play.
fn restless_war() -> Game {
    let supplies = ["fuel", "ammunition", "thirst"].map(|key| format!("world.supplies.{key}=true"));
    let mut changes = vec!["world.night_visibility=0.5", "world.calendar.rate=3"];
    changes.extend(supplies.iter().map(String::as_str));
    let builder = war(field(), &changes).site(SiteDefinition::new("well", [6000.0, 6000.0]));
    let (mut game, mut chance) = (Game::new(builder), Chance::new(3));
    let mut anywhere = || [(); 2].map(|()| chance.range(500.0, 11_500.0));
    for n in 0..40 {
        let template = ["rifle-squad", "fire-team", "motorised-squad", "tank", "helicopter"][n % 5];
        let group = game.put(template, ["blue", "red"][n % 2], anywhere());
        game.runtime
            .edit()
            .order(group, Order::patrol([anywhere(), anywhere(), anywhere()]))
            .unwrap();
    }
    game
}

fn assert_same_world(one: &Game, other: &Game) {
    let news = |game: &Game| -> Vec<_> {
        game.events
            .iter()
            .filter(|(_, event)| !matches!(event, Event::SkipEnded { .. }))
            .cloned()
            .collect()
    };
    assert!(
        one.runtime.world().durable_record() == other.runtime.world().durable_record(),
        "the worlds differ"
    );
    assert!(news(one) == news(other), "their histories differ");
}

#[test]
fn skipping_eight_hours_gives_the_same_world_as_playing_them() {
    let (mut played, mut slept) = (restless_war(), restless_war());
    played.run(8 * 3600);
    slept.skip(Span::from_hours(8));
    assert_same_world(&played, &slept);
    assert!(
        played.runtime.totals().fights_started > 20 && played.runtime.world().ledger().dead() > 20
    );
}

#[test]
fn a_skip_says_what_it_still_owes_and_resumes_after_a_save() {
    let (mut straight, mut broken) = (restless_war(), restless_war());
    straight.skip(Span::from_hours(1));
    broken.runtime.skip(Span::from_hours(1)).unwrap();
    (0..9).for_each(|_| broken.tick());
    let save = broken.runtime.snapshot().unwrap().to_bytes().unwrap();
    broken.runtime = restless_war().runtime;
    broken.runtime.load(&save, &LoadOptions::resume()).unwrap();
    assert_eq!(broken.runtime.time_owed(), Span::from_mins(45));
    broken.finish_skip();
    assert_same_world(&straight, &broken);
}

#[test]
fn a_skip_first_releases_real_groups_and_spawns_nothing_until_it_ends() {
    let mut game = Game::new(war(field(), &[]));
    let (guards, passers) =
        (game.put("sentry", "blue", [6000.0, 5000.0]), game.put("tank", "blue", [500.0, 6100.0]));
    game.watch_from([6000.0, 6000.0]);
    game.run(10);
    game.send(passers, [11_500.0, 6100.0]);
    let (start, seen) = (game.runtime.world().now(), game.requests.len());
    game.runtime.skip(Span::from_hours(1)).unwrap();
    while game.group(guards).is_real() {
        assert_eq!(game.runtime.world().now(), start);
        game.tick();
    }
    // The tick that ends the skip may already spawn.
    while game.runtime.time_owed() > Span::ZERO {
        assert!(game.requests[seen..].iter().all(|r| !matches!(r, Request::Spawn { .. })));
        game.tick();
    }
    assert_eq!(game.runtime.world().now(), start + Span::from_hours(1));
    assert_eq!(game.group(passers).place(), [11_500.0, 6100.0].into());
    game.run(10);
    assert_eq!(game.runtime.stage(guards), Stage::Real);
}

#[test]
fn scaled_time_is_the_same_world_sooner() {
    let (mut plain, mut hurried) = (restless_war(), restless_war());
    plain.run(1200);
    hurried.runtime.set("time.scale", "2.5").unwrap();
    hurried.run(480);
    assert_same_world(&plain, &hurried);
    assert_eq!(hurried.runtime.world().time_of_day(), Span::from_hours(9));
}

#[test]
fn a_pause_stops_the_world_and_its_work_but_not_spawning() {
    let mut game = restless_war();
    let guards = game.put("sentry", "blue", [100.0, 100.0]);
    game.run(10);
    game.runtime.set("time.paused", "true").unwrap();
    let (before, work) = (game.runtime.world().durable_record(), game.runtime.counters().world);
    game.run(60);
    assert!(
        game.runtime.world().durable_record() == before && game.runtime.counters().world == work
    );
    game.runtime.claim(Claim::new(guards, 1)).unwrap();
    game.run(10);
    assert_eq!(
        (game.runtime.stage(guards), game.runtime.world().now()),
        (Stage::Real, before.time())
    );
}
