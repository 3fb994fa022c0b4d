//! The command and the C library, built for Windows with MinGW and run under Wine.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

use crate::conformance::Script;
use crate::dist::{self, System};
use crate::shell::{Run, build_with_the_tests, command, has_target};

const TARGET: &str = "x86_64-pc-windows-gnu";
const COMPILER: &str = "x86_64-w64-mingw32-gcc";
const FOLDER: &str = "target/windows";
/// Every build takes the same packages, so that they share their work.
const PACKAGES: &str = "-p alife-cli -p alife-ffi -p alife-sandbox -p alife-save";

fn under_wine(mut command: Command) -> Result<Command> {
    let folder = std::path::absolute(FOLDER)?;
    command.env("WINEPREFIX", folder.join("wine")).env("WINEPATH", folder).env("WINEDEBUG", "-all");
    // Wine would otherwise offer to download its Mono and its browser engine.
    command.env("WINEDLLOVERRIDES", "mscoree,mshtml=");
    Ok(command)
}

fn wine(program: impl AsRef<Path>) -> Result<Command> {
    let mut wine = under_wine(command("wine"))?;
    wine.arg(program.as_ref());
    Ok(wine)
}

fn cargo(task: &str, arguments: &str) -> Result<Command> {
    let mut cargo = under_wine(command(&format!(
        "cargo {task} {PACKAGES} --target {TARGET} --target-dir {FOLDER}"
    )))?;
    if !has_target(TARGET)? {
        // The variable lets a stable toolchain build Rust's library from its source.
        cargo.arg("-Zbuild-std").env("RUSTC_BOOTSTRAP", "1");
    }
    cargo
        .env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", "wine")
        .args(arguments.split_whitespace());
    Ok(cargo)
}

fn same(what: &str, on_windows: &str, here: &str) -> Result<()> {
    ensure!(
        on_windows.lines().eq(here.lines()),
        "on Windows {what} gave\n{on_windows}\nand not\n{here}"
    );
    eprintln!("{what} is the same on Windows");
    Ok(())
}

fn hash_of_default_war(mut alife: Command) -> Result<String> {
    let report: serde_json::Value = serde_json::from_str(&alife.args(["run", "--json"]).read()?)?;
    ensure!(report["state_hash"].is_string(), "the run's report has no hash");
    Ok(report["state_hash"].to_string())
}

pub(crate) fn check() -> Result<()> {
    for tool in [COMPILER, "wine", "cmake"] {
        ensure!(
            command(tool).arg("--version").succeeds(),
            "{tool} is missing; see docs/contributing.md"
        );
    }
    let here = build_with_the_tests("--lib --bins --example walk --example conformance")?;
    let built = PathBuf::from(format!("{FOLDER}/{TARGET}/debug"));
    cargo("build", "--lib --bins --tests")?.run()?;
    command(&format!("{COMPILER} -Wall -Wextra -Werror -shared xtask/windows/bcryptprimitives.c -o {FOLDER}/bcryptprimitives.dll")).run()?;

    // By default the server quits after three idle seconds, and a program that starts just then fails.
    // This is refused, harmlessly, if one is still there from the last run.
    std::fs::create_dir_all(format!("{FOLDER}/wine"))?;
    under_wine(command("wineserver --persistent=120"))?
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()?;
    cargo("test", "--tests --no-fail-fast")?.run()?;
    let war = hash_of_default_war(wine(built.join("alife.exe"))?)?;
    same("the default war", &war, &hash_of_default_war(Command::new(here.join("alife")))?)?;

    let (package, sample) = (Path::new(FOLDER).join("package"), Path::new(FOLDER).join("sample"));
    dist::c_package::lay_out(&built, System::MINGW, &package)?;
    let cross = ["-DCMAKE_SYSTEM_NAME=Windows", &format!("-DCMAKE_C_COMPILER={COMPILER}")];
    dist::c_package::build_sample(&package, &sample, &cross)?;
    let expected = Command::new(here.join("examples/walk")).read()?;
    for host in ["walk.exe", "walk-shared.exe"] {
        same(
            host,
            &wine(sample.join(host))?.arg(package.join("sample/walk.toml")).read()?,
            &expected,
        )?;
    }

    let (script, replay) = (Script::write(&here)?, built.join("replay.exe"));
    let mut compile = command(&format!(
        "{COMPILER} -std=c99 -Icrates/alife-ffi/include crates/alife-ffi/hosts/conformance/replay.c -I"
    ));
    compile.arg(script.file("")).arg(built.join("alife_ffi.dll")).arg("-o").arg(&replay).run()?;
    script.compare("Windows", &wine(replay)?.arg(script.file("steps.txt")).read()?)
}
