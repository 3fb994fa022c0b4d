//! The mean course of a fight: the same rules as a round, on fractions of fighters, in long steps.

use super::side::{Side, TINY, dot};
use crate::number::{Fixed, from_f64, to_f64};

const MOST_STEPS: usize = 128;
/// A side with less than this share of its health left is wiped out.
const WIPED_OUT_BELOW: f64 = 1e-3;
/// Times that differ by fewer seconds than this are the same.
const INSTANT: f64 = 1e-9;

pub(super) struct MeanFight {
    pub is_decided: bool,
    /// Seconds of fighting, before speed and pace.
    pub seconds: f64,
    /// The same, before luck shortens an even fight.
    pub elapsed: f64,
}

/// Who can hit whom as the fight goes on.
pub(super) trait Field<const N: usize> {
    /// The most of its first health that any kind loses in a step.
    const STEP: f64;

    /// The share of its first health that each of a side's kinds loses a second, given who is living.
    fn losses(&self, sides: &[Side<N>; 2], side: usize, living: &[[f64; N]; 2]) -> [f64; N];

    /// For how many seconds nothing but those losses changes much.
    fn steady_for(&self, sides: &[Side<N>; 2], losses: &[[f64; N]; 2], elapsed: f64) -> f64;

    /// Lets `span` seconds pass, after which so many have `elapsed`.
    fn pass(&mut self, sides: &mut [Side<N>; 2], span: f64, elapsed: f64);
}

/// Two sides that close as wholes, so that weapons come into range one by one.
pub(super) struct Closing {
    start: f64,
    speed: f64,
    next_range: Option<Fixed>,
}

impl Closing {
    /// From so many metres, at so many a second.
    pub(super) fn new<const N: usize>([a, b]: &mut [Side<N>; 2], start: f64, speed: f64) -> Self {
        let distance = from_f64(start);
        Self { start, speed, next_range: a.open_fire(b, distance).max(b.open_fire(a, distance)) }
    }

    /// Counts the weapons that had yet to come into range.
    pub(super) fn finish<const N: usize>(self, [a, b]: &mut [Side<N>; 2]) {
        if self.next_range.is_some() {
            a.open_fire(b, Fixed::ZERO);
            b.open_fire(a, Fixed::ZERO);
        }
    }

    fn wait(&self, elapsed: f64) -> f64 {
        let arrival = |range| (self.start - to_f64(range)) / self.speed;
        self.next_range.map_or(f64::INFINITY, |range| arrival(range) - elapsed)
    }
}

impl<const N: usize> Field<N> for Closing {
    const STEP: f64 = 0.3;

    #[inline]
    fn losses(&self, sides: &[Side<N>; 2], side: usize, living: &[[f64; N]; 2]) -> [f64; N] {
        sides[side].losses(&sides[1 - side], &living[side], &living[1 - side])
    }

    #[inline]
    fn steady_for(&self, _: &[Side<N>; 2], _: &[[f64; N]; 2], elapsed: f64) -> f64 {
        self.wait(elapsed).max(0.0)
    }

    #[inline]
    fn pass(&mut self, [a, b]: &mut [Side<N>; 2], _: f64, elapsed: f64) {
        if let Some(range) = self.next_range.filter(|_| self.wait(elapsed) <= INSTANT) {
            self.next_range = a.open_fire(b, range).max(b.open_fire(a, range));
        }
    }
}

/// Fights the mean fight by the midpoint method, and leaves both sides as they end it. Each is
/// `silent` for so many seconds. `luck` is the share of a side's health by which a real fight strays.
pub(super) fn run<const N: usize, F: Field<N>>(
    sides: &mut [Side<N>; 2],
    field: &mut F,
    silent: [f64; 2],
    luck: f64,
) -> MeanFight {
    let mut fight = MeanFight { is_decided: false, seconds: 0.0, elapsed: 0.0 };
    let margin = luck * (0.95 - 0.4 * (sides[0].breaking_point + sides[1].breaking_point));
    for _ in 0..MOST_STEPS {
        let until_fire = silent.map(|until| until - fight.elapsed);
        let losses_at = |health: [&[f64; N]; 2]| {
            let living = [sides[0].living(health[0]), sides[1].living(health[1])];
            let of = |side: usize| match until_fire[1 - side] > INSTANT {
                true => [0.0; N],
                false => field.losses(sides, side, &living),
            };
            [of(0), of(1)]
        };
        let [a, b] = &*sides;
        let losses = losses_at([&a.health, &b.health]);
        let fastest = losses.as_flattened().iter().fold(0.0, |most, &rate| rate.max(most));
        let steady = field.steady_for(sides, &losses, fight.elapsed);
        let steady = until_fire.into_iter().filter(|wait| *wait > INSTANT).fold(steady, f64::min);
        let mut span = (F::STEP / fastest).min(steady);
        if !span.is_finite() {
            break;
        }
        // Looking ahead no further than the end keeps the last step's rates from vanishing.
        let survival_time =
            |side: &Side<N>, losses| dot(&side.health, &side.shares) / dot(losses, &side.shares);
        let ahead = 0.5 * span.min(survival_time(a, &losses[0])).min(survival_time(b, &losses[1]));
        let [a_losses, b_losses] =
            losses_at([&a.health_after(&losses[0], ahead), &b.health_after(&losses[1], ahead)]);
        for (side, enemy, losses) in [(a, b, &a_losses), (b, a, &b_losses)] {
            let until_beaten = side.reserve().max(0.0) / (dot(losses, &side.shares) + TINY);
            if until_beaten <= span
                && (side.breaking_point == 0.0
                    || side.survival_time(enemy) <= enemy.survival_time(side))
            {
                (span, fight.is_decided) = (until_beaten, true);
            }
        }
        let [a, b] = &mut *sides;
        let before = a.reserve().max(b.reserve());
        (a.health, b.health) = (a.health_after(&a_losses, span), b.health_after(&b_losses, span));
        // An even mean fight drags on, but luck ends a real one once the leader too is near its end.
        let lead = (0.5 * (before + a.reserve().max(b.reserve())) / margin).max(0.0);
        let going = lead * lead * lead * lead;
        let going = if fastest == 0.0 { 1.0 } else { going / (1.0 + going) };
        fight.seconds += span * going;
        fight.elapsed += span;
        fight.is_decided |= a.reserve() + a.breaking_point < WIPED_OUT_BELOW
            || b.reserve() + b.breaking_point < WIPED_OUT_BELOW;
        if fight.is_decided {
            break;
        }
        field.pass(sides, span, fight.elapsed);
    }
    fight
}
