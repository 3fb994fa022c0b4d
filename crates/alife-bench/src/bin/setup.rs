//! The time from a scenario to a world that is ready to run, on one thread.

use std::error::Error;
use std::path::Path;

use alife_bench::{Case, Report, data_file, median, timed};
use alife_runtime::{Runtime, Span};
use alife_scenario::Source;

const ROUNDS: usize = 5;
const TICK: Span = Span::from_millis(25);
const TICKS_A_MINUTE: usize = 2400;
/// The land of a million groups in the first release, which saves rest on.
const CONTINENT: u64 = 0xde6b_fb8b_77cf_48eb;

fn main() -> Result<(), Box<dyn Error>> {
    let mut report = Report::from_arguments();
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    if report.wants("continent-1m") {
        let source = Source::find("continent")?.set("groups", "1000000");
        let (ns, ready) = timed(|| source.build());
        let runtime = ready?.runtime;
        let terrain = runtime.navigation().maps().find_map(|map| map.terrain());
        assert_eq!(terrain.map(|terrain| terrain.fingerprint()), Some(CONTINENT));
        report.add(Case::new("continent-1m", ns));
    }
    let maps = [
        ("baked-srtm", "andorra/N42E001.hgt", None),
        ("baked-roads-srtm", "andorra/N42E001.hgt", Some("andorra/features.geojson")),
        ("baked-malta", "malta/heights.asc", Some("malta/features.geojson")),
    ];
    for (name, heights, features) in maps {
        let Some(heights) = report.wants(name).then(|| data_file(heights)).flatten() else {
            continue;
        };
        let mut source = Source::find("island")?.set("terrain.heights", text(&heights));
        if let Some(features) = features.and_then(data_file) {
            source = source.set("terrain.features", text(&features));
        }
        report.add(baked(name, &source)?);
    }
    report.finish();
    Ok(())
}

fn text(path: &Path) -> String {
    path.display().to_string()
}

/// Sets a scenario up from its sources, and then from its baked file, and compares the two worlds.
fn baked(name: &str, source: &Source) -> Result<Case, Box<dyn Error>> {
    let file = std::env::temp_dir().join(format!("alife-{}-{name}.baked", std::process::id()));
    let bytes = source.read()?.bake()?;
    std::fs::write(&file, &bytes)?;
    let (unbaked_ns, unbaked) = timed(|| source.build());
    let mut unbaked = unbaked?.runtime;
    let source = source.clone().set("baked", text(&file));
    let mut times: Vec<f64> = (1..ROUNDS).map(|_| timed(|| source.build()).0).collect();
    let (ns, ready) = timed(|| source.build());
    times.push(ns);
    std::fs::remove_file(&file)?;
    let mut ready = ready?;
    let is_stale = ready.warnings.iter().any(|it| it.to_string().contains("alife bake"));
    assert!(!is_stale, "the baked file is used: {:?}", ready.warnings);

    // A loaded hierarchy leaves some work for the first routes, which is set out here.
    let (ticks, unbaked_ticks) = (first_minute(&mut ready.runtime), first_minute(&mut unbaked));
    assert_eq!(ready.runtime.state_hash()?, unbaked.state_hash()?, "the two worlds go alike");
    let later = ticks.iter().sum::<f64>() - unbaked_ticks.iter().sum::<f64>();
    let worst = |ticks: Vec<f64>| ticks.into_iter().fold(0.0, f64::max);
    let ns = median(times);
    Ok(Case::new(name, ns)
        .peer("unbaked", unbaked_ns)
        .figure("percent_of_unbaked", 100.0 * ns / unbaked_ns)
        .figure("mebibytes", bytes.len() as f64 / f64::from(1 << 20))
        .figure("more_in_first_minute_ms", later / 1e6)
        .figure("worst_tick_ms", worst(ticks) / 1e6)
        .figure("worst_tick_unbaked_ms", worst(unbaked_ticks) / 1e6))
}

fn first_minute(runtime: &mut Runtime) -> Vec<f64> {
    (0..TICKS_A_MINUTE).map(|_| timed(|| runtime.advance(TICK)).0).collect()
}
