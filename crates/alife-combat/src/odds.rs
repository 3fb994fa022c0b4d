//! The odds of a fight, found by fighting it many times.

use alife_core::Chance;
use serde::Serialize;

use crate::encounter::{Encounter, Motion};
use crate::error::within;
use crate::unit::FARTHEST;
use crate::{Approach, Error, Fight, Force, Group, GroupStatus, Outcome, Rules, Stance};

/// What to expect of a fight between forces `a` and `b`. The share that neither wins is drawn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// The share of fights after which `a` alone holds the field.
    pub a_wins: f64,
    /// The share of fights after which `b` alone holds the field.
    pub b_wins: f64,
    /// The mean survivors of `a`, wounded and retreating included.
    pub a_left: f64,
    /// The mean survivors of `b`.
    pub b_left: f64,
    /// The mean duration, in seconds of world time.
    pub seconds: f64,
}

impl Odds {
    /// Those of two forces that do not fight.
    pub(crate) fn of_no_fight(a: &Force, b: &Force) -> Self {
        Self { a_left: a.count() as f64, b_left: b.count() as f64, ..Self::default() }
    }
}

/// The most runs of one call to [`odds`].
const MOST_RUNS: f64 = 100_000_000.0;

/// Fights `a` against `b` from 1 to 100 million times. For fights to the last, turn off the
/// `retreat` setting. Neither wins if their stances lead to no fight, or if one that pushes through
/// gets past.
///
/// # Errors
/// If `runs` is out of range, the forces have over 1,000,000 fighters together, or the catalogue
/// lacks one of their units.
pub fn odds(rules: &Rules, a: &Force, b: &Force, runs: u32, seed: u64) -> Result<Odds, Error> {
    within("the number of runs", runs.into(), 1.0, MOST_RUNS)?;
    let Some(encounter) = Encounter::between(rules, [a, b]) else {
        return Ok(Odds::of_no_fight(a, b));
    };
    let mut seeds = Chance::new(seed);
    let (mut fight, mut sum) = (Fight::default(), Odds::default());
    for _ in 0..runs {
        let run = fight_once(&mut fight, rules, [a, b], &encounter, seeds.bits())?;
        sum.a_wins += run.a_wins;
        sum.b_wins += run.b_wins;
        sum.a_left += run.a_left;
        sum.b_left += run.b_left;
        sum.seconds += run.seconds;
    }
    let mean = |sum: f64| sum / f64::from(runs);
    Ok(Odds {
        a_wins: mean(sum.a_wins),
        b_wins: mean(sum.b_wins),
        a_left: mean(sum.a_left),
        b_left: mean(sum.b_left),
        seconds: mean(sum.seconds),
    })
}

fn fight_once(
    fight: &mut Fight,
    rules: &Rules,
    forces: [&Force; 2],
    encounter: &Encounter,
    seed: u64,
) -> Result<Odds, Error> {
    fight.reset(seed);
    for (side, (force, surprise)) in (0..).zip(forces.into_iter().zip(encounter.surprise)) {
        fight.set_enemies(side, 0b11)?;
        let distance = Some(encounter.distance);
        let group = Group { key: side.into(), side, distance, surprise, ..force.posture };
        fight.join(rules, group, force.fighters(u64::from(side) << 32))?;
    }
    while fight.outcome().is_none() && keep_moving(fight, rules, encounter)? {
        fight.step(rules);
    }
    let wins = |holders| f64::from(u8::from(fight.outcome() == Some(Outcome::Decided { holders })));
    let left = |group| fight.fighters_of(group).filter(|fighter| fighter.health > 0).count() as f64;
    Ok(Odds {
        a_wins: wins(0b01),
        b_wins: wins(0b10),
        a_left: left(0),
        b_left: left(1),
        seconds: fight.rounds() as f64 * rules.settings().round.as_secs_f64(),
    })
}

/// Gives forces that do not halt their distance for the next round. It is false once they have parted.
fn keep_moving(fight: &mut Fight, rules: &Rules, encounter: &Encounter) -> Result<bool, Error> {
    let seconds = fight.rounds() as f64 * rules.settings().round.as_secs_f64();
    // The distance is negative while they have yet to pass each other.
    let (metres, parting) = match encounter.motion {
        Motion::Halted => return Ok(true),
        Motion::Passing { speed, parting } => (speed * seconds - encounter.distance, parting),
        Motion::Escape { speed, parting, .. } => (speed * seconds + encounter.distance, parting),
        Motion::Chase { speed, fleeing } => {
            let gap = encounter.distance - speed * seconds;
            if gap > Approach::CAUGHT_WITHIN {
                (gap, f64::INFINITY)
            } else {
                fight.set_stance(fleeing as u64, Stance::HoldFire)?;
                (0.0, f64::INFINITY)
            }
        }
    };
    if metres > parting && fight.groups().all(|group| group.status != GroupStatus::Pursued) {
        return Ok(false);
    }
    (0..2).try_for_each(|group| fight.set_distance(group, metres.abs().min(FARTHEST)))?;
    Ok(true)
}
