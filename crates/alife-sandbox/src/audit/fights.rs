//! What holds groups, and what the ends of fights report.

use std::collections::{BTreeMap, BTreeSet};

use alife_runtime::world::SideId;
use alife_runtime::{Event, Runtime, WorldEvent};

use super::Breach;

/// For each side, the deaths that no fight has reported yet. A fight's end is told before the deaths
/// of its last round, so the count is checked only once all of a frame's events are in.
#[derive(Debug, Default)]
pub(super) struct Unreported(BTreeMap<SideId, i64>);

impl Unreported {
    /// A count from now on. There is none while a fight is under way, since its deaths so far are
    /// not known.
    pub(super) fn start(runtime: &Runtime) -> Option<Self> {
        (runtime.fights().len() == 0).then(Self::default)
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "only deaths and the ends of fights matter")]
    pub(super) fn notice(&mut self, event: &Event) {
        match event {
            Event::World(WorldEvent::Killed { side, .. }) => *self.0.entry(*side).or_default() += 1,
            Event::FightEnded { losses, .. } => {
                for losses in losses {
                    *self.0.entry(losses.side).or_default() -= i64::from(losses.killed);
                }
            }
            _ => {}
        }
    }

    pub(super) fn check(&self, runtime: &Runtime) -> Result<(), Breach> {
        match self.0.iter().find(|(_, unreported)| **unreported < 0) {
            Some((side, _)) => Err(Breach::LossesInvented(runtime.world().side_name(*side).into())),
            None => Ok(()),
        }
    }
}

/// Checks that whatever holds a group is a fight or a real enemy.
pub(super) fn check_held_groups(runtime: &Runtime) -> Result<(), Breach> {
    let fighting: BTreeSet<_> = runtime.fights().flat_map(|fight| fight.groups()).collect();
    let held = runtime.world().groups().filter(|group| group.is_engaged()).map(|group| group.id());
    let mut idle = held.filter(|group| !fighting.contains(group));
    match idle.find(|group| runtime.explain(*group).is_ok_and(|why| why.faces.is_none())) {
        Some(group) => Err(Breach::HeldByNothing(group)),
        None => Ok(()),
    }
}
