//! `cargo xtask dist`: the packages for people who have no Rust.
//!
//! Each system builds its own libraries into `target/dist/native`. The packages for C#, Unity and Godot
//! then take all that are there.

pub(crate) mod c_package;
mod trial;
mod unity;

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
pub(crate) use trial::check;

use crate::shell::{Run, command, copy, empty_folder};
use crate::{csharp, godot, metadata};

const OUTPUT: &str = "target/dist";
const NATIVE: &str = "target/dist/native";
/// Where packages are laid out before they are archived.
const STAGE: &str = "target/dist/stage";

/// What a system calls the things that are built for it.
#[derive(Clone, Copy)]
pub(crate) struct System {
    /// Its name in .NET, which the packages use too.
    id: &'static str,
    command: &'static str,
    shared_library: &'static str,
    /// The static library, and on Windows the one that imports the shared one.
    link_libraries: &'static [&'static str],
}

impl System {
    const LINUX: Self = Self {
        id: "linux-x64",
        command: "alife",
        shared_library: "libalife_ffi.so",
        link_libraries: &["libalife_ffi.a"],
    };
    const MAC: Self = Self { id: "osx-arm64", shared_library: "libalife_ffi.dylib", ..Self::LINUX };
    const WINDOWS: Self = Self {
        id: "win-x64",
        command: "alife.exe",
        shared_library: "alife_ffi.dll",
        link_libraries: &["alife_ffi.lib", "alife_ffi.dll.lib"],
    };
    pub(crate) const MINGW: Self =
        Self { link_libraries: &["libalife_ffi.a", "libalife_ffi.dll.a"], ..Self::WINDOWS };

    fn current() -> Result<Self> {
        Ok(match (OS, ARCH) {
            ("linux", "x86_64") => Self::LINUX,
            ("macos", "aarch64") => Self::MAC,
            ("windows", "x86_64") if cfg!(target_env = "gnu") => Self::MINGW,
            ("windows", "x86_64") => Self::WINDOWS,
            _ => bail!("there are packages only for Linux and Windows on x86-64, and macOS on Arm"),
        })
    }
}

pub(crate) fn run(arguments: &[&str]) -> Result<()> {
    match arguments {
        [] => build_native().and_then(|()| pack()),
        ["native"] => build_native(),
        ["pack"] => pack(),
        _ => bail!("write `dist`, `dist native` or `dist pack`"),
    }
}

/// Every package has the version of the C library.
fn version() -> Result<String> {
    Ok(metadata::published(&["alife-ffi"])?.pop().context("there is no alife-ffi")?.version)
}

/// They are taken from the top, since a checkout on Windows may not make the links in a crate.
fn copy_licences(into: &Path) -> Result<()> {
    ["LICENSE-APACHE", "LICENSE-MIT"].iter().try_for_each(|file| copy(file, into))
}

/// Archives a folder of the stage as `name`, which says the format.
fn archive(folder: &str, name: &str) -> Result<PathBuf> {
    let file = std::path::absolute(Path::new(OUTPUT).join(name))?;
    let format = if name.ends_with(".zip") { "cf" } else { "czf" };
    let mut cmake = command(&format!("cmake -E tar {format}"));
    cmake
        .arg(&file)
        .args((format == "cf").then_some("--format=zip"))
        .arg(folder)
        .current_dir(STAGE)
        .run()?;
    println!("{OUTPUT}/{name}");
    Ok(file)
}

/// Cargo optimises across crates only if it is not also making a library for Rust.
pub(crate) fn build_c_library() -> Result<()> {
    command("cargo rustc --release --package alife-ffi --lib --crate-type staticlib,cdylib -- -C strip=symbols").run()
}

fn build_native() -> Result<()> {
    let (system, built) = (System::current()?, Path::new("target/release"));
    command("cargo build --release --package alife-cli").run()?;
    build_c_library()?;
    let shared = built.join(system.shared_library);
    if OS == "macos" {
        command("install_name_tool -id @rpath/libalife_ffi.dylib").arg(&shared).run()?;
    }
    copy(shared, format!("{NATIVE}/runtimes/{}/native", system.id))?;
    copy(godot::build_library()?, format!("{NATIVE}/bin"))?;
    let name = format!("alife-{}-{}", version()?, system.id);
    c_package::lay_out(built, system, &Path::new(STAGE).join(&name))?;
    archive(&name, &format!("{name}.{}", if OS == "windows" { "zip" } else { "tar.gz" })).map(drop)
}

fn pack() -> Result<()> {
    let (version, runtimes) = (
        version()?,
        fs::canonicalize(format!("{NATIVE}/runtimes"))
            .context("run `cargo xtask dist native` first")?,
    );
    csharp::dotnet(&format!("pack Alife --verbosity quiet -p:Version={version} --output"))
        .arg(std::path::absolute(OUTPUT)?)
        .arg(format!("-p:Runtimes={}", runtimes.display()))
        .run()?;
    println!("{OUTPUT}/Alife.{version}.nupkg");

    unity::lay_out(&runtimes, &version, &Path::new(STAGE).join("package"))?;
    archive("package", &format!("alife-unity-{version}.tgz"))?;

    let addon = Path::new(STAGE).join("addons/alife");
    empty_folder(&addon)?;
    let source = Path::new(godot::DEMO).join("addons/alife");
    for entry in fs::read_dir(source)? {
        let entry = entry?;
        if entry.file_name() != "bin" {
            copy(entry.path(), &addon)?;
        }
    }
    copy(format!("{NATIVE}/bin"), &addon)?;
    copy_licences(&addon)?;
    // Godot's installer drops the top folder of an archive, unless that is `addons`.
    archive("addons", &format!("alife-godot-{version}.zip")).map(drop)
}
