//! The outbreak, on screen and off.

use alife_runtime::horde::outbreak::Fall;
use alife_runtime::world::{FactionDefinition, Source};
use alife_runtime::*;

use crate::host::{Host, builder};
use crate::reload;

const TOWN: [f64; 2] = [5000.0, 5000.0];

/// Red is the side of the zombies, and `folk` are blue's civilians.
fn island(changes: &[&str]) -> Host {
    let mut folk = FactionDefinition::new("folk", "blue");
    folk.civilian = true;
    let changes = [&["outbreak.factions=red"], changes].concat();
    let builder = builder(Map::open(20_000.0, 20_000.0), &changes).faction(folk);
    Host::new(builder.site(SiteDefinition::new("Mill", TOWN)))
}

fn east(metres: f64) -> [f64; 2] {
    [TOWN[0] + metres, TOWN[1]]
}

fn fall(host: &Host) -> Option<Fall> {
    host.runtime.outbreak().unwrap().towns().next().unwrap().fallen()
}

fn risen(host: &Host) -> u64 {
    host.runtime.world().ledger().created_by(Source::Risen)
}

#[test]
fn off_screen_the_dead_rise_under_the_cap_and_their_town_falls_whatever_the_saves() {
    let [mut host, mut twin] = [(); 2].map(|()| {
        let mut host = island(&["outbreak.max_risen=5", "combat.retreat=false"]);
        (0..3).for_each(|_| _ = host.add("civilians", "folk", TOWN));
        host.add("zombies", "red", east(200.0));
        host
    });
    for _ in 0..300 {
        host.run(1);
        twin.run(1);
        reload(&mut twin.runtime, &LoadOptions::resume());
    }
    assert_eq!((host.runtime.world().ledger().dead(), risen(&host)), (12, 5));
    assert_eq!(host.count(|event| matches!(event, Event::Rose { .. })), 5);
    assert_eq!(fall(&host), Some(Fall::Besieged));
    assert_eq!(host.runtime.state_hash().unwrap(), twin.runtime.state_hash().unwrap());
}

#[test]
fn zombies_of_any_class_have_only_their_bite_and_cannot_hurt_anyone_in_a_vehicle() {
    let losses = |template, bite| {
        let mut host = island(&[bite, "combat.retreat=false"]);
        let living = host.add(template, "blue", TOWN);
        let size = host.members(living).len();
        (0..5).for_each(|_| _ = host.add("rifle-squad", "red", east(100.0)));
        host.run(200);
        size - host.members(living).len()
    };
    assert_eq!(losses("sentry", "outbreak.melee_damage=0.015"), 2);
    assert_eq!(losses("sentry", "outbreak.melee_damage=0"), 0);
    assert_eq!(losses("motorised-squad", "outbreak.melee_damage=0.015"), 0);
}

#[test]
fn a_player_whom_a_zombie_kills_rises_on_the_spot() {
    let mut host = island(&[]);
    let zombies = host.add("zombies", "red", east(50.0));
    let player = host.runtime.edit().join_player("Ann").unwrap();
    let mut observer = Observer::new(ObserverId::new(1).unwrap(), ObserverKind::Foot, TOWN);
    observer.player = Some(player);
    host.runtime.observe(observer).unwrap();
    host.run(40);
    let (_, order) = host.group(zombies).orders().next().unwrap();
    assert_eq!(order.task.subject(), Some(player.into()));
    let killer = Entity::from(host.members(zombies)[0]);
    (0..2).for_each(|_| host.runtime.player_died(player, killer).unwrap());
    host.run(8);
    assert_eq!((risen(&host), host.bodies.len(), host.group(zombies).orders().count()), (1, 13, 0));
}

#[test]
fn a_garrison_chases_soldiers_first_and_goes_back_to_its_post() {
    let mut host = island(&["fights.enabled=false"]);
    let zombies = host.add("zombies", "red", TOWN);
    host.runtime.edit().order(zombies, Order::hold(Span::MAX)).unwrap();
    let prey = [host.add("civilians", "folk", east(-20.0)), host.add("sentry", "blue", east(45.0))];
    host.run(40);
    assert!(host.group(zombies).place().point.x > TOWN[0] + 30.0);
    for group in prey {
        host.runtime.edit().teleport(group, east(3000.0)).unwrap();
    }
    host.run(60);
    assert!(host.group(zombies).place().distance(TOWN.into()) < 1.0);
    let orders: Vec<_> =
        host.group(zombies).orders().map(|(_, order)| order.task.clone()).collect();
    assert_eq!(orders, [Order::hold(Span::MAX).task]);
}

#[test]
fn zombies_at_the_very_edge_of_their_prey_are_not_ordered_after_it_every_second() {
    for metres in [9.99, 10.005, 10.5, 11.005, 30.0] {
        let mut host = island(&["fights.enabled=false"]);
        host.add("zombies", "red", TOWN);
        host.add("sentry", "blue", east(metres));
        host.run(60);
        let ended =
            host.count(|event| matches!(event, Event::World(WorldEvent::OrderEnded { .. })));
        assert!(ended <= 1, "{ended} orders from {metres} m");
    }
}

#[test]
fn passers_by_are_not_a_towns_people_so_it_stands_until_zombies_enter() {
    let mut host = island(&[]);
    let walkers = host.add("civilians", "folk", east(-200.0));
    host.runtime.edit().order(walkers, Order::move_to(east(600.0))).unwrap();
    host.run(600);
    assert_eq!(fall(&host), None);
    host.add("zombies", "red", TOWN);
    host.run(6);
    assert_eq!(fall(&host), Some(Fall::Entered));
}

#[test]
fn a_cache_is_a_site_with_goods_that_outlasts_a_restart_and_moves_once_emptied() {
    let mut host = island(&[
        "outbreak.caches.enabled=true",
        "outbreak.caches.towns=any",
        "outbreak.caches.loot=Tin:10",
        "outbreak.caches.move_delay=1m",
    ]);
    let caches = |host: &Host| -> Vec<_> {
        let (world, is_cache) =
            (host.runtime.world(), |site: &world::Site<'_>| site.kind() == "cache");
        world
            .sites()
            .filter(is_cache)
            .map(|site| (site.id(), world.goods_count(site.id(), "Tin")))
            .collect()
    };
    host.run(5);
    let [(cache, 10)] = caches(&host)[..] else { panic!("{:?}", caches(&host)) };
    host.runtime.edit().add_goods(cache, "Tin", -8).unwrap();
    reload(&mut host.runtime, &LoadOptions::restart());
    host.run(50);
    assert_eq!(caches(&host), [(cache, 2)]);
    host.run(30);
    assert!(matches!(caches(&host)[..], [(other, 10)] if other != cache));
    for wanted in [CacheChange::Emptied, CacheChange::Gone] {
        assert_eq!(
            host.count(|e| matches!(e, Event::Cache { change, .. } if *change == wanted)),
            1
        );
    }
}

#[test]
fn a_restart_from_just_after_a_risen_zombies_death_frees_its_place_under_the_cap() {
    let mut host = island(&["outbreak.max_risen=2", "combat.retreat=false"]);
    host.add("civilians", "folk", TOWN);
    host.add("zombies", "red", east(200.0));
    host.run(300);
    let walking = |host: &Host| host.runtime.outbreak().unwrap().risen().collect::<Vec<_>>();
    let before = walking(&host);
    host.runtime.edit().kill(MemberId::new(before[0]).unwrap(), None).unwrap();
    reload(&mut host.runtime, &LoadOptions::restart());
    assert_eq!(walking(&host), before[1..]);
}

#[test]
fn a_hunt_says_that_it_is_one_and_spares_prey_that_is_down_or_in_a_closed_zone() {
    use alife_runtime::world::{Ban, Diversion, Zone};
    let diversions = |protect: fn(&mut Editor<'_>, MemberId)| {
        let mut host = island(&["fights.enabled=false"]);
        let hero =
            NewGroup::new("sentry", "blue", TOWN).member(NewMember::new("rifleman").named("a"));
        let hero = host.runtime.edit().add_group(hero).unwrap();
        let hero = host.members(hero)[0];
        protect(&mut host.runtime.edit(), hero);
        host.add("zombies", "red", east(80.0));
        host.run(10);
        let reason = |event: &Event| match event {
            Event::World(WorldEvent::Diverted { reason, .. }) => Some(*reason),
            _ => None,
        };
        host.events.iter().filter_map(reason).collect::<Vec<_>>()
    };
    assert_eq!(diversions(|_, _| {}), [Diversion::Hunt]);
    assert_eq!(diversions(|edit, hero| edit.kill(hero, None).unwrap()), []);
    assert_eq!(diversions(|edit, _| _ = edit.add_zone(Zone::new(TOWN, 30.0, [Ban::Entry]))), []);
}

#[test]
fn zombies_whom_zones_keep_from_their_prey_try_ever_more_seldom_until_a_zone_goes() {
    let mut host = island(&["fights.enabled=false"]);
    let (prey, pack) = (host.add("sentry", "blue", TOWN), host.add("zombies", "red", east(80.0)));
    let ring = (0..8).map(|turn| {
        let centre = Point::from(east(80.0)) + Point::from_heading(f64::from(turn) * 45.0) * 30.0;
        host.runtime.edit().add_zone(world::Zone::new(centre, 15.0, [world::Ban::Entry])).unwrap()
    });
    let ring: Vec<_> = ring.collect();
    host.run(600);
    let is_diversion = |event: &Event| matches!(event, Event::World(WorldEvent::Diverted { .. }));
    assert!((5..=10).contains(&host.count(is_diversion)), "{}", host.count(is_diversion));
    ring.into_iter().for_each(|zone| host.runtime.edit().remove_zone(zone).unwrap());
    host.run(100);
    assert!(host.group(pack).place().distance(host.group(prey).place()) < 16.0);
}

#[test]
fn zombies_with_somewhere_to_go_stay_with_their_prey_and_then_go_on() {
    let mut host = island(&["fights.enabled=false"]);
    let (prey, pack) = (host.add("sentry", "blue", TOWN), host.add("zombies", "red", east(80.0)));
    host.runtime.edit().order(pack, Order::move_to(east(400.0))).unwrap();
    host.run(200);
    let is_diversion = |event: &Event| matches!(event, Event::World(WorldEvent::Diverted { .. }));
    assert_eq!(host.count(is_diversion), 2, "a chase, and then a hold");
    host.runtime.edit().teleport(prey, east(-60.0)).unwrap();
    host.run(100);
    assert!(host.group(pack).place().distance(east(-60.0).into()) < 16.0);
    host.runtime.edit().teleport(prey, east(-3000.0)).unwrap();
    host.run(600);
    assert_eq!(host.group(pack).place(), east(400.0).into());
}

#[test]
fn a_resume_is_exact_for_zombies_that_were_added_since_the_last_tick() {
    let hashes = [false, true].map(|reloads| {
        let mut host = island(&[]);
        let packs = [0.0, 600.0, 1200.0].map(|metres| host.add("zombies", "red", east(metres)));
        if reloads {
            reload(&mut host.runtime, &LoadOptions::resume());
        }
        for pack in packs {
            host.runtime.edit().teleport(pack, east(4000.0)).unwrap();
        }
        let before_the_tick = host.runtime.state_hash().unwrap();
        host.tick();
        (before_the_tick, host.runtime.state_hash().unwrap())
    });
    assert_eq!(hashes[0], hashes[1]);
}
