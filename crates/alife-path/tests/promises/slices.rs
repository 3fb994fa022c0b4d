use alife_path::{BLOCKED, Cell, Error, Hierarchy, NoOverlay, Patch, Quality, Query, Search};
use alife_testkit::seeded;
use proptest::prelude::*;

use crate::ground::*;

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn slices_change_neither_route_nor_work((map, mut dice) in maps(), budget in 1..200_u64) {
        let overlay = |patch: Patch| 1.0 + ((patch.x * 7 + patch.y) % 5 / 3) as f32;
        let mut sliced = Search::new();
        for turn in 0..8 {
            let query = Query::new(dice.cell(map.grid()), dice.cell(map.grid()));
            let query = [query, query.exact(), query.varied(turn, 0.3)][turn as usize % 3];
            let mut whole = Search::new();
            if whole.find_with(&map, &overlay, query).is_err() {
                continue;
            }
            sliced.start(&map, query).unwrap();
            let mut total = 0;
            while sliced.route().is_none() {
                let progress = sliced.advance(&map, &overlay, budget).unwrap();
                prop_assert_eq!(progress.finished, sliced.route().is_some());
                prop_assert!(progress.finished || progress.work >= budget);
                total += progress.work;
            }
            prop_assert_eq!((sliced.route(), total), (whole.route(), whole.work()));
        }
    }
}

fn far_query() -> Query {
    Query::new(Cell::new(3, 5), Cell::new(190, 170))
}

#[test]
fn a_search_is_restored_by_replaying_its_work() {
    let map = Hierarchy::build(hills(200), Quality::Balanced);
    let (mut first, mut restored) = (Search::new(), Search::new());
    first.start(&map, far_query()).unwrap();
    while !first.advance(&map, &NoOverlay, 7).unwrap().finished {
        restored.start(&map, far_query()).unwrap();
        restored.advance(&map, &NoOverlay, first.work()).unwrap();
        assert_eq!(restored.work(), first.work());
    }
    assert!(restored.advance(&map, &NoOverlay, 7).unwrap().finished);
    assert_eq!(restored.route(), first.route());
}

#[test]
fn an_edit_restarts_the_search_under_way() {
    let mut map = Hierarchy::build(hills(200), Quality::Balanced);
    let mut search = Search::new();
    search.start(&map, far_query()).unwrap();
    assert!(!search.advance(&map, &NoOverlay, 150).unwrap().finished);
    let wall: Vec<_> = (1..200).map(|y| (Cell::new(40, y), BLOCKED)).collect();
    map.edit(&wall).unwrap();
    search.advance(&map, &NoOverlay, u64::MAX).unwrap();
    assert_eq!(search.route(), Search::new().find(&map, far_query()).ok());

    search.start(&map, far_query()).unwrap();
    map.edit(&[(Cell::new(40, 0), BLOCKED)]).unwrap();
    assert!(matches!(search.advance(&map, &NoOverlay, 9), Err(Error::Unreachable { .. })));
    assert_eq!(search.route(), None);
}

#[test]
fn scratch_follows_the_search_and_not_the_map() {
    let scratch = |side| {
        let (map, mut search) =
            (Hierarchy::build(plain(side, side), Quality::Balanced), Search::new());
        for goal in [Cell::new(30, 25), Cell::new(70, 45)] {
            search.find(&map, Query::new(Cell::new(20, 20), goal)).unwrap();
        }
        search.memory_bytes()
    };
    assert_eq!(scratch(200), scratch(600));
}

#[test]
fn a_warm_search_needs_no_more_memory() {
    let (map, mut search) = (Hierarchy::build(hills(200), Quality::Balanced), Search::new());
    let mut run = || {
        let mut dice = Dice(3);
        for _ in 0..200 {
            search.find(&map, Query::new(dice.cell(map.grid()), dice.cell(map.grid()))).unwrap();
        }
        search.memory_bytes()
    };
    assert_eq!(run(), run());
}
