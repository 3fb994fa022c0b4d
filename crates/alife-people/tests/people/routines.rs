//! Groups with a timetable.

use alife_people::{RoutineChanged, RoutineStage, SetHome, Timetable};
use alife_runtime::behaviour::{Change, Edit, Shape};
use alife_runtime::world::{Stimulus, StimulusKind};
use alife_runtime::*;

use crate::game::*;

fn shot(game: &mut Game, at: [f64; 2]) {
    game.runtime.edit().stimulate(Stimulus::new(StimulusKind::Gunfire, at, 1000.0)).unwrap();
}

#[test]
fn a_group_is_at_each_entry_by_its_time_through_doors_too() {
    for rate in ["1", "4"] {
        let mut game = Game::new(0);
        game.runtime.set("world.calendar.rate", rate).unwrap();
        let miller = game.put_miller();
        for _day in 0..3 {
            for (hour, place) in
                [(4, "home"), (8, "Mill"), (14, "Mill"), (18, "The Swan"), (22, "home")]
            {
                game.until(hour, 0);
                assert_eq!(game.whereabouts(miller), place, "at {hour}:00, at a rate of {rate}");
                assert_eq!(game.routine(miller).stage, RoutineStage::There);
            }
        }
        let doings: Vec<String> =
            game.news::<RoutineChanged>().into_iter().map(|it| it.doing).collect();
        assert_eq!(doings.len(), 10);
        assert_eq!(doings[..4], ["sleeping", "working", "drinking", "sleeping"]);
    }
}

#[test]
fn a_new_group_and_a_turned_calendar_put_it_straight_where_it_should_be() {
    let mut game = Game::new(0);
    game.until(12, 0);
    let miller = game.put_miller();
    game.seconds(2);
    assert_eq!((game.whereabouts(miller), game.routine(miller).home), ("Mill", HOME.into()));
    game.runtime.edit().set_time_of_day(Span::from_hours(19)).unwrap();
    game.seconds(3);
    assert_eq!(game.whereabouts(miller), "The Swan");
    let explanation = game.runtime.explain(miller).unwrap().to_string();
    assert!(explanation.contains("drinking in The Swan"), "{explanation}");
}

#[test]
fn a_real_group_is_told_to_walk_when_the_calendar_is_turned() {
    let mut game = Game::new(0);
    let miller = game.put_miller();
    game.stand_at([1000.0, 700.0]);
    game.minutes(1);
    game.runtime.edit().set_time_of_day(Span::from_hours(12)).unwrap();
    game.seconds(5);
    let group = game.world().group(miller).unwrap();
    assert!(group.is_real() && group.place().distance(HOME.into()) < 50.0);
    assert!(group.goal().unwrap().distance(MILL.into()) < 30.0);
}

#[test]
fn it_runs_from_gunfire_comes_back_and_catches_up_with_its_day() {
    let mut game = Game::new(0);
    let miller = game.put_miller();
    game.until(10, 0);
    let danger = [1000.0, 2900.0];
    shot(&mut game, danger);
    game.minutes(5);
    assert_eq!(game.routine(miller).stage, RoutineStage::Hiding);
    // Its home lies beyond the danger, so it runs the other way.
    assert!(game.place(miller).point.y > 3300.0);
    game.minutes(15);
    assert_eq!(game.whereabouts(miller), "Mill");

    game.runtime.set("people.hides_for", "10h").unwrap();
    shot(&mut game, [1000.0, 3100.0]);
    game.until(19, 0);
    assert_eq!(game.whereabouts(miller), "home");
    game.until(21, 0);
    assert_eq!(game.whereabouts(miller), "The Swan");
}

#[test]
fn guards_stand_their_ground() {
    let mut guard = miller();
    guard.flees = false;
    let mut game = Game::of(builder(0, vec![guard]));
    let guard = game.put_miller();
    game.until(10, 0);
    let post = game.place(guard);
    shot(&mut game, [1000.0, 2900.0]);
    game.minutes(5);
    assert_eq!(game.place(guard), post);
}

#[test]
fn the_host_can_borrow_a_group_move_its_home_and_take_its_timetable_away() {
    let mut game = Game::new(0);
    let miller = game.put_miller();
    game.until(9, 0);
    game.runtime.edit().order(miller, Order::move_to([3000.0, 3000.0])).unwrap();
    game.minutes(15);
    assert_eq!(game.routine(miller).stage, RoutineStage::Away);
    assert!(game.place(miller).point.x > 2000.0);
    game.minutes(45);
    assert_eq!(game.whereabouts(miller), "Mill");

    game.runtime.tell("people", SetHome::new(miller, [1500.0, 1500.0])).unwrap();
    game.until(23, 0);
    assert_eq!(game.place(miller), [1500.0, 1500.0].into());

    game.runtime.edit().set_role(miller, None).unwrap();
    game.until(9, 0);
    assert_eq!(game.place(miller), [1500.0, 1500.0].into());
    assert_eq!(game.world().group(miller).unwrap().orders().count(), 0);
    let refusal = game.runtime.tell("people", SetHome::new(miller, HOME)).unwrap_err();
    assert!(refusal.to_string().contains("has no timetable"));
}

#[test]
fn one_that_is_walled_out_stays_at_home_and_goes_once_the_way_is_open() {
    let mut game = Game::new(0);
    let miller = game.put_miller();
    let circle = Shape::circle(MILL, 300.0);
    game.runtime.edit_terrain(Edit::new(MapId::FIRST, Change::Block, circle.clone())).unwrap();
    game.until(10, 0);
    assert_eq!(game.whereabouts(miller), "home");
    assert_eq!(game.routine(miller).stage, RoutineStage::HeldUp);
    game.runtime.edit_terrain(Edit::new(MapId::FIRST, Change::Clear, circle)).unwrap();
    game.until(11, 0);
    assert_eq!(game.whereabouts(miller), "Mill");
}

#[test]
fn a_timetable_that_cannot_be_followed_is_refused() {
    let noon = Span::from_hours(12);
    let cases = [
        (vec![Timetable::new("idle")], "needs 1 to 96 entries"),
        (vec![miller().entry(Span::from_hours(8), "home", "")], "two entries from 8h"),
        (vec![miller().entry(Span::from_hours(25), "home", "")], "over 24h"),
        (vec![miller().entry(noon, " ", "")], "needs an `at`"),
        (vec![miller(), miller()], "there is already a timetable `miller`"),
    ];
    for (timetables, cause) in cases {
        let error = builder(0, timetables).build().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
