//! When a group is next visited: as its leg ends, its anchor runs out of slack, a hostile could come
//! in range, or its order has a deadline. A visit that comes early does no harm.

use core::hint::black_box;

use super::anchor_of;
use crate::roster::{GroupKey, flag};
use crate::storage::{Key, Sweep};
use crate::{Span, World, WorldTime};

pub(super) const SOON: Span = Span::from_micros(1);
/// How many groups are fetched from memory together.
pub(super) const BATCH: usize = 64;

impl World {
    /// Has the group visited at this time, or sooner.
    #[inline]
    pub(crate) fn visit_by(&mut self, key: GroupKey, time: WorldTime) {
        let (row, time) = (&mut self.groups[key], time.max(self.now + SOON));
        if time < row.alarm {
            row.alarm = time;
            self.wheel.remind(key.slot(), time);
        }
    }

    /// Moves the clock on, and visits those who are due, in the order of the table.
    pub(crate) fn visit_until(&mut self, now: WorldTime) {
        let (sweep, mut due) = (Sweep::new(self.now, now), core::mem::take(&mut self.due));
        self.wheel.ring(&sweep, &mut due);
        self.now = now;
        for batch in due.chunks(BATCH) {
            self.fetch_for_visits(batch);
            for key in batch.iter().copied().map(Key::at) {
                match self.groups[key].alarm {
                    WorldTime::NEVER => {}
                    alarm if alarm <= now => self.visit(key),
                    alarm if sweep.takes(alarm) => self.wheel.remind(key.slot(), alarm),
                    _ => {}
                }
            }
        }
        self.due = due;
    }

    /// Reads what the visits will. A visit follows link after link and would wait for each in turn;
    /// these loops are so short that the processor waits for a whole batch at once.
    fn fetch_for_visits(&self, slots: &[u32]) {
        let rows = || slots.iter().map(|slot| &self.groups[Key::at(*slot)]);
        let plans = || rows().filter_map(|row| row.plan.as_deref());
        self.fetch_groups(slots.iter().copied().map(Key::at));
        for plan in plans() {
            black_box((plan.cursor, plan.orders[0].mark, plan.orders[0].id));
        }
        for plan in plans() {
            let step = |ahead: usize| plan.steps.get(plan.cursor as usize + ahead);
            black_box((step(0).map(|step| step.place.map), step(1).map(|step| step.stop)));
        }
        for row in rows() {
            black_box(row.handle.and_then(|at| self.maps[row.map.index()].groups.position(at)));
        }
    }

    /// The same for whole rows.
    pub(super) fn fetch_groups(&self, keys: impl Iterator<Item = GroupKey>) {
        for key in keys {
            black_box((self.groups[key].flags, self.groups[key].alarm, self.groups.holds(key)));
        }
    }

    fn visit(&mut self, key: GroupKey) {
        let row = &mut self.groups[key];
        row.alarm = WorldTime::NEVER;
        row.set(flag::VISITED, true);
        self.move_on(key);
        if self.plan(key).is_some_and(|plan| plan.wake <= self.now) {
            self.wake(key);
        }
        self.groups[key].set(flag::VISITED, false);
        self.refresh(key);
    }

    /// Moves the group's anchor to suit its leg, and works out when it must next be visited.
    pub(crate) fn refresh(&mut self, key: GroupKey) {
        let row = &self.groups[key];
        let Some(handle) = row.handle.filter(|_| !row.is(flag::VISITED)) else { return };
        let (anchor, until) = row.leg.anchor(self.now);
        _ = self.maps[row.map.index()].groups.move_to(handle, anchor_of(anchor));
        let moves_on = if row.is(flag::MOVING) { until } else { WorldTime::NEVER };
        let wake = row.plan.as_ref().map_or(WorldTime::NEVER, |plan| plan.wake);
        let approach = self.watch(key, anchor, moves_on);
        self.visit_by(key, moves_on.min(wake).min(approach));
    }
}
