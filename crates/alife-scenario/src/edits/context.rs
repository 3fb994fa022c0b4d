//! What the merges of forces and of parked vehicles work with.

use alife_core::Chance;
use alife_world::merge::EditReport;
use alife_world::record::Remap;

use crate::deployment::Deployment;

pub(super) struct MergeContext<'a> {
    /// Places things in the loaded world.
    pub(super) deployment: Deployment<'a>,
    pub(super) remap: &'a Remap,
    pub(super) chance: Chance,
    /// Whether the load has applied an edit that may have made room for what was left out as optional.
    pub(super) has_other_edits: bool,
    pub(super) report: &'a mut EditReport,
}
