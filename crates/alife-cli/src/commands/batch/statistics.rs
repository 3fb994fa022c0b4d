//! Estimates from a sample of runs, each with its 95% confidence interval.

use std::fmt::{self, Display};

use serde::Serialize;

/// The normal distribution has 95% of its weight within so many standard deviations.
const Z: f64 = 1.959_964;

/// The share of runs in which something held.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(super) struct Share {
    pub(super) count: usize,
    pub(super) share: f64,
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Share {
    /// The interval is Wilson's, which holds for few runs and for shares near 0 and 1.
    pub(super) fn of(count: usize, runs: usize) -> Self {
        let (n, share) = (runs.max(1) as f64, count as f64 / runs.max(1) as f64);
        let middle = share + Z * Z / (2.0 * n);
        let reach = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
        let [low, high] = [middle - reach, middle + reach].map(|end| end / (1.0 + Z * Z / n));
        Self { count, share, low: low.clamp(0.0, share), high: high.clamp(share, 1.0) }
    }
}

impl Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [share, low, high] = [self.share, self.low, self.high].map(|it| it * 100.0);
        write!(f, "{share:.0}% ({low:.0} to {high:.0})")
    }
}

/// The spread of a count over the runs.
#[derive(Debug, Clone, Copy, Serialize)]
pub(super) struct Spread {
    pub(super) mean: f64,
    pub(super) sd: f64,
    pub(super) min: u64,
    pub(super) max: u64,
    /// The ends of the mean's interval, which one run does not have.
    pub(super) low: Option<f64>,
    pub(super) high: Option<f64>,
}

impl Spread {
    pub(super) fn of(values: impl Iterator<Item = u64> + Clone) -> Self {
        let runs = values.clone().count();
        let mean = values.clone().sum::<u64>() as f64 / runs as f64;
        let squares: f64 = values.clone().map(|value| (value as f64 - mean).powi(2)).sum();
        let (min, max) = (values.clone().min().unwrap_or(0), values.max().unwrap_or(0));
        let sd = (squares / (runs as f64 - 1.0).max(1.0)).sqrt();
        let reach = (runs > 1).then(|| students_t(runs - 1) * sd / (runs as f64).sqrt());
        let (low, high) = (reach.map(|it| (mean - it).max(0.0)), reach.map(|it| mean + it));
        Self { mean, sd, min, max, low, high }
    }

    pub(super) fn with_range(&self) -> String {
        format!("{:.1} ± {:.1} ({} to {})", self.mean, self.sd, self.min, self.max)
    }

    pub(super) fn with_interval(&self) -> String {
        let ends = self.low.zip(self.high).map(|(low, high)| format!(" ({low:.1} to {high:.1})"));
        format!("{:.1}{}", self.mean, ends.unwrap_or_default())
    }
}

/// What takes the place of [`Z`] for a mean, with so many degrees of freedom.
fn students_t(freedom: usize) -> f64 {
    const FEW: [f64; 7] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365];
    let n = freedom as f64;
    // Past those, the first terms of its series are within 0.003.
    FEW.get(freedom - 1).copied().unwrap_or(Z + 2.3723 / n + 2.8225 / (n * n) + 2.556 / n.powi(3))
}

/// How many of a sorted sample lie outside each end of its median's interval. With fewer than six
/// values not even all of them make one.
pub(super) fn outside_median_interval(count: usize) -> Option<usize> {
    // Each value is below the true median by the toss of a coin. The weights are those of so many
    // heads, taken from the middle outwards so that none overflows.
    let mut weights = vec![1.0; count / 2 + 1];
    for heads in (0..count / 2).rev() {
        weights[heads] = weights[heads + 1] * (heads + 1) as f64 / (count - heads) as f64;
    }
    let total = 2.0 * weights.iter().sum::<f64>() - f64::from(count.is_multiple_of(2));
    let tails = weights.iter().scan(0.0, |tail, weight| {
        *tail += weight / total;
        Some(*tail)
    });
    tails.take_while(|tail| *tail <= 0.025).count().checked_sub(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_agree_with_the_published_tables() {
        let near =
            |found: f64, known: f64| assert!((found - known).abs() < 0.003, "{found} {known}");
        for (count, runs, low, high) in
            [(5, 10, 0.2366, 0.7634), (0, 10, 0.0, 0.2775), (81, 263, 0.2553, 0.3662)]
        {
            near(Share::of(count, runs).low, low);
            near(Share::of(count, runs).high, high);
        }
        for (freedom, known) in [(8, 2.306), (9, 2.262), (29, 2.045), (120, 1.980)] {
            near(students_t(freedom), known);
        }
        near(Spread::of([1, 2, 3].into_iter()).high.unwrap(), 2.0 + 4.303 / 3f64.sqrt());
        let outside = [0, 5, 6, 9, 10, 20, 100].map(outside_median_interval);
        assert_eq!(outside, [None, None, Some(0), Some(1), Some(1), Some(5), Some(39)]);
    }
}
