//! The Godot addon, in the real engine with no window.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};

use crate::conformance::Script;
use crate::metadata::GODOT_MANIFEST;
use crate::shell::{Run, build_with_the_tests, command, copy};

pub(crate) const DEMO: &str = "crates/alife-godot/demo";
const OPTIONS: &str = "--release --target-dir target/godot --manifest-path";

/// Builds the addon's library, and gives its path.
pub(crate) fn build_library() -> Result<PathBuf> {
    command(&format!("cargo build {OPTIONS} {GODOT_MANIFEST}")).run()?;
    Ok(format!("target/godot/release/{DLL_PREFIX}alife_godot{DLL_SUFFIX}").into())
}

/// Builds the library into the demo, which can then be opened.
pub(crate) fn build_demo() -> Result<()> {
    copy(build_library()?, Path::new(DEMO).join("addons/alife/bin"))?;
    import(Path::new(DEMO))
}

pub(crate) fn engine(project: &Path) -> Command {
    let mut godot = Command::new(env::var_os("GODOT").unwrap_or("godot".into()));
    godot.args(["--headless", "--no-header", "--path"]).arg(project);
    godot
}

/// The engine's status does not tell of a script's errors, so this reads its log.
fn run_cleanly(godot: &mut Command) -> Result<()> {
    let output = godot.output()?;
    let log = String::from_utf8_lossy(&output.stderr);
    eprint!("{}{log}", String::from_utf8_lossy(&output.stdout));
    ensure!(output.status.success(), "Godot failed with {}", output.status);
    ensure!(!log.contains("ERROR") && !log.contains("WARNING"), "Godot complained");
    Ok(())
}

/// Has the editor find the project's classes and its library.
pub(crate) fn import(project: &Path) -> Result<()> {
    ensure!(
        engine(project).arg("--version").succeeds(),
        "put Godot 4.4 or later on PATH, or name it in GODOT"
    );
    // With `--import`, Godot quits while it is still documenting a new extension, and crashes.
    run_cleanly(engine(project).args(["--quiet", "--editor", "--quit-after", "300"]))
}

/// Runs the demo's tests from its files, and then as an exported game, in `scratch`.
pub(crate) fn test(project: &Path, scratch: &Path) -> Result<()> {
    let tests = ["--fixed-fps", "60", "--script", "res://tests/run.gd"];
    run_cleanly(engine(project).args(tests))?;
    fs::create_dir_all(scratch)?;
    let pack = std::path::absolute(scratch.join("demo.pck"))?;
    run_cleanly(engine(project).args(["--quiet", "--export-pack", "Linux"]).arg(&pack))?;
    // A pack alone has no libraries.
    copy(project.join("addons/alife/bin"), scratch.join("addons/alife"))?;
    run_cleanly(engine(scratch).arg("--main-pack").arg(pack).args(tests))
}

pub(crate) fn check() -> Result<()> {
    command(&format!("cargo clippy {OPTIONS} {GODOT_MANIFEST} -- -D warnings")).run()?;
    build_demo()?;
    test(Path::new(DEMO), Path::new("target/godot/exported"))?;

    let script = Script::write(&build_with_the_tests("--example conformance")?)?;
    let output = script.file("from-godot.txt");
    let mut replay = engine(Path::new(DEMO));
    replay.args(["--script", "res://tests/conformance.gd", "--"]).arg(script.file("steps.godot"));
    run_cleanly(replay.arg(&output))?;
    script.compare("GDScript", &fs::read_to_string(output)?)
}

/// This needs no engine.
pub(crate) fn lint() -> Result<()> {
    command("gdlint .").current_dir(DEMO).run()
}
