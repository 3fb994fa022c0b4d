use alife_scenario::Source;

use crate::{built, field, problems, source, warnings};

const TOWNS: &str = "terrain = { size = 4000, min_sites = 16 }
side = [{ name = 'blue' }, { name = 'red' }]
territory = { sides = ['blue', 'red'], gap = 0 }
force = [{ side = 'blue' }]
[[town_economy]]
income = { supplies = 90 }
stock = { supplies = 7 }
[[town_economy]]
towns = 2
upkeep = { supplies = 30 }
";

#[test]
fn each_sides_towns_have_the_economies_in_turn_and_supply_is_on() {
    let runtime = built(&source(TOWNS));
    let world = runtime.world();
    for side in world.sides() {
        let towns: Vec<_> = world.sites().filter(|site| site.owner() == Some(side)).collect();
        assert!(towns.len() > 3);
        for (number, town) in towns.iter().enumerate() {
            let economy = town.economy();
            let stock = world.goods_count(town.id(), "supplies");
            let has = (economy.income.get("supplies"), economy.upkeep.get("supplies"), stock);
            assert_eq!(
                has,
                if number % 3 == 0 { (Some(&90.0), None, 7) } else { (None, Some(&30.0), 0) }
            );
        }
    }
    assert!(runtime.settings().world.supplies.from_stock);
}

#[test]
fn an_economy_that_cannot_work_is_refused_and_one_with_no_towns_is_warned_of() {
    let refused = problems(&source(TOWNS).set("town_economy.1.income.supplies", "-1"));
    assert!(refused[0].contains("town_economy"), "{refused:?}");
    let refused = problems(&source(TOWNS).set("town_economy.2.towns", "0"));
    assert!(refused[0].contains("`towns`"), "{refused:?}");
    let listed =
        "[[site]]\nname = 'Fort'\nat = [9, 9]\n[[force]]\nside = 'blue'\n[[town_economy]]\n";
    let warned = warnings(&field(listed));
    assert!(warned[0].contains("does nothing without `town_sites = true`"), "{warned:?}");
}

#[test]
fn the_world_war_has_its_mix_of_groups_and_most_are_soon_on_the_move() {
    let mut runtime = built(&Source::find("world-war").unwrap().set("groups", "3000"));
    let share = |runtime: &alife_runtime::Runtime, roles: &[&str]| {
        let groups = runtime.world().groups();
        groups.filter(|it| it.role().is_some_and(|role| roles.contains(&role))).count() / 30
    };
    assert_eq!(share(&runtime, &["command"]), 50);
    assert_eq!(share(&runtime, &["advance", "hunt", "haul"]), 20);
    runtime.advance(alife_runtime::Span::from_secs(60));
    let world = runtime.world();
    assert!(world.groups().filter(|it| it.still_since().is_none()).count() > 1200);
    assert!(
        world.settings().supplies.from_stock && world.sides().all(|it| world.keeps_contacts(it))
    );
}
