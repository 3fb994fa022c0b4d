//! A group looks around, and acts on what it sees itself.

use alife_behaviour::Errand;
use alife_world::*;

use crate::field::{Field, at, site, stocked};

/// A blue roamer that has just arrived at its own inn, near x = 1000, among whatever `fill` adds.
fn arrival<T>(
    others: &[SiteDefinition],
    fill: impl FnOnce(&mut Field, GroupId) -> T,
) -> (Field, GroupId, T) {
    let sites = [&[site("inn", 1000.0).owner("blue")], others].concat();
    let mut field = Field::new(&sites).with("roam.range", "250");
    let group = field.squad("blue", "roam", 800.0);
    field.until(group, Errand::Roam, 1);
    let added = fill(&mut field, group);
    while !field.log.iter().any(|event| matches!(event, Event::Arrived { .. })) {
        field.tick();
    }
    (field, group, added)
}

#[test]
fn on_arriving_a_group_takes_an_unguarded_outpost() {
    let (mut field, group, ()) = arrival(&[site("post", 1600.0).owner("red")], |_, _| ());
    assert_eq!(field.errand(group), Errand::Advance(field.site("post")));
    field.run(600);
    assert_eq!(field.owner("post"), "blue");
}

#[test]
fn an_outpost_that_is_guarded_or_out_of_sight_is_let_be() {
    let post = [site("post", 1600.0).owner("red")];
    let (field, group, _) = arrival(&post, |field, _| field.squad("red", "", 1600.0));
    assert_eq!(field.errand(group), Errand::Rest);
    let (field, group, ()) = arrival(&post, |field, _| field.ground.foggy = true);
    assert_eq!(field.errand(group), Errand::Rest);
}

#[test]
fn on_arriving_a_group_loots_a_stash() {
    let (mut field, group, ()) = arrival(&[stocked(site("cache", 1500.0), 100)], |_, _| ());
    assert_eq!(field.errand(group), Errand::Loot(field.site("cache")));
    field.until(group, Errand::Rest, 600);
    field.tick();
    assert_eq!(field.world.goods_count(group, "supplies"), 40);
}

#[test]
fn on_arriving_a_group_fills_its_sides_stash() {
    let (mut field, group, ()) =
        arrival(&[], |field, g| field.world.edit().add_goods(g, "furs", 7).unwrap());
    field.run(150);
    assert_eq!(
        (
            field.world.goods_count(field.site("inn"), "furs"),
            field.world.goods_count(group, "furs")
        ),
        (7, 0)
    );
}

#[test]
fn on_arriving_a_group_attacks_a_weaker_enemy() {
    let (mut field, group, enemy) = arrival(&[], |field, _| field.add("sentry", "red", "", 1300.0));
    assert_eq!(field.errand(group), Errand::Attack(enemy.into()));
    field.run(300);
    assert!(field.place(group).distance(at(1300.0)) < 50.0);
}

#[test]
fn on_arriving_a_group_avoids_an_enemy_whose_company_makes_it_stronger() {
    let (mut field, group, enemies) = arrival(&[], |field, _| {
        [1250.0, 1260.0, 1270.0].map(|x| field.add("fire-team", "red", "", x))
    });
    assert_eq!(field.errand(group), Errand::Avoid(enemies[0]));
    field.until(group, Errand::Rest, 300);
    assert!(field.place(group).distance(at(1250.0)) > 750.0);
}

#[test]
fn on_arriving_a_group_resupplies() {
    let (mut field, group, ()) = arrival(&[], |field, group| {
        let members: Vec<_> = field.world.group(group).unwrap().members().map(|m| m.id()).collect();
        members.iter().for_each(|member| field.world.edit().set_ammunition(*member, 1).unwrap());
    });
    assert_eq!(field.errand(group), Errand::Resupply(field.site("inn")));
    field.run(150);
    assert!(
        field.world.group(group).unwrap().members().all(|m| m.ammunition() == m.class().ammunition)
    );
}

#[test]
fn a_group_that_sees_nothing_moves_on() {
    let (mut field, group, ()) = arrival(&[], |_, _| ());
    assert_eq!(field.errand(group), Errand::Rest);
    field.until(group, Errand::Roam, 181);
}

#[test]
fn a_players_movement_prompts_the_groups_around_to_look() {
    let mut field = Field::still(&[]);
    let (near, far) = (field.squad("blue", "roam", 1000.0), field.squad("blue", "roam", 9000.0));
    let player = field.player("blue", at(800.0));
    field.run(60);
    let prey = field.add("sentry", "red", "", 1300.0);
    field.add("sentry", "red", "", 9300.0);
    field.run(60);
    assert_eq!(field.errand(near), Errand::Rest);
    field.world.edit().place_player(player, at(950.0)).unwrap();
    field.until(near, Errand::Attack(prey.into()), 3);
    assert_eq!(field.errand(far), Errand::Rest);
}

#[test]
fn a_hostile_player_who_is_seen_is_attacked() {
    let mut field = Field::still(&[]);
    let group = field.squad("blue", "roam", 1000.0);
    let player = field.player("red", at(1500.0));
    field.until(group, Errand::Attack(player.into()), 6);
}
