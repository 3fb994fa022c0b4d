//! Noting the vehicles that groups leave empty, and removing those of groups that are replaced.

use alloc::vec::Vec;

use alife_world::{Command, GroupId, Vehicle, VehicleId};

use crate::input::RuleInput;
use crate::output::RuleOutput;

fn is_empty(vehicle: Vehicle<'_>) -> bool {
    vehicle.seats().all(|seat| seat.is_none())
}

/// Takes note that some of a group, or else a player, got into a vehicle or left it, alive or not.
pub(crate) fn on_seats_changed(
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    id: VehicleId,
    by: Option<GroupId>,
) {
    let kind = by.and_then(|group| Some((group, output.memory.assignments.get(group)?.kind)));
    match kind.filter(|_| input.world.vehicle(id).is_some_and(is_empty)) {
        Some((group, kind)) => output.memory.abandoned_vehicles.add(id, group, kind),
        None => output.memory.abandoned_vehicles.forget(id),
    }
}

/// Removes what the lost groups of a kind have left. One that is real waits for the next
/// replacement, and one that the host has put a key, bytes or goods on stays for good.
pub(crate) fn remove_abandoned(input: &RuleInput<'_>, output: &mut RuleOutput<'_>, kind: u32) {
    let world = input.world;
    let is_virtual = |id| world.vehicle(id).is_none_or(|vehicle| !vehicle.is_real());
    let left = output.memory.abandoned_vehicles.left_by_kind(kind);
    let of_lost_groups = left.filter(|(id, group)| !world.contains(*group) && is_virtual(*id));
    for (id, _) in of_lost_groups.collect::<Vec<_>>() {
        output.memory.abandoned_vehicles.forget(id);
        let matters_to_host = world.key(id).is_some()
            || !world.data(id).is_empty()
            || world.goods(id).next().is_some();
        if !matters_to_host && world.vehicle(id).is_some_and(is_empty) {
            output.commands.push(Command::remove_vehicle(id));
        }
    }
}
