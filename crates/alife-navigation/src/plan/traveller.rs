//! Finds which of a map's gates one mover can get to.

use std::collections::BTreeMap;
use std::sync::Arc;

use alife_core::{MapId, Place};

use super::entrances::{EntranceCache, Entrances};
use super::{Atlas, Way};
use crate::ModeId;
use crate::meter::Meter;

impl Atlas {
    /// Builds now what the first search through a map's gates would build.
    pub(crate) fn prepare_gates(&self, map: MapId, modes: &[ModeId]) {
        if !self.gates.ends_on(map).is_empty() {
            self.gates.prepare_reach(map);
            for &mode in modes {
                Traveller { atlas: self, mode, by_boat: false }.entrances(map);
            }
        }
    }
}

/// A mover, as far as gates are concerned.
#[derive(Debug, Clone, Copy)]
pub(super) struct Traveller<'a> {
    pub(super) atlas: &'a Atlas,
    pub(super) mode: ModeId,
    pub(super) by_boat: bool,
}

impl<'a> Traveller<'a> {
    pub(super) fn may_enter(self, end: u32) -> bool {
        let gate = self.atlas.gates.gate_of(end);
        gate.admits(&self.atlas.modes[self.mode.slot()].name) && !(gate.one_way && end % 2 == 1)
    }

    pub(super) fn area_of_region(self, map: MapId, region: Option<u32>) -> Option<u32> {
        let work = Meter::default();
        let ferries = match self.by_boat.then(|| self.atlas.way(map, self.mode, &work)) {
            Some(Way::Land(land)) => self.atlas.ferries(map, &land).map(|(ferries, _)| ferries),
            _ => None,
        };
        region.map(|region| ferries.map_or(region, |ferries| ferries.group(region)))
    }

    pub(super) fn area_of_end(self, end: u32) -> Option<u32> {
        let map = self.atlas.gates.place(end).map;
        self.entrances(map).areas[self.atlas.gates.ends_on(map).binary_search(&end).ok()?]
    }

    /// The area of the gate end that is nearest a place on its map, of those that are in one.
    pub(super) fn area_of_nearest_end(self, to: Place) -> Option<u32> {
        let gates = &self.atlas.gates;
        let ends = gates.ends_on(to.map).iter().zip(&self.entrances(to.map).areas);
        let areas = ends.filter_map(|(end, area)| Some((gates.place(*end).distance(to), (*area)?)));
        areas.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, area)| area)
    }

    pub(super) fn entrances(self, map: MapId) -> &'a Entrances {
        let cache = &self.atlas.entrances[map.index()][self.mode.slot()];
        cache.made[usize::from(self.by_boat)].or_make(|| self.find_entrances(map, cache))
    }

    fn find_entrances(self, map: MapId, cache: &EntranceCache) -> Entrances {
        let gates = &self.atlas.gates;
        let areas: Vec<Option<u32>> = if self.by_boat {
            let regions = &Self { by_boat: false, ..self }.entrances(map).areas;
            regions.iter().map(|region| self.area_of_region(map, *region)).collect()
        } else {
            // Preparing counts as no work, so that results do not depend on when it was done.
            let work = Meter::default();
            let way = self.atlas.way(map, self.mode, &work);
            let points = gates.ends_on(map).iter().map(|end| gates.place(*end).point);
            // A block over a gate's end shuts it, unless the mover goes straight over everything.
            let edits = &self.atlas.sheet(map).edits;
            let is_open = |at| matches!(way, Way::Straight) || !edits.blocks_point(at);
            points.map(|at| way.region(at).filter(|_| is_open(at))).collect()
        };
        let mut by_area = BTreeMap::<u32, Vec<u32>>::new();
        for (&end, area) in gates.ends_on(map).iter().zip(&areas) {
            let Some(ends) = area.map(|area| by_area.entry(area).or_default()) else { continue };
            if gates.looping_ends_on(map).binary_search(&end).is_ok() && self.may_enter(end) {
                ends.push(end);
            }
        }
        let index = |(area, ends): (u32, Vec<u32>)| {
            let afresh = || Arc::new(gates.neighbours(ends.iter().copied()));
            (area, cache.earlier_with(&ends).unwrap_or_else(afresh))
        };
        Entrances { areas, looping: by_area.into_iter().map(index).collect() }
    }
}
