use std::collections::BTreeSet;

use alife_path::{Cell, CostGrid, Hierarchy, Patch, Quality, Query, Search};
use alife_testkit::seeded;
use proptest::prelude::*;

use crate::ground::*;

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_overlay_makes_a_route_illegal_or_loses_one((map, mut dice) in maps()) {
        let factors = [1.0, 5.0, 0.0, -3.0, 1e30, f32::NAN, f32::INFINITY];
        let overlay = |at: Patch| factors[(at.x * 3 + at.y * at.x) as usize % factors.len()];
        let mut search = Search::new();
        for strength in factors {
            let (start, goal) = (dice.cell(map.grid()), dice.cell(map.grid()));
            let found = search.find_with(&map, &overlay, Query::new(start, goal).varied(1, strength));
            prop_assert_eq!(found.is_ok(), map.connected(start, goal));
            if let Ok(cells) = found.map(|route| route.cells()) {
                prop_assert_eq!((cells[0], cells[cells.len() - 1]), (start, goal));
                prop_assert!(map.grid().route_cost(cells).is_some());
            }
        }
    }
}

#[test]
fn long_routes_keep_out_of_marked_ground() {
    let mut search = Search::new();
    for quality in QUALITIES {
        let map = Hierarchy::build(plain(260, 200), quality);
        for (x, y) in (10..18).flat_map(|x| (9..13).map(move |y| (x, y))) {
            let marked = |patch: Patch| patch.x.abs_diff(x) <= 1 && patch.y.abs_diff(y) <= 1;
            let overlay = |patch| if marked(patch) { 5.0 } else { 1.0 };
            let query = Query::new(Cell::new(5, 8 * y + 4), Cell::new(250, 8 * y + 4));
            // A route may skirt the mark along its outermost cells.
            let deep =
                |c: &&Cell| marked(Patch::of(**c)) && marked(Patch::of(Cell::new(c.x, c.y - 1)));
            let inside = |cells: &[Cell]| cells.iter().filter(|c| c.y > 0).filter(deep).count();
            assert!(inside(search.find(&map, query).unwrap().cells()) >= 16);
            let kept_out = inside(search.find_with(&map, &overlay, query).unwrap().cells());
            assert!(kept_out <= 6, "{kept_out} cells in the mark at {x}, {y} on {quality:?}");
        }
    }
}

#[test]
fn short_and_exact_routes_are_the_cheapest_under_the_overlay() {
    let (grid, mut search, mut dice) = (hills(90), Search::new(), Dice(2));
    let factor = |patch: Patch| 1 + ((patch.x * 5 + patch.y * 3) % 7 / 3 * 2) as u16;
    let seeming =
        CostGrid::from_fn(90, 90, |cell| grid.cost(cell) * factor(Patch::of(cell))).unwrap();
    let (map, start) = (Hierarchy::build(grid, Quality::Balanced), Cell::new(44, 37));
    let least = dijkstra(&seeming, start);
    for _ in 0..40 {
        let (near, far) =
            (Cell::new(30 + dice.below(28), 23 + dice.below(28)), dice.cell(&seeming));
        for (goal, query) in
            [(near, Query::new(start, near)), (far, Query::new(start, far).exact())]
        {
            let route = search.find_with(&map, &|patch| f32::from(factor(patch)), query).unwrap();
            let found = seeming.route_cost(route.cells()).unwrap();
            assert!((found - least(goal).unwrap()).abs() < 1e-3);
        }
    }
}

#[test]
fn an_overlay_of_ones_changes_nothing() {
    let (map, mut dice) = (Hierarchy::build(hills(200), Quality::Balanced), Dice(4));
    let (mut bare, mut covered) = (Search::new(), Search::new());
    for _ in 0..50 {
        let query = Query::new(dice.cell(map.grid()), dice.cell(map.grid()));
        assert_eq!(bare.find(&map, query), covered.find_with(&map, &|_| 1.0, query));
    }
}

#[test]
fn seeds_send_travellers_by_different_ways_at_little_cost() {
    let (map, mut search) = (Hierarchy::build(plain(300, 300), Quality::Balanced), Search::new());
    for (goal, at_least) in [(Cell::new(290, 170), 10), (Cell::new(19, 14), 3)] {
        let query = Query::new(Cell::new(4, 6), goal);
        let least = search.find(&map, query.exact()).unwrap().length();
        let mut ways = BTreeSet::new();
        for seed in 0..20 {
            let route = search.find(&map, query.varied(seed, 0.3)).unwrap();
            assert!(route.length() < 1.2 * least);
            assert_eq!(Ok(route), Search::new().find(&map, query.varied(seed, 0.3)));
            ways.insert(route.cells().to_vec());
        }
        assert!(ways.len() >= at_least, "{} ways to {goal}", ways.len());
    }
}
