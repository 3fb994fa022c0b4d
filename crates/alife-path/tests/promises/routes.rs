use alife_path::{BLOCKED, Cell, CostGrid, Hierarchy, MAX_COST, MAX_SIDE, Quality, Query, Search};
use alife_testkit::seeded;
use proptest::prelude::*;

use crate::ground::*;

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn routes_are_legal_and_reach_what_dijkstra_reaches((map, mut dice) in maps()) {
        let mut search = Search::new();
        for _ in 0..3 {
            check_against_dijkstra(&map, &mut dice, &mut search);
        }
    }

    #[test]
    fn short_routes_are_optimal((map, mut dice) in maps()) {
        let (start, mut search) = (dice.cell(map.grid()), Search::new());
        let least = dijkstra(map.grid(), start);
        let near = |cell: &Cell| cell.x.abs_diff(start.x).max(cell.y.abs_diff(start.y)) <= Query::DEFAULT_OPTIMAL_WITHIN;
        for goal in cells(map.grid()).filter(near).step_by(61) {
            let found = cost_found(&mut search, &map, (start, goal), |query| query);
            if search.route().is_some_and(|route| route.cells().len() > 3 * Query::DEFAULT_OPTIMAL_WITHIN as usize / 2) {
                continue;
            }
            let (found, least) = (found.unwrap_or(0.0), least(goal).unwrap_or(0.0));
            prop_assert!((found - least).abs() <= 1e-5 * least, "{found} against {least}");
        }
    }

    #[test]
    fn the_closest_cell_is_the_one_that_a_scan_finds((map, mut dice) in maps()) {
        let start = dice.cell(map.grid());
        let least = dijkstra(map.grid(), start);
        for _ in 0..4 {
            let (goal, radius) = (Cell::new(dice.below(170), dice.below(170)), dice.below(60));
            let rank = |cell: &Cell| (cell.x.abs_diff(goal.x).pow(2) + cell.y.abs_diff(goal.y).pow(2), *cell);
            let reachable = cells(map.grid()).filter(|&cell| least(cell).is_some());
            prop_assert_eq!(map.closest_reachable(start, goal), reachable.min_by_key(rank));
            let open = cells(map.grid()).filter(|&cell| map.grid().cost(cell) != BLOCKED);
            let nearest = open.min_by_key(rank).filter(|cell| rank(cell).0 <= radius * radius);
            prop_assert_eq!(map.closest_open(goal, radius, |_| true), nearest);
        }
    }
}

#[test]
fn a_bridge_one_cell_wide_is_found_wherever_it_lies_at_every_quality() {
    let mut search = Search::new();
    for quality in QUALITIES {
        for (bank, row) in [29, 31, 32, 33].into_iter().flat_map(|x| (0..66).map(move |y| (x, y))) {
            let river = |cell: Cell| (bank..bank + 2).contains(&cell.x) && cell.y != row;
            let grid = CostGrid::from_fn(66, 66, |cell| if river(cell) { BLOCKED } else { 3 });
            let map = Hierarchy::build(grid.unwrap(), quality);
            let route = search.find(&map, Query::new(Cell::new(2, 9), Cell::new(63, 50))).unwrap();
            assert!(route.cells().contains(&Cell::new(bank, row)));
        }
    }
}

#[test]
fn a_road_one_cell_wide_is_followed_at_every_quality() {
    let mut search = Search::new();
    for quality in QUALITIES {
        for row in 20..53 {
            let road_at = |x: u32| Cell::new(x, row + (x / 3 % 20).abs_diff(10));
            let cost = |cell: Cell| if cell == road_at(cell.x) { 10 } else { 60 };
            let map = Hierarchy::build(CostGrid::from_fn(140, 80, cost).unwrap(), quality);
            let route = search.find(&map, Query::new(road_at(1), road_at(138))).unwrap();
            assert!(route.cells().iter().all(|&cell| cost(cell) == 10), "{quality:?}, row {row}");
        }
    }
}

#[test]
fn long_routes_cost_a_few_percent_over_and_less_at_higher_quality() {
    let grid = hills(300);
    let (start, mut search) = (Cell::new(12, 20), Search::new());
    let least = dijkstra(&grid, start);
    let goals: Vec<_> = cells(&grid).filter(|cell| cell.x + cell.y > 250).step_by(499).collect();
    let excess = QUALITIES.map(|quality| {
        let map = Hierarchy::build(grid.clone(), quality);
        let ratios = goals.iter().map(|&goal| {
            cost_found(&mut search, &map, (start, goal), |q| q).unwrap() / least(goal).unwrap()
        });
        ratios.sum::<f64>() / goals.len() as f64 - 1.0
    });
    assert!(excess[0] < 0.08 && excess[1] < 0.04 && excess[2] < 0.02, "{excess:?}");
    assert!(excess[2] < excess[1] && excess[1] < excess[0], "{excess:?}");
}

#[test]
fn routes_of_a_few_clusters_among_roads_are_never_far_over() {
    let ground = hills(260);
    let is_road = |Cell { x, y }| (x + y / 2) % 53 == 7 || (y + x / 3) % 71 == 30;
    let cost = |cell| if is_road(cell) { 10 } else { 4 * ground.cost(cell) };
    let map = Hierarchy::build(CostGrid::from_fn(260, 260, cost).unwrap(), Quality::Balanced);
    let (mut dice, mut search, mut worst) = (Dice(1), Search::new(), 0.0_f64);
    for _ in 0..12 {
        let start = dice.cell(map.grid());
        let least = dijkstra(map.grid(), start);
        let span = |cell: &Cell| cell.x.abs_diff(start.x).max(cell.y.abs_diff(start.y));
        for goal in cells(map.grid()).filter(|cell| (33..=100).contains(&span(cell))).step_by(401) {
            let found = cost_found(&mut search, &map, (start, goal), |query| query).unwrap();
            worst = worst.max(found / least(goal).unwrap());
        }
    }
    assert!(worst < 1.08, "{worst}");
}

#[test]
fn a_short_route_goes_far_aside_for_a_road_that_repays_it() {
    let is_road = |Cell { x, y }| {
        (x.abs_diff(50) == 3 && (40..58).contains(&y)) || (y == 58 && x.abs_diff(50) <= 3)
    };
    let grid = CostGrid::from_fn(100, 100, |cell| if is_road(cell) { 1 } else { 100 }).unwrap();
    let (map, mut search) = (Hierarchy::build(grid, Quality::Balanced), Search::new());
    let route = search.find(&map, Query::new(Cell::new(47, 40), Cell::new(53, 40))).unwrap();
    assert!(route.cells().iter().all(|&cell| is_road(cell)));
}

#[test]
fn near_ends_with_a_long_way_round_do_not_flood_the_map() {
    let cost = |cell: Cell| if cell.x == 250 && cell.y < 490 { BLOCKED } else { 10 };
    let map = Hierarchy::build(CostGrid::from_fn(500, 500, cost).unwrap(), Quality::Balanced);
    let (ends, mut search) = ((Cell::new(248, 5), Cell::new(252, 5)), Search::new());
    let least = cost_found(&mut search, &map, ends, Query::exact).unwrap();
    let exact_work = search.work();
    assert!(cost_found(&mut search, &map, ends, |query| query).unwrap() < 1.05 * least);
    assert!(search.work() * 5 < exact_work, "{} against {exact_work}", search.work());
}

#[test]
fn the_longest_and_dearest_grid_overflows_nothing() {
    // A winding way of 65,000 cells, which passes the landmarks' greatest distance.
    let cost = |Cell { x, y }| match (y % 4, x) {
        (1, 0..16_384) | (3, 1..) => BLOCKED,
        _ => MAX_COST,
    };
    let map = Hierarchy::build(CostGrid::from_fn(MAX_SIDE, 9, cost).unwrap(), Quality::Balanced);
    let (ends, mut search) = ((Cell::new(0, 0), Cell::new(MAX_SIDE - 1, 8)), Search::new());
    let length = f64::from(5 * (MAX_SIDE - 1) + 8);
    assert_eq!(cost_found(&mut search, &map, ends, |query| query), Some(length * 4095.0));
    assert_eq!(cost_found(&mut search, &map, ends, Query::exact), Some(length * 4095.0));
}

#[test]
fn a_route_gives_its_turns_and_length() {
    let grid = CostGrid::new(4, 3, &[1, 1, 1, 0, 0, 1, 1, 0, 0, 0, 1, 1]).unwrap();
    let (map, mut search) = (Hierarchy::build(grid, Quality::Balanced), Search::new());
    let route = search.find(&map, Query::new(Cell::new(0, 0), Cell::new(3, 2))).unwrap();
    let turns = [(0, 0), (1, 0), (2, 1), (2, 2), (3, 2)].map(|(x, y)| Cell::new(x, y));
    assert_eq!(route.turns().collect::<Vec<_>>(), turns);
    assert_eq!(route.length(), 3.0 + 2_f64.sqrt());
    let route = search.find(&map, Query::new(Cell::new(0, 0), Cell::new(2, 0))).unwrap();
    assert_eq!(route.turns().collect::<Vec<_>>(), [Cell::new(0, 0), Cell::new(2, 0)]);
    let stay = search.find(&map, Query::new(turns[1], turns[1])).unwrap();
    assert_eq!((stay.cells(), stay.turns().count(), stay.length()), (&turns[1..2], 1, 0.0));
}

#[test]
fn the_hierarchy_is_the_same_on_any_number_of_threads() {
    let build = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Hierarchy::build(hills(200), Quality::Balanced))
    };
    assert_eq!(build(1), build(3));
}

#[test]
fn threads_share_one_hierarchy() {
    let map = Hierarchy::build(hills(100), Quality::Balanced);
    let query = Query::new(Cell::new(1, 2), Cell::new(97, 80));
    let find = || Search::new().find(&map, query).unwrap().cells().to_vec();
    assert_eq!(std::thread::scope(|scope| scope.spawn(find).join().unwrap()), find());
}

#[test]
fn a_way_round_hundreds_of_times_the_guess_is_still_near_the_cheapest() {
    // Dear ground all round a cheap patch hides from the straight line how far the goal is.
    let cost = |Cell { x, y }| match (x.abs_diff(150), y) {
        (0, ..280) => BLOCKED,
        (..20, 130..170) => 1,
        _ => MAX_COST,
    };
    let map = Hierarchy::build(CostGrid::from_fn(301, 300, cost).unwrap(), Quality::Balanced);
    let (ends, mut search) = ((Cell::new(135, 150), Cell::new(165, 150)), Search::new());
    let least = cost_found(&mut search, &map, ends, Query::exact).unwrap();
    assert!(cost_found(&mut search, &map, ends, |query| query).unwrap() < 1.1 * least);
}
