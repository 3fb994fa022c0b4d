//! Builds a scenario or a preset, lets ten minutes pass, and counts each side.
//!
//! `cargo run -p alife-scenario --example census -- three-way`

use std::process::ExitCode;

use alife_scenario::{Source, Span};

fn main() -> ExitCode {
    let name = std::env::args().nth(1).unwrap_or_else(|| "island".into());
    let mut runtime = match Source::find(name).and_then(|source| source.build()) {
        Ok(ready) => ready.runtime,
        Err(problems) => {
            eprintln!("{problems}");
            return ExitCode::from(2);
        }
    };
    runtime.advance(Span::from_mins(10));
    let world = runtime.world();
    for side in world.sides() {
        let census = world.census(side);
        println!("{}: {} groups, {} members", world.side_name(side), census.groups, census.members);
    }
    ExitCode::SUCCESS
}
