//! A contact as a forecast sees it.

use alife_combat::Force;
use alife_navigation::Navigation;
use alife_world::World;
use alife_world::knowledge::{Contact, Cover, Landscape};

use super::Fights;
use crate::cannot_fail;
use crate::knowledge::Ground;

/// How many riflemen a contact is taken for when its strength is not known.
const UNKNOWN_RIFLEMEN: u32 = 8;

impl Fights {
    /// The fresh force that was seen of some contacts, on the ground of the first.
    pub(crate) fn force_of_contacts(
        &self,
        navigation: &Navigation,
        world: &World,
        contacts: &[&Contact],
        defends: bool,
    ) -> Option<Force> {
        let (mut force, rifleman) = (Force::default(), self.rules.catalogue().require("rifleman"));
        for contact in contacts {
            let Some(strength) = &contact.strength else {
                force.add(*rifleman.as_ref().ok()?, UNKNOWN_RIFLEMEN);
                continue;
            };
            let faction = strength.faction.and_then(|at| world.factions().get(at));
            for seen in &strength.units {
                force.add(self.units.unit_of_kind(seen.kind, faction)?, seen.count);
            }
            if strength.units.is_empty() {
                // A player on foot has no class.
                force.add(*rifleman.as_ref().ok()?, strength.members);
            }
        }
        let cover = match Ground(navigation).cover(contacts.first()?.place) {
            Cover::Woods => self.settings.cover_in_woods,
            Cover::Buildings => self.settings.cover_in_buildings,
            Cover::Open | _ => 0.0,
        };
        let edge = if defends { self.settings.defenders_edge } else { 1.0 };
        cannot_fail(force.set_posture(alife_combat::Group::new(0, 0).cover(cover).edge(edge)));
        Some(force).filter(|force| force.count() > 0)
    }
}
