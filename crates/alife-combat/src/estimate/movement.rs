//! What movement does to an estimate: forces that pass each other, a chase, and a pursuit.

use core::f64::consts::FRAC_1_SQRT_2;

use super::attrition::MeanFight;
use super::side::Side;
use crate::encounter::{Encounter, Motion};
use crate::group::{WALKING_SPEED, pursuit_share};
use crate::{Approach, Force, Odds, Rules, Stance};

/// How the mean fight begins and closes, in metres and seconds of fighting.
pub(super) struct Course {
    pub start: f64,
    pub closing_speed: f64,
    /// For how long each side does not fire.
    pub silent: [f64; 2],
}

/// The seconds of fighting in a second of world time.
fn tempo(rules: &Rules) -> f64 {
    rules.settings().speed * rules.catalogue().pace()
}

#[inline]
pub(super) fn course(rules: &Rules, encounter: &Encounter) -> Course {
    let mut course = Course {
        start: encounter.distance,
        closing_speed: rules.catalogue().closing_speed(),
        silent: encounter.surprise.map(|share| share * rules.settings().surprise.as_secs_f64()),
    };
    match encounter.motion {
        Motion::Halted => {}
        // Going in and out again takes as long at each range as going in at half the speed.
        Motion::Passing { speed, parting } => {
            course.start = 0.5 * (encounter.distance + parting);
            course.closing_speed = 0.5 * speed / tempo(rules);
        }
        Motion::Escape { fleeing, .. } => course.silent[fleeing] = f64::INFINITY,
        Motion::Chase { speed, fleeing } => {
            course.closing_speed = speed / tempo(rules);
            let caught = (encounter.distance - Approach::CAUGHT_WITHIN) / course.closing_speed;
            course.silent[fleeing] = course.silent[fleeing].max(caught);
        }
    }
    course
}

/// Adds what a loser that breaks loses to a faster winner.
#[inline]
pub(super) fn add_pursuit<const N: usize>(
    odds: &mut Odds,
    rules: &Rules,
    forces: [&Force; 2],
    sides: &[Side<N>; 2],
) {
    let [Some(a_speed), Some(b_speed)] = forces.map(|force| force.posture.speed) else { return };
    let speed_now = |side: &Side<N>, speed: f64| {
        if side.has_lost_a_vehicle() { speed.min(WALKING_SPEED) } else { speed }
    };
    let speeds = [speed_now(&sides[0], a_speed), speed_now(&sides[1], b_speed)];
    let losers = [(1, odds.a_wins, &mut odds.b_left), (0, odds.b_wins, &mut odds.a_left)];
    for (loser, share, left) in losers {
        let winner = 1 - loser;
        let is_willing = matches!(forces[winner].posture.stance, Stance::Engage | Stance::Ambush);
        if is_willing && sides[loser].breaking_point > 0.0 {
            let lasts = pursuit_share(speeds[winner], speeds[loser])
                * rules.settings().pursuit.as_secs_f64();
            let deaths = sides[loser].deaths_a_second(&sides[winner]) * lasts;
            *left -= share * deaths.min(*left);
            odds.seconds += share * lasts / tempo(rules);
        }
    }
}

/// Allows for forces that may have passed each other before either is beaten.
#[inline]
pub(super) fn cut_short<const N: usize>(
    odds: &mut Odds,
    rules: &Rules,
    encounter: &Encounter,
    mean_fight: &MeanFight,
    sides: &[Side<N>; 2],
) {
    let limit = match encounter.motion {
        Motion::Passing { speed, parting } => (parting + encounter.distance) / speed,
        // Few weapons reach all the way to where they part, so half of that way is counted.
        Motion::Escape { speed, parting, .. } => 0.5 * (parting - encounter.distance) / speed,
        Motion::Halted | Motion::Chase { .. } => return,
    };
    let share_of_fight = limit * tempo(rules) / mean_fight.elapsed.max(1e-9);
    // The time to so many hits is near log-normal, with a variance of one over their number.
    let loser = &sides[usize::from(odds.a_wins > odds.b_wins)];
    let z = libm::log(share_of_fight) * libm::sqrt(loser.hits_to_beat());
    let decided = 0.5 * libm::erfc(-z * FRAC_1_SQRT_2);
    (odds.a_wins, odds.b_wins) = (odds.a_wins * decided, odds.b_wins * decided);
    for (left, side) in [&mut odds.a_left, &mut odds.b_left].into_iter().zip(sides) {
        *left = side.fighters - (side.fighters - *left) * share_of_fight.min(1.0);
    }
    odds.seconds = odds.seconds.min(limit);
}
