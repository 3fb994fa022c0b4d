//! Levenberg–Marquardt least squares, with a prior and bounds on each value.

use alloc::vec;
use alloc::vec::Vec;

use super::model::Model;
use super::sample::{Measures, Sample, Scales};
use crate::Error;

/// Wide enough to step over the small kinks of the estimate.
const NUDGE: f64 = 0.05;
/// The most that a step changes a value, in standard deviations of its prior.
const LONGEST_STEP: f64 = 0.6;
/// A gain in cost below this is far inside the noise of the records.
const SETTLED: f64 = 0.5;
/// Misses of more standard errors than this count by their size and not its square, so that a few
/// mistyped records cannot steer the fit.
const OUTLIER: f64 = 3.0;

fn cost(model: &Model, guesses: &[Measures], samples: &[Sample], scales: &Scales) -> f64 {
    let mut cost = 0.0;
    for (position, (guess, sample)) in guesses.iter().zip(samples).enumerate() {
        for (at, scale) in scales.of(position).into_iter().enumerate() {
            let miss = ((sample.seen[at] - guess[at]) * scale).abs();
            cost += miss.min(OUTLIER) * (2.0 * miss - miss.min(OUTLIER));
        }
    }
    let doubts =
        model.parameters.iter().zip(&model.values).map(|(k, value)| (value - k.prior) / k.spread);
    cost + doubts.map(|variance| variance * variance).sum::<f64>()
}

/// The normal equations: the cost's curvature as a square matrix, and its downhill slope.
struct Slope {
    curvature: Vec<f64>,
    downhill: Vec<f64>,
}

impl Slope {
    fn at(
        model: &Model,
        guesses: &[Measures],
        samples: &[Sample],
        scales: &Scales,
    ) -> Result<Self, Error> {
        let size = model.parameters.len();
        let mut effects: Vec<Vec<(usize, Measures)>> = vec![Vec::new(); samples.len()];
        let mut nudged = model.clone();
        for (position, parameter) in model.parameters.iter().enumerate() {
            nudged.values.clone_from(&model.values);
            let nudge =
                if model.values[position] + NUDGE > parameter.greatest { -NUDGE } else { NUDGE };
            nudged.values[position] += nudge;
            let rules = nudged.rules()?;
            for ((sample, guess), effects) in samples.iter().zip(guesses).zip(&mut effects) {
                let mut stacks = sample.forces.iter().flat_map(|force| &force.stacks);
                if parameter.unit.is_none_or(|unit| stacks.any(|stack| stack.unit == unit)) {
                    let moved = sample.predict(&rules);
                    effects.push((
                        position,
                        core::array::from_fn(|at| (moved[at] - guess[at]) / nudge),
                    ));
                }
            }
        }
        let mut slope = Self { curvature: vec![0.0; size * size], downhill: vec![0.0; size] };
        for (position, effects) in effects.iter().enumerate() {
            for (at, scale) in scales.of(position).into_iter().enumerate() {
                let miss = samples[position].seen[at] - guesses[position][at];
                let weight = scale * scale * (OUTLIER / (miss * scale).abs()).min(1.0);
                for (row, effect) in effects {
                    slope.downhill[*row] += weight * effect[at] * miss;
                    for (column, other) in effects {
                        slope.curvature[row * size + column] += weight * effect[at] * other[at];
                    }
                }
            }
        }
        for (at, (parameter, &value)) in model.parameters.iter().zip(&model.values).enumerate() {
            let weight = 1.0 / (parameter.spread * parameter.spread);
            slope.curvature[at * size + at] += weight;
            slope.downhill[at] += weight * (parameter.prior - value);
            // A value that is pressed against its bound is pinned, so that the others move as if it were.
            let bound = if slope.downhill[at] < 0.0 { parameter.least } else { parameter.greatest };
            if value == bound {
                slope.curvature[at * size + at] *= 1e9;
            }
        }
        Ok(slope)
    }

    /// The step to take, shortened by `damping`. The matrix is positive definite, so elimination
    /// needs no pivoting.
    fn step(&self, damping: f64) -> Vec<f64> {
        let size = self.downhill.len();
        let (mut matrix, mut step) = (self.curvature.clone(), self.downhill.clone());
        (0..size).for_each(|at| matrix[at * size + at] *= 1.0 + damping);
        for pivot in 0..size {
            for row in pivot + 1..size {
                let factor = matrix[row * size + pivot] / matrix[pivot * size + pivot];
                for column in pivot..size {
                    matrix[row * size + column] -= factor * matrix[pivot * size + column];
                }
                step[row] -= factor * step[pivot];
            }
        }
        for row in (0..size).rev() {
            let known: f64 = (row + 1..size).map(|at| matrix[row * size + at] * step[at]).sum();
            step[row] = (step[row] - known) / matrix[row * size + row];
        }
        step
    }
}

/// Moves the model's values downhill for up to `steps` steps, and gives the cost where they end.
pub(super) fn improve(
    model: &mut Model,
    samples: &[Sample],
    scales: &Scales,
    steps: usize,
) -> Result<f64, Error> {
    let mut guesses = model.predict(samples)?;
    let mut least = cost(model, &guesses, samples, scales);
    let mut damping = 0.01;
    for _ in 0..steps {
        let slope = Slope::at(model, &guesses, samples, scales)?;
        let before = least;
        for _ in 0..6 {
            let mut trial = model.clone();
            let moves = trial.values.iter_mut().zip(&model.parameters).zip(slope.step(damping));
            for ((value, parameter), step) in moves.filter(|(_, step)| step.is_finite()) {
                let longest = (parameter.spread * LONGEST_STEP).min(1.0);
                *value = (*value + step.clamp(-longest, longest))
                    .clamp(parameter.least, parameter.greatest);
            }
            let trial_guesses = trial.predict(samples)?;
            let trial_cost = cost(&trial, &trial_guesses, samples, scales);
            if trial_cost < least {
                (*model, guesses, least) = (trial, trial_guesses, trial_cost);
                damping /= 5.0;
                break;
            }
            damping = (damping * 8.0).max(0.01);
        }
        if before - least < SETTLED {
            break;
        }
    }
    Ok(least)
}
