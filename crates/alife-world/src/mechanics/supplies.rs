//! Refilling fuel, ammunition and water, and sharing out ammunition.

use alloc::vec::Vec;

use alife_core::{GroupId, SiteId};

use super::movement;
use super::refills::{self, Ordnance};
use crate::content::MagazineDefinition;
use crate::error::Error;
use crate::event::Event;
use crate::pooling::PoolingRule;
use crate::roster::{GroupKey, MemberKey};
use crate::settings::SupplySettings;
use crate::state::State;

/// What a refill covers.
#[derive(Clone, Copy)]
struct Refill {
    fuel: bool,
    ammunition: bool,
}

/// Whether a rule lets the rounds of one magazine refill another.
fn can_refill(rule: PoolingRule, source: &MagazineDefinition, target: &MagazineDefinition) -> bool {
    let holds_all = |one: &MagazineDefinition, other: &MagazineDefinition| {
        other.bullets.iter().all(|bullet| one.bullets.contains(bullet))
    };
    let same = source.name == target.name;
    let shared = |one: &str, other: &str| same || (!one.is_empty() && one == other);
    let loaded = !target.bullets.is_empty();
    match rule {
        PoolingRule::ContainsBullets => same || (loaded && holds_all(source, target)),
        PoolingRule::SameBullets => {
            same || (loaded && holds_all(source, target) && holds_all(target, source))
        }
        PoolingRule::SameFamily => shared(&source.family, &target.family),
        PoolingRule::SameCalibre => shared(&source.calibre, &target.calibre),
        PoolingRule::SameMagazine => same,
        PoolingRule::Never => false,
    }
}

/// Refills a group and its passengers from the site that they are in, if any.
pub(super) fn resupply_at_site(state: &mut State, key: GroupKey) {
    let SupplySettings { fuel, ammunition, thirst, .. } = state.settings.supplies;
    if (fuel || ammunition || thirst)
        && let Some(site) = state.sites.containing(state.group_place(key))
    {
        resupply_from(state, key, state.sites.table().id(site));
    }
}

/// Refills a group and its passengers from a site, with the supplies that are switched on. With
/// supply on the site pays, and must be a friend's or nobody's. Otherwise it must be no enemy's.
pub(super) fn resupply_from(state: &mut State, key: GroupKey, site: SiteId) {
    let SupplySettings { fuel, ammunition, thirst, from_stock, .. } = state.settings.supplies;
    let (sites, side) = (state.sites.table(), state.roster.groups[key].side);
    let serves = match from_stock {
        true => sites.get(site).is_some_and(|it| state.is_served_by(side, sites[it].owner)),
        false => !state.is_held_against(site.into(), side),
    };
    let flies_past = || {
        state.must_keep_flying(key)
            && !sites.get(site).is_some_and(|it| state.suits_as_base(key, &sites[it]))
    };
    if !(serves && (fuel || ammunition || thirst)) || flies_past() {
        return;
    }
    let passengers: Vec<GroupKey> = state.roster.carried_groups(key).collect();
    for group in [key].into_iter().chain(passengers) {
        if from_stock {
            refills::refill(state, group, site.into(), Ordnance::LeftOut);
            state.roster.groups[group].speed = state.derive_seating(group).speed;
        } else {
            refill(state, group, Refill { fuel, ammunition });
        }
    }
}

pub(crate) fn draw_supplies(state: &mut State, group: GroupId) -> Result<(), Error> {
    refill_on_the_way(state, group, |state, key| {
        resupply_at_site(state, key);
        if state.settings.supplies.from_stock {
            refills::refill_from_cargo(state, key);
            state.roster.groups[key].speed = state.derive_seating(key).speed;
        }
    })
}

pub(crate) fn resupply(state: &mut State, group: GroupId) -> Result<(), Error> {
    let everything =
        |state: &mut State, key| refill(state, key, Refill { fuel: true, ammunition: true });
    refill_on_the_way(state, group, everything)
}

/// Refills a group that may be on a leg, and has it go on at the speed that then holds.
fn refill_on_the_way(
    state: &mut State,
    group: GroupId,
    refill: fn(&mut State, GroupKey),
) -> Result<(), Error> {
    let key = state.roster.groups.find(group)?;
    movement::halt_before_change(state, key);
    let was_stuck = state.roster.groups[key].speed == 0.0;
    refill(state, key);
    if was_stuck {
        movement::interrupt(state, key);
    }
    movement::resume(state, key);
    Ok(())
}

fn refill(state: &mut State, key: GroupKey, what: Refill) {
    state.roster.groups[key].watered_secs = state.whole_seconds();
    let mut next = state.roster.groups[key].leader.filter(|_| what.ammunition);
    while let Some(member) = next {
        set_rounds(state, member, state.roster.class_of(member).ammunition);
        next = state.roster.members[member].next;
    }
    let mut next = state.roster.groups[key].first_vehicle;
    while let Some(vehicle) = next {
        let (rounds, row) =
            (state.roster.kind_of(vehicle).ammunition, &mut state.roster.vehicles[vehicle]);
        let before = (row.fuel, row.ammunition);
        row.fuel = if what.fuel { 1.0 } else { row.fuel };
        row.ammunition = if what.ammunition { rounds } else { row.ammunition };
        next = row.next;
        if (row.fuel, row.ammunition) != before {
            state.emit(Event::Changed { entity: state.roster.vehicles.id(vehicle).into() });
        }
    }
    state.roster.groups[key].speed = state.derive_seating(key).speed;
}

fn set_rounds(state: &mut State, member: MemberKey, rounds: u16) {
    if core::mem::replace(&mut state.roster.members[member].ammunition, rounds) != rounds {
        state.emit(Event::Changed { entity: state.roster.members.id(member).into() });
    }
}

fn magazine_of(state: &State, member: MemberKey) -> Option<&MagazineDefinition> {
    let magazines = &state.catalogue.magazines;
    Some(&magazines[magazines.find(state.roster.class_of(member).magazine.as_deref()?).ok()?])
}

/// One member's ammunition, while its group shares it out.
struct Load {
    member: MemberKey,
    rounds: u64,
    capacity: u64,
}

/// Evens out how full each member's load is, as far as the rule lets rounds pass between them.
pub(crate) fn pool_ammunition(state: &mut State, group: GroupId) -> Result<(), Error> {
    let roster = &state.roster;
    let load_of = |member| Load {
        member,
        rounds: roster.members[member].ammunition.into(),
        capacity: roster.class_of(member).ammunition.into(),
    };
    let mut loads: Vec<Load> = roster.members_of(roster.groups.find(group)?).map(load_of).collect();
    let mut emptiest_first: Vec<usize> =
        (0..loads.len()).filter(|at| loads[*at].capacity > 0).collect();
    emptiest_first.sort_by_key(|at| (loads[*at].rounds << 16) / loads[*at].capacity);
    for &taker in &emptiest_first {
        let Some(target) = magazine_of(state, loads[taker].member) else { continue };
        let rule = state.settings.supplies.pooling.unwrap_or(target.pooling);
        let fits = |at: &usize| {
            magazine_of(state, loads[*at].member).is_some_and(|it| can_refill(rule, it, target))
        };
        let givers: Vec<usize> = emptiest_first.iter().rev().copied().filter(fits).collect();
        let all_rounds: u64 = givers.iter().map(|at| loads[*at].rounds).sum();
        let all_capacity: u64 = givers.iter().map(|at| loads[*at].capacity).sum();
        let fair_share =
            |load: &Load| (all_rounds * load.capacity / all_capacity.max(1)).min(load.capacity);
        for giver in givers {
            let wanted = fair_share(&loads[taker]).saturating_sub(loads[taker].rounds);
            let spare = loads[giver].rounds.saturating_sub(fair_share(&loads[giver]));
            loads[giver].rounds -= wanted.min(spare);
            loads[taker].rounds += wanted.min(spare);
        }
    }
    for load in loads {
        set_rounds(state, load.member, load.rounds as u16);
    }
    Ok(())
}
