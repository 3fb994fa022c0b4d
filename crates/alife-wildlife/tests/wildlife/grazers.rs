//! Forage, and the herds that live on it.

use alife_runtime::terrain::{Area, Cover, River};
use alife_runtime::world::{Sides, Source, Stimulus, StimulusKind};
use alife_runtime::*;
use alife_wildlife::{Born, DiedOut, Starved};

use crate::game::{Game, deer, plain, tuned};

fn strip(cover: Cover, west: f64, east: f64) -> Area {
    Area::new(cover, [[west, 0.0], [east, 0.0], [east, 3000.0], [west, 3000.0]])
}

#[test]
fn forage_follows_the_ground() {
    let terrain = Terrain::flat(4000.0, 3000.0)
        .area(strip(Cover::Woods, 1000.0, 2000.0))
        .area(strip(Cover::Water, 2000.0, 3000.0))
        .area(strip(Cover::Buildings, 3000.0, 4000.0));
    let game = Game::new(terrain.build().unwrap(), &[deer()]);
    let yields = |east| {
        let forage = game.forage([east, 1500.0], 0.0);
        [forage.grass, forage.browse].map(|it| (it.daily_yield * 16.0).round())
    };
    assert_eq!(
        [500.0, 1500.0, 2500.0, 3500.0].map(yields),
        [[24.0, 6.0], [6.0, 24.0], [0.0; 2], [0.0; 2]]
    );
}

#[test]
fn grazed_ground_grows_back() {
    let mut game = Game::new(plain(1000.0), &[deer()]);
    let herd = game.put("deer", [500.0, 500.0]);
    let lack = |game: &Game| {
        let grass = game.forage([500.0, 500.0], 1000.0).grass;
        grass.capacity - grass.standing
    };
    assert_eq!(lack(&game), 0.0);
    game.hours(4);
    game.runtime.edit().remove_group(herd, world::Sink::Deleted).unwrap();
    let eaten = lack(&game);
    assert!(eaten > 0.5, "{eaten}");
    game.days(2);
    assert!((lack(&game) / eaten - 0.368).abs() < 0.01);
}

#[test]
fn herds_level_off_at_what_the_forage_bears() {
    for (forage, appetite, herds) in [("30", "1", 3), ("15", "1", 40), ("60", "4", 4)] {
        let mut game = Game::new(plain(3000.0), &[tuned(deer(), &[("appetite", appetite)])]);
        game.runtime.set("wildlife.forage", forage).unwrap();
        game.spread("deer", herds);
        let bears = 9.0 * forage.parse::<f64>().unwrap() / appetite.parse::<f64>().unwrap();
        game.days(20);
        for _ in 0..5 {
            game.days(1);
            let share = game.animals("deer") as f64 / bears;
            assert!((0.75..1.25).contains(&share), "{share} with forage {forage}");
        }
    }
}

#[test]
fn births_are_in_the_ledger_and_herds_split_as_they_grow() {
    let mut game = Game::new(plain(4000.0), &[deer()]);
    game.put("deer", [2000.0, 2000.0]);
    game.days(6);
    let announced: u32 = game.news::<Born>().iter().map(|born| born.count).sum();
    let (ledger, population) = (game.world().ledger(), game.population("deer"));
    assert_eq!([u64::from(announced), population.born], [ledger.created_by(Source::Born); 2]);
    assert_eq!(
        8 + population.born - population.died_of_age,
        game.world().census(Sides::ALL).members
    );
    assert!(population.herds >= 3, "{population:?}");
    assert!(game.herds("deer").iter().all(|herd| herd.size() < 20));
    assert_eq!(game.runtime.counters().commands_refused, 0);
}

#[test]
fn small_herds_merge_but_one_with_a_key_lasts() {
    let mut game = Game::new(plain(1000.0), &[tuned(deer(), &[("births", "0")])]);
    for (east, key) in [(200.0, None), (500.0, Some("white")), (800.0, None)] {
        let mut pair = NewGroup::new("deer", "animals", [east, 500.0]);
        (pair.members, pair.key) = (vec![NewMember::new("deer"); 2], key.map(Into::into));
        game.runtime.edit().add_group(pair).unwrap();
    }
    game.until(12, |game| game.herds("deer").len() == 1);
    assert_eq!(game.animals("deer"), 6);
    assert!(game.world().by_key("white").is_some());
}

#[test]
fn with_no_food_a_herd_starves() {
    let mut game = Game::new(plain(2000.0), &[deer()]);
    game.runtime.set("wildlife.forage", "0").unwrap();
    game.spread("deer", 10);
    game.hours(12);
    assert_eq!(game.population("deer").starved, 0);
    game.hours(48);
    assert!((20..60).contains(&game.animals("deer")), "{}", game.animals("deer"));
    game.until(200, |game| !game.news::<DiedOut>().is_empty());
    let announced: u32 = game.news::<Starved>().iter().map(|it| it.count).sum();
    assert_eq!((game.animals("deer"), game.population("deer").starved), (0, announced.into()));
}

#[test]
fn a_sleeping_herd_costs_nothing() {
    let mut game = Game::new(plain(3000.0), &[deer()]);
    let herd = game.put("deer", [1500.0, 1500.0]);
    game.spread("deer", 10);
    // The world starts at eight in the morning.
    game.hours(14);
    let work = |game: &Game| {
        let counters = game.runtime.counters();
        (game.counter("reviews"), counters.world.legs, counters.routes.work, game.place(herd))
    };
    let before = work(&game);
    assert!(game.doing(herd).starts_with("sleeping"));
    game.minutes(6 * 60 + 55);
    assert_eq!(work(&game), before);
    game.hours(1);
    assert!(game.counter("reviews") >= before.0 + 11 && !game.doing(herd).starts_with("sleeping"));
}

#[test]
fn the_calendars_rate_does_not_change_how_fast_herds_grow() {
    let grown = |rate| {
        let mut game =
            Game::new(plain(6000.0), &[tuned(deer(), &[("wakes", "20h"), ("sleeps", "4h")])]);
        game.runtime.set("world.calendar.rate", rate).unwrap();
        game.spread("deer", 10);
        game.days(3);
        game.animals("deer")
    };
    let sizes = ["0", "1", "6", "1000"].map(grown);
    assert!(sizes.iter().all(|size| (150..240).contains(size)), "{sizes:?}");
}

#[test]
fn a_herd_drinks_each_day_and_keeps_to_its_bank() {
    let river = River::new(30.0, 3.0, [[900.0, 0.0], [900.0, 3000.0]]);
    let mut game =
        Game::new(Terrain::flat(2000.0, 3000.0).river(river).build().unwrap(), &[deer()]);
    let herd = game.put("deer", [300.0, 1500.0]);
    for _ in 0..2 {
        game.until(36, |game| game.doing(herd).starts_with("going to drink"));
        game.until(1, |game| (865.0..885.0).contains(&game.place(herd).x));
        game.hours(1);
    }
    assert!(game.herds("deer").iter().all(|herd| herd.place().point.x < 885.0));
}

#[test]
fn herds_keep_to_their_habitat() {
    let share_in_woods = |habitat| {
        let terrain = Terrain::flat(2000.0, 3000.0).area(strip(Cover::Woods, 1000.0, 2000.0));
        let species = tuned(deer(), &[("habitat", habitat), ("births", "0")]);
        let mut game = Game::new(terrain.build().unwrap(), &[species]);
        (0..4).for_each(|number| _ = game.put("deer", [1000.0, 600.0 * f64::from(number + 1)]));
        let mut in_woods = 0;
        for _ in 0..48 {
            game.hours(1);
            in_woods += game.herds("deer").iter().filter(|it| it.place().point.x > 1000.0).count();
        }
        in_woods as f64 / (48.0 * 4.0)
    };
    let [open, woods] = ["open", "woods"].map(share_in_woods);
    assert!(open < 0.25 && woods > 0.75, "{open} {woods}");
}

#[test]
fn a_shot_sends_near_herds_running_even_from_their_sleep() {
    let mut game = Game::new(plain(5000.0), &[deer()]);
    let herds = [game.put("deer", [1500.0, 1500.0]), game.put("deer", [4500.0, 4500.0])];
    game.runtime.edit().set_time_of_day(Span::from_hours(23)).unwrap();
    game.minutes(5);
    let shot = Stimulus::new(StimulusKind::Gunfire, [1400.0, 1500.0], 1500.0);
    game.runtime.edit().stimulate(shot).unwrap();
    game.minutes(15);
    assert!(game.place(herds[0]).distance(Point::new(1900.0, 1500.0)) < 1.0);
    assert_eq!(game.place(herds[1]), Point::new(4500.0, 4500.0));
    assert!(game.doing(herds[0]).starts_with("sleeping"));
}

#[test]
fn a_species_stops_breeding_at_its_most() {
    let mut game = Game::new(plain(4000.0), &[tuned(deer(), &[("most", "50"), ("births", "4")])]);
    game.spread("deer", 4);
    for _ in 0..48 {
        game.hours(1);
        assert!(game.animals("deer") <= 50);
    }
    assert!(game.animals("deer") >= 40);
}
