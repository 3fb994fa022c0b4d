//! How much memory a grid takes, and when.

use alife_spatial::Grid;

use crate::scan::Dice;

#[test]
fn a_world_takes_about_forty_bytes_a_point_and_moves_add_none() {
    const POINTS: usize = 100_000;
    const SPARE_PAGES: usize = 256 * 1024;
    let side = (POINTS as f32 / 8.0).sqrt() * 1000.0;
    for cell in [256.0, 512.0, 1024.0] {
        let (mut grid, dice) = (Grid::new([0.0; 2], [side; 2], cell).unwrap(), &mut Dice(1));
        let mut points: Vec<_> = (0..POINTS as u32)
            .map(|id| {
                let at = [0; 2].map(|_| dice.between(0.0, side));
                (grid.insert(at, 1, id).unwrap(), at)
            })
            .collect();
        let filled = grid.memory_bytes();
        assert!(filled <= 40 * POINTS + SPARE_PAGES, "{filled} bytes with cells of {cell}");
        for _ in 0..15 {
            for (handle, at) in &mut points {
                *at = at.map(|at| (at + dice.between(-400.0, 400.0)).rem_euclid(side));
                grid.move_to(*handle, *at).unwrap();
            }
        }
        assert_eq!(grid.memory_bytes(), filled, "with cells of {cell}");
    }
}

#[test]
fn a_travelling_crowd_reuses_the_memory_that_it_leaves() {
    let mut grid = Grid::new([0.0; 2], [50_000.0; 2], 256.0).unwrap();
    let handles: Vec<_> = (0..5000).map(|id| grid.insert([0.0; 2], 1, id).unwrap()).collect();
    let mut sizes = Vec::new();
    for step in 1..60 {
        for handle in &handles {
            grid.move_to(*handle, [step as f32 * 300.0; 2]).unwrap();
        }
        sizes.push(grid.memory_bytes());
    }
    assert_eq!(sizes[4], sizes[58]);
}
