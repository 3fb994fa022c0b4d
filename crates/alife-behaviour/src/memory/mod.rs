//! All that the behaviour remembers between ticks.

mod abandoned_vehicles;
mod assignments;
mod capture_checks;
mod group_kinds;
mod manned_sites;

pub(crate) use abandoned_vehicles::AbandonedVehicles;
pub(crate) use assignments::{Assignment, Assignments};
pub(crate) use capture_checks::{CaptureCheck, CaptureChecks};
pub(crate) use group_kinds::{GroupKind, GroupKinds};
pub(crate) use manned_sites::{INTRUDER_CHECK_INTERVAL, MannedSites};

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

use alife_world::{GroupId, Place, PlayerId, Span, WorldTime};

/// How often players and real groups are checked, since their moves are no events.
pub(crate) const POLL_INTERVAL: Span = Span::from_secs(2);

#[derive(Debug, Clone, Default)]
pub(crate) struct Memory {
    pub(crate) assignments: Assignments,
    pub(crate) capture_checks: CaptureChecks,
    pub(crate) manned_sites: MannedSites,
    pub(crate) group_kinds: GroupKinds,
    pub(crate) abandoned_vehicles: AbandonedVehicles,
    /// When each faction last tried to raise replacements.
    pub(crate) last_replacements: BTreeMap<String, WorldTime>,
    /// The groups that the host moves.
    pub(crate) real_groups: BTreeSet<GroupId>,
    /// Where each player was when the groups nearby last looked around because of them.
    pub(crate) player_places: BTreeMap<PlayerId, Place>,
    pub(crate) next_poll: WorldTime,
    /// The kinds of the groups that the last tick's commands raise. A restart drops those commands.
    pub(crate) kinds_being_raised: Vec<u32>,
    /// How many members had ever been removed, rather than killed, at the last tick.
    pub(crate) members_removed: u64,
}

impl Memory {
    /// When there is next something to do.
    pub(crate) fn next_due(&self) -> WorldTime {
        let turn = self.assignments.next_turn().map(|(time, _)| time);
        let capture_check = self.capture_checks.next().map(|(time, _)| time);
        let intruder_check = self.manned_sites.next().map(|(time, _)| time);
        [turn, capture_check, intruder_check]
            .into_iter()
            .flatten()
            .fold(self.next_poll, WorldTime::min)
    }

    /// How many turns were due by the last poll, and still wait.
    pub(crate) fn turns_overdue(&self) -> u64 {
        let turns = self.assignments.turn_times();
        turns.take_while(|due| *due + POLL_INTERVAL <= self.next_poll).count() as u64
    }
}
