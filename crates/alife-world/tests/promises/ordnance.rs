//! The orders to shell, to strike and to rearm.

use alife_world::*;

use crate::scene::*;

/// The second at which each shot was fired, where it was aimed, and the second at which it lands.
fn shots(events: &[(WorldTime, Event)]) -> Vec<(f64, Place, f64)> {
    let shot = |(time, event): &(WorldTime, Event)| match event {
        Event::Fired { aim, lands, .. } => Some((time.as_secs_f64(), *aim, lands.as_secs_f64())),
        _ => None,
    };
    events.iter().filter_map(shot).collect()
}

fn add_base(world: &mut World, name: &str, kind: &str, metres: f64) -> SiteId {
    let mut site = SiteDefinition::new(name, east(metres)).owner("blue");
    site.kind = kind.into();
    world.edit().add_site(site).unwrap()
}

#[test]
fn a_gun_fires_at_its_rate_and_spends_its_shells() {
    let mut world = plain();
    let guns = world.blue("artillery");
    let order = world.give(guns, Order::shell(east(6000.0), 3));
    world.run(60);
    let at = east(6000.0).into();
    assert_eq!(
        shots(world.pending_events()),
        [(10.0, at, 30.0), (20.0, at, 40.0), (30.0, at, 50.0)]
    );
    assert_eq!(world.endings(), [(order, Outcome::Completed)]);
    assert_eq!((world.get(guns).shots_left(), world.get(guns).most_shots()), (37, 40));
}

#[test]
fn an_order_to_fire_that_cannot_be_done_says_why() {
    let mut world = plain();
    let hidden = world.put("sentry", "red", east(6000.0));
    world.edit().add_zone(Zone::new(east(9000.0), 300.0, [Ban::Fighting])).unwrap();
    let cellar = Place::new(MapId::new(2).unwrap(), [100.0, 100.0]);
    let cases = [
        ("artillery", Order::shell(east(799.0), 1), Failure::OutOfRange),
        ("artillery", Order::shell(east(15_001.0), 1), Failure::OutOfRange),
        ("artillery", Order::shell(cellar, 1), Failure::OutOfRange),
        ("artillery", Order::shell(east(9000.0), 1), Failure::Forbidden),
        ("artillery", Order::shell(hidden, 1), Failure::NoTarget),
        ("artillery", Order::shell(east(3000.0), 41), Failure::NoAmmunition),
        ("artillery", Order::strike(east(3000.0), 1), Failure::Unarmed),
        ("tank", Order::shell(east(3000.0), 1), Failure::Unarmed),
        ("plane", Order::shell(east(3000.0), 1), Failure::Unarmed),
        ("plane", Order::strike(cellar, 1), Failure::OutOfRange),
        ("plane", Order::strike(hidden, 1), Failure::NoTarget),
        ("plane", Order::rearm(world.mill()), Failure::NoBase),
    ];
    for (template, order, failure) in cases {
        let mut world = world.clone();
        let group = world.blue(template);
        let id = world.give(group, order.clone());
        world.run(600);
        assert_eq!(world.endings(), [(id, Outcome::Failed(failure))], "{template} {order:?}");
    }
    let guns = world.blue("artillery");
    assert!(world.edit().order(guns, Order::shell([f64::NAN, 0.0], 1)).is_err());
    let mill = Entity::from(world.mill());
    assert!(world.edit().order(guns, Order::shell(mill, 1)).is_err());
}

#[test]
fn a_gun_leads_a_contact_that_moves() {
    let mut world = plain();
    world.edit().keep_contacts("blue", true).unwrap();
    let (guns, _spotter) = (world.blue("artillery"), world.put("sentry", "blue", east(5500.0)));
    let squad = world.put("rifle-squad", "red", east(6000.0));
    world.give(squad, Order::move_to([7000.0, 9000.0]));
    world.run(20);
    world.give(guns, Order::shell(squad, 1));
    world.run(15);
    let (_, aim, lands) = shots(world.pending_events())[0];
    world.advance(Span::from_secs_f64(lands - 35.0));
    assert!(aim.distance(world.get(squad).place()) < 2.0, "{aim}");
}

#[test]
fn firing_gives_the_gun_away_roughly() {
    let mut world = plain();
    world.edit().keep_contacts("red", true).unwrap();
    let (guns, red) = (world.blue("artillery"), world.side_named("red").unwrap());
    world.put("sentry", "red", east(8000.0));
    world.run(60);
    assert!(world.contact(red, guns).is_none());
    world.give(guns, Order::shell(east(7500.0), 1));
    world.run(15);
    let contact = world.contact(red, guns).unwrap();
    assert!(contact.error > 100.0 && contact.place.distance(HOME.into()) <= contact.error);
}

#[test]
fn aircraft_make_their_passes_and_rearm_at_a_runway_or_a_pad() {
    for (template, home) in [("plane", 0.0), ("helicopter", 4000.0)] {
        let mut world = plain();
        add_base(&mut world, "strip", "airfield", 0.0);
        add_base(&mut world, "pad", "helipad", 4000.0);
        let aircraft = world.blue(template);
        world.give(aircraft, Order::strike(east(12_000.0), 3));
        world.run(500);
        let passes = shots(world.pending_events());
        assert_eq!(passes.len(), 3, "{template}");
        assert!(
            passes.windows(2).all(|pair| (20.0..50.0).contains(&(pair[1].0 - pair[0].0))),
            "{passes:?}"
        );
        let group = world.get(aircraft);
        assert_eq!((group.place(), group.is_airborne()), (east(home).into(), false), "{template}");
        assert_eq!((group.diversion(), group.shots_left()), (Some(Diversion::Rearm), 1));

        world.run(600);
        assert_eq!(
            (world.get(aircraft).activity(), world.get(aircraft).shots_left()),
            (Activity::Idle, 4)
        );
    }
}

#[test]
fn an_aircraft_turns_away_from_a_base_that_has_fallen() {
    let mut world = plain();
    let near = add_base(&mut world, "near", "airfield", 20_000.0);
    add_base(&mut world, "far", "airfield", 0.0);
    let jet = world.put("plane", "blue", east(28_000.0));
    world.give(jet, Order::strike(east(30_000.0), 1));
    world.run(30);
    assert_eq!(world.get(jet).goal(), Some(east(20_000.0).into()));
    world.edit().set_owner(near, Some("red")).unwrap();
    world.run(1);
    assert_eq!(world.get(jet).goal(), Some(HOME.into()));
}

#[test]
fn a_restart_neither_repeats_nor_loses_a_shot() {
    for (template, order) in
        [("artillery", Order::shell(east(6000.0), 4)), ("plane", Order::strike(east(6000.0), 3))]
    {
        let mut world = plain();
        let group = world.blue(template);
        let full = world.get(group).shots_left();
        world.give(group, order);
        for _ in 0..40 {
            world.run(7);
            world = world.restarted();
        }
        assert_eq!(world.get(group).orders().count(), 0);
        assert_eq!(full - world.get(group).shots_left(), if template == "plane" { 3 } else { 4 });
    }
}

#[test]
fn bad_ordnance_is_refused_with_its_key() {
    type Spoil = fn(&mut OrdnanceDefinition);
    let faults: [(Spoil, &str); 5] = [
        (|it| it.least_range = 20_000.0, "least_range"),
        (|it| it.speed = 0.0, "speed"),
        (|it| it.interval = Span::ZERO, "interval"),
        (|it| it.radius = f64::NAN, "radius"),
        (|it| it.cost = 0, "cost"),
    ];
    for (fault, key) in faults {
        let (mut definition, mut gun) = (definition(), VehicleDefinition::new("gun", "artillery"));
        fault(gun.ordnance.insert(OrdnanceDefinition::default()));
        definition.vehicles.push(gun);
        let error = World::new(&definition).unwrap_err().to_string();
        assert!(
            error.starts_with("vehicle `gun`") && error.contains(&format!("ordnance.{key}")),
            "{error}"
        );
    }
}

#[test]
fn with_supply_on_a_base_pays_for_the_shells_that_it_gives() {
    let mut world = plain_with(|definition| definition.settings.supplies.from_stock = true);
    let (guns, base) = (world.blue("artillery"), add_base(&mut world, "camp", "town", 0.0));
    world.give(guns, Order::shell(east(3000.0), 40));
    world.run(500);
    world.events();
    let unpaid = world.give(guns, Order::rearm(base));
    world.run(400);
    assert_eq!(world.endings(), [(unpaid, Outcome::Failed(Failure::NoAmmunition))]);

    world.edit().add_goods(base, "supplies", 1000).unwrap();
    world.give(guns, Order::rearm(base));
    world.run(400);
    assert_eq!(world.get(guns).shots_left(), 40);
    assert!(world.goods_count(base, "supplies") < 1000);
}
