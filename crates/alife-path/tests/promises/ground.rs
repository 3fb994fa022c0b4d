//! Random grids, and Dijkstra's algorithm to judge routes on them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use alife_path::{BLOCKED, Cell, CostGrid, Hierarchy, MAX_COST, Quality, Query, Search};
use proptest::prelude::*;

pub(crate) const QUALITIES: [Quality; 3] = [Quality::Performance, Quality::Balanced, Quality::High];

#[derive(Debug, Clone)]
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.0 >> 32) * u64::from(bound)) >> 32) as u32
    }

    pub(crate) fn cell(&mut self, grid: &CostGrid) -> Cell {
        Cell::new(self.below(grid.width()), self.below(grid.height()))
    }
}

/// Noise, walls and patches of ground, on grids whose sides often end at or beside a cluster's.
pub(crate) fn maps() -> impl Strategy<Value = (Hierarchy, Dice)> {
    let side = || prop_oneof![1 => 1..4_u32, 2 => 63..68_u32, 4 => 30..130_u32];
    let dearest = prop::sample::select(vec![1, 5, 200, u32::from(MAX_COST)]);
    let blocked = prop::sample::select(vec![0, 0, 10, 25, 40]);
    let quality = prop::sample::select(QUALITIES.to_vec());
    (side(), side(), dearest, blocked, quality, any::<u64>()).prop_map(
        |(width, height, dearest, blocked, quality, seed)| {
            let mut dice = Dice(seed);
            let patch = 1 + dice.below(20);
            let patches: Vec<_> = (0..251).map(|_| 1 + dice.below(dearest) as u16).collect();
            let wall = Cell::new(dice.below(4) * 16 + dice.below(3), dice.below(130));
            let grid = CostGrid::from_fn(width, height, |cell| {
                let walled = cell.x + 1 == wall.x || cell.y == wall.y;
                if dice.below(100) < if walled { 97 } else { blocked } {
                    return BLOCKED;
                }
                patches[(cell.x / patch * 37 + cell.y / patch) as usize % patches.len()]
            });
            (Hierarchy::build(grid.unwrap(), quality), dice)
        },
    )
}

/// Rolling ground that costs 10 to 40, with nothing blocked.
pub(crate) fn hills(side: u32) -> CostGrid {
    let wave = |at: u32, period: u32| (at % period).abs_diff(period / 2) * 20 / period;
    let cost = |Cell { x, y }| 10 + wave(x + y / 3, 47) + wave(y, 61) + wave(x + 2 * y, 113);
    CostGrid::from_fn(side, side, |cell| cost(cell) as u16).unwrap()
}

pub(crate) fn plain(width: u32, height: u32) -> CostGrid {
    CostGrid::from_fn(width, height, |_| 10).unwrap()
}

pub(crate) fn cells(grid: &CostGrid) -> impl Iterator<Item = Cell> + use<> {
    let width = grid.width();
    (0..width * grid.height()).map(move |at| Cell::new(at % width, at / width))
}

/// The least cost from `start` to any cell. It has its own copy of the rules of a step.
pub(crate) fn dijkstra(grid: &CostGrid, start: Cell) -> impl Fn(Cell) -> Option<f64> + use<> {
    let width = grid.width();
    let index = move |cell: Cell| (cell.y * width + cell.x) as usize;
    let mut best = vec![f64::INFINITY; (width * grid.height()) as usize];
    let mut open = BinaryHeap::new();
    if grid.cost(start) != BLOCKED {
        best[index(start)] = 0.0;
        open.push(Reverse((0, start)));
    }
    while let Some(Reverse((bits, cell))) = open.pop() {
        if f64::from_bits(bits) > best[index(cell)] {
            continue;
        }
        for (dx, dy) in (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))) {
            let next = Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy));
            let passed = [next, Cell::new(next.x, cell.y), Cell::new(cell.x, next.y)];
            if passed.iter().all(|&cell| grid.cost(cell) != BLOCKED) {
                let mean = f64::from(grid.cost(cell) + grid.cost(next)) / 2.0;
                let through = f64::from_bits(bits) + mean * f64::from(dx * dx + dy * dy).sqrt();
                if through < best[index(next)] {
                    best[index(next)] = through;
                    open.push(Reverse((through.to_bits(), next)));
                }
            }
        }
    }
    move |cell| Some(best[index(cell)]).filter(|cost| cost.is_finite())
}

/// The cost of the route found, which must be legal and join the two cells.
pub(crate) fn cost_found(
    search: &mut Search,
    map: &Hierarchy,
    (start, goal): (Cell, Cell),
    adjust: impl Fn(Query) -> Query,
) -> Option<f64> {
    let cells = search.find(map, adjust(Query::new(start, goal))).ok()?.cells();
    assert_eq!((cells[0], cells[cells.len() - 1]), (start, goal));
    Some(map.grid().route_cost(cells).expect("the route is legal"))
}

/// Checks reachability to every cell from a random start, and routes to some.
pub(crate) fn check_against_dijkstra(map: &Hierarchy, dice: &mut Dice, search: &mut Search) {
    let start = dice.cell(map.grid());
    let least = dijkstra(map.grid(), start);
    for cell in cells(map.grid()) {
        assert_eq!(map.connected(start, cell), least(cell).is_some(), "{start} to {cell}");
    }
    let reachable = cells(map.grid()).filter(|&cell| least(cell).is_some()).count();
    assert_eq!(map.region(start).map_or(0, |region| map.region_size(region)), reachable as u32);
    for turn in 0..12 {
        let goal = dice.cell(map.grid());
        let adjust = |query: Query| if turn == 0 { query.exact() } else { query };
        let found = cost_found(search, map, (start, goal), adjust);
        assert_eq!(found.is_some(), least(goal).is_some(), "{start} to {goal}");
        if let (0, Some(found), Some(least)) = (turn, found, least(goal)) {
            assert!((found - least).abs() <= 1e-6 * least, "{found} against {least}");
        }
    }
}
