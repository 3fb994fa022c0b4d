//! The nearest points.

use alloc::vec::Vec;
use core::cell::Cell;
use core::ops::ControlFlow::Continue;

use super::Found;
use crate::Grid;
use crate::buckets::Bucket;
use crate::kernel::{LANES, Rank, Shortlist, rank};
use crate::layout::{TILE_SHIFT, Window};
use crate::prefetch_queue::PrefetchQueue;
use crate::shape::{Circle, Shape, per_axis, squared_distance};

/// A point found by [`Grid::nearest`] or [`Grid::k_nearest`].
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Neighbour {
    /// The id that it was inserted with.
    pub id: u32,
    /// Its distance from the centre.
    pub distance: f32,
}

fn squared_distance_of(rank: Rank) -> f32 {
    f32::from_bits((rank >> 32) as u32)
}

impl Grid {
    /// The nearest point within `max_radius` of `centre` whose mask shares a bit with `mask`. The
    /// lowest id wins a tie. The radius may be infinite.
    pub fn nearest(&self, centre: [f32; 2], max_radius: f32, mask: u32) -> Option<Neighbour> {
        let circle = Circle::new(centre, max_radius)?;
        let farthest = rank(circle.squared_radius, u32::MAX);
        let mut best = Rank::MAX;
        self.search_outwards(circle, mask, |bucket| {
            let mask = self.mask_to_test(bucket, mask);
            best = best.min(self.scanner.closest(self.run(bucket), centre, mask));
            squared_distance_of(best.min(farthest))
        });
        (best <= farthest).then(|| Neighbour {
            id: best as u32,
            distance: libm::sqrtf(squared_distance_of(best)),
        })
    }

    /// Replaces the contents of `found` with the `k` nearest points within `max_radius` of `centre`
    /// whose masks share a bit with `mask`: nearest first, and lowest id first in a tie.
    pub fn k_nearest(
        &self,
        centre: [f32; 2],
        max_radius: f32,
        mask: u32,
        k: usize,
        found: &mut Vec<Neighbour>,
    ) {
        found.clear();
        let Some(circle) = Circle::new(centre, max_radius).filter(|_| k > 0) else { return };
        if k <= LANES {
            return self.few_nearest(circle, mask, k, found);
        }
        // Until the end, `found` holds squared distances, in no order.
        let rank_of = |neighbour: &Neighbour| rank(neighbour.distance, neighbour.id);
        let keep_best = |found: &mut Vec<Neighbour>| {
            found.select_nth_unstable_by_key(k - 1, rank_of);
            found.truncate(k);
            rank_of(&found[k - 1])
        };
        let mut farthest = rank(circle.squared_radius, u32::MAX);
        let mut trim_at = k;
        self.search_outwards(circle, mask, |bucket| {
            for piece in self.run(bucket).pieces(32) {
                let mut len = found.len();
                found.resize(len + piece.len(), Neighbour { id: 0, distance: 0.0 });
                for (at, bits, id) in piece.points() {
                    let distance = squared_distance(at, centre);
                    found[len] = Neighbour { id, distance };
                    len += usize::from((bits & mask != 0) & (rank(distance, id) <= farthest));
                }
                found.truncate(len);
                if len >= trim_at {
                    farthest = keep_best(found);
                    trim_at = k + k.div_ceil(2);
                }
            }
            squared_distance_of(farthest)
        });
        found.sort_unstable_by_key(rank_of);
        found.truncate(k);
        for neighbour in found {
            neighbour.distance = libm::sqrtf(neighbour.distance);
        }
    }

    /// The `k` nearest, when they all fit on a shortlist.
    fn few_nearest(&self, mut circle: Circle, mask: u32, k: usize, found: &mut Vec<Neighbour>) {
        let (mut list, mut farthest) = (Shortlist::EMPTY, circle.squared_radius.to_bits());
        self.search_outwards(circle, mask, |bucket| {
            self.scanner.shortlist(
                self.run(bucket),
                circle,
                self.mask_to_test(bucket, mask),
                &mut list,
            );
            farthest = farthest.min(list.distances[k - 1]);
            circle.squared_radius = f32::from_bits(farthest);
            circle.squared_radius
        });
        let count = list.distances[..k].iter().filter(|&&distance| distance <= farthest).count();
        found.extend((0..count).map(|at| Neighbour {
            id: list.ids[at],
            distance: libm::sqrtf(f32::from_bits(list.distances[at])),
        }));
    }

    /// Scans buckets in widening rings, each once, until none in the circle is left. Each scan
    /// returns the squared radius that is still worth searching.
    #[inline]
    fn search_outwards<'a>(
        &'a self,
        circle: Circle,
        mask: u32,
        mut scan: impl FnMut(&Bucket) -> f32,
    ) {
        if self.cells_to_search(circle.bounds(), mask).is_none() {
            return;
        }
        let circle = Cell::new(circle);
        let touches = |area| circle.get().touches(area);
        let mut scan = |bucket: &Bucket| {
            circle.set(Circle { squared_radius: scan(bucket), ..circle.get() });
        };
        let cell = self.layout.cell_of(circle.get().centre);
        let middle = per_axis(|a| cell[a] >> TILE_SHIFT);

        let mut own = None;
        if self.occupancy.holds(middle, mask) {
            let index = self.buckets.locate(cell).1;
            if self.buckets.all[index].mask & mask != 0 {
                self.prefetch(&self.buckets.all[index], true, mask);
                scan(&self.buckets.all[index]);
                own = Some(index);
            }
        }

        let mut scan_if_near = |bucket: &Bucket| {
            if touches(self.area_of(bucket)) {
                scan(bucket);
            }
        };
        let mut loading = PrefetchQueue::<_, 8>::new();
        let (mut searched, mut steps) = (Window::EMPTY, 1);
        loop {
            let cells = self.layout.cells_in(circle.get().bounds());
            let tiles = cells.coarser(TILE_SHIFT);
            let ring = tiles.near(middle, steps);
            // The visitor never breaks, so the result says nothing.
            let _ = self.occupancy.for_each_tile(ring, mask, |tile| {
                if searched.contains(tile) {
                    return Continue(());
                }
                self.walk_tile(tile, cells, mask, touches, &mut |found: Found<'a>| {
                    if own != Some(found.index) {
                        self.prefetch(found.bucket, true, mask);
                        if let Some(loaded) = loading.push(found.bucket) {
                            scan_if_near(loaded);
                        }
                    }
                    Continue(())
                })
            });
            loading.drain().for_each(&mut scan_if_near);
            if ring == tiles {
                return;
            }
            (searched, steps) = (ring, steps + steps.div_ceil(2));
        }
    }
}
