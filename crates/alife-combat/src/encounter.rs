//! How a fight between two forces begins and moves, given their postures. The exact odds and the
//! quick estimate both follow it.

use crate::group::WALKING_SPEED;
use crate::{Approach, Armament, Force, Rules, Stance};

/// The start and the course of a fight between two forces.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Encounter {
    /// How many metres apart they begin.
    pub distance: f64,
    /// Each force's surprise.
    pub surprise: [f64; 2],
    pub motion: Motion,
}

/// How the distance changes. Speeds are in metres a second of world time.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Motion {
    /// Both halt, and close as fights do.
    Halted,
    /// One or both go straight past the other, and the fight ends at `parting` metres.
    Passing { speed: f64, parting: f64 },
    /// The force at that position flees from one that cannot keep up, until `parting` metres.
    Escape { speed: f64, parting: f64, fleeing: usize },
    /// The force at that position flees, and the other gains on it.
    Chase { speed: f64, fleeing: usize },
}

impl Encounter {
    /// The fight between two forces, or none if neither would open fire.
    #[inline]
    pub(crate) fn between(rules: &Rules, forces: [&Force; 2]) -> Option<Self> {
        let postures = forces.map(|force| &force.posture);
        if postures.iter().all(|it| it.stance == Stance::Engage && it.sight.is_none()) {
            let [one, other] = postures.map(|it| it.distance.unwrap_or(rules.settings().range));
            let surprise = postures.map(|it| it.surprise);
            return Some(Self { distance: one.max(other), surprise, motion: Motion::Halted });
        }
        Self::by_stances(rules, forces)
    }

    fn by_stances(rules: &Rules, forces: [&Force; 2]) -> Option<Self> {
        let approaches = approaches(rules, forces);
        let opens = [0, 1].map(|at| approaches[at].opens_at(&approaches[1 - at], rules.settings()));
        let distance = opens.into_iter().flatten().reduce(f64::max)?;
        let surprise = [0, 1].map(|at| {
            let (ours, theirs) = (&approaches[at], &approaches[1 - at]);
            let is_attacked = opens[1 - at] == Some(distance);
            let caused = if is_attacked { ours.surprise(theirs, distance) } else { 0.0 };
            caused.max(forces[at].posture.surprise)
        });
        Some(Self { distance, surprise, motion: motion(&approaches, distance) })
    }
}

fn approaches(rules: &Rules, forces: [&Force; 2]) -> [Approach; 2] {
    let given = forces.iter().filter_map(|force| force.posture.distance).reduce(f64::max);
    let arms = forces.map(|force| Armament::of_force(rules.catalogue(), force));
    [0, 1].map(|at| {
        let posture = &forces[at].posture;
        let reach = arms[at].reach(&arms[1 - at]);
        let speed = posture.speed.unwrap_or(WALKING_SPEED);
        match posture.sight {
            Some(sight) => {
                Approach::new(posture.stance, sight.min(given.unwrap_or(sight)), reach, speed)
            }
            // With nothing said of sight, it closes from the distance that it was given.
            None => {
                let start = given.unwrap_or(rules.settings().range);
                Approach::new(posture.stance, start, reach.map(|_| start), speed)
            }
        }
    })
}

fn motion(approaches: &[Approach; 2], distance: f64) -> Motion {
    let range = approaches.iter().filter_map(Approach::fights_at).fold(distance, f64::max);
    let parting = range * Approach::PARTING_RANGE;
    if let Some(fleeing) = approaches.iter().position(|it| it.stance == Stance::Flee) {
        let (runner, chaser) = (&approaches[fleeing], &approaches[1 - fleeing]);
        return match chaser.speed - runner.speed {
            speed if speed > 0.0 => Motion::Chase { speed, fleeing },
            _ if runner.speed > 0.0 => Motion::Escape { speed: runner.speed, parting, fleeing },
            _ => Motion::Halted,
        };
    }
    let movers = approaches.iter().filter(|it| !it.stance.halts());
    match movers.map(|it| it.speed).sum() {
        speed if speed > 0.0 => Motion::Passing { speed, parting },
        _ => Motion::Halted,
    }
}
