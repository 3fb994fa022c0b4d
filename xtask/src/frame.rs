//! `cargo xtask bench frame`: a frame with 1,000 real bodies, in each language.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::shell::{Run, command};
use crate::{csharp, dist, godot, hosts};

const CASES: [&str; 6] = ["rust", "c", "lua", "dotnet", "mono", "gdscript"];

/// Builds a case, and gives the program that prints the microseconds of each frame.
fn host(case: &str, built: &Path) -> Result<Command> {
    Ok(match case {
        "rust" => Command::new(built.join("examples/frame")),
        "c" => Command::new(hosts::compile(built, "hosts/frame/frame.c")?),
        "lua" => hosts::luajit(built, "hosts/frame/frame.lua"),
        "gdscript" => {
            godot::build_demo()?;
            let mut engine = godot::engine(Path::new(godot::DEMO));
            engine.args(["--script", "res://tests/frame.gd", "--"]);
            engine
        }
        _ => {
            csharp::build()?;
            csharp::program("Samples/Frame", csharp::RUNTIMES[usize::from(case == "mono")], built)
        }
    })
}

pub(crate) fn run(wanted: &[&str], as_json: bool) -> Result<()> {
    let is_wanted =
        |case: &&str| wanted.is_empty() || wanted.iter().any(|start| case.starts_with(start));
    let cases: Vec<&str> = CASES.into_iter().filter(is_wanted).collect();
    ensure!(!cases.is_empty(), "there is no such case; choose from {}", CASES.join(", "));
    command("cargo build --release --package alife-ffi --example frame").run()?;
    dist::build_c_library()?;
    let built = Path::new("target/release");
    let programs = cases.iter().map(|case| host(case, built)).collect::<Result<Vec<_>>>()?;
    let scenario = std::path::absolute("crates/alife-ffi/hosts/frame/frame.toml")?;
    for (case, mut program) in cases.into_iter().zip(programs) {
        let printed = program.arg(&scenario).read()?;
        let mut times = printed.lines().map(str::parse).collect::<Result<Vec<u64>, _>>()?;
        ensure!(!times.is_empty(), "{case} timed no frame");
        times.sort_unstable();
        let (median, slow) = (times[times.len() / 2], times[times.len() * 99 / 100]);
        match as_json {
            true => println!(
                "{}",
                serde_json::json!({ "case": case, "median_us": median, "p99_us": slow })
            ),
            false => println!("{case:<10}{median:>6} µs, and {slow} µs at the 99th percentile"),
        }
    }
    Ok(())
}
