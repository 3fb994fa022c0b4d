//! Fuel, ammunition and water: what runs out, and what refills it.

use alloc::vec::Vec;

use crate::roster::{GroupKey, MemberKey};
use crate::{Error, Event, GroupId, MagazineDefinition, PoolingRule, Span, World, WorldTime};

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
                self.tell(Event::OutOfFuel { vehicle: self.vehicles.id(vehicle) });
            }
        }
    }

    /// From 0, just watered, to 1, parched.
    pub(crate) fn thirst(&self, key: GroupKey) -> f64 {
        let supplies = &self.settings.supplies;
        if !supplies.thirst {
            return 0.0;
        }
        let watered = WorldTime::ZERO + Span::from_secs(self.groups[key].watered_secs.into());
        ((self.now - watered).as_secs() / supplies.water_lasts.as_secs()).min(1.0)
    }

    pub(crate) fn whole_seconds(&self) -> u32 {
        u32::try_from(self.now.as_micros() / 1_000_000).unwrap_or(u32::MAX)
    }

    /// Refills a group that has arrived at a site of no enemy of its own.
    pub(crate) fn resupply_at_site(&mut self, key: GroupKey) {
        let supplies = &self.settings.supplies;
        if supplies.fuel || supplies.ammunition || supplies.thirst {
            let foes = self.at_odds_with(self.groups[key].side);
            let site = self.site_at(self.group_place(key));
            if site.is_some_and(|site| site.owner().is_none_or(|owner| !foes.contains(owner))) {
                self.refill(key);
            }
        }
    }

    pub(crate) fn resupply(&mut self, group: GroupId) -> Result<(), Error> {
        let key = self.groups.find(group)?;
        self.refill(key);
        self.change_speed(key);
        Ok(())
    }

    fn refill(&mut self, key: GroupKey) {
        self.groups[key].watered_secs = self.whole_seconds();
        for member in self.roll(key).collect::<Vec<_>>() {
            self.load_member(member, self.class_of(member).ammunition);
        }
        for vehicle in self.fleet(key).collect::<Vec<_>>() {
            let full = (1.0, self.kind_of(vehicle).ammunition);
            let row = &mut self.vehicles[vehicle];
            if (row.fuel, row.ammunition) != full {
                (row.fuel, row.ammunition) = full;
                self.tell(Event::Changed { entity: self.vehicles.id(vehicle).into() });
            }
        }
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
