//! What is wrong with a scenario, and where.

use std::fmt::{self, Display};
use std::sync::Arc;

/// Where a value was written: a line of a file, or a `--set`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Origin {
    pub(crate) file: Arc<str>,
    pub(crate) line: Option<usize>,
}

impl Origin {
    pub(crate) fn whole(file: impl Display) -> Self {
        Self { file: file.to_string().into(), line: None }
    }

    pub(crate) fn on_line(&self, line: usize) -> Self {
        Self { file: self.file.clone(), line: Some(line) }
    }
}

impl Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        self.line.map_or(Ok(()), |line| write!(f, ", line {line}"))
    }
}

/// One thing that is wrong.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{origin}: {cause}")]
pub struct Problem {
    origin: Origin,
    cause: String,
}

impl Problem {
    /// The file, preset or `--set` that is at fault.
    pub fn file(&self) -> &str {
        &self.origin.file
    }

    /// The line in it, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.origin.line
    }

    /// What is wrong, and where possible how to put it right.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

/// Everything that is wrong with a scenario, in the order of its lines. It prints a line each.
///
/// ```
/// use alife_scenario::Source;
///
/// let problems = Source::text("war.toml", "sead = 1\nspawn.radius = -5", ".").read().unwrap_err();
/// let lines: Vec<_> = problems.iter().map(|problem| problem.line()).collect();
/// assert_eq!(lines, [Some(1), Some(2)]);
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Problems {
    found: Vec<Problem>,
    /// Lines that could not be parsed, about which anything more would be noise.
    unreadable: Vec<Origin>,
    warnings: Vec<Problem>,
    is_past_limit: bool,
}

impl Problems {
    /// No more than this many are kept.
    pub const LIMIT: usize = 200;

    /// Each problem.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Problem> {
        self.found.iter()
    }

    pub(crate) fn one(origin: &Origin, cause: impl Display) -> Self {
        let mut problems = Self::default();
        problems.add(origin, cause);
        problems
    }

    pub(crate) fn add(&mut self, origin: &Origin, cause: impl Display) {
        if self.is_full() || self.unreadable.contains(origin) {
            return;
        }
        add_once(&mut self.found, origin, cause);
    }

    /// Notes that the scenario is too large, so that nothing is built in search of more problems.
    pub(crate) fn add_past_limit(&mut self, origin: &Origin, cause: impl Display) {
        self.add(origin, cause);
        self.is_past_limit = true;
    }

    pub(crate) fn is_past_limit(&self) -> bool {
        self.is_past_limit
    }

    /// Notes what is allowed, but is seldom meant.
    pub(crate) fn warn(&mut self, origin: &Origin, cause: impl Display) {
        if self.warnings.len() < Self::LIMIT {
            add_once(&mut self.warnings, origin, cause);
        }
    }

    pub(crate) fn take_warnings(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.warnings)
    }

    pub(crate) fn absorb(&mut self, others: Self) {
        others.found.into_iter().for_each(|problem| self.add(&problem.origin, problem.cause));
    }

    pub(crate) fn add_unreadable(&mut self, origin: Origin, cause: impl Display) {
        self.add(&origin, cause);
        self.unreadable.push(origin);
    }

    /// The value, or `None` with the error noted.
    pub(crate) fn note<T>(&mut self, at: &Origin, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|cause| self.add(at, cause)).ok()
    }

    /// The cause of the first problem, for a message about something that was not placed.
    pub(crate) fn first_cause(&self) -> &str {
        self.found.first().map_or("it has nowhere to start", Problem::cause)
    }

    pub(crate) fn any(&self) -> bool {
        !self.found.is_empty()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.found.len() >= Self::LIMIT
    }

    /// What was made, if nothing was found wrong on the way.
    pub(crate) fn or<T>(mut self, made: Option<T>) -> Result<T, Self> {
        match made {
            Some(made) if self.found.is_empty() => Ok(made),
            _ => {
                self.found.sort_by_key(|p| (p.origin.file.clone(), p.origin.line));
                Err(self)
            }
        }
    }
}

fn add_once(list: &mut Vec<Problem>, origin: &Origin, cause: impl Display) {
    let cause = cause.to_string().replace(char::is_control, " ");
    let problem = Problem { origin: origin.clone(), cause };
    if !list.contains(&problem) {
        list.push(problem);
    }
}

impl Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Problems {}
