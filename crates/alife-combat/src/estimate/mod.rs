//! The quick estimate: the mean course of a fight in a few steps, then the luck around it.

mod attrition;

use self::attrition::{Camp, Course, alive};
use crate::{Force, Odds, Rules};

/// The odds of a fight without fighting it: cheap enough for every decision of an AI. It allocates
/// nothing, and takes ammunition as unlimited. [`odds`](crate::odds()) is the exact, slow answer.
pub fn estimate(rules: &Rules, a: &Force, b: &Force) -> Odds {
    let (mut first, mut second) = (Camp::new(rules, a), Camp::new(rules, b));
    if first.heads == 0.0 || second.heads == 0.0 {
        let (a_left, b_left) = (first.heads, second.heads);
        return Odds {
            a_wins: a_left.min(1.0),
            b_wins: b_left.min(1.0),
            a_left,
            b_left,
            seconds: 0.0,
        };
    }
    let distance = |force: &Force| force.posture.distance.unwrap_or(rules.settings().range);
    let course = attrition::run(rules, &mut first, &mut second, distance(a).max(distance(b)));
    let mut odds = with_luck(&first, &second, &course);
    odds.seconds /= rules.settings().speed * rules.catalogue().pace();
    odds
}

/// Lanchester's fighting strength of a side with `health` of its health left: the integral of
/// [`alive`], scaled so that a whole side has 1.
fn strength(health: f64, lag: f64) -> f64 {
    health * health * (3.0 + lag * (3.0 - 2.0 * health)) / (3.0 + lag)
}

/// The health at which a side has that [`strength`].
fn health_at(strength_left: f64, lag: f64) -> f64 {
    let mut health = libm::sqrt(strength_left.clamp(0.0, 1.0));
    for _ in 0..3 {
        health =
            libm::sqrt(strength_left.max(0.0) * (3.0 + lag) / (3.0 + lag * (3.0 - 2.0 * health)));
    }
    health.min(1.0)
}

/// The log of the ratio of strengths is taken as normal, which is close to the stochastic square law.
fn with_luck(a: &Camp, b: &Camp, course: &Course) -> Odds {
    let [a_end, b_end] = &course.ends;
    if !course.is_decided {
        let (a_left, b_left) = (a_end.survivors, b_end.survivors);
        return Odds { a_left, b_left, seconds: course.seconds, ..Odds::default() };
    }
    let a_spent = (1.0 - strength(a_end.endurance, a.lag)).max(1e-9);
    let b_spent = (1.0 - strength(b_end.endurance, b.lag)).max(1e-9);
    let lead = 0.5 * libm::log(b_spent / a_spent);
    let depth = a_spent.max(b_spent);
    let variance = (1.0 / a.hits + 1.0 / b.hits) * (0.34 + 0.25 * (1.0 - depth));
    let spread = libm::sqrt(variance);
    let z = (lead / spread).clamp(-6.0, 6.0);
    let a_share = 0.5 * libm::erfc(-z * core::f64::consts::FRAC_1_SQRT_2);
    let density = libm::exp(-0.5 * z * z) / libm::sqrt(core::f64::consts::TAU);

    let mut odds = Odds::default();
    for (is_a, share, lead) in [(true, a_share, lead), (false, 1.0 - a_share, -lead)] {
        let (winner, loser) = if is_a { (a, b) } else { (b, a) };
        let (won, lost) = if is_a { (a_end, b_end) } else { (b_end, a_end) };
        let lead_if_won = (lead + spread * density / share).max(0.0);
        let loser_spent = if lead >= 0.0 { depth } else { 1.0 - strength(loser.floor, loser.lag) };
        let spent = loser_spent * libm::exp(-2.0 * lead_if_won + 0.5 * variance * share);
        let kept = won.survivors_at(health_at(1.0 - spent.min(1.0), winner.lag), winner);
        let fled =
            if lead >= 0.0 { lost.survivors } else { loser.heads * alive(loser.floor, loser.lag) };
        // A side with units that the other cannot hurt is never beaten.
        let wins = if lost.is_unbeatable { 0.0 } else { share };
        let (a_left, b_left) = if is_a { (kept, fled) } else { (fled, kept) };
        *(if is_a { &mut odds.a_wins } else { &mut odds.b_wins }) = wins;
        odds.a_left += share * a_left;
        odds.b_left += share * b_left;
    }
    odds.seconds = course.seconds;
    odds
}
