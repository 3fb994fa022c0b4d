//! Standard output for people or for scripts, and standard error for everything else.

use std::fmt::Display;
use std::io::{self, Write};

use alife_core::{Point, WorldTime};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::failure::Failure;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Output {
    json: bool,
}

impl Output {
    pub(crate) fn new(json: bool) -> Self {
        Self { json }
    }

    pub(crate) fn is_json(self) -> bool {
        self.json
    }

    /// Prints what only scripts are given.
    pub(crate) fn json_only(self, json: &impl Serialize) -> Result<(), Failure> {
        if self.json { print_json(json) } else { Ok(()) }
    }

    /// Prints a command's result in the form that was asked for.
    pub(crate) fn result<Text: Display>(
        self,
        json: &impl Serialize,
        for_people: impl FnOnce() -> Text,
    ) -> Result<(), Failure> {
        if self.json { print_json(json) } else { print(for_people()) }
    }
}

pub(crate) fn print_json(json: &impl Serialize) -> Result<(), Failure> {
    print(serde_json::to_string(json).map_err(Failure::work)?)
}

pub(crate) fn print(text: impl Display) -> Result<(), Failure> {
    let text = text.to_string();
    writeln!(io::stdout(), "{}", text.trim_end()).map_err(|cause| {
        if cause.kind() == io::ErrorKind::BrokenPipe {
            Failure::PipeClosed
        } else {
            Failure::work(format!("cannot write to standard output: {cause}"))
        }
    })
}

pub(crate) fn warn(text: impl Display) {
    note(format!("warning: {text}"));
}

pub(crate) fn note(text: impl Display) {
    // If standard error is closed the note is lost, which is no reason to stop the work.
    let _ = writeln!(io::stderr(), "{}", text.to_string().trim_end());
}

/// As [`progress`], for work of unknown length.
pub(crate) fn spinner(doing: &'static str) -> ProgressBar {
    let spinner =
        ProgressBar::new_spinner().with_message(doing).with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(std::time::Duration::from_millis(100));
    spinner
}

/// A bar on standard error, which shows only on a terminal and leaves no trace.
pub(crate) fn progress(doing: &'static str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%, {eta} left");
    ProgressBar::new(steps)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(doing)
        .with_finish(ProgressFinish::AndClear)
}

/// A count with commas between its thousands.
pub(crate) fn count(number: impl TryInto<u64>) -> String {
    indicatif::HumanCount(number.try_into().unwrap_or(u64::MAX)).to_string()
}

/// `1 fight` or `2,000 fights`.
pub(crate) fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    let number = count(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

pub(crate) fn distance(metres: f64) -> String {
    if metres < 1000.0 { format!("{metres:.0} m") } else { format!("{:.1} km", metres / 1000.0) }
}

/// A duration to the second, as the command line reads it.
pub(crate) fn duration(seconds: f64) -> String {
    let whole = seconds.round() as u64;
    let parts = [(whole / 3600, 'h'), (whole / 60 % 60, 'm'), (whole % 60, 's')];
    let shown = parts.iter().filter(|(number, unit)| *number > 0 || (whole == 0 && *unit == 's'));
    shown.flat_map(|(number, unit)| [number.to_string(), unit.to_string()]).collect()
}

pub(crate) fn position(at: Point) -> String {
    format!("{:.0},{:.0}", at.x, at.y)
}

pub(crate) fn extent(size: Point) -> String {
    format!("{} × {}", distance(size.x), distance(size.y))
}

/// Hours, minutes and seconds since the world began.
pub(crate) fn clock(time: WorldTime) -> String {
    format!("{time:#}")
}

/// For JSON, where a whole number of seconds is written as one.
pub(crate) fn seconds(time: WorldTime) -> serde_json::Number {
    let whole = (time.as_micros() / 1_000_000).into();
    let exact = serde_json::Number::from_f64(time.as_secs_f64())
        .filter(|_| time.as_secs_f64().fract() != 0.0);
    exact.unwrap_or(whole)
}

pub(crate) fn hash(state_hash: u64) -> String {
    format!("{state_hash:016x}")
}
