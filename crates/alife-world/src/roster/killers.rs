//! Saying what a killer was, for events.

use super::recent_dead::{Killer, UnitKind};
use super::rows::{MemberKey, VehicleKey};
use super::tables::Roster;
use crate::entity::Entity;

impl Roster {
    /// What is known of a killer, who may have died in the last few minutes.
    pub(crate) fn describe_killer(&self, by: Option<Entity>) -> Killer {
        let known = |by| self.living_killer(by).or(self.recent_dead.get(by));
        by.and_then(known).unwrap_or_default()
    }

    /// A group counts as its first vehicle or else its leader, and a player as what they are in.
    fn living_killer(&self, by: Entity) -> Option<Killer> {
        match by {
            Entity::Member(id) => Some(self.member_as_killer(self.members.get(id)?)),
            Entity::Vehicle(id) => Some(self.vehicle_as_killer(self.vehicles.get(id)?)),
            Entity::Group(id) => {
                let row = &self.groups[self.groups.get(id)?];
                let vehicle = row.first_vehicle.map(|vehicle| self.vehicle_as_killer(vehicle));
                vehicle.or(row.leader.map(|leader| self.member_as_killer(leader)))
            }
            Entity::Player(id) => {
                let row = &self.players[self.players.get(id)?];
                let kind = row.vehicle.map(|key| UnitKind::Vehicle(self.vehicles[key].kind));
                Some(Killer { group: None, side: row.side, kind })
            }
            Entity::Site(_) | Entity::Zone(_) => None,
        }
    }

    pub(crate) fn member_as_killer(&self, key: MemberKey) -> Killer {
        let row = &self.members[key];
        Killer {
            group: Some(self.groups.id(row.group)),
            side: Some(self.groups[row.group].side),
            kind: Some(UnitKind::Class(row.class)),
        }
    }

    pub(crate) fn vehicle_as_killer(&self, key: VehicleKey) -> Killer {
        let row = &self.vehicles[key];
        Killer {
            group: row.driver.map(|group| self.groups.id(group)),
            side: row.side,
            kind: Some(UnitKind::Vehicle(row.kind)),
        }
    }
}
