//! The quick estimate: the mean course of a fight in a few steps, then the luck around it.

mod attrition;
mod movement;
mod positions;
mod side;

use core::f64::consts::{FRAC_1_SQRT_2, TAU};

use self::attrition::Closing;
use self::positions::Lines;
use self::side::{FinalState, Side, alive, mean_alive};
use crate::encounter::{Encounter, Motion};
use crate::number::Fixed;
use crate::{Force, Odds, Rules};

/// The odds of a fight without fighting it: cheap enough for every decision of an AI. It allocates
/// nothing, and takes ammunition as unlimited. [`odds`](crate::odds()) is the exact, slow answer.
pub fn estimate(rules: &Rules, a: &Force, b: &Force) -> Odds {
    if a.stacks.is_empty() || b.stacks.is_empty() {
        let (a_left, b_left) = (a.count() as f64, b.count() as f64);
        return Odds {
            a_wins: a_left.min(1.0),
            b_wins: b_left.min(1.0),
            a_left,
            b_left,
            seconds: 0.0,
        };
    }
    match a.stacks.len().max(b.stacks.len()) {
        1 => estimate_kinds::<1>(rules, [a, b]),
        2 => estimate_kinds::<2>(rules, [a, b]),
        3 => estimate_kinds::<3>(rules, [a, b]),
        4 => estimate_kinds::<4>(rules, [a, b]),
        _ => estimate_kinds::<10>(rules, [a, b]),
    }
}

fn estimate_kinds<const N: usize>(rules: &Rules, forces: [&Force; 2]) -> Odds {
    let Some(encounter) = Encounter::between(rules, forces) else {
        return Odds::of_no_fight(forces[0], forces[1]);
    };
    let mut sides = forces.map(|force| Side::<N>::new(rules, force));
    let [a, b] = &mut sides;
    a.open_fire(b, Fixed::ZERO);
    b.open_fire(a, Fixed::ZERO);
    // In the stochastic square law the log of the ratio of strengths is near normal, with a
    // variance of a third over the number of hits, for each side.
    let spread = libm::sqrt(
        (a.luck_variance(&a.time_shares(b).0) + b.luck_variance(&b.time_shares(a).0)) / 3.0,
    );
    let course = movement::course(rules, &encounter);
    let mean_fight =
        if rules.catalogue().has_positions() && matches!(encounter.motion, Motion::Halted) {
            let mut lines = Lines::new(rules, &sides, course.start);
            attrition::run(&mut sides, &mut lines, course.silent, spread)
        } else {
            let mut closing = Closing::new(&mut sides, course.start, course.closing_speed);
            let mean_fight = attrition::run(&mut sides, &mut closing, course.silent, spread);
            closing.finish(&mut sides);
            mean_fight
        };
    let [a, b] = &sides;
    let final_states = [a.final_state(b), b.final_state(a)];
    let seconds = mean_fight.seconds / (rules.settings().speed * rules.catalogue().pace());
    let ([a_wins, b_wins], [a_left, b_left]) = if mean_fight.is_decided {
        with_luck(&sides, &final_states, spread)
    } else {
        ([0.0; 2], final_states.map(|final_state| final_state.survivors))
    };
    let mut odds = Odds { a_wins, b_wins, a_left, b_left, seconds };
    movement::add_pursuit(&mut odds, rules, forces, &sides);
    movement::cut_short(&mut odds, rules, &encounter, &mean_fight, &sides);
    odds
}

/// Each side's share of wins and mean survivors.
fn with_luck<const N: usize>(
    sides: &[Side<N>; 2],
    final_states: &[FinalState; 2],
    spread: f64,
) -> ([f64; 2], [f64; 2]) {
    let spent = final_states.each_ref().map(|final_state| final_state.spent.max(1e-12));
    let a_lead = 0.5 * libm::log(spent[1] / spent[0]);
    let z = (a_lead / spread).clamp(-6.0, 6.0);
    let a_share = 0.5 * libm::erfc(-z * FRAC_1_SQRT_2);
    let density = libm::exp(-0.5 * z * z) / libm::sqrt(TAU);

    let (mut wins, mut left) = ([0.0; 2], [0.0; 2]);
    for (winner, share, lead) in [(0, a_share, a_lead), (1, 1.0 - a_share, -a_lead)] {
        let loser = 1 - winner;
        let Side { breaking_point, lag, .. } = sides[loser];
        let loser_spent = spent[loser].max(1.0 - breaking_point * mean_alive(breaking_point, lag));
        let lead_if_won = (lead + spread * density / share).max(0.0);
        let winner_spent = loser_spent * libm::exp(spread * spread * share - 2.0 * lead_if_won);
        left[winner] += share * survivors(&sides[winner], &final_states[winner], winner_spent);
        left[loser] += share * survivors(&sides[loser], &final_states[loser], loser_spent);
        wins[winner] =
            if final_states[loser].is_unbeatable && breaking_point == 0.0 { 0.0 } else { share };
    }
    (wins, left)
}

/// A side's survivors had luck made it spend another share of its strength than in the mean fight.
fn survivors<const N: usize>(side: &Side<N>, final_state: &FinalState, spent: f64) -> f64 {
    let living = |spent: f64| {
        let (strength, lag) = ((1.0 - spent).clamp(0.0, 1.0), side.lag);
        // Two rounds of solving strength = health × `mean_alive` for health are close enough.
        let closer =
            |health| libm::sqrt(strength * (3.0 + lag) / (3.0 + lag * (3.0 - 2.0 * health)));
        alive(closer(closer(strength)).min(1.0), lag)
    };
    let (mean, lucky) = (living(final_state.spent), living(spent));
    if final_state.is_unbeatable {
        final_state.survivors
    } else if lucky < mean {
        final_state.survivors * lucky / mean
    } else {
        final_state.survivors
            + (side.fighters - final_state.survivors) * (lucky - mean) / (1.0 - mean + side::TINY)
    }
}
