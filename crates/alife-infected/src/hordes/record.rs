//! Hordes in a save.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use alife_core::{HostTime, MemberId};
use alife_horde::DirectorDurable;
use alife_world::behaviour::Incarnation;
use serde::{Deserialize, Serialize};

use super::failed_walks::FailedWalks;
use super::formation::Newcomers;

/// The durable tier.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct HordesRecord {
    pub(super) director: DirectorDurable,
    /// Members of the world whom the director does not count.
    pub(super) uncounted: Vec<MemberId>,
}

/// The behaviour's own state, which is saved whole for a resume and dropped by a restart.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Progress {
    pub(super) newcomers: Newcomers,
    /// The newcomers of before a restart. They are removed, since the director asks for them again.
    pub(super) left_over: Vec<MemberId>,
    /// What the host knows each member by, which is still needed to clear its corpse away.
    pub(super) incarnations: BTreeMap<MemberId, Incarnation>,
    /// Whether the spawner has the cap and the distances of the present settings.
    pub(super) is_spawner_configured: bool,
    /// When places are next read and claims renewed.
    pub(super) next_review: HostTime,
    pub(super) failed_walks: FailedWalks,
}
