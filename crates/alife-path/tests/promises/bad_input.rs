use alife_path::{BLOCKED, Cell, CostGrid, Error, Hierarchy, NoOverlay, Quality, Query, Search};

use crate::ground::plain;

fn message<T: std::fmt::Debug>(result: Result<T, Error>) -> String {
    result.unwrap_err().to_string()
}

#[test]
fn a_bad_grid_is_refused_with_the_cause() {
    assert_eq!(
        message(CostGrid::from_fn(16_386, 2, |_| unreachable!())),
        "a grid of 16386 × 2 cells is outside the limits of 1 to 16385 a side"
    );
    assert!(matches!(CostGrid::new(0, 4, &[]), Err(Error::Size { width: 0, height: 4, .. })));
    assert_eq!(
        message(CostGrid::new(2, 2, &[1; 3])),
        "the grid has 4 cells, but 3 costs were given"
    );
    assert_eq!(
        message(CostGrid::new(2, 1, &[1, 4096])),
        "cell (1, 0) costs 4096, and the limit is 4095"
    );
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut map = Hierarchy::build(plain(40, 40), Quality::Balanced);
    let (before, good) = (map.clone(), (Cell::new(3, 3), BLOCKED));
    assert_eq!(
        message(map.edit(&[good, (Cell::new(40, 0), 1)])),
        "cell (40, 0) is outside the grid of 40 × 40 cells"
    );
    assert!(map.edit(&[good, (Cell::new(4, 4), u16::MAX)]).is_err());
    assert_eq!(map, before);
}

#[test]
fn a_hopeless_query_is_refused_before_any_work() {
    let map = Hierarchy::build(CostGrid::new(3, 1, &[1, 0, 1]).unwrap(), Quality::Balanced);
    let mut search = Search::new();
    let mut ask = |a, b| message(search.find(&map, Query::new(Cell::new(a, 0), Cell::new(b, 0))));
    assert_eq!(ask(1, 0), "the start (1, 0) is blocked");
    assert_eq!(ask(0, 1), "the goal (1, 0) is blocked");
    assert_eq!(ask(0, 2), "no route leads from (0, 0) to (2, 0)");
    assert_eq!(ask(0, 3), "cell (3, 0) is outside the grid of 3 × 1 cells");
    assert_eq!(search.advance(&map, &NoOverlay, 5), Err(Error::NotStarted));
    assert_eq!((search.route(), search.work()), (None, 0));
}

#[test]
fn cells_far_off_the_grid_are_blocked() {
    let map = Hierarchy::build(plain(70, 70), Quality::Balanced);
    let (near, far) = (Cell::new(0, 0), Cell::new(u32::MAX, u32::MAX));
    assert_eq!((map.region(far), map.closest_reachable(far, near)), (None, None));
    assert_eq!(map.closest_reachable(near, far), Some(Cell::new(69, 69)));
    assert_eq!(map.closest_open(far, u32::MAX, |_| true), None);
    assert_eq!(map.grid().step_cost(near, far), None);
}

#[test]
fn a_route_that_jumps_stands_still_or_cuts_a_corner_has_no_cost() {
    let grid = CostGrid::new(3, 2, &[2, 4, 6, 0, 8, 2]).unwrap();
    let cost = |cells: &[(u32, u32)]| {
        grid.route_cost(&cells.iter().map(|&(x, y)| Cell::new(x, y)).collect::<Vec<_>>())
    };
    assert_eq!(cost(&[(0, 0), (1, 0), (2, 1)]), Some(3.0 + 3.0 * 2_f64.sqrt()));
    for illegal in [&[(0, 0), (2, 0)][..], &[(0, 0), (0, 0)], &[(0, 0), (1, 1)], &[(0, 1)], &[]] {
        assert_eq!(cost(illegal), None, "{illegal:?}");
    }
}
