use alife_path::{BLOCKED, Cell, CostGrid, Hierarchy, Quality, Query, Search};
use alife_testkit::seeded;
use proptest::prelude::*;

use crate::ground::*;

/// A cell, a patch or a long wall, which is blocked, made cheap or given any cost.
fn random_edit(grid: &CostGrid, dice: &mut Dice) -> Vec<(Cell, u16)> {
    let corner = dice.cell(grid);
    let (width, height) = [(1, 1), (3, 3), (9, 6), (1, 130), (130, 1)][dice.below(5) as usize];
    let corner = Cell::new(corner.x.saturating_sub(width / 2), corner.y.saturating_sub(height / 2));
    let cost = [BLOCKED, BLOCKED, 1, 1 + dice.below(300) as u16][dice.below(4) as usize];
    let patch =
        (0..width * height).map(|at| Cell::new(corner.x + at % width, corner.y + at / width));
    patch.filter(|&cell| grid.contains(cell)).map(|cell| (cell, cost)).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn an_edited_hierarchy_equals_a_fresh_one_and_agrees_with_dijkstra((mut map, mut dice) in maps()) {
        let mut search = Search::new();
        for _ in 0..6 {
            map.edit(&random_edit(map.grid(), &mut dice)).unwrap();
            let grid = map.grid();
            let copy = CostGrid::from_fn(grid.width(), grid.height(), |cell| grid.cost(cell));
            prop_assert_eq!(&map, &Hierarchy::build(copy.unwrap(), map.quality()));
            check_against_dijkstra(&map, &mut dice, &mut search);
        }
    }
}

#[test]
fn many_edits_of_a_wide_map_leave_it_as_a_fresh_build() {
    let (mut map, mut dice) = (Hierarchy::build(hills(290), Quality::Balanced), Dice(5));
    for _ in 0..8 {
        for _ in 0..10 {
            map.edit(&random_edit(map.grid(), &mut dice)).unwrap();
        }
        assert_eq!(map, Hierarchy::build(map.grid().clone(), Quality::Balanced));
    }
}

#[test]
fn a_blown_bridge_parts_the_banks_and_a_new_one_joins_them() {
    let (old, new) = (Cell::new(64, 10), Cell::new(64, 96));
    let cost = |cell: Cell| if cell.x == 64 && cell != old { BLOCKED } else { 10 };
    let mut map = Hierarchy::build(CostGrid::from_fn(130, 130, cost).unwrap(), Quality::Balanced);
    let (before, west, east) = (map.clone(), Cell::new(3, 20), Cell::new(120, 30));
    map.edit(&[(old, BLOCKED)]).unwrap();
    assert_eq!((map.connected(west, east), map.region_count()), (false, 2));
    assert_eq!(map.closest_reachable(west, east), Some(Cell::new(63, 30)));
    map.edit(&[(new, 10)]).unwrap();
    assert!(Search::new().find(&map, Query::new(west, east)).unwrap().cells().contains(&new));
    assert_ne!(map.grid().fingerprint(), before.grid().fingerprint());
    map.edit(&[(old, 99), (new, BLOCKED), (old, 10)]).unwrap();
    assert_eq!(map, before);
}
