//! The mean course of a fight: the same rules as a round, on fractions of fighters, in long steps.

use super::side::{Side, TINY, dot};
use crate::Rules;
use crate::number::{Fixed, from_f64, to_f64};

/// The most of its first health that any kind loses in a step.
const STEP: f64 = 0.3;
const MOST_STEPS: usize = 64;
/// A side with less than this share of its health left is wiped out.
const WIPED_OUT_BELOW: f64 = 1e-3;

pub(super) struct MeanFight {
    pub is_decided: bool,
    /// Seconds of fighting, before speed and pace.
    pub seconds: f64,
}

/// Fights the mean fight by the midpoint method, and leaves both sides as they end it. `luck` is the
/// share of a side's health by which a real fight strays from it.
pub(super) fn run<'a, const N: usize>(
    rules: &Rules,
    [a, b]: &mut [Side<'a, N>; 2],
    start: f64,
    luck: f64,
) -> MeanFight {
    let speed = rules.catalogue().closing_speed();
    let distance = from_f64(start);
    let mut next_range = a.open_fire(b, distance).max(b.open_fire(a, distance));
    let mut mean_fight = MeanFight { is_decided: false, seconds: 0.0 };
    let mut elapsed = 0.0;
    let margin = luck * (0.95 - 0.4 * (a.breaking_point + b.breaking_point));
    for _ in 0..MOST_STEPS {
        let [a_losses, b_losses] = losses(a, b, &a.health, &b.health);
        let fastest = a_losses.iter().chain(&b_losses).fold(0.0, |most, &rate| rate.max(most));
        let wait = next_range.map_or(f64::INFINITY, |to| (start - to_f64(to)) / speed - elapsed);
        let mut span = (STEP / fastest).min(wait.max(0.0));
        if !span.is_finite() {
            break;
        }
        // Looking ahead no further than the end keeps the last step's rates from vanishing.
        let survival_time =
            |side: &Side<N>, losses| dot(&side.health, &side.shares) / dot(losses, &side.shares);
        let ahead = 0.5 * span.min(survival_time(a, &a_losses)).min(survival_time(b, &b_losses));
        let [a_losses, b_losses] =
            losses(a, b, &a.health_after(&a_losses, ahead), &b.health_after(&b_losses, ahead));
        for (side, enemy, losses) in [(&*a, &*b, &a_losses), (&*b, &*a, &b_losses)] {
            let until_beaten = side.reserve().max(0.0) / (dot(losses, &side.shares) + TINY);
            if until_beaten <= span
                && (side.breaking_point == 0.0
                    || side.survival_time(enemy) <= enemy.survival_time(side))
            {
                (span, mean_fight.is_decided) = (until_beaten, true);
            }
        }
        let before = a.reserve().max(b.reserve());
        (a.health, b.health) = (a.health_after(&a_losses, span), b.health_after(&b_losses, span));
        // An even mean fight drags on, but luck ends a real one once the leader too is near its end.
        let lead = (0.5 * (before + a.reserve().max(b.reserve())) / margin).max(0.0);
        let going = lead * lead * lead * lead;
        let going = if fastest == 0.0 { 1.0 } else { going / (1.0 + going) };
        mean_fight.seconds += span * going;
        elapsed += span;
        mean_fight.is_decided |= a.reserve() + a.breaking_point < WIPED_OUT_BELOW
            || b.reserve() + b.breaking_point < WIPED_OUT_BELOW;
        if mean_fight.is_decided {
            break;
        }
        if let Some(range) = next_range.filter(|_| wait <= span) {
            next_range = a.open_fire(b, range).max(b.open_fire(a, range));
        }
    }
    if next_range.is_some() {
        a.open_fire(b, Fixed::ZERO);
        b.open_fire(a, Fixed::ZERO);
    }
    mean_fight
}

#[inline]
fn losses<'a, const N: usize>(
    a: &Side<'a, N>,
    b: &Side<'a, N>,
    a_health: &[f64; N],
    b_health: &[f64; N],
) -> [[f64; N]; 2] {
    let (a_living, b_living) = (a.living(a_health), b.living(b_health));
    [a.losses(b, &a_living, &b_living), b.losses(a, &b_living, &a_living)]
}
