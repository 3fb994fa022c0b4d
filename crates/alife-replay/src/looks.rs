//! What each side knows and fears. It changes slowly, so it is looked at less often than the rest.

use alife_runtime::{Runtime, World};
use serde::Serialize;

use crate::Frame;
use crate::even_sample::EvenSample;
use crate::track::{differences, spot};

/// The most numbers that one list of looks holds.
const MOST_NUMBERS: usize = 2_400_000;
/// The level that stands for the greatest danger, or for full confidence.
const LEVELS: f64 = 8.0;

#[derive(Debug, Serialize)]
struct Look {
    frame: Frame,
    rows: Vec<i32>,
}

#[derive(Debug, Default, Serialize)]
#[serde(transparent)]
pub(crate) struct Looks<const MOST: usize>(EvenSample<Look, MOST>);

impl<const MOST: usize> Looks<MOST> {
    pub(crate) fn offer<const N: usize>(
        &mut self,
        frame: Frame,
        rows: impl Iterator<Item = [i32; N]>,
    ) {
        self.0.offer(|| Look { frame, rows: differences(rows.take(MOST_NUMBERS / N)) });
        let held = |looks: &[Look]| looks.iter().map(|look| look.rows.len()).sum::<usize>();
        while held(self.0.kept()) > MOST_NUMBERS {
            self.0.halve();
        }
    }

    /// Drops the first frames, and keeps the look that was in force at their end.
    pub(crate) fn forget(&mut self, frames: Frame) {
        let past = self.0.kept().iter().map(|look| look.frame).filter(|frame| *frame <= frames);
        let in_force = past.max().unwrap_or(0);
        self.0.retain(|look| {
            let is_kept = look.frame >= in_force;
            look.frame = look.frame.saturating_sub(frames);
            is_kept
        });
    }
}

/// Rows of side, map, west edge, south edge, width and level.
pub(crate) fn dangers(runtime: &Runtime) -> impl Iterator<Item = [i32; 6]> {
    runtime.navigation().dangers().filter_map(|danger| {
        let (low, high) = (danger.bounds.low, danger.bounds.high);
        let level = (f64::from(danger.weight.min(1.0)) * LEVELS).round() as i32;
        let [west, south, width] = [low.x, low.y, high.x - low.x].map(|it| it.round() as i32);
        let (side, map) = (danger.side.into(), danger.map.index() as i32);
        (level > 0).then_some([side, map, west, south, width, level])
    })
}

/// Rows of the side that knows, the target's side or -1, map, x, y, radius, confidence and members.
pub(crate) fn contacts(runtime: &Runtime) -> impl Iterator<Item = [i32; 8]> {
    let world: &World = runtime.world();
    let views = world.sides().filter_map(|side| runtime.side_view(world.side_name(side)).ok());
    views.flat_map(move |view| {
        let (now, side) = (world.now(), view.side().index() as i32);
        let rows = view.contacts().map(|contact| {
            let target = contact.side.map_or(-1, |side| side.index() as i32);
            let [map, x, y] = spot(contact.place);
            let figures =
                [contact.radius(now), contact.confidence(now) * LEVELS, contact.power() * 8.0];
            let [radius, level, members] = figures.map(|figure| figure.round() as i32);
            [side, target, map, x, y, radius, level, members]
        });
        rows.collect::<Vec<_>>()
    })
}
