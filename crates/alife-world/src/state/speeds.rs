//! How fast and how far groups can go, given their seats, damage, fuel and water.

use alife_core::{Span, WorldTime};

use super::State;
use crate::content::Force;
use crate::orders::{Pace, Travel};
use crate::roster::{FULL_SHARE, GroupKey, MemberKey, Part, Seating, VehicleKey, flag, from_steps};

/// In how many steps a marching group slows from watered to parched.
const THIRST_STEPS: f64 = 16.0;

impl State {
    /// How fast the vehicle can go in its state; 0 if it cannot.
    pub(crate) fn vehicle_speed(&self, key: VehicleKey) -> f64 {
        let (row, kind) = (&self.roster.vehicles[key], self.roster.kind_of(key));
        let damage = row.damage[Part::Engine as usize].max(row.damage[Part::Mobility as usize]);
        let dry = self.settings.supplies.fuel && row.fuel == 0.0;
        if kind.force == Force::Static || damage == FULL_SHARE || dry {
            return 0.0;
        }
        kind.speed * (1.0 - from_steps(damage) / 2.0)
    }

    /// Works out what follows from where a group's members sit.
    pub(crate) fn derive_seating(&self, key: GroupKey) -> Seating {
        let roster = &self.roster;
        let driver_of = |member: MemberKey| roster.vehicles[roster.members[member].vehicle?].driver;
        let leaders_driver = roster.groups[key].leader.and_then(driver_of);
        let carrier = leaders_driver.filter(|driver| {
            *driver != key
                && roster.members_of(key).all(|member| driver_of(member) == Some(*driver))
        });
        let slowest_vehicle =
            roster.vehicles_of(key).map(|vehicle| self.vehicle_speed(vehicle)).reduce(f64::min);
        let can_act = roster.members_of(key).any(|member| roster.members[member].health > 0);
        let speed = if can_act {
            slowest_vehicle.unwrap_or_else(|| roster.walking_speed(key))
        } else {
            0.0
        };
        let has_walkers = roster.members_of(key).any(|member| driver_of(member) != Some(key));
        Seating {
            carrier,
            speed: speed as f32,
            is_short_of_seats: slowest_vehicle.is_some() && has_walkers,
        }
    }

    /// A group's speed on a leg, in metres a second.
    pub(crate) fn leg_speed(&self, key: GroupKey, travel: Travel, pace: Pace) -> f64 {
        let (row, settings) = (&self.roster.groups[key], &self.settings);
        let pace = match pace {
            Pace::Slow => settings.slow_pace,
            Pace::Normal => 1.0,
            Pace::Fast => settings.fast_pace,
        };
        let thirst_factor = || 1.0 - self.thirst(key) * (1.0 - settings.supplies.parched_speed);
        let speed = match travel {
            Travel::Own { factor: ground } | Travel::Wade { factor: ground } => {
                let best = f64::from(row.speed) * f64::from(ground);
                pace * match row.first_vehicle {
                    None => best * thirst_factor(),
                    Some(_) if row.is(flag::SHORT_OF_SEATS) => {
                        best.min(self.roster.walking_speed(key) * thirst_factor())
                    }
                    Some(_) => best,
                }
            }
            Travel::Ferry { speed } | Travel::Gate { seconds: speed } => speed.into(),
        };
        (speed * settings.speed).max(self.least_speed(key))
    }

    /// How far the group can drive before a tank is empty, in metres.
    pub(crate) fn fuel_range(&self, key: GroupKey) -> f64 {
        if !self.settings.supplies.fuel {
            return f64::INFINITY;
        }
        let ranges = self
            .roster
            .vehicles_of(key)
            .map(|v| self.roster.vehicles[v].fuel * self.roster.kind_of(v).range);
        ranges.fold(f64::INFINITY, f64::min)
    }

    /// What is in a vehicle's tank, less what its present leg has burned so far.
    pub(crate) fn fuel_left(&self, key: VehicleKey) -> f64 {
        let row = &self.roster.vehicles[key];
        let leg =
            row.driver.filter(|_| self.settings.supplies.fuel).map(|g| self.roster.groups[g].leg);
        let metres = leg.map_or(0.0, |leg| leg.from.distance(leg.at(self.now)));
        (row.fuel - metres / self.roster.kind_of(key).range).max(0.0)
    }

    /// How long a group can keep one speed before thirst has changed it.
    pub(crate) fn seconds_at_one_speed(&self, key: GroupKey) -> f64 {
        let (row, supplies) = (&self.roster.groups[key], &self.settings.supplies);
        let walks = row.first_vehicle.is_none() || row.is(flag::SHORT_OF_SEATS);
        if supplies.thirst && walks && self.thirst(key) < 1.0 {
            supplies.water_lasts.as_secs_f64() / THIRST_STEPS
        } else {
            f64::INFINITY
        }
    }

    /// How thirsty a group is, from 0, just watered, to 1, parched.
    pub(crate) fn thirst(&self, key: GroupKey) -> f64 {
        let supplies = &self.settings.supplies;
        if !supplies.thirst {
            return 0.0;
        }
        let watered =
            WorldTime::ZERO + Span::from_secs(self.roster.groups[key].watered_secs.into());
        ((self.now - watered).as_secs_f64() / supplies.water_lasts.as_secs_f64()).min(1.0)
    }
}
