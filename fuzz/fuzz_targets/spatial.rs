//! Any edits, with any floats, leave both kernels answering as a linear scan does.
#![no_main]

use alife_spatial::{Grid, Handle};
use arbitrary::Arbitrary;
use libfuzzer_sys::fuzz_target;

/// Mostly numbers near the grid, where points meet and tie, and sometimes any float at all.
#[derive(Arbitrary, Debug, Clone, Copy)]
enum Number {
    Whole(i8),
    Fine(i16),
    Any(f32),
}

impl Number {
    fn get(self) -> f32 {
        match self {
            Self::Whole(number) => number.into(),
            Self::Fine(number) => f32::from(number) / 100.0,
            Self::Any(number) => number,
        }
    }
}

type Spot = [Number; 2];

#[derive(Arbitrary, Debug)]
enum Step {
    /// A line of points, so that few bytes can crowd a tile.
    Insert {
        at: Spot,
        count: u8,
        spacing: u8,
        mask: u8,
    },
    Move {
        point: u16,
        to: Spot,
    },
    MoveAll {
        by: Spot,
        scale: Number,
    },
    SetMask {
        point: u16,
        mask: u8,
    },
    Remove {
        point: u16,
        count: u8,
    },
    Circle {
        centre: Spot,
        radius: Number,
        mask: u8,
        k: u8,
    },
    Rect {
        min: Spot,
        max: Spot,
        mask: u8,
    },
    Pairs {
        radius: Number,
        mask: u8,
    },
}

/// A point's id is its place in the list.
struct Point {
    handle: Handle,
    at: [f32; 2],
    mask: u32,
    live: bool,
}

fn valid(at: [f32; 2]) -> bool {
    at.iter().all(|at| at.abs() <= 1e18)
}

fn squared_distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])
}

fn matching(points: &[Point], mask: u32) -> impl Iterator<Item = ([f32; 2], u32)> {
    let found =
        points.iter().zip(0..).filter(move |(point, _)| point.live && point.mask & mask != 0);
    found.map(|(point, id)| (point.at, id))
}

fn check_circle(
    grid: &Grid,
    points: &[Point],
    centre: [f32; 2],
    radius: f32,
    mask: u32,
    k: usize,
) -> Vec<u32> {
    let mut expected: Vec<_> = matching(points, mask)
        .map(|(at, id)| (squared_distance(at, centre), id))
        .filter(|(squared, _)| valid(centre) && radius >= 0.0 && *squared <= radius * radius)
        .collect();
    let (mut ids, mut visited, mut nearest) = (Vec::new(), Vec::new(), Vec::new());
    grid.within(centre, radius, mask, &mut ids);
    grid.for_each_within(centre, radius, mask, |id| visited.push(id));
    assert_eq!(ids, visited);
    ids.sort_unstable();
    assert!(ids.iter().eq(expected.iter().map(|(_, id)| id)));
    assert_eq!(grid.any_within(centre, radius, mask), !ids.is_empty());

    expected.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut ranked = expected.iter().map(|(squared, id)| (squared.sqrt(), *id));
    grid.k_nearest(centre, radius, mask, k, &mut nearest);
    assert!(nearest.iter().map(|found| (found.distance, found.id)).eq(ranked.clone().take(k)));
    let found = grid.nearest(centre, radius, mask);
    assert_eq!(found.map(|found| (found.distance, found.id)), ranked.next());
    visited
}

fn check_pairs(grid: &Grid, points: &[Point], radius: f32, mask: u32) {
    let (mut pairs, mut expected) = (Vec::new(), Vec::new());
    grid.for_each_pair(radius, mask, |a, b| pairs.push((a.min(b), a.max(b))));
    pairs.sort_unstable();
    for (first, a) in matching(points, mask).filter(|_| radius >= 0.0) {
        let near =
            |(at, b): &([f32; 2], u32)| *b > a && squared_distance(first, *at) <= radius * radius;
        expected.extend(matching(points, mask).filter(near).map(|(_, b)| (a, b)));
    }
    assert_eq!(pairs, expected);
}

/// Plays the steps, and returns the ids that the circles found, in the order found.
fn play(mut grid: Grid, steps: &[Step]) -> Vec<u32> {
    let (mut points, mut found) = (Vec::<Point>::new(), Vec::new());
    let spot = |spot: Spot| spot.map(Number::get);
    for step in steps {
        let len = points.len();
        let pick = |point: u16| usize::from(point) % len.max(1);
        match *step {
            Step::Insert { at, count, spacing, mask } if len < 2000 => {
                for nth in 0..=count {
                    let at = spot(at).map(|at| at + f32::from(nth) * f32::from(spacing) / 64.0);
                    let inserted = grid.insert(at, mask.into(), points.len() as u32);
                    assert_eq!(inserted.is_ok(), valid(at));
                    points.extend(inserted.map(|handle| Point {
                        handle,
                        at,
                        mask: mask.into(),
                        live: true,
                    }));
                }
            }
            Step::Move { point, to } if len > 0 => {
                let (point, to) = (&mut points[pick(point)], spot(to));
                assert_eq!(grid.move_to(point.handle, to).is_ok(), point.live && valid(to));
                point.at = if valid(to) { to } else { point.at };
            }
            Step::MoveAll { by, scale } => {
                let moved = |point: &Point| [0, 1].map(|a| point.at[a] * scale.get() + by[a].get());
                let positions: Vec<_> = points.iter().map(moved).collect();
                let all_valid = positions.iter().all(|at| valid(*at));
                assert_eq!(grid.move_all(&positions).is_ok(), all_valid);
                if all_valid {
                    points.iter_mut().zip(positions).for_each(|(point, at)| point.at = at);
                }
            }
            Step::SetMask { point, mask } if len > 0 => {
                let point = &mut points[pick(point)];
                assert_eq!(grid.set_mask(point.handle, mask.into()).is_ok(), point.live);
                point.mask = mask.into();
            }
            Step::Remove { point, count } => {
                for point in points.iter_mut().skip(pick(point)).take(count.into()) {
                    assert_eq!(grid.remove(point.handle).is_ok(), point.live);
                    point.live = false;
                }
            }
            Step::Circle { centre, radius, mask, k } => {
                found.extend(check_circle(
                    &grid,
                    &points,
                    spot(centre),
                    radius.get(),
                    mask.into(),
                    k.into(),
                ));
            }
            Step::Rect { min, max, mask } => {
                let (min, max, mut ids) = (spot(min), spot(max), Vec::new());
                grid.in_rect(min, max, mask.into(), &mut ids);
                ids.sort_unstable();
                let inside =
                    |(at, _): &([f32; 2], u32)| (0..2).all(|a| (min[a]..=max[a]).contains(&at[a]));
                assert!(matching(&points, mask.into()).filter(inside).map(|(_, id)| id).eq(ids));
            }
            Step::Pairs { radius, mask } if len < 300 => {
                check_pairs(&grid, &points, radius.get(), mask.into())
            }
            _ => {}
        }
    }
    assert_eq!(grid.len(), points.iter().filter(|point| point.live).count());
    for point in &points {
        assert_eq!(grid.position(point.handle), point.live.then_some(point.at));
    }
    found
}

fuzz_target!(|input: (Spot, Number, [u8; 2], Vec<Step>)| {
    let (min, cell, cells, steps) = input;
    let (min, cell) = (min.map(Number::get), cell.get());
    let max = [0, 1].map(|a| min[a] + cell * f32::from(cells[a]));
    if let Ok(grid) = Grid::new(min, max, cell) {
        let steps = &steps[..steps.len().min(40)];
        assert_eq!(play(grid.clone(), steps), play(grid.with_portable_kernel(), steps));
    }
});
