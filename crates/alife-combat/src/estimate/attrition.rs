//! The mean course of a fight: the same rules as a round, on fractions of fighters, in long steps.

use crate::definition::ARMOURS;
use crate::unit::{BYSTANDER, Profile};
use crate::{Armour, FULL, Force, Rules, fixed};

/// Kinds of unit beyond this many are counted as more of a kind with the same armour.
const KINDS: usize = 12;
/// The most of its first health that any kind loses in a step.
const STEP: f64 = 0.2;
const MOST_STEPS: usize = 64;
/// A side with less than this share of its endurance left is wiped out.
const TRACE: f64 = 1e-6;

/// The share of a side that is alive when `health` of its health is left. Deaths `lag` behind
/// damage, since wounds are spread about.
#[inline]
pub(super) fn alive(health: f64, lag: f64) -> f64 {
    health * (1.0 + lag * (1.0 - health))
}

/// The lag of deaths for units that take so many `wounds`, as measured on simulated fights.
fn lag(wounds: f64, focus: u8) -> f64 {
    (1.5 * (1.0 - 1.0 / wounds) / libm::sqrt(focus.into())).min(1.0)
}

#[derive(Clone, Copy)]
struct Kind<'a> {
    profile: &'a Profile,
    count: f64,
    /// Its fire in ordinary fighters, while all are alive.
    guns: f64,
    /// The damage that kills all of it, through its cover.
    bulk: f64,
    exposure: f64,
    lag: f64,
    /// The share of its first health that is left.
    health: f64,
    /// Damage a second by armour, with the weapons now in range.
    firepower: [f64; ARMOURS],
}

/// One side.
pub(super) struct Camp<'a> {
    kinds: [Kind<'a>; KINDS],
    len: usize,
    pub heads: f64,
    /// How many equal hits its bulk amounts to: the fewer, the more luck counts.
    pub hits: f64,
    pub lag: f64,
    /// The share of its health at which it gives up, if it is losing.
    pub floor: f64,
}

/// How one side stands when the mean fight ends.
pub(super) struct End {
    /// The share that is left of the time that the enemy would first have needed to kill it.
    pub endurance: f64,
    pub survivors: f64,
    pub is_unbeatable: bool,
}

pub(super) struct Course {
    pub ends: [End; 2],
    pub is_decided: bool,
    pub seconds: f64,
}

impl End {
    /// The survivors had luck left the side with another endurance.
    pub(super) fn survivors_at(&self, endurance: f64, camp: &Camp) -> f64 {
        let (mean, other) = (alive(self.endurance, camp.lag), alive(endurance, camp.lag));
        if other < mean {
            self.survivors * other / mean
        } else if mean < 1.0 {
            self.survivors + (camp.heads - self.survivors) * (other - mean) / (1.0 - mean)
        } else {
            self.survivors
        }
    }
}

impl<'a> Camp<'a> {
    pub(super) fn new(rules: &'a Rules, force: &Force) -> Self {
        let blank = Kind {
            profile: &BYSTANDER,
            count: 0.0,
            guns: 0.0,
            bulk: 0.0,
            exposure: 0.0,
            lag: 0.0,
            health: 1.0,
            firepower: [0.0; ARMOURS],
        };
        let mut camp =
            Self { kinds: [blank; KINDS], len: 0, heads: 0.0, hits: 0.0, lag: 0.0, floor: 0.0 };
        let (mut bulk, mut grain, mut heart, mut fearful) = (0.0, 0.0, 0.0, 0.0);
        for stack in &force.stacks {
            let profile = rules.catalogue().profile(stack.unit);
            let count = f64::from(stack.count);
            let hits = (stack.health as f64 / f64::from(profile.wound)).max(count);
            let openness =
                if profile.armour == Armour::Air { 1.0 } else { force.posture.openness() };
            let at = camp.place_for(profile);
            let kind = &mut camp.kinds[at];
            let own_bulk = hits / (fixed::to_f64(profile.frailty) * openness);
            kind.count += count;
            kind.guns += stack.aim as f64 / 100.0 * force.posture.edge;
            kind.bulk += own_bulk;
            kind.exposure += count * f64::from(profile.exposure);
            kind.lag = lag(hits / count, rules.catalogue().focus());
            camp.heads += count;
            camp.lag += kind.lag * own_bulk;
            bulk += own_bulk;
            grain += own_bulk * own_bulk / hits;
            heart += own_bulk * fixed::to_f64(profile.nerve);
            fearful += if profile.is_fearless() { 0.0 } else { own_bulk };
        }
        camp.hits = bulk * bulk / grain;
        camp.lag /= bulk;
        heart *= f64::from(force.posture.morale) / f64::from(FULL);
        if rules.settings().retreat && heart < fearful {
            // It breaks on the hit after its morale is spent, which is half a hit late on average.
            camp.floor = (1.0 - heart / bulk - 0.5 / camp.hits).max(0.0);
        }
        camp
    }

    fn place_for(&mut self, profile: &'a Profile) -> usize {
        let alike = self.kinds().iter().rposition(|kind| kind.profile.armour == profile.armour);
        // The last places are kept for armours not yet seen.
        match alike {
            Some(at) if self.len > KINDS - ARMOURS => at,
            _ => {
                self.kinds[self.len].profile = profile;
                self.len += 1;
                self.len - 1
            }
        }
    }

    fn kinds(&self) -> &[Kind<'a>] {
        &self.kinds[..self.len]
    }

    /// Brings to bear what reaches `distance`, and gives the next distance at which more will.
    fn open_fire(&mut self, distance: u64) -> Option<u64> {
        let mut next = None;
        for kind in &mut self.kinds[..self.len] {
            kind.firepower = kind.profile.firepower(None, distance).map(fixed::to_f64);
            let ranges = kind.profile.arms.iter().map(|arm| arm.range);
            next = next.max(ranges.filter(|&range| range < distance).max());
        }
        next
    }

    /// All its fire against each armour, in range or not, at its first strength.
    fn potential(&self) -> [f64; ARMOURS] {
        let mut total = [0.0; ARMOURS];
        for kind in self.kinds() {
            for (total, fire) in total.iter_mut().zip(kind.profile.firepower(None, 0)) {
                *total += kind.guns * fixed::to_f64(fire);
            }
        }
        total
    }

    /// The share of its first health that each kind loses a second, when `ahead` seconds of the
    /// `rates` so far have been taken from both sides.
    fn losses(&self, enemy: &Self, own: &[f64; KINDS], theirs: &[f64; KINDS]) -> [f64; KINDS] {
        let (mut drawn, mut exposed) = ([0.0; KINDS], [0.0; ARMOURS]);
        for (at, kind) in self.kinds().iter().enumerate() {
            drawn[at] = kind.exposure * alive(own[at], kind.lag);
            exposed[kind.profile.armour as usize] += drawn[at];
        }
        let mut fire = [0.0; ARMOURS];
        for (kind, &health) in enemy.kinds().iter().zip(theirs) {
            let choice: f64 = kind.firepower.iter().zip(exposed).map(|(a, b)| a * b).sum();
            if choice > 0.0 {
                let guns = kind.guns * alive(health, kind.lag) / choice;
                for (fire, power) in fire.iter_mut().zip(kind.firepower) {
                    *fire += guns * power * power;
                }
            }
        }
        for (drawn, kind) in drawn.iter_mut().zip(self.kinds()) {
            *drawn *= fire[kind.profile.armour as usize] / kind.bulk;
        }
        drawn
    }

    /// Each kind's health after `seconds` at those `rates`.
    fn health_after(&self, rates: &[f64; KINDS], seconds: f64) -> [f64; KINDS] {
        let mut health = [0.0; KINDS];
        for (at, kind) in self.kinds().iter().enumerate() {
            health[at] = (kind.health - rates[at] * seconds).max(0.0);
        }
        health
    }

    /// The mean of `values`, one for each kind, by bulk.
    fn by_bulk(&self, values: impl Iterator<Item = f64>) -> f64 {
        let sum: f64 = self.kinds().iter().zip(values).map(|(kind, value)| kind.bulk * value).sum();
        sum / self.kinds().iter().map(|kind| kind.bulk).sum::<f64>()
    }

    fn health(&self) -> f64 {
        self.by_bulk(self.kinds().iter().map(|kind| kind.health))
    }

    fn end(&self, enemy_fire: &[f64; ARMOURS]) -> End {
        let (mut first, mut left, mut survivors, mut is_unbeatable) = (0.0, 0.0, 0.0, false);
        for kind in self.kinds() {
            let fire = enemy_fire[kind.profile.armour as usize];
            is_unbeatable |= fire == 0.0;
            first += kind.bulk / fire;
            left += kind.health * kind.bulk / fire;
            survivors += kind.count * alive(kind.health, kind.lag);
        }
        End { endurance: if is_unbeatable { 1.0 } else { left / first }, survivors, is_unbeatable }
    }

    /// How long it would last under the enemy's fire as that is now.
    fn lasts(&self, enemy: &Self) -> f64 {
        let time_for = |kind: &Kind| {
            let armour = kind.profile.armour as usize;
            let fire = |gun: &Kind| gun.guns * alive(gun.health, gun.lag) * gun.firepower[armour];
            kind.health * kind.bulk / enemy.kinds().iter().map(fire).sum::<f64>()
        };
        self.kinds().iter().filter(|kind| kind.health > 0.0).map(time_for).sum()
    }
}

/// Fights the mean fight by the midpoint method, and leaves both sides as they end it.
pub(super) fn run<'a>(rules: &Rules, a: &mut Camp<'a>, b: &mut Camp<'a>, start: f64) -> Course {
    let speed = rules.catalogue().closing_speed();
    let distance = fixed::from_f64(start);
    let mut next_range = a.open_fire(distance).max(b.open_fire(distance));
    let (mut seconds, mut is_decided) = (0.0, false);
    for _ in 0..MOST_STEPS {
        let idle = [0.0; KINDS];
        let (a_now, b_now) = (a.health_after(&idle, 0.0), b.health_after(&idle, 0.0));
        let (a_rates, b_rates) = (a.losses(b, &a_now, &b_now), b.losses(a, &b_now, &a_now));
        let fastest = a_rates[..a.len].iter().chain(&b_rates[..b.len]).fold(0.0, |x, &y| y.max(x));
        let until_more_fire =
            next_range.map(|range| (start - fixed::to_f64(range)) / speed - seconds);
        let mut span = (STEP / fastest).min(until_more_fire.unwrap_or(f64::INFINITY)).max(0.0);
        if !span.is_finite() {
            break;
        }
        // Looking no further than half of what is left keeps the last step's rates from vanishing.
        let mut ahead = span;
        for (camp, rates) in [(&*a, &a_rates), (&*b, &b_rates)] {
            ahead = ahead.min(camp.health() / camp.by_bulk(rates.iter().copied()));
        }
        let (a_mid, b_mid) =
            (a.health_after(&a_rates, ahead / 2.0), b.health_after(&b_rates, ahead / 2.0));
        let (a_rates, b_rates) = (a.losses(b, &a_mid, &b_mid), b.losses(a, &b_mid, &a_mid));
        for (camp, enemy, rates) in [(&*a, &*b, &a_rates), (&*b, &*a, &b_rates)] {
            let until_beaten = (camp.health() - camp.floor) / camp.by_bulk(rates.iter().copied());
            if until_beaten <= span && camp.floor > 0.0 && camp.lasts(enemy) <= enemy.lasts(camp) {
                (span, is_decided) = (until_beaten.max(0.0), true);
            }
            let until_gone = |(kind, rate): (&Kind, &f64)| kind.health / rate;
            let until_gone = camp.kinds().iter().zip(rates).map(until_gone).fold(0.0, f64::max);
            span = span.min(until_gone);
        }
        for (camp, rates) in [(&mut *a, &a_rates), (&mut *b, &b_rates)] {
            let health = camp.health_after(rates, span);
            camp.kinds[..camp.len]
                .iter_mut()
                .zip(health)
                .for_each(|(kind, left)| kind.health = left);
            is_decided |= camp.health() < TRACE;
        }
        seconds += span;
        if is_decided {
            break;
        }
        if let Some(range) = next_range.filter(|_| until_more_fire.is_some_and(|wait| wait <= span))
        {
            next_range = a.open_fire(range).max(b.open_fire(range));
        }
    }
    Course { ends: [a.end(&b.potential()), b.end(&a.potential())], is_decided, seconds }
}
