//! Running other programs, and moving files about.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// A command with fixed arguments, none of which has a space in it.
pub(crate) fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words);
    command
}

pub(crate) trait Run {
    /// Shows the command on standard error and runs it.
    fn run(&mut self) -> Result<()>;
    /// Runs the command and gives its standard output.
    fn read(&mut self) -> Result<String>;
    /// Runs the command silently and says whether it succeeded.
    fn succeeds(&mut self) -> bool;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let line = shown(self);
        eprintln!("$ {line}");
        let status = self.status().with_context(|| format!("could not start `{line}`"))?;
        ensure!(status.success(), "`{line}` failed with {status}");
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        let line = shown(self);
        let output = self.stderr(Stdio::inherit()).output();
        let output = output.with_context(|| format!("could not start `{line}`"))?;
        ensure!(output.status.success(), "`{line}` failed with {}", output.status);
        Ok(String::from_utf8(output.stdout)?.trim().to_owned())
    }

    fn succeeds(&mut self) -> bool {
        self.output().is_ok_and(|output| output.status.success())
    }
}

fn shown(command: &Command) -> String {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}

/// Makes paths relative to the workspace, wherever in it the task was started.
pub(crate) fn enter_workspace_root() -> Result<()> {
    let manifest = command("cargo locate-project --workspace --message-format plain").read()?;
    let root = Path::new(&manifest).parent().context("the workspace has no folder")?;
    Ok(std::env::set_current_dir(root)?)
}

/// Builds some targets with the features that the tests have, so that the two share their work, and
/// gives the folder that they are in.
pub(crate) fn build_with_the_tests(targets: &str) -> Result<PathBuf> {
    command(&format!("cargo build --quiet --workspace {targets}")).run()?;
    Ok(std::env::var_os("CARGO_TARGET_DIR").map_or("target".into(), PathBuf::from).join("debug"))
}

/// Whether the toolchain has Rust's library for a target.
pub(crate) fn has_target(target: &str) -> Result<bool> {
    Ok(Path::new(&command("rustc --print sysroot").read()?)
        .join("lib/rustlib")
        .join(target)
        .exists())
}

/// Copies a file or a folder into a folder, which it makes if need be.
pub(crate) fn copy(source: impl AsRef<Path>, into: impl AsRef<Path>) -> Result<()> {
    let source = source.as_ref();
    let copied = into.as_ref().join(source.file_name().context("there is nothing to copy")?);
    fs::create_dir_all(into)?;
    if source.is_dir() {
        return fs::read_dir(source)?.try_for_each(|entry| copy(entry?.path(), copied.as_path()));
    }
    fs::copy(source, copied)
        .map(drop)
        .with_context(|| format!("could not copy {}", source.display()))
}

pub(crate) fn empty_folder(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(fs::create_dir_all(folder)?)
}

/// Says how to get `cargo NAME` if it is missing.
pub(crate) fn require_cargo_tool(name: &str) -> Result<()> {
    ensure!(
        command("cargo").args([name, "--version"]).succeeds(),
        "cargo-{name} is missing; get it with `cargo install --locked cargo-{name}`"
    );
    Ok(())
}

/// Runs every command even if one fails, so that one run shows all that is wrong.
pub(crate) fn run_all(commands: impl IntoIterator<Item = Command>) -> Result<()> {
    let failures = commands.into_iter().filter_map(|mut command| command.run().err());
    report(failures.map(|failure| format!("{failure:#}")).collect())
}

/// Fails with every problem, one to a line, if there is any.
pub(crate) fn report(problems: Vec<String>) -> Result<()> {
    ensure!(problems.is_empty(), "{}", problems.join("\n       "));
    Ok(())
}
