//! The vehicles that groups with a role have left empty. Each replacement brings new ones, so
//! those of the lost must go, or they would pile up for ever.

use alloc::collections::{BTreeMap, BTreeSet};

use alife_world::{GroupId, VehicleId};

#[derive(Debug, Clone, Default)]
pub(crate) struct AbandonedVehicles {
    /// The group that left each vehicle, and that group's kind.
    left_by: BTreeMap<VehicleId, (GroupId, u32)>,
    by_kind: BTreeSet<(u32, VehicleId)>,
}

impl AbandonedVehicles {
    pub(crate) fn all(&self) -> impl Iterator<Item = (VehicleId, GroupId, u32)> {
        self.left_by.iter().map(|(vehicle, (group, kind))| (*vehicle, *group, *kind))
    }

    pub(crate) fn add(&mut self, vehicle: VehicleId, group: GroupId, kind: u32) {
        self.forget(vehicle);
        self.left_by.insert(vehicle, (group, kind));
        self.by_kind.insert((kind, vehicle));
    }

    pub(crate) fn forget(&mut self, vehicle: VehicleId) {
        if let Some((_, kind)) = self.left_by.remove(&vehicle) {
            self.by_kind.remove(&(kind, vehicle));
        }
    }

    /// The vehicles that groups of one kind have left, each with the group.
    pub(crate) fn left_by_kind(&self, kind: u32) -> impl Iterator<Item = (VehicleId, GroupId)> {
        let from_kind =
            VehicleId::new(1).into_iter().flat_map(move |id| self.by_kind.range((kind, id)..));
        let own = from_kind.take_while(move |(other, _)| *other == kind);
        own.filter_map(|(_, vehicle)| Some((*vehicle, self.left_by.get(vehicle)?.0)))
    }
}
