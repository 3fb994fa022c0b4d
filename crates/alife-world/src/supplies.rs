//! Fuel, ammunition and water: what runs out, and what refills it.

use alloc::vec::Vec;

use crate::roster::{GroupKey, MemberKey, VehicleKey, flag};
use crate::{
    Error, Event, GroupId, MagazineDefinition, PoolingRule, Span, SupplySettings, World, WorldTime,
};

/// In how many steps a marching group slows from watered to parched.
const THIRST_STEPS: f64 = 16.0;

/// What a refill covers.
#[derive(Clone, Copy)]
struct Refill {
    fuel: bool,
    ammunition: bool,
}

impl PoolingRule {
    fn allows(self, source: &MagazineDefinition, target: &MagazineDefinition) -> bool {
        let holds_all = |one: &MagazineDefinition, other: &MagazineDefinition| {
            other.bullets.iter().all(|bullet| one.bullets.contains(bullet))
        };
        let same = source.name == target.name;
        let shared = |one: &str, other: &str| same || (!one.is_empty() && one == other);
        let loaded = !target.bullets.is_empty();
        match self {
            Self::ContainsBullets => same || (loaded && holds_all(source, target)),
            Self::SameBullets => {
                same || (loaded && holds_all(source, target) && holds_all(target, source))
            }
            Self::SameFamily => shared(&source.family, &target.family),
            Self::SameCalibre => shared(&source.calibre, &target.calibre),
            Self::SameMagazine => same,
            Self::Never => false,
        }
    }
}

impl World {
    /// How far the group can drive before a tank is empty, in metres.
    pub(crate) fn fuel_range(&self, key: GroupKey) -> f64 {
        if !self.settings.supplies.fuel {
            return f64::INFINITY;
        }
        let ranges = self.fleet(key).map(|v| self.vehicles[v].fuel * self.kind_of(v).range);
        ranges.fold(f64::INFINITY, f64::min)
    }

    pub(crate) fn burn_fuel(&mut self, key: GroupKey, metres: f64) {
        let mut next = self.groups[key].first_vehicle;
        while let Some(vehicle) = next {
            let range = self.kind_of(vehicle).range;
            let row = &mut self.vehicles[vehicle];
            let had_fuel = row.fuel > 0.0;
            // Less than a metre's worth is none, or rounding would leave a crawl without end.
            row.fuel = Some(row.fuel - metres / range).filter(|f| f * range >= 1.0).unwrap_or(0.0);
            next = row.next;
            if had_fuel && row.fuel == 0.0 {
                self.groups[key].speed = 0.0;
                self.tell(Event::OutOfFuel { vehicle: self.vehicles.id(vehicle) });
            }
        }
    }

    /// What is in a vehicle's tank, less what its present leg has burned so far.
    pub(crate) fn fuel_left(&self, key: VehicleKey) -> f64 {
        let row = &self.vehicles[key];
        let leg = row.driver.filter(|_| self.settings.supplies.fuel).map(|g| self.groups[g].leg);
        let metres = leg.map_or(0.0, |leg| leg.from.distance(leg.at(self.now)));
        (row.fuel - metres / self.kind_of(key).range).max(0.0)
    }

    /// How long a group can keep one speed before thirst has changed it.
    pub(crate) fn steady_seconds(&self, key: GroupKey) -> f64 {
        let (row, supplies) = (&self.groups[key], &self.settings.supplies);
        let walks = row.first_vehicle.is_none() || row.is(flag::SHORT_OF_SEATS);
        if supplies.thirst && walks && self.thirst(key) < 1.0 {
            supplies.water_lasts.as_secs_f64() / THIRST_STEPS
        } else {
            f64::INFINITY
        }
    }

    /// From 0, just watered, to 1, parched.
    pub(crate) fn thirst(&self, key: GroupKey) -> f64 {
        let supplies = &self.settings.supplies;
        if !supplies.thirst {
            return 0.0;
        }
        let watered = WorldTime::ZERO + Span::from_secs(self.groups[key].watered_secs.into());
        ((self.now - watered).as_secs_f64() / supplies.water_lasts.as_secs_f64()).min(1.0)
    }

    pub(crate) fn whole_seconds(&self) -> u32 {
        u32::try_from(self.now.as_micros() / 1_000_000).unwrap_or(u32::MAX)
    }

    /// Refills what is in play for a group, and its passengers, in a site of no enemy of its own.
    pub(crate) fn resupply_at_site(&mut self, key: GroupKey) {
        let SupplySettings { fuel, ammunition, thirst, .. } = self.settings.supplies;
        if !(fuel || ammunition || thirst) {
            return;
        }
        let foes = self.at_odds_with(self.groups[key].side);
        let site = self.site_at(self.group_place(key));
        if site.is_some_and(|site| site.owner().is_none_or(|owner| !foes.contains(owner))) {
            self.refill(key, Refill { fuel, ammunition });
            for rider in self.riders(key).collect::<Vec<_>>() {
                self.refill(rider, Refill { fuel, ammunition });
            }
        }
    }

    pub(crate) fn resupply(&mut self, group: GroupId) -> Result<(), Error> {
        let key = self.groups.find(group)?;
        self.settle_leg(key);
        let was_stuck = self.groups[key].speed == 0.0;
        self.refill(key, Refill { fuel: true, ammunition: true });
        if was_stuck {
            self.interrupt(key);
        }
        self.resume(key);
        Ok(())
    }

    fn refill(&mut self, key: GroupKey, what: Refill) {
        self.groups[key].watered_secs = self.whole_seconds();
        let mut next = self.groups[key].leader.filter(|_| what.ammunition);
        while let Some(member) = next {
            self.load_member(member, self.class_of(member).ammunition);
            next = self.members[member].next;
        }
        let mut next = self.groups[key].first_vehicle;
        while let Some(vehicle) = next {
            let (rounds, row) = (self.kind_of(vehicle).ammunition, &mut self.vehicles[vehicle]);
            let before = (row.fuel, row.ammunition);
            row.fuel = if what.fuel { 1.0 } else { row.fuel };
            row.ammunition = if what.ammunition { rounds } else { row.ammunition };
            next = row.next;
            if (row.fuel, row.ammunition) != before {
                self.tell(Event::Changed { entity: self.vehicles.id(vehicle).into() });
            }
        }
        self.groups[key].speed = self.derive_seating(key).1;
    }

    fn load_member(&mut self, member: MemberKey, rounds: u16) {
        if core::mem::replace(&mut self.members[member].ammunition, rounds) != rounds {
            self.tell(Event::Changed { entity: self.members.id(member).into() });
        }
    }

    fn magazine_of(&self, member: MemberKey) -> Option<&MagazineDefinition> {
        let magazines = &self.catalogue.magazines;
        Some(&magazines[magazines.find(self.class_of(member).magazine.as_deref()?).ok()?])
    }

    /// Evens out how full each member's load is, as far as the rule lets rounds pass between them.
    pub(crate) fn pool_ammunition(&mut self, group: GroupId) -> Result<(), Error> {
        let members: Vec<_> = self.roll(self.groups.find(group)?).collect();
        let mut loads: Vec<(u64, u64)> = (members.iter())
            .map(|m| (self.members[*m].ammunition.into(), self.class_of(*m).ammunition.into()))
            .collect();
        let mut neediest: Vec<usize> = (0..members.len()).filter(|at| loads[*at].1 > 0).collect();
        neediest.sort_by_key(|at| (loads[*at].0 << 16) / loads[*at].1);
        for &taker in &neediest {
            let Some(target) = self.magazine_of(members[taker]) else { continue };
            let rule = self.settings.supplies.pooling.unwrap_or(target.pooling);
            let fits =
                |at: &usize| self.magazine_of(members[*at]).is_some_and(|m| rule.allows(m, target));
            let givers: Vec<usize> = neediest.iter().rev().copied().filter(fits).collect();
            let (rounds, room) = givers
                .iter()
                .fold((0, 0), |(rounds, room), at| (rounds + loads[*at].0, room + loads[*at].1));
            let fair = |full: u64| (rounds * full / room.max(1)).min(full);
            for giver in givers {
                let wanted = fair(loads[taker].1).saturating_sub(loads[taker].0);
                let passed = wanted.min(loads[giver].0.saturating_sub(fair(loads[giver].1)));
                loads[giver].0 -= passed;
                loads[taker].0 += passed;
            }
        }
        for (member, (rounds, _)) in members.into_iter().zip(loads) {
            self.load_member(member, rounds as u16);
        }
        Ok(())
    }
}
