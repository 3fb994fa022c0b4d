//! Sites' people and their attitudes.

use alife_world::record::Remap;
use alife_world::*;

use crate::scene::*;

fn town_of(population: u32) -> World {
    plain_with(|definition| {
        definition.sites[0].population = population;
        definition.sites[0].attitudes.insert("red".into(), -0.25);
    })
}

fn population(world: &World) -> u32 {
    world.site(world.mill()).unwrap().population()
}

#[test]
fn those_who_are_drawn_out_come_back_with_their_goods_and_the_dead_do_not() {
    let mut world = town_of(10);
    let mill = world.mill();
    let group =
        world.edit().draw_people(mill, NewGroup::new("civilians", "blue", east(0.0))).unwrap();
    assert_eq!((population(&world), world.ledger().created_by(Source::Population)), (6, 4));
    let members: Vec<_> = world.group(group).unwrap().members().map(Member::id).collect();
    world.edit().kill(members[0], None).unwrap();
    world.edit().add_goods(members[1], "bread", 3).unwrap();
    world.edit().add_goods(group, "bread", 4).unwrap();

    world.edit().return_people(group, mill).unwrap();
    assert_eq!((population(&world), world.ledger().removed_by(Sink::Population)), (9, 3));
    assert_eq!((world.goods_count(mill, "bread"), world.goods_total("bread").destroyed), (7, 0));
    world.audit().unwrap();
}

#[test]
fn a_draw_or_a_return_that_is_refused_changes_nothing() {
    let mut world = town_of(5);
    let (mill, four) = (world.mill(), NewGroup::new("civilians", "blue", east(0.0)));
    let twice = vec![Command::draw_people(mill, four.clone()); 2];
    assert!(world.edit().apply_all(twice).unwrap_err().to_string().contains("too few people"));
    assert_eq!((population(&world), world.groups().count()), (5, 0));

    let named =
        world.edit().draw_people(mill, four.member(NewMember::new("civilian").named("Ida")));
    let refusal = world.edit().return_people(named.unwrap(), mill).unwrap_err();
    assert!(matches!(refusal, Error::Essential(_)));
    assert_eq!((population(&world), world.groups().count()), (4, 1));
    assert!(world.edit().set_attitude(mill, "red", 1.5).is_err());
    assert!(world.edit().set_attitude(mill, "red", f64::NAN).is_err());
    assert!(world.edit().set_population(mill, u32::MAX).is_err());
}

#[test]
fn attitudes_follow_their_sides_through_a_save_that_reorders_them() {
    let mut world = town_of(10);
    let mill = world.mill();
    world.edit().set_attitude(mill, "blue", 0.75).unwrap();
    let reordered = plain_with(|definition| definition.sides.reverse());
    let loaded = reordered.restore(&world.durable_record(), None, &Remap::default()).unwrap();
    let attitude = |side| loaded.site(mill).unwrap().attitude(loaded.side_named(side).unwrap());
    assert_eq!((population(&loaded), attitude("blue"), attitude("red")), (10, 0.75, -0.25));
}
