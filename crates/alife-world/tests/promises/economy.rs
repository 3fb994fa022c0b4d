//! What sites earn, make and use up, and what their stock pays for.

use alife_world::*;

use crate::scene::*;

const HOUR: u64 = 3600;

fn mill_with(economy: Economy) -> World {
    plain_with(|definition| definition.sites[0] = definition.sites[0].clone().with_economy(economy))
}

fn stock(world: &World, good: &str) -> u64 {
    world.goods_count(world.mill(), good)
}

fn supplied(count: i64) -> World {
    let mut world = plain_with(|definition| {
        let supply = &mut definition.settings.supplies;
        (supply.from_stock, supply.fuel, supply.ammunition, supply.thirst) =
            (true, true, true, true);
    });
    let mill = world.mill();
    world.edit().add_goods(mill, "supplies", count).unwrap();
    world
}

#[test]
fn rates_are_by_the_hour_and_lose_no_fraction() {
    let economy = Economy::default().income("ore", 7.0).income("gems", 0.5).upkeep("ore", 2.0);
    let mut world = mill_with(economy.income("salt", 600.0).storage("salt", 45));
    let mill = world.mill();
    world.edit().add_goods(mill, "ore", 1).unwrap();
    world.run(10 * HOUR);
    assert_eq!(["ore", "gems", "salt"].map(|good| stock(&world, good)), [51, 5, 45]);
    let ore = world.goods_total("ore");
    assert_eq!((ore.created, ore.used, ore.held), (71, 20, 51));
    assert_eq!(world.counters().settlings, 600);
}

#[test]
fn a_world_with_no_economy_settles_nothing() {
    let mut world = plain();
    world.run(HOUR);
    assert_eq!(world.counters().settlings, 0);
}

#[test]
fn stocks_and_the_fractions_behind_them_survive_a_save() {
    let smelting = Recipe::new([("ore", 3)], [("iron", 1)], 1.7);
    let mut steady = mill_with(Economy::default().income("ore", 7.3).recipe(smelting));
    let mut restarted = steady.clone();
    for _ in 0..20 {
        steady.run(1000);
        restarted.run(1000);
        restarted = restarted.restarted();
    }
    assert_eq!([stock(&restarted, "ore"), stock(&restarted, "iron")], [13, 9]);
    assert_eq!(steady.durable_record(), restarted.durable_record());
}

#[test]
fn a_recipe_with_large_batches_is_not_starved_by_one_with_small() {
    let nails = Recipe::new([("iron", 1)], [("nails", 1)], 600.0);
    let ploughs = Recipe::new([("iron", 20)], [("ploughs", 1)], 1.0);
    let mut world =
        mill_with(Economy::default().income("iron", 60.0).recipe(nails).recipe(ploughs));
    world.run(10 * HOUR);
    assert!(stock(&world, "ploughs") >= 8 && stock(&world, "nails") > 300);
}

#[test]
fn no_chain_of_recipes_deadlocks_for_good() {
    // Tools take iron and iron takes tools, there is neither, and the store of slag is full.
    let smelting = Recipe::new([("tools", 1), ("ore", 1)], [("iron", 3), ("slag", 1)], 6.0);
    let forging = Recipe::new([("iron", 1)], [("tools", 1)], 6.0);
    let economy = Economy::default().income("ore", 60.0).storage("slag", 0);
    let mut world = mill_with(economy.recipe(smelting).recipe(forging));
    world.run(5 * HOUR);
    assert_eq!(stock(&world, "iron"), 0);
    world.run(7 * HOUR);
    assert!(stock(&world, "iron") > 50, "{}", stock(&world, "iron"));
}

#[test]
fn a_recipe_that_lacks_a_raw_good_makes_nothing() {
    let mut world =
        mill_with(Economy::default().recipe(Recipe::new([("ore", 1)], [("iron", 1)], 6.0)));
    world.run(24 * HOUR);
    assert_eq!(world.goods_totals().count(), 0);
}

#[test]
fn a_ruined_site_recovers_even_if_it_lives_on_its_own_output() {
    let mut world = mill_with(Economy::default().income("grain", 120.0).upkeep("grain", 100.0));
    let mill = world.mill();
    world.edit().set_condition(mill, 0.0).unwrap();
    world.run(HOUR);
    assert!(world.site(mill).unwrap().is_short() && world.goods_total("grain").created < 40);
    world.run(72 * HOUR);
    let site = world.site(mill).unwrap();
    assert_eq!((site.condition(), site.is_short()), (1.0, false));
    let news =
        |event: &Event| matches!(event, Event::SiteShort { .. } | Event::SiteRelieved { .. });
    assert_eq!(world.events().into_iter().filter(news).count(), 2);
}

#[test]
fn a_site_refuels_only_as_far_as_its_stock_goes() {
    // The convoy's vehicles are worth 22, so filling them from 5% costs 10.
    for (count, fuel, left) in [(0, 0.05, 0), (5, 0.525, 0), (30, 1.0, 20)] {
        let mut world = supplied(count);
        let convoy = world.put("convoy", "blue", east(8000.0));
        for vehicle in world.fleet_of(convoy) {
            world.edit().set_fuel(vehicle, 0.05).unwrap();
        }
        world.run(61);
        assert_near(world.vehicle(world.fleet_of(convoy)[1]).unwrap().fuel(), fuel, 1e-9);
        assert_eq!(stock(&world, "supplies"), left);
    }
}

#[test]
fn a_garrison_is_rearmed_healed_and_repaired_from_stock_and_an_enemy_is_not() {
    for (count, side, is_served) in [(500, "blue", true), (0, "blue", false), (500, "red", false)] {
        let mut world = supplied(count);
        let crew = world.put("tank", side, east(8000.0));
        let (member, tank) = (world.roll_of(crew)[0], world.fleet_of(crew)[0]);
        world.edit().set_health(member, 0.3).unwrap();
        world.edit().set_ammunition(tank, 0).unwrap();
        world.edit().set_damage(tank, Part::Engine, 1.0).unwrap();
        world.run(HOUR);
        let vehicle = world.vehicle(tank).unwrap();
        let is_healed = world.member(member).unwrap().health() == 1.0;
        let is_repaired = vehicle.damage(Part::Engine) == 0.0 && world.get(crew).speed() == 13.0;
        assert_eq!([is_healed, is_repaired, vehicle.ammunition() == 1600], [is_served; 3]);
        assert_eq!(world.goods_total("supplies").used, if is_served { 43 } else { 0 });
    }
}

#[test]
fn a_force_with_nothing_weakens_and_slows() {
    let mut world = supplied(0);
    let mill = world.mill();
    world.edit().set_economy(mill, Economy::default().upkeep("supplies", 60.0)).unwrap();
    let squad = world.put("rifle-squad", "blue", east(8000.0));
    world.run(4 * HOUR);
    assert_near(world.get(squad).leader().health(), 0.6, 0.01);
    world.run(20 * HOUR);
    assert_eq!(world.get(squad).leader().health(), 0.2);
    world.give(squad, Order::move_to(HOME));
    world.run(1);
    assert_near(world.get(squad).velocity().x, -0.7, 1e-3);
}

#[test]
fn a_price_follows_from_members_and_vehicles_unless_it_is_given() {
    let mut world = plain_with(|definition| definition.templates[2].price = Some(70));
    let price = |template| world.template_price(template).unwrap();
    assert_eq!(["rifle-squad", "tank", "sentry"].map(price), [8, 43, 70]);
    let mill = world.mill();
    world.edit().add_goods(mill, "supplies", 50).unwrap();
    let mut buy = || world.edit().buy_group(mill, NewGroup::new("tank", "blue", HOME), None, None);
    assert!(buy().is_ok());
    assert!(matches!(buy(), Err(Error::TooFewGoods { held: 7, wanted: 43, .. })));
    assert_eq!(world.groups().count(), 1);
}

#[test]
fn whoever_takes_a_site_gets_what_is_left_in_it() {
    let mut world = supplied(100);
    let (mill, squad) = (world.mill(), world.put("rifle-squad", "red", east(8000.0)));
    let rifleman = world.roll_of(squad)[1];
    world.edit().set_ammunition(rifleman, 0).unwrap();
    world.edit().set_owner(mill, Some("red")).unwrap();
    world.run(61);
    assert_eq!(
        (world.member(rifleman).unwrap().ammunition(), stock(&world, "supplies")),
        (210, 99)
    );
}

#[test]
fn a_senseless_economy_is_refused_with_its_cause() {
    let mut world = plain();
    let mill = world.mill();
    for (economy, words) in [
        (Economy::default().income("ore", -1.0), "the income in `ore` of site `mill`"),
        (Economy::default().upkeep("ore", f64::NAN), "the upkeep in `ore`"),
        (Economy::default().wants(" ", 1), "needs a name"),
        (Economy::default().recipe(Recipe::default()), "needs `gives`"),
        (
            Economy::default().recipe(Recipe::new([("a", 0)], [("b", 1)], 1.0)),
            "each count in recipe 1",
        ),
    ] {
        let error = world.edit().set_economy(mill, economy).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_recipe_that_restarts_gives_only_what_it_would_have_gained() {
    let interest = Recipe::new([("gold", 1000)], [("gold", 1001)], 1.0);
    let mut world = mill_with(Economy::default().recipe(interest));
    world.run(7 * HOUR);
    assert_eq!(stock(&world, "gold"), 1);
}

#[test]
fn aircraft_get_no_ordnance_at_a_town_and_a_jet_no_fuel() {
    for (template, refuels) in [("plane", false), ("helicopter", true)] {
        let mut world = supplied(1000);
        let mill = world.place_of(world.mill()).unwrap();
        let aloft = Pose::new([mill.point.x + 900.0, mill.point.y], 300.0, 0.0);
        let group = world.edit().add_group(NewGroup::new(template, "blue", aloft)).unwrap();
        let aircraft = world.group(group).unwrap().vehicles().next().unwrap().id();
        world.edit().set_ammunition(aircraft, 0).unwrap();
        world.edit().set_fuel(aircraft, 0.5).unwrap();
        world.edit().order(group, Order::move_to(mill)).unwrap();
        world.run(180);
        let aircraft = world.vehicle(aircraft).unwrap();
        assert_eq!((aircraft.ammunition(), aircraft.fuel() > 0.9), (0, refuels), "{template}");
    }
}
