//! Answers about what sites earn and what groups carry.

use std::collections::BTreeMap;

use alife_runtime::world::{Economy, Group, Site};

use super::answer;

answer! {
    /// A site's economy, and how it is going.
    EconomyInfo {
        /// What it earns, makes, uses up and wants, as it could be set again.
        economy: Economy,
        /// Its condition, from 0, which is ruined, to 1.
        condition: f64,
        /// Whether it has failed to pay its upkeep, and has not been relieved since.
        is_short: bool,
    }
}

impl EconomyInfo {
    pub(super) fn of(site: Site<'_>) -> Self {
        Self {
            economy: site.economy().clone(),
            condition: site.condition(),
            is_short: site.is_short(),
        }
    }
}

answer! {
    /// What a group carries, and what more it could.
    CargoInfo {
        /// The goods that it holds itself and in its vehicles.
        goods: BTreeMap<String, u64>,
        /// The weight that it can carry when empty, in kilograms.
        capacity: f64,
        /// How many passengers it can take.
        free_seats: u32,
        /// How far it can drive before a tank is empty, in metres, if it burns fuel.
        fuel_range: Option<f64>,
    }
}

impl CargoInfo {
    pub(super) fn of(group: Group<'_>) -> Self {
        Self {
            goods: group.cargo().into_iter().map(|(good, count)| (good.into(), count)).collect(),
            capacity: group.capacity(),
            free_seats: group.free_seats() as u32,
            fuel_range: Some(group.fuel_range()).filter(|range| range.is_finite()),
        }
    }
}
