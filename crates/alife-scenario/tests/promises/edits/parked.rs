use alife_runtime::VehicleId;

use super::*;

fn cars(count: u32, x: u32, more: &str) -> String {
    format!("[[parked]]\ncount = {count}\naround = [{x}, 500]\nradius = 100\n{more}\n")
}

/// Four cars, of which play has loaded the last and destroyed the one before.
fn used() -> (Runtime, Vec<VehicleId>) {
    let mut game = playing(&cars(4, 500, ""));
    let ids: Vec<_> = game.world().vehicles().map(|vehicle| vehicle.id()).collect();
    game.edit().add_goods(ids[3], "gold", 1).unwrap();
    game.edit().destroy(ids[2], None).unwrap();
    (game, ids)
}

fn standing(runtime: &Runtime) -> Vec<VehicleId> {
    runtime.world().vehicles().map(|vehicle| vehicle.id()).collect()
}

#[test]
fn a_greater_count_adds_the_difference_and_a_new_lot_is_placed() {
    let (game, ids) = used();
    let (after, loaded) = reload(&game, &(cars(3, 2000, "vehicle = 'truck'") + &cars(6, 500, "")));
    let count = |kind| after.world().vehicles().filter(|it| it.kind().name == kind).count();
    assert_eq!([count("car"), count("truck")], [5, 3]);
    assert!(after.world().contains(ids[0]) && loaded.unapplied.is_empty());
}

#[test]
fn only_unused_vehicles_are_taken_away() {
    let (game, ids) = used();
    let (fewer, loaded) = reload(&game, &cars(3, 500, ""));
    assert_eq!((standing(&fewer), loaded.unapplied), (vec![ids[0], ids[3]], vec![]));
    let (none, loaded) = reload(&game, "");
    assert_eq!(standing(&none), [ids[3]]);
    assert_eq!(named(&loaded.unapplied), ["parked 4 car"]);
}

#[test]
fn a_moved_lot_takes_its_unused_vehicles_along() {
    let (after, loaded) = reload(&used().0, &cars(4, 3000, ""));
    let is_there = |x: f64| after.world().vehicles_within([x, 500.0], 101.0).len();
    assert_eq!([is_there(500.0), is_there(3000.0)], [1, 2]);
    assert_eq!(named(&loaded.unapplied), ["parked 4 car"]);
}

#[test]
fn locking_a_lot_locks_the_vehicles_where_they_stand() {
    let (game, ids) = used();
    let (after, _) = reload(&game, &cars(4, 500, "locked = true"));
    let locked = after.world().vehicles().filter(|it| it.is_locked()).map(|it| it.id());
    assert_eq!(locked.collect::<Vec<_>>(), ids[..2]);
}

#[test]
fn optional_vehicles_that_were_left_out_are_placed_once_an_edit_makes_room() {
    let cars =
        "[[parked]]\ncount = 2\nside = 'red'\naround = [500, 500]\nradius = 10\noptional = true\n";
    let closed = format!("{cars}[[zone]]\nat = [500, 500]\nbans = ['entry']\n");
    let (game, unedited) = reload(&playing(&closed), &closed);
    assert_eq!((game.world().vehicles().count(), unedited.unapplied), (0, vec![]));
    assert_eq!(reload(&game, cars).0.world().vehicles().count(), 2);
    assert_eq!(named(&reload(&game, "").1.unapplied), NONE);
}
