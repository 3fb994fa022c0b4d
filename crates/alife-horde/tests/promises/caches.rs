use std::collections::BTreeSet;

use crate::island::*;
use crate::{assert_about, with};

const STOCKED: &str = "caches.enabled=true caches.towns=any caches.loot=Kit:10";

fn stocked(changes: &str, towns: u64) -> Island {
    Island::new(&format!("{STOCKED} {changes}"), towns)
}

fn towns_with_caches(island: &Island) -> BTreeSet<u64> {
    island.outbreak.caches().iter().map(Cache::town).collect()
}

#[test]
fn there_are_twelve_caches_with_one_a_town_at_most() {
    for (towns, caches) in [(30, 12), (5, 5), (0, 0)] {
        let mut island = stocked("", towns);
        assert_eq!(towns_with_caches(island.run_to("1m")).len(), caches);
        assert_eq!(island.outbreak.caches().len(), caches);
    }
    assert_eq!(stocked("caches.enabled=false", 5).run_to("1m").requests, []);
}

#[test]
fn caches_appear_as_towns_fall() {
    let mut island = stocked("caches.towns=fallen", 5);
    assert_eq!(island.run_to("1m").requests, []);
    island.land.zombie = Some([3000.0, 0.0].into());
    assert_eq!(towns_with_caches(island.run_to("2m")), [3].into());
}

#[test]
fn no_cache_is_hidden_within_300_m_of_a_player() {
    let mut island = stocked("", 3);
    island.players = vec![player(1, 300.0), player(2, 2300.1)];
    assert_eq!(towns_with_caches(island.run_to("1m")), [1, 2].into());
}

#[test]
fn a_cache_is_emptied_below_30_percent() {
    let mut island = stocked("", 1);
    island.run_to("1s").leave_in_cache(3);
    assert!(!island.cache().is_emptied());
    [2, 0, 10].into_iter().for_each(|kits| island.leave_in_cache(kits));
    let id = island.cache().id();
    assert!(matches!(
        island.run_to("2s").events[..],
        [OutbreakEvent::CacheHidden { cache: a, .. }, OutbreakEvent::CacheEmptied { cache: b, .. }]
            if [a, b] == [id; 2]
    ));
}

#[test]
fn an_emptied_cache_moves_to_another_town_after_its_delay() {
    let mut island = stocked("caches.count=1 caches.move_delay=30s", 2);
    for minute in 1..=10 {
        island.run_to(&format!("{minute}m")).leave_in_cache(0);
        let (id, town) = (island.cache().id(), island.cache().town());
        assert_eq!(island.run_to(&format!("{minute}m29s")).cache().id(), id);
        assert_eq!(island.run_to(&format!("{minute}m32s")).cache().town(), 1 - town);
    }
}

#[test]
fn with_no_other_town_it_is_hidden_afresh_in_the_same_one() {
    let mut island = stocked("caches.move_delay=1s", 1);
    island.run_to("1s").leave_in_cache(0);
    assert_eq!(island.run_to("5s").cache().items(), [Item::new("Kit", 10)]);
}

#[test]
fn a_delay_of_0_leaves_it_and_hides_no_new_one() {
    let mut island = stocked("caches.count=1 caches.move_delay=0", 2);
    island.run_to("1s").leave_in_cache(0);
    assert_eq!(island.run_to("1h").requests.len(), 1);
}

#[test]
fn no_cache_is_taken_away_within_300_m_of_a_player() {
    for lose_the_town in [false, true] {
        let mut island = stocked("caches.move_delay=1s", 1);
        let id = island.run_to("1s").cache().id();
        if lose_the_town {
            assert!(island.outbreak.remove_town(0))
        } else {
            island.leave_in_cache(0)
        }
        island.players = vec![player(1, 300.0)];
        assert_eq!(island.run_to("1m").requests.len(), 1);
        island.players = vec![player(1, 301.0)];
        let mut events = island.run_to("61s").events.iter();
        assert!(
            events.any(|it| matches!(*it, OutbreakEvent::CacheGone { cache, .. } if cache == id))
        );
    }
}

#[test]
fn a_cache_is_found_within_12_m_and_marked_by_the_mode() {
    use Marker::{Emptied, Hidden, Stocked};
    for (mode, expected) in [
        ("once-found", [Hidden, Stocked, Emptied, Hidden]),
        ("always", [Stocked, Stocked, Emptied, Hidden]),
        ("never", [Hidden; 4]),
    ] {
        let mut island = stocked(&format!("caches.markers={mode} caches.move_delay=1s"), 1);
        let id = island.run_to("1s").cache().id();
        let shown = |island: &mut Island, x, until| {
            island.players = vec![player(1, x)];
            let last =
                island.run_to(until).requests.iter().rev().find_map(|request| match request {
                    OutbreakRequest::MarkCache { cache, marker, .. } if *cache == id => {
                        Some(*marker)
                    }
                    _ => None,
                });
            last.unwrap_or(Hidden)
        };
        assert_eq!(
            (shown(&mut island, 12.1, "2s"), island.cache().is_found()),
            (expected[0], false)
        );
        assert_eq!(
            (shown(&mut island, 12.0, "3s"), island.cache().is_found()),
            (expected[1], true)
        );
        island.leave_in_cache(0);
        assert_eq!(
            [shown(&mut island, 50.0, "9s"), shown(&mut island, 900.0, "19s")],
            expected[2..]
        );
    }
}

#[test]
fn a_cache_that_is_never_confirmed_is_withdrawn_and_then_given_up() {
    let mut island = stocked("", 1);
    island.obeys = false;
    let id = island.run_to("1s").cache().id();
    let events = &island.run_to("45s").events;
    assert!(matches!(events[..], [OutbreakEvent::CacheAbandoned { cache, .. }] if cache == id));
    let removals =
        island.requests.iter().filter(|r| matches!(r, OutbreakRequest::RemoveCache { .. }));
    assert_eq!(removals.count(), 3);
    assert_ne!(island.cache().id(), id);
}

fn first_caches(changes: &str, goods: &[Goods]) -> Vec<Cache> {
    let changes = format!("caches.enabled=true caches.towns=any {changes}");
    (0..1500)
        .map(|seed| Island::of(&changes, 3, goods.into(), seed).run_to("25ms").cache().clone())
        .collect()
}

fn quantity(cache: &Cache, class: &str) -> u32 {
    cache.items().iter().filter(|item| item.class == class).map(|item| item.quantity).sum()
}

fn goods(faction: &str, gun: &str) -> Goods {
    let mut goods = Goods::new(faction);
    goods.weapons = vec![Weapon::new(gun, &[&format!("{gun}Mag")])];
    (goods.first_aid, goods.food) = (vec!["Kit".into()], vec!["Beans".into()]);
    (goods.water, goods.backpacks) = (vec!["Flask".into()], vec!["Pack".into()]);
    goods
}

#[test]
fn a_list_replaces_the_goods_and_towns_and_quantities_are_rolled_evenly() {
    let caches =
        first_caches("caches.loot=FirstAidKit:2-4,Rifle,Mag:3", &[goods("army", "Carbine")]);
    for n in 0..3 {
        assert_about(caches.iter().filter(|cache| cache.town() == n).count(), 1500, 1.0 / 3.0);
        let kits = caches.iter().filter(|cache| quantity(cache, "FirstAidKit") == 2 + n as u32);
        assert_about(kits.count(), 1500, 1.0 / 3.0);
    }
    assert!(
        caches
            .iter()
            .all(|cache| cache.items()[1..] == [Item::new("Rifle", 1), Item::new("Mag", 3)])
    );
}

#[test]
fn automatic_loot_is_a_gun_or_two_of_a_human_faction_with_magazines_that_fit_and_supplies() {
    let caches = first_caches(
        "",
        &[goods("army", "Rifle"), goods("police", "Pistol"), goods("dead", "Bone")],
    );
    let guns = |cache: &Cache| quantity(cache, "Rifle") + quantity(cache, "Pistol");
    for cache in &caches {
        assert!((1..=2).contains(&guns(cache)) && quantity(cache, "Bone") == 0);
        for gun in ["Rifle", "Pistol"] {
            let count = quantity(cache, gun);
            assert!((3 * count..=6 * count).contains(&quantity(cache, &format!("{gun}Mag"))));
        }
        assert!(["Kit", "Beans", "Flask"].iter().all(|class| quantity(cache, class) > 0));
    }
    assert_about(caches.iter().filter(|cache| guns(cache) == 2).count(), 1500, 0.5);
    assert_about(caches.iter().filter(|cache| quantity(cache, "Rifle") > 0).count(), 1500, 0.5);
    assert_about(caches.iter().filter(|cache| quantity(cache, "Pack") > 0).count(), 1500, 0.25);
}

#[test]
fn a_list_reads_the_same_with_spaces_or_a_typeset_dash() {
    let items = |list| {
        let mut island = stocked("", 1);
        let mut settings = island.outbreak.settings().clone();
        settings.set("caches.loot", list).unwrap();
        island.outbreak.set_settings(settings).unwrap();
        island.run_to("1s").cache().items().to_vec()
    };
    assert_eq!(items(" Kit : 2 - 40 , 30Rnd_mag:3–60,"), items("Kit:2-40,30Rnd_mag:3-60"));
}

#[test]
fn classes_that_the_game_lacks_are_left_out_and_named() {
    let mut settings = with(CacheSettings::default(), "loot=Kit:2-4,Laser:1-1");
    assert_eq!(settings.drop_unknown_loot(|class| class == "Kit"), ["Laser"]);
    assert_eq!(settings.loot, ["Kit:2-4"]);
}
