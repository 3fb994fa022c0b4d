//! Ours and each peer behind one interface, each by its fastest calls.

use std::num::NonZero;

use alife_spatial::{Grid, Handle, Neighbour};
use flat_spatial::grid::GridHandle;
use kiddo::batch::Executor;
use kiddo::{Eytzinger, KdTree, SquaredEuclidean, VecOfArenas};
use rstar::RTree;
use rstar::primitives::GeomWithData;

pub type Point = [f32; 2];

const ALL: u32 = u32::MAX;

pub fn squared_distance(a: Point, b: Point) -> f32 {
    (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])
}

/// An index of points whose ids are their places in the list that it was built from.
pub trait Index {
    fn name(&self) -> &'static str;
    fn move_all(&mut self, points: &[Point]);
    /// As `move_all`, but by a call for each point where that is not already the fastest way.
    fn move_each(&mut self, points: &[Point]) {
        self.move_all(points);
    }
    /// Gathers the points within `radius` into a reused list, and counts them.
    fn within(&mut self, centre: Point, radius: f32) -> usize;
    /// The ids that `within` last gathered.
    fn found(&self) -> Vec<u32>;
    fn count_pairs(&self, points: &[Point], radius: f32) -> usize;
    /// The id of the `k`th nearest point, or `None` if the index has no such query.
    fn nearest(&mut self, centre: Point, k: usize) -> Option<u32>;
}

pub struct Ours {
    grid: Grid,
    handles: Vec<Handle>,
    ids: Vec<u32>,
    neighbours: Vec<Neighbour>,
}

impl Ours {
    pub fn new(mut grid: Grid, points: &[Point]) -> Self {
        let insert =
            |(point, id): (&Point, u32)| grid.insert(*point, 1, id).expect("a valid point");
        let handles = points.iter().zip(0..).map(insert).collect();
        Self { grid, handles, ids: Vec::new(), neighbours: Vec::new() }
    }
}

impl Index for Ours {
    fn name(&self) -> &'static str {
        "alife-spatial"
    }

    fn move_all(&mut self, points: &[Point]) {
        self.grid.move_all(points).expect("valid points");
    }

    fn move_each(&mut self, points: &[Point]) {
        for (handle, point) in self.handles.iter().zip(points) {
            self.grid.move_to(*handle, *point).expect("a valid move");
        }
    }

    fn within(&mut self, centre: Point, radius: f32) -> usize {
        self.grid.within(centre, radius, ALL, &mut self.ids);
        self.ids.len()
    }

    fn found(&self) -> Vec<u32> {
        self.ids.clone()
    }

    fn count_pairs(&self, _: &[Point], radius: f32) -> usize {
        let mut count = 0;
        self.grid.for_each_pair(radius, ALL, |_, _| count += 1);
        count
    }

    fn nearest(&mut self, centre: Point, k: usize) -> Option<u32> {
        if k == 1 {
            return Some(self.grid.nearest(centre, f32::INFINITY, ALL)?.id);
        }
        self.grid.k_nearest(centre, f32::INFINITY, ALL, k, &mut self.neighbours);
        Some(self.neighbours.last()?.id)
    }
}

/// Its handles stand for ids, which spares it a look-up for each point found.
struct Flat {
    grid: flat_spatial::Grid<u32, Point>,
    handles: Vec<GridHandle>,
    found: Vec<GridHandle>,
}

impl Flat {
    fn new(cell: i32, points: &[Point]) -> Self {
        let mut grid = flat_spatial::Grid::new(cell);
        let handles = points.iter().zip(0..).map(|(point, id)| grid.insert(*point, id)).collect();
        Self { grid, handles, found: Vec::new() }
    }
}

/// The visitor is faster than the iterator of `query_around`, and lets the rim count as inside.
fn around(
    grid: &flat_spatial::Grid<u32, Point>,
    [x, y]: Point,
    radius: f32,
    mut visit: impl FnMut(GridHandle, bool),
) {
    grid.query_visitor([x - radius, y - radius], [x + radius, y + radius], |(handle, point)| {
        visit(handle, squared_distance(point, [x, y]) <= radius * radius);
    });
}

impl Index for Flat {
    fn name(&self) -> &'static str {
        "flat_spatial"
    }

    fn move_all(&mut self, points: &[Point]) {
        for (handle, point) in self.handles.iter().zip(points) {
            self.grid.set_position(*handle, *point);
        }
        self.grid.maintain();
    }

    fn within(&mut self, centre: Point, radius: f32) -> usize {
        self.found.clear();
        around(&self.grid, centre, radius, |handle, inside| {
            if inside {
                self.found.push(handle);
            }
        });
        self.found.len()
    }

    fn found(&self) -> Vec<u32> {
        self.found.iter().map(|handle| *self.grid.get(*handle).expect("a live handle").1).collect()
    }

    fn count_pairs(&self, points: &[Point], radius: f32) -> usize {
        let mut count = 0;
        for point in points {
            around(&self.grid, *point, radius, |_, inside| count += usize::from(inside));
        }
        (count - points.len()) / 2
    }

    fn nearest(&mut self, _: Point, _: usize) -> Option<u32> {
        None
    }
}

type Tree<const LEAF: usize> = KdTree<f32, u32, Eytzinger, VecOfArenas<f32, u32, 2, LEAF>, 2, LEAF>;
type Metric = SquaredEuclidean<f32>;

/// The immutable tree, which is the fastest to query. It moves points by being built again.
struct Kiddo<const LEAF: usize> {
    tree: Tree<LEAF>,
    /// A join needs two trees.
    twin: Tree<LEAF>,
    ids: Vec<u32>,
}

impl<const LEAF: usize> Kiddo<LEAF> {
    fn new(points: &[Point]) -> Self {
        Self { tree: Self::build(points), twin: Self::build(points), ids: Vec::new() }
    }

    fn build(points: &[Point]) -> Tree<LEAF> {
        Tree::builder().with_serial_construction().build_from_slice(points).expect("a tree")
    }
}

impl<const LEAF: usize> Index for Kiddo<LEAF> {
    fn name(&self) -> &'static str {
        "kiddo"
    }

    fn move_all(&mut self, points: &[Point]) {
        self.tree = Self::build(points);
    }

    fn within(&mut self, centre: Point, radius: f32) -> usize {
        self.ids.clear();
        let query = self.tree.query(&centre).within::<Metric>(radius * radius).unsorted();
        query.without_distances().visit(|found| self.ids.push(found.item));
        self.ids.len()
    }

    fn found(&self) -> Vec<u32> {
        self.ids.clone()
    }

    fn count_pairs(&self, points: &[Point], radius: f32) -> usize {
        let join = self.tree.query_tree(&self.twin).within::<Metric>(radius * radius);
        (join.without_distances().with_executor(&Executor::serial()).count() - points.len()) / 2
    }

    fn nearest(&mut self, centre: Point, k: usize) -> Option<u32> {
        let query = self.tree.query(&centre);
        if k == 1 {
            return Some(query.nearest_one::<Metric>().execute().item);
        }
        Some(query.nearest_n::<Metric>(NonZero::new(k)?).execute().last()?.item)
    }
}

struct Rstar {
    tree: RTree<GeomWithData<Point, u32>>,
    ids: Vec<u32>,
}

impl Rstar {
    fn new(points: &[Point]) -> Self {
        let items = points.iter().zip(0..).map(|(point, id)| GeomWithData::new(*point, id));
        Self { tree: RTree::bulk_load(items.collect()), ids: Vec::new() }
    }
}

impl Index for Rstar {
    fn name(&self) -> &'static str {
        "rstar"
    }

    fn move_all(&mut self, points: &[Point]) {
        self.tree = Self::new(points).tree;
    }

    fn within(&mut self, centre: Point, radius: f32) -> usize {
        self.ids.clear();
        let found = self.tree.locate_within_distance(centre, radius * radius);
        self.ids.extend(found.map(|item| item.data));
        self.ids.len()
    }

    fn found(&self) -> Vec<u32> {
        self.ids.clone()
    }

    fn count_pairs(&self, points: &[Point], radius: f32) -> usize {
        let around =
            |point: &Point| self.tree.locate_within_distance(*point, radius * radius).count();
        (points.iter().map(around).sum::<usize>() - points.len()) / 2
    }

    fn nearest(&mut self, centre: Point, k: usize) -> Option<u32> {
        if k == 1 {
            return Some(self.tree.nearest_neighbor(centre)?.data);
        }
        Some(self.tree.nearest_neighbor_iter(centre).nth(k - 1)?.data)
    }
}

/// Every peer, at a range of leaf and cell sizes.
pub fn peers(points: &[Point]) -> Vec<Box<dyn Index>> {
    let mut peers: Vec<Box<dyn Index>> = vec![
        Box::new(Kiddo::<32>::new(points)),
        Box::new(Kiddo::<64>::new(points)),
        Box::new(Kiddo::<256>::new(points)),
        Box::new(Kiddo::<1024>::new(points)),
        Box::new(Rstar::new(points)),
    ];
    for cell in [64, 128, 256, 512, 1024] {
        peers.push(Box::new(Flat::new(cell, points)));
    }
    peers
}
