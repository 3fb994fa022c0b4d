//! Footholds in the form that is baked. Most follow from their cells' costs, and are left out.

use std::borrow::Cow;

use alife_path::{BLOCKED, CostGrid};
use serde::{Deserialize, Serialize};

use super::detail::{Detail, Form, Link, Node, Part};
use super::foothold::{Foothold, Footholds, Kind};
use crate::frame::{Frame, to_path};

#[derive(Serialize, Deserialize)]
pub(crate) struct PackedFootholds<'a> {
    unusual: Vec<Run>,
    /// In the order of their cells' indexes, so that equal footholds give equal bytes.
    details: Vec<(u32, Cow<'a, Detail>)>,
}

/// Cells in a row that have the same foothold.
#[derive(Serialize, Deserialize)]
struct Run {
    /// How many cells lie between the last run and this one.
    gap: u32,
    length: u32,
    foothold: Foothold,
}

/// The foothold of most cells of this cost.
#[inline]
fn usual(cost: u16) -> Foothold {
    Foothold::central(if cost == BLOCKED { Kind::Closed } else { Kind::Ground }, false)
}

impl<'a> PackedFootholds<'a> {
    pub(crate) fn new(footholds: &'a Footholds, grid: &CostGrid) -> Self {
        let (mut unusual, mut gap) = (Vec::<Run>::new(), 0);
        for (&foothold, &cost) in footholds.cells.iter().zip(grid.rows().flatten()) {
            match unusual.last_mut() {
                _ if foothold == usual(cost) => gap += 1,
                Some(run) if gap == 0 && run.foothold == foothold => run.length += 1,
                _ => unusual.push(Run { gap: std::mem::take(&mut gap), length: 1, foothold }),
            }
        }
        let details = footholds.details.iter();
        let mut details: Vec<_> = details.map(|(at, it)| (*at as u32, Cow::Borrowed(it))).collect();
        details.sort_unstable_by_key(|(index, _)| *index);
        Self { unusual, details }
    }

    /// The footholds, if they could be those of this frame and this grid.
    pub(crate) fn unpack(self, frame: &Frame, grid: &CostGrid) -> Option<Footholds> {
        if (grid.width(), grid.height()) != (frame.columns, frame.rows) {
            return None;
        }
        let mut footholds = Footholds::default();
        footholds.cells.reserve_exact(frame.count());
        grid.rows().for_each(|row| footholds.cells.extend(row.iter().map(|cost| usual(*cost))));
        let mut end = 0_u32;
        for Run { gap, length, foothold } in self.unusual {
            let first = end.checked_add(gap)?;
            end = first.checked_add(length)?;
            footholds.cells.get_mut(first as usize..end as usize)?.fill(foothold);
            let cost = |index| grid.cost(to_path([index % frame.columns, index / frame.columns]));
            if foothold.is_plain() && (first..end).any(|index| cost(index) == BLOCKED) {
                return None;
            }
        }
        let details = self.details.into_iter();
        footholds.details = details.map(|(index, it)| (index as usize, it.into_owned())).collect();
        details_fit(&footholds, frame).then_some(footholds)
    }
}

/// Whether every part and link lies on the map, and leads to a node that exists.
fn details_fit(footholds: &Footholds, frame: &Frame) -> bool {
    let map = frame.window_bounds(frame.whole()).grown(1.0);
    let is_whole = |part: &Part| {
        part.cost != BLOCKED
            && match &part.form {
                Form::Ground(mask) => !mask.is_empty(),
                Form::Road(run) => {
                    run.points.len() > 1 && run.points.iter().all(|at| map.contains(*at))
                }
            }
    };
    let exists = |Node { cell, part }: Node| {
        frame.whole().position(cell).is_some_and(|index| match part {
            None => footholds.cells[index].is_plain(),
            Some(part) => {
                footholds.detail(index).is_some_and(|it| (part as usize) < it.parts.len())
            }
        })
    };
    footholds.details.iter().all(|(index, detail)| {
        let link_fits = |link: &Link| {
            (link.part as usize) < detail.parts.len()
                && exists(link.to)
                && map.contains(link.here)
                && map.contains(link.there)
        };
        footholds.cells.get(*index).is_some_and(|it| it.kind == Kind::Detailed)
            && detail.parts.iter().all(is_whole)
            && detail.links.iter().all(link_fits)
    })
}
