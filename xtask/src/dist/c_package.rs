//! The package for one system: the command, the C library with its CMake package, and the Lua module.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::{System, copy_licences, version};
use crate::shell::{Run, command, copy, empty_folder};

const CRATE: &str = "crates/alife-ffi";

pub(crate) fn lay_out(built: &Path, system: System, package: &Path) -> Result<()> {
    empty_folder(package)?;
    copy(built.join(system.command), package.join("bin"))?;
    let is_dll = system.shared_library.ends_with(".dll");
    copy(built.join(system.shared_library), package.join(if is_dll { "bin" } else { "lib" }))?;
    for library in system.link_libraries {
        copy(built.join(library), package.join("lib"))?;
    }
    for (source, folder) in [
        ("include", ""),
        ("lua", ""),
        ("cmake/alifeConfig.cmake", "lib/cmake/alife"),
        ("cmake/sample", ""),
        ("hosts/walk.c", "sample"),
        ("hosts/walk.toml", "sample"),
    ] {
        copy(Path::new(CRATE).join(source), package.join(folder))?;
    }
    let versions = fs::read_to_string(format!("{CRATE}/cmake/alifeConfigVersion.cmake"))?;
    let file = package.join("lib/cmake/alife/alifeConfigVersion.cmake");
    fs::write(file, versions.replace("@VERSION@", &version()?))?;
    copy_licences(package)
}

/// Builds a package's sample into `output`, as the manual says to.
pub(crate) fn build_sample(package: &Path, output: &Path, options: &[&str]) -> Result<()> {
    empty_folder(output)?;
    let prefix = format!("-DCMAKE_PREFIX_PATH={}", std::path::absolute(package)?.display());
    command("cmake -S")
        .arg(package.join("sample"))
        .arg("-B")
        .arg(output)
        .arg(prefix)
        .args(options)
        .run()?;
    command("cmake --build").arg(output).run()
}
