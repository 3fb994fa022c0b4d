use alife_runtime::world::Group;
use alife_runtime::*;

use crate::game::*;

/// The rounds that each of blue's riflemen has after a fight that one of them began nearly empty.
fn after_a_fight(changes: &[&str]) -> (Game, GroupId, Vec<u16>) {
    let mut game =
        Game::new(war(field(), changes).site(SiteDefinition::new("depot", [1000.0, 3000.0])));
    let riflemen = std::iter::repeat_n(NewMember::new("rifleman"), 12);
    let blue = riflemen.fold(NewGroup::new("sentry", "blue", [1000.0, 1000.0]), NewGroup::member);
    let blue = game.runtime.edit().add_group(blue).unwrap();
    let short: Vec<_> = game.group(blue).members().map(|member| member.id()).step_by(3).collect();
    short.into_iter().for_each(|member| game.runtime.edit().set_ammunition(member, 30).unwrap());
    game.put("sentry", "red", [1200.0, 1000.0]);
    game.skip(Span::from_mins(30));
    assert_eq!((game.runtime.totals().fights_started, game.runtime.fights().len()), (1, 0));
    let loads = loads(game.group(blue));
    (game, blue, loads)
}

fn loads(group: Group<'_>) -> Vec<u16> {
    let mut loads: Vec<_> = group.members().map(|member| member.ammunition()).collect();
    loads.sort_unstable();
    loads
}

#[test]
fn fights_spend_no_ammunition_by_default() {
    let (.., mut loads) = after_a_fight(&[]);
    loads.dedup();
    assert_eq!(loads, [30, 210]);
}

#[test]
fn ammunition_is_spent_and_stays_uneven_if_the_scenario_forbids_pooling() {
    let (.., loads) =
        after_a_fight(&["world.supplies.ammunition=true", "world.supplies.pooling=never"]);
    assert!(loads[0] < 30 && loads[3] <= 30 && (100..210).contains(&loads[4]), "{loads:?}");
}

#[test]
fn ammunition_is_pooled_after_a_fight_and_refilled_at_a_site() {
    let (mut game, blue, pooled) = after_a_fight(&["world.supplies.ammunition=true"]);
    let (least, most) = (pooled[0], *pooled.last().unwrap());
    assert!(least > 30 && most < 210 && most - least <= 12, "{pooled:?}");
    game.send(blue, [1000.0, 3000.0]);
    game.skip(Span::from_hours(1));
    assert_eq!(loads(game.group(blue))[0], 210);
}

#[test]
fn a_crew_whose_fuel_runs_out_finishes_the_way_on_foot() {
    let mut game = Game::new(war(field(), &["world.supplies.fuel=true"]));
    let crew = game.put("tank", "blue", [1000.0, 1000.0]);
    let tank = game.group(crew).vehicles().next().unwrap().id();
    game.runtime.edit().set_fuel(tank, 0.005).unwrap();
    game.send(crew, [4000.0, 1000.0]);
    game.skip(Span::from_hours(1));
    assert!(game.runtime.world().place_of(tank).unwrap().distance([3000.0, 1000.0].into()) < 1.0);
    assert_eq!(game.group(crew).place(), [4000.0, 1000.0].into());
}
