//! A folder to run `alife` in.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With `strait.asc`: 2 km by 1 km, with sea from x = 900 to 1,300.
    pub(crate) fn with_strait() -> Self {
        let row = ["5 ".repeat(9), "-20 ".repeat(4), "5 ".repeat(7), "\n".into()].concat();
        let header = "ncols 20\nnrows 10\nxllcorner 0\nyllcorner 0\ncellsize 100\n";
        let folder = Self::new();
        folder.write("strait.asc", format!("{header}{}", row.repeat(10)));
        folder
    }

    /// With `war.toml`: a small war in which a player walks through the fighting.
    pub(crate) fn with_war() -> Self {
        let folder = Self::new();
        folder.write("war.toml", include_str!("war.toml"));
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Arguments are parted by spaces, and `~` is a space within one.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_alife"));
        command.current_dir(self.0.path()).args(line.split(' ').map(|word| word.replace('~', " ")));
        command
    }

    pub(crate) fn run(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    #[track_caller]
    pub(crate) fn text(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub(crate) fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    /// It exits with status 2, prints nothing, and has these words on standard error.
    #[track_caller]
    pub(crate) fn refuses(&self, line: &str, words: &[&str]) {
        let output = self.run(line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{line}: {message}");
        assert!(output.stdout.is_empty(), "{line}");
        assert_says(&message, words);
    }
}

#[track_caller]
pub(crate) fn assert_says(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "no `{word}` in:\n{text}");
    }
}

#[track_caller]
pub(crate) fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[track_caller]
pub(crate) fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
