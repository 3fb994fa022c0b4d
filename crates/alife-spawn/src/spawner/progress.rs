//! Keeping each set's progress up to date.

use alife_core::HostTime;

use super::Spawner;
use crate::SetId;
use crate::body::{Body, Phase};
use crate::progress::Progress;

/// A body that is not yet real is listed apart once so many behind it have been tried.
const STRAGGLER_LAG: usize = 16;

fn needs_nothing(body: &Body) -> bool {
    body.phase == Phase::Real && body.is_present() && body.due == HostTime::NEVER
}

fn is_idle(body: &Body) -> bool {
    body.phase == Phase::Absent && !body.is_present() && body.ticket.is_none()
}

impl Spawner {
    /// It must be called when a set's list changes, or one of its bodies stops being real.
    pub(super) fn forget_progress(&mut self, set: SetId) {
        if let Some(slot) = self.sets.slot(set) {
            self.sets[slot].progress = Progress::default();
        }
    }

    /// Takes in what has become of a set's busy bodies.
    pub(super) fn update_progress(&mut self, slot: usize) {
        debug_assert!(self.is_progress_true(slot));
        let set = &mut self.sets[slot];
        let Progress { front, stragglers, real_members, back } = &mut set.progress;
        let body = |position: usize| self.bodies.get(&set.bodies[position]);
        let mut count_if_real = |position: usize| {
            let real = body(position).filter(|body| needs_nothing(body));
            real.map(|body| *real_members += u32::from(!body.vehicle)).is_some()
        };
        let back = back.get_or_insert_with(|| {
            let tried = (0..set.bodies.len()).rfind(|at| !body(*at).is_some_and(is_idle));
            tried.map_or(0, |last| last + 1)
        });
        stragglers.retain(|position| !count_if_real(*position));
        while *front < *back {
            if !count_if_real(*front) {
                if *back - *front <= STRAGGLER_LAG {
                    break;
                }
                stragglers.push(*front);
            }
            *front += 1;
        }
    }

    /// It reads every body, so it passes over sets that are large enough for that to matter.
    fn is_progress_true(&self, slot: usize) -> bool {
        let set = &self.sets[slot];
        if set.bodies.len() > 10 * STRAGGLER_LAG {
            return true;
        }
        let Progress { front, ref stragglers, real_members, back } = set.progress;
        let body = |position: usize| set.bodies.get(position).and_then(|id| self.bodies.get(id));
        let real = (0..front).filter(|position| !stragglers.contains(position)).map(body);
        let count = set.bodies.len();
        real.clone().all(|body| body.is_some_and(needs_nothing))
            && real.flatten().filter(|body| !body.vehicle).count() == real_members as usize
            && (back.unwrap_or(count)..count).all(|at| body(at).is_some_and(is_idle))
    }
}
