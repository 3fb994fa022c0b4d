//! `cargo xtask ci`: every check but the tests.

use std::panic::resume_unwind;
use std::process::Command;
use std::time::Instant;
use std::{env, thread};

use anyhow::{Result, ensure};

use crate::{
    book, csharp, dist, embedded, features, floors, fuzz, godot, hidden, hosts, ignored, lint,
    platforms, replay, require_known, sim, windows,
};

struct Step {
    name: &'static str,
    about: &'static str,
    run: fn() -> Result<()>,
}

/// The quickest come first.
const STEPS: [Step; 18] = [
    Step { name: "fmt", about: "rustfmt", run: lint::format },
    Step { name: "floors", about: "crates depend only on lower floors", run: floors::check },
    Step { name: "hidden", about: "no crate uses another's hidden items", run: hidden::check },
    Step {
        name: "targets",
        about: "fuzz targets are registered and seeded",
        run: fuzz::check_targets,
    },
    Step { name: "deny", about: "bans, licences and sources", run: lint::dependencies },
    Step { name: "book", about: "the manual builds, and its links hold", run: book::check },
    Step { name: "gdlint", about: "the Godot addon's scripts", run: godot::lint },
    Step { name: "clippy", about: "clippy, with warnings denied", run: lint::clippy },
    Step { name: "doc", about: "rustdoc, with missing docs denied", run: lint::documentation },
    Step { name: "features", about: "each feature builds alone", run: features::check },
    Step { name: "embedded", about: "the no_std crates build bare", run: embedded::check },
    Step { name: "replay", about: "the replay page, in Chromium and Firefox", run: replay::check },
    Step { name: "ignored", about: "the tests on real maps, from ../shared", run: ignored::run },
    Step { name: "sim", about: "200 seeded random worlds, audited", run: sim::briefly },
    Step { name: "hosts", about: "the C and Lua hosts agree with Rust", run: hosts::check },
    Step { name: "csharp", about: "the C# library, on .NET and Mono", run: csharp::check },
    Step {
        name: "platforms",
        about: "one hash on x86-64, aarch64 and wasm32",
        run: platforms::check,
    },
    Step { name: "fuzz", about: "a short run of the quick fuzz targets", run: fuzz::briefly },
];

/// These run only by name, since they are slow to build or need an engine, Wine or the network.
const NAMED_STEPS: [Step; 7] = [
    Step {
        name: "top-down",
        about: "the Bevy game and the gizmos (slow; runs only when named)",
        run: hosts::check_game,
    },
    Step { name: "godot", about: "the addon, in Godot (runs only when named)", run: godot::check },
    Step {
        name: "windows",
        about: "Windows builds, under Wine (runs only when named)",
        run: windows::check,
    },
    Step {
        name: "dist",
        about: "each package runs its sample (runs only when named)",
        run: dist::check,
    },
    Step {
        name: "all-platforms",
        about: "each processor in both profiles (runs only when named)",
        run: platforms::check_every_pairing,
    },
    Step {
        name: "all-fuzz",
        about: "a short run of every fuzz target (runs only when named)",
        run: fuzz::all_briefly,
    },
    Step {
        name: "advisories",
        about: "security advisories (online; runs only when named)",
        run: lint::advisories,
    },
];

/// These run what the tests have built, mostly on one core. The rest compile, and go on beside them.
const USING_THE_TESTS_BUILD: [&str; 5] = ["replay", "ignored", "sim", "hosts", "csharp"];
/// Cargo would otherwise make one wait for the other.
const SECOND_TARGET_FOLDER: &str = "target/checks";

fn every_step() -> impl Iterator<Item = &'static Step> {
    STEPS.iter().chain(&NAMED_STEPS)
}

pub(crate) fn describe_steps() -> String {
    let lines = every_step().map(|step| format!("  {:<15}{}", step.name, step.about));
    lines.collect::<Vec<_>>().join("\n")
}

pub(crate) fn run(arguments: &[&str]) -> Result<()> {
    let (names, is_exclusion) = match arguments {
        ["--except", names @ ..] => (names, true),
        names => (names, false),
    };
    for name in names {
        require_known("step", name, every_step().map(|step| step.name))?;
    }
    let steps: Vec<&Step> = if is_exclusion || names.is_empty() {
        STEPS.iter().filter(|step| !names.contains(&step.name)).collect()
    } else {
        every_step().filter(|step| names.contains(&step.name)).collect()
    };

    let (running, compiling): (Vec<&Step>, Vec<&Step>) =
        steps.iter().partition(|step| USING_THE_TESTS_BUILD.contains(&step.name));
    if running.is_empty() || compiling.is_empty() || !(is_exclusion || names.is_empty()) {
        return run_in_turn(&steps);
    }
    let mut second = Command::new(env::current_exe()?);
    second
        .arg("ci")
        .args(compiling.iter().map(|step| step.name))
        .env("CARGO_TARGET_DIR", SECOND_TARGET_FOLDER);
    // Its output is kept until the end, so that the two logs do not mix.
    let second = thread::spawn(move || second.output());
    let outcome = run_in_turn(&running);
    let output = second.join().unwrap_or_else(|panic| resume_unwind(panic))?;
    eprint!(
        "{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
    outcome?;
    ensure!(output.status.success(), "some steps failed; they are listed above");
    Ok(())
}

fn run_in_turn(steps: &[&Step]) -> Result<()> {
    let (mut summary, mut failed) = (String::new(), Vec::new());
    for step in steps {
        eprintln!("\n== {}: {}", step.name, step.about);
        let start = Instant::now();
        let outcome = (step.run)();
        if let Err(error) = &outcome {
            eprintln!("error: {error:#}");
            failed.push(step.name);
        }
        let verdict = if outcome.is_ok() { "ok" } else { "FAILED" };
        summary += &format!("\n{:<15}{verdict:<8}{:>4} s", step.name, start.elapsed().as_secs());
    }
    eprintln!("{summary}");
    ensure!(
        failed.is_empty(),
        "some steps failed; repeat them with `cargo xtask ci {}`",
        failed.join(" ")
    );
    Ok(())
}
