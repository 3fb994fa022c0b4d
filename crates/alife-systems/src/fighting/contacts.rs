//! A contact as a forecast sees it.

use alife_combat::{Fighter, Force};
use alife_core::Point;
use alife_navigation::Navigation;
use alife_world::knowledge::{Contact, Landscape, Silhouette, Strength};
use alife_world::{UnitKind, World};

use super::Fights;
use super::forecast::Party;
use crate::knowledge::Ground;

/// How many riflemen a contact is taken for when its strength is not known.
const UNKNOWN_RIFLEMEN: u32 = 8;

/// The speed of the slowest vehicle that was seen, or else of the slowest member.
fn speed_of(world: &World, strength: &Strength) -> Option<f64> {
    let speeds = strength.units.iter().filter_map(|seen| match seen.kind {
        UnitKind::Vehicle(kind) => Some(world.vehicle_kinds().get(usize::from(kind))?.speed),
        UnitKind::Class(class) if strength.vehicles == 0 => {
            Some(world.classes().get(usize::from(class))?.speed)
        }
        UnitKind::Class(_) | _ => None,
    });
    speeds.reduce(f64::min)
}

fn is_unarmed_vehicle(world: &World, kind: UnitKind) -> bool {
    matches!(kind, UnitKind::Vehicle(kind) if world.vehicle_kinds().get(usize::from(kind)).is_some_and(|it| it.ammunition == 0))
}

impl Fights {
    /// The fresh force that was seen of some contacts, on the ground of the first. Those who
    /// `defend` a site and were at rest there are taken to have dug in.
    pub(crate) fn party_of_contacts(
        &self,
        navigation: &Navigation,
        world: &World,
        contacts: &[&Contact],
        defends: bool,
    ) -> Option<Party> {
        let (lead, settings) = (*contacts.first()?, world.settings());
        let size =
            |contact: &Contact| contact.strength.as_ref().map_or(UNKNOWN_RIFLEMEN, |it| it.members);
        let has_vehicles =
            |contact: &&Contact| contact.strength.as_ref().is_some_and(|it| it.vehicles > 0);
        let is_moving = lead.velocity != Point::default();
        let mut silhouette =
            Silhouette::new(size(lead), contacts.iter().any(has_vehicles), is_moving);
        silhouette.is_airborne = is_moving
            && lead.strength.as_ref().is_some_and(|it| it.force == alife_world::Force::Air);
        let cover = Ground(navigation).cover(lead.place);
        let is_garrison = defends && !is_moving;
        let mut posture = alife_combat::Group::new(0, 0)
            .cover(self.settings.cover_of(
                cover,
                has_vehicles(&lead),
                f64::from(u8::from(is_garrison)),
            ))
            .edge(if defends { self.settings.defenders_edge } else { 1.0 });
        posture.speed = lead.strength.as_ref().and_then(|strength| speed_of(world, strength));
        let sight = match (silhouette.is_airborne, is_garrison) {
            (true, _) => settings.knowledge.air_sight,
            (false, true) => settings.knowledge.sight * settings.knowledge.site_sight,
            (false, false) => settings.knowledge.sight,
        };
        let cap = settings.meeting_range.filter(|_| !self.has_long_range);
        Some(Party {
            force: self.force_of_contacts(world, contacts)?,
            posture,
            places: contacts.iter().map(|contact| (contact.place, size(contact))).collect(),
            silhouette,
            cover,
            sight,
            sight_on_the_march: sight,
            farthest: cap.unwrap_or(f64::INFINITY),
        })
    }

    fn force_of_contacts(&self, world: &World, contacts: &[&Contact]) -> Option<Force> {
        let (mut force, rifleman) = (Force::default(), self.rules.catalogue().id("rifleman")?);
        for contact in contacts {
            let Some(strength) = &contact.strength else {
                force.add(rifleman, UNKNOWN_RIFLEMEN);
                continue;
            };
            let faction = strength.faction.and_then(|at| world.factions().get(at));
            for seen in &strength.units {
                let unit = self.units.unit_of_kind(seen.kind, faction)?;
                if is_unarmed_vehicle(world, seen.kind) {
                    (0..seen.count)
                        .for_each(|_| force.add_fighter(&Fighter::new(0, unit).ammunition(0)));
                } else {
                    force.add(unit, seen.count);
                }
            }
            if strength.units.is_empty() {
                // A player on foot has no class.
                force.add(rifleman, strength.members);
            }
        }
        Some(force)
    }
}
