//! Runs a scenario for a week with and without its caravans, and compares the gaps between its prices.
//!
//! `cargo run -p alife-trade --example prices -- frontier 1 10` runs seeds 1 to 10.

use std::collections::BTreeMap;
use std::error::Error;

use alife_runtime::{Runtime, Span};
use alife_sandbox::Sandbox;
use alife_scenario::Source;
use alife_trade::Trade;

const HOURS: u64 = 7 * 24;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A good's highest price less its lowest, as a multiple of its usual one, in the mean over the goods.
fn price_gap(runtime: &Runtime) -> Result<f64> {
    let (world, trade) = (runtime.world(), runtime.behaviour::<Trade>().ok_or("it has no trade")?);
    let mut ranges = BTreeMap::<String, (f64, f64)>::new();
    for price in world.sites().flat_map(|site| trade.prices(world, site.id())) {
        let (least, most) = ranges.entry(price.good).or_insert((f64::MAX, 0.0));
        (*least, *most) = (least.min(price.buying), most.max(price.buying));
    }
    let gaps = ranges.iter().map(|(good, (least, most))| (most - least) / world.usual_price(good));
    Ok(gaps.sum::<f64>() / ranges.len() as f64)
}

/// The mean of the hourly gaps, and the behaviour's counters at the end.
fn run(source: &Source, seed: u64, has_caravans: bool) -> Result<(f64, String)> {
    let mut ready = source.read()?.with_seed(seed).build()?;
    if !has_caravans {
        let groups = ready.runtime.world().groups().filter(|it| it.role() == Some(Trade::ROLE));
        for group in groups.map(|it| it.id()).collect::<Vec<_>>() {
            ready.runtime.edit().set_role(group, None)?;
        }
    }
    let (mut sandbox, mut sum) = (Sandbox::new(ready.runtime, ready.players)?, 0.0);
    for _ in 0..HOURS {
        sandbox.advance(Span::from_hours(1))?;
        sum += price_gap(sandbox.runtime())?;
    }
    let counters = sandbox.runtime().behaviour_counters();
    let counters = counters
        .filter_map(|(key, count)| Some(format!("{} {count}", key.strip_prefix("trade.")?)));
    Ok((sum / HOURS as f64, counters.collect::<Vec<_>>().join(", ")))
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [scenario, first, last] = &arguments[..] else {
        return Err("give a scenario, the first seed and the last seed".into());
    };
    // Long ticks keep a week quick.
    let source = Source::find(scenario)?.set("time.tick", "500ms");
    for seed in first.parse()?..=last.parse()? {
        let ((with, counters), (without, _)) =
            (run(&source, seed, true)?, run(&source, seed, false)?);
        let share = with / without;
        println!("seed {seed:3}: gap {with:.2}, against {without:.2} ({share:.2}); {counters}");
    }
    Ok(())
}
