//! The script that uses all of the protocol, which every language must answer as Rust does.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::shell::Run;

pub(crate) struct Script {
    program: PathBuf,
    folder: PathBuf,
}

impl Script {
    /// Writes the steps for each language. `built` has the example `conformance`.
    pub(crate) fn write(built: &Path) -> Result<Self> {
        let (program, folder) = (built.join("examples/conformance"), built.join("conformance"));
        Command::new(&program).arg("write").arg(&folder).run()?;
        Ok(Self { program, folder: std::path::absolute(folder)? })
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Checks what a language printed.
    pub(crate) fn compare(&self, language: &str, printed: &str) -> Result<()> {
        let file = self.file(&format!("{language}.jsonl"));
        fs::write(&file, printed)?;
        Command::new(&self.program).arg("compare").arg(file).run()
    }
}
