//! The hosts: those in C and LuaJIT reach the same state as Rust does, and the Bevy game builds.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::conformance::Script;
use crate::metadata::GAME_MANIFEST;
use crate::shell::{Run, build_with_the_tests, command, run_all};

const CRATE: &str = "crates/alife-ffi";
const REPLAY: &str = "walk.html";
const STRICT: &str = "-Wall -Wextra -Wpedantic -Wconversion -Werror";
/// Rust's standard library leaves a few blocks reachable, which are not leaks.
const VALGRIND: &str = "valgrind --quiet --error-exitcode=1 --leak-check=full
    --show-leak-kinds=definite,indirect --errors-for-leak-kinds=definite,indirect
    --suppressions=crates/alife-ffi/hosts/valgrind.supp";

pub(crate) fn check() -> Result<()> {
    let (built, scenario) = (
        build_with_the_tests("--lib --example walk --example conformance")?,
        format!("{CRATE}/hosts/walk.toml"),
    );
    command("luacheck --quiet lua hosts tests").current_dir(CRATE).run()?;
    command(&format!("c++ -std=c++11 {STRICT} -fsyntax-only -x c++ {CRATE}/include/alife_data.h"))
        .run()?;

    check_lua_types(&built)?;
    compile(&built, "hosts/frame/frame.c")?;
    let c_host = compile(&built, "hosts/walk.c")?;
    luajit(&built, "tests/promises.lua").run()?;
    luajit(&built, "tests/protocol.lua").run()?;
    luajit(&built, "tests/manual.lua").run()?;

    let expected = Command::new(built.join("examples/walk")).read()?;
    eprintln!("Rust: {expected}");
    let hosts = [
        ("C", command(VALGRIND).arg(&c_host).arg(&scenario).read()?),
        ("recording C", Command::new(&c_host).arg(&scenario).arg(built.join(REPLAY)).read()?),
        ("Lua", luajit(&built, "hosts/walk.lua").arg(&scenario).read()?),
    ];
    for (language, reached) in hosts {
        eprintln!("{language}: {reached}");
        ensure!(reached == expected, "the {language} host did not reach the same state as Rust");
    }
    check_conformance(&built)
}

/// Has the C host record its walk, and gives the path of the page.
pub(crate) fn record_in_c() -> Result<PathBuf> {
    let built = build_with_the_tests("--lib --example walk")?;
    let (mut host, page) = (Command::new(compile(&built, "hosts/walk.c")?), built.join(REPLAY));
    host.arg(format!("{CRATE}/hosts/walk.toml")).arg(&page).run()?;
    Ok(std::path::absolute(page)?)
}

/// The script that uses all of the protocol gets the same from C and from Lua as from Rust.
fn check_conformance(built: &Path) -> Result<()> {
    let script = Script::write(built)?;
    let c_host = compile(built, "hosts/conformance/replay.c")?;
    script.compare("C", &command(VALGRIND).arg(c_host).arg(script.file("steps.txt")).read()?)?;
    let mut lua_host = luajit(built, "hosts/conformance/replay.lua");
    script.compare("Lua", &lua_host.arg(script.file("steps.lua")).read()?)
}

fn check_lua_types(built: &Path) -> Result<()> {
    command(&format!("lua-language-server --check {CRATE}/lua --checklevel Warning --logpath"))
        .arg(built.join("lua-types"))
        .run()
}

/// Builds a C program on the static library, and gives its path.
pub(crate) fn compile(built: &Path, source: &str) -> Result<PathBuf> {
    let program = built.join(source.replace(['/', '.'], "-"));
    command(&format!("cc -std=c99 -g -O {STRICT} -I{CRATE}/include {CRATE}/{source} -I"))
        .arg(built.join("conformance"))
        .arg(built.join("libalife_ffi.a"))
        .args(["-lm", "-lpthread", "-ldl", "-o"])
        .arg(&program)
        .run()?;
    Ok(program)
}

/// Bevy's renderer asks for a newer Rust than the plugin does, but builds with either.
pub(crate) fn check_game() -> Result<()> {
    let game = format!("--manifest-path {GAME_MANIFEST} --ignore-rust-version");
    run_all([
        command(&format!("cargo clippy {game} --all-targets -- -D warnings")),
        command(&format!("cargo test {game}")),
    ])
}

pub(crate) fn luajit(built: &Path, script: &str) -> Command {
    let mut luajit = command(&format!("luajit {CRATE}/{script}"));
    luajit.env("LUA_PATH", format!("{CRATE}/lua/?.lua"));
    luajit.env("LUA_CPATH", built.join(format!("{DLL_PREFIX}?{DLL_SUFFIX}")));
    luajit
}
