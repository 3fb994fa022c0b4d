//! Which of navigation's ways of moving a group or a vehicle has.

use alife_navigation::{Element, ModeId, Navigation};
use alife_world::{Force, Group, Vehicle};

/// A group's way of moving.
pub fn mode_of(navigation: &Navigation, group: Group<'_>) -> ModeId {
    navigation.mode_id(group.mode()).unwrap_or(ModeId::FOOT)
}

/// The mode whose ground a vehicle needs under it. An aircraft that has landed needs a walker's, and
/// a column keeps to that of its group, which may wade deeper than one of its vehicles.
pub(crate) fn under_vehicle(navigation: &Navigation, vehicle: Vehicle<'_>) -> ModeId {
    let own = navigation.mode_id(&vehicle.kind().mode).unwrap_or(ModeId::FOOT);
    let is_on_land =
        |mode: &ModeId| navigation.mode(*mode).is_some_and(|it| it.element == Element::Land);
    let force = vehicle.kind().force;
    if force == Force::Air {
        if vehicle.is_airborne() { ModeId::HELICOPTER } else { ModeId::FOOT }
    } else if force == Force::Naval {
        own
    } else {
        let column = vehicle.group().map(|group| mode_of(navigation, group));
        column.filter(is_on_land).unwrap_or(own)
    }
}

/// The same for a group, which is where its first vehicle is.
pub(crate) fn under_group(navigation: &Navigation, group: Group<'_>) -> ModeId {
    match group.vehicles().next() {
        Some(first) => under_vehicle(navigation, first),
        None => mode_of(navigation, group),
    }
}

/// Whether a group's faction finds it a boat when it comes to water.
pub(crate) fn has_boat(group: Group<'_>) -> bool {
    group.faction().boats || group.faction().civilian
}

/// Whether a group is crossing water in a borrowed boat, or has stopped in one.
pub fn is_in_borrowed_boat(navigation: &Navigation, group: Group<'_>) -> bool {
    let mode = mode_of(navigation, group);
    group.carrier().unwrap_or(group).is_ferried()
        || navigation.is_in_borrowed_boat(mode, group.place(), has_boat(group))
}
