//! What things can carry, and who may use a site's stock.
//!
//! A group's cargo is the goods that it holds itself, which its members carry between them, and
//! those in the vehicles that it drives. A member's own goods take up room, but are not cargo.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::State;
use crate::entity::{Entity, SideId};
use crate::relations::Attitude;
use crate::roster::GroupKey;

impl State {
    /// The weight of the goods that one holder has, in kilograms.
    fn weight_held(&self, holder: Entity) -> f64 {
        let weight = |(good, count): (&str, u64)| self.catalogue.weight(good) * count as f64;
        self.goods.held_by(holder).map(weight).sum()
    }

    /// How many more kilograms one holder can take. For a group that leaves its vehicles out.
    pub(crate) fn room_in(&self, holder: Entity) -> f64 {
        let roster = &self.roster;
        let capacity = match holder {
            Entity::Group(group) => roster.groups.get(group).map_or(0.0, |key| {
                let room = |it| self.room_in(roster.members.id(it).into());
                roster.members_of(key).map(room).sum()
            }),
            Entity::Member(member) => {
                roster.members.get(member).map_or(f64::INFINITY, |it| roster.class_of(it).capacity)
            }
            Entity::Vehicle(vehicle) => {
                roster.vehicles.get(vehicle).map_or(f64::INFINITY, |it| roster.kind_of(it).capacity)
            }
            Entity::Player(_) | Entity::Site(_) | Entity::Zone(_) => return f64::INFINITY,
        };
        (capacity - self.weight_held(holder)).max(0.0)
    }

    /// How many more of a good one holder can take.
    pub(crate) fn room_for_good(&self, holder: Entity, good: &str) -> u64 {
        let weight = self.catalogue.weight(good);
        // The milligram makes up for rounding, so that ten of 0.1 kg fit in a kilogram.
        let fits =
            if weight > 0.0 { ((self.room_in(holder) + 1e-6) / weight) as u64 } else { u64::MAX };
        fits.min(alife_core::MAX_ID - self.goods.count(holder, good))
    }

    /// The holders of a group's cargo: its vehicles, and last the group itself.
    pub(crate) fn cargo_holders(&self, key: GroupKey) -> impl Iterator<Item = Entity> + '_ {
        let vehicles = self.roster.vehicles_of(key).map(|it| self.roster.vehicles.id(it).into());
        vehicles.chain([self.roster.groups.id(key).into()])
    }

    /// The holders that stand for a party to a load or a delivery.
    pub(crate) fn holders_for(&self, party: Entity) -> Vec<Entity> {
        if let Entity::Group(group) = party
            && let Some(key) = self.roster.groups.get(group)
        {
            return self.cargo_holders(key).collect();
        }
        alloc::vec![party]
    }

    /// The goods that some holders have between them, by name.
    pub(crate) fn goods_of(&self, holders: impl Iterator<Item = Entity>) -> BTreeMap<&str, u64> {
        let mut all = BTreeMap::<&str, u64>::new();
        for (good, count) in holders.flat_map(|holder| self.goods.held_by(holder)) {
            let sum = all.entry(good).or_default();
            *sum = sum.saturating_add(count);
        }
        all
    }

    /// Whether a side may draw on the stock of a site with this owner.
    pub(crate) fn is_served_by(&self, side: SideId, owner: Option<SideId>) -> bool {
        owner.is_none_or(|owner| {
            owner == side || Attitude::of(self.relations.grade(owner, side)) == Attitude::Friendly
        })
    }

    /// Whether a party to a load or a delivery is in the hands of a side's enemy.
    pub(crate) fn is_held_against(&self, party: Entity, side: SideId) -> bool {
        let (roster, sites) = (&self.roster, self.sites.table());
        let group = match party {
            Entity::Site(site) => {
                let owner = sites.get(site).and_then(|key| sites[key].owner);
                return owner.is_some_and(|it| self.relations.at_odds_with(side).contains(it));
            }
            Entity::Group(group) => roster.groups.get(group),
            Entity::Member(member) => roster.members.get(member).map(|it| roster.members[it].group),
            Entity::Vehicle(id) => {
                roster.vehicles.get(id).and_then(|it| roster.vehicles[it].driver)
            }
            Entity::Player(_) | Entity::Zone(_) => None,
        };
        group.is_some_and(|it| self.relations.at_odds_with(side).contains(roster.groups[it].side))
    }
}
