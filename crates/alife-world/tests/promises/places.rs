use alife_world::*;

use crate::scene::*;

#[test]
fn a_site_changes_hands_and_says_so() {
    let mut world = plain();
    let (mill, red) = (world.mill(), world.side_named("red").ok());
    world.run(5);
    world.edit().set_owner(mill, Some("red")).unwrap();
    assert!(matches!(world.events()[..], [Event::Captured { side, .. }] if side == red));
    let mill = world.site(mill).unwrap();
    assert_eq!((mill.owner(), mill.owned_since()), (red, world.now()));
}

#[test]
fn a_site_added_mid_game_is_announced_and_found() {
    let mut world = plain();
    let ford = world.edit().add_site(SiteDefinition::new("ford", HOME)).unwrap();
    assert!(matches!(world.events()[..], [Event::SiteAdded { site, .. }] if site == ford));
    assert_eq!(world.site_at(east(150.0)).map(Site::id), Some(ford));
}

#[test]
fn goods_move_between_sites_vehicles_and_members_whole_or_not_at_all() {
    let mut world =
        plain_with(|definition| _ = definition.sites[0].stock.insert("flour".into(), 10));
    let convoy = world.blue("convoy");
    let (mill, truck, driver) = (world.mill(), world.fleet_of(convoy)[1], world.roll_of(convoy)[1]);
    world.edit().move_goods(mill, truck, "flour", 7).unwrap();
    world.edit().move_goods(truck, driver, "flour", 2).unwrap();
    let short = world.edit().move_goods(mill, truck, "flour", 4);
    assert!(matches!(short, Err(Error::TooFewGoods { held: 3, wanted: 4, .. })));
    assert!(world.edit().move_goods(mill, VehicleId::new(99).unwrap(), "flour", 1).is_err());
    let holders = [Entity::from(mill), truck.into(), driver.into()];
    assert_eq!(holders.map(|holder| world.goods_count(holder, "flour")), [3, 5, 2]);
}

#[test]
fn a_side_goes_round_a_zone_that_bars_it_even_one_added_on_the_way() {
    let mut world = plain();
    let (barred, free) = (world.blue("tank"), world.put("tank", "green", HOME));
    for tank in [barred, free] {
        world.give(tank, Order::move_to(east(3000.0)));
    }
    world.run(10);
    let zone = Zone::new(east(1500.0), 400.0, [Ban::Entry]).for_side("blue");
    world.edit().add_zone(zone.clone()).unwrap();
    let mut inside = [0, 0];
    for _ in 0..400 {
        world.run(1);
        for (seconds, tank) in inside.iter_mut().zip([barred, free]) {
            *seconds += u32::from(zone.contains(world.get(tank).place()));
        }
    }
    assert_eq!((inside, world.easting(barred)), ([0, 62], 3000.0));
    world.events();
    let order = world.give(barred, Order::move_to(east(1500.0)));
    world.run(1);
    assert_eq!(world.endings(), [(order, Outcome::Failed(Failure::Forbidden))]);
}

#[test]
fn a_zone_forbids_only_what_it_names_to_whom_it_names() {
    let mut world = plain();
    let [blue, red] = ["blue", "red"].map(|side| world.side_named(side).unwrap());
    let zone = Zone::new(HOME, 100.0, [Ban::Fighting, Ban::Spawning]).for_side("red");
    let zone = world.edit().add_zone(zone).unwrap();
    let bans = [Ban::Fighting, Ban::Spawning, Ban::Entry];
    assert_eq!(bans.map(|ban| world.forbids(ban, red, HOME.into())), [true, true, false]);
    assert!(!world.forbids(Ban::Fighting, blue, HOME.into()));
    assert!(!world.forbids(Ban::Fighting, red, east(100.0).into()));
    world.edit().remove_zone(zone).unwrap();
    assert!(!world.forbids(Ban::Fighting, red, HOME.into()));
}
