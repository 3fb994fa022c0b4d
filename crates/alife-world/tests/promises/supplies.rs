use alife_world::*;

use crate::scene::*;

/// A world in which a tank of fuel lasts 1,300 m, and water 1,000 s.
fn short_of(change: impl FnOnce(&mut SupplySettings)) -> World {
    plain_with(|definition| {
        definition.vehicles.iter_mut().for_each(|kind| kind.range = 1300.0);
        definition.settings.supplies.water_lasts = Span::from_secs(1000);
        change(&mut definition.settings.supplies);
    })
}

fn fuel(world: &World, vehicle: VehicleId) -> f64 {
    world.vehicle(vehicle).unwrap().fuel()
}

#[test]
fn nothing_runs_out_by_default() {
    let mut world = short_of(|_| {});
    let (crew, squad) = (world.blue("tank"), world.blue("sentry"));
    for group in [crew, squad] {
        world.give(group, Order::move_to(east(5000.0)));
    }
    world.run(1000);
    assert_eq!((world.easting(crew), fuel(&world, world.fleet_of(crew)[0])), (5000.0, 1.0));
    assert_near(world.easting(squad), 1400.0, 0.01);
}

#[test]
fn fuel_burns_with_distance_and_the_crew_walks_on_from_where_it_ran_out() {
    let mut world = short_of(|supplies| supplies.fuel = true);
    let crew = world.blue("tank");
    let tank = world.fleet_of(crew)[0];
    world.give(crew, Order::move_to(east(5000.0)));
    world.run(25);
    assert_near(fuel(&world, tank), 0.75, 1e-6);
    world.run(175);
    assert_near(world.place_of(tank).unwrap().distance(east(1300.0).into()), 0.0, 0.01);
    assert_near(world.easting(crew), 1440.0, 0.1);
    assert_eq!(world.events().iter().filter(|e| matches!(e, Event::OutOfFuel { .. })).count(), 1);
}

#[test]
fn a_refill_or_a_change_of_rule_mid_leg_is_not_charged_for_the_way_behind() {
    let mut world = short_of(|_| {});
    let crew = world.blue("tank");
    let tank = world.fleet_of(crew)[0];
    world.give(crew, Order::move_to(east(5000.0)));
    world.run(200);
    let mut settings = world.settings().clone();
    settings.supplies.fuel = true;
    world.configure(settings).unwrap();
    world.run(50);
    assert_near(fuel(&world, tank), 0.5, 1e-6);
    world.edit().resupply(crew).unwrap();
    assert_eq!(fuel(&world, tank), 1.0);
}

#[test]
fn a_boat_with_no_fuel_is_stranded_until_it_is_resupplied() {
    let mut world = short_of(|supplies| supplies.fuel = true);
    let crew = world.blue("patrol-boat");
    let order = world.give(crew, Order::move_to(east(2000.0)));
    world.run(200);
    assert_eq!(world.endings(), [(order, Outcome::Failed(Failure::Stranded))]);
    world.edit().resupply(crew).unwrap();
    world.give(crew, Order::move_to(east(2000.0)));
    world.run(60);
    assert_eq!(world.easting(crew), 2000.0);
}

#[test]
fn thirst_slows_even_one_long_straight_march() {
    let mut world = short_of(|supplies| supplies.thirst = true);
    let squad = world.blue("sentry");
    world.give(squad, Order::move_to(east(5000.0)));
    world.run(1100);
    assert_near(world.get(squad).velocity().x, 0.7, 1e-3);
    assert_near(world.easting(squad), 1400.0 * 0.75 + 70.0, 25.0);
}

#[test]
fn a_site_refills_all_three_unless_an_enemy_holds_it() {
    for (owner, refilled) in [("blue", true), ("", true), ("red", false)] {
        let mut world = short_of(|s| (s.fuel, s.ammunition, s.thirst) = (true, true, true));
        let [crew, riders] = ["convoy", "sentry"].map(|t| world.put(t, "blue", east(7000.0)));
        let (mill, truck, rider) =
            (world.mill(), world.fleet_of(crew)[1], world.roll_of(riders)[0]);
        world.edit().set_owner(mill, Some(owner)).unwrap();
        world.edit().mount(riders, truck).unwrap();
        world.edit().set_ammunition(rider, 3).unwrap();
        world.give(crew, Order::garrison(mill));
        world.run(55);
        let armed = world.member(rider).unwrap().ammunition() == 210;
        assert_eq!(
            [fuel(&world, truck) == 1.0, armed, world.get(crew).thirst() < 0.01],
            [refilled; 3]
        );
    }
}

#[test]
fn a_garrison_leaves_its_site_watered_and_only_what_is_in_play_is_refilled() {
    let mut world = short_of(|supplies| supplies.thirst = true);
    let squad = world.put("sentry", "blue", east(8000.0));
    let leader = world.roll_of(squad)[0];
    world.edit().set_ammunition(leader, 3).unwrap();
    world.run(2000);
    world.give(squad, Order::move_to(HOME));
    world.run(1);
    assert_near(world.get(squad).velocity().x, -1.4, 1e-3);
    assert_eq!(world.member(leader).unwrap().ammunition(), 3);
}

#[test]
fn each_pooling_rule_lets_rounds_pass_from_just_the_magazines_that_it_names() {
    let givers = [
        ("mixed", "5.56", "nato", &["ball", "tracer"][..]),
        ("drum", "5.56", "nato", &["tracer", "ball"]),
        ("rich", "5.56", "nato", &["ball", "tracer", "piercing"]),
        ("plain", "5.56", "nato", &["ball"]),
        ("foreign", "5.56", "other", &["lead"]),
        ("heavy", "7.62", "large", &["slug"]),
    ];
    let accepted = [
        (PoolingRule::Never, 0),
        (PoolingRule::SameMagazine, 1),
        (PoolingRule::SameBullets, 2),
        (PoolingRule::ContainsBullets, 3),
        (PoolingRule::SameFamily, 4),
        (PoolingRule::SameCalibre, 5),
    ];
    for ((rule, count), by_scenario) in accepted.into_iter().flat_map(|a| [(a, false), (a, true)]) {
        let mut world = plain_with(|definition| {
            definition.settings.supplies.pooling = by_scenario.then_some(rule);
            for (name, calibre, family, bullets) in givers {
                let mut magazine = MagazineDefinition::default();
                (magazine.name, magazine.calibre, magazine.family) =
                    (name.into(), calibre.into(), family.into());
                magazine.bullets = bullets.iter().map(ToString::to_string).collect();
                magazine.pooling = if by_scenario { PoolingRule::SameFamily } else { rule };
                let mut class = ClassDefinition::new(name, "rifleman");
                class.magazine = Some(name.into());
                definition.magazines.push(magazine);
                definition.classes.push(class);
            }
        });
        for (at, (giver, ..)) in givers.into_iter().enumerate() {
            let pair = NewGroup::new("sentry", "blue", HOME).member(NewMember::new("mixed"));
            let pair = world.edit().add_group(pair.member(NewMember::new(giver))).unwrap();
            let taker = world.roll_of(pair)[0];
            world.edit().set_ammunition(taker, 10).unwrap();
            world.edit().pool_ammunition(pair).unwrap();
            let loads: Vec<_> = world.get(pair).members().map(Member::ammunition).collect();
            assert_eq!(
                loads,
                if at < count { [110, 110] } else { [10, 210] },
                "{rule:?} from {giver}"
            );
        }
    }
}
