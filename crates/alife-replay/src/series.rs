//! The figures of the whole world at each frame, for the charts. They are never thinned.

use std::collections::BTreeMap;

use alife_runtime::world::SideId;
use alife_runtime::{Runtime, WorldTime};
use alife_wildlife::Wildlife;
use serde::Serialize;

use crate::Frame;
use crate::changes::Changes;

/// The most goods that are charted.
const MOST_GOODS: usize = 64;

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Series {
    /// World time in seconds.
    times: Vec<f64>,
    /// The time of day in minutes, which a save by itself does not tell.
    minute_of_day: Changes<u64>,
    sides: Vec<SideSeries>,
    /// How much of each good is held.
    goods: BTreeMap<String, Changes<u64>>,
    /// The animals of each species, and the people who are at home.
    populations: BTreeMap<String, Changes<u64>>,
    /// What the main pool's limit counts: `groups`, or `members` if only they are limited.
    slot_unit: &'static str,
    slots_used: Changes<u32>,
    slot_limit: Changes<Option<u32>>,
    /// Real groups in the pools that have limits of their own.
    other_pools: Changes<u32>,
    queue: Changes<u32>,
}

#[derive(Debug, Default, Serialize)]
struct SideSeries {
    members: Changes<u64>,
    groups: Changes<u64>,
    /// Its dead since the recording began.
    dead: Changes<u64>,
    #[serde(skip)]
    dead_so_far: u64,
}

impl Series {
    pub(crate) fn new(sides: usize) -> Self {
        let sides = std::iter::repeat_with(SideSeries::default).take(sides).collect();
        Self { sides, slot_unit: "groups", ..Self::default() }
    }

    pub(crate) fn times(&self) -> &[f64] {
        &self.times
    }

    pub(crate) fn note_death(&mut self, side: SideId) {
        self.sides[side.index()].dead_so_far += 1;
    }

    /// Adds a frame, unless world time has stood still since the last.
    pub(crate) fn add_frame(&mut self, now: WorldTime) -> Option<Frame> {
        let now = now.as_secs_f64();
        self.times.last().is_none_or(|last| *last < now).then(|| {
            self.times.push(now);
            self.times.len() as Frame - 1
        })
    }

    pub(crate) fn note_side(&mut self, frame: Frame, side: usize, groups: u64, members: u64) {
        let series = &mut self.sides[side];
        series.groups.note(frame, groups);
        series.members.note(frame, members);
        series.dead.note(frame, series.dead_so_far);
    }

    pub(crate) fn sample(&mut self, runtime: &Runtime, frame: Frame) {
        let (world, spawner) = (runtime.world(), runtime.spawner());
        self.minute_of_day.note(frame, world.time_of_day().as_micros() / 60_000_000);
        for side in world.sides() {
            let census = world.census(side);
            self.note_side(frame, side.index(), census.groups, census.members);
        }
        let pools: Vec<_> = spawner.pools().map(|(pool, _)| spawner.usage(pool)).collect();
        let Some((main, others)) = pools.split_first() else { return };
        if self.times.len() == 1 && main.max_groups.is_none() && main.max_members.is_some() {
            self.slot_unit = "members";
        }
        let (used, limit) = match self.slot_unit {
            "members" => (main.used.members, main.max_members),
            _ => (main.used.groups, main.max_groups),
        };
        self.slots_used.note(frame, used);
        self.slot_limit.note(frame, limit);
        self.other_pools.note(frame, others.iter().map(|pool| pool.used.groups).sum());
        self.queue.note(frame, pools.iter().map(|pool| pool.waiting).sum());
    }

    /// Samples what changes slowly, or takes a pass over the world to count.
    pub(crate) fn survey(&mut self, runtime: &Runtime, frame: Frame) {
        let world = runtime.world();
        for (good, total) in world.goods_totals() {
            if self.goods.len() < MOST_GOODS || self.goods.contains_key(good) {
                self.goods.entry(good.into()).or_default().note(frame, total.held);
            }
        }
        let wildlife = runtime.behaviour::<Wildlife>().map(|it| it.populations(world));
        for population in wildlife.into_iter().flatten() {
            self.populations.entry(population.species).or_default().note(frame, population.animals);
        }
        let people = world.inhabited_sites(None).map(|site| u64::from(site.population())).sum();
        if people > 0 || self.populations.contains_key("townsfolk") {
            self.populations.entry("townsfolk".into()).or_default().note(frame, people);
        }
    }

    pub(crate) fn forget(&mut self, frames: Frame) {
        self.times.drain(..frames as usize);
        let sides =
            self.sides.iter_mut().flat_map(|it| [&mut it.members, &mut it.groups, &mut it.dead]);
        let named = self.goods.values_mut().chain(self.populations.values_mut());
        sides.chain(named).chain([&mut self.minute_of_day]).for_each(|it| it.forget(frames));
        for series in [&mut self.slots_used, &mut self.other_pools, &mut self.queue] {
            series.forget(frames);
        }
        self.slot_limit.forget(frames);
    }
}
