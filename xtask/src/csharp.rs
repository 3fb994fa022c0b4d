//! The C# library: its lints, and its tests and the conformance script on .NET and on Mono.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::conformance::Script;
use crate::shell::{Run, build_with_the_tests, command};

pub(crate) const FOLDER: &str = "crates/alife-ffi/csharp";
/// Each runtime's name, its program, and the framework of the build that it runs.
pub(crate) const RUNTIMES: [(&str, &str, &str); 2] =
    [(".NET", "dotnet", "net8.0"), ("Mono", "mono", "netstandard2.1")];

/// It runs in the library's folder, whose `global.json` chooses the SDK.
pub(crate) fn dotnet(arguments: &str) -> Command {
    let mut dotnet = command(&format!("dotnet {arguments}"));
    dotnet.current_dir(FOLDER);
    // It is to be quiet, stay off the network, need no ICU library, and leave no server running.
    dotnet.env("DOTNET_CLI_TELEMETRY_OPTOUT", "1").env("DOTNET_NOLOGO", "1");
    dotnet.env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
    dotnet.env("MSBUILDDISABLENODEREUSE", "1").env("UseSharedCompilation", "false");
    dotnet
}

/// Builds every project. A warning of the compiler or its analysers is an error.
pub(crate) fn build() -> Result<()> {
    ensure!(dotnet("--version").succeeds(), "dotnet is missing; install the .NET SDK 8 or 9");
    dotnet("build Alife.sln --configuration Release --verbosity quiet").run()
}

/// Runs a project that has been built, with the native library in `built`.
pub(crate) fn program(
    project: &str,
    (_, runner, framework): (&str, &str, &str),
    built: &Path,
) -> Command {
    let name = project.rsplit('/').next().unwrap_or(project);
    let mut program =
        command(&format!("{runner} {FOLDER}/{project}/bin/Release/{framework}/{name}.dll"));
    program.env("LD_LIBRARY_PATH", built);
    program
}

pub(crate) fn check() -> Result<()> {
    let built = build_with_the_tests("--lib --example conformance")?;
    build()?;
    dotnet("format whitespace Alife.sln --no-restore --verify-no-changes").run()?;
    let script = Script::write(&built)?;
    for runtime in RUNTIMES {
        program("Tests", runtime, &built).run()?;
        script.compare(
            runtime.1,
            &program("Tests", runtime, &built).arg(script.file("steps.txt")).read()?,
        )?;
    }
    Ok(())
}
