//! How far a group can fire, given its members and its vehicles.

use super::State;
use crate::roster::GroupKey;
use crate::travel::to_range_steps;

impl State {
    /// The range of a group's longest weapon, in steps. A template with a meeting range of its own
    /// opens fire only within that.
    pub(crate) fn derive_weapon_range(&self, key: GroupKey) -> u8 {
        let (roster, ranges) = (&self.roster, &self.meetings.weapons.ranges);
        let row = &roster.groups[key];
        if self.catalogue.templates[row.template].definition.meeting_range.is_some() {
            return 0;
        }
        let of = |list: &[f64], kind: u16| list.get(usize::from(kind)).copied().unwrap_or(0.0);
        let of_classes = || {
            let members =
                roster.members_of(key).map(|it| of(&ranges.classes, roster.members[it].class));
            members.fold(0.0, f64::max)
        };
        let of_faction = ranges.factions.get(usize::from(row.faction)).copied().flatten();
        let vehicles =
            roster.vehicles_of(key).map(|it| of(&ranges.vehicles, roster.vehicles[it].kind));
        to_range_steps(vehicles.fold(of_faction.unwrap_or_else(of_classes), f64::max))
    }
}
