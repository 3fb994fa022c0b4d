//! The vehicles that groups with a role have left empty. Each replacement brings new ones, so
//! those of the lost must go, or they would pile up for ever.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use alife_world::{Command, GroupId, Vehicle, VehicleId};

use crate::desk::{Desk, Scene};

#[derive(Debug, Clone, Default)]
pub(crate) struct Derelicts {
    /// Who left each, and that group's billet.
    left_by: BTreeMap<VehicleId, (GroupId, u32)>,
    by_billet: BTreeSet<(u32, VehicleId)>,
}

impl Derelicts {
    pub(crate) fn all(&self) -> impl Iterator<Item = (VehicleId, GroupId, u32)> {
        self.left_by.iter().map(|(vehicle, (group, billet))| (*vehicle, *group, *billet))
    }

    pub(crate) fn add(&mut self, vehicle: VehicleId, group: GroupId, billet: u32) {
        self.forget(vehicle);
        self.left_by.insert(vehicle, (group, billet));
        self.by_billet.insert((billet, vehicle));
    }

    pub(crate) fn forget(&mut self, vehicle: VehicleId) {
        if let Some((_, billet)) = self.left_by.remove(&vehicle) {
            self.by_billet.remove(&(billet, vehicle));
        }
    }

    fn of(&self, billet: u32) -> impl Iterator<Item = (VehicleId, GroupId)> {
        let from_billet =
            VehicleId::new(1).into_iter().flat_map(move |id| self.by_billet.range((billet, id)..));
        let own = from_billet.take_while(move |(other, _)| *other == billet);
        own.filter_map(|(_, vehicle)| Some((*vehicle, self.left_by.get(vehicle)?.0)))
    }
}

fn is_empty(vehicle: Vehicle<'_>) -> bool {
    vehicle.seats().all(|seat| seat.is_none())
}

/// Takes note that some of a group, or else a player, got into a vehicle or left it, alive or not.
pub(crate) fn review(scene: &Scene<'_>, desk: &mut Desk<'_>, id: VehicleId, by: Option<GroupId>) {
    let billet = by.and_then(|group| Some((group, desk.memory.assignment(group)?.billet)));
    match billet.filter(|_| scene.world.vehicle(id).is_some_and(is_empty)) {
        Some((group, billet)) => desk.memory.derelicts.add(id, group, billet),
        None => desk.memory.derelicts.forget(id),
    }
}

/// Removes what a billet's lost groups have left. One that is real waits for the next replacement,
/// and one that the host has put a key, bytes or goods on stays for good.
pub(crate) fn clear_away(scene: &Scene<'_>, desk: &mut Desk<'_>, billet: u32) {
    let world = scene.world;
    let is_unwatched = |id| world.vehicle(id).is_none_or(|vehicle| !vehicle.is_real());
    let left = desk.memory.derelicts.of(billet);
    let orphans = left.filter(|(id, group)| !world.contains(*group) && is_unwatched(*id));
    for (id, _) in orphans.collect::<Vec<_>>() {
        desk.memory.derelicts.forget(id);
        let is_prized = world.key(id).is_some()
            || !world.data(id).is_empty()
            || world.goods(id).next().is_some();
        if !is_prized && world.vehicle(id).is_some_and(is_empty) {
            desk.commands.push(Command::remove_vehicle(id));
        }
    }
}
