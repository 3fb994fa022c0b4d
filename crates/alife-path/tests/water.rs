//! What the water search promises.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use alife_path::water::{Boat, Chart, DepthFn, DepthGrid, Depths, Error, Outcome, Voyage};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

type Xy = [f64; 2];

fn distance(a: Xy, b: Xy) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

/// Sounds every metre of every leg, along its middle and all around at the boat's clearance.
fn assert_afloat(points: &[Xy], boat: Boat, size: Xy, depth: impl Fn(Xy) -> f64) {
    for leg in points.windows(2) {
        let length = distance(leg[0], leg[1]);
        assert!(length <= boat.longest_leg, "a leg of {length} m");
        for step in 0..=length as u32 + 1 {
            let share = (f64::from(step) / length).min(1.0);
            let at = [0, 1].map(|i| leg[0][i] + (leg[1][i] - leg[0][i]) * share);
            assert!(depth(at) > boat.draught, "aground at {at:?}");
            for turn in 0..8 {
                let (east, north) = libm::sincos(f64::from(turn) * std::f64::consts::FRAC_PI_4);
                let side = [at[0] + east * boat.clearance, at[1] + north * boat.clearance];
                let on_map = (0..2).all(|i| (0.0..=size[i]).contains(&side[i]));
                assert!(!on_map || depth(side) > boat.draught, "too near the bank at {at:?}");
            }
        }
    }
}

fn island([x, y]: Xy) -> f64 {
    (distance([x, y], [2000.0, 2000.0]) - 500.0) * 0.1
}

fn around_island(from: Xy, to: Xy) -> (Outcome, Voyage) {
    let sea = DepthFn::new([4000.0; 2], 0.1, island).unwrap();
    let mut voyage = Voyage::new();
    let outcome = voyage.plan(&Chart::new(&sea, Boat::default()).unwrap(), &sea, from, to);
    assert_afloat(voyage.points(), Boat::default(), sea.size(), island);
    (outcome.unwrap(), voyage)
}

#[test]
fn open_water_is_crossed_in_a_straight_line_of_short_legs() {
    let (outcome, voyage) = around_island([100.0, 100.0], [3100.0, 900.0]);
    assert_eq!(outcome, Outcome::Reached);
    assert!((voyage.length() - distance([100.0, 100.0], [3100.0, 900.0])).abs() < 1e-6);
    assert_eq!(voyage.points().len(), 17);
}

#[test]
fn a_boat_rounds_an_island_within_two_percent_of_a_taut_string() {
    let (outcome, voyage) = around_island([1400.0, 2000.0], [2600.0, 2000.0]);
    let radius = 512.5f64;
    let arc = std::f64::consts::PI - 2.0 * libm::acos(radius / 600.0);
    let taut = 2.0 * (600.0f64.powi(2) - radius.powi(2)).sqrt() + arc * radius;
    assert_eq!((outcome, voyage.points().last()), (Outcome::Reached, Some(&[2600.0, 2000.0])));
    assert!((taut..taut * 1.02).contains(&voyage.length()), "{} for {taut}", voyage.length());
}

#[test]
fn a_dry_goal_near_the_water_ends_at_its_shore() {
    let (outcome, voyage) = around_island([500.0, 2000.0], [2450.0, 2000.0]);
    assert_eq!(outcome, Outcome::Shore);
    assert!(distance(*voyage.points().last().unwrap(), [2450.0, 2000.0]) < 70.0);
}

#[test]
fn a_goal_far_inland_ends_as_near_as_the_water_goes() {
    let (outcome, voyage) = around_island([500.0, 2000.0], [2100.0, 2000.0]);
    assert_eq!(outcome, Outcome::Closest);
    assert!(distance(*voyage.points().last().unwrap(), [2100.0, 2000.0]) < 420.0);
}

#[test]
fn a_boat_that_is_not_afloat_stays() {
    for from in [[2000.0, 2000.0], [1495.0, 2000.0], [-5.0, 9.0]] {
        let (outcome, voyage) = around_island(from, [100.0, 100.0]);
        assert_eq!((outcome, voyage.points().len()), (Outcome::Stayed, 1));
    }
}

#[test]
fn a_route_with_no_legs_has_a_length_of_plain_zero() {
    let (_, voyage) = around_island([2000.0, 2000.0], [100.0, 100.0]);
    assert_eq!(voyage.length().to_string(), "0");
}

#[test]
fn a_slope_that_bounds_nothing_is_refused_by_name() {
    for steepest in [f64::NAN, f64::INFINITY, -1.0] {
        let error = DepthFn::new([100.0; 2], steepest, |_| 5.0).unwrap_err();
        assert!(error.to_string().starts_with("the steepest change of depth"), "{error}");
    }
}

#[test]
fn a_point_that_is_nan_is_refused_by_name() {
    let sea = DepthFn::new([400.0; 2], 0.0, |_| 5.0).unwrap();
    let (mut chart, nowhere) = (Chart::new(&sea, Boat::default()).unwrap(), [f64::NAN, 0.0]);
    let refusal = Voyage::new().plan(&chart, &sea, [9.0; 2], nowhere).unwrap_err();
    assert!(refusal.to_string().starts_with("the goal is NaN"));
    assert!(chart.update(&sea, nowhere, [9.0; 2]).unwrap_err().to_string().contains("corner"));
}

#[test]
fn a_boat_hard_by_the_bank_sets_out_and_comes_back() {
    let berth = [1487.3, 2000.0];
    assert_eq!(around_island(berth, [100.0, 100.0]).0, Outcome::Reached);
    assert_eq!(around_island([100.0, 100.0], berth).1.points().last(), Some(&berth));
}

#[test]
fn a_narrow_winding_river_on_a_large_map_is_followed_to_its_end() {
    // 20 m wide and always on the diagonal, which is the worst for square cells.
    let middle = |x: f64| 15_000.0 + (x % 800.0 - 400.0).abs();
    let river = |[x, y]: Xy| {
        (11.0 - (y - middle(x)).abs() / 2f64.sqrt()).min(x - 9_980.0).min(17_220.0 - x)
    };
    let depths = DepthFn::new([30_000.0; 2], 1.0, river).unwrap();
    let chart = Chart::new(&depths, Boat::default()).unwrap();
    let [from, to] = [10_000.0, 17_200.0].map(|x| [x, middle(x)]);
    let mut voyage = Voyage::new();
    assert_eq!(voyage.plan(&chart, &depths, from, to).unwrap(), Outcome::Reached);
    assert!((9_800.0..10_300.0).contains(&voyage.length()), "{}", voyage.length());
    assert_afloat(voyage.points(), Boat::default(), depths.size(), river);
}

#[test]
fn draught_and_clearance_are_the_boats_own() {
    // Two pools joined by a cut that is 30 m wide and 3 m deep.
    let depth = |x: usize, y: usize| match (x, y) {
        (40..60, 47..53) => 3.0,
        (40..60, _) => -1.0,
        _ => 10.0,
    };
    let grid = DepthGrid::new(100, 5.0, (0..10_000).map(|i| depth(i % 100, i / 100)).collect());
    let grid = grid.unwrap();
    for (boat, outcome) in [
        (Boat::default(), Outcome::Reached),
        (Boat::new(4.0, 2.5), Outcome::Closest),
        (Boat::new(1.0, 20.0), Outcome::Closest),
    ] {
        let chart = Chart::new(&grid, boat).unwrap();
        assert_eq!(
            Voyage::new().plan(&chart, &grid, [50.0, 50.0], [450.0, 50.0]).unwrap(),
            outcome
        );
    }
}

#[test]
fn bad_figures_are_refused_by_name() {
    let sea = DepthFn::new([100.0; 2], 0.0, |_| 5.0).unwrap();
    let error = Chart::new(&sea, Boat::new(f64::NAN, 1.0)).unwrap_err();
    assert!(error.to_string().contains("draught"), "{error}");
    let vast = DepthFn::new([1e9, 100.0], 0.0, |_| 5.0).unwrap();
    assert!(Chart::new(&vast, Boat::default()).unwrap_err().to_string().contains("width"));
    let ragged = DepthGrid::new(3, 1.0, vec![0.0; 7]);
    assert!(matches!(ragged, Err(Error::NotRectangular { depths: 7, columns: 3, .. })));
    assert!(DepthGrid::new(0, 1.0, vec![0.0]).is_err());
}

const COLUMNS: usize = 20;
const CELL: f64 = 25.0;
const CELLS: usize = 200;

fn shoals() -> impl Strategy<Value = Vec<f32>> {
    prop::collection::vec(prop_oneof![3 => 1.5f32..9.0, 1 => -9.0f32..1.0], COLUMNS * COLUMNS)
}

fn point() -> impl Strategy<Value = Xy> {
    [0.0..500.0, 0.0..500.0]
}

/// The shortest way between cells of the chart by Dijkstra, in metres.
fn shortest(chart: &Chart, from: Xy, to: Xy) -> Option<f64> {
    let wet =
        |[x, y]: [i32; 2]| chart.waterway([x, y].map(|i| (f64::from(i) + 0.5) * 2.5)).is_some();
    let [from, to] = [from, to].map(|at| at.map(|metres| (metres / 2.5) as i32));
    let mut done = vec![false; CELLS * CELLS];
    let mut open = BinaryHeap::from([Reverse((0, from))]);
    while let Some(Reverse((cost, [x, y]))) = open.pop() {
        if [x, y] == to {
            return Some(f64::from(cost) * 2.5e-3);
        }
        if !std::mem::replace(&mut done[y as usize * CELLS + x as usize], true) {
            for [east, north] in (0..9).map(|way| [way % 3 - 1, way / 3 - 1]) {
                if wet([x + east, y + north]) && wet([x + east, y]) && wet([x, y + north]) {
                    let step = if east * north == 0 { 1000 } else { 1414 };
                    open.push(Reverse((cost + step, [x + east, y + north])));
                }
            }
        }
    }
    None
}

#[test]
fn routes_through_mazes_of_shoals_are_on_the_whole_as_short_as_dijkstras() {
    let (mut runner, mut ours, mut best) = (TestRunner::new(alife_testkit::seeded(1)), 0.0, 0.0);
    for _ in 0..100 {
        let (depths, from, to) =
            (shoals(), point(), point()).new_tree(&mut runner).unwrap().current();
        let grid = DepthGrid::new(COLUMNS, CELL, depths).unwrap();
        let chart = Chart::new(&grid, Boat::default()).unwrap();
        let [from, to] = [from, to].map(|at| chart.nearest(at, f64::INFINITY, None).unwrap());
        let Some(shortest) = shortest(&chart, from, to) else { continue };
        let mut voyage = Voyage::new();
        voyage.plan(&chart, &grid, from, to).unwrap();
        (ours, best) = (ours + voyage.length(), best + shortest);
    }
    assert!(best > 10_000.0 && ours < best * 1.02, "{ours} m against {best} m");
}

#[test]
fn a_wide_chart_equals_a_new_one_as_islets_rise_and_sink() {
    const ACROSS: usize = 56;
    const METRES: f64 = 100.0;
    let mut runner = TestRunner::new(alife_testkit::seeded(1));
    let mut cell = || (0..ACROSS * ACROSS).new_tree(&mut runner).unwrap().current();
    let mut depths = vec![9.0f32; ACROSS * ACROSS];
    let grid = |depths: &[f32]| DepthGrid::new(ACROSS, METRES, depths.to_vec()).unwrap();
    let mut chart = Chart::new(&grid(&depths), Boat::default()).unwrap();
    // The first islet splits the widest square of open water, and the last to sink mends it. Most
    // crowd along one shore, where a change runs on through the fringe.
    let islets: Vec<_> =
        (0..40).map(|nth| if nth % 8 == 0 { cell() } else { cell() % (4 * ACROSS) }).collect();
    for (depth, islet) in
        [-9.0, 9.0].iter().flat_map(|depth| islets.iter().map(move |at| (depth, at)))
    {
        let changes = std::mem::replace(&mut depths[*islet], *depth) != *depth;
        let centre = [islet % ACROSS, islet / ACROSS].map(|i| (i as f64 + 0.5) * METRES);
        let [low, high] = [-METRES, METRES].map(|off| centre.map(|at| at + off));
        assert_eq!(chart.update(&grid(&depths), low, high).unwrap(), changes);
        assert!(chart == Chart::new(&grid(&depths), Boat::default()).unwrap(), "at {islet}");
    }
}

proptest! {
    #![proptest_config(alife_testkit::seeded(64))]

    #[test]
    fn routes_are_afloat_and_reach_what_dijkstra_reaches(
        depths in shoals(), from in point(), to in point(),
    ) {
        let grid = DepthGrid::new(COLUMNS, CELL, depths).unwrap();
        let chart = Chart::new(&grid, Boat::default()).unwrap();
        let [from, to] = [from, to].map(|at| chart.nearest(at, f64::INFINITY, None).unwrap());
        let mut voyage = Voyage::new();
        let reached = voyage.plan(&chart, &grid, from, to).unwrap() == Outcome::Reached;
        assert_afloat(voyage.points(), Boat::default(), grid.size(), |at| grid.depth(at));
        prop_assert!(voyage.points().windows(2).all(|leg| chart.is_clear(leg[0], leg[1])));
        let shortest = shortest(&chart, from, to);
        prop_assert_eq!(reached, shortest.is_some());
    }

    #[test]
    fn slicing_changes_neither_the_route_nor_the_work(
        depths in shoals(), from in point(), to in point(), budget in 1..40u64,
    ) {
        let grid = DepthGrid::new(COLUMNS, CELL, depths).unwrap();
        let chart = Chart::new(&grid, Boat::default()).unwrap();
        let (mut whole, mut sliced) = (Voyage::new(), Voyage::new());
        let outcome = whole.plan(&chart, &grid, from, to).unwrap();
        sliced.plan(&chart, &grid, to, from).unwrap();
        prop_assert_eq!(sliced.start(&chart, &grid, from, to).unwrap(), outcome);
        while sliced.advance(&chart, budget).is_none() {}
        prop_assert_eq!((sliced.points(), sliced.work()), (whole.points(), whole.work()));
        assert_afloat(whole.points(), Boat::default(), grid.size(), |at| grid.depth(at));
    }

    #[test]
    fn an_updated_chart_equals_a_new_one(
        mut depths in shoals(), cell in 0..COLUMNS * COLUMNS, depth in -9.0f32..9.0,
    ) {
        let before = DepthGrid::new(COLUMNS, CELL, depths.clone()).unwrap();
        let mut chart = Chart::new(&before, Boat::default()).unwrap();
        depths[cell] = depth;
        let after = DepthGrid::new(COLUMNS, CELL, depths).unwrap();
        let centre = [cell % COLUMNS, cell / COLUMNS].map(|i| (i as f64 + 0.5) * CELL);
        chart.update(&after, centre.map(|at| at - CELL), centre.map(|at| at + CELL)).unwrap();
        prop_assert!(chart == Chart::new(&after, Boat::default()).unwrap());
    }

    #[test]
    fn the_nearest_water_is_the_nearest(depths in shoals(), at in [-300.0..800.0, -300.0..800.0]) {
        let grid = DepthGrid::new(COLUMNS, CELL, depths).unwrap();
        let chart = Chart::new(&grid, Boat::default()).unwrap();
        let centres = (0..CELLS * CELLS).map(|i| [i % CELLS, i / CELLS].map(|i| (i as f64 + 0.5) * 2.5));
        let wet = centres.filter(|centre| chart.waterway(*centre).is_some());
        let least = wet.map(|centre| distance(centre, at)).reduce(f64::min).unwrap();
        let found = chart.nearest(at, f64::INFINITY, None).unwrap();
        prop_assert!((distance(found, at) - least).abs() < 1e-9);
        prop_assert_eq!(chart.nearest(at, least * 0.99, None), None);
    }
}
