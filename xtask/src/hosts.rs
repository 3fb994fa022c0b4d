//! The hosts: those in C and LuaJIT reach the same state as Rust does, and the Bevy game builds.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::metadata::GAME_MANIFEST;
use crate::shell::{Run, build_with_the_tests, command, run_all};

const CRATE: &str = "crates/alife-ffi";
const STRICT: &str = "-Wall -Wextra -Wpedantic -Wconversion -Werror";
/// Rust's standard library leaves a few blocks reachable, which are not leaks.
const VALGRIND: &str = "valgrind --quiet --error-exitcode=1 --leak-check=full
    --show-leak-kinds=definite,indirect --errors-for-leak-kinds=definite,indirect
    --suppressions=crates/alife-ffi/hosts/valgrind.supp";

pub(crate) fn check() -> Result<()> {
    let (built, scenario) =
        (build_with_the_tests("--lib --example walk")?, format!("{CRATE}/hosts/walk.toml"));
    command("luacheck --quiet lua hosts tests").current_dir(CRATE).run()?;
    command(&format!("c++ -std=c++11 {STRICT} -fsyntax-only -x c++ {CRATE}/include/alife.h"))
        .run()?;

    let c_host = built.join("walk-c");
    command(&format!("cc -std=c99 -g {STRICT} -I{CRATE}/include {CRATE}/hosts/walk.c"))
        .arg(built.join("libalife_ffi.a"))
        .args(["-lm", "-lpthread", "-ldl", "-o"])
        .arg(&c_host)
        .run()?;
    luajit(&built, "tests/promises.lua").run()?;

    let expected = Command::new(built.join("examples/walk")).read()?;
    eprintln!("Rust: {expected}");
    let hosts = [
        ("C", command(VALGRIND).arg(c_host).arg(&scenario).read()?),
        ("Lua", luajit(&built, "hosts/walk.lua").arg(&scenario).read()?),
    ];
    for (language, reached) in hosts {
        eprintln!("{language}: {reached}");
        ensure!(reached == expected, "the {language} host did not reach the same state as Rust");
    }
    Ok(())
}

/// Bevy's renderer asks for a newer Rust than the plugin does, but builds with either.
pub(crate) fn check_game() -> Result<()> {
    let game = format!("--manifest-path {GAME_MANIFEST} --ignore-rust-version");
    run_all([
        command(&format!("cargo clippy {game} --all-targets -- -D warnings")),
        command(&format!("cargo test {game}")),
    ])
}

fn luajit(built: &Path, script: &str) -> Command {
    let mut luajit = command(&format!("luajit {CRATE}/{script}"));
    luajit.env("LUA_PATH", format!("{CRATE}/lua/?.lua"));
    luajit.env("LUA_CPATH", built.join(format!("{DLL_PREFIX}?{DLL_SUFFIX}")));
    luajit
}
