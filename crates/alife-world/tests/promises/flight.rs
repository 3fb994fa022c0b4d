//! Aircraft that cannot hover.

use alife_world::record::Remap;
use alife_world::*;

use crate::scene::*;

const LEAST: f64 = 72.0;
const TICK: Span = Span::from_millis(25);
const MIDDLE: [f64; 2] = [25_000.0, 25_000.0];

fn with_airfield() -> World {
    plain_with(|definition| {
        let mut airfield = SiteDefinition::new("strip", [30_000.0, 25_000.0]).owner("blue");
        airfield.kind = "airfield".into();
        definition.sites.push(airfield);
    })
}

fn jet_in_the_air(world: &mut World) -> GroupId {
    world.put("plane", "blue", Pose::new(MIDDLE, 1000.0, 0.0))
}

/// Runs for so many seconds, and checks the jet's speed at each tick and its headway in each second.
#[track_caller]
fn watch(world: &mut World, jet: GroupId, seconds: u64) {
    for _ in 0..seconds {
        let from = world.get(jet).place();
        for _ in 0..40 {
            assert!(world.get(jet).velocity().length() >= LEAST - 0.01, "at {:?}", world.now());
            world.advance(TICK);
        }
        let headway = from.distance(world.get(jet).place());
        assert!(headway >= 0.8 * LEAST, "{headway} m at {:?}", world.now());
        assert_eq!(world.audit(), Ok(()));
    }
}

#[test]
fn a_jet_keeps_its_least_speed_in_any_order_or_wait() {
    let mut world = plain();
    let (jet, quarry) = (jet_in_the_air(&mut world), world.put("sentry", "green", MIDDLE));
    let vehicle = world.fleet_of(jet)[0];
    let mut slowest = world.settings().clone();
    slowest.speed = 0.25;
    world.configure(slowest).unwrap();
    world.edit().set_damage(vehicle, Part::Engine, 0.9).unwrap();
    watch(&mut world, jet, 20);
    let mill = world.mill();
    let orders = [
        Order::hold(Span::from_secs(30)),
        Order::hold(Span::ZERO).repeating(),
        Order::hold_until(Span::from_hours(3)),
        Order::move_to(MIDDLE).pace(Pace::Slow),
        Order::patrol([MIDDLE, [25_001.0, 25_000.0]]),
        Order::patrol([MIDDLE, [27_000.0, 25_000.0]]),
        Order::chase(quarry, Span::from_secs(50)),
        Order::garrison(mill).within(100_000.0),
    ];
    for order in orders {
        world.edit().replace_orders(jet, order).unwrap();
        watch(&mut world, jet, 60);
        world.set_engaged(jet, true).unwrap();
        watch(&mut world, jet, 5);
    }
}

#[test]
fn a_jet_that_waits_stays_near_however_often_it_is_disturbed() {
    let mut world = plain();
    let jet = jet_in_the_air(&mut world);
    for _ in 0..600 {
        world.edit().replace_orders(jet, Order::hold(Span::MAX)).unwrap();
        world.run(1);
        assert!(world.get(jet).place().distance(MIDDLE.into()) < 1500.0);
    }
}

#[test]
fn a_jet_reaches_any_point_however_near_or_far_behind() {
    let mut chance = Chance::new(4);
    for _ in 0..200 {
        let mut world = plain();
        let jet = jet_in_the_air(&mut world);
        let order = world.give(jet, Order::move_to(chance.point_within(MIDDLE.into(), 1200.0)));
        world.run(30);
        assert_eq!(world.endings(), [(order, Outcome::Completed)]);
    }
}

#[test]
fn a_jet_lands_only_on_a_runway_and_a_helicopter_anywhere() {
    let mut world = with_airfield();
    let (jet, helicopter) =
        (world.put("plane", "blue", MIDDLE), world.put("helicopter", "blue", MIDDLE));
    for group in [jet, helicopter] {
        world.give(group, Order::move_to([27_000.0, 25_000.0]));
    }
    world.run(120);
    assert!(world.get(jet).is_airborne() && !world.get(helicopter).is_airborne());

    world.give(jet, Order::move_to([30_000.0, 25_000.0]));
    world.run(120);
    assert!(!world.get(jet).is_airborne());
    assert_eq!(world.get(jet).place(), [30_000.0, 25_000.0].into());
}

#[test]
fn a_jet_with_no_engine_comes_down() {
    let mut world = plain();
    let jet = jet_in_the_air(&mut world);
    world.run(7);
    let vehicle = world.fleet_of(jet)[0];
    world.edit().set_damage(vehicle, Part::Engine, 1.0).unwrap();
    world.run(1);
    assert!(!world.get(jet).is_airborne());
}

#[test]
fn a_circling_jet_loads_when_it_has_been_made_to_hover_or_to_need_more_speed() {
    let mut world = plain();
    let jet = jet_in_the_air(&mut world);
    world.run(7);
    for (least, speed) in [(0.0, 0.0), (170.0, 170.0)] {
        let patched = plain_with(|definition| {
            let plane = definition.vehicles.iter_mut().find(|kind| kind.name == "plane").unwrap();
            plane.least_speed = Some(least);
        });
        let mut loaded = patched.restore(&world.durable_record(), None, &Remap::default()).unwrap();
        loaded.run(1);
        assert_near(loaded.get(jet).velocity().length(), speed, 0.01);
    }
}
