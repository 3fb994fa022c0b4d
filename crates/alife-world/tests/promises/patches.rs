//! Loading a save under a definition that has changed.

use alife_world::record::Remap;
use alife_world::*;

use crate::scene::*;

fn patched(world: &World, remap: Remap, patch: fn(&mut Definition)) -> Result<World, Error> {
    plain_with(patch).restore(&world.durable_record(), None, &remap)
}

#[test]
fn added_and_reordered_content_just_works() {
    let mut world = plain();
    let crew = world.put("tank", "red", HOME);
    world.edit().set_relation("green", "red", -0.8).unwrap();
    let loaded = patched(&world, Remap::default(), |definition| {
        definition.sides.insert(0, SideDefinition::new("grey").enemy("red"));
        definition.classes.reverse();
        definition.vehicles.reverse();
        definition.templates.insert(0, TemplateDefinition::new("lone", &["rifleman"], &[]));
        definition.maps.push(MapDefinition::new("attic", [9.0; 2]));
        definition.sites.insert(0, SiteDefinition::new("ford", HOME));
    });
    let mut loaded = loaded.unwrap();
    let [red, green, grey] = ["red", "green", "grey"].map(|side| loaded.side_named(side).unwrap());
    let group = loaded.get(crew);
    assert_eq!(
        (group.template(), group.side(), &*group.leader().class().name),
        ("tank", red, "crewman")
    );
    assert_eq!(group.vehicles().next().unwrap().kind().name, "tank");
    assert_eq!([green, grey].map(|side| loaded.relation(side, red)), [-0.8, -1.0]);
    assert_eq!((loaded.mill(), loaded.sites().count()), (world.mill(), 2));
    let lone = loaded.put("lone", "grey", HOME);
    loaded.run(1);
    assert_eq!(loaded.get(crew).contact().map(Group::id), Some(lone));
}

fn rename_much(definition: &mut Definition) {
    definition.sides[2].name = "olive".into();
    definition.maps[1].name = "vault".into();
    definition.sites[0].name = "windmill".into();
    definition.factions.clear();
    definition.classes = vec![ClassDefinition::new("tanker", "rifleman")];
    definition.vehicles = vec![VehicleDefinition::new("panzer", "tank")];
    definition.templates = vec![TemplateDefinition::new("armour", &["tanker"], &["panzer"])];
}

#[test]
fn lost_names_are_all_listed_in_one_error_and_a_remap_carries_them_over() {
    let mut world = plain();
    let crew = world.put("tank", "marines", HOME);
    world.edit().add_zone(Zone::new(HOME, 9.0, [Ban::Spawning]).for_side("green")).unwrap();
    let expected = "the save uses what is no longer defined: class `crewman`, faction `marines`, \
        map `cellar` as map 2, side `green`, site `mill`, template `tank`, vehicle `tank`";
    assert_eq!(patched(&world, Remap::default(), rename_much).unwrap_err().to_string(), expected);

    let renames = [
        ("crewman", "tanker"),
        ("marines", "blue"),
        ("cellar", "vault"),
        ("green", "olive"),
        ("mill", "windmill"),
        // One old name can stand for a template and a vehicle, which need not stay alike.
        ("tank", "armour"),
        ("tank", "panzer"),
    ];
    let remap = renames.iter().fold(Remap::default(), |remap, (old, new)| remap.rename(*old, *new));
    let loaded = patched(&world, remap, rename_much).unwrap();
    assert_eq!((loaded.get(crew).template(), loaded.get(crew).size()), ("armour", 3));
    assert_eq!(loaded.vehicles().next().unwrap().kind().name, "panzer");
    assert!(loaded.sites().map(|site| (site.id(), site.name())).eq([(world.mill(), "windmill")]));
    assert!(loaded.forbids(Ban::Spawning, loaded.side_named("olive").unwrap(), HOME.into()));
}

#[test]
fn a_removed_site_ends_the_orders_to_garrison_it() {
    let mut world = plain();
    let squad = world.blue("sentry");
    world.give(squad, Order::garrison(world.mill()));
    world.run(10);
    let loaded = patched(&world, Remap::default().remove("mill"), |d| d.sites.clear()).unwrap();
    assert_eq!((loaded.sites().count(), loaded.get(squad).activity()), (0, Activity::Idle));
    assert_eq!(loaded.audit(), Ok(()));
}

#[test]
fn a_patch_that_takes_seats_away_throws_nobody_out() {
    let mut world = plain();
    let squad = world.blue("mechanised-squad");
    let fewer = |d: &mut Definition| d.vehicles.iter_mut().for_each(|kind| kind.seats = kind.crew);
    let loaded = patched(&world, Remap::default(), fewer).unwrap();
    assert!(loaded.get(squad).members().all(|member| member.vehicle().is_some()));
}

#[test]
fn two_enemies_remapped_to_one_side_are_not_at_war_with_themselves() {
    let mut world = plain();
    let squad = world.blue("sentry");
    world.put("sentry", "red", HOME);
    let alone = |definition: &mut Definition| definition.sides = vec![SideDefinition::new("blue")];
    let mut loaded = patched(&world, Remap::default().rename("red", "blue"), alone).unwrap();
    loaded.run(1);
    assert!(loaded.get(squad).contact().is_none());
}

#[test]
fn maps_that_changed_places_are_refused_by_name() {
    let refused = patched(&plain(), Remap::default(), |definition| {
        definition.maps.reverse();
        definition.sites[0].map = Some("plain".into());
    });
    assert!(refused.unwrap_err().to_string().contains("map `plain` as map 1"));
}
