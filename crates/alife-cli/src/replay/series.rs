//! The figures of the whole world at each frame, for the charts. They are never even_sample.

use alife_runtime::Runtime;
use serde::Serialize;

use super::Frame;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Series {
    /// World time in seconds.
    times: Vec<f64>,
    /// The time of day in minutes.
    minute_of_day: Vec<u64>,
    /// By side.
    members: Vec<Vec<u64>>,
    groups: Vec<Vec<u64>>,
    /// What the main pool's limit counts: `groups`, or `members` if only they are limited.
    slot_unit: &'static str,
    slots_used: Vec<u32>,
    slot_limit: Vec<Option<u32>>,
    /// Real groups in the pools that have limits of their own.
    other_pools: Vec<u32>,
    queue: Vec<u32>,
}

impl Series {
    /// Adds a frame, unless world time has stood still since the last.
    pub(super) fn sample(&mut self, runtime: &Runtime) -> Option<Frame> {
        let (world, spawner) = (runtime.world(), runtime.spawner());
        let now = world.now().as_secs_f64();
        if self.times.last().is_some_and(|last| *last >= now) {
            return None;
        }
        let pools: Vec<_> = spawner.pools().map(|(pool, _)| spawner.usage(pool)).collect();
        let (main, others) = pools.split_first()?;
        if self.times.is_empty() {
            self.members = world.sides().map(|_| Vec::new()).collect();
            self.groups = self.members.clone();
            let by_members = main.max_groups.is_none() && main.max_members.is_some();
            self.slot_unit = if by_members { "members" } else { "groups" };
        }
        self.times.push(now);
        self.minute_of_day.push(world.time_of_day().as_micros() / 60_000_000);
        for ((side, members), groups) in world.sides().zip(&mut self.members).zip(&mut self.groups)
        {
            members.push(world.census(side).members);
            groups.push(world.census(side).groups);
        }
        let (used, limit) = match self.slot_unit {
            "members" => (main.used.members, main.max_members),
            _ => (main.used.groups, main.max_groups),
        };
        self.slots_used.push(used);
        self.slot_limit.push(limit);
        self.other_pools.push(others.iter().map(|pool| pool.used.groups).sum());
        self.queue.push(pools.iter().map(|pool| pool.waiting).sum());
        Some(self.times.len() as Frame - 1)
    }
}
