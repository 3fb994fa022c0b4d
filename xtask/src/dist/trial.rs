//! Installs each package outside the checkout, as its users would, and runs its sample.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::{OUTPUT, System, c_package, version};
use crate::csharp::{self, dotnet};
use crate::godot;
use crate::shell::{Run, command, copy};

fn unpack(name: &str, into: &Path) -> Result<()> {
    fs::create_dir_all(into)?;
    command("cmake -E tar xf")
        .arg(fs::canonicalize(Path::new(OUTPUT).join(name))?)
        .current_dir(into)
        .run()
}

pub(crate) fn check() -> Result<()> {
    super::run(&[])?;
    let (scratch, version) = (tempfile::tempdir()?, version()?);
    try_c(&scratch.path().join("c"), &version)?;
    try_nuget(&scratch.path().join("Patrol"))?;
    try_unity_libraries(&scratch.path().join("unity"), &version)?;
    try_godot(&scratch.path().join("godot"), &version)
}

fn try_c(folder: &Path, version: &str) -> Result<()> {
    let name = format!("alife-{version}-{}", System::LINUX.id);
    unpack(&format!("{name}.tar.gz"), folder)?;
    let (package, built) = (folder.join(name), folder.join("build"));
    Command::new(package.join("bin/alife"))
        .args(["run", "--for", "1m"])
        .current_dir(folder)
        .run()?;
    c_package::build_sample(&package, &built, &[])?;
    let run = |host| Command::new(built.join(host)).arg(package.join("sample/walk.toml")).read();
    ensure!(run("walk")? == run("walk-shared")?, "the static and the shared library disagree");
    Ok(())
}

fn try_nuget(project: &Path) -> Result<()> {
    for file in ["Samples/Patrol/Patrol.csproj", "Samples/Patrol/Program.cs", "nuget.config"] {
        copy(Path::new(csharp::FOLDER).join(file), project)?;
    }
    let feed = fs::canonicalize(OUTPUT)?;
    // With a cache of its own, it cannot take an older package of the same version.
    let in_project = |mut dotnet: Command| {
        dotnet.env("NUGET_PACKAGES", project.with_file_name("cache")).current_dir(project).run()
    };
    let mut add_source = dotnet("nuget add source --configfile nuget.config");
    add_source.arg(feed);
    [add_source, dotnet("add package Alife"), dotnet("run")].into_iter().try_for_each(in_project)
}

/// Unity itself cannot be run, so its runtime, Mono, runs the tests on the package's two libraries.
fn try_unity_libraries(folder: &Path, version: &str) -> Result<()> {
    unpack(&format!("alife-unity-{version}.tgz"), folder)?;
    csharp::build()?;
    let plugins = folder.join("package/Plugins");
    copy(format!("{}/Tests/bin/Release/netstandard2.1/Tests.dll", csharp::FOLDER), &plugins)?;
    command("mono")
        .arg(plugins.join("Tests.dll"))
        .env("LD_LIBRARY_PATH", plugins.join(System::LINUX.id))
        .run()
}

fn try_godot(folder: &Path, version: &str) -> Result<()> {
    let project = folder.join("demo");
    for entry in fs::read_dir(godot::DEMO)? {
        let entry = entry?;
        if entry.file_name() != "addons" && entry.file_name() != ".godot" {
            copy(entry.path(), &project)?;
        }
    }
    unpack(&format!("alife-godot-{version}.zip"), &project)?;
    godot::import(&project)?;
    godot::test(&project, &folder.join("exported"))
}
