//! Runs a scenario for 30 days under the stand-in host, and says how each species fared.
//!
//! `cargo run -p alife-wildlife --example ecology -- wilds 1 10 [KEY=VALUE...]` runs seeds 1 to 10.

use std::error::Error;

use alife_runtime::{Place, Runtime, Span};
use alife_sandbox::Sandbox;
use alife_scenario::Source;
use alife_wildlife::{Population, Species, Wildlife};

const DAYS: usize = 30;
const SAMPLES_A_DAY: usize = 4;
/// Lags of up to so many days either way are compared.
const LONGEST_LAG: usize = 10;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn wildlife(runtime: &Runtime) -> Result<&Wildlife> {
    Ok(runtime.behaviour().ok_or("the scenario has no species")?)
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Pearson's correlation of two series of one length.
fn correlation(one: &[f64], other: &[f64]) -> f64 {
    let covariance = |a: &[f64], b: &[f64]| {
        let (mean_a, mean_b) = (mean(a), mean(b));
        a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)).sum::<f64>()
    };
    covariance(one, other) / (covariance(one, one) * covariance(other, other)).sqrt()
}

/// The days by which predators follow their prey when the two match best, and that correlation.
fn best_lag(prey: &[f64], predators: &[f64]) -> (f64, f64) {
    let both_ways = (0..=LONGEST_LAG * SAMPLES_A_DAY).flat_map(|lag| {
        let (days, end) = (lag as f64 / SAMPLES_A_DAY as f64, prey.len() - lag);
        [
            (days, correlation(&prey[..end], &predators[lag..])),
            (-days, correlation(&prey[lag..], &predators[..end])),
        ]
    });
    both_ways.max_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or_default()
}

/// How many of a species the forage of the first map would bear, if no other ate it.
fn bearing(runtime: &Runtime, species: &Species) -> Result<f64> {
    let corner = Place::from([0.0, 0.0]);
    let all =
        wildlife(runtime)?.forage(runtime.world(), &runtime.senses(), corner, f64::INFINITY)?;
    let kinds = [("grass", all.grass), ("browse", all.browse)].into_iter();
    let eaten = kinds.filter(|(kind, _)| species.settings().eats.iter().any(|food| food == kind));
    Ok(eaten.map(|(_, stock)| stock.daily_yield).sum::<f64>() / species.settings().appetite)
}

fn run(source: &Source, seed: u64) -> Result<()> {
    let ready = source.read()?.with_seed(seed).build()?;
    let mut sandbox = Sandbox::new(ready.runtime, ready.players)?;
    let census = |runtime: &Runtime| wildlife(runtime).map(|it| it.populations(runtime.world()));
    let mut samples = vec![census(sandbox.runtime())?];
    for _ in 0..DAYS * SAMPLES_A_DAY {
        sandbox.advance(Span::from_hours(24 / SAMPLES_A_DAY as u64))?;
        samples.push(census(sandbox.runtime())?);
    }
    let series = |wanted: &dyn Fn(&String) -> bool| -> Vec<f64> {
        let sum = |sample: &Vec<Population>| {
            sample.iter().filter(|it| wanted(&it.species)).map(|it| it.animals as f64).sum()
        };
        samples.iter().map(sum).collect()
    };
    for (species, end) in
        wildlife(sandbox.runtime())?.species().iter().zip(&samples[samples.len() - 1])
    {
        let own = series(&|name| name == species.name());
        let (start, most) = (own[0], own.iter().copied().fold(0.0, f64::max));
        if start == 0.0 {
            continue;
        }
        let least = own.iter().copied().fold(most, f64::min);
        print!("seed {seed:3} {:8} {start:5} to {:5}", species.name(), end.animals);
        print!(", {:.2} to {:.2} of its start", least / start, most / start);
        print!(", births {:4.1} times its start", end.born as f64 / start);
        let prey = series(&|name| species.settings().eats.contains(name));
        if prey[0] > 0.0 {
            let (lag, correlation) = best_lag(&prey, &own);
            print!(", {lag:+.2} days after its prey (r = {correlation:.2})");
        }
        let bears = bearing(sandbox.runtime(), species)?;
        if bears > 0.0 {
            let late = mean(&own[own.len() - 5 * SAMPLES_A_DAY..]);
            print!(", {:.2} of what its forage bears in the last five days", late / bears);
        }
        println!();
    }
    Ok(())
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [scenario, first, last, settings @ ..] = &arguments[..] else {
        return Err("give a scenario, the first seed, the last seed, and any KEY=VALUE".into());
    };
    let mut source = Source::find(scenario)?;
    for setting in settings {
        let (key, value) = setting.split_once('=').ok_or("write a setting as KEY=VALUE")?;
        source = source.set(key, value);
    }
    (first.parse()?..=last.parse()?).try_for_each(|seed| run(&source, seed))
}
