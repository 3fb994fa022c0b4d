//! A save of 100,000 groups, beside plain postcard on the same records.

use std::hint::black_box;

use alife_bench::{Case, Report, in_turn, median, timed};
use alife_runtime::{LoadOptions, Snapshot, Span};
use alife_scenario::Source;

const ROUNDS: usize = 9;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut report = Report::from_arguments();
    let mut runtime = Source::find("continent")?.set("groups", "100000").build()?.runtime;
    // Long enough for every patrol to have a route, and for fights to be under way.
    runtime.advance(Span::from_mins(5));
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

    // What the game's own thread pays, which plain postcard has no part in.
    let copies = (0..ROUNDS).map(|_| timed(|| runtime.snapshot()).0).collect();
    report.add(Case::new("snapshot-100k", median(copies)));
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
