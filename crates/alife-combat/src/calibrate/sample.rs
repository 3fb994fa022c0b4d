//! A recorded fight as the fit sees it, and how far a prediction misses it.

use alloc::vec::Vec;

use alife_core::Chance;

use crate::{Catalogue, CombatSettings, Error, Force, Odds, RecordedFight, Rules, estimate, odds};

/// What is compared: who won, the lead in the share that survived, the sum of both shares, and the
/// log of the duration.
pub(super) type Measures = [f64; 4];

/// The fighter-rounds that one pass of simulation may take: a few seconds' worth.
const SIMULATION_BUDGET: f64 = 5e8;
/// With fewer runs than this, their noise would be worse than the estimate's bias.
const FEWEST_RUNS: u32 = 4;

/// The same catalogue with retreat and without, since each record is of one kind or the other.
pub(super) struct RulesByRetreat([Rules; 2]);

impl RulesByRetreat {
    pub(super) fn new(catalogue: Catalogue, settings: &CombatSettings) -> Self {
        Self([true, false].map(|retreat| {
            Rules::of_valid(catalogue.clone(), CombatSettings { retreat, ..settings.clone() })
        }))
    }

    pub(super) fn of(&self, sample: &Sample) -> &Rules {
        &self.0[usize::from(sample.to_the_last)]
    }
}

#[derive(Debug, Clone)]
pub(super) struct Sample {
    pub forces: [Force; 2],
    pub to_the_last: bool,
    pub seen: Measures,
    /// What simulated fights give, less what the estimate does.
    bias: Measures,
}

fn measures(forces: &[Force; 2], a_share: f64, left: [f64; 2], seconds: f64) -> Measures {
    let [a, b] = [0, 1].map(|side| left[side] / forces[side].count() as f64);
    [a_share, a - b, a + b, libm::log(seconds + 1.0)]
}

impl Sample {
    pub(super) fn new(fight: &RecordedFight, catalogue: &Catalogue) -> Result<Self, Error> {
        let [a, b] = fight.rosters().each_ref().map(|each| Force::from_roster(each, catalogue));
        let forces = [a?, b?];
        let mut seen = measures(&forces, 0.5, fight.left().map(f64::from), fight.seconds());
        // A record does not say who held the field, so it is whoever kept the greater share.
        if seen[1] != 0.0 {
            seen[0] = f64::from(u8::from(seen[1] > 0.0));
        }
        Ok(Self { forces, to_the_last: fight.is_to_the_last(), seen, bias: [0.0; 4] })
    }

    pub(super) fn measures_of(&self, odds: &Odds) -> Measures {
        let a_share = 0.5 + (odds.a_wins - odds.b_wins) / 2.0;
        measures(&self.forces, a_share, [odds.a_left, odds.b_left], odds.seconds)
    }

    pub(super) fn estimated(&self, rules: &RulesByRetreat) -> Measures {
        self.measures_of(&estimate(rules.of(self), &self.forces[0], &self.forces[1]))
    }

    pub(super) fn predict(&self, rules: &RulesByRetreat) -> Measures {
        let estimated = self.estimated(rules);
        core::array::from_fn(|at| estimated[at] + self.bias[at])
    }

    /// Does nothing when no runs can be afforded.
    pub(super) fn measure_bias(
        &mut self,
        rules: &RulesByRetreat,
        runs: Option<u32>,
        seed: u64,
    ) -> Result<(), Error> {
        if let Some(runs) = runs {
            let [a, b] = &self.forces;
            let simulated = self.measures_of(&odds(rules.of(self), a, b, runs, seed)?);
            let estimated = self.estimated(rules);
            self.bias = core::array::from_fn(|at| simulated[at] - estimated[at]);
        }
        Ok(())
    }
}

/// How often each of the `samples` can be simulated within the budget, up to `wanted`.
pub(super) fn affordable_runs(samples: &[Sample], round_seconds: f64, wanted: u32) -> Option<u32> {
    let cost = |sample: &Sample| {
        let fighters = sample.forces.iter().map(Force::count).sum::<u64>() as f64;
        // Setting a fighter up and killing it costs about as much as fifty quiet rounds.
        fighters * (libm::exp(sample.seen[3]) / round_seconds + 50.0)
    };
    let runs = (SIMULATION_BUDGET / samples.iter().map(cost).sum::<f64>()) as u32;
    (runs >= FEWEST_RUNS).then_some(runs.min(wanted))
}

/// How badly the winners and survivors were predicted. The winner's log loss punishes a model that
/// leaves too little to luck.
pub(super) fn outcome_error(predicted: &[Measures], samples: &[Sample]) -> f64 {
    let error = |(guess, sample): (&Measures, &Sample)| {
        let (share, won) = (guess[0].clamp(0.01, 0.99), sample.seen[0]);
        let (lead, sum) = (sample.seen[1] - guess[1], sample.seen[2] - guess[2]);
        lead * lead + sum * sum - won * libm::log(share) - (1.0 - won) * libm::log(1.0 - share)
    };
    predicted.iter().zip(samples).map(error).sum()
}

/// The mean square by which the records' leads in survivors miss the predicted ones.
pub(super) fn variance_of_misses(predicted: &[Measures], samples: &[Sample]) -> f64 {
    let misses = predicted.iter().zip(samples).map(|(guess, sample)| sample.seen[1] - guess[1]);
    misses.map(|miss| miss * miss).sum::<f64>() / samples.len() as f64
}

/// The mean variance of that lead among simulated fights of one match-up.
pub(super) fn variance_of_luck(rules: &RulesByRetreat, samples: &[Sample]) -> Result<f64, Error> {
    const RUNS: usize = FEWEST_RUNS as usize;
    let (mut seeds, mut total) = (Chance::new(0).purpose("luck"), 0.0);
    for sample in samples {
        let ([a, b], mut leads) = (&sample.forces, [0.0; RUNS]);
        for lead in &mut leads {
            *lead = sample.measures_of(&odds(rules.of(sample), a, b, 1, seeds.bits())?)[1];
        }
        let mean = leads.iter().sum::<f64>() / RUNS as f64;
        total +=
            leads.iter().map(|lead| (lead - mean) * (lead - mean)).sum::<f64>() / (RUNS - 1) as f64;
    }
    Ok(total / samples.len() as f64)
}

/// How much each measure of each sample counts: one over its standard error.
#[derive(Debug, Clone)]
pub(super) struct Scales(Vec<Measures>);

/// The measures overlap, so all but the lead count for a little less than their errors say.
const MEASURE_WEIGHTS: Measures = [0.8, 1.0, 0.8, 0.8];

impl Scales {
    /// For a first fit, when nothing is known of the errors.
    pub(super) fn rough() -> Self {
        Self(Vec::new())
    }

    /// From the misses of a fit. Close fights vary more than lopsided ones, so they count for less.
    pub(super) fn measure(predicted: &[Measures], samples: &[Sample]) -> Self {
        let variance = |guess: &Measures| {
            let share = guess[0].clamp(0.0, 1.0);
            let variance = share * (1.0 - share);
            [variance + 0.04, variance + 0.06, variance + 0.15, 1.0]
        };
        // One imagined fight that missed by a lot keeps a few exact fits from being believed.
        let mut sums = [0.5; 4];
        for (guess, sample) in predicted.iter().zip(samples) {
            for (at, variance) in variance(guess).into_iter().enumerate() {
                let miss = sample.seen[at] - guess[at];
                sums[at] += miss * miss / variance;
            }
        }
        let fights = samples.len() as f64 + 1.0;
        let scale = |guess: &Measures| {
            let variance = variance(guess);
            core::array::from_fn(|at| {
                libm::sqrt(MEASURE_WEIGHTS[at] * fights / (sums[at] * variance[at]))
            })
        };
        Self(predicted.iter().map(scale).collect())
    }

    pub(super) fn of(&self, sample: usize) -> Measures {
        self.0.get(sample).copied().unwrap_or([1.5, 3.0, 2.0, 1.0])
    }
}
