//! One side of an estimated fight, as fractions of up to `N` kinds of unit. Unused kinds are zero,
//! so that every loop has a fixed length.

use core::array::from_fn;

use crate::definition::ARMOURS;
use crate::number::{Fixed, to_f64};
use crate::unit::{UNKNOWN_UNIT, UnitProfile};
use crate::{Armour, FULL, Force, Rules};

/// Added to divisors that are zero only when what they divide is.
pub(super) const TINY: f64 = 1e-100;

/// The share of a kind that is alive when `health` of its health is left. Deaths `lag` behind
/// damage, since wounds are spread about.
#[inline]
pub(super) fn alive(health: f64, lag: f64) -> f64 {
    health * (1.0 + lag * (1.0 - health))
}

/// The mean of [`alive`] from `health` down to nothing, as a share of that from full health.
#[inline]
pub(super) fn mean_alive(health: f64, lag: f64) -> f64 {
    health * (3.0 + lag * (3.0 - 2.0 * health)) / (3.0 + lag)
}

#[inline]
pub(super) fn dot<const N: usize>(a: &[f64; N], b: &[f64; N]) -> f64 {
    a.iter().zip(b).fold(0.0, |sum, (a, b)| sum + a * b)
}

pub(super) struct Side<'a, const N: usize> {
    profiles: [&'a UnitProfile; N],
    counts: [f64; N],
    /// The wounds that kill all of each kind.
    hits: [f64; N],
    /// Each kind's fire in ordinary fighters, while all are alive.
    pub shooters: [f64; N],
    /// The damage that kills all of each kind, through its cover.
    staying_powers: [f64; N],
    exposures: [f64; N],
    lags: [f64; N],
    /// Exposure over staying power: how soon a kind falls, against the others.
    hazards: [f64; N],
    /// The damage a second of each kind to each of the enemy's, with the weapons now in range.
    pub power: [[f64; N]; N],
    /// Each kind's share of the whole staying power.
    pub shares: [f64; N],
    /// The share of each kind's first health that is left.
    pub health: [f64; N],
    pub fighters: f64,
    pub lag: f64,
    /// The share of its health at which it gives up, if it is losing.
    pub breaking_point: f64,
}

/// How one side stands when the mean fight ends.
pub(super) struct FinalState {
    /// The share that it has used up of Lanchester's fighting strength: fire times staying power.
    pub spent: f64,
    pub survivors: f64,
    /// Whether it has units that the enemy cannot hurt.
    pub is_unbeatable: bool,
}

impl<'a, const N: usize> Side<'a, N> {
    pub(super) fn new(rules: &'a Rules, force: &Force) -> Self {
        let mut profiles = [&UNKNOWN_UNIT; N];
        let [mut counts, mut shooters, mut staying_powers, mut exposures, mut lags, mut health] =
            [[0.0; N]; 6];
        let mut all_hits = [0.0; N];
        let (mut used, mut squared_hits, mut bearable, mut fearful) = (0, 0.0, 0.0, 0.0);
        let focus = libm::sqrt(rules.catalogue().focus().into());
        for stack in &force.stacks {
            let profile = rules.catalogue().profile(stack.unit);
            // Kinds beyond what fits count as more of another with the same armour.
            let is_crowded = force.stacks.len() > N && used + ARMOURS > N;
            let alike = |other: &&UnitProfile| is_crowded && other.armour == profile.armour;
            let at = profiles[..used].iter().rposition(alike).unwrap_or_else(|| {
                profiles[used] = profile;
                used += 1;
                used - 1
            });
            let count = f64::from(stack.count);
            let hits = (stack.health as f64 / f64::from(profile.wound)).max(count);
            let openness =
                if profile.armour == Armour::Air { 1.0 } else { force.posture.openness() };
            let hit = 1.0 / (to_f64(profile.wounds_per_damage) * openness);
            counts[at] += count;
            all_hits[at] += hits;
            shooters[at] += stack.aim as f64 * 0.01 * force.posture.edge;
            staying_powers[at] += hits * hit;
            exposures[at] += count * f64::from(profile.exposure);
            // The constant is fitted to simulated fights.
            lags[at] = (1.35 * (1.0 - count / hits) / focus).min(1.0);
            health[at] = 1.0;
            squared_hits += hits * hit * hit;
            bearable += hits * hit * to_f64(profile.nerve);
            fearful += if profile.is_fearless() { 0.0 } else { hits * hit };
        }
        let staying_power: f64 = staying_powers.iter().sum();
        let shares = staying_powers.map(|each| each / staying_power);
        bearable *= f64::from(force.posture.morale) / f64::from(FULL);
        // It breaks on the hit after its morale is spent, which is half a hit late on average.
        let breaking_point = 1.0 - (bearable + 0.5 * squared_hits / staying_power) / staying_power;
        Self {
            hazards: from_fn(|at| exposures[at] / (staying_powers[at] + TINY)),
            power: [[0.0; N]; N],
            fighters: counts.iter().sum(),
            lag: dot(&lags, &shares),
            breaking_point: if rules.settings().retreat && bearable < fearful {
                breaking_point.max(0.0)
            } else {
                0.0
            },
            hits: all_hits,
            profiles,
            counts,
            shooters,
            staying_powers,
            exposures,
            lags,
            shares,
            health,
        }
    }

    /// Counts the weapons that reach `distance`, and gives the next shorter range of any weapon.
    pub(super) fn open_fire(&mut self, enemy: &Self, distance: Fixed) -> Option<Fixed> {
        let mut next = None;
        for (profile, power) in self.profiles.iter().zip(&mut self.power) {
            let firepower = profile.firepower(None, distance);
            *power = enemy.profiles.map(|target| to_f64(firepower[target.armour as usize]));
            let ranges = profile.weapons.iter().map(|weapon| weapon.range);
            next = next.max(ranges.filter(|&range| range < distance).max());
        }
        next
    }

    pub(super) fn living(&self, health: &[f64; N]) -> [f64; N] {
        from_fn(|at| alive(health[at], self.lags[at]))
    }

    /// The share of its first health that each kind loses a second, given who is living.
    #[inline]
    pub(super) fn losses(&self, enemy: &Self, ours: &[f64; N], theirs: &[f64; N]) -> [f64; N] {
        let drawn = self.fire_drawn(ours);
        let mut fire = [0.0; N];
        for (shooter, power) in enemy.power.iter().enumerate() {
            let shooters = enemy.shooters[shooter] * theirs[shooter] / (dot(power, &drawn) + TINY);
            fire = from_fn(|at| fire[at] + shooters * power[at] * power[at]);
        }
        self.losses_under(&fire, ours)
    }

    /// The exposure of those of each kind who are living.
    #[inline]
    pub(super) fn fire_drawn(&self, living: &[f64; N]) -> [f64; N] {
        from_fn(|at| self.exposures[at] * living[at])
    }

    /// Its losses under so much damage a second for each point of exposure.
    #[inline]
    pub(super) fn losses_under(&self, fire: &[f64; N], living: &[f64; N]) -> [f64; N] {
        from_fn(|at| fire[at] * self.hazards[at] * living[at])
    }

    pub(super) fn fighters_left(&self) -> [f64; N] {
        from_fn(|at| self.counts[at] * alive(self.health[at], self.lags[at]))
    }

    /// The range of each kind's longest weapon.
    pub(super) fn ranges(&self) -> [f64; N] {
        let longest = |profile: &UnitProfile| profile.weapons.iter().map(|it| it.range).max();
        self.profiles.map(|profile| longest(profile).map_or(0.0, to_f64))
    }

    pub(super) fn speeds(&self) -> [f64; N] {
        self.profiles.map(|profile| to_f64(profile.speed))
    }

    pub(super) fn health_after(&self, losses: &[f64; N], seconds: f64) -> [f64; N] {
        from_fn(|at| (self.health[at] - losses[at] * seconds).max(0.0))
    }

    /// How many of it fall in a second under the enemy's fire, as the mean fight left them both.
    pub(super) fn deaths_a_second(&self, enemy: &Self) -> f64 {
        let losses = self.losses(enemy, &self.living(&self.health), &enemy.living(&enemy.health));
        let slope = |at: usize| 1.0 + self.lags[at] * (1.0 - 2.0 * self.health[at]);
        dot(&self.counts, &from_fn(|at| losses[at] * slope(at)))
    }

    /// Whether the mean fight has cost it half a vehicle or more, so that some of it walk.
    pub(super) fn has_lost_a_vehicle(&self) -> bool {
        let living = self.living(&self.health);
        let vehicles = (0..N).filter(|&at| self.profiles[at].is_vehicle());
        vehicles.map(|at| self.counts[at] * (1.0 - living[at])).sum::<f64>() >= 0.5
    }

    /// How many equal hits it takes before it gives up.
    pub(super) fn hits_to_beat(&self) -> f64 {
        (self.hits.iter().sum::<f64>() * (1.0 - self.breaking_point)).max(1.0)
    }

    /// The share of its health that it can still lose before it gives up.
    pub(super) fn reserve(&self) -> f64 {
        dot(&self.health, &self.shares) - self.breaking_point
    }

    /// All its fire on each of the enemy's kinds, if each of its own is as `living` says.
    fn fire(&self, living: &[f64; N]) -> [f64; N] {
        let shooters = from_fn(|shooter| self.shooters[shooter] * living[shooter]);
        from_fn(|target| dot(&shooters, &self.power.each_ref().map(|power| power[target])))
    }

    /// How long it would last under the enemy's fire as that is now.
    pub(super) fn survival_time(&self, enemy: &Self) -> f64 {
        let fire = enemy.fire(&enemy.living(&enemy.health));
        dot(&self.health, &from_fn(|at| self.staying_powers[at] / (fire[at] + TINY)))
    }

    /// Each kind's share of the time that the enemy needs to kill them all, and whether it never can.
    pub(super) fn time_shares(&self, enemy: &Self) -> ([f64; N], bool) {
        let fire = enemy.fire(&[1.0; N]);
        let times: [f64; N] = from_fn(|at| self.staying_powers[at] / (fire[at] + TINY));
        let total: f64 = times.iter().sum();
        (times.map(|time| time / total), total > 1e50)
    }

    /// How much luck counts: one over the number of equal hits that it would take to kill the side.
    pub(super) fn luck_variance(&self, time_shares: &[f64; N]) -> f64 {
        dot(time_shares, &from_fn(|at| time_shares[at] / (self.hits[at] + TINY)))
    }

    /// Both sides' weapons must all be in range, so that strengths are as they will be at the last.
    pub(super) fn final_state(&self, enemy: &Self) -> FinalState {
        let ((time_shares, is_unbeatable), (their_time_shares, _)) =
            (self.time_shares(enemy), enemy.time_shares(self));
        let whole_fire = self.fire(&[1.0; N]);
        let their_weights = from_fn(|at| their_time_shares[at] / (whole_fire[at] + TINY));
        let (mut first, mut left) = (TINY, TINY);
        for shooter in 0..N {
            // A kind fires for as long as the enemy is busy with those who fall before it.
            let sooner =
                |at: usize| self.hazards[at] / (self.hazards[at] + self.hazards[shooter] + TINY);
            let shields = from_fn(|at| time_shares[at] * sooner(at));
            let worth = self.shooters[shooter] * dot(&self.power[shooter], &their_weights) + 1e-12;
            first += worth * shields.iter().sum::<f64>();
            let mean_alive = mean_alive(self.health[shooter], self.lags[shooter]);
            left += worth * mean_alive * dot(&shields, &self.health);
        }
        let survivors = dot(&self.counts, &self.living(&self.health));
        FinalState {
            spent: if is_unbeatable { 0.0 } else { 1.0 - left / first },
            survivors,
            is_unbeatable,
        }
    }
}
