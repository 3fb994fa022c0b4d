//! Paints a grid, edits it, and checks routes, shared searches, smoothing, repairs and baked bytes.
#![no_main]

use alife_path::{
    BLOCKED, Cell, CostGrid, Hierarchy, MAX_COST, Patch, Quality, Query, Search, SharedSearch,
};
use arbitrary::Arbitrary;
use libfuzzer_sys::fuzz_target;

#[derive(Debug, Arbitrary)]
struct Input {
    size: (u8, u8),
    quality: u8,
    ground: u16,
    paint: [Option<Stroke>; 6],
    acts: Vec<Act>,
}

#[derive(Debug, Arbitrary)]
struct Stroke {
    corner: (u8, u8),
    size: (u8, u8),
    /// A bit for each cell of a repeating 4 × 4 tile that the stroke leaves alone.
    holes: u16,
    cost: Option<u16>,
}

#[derive(Debug, Arbitrary)]
enum Act {
    Edit(Stroke),
    Route { start: (u8, u8), goal: (u8, u8), short: u8, slice: u8, factors: [f32; 3], varied: f32 },
    Alter { at: u16, bits: u8 },
}

impl Stroke {
    fn costs(&self, grid: &CostGrid) -> Vec<(Cell, u16)> {
        let corner = cell(grid, self.corner);
        let cost = self.cost.map_or(BLOCKED, |cost| cost % MAX_COST + 1);
        let rows = corner.y..grid.height().min(corner.y + 1 + u32::from(self.size.1));
        let columns = corner.x..grid.width().min(corner.x + 1 + u32::from(self.size.0));
        let cells = rows.flat_map(|y| columns.clone().map(move |x| Cell::new(x, y)));
        cells
            .filter(|c| self.holes >> (c.y % 4 * 4 + c.x % 4) & 1 == 0)
            .map(|c| (c, cost))
            .collect()
    }
}

fn cell(grid: &CostGrid, (x, y): (u8, u8)) -> Cell {
    Cell::new(u32::from(x) % grid.width(), u32::from(y) % grid.height())
}

fn flood_reaches(grid: &CostGrid, start: Cell, goal: Cell) -> bool {
    let mut seen = vec![false; (grid.width() * grid.height()) as usize];
    let mut open = vec![start];
    while let Some(at @ Cell { x, y }) = open.pop() {
        if grid.cost(at) != BLOCKED
            && !std::mem::replace(&mut seen[(y * grid.width() + x) as usize], true)
        {
            if at == goal {
                return true;
            }
            let beside = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
            open.extend(beside.map(|(x, y)| Cell::new(x, y)));
        }
    }
    false
}

fn check_smoothing(grid: &CostGrid, cells: &[Cell]) {
    let bends = grid.smooth(cells).unwrap();
    let cost: f64 = bends.windows(2).map(|line| grid.line_cost(line[0], line[1]).unwrap()).sum();
    assert_eq!((bends.first(), bends.last()), (cells.first(), cells.last()));
    assert!(cost <= grid.route_cost(cells).unwrap() * (1.0 + 1e-6));
}

fn check_stretches(map: &Hierarchy, search: &mut Search, query: Query) {
    let mut cells = search.find(map, query.in_stretches()).unwrap().cells().to_vec();
    search.stretches().iter().for_each(|stretch| stretch.write(map, &mut cells).unwrap());
    assert_eq!((cells[0], cells[cells.len() - 1]), (query.start(), query.goal()));
    assert!(map.grid().route_cost(&cells).is_some());
}

fn check_shared_search(map: &Hierarchy, query: Query, steps: usize, strength: f32) {
    let shared = SharedSearch::varied(map, query.goal(), 7, strength).unwrap();
    let (mut at, mut cells) = (query.start(), Vec::new());
    let arrives = (0..10_000).any(|_| {
        shared.next_cells(map, at, steps, &mut cells).unwrap();
        assert!(cells[0] == at && map.grid().route_cost(&cells).is_some());
        at = cells[cells.len() - 1];
        at == query.goal()
    });
    assert!(arrives);
}

fuzz_target!(|input: Input| {
    let (width, height) = (u32::from(input.size.0) % 100 + 1, u32::from(input.size.1) % 70 + 1);
    let quality = [Quality::Performance, Quality::Balanced, Quality::High];
    let quality = quality[usize::from(input.quality) % 3];
    let grid = CostGrid::from_fn(width, height, |_| input.ground % MAX_COST + 1).unwrap();
    let paint: Vec<_> =
        input.paint.iter().flatten().flat_map(|stroke| stroke.costs(&grid)).collect();
    let mut map = Hierarchy::build(grid, quality);
    map.edit(&paint).unwrap();
    let (mut whole, mut sliced, mut altered) = (Search::new(), Search::new(), false);
    for act in input.acts.iter().take(8) {
        match *act {
            Act::Edit(ref stroke) => map.edit(&stroke.costs(map.grid())).unwrap(),
            Act::Route { start, goal, short, slice, factors, varied } => {
                let (start, goal) = (cell(map.grid(), start), cell(map.grid(), goal));
                let query = Query::new(start, goal).optimal_within(u32::from(short % 24));
                let query = query.varied(7, varied);
                let overlay = |zone: Patch| factors[(zone.x + zone.y * zone.x) as usize % 3];
                let found = whole.find_with(&map, &overlay, query);
                assert_eq!(found.is_ok(), flood_reaches(map.grid(), start, goal));
                let Ok(cells) = found.map(|route| route.cells()) else { continue };
                assert_eq!((cells[0], cells[cells.len() - 1]), (start, goal));
                assert!(map.grid().route_cost(cells).is_some());
                sliced.start(&map, query).unwrap();
                while !sliced.advance(&map, &overlay, u64::from(slice) + 1).unwrap().finished {}
                assert_eq!((sliced.route(), sliced.work()), (whole.route(), whole.work()));
                check_smoothing(map.grid(), whole.route().unwrap().cells());
                check_stretches(&map, &mut sliced, query);
                check_shared_search(&map, query, slice.into(), varied);
            }
            Act::Alter { at, bits } => {
                let mut bytes = map.to_bytes();
                assert_eq!(Hierarchy::from_bytes(&bytes).as_ref(), Ok(&map));
                let (body, checksum) = bytes.split_last_chunk_mut().unwrap();
                body[usize::from(at) % body.len()] ^= bits;
                *checksum = crc32fast::hash(body).to_le_bytes();
                if let Ok(loaded) = Hierarchy::from_bytes(&bytes) {
                    (map, altered) = (loaded, true);
                }
            }
        }
    }
    assert!(altered || map == Hierarchy::build(map.grid().clone(), quality));
});
