use crate::TICK;
use crate::island::*;

fn fate(first: Option<u32>, left: Option<u32>, zombie_at: f64) -> Option<Fall> {
    let mut island = Island::new("", 1);
    island.land.people = first;
    island.run_to("1s").land =
        Land { people: left, zombie: Some([zombie_at, 0.0].into()), counted: 0 };
    island.run_to("11s").outbreak.town(0).unwrap().fallen()
}

#[test]
fn a_town_falls_with_under_a_quarter_of_its_people_left() {
    assert_eq!(fate(Some(100), Some(25), 9000.0), None);
    assert_eq!(fate(Some(100), Some(24), 9000.0), Some(Fall::Depopulated));
}

#[test]
fn a_town_falls_with_under_60_percent_left_and_zombies_within_250_m() {
    assert_eq!(fate(Some(100), Some(60), 0.0), None);
    assert_eq!(fate(Some(100), Some(59), 251.0), None);
    assert_eq!(fate(Some(100), Some(59), 250.0), Some(Fall::Besieged));
}

#[test]
fn a_town_with_no_count_falls_when_zombies_enter() {
    for count in [None, Some(0)] {
        assert_eq!(fate(count, count, 101.0), None);
        assert_eq!(fate(count, count, 100.0), Some(Fall::Entered));
    }
    assert_eq!(
        fate(Some(100), None, 0.0),
        None,
        "a count that is missing for a while fells nothing"
    );
}

#[test]
fn a_town_stays_fallen_and_says_so_once() {
    let mut island = Island::new("", 0);
    let town = Town::new(4, "Mosta", Area::new([0.0, 0.0], 100.0)).with_people(100);
    island.outbreak.add_town(town.clone()).unwrap();
    assert!(
        island.outbreak.add_town(town).unwrap_err().to_string().contains("`Mosta`: another town")
    );
    island.land.people = Some(10);
    island.run_to("20s").land.people = Some(100);
    assert!(matches!(
        island.run_to("1m").events[..],
        [OutbreakEvent::TownFell { town: 4, cause: Fall::Depopulated, .. }]
    ));
    assert_eq!(island.outbreak.town(4).unwrap().fallen(), Some(Fall::Depopulated));
}

#[test]
fn towns_are_counted_a_few_a_tick_and_each_once_an_interval() {
    let mut island = Island::new("", 100);
    assert_eq!(island.run_to("25ms").land.counted, 8);
    assert_eq!(island.run_to("5s").land.counted, 100);
    assert_eq!(island.run_to("10s").land.counted, 200);
}

#[test]
fn an_idle_outbreak_allocates_nothing() {
    let mut island = Island::new("caches.enabled=true caches.towns=any caches.loot=Kit", 5);
    island.die(bitten(Victim::Member(1)));
    island.run_to("10s").players = vec![player(1, 500.0)];
    let Island { outbreak, players, land, .. } = &mut island;
    let counted = allocation_counter::measure(|| {
        (400..4000).for_each(|n| outbreak.advance(Now::after(TICK * n), players, land));
    });
    assert_eq!((counted.count_total, outbreak.caches().len()), (0, 5));
}
