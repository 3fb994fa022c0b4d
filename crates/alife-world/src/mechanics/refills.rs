//! Fuel, ammunition and water that come out of a site's stock.

use alloc::string::String;
use alloc::vec::Vec;

use alife_core::SiteId;

use super::{goods, seating};
use crate::event::Event;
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

    /// Pays as much as the site can, at `rate` times the prices. It returns the share that was paid
    /// for. Goods are whole, so a small lack waits until it is worth one or has become pressing.
    pub(super) fn pay(
        &self,
        state: &mut State,
        site: SiteId,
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
        let held = state.goods.count(site.into(), good(state));
        let paid = due.min(held);
        if paid > 0 {
            let good = String::from(good(state));
            goods::set_goods(state, site.into(), &good, held - paid);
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

/// Refills what is switched on, as far as the stock goes. The caller brings its speed up to date.
pub(super) fn refill(state: &mut State, key: GroupKey, site: SiteId) {
    if state.settings.supplies.fuel {
        refuel(state, key, site);
    }
    if state.settings.supplies.ammunition {
        rearm(state, key, site);
    }
    if state.settings.supplies.thirst {
        water(state, key, site);
    }
}

/// Refills a group that is not on a leg. One that was stuck for lack of fuel goes on.
pub(super) fn refill_at_rest(state: &mut State, key: GroupKey, site: SiteId) {
    refill(state, key, site);
    if state.roster.groups[key].speed == 0.0 {
        seating::update_group(state, key);
    }
}

fn refuel(state: &mut State, key: GroupKey, site: SiteId) {
    let mut bill = Bill::default();
    for vehicle in state.roster.vehicles_of(key) {
        bill.add(state.roster.kind_of(vehicle).price, 1.0 - state.roster.vehicles[vehicle].fuel);
    }
    let rate = state.settings.supplies.costs.fuel;
    let share =
        bill.pay(state, site, |state| state.settings.supplies.good_for_fuel(), rate, PRESSING);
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

pub(super) fn rearm(state: &mut State, key: GroupKey, site: SiteId) {
    let (roster, mut bill) = (&state.roster, Bill::default());
    for member in roster.members_of(key) {
        let class = roster.class_of(member);
        bill.add(class.price, lacking(roster.members[member].ammunition, class.ammunition));
    }
    for vehicle in roster.vehicles_of(key) {
        let kind = roster.kind_of(vehicle);
        bill.add(kind.price, lacking(roster.vehicles[vehicle].ammunition, kind.ammunition));
    }
    let rate = state.settings.supplies.costs.ammunition;
    let share = bill.pay(
        state,
        site,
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
    for vehicle in state.roster.vehicles_of(key).collect::<Vec<VehicleKey>>() {
        let before = state.roster.vehicles[vehicle].ammunition;
        let rounds = topped_up(before, state.roster.kind_of(vehicle).ammunition, share);
        state.roster.vehicles[vehicle].ammunition = rounds;
        if rounds != before {
            state.emit(Event::Changed { entity: state.roster.vehicles.id(vehicle).into() });
        }
    }
}

fn water(state: &mut State, key: GroupKey, site: SiteId) {
    let (thirst, mut bill) = (state.thirst(key), Bill::default());
    for member in state.roster.members_of(key) {
        bill.add(state.roster.class_of(member).price, thirst);
    }
    let rate = state.settings.supplies.costs.water;
    let share = bill.pay(state, site, |state| &state.settings.supplies.good, rate, 2.0 * PRESSING);
    if share > 0.0 {
        let left = thirst * (1.0 - share) * state.settings.supplies.water_lasts.as_secs_f64();
        state.roster.groups[key].watered_secs = state.whole_seconds().saturating_sub(left as u32);
    }
}
