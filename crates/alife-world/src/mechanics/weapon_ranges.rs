//! Keeping each group's weapon range true, and the alerts that follow from it.

use alloc::sync::Arc;

use alife_core::GroupId;

use super::tracking;
use crate::roster::{GroupKey, flag};
use crate::state::State;
use crate::travel::WeaponRanges;

pub(crate) fn set_weapon_ranges(state: &mut State, ranges: WeaponRanges) {
    if *state.meetings.weapons.ranges != ranges {
        state.meetings.weapons.set_ranges(Arc::new(ranges));
        state.for_every_group(update_weapon_range);
    }
}

/// Brings a group's range up to date after its members or its vehicles changed.
pub(super) fn update_weapon_range(state: &mut State, key: GroupKey) {
    let range = state.derive_weapon_range(key);
    let row = &mut state.roster.groups[key];
    if range == row.weapon_range {
        return;
    }
    state.meetings.weapons.remove(key, row);
    row.weapon_range = range;
    row.set(flag::MOVED_SINCE_LOOK, true);
    let (anchor, _) = row.leg.anchor(state.now);
    state.meetings.weapons.insert(state.catalogue.maps.entries(), key, row, anchor);
    tracking::reschedule(state, key);
}

pub(crate) fn end_alert(state: &mut State, group: GroupId) {
    if let Some(key) = state.roster.groups.get(group) {
        state.roster.groups[key].set(flag::ALERTED, false);
        tracking::look_next_second(state, key);
    }
}

#[cfg(test)]
mod tests {
    use crate::{Definition, MapDefinition, NewGroup, SideDefinition, World};

    #[test]
    fn the_audit_finds_a_range_that_is_out_of_date() {
        let mut definition = Definition::default();
        definition.maps.push(MapDefinition::new("plain", [900.0; 2]));
        definition.sides.push(SideDefinition::new("blue"));
        let mut world = World::new(&definition).unwrap();
        let tank = world.edit().add_group(NewGroup::new("tank", "blue", [9.0, 9.0])).unwrap();
        assert_eq!(world.audit(), Ok(()));
        let key = world.state.roster.groups.find(tank).unwrap();
        world.state.roster.groups[key].weapon_range = 100;
        assert!(world.audit().is_err());
    }
}
