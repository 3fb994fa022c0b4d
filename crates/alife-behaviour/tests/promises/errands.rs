//! An errand is reconsidered when its reason goes, and a failure is not simply repeated.

use alife_behaviour::Errand;
use alife_world::*;

use crate::field::*;

fn failures(field: &Field) -> usize {
    let failed =
        |event: &&Event| matches!(event, Event::OrderEnded { outcome: Outcome::Failed(_), .. });
    field.log.iter().filter(failed).count()
}

#[test]
fn goods_are_not_carried_into_a_depot_that_is_lost() {
    let losses: [fn(&mut World, SiteId); 3] = [
        |world, depot| world.edit().set_owner(depot, Some("red")).unwrap(),
        |world, depot| world.edit().set_owner(depot, None).unwrap(),
        |world, depot| world.edit().remove_site(depot).unwrap(),
    ];
    for lose in losses {
        let sites = [site("depot", 6000.0).owner("blue"), site("home", 1500.0).owner("blue")];
        let mut field = Field::new(&sites);
        let (team, depot) = (field.squad("blue", "scavenge", 4000.0), field.site("depot"));
        field.world.edit().add_goods(team, "supplies", 20).unwrap();
        field.until(team, Errand::Stow(depot), 5);
        field.run(60);
        lose(&mut field.world, depot);
        field.until(team, Errand::Stow(field.site("home")), 1);
    }
}

#[test]
fn a_looter_turns_away_from_a_stash_that_is_emptied_or_becomes_a_friends() {
    let changes: [fn(&mut World, SiteId); 2] = [
        |world, stash| world.edit().add_goods(stash, "supplies", -9).unwrap(),
        |world, _| world.edit().set_relation("blue", "red", 1.0).unwrap(),
    ];
    for change in changes {
        let mut field = Field::still(&[stocked(site("stash", 6000.0).owner("red"), 9)]);
        let (team, stash) = (field.squad("blue", "scavenge", 4000.0), field.site("stash"));
        field.until(team, Errand::Loot(stash), 5);
        field.run(60);
        change(&mut field.world, stash);
        field.until(team, Errand::Rest, 1);
    }
}

#[test]
fn an_attack_is_called_off_when_its_target_changes_sides() {
    let mut field = Field::new(&[]).with("roam.enabled", "false");
    let prey = field.add("sentry", "red", "", 1300.0);
    let hunter = field.squad("blue", "hunt", 1000.0);
    field.until(hunter, Errand::Attack(prey.into()), 6);
    field.run(10);
    field.world.edit().set_faction(prey, "militia").unwrap();
    field.until(hunter, Errand::Rest, 6);
}

#[test]
fn the_crew_of_a_broken_aircraft_walks_on() {
    let mut field = Field::new(&[site("goal", 3000.0).owner("blue")]);
    let crew = field.add("helicopter", "red", "advance", 1000.0);
    let craft = field.world.group(crew).unwrap().vehicles().next().unwrap().id();
    field.world.edit().set_damage(craft, Part::Engine, 1.0).unwrap();
    field.run(3600);
    assert_eq!((field.owner("goal"), failures(&field)), ("red", 1));
}

#[test]
fn a_stranded_crew_that_cannot_get_out_waits_until_it_is_mended() {
    let mut field = Field::new(&[site("goal", 3000.0).owner("blue")]);
    field.ground.wet_until = Some(2000.0);
    let crew = field.add("helicopter", "red", "advance", 1000.0);
    let craft = field.world.group(crew).unwrap().vehicles().next().unwrap().id();
    field.world.edit().set_damage(craft, Part::Mobility, 1.0).unwrap();
    field.run(6 * 3600);
    assert_eq!((field.place(crew), failures(&field)), (at(1000.0), 1));
    field.world.edit().set_damage(craft, Part::Mobility, 0.0).unwrap();
    field.until(crew, Errand::Advance(field.site("goal")), 125);
}

#[test]
fn a_group_waits_longer_after_each_failure_in_a_row() {
    // The world has no way between maps, though the senses say that there is one.
    let mut cellar = SiteDefinition::new("cellar", [100.0, 100.0]);
    cellar.map = Some("cellar".into());
    for (role, cellar) in [("advance", cellar.clone()), ("guard", cellar.owner("blue"))] {
        let mut field = Field::new(&[cellar]);
        field.ground.gate = Some((at(1100.0), Place::new(MapId::new(2).unwrap(), [0.0, 0.0])));
        field.squad("blue", role, 1000.0);
        field.run(6 * 3600);
        assert_eq!(failures(&field), 8, "{role}");
    }
}

#[test]
fn nobody_is_sent_into_a_zone_that_is_closed_to_them() {
    let mut field = Field::new(&[site("near", 3000.0), site("far", 6000.0)]);
    field.world.edit().add_zone(Zone::new(at(3000.0), 800.0, [Ban::Entry])).unwrap();
    let group = field.squad("blue", "advance", 1000.0);
    field.until(group, Errand::Advance(field.site("far")), 1);
}

#[test]
fn only_a_rout_is_taken_for_one() {
    let mut field = Field::new(&[site("goal", 9000.0)]);
    let group = field.squad("blue", "advance", 1000.0);
    let advance = Errand::Advance(field.site("goal"));
    field.until(group, advance, 1);
    field.run(1);
    for (reason, errand) in [
        (Diversion::Hunt, advance),
        (Diversion::Withdrawal, Errand::Withdraw),
        (Diversion::Rout, Errand::Flee),
    ] {
        field.world.divert_for(group, Order::move_to(at(500.0)), reason).unwrap();
        field.run(30);
        assert_eq!(field.errand(group), errand);
    }
}
