//! The orders to follow, load, deliver and transport.

use alife_world::*;

use crate::scene::*;

/// A convoy, a depot where it stands with 10,000 of `fuel`, and the mill 8 km east.
fn depot() -> (World, GroupId, SiteId) {
    let mut world =
        plain_with(|definition| definition.goods.push(GoodDefinition::new("fuel", 10.0)));
    let depot = world.edit().add_site(SiteDefinition::new("depot", HOME).owner("blue")).unwrap();
    world.edit().add_goods(depot, "fuel", 10_000).unwrap();
    let convoy = world.blue("convoy");
    (world, convoy, depot)
}

fn outcome(world: &mut World, order: OrderId) -> Option<Outcome> {
    world.endings().into_iter().find(|(id, _)| *id == order).map(|(_, outcome)| outcome)
}

fn failed(failure: Failure) -> Option<Outcome> {
    Some(Outcome::Failed(failure))
}

#[test]
fn a_group_loads_what_it_can_carry_by_weight_and_delivers_it() {
    let (mut world, convoy, depot) = depot();
    let mill = world.mill();
    assert_eq!((world.get(convoy).capacity(), world.get(convoy).room_for("fuel")), (4360.0, 436));
    world.give(convoy, Order::load(depot));
    world.give(convoy, Order::deliver(mill).goods("fuel", 400));
    world.run(500);
    assert_eq!((world.goods_count(mill, "fuel"), world.get(convoy).cargo()["fuel"]), (400, 36));
    let is_told = |event: &Event| {
        matches!(event, Event::Delivered { site, group, good, count: 400, .. }
            if (*site, *group, good.as_str()) == (Some(mill), convoy, "fuel"))
    };
    assert!(world.events().iter().any(is_told));
}

#[test]
fn a_convoy_whose_lead_truck_is_wrecked_or_stopped_goes_on() {
    for (part, delivered) in [(Part::Hull, 200), (Part::Engine, 210)] {
        let (mut world, convoy, depot) = depot();
        let (mill, lead) = (world.mill(), world.fleet_of(convoy)[0]);
        world.give(convoy, Order::load(depot).goods("fuel", 210));
        let order = world.give(convoy, Order::deliver(mill));
        world.run(100);
        world.edit().set_damage(lead, part, 1.0).unwrap();
        world.run(400);
        assert_eq!(outcome(&mut world, order), Some(Outcome::Completed));
        assert_eq!(
            [mill.into(), Entity::from(lead)].map(|it| world.goods_count(it, "fuel")),
            [delivered, 210 - delivered]
        );
    }
}

#[test]
fn none_drives_into_a_base_that_has_fallen() {
    let (mut world, convoy, depot) = depot();
    let mill = world.mill();
    world.give(convoy, Order::load(depot));
    let order = world.give(convoy, Order::deliver(mill));
    world.run(100);
    world.edit().set_owner(mill, Some("red")).unwrap();
    assert_eq!(outcome(&mut world, order), failed(Failure::Hostile));
    let again = world.give(convoy, Order::deliver(mill));
    world.run(500);
    assert_eq!(outcome(&mut world, again), failed(Failure::Hostile));
    assert!(world.easting(convoy) < 2000.0);
}

#[test]
fn a_load_or_a_delivery_that_cannot_be_done_says_why() {
    let (mut world, convoy, depot) = depot();
    let mill = world.mill();
    for (order, expected) in [
        (Order::deliver(mill), failed(Failure::NoGoods)),
        (Order::load(depot).goods("gold", None), failed(Failure::NoGoods)),
        (Order::load(depot), Some(Outcome::Completed)),
        (Order::load(depot), failed(Failure::NoRoom)),
        (Order::deliver(mill).limit(Span::from_secs(30)), failed(Failure::TimedOut)),
    ] {
        let order = world.give(convoy, order);
        world.run(31);
        assert_eq!(outcome(&mut world, order), expected);
    }
}

#[test]
fn a_repeating_load_waits_for_goods() {
    let (mut world, convoy, depot) = depot();
    let mill = world.mill();
    world.edit().set_economy(depot, Economy::default().income("ore", 1.0)).unwrap();
    world.give(convoy, Order::load(depot).goods("ore", None).repeating());
    world.give(convoy, Order::deliver(mill).repeating());
    world.run(3 * 3600 + 600);
    assert_eq!(world.goods_count(mill, "ore"), 3);
}

#[test]
fn goods_are_fetched_from_a_wreck_and_brought_to_a_group_on_the_march() {
    let (mut world, convoy, _) = depot();
    let wreck = world.park("truck", east(900.0));
    world.edit().add_goods(wreck, "fuel", 50).unwrap();
    world.edit().destroy(wreck, None).unwrap();
    let squad = world.put("rifle-squad", "blue", east(3000.0));
    world.give(squad, Order::move_to(east(20_000.0)));
    world.give(convoy, Order::load(wreck));
    world.give(convoy, Order::deliver(squad));
    world = world.restarted();
    world.run(400);
    assert_eq!((world.goods_count(squad, "fuel"), world.loot().len()), (32, 0));
    assert!(world.endings().iter().all(|(_, outcome)| *outcome == Outcome::Completed));
}

#[test]
fn a_follower_keeps_up_until_its_time_is_up_or_its_player_leaves() {
    let mut world = plain();
    let (leader, escort) = (world.blue("convoy"), world.blue("motorised-squad"));
    world.give(leader, Order::move_to(east(6000.0)));
    let order = world.give(escort, Order::follow(leader).limit(Span::from_secs(600)));
    for _ in 0..59 {
        world.run(10);
        assert!(world.easting(leader) - world.easting(escort) < 150.0);
    }
    world.run(11);
    assert_eq!(outcome(&mut world, order), Some(Outcome::Completed));

    let ann = world.edit().join_player("ann").unwrap();
    world.edit().place_player(ann, east(5000.0)).unwrap();
    let order = world.give(escort, Order::follow(ann));
    world.run(100);
    assert_near(world.easting(escort), 5025.0, 1.0);
    world.edit().disconnect_player(ann).unwrap();
    world.run(4);
    assert_eq!(outcome(&mut world, order), failed(Failure::TargetGone));
}

#[test]
fn a_transport_fetches_waits_carries_and_sets_down_across_restarts() {
    for template in ["convoy", "patrol-boat", "helicopter"] {
        let mut world = plain();
        let (carrier, squad) = (world.blue(template), world.put("fire-team", "blue", east(2000.0)));
        world.give(squad, Order::move_to(east(6100.0)));
        let order = world.give(carrier, Order::transport(squad, east(6000.0)));
        let mut ended = None;
        for _ in 0..90 {
            world.run(7);
            ended = ended.or(outcome(&mut world, order));
            world = world.restarted();
        }
        assert_eq!(ended, Some(Outcome::Completed), "{template}");
        // The passengers have then gone on with their own order.
        assert_eq!([carrier, squad].map(|it| world.easting(it)), [6000.0, 6100.0], "{template}");
    }
}

#[test]
fn a_transport_that_fails_leaves_nobody_waiting_or_riding() {
    let mut world = plain();
    let (boat, convoy) = (world.blue("patrol-boat"), world.blue("convoy"));
    let squad = world.put("rifle-squad", "blue", east(500.0));
    let lift = |seconds| Order::transport(squad, east(9000.0)).limit(Span::from_secs(seconds));
    for (carrier, order, failure) in [
        (boat, lift(900), Failure::NoSeat),
        (boat, Order::transport(convoy, HOME), Failure::CannotBoard),
        (convoy, lift(10), Failure::TimedOut),
        (convoy, lift(60), Failure::TimedOut),
    ] {
        let order = world.give(carrier, order);
        world.run(62);
        assert_eq!(outcome(&mut world, order), failed(failure));
        assert_eq!(world.get(squad).activity(), Activity::Idle);
    }
    assert!(world.easting(squad) > 1000.0);
    world.edit().teleport(convoy, HOME).unwrap();
    world.give(convoy, lift(900));
    world.run(5);
    assert_eq!(world.get(squad).diversion(), Some(Diversion::Lift));
    world.edit().remove_group(convoy, Sink::Deleted).unwrap();
    assert_eq!(world.get(squad).activity(), Activity::Idle);
}
