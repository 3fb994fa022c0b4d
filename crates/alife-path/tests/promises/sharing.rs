use alife_path::{
    BLOCKED, Cell, Error, Hierarchy, NoOverlay, Quality, Query, Search, SharedSearch,
};
use alife_testkit::seeded;
use proptest::prelude::*;

use crate::ground::*;

/// The whole way from a start, taken so many steps at a time.
fn walked(map: &Hierarchy, shared: &SharedSearch, start: Cell, steps: usize) -> Vec<Cell> {
    let (mut route, mut next) = (vec![start], Vec::new());
    while route[route.len() - 1] != shared.goal() {
        shared.next_cells(map, route.pop().unwrap(), steps, &mut next).unwrap();
        assert!(next.len() > steps.max(1) || next.last() == Some(&shared.goal()));
        route.extend(&next);
        assert!(route.len() < 20_000, "the way from {start} goes round in circles");
    }
    route
}

fn written(map: &Hierarchy, search: &Search) -> Vec<Cell> {
    let mut cells = search.route().unwrap().cells().to_vec();
    for stretch in search.stretches() {
        assert_eq!(cells.last(), Some(&stretch.start()));
        stretch.write(map, &mut cells).unwrap();
        assert_eq!(cells.last(), Some(&stretch.end()));
    }
    cells
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn a_shared_search_takes_everyone_there_who_can_get_there(
        (map, mut dice) in maps(),
        steps in 0..70_usize,
        strength in prop::sample::select(vec![0.0, 0.5, f32::NAN]),
    ) {
        let goal = dice.cell(map.grid());
        let Ok(shared) = SharedSearch::varied(&map, goal, 3, strength) else {
            prop_assert_eq!(map.grid().cost(goal), BLOCKED);
            return Ok(());
        };
        let least = dijkstra(map.grid(), goal);
        let on_corners = |cell: &Cell| cell.x.is_multiple_of(32) && cell.y.is_multiple_of(32);
        for start in cells(map.grid()).step_by(53).chain(cells(map.grid()).filter(on_corners)) {
            let is_taken = shared.next_cells(&map, start, steps, &mut Vec::new()).is_ok();
            prop_assert_eq!(is_taken, least(start).is_some());
            if is_taken {
                let route = walked(&map, &shared, start, steps);
                prop_assert!(route[0] == start && map.grid().route_cost(&route).is_some());
                prop_assert_eq!(route, walked(&map, &shared, start, usize::MAX));
            }
        }
    }

    #[test]
    fn stretches_make_a_legal_route_however_the_search_is_sliced((map, mut dice) in maps()) {
        let (mut whole, mut sliced) = (Search::new(), Search::new());
        for _ in 0..10 {
            let (start, goal) = (dice.cell(map.grid()), dice.cell(map.grid()));
            let query = Query::new(start, goal).in_stretches();
            prop_assert_eq!(whole.find(&map, query).is_ok(), map.connected(start, goal));
            if sliced.start(&map, query).is_err() {
                continue;
            }
            while !sliced.advance(&map, &NoOverlay, 5).unwrap().finished {}
            let route = written(&map, &whole);
            prop_assert_eq!((route[0], route[route.len() - 1]), (start, goal));
            prop_assert!(map.grid().route_cost(&route).is_some());
            prop_assert_eq!((written(&map, &sliced), sliced.work()), (route.clone(), whole.work()));

            let mut back = vec![goal];
            for stretch in whole.stretches().iter().rev() {
                stretch.reversed().write(&map, &mut back).unwrap();
            }
            prop_assert!(whole.stretches().is_empty() || back.iter().rev().eq(&route));
        }
    }
}

#[test]
fn shared_routes_and_stretches_cost_a_few_percent_over() {
    let (map, goal) = (Hierarchy::build(hills(300), Quality::Balanced), Cell::new(212, 120));
    let (shared, least) = (SharedSearch::new(&map, goal).unwrap(), dijkstra(map.grid(), goal));
    let (mut search, mut totals) = (Search::new(), [0.0; 3]);
    for start in cells(map.grid()).step_by(499) {
        search.find(&map, Query::new(start, goal).in_stretches()).unwrap();
        totals[0] += map.grid().route_cost(&walked(&map, &shared, start, 50)).unwrap();
        totals[1] += map.grid().route_cost(&written(&map, &search)).unwrap();
        totals[2] += least(start).unwrap();
    }
    assert!(totals[0] < 1.03 * totals[2] && totals[1] < 1.07 * totals[2], "{totals:?}");
}

#[test]
fn shared_searches_with_other_seeds_go_other_ways() {
    let map = Hierarchy::build(plain(300, 300), Quality::Balanced);
    let way = |seed, strength| {
        let shared = SharedSearch::varied(&map, Cell::new(290, 200), seed, strength).unwrap();
        walked(&map, &shared, Cell::new(4, 60), 50)
    };
    assert_eq!(way(1, 0.0), way(2, 0.0));
    assert_eq!(way(1, 0.5), way(1, 0.5));
    assert_ne!(way(1, 0.5), way(2, 0.5));
}

#[test]
fn bad_ends_and_an_edited_hierarchy_are_refused() {
    let mut map = Hierarchy::build(plain(200, 40), Quality::Balanced);
    let (start, goal, outside) = (Cell::new(3, 20), Cell::new(190, 20), Cell::new(200, 0));
    let (shared, mut search) = (SharedSearch::new(&map, goal).unwrap(), Search::new());
    let mut cells = vec![start];
    assert!(matches!(SharedSearch::new(&map, outside), Err(Error::Outside { .. })));
    assert!(matches!(shared.next_cells(&map, outside, 9, &mut cells), Err(Error::Outside { .. })));

    search.find(&map, Query::new(start, goal).in_stretches()).unwrap();
    let wall: Vec<_> = (0..40).map(|y| (Cell::new(20, y), BLOCKED)).collect();
    map.edit(&wall).unwrap();
    assert_eq!(shared.next_cells(&map, start, 9, &mut cells), Err(Error::Outdated));
    assert_eq!(search.stretches()[0].write(&map, &mut cells), Err(Error::Outdated));
    let tiny = Hierarchy::build(plain(3, 3), Quality::Balanced);
    assert!(search.stretches().iter().all(|it| it.write(&tiny, &mut cells).is_err()));
    assert_eq!(cells, [start]);
    assert_eq!(SharedSearch::new(&map, wall[0].0).unwrap_err(), Error::GoalBlocked(wall[0].0));
}
