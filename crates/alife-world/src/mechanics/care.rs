//! Healing and repairs that come out of a site's stock, and hunger in a site that has none.

use alloc::vec::Vec;

use alife_core::{SiteId, Span};

use super::refills::Bill;
use super::vehicles;
use crate::event::Event;
use crate::roster::{FULL_SHARE, GroupKey, MemberKey, VehicleKey, from_steps};
use crate::state::State;

/// The time between two rounds of care in one site.
pub(super) const INTERVAL: Span = Span::from_mins(10);
/// The most health, or damage to one part, that a round makes good.
const MOST_MENDED: u16 = FULL_SHARE / 4;
/// Hunger takes no health below this.
const STARVED_HEALTH: u16 = FULL_SHARE / 5;

fn scaled(steps: u16, share: f64) -> u16 {
    (f64::from(steps) * share + 0.5) as u16
}

/// Sets the health of each member who is not down.
fn change_health(state: &mut State, key: GroupKey, changed: impl Fn(u16) -> u16) {
    for member in state.roster.members_of(key).collect::<Vec<MemberKey>>() {
        let before = state.roster.members[member].health;
        if before > 0 && changed(before) != before {
            state.roster.members[member].health = changed(before);
            state.emit(Event::Changed { entity: state.roster.members.id(member).into() });
        }
    }
}

pub(super) fn heal(state: &mut State, key: GroupKey, site: SiteId) {
    let gain = |health: u16| (FULL_SHARE - health).min(MOST_MENDED);
    let (roster, mut bill) = (&state.roster, Bill::default());
    for member in roster.members_of(key).filter(|it| roster.members[*it].health > 0) {
        bill.add(roster.class_of(member).price, from_steps(gain(roster.members[member].health)));
    }
    let rate = state.settings.supplies.costs.healing;
    let share = bill.pay(state, site, |state| &state.settings.supplies.good, rate, 0.0);
    if share > 0.0 {
        change_health(state, key, |health| health + scaled(gain(health), share));
    }
}

/// Weakens a group in a site that left this share of its upkeep unpaid.
pub(super) fn starve(state: &mut State, key: GroupKey, unpaid: f64) {
    let rounds = state.settings.supplies.starvation.as_secs_f64() / INTERVAL.as_secs_f64();
    let loss = scaled(FULL_SHARE - STARVED_HEALTH, (unpaid / rounds).min(1.0));
    change_health(state, key, |health| health.saturating_sub(loss).max(STARVED_HEALTH.min(health)));
}

pub(super) fn repair(state: &mut State, key: GroupKey, site: SiteId) {
    let worst_part = |state: &State, vehicle: VehicleKey| {
        state.roster.vehicles[vehicle].damage.into_iter().max().unwrap_or(0).min(MOST_MENDED)
    };
    let is_damaged = |vehicle: &VehicleKey| worst_part(state, *vehicle) > 0;
    let damaged: Vec<VehicleKey> = state.roster.vehicles_of(key).filter(is_damaged).collect();
    let mut bill = Bill::default();
    for &vehicle in &damaged {
        bill.add(state.roster.kind_of(vehicle).price, from_steps(worst_part(state, vehicle)));
    }
    let rate = state.settings.supplies.costs.repairs;
    let share = bill.pay(state, site, |state| &state.settings.supplies.good, rate, 0.0);
    for vehicle in damaged.into_iter().filter(|_| share > 0.0) {
        vehicles::write_vehicle(state, vehicle, |row| {
            row.damage = row.damage.map(|part| part - scaled(part.min(MOST_MENDED), share));
        });
        state.emit(Event::Changed { entity: state.roster.vehicles.id(vehicle).into() });
    }
}
