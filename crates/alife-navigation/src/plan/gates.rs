//! Chooses the gates of a trip, by their times and the straight distances between them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use alife_core::{MapId, Place};

use super::steps::{Step, Trip};
use super::{Atlas, Way};
use crate::meter::Meter;
use crate::{Outcome, Reason, Request, Travel};

/// Stands for the start among the gate ends that can be come out of.
const START: u32 = u32::MAX;
/// Trips between gates take about this many times as long as a straight line at top speed.
const WINDING: f64 = 1.5;

#[derive(Debug, Clone, Default)]
pub(super) struct GateSearch {
    /// For each gate end that has been come out of, the one before it.
    before: Vec<Option<u32>>,
    /// Seconds as bits, the end, and the one before it.
    open: BinaryHeap<Reverse<(u64, u32, u32)>>,
    chosen: Vec<u32>,
}

/// How near a search came to the goal, and from which gate end.
#[derive(Debug, Clone, Copy)]
struct Found {
    end: u32,
    arrives: bool,
}

impl GateSearch {
    /// Adds the steps of a whole request, and says how they end.
    pub(super) fn outline(
        &mut self,
        atlas: &Atlas,
        request: &Request,
        steps: &mut Vec<Step>,
        work: &Meter,
    ) -> Outcome {
        let mut from = request.from;
        self.chosen.clear();
        let may_need_gates = !atlas.ends[from.map.index()].is_empty() || from.map != request.to.map;
        if may_need_gates && let Err(reason) = self.choose(atlas, request, work) {
            return Outcome::Stayed(reason);
        }
        for &exit in self.chosen.iter().rev() {
            let mut trip = Trip { atlas, request, map: from.map, to_gate: true, steps, work };
            match trip.outline(from.point, atlas.end(exit ^ 1).point) {
                Outcome::Reached => from = atlas.end(exit),
                short => return Outcome::Stayed(short.reason().unwrap_or(Reason::NoGate)),
            }
            let (gate, time) = (exit / 2, atlas.gates[exit as usize / 2].time);
            steps.push(Step::Leg(from, Travel::Gate { gate, time }));
        }
        Trip { atlas, request, map: from.map, to_gate: false, steps, work }
            .outline(from.point, request.to.point)
    }

    /// Lists the gate ends to come out of, last first. Boats are used only if nothing else arrives.
    fn choose(&mut self, atlas: &Atlas, request: &Request, work: &Meter) -> Result<(), Reason> {
        let [start, goal] = [request.from, request.to]
            .map(|it| atlas.way(it.map, request.mode, work).region(it.point));
        let mut found = self.search(atlas, request, [start, goal], false, work);
        if found.is_none_or(|found| !found.arrives) && atlas.modes[request.mode.slot()].boards_boats
        {
            if atlas.gets_boat(request) {
                found = self.search(atlas, request, [start, goal], true, work);
            } else if found.is_none()
                && self.search(atlas, request, [start, goal], true, work).is_some()
            {
                return Err(Reason::NoBoat);
            }
        }
        let is_boat = matches!(atlas.way(request.from.map, request.mode, work), Way::Water(..));
        let mut end = found
            .ok_or(match start {
                Some(_) => Reason::NoGate,
                None if is_boat => Reason::NotAfloat,
                None => Reason::Stranded,
            })?
            .end;
        while end != START {
            self.chosen.push(end);
            end = self.before[end as usize].unwrap_or(START);
        }
        Ok(())
    }

    /// Dijkstra's search over gate ends. `None` if the goal's map cannot be got to at all.
    fn search(
        &mut self,
        atlas: &Atlas,
        request: &Request,
        [start, goal]: [Option<u32>; 2],
        by_boat: bool,
        work: &Meter,
    ) -> Option<Found> {
        let mode = &atlas.modes[request.mode.slot()];
        let joined = |map: MapId, a: Option<u32>, b: Option<u32>| {
            let by_ferry = |a, b| match atlas.way(map, request.mode, work) {
                Way::Land(land) => {
                    atlas.ferries(map, &land).is_some_and(|(it, _)| it.group(a) == it.group(b))
                }
                _ => false,
            };
            a.zip(b).is_some_and(|(a, b)| a == b || (by_boat && by_ferry(a, b)))
        };
        let seconds = |from: Place, to: Place| from.distance(to) * WINDING / mode.speed;
        self.before.clear();
        self.before.resize(2 * atlas.gates.len(), None);
        self.open.clear();
        self.open.push(Reverse((0, START, START)));
        // Whether it falls short, then the seconds to the goal or else the metres short of it.
        let mut best: Option<(bool, f64, u32)> = None;
        while let Some(Reverse((so_far, end, before))) = self.open.pop() {
            let so_far = f64::from_bits(so_far);
            if best.is_some_and(|(short, seconds, _)| !short && seconds <= so_far) {
                break;
            }
            match self.before.get_mut(end as usize) {
                Some(Some(_)) => continue,
                Some(unseen) => *unseen = Some(before),
                None => {}
            }
            let here = if end == START { request.from } else { atlas.end(end) };
            let (ends, regions) =
                (&atlas.ends[here.map.index()], atlas.end_regions(here.map, request.mode));
            let region = ends.binary_search(&end).map_or(start, |position| regions[position]);
            work.spend(2 + ends.len() as u64);
            if here.map == request.to.map && (region.is_some() || end == START) {
                let offer = match joined(here.map, region, goal) {
                    true => (false, so_far + seconds(here, request.to), end),
                    false if end == START => (true, 0.0, end),
                    false => (true, here.distance(request.to), end),
                };
                best = Some(
                    best.filter(|best| (best.0, best.1) <= (offer.0, offer.1)).unwrap_or(offer),
                );
            }
            for (&entry, &entry_region) in ends.iter().zip(regions) {
                let gate = &atlas.gates[entry as usize / 2];
                let is_open = gate.admits(&mode.name) && !(gate.one_way && entry % 2 == 1);
                if is_open
                    && self.before[entry as usize ^ 1].is_none()
                    && joined(here.map, region, entry_region)
                {
                    let total = so_far + seconds(here, atlas.end(entry)) + gate.time.as_secs_f64();
                    self.open.push(Reverse((total.to_bits(), entry ^ 1, end)));
                }
            }
        }
        best.map(|(short, _, end)| Found { end, arrives: !short })
    }
}
