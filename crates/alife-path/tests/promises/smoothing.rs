use alife_path::{BLOCKED, Cell, CostGrid, Hierarchy, Patch, Quality, Query, Search};
use alife_testkit::seeded;
use proptest::prelude::*;

use crate::ground::*;

/// The cells under 2,000 points at even intervals along the line between two centres.
fn sampled(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let along = |from: u32, to: u32, share: f64| {
        (f64::from(from) + 0.5 + (f64::from(to) - f64::from(from)) * share) as u32
    };
    let shares = (0..2000).map(|sample| (f64::from(sample) + 0.5) / 2000.0);
    shares.map(move |share| Cell::new(along(from.x, to.x, share), along(from.y, to.y, share)))
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn a_smoothed_route_is_clear_and_no_dearer((map, mut dice) in maps()) {
        let (grid, mut search) = (map.grid(), Search::new());
        for _ in 0..6 {
            let query = Query::new(dice.cell(grid), dice.cell(grid));
            let Ok(route) = search.find(&map, query) else { continue };
            let (bends, mut cost) = (grid.smooth(route.cells()).unwrap(), 0.0);
            prop_assert_eq!((bends[0], bends[bends.len() - 1]), (query.start(), query.goal()));
            for line in bends.windows(2) {
                prop_assert!(sampled(line[0], line[1]).all(|cell| grid.cost(cell) != BLOCKED));
                cost += grid.line_cost(line[0], line[1]).unwrap();
            }
            prop_assert!(cost <= grid.route_cost(route.cells()).unwrap() * (1.0 + 1e-6));
        }
    }

    #[test]
    fn a_line_costs_what_its_ground_does(ends in prop::array::uniform4(0..60_u32)) {
        let (grid, from, to) = (hills(60), Cell::new(ends[0], ends[1]), Cell::new(ends[2], ends[3]));
        let length = f64::from(from.x.abs_diff(to.x).pow(2) + from.y.abs_diff(to.y).pow(2)).sqrt();
        let mean = sampled(from, to).map(|cell| f64::from(grid.cost(cell))).sum::<f64>() / 2000.0;
        prop_assert!((grid.line_cost(from, to).unwrap() - mean * length).abs() <= 0.002 * mean * length);
    }
}

#[test]
fn a_line_passes_no_blocked_corner_and_an_illegal_route_is_refused() {
    let grid = CostGrid::new(3, 3, &[1, BLOCKED, 1, 1, 1, 1, 1, 1, 3]).unwrap();
    let [corner, middle, far] = [0, 1, 2].map(|along| Cell::new(along, along));
    assert_eq!([grid.line_cost(corner, far), grid.line_cost(far, Cell::new(3, 2))], [None; 2]);
    assert_eq!(grid.line_cost(middle, far), grid.step_cost(middle, far));
    assert_eq!([grid.smooth(&[]), grid.smooth(&[corner, middle])], [None, None]);
    assert_eq!(grid.smooth(&[far]), Some(vec![far]));
}

#[test]
fn smoothing_keeps_out_of_what_the_route_went_round() {
    let (map, mut search) = (Hierarchy::build(plain(40, 40), Quality::Balanced), Search::new());
    let ambush = Patch::of(Cell::new(20, 20));
    let danger = |patch: Patch| if patch == ambush { 16.0 } else { 1.0 };
    let query = Query::new(Cell::new(5, 20), Cell::new(35, 20));
    let cells = search.find_with(&map, &danger, query).unwrap().cells();
    let bends = map.grid().smooth_with(&danger, cells).unwrap();
    assert!(
        bends.windows(2).flat_map(|it| sampled(it[0], it[1])).all(|it| Patch::of(it) != ambush)
    );
    assert_eq!(map.grid().smooth(cells).unwrap().len(), 2);
}
