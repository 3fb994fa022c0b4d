//! Lists the fuzz targets as modules, so that none can be left out.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let folder =
        Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap()).join("../../fuzz/fuzz_targets");
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut modules = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        modules.push(format!("#[path = {path:?}]\nmod {};\n", path.file_stem().unwrap().display()));
    }
    modules.sort();
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join("targets.rs"), modules.concat())
}
