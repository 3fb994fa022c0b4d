//! Reading what sites earn and what groups carry.

use alloc::collections::BTreeMap;

use super::handles::{Group, Site};
use crate::economy::Economy;
use crate::entity::SideId;

impl<'a> Site<'a> {
    /// What it earns, makes, uses up and wants.
    pub fn economy(self) -> &'a Economy {
        static NONE: Economy = Economy::NONE;
        self.state.economies.get(self.id()).map_or(&NONE, |production| &production.economy)
    }

    /// Its condition, from 0 to 1. At 0 it is ruined, and earns and makes a quarter as much.
    pub fn condition(self) -> f64 {
        self.state.economies.get(self.id()).map_or(1.0, |production| production.condition)
    }

    /// Whether it has failed to pay its upkeep, and has not been relieved since.
    pub fn is_short(self) -> bool {
        self.state.economies.get(self.id()).is_some_and(|production| production.is_short)
    }

    /// Whether a side's groups may draw on its stock: it is theirs, a friend's or nobody's.
    pub fn serves(self, side: SideId) -> bool {
        self.state.is_served_by(side, self.owner())
    }
}

impl<'a> Group<'a> {
    /// The goods that it holds itself and in the vehicles that it drives, by name. Its members' own
    /// goods are left out.
    pub fn cargo(self) -> BTreeMap<&'a str, u64> {
        self.state.goods_of(self.state.cargo_holders(self.key))
    }

    /// The weight of goods that its members and vehicles can carry when empty, in kilograms.
    pub fn capacity(self) -> f64 {
        let members = self.members().map(|member| member.class().capacity);
        members.chain(self.vehicles().map(|vehicle| vehicle.kind().capacity)).sum()
    }

    /// How many more of a good it can load.
    pub fn room_for(self, good: &str) -> u64 {
        let rooms = self.state.cargo_holders(self.key).map(|it| self.state.room_for_good(it, good));
        rooms.fold(0, u64::saturating_add)
    }

    /// How many passengers the vehicles that it drives can take, the locked ones aside.
    pub fn free_seats(self) -> usize {
        let roster = &self.state.roster;
        let open = roster.vehicles_of(self.key).filter(|it| !roster.refuses_boarding(*it));
        open.map(|vehicle| roster.free_seats(vehicle).count()).sum()
    }

    /// How far it can drive before a tank is empty, in metres. It is infinite on foot, and while
    /// fuel is not burned.
    pub fn fuel_range(self) -> f64 {
        let burns = self.state.settings.supplies.fuel;
        let ranges = self.vehicles().filter(|_| burns).map(|it| it.fuel() * it.kind().range);
        ranges.fold(f64::INFINITY, f64::min)
    }
}
