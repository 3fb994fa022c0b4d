//! The kernel for every processor. It branches on a point only to put it on a shortlist.

use alloc::vec::Vec;

use super::{Filter, LANES, Rank, Run, Shortlist, UNRANKED, rank};
use crate::shape::{Circle, Rect, Shape, squared_distance};

pub(super) fn select(run: Run, filter: Filter<impl Shape>, ids: &mut [u32]) -> usize {
    let mut count = 0;
    for (at, mask, id) in run.points() {
        ids[count] = id;
        let inside = filter.shape.is_none_or(|shape| shape.contains(at));
        count += usize::from(inside & filter.mask.is_none_or(|wanted| mask & wanted != 0));
    }
    count
}

pub(super) fn append(run: Run, filter: Filter<impl Shape>, ids: &mut Vec<u32>) {
    let start = ids.len();
    ids.extend_from_slice(run.ids());
    if filter.shape.is_some() || filter.mask.is_some() {
        let count = select(run, filter, &mut ids[start..]);
        ids.truncate(start + count);
    }
}

pub(super) fn outside(run: Run, area: Rect) -> u64 {
    let strays = run.points().map(|(at, ..)| u64::from(!area.contains(at)));
    strays.enumerate().fold(0, |bits, (index, stray)| bits | stray << index)
}

pub(super) fn closest(run: Run, centre: [f32; 2], wanted: Option<u32>) -> Rank {
    run.points().fold(UNRANKED, |best, (at, mask, id)| {
        let matches = wanted.is_none_or(|wanted| mask & wanted != 0);
        best.min(if matches { rank(squared_distance(at, centre), id) } else { UNRANKED })
    })
}

pub(super) fn shortlist(run: Run, circle: Circle, wanted: Option<u32>, list: &mut Shortlist) {
    let mut ranks: [Rank; LANES] =
        core::array::from_fn(|at| rank(f32::from_bits(list.distances[at]), list.ids[at]));
    let farthest = rank(circle.squared_radius, u32::MAX);
    for (at, mask, id) in run.points() {
        let mut new = rank(squared_distance(at, circle.centre), id);
        if (new <= farthest.min(ranks[LANES - 1])) & wanted.is_none_or(|wanted| mask & wanted != 0)
        {
            for kept in &mut ranks {
                (*kept, new) = (new.min(*kept), new.max(*kept));
            }
        }
    }
    list.distances = ranks.map(|rank| (rank >> 32) as u32);
    list.ids = ranks.map(|rank| rank as u32);
}
