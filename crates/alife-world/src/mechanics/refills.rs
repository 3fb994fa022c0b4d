//! Fuel, ammunition and water that come out of a site's stock, or out of a group's own cargo.

use alloc::string::String;
use alloc::vec::Vec;

use alife_core::SiteId;

use super::{goods, seating};
use crate::content::Force;
use crate::entity::Entity;
use crate::event::Event;
use crate::orders::Task;
use crate::roster::{GroupKey, MemberKey, VehicleKey};
use crate::state::State;

/// What it would cost to make good all that a group lacks of one thing.
#[derive(Default)]
pub(super) struct Bill {
    cost: f64,
    /// The greatest share that any one member or vehicle lacks.
    worst: f64,
}

impl Bill {
    /// Adds a member or a vehicle with this price, which lacks this share.
    pub(super) fn add(&mut self, price: u32, lacking: f64) {
        self.cost += f64::from(price) * lacking;
        self.worst = self.worst.max(lacking);
    }

    /// Pays as much as the payer can, at `rate` times the prices. It returns the share that was paid
    /// for. Goods are whole, so a small lack waits until it is worth one or has become pressing.
    pub(super) fn pay(
        &self,
        state: &mut State,
        payer: impl Into<Entity>,
        good: fn(&State) -> &str,
        rate: f64,
        pressing_from: f64,
    ) -> f64 {
        let cost = self.cost * rate;
        if self.worst == 0.0 || (cost < 1.0 && self.worst < pressing_from) {
            return 0.0;
        }
        if cost == 0.0 {
            return 1.0;
        }
        let due = ((cost + 0.5) as u64).max(1);
        let (good, mut paid) = (String::from(good(state)), 0);
        for holder in state.holders_for(payer.into()) {
            let held = state.goods.count(holder, &good);
            let count = held.min(due - paid);
            if count > 0 {
                goods::set_goods(state, holder, &good, held - count);
                paid += count;
            }
        }
        paid as f64 / due as f64
    }
}

/// A lack of this share is made good even if it is worth less than one good.
const PRESSING: f64 = 0.25;

fn lacking(rounds: u16, full: u16) -> f64 {
    f64::from(full.saturating_sub(rounds)) / f64::from(full.max(1))
}

fn topped_up(rounds: u16, full: u16, share: f64) -> u16 {
    rounds + (f64::from(full.saturating_sub(rounds)) * share + 0.5) as u16
}

/// Whether a refill covers shells and bombs, which take time to load.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ordnance {
    Included,
    LeftOut,
}

/// Refills what is switched on, as far as the stock goes. The caller brings its speed up to date.
pub(super) fn refill(state: &mut State, key: GroupKey, payer: Entity, ordnance: Ordnance) {
    if state.settings.supplies.fuel {
        refuel(state, key, payer);
    }
    if state.settings.supplies.ammunition {
        rearm(state, key, payer, ordnance);
    }
    if state.settings.supplies.thirst {
        water(state, key, payer);
    }
}

/// Refills a group that is not on a leg. One that was stuck for lack of fuel goes on.
pub(super) fn refill_at_rest(state: &mut State, key: GroupKey, site: SiteId) {
    let sites = state.sites.table();
    let is_a_base = sites.get(site).is_some_and(|site| state.suits_as_base(key, &sites[site]));
    let task = state.roster.plan(key).map(|plan| &plan.order().task);
    let is_firing = matches!(task, Some(Task::Shell { .. }));
    let ordnance = if is_a_base && !is_firing { Ordnance::Included } else { Ordnance::LeftOut };
    refill(state, key, site.into(), ordnance);
    if state.roster.groups[key].speed == 0.0 {
        seating::update_group(state, key);
    }
}

/// Refills a group that is on the ground from its cargo. Aircraft still need a base for their ordnance.
pub(super) fn refill_from_cargo(state: &mut State, key: GroupKey) {
    let vehicles = || state.roster.vehicles_of(key);
    if vehicles().any(|vehicle| state.is_airborne(vehicle)) {
        return;
    }
    let flies = vehicles().any(|vehicle| state.roster.kind_of(vehicle).force == Force::Air);
    let ordnance = if flies { Ordnance::LeftOut } else { Ordnance::Included };
    refill(state, key, state.roster.groups.id(key).into(), ordnance);
}

fn refuel(state: &mut State, key: GroupKey, payer: Entity) {
    let mut bill = Bill::default();
    for vehicle in state.roster.vehicles_of(key) {
        bill.add(state.roster.kind_of(vehicle).price, 1.0 - state.roster.vehicles[vehicle].fuel);
    }
    let rate = state.settings.supplies.costs.fuel;
    let share =
        bill.pay(state, payer, |state| state.settings.supplies.good_for_fuel(), rate, PRESSING);
    if share == 0.0 {
        return;
    }
    for vehicle in state.roster.vehicles_of(key).collect::<Vec<VehicleKey>>() {
        let fuel = &mut state.roster.vehicles[vehicle].fuel;
        if *fuel < 1.0 {
            *fuel = 1.0 - (1.0 - *fuel) * (1.0 - share);
            state.emit(Event::Changed { entity: state.roster.vehicles.id(vehicle).into() });
        }
    }
}

pub(super) fn rearm(state: &mut State, key: GroupKey, payer: Entity, ordnance: Ordnance) {
    let (roster, mut bill) = (&state.roster, Bill::default());
    for member in roster.members_of(key) {
        let class = roster.class_of(member);
        bill.add(class.price, lacking(roster.members[member].ammunition, class.ammunition));
    }
    let is_covered =
        |it: &VehicleKey| ordnance == Ordnance::Included || roster.kind_of(*it).ordnance.is_none();
    let vehicles: Vec<VehicleKey> = roster.vehicles_of(key).filter(is_covered).collect();
    for &vehicle in &vehicles {
        let kind = roster.kind_of(vehicle);
        bill.add(kind.price, lacking(roster.vehicles[vehicle].ammunition, kind.ammunition));
    }
    let rate = state.settings.supplies.costs.ammunition;
    let share = bill.pay(
        state,
        payer,
        |state| state.settings.supplies.good_for_ammunition(),
        rate,
        PRESSING,
    );
    if share == 0.0 {
        return;
    }
    for member in state.roster.members_of(key).collect::<Vec<MemberKey>>() {
        let before = state.roster.members[member].ammunition;
        let rounds = topped_up(before, state.roster.class_of(member).ammunition, share);
        state.roster.members[member].ammunition = rounds;
        if rounds != before {
            state.emit(Event::Changed { entity: state.roster.members.id(member).into() });
        }
    }
    for vehicle in vehicles {
        let before = state.roster.vehicles[vehicle].ammunition;
        let rounds = topped_up(before, state.roster.kind_of(vehicle).ammunition, share);
        state.roster.vehicles[vehicle].ammunition = rounds;
        if rounds != before {
            state.emit(Event::Changed { entity: state.roster.vehicles.id(vehicle).into() });
        }
    }
}

fn water(state: &mut State, key: GroupKey, payer: Entity) {
    let (thirst, mut bill) = (state.thirst(key), Bill::default());
    for member in state.roster.members_of(key) {
        bill.add(state.roster.class_of(member).price, thirst);
    }
    let rate = state.settings.supplies.costs.water;
    let share = bill.pay(state, payer, |state| &state.settings.supplies.good, rate, 2.0 * PRESSING);
    if share > 0.0 {
        let left = thirst * (1.0 - share) * state.settings.supplies.water_lasts.as_secs_f64();
        state.roster.groups[key].watered_secs = state.whole_seconds().saturating_sub(left as u32);
    }
}
