//! Records whose moment is fixed, and whose slower part is left for another thread.

use alloc::sync::Arc;
use core::fmt;
use core::hint::black_box;

use alife_core::WorldTime;

use super::format::{DurableRecord, ResumeRecord};
use super::rows::{self, Rows};
use super::save;
use crate::roster::{GroupRow, MemberRow, VehicleRow};
use crate::state::State;
use crate::storage::Table;

/// A record that [`World::pending_records`](crate::World::pending_records) has begun.
pub struct Pending<T> {
    without_rows: T,
    tables: Arc<Tables>,
    add_rows: fn(T, Rows<'_>) -> T,
}

/// Only the groups' own rows are copied. Their plans, and the pages of members and vehicles, are
/// shared with the world until it changes them.
struct Tables {
    groups: Table<GroupRow>,
    members: Table<MemberRow>,
    vehicles: Table<VehicleRow>,
    second: u32,
}

pub(super) fn begin(state: &State) -> (Pending<DurableRecord>, Pending<ResumeRecord>) {
    let Rows { groups, members, vehicles, second } = Rows::of(state);
    let groups = groups.clone_with(prefetch_plans);
    let tables = Tables { groups, members: members.clone(), vehicles: vehicles.clone(), second };
    let tables = Arc::new(tables);
    let durable = Pending {
        without_rows: save::durable_without_rows(state),
        tables: Arc::clone(&tables),
        add_rows: rows::add_to_durable,
    };
    let without_rows = save::resume_without_rows(state);
    (durable, Pending { without_rows, tables, add_rows: rows::add_to_resume })
}

/// Sharing a plan is an atomic step, which waits for memory by itself. Plain reads wait together.
fn prefetch_plans(rows: &[GroupRow]) {
    let plans = rows.iter().filter_map(|row| row.plan.as_ref());
    black_box(plans.filter(|plan| plan.is_unique()).count());
}

impl<T> Pending<T> {
    /// The record as of the moment when it was begun, whatever the world has done since.
    pub fn finish(self) -> T {
        let Tables { groups, members, vehicles, second } = &*self.tables;
        (self.add_rows)(self.without_rows, Rows { groups, members, vehicles, second: *second })
    }
}

impl Pending<DurableRecord> {
    /// The world's time when it was begun.
    pub fn time(&self) -> WorldTime {
        self.without_rows.time()
    }
}

impl<T> fmt::Debug for Pending<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pending").field("groups", &self.tables.groups.len()).finish_non_exhaustive()
    }
}
