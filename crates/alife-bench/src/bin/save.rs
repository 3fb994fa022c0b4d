//! A save of 100,000 groups, beside plain postcard on the same records.

use std::hint::black_box;

use alife_bench::{Case, Report, in_turn, median, timed};
use alife_runtime::{LoadOptions, Runtime, Snapshot, Span};
use alife_scenario::Source;

const ROUNDS: usize = 9;
const TICK: Span = Span::from_millis(25);
/// The ticks that an autosave is taken to last for: far longer than encoding it takes.
const TICKS_WHILE_SAVING: usize = 80;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut report = Report::from_arguments();
    let mut runtime = Source::find("continent")?.set("groups", "100000").build()?.runtime;
    // Long enough for every patrol to have a route, and for fights to be under way.
    runtime.advance(Span::from_mins(5));
    if report.wants("autosave-100k") {
        report.add(autosave(&mut runtime)?);
    }
    let snapshot = runtime.snapshot()?;
    let (bytes, packed) = (snapshot.to_bytes()?, snapshot.to_compressed_bytes()?);
    let plain = postcard::to_allocvec(&snapshot)?;
    let decoded = [
        postcard::from_bytes(&plain)?,
        Snapshot::from_bytes(&bytes)?,
        Snapshot::from_bytes(&packed)?,
    ];
    for decoded in decoded {
        assert_eq!(
            decoded.state_hash()?,
            snapshot.state_hash()?,
            "the three forms hold the same state"
        );
    }

    let encode = in_turn(
        ROUNDS,
        &mut [
            &mut || _ = black_box(postcard::to_allocvec(&snapshot)),
            &mut || _ = black_box(snapshot.to_bytes()),
            &mut || _ = black_box(snapshot.to_compressed_bytes()),
        ],
    );
    let decode = in_turn(
        ROUNDS,
        &mut [
            &mut || _ = black_box(postcard::from_bytes::<Snapshot>(&plain)),
            &mut || _ = black_box(Snapshot::from_bytes(&bytes)),
            &mut || _ = black_box(Snapshot::from_bytes(&packed)),
        ],
    );
    for (way, times) in [("encode", encode), ("decode", decode)] {
        for (form, ours, size) in
            [("", times[1], bytes.len()), ("-compressed", times[2], packed.len())]
        {
            let case = Case::new(format!("{way}{form}-100k"), ours).peer("postcard", times[0]);
            report.add(case.figure("megabytes", size as f64 / 1e6));
        }
    }

    let mut restores = Vec::new();
    for snapshot in vec![snapshot; 3] {
        let (ns, loaded) = timed(|| runtime.restore(snapshot, &LoadOptions::resume()));
        assert!(loaded?.resumed);
        restores.push(ns);
    }
    report.add(Case::new("restore-100k", median(restores)));
    report.finish();
    Ok(())
}

/// What an autosave costs the game's thread: the snapshot, and all that the ticks after it take beyond
/// what the same ticks take with no save under way. It is set beside a plain copy of the world.
fn autosave(runtime: &mut Runtime) -> Result<Case, Box<dyn std::error::Error>> {
    let (mut snapshots, mut copies, mut finishes) = (Vec::new(), Vec::new(), Vec::new());
    // No memory has been used for a save yet, so the system must supply all of it.
    let (first_ns, start) = timed(|| runtime.snapshot());
    let (start, hash) = (start?, runtime.state_hash()?);
    let mut ticks = [[f64::INFINITY; TICKS_WHILE_SAVING]; 2];
    for _ in 0..ROUNDS {
        for (is_saving, least) in [false, true].into_iter().zip(&mut ticks) {
            runtime.restore(start.clone(), &LoadOptions::resume())?;
            let world = runtime.world();
            copies.push(timed(|| (world.durable_record(), world.resume_record())).0);
            let (ns, snapshot) = timed(|| runtime.snapshot());
            snapshots.push(ns);
            let snapshot = Some(snapshot?).filter(|_| is_saving);
            // Both replays start with the same in the cache.
            black_box(runtime.world().durable_record());
            for least in least {
                *least = least.min(timed(|| runtime.advance(TICK)).0);
            }
            if let Some(snapshot) = snapshot {
                finishes.push(timed(|| snapshot.to_bytes()).0);
                assert_eq!(snapshot.state_hash()?, hash, "the save is of the moment it was taken");
            }
        }
    }
    let [plain, saving] = ticks.map(|ticks| ticks.iter().sum::<f64>());
    let (snapshot, later) = (median(snapshots), (saving - plain).max(0.0));
    Ok(Case::new("autosave-100k", snapshot + later)
        .peer("plain copy", median(copies))
        .figure("snapshot_ms", snapshot / 1e6)
        .figure("first_snapshot_ms", first_ns / 1e6)
        .figure("in_later_ticks_ms", later / 1e6)
        .figure("those_ticks_ms", plain / 1e6)
        .figure("other_thread_ms", median(finishes) / 1e6))
}
