//! Every query agrees with a linear scan, on both kernels, whatever was done to the grid before.

use alife_spatial::{Grid, Handle};
use alife_testkit::seeded;
use proptest::prelude::*;

/// A small seeded generator (SplitMix64).
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    pub(crate) fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % limit as u64) as usize
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.below(1 << 24) as f32 / (1 << 24) as f32)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

#[derive(Clone, Copy)]
struct Point {
    handle: Handle,
    at: [f32; 2],
    mask: u32,
    id: u32,
}

/// A grid on each kernel, and the list that they should be equal to.
struct Model {
    grids: [Grid; 2],
    points: Vec<Point>,
}

fn squared_distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items
}

impl Model {
    fn new(min: [f32; 2], max: [f32; 2], cell: f32) -> Self {
        let grid = Grid::new(min, max, cell).unwrap();
        Self { grids: [grid.clone(), grid.with_portable_kernel()], points: Vec::new() }
    }

    /// The answer that both kernels give, in the same order.
    fn both<T: PartialEq + std::fmt::Debug>(&self, ask: impl Fn(&Grid) -> T) -> T {
        let [fastest, portable] = self.grids.each_ref().map(ask);
        assert_eq!(fastest, portable);
        fastest
    }

    fn insert(&mut self, at: [f32; 2], mask: u32, id: u32) {
        let [handle, other] = self.grids.each_mut().map(|grid| grid.insert(at, mask, id).unwrap());
        assert_eq!(handle, other);
        self.points.push(Point { handle, at, mask, id });
    }

    fn move_to(&mut self, index: usize, at: [f32; 2]) {
        self.points[index].at = at;
        self.grids.iter_mut().for_each(|grid| grid.move_to(self.points[index].handle, at).unwrap());
    }

    fn move_all(&mut self, positions: &[[f32; 2]]) {
        self.grids.iter_mut().for_each(|grid| grid.move_all(positions).unwrap());
        for point in &mut self.points {
            point.at = positions.get(point.id as usize).copied().unwrap_or(point.at);
        }
    }

    fn set_mask(&mut self, index: usize, mask: u32) {
        self.points[index].mask = mask;
        let handle = self.points[index].handle;
        self.grids.iter_mut().for_each(|grid| grid.set_mask(handle, mask).unwrap());
    }

    fn remove(&mut self, index: usize) {
        let handle = self.points.swap_remove(index).handle;
        self.grids.iter_mut().for_each(|grid| grid.remove(handle).unwrap());
    }

    fn matching(&self, mask: u32) -> impl Iterator<Item = &Point> {
        self.points.iter().filter(move |point| point.mask & mask != 0)
    }

    fn check_circle(&self, centre: [f32; 2], radius: f32, mask: u32, k: usize) {
        let ranked =
            self.matching(mask).map(|point| (squared_distance(point.at, centre), point.id));
        let mut inside: Vec<_> =
            ranked.filter(|(squared, _)| *squared <= radius * radius).collect();
        inside.sort_by(|a, b| a.partial_cmp(b).unwrap());
        let inside: Vec<_> = inside.into_iter().map(|(squared, id)| (squared.sqrt(), id)).collect();

        let ids = self.both(|grid| {
            let (mut ids, mut visited) = (vec![7], Vec::new());
            grid.within(centre, radius, mask, &mut ids);
            grid.for_each_within(centre, radius, mask, |id| visited.push(id));
            assert_eq!(ids, visited);
            ids
        });
        assert_eq!(sorted(ids), sorted(inside.iter().map(|(_, id)| *id).collect()));
        assert_eq!(self.both(|grid| grid.any_within(centre, radius, mask)), !inside.is_empty());
        let nearest = self.both(|grid| grid.nearest(centre, radius, mask));
        assert_eq!(nearest.map(|found| (found.distance, found.id)), inside.first().copied());
        let nearest = self.both(|grid| {
            let mut found = Vec::new();
            grid.k_nearest(centre, radius, mask, k, &mut found);
            found.iter().map(|found| (found.distance, found.id)).collect::<Vec<_>>()
        });
        assert_eq!(nearest, inside[..k.min(inside.len())]);
    }

    fn check_rect(&self, a: [f32; 2], b: [f32; 2], mask: u32) {
        let (min, max) = ([0, 1].map(|i| a[i].min(b[i])), [0, 1].map(|i| a[i].max(b[i])));
        let ids = self.both(|grid| {
            let (mut ids, mut visited) = (vec![7], Vec::new());
            grid.in_rect(min, max, mask, &mut ids);
            grid.for_each_in_rect(min, max, mask, |id| visited.push(id));
            assert_eq!(ids, visited);
            ids
        });
        let inside = |point: &&Point| (0..2).all(|i| (min[i]..=max[i]).contains(&point.at[i]));
        let expected = self.matching(mask).filter(inside).map(|point| point.id).collect();
        assert_eq!(sorted(ids), sorted(expected));
    }

    fn check_pairs(&self, radius: f32, mask: u32) {
        let points: Vec<_> = self.matching(mask).collect();
        let mut expected = Vec::new();
        for (index, a) in points.iter().enumerate() {
            let near = |b: &&&Point| squared_distance(a.at, b.at) <= radius * radius;
            let others = points[..index].iter().filter(near);
            expected.extend(others.map(|b| (a.id.min(b.id), a.id.max(b.id))));
        }
        let pairs = self.both(|grid| {
            let mut pairs = Vec::new();
            grid.for_each_pair(radius, mask, |a, b| pairs.push((a.min(b), a.max(b))));
            pairs
        });
        assert_eq!(sorted(pairs), sorted(expected));
    }

    fn check_positions(&self) {
        assert_eq!(self.both(Grid::len), self.points.len());
        for point in &self.points {
            assert_eq!(self.both(|grid| grid.position(point.handle)), Some(point.at));
        }
    }
}

const IDS: usize = 4000;

/// Where points go in one test case: a square with a crowd in it, a lattice of ties, and far away.
struct Land {
    origin: f32,
    size: f32,
    cell: f32,
    crowd: [f32; 2],
    crowd_share: usize,
}

impl Land {
    fn spot(&self, dice: &mut Dice) -> [f32; 2] {
        let (crowded, kind) = (dice.below(10) < self.crowd_share, dice.below(20));
        self.crowd.map(|crowd| match kind {
            0..4 if crowded => crowd,
            _ if crowded => crowd + dice.between(-2.0, 2.0) * self.cell,
            0 => dice.pick(&[-1e18, 1e18, 0.0, -0.0, 1e-30, self.origin - self.size]),
            1..6 => self.origin + dice.below(12) as f32 * self.cell,
            _ => self.origin + dice.between(-0.1, 1.1) * self.size,
        })
    }
}

fn edit(model: &mut Model, land: &Land, masks: &[u32], growth: usize, dice: &mut Dice) {
    let (len, roll) = (model.points.len(), dice.below(10));
    if len == 0 || roll < growth {
        let id =
            if roll == 0 { dice.pick(&[0, 1 << 31, u32::MAX]) } else { dice.below(IDS) as u32 };
        return model.insert(land.spot(dice), dice.pick(masks), id);
    }
    let index = dice.below(len);
    match if growth == 0 { dice.below(12) } else { dice.below(3) } {
        0 => model.move_to(index, land.spot(dice)),
        1 => model.set_mask(index, dice.pick(masks)),
        _ => model.remove(index),
    }
}

fn ask(model: &Model, land: &Land, dice: &mut Dice) {
    let masks = [u32::MAX, 1, 2, 6, 1 << 31, 8, 0];
    for _ in 0..12 {
        let (centre, other, mask) = (land.spot(dice), land.spot(dice), dice.pick(&masks));
        // The distance to a point puts that point on the very rim.
        let rim = model.points.get(dice.below(model.points.len() + 1)).map_or(other, |p| p.at);
        let radii = [
            0.0,
            land.cell,
            dice.between(0.0, 5.0) * land.cell,
            dice.between(0.0, 1.0) * land.size,
            squared_distance(centre, rim).sqrt(),
            f32::INFINITY,
        ];
        model.check_circle(
            centre,
            dice.pick(&radii),
            mask,
            dice.pick(&[0, 1, 5, 8, 9, 70, usize::MAX]),
        );
        model.check_rect(centre, rim, mask);
    }
    model.check_positions();
    if model.points.len() < 500 {
        model.check_pairs(
            dice.pick(&[0.0, 1.0, 2.5, 9.0, f32::INFINITY]) * land.cell,
            dice.pick(&masks),
        );
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn queries_match_a_linear_scan_as_points_come_move_and_go(
        seed: u64,
        origin in prop::sample::select(vec![0.0_f32, -700.0, 3.3e7]),
        cell in prop::sample::select(vec![1e-3_f32, 0.7, 64.0]),
        cells_across in prop::sample::select(vec![0.0_f32, 3.0, 13.5, 70.0, 600.0]),
        edits in prop::sample::select(vec![20_usize, 250, 1500]),
        masks in prop::sample::select(vec![vec![1_u32], vec![1, 1, 1, 2, 4], vec![0, 1, 3, 1 << 31]]),
    ) {
        let dice = &mut Dice(seed);
        let size = cell * cells_across;
        let mut model = Model::new([origin; 2], [origin + size, origin + size * 0.8], cell);
        for growth in [9, 9, 4, 0, 0, 9, 0, 0] {
            let crowd = [0; 2].map(|_| origin + dice.between(0.0, size));
            let land = Land { origin, size, cell, crowd, crowd_share: dice.pick(&[0, 5, 10]) };
            for _ in 0..edits {
                edit(&mut model, &land, &masks, growth, dice);
            }
            ask(&model, &land, dice);
            // Either short steps, or every point to a new place.
            let mut positions: Vec<_> = (0..IDS - 9).map(|_| land.spot(dice)).collect();
            if dice.below(2) == 0 {
                for point in model.points.iter().filter(|point| point.id < IDS as u32 - 9) {
                    positions[point.id as usize] = point.at.map(|at| at + dice.between(-0.3, 0.3) * cell);
                }
            }
            model.move_all(&positions);
            ask(&model, &land, dice);
        }
    }
}

#[test]
fn a_crowd_in_one_spot_is_found_as_it_gathers_travels_and_leaves() {
    let (mut model, dice) = (Model::new([0.0; 2], [20_000.0; 2], 256.0), &mut Dice(1));
    for id in 0..5000 {
        model.insert([0; 2].map(|_| dice.between(0.0, 20_000.0)), 1 << (id % 3), 5000 - id);
    }
    for spot in [[700.0, 700.0], [1024.0, 700.0], [-5.0, 30_000.0]] {
        (0..5000).for_each(|index| model.move_to(index, spot));
        model.check_circle(spot, 0.0, 6, 10);
        model.move_all(&[[spot[0] + 300.0, spot[1]]; 4000]);
        model.check_circle([0.0; 2], f32::INFINITY, 1, 300);
    }
    while !model.points.is_empty() {
        (0..500).for_each(|_| model.remove(dice.below(model.points.len())));
        model.check_circle([0.0; 2], f32::INFINITY, 5, 3);
        model.check_positions();
    }
}
