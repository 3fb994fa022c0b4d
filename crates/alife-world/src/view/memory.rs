//! What the world's bulk takes up.

use crate::orders::{Plan, Queued};
use crate::travel::MapIndex;
use crate::{Place, Task, Waypoint, World};

/// Bytes held, by purpose. The sparse tables (posts, goods, the host's bytes) are not counted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemoryUse {
    /// Groups, members and vehicles.
    pub rosters: usize,
    /// The spatial indexes and the schedule.
    pub indexes: usize,
    /// Orders.
    pub orders: usize,
    /// Routes, and the points of patrols.
    pub routes: usize,
}

impl World {
    /// Adds up the world's memory. It reads every group.
    pub fn memory(&self) -> MemoryUse {
        let seats: usize =
            self.vehicles.keys().map(|key| size_of_val(&*self.vehicles[key].seats)).sum();
        let mut memory = MemoryUse {
            rosters: self.groups.memory_bytes()
                + self.members.memory_bytes()
                + self.vehicles.memory_bytes()
                + seats,
            indexes: self.wheel.memory_bytes()
                + self.maps.iter().map(MapIndex::memory_bytes).sum::<usize>(),
            ..MemoryUse::default()
        };
        for plan in self.groups.keys().filter_map(|key| self.plan(key)) {
            let spilled = if plan.orders.spilled() { plan.orders.capacity() } else { 0 };
            memory.orders += size_of::<Plan>() + spilled * size_of::<Queued>();
            memory.routes += plan.steps.capacity() * size_of::<Waypoint>();
            for queued in &plan.orders {
                if let Task::Patrol { places: points } = &queued.order.task {
                    memory.routes += points.len() * size_of::<Place>();
                }
            }
        }
        memory
    }
}
