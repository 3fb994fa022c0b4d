//! Bad input, stale handles and limits.

use alife_spatial::{Error, Grid, Kernel};

const ALL: u32 = u32::MAX;
const BAD: [f32; 4] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 2e18];

fn grid() -> Grid {
    Grid::new([0.0; 2], [1000.0; 2], 10.0).unwrap()
}

#[test]
fn bad_bounds_and_cells_are_refused_by_name() {
    for bad in BAD {
        assert!(matches!(Grid::new([0.0, bad], [1.0; 2], 1.0), Err(Error::Bounds { .. })));
        assert!(matches!(Grid::new([0.0; 2], [bad, 1.0], 1.0), Err(Error::Bounds { .. })));
    }
    assert!(matches!(Grid::new([2.0, 0.0], [1.0; 2], 1.0), Err(Error::Bounds { .. })));
    for bad in BAD.into_iter().chain([0.0, -1.0]) {
        assert!(matches!(Grid::new([0.0; 2], [1.0; 2], bad), Err(Error::Cell(_))));
    }
    let error = Grid::new([0.0; 2], [1.0; 2], -1.0).unwrap_err();
    assert_eq!(error.to_string(), "the cell size -1 must be from 1e-18 to 1e18");
}

#[test]
fn a_tiny_cell_over_huge_bounds_is_widened() {
    let mut grid = Grid::new([-1e18; 2], [1e18; 2], 1e-18).unwrap();
    assert!(grid.memory_bytes() < 22_000_000);
    grid.insert([1e18; 2], 1, 4).unwrap();
    assert_eq!(grid.nearest([-1e18; 2], f32::INFINITY, 1).unwrap().id, 4);
}

#[test]
fn a_bad_point_is_refused_and_changes_nothing() {
    let mut grid = grid();
    let [a, b] = [1, 2].map(|id| grid.insert([5.0; 2], 1, id).unwrap());
    for point in BAD.into_iter().flat_map(|bad| [[bad, 0.0], [0.0, bad]]) {
        assert!(matches!(grid.insert(point, 1, 3), Err(Error::Point(_))));
        assert!(matches!(grid.move_to(a, point), Err(Error::Point(_))));
        assert!(matches!(grid.move_all(&[[9.0; 2], [9.0; 2], point]), Err(Error::Point(_))));
    }
    assert_eq!(
        (grid.len(), grid.position(a), grid.position(b)),
        (2, Some([5.0; 2]), Some([5.0; 2]))
    );
}

#[test]
fn a_query_that_names_no_area_finds_nothing() {
    let mut grid = grid();
    for id in 0..2 {
        grid.insert([5.0; 2], 1, id).unwrap();
    }
    let centres = BAD.map(|bad| ([bad, 5.0], f32::INFINITY));
    for (centre, radius) in centres.into_iter().chain([([5.0; 2], -1.0), ([5.0; 2], f32::NAN)]) {
        let (mut ids, mut found) = (vec![1], Vec::new());
        grid.within(centre, radius, ALL, &mut ids);
        grid.for_each_within(centre, radius, ALL, |id| ids.push(id));
        grid.k_nearest(centre, radius, ALL, 3, &mut found);
        assert!(ids.is_empty() && found.is_empty() && !grid.any_within(centre, radius, ALL));
        assert_eq!(grid.nearest(centre, radius, ALL), None);
    }
    let mut ids = vec![1];
    grid.in_rect([900.0, 0.0], [0.0, 900.0], ALL, &mut ids);
    grid.for_each_in_rect([f32::NAN, 0.0], [9.0; 2], ALL, |id| ids.push(id));
    for radius in [-1.0, f32::NAN] {
        grid.for_each_pair(radius, ALL, |id, _| ids.push(id));
    }
    assert_eq!(ids, []);
    grid.in_rect([f32::NEG_INFINITY; 2], [f32::INFINITY; 2], ALL, &mut ids);
    assert_eq!(ids, [0, 1]);
}

#[test]
fn a_removed_handle_never_works_again() {
    let mut grid = grid();
    let stale = grid.insert([5.0; 2], 1, 0).unwrap();
    grid.remove(stale).unwrap();
    // More reuses than a slot has generations.
    for id in 1..70_000 {
        let live = grid.insert([5.0; 2], 1, id).unwrap();
        assert_eq!(grid.move_to(stale, [1.0; 2]), Err(Error::StaleHandle));
        assert_eq!(grid.set_mask(stale, 2), Err(Error::StaleHandle));
        assert_eq!(grid.remove(stale), Err(Error::StaleHandle));
        assert_eq!((grid.position(stale), grid.position(live)), (None, Some([5.0; 2])));
        grid.remove(live).unwrap();
    }
    assert!(grid.is_empty());
}

#[test]
fn a_handle_that_a_grid_never_issued_is_refused() {
    let mut other = grid();
    let handles: Vec<_> = (0..3000).map(|id| other.insert([5.0; 2], 1, id).unwrap()).collect();
    let mut grid = grid();
    grid.insert([5.0; 2], 1, 0).unwrap();
    for foreign in [handles[1], handles[2999]] {
        assert_eq!(grid.remove(foreign), Err(Error::StaleHandle));
    }
}

#[test]
fn the_kernel_follows_the_processor_unless_told_otherwise() {
    #[cfg(target_arch = "x86_64")]
    assert_eq!(grid().kernel() == Kernel::Avx2, is_x86_feature_detected!("avx2"));
    assert_eq!(grid().with_portable_kernel().kernel(), Kernel::Portable);
}

#[test]
fn a_handle_gives_its_mask_and_id_until_it_is_removed() {
    let mut grid = grid();
    // Enough to split a tile, which moves points between buckets.
    let handles: Vec<_> =
        (0..600).map(|n| grid.insert([n as f32 / 20.0; 2], n, n + 7).unwrap()).collect();
    grid.set_mask(handles[1], 0).unwrap();
    grid.move_to(handles[2], [900.0; 2]).unwrap();
    grid.remove(handles[0]).unwrap();
    let read = |n: u32| (grid.mask(handles[n as usize]), grid.id(handles[n as usize]));
    assert_eq!(read(0), (None, None));
    assert_eq!(read(1), (Some(0), Some(8)));
    (2..600).for_each(|n| assert_eq!(read(n), (Some(n), Some(n + 7))));
}
